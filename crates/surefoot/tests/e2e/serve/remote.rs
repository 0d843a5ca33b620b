//! `surefoot run --server`.

use std::process::Command;

use serde_json::{Value, json};

use super::client::{each, id};
use super::deployment::{Deployment, signal};
use super::{ASKS, FAILS, PASSES, PAYS};
use crate::project::Ran;

fn remote(site: &Deployment, arguments: &str) -> Command {
    let mut command = site.project.command(&format!("run --server {} {arguments}", site.url));
    command.env("SUREFOOT_API_KEY", &site.admin.key);
    command
}

fn ran(mut command: Command) -> Ran {
    command.output().unwrap().into()
}

#[test]
fn it_reports_as_a_local_run_does() {
    let site = Deployment::start();
    let project = &site.project;
    project.write("index.html", format!("{}<input type=file aria-label=File>", super::PAGE));
    project.write("parts/open.md", PASSES);
    project.write("parts/logo.bin", [0, 159, 146, 150]);
    let rows = "---\nrows: who.csv\n---\n# Join\n1. Do \"../parts/open.md\"\n2. Fill in \"Name\" with \"{{who}}\"\n\
        3. Upload \"../parts/logo.bin\" to \"File\"";
    project.write("journeys/a.md", rows);
    project.write("journeys/who.csv", "who\nAda\nBo\n");
    project.write("journeys/b.md", FAILS.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    project.write("journeys/c.md", PAYS);
    let contract = "[policies.look]\nread_only = true\nlimits = { time = '90s', writes = 3 }";
    let environment = format!("[environments.test]\nbase_url = '{}'\npolicy = 'look'", project.server.url());
    project.write("surefoot.toml", format!("journeys = ['journeys']\n{environment}\n{contract}"));

    let flags = "--seed 5 --jobs 2 --json --junit out.xml --report out.html";
    let comparable = |ran: Ran| {
        let fields = ["journey", "file", "row", "verdict", "failed_step", "line", "seed", "path", "digest", "warnings"];
        let runs = json!(ran.runs());
        let names = |run: &Value| {
            Vec::from_iter(run.as_object().unwrap().keys().cloned().collect::<std::collections::BTreeSet<_>>())
        };
        let cases = ["<testcase ", "<failure ", "<error "].map(|tag| project.read("out.xml").matches(tag).count());
        assert!(project.read("out.html").contains("Sale"), "{ran:?}");
        (ran.code, fields.map(|field| each(&runs, field)), runs[2]["reason"].clone(), names(&runs[2]), cases)
    };
    let here = comparable(project.surefoot(&format!("run {flags}")));
    assert_eq!((here.0, &here.1[3]), (Some(1), &json!(["pass", "pass", "fail", "blocked"])));
    let there = ran(remote(&site, flags));
    let bundle = there.field("bundle").get(2).cloned().unwrap_or_else(|| panic!("{there:?}"));
    assert_eq!(comparable(there), here);
    assert_eq!(project.surefoot(&format!("verify {bundle}")).code, Some(0));
    assert_eq!(each(&site.admin.get("/runs?verdict=fail"), "journey"), json!(["journeys/b.md"]));

    let masked = |ran: Ran| {
        let lines = ran.out.lines().map(|line| line.split(".surefoot/runs").next().unwrap().to_owned());
        Vec::from_iter(lines.map(|line| line.replace(|c: char| c.is_ascii_digit(), "")))
    };
    let flags = "journeys/b.md --seed 5 --repeat 2";
    assert_eq!(masked(ran(remote(&site, flags))), masked(project.surefoot(&format!("run {flags}"))));
}

#[test]
fn a_mistake_in_any_journey_is_found_before_one_runs() {
    let site = Deployment::start();
    site.project.write("a.md", PASSES);
    site.project.write("b.md", "1. Type \"{{secret.pin}}\" into \"Password\"");
    let refuses = |command: Command, code: i32, words: &str| {
        let ran = ran(command);
        assert!(ran.code == Some(code) && ran.err.contains(words) && ran.out.is_empty(), "{ran:?}");
    };
    let with_key = |key: &str| {
        let mut command = remote(&site, "a.md --base-url URL");
        command.env("SUREFOOT_API_KEY", key);
        command
    };
    refuses(remote(&site, "a.md b.md --base-url URL"), 2, "b.md:1");
    refuses(remote(&site, "b.md --base-url URL"), 2, "/api/v1/secrets");
    refuses(remote(&site, "a.md --base-url URL --policy none"), 2, "no policy \"none\"");
    refuses(remote(&site, "a.md --base-url URL --update-pictures"), 2, "--update-pictures");
    refuses(with_key(""), 2, "SUREFOOT_API_KEY");
    refuses(with_key("sf_wrong"), 2, "unknown or revoked");
    let mut elsewhere = site.project.command("run a.md --server URL");
    elsewhere.env("SUREFOOT_API_KEY", "sf_wrong");
    refuses(elsewhere, 3, "is it a Surefoot server?");
    assert_eq!(site.admin.get("/jobs")["items"], json!([]));
}

#[test]
fn it_outlasts_a_restart_of_the_server_and_cancels_at_ctrl_c() {
    let mut site = Deployment::start();
    site.project.write("a.md", PASSES);
    site.project.write("pay.md", PAYS);
    site.admin.put("/policies/asks", json!({ "text": ASKS }));
    site.admin.put("/environments/test", json!({ "base_url": site.project.server.url(), "policy": "asks" }));
    // Nothing is dispatched until the quota is lifted, so the restart falls within the job.
    site.surefoot("tenant set default --max-concurrency 0");
    let child = remote(&site, "a.md pay.md --env test --repeat 2").spawn().unwrap();
    crate::server::eventually("the job", || site.admin.get("/status")["queued"] == 2);
    site.restart();
    site.surefoot("tenant set default --max-concurrency none");

    let job = site.admin.awaited_approval()["job"].clone();
    signal(&child, libc::SIGINT);
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert!(ran.code == Some(130) && ran.out.contains("2 passed, 0 failed, 1 inconclusive, 1 not run"), "{ran:?}");
    assert_eq!(json!(id(&site.admin.get("/jobs?state=cancelled")["items"][0])), job);
}
