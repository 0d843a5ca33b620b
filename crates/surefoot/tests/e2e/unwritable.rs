//! A full disk or a closed pipe is an error: no panic, no success, and no half of a file.

#![cfg(target_os = "linux")]

use std::fs::File;
use std::process::Command;

use crate::project::{BINARY, Project, Ran};

fn project() -> (Project, String) {
    let failing = "---\ntimeout: 1s\n---\n- Go to \"/\"\n- Expect to see \"Bye\"";
    let files = [("index.html", "Hello"), ("j.md", "- Go to \"/\""), ("bad.md", failing), ("p.toml", "version = 1")];
    let project = Project::new(&files);
    let bundle = project.run("bad.md --no-pictures").field("bundle").remove(0);
    (project, bundle)
}

#[test]
fn a_result_that_cannot_be_printed() {
    let (project, bundle) = project();
    for command in [
        "--help",
        "completions bash",
        "init new",
        "check j.md",
        "run j.md --base-url URL",
        "snapshot URL",
        "doctor URL",
        "export --playwright j.md",
        "policy check p.toml",
        "status",
        "replay BUNDLE",
        "explain BUNDLE",
        "verify BUNDLE",
        "bug-report BUNDLE",
        "picture BUNDLE",
    ] {
        let command = || project.command(&command.replace("BUNDLE", &bundle));
        let ran = Ran::from(command().stdout(File::create("/dev/full").unwrap()).output().unwrap());
        assert!(ran.code == Some(3) && ran.err.contains("standard output: No space left"), "{:?}: {ran:?}", command());

        let closed = || std::io::pipe().unwrap().1;
        let status = command().stdout(closed()).stderr(closed()).status().unwrap();
        // A process that another test is starting may hold the pipe's other end for a moment.
        assert!(matches!(status.code(), Some(141 | 0)), "{:?}: {status}", command());
    }
}

/// Every write to a file fails, as on a full disk.
fn without_room(project: &Project, arguments: &str) -> Ran {
    let usual = project.command(arguments);
    let mut command = Command::new("sh");
    command.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\" \"$@\"", BINARY]).args(usual.get_args());
    command.envs(usual.get_envs().filter_map(|(name, value)| Some((name, value?))));
    command.current_dir(project.path()).output().unwrap().into()
}

#[test]
fn a_file_that_cannot_be_written() {
    let (project, bundle) = project();
    for command in [
        "export --playwright j.md --out kept",
        "snapshot URL --picture kept",
        "picture BUNDLE --out kept",
        "report BUNDLE --out kept",
        "init new",
    ] {
        project.write("kept", "old");
        let ran = without_room(&project, &command.replace("BUNDLE", &bundle));
        assert!(matches!(ran.code, Some(2 | 3)) && ran.err.contains("File too large"), "{command}: {ran:?}");
        assert_eq!(project.read("kept"), "old", "{command}");
    }
    assert!(!project.path().join("new/surefoot.toml").exists());
    let ran = without_room(&project, "run j.md --base-url URL --junit results.xml");
    assert!(ran.code == Some(3) && ran.err.contains("results.xml: File too large"), "{ran:?}");
    assert!(ran.out.starts_with("pass") && ran.out.contains("could not write the bundle"), "{ran:?}");
}
