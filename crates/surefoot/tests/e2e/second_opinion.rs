//! `--confirm-in chromium`.

use std::path::Path;

use crate::project::Project;

#[test]
fn a_project_without_playwright_is_told_before_anything_runs() {
    let project = Project::new(&[("j.md", "- Go to \"/\"")]);
    let ran = project.run("j.md --confirm-in chromium");
    assert!(ran.code == Some(2) && ran.err.contains("npm install -D @playwright/test"), "{ran:?}");
    assert_eq!(project.server.count("/"), 0);
}

#[test]
#[ignore = "needs Playwright and Chromium, which `cargo xtask confirm` installs"]
fn both_verdicts_are_reported() {
    let page = "<input aria-label=Pin id=pin><button onclick=\"out.append('Sent ', pin.value.length)\">Send</button>\
                <button>Send</button><p id=out></p><script>\
                fetch(`//localhost:${location.port}/reply?foreign`, { mode: 'no-cors' }).catch(() => {})</script>";
    let ambiguous = "---\nrows: [{ length: 9 }]\n---\n- Go to \"/\"\n- Fill in \"Pin\" with \"{{secret.pin}}\"\n\
                     - Click \"Send\"\n- Expect to see \"Sent {{length}}\"\n## Teardown\n- Go to \"/loop\"";
    let wrong = "---\ntimeout: 2s\nentrypoint: /plain.html\n---\n- Expect to see \"Hello\"\n- Click \"{{secret.pin}}\"";
    let project = Project::new(&[
        ("index.html", page),
        ("plain.html", "Hello"),
        ("j/a.md", ambiguous),
        ("j/b.md", wrong),
        ("j/c.md", "- Go to \"/plain.html\""),
    ]);
    let modules = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../node_modules");
    std::os::unix::fs::symlink(modules, project.path().join("node_modules")).unwrap();
    let run = |arguments: &str| -> crate::project::Ran {
        let mut command =
            project.command(&format!("run --base-url URL --json --no-pictures --confirm-in chromium {arguments}"));
        command.envs(std::env::var_os("CHROMIUM").map(|program| ("SUREFOOT_CHROMIUM", program)));
        command.env("SUREFOOT_SECRET_PIN", "sesame-42").output().unwrap().into()
    };

    let ran = run("j --junit j.xml");
    let opinions: Vec<_> = ran.runs().iter().map(|run| run["chromium"].clone()).collect();
    assert_eq!((ran.code, ran.field("verdict").join(" ")), (Some(1), "inconclusive fail pass".into()), "{ran:?}");
    assert_eq!(opinions[0]["verdict"], "pass", "{ran:?}");
    assert!(opinions[1]["verdict"] == "fail" && opinions[1]["failed_step"] == 2 && opinions[2].is_null(), "{ran:?}");
    assert_eq!(opinions[1]["reason"], "Click \"{{secret.pin}}\"");
    assert!(project.read("j.xml").contains("passes in Chromium") && !ran.out.contains("sesame"), "{ran:?}");
    assert_eq!(project.server.count("/reply?foreign"), 0);

    let guarded = run("j/b.md --read-only");
    assert_eq!(guarded.runs()[0]["chromium"]["verdict"], "blocked", "{guarded:?}");
}
