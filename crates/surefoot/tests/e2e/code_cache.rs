//! Large scripts are compiled once, and behave as if the page had compiled them.

use crate::project::{Project, Ran};

const JOURNEY: &str = "- Go to \"/\"\n- Expect to see \"function named() { return 1 } 42 SyntaxError\"";

fn large(source: &str) -> String {
    format!("{source}\n// {}", "padding ".repeat(2000))
}

fn project() -> Project {
    let page = "<p id=out></p><script>onerror = (...parts) => { window.mistake = parts[4].name }</script>\
                <script src=classic.js></script><script src=broken.js></script><script type=module src=main.js></script>";
    Project::new(&[
        ("index.html", page),
        ("classic.js", &large("function named() { return 1 }")),
        ("broken.js", &large("let = = 1")),
        ("main.js", &large("import { answer } from './part.js'; out.append(`${named} ${answer} ${mistake}`)")),
        ("part.js", &large("export const answer = 42")),
        ("j.md", JOURNEY),
    ])
}

fn with_cache(project: &Project, cache: &str, arguments: &str) -> Ran {
    project.command(arguments).env("SUREFOOT_CACHE", cache).output().unwrap().into()
}

fn cached(project: &Project) -> Vec<std::path::PathBuf> {
    project.path().join("cache/code").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
}

const RUN: &str = "run j.md --base-url URL --json";

#[test]
fn a_run_is_the_same_whatever_the_cache_holds() {
    let project = project();
    let first = with_cache(&project, "cache", RUN);
    assert_eq!(first.code, Some(0), "{first:?}");
    let warm = with_cache(&project, "cache", RUN);
    for file in cached(&project) {
        assert!(!String::from_utf8_lossy(&std::fs::read(&file).unwrap()).contains("named"));
        std::fs::write(file, "damaged").unwrap();
    }
    for later in [&warm, &with_cache(&project, "cache", RUN), &with_cache(&project, "off", RUN)] {
        assert_eq!(later.field("digest"), first.field("digest"), "{later:?}");
    }
    assert!(!project.path().join("off").exists());
    let replayed = with_cache(&project, "off", &format!("replay {}", warm.field("bundle")[0]));
    assert_eq!(replayed.code, Some(0), "{replayed:?}");
}

#[test]
fn a_changed_script_is_compiled_again() {
    let project = project();
    assert_eq!(with_cache(&project, "cache", RUN).code, Some(0));
    let before = cached(&project).len();
    project.write("part.js", large("export const answer = 43"));
    assert_eq!(with_cache(&project, "cache", RUN).code, Some(1));
    assert_eq!(cached(&project).len(), before + 1);
}

#[test]
fn a_long_function_prints_whole_in_any_realm() {
    let function = "function greet(name) { return ['héllo', name].map((word) => word.toUpperCase()).join(' → ') }";
    let page =
        "<iframe src=frame.html onload='out.append(`${frames[0].greet} ${Object}`); this.remove()'></iframe><p id=out>";
    let project = Project::new(&[
        ("index.html", page),
        ("frame.html", "<script src=greet.js charset=utf-8></script>"),
        ("greet.js", &large(&format!("/* ü */ {function}"))),
        ("j.md", &format!("- Go to \"/\"\n- Expect to see \"{function} function Object() {{ [native code] }}\"")),
    ]);
    for _cold_then_warm in 0..2 {
        let ran = with_cache(&project, "cache", RUN);
        assert_eq!(ran.code, Some(0), "{ran:?}");
    }
}
