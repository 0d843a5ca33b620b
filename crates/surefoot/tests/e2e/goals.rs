//! Goals: what a planner may do, what it is told, and when it is believed.

use serde_json::{Value, json};

use crate::model::{Model, act, click, done, sees, told};
use crate::project::{Project, Ran};

pub const PAGE: &str = "<!doctype html><title>People</title><h1>People</h1><input aria-label=Name id=who>\
    <button onclick=\"fetch('/reply?added', {method: 'POST'}); out.append('Added ' + who.value)\">Add</button>\
    <button>Idle</button><p id=out></p><p hidden>A hidden note</p>";
pub const JOURNEY: &str =
    "---\nfixtures: { person: 'Ada {{unique}}' }\n---\n1. Go to \"/\"\n2. Add {{person}} to the list\n";

pub fn adding() -> Vec<Value> {
    let steps = json!([{ "action": "fill", "id": "@Name", "text": "{{person}}" }, { "action": "click", "id": "@Add" }]);
    vec![act(steps), sees("Added {{person}}")]
}

fn run(journey: &str, replies: Vec<Value>, settings: &str) -> (Project, Model, Ran) {
    let project = Project::new(&[("index.html", PAGE), ("j.md", journey)]);
    let model = Model::saying(replies).serve(&project, settings);
    let ran = project.run("j.md");
    (project, model, ran)
}

fn assert_ends(ran: &Ran, verdict: &str, reason: &str) {
    assert!(ran.field("verdict") == [verdict] && ran.field("reason")[0].contains(reason), "{ran:?}");
}

#[test]
fn a_goal_is_solved_and_paid_for() {
    let (_, model, ran) = run(JOURNEY, adding(), "prices = { input = 2, output = 50 }");
    let report = &ran.runs()[0];
    assert_eq!((&report["verdict"], &report["tokens"]), (&json!("pass"), &json!({ "input": 2000, "output": 40 })));
    assert_eq!((&report["planning"]["cost"], &report["planning"]["calls"]), (&json!(0.006), &json!(2)));
    assert_eq!(report["planning"]["prompts"], json!(["reach-1+page-1"]));
    let second = told(&model.requests()[1]);
    assert!(
        second.contains("changes (untrusted)") && second.contains("POST") && !second.contains("hidden note"),
        "{second}"
    );
}

#[test]
fn invented_ids_and_actions_are_fed_back_a_bounded_number_of_times() {
    let wrong = vec![click("Absent"), act(json!([{ "action": "stub", "text": "/api" }])), json!({ "evaluate": {} })];
    let (_, model, ran) = run(JOURNEY, [wrong.clone(), adding()].concat(), "");
    assert_eq!(ran.field("verdict"), ["pass"]);
    for refusal in ["no view has shown #9999", "unknown variant `stub`", "there is no tool `evaluate`"] {
        assert!(model.told().contains(refusal), "{refusal}");
    }
    assert_eq!(ran.field("recoveries")[0].matches("invalid_planner_action").count(), 3);

    let (project, model, ran) = run(JOURNEY, [wrong, adding()].concat(), "limits = { step_refusals = 1 }");
    assert_ends(&ran, "inconclusive", "2 of the planner's proposals were refused");
    assert!(model.requests().len() == 2 && !project.path().join("j.lock").exists());
}

#[test]
fn a_models_word_is_never_a_pass() {
    for (replies, refusal) in [
        (vec![sees("People")], "nothing has been done yet"),
        (vec![click("Idle"), sees("People")], "would have held before the goal began"),
        (vec![click("Idle"), done(json!([{ "check": "not_see", "text": "Zebra" }]))], "would have held before"),
        (vec![click("Add"), sees("Welcome"), sees("Added")], "not done until that check holds"),
    ] {
        let (project, model, ran) = run(JOURNEY, replies, "");
        assert_ends(&ran, "inconclusive", "gave up");
        assert!(model.told().contains(refusal) && !project.path().join("j.lock").exists(), "{}", model.told());
    }
}

#[test]
fn a_prose_expectation_is_checked_once_as_it_was_meant() {
    let journey = "1. Go to \"/\"\n2. The page should be headed \"Staff\"";
    let (project, model, ran) = run(journey, vec![click("Add"), sees("People"), sees("Staff"), sees("People")], "");
    assert_ends(&ran, "fail", "nothing visible matches \"Staff\"");
    assert!(model.told().contains("no tool `act`") && model.told().contains("no check has \"Staff\""));
    assert_eq!((model.requests().len(), project.server.count("/reply")), (3, 0));

    let (project, _, ran) = run(&journey.replace("Staff", "People"), vec![sees("People")], "");
    assert!(ran.code == Some(0) && project.read("j.lock").contains("Expect to see \"People\""), "{ran:?}");
}

