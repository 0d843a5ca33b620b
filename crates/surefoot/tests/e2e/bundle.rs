//! What a run leaves on disk, and the commands that check it.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};
use surefoot_evidence::bundle::{What, add_file};
use surefoot_evidence::{BugReport, Bundle, Explanation, Redactor};

use crate::project::Project;

const PAGE: &str = "<button id=go>Go</button><p id=out></p><script src=/app.js></script>";
const SCRIPT: &str = "const socket = new WebSocket('/socket');
socket.onmessage = ({ data }) => (out.textContent = data);
go.onclick = async () => {
    console.warn('going');
    await fetch('/reply?status=303&location=/reply%3Fbody%3Dmade', { method: 'POST', body: 'name=Acme' });
    socket.send('Done');
};";
const PASSING: &str =
    "# Go\n- Go to \"/\"\n## Work\n- If \"Ad\" is visible, reload\n- Click \"Go\"\n- Expect to see \"Done\"";
const FAILING: &str =
    "---\ntimeout: 1s\n---\n# Stop\n- Go to \"/\"\n- Click \"Go\"\n- Expect to see \"@all ``` <img>\"";

fn run(journey: &str) -> (Project, PathBuf) {
    let project = Project::new(&[("index.html", PAGE), ("app.js", SCRIPT), ("j.md", journey)]);
    let folder = project.path().join(project.run("j.md").field("bundle").remove(0));
    (project, folder)
}

fn verify(project: &Project, folder: &std::path::Path) -> (Option<i32>, String) {
    let ran = project.surefoot(&format!("verify {}", folder.display()));
    (ran.code, ran.out + &ran.err)
}

#[test]
fn each_step_has_its_record_and_each_change_its_cause() {
    let (_project, folder) = run(PASSING);
    let bundle = Bundle::open(&folder).unwrap();
    assert_eq!(bundle.path(), ["start", "step1", "checkpoint2", "step2", "step3", "step4", "pass"]);
    assert!(["surefoot", "engine", "journey"].iter().all(|name| bundle.run.versions.contains_key(*name)));
    let click = &bundle.steps[2];
    assert!(click.receipt.as_ref().unwrap().targets[0].bounds.unwrap().width > 0.0);
    let shows_done = |state: Option<u32>| bundle.state_at(state.unwrap()).nodes.iter().any(|node| node.name == "Done");
    assert!(!shows_done(click.before) && shows_done(bundle.steps[3].after));

    let kinds = |wanted: fn(&What) -> bool| -> Vec<Value> {
        let event = bundle.events.iter().rfind(|event| wanted(&event.what)).unwrap();
        bundle.causes(event.id).map(|link| json!(link)["kind"].take()).collect()
    };
    assert_eq!(kinds(|what| matches!(what, What::Mutation { .. }))[..2], ["mutation", "frame"]);
    let sent = kinds(|what| matches!(what, What::Frame { sent: true, .. }));
    assert_eq!(sent, ["frame", "response", "request", "response", "request", "step"]);
}

#[test]
fn the_har_has_data_redirects_and_socket_messages_but_no_assets() {
    let (_project, folder) = run(PASSING);
    let har: Value = serde_json::from_slice(&fs::read(folder.join("network.har")).unwrap()).unwrap();
    let [_page, script, socket, post, redirected] = har["log"]["entries"].as_array().unwrap().as_slice() else {
        panic!("{har}")
    };
    assert_eq!(har["log"]["version"], "1.2");
    assert_eq!(
        script["response"]["content"],
        json!({ "size": SCRIPT.len(), "mimeType": "text/javascript; charset=utf-8" })
    );
    let messages = socket["_webSocketMessages"].as_array().unwrap().iter().map(|it| json!([it["type"], it["data"]]));
    assert_eq!(messages.collect::<Value>(), json!([["send", "Done"], ["receive", "Done"]]));
    assert_eq!((&post["request"]["postData"]["text"], &post["response"]["status"]), (&json!("name=Acme"), &json!(303)));
    assert_eq!(post["response"]["redirectURL"], redirected["request"]["url"]);
    assert_eq!(redirected["response"]["content"]["text"], "made");
    assert!(fs::read_to_string(folder.join("console.txt")).unwrap().ends_with("step 3, warn: going\n"));
}

#[test]
fn verify_names_each_file_that_was_changed_removed_or_slipped_in() {
    let (project, folder) = run(PASSING);
    add_file(&folder, "pictures/one.png", b"picture").unwrap();
    assert!(add_file(&folder, "../outside", b"").is_err());
    assert_eq!(verify(&project, &folder).0, Some(0));

    fs::write(folder.join("pictures/one.png"), "mixture").unwrap();
    fs::remove_file(folder.join("log.txt")).unwrap();
    fs::write(folder.join("extra"), "").unwrap();
    add_file(&folder, "pictures/two.png", b"does not launder the rest").unwrap();
    let (code, out) = verify(&project, &folder);
    assert_eq!(code, Some(1));
    for problem in ["pictures/one.png has been changed", "log.txt is missing", "extra is not in the manifest"] {
        assert!(out.contains(problem), "{out}");
    }
    fs::remove_file(folder.join("manifest.json")).unwrap();
    assert!(verify(&project, &folder).1.contains("manifest.json is missing"));
}

