//! The chain of causes that a failed run is given.

use serde_json::{Value, json};

use crate::project::Project;

const SAVING: &str = "---\ntimeout: 1s\n---\n# Save\n- Go to \"/\"\n- Click \"Save\"\n- Expect to see \"Stored\"";
/// Line 1 of the script is in a library, and line 2 is line 41 of the app's form.
const SCRIPT: &str = "function check(ok) { if (!ok) throw new Error('no project'); }
save.onclick = () => setTimeout(async () => check((await fetch('/reply?status=500&body=disk+full', { method: 'POST' })).ok), 300);";
const MAP: &str = r#"{"version":3,"sources":["node_modules/assert/index.js","src/ProjectForm.tsx"],"names":[],"mappings":"AAAA;ACwCA"}"#;

fn saving(script: &str) -> Project {
    let page = "<button id=save>Save</button><p id=out></p><script src=/app.js></script>";
    Project::new(&[("index.html", page), ("app.js", script), ("j.md", SAVING)])
}

fn explanation(project: &Project) -> Value {
    project.run("j.md").runs().remove(0)["explanation"].take()
}

fn chain(explanation: &Value) -> Vec<&str> {
    explanation["chain"].as_array().unwrap().iter().map(|line| line["text"].as_str().unwrap()).collect()
}

#[test]
fn the_chain_leads_from_the_click_through_a_timer_and_a_response_to_the_apps_own_line() {
    let project = saving(&format!("{SCRIPT}\n//# sourceMappingURL=app.js.map"));
    project.write("app.js.map", MAP);
    let run = project.run("j.md").runs().remove(0);
    let told = [
        "Step 2 clicked \"Save\",",
        "which set a timer for 300 ms,",
        "which sent POST /reply?status=500&body=disk+full, which answered 500 (\"disk full\"),",
        "whose handler threw Error: no project at src/ProjectForm.tsx:41,",
        "so step 3 did not see \"Stored\".",
    ];
    assert_eq!(chain(&run["explanation"]), told);
    assert_eq!(run["explanation"]["fault"]["kind"], "exception");
    let bundle = run["bundle"].as_str().unwrap();
    assert_eq!(project.surefoot(&format!("explain {bundle} --json")).runs()[0]["chain"], run["explanation"]["chain"]);
    for command in [format!("explain {bundle}"), "run j.md --base-url URL".into()] {
        let out = project.surefoot(&command).out;
        assert!(told.iter().all(|line| out.contains(line)), "{out}");
    }
}

#[test]
fn a_map_may_be_inline_and_one_that_is_broken_or_missing_leaves_the_scripts_own_line() {
    let inline: String = MAP.bytes().map(|byte| format!("%{byte:02X}")).collect();
    for (address, place) in [
        (format!("data:application/json,{inline}"), "src/ProjectForm.tsx:41"),
        ("gone.map".into(), "/app.js:1:"),
        ("index.html".into(), "/app.js:1:"),
    ] {
        let explained = explanation(&saving(&format!("{SCRIPT}\n//# sourceMappingURL={address}")));
        assert!(explained["fault"]["what"].as_str().unwrap().contains(&format!(" at {place}")), "{explained}");
    }
}

#[test]
fn a_map_is_fetched_only_for_a_failure_and_only_from_an_allowed_origin() {
    let project = saving("out.textContent = 'Stored'; throw new Error('harmless')\n//# sourceMappingURL=/a.map");
    assert_eq!(explanation(&project), Value::Null);
    let elsewhere = format!("http://localhost:{}/a.map", project.server.port);
    project.write("app.js", format!("{SCRIPT}\n//# sourceMappingURL={elsewhere}"));
    assert_eq!(project.run("j.md").field("verdict"), ["fail"]);
    assert_eq!(project.server.count("/a.map"), 0);
}

#[test]
fn of_two_responses_the_one_that_changed_the_page_is_followed() {
    let project = saving(
        "save.onclick = () => {
            fetch('/reply?body=Storied').then((answer) => answer.text()).then((text) => (out.textContent = text));
            fetch('/reply?body=other');
        }",
    );
    let told = ["which sent GET /reply?body=Storied, which answered 200,", "whose handler wrote \"Storied\","];
    assert_eq!(chain(&explanation(&project))[1..3], told);
}

#[test]
fn a_sockets_message_is_the_cause_of_what_its_handler_does() {
    let project = saving(
        "const socket = new WebSocket('/socket');
        socket.onmessage = ({ data }) => JSON.parse(data).project.name;
        save.onclick = () => socket.send('{}');",
    );
    let explained = explanation(&project);
    let told = chain(&explained);
    assert!(told[0].ends_with("WebSocket /socket brought {},"), "{told:?}");
    assert!(told[1].starts_with("whose handler threw TypeError"), "{told:?}");
}

#[test]
fn an_error_that_the_page_always_throws_is_not_blamed() {
    let project = saving("setInterval(() => { throw new Error('tracker') }, 100)");
    project.write("j.md", SAVING.replace("- Click", "- Wait 1 second\n- Expect to see \"Save\"\n- Click"));
    let explained = explanation(&project);
    assert_eq!(explained["fault"]["kind"], "element");
    assert_eq!(chain(&explained)[1], "which sent no request and changed nothing on the page,");
}

#[test]
fn a_passing_run_shows_the_first_difference_that_matters_and_the_answer_behind_it() {
    let project = saving(
        "out.before(crypto.randomUUID(), ' ', new Date().toISOString());
        save.onclick = async () => (out.textContent = (await (await fetch('/state.json')).json()).state);",
    );
    let bundle = |state: &str, request: u32| {
        project.write("state.json", json!({ "request": request, "state": state }).to_string());
        project.run("j.md").field("bundle").remove(0)
    };
    let (passing, failing) = (bundle("Stored", 1), bundle("Queued", 2));
    let out = project.surefoot(&format!("explain {failing} --against {passing}")).out;
    for part in [
        "It first parts from the passing run in step 2",
        "only here: paragraph \"Queued\"",
        "GET /state.json answered with state = \"Queued\"; there, \"Stored\"",
    ] {
        assert!(out.contains(part), "{out}");
    }
    let refused = project.surefoot(&format!("explain {passing} --against {failing}"));
    assert!(refused.code == Some(2) && refused.err.contains("needs a run that passed"), "{refused:?}");
}