#[test]
fn a_paragraph_is_a_journey() {
    let journey =
        "---\nfixtures: { person: Grace }\n---\n# Add\n\nAdd {{person}} to\nthe list. It should say \"Added\".";
    let (project, _, ran) = run(journey, adding(), "");
    assert_eq!(ran.runs()[0]["planning"]["goals"][0]["steps"][0], "Go to \"/\"", "{ran:?}");
    assert_eq!(project.run("j.md --frozen").field("verdict"), ["pass"]);
    std::fs::remove_file(project.path().join("j.lock")).unwrap();
    assert!(project.run("j.md --frozen").err.contains("has no steps"));
}

#[test]
fn a_goal_may_remember_and_may_be_conditional() {
    let journey = "1. Go to \"/\"\n2. If \"Cookies\" is visible, get rid of the banner\n\
                   3. Find the first button, and remember its label as label\n4. Click \"{{label}}\"";
    let remember = act(json!([{ "action": "remember", "id": "@Add", "text": "label" }]));
    let (project, _, ran) = run(journey, vec![remember, sees("Add")], "");
    assert_eq!(ran.field("verdict"), ["pass"], "{ran:?}");
    assert_eq!((project.run("j.md --frozen").code, project.server.count("/reply")), (Some(0), 2));
}

#[test]
fn a_planner_knows_only_the_names_of_the_goals_own_secrets() {
    let journey = "- Go to \"/\"\n- Fill in \"Name\" with \"{{secret.other}}\"\n- Add {{secret.pin}} to the list";
    let project = Project::new(&[("index.html", PAGE), ("j.md", journey)]);
    let fill =
        |text| act(json!([{ "action": "fill", "id": "@Name", "text": text }, { "action": "click", "id": "@Add" }]));
    let replies = vec![
        fill("{{secret.other}}"),
        act(json!([{ "action": "go_to", "text": "/reply?{{secret.pin}}" }])),
        act(json!([{ "action": "upload", "id": "@Add", "text": "surefoot.toml" }])),
        fill("{{secret.pin}}"),
        sees("Added"),
    ];
    let model = Model::saying(replies).serve(&project, "\n[secrets.pin]\nfields = [\"Name\"]");
    let mut command = project.command("run j.md --base-url URL --json");
    let ran = Ran::from(
        command.env("SUREFOOT_SECRET_PIN", "tiger-7").env("SUREFOOT_SECRET_OTHER", "tiger-8").output().unwrap(),
    );
    assert_eq!((ran.code, project.server.count("/reply")), (Some(0), 1), "{ran:?}");
    let sent = json!(model.requests()).to_string();
    for part in
        ["is not among the variables", "may only fill a field", "only a file that the goal names", "Added [secret]"]
    {
        assert!(sent.contains(part), "{part} is not in {}", model.told());
    }
    assert!(project.read("j.lock").contains("with \"{{secret.pin}}\""));
    assert!([sent, project.read("j.lock"), ran.out].iter().all(|text| !text.contains("tiger")));
}

#[test]
fn policy_and_invariants_bind_a_planner() {
    let project = Project::new(&[("index.html", PAGE), ("j.md", JOURNEY)]);
    let elsewhere = format!("http://localhost:{}/reply", project.server.port);
    Model::saying(vec![act(json!([{ "action": "go_to", "text": elsewhere }]))]).serve(&project, "");
    assert_eq!((project.run("j.md").code, project.server.count("/reply")), (Some(4), 0));

    let (.., ran) = run(&format!("{JOURNEY}## Always\n- Expect not to see \"Added\""), adding(), "");
    assert_eq!((ran.code, ran.field("failed_step")), (Some(1), vec!["3".into()]));
}

#[test]
fn a_spent_budget_or_a_failing_provider_is_inconclusive() {
    for (settings, replies, reason, calls) in [
        ("limits = { step_calls = 1 }", adding(), "budget is spent: step_calls = 1", 1),
        ("limits = { run_tokens = 500 }", adding(), "run_tokens = 500", 0),
        ("limits = { context_tokens = 500 }", adding(), "over context_tokens = 500", 0),
        ("prices = { input = 9, output = 9 }\nlimits = { run_cost = 0.001 }", adding(), "run_cost = 0.001", 0),
        (
            "key_variable = 'SUREFOOT_KEY'",
            vec![json!({ "status": 401, "message": "a key that only these tests ever use?" })],
            "401: [key]?",
            1,
        ),
    ] {
        let (_, model, ran) = run(JOURNEY, replies, settings);
        assert_ends(&ran, "inconclusive", reason);
        assert_eq!(model.requests().len(), calls, "{settings}");
    }
}

