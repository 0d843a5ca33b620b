//! Parameters, people and `Run`. `cargo xtask forms` tests email against Mailpit.

use serde_json::json;

use crate::mcp::Client;
use crate::project::{Project, Ran};

const PAGE: &str = "<label>Name <input></label><button onclick=\"fetch('/auth/login')\">Sign in</button>";
const SCRIPTS: &str = "[environments.local]\nscripts = [\"scripts\"]";

#[test]
fn parameters_hold_for_one_call_and_for_its_teardown() {
    let part = "---\nfixtures: { user: ada, email: \"{{user}}@a.test\" }\n---\n- Call POST \"/reply?make={{email}}\"\n\
                ## Teardown\n- Call DELETE \"/reply?drop={{email}}\"";
    let journey = "- Do \"part.md\"\n- Do \"part.md\" with user \"ben\"\n- Do \"part.md\" with user \"{{user}}m\"\n\
                   - Call GET \"/reply?left={{email}}\"";
    let project = Project::new(&[("part.md", part), ("j.md", journey)]);
    assert_eq!(project.run("j.md").field("verdict"), ["pass"]);
    for request in ["make=ada", "make=ben", "make=adam", "left=ada", "drop=ada", "drop=ben", "drop=adam"] {
        assert_eq!(project.server.count(&format!("/reply?{request}%40")), 1, "{request}");
    }
}

#[test]
fn a_wrong_parameter_is_found_before_anything_runs() {
    let project = Project::new(&[("part.md", "- Go to \"/{{user}}\""), ("two.md", "- As \"b\", reload")]);
    for (journey, message) in [
        ("- Do \"part.md\" with usr \"a\"", "did you mean `user`?"),
        ("- Do \"part.md\" with user \"a\" and user \"b\"", "is given twice"),
        ("- Do \"part.md\"", "{{user}} has no value"),
        ("- Do \"part.md\" with user \"a\"\n- Click \"{{user}}\"", "j.md:2: {{user}} has no value"),
        ("- Start from \"two.md\"", "two.md names a person"),
    ] {
        project.write("j.md", journey);
        let ran = project.run("j.md");
        assert!(ran.code == Some(2) && ran.err.contains(message), "{journey}: {ran:?}");
    }
}

#[test]
fn a_run_of_two_people_replays_and_each_keeps_a_login_of_their_own() {
    let login = "- Go to \"/\"\n- Click \"Sign in\"\n- Expect to see \"Name\"";
    let journey = "- Start from \"login.md\"\n- As \"b\", call GET \"/auth/save\" and expect 401\n\
                   - As \"b\", start from \"login.md\"\n- As \"b\", call GET \"/auth/save\"\n- Call GET \"/auth/save\"";
    let project = Project::new(&[("index.html", PAGE), ("login.md", login), ("j.md", journey)]);
    let ran = project.run("j.md --repeat 2");
    assert_eq!(ran.field("verdict"), ["pass", "pass"], "{ran:?}");
    assert_eq!(project.server.count("/auth/login"), 2);
    for bundle in ran.field("bundle") {
        let replayed = project.surefoot(&format!("replay {bundle}"));
        assert_eq!(replayed.code, Some(0), "{replayed:?}");
    }
}

#[test]
fn what_one_person_causes_is_watched_for_on_the_page_of_another() {
    let page = "<p id=out></p><script>setTimeout(() => {
        out.textContent = 'Passing'; setTimeout(() => out.remove(), 200) }, 5000)</script>";
    let journey = "- As \"b\", go to \"/\"\n- Wait 6 seconds\n- As \"b\", expect to briefly see \"Passing\"\n\
                   - Expect never to see \"Passing\"\n- As \"b\", expect never to see \"Passing\"";
    let ran = Project::new(&[("index.html", page), ("j.md", journey)]).run("j.md");
    assert_eq!((ran.field("verdict"), ran.field("failed_step")), (vec!["fail".into()], vec!["5".into()]), "{ran:?}");
}

