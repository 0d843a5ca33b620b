//! Keys, roles, quotas and origins, and that nothing passes from one tenant to another.

use serde_json::{Value, json};

use super::client::{Client, each, id};
use super::deployment::Deployment;
use super::{ASKS, PASSES, PAYS};

const ROLES: [&str; 4] = ["viewer", "runner", "approver", "admin"];

/// Each method and route of the OpenAPI document, and what it says of them.
fn operations(api: &Client) -> Vec<(String, String, Value)> {
    let (document, mut found) = (api.send("GET", "/openapi.json", &[], "").expect(200), Vec::new());
    for (route, item) in document["paths"].as_object().unwrap() {
        found.extend(
            item.as_object().unwrap().iter().map(|(method, it)| (method.to_uppercase(), route.clone(), it.clone())),
        );
    }
    assert!(found.len() > 50);
    found
}

/// One of each kind of thing, with a run that waits for an approval. Returns their ids by the first word of a route.
fn furnish(site: &Deployment) -> Value {
    let (api, url) = (&site.admin, site.project.server.url());
    api.put("/policies/ours", json!({ "text": ASKS }));
    api.put("/environments/ours", json!({ "base_url": url }));
    api.put("/planners/ours", json!({ "provider": "openai-compatible", "model": "m", "base_url": url }));
    api.put("/recovery-rules/ours", json!({ "step": "When \"Oops\" is visible, reload" }));
    api.put("/secrets/ours", json!({ "value": "a secret of ours" }));
    let journey = api.create("/journeys", json!({ "name": "ours", "text": PASSES }));
    let benchmark = api.create("/benchmarks", json!({ "journeys": [id(&journey)], "planners": ["ours"] }));
    let run = api.runs_of(&benchmark["jobs"][0]).remove(0);
    let other_site = url.replace("127.0.0.1", "localhost");
    let visit =
        site.job(&format!("1. Go to \"{other_site}\""), json!({ "contract": "version = 1\nnew_origins = 'ask'" }));
    let visit = api.create("/jobs", visit);
    api.call(&format!("POST /approvals/{}/answer", id(&api.awaited_approval())), json!({ "reply": "always" }))
        .expect(200);
    api.ended(&visit);
    assert_eq!(each(&api.get("/grants"), "origin"), json!([other_site]));
    let job = api.create("/jobs", site.job(PAYS, json!({ "policy": "ours" })));
    json!({
        "approvals": id(&api.awaited_approval()), "benchmarks": id(&benchmark), "grants": other_site.replace('/', "%2F"),
        "jobs": id(&job), "journeys": id(&journey), "keys": id(&api.get("/me")["key"]), "runs": id(&run),
    })
}

