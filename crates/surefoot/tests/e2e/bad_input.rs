//! Pages and servers that cannot be judged: each is inconclusive, names its cause, and harms no other run.

use crate::project::Project;
use crate::server::unused_url;

fn assert_inconclusive(address: &str, script: &str, cause: &str) {
    let project = Project::new(&[
        ("index.html", &format!("<button onclick='go()'>Go</button><script>function go() {{ {script} }}</script>")),
        ("bad.md", &format!("- Go to \"{address}\"\n- Click \"Go\"\n- Expect not to see \"Error\"")),
        ("good.md", "- Go to \"/\"\n- Expect to see \"Go\""),
    ]);
    let allow = if address.starts_with("http") { format!("--allow {address}") } else { String::new() };
    let ran = project.run(&format!("bad.md good.md --jobs 2 {allow}"));
    assert_eq!((ran.code, ran.field("verdict")), (Some(3), vec!["inconclusive".into(), "pass".into()]), "{ran:?}");
    assert!(ran.field("reason")[0].contains(cause), "{ran:?}");
}

#[test]
fn an_endless_script() {
    assert_inconclusive("/", "for (;;) try { for (;;); } catch {}", "script");
}

#[test]
fn runaway_memory() {
    assert_inconclusive("/", "const kept = []; for (;;) kept.push(new ArrayBuffer(1 << 26));", "memory");
}

#[test]
fn deep_recursion() {
    assert_inconclusive("/", "go();", "recursion");
}

#[test]
fn an_unreachable_server() {
    assert_inconclusive(&unused_url(), "", "unreachable");
}

#[test]
fn a_redirect_loop() {
    assert_inconclusive("/loop", "", "redirect");
}
