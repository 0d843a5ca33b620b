//! `surefoot replay`. A run is a function of its tape, so real time or chance that leaks into the page shows here.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use surefoot_runner::replay::{Recording, ReplayError};
use surefoot_runner::session::Zygote;

use crate::project::{BINARY, Project, Ran};

const PAGE: &str = "<input aria-label=Name><button>Send</button><p id=out></p><script src=app.js></script>";
const SCRIPT: &str = "document.querySelector('button').onclick = () => setTimeout(async () => {
    const answer = await fetch('/reply?delay=30&body=Sent', { method: 'POST' });
    document.cookie = 'at=' + Date.now();
    localStorage.setItem('name', document.querySelector('input').value);
    out.append([await answer.text(), document.cookie, performance.now(), Math.random(), crypto.randomUUID()]);
    console.log(out.textContent);
}, 200);";
const JOURNEY: &str =
    "- Go to \"/\"\n- Type \"{{secret.pin}}\" into \"Name\"\n- Click \"Send\"\n- Expect to see \"Sent,at=\"";

fn project() -> Project {
    let script = format!("{SCRIPT}\n// {}", "large ".repeat(20_000));
    let failing = format!("{JOURNEY}\n- Expect to see \"Never\"");
    Project::new(&[("index.html", PAGE), ("app.js", &script), ("j.md", JOURNEY), ("failing.md", &failing)])
}

fn run(project: &Project, arguments: &str) -> Vec<String> {
    let mut command = project.command(&format!("run --base-url URL --json --out out {arguments}"));
    Ran::from(command.env("SUREFOOT_SECRET_PIN", "tigerlily").output().unwrap()).field("bundle")
}

#[test]
fn a_bundle_replays_to_its_log_and_to_any_step_without_the_server() {
    let project = project();
    let bundle = run(&project, "j.md").remove(0);
    let requests = project.server.count("/");
    let replayed = project.surefoot(&format!("replay {bundle}"));
    assert_eq!((replayed.code, &replayed.out), (Some(0), &project.read(&format!("{bundle}/log.txt"))), "{replayed:?}");
    assert!(replayed.out.contains("console.log: Sent,at="));
    assert!(replayed.err.contains(" snapshots") && !replayed.err.contains(" 0 snapshots"), "{replayed:?}");

    let at = |arguments: &str| project.surefoot(&format!("replay {bundle} --stop-at {arguments}"));
    let typed = at("2").out;
    assert!(typed.contains("textbox \"Name\" = \"[secret]\"") && !typed.contains("Sent"), "{typed}");
    assert!(at("3 --show dom").out.contains("<p id=\"out\">Sent,at="));
    assert!(at("3 --show storage").out.contains("\"name\": \"[secret]\""));
    assert_eq!(project.server.count("/"), requests);

    let beyond = at("9");
    assert!(beyond.code == Some(2) && beyond.err.contains("1, 2, 3, 4"), "{beyond:?}");
    assert_eq!(project.surefoot("replay out").code, Some(2));
}

#[test]
fn a_large_response_is_stored_once_and_a_failure_can_be_moved() {
    let project = project();
    let passed = run(&project, "j.md --repeat 2");
    let failed = run(&project, "failing.md").remove(0);
    let shared = project.path().join("out/.responses");
    let stored: Vec<_> = shared.read_dir().unwrap().map(|file| fs::read(file.unwrap().path()).unwrap()).collect();
    assert!(stored.len() == 1 && !stored[0].windows(5).any(|part| part == b"large"));
    assert!(project.path().join(&passed[1]).join("tape.bin").metadata().unwrap().len() < 20_000);

    fs::remove_dir_all(shared).unwrap();
    fs::rename(project.path().join(failed), project.path().join("moved")).unwrap();
    assert_eq!(project.surefoot("replay moved").code, Some(0));
    let bereft = project.surefoot(&format!("replay {}", passed[0]));
    assert!(bereft.code == Some(3) && bereft.err.contains(".responses"), "{bereft:?}");
}

#[test]
fn a_bundle_that_cannot_replay_still_opens_and_says_why() {
    let project = project();
    let bundle = run(&project, "failing.md").remove(0);
    let refused = |key: Option<&str>, why: &str| {
        let mut command = project.command(&format!("replay {bundle}"));
        let ran = Ran::from(command.envs(key.map(|key| ("SUREFOOT_KEY", key))).output().unwrap());
        assert!(ran.code == Some(3) && ran.err.contains(why) && ran.err.contains("fail at step 5"), "{ran:?}");
        assert!(ran.out.contains("3. Click \"Send\""), "{ran:?}");
    };
    refused(Some("another key, which is also long enough"), "another key");
    let file = format!("{bundle}/tape.bin");
    let tape = fs::read(project.path().join(&file)).unwrap();
    project.write(&file, &tape[..tape.len() - 1]);
    refused(None, "damaged");
    project.write(&file, "surefoot tape 1, engine 0.0.1+0123456789ab\nsealed");
    refused(None, "0.0.1+0123456789ab");
}

#[test]
fn the_key_file_is_private_and_a_run_does_without_it() {
    let project = Project::new(&[("index.html", ""), ("j.md", "- Go to \"/\"")]);
    let with_home = |home: &str, arguments: &str| {
        let mut command = project.command(arguments);
        command.env_remove("SUREFOOT_KEY").env_remove("XDG_CONFIG_HOME").env("HOME", project.path().join(home));
        Ran::from(command.output().unwrap())
    };
    let bundle = with_home("home", "run j.md --base-url URL --json").field("bundle").remove(0);
    let key = project.path().join("home/.config/surefoot/key");
    assert_eq!(key.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(with_home("home", &format!("replay {bundle}")).code, Some(0));

    let homeless = with_home("index.html", "run j.md --base-url URL --json");
    assert!(homeless.code == Some(0) && homeless.field("warnings")[0].contains("SUREFOOT_KEY"), "{homeless:?}");
    assert!(!project.path().join(&homeless.field("bundle")[0]).join("tape.bin").exists());
}

#[tokio::test]
async fn a_departure_names_its_step_and_no_secret() {
    let zygote = Zygote::start_program(BINARY.as_ref()).unwrap();
    let mut session = crate::session::start(&zygote, std::time::Duration::from_secs(60)).await;
    crate::session::evaluate(&mut session, "'tigerlily' + 1").await.unwrap();
    session.mark("7".into(), 0);
    let mut tape = session.into_tape();
    *tape.entries[1].frame.last_mut().unwrap() = b'2';

    let recording = Recording { tape, log: String::new(), secrets: vec!["tigerlily".into()] };
    let Err(ReplayError::Departed(words)) = recording.replay(&zygote, &|_| {}).await else { panic!("no departure") };
    assert!(words.starts_with("in step 7") && words.contains("[secret]2") && !words.contains("tiger"), "{words}");
}
