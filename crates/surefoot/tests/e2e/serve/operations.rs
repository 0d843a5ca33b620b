//! Starting and restarting, keys from the command line, probes, metrics and the log.

use serde_json::{Value, json};

use super::PASSES;
use super::client::{Client, id};
use super::deployment::Deployment;
use crate::project::Ran;

#[test]
fn a_server_shows_its_key_once_and_keeps_its_runs_over_a_restart() {
    let mut site = Deployment::start();
    assert!(site.url.starts_with("http://127.0.0.1:"));
    let run = site.admin.run(site.job(PASSES, json!({})));
    assert_eq!(site.restart(), [""; 0]);
    assert_eq!(site.admin.get(&format!("/runs/{}/artifacts/summary.json", id(&run)))["verdict"], "pass");
    let nobody = Client::new(&site.url, "");
    for path in ["/healthz", "/readyz", "/"] {
        nobody.send("GET", path, &[], "").expect(200);
    }
    let taken = Ran::from(site.command(&format!("serve --listen {}", site.url)).output().unwrap());
    assert!(taken.code == Some(2) && taken.err.contains("cannot listen on 127.0.0.1"), "{taken:?}");

    let astray = site.project.surefoot("key list --data elsewhere");
    assert!(astray.code == Some(2) && !site.project.path().join("elsewhere").exists(), "{astray:?}");

    let scraper = Client::new(&site.url, &site.surefoot("key create scraper --role viewer"));
    let metrics = scraper.send("GET", "/metrics", &[], "").text;
    let counted =
        r#"surefoot_http_requests_total{method="GET",route="/api/v1/runs/{id}/artifacts/{name}",status="200"} 1"#;
    assert!(metrics.contains(counted) && metrics.contains("surefoot_runs_total{verdict=\"pass\"} 1\n"), "{metrics}");
    assert!(!metrics.contains(id(&run)) && metrics.ends_with("# EOF\n"));
    let listed = site.surefoot("key list");
    site.surefoot(&format!(
        "key revoke {}",
        listed.lines().find(|line| line.ends_with("scraper")).unwrap().split(' ').next().unwrap()
    ));
    scraper.ask("GET /me").refuses(401, "revoked");

    let log = site.project.read("log.jsonl");
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(
        lines.iter().any(|line| line["path"] == "/api/v1/jobs" && line["status"] == 201 && line["key"].is_string())
    );
    let data = site.project.path().join(".surefoot/server");
    let stored = data.read_dir().unwrap().filter_map(|entry| std::fs::read(entry.unwrap().path()).ok());
    assert!(stored.chain([log.into_bytes()]).all(|bytes| !String::from_utf8_lossy(&bytes).contains(&site.admin.key)));
}
