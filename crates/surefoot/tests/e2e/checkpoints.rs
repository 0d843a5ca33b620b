//! `Start from`: logging in once.

use std::fs;
use std::path::PathBuf;

use crate::project::{Project, Ran};

/// Shows its form at the same address unless the server knows the login, and otherwise all that it has stored.
const PAGE: &str = "<form hidden><input aria-label=User><input aria-label=Password><button>Sign in</button></form>
    <script type=module>
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const opening = indexedDB.open('auth', 3);
    opening.onupgradeneeded = () => opening.result.createObjectStore('users', { autoIncrement: true }).createIndex('name', 'name');
    const database = await done(opening);
    const users = () => database.transaction('users', 'readwrite').objectStore('users');
    async function show() {
        const form = document.forms[0];
        if (!(form.hidden = (await fetch('/auth/me')).ok)) return;
        const { at, bytes, roles, self, big, file } = await done(users().index('name').get(localStorage.user));
        const kept = [sessionStorage.tab, at.getTime(), bytes, [...roles], self.self === self, big, await file.text()];
        document.body.append(`Hello ${localStorage.user}: ${kept.join(' ')} ${await done(users().count())}`);
    }
    document.forms[0].onsubmit = async (event) => {
        event.preventDefault();
        await fetch('/auth/login', { method: 'POST' });
        const name = (localStorage.user = event.target[0].value);
        sessionStorage.tab = 'first';
        const user = { name, at: new Date(5), bytes: Int16Array.of(-1, 2), roles: new Set(['admin']), big: 7n, file: new Blob(['x']) };
        await done(users().add(Object.assign(user, { self: user })));
        show();
    };
    show();
    </script>";
const LOGIN: &str = "---\nfixtures: { user: \"ada-{{unique}}\" }\n---\n## Signed in\n- Go to \"/\"
- Fill in \"User\" with \"{{user}}\"\n- Fill in \"Password\" with \"{{secret.password}}\"\n- Click \"Sign in\"
- Expect to see \"Hello {{user}}\"\n## Teardown\n- Go to \"/reply?teardown\"";
const JOURNEY: &str = "- Start from \"login.md\"\n- Expect to see \"Hello {{user}}: first 5 -1,2 admin true 7 x 1\"";

fn project() -> Project {
    Project::new(&[("index.html", PAGE), ("login.md", LOGIN), ("j.md", JOURNEY)])
}

fn command(project: &Project, password: &str, arguments: &str) -> std::process::Command {
    let mut command = project.command(&format!("run --base-url URL --json --out out {arguments}"));
    command.env("SUREFOOT_SECRET_PASSWORD", password);
    command
}

/// The runs, which must pass, and how often they logged in.
fn run(project: &Project, arguments: &str) -> (Ran, usize) {
    let before = project.server.count("/auth/login");
    let ran = Ran::from(command(project, "tigerlily", arguments).output().unwrap());
    assert_eq!(ran.code, Some(0), "{ran:?}");
    (ran, project.server.count("/auth/login") - before)
}

fn stored(project: &Project) -> PathBuf {
    let files = project.path().join("out/.checkpoints").read_dir().unwrap().map(|file| file.unwrap().path());
    let files: Vec<_> = files.filter(|file| file.extension().is_none()).collect();
    assert_eq!(files.len(), 1);
    files[0].clone()
}

#[test]
fn jobs_and_processes_share_one_login_and_their_runs_are_alike() {
    let project = project();
    let children = [0, 1].map(|_| command(&project, "tigerlily", "j.md --repeat 2 --jobs 2").spawn().unwrap());
    let both = children.map(|child| Ran::from(child.wait_with_output().unwrap()));
    for field in ["verdict", "path", "digest"] {
        let values: Vec<_> = both.iter().flat_map(|ran| ran.field(field)).collect();
        assert_eq!(values, vec![values[0].clone(); 4], "{both:?}");
    }
    assert_eq!(both[0].code, Some(0), "{both:?}");
    assert_eq!((project.server.count("/auth/login"), project.server.count("/reply?teardown")), (1, 0));

    let content = String::from_utf8_lossy(&fs::read(stored(&project)).unwrap()).into_owned();
    assert!(content.starts_with("surefoot checkpoint 1\n") && !content.contains("hush") && !content.contains("ada-"));
    fs::remove_dir_all(project.path().join("out/.checkpoints")).unwrap();
    for bundle in both.iter().flat_map(|ran| ran.field("bundle")) {
        assert_eq!(project.surefoot(&format!("replay {bundle}")).code, Some(0));
    }
}

