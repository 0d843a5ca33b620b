//! Signals, and the processes that a run leaves.
#![cfg(target_os = "linux")]

use std::fs;

use crate::project::{Project, Ran};
use crate::server::{eventually, unused_url};

const WAITING: &str =
    "---\ntimeout: 50s\n---\n- Go to \"/\"\n- Expect to see \"Never\"\n## Teardown\n- Go to \"/reply?bye\"";
/// Polling keeps page time to the real pace.
const POLLING: &str = "<script>setInterval(() => fetch('/reply?poll'), 100)</script>";

/// The state and the parent of a process that has not been reaped.
fn status(process: u32) -> Option<(String, u32)> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let mut fields = stat.rsplit_once(") ")?.1.split(' ');
    Some((fields.next()?.into(), fields.next()?.parse().ok()?))
}

fn children(parent: u32) -> Vec<u32> {
    let processes = fs::read_dir("/proc").unwrap().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    processes.filter(|process| status(*process).is_some_and(|(_, own)| own == parent)).collect()
}

fn descendants(parent: u32) -> Vec<u32> {
    children(parent).into_iter().flat_map(|child| [vec![child], descendants(child)].concat()).collect()
}

fn signal(process: u32, signal: i32) {
    // SAFETY: `kill` takes no pointers, and the process is one that this test started.
    assert_eq!(unsafe { libc::kill(process as libc::pid_t, signal) }, 0);
}

fn assert_all_end(processes: &[u32]) {
    eventually("the processes to end", || {
        processes.iter().all(|process| status(*process).is_none_or(|(state, _)| state == "Z"))
    });
}

#[test]
fn ctrl_c_runs_teardown_and_leaves_no_process() {
    let project = Project::new(&[("index.html", POLLING), ("j.md", WAITING)]);
    let child = project.command("run j.md --base-url URL --json --repeat 5").spawn().unwrap();
    project.server.wait_for("/reply?poll");
    let started = descendants(child.id());
    signal(child.id(), libc::SIGINT);
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert_eq!((ran.code, ran.field("verdict")), (Some(130), vec!["inconclusive".into()]));
    assert_eq!(project.server.count("/reply?bye"), 1);
    assert!(started.len() >= 2);
    assert_all_end(&started);
}

#[test]
fn ctrl_c_stops_an_app_that_is_still_starting() {
    let config =
        format!("[environments.local]\nbase_url = '{}'\nstart = 'sleep 100 & touch begun; wait'", unused_url());
    let project = Project::new(&[("surefoot.toml", &config), ("j.md", WAITING)]);
    let child = project.command("run j.md").spawn().unwrap();
    eventually("the app's command to begin", || project.path().join("begun").exists());
    let started = descendants(child.id());
    signal(child.id(), libc::SIGINT);
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
    assert_all_end(&started);
}

#[test]
fn a_crashed_page_ends_only_its_own_run_and_teardown_still_runs() {
    let project = Project::new(&[("index.html", POLLING), ("a.md", WAITING), ("b.md", "- Go to \"/reply?body=hi\"")]);
    let child = project.command("run a.md b.md --base-url URL --json").spawn().unwrap();
    project.server.wait_for("/reply?poll");
    children(child.id()).into_iter().flat_map(children).for_each(|page| signal(page, libc::SIGKILL));
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert_eq!(ran.field("verdict"), ["inconclusive", "pass"]);
    assert!(ran.field("reason")[0].contains("crashed"), "{ran:?}");
    assert_eq!(project.server.count("/reply?bye"), 1);
}
