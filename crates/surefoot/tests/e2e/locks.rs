//! Lock files, healing, and the commands that build on goals.

use serde_json::{Value, json};

use crate::goals::{JOURNEY, PAGE, adding};
use crate::model::{Model, act, click, sees};
use crate::project::Project;

const LOCK: &str = r#"format = 1

[[goal]]
text = "Add {{person}} to the list"
steps = [
    'Fill in the "Name" field with "{{person}}"',
    'Click the "Add" button',
    'Expect to see "Added {{person}}"',
]
"#;

fn locked(page: &str, replies: Vec<Value>) -> (Project, Model) {
    let project = Project::new(&[("index.html", page), ("j.md", JOURNEY), ("j.lock", LOCK)]);
    let model = Model::saying(replies).serve(&project, "");
    (project, model)
}

fn retarget(name: &str) -> Value {
    json!({ "retarget": { "id": format!("@{name}") } })
}

#[test]
fn a_pass_is_locked_and_later_runs_call_no_model() {
    let project = Project::new(&[("index.html", PAGE), ("j.md", JOURNEY)]);
    let model = Model::saying(adding()).serve(&project, "");
    let first = project.run("j.md --repeat 3");
    assert_eq!((first.code, model.requests().len()), (Some(0), 2), "{first:?}");
    assert!(project.read("j.lock").ends_with(LOCK), "{}", project.read("j.lock"));

    let again = project.run("j.md");
    assert_eq!((again.field("tokens"), model.requests().len()), (vec![r#"{"input":0,"output":0}"#.into()], 2));
    assert_eq!(again.field("path")[0], first.field("path")[0]);
    project.write("surefoot.toml", "");
    assert_eq!(project.run(".").code, Some(0));
    assert!(project.surefoot("export --playwright j.md").out.contains("'button', 'Add'"));
    project.write("j.md", JOURNEY.replace("the list", "the team"));
    assert!(project.run("j.md").err.contains("step 2 is not in a built-in form or in j.lock"));
}

#[test]
fn a_run_that_fails_later_locks_nothing() {
    let project = Project::new(&[("index.html", PAGE), ("j.md", &format!("{JOURNEY}3. Expect to see \"Zebra\""))]);
    Model::saying(adding()).serve(&project, "");
    assert!(project.run("j.md").code == Some(1) && !project.path().join("j.lock").exists());
}

#[test]
fn an_included_journey_has_its_own_lock_file() {
    let project = Project::new(&[("index.html", PAGE), ("parts/add.md", JOURNEY), ("j.md", "- Do \"parts/add.md\"")]);
    Model::saying(adding()).serve(&project, "");
    assert!(project.run("j.md").code == Some(0) && project.read("parts/add.lock").ends_with(LOCK));
}

#[test]
fn a_renamed_control_is_healed_as_a_diff_unless_frozen() {
    let (project, model) = locked(&PAGE.replace(">Add<", ">Create<"), vec![retarget("Create")]);
    assert_eq!((project.run("j.md --frozen").code, model.requests().len()), (Some(1), 0));
    assert_eq!(project.read("j.lock"), LOCK);
    let ran = project.run("j.md");
    let diff = json!(["- Click the \"Add\" button", "+ Click the \"Create\" button"]);
    assert_eq!((ran.code, &ran.runs()[0]["planning"]["goals"][0]["diff"]), (Some(0), &diff), "{ran:?}");
    assert!(ran.field("warnings")[0].contains("step 2 was healed"));
    assert!(project.read("j.lock").ends_with(&LOCK.replace("\"Add\"", "\"Create\"")));
}

#[test]
fn a_control_that_moved_into_a_menu_is_healed() {
    let page = PAGE.replace(
        "<button onclick",
        "<button onclick=\"nextSibling.hidden = false\">More</button><button hidden onclick",
    );
    let (project, _) = locked(&page, vec![click("More"), retarget("Add")]);
    assert!(
        project.run("j.md").code == Some(0)
            && project.read("j.lock").contains("\"More\" button',\n    'Click the \"Add\"")
    );
}

#[test]
fn a_fault_in_the_app_is_not_healed() {
    let renamed = PAGE.replace(">Add<", ">Create<");
    let eager = || vec![retarget("Create"), sees("People")];
    for (page, replies, calls) in [
        (PAGE.replace("'Added '", "'Lost '"), eager(), 0),
        (PAGE.replace("<button onclick", "<button disabled onclick"), eager(), 0),
        (renamed.replace("id=who", "id=who oninput=broken()"), eager(), 0),
        (renamed.replace("'Added '", "'Lost '"), eager(), 1),
        (renamed.clone(), vec![click("Create"), retarget("Idle")], 1),
        (renamed.clone(), vec![act(json!([{ "action": "reload" }])), sees("People")], 3),
    ] {
        let (project, model) = locked(&page, replies);
        let ran = project.run("j.md");
        assert_eq!(
            (ran.code, model.requests().len(), project.read("j.lock")),
            (Some(1), calls, LOCK.into()),
            "{ran:?}"
        );
    }
}

#[test]
fn a_missing_record_is_not_healed_with_another() {
    let page = "<table><tr><td>Globex<td><button onclick=\"document.body.append('Editing')\">Edit</button></table>";
    let steps = r#"['Click "Edit" in the row containing "Acme"', 'Expect to see "Editing"']"#;
    let (project, model) = locked(page, vec![retarget("Edit")]);
    project.write("j.lock", format!("{}{steps}", &LOCK[..LOCK.find("[\n").unwrap()]));
    assert!(project.run("j.md").code == Some(1) && model.told().contains("has nothing to do with \"Acme\""));
}

#[test]
fn a_lock_file_is_read_as_saved_or_refused_with_its_cause() {
    let project = Project::new(&[("index.html", PAGE), ("j.md", &JOURNEY.replace("list", "list."))]);
    let windows = format!("\u{feff}{}", LOCK.replace('\n', "\r\n"));
    for saved in [windows.clone().into_bytes(), windows.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        project.write("j.lock", saved);
        assert_eq!(project.surefoot("check j.md").code, Some(0));
    }
    for (from, to, message) in [
        ("format = 1", "format = 2\nnew = true", "has format 2"),
        ("[[goal]]", "<<<<<<< ours", "j.lock:3: is not a lock file"),
        ("Click the \"Add\" button", "Go offline", "no planner may take: Go offline"),
        ("Click the \"Add\" button", "Do \"j.md\"", "no planner may take"),
        ("Expect to see", "Click", "has no expectation"),
        ("Added {{person}}", "{{nobody}}", "{{nobody}} has no value"),
    ] {
        project.write("j.lock", LOCK.replace(from, to));
        let ran = project.run("j.md");
        assert!(ran.code == Some(2) && ran.err.contains(message), "{ran:?}");
    }
}

#[test]
fn author_writes_a_journey_that_needs_no_model() {
    let project = Project::new(&[("index.html", PAGE)]);
    let steps = json!([{ "action": "fill", "id": "@Name", "text": "\"Ada\"" }, { "action": "click", "id": "@Add" }]);
    Model::saying(vec![act(steps), sees("Added")]).serve(&project, "");
    let author = |goal| project.command("author URL").arg(goal).output().unwrap().status.code();
    assert_eq!((author("Add Ada. Be quick"), author("Add Ada"), author("Add Ben")), (Some(0), Some(2), Some(3)));
    assert!(project.read("add-ada.md").contains("2. Fill in the \"Name\" field with `\"Ada\"`\n3. Click"));
    assert!(!project.path().join("add-ben.md").exists());
    assert_eq!(project.run("add-ada.md --frozen").code, Some(0));
}

#[test]
fn bench_judges_planners_by_the_journeys_own_checks() {
    let journey = format!("{JOURNEY}3. Expect to see \"Added Ada\"\n# <b>\n");
    let project = Project::new(&[("index.html", PAGE), ("j.md", &journey), ("j.lock", LOCK)]);
    let (good, hasty) =
        (Model::saying([adding(), adding()].concat()), Model::saying(vec![click("Add"), sees("Added")]));
    project.write("surefoot.toml", good.table("good") + "prices = { input = 1, output = 0 }\n" + &hasty.table("hasty"));
    let ran = project.surefoot("bench planners j.md --base-url URL --repeat 2 --with-locks --out out");
    assert!(ran.code == Some(0) && ran.out.contains("failed: wrong_result"), "{ran:?}");
    let results: Value = serde_json::from_str(&project.read("out/results.json")).unwrap();
    let column =
        |name: &str| results["planners"].as_array().unwrap().iter().map(|score| score[name].clone()).collect::<Value>();
    assert_eq!((column("passed"), column("repeatability")), (json!([2, 0, 2]), json!([1.0, 0.0, 1.0])));
    assert_eq!((column("cost"), column("tokens")), (json!([0.002, null, 0.0]), json!([2040.0, 1530.0, 0.0])));
    assert_eq!(column("failures")[1], json!({ "gave_up": 1, "wrong_result": 1 }));
    let page = project.read("out/index.html");
    assert!(page.contains(&project.read("out/pass-rate.svg")) && page.contains("<th>&lt;b&gt;</th>"), "{page}");
    assert_eq!(project.read("j.lock"), LOCK);
}
