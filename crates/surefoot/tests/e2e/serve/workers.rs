//! Lost and drained workers, what runs of different tenants share, and artifacts at rest.

use std::path::Path;

use serde_json::{Value, json};

use super::client::{each, id};
use super::deployment::Deployment;
use super::{ASKS, FAILS, PASSES, PAYS};
use crate::server::eventually;

const SHORT_LEASE: (&str, &str) = ("SUREFOOT_LEASE", "3s");

fn asking(site: &Deployment, retries: u32) -> Value {
    site.admin.create("/jobs", site.job(PAYS, json!({ "contract": ASKS, "retries": retries })))
}

fn approve(site: &Deployment) {
    let answer = format!("POST /approvals/{}/answer", id(&site.admin.awaited_approval()));
    site.admin.call(&answer, json!({ "reply": "yes" })).expect(200);
}

#[test]
fn a_lost_run_is_recorded_and_begins_again_only_if_its_job_allows() {
    let mut site = Deployment::start_with(&[SHORT_LEASE]);
    let [once, twice] = [0, 1].map(|retries| asking(&site, retries));
    eventually("both runs to ask", || site.admin.get("/status")["approvals"] == 2);
    site.crash();

    let lost = site.admin.runs_of(&once).remove(0);
    assert_eq!(json!([lost["verdict"], lost["attempt"]]), json!(["inconclusive", 1]));
    assert!(lost["reason"].as_str().unwrap().contains("was lost, and the job allows no retry"), "{lost}");
    let runs = format!("/jobs/{}/runs", id(&twice));
    eventually("a second attempt", || each(&site.admin.get(&runs), "attempt") == json!([2]));
    approve(&site);
    let again = site.admin.runs_of(&twice).remove(0);
    assert_eq!(json!([again["verdict"], again["attempt"]]), json!(["pass", 2]));
    assert_eq!(site.project.server.count("/reply"), 1);
}

#[test]
fn a_worker_that_drains_ends_its_run_and_takes_no_other() {
    let mut site = Deployment::start();
    let job = asking(&site, 0);
    site.admin.awaited_approval();
    site.drain();
    eventually("the workers to drain", || site.admin.send("GET", "/metrics", &[], "").text.contains("slots 0\n"));
    let later = site.admin.create("/jobs", site.job(PASSES, json!({})));
    approve(&site);
    site.start_again();
    let run = site.admin.runs_of(&job).remove(0);
    assert_eq!(json!([run["verdict"], run["attempt"]]), json!(["pass", 1]));
    let next = site.admin.runs_of(&later).remove(0);
    assert!(next["verdict"] == "pass" && next["worker"] != run["worker"], "{next}");
}

#[test]
fn a_login_is_kept_for_its_tenant_alone() {
    let site = Deployment::start();
    site.project.write("login.html", "<script>document.cookie = 'user=ada'</script>Welcome");
    let login = json!({ "login.md": "1. Go to \"/login.html\"\n2. Go to \"/\"\n3. Expect to see \"Shop\"" });
    let source = json!({ "text": "1. Start from \"login.md\"\n2. Expect to see \"Shop\"", "files": login });
    let job = site.job("", json!({ "source": source, "repeats": 5, "concurrency": 1 }));
    let (mut logins, mut versions) = (0, Vec::new());
    for api in [site.admin.clone(), site.tenant("rival --allow http://127.0.0.1:*")] {
        let runs = api.runs_of(&api.create("/jobs", job.clone()));
        assert!(runs.iter().all(|run| run["verdict"] == "pass"), "{runs:?}");
        logins += runs.iter().map(|run| run["worker"].as_str()).collect::<std::collections::BTreeSet<_>>().len();
        assert_eq!(site.project.server.count("/login.html"), logins, "one for each tenant on each worker");
        let path = format!("/api/v1/runs/{}/artifacts/events.jsonl", id(&runs[0]));
        let first: Value = serde_json::from_str(api.send("GET", &path, &[], "").text.lines().next().unwrap()).unwrap();
        versions.push(first["versions"]["journey"].as_str().unwrap().to_owned());
    }
    assert_eq!(versions[0], versions[1], "a journey is the same wherever a worker has put its files");
}

#[test]
fn a_journey_runs_for_each_of_its_rows_and_starts_no_script() {
    let site = Deployment::start();
    let text = "---\nrows: words.csv\ntimeout: 200ms\n---\n1. Go to \"/\"\n2. Expect to see \"{{word}}\"";
    let source = json!({ "name": "a/see.md", "text": text, "files": { "a/words.csv": "word\nShop\nSale" } });
    let runs = site.admin.runs_of(&site.admin.create("/jobs", site.job("", json!({ "source": source, "repeats": 2 }))));
    assert_eq!(each(&json!(runs), "verdict"), json!(["pass", "pass", "fail", "fail"]));
    assert_eq!(site.admin.get(&format!("/runs/{}/artifacts/summary.json", id(&runs[3])))["file"], "a/see.md");

    let mark = site.project.path().join("mark");
    let script = format!("#!/bin/sh\ntouch '{}'", mark.display());
    let source = json!({ "text": "1. Run \"seed.sh\"", "files": { "seed.sh": script } });
    assert_eq!(site.admin.run(site.job("", json!({ "source": source })))["verdict"], "blocked");
    assert!(!mark.exists());
}

fn files(folder: &Path) -> Vec<Vec<u8>> {
    let entries = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    entries.flat_map(|path| std::fs::read(&path).map_or_else(|_| files(&path), |bytes| vec![bytes])).collect()
}

#[test]
fn artifacts_are_sealed_and_go_when_their_time_is_up() {
    let site = Deployment::start_with(&[SHORT_LEASE, ("SUREFOOT_ARTIFACTS", "kept")]);
    let artifacts = || {
        let all = files(&site.project.path().join("kept"));
        all.into_iter().filter(|bytes| bytes.starts_with(b"surefoot artifact 1\n")).collect::<Vec<_>>()
    };
    site.surefoot("tenant set default --keep-passes 1s");
    let [failure, pass] = [FAILS, PASSES].map(|text| site.admin.run(site.job(text, json!({}))));
    let path = |run: &Value| format!("/runs/{}", id(run));
    eventually("the pass to expire", || site.admin.get(&path(&pass))["artifacts"] == "none");
    site.admin.ask(&format!("GET {}/artifacts", path(&pass))).refuses(410, "expired");
    assert_eq!(site.admin.get(&format!("{}/artifacts/summary.json", path(&failure)))["verdict"], "fail");

    let kept = artifacts();
    assert_eq!(json!([kept.len(), kept[0].len()]), json!([1, site.admin.get("/me")["usage"]["storage_bytes"]]));
    assert!(!String::from_utf8_lossy(&kept[0]).contains("summary.json"));
}
