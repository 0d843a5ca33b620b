//! Artifacts and replay.

use serde_json::json;

use super::client::{each, id};
use super::deployment::Deployment;
use super::{FAILS, PASSES};

#[test]
fn a_failure_is_kept_in_full_a_repeated_pass_is_thinned_and_each_access_is_audited() {
    let site = Deployment::start();
    let api = &site.admin;
    let passes = api.runs_of(&api.create("/jobs", site.job(PASSES, json!({ "repeats": 2 }))));
    let failure = api.run(site.job(FAILS, json!({})));
    assert_eq!(each(&json!([passes[0], passes[1], failure]), "artifacts"), json!(["full", "thin", "full"]));
    let (run, thin, requests) = (format!("/runs/{}", id(&failure)), id(&passes[1]), site.project.server.count("/"));

    let names = each(&api.get(&format!("{run}/artifacts")), "name");
    let picture = names.as_array().unwrap().iter().filter_map(|name| name.as_str()).find(|name| name.ends_with(".png"));
    let file = api.ask(&format!("GET {run}/artifacts/{}", picture.unwrap().replace('/', "%2F")));
    assert!(file.text.contains("PNG") && file.headers["content-disposition"] == "attachment");
    assert_eq!(api.get(&format!("{run}/artifacts/summary.json"))["failed_step"], 2);
    api.ask(&format!("GET {run}/artifacts/..%2Fbundle%2Fsummary.json")).refuses(404, "file");
    let view = api.get(&format!("{run}/view?against={thin}"));
    assert!(view["listing"]["verdict"] == "fail" && view["pictures"][0].is_string());

    let replay = |body| api.call(&format!("POST {run}/replay"), body);
    let whole = replay(json!({})).expect(200);
    assert!(whole["exact"] == true && whole["output"].as_str().unwrap().contains("Sale"), "{whole}");
    assert!(replay(json!({ "stop_at": "1", "show": "dom" })).text.contains("<h1>Shop</h1>"));
    replay(json!({ "stop_at": "9" })).refuses(422, "no step 9");
    assert_eq!(api.ask(&format!("GET {run}/picture?step=1")).headers["content-type"], "image/png");
    assert_eq!(site.project.server.count("/"), requests);
    api.ask(&format!("POST /runs/{thin}/replay")).refuses(410, "tape");

    let audit = api.get(&format!("/audit?subject={}", id(&failure)));
    let reads = audit["items"].as_array().unwrap().iter().filter(|record| record["action"] == "artifact_read");
    assert_eq!(reads.filter(|record| record["actor"].as_str().unwrap().starts_with("admin (key_")).count(), 9);
}
