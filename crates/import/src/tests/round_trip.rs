//! Exports the project's journeys, imports the code, and compares what the steps mean.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use surefoot_journey::{Intent, Journey, Section, Step};

/// One step of each form that no other journey here is sure to have.
const RARE_FORMS: &str = r#"---
entrypoint: /start
strict: true
clock: 2030-01-02T03:04:05Z
timezone: Asia/Tokyo
timeout: 2500ms
device: phone
tags: [smoke]
fixtures: { a: "it's \"{{unique}}\"" }
---
- Call POST "/a/{{a}}?q={{a}}" with the header "X: {{secret.key}}" with `{"a": "{{a}}", "b": {{totp.key}}}` and expect 201
- Remember "id" from the answer as secret.id
- Expect "a.b[0]" in the answer to be "x"
- Expect the answer not to contain "{{a}}"
- Expect "all" in the answer to have 3 items
- Delay GET requests to "/a" by 2 seconds
- If "Box" is checked, press "Control+K"
- Ideally, expect "A" not to overlap "B"
- Expect the "Chart" image to show the text "42"
- Expect "A" not to be clipped
- Expect a download named "a-*.csv" containing "b"
- Switch to tab 2
- As "ben", expect no accessibility problems in the second element `.card` containing "x"
- Evaluate `f({{a}}, '{{a}}')` and remember the result as got
- Evaluate `1 + 1` and expect "2"
- Open the second "Go" link in the latest email to "a@b.test" with the subject "Hi"
- Remember the code in the latest email to "a@b.test" as code
- Expect an email to "a@b.test" containing "{{code}}"
- Continue as "ben"
- Expect the URL to be "/a"
"#;

fn journeys_in(folder: &Path, found: &mut Vec<PathBuf>) {
    for path in folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()) {
        let is_journey =
            path.ends_with("journey.md") || (folder.ends_with("journeys") && path.extension() == Some("md".as_ref()));
        if is_journey {
            found.push(path);
        } else if !path.ends_with("node_modules") && !path.is_symlink() {
            journeys_in(&path, found);
        }
    }
}

/// What the steps do, with included journeys written out, and without what the export is documented to lose.
fn meaning(steps: Vec<&Step>, journey: &Journey) -> Vec<Value> {
    steps.into_iter().flat_map(|step| intent(&step.intent, journey)).collect()
}

fn sequence(journey: &Journey) -> Vec<Value> {
    let entry = journey.settings.entrypoint.iter().map(|address| json!({ "act": { "go_to": address } }));
    entry.chain(meaning(journey.sequence(), journey)).collect()
}

fn intent(step: &Intent, journey: &Journey) -> Vec<Value> {
    match step {
        Intent::Do { journey: Some(included), .. } => sequence(included),
        Intent::Goal(goal) => meaning(goal.locked.iter().collect(), journey),
        Intent::If { condition, then } => {
            vec![json!({ "if": plain(json!(condition), journey), "then": intent(then, journey) })]
        }
        Intent::Ideally(inner) => vec![json!({ "ideally": intent(inner, journey) })],
        Intent::As { person, then } => vec![json!({ "as": person, "then": intent(then, journey) })],
        other => vec![plain(json!(other), journey)],
    }
}

fn plain(value: Value, journey: &Journey) -> Value {
    let entry = |(key, value): (String, Value)| match (key.as_str(), value) {
        ("briefly_see", value) => ("see".into(), plain(value, journey)),
        ("never_see" | "disappear", value) => ("not_see".into(), plain(value, journey)),
        // A step that needs a field finds the same one whether or not it says so.
        ("kind", kind) if kind == "field" => (key, Value::Null),
        ("files", Value::Array(files)) => {
            let place = |file: &Value| journey.folder().join(file.as_str().unwrap()).canonicalize().unwrap();
            (key, json!(files.iter().map(place).collect::<Vec<_>>()))
        }
        // The export has one way to find a control next to a label, and adds the header that a body implies.
        ("target" | "click" | "see", target) if target["locator"]["next_to"].is_string() => {
            (key, target["locator"].clone())
        }
        ("headers", Value::Array(all)) => (key, all.into_iter().filter(|header| header[0] != "Content-Type").collect()),
        (_, value) => (key, plain(value, journey)),
    };
    match value {
        Value::Object(entries) => entries.into_iter().map(entry).collect(),
        Value::Array(items) => items.into_iter().map(|item| plain(item, journey)).collect(),
        other => other,
    }
}

fn outline(journey: &Journey) -> Vec<Value> {
    let sections = [Section::Teardown, Section::Always, Section::Recovery];
    let sections = sections
        .into_iter()
        .flat_map(|it| [json!(it)].into_iter().chain(meaning(journey.section(it).collect(), journey)));
    let settings = &journey.settings;
    let browser = json!([settings.viewport, settings.locale, settings.timezone, settings.clock, settings.phone]);
    let run = json!([journey.title, settings.tags, settings.timeout, settings.strict]);
    [browser, run].into_iter().chain(sequence(journey)).chain(sections).collect()
}

fn difference(journey: &Journey) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    // With no titles and comments left, only the code can tell what the steps are.
    let untitled = |line: &str| match line.split_once("await test.step(") {
        Some((indent, _)) => format!("{indent}await test.step('', async () => {{\n"),
        None => format!("{line}\n"),
    };
    let test: String = surefoot_journey::playwright::export(journey).lines().map(untitled).collect();
    let files = crate::import(Path::new("a.spec.js"), &test, folder.path()).unwrap();
    files.iter().for_each(|file| fs::write(folder.path().join(&file.file_name), &file.text).unwrap());
    let again = match surefoot_journey::load(&folder.path().join(&files[0].file_name), &is_secret) {
        Ok(again) => again,
        Err(mistakes) => return Some(format!("{}\n{}", mistakes[0], files[0].text)),
    };
    let mut fixtures = journey.settings.fixtures.iter();
    if let Some((name, _)) = fixtures.find(|(name, value)| again.settings.fixtures.get(*name) != Some(value)) {
        return Some(format!("the fixture {name} changed"));
    }
    let (before, after) = (outline(journey), outline(&again));
    let at = (0..before.len().max(after.len())).find(|at| before.get(*at) != after.get(*at))?;
    Some(format!("{} became {}", json!(before.get(at)), json!(after.get(at))))
}

fn is_secret(name: &str) -> bool {
    surefoot_journey::variables::secret_name(name).is_some()
}

#[test]
fn an_exported_journey_is_imported_with_the_same_meaning() {
    let (root, mut paths) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."), Vec::new());
    for folder in ["apps", "compat", "crates/surefoot/tests/cases", "../shared/corpus", "../shared/cases"] {
        journeys_in(&root.join(folder), &mut paths);
    }
    let mut journeys: Vec<_> = paths.iter().filter_map(|path| surefoot_journey::load(path, &is_secret).ok()).collect();
    assert!(journeys.len() > 100, "only {} journeys were found", journeys.len());
    journeys.push(surefoot_journey::compile(Path::new("rare.md"), RARE_FORMS.into(), &is_secret).unwrap());
    let wrong = |journey: &Journey| Some(format!("{}: {}", journey.path.display(), difference(journey)?));
    let wrong: Vec<_> = journeys.iter().filter_map(wrong).collect();
    assert!(wrong.is_empty(), "{} of {} changed:\n{}", wrong.len(), journeys.len(), wrong.join("\n"));
}