#[test]
fn what_is_no_bundle_or_a_newer_one_is_refused_by_name() {
    let (project, folder) = run(PASSING);
    fs::write(folder.join("summary.json"), r#"{"format":2}"#).unwrap();
    for command in ["verify", "explain", "bug-report"] {
        for (path, cause) in [(folder.as_path(), "has format 2"), (project.path(), "is not a bundle")] {
            let ran = project.surefoot(&format!("{command} {}", path.display()));
            assert!(ran.code == Some(2) && ran.err.contains(cause), "{ran:?}");
        }
    }
}

#[test]
fn a_killed_run_leaves_a_partial_bundle_that_can_be_read() {
    let journey = "---\ntimeout: 50s\n---\n- Go to \"/\"\n- Expect to see \"Never\"";
    let polling = "<p>Hello</p><script>setInterval(() => fetch('/reply?poll'), 100)</script>";
    let project = Project::new(&[("index.html", polling), ("j.md", journey)]);
    let mut child = project.command("run j.md --base-url URL --out runs").spawn().unwrap();
    let bundle = || Bundle::open(&fs::read_dir(project.path().join("runs")).ok()?.next()?.ok()?.path()).ok();
    crate::server::eventually("the second step", || bundle().is_some_and(|bundle| bundle.steps.len() == 2));
    child.kill().unwrap();
    child.wait().unwrap();

    let folder = bundle().unwrap().folder;
    let whole = fs::read_to_string(folder.join("events.jsonl")).unwrap();
    fs::write(folder.join("events.jsonl"), whole + "{\"id\":").unwrap();
    let partial = bundle().unwrap();
    assert_eq!(partial.state_at(partial.steps[1].end).nodes[0].name, "Hello");
    assert_eq!(verify(&project, &folder).0, Some(3));
    assert!(project.surefoot(&format!("explain {}", folder.display())).out.contains("cut off during step 2"));
}

#[test]
fn a_bundle_from_before_events_and_manifests_still_opens() {
    let (project, old) =
        (Project::new(&[]), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/bundle-without-events"));
    let surefoot = |command: &str| crate::project::Ran::from(project.command(command).arg(old).output().unwrap());
    let verified = surefoot("verify --json");
    assert_eq!((verified.code, verified.field("condition")), (Some(0), vec!["unhashed".into()]));
    let explained = surefoot("explain").out;
    for part in
        ["Step 2 clicked the \"Save\" button", "saving failed at /app.js:3:31", "POST /api/projects answered 501"]
    {
        assert!(explained.contains(part), "{explained}");
    }
    assert_eq!(surefoot("bug-report --json").code, Some(0));
}

#[test]
fn a_bug_report_is_checked_for_its_schema_its_files_and_secrets() {
    let (project, folder) = run(FAILING);
    let markdown = fs::read_to_string(folder.join("bug-report.md")).unwrap();
    assert!(markdown.contains("## Expected\n\n````text\nExpect to see \"@all ``` <img>\"\n````"), "{markdown}");
    assert!(markdown.contains(".png`: a picture of the failed step"), "{markdown}");
    assert_eq!(verify(&project, &folder).0, Some(0));
    assert_eq!(project.surefoot(&format!("bug-report {}", folder.display())).code, Some(0));

    let stored: Value = serde_json::from_slice(&fs::read(folder.join("bug-report.json")).unwrap()).unwrap();
    let flaws = |field: &str, value: Value| {
        let mut report = stored.clone();
        report[field] = value;
        let checked = BugReport::validate_json(&report, &folder, &Redactor::new(["hunter2"]));
        checked.err().map(|flaws| flaws.to_string()).unwrap_or_default()
    };
    assert_eq!(flaws("title", json!("Fine")), "");
    assert!(flaws("steps", json!([])).contains("/steps"));
    assert!(flaws("evidence", json!([{ "file": "../../../j.md", "holds": "x" }])).contains("is not in the bundle"));
    assert!(flaws("actual", json!("aHVudGVyMg==")).ends_with("`actual` holds a secret"));
}

#[test]
fn events_in_any_disorder_are_explained_without_a_panic() {
    let (_project, folder) = run(&format!("---\ntimeout: 1s\n---\n{PASSING}\n- Expect to see \"Dine\""));
    let whole = Bundle::open(&folder).unwrap();
    let mut seed = 1u64;
    let mut pick = || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % whole.events.len()
    };
    let explained = (0..500).filter(|_| {
        let mut events = whole.events.clone();
        for _ in 0..3 {
            events[pick()].what = whole.events[pick()].what.clone();
            events[pick()].cause = Some(pick() as u32 * 2);
        }
        let bundle = Bundle::new(whole.run.clone(), events, whole.network.clone());
        !Explanation::against(&bundle, &whole).difference.is_empty() && BugReport::of(&bundle).is_some()
    });
    assert!(explained.count() > 100);
}