#[test]
fn a_checkpoint_is_renewed_when_it_is_rejected_too_old_or_damaged() {
    let project = project();
    let (first, _) = run(&project, "j.md");
    project.server.logins().revoke();
    let (renewed, logins) = run(&project, "j.md");
    let recovery = &renewed.runs()[0]["recoveries"][0];
    assert!(logins == 1 && recovery["strategy"] == "log_in_again" && recovery["recovered"] == true, "{renewed:?}");
    assert_eq!(renewed.field("digest"), first.field("digest"));
    assert_eq!(run(&project, "j.md").1, 0);

    project.write("hasty.md", JOURNEY.replace("login.md\"", "login.md\", kept for 1 ms"));
    assert_eq!(run(&project, "hasty.md").1, 1);
    fs::write(stored(&project), "surefoot checkpoint 1\nbroken").unwrap();
    assert_eq!((run(&project, "j.md").1, run(&project, "j.md").1), (1, 0));

    fs::write(stored(&project), "surefoot checkpoint 2\nlater").unwrap();
    assert!(run(&project, "j.md").0.field("warnings")[0].contains("is in format 2"));
    assert_eq!(fs::read(stored(&project)).unwrap(), b"surefoot checkpoint 2\nlater");
}

#[test]
fn another_secret_user_origin_or_step_is_another_checkpoint() {
    let project = project();
    run(&project, "j.md");
    assert!(command(&project, "foxglove", "j.md").output().unwrap().status.success());
    assert_eq!(project.server.count("/auth/login"), 2);
    project.write("ben.md", format!("---\nfixtures: {{ user: ben }}\n---\n{JOURNEY}\n- Expect to see \"Hello ben\""));
    assert_eq!(run(&project, "ben.md").1, 1);
    let mut elsewhere =
        project.command(&format!("run j.md --out out --base-url http://localhost:{}", project.server.port));
    assert!(elsewhere.env("SUREFOOT_SECRET_PASSWORD", "tigerlily").output().unwrap().status.success());
    assert_eq!(project.server.count("/auth/login"), 4);

    project.write("login.md", LOGIN.replace("## Signed in", "Some prose.\n\n## Signed in"));
    assert_eq!(run(&project, "j.md").1, 0);
    project.write("login.md", LOGIN.replace("Go to \"/\"", "Go to \"/?again\""));
    assert_eq!(run(&project, "j.md").1, 1);
}

#[test]
fn a_named_checkpoint_ends_the_journey_there() {
    let project = project();
    project.write("whole.md", LOGIN.replace("## Teardown", "## Later"));
    project.write("j.md", JOURNEY.replace("\"login.md\"", "the \"signed in\" checkpoint of \"whole.md\""));
    assert_eq!((run(&project, "j.md --repeat 2").1, project.server.count("/reply")), (1, 0));

    project.write("j.md", "- Start from the \"Signd in\" checkpoint of \"whole.md\"");
    let ran = Ran::from(command(&project, "tigerlily", "j.md").output().unwrap());
    assert!(ran.code == Some(2) && ran.err.contains("no checkpoint"), "{ran:?}");
}

#[test]
fn a_login_that_fails_fails_its_step_and_is_not_kept() {
    let project = project();
    project.write("login.md", LOGIN.replace("Hello", "Goodbye"));
    let ran = Ran::from(command(&project, "tigerlily", "j.md --repeat 2").output().unwrap());
    assert_eq!((ran.code, ran.field("failed_step")), (Some(1), vec!["1".to_owned(); 2]));
    assert_eq!(project.server.count("/auth/login"), 2);
}
