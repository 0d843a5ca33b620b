//! `backup` and `restore`, and the data that the first release stored.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::client::{Client, each, id};
use super::deployment::Deployment;
use super::{FAILS, PASSES};
use crate::project::{Project, Ran};

const MASTER_KEY: (&str, &str) = ("SUREFOOT_MASTER_KEY", "a master key that only these tests use");
const ADMIN_KEY: &str = "an-admin-key-that-only-these-tests-use";

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/server-1").join(name)
}

#[test]
fn a_backup_restores_whole_or_not_at_all() {
    let site = Deployment::start_with(&[MASTER_KEY]);
    let [failure, _] = [FAILS, PASSES].map(|text| site.admin.run(site.job(text, json!({}))));
    assert_eq!(site.surefoot("backup all.tar"), "Wrote 2 runs and 2 artifacts to all.tar.");
    let taken = Ran::from(site.command("restore all.tar").output().unwrap());
    assert!(taken.code == Some(2) && taken.err.contains("not empty"), "{taken:?}");

    let (project, backup) = (Project::new(&[]), std::fs::read(site.project.path().join("all.tar")).unwrap());
    let restore = |bytes: &[u8], key: &str| {
        project.write("all.tar", bytes);
        Ran::from(project.command("restore all.tar").env(MASTER_KEY.0, key).output().unwrap())
    };
    for length in [1100, 2000, backup.len() / 2, backup.len() - 1536] {
        let cut = restore(&backup[..length], MASTER_KEY.1);
        assert!(cut.code == Some(2) && cut.err.contains("cannot restore all.tar"), "{length}: {cut:?}");
    }
    assert!(restore(&backup, &"x".repeat(32)).err.contains("is not the master key"));
    assert_eq!(restore(&backup, MASTER_KEY.1).out, "Restored 2 runs and 2 artifacts.\n");

    let copy = Deployment::resume(project, Vec::new(), &[MASTER_KEY], &site.admin.key);
    let path = format!("/runs/{}", id(&failure));
    assert_eq!(copy.admin.get(&path), failure);
    assert_eq!(copy.admin.call(&format!("POST {path}/replay"), json!({})).expect(200)["exact"], true);
}

/// It has a journey that uses a secret, a job of two passes and one of a failure.
fn check_stored_data(site: &Deployment) {
    let api: &Client = &site.admin;
    let runs = api.get("/runs");
    assert_eq!(each(&runs, "verdict"), json!(["fail", "pass", "pass"]));
    assert_eq!(each(&runs, "artifacts"), json!(["full", "thin", "full"]));
    for run in runs["items"].as_array().unwrap() {
        assert_eq!(api.get(&format!("/runs/{}/artifacts/summary.json", id(run)))["verdict"], run["verdict"]);
    }
    let job = json!({ "journey": api.get("/journeys")["items"][0]["id"], "base_url": site.project.server.url() });
    assert_eq!(api.run(job)["verdict"], "pass");
}

#[test]
fn the_first_releases_backup_restores() {
    let (project, connection) = (Project::new(&[("index.html", super::PAGE)]), crate::fleet::services::connection());
    let mut restore = project.command("restore");
    let ran =
        Ran::from(restore.arg(stored("backup.tar")).envs(connection.clone()).envs([MASTER_KEY]).output().unwrap());
    assert_eq!(ran.code, Some(0), "{ran:?}");
    check_stored_data(&Deployment::resume(project, connection, &[MASTER_KEY], ADMIN_KEY));
}

#[test]
fn the_first_releases_data_folder_opens() {
    let project = Project::new(&[("index.html", super::PAGE)]);
    std::fs::create_dir(project.path().join(".surefoot")).unwrap();
    let mut copy = std::process::Command::new("cp");
    assert!(
        copy.arg("-R").arg(stored("data")).arg(project.path().join(".surefoot/server")).status().unwrap().success()
    );
    check_stored_data(&Deployment::resume(project, Vec::new(), &[MASTER_KEY], ADMIN_KEY));
}
