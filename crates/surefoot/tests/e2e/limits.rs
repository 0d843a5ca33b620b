//! What is past a limit of `docs/limits.md` is refused by name, and is never the app's failure.

use std::fs::File;

use crate::project::Project;

/// A file that takes no room on the disk.
fn hollow(project: &Project, name: &str, bytes: u64) {
    File::create(project.path().join(name)).unwrap().set_len(bytes).unwrap();
}

fn assert_inconclusive(script: &str, cause: &str) {
    let page = format!("<button onclick='go()'>Go</button><script>async function go() {{ {script} }}</script>");
    let journey = "---\ntimeout: 1s\n---\n- Go to \"/\"\n- Click \"Go\"\n- Expect to see \"Done\"";
    let ran = Project::new(&[("index.html", &page), ("j.md", journey)]).run("j.md --no-pictures");
    assert!(ran.code == Some(3) && ran.field("reason")[0].contains(cause), "{ran:?}");
}

#[test]
fn files_that_are_too_large() {
    let project = Project::new(&[("j.md", "- Reload"), ("bundle/log.txt", "")]);
    for (name, mebibytes, command) in [
        ("big.md", 4, "check big.md"),
        ("big.toml", 1, "check j.md --config big.toml"),
        ("big.toml", 1, "policy check big.toml"),
        ("bundle/summary.json", 256, "explain bundle"),
        ("j.lock", 4, "check j.md"),
    ] {
        hollow(&project, name, (mebibytes << 20) + 1);
        project.write("j.md", if name == "j.lock" { "- Buy a hat" } else { "- Reload" });
        let ran = project.surefoot(command);
        assert!(ran.code == Some(2) && ran.err.contains(&format!("is over the limit of {mebibytes} MiB")), "{ran:?}");
    }
}

#[test]
fn an_upload() {
    let journey = "- Go to \"/\"\n- Upload \"big.bin\" to \"File\"";
    let project = Project::new(&[("index.html", "<label>File <input type=file></label>"), ("j.md", journey)]);
    hollow(&project, "big.bin", (200 << 20) + 1);
    let ran = project.run("j.md --no-pictures");
    assert!(ran.code == Some(3) && ran.field("reason")[0].contains("big.bin is over the limit of 200 MiB"), "{ran:?}");
}

#[test]
fn a_response() {
    assert_inconclusive("await fetch('/reply?length=209715201')", "the response is over the limit of 200 MiB");
}

#[test]
fn a_message_from_the_page() {
    let script = "fetch('/reply', { method: 'POST', body: new Uint8Array(256 << 20) })";
    assert_inconclusive(script, "is over the limit of 268435456");
}

#[test]
fn requests_at_once() {
    let script = "for (let count = 0; count <= 20000; count++) navigator.sendBeacon('/reply')";
    assert_inconclusive(script, "the limit is 20000 at once");
}

#[test]
fn nodes() {
    let script = "const tree = document.createElement('div'); for (;;) tree.appendChild(tree.cloneNode(true))";
    assert_inconclusive(script, "at most 4000000 nodes");
}

#[test]
fn nested_elements() {
    let script = "document.body.innerHTML = '<div>'.repeat(300) + 'Done'";
    assert_inconclusive(script, "elements nested more than 256 deep");
}

#[test]
fn nested_frames() {
    let script = "for (let at = document; at; ) at = at.body.appendChild(at.createElement('iframe')).contentDocument";
    assert_inconclusive(script, "frames nested more than 32 deep");
}

#[test]
fn tabs() {
    assert_inconclusive("while (open());", "more than 100 tabs");
}

#[test]
fn workers() {
    assert_inconclusive("for (;;) new Worker('data:text/javascript,')", "more than 256 documents and workers");
}
