//! Submitting, following, approving and cancelling jobs, and comparing planners.

use serde_json::{Value, json};

use super::client::{each, id};
use super::deployment::Deployment;
use super::{ASKS, FAILS, PASSES, PAYS};
use crate::model::{Model, click, sees, told};
use crate::server::eventually;

#[test]
fn a_job_freezes_its_journey_and_tells_of_each_run_once() {
    let site = Deployment::start();
    let api = &site.admin;
    api.put("/environments/test", json!({ "base_url": site.project.server.url() }));
    api.put("/secrets/pin?environment=test", json!({ "value": "correct-horse" }));
    api.create("/journeys", json!({ "name": "open", "text": PASSES }));
    let text = "---\nfixtures: { who: Ada }\n---\n# Sign\n1. Do \"open.md\"\n2. Fill in \"Name\" with \"{{who}}\"\n\
        3. Fill in \"Password\" with \"{{secret.pin}}\"\n## Named\n4. Expect \"Name\" to have the value \"Bo\"";
    let journey = api.create("/journeys", json!({ "text": text }));
    let request = json!({ "journey": id(&journey), "fixtures": { "who": "Bo" }, "repeats": 3, "seed": 7 });
    let job = api.create("/jobs", request);
    api.put(&format!("/journeys/{}", id(&journey)), json!({ "text": FAILS }));

    let path = format!("/api/v1/jobs/{}/events", id(&job));
    let stream = api.send("GET", &path, &[], "");
    let events = stream.events();
    let ends: Vec<_> = events.iter().filter(|(_, id, _)| id.is_some()).collect();
    let mut seeds: Vec<_> = ends.iter().map(|(.., run)| run["seed"].as_u64().unwrap()).collect();
    seeds.sort();
    let (kind, _, job) = events.last().unwrap();
    assert_eq!((seeds, *kind), (vec![7, 8, 9], "end"));
    let told =
        json!([job["state"], job["verdict"], job["counts"]["pass"], job["journey"]["version"], job["environment"]]);
    assert_eq!(told, json!(["done", "pass", 3, 1, "test"]), "{}", stream.text);
    let resumed = api.send("GET", &path, &[("Last-Event-ID", ends[1].1.unwrap())], "");
    assert_eq!(Vec::from_iter(resumed.events().iter().map(|event| event.0)), ["run", "job", "end"]);

    let run = api.runs_of(job).remove(2);
    assert_eq!(each(&run["steps"], "step"), json!(["1.1", "1.2", "1", "2", "3", "4"]));
    assert!(run["worker"].is_string() && run["report"]["file"] == "sign.md", "{run}");
    let assertions = api.get(&format!("/runs/{}/assertions", id(&run)));
    assert_eq!(
        json!([each(&assertions, "step"), assertions["items"][1]["checkpoint"]]),
        json!([["1.2", "4"], "Named"])
    );
    let shown = [api.get("/secrets"), api.get("/audit"), api.get(&format!("/runs/{}/view?pictures=false", id(&run)))];
    assert!(!json!(shown).to_string().contains("correct-horse"));
    assert_eq!(api.get("/me")["usage"]["runs"], 3);
}

#[test]
fn runs_wait_for_approvals_and_a_cancelled_job_sends_nothing_more() {
    let site = Deployment::start();
    let api = &site.admin;
    api.put("/policies/asks", json!({ "text": ASKS }));
    api.put("/policies/careful", json!({ "text": "version = 1\nextends = 'asks'" }));
    let job = api.create("/jobs", site.job(PAYS, json!({ "policy": "careful", "repeats": 5, "concurrency": 1 })));
    let answer = |approval: &Value, body| api.call(&format!("POST /approvals/{}/answer", id(approval)), body);

    let first = api.awaited_approval();
    assert_eq!(json!([first["params"], first["title"]]), json!([[["to", "ben"]], "Pay"]));
    let run = format!("/runs/{}", first["run"].as_str().unwrap());
    eventually("the steps so far", || each(&api.get(&run)["steps"], "accepted") == json!([true, null]));
    let status = api.get("/status");
    assert_eq!(json!([status["queued"], status["running"], status["approvals"]]), json!([4, 1, 1]));
    let in_state = |state: &str| each(&api.get(&format!("/jobs?state={state}")), "id");
    assert_eq!(json!(["queued", "running", "done"].map(in_state)), json!([[], [id(&job)], []]));
    answer(&first, json!({ "reply": "yes", "digest": "other" })).refuses(409, "digest");
    assert_eq!(site.project.server.count("/reply"), 0);
    assert_eq!(answer(&first, json!({ "reply": "yes", "digest": first["digest"] })).expect(200)["state"], "approved");
    answer(&first, json!({ "reply": "no" })).refuses(409, "approved");
    answer(&api.awaited_approval(), json!({ "reply": "no" })).expect(200);
    let third = api.awaited_approval();
    api.ask(&format!("POST /jobs/{}/cancel", id(&job))).expect(200);

    let runs = json!(api.runs_of(&job));
    assert_eq!(each(&runs, "verdict"), json!(["pass", "blocked", "inconclusive", "inconclusive", "inconclusive"]));
    assert_eq!(each(&runs, "cancelled"), json!([false, false, true, true, true]));
    answer(&third, json!({ "reply": "yes" })).refuses(409, "no longer");
    assert_eq!(each(&api.get("/approvals?state=closed"), "state"), json!(["expired", "denied", "approved"]));
    assert_eq!(
        (each(&api.get("/jobs?state=cancelled"), "id"), site.project.server.count("/reply")),
        (json!([id(&job)]), 1)
    );
}

