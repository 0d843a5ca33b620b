//! `pace: human`, and trying a failure again at that pace.

use crate::project::Project;

/// Its button works only once a late timer has run.
const RACY: &str = "<button id=save>Save</button><p id=out></p>\
                    <script>setTimeout(() => (save.onclick = () => out.append('Saved')), 900)</script>";
const SAVE: &str = "- Go to \"/\"\n- Click \"Save\"\n- Expect to see \"Saved\"";

#[test]
fn a_race_keeps_its_verdict_and_is_named_in_every_report() {
    let project =
        Project::new(&[("index.html", RACY), ("j.md", SAVE), ("wrong.md", &format!("{SAVE}\n- Click \"Send\""))]);
    let ran = project.run("j.md wrong.md --retry-at-human-pace --junit j.xml --report j.html --no-pictures");
    assert_eq!((ran.code, ran.field("failed_step")), (Some(1), vec!["3".into(), "3".into()]), "{ran:?}");
    let runs = ran.runs();
    assert_eq!(runs[0]["human_pace"]["verdict"], "pass", "{ran:?}");
    assert_eq!(runs[1]["human_pace"]["failed_step"], 4, "{ran:?}");
    assert!(["j.xml", "j.html"].iter().all(|file| project.read(file).contains("passes at a human pace")));
    assert_eq!(project.surefoot(&format!("verify {}", ran.field("bundle")[0])).code, Some(0));

    let paced = runs[0]["human_pace"]["bundle"].as_str().unwrap();
    assert_eq!(project.surefoot(&format!("replay {paced}")).code, Some(0));
    assert_eq!(project.run("j.md --pace human").code, Some(0));
}

#[test]
fn a_person_takes_time_over_keys_and_presses() {
    let page = "<input aria-label=Name id=field><button id=save>Save</button><p id=out></p><script>let last;\
        const note = (name) => (event) => { out.append(` ${name} ${Math.round(event.timeStamp - last)}.`) };\
        field.oninput = (event) => { if (last) note('key')(event); last = event.timeStamp };\
        save.onmousedown = (event) => (last = event.timeStamp); save.onmouseup = note('press')</script>";
    let journey = "---\npace: Human\n---\n- Go to \"/\"\n- Type \"ab\" into \"Name\"\n- Click \"Save\"\n\
                   - Expect to see \"key 120. press 80.\"";
    let project = Project::new(&[("index.html", page), ("j.md", journey)]);
    let ran = project.run("j.md");
    assert_eq!(ran.code, Some(0), "{ran:?}");
    assert_eq!(project.run("j.md --pace fast --no-pictures").code, Some(1));
}