#[test]
fn a_model_that_does_not_answer_is_timed_out() {
    let project = Project::new(&[("index.html", PAGE), ("j.md", JOURNEY)]);
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let table = "[planners.a]\nprovider = 'openai-compatible'\nmodel = 'm'\ntimeout = '100ms'";
    project.write("surefoot.toml", format!("{table}\nbase_url = 'http://{}'", silent.local_addr().unwrap()));
    assert_ends(&project.run("j.md"), "inconclusive", "did not answer within 100ms");
}

#[test]
fn only_ambiguity_brings_in_the_stronger_model() {
    for (ambiguous, code, calls) in [(false, 3, 0), (true, 0, 2)] {
        let project = Project::new(&[("index.html", PAGE), ("j.md", JOURNEY)]);
        let (weak, strong) =
            (Model::saying(vec![json!({ "give_up": { "ambiguous": ambiguous } })]), Model::saying(adding()));
        project
            .write("surefoot.toml", format!("{}stronger = 'strong'\n{}", weak.table("weak"), strong.table("strong")));
        assert_eq!((project.run("j.md --planner weak").code, strong.requests().len()), (Some(code), calls));
    }
}

#[test]
fn a_bad_planner_is_a_usage_error() {
    let project =
        Project::new(&[("index.html", PAGE), ("j.md", JOURNEY), ("always.md", "- Reload\n## Always\n- Be well")]);
    let table = "[planners.a]\nmodel = 'm'\nprovider = 'openai-compatible'\n";
    let local = format!("{table}base_url = '{}'\n", project.server.url());
    for (config, arguments, message) in [
        (String::new(), "j.md", "there is no planner to solve it"),
        (local.clone(), "j.md --frozen", "there is no planner to solve it"),
        (local.clone(), "j.md --planner b", "no planner \"b\"; it has: a"),
        (local.clone(), "j.md --planner acme:m", "there is no provider \"acme\""),
        (local.clone(), "always.md", "which an invariant must be"),
        (table.into(), "j.md", "needs a `base_url`"),
        (format!("{local}key_variable = 'SUREFOOT_UNSET'"), "j.md", "the environment variable SUREFOOT_UNSET"),
        (format!("{local}limits = {{ run_cost = 1 }}"), "j.md", "need `prices`"),
        (format!("{local}limits = {{ tokens = 1 }}"), "j.md", "unknown field `tokens`"),
    ] {
        project.write("surefoot.toml", config);
        let ran = project.run(arguments);
        assert!(ran.code == Some(2) && ran.err.contains(message), "{arguments}: {ran:?}");
    }
    assert_eq!(project.server.count("/"), 0);
}

#[test]
fn five_hundred_planned_steps_stay_under_the_cap_with_the_invariant_pinned() {
    const CAP: usize = 2600;
    let page = "<button onclick=\"out.textContent = `Count ${++count} ${'of many '.repeat(8)}`\">More</button><p id=out></p>\
                <script>let count = 0</script>";
    let goals: String = (1..=25).map(|part| format!("## Part {part}\n- Count on by nineteen\n")).collect();
    let journey = format!("---\nentrypoint: /\n---\n{goals}## Always\n- Expect not to see \"Overflow\"");
    let project = Project::new(&[("index.html", page), ("j.md", &journey)]);
    let mut calls = 0;
    let model = Model::new(move |_| {
        calls += 1;
        if calls % 20 == 0 { sees(&format!("Count {} of", calls / 20 * 19)) } else { click("More") }
    });
    let model = model.serve(&project, &format!("limits = {{ context_tokens = {CAP} }}"));
    let report = project.run("j.md").runs().remove(0);
    assert!(report["verdict"] == "pass" && report["planning"]["compactions"].as_u64() > Some(0), "{report}");
    let requests = model.requests();
    assert_eq!(requests.len(), 500);
    for request in &requests {
        // All of the body counts here, its punctuation too, at the four bytes that a token has in English.
        assert!(request.to_string().len() <= CAP * 4, "{request}");
        assert!(told(request).contains("at all times:\nExpect not to see \"Overflow\""), "{request}");
    }
    assert!(told(&requests[499]).contains("(Part 1 to Part "), "{}", told(&requests[499]));
}
