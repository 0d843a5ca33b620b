//! Approvals, site grants and cancellation, from another process and at a terminal.

use std::io::{BufRead, BufReader, Write};
use std::process::Child;

use serde_json::Value;

use crate::policy::ending;
use crate::project::{Project, Ran};
use crate::server::eventually;
use crate::terminal::give_terminal;

const RUN: &str = "run j.md --base-url URL --json --policy p.toml";
const APPROVE: &str = "version = 1\nnew_origins = 'ask'\nunmapped = 'approve'";

fn paying(script: &str) -> Project {
    let page = format!("<button onclick=\"{script}\">Pay</button>");
    let journey = "---\ntimeout: 500ms\n---\n- Go to \"/\"\n- Click \"Pay\"\n- Expect to see \"Paid\"";
    Project::new(&[("index.html", &page), ("j.md", journey), ("p.toml", APPROVE)])
}

/// The approval that a run waits for, once there is one.
fn awaited(project: &Project) -> Value {
    let mut status = Vec::new();
    eventually("a run to wait", || {
        status = project.surefoot("status --json").runs();
        status.first().is_some_and(|run| run["state"] == "waiting")
    });
    status[0]["approval"].take()
}

fn answer(project: &Project, command: &str, approval: &Value) -> Option<i32> {
    project.surefoot(&format!("{command} {}", approval["id"].as_str().unwrap())).code
}

fn ended(child: Child) -> Ran {
    child.wait_with_output().unwrap().into()
}

#[test]
fn a_run_waits_past_its_step_timeout_and_sends_only_once_approved() {
    let by_fetch = "fetch('/reply?to=ben', { method: 'POST' }).then(() => this.after('Paid'))";
    let in_step =
        "const x = new XMLHttpRequest(); x.open('POST', '/reply?to=ben', false); x.send(); this.after('Paid')";
    for script in [by_fetch, in_step] {
        let project = paying(script);
        let child = project.command(RUN).spawn().unwrap();
        let approval = awaited(&project);
        assert_eq!(approval["params"].to_string(), r#"[["to","ben"]]"#);
        std::thread::sleep(std::time::Duration::from_secs(3));
        assert_eq!(answer(&project, "approve --always", &approval), Some(2));
        assert_eq!(project.server.count("/reply"), 0);
        assert_eq!([(); 2].map(|()| answer(&project, "approve", &approval)), [Some(0), Some(2)]);
        let ran = ended(child);
        assert_eq!((ending(&ran).as_str(), project.server.count("/reply")), ("pass", 1), "{ran:?}");
        assert!(ran.err.contains("Waiting for approval") && ran.field("warnings") == ["[]"], "{ran:?}");
    }
}

#[test]
fn a_message_on_a_socket_waits_too() {
    let project = paying(
        "const s = new WebSocket('/socket'); s.onopen = () => s.send('Paid'); s.onmessage = (e) => this.after(e.data)",
    );
    for (command, expected) in [("approve", "pass"), ("deny", "blocked unmapped approval p.toml")] {
        let child = project.command(RUN).spawn().unwrap();
        assert_eq!(answer(&project, command, &awaited(&project)), Some(0));
        assert_eq!(ending(&ended(child)), expected);
    }
}

#[test]
fn a_site_that_is_granted_for_good_is_asked_about_again_once_revoked() {
    let project = paying("");
    let site = format!("http://localhost:{}", project.server.port);
    project.write("j.md", format!("- Go to \"{site}/partner\""));
    let child = project.command(RUN).spawn().unwrap();
    answer(&project, "approve --always", &awaited(&project));
    assert_eq!([ending(&ended(child)), ending(&project.surefoot(RUN))], ["pass", "pass"]);
    assert!(project.surefoot("grants list").out.starts_with(&format!("{site} always")));

    assert_eq!(project.surefoot(&format!("grants revoke {site}")).code, Some(0));
    let child = project.command(RUN).spawn().unwrap();
    answer(&project, "deny", &awaited(&project));
    assert_eq!(ending(&ended(child)), "blocked origins network p.toml");
    assert_eq!(project.server.count("/partner"), 2);
}

#[test]
fn cancelling_lists_the_write_in_flight_and_lets_only_teardown_send() {
    let project =
        paying("fetch('/reply?delay=600000', { method: 'POST' }).finally(() => setTimeout(fetch, 900, '/again'))");
    let journey =
        "---\ntimeout: 10m\n---\n- Go to \"/\"\n- Click \"Pay\"\n## Teardown\n- Wait 5 seconds\n- Go to \"/bye\"";
    project.write("j.md", journey);
    let child = project.command("run j.md --base-url URL --json --repeat 3").spawn().unwrap();
    project.server.wait_for("/reply?delay");
    assert_eq!(project.surefoot("cancel nothing").code, Some(2));
    assert_eq!(
        project.surefoot(&format!("cancel {}", project.surefoot("status --json").field("run")[0])).code,
        Some(0)
    );

    let ran = ended(child);
    assert_eq!((ran.code, ran.field("verdict")), (Some(130), vec!["inconclusive".into()]));
    assert!(ran.field("reason")[0].starts_with("the run was cancelled by"), "{ran:?}");
    assert_eq!(ran.runs()[0]["policy"]["unknown_outcome"][0], format!("POST {}/reply", project.server.url()));
    assert_eq!(["/again", "/bye"].map(|path| project.server.count(path)), [0, 1]);
    assert_eq!(project.surefoot("status").out, "No run is under way.\n");
}

#[test]
fn a_killed_run_leaves_no_question_open() {
    let project = paying("fetch('/reply', { method: 'POST' })");
    let mut child = project.command(RUN).spawn().unwrap();
    let approval = awaited(&project);
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(answer(&project, "approve", &approval), Some(2));
    assert_eq!(project.path().join(".surefoot/live").read_dir().unwrap().count(), 0);
}

#[test]
fn a_person_answers_at_the_terminal_but_not_ahead_of_the_question() {
    let project = paying("fetch('/reply', { method: 'POST' }).then(() => this.after('Paid'))");
    for (typed, expected) in [("\n", "blocked unmapped approval p.toml"), ("Yes\n", "pass")] {
        let mut command = project.command(RUN);
        let (mut screen, _) = give_terminal(&mut command);
        screen.write_all(b"y\n").unwrap();
        let child = command.spawn().unwrap();
        drop(command);
        assert!(BufReader::new(&screen).lines().any(|line| line.unwrap().contains("send it?")));
        screen.write_all(typed.as_bytes()).unwrap();
        assert_eq!(ending(&ended(child)), expected);
    }
    assert_eq!(project.server.count("/reply"), 1);
}
