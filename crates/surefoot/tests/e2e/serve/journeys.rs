//! Writing journeys, and the conventions that all routes share.

use serde_json::json;

use super::PASSES;
use super::client::{each, id};
use super::deployment::Deployment;

#[test]
fn a_journey_is_validated_stored_and_revised() {
    let site = Deployment::start();
    let api = &site.admin;
    let slip = json!({ "name": "a/shop.md", "text": "1. Go to \"/\"\n2. Clik \"Pay\"" });
    let checked = api.call("POST /journeys/validate", slip.clone()).expect(200);
    let mistake = &checked["mistakes"][0];
    assert_eq!(json!([checked["valid"], mistake["file"], mistake["line"]]), json!([false, "a/shop.md", 2]));
    assert!(mistake["help"].as_str().unwrap().contains("Click"), "{mistake}");
    assert_eq!(api.call("POST /journeys", slip).expect(422)["mistakes"], checked["mistakes"]);

    let stored = api.create("/journeys", json!({ "text": PASSES }));
    assert_eq!(json!([stored["name"], stored["title"], stored["version"]]), json!(["shop.md", "Shop", 1]));
    api.call("POST /journeys", json!({ "text": PASSES })).refuses(409, "shop.md");
    let text = "1. Do \"shop.md\"\n2. Fill in \"Password\" with \"{{secret.pin}}\"\n## Always\n- Expect 1 row\n\
        ## Recovery\n- When \"Oops\" is visible, reload";
    let compiled = api.call("POST /journeys/compile", json!({ "text": text })).expect(200);
    let numbers = ["steps", "assertions", "recovery_rules"].map(|kind| each(&compiled[kind], "number"));
    assert_eq!(json!([numbers, compiled["secrets"]]), json!([[[1, 2, 3, 4], [3], [4]], ["pin"]]));
    assert_eq!(compiled["graph"]["nodes"][1], json!({ "id": "step1", "kind": "goal", "label": "Do \"shop.md\"" }));

    let (path, revised) = (format!("/journeys/{}", id(&stored)), PASSES.replace("# Shop", "# Store") + "3. Reload");
    assert_eq!(api.put(&path, json!({ "text": PASSES }))["version"], 1);
    assert_eq!(api.put(&path, json!({ "text": revised, "base_version": 1 }))["version"], 2);
    api.call(&format!("PUT {path}"), json!({ "text": PASSES, "base_version": 1 })).refuses(409, "latest");
    assert_eq!(each(&api.get(&format!("{path}/versions")), "title"), json!(["Store", "Shop"]));
    assert_eq!(api.get(&format!("{path}?version=1"))["text"], PASSES);
    assert_eq!(each(&api.get(&format!("{path}/steps")), "number"), json!([1, 2, 3]));
    assert_eq!(each(&api.get(&format!("{path}/assertions")), "checkpoint"), json!(["Front"]));
    api.ask(&format!("DELETE {path}")).expect(204);
    api.ask(&format!("GET {path}")).refuses(404, "journey");
    let actions = each(&api.get(&format!("/audit?subject={}", id(&stored))), "action");
    assert_eq!(actions, json!(["journey_deleted", "journey_revised", "journey_created"]));
}

#[test]
fn lists_come_in_pages_and_bad_requests_name_their_fault() {
    let site = Deployment::start();
    let api = &site.admin;
    for name in ["e", "b", "d", "a", "c100%"] {
        api.create("/journeys", json!({ "name": name, "text": PASSES }));
    }
    let (mut pages, mut cursor) = (Vec::new(), json!(""));
    while let Some(after) = cursor.as_str() {
        let page = api.get(&format!("/journeys?limit=2&cursor={after}"));
        pages.push(each(&page, "name"));
        cursor = page["next"].clone();
    }
    assert_eq!(json!(pages), json!([["a.md", "b.md"], ["c100%.md", "d.md"], ["e.md"]]));
    assert_eq!(each(&api.get("/journeys?search=%25"), "name"), json!(["c100%.md"]));

    let validate = |body: Vec<u8>| api.send("POST", "/api/v1/journeys/validate", &[], body);
    let saved = format!("\u{feff}{}\r\n", json!({ "text": PASSES.replace('\n', "\r\n") }));
    assert_eq!(validate(saved.encode_utf16().flat_map(u16::to_le_bytes).collect()).expect(200)["title"], "Shop");
    validate(b"{\"text\": ".into()).refuses(400, "not JSON");
    validate(br#"{"txet": ""}"#.into()).refuses(422, "unknown field `txet`");
    validate(br#"{"text": "\u0000"}"#.into()).refuses(422, "U+0000");
    validate(br#"{"text": "1. Reload", "name": "../x"}"#.into()).refuses(422, "relative path");
    api.ask("GET /journeys?limit=0").refuses(400, "limit");
    api.ask("GET /runs?verdict=maybe").refuses(400, "verdict");
    api.ask("GET /nothing").refuses(404, "route");
    api.ask("DELETE /jobs").refuses(405, "method");
    api.call("POST /jobs", site.job(PASSES, json!({ "repeats": 0 }))).refuses(422, "runs");
    api.call("POST /jobs", site.job(PASSES, json!({ "planner": "x" }))).refuses(422, "no planner \"x\"");
    api.call("POST /jobs", site.job(PASSES, json!({ "base_url": null }))).refuses(422, "where the app is");
    api.call("PUT /policies/p", json!({ "text": "read_onyl = true" })).refuses(422, "read_only");
    assert_eq!(api.get("/jobs")["items"], json!([]));
}

#[test]
fn a_request_that_is_sent_again_takes_effect_once() {
    let site = Deployment::start();
    let api = &site.admin;
    let post = |path: &str, name: &str, body: &serde_json::Value| {
        api.send("POST", &format!("/api/v1{path}"), &[("Idempotency-Key", name)], body.to_string())
    };
    let job = site.job(PASSES, json!({}));
    let at_once = std::thread::scope(|scope| {
        [(); 6].map(|()| scope.spawn(|| post("/jobs", "one", &job))).map(|thread| thread.join().unwrap().status)
    });
    assert!(at_once.contains(&201) && at_once.iter().all(|status| [201, 409].contains(status)), "{at_once:?}");
    let again = post("/jobs", "one", &job);
    assert_eq!(again.headers["idempotent-replayed"], "true");
    assert_eq!(each(&api.get("/jobs"), "id"), json!([again.expect(201)["id"]]));
    post("/jobs", "one", &site.job(PASSES, json!({ "repeats": 2 }))).refuses(422, "another request");

    // A refusal is not remembered, and nor is a key's secret.
    post("/keys", "two", &json!({ "name": "", "role": "viewer" })).refuses(422, "name");
    let [first, second] =
        [(); 2].map(|()| post("/keys", "two", &json!({ "name": "ci", "role": "viewer" })).expect(201));
    assert!(first["id"] == second["id"] && first["secret"].is_string() && second["secret"].is_null());
}
