//! Files that a release wrote, which every later one must open. Never write them again; add a folder for a new release.

use std::process::Command;

use crate::project::Project;

const BUNDLE: &str = "runs/bundle";

fn of_release_0_1() -> Project {
    let (project, files) = (Project::new(&[]), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/release-0.1/."));
    assert!(Command::new("cp").args(["-R", files]).arg(project.path()).status().unwrap().success());
    project
}

#[test]
fn its_bundle_is_verified_explained_and_reported() {
    let project = of_release_0_1();
    let verified = project.surefoot(&format!("verify --json {BUNDLE}"));
    assert_eq!((verified.code, verified.field("condition")), (Some(0), vec!["intact".into()]), "{verified:?}");
    for command in ["explain", "bug-report"] {
        let ran = project.surefoot(&format!("{command} {BUNDLE}"));
        assert!(ran.code == Some(0) && ran.out.contains("answered 500"), "{ran:?}");
    }
    assert_eq!(project.surefoot(&format!("report {BUNDLE} --out report.html")).code, Some(0));
    let report = project.read("report.html");
    assert!(report.contains("Send a note") && report.contains("data:image/png"));
}

#[test]
fn its_tape_is_known_as_another_build_s() {
    let replayed = of_release_0_1().surefoot(&format!("replay {BUNDLE}"));
    assert!(replayed.code == Some(3) && replayed.err.contains("only the build that recorded it"), "{replayed:?}");
    assert!(replayed.out.contains("Click the \"Send\" button"), "{replayed:?}");
}

#[test]
fn its_lock_file_and_vault_sign_in() {
    let ran = of_release_0_1().run("login.md --frozen");
    assert_eq!(ran.field("verdict"), ["pass"], "{ran:?}");
}

#[test]
fn its_contract_still_denies() {
    let ran = of_release_0_1().run("send.md --frozen --no-pictures --policy contract.toml");
    assert!(ran.code == Some(4) && ran.field("reason")[0].contains("send-note"), "{ran:?}");
}

#[test]
fn its_audit_log_goes_on() {
    let project = of_release_0_1();
    let old = project.read("audit/audit.jsonl");
    let last: serde_json::Value = serde_json::from_str(old.lines().last().unwrap()).unwrap();
    let ran = project.command("run login.md --base-url URL").env("SUREFOOT_STATE", "audit").output().unwrap();
    assert!(ran.status.success() && project.read("audit/audit.jsonl").len() > old.len(), "{ran:?}");
    let verified =
        project.surefoot(&format!("audit verify audit/audit.jsonl --anchor {}", last["hash"].as_str().unwrap()));
    assert_eq!(verified.code, Some(0), "{verified:?}");
}