#[test]
fn a_script_gets_its_arguments_as_text_and_no_secrets() {
    let script = "printf '%s|' \"$#\" \"$@\" \"${SUREFOOT_KEY:-no key}\"; echo; touch ran";
    let journey = "---\nfixtures: { odd: 'a b; $(touch injected) *' }\n---\n- Go to \"/\"\n\
                   - Run \"scripts/seed.sh -n {{odd}}\" with \"{{odd}}\" and remember the output as id\n\
                   - Fill in \"Name\" with \"{{id}}\"\n\
                   - Expect \"Name\" to have the value \"3|-n|{{odd}}|{{odd}}|no key|\"";
    let project = Project::new(&[("index.html", PAGE), ("scripts/seed.sh", script), ("j.md", journey)]);
    let refused = project.run("j.md");
    assert!(refused.code == Some(2) && refused.err.contains("may not be run"), "{refused:?}");
    project.write("surefoot.toml", SCRIPTS);
    project.write("live.toml", "version = 1\nenvironment = \"production\"");
    for flags in ["--read-only", "--policy live.toml"] {
        let ran = project.run(&format!("j.md {flags}"));
        assert_eq!(ran.field("verdict"), ["blocked"], "{ran:?}");
    }
    assert!(!project.path().join("ran").exists());
    let ran = project.run("j.md");
    assert_eq!(ran.field("verdict"), ["pass"], "{ran:?}");
    assert!(project.path().join("ran").exists() && !project.path().join("injected").exists());
}

#[test]
fn a_script_that_goes_wrong_says_how() {
    let project = Project::new(&[("surefoot.toml", SCRIPTS), ("j.md", "- Run \"scripts/a.sh\"")]);
    for (script, verdict, reason) in [
        ("echo 'no such table' >&2; exit 3", "fail", "exit status: 3: no such table"),
        ("#!/absent/interpreter\n", "inconclusive", "it could not start"),
        ("head -c 2000000 /dev/zero; sleep 600", "inconclusive", "over the limit of 1 MiB"),
    ] {
        project.write("scripts/a.sh", script);
        let ran = project.run("j.md");
        assert!(ran.field("verdict") == [verdict] && ran.field("reason")[0].contains(reason), "{ran:?}");
    }
    project.write("other.sh", "true");
    std::os::unix::fs::symlink("../other.sh", project.path().join("scripts/link.sh")).unwrap();
    for file in ["scripts/../other.sh", "scripts/link.sh"] {
        project.write("j.md", format!("- Run \"{file}\""));
        assert_eq!(project.run("j.md").code, Some(2), "{file}");
    }
}

#[test]
fn no_model_runs_a_script() {
    let step = "Run \"scripts/seed.sh\"";
    let project = Project::new(&[
        ("index.html", PAGE),
        ("surefoot.toml", SCRIPTS),
        ("scripts/seed.sh", "touch ran"),
        ("written.md", &format!("- {step}")),
        ("part.md", "- Fill in \"Name\" with \"{{name}}\""),
        ("goal.md", "- Make some data"),
    ]);
    for locked in [step, "Evaluate `1`", "Open the link in the latest email to \"a\""] {
        project.write("goal.lock", format!("format = 1\n[[goal]]\ntext = 'Make some data'\nsteps = ['{locked}']"));
        let Ran { code, err, .. } = project.run("goal.md");
        assert!(code == Some(2) && err.contains("no planner may take"), "{err}");
    }
    let mut client = Client::start(&project, "");
    client.call("open", json!({ "url": "/" })).unwrap();
    for (step, reason) in [
        (step, "only a written journey"),
        ("If \"Absent\" is visible, evaluate `1`", "only a written journey"),
        ("Do \"part.md\" with name \"{{secret.word}}\"", "only a written journey"),
        ("Do \"written.md\"", "only the command line starts a script"),
    ] {
        let (Ok(told) | Err(told)) = client.call("act", json!({ "steps": [step] }));
        assert!(told.contains(reason), "{step}: {told}");
    }
    let (Ok(told) | Err(told)) = client.call("run", json!({ "path": "written.md" }));
    assert!(told.contains("only the command line starts a script"), "{told}");
    assert!(!project.path().join("ran").exists());
}
