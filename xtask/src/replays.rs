//! Runs each journey of a corpus, stops its app, and requires the bundle to replay to the same log.

use std::fs;
use std::path::Path;

use crate::runs::Scratch;
use crate::shell::{Result, command, root, run};

pub fn corpus(surefoot: &Path) -> Result {
    let (shared, scratch) = (root().join("../shared"), Scratch::new("replays")?);
    if !shared.join("check.mjs").exists() {
        return Err("there is no ../shared, which holds the corpus".into());
    }
    let mut check = command("node", "");
    check.arg(shared.join("check.mjs")).arg(shared.join("corpus")).arg("--").arg(surefoot);
    check.args(["run", "--out"]).arg(scratch.path());
    // A run that did not pass has to replay as well.
    let verdicts = run(check);

    let (mut same, mut different) = (0, 0);
    for entry in fs::read_dir(scratch.path())? {
        let bundle = entry?.path();
        let Ok(log) = fs::read(bundle.join("log.txt")) else { continue };
        let replay = command(surefoot, "replay").arg(&bundle).output()?;
        let is_same = replay.status.success() && replay.stdout == log;
        *if is_same { &mut same } else { &mut different } += 1;
        let said = String::from_utf8_lossy(&replay.stderr).trim().replace('\n', ". ");
        println!("{} {said}", if is_same { "ok  " } else { "FAIL" });
    }
    println!("{same} replayed to the same log, {different} did not");
    if same > 0 && different == 0 {
        return verdicts;
    }
    scratch.keep();
    Err("not every journey replayed".into())
}
