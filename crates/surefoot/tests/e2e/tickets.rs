//! Tickets, filed with stand-ins for GitHub and for a webhook.

use serde_json::json;

use crate::project::{Project, Ran};
use crate::recording::{Received, Recording};

const TOKEN: &str = "tracker-0c4f7e21";
const FAILING: &str = "---\ntimeout: 1s\n---\n# Save\n- Go to \"/\"\n- Expect to see \"Saved {{secret.password}}\"\n## Teardown\n- File a ticket";

/// The repository `acme/closed` has its issues turned off.
fn github(request: &Received) -> (&'static str, String) {
    match request.line.split('?').next().unwrap() {
        _ if request.header("user-agent").is_empty() => ("403 Forbidden", String::new()),
        _ if request.header("authorization") != format!("Bearer {TOKEN}") => {
            ("401 No", json!({ "message": "Bad credentials" }).to_string())
        }
        "GET /repos/acme/shop/issues" | "GET /repos/acme/closed/issues" => ("200 OK", "[]".into()),
        "POST /repos/acme/shop/issues" if request.json()["title"].is_string() => {
            ("201 Created", json!({ "number": 7, "html_url": "https://tracker.test/acme/shop/issues/7" }).to_string())
        }
        _ => ("410 Gone", json!({ "message": "Issues are disabled for this repo" }).to_string()),
    }
}

fn in_github(server: &Recording, repository: &str) -> String {
    format!(
        "[trackers.bugs]\ngithub = '{repository}'\napi_url = '{}'\ntoken = '{{{{secret.tracker}}}}'\nlabels = ['qa']\n",
        server.url
    )
}

fn run(journey: &str, config: &str, more: &str) -> (Ran, Project) {
    let project = Project::new(&[("index.html", "<p>Nothing"), ("j.md", journey), ("surefoot.toml", config)]);
    let mut command = project.command(&format!("run j.md --json --base-url URL {more}"));
    command.env("SUREFOOT_SECRET_TRACKER", TOKEN).env("SUREFOOT_SECRET_PASSWORD", "pw-93b1d0aa");
    (command.output().unwrap().into(), project)
}

#[test]
fn a_failure_becomes_one_issue_however_often_it_repeats() {
    let server = Recording::start(github);
    let (ran, project) = run(FAILING, &in_github(&server, "acme/shop"), "--repeat 3");
    let ticket = json!([{ "tracker": "bugs", "url": "https://tracker.test/acme/shop/issues/7", "new": true }]);
    assert_eq!((ran.code, &ran.runs()[0]["tickets"]), (Some(1), &ticket), "{ran:?}");
    assert_eq!(
        server.lines(),
        ["GET /repos/acme/shop/issues?state=open&per_page=100&page=1", "POST /repos/acme/shop/issues"]
    );
    let request = &server.received()[1];
    assert_eq!((request.header("accept"), &request.json()["labels"]), ("application/vnd.github+json", &json!(["qa"])));
    assert!(request.body.contains("## Expected") && !request.body.contains("pw-93b1d0aa"), "{}", request.body);
    assert_eq!(project.read(".surefoot/audit.jsonl").matches("ticket_filed").count(), 1);
    crate::secrets::assert_nowhere(TOKEN, &ran, &project);
}

#[test]
fn a_failure_that_has_an_open_issue_gets_no_other() {
    static FILED: std::sync::Mutex<Vec<serde_json::Value>> = std::sync::Mutex::new(Vec::new());
    let server = Recording::start(|request| {
        let mut filed = FILED.lock().unwrap();
        filed.extend(request.line.starts_with("POST").then(|| request.json()));
        ("200 OK", json!(*filed).to_string())
    });
    let is_new =
        [(); 2].map(|()| run(FAILING, &in_github(&server, "acme/shop"), "").0.runs()[0]["tickets"][0]["new"].clone());
    assert_eq!((is_new, FILED.lock().unwrap().len()), ([json!(true), json!(false)], 1));
}

#[test]
fn a_webhook_gets_the_validated_report() {
    let server = Recording::start(|_| ("204 No Content", String::new()));
    let config = format!("[trackers.chat]\nwebhook = '{}/hooks/{{{{secret.tracker}}}}'", server.url);
    // Pictures are painted after the ticket is sent, and only the stored report then lists them.
    let (ran, project) = run(&FAILING.replace("a ticket", "a ticket in \"Chat\""), &config, "--no-pictures");
    assert_eq!(server.lines(), [format!("POST /hooks/{TOKEN}")], "{ran:?}");
    let stored: serde_json::Value =
        serde_json::from_str(&project.read(&format!("{}/bug-report.json", ran.field("bundle")[0]))).unwrap();
    assert_eq!(server.received()[0].json()["report"], stored);
    crate::secrets::assert_nowhere(TOKEN, &ran, &project);
}

#[test]
fn a_pass_files_nothing_and_neither_does_a_run_that_policy_forbids_to() {
    let server = Recording::start(github);
    let config = in_github(&server, "acme/shop");
    assert_eq!(run(&FAILING.replace("to see", "not to see"), &config, "").0.field("warnings"), ["[]"]);
    for (more, flags, warning) in [
        ("[environments.production]", "", "the environment is production"),
        ("[policies.p]\ntickets = 'deny'", "--policy p", "rule tickets"),
        ("[policies.p]\ntickets = 'approve'\napproval_timeout = '1s'", "--policy p", "approval layer"),
        ("[policies.p]\nscopes = ['browser:read']", "--policy p", "ticket:create"),
        ("[secrets.tracker]\norigins = ['https://tracker.test']", "", "is not bound to"),
    ] {
        let (ran, _) = run(FAILING, &format!("{config}{more}"), flags);
        assert!(ran.code == Some(1) && ran.field("warnings")[0].contains(warning), "{ran:?}");
    }
    assert!(server.lines().is_empty());
}

#[test]
fn a_refusal_is_a_warning_and_a_mistake_is_found_first() {
    let server = Recording::start(github);
    let (ran, _) = run(FAILING, &in_github(&server, "acme/closed"), "");
    assert!(ran.code == Some(1) && ran.field("warnings")[0].contains("410: Issues are disabled"), "{ran:?}");
    for (journey, config, message) in [
        ("- File a ticket", in_github(&server, "acme/shop"), "under Teardown"),
        (FAILING, String::new(), "are: none"),
        (FAILING, in_github(&server, "acme/.."), "owner/repository"),
        (FAILING, in_github(&server, "acme/shop").replace("{{secret.tracker}}", "abc"), "must name a secret"),
    ] {
        let (ran, _) = run(journey, &config, "");
        assert!(ran.code == Some(2) && ran.err.contains(message), "{ran:?}");
    }
}
