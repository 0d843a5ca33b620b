//! Runs each folder of `tests/cases`. `CASE=word` runs only those with the word in their name.
//!
//! A case is a `journey.md` and the files that it is run on. `expect.txt` holds the verdict and step, such as `fail 3`,
//! and then any lines that the reason or a warning must contain. Without it, the journey must pass with no warning.
//! `args.txt` holds more flags, in which `{{port}}` is the server's.

use std::path::Path;

use crate::project::{Project, Ran};
use crate::server::Server;

#[test]
fn every_case_gets_its_verdict() {
    let word = std::env::var("CASE").unwrap_or_default();
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").read_dir().unwrap().map(Result::unwrap);
    let cases: Vec<_> = entries.filter(|entry| entry.file_name().to_string_lossy().contains(&word)).collect();
    assert!(!cases.is_empty(), "no case has \"{word}\" in its name");
    let wrong =
        |case: &std::fs::DirEntry| Some(format!("{}: {}", case.file_name().display(), check(&case.path()).err()?));
    let problems: Vec<_> = cases.iter().filter_map(wrong).collect();
    assert!(problems.is_empty(), "{} of {} cases went wrong:\n{}", problems.len(), cases.len(), problems.join("\n"));
}

fn check(folder: &Path) -> Result<(), String> {
    let read = |name: &str| std::fs::read_to_string(folder.join(name)).ok();
    let server = Server::start(folder);
    let flags = read("args.txt").unwrap_or_default().replace("{{port}}", &server.port.to_string());
    let scratch = Project::new(&[]);
    let mut command = scratch.command(&format!("run --json --base-url {} {flags}", server.url()));
    let ran = Ran::from(command.arg(folder.join("journey.md")).output().unwrap());
    let run = ran.runs().pop().ok_or_else(|| format!("no verdict: {}", ran.err))?;

    let verdict = run["verdict"].as_str().unwrap_or_default();
    let got = if verdict == "pass" { verdict.into() } else { format!("{verdict} {}", run["failed_step"]) };
    let warnings = run["warnings"].as_array().into_iter().flatten();
    let said =
        [&run["reason"]].into_iter().chain(warnings).filter_map(|text| text.as_str()).collect::<Vec<_>>().join("\n");
    let code = ["pass", "fail", "", "inconclusive", "blocked"].iter().position(|known| *known == verdict);
    let right = match read("expect.txt") {
        Some(expected) => {
            expected.lines().next() == Some(&got) && expected.lines().skip(1).all(|part| said.contains(part))
        }
        None => got == "pass" && said.is_empty(),
    };
    if right && ran.code == code.map(|code| code as i32) {
        Ok(())
    } else {
        Err(format!("{got}, exit {:?}: {said}", ran.code))
    }
}
