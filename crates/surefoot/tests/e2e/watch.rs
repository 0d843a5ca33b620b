//! `run --watch`.

use serde_json::Value;

use crate::project::Project;
use crate::terminal::{Output, Running};

/// The first button makes a run slow enough for spare pages. It writes, so that its own step waits for the answer.
const SLOW_PAGE: &str = "<script src=app.js></script><p id=out></p>
    <button onclick=\"ask('/reply?delay=1100&body=Loaded', 'POST')\">Load</button>
    <button onclick=\"ask('/data.txt')\">Read</button>
    <button onclick=\"ask('/reply?body=Added', 'POST')\">Add</button>";
const SCRIPT: &str =
    "const ask = async (url, method) => (out.textContent = await (await fetch(url, { method })).text());";
const SLOW_JOURNEY: &str = "- Go to \"/\"\n- Click \"Load\"\n- Expect to see \"Loaded\"\n- Click \"Read\"\n\
                            - Expect to see \"one\"\n- Click \"Add\"\n- Expect to see \"Added\"\n";
const WRITE: &str = "/reply?body=Added";
const READY: &str = "Spare pages wait";

struct Watch {
    command: Running,
    out: Output,
    notes: Output,
}

impl Watch {
    fn start(project: &Project, arguments: &str) -> Self {
        let mut child = project.command(&format!("run --watch --json --base-url URL {arguments}")).spawn().unwrap();
        let (out, notes) = (Output::of(child.stdout.take().unwrap()), Output::of(child.stderr.take().unwrap()));
        Self { command: Running(child), out, notes }
    }

    /// The next verdict, such as `j.md fail 3`, and what was reused for it.
    fn next(&mut self) -> (String, Value) {
        let run: Value = serde_json::from_str(&self.out.until("\n")).unwrap();
        let words = format!("{} {} {}", run["file"], run["verdict"], run["failed_step"]);
        (words.replace('"', "").replace(" null", ""), run["reused"].clone())
    }

    fn whole(&mut self) -> String {
        let (verdict, reused) = self.next();
        assert!(reused.is_null(), "{verdict}: {reused}");
        verdict
    }

    /// An early verdict that the whole run bears out, and whether it took the last steps from an earlier run.
    fn early(&mut self) -> (String, bool) {
        let (verdict, reused) = self.next();
        assert!(reused["before"].as_u64() > Some(0), "{verdict}");
        self.notes.until("The whole run agrees");
        self.notes.until(READY);
        (verdict, reused["after"] != 0)
    }
}

fn slow(journey: &str) -> (Project, Watch) {
    let project =
        Project::new(&[("index.html", SLOW_PAGE), ("app.js", SCRIPT), ("data.txt", "one"), ("j.md", journey)]);
    let mut watch = Watch::start(&project, "j.md --verbose");
    watch.notes.until(READY);
    (project, watch)
}

#[test]
fn each_kind_of_save_runs_the_journeys_that_it_bears_on() {
    let part = |text| format!("- Go to \"/\"\n- Expect to see \"{text}\"");
    let project = Project::new(&[
        ("index.html", "Hello"),
        ("all/a.md", "- Do \"../parts/open.md\""),
        ("all/b.md", "- Go to \"/\""),
        ("parts/open.md", &part("Hello")),
    ]);
    let rename = |from: &str, to: &str| std::fs::rename(project.path().join(from), project.path().join(to)).unwrap();
    let mut watch = Watch::start(&project, "all --spares 0 --out all/runs");
    assert_eq!([watch.whole(), watch.whole()], ["all/a.md pass", "all/b.md pass"]);

    project.write("parts/draft", part("Goodbye"));
    rename("parts/draft", "parts/open.md");
    assert_eq!(watch.whole(), "all/a.md fail 1");
    std::fs::remove_dir_all(project.path().join("all/runs")).unwrap();

    project.write("all/b.md", "- Go to \"/\"\n- Do \"../later/new.md\"");
    assert!(watch.notes.until("new.md cannot be read").contains("all/b.md:2"));
    project.write("later/new.md", part("Hello"));
    assert_eq!(watch.whole(), "all/b.md pass");

    project.write("all/inner/c.md", part("Hello"));
    assert_eq!(watch.whole(), "all/inner/c.md pass");
    assert_eq!(watch.command.end_with(libc::SIGINT), Some(130));
}

#[test]
fn a_broken_journey_is_waited_for_and_a_missing_one_is_not() {
    let project = Project::new(&[("index.html", "Hello"), ("j.md", "- Go too \"/\"")]);
    assert_eq!(project.run("--watch typo.md").code, Some(2));
    assert_eq!(project.run("--watch j.md --repeat 2").code, Some(2));
    let mut watch = Watch::start(&project, "j.md");
    assert!(watch.notes.until("Watching").contains("j.md:1"));
    project.write("j.md", "- Go to \"/\"");
    assert_eq!(watch.whole(), "j.md pass");
}

#[test]
fn an_edit_gets_an_early_verdict_that_sends_no_write_again() {
    let (project, mut watch) = slow(SLOW_JOURNEY);
    assert_eq!(watch.whole(), "j.md pass");
    project.write("j.md", SLOW_JOURNEY.replace("\"Loaded\"", "\"Lost\""));
    assert_eq!(watch.early(), ("j.md fail 3".into(), false));
    project.write("j.md", SLOW_JOURNEY.replace("\"Loaded\"", "\"oaded\""));
    assert_eq!(watch.early(), ("j.md pass".into(), true));
    // This step holds as the old one did, but leaves another page behind.
    project.write(
        "j.md",
        SLOW_JOURNEY.replace("\"Loaded\"", "\"oaded\"").replace("Click \"Read\"", "Hover over \"Read\""),
    );
    assert_eq!(watch.early(), ("j.md fail 5".into(), false));
    assert_eq!(project.server.count(WRITE), 2);
}

#[test]
fn a_mended_step_goes_on_with_the_server_where_the_last_run_stopped() {
    let (project, mut watch) = slow(&SLOW_JOURNEY.replace("\"Add\"", "\"Append\""));
    assert_eq!(watch.whole(), "j.md fail 6");
    project.write("j.md", SLOW_JOURNEY);
    assert_eq!((watch.early(), project.server.count(WRITE)), (("j.md pass".into(), false), 2));

    // This run is quick, as it ends before the slow step.
    project.write("j.md", SLOW_JOURNEY.replace("\"Load\"", "\"Fetch\""));
    assert_eq!(watch.early().0, "j.md fail 2");
    project.write("j.md", SLOW_JOURNEY);
    assert_eq!(watch.early().0, "j.md pass");
}

#[test]
fn a_change_in_the_app_prevents_an_early_verdict_or_corrects_it() {
    let (project, mut watch) = slow(SLOW_JOURNEY);
    assert_eq!(watch.whole(), "j.md pass");
    project.write("app.js", SCRIPT.replace(".text())", ".text() + '!')"));
    project.write("j.md", format!("{SLOW_JOURNEY}- Expect to see \"Added!\""));
    assert_eq!(watch.whole(), "j.md pass");
    watch.notes.until(READY);

    project.write("data.txt", "two");
    project.write("j.md", SLOW_JOURNEY);
    assert_eq!((watch.next().0, watch.whole()), ("j.md pass".into(), "j.md fail 5".into()));
    watch.notes.until("The whole run disagrees");
}