#[test]
fn every_route_refuses_no_key_a_lesser_role_and_another_tenant() {
    let site = Deployment::start();
    let (ids, api) = (furnish(&site), &site.admin);
    let (stranger, nobody) = (site.tenant("other --allow http://127.0.0.1:*"), Client::new(&site.url, ""));
    let key = |role| api.create("/keys", json!({ "name": role, "role": role }));
    let client = |key: &Value| Client::new(&site.url, key["secret"].as_str().unwrap());
    let (by_role, revoked) = (ROLES.map(|role| client(&key(role))), key("admin"));
    api.ask(&format!("DELETE /keys/{}", id(&revoked))).expect(204);
    let all = [
        "journeys",
        "environments",
        "planners",
        "policies",
        "recovery-rules",
        "secrets",
        "grants",
        "keys",
        "approvals",
    ];
    let snapshot = || all.map(|kind| api.get(&format!("/{kind}")));
    let before = snapshot();

    let mut operations = operations(api);
    // A name is its tenant's own, so these come last: they make the stranger a thing of the same name.
    operations.sort_by_key(|(method, route, _)| method == "PUT" && route.ends_with("{name}"));
    for (method, route, operation) in operations {
        let kind = route.split('/').nth(3).unwrap();
        let own = ids[kind].as_str().unwrap_or("ours");
        let name = if kind == "runs" { "summary.json" } else { own };
        let path = route.replace("{id}", own).replace("{origin}", own).replace("{name}", name);
        let body = match (method.as_str(), &route["/api/v1/".len()..]) {
            ("GET" | "DELETE", _) => Value::Null,
            (_, "jobs" | "jobs/validate") => {
                json!({ "journey": ids["journeys"], "base_url": site.project.server.url() })
            }
            (_, "benchmarks") => json!({ "journeys": [ids["journeys"]], "planners": ["ours"] }),
            (_, "journeys" | "journeys/validate" | "journeys/compile") => json!({ "text": "1. Do \"ours.md\"" }),
            (_, "journeys/{id}") => json!({ "text": "1. Reload" }),
            (_, "approvals/{id}/answer") => json!({ "reply": "yes" }),
            (_, "keys") => json!({ "name": "theirs", "role": "admin" }),
            (_, "secrets/{name}") => json!({ "value": "theirs" }),
            (_, "policies/{name}") => json!({ "text": "version = 1" }),
            (_, "environments/{name}") => json!({ "base_url": "http://127.0.0.1:1" }),
            (_, "planners/{name}") => {
                json!({ "provider": "openai-compatible", "model": "x", "base_url": "http://127.0.0.1:1" })
            }
            (_, "recovery-rules/{name}") => json!({ "step": "When \"Theirs\" is visible, reload" }),
            _ => json!({}),
        };
        let send =
            |who: &Client| who.send(&method, &path, &[], if body.is_null() { String::new() } else { body.to_string() });
        println!("{method} {path}");
        send(&nobody).refuses(401, "API key");
        send(&client(&revoked)).refuses(401, "revoked");
        let needed = ROLES.iter().position(|role| operation["x-role"] == *role).unwrap();
        assert!(needed > 0 || method == "GET" || ["validate", "compile"].iter().any(|end| route.ends_with(end)));
        by_role[..needed].iter().for_each(|lesser| send(lesser).refuses(403, "role"));

        let answer = send(&stranger);
        match (method.as_str(), route.contains('{')) {
            ("PUT", _) if route.ends_with("{name}") => drop(answer.expect(200)),
            ("GET", false) if route.ends_with("/me") => assert_eq!(answer.expect(200)["tenant"]["name"], "other"),
            ("GET", false) if route.ends_with("/status") => assert_eq!(answer.expect(200)["running"], 0),
            ("GET", false) if ["keys", "audit"].contains(&kind) => {
                let (theirs, ours) =
                    (each(&answer.expect(200), "id"), api.get(&format!("/{kind}?limit=200")).to_string());
                assert!(theirs.as_array().unwrap().iter().all(|id| !ours.contains(id.as_str().unwrap())));
            }
            ("GET", false) => {
                assert!(answer.expect(200)["items"] == json!([]) && send(api).json["items"][0].is_object())
            }
            (_, false) if kind == "keys" => drop(answer.expect(201)),
            (_, false) if kind == "journeys" => {
                assert!(answer.text.contains("ours.md cannot be read"), "{}", answer.text)
            }
            _ => answer.refuses(404, "there is no such"),
        }
        // The address was a right one.
        if method == "GET" && !path.ends_with(&format!("{}/events", ids["jobs"].as_str().unwrap())) {
            send(&by_role[needed]).expect(200);
        }
    }
    nobody.send("GET", "/metrics", &[], "").refuses(401, "API key");
    let own_run = stranger.run(site.job(PASSES, json!({})));
    stranger
        .ask(&format!("GET /runs/{}/view?against={}", id(&own_run), ids["runs"].as_str().unwrap()))
        .refuses(404, "run");
    for (list, filter) in [("jobs?journey", "journeys"), ("jobs?benchmark", "benchmarks"), ("audit?subject", "runs")] {
        assert_eq!(stranger.get(&format!("/{list}={}", ids[filter].as_str().unwrap()))["items"], json!([]));
    }
    assert_eq!((snapshot(), site.project.server.count("/reply")), (before, 0));
    assert_eq!(api.get(&format!("/jobs/{}", ids["jobs"].as_str().unwrap()))["cancelled_by"], Value::Null);
}

#[test]
fn a_tenant_stays_within_its_origins_secrets_and_quotas() {
    let site = Deployment::start();
    let (url, other_site) = (site.project.server.url(), site.project.server.url().replace("127.0.0.1", "localhost"));
    let api = site.tenant("shop --max-runs 3");
    api.call("POST /jobs", site.job(PASSES, json!({}))).refuses(403, "origins");
    site.surefoot(&format!("tenant set shop --allow {url}"));
    api.call("POST /jobs", site.job(PASSES, json!({ "allow": [other_site] }))).refuses(403, &other_site);
    let widened = json!({ "contract": format!("version = 1\nallow = ['{other_site}']") });
    let run = api.run(site.job(&format!("1. Go to \"{other_site}/away\""), widened));
    assert_eq!((&run["verdict"], site.project.server.count("/away")), (&json!("blocked"), 0));

    site.admin.put("/secrets/pin", json!({ "value": "the first tenant's" }));
    api.call("POST /jobs", site.job("1. Type \"{{secret.pin}}\" into \"Password\"", json!({}))).refuses(422, "pin");
    api.call("POST /jobs", site.job(PASSES, json!({ "repeats": 3 }))).refuses(429, "2 left");
    site.surefoot("tenant set shop --max-runs none --max-storage 1");
    api.call("POST /jobs", site.job(PASSES, json!({}))).refuses(429, "artifacts");
    assert_eq!(api.get("/me")["tenant"]["quotas"]["runs_per_month"], Value::Null);
}

#[test]
fn one_tenants_large_job_does_not_hold_up_anothers_run() {
    let site = Deployment::start();
    let small = site.tenant("small --allow http://127.0.0.1:*");
    let large = site.admin.create("/jobs", site.job(PASSES, json!({ "repeats": 10_000, "priority": 100 })));
    assert_eq!(small.run(site.job(PASSES, json!({ "priority": -100 })))["verdict"], "pass");
    site.admin.ask(&format!("POST /jobs/{}/cancel", id(&large))).expect(200);
    let large = site.admin.ended(&large);
    assert!(large["done"] == 10_000 && large["counts"]["inconclusive"].as_u64() > Some(9000), "{large}");
}