#[test]
fn flakiness_is_the_share_of_runs_that_disagree_with_their_job() {
    let site = Deployment::start();
    let api = &site.admin;
    api.put("/policies/asks", json!({ "text": ASKS }));
    let source = json!({ "name": "pay", "text": PAYS });
    let job = api.create("/jobs", site.job("", json!({ "source": source, "policy": "asks", "repeats": 4 })));
    for reply in ["yes", "no", "yes", "yes"] {
        api.call(&format!("POST /approvals/{}/answer", id(&api.awaited_approval())), json!({ "reply": reply }))
            .expect(200);
    }
    api.ended(&job);
    api.run(site.job(FAILS, json!({})));
    let found = api.get("/flakiness");
    assert_eq!(
        json!([each(&found, "journey"), each(&found, "flakiness")]),
        json!([["pay.md", "journey.md"], [0.25, 0.0]])
    );
    assert_eq!(
        found["items"][0]["days"][0]["counts"],
        json!({ "pass": 3, "fail": 0, "inconclusive": 0, "blocked": 1 })
    );
    assert_eq!(each(&api.get("/runs?journey=pay.md&verdict=blocked"), "job"), json!([id(&job)]));
}

#[test]
fn a_tenants_recovery_rule_joins_a_journeys_own_steps() {
    let site = Deployment::start();
    let api = &site.admin;
    site.project.write("index.html", "<button onclick=\"this.outerHTML = 'Sale'\">Accept cookies</button>");
    api.call("PUT /recovery-rules/cookies", json!({ "step": "Reload" })).refuses(422, "condition");
    api.put(
        "/recovery-rules/cookies",
        json!({ "step": "When \"Accept cookies\" is visible, click \"Accept cookies\"" }),
    );
    assert_eq!(api.run(site.job(FAILS, json!({})))["verdict"], "fail");
    let ruled = json!({ "recovery_rules": ["cookies"] });
    assert_eq!(api.run(site.job(FAILS, ruled.clone()))["verdict"], "pass");
    api.call("POST /jobs", site.job("Buy a hat, and pay for it.", ruled)).refuses(422, "a list");
}

#[test]
fn planners_are_compared_on_the_same_goal() {
    let site = Deployment::start();
    let api = &site.admin;
    let able = Model::new(|request| if told(request).contains("\"Paid\"") { sees("Paid") } else { click("Pay") });
    for (name, model) in [("able", &able), ("idle", &Model::saying(Vec::new()))] {
        let prices = json!({ "input": 1.0, "output": 0.0 });
        let planner =
            json!({ "provider": "openai-compatible", "model": name, "base_url": model.url, "prices": prices });
        api.put(&format!("/planners/{name}"), planner);
    }
    let journey = api.create("/journeys", json!({ "text": "1. Go to \"/\"\n2. Settle the bill" }));
    let base_url = site.project.server.url();
    let request =
        json!({ "journeys": [id(&journey)], "planners": ["able", "idle"], "repeats": 2, "base_url": base_url });
    let benchmark = api.create("/benchmarks", request);
    benchmark["jobs"].as_array().unwrap().iter().for_each(|job| drop(api.ended(job)));

    let benchmark = api.get(&format!("/benchmarks/{}", id(&benchmark)));
    assert_eq!(each(&api.get(&format!("/jobs?benchmark={}", id(&benchmark))), "planner"), json!(["idle", "able"]));
    let scores = &benchmark["scores"];
    let told = json!([benchmark["state"], each(scores, "pass_rate"), each(scores, "failures"), each(scores, "steps")]);
    assert_eq!(told, json!(["done", [1.0, 0.0], [{}, { "gave_up": 2 }], [2.0, 0.0]]), "{benchmark}");
    assert_eq!(scores[0]["tokens"], able.requests().len() as f64 * 1020.0 / 2.0);
    site.surefoot("tenant set default --max-tokens 1000");
    api.call("POST /jobs", site.job(PASSES, json!({ "planner": "able" }))).refuses(429, "tokens");
}
