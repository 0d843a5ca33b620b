//! Reads the runs of one `surefoot run --repeat` as they end.

use std::io::{BufRead, BufReader, Lines};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::{env, fs};

use serde_json::Value;

use crate::shell::Result;

/// A folder for bundles, which goes with this value.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new(purpose: &str) -> Result<Self> {
        let now = std::time::UNIX_EPOCH.elapsed()?.as_nanos();
        let folder = env::temp_dir().join(format!("surefoot-{purpose}-{}-{now}", std::process::id()));
        fs::create_dir(&folder)?;
        Ok(Self(folder))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Removes a run's bundle, as thousands would fill the disk.
    pub fn discard(&self, run: &Value) {
        if let Some(bundle) = run["bundle"].as_str().map(PathBuf::from).filter(|bundle| bundle.starts_with(&self.0)) {
            let _ = fs::remove_dir_all(bundle);
        }
    }

    pub fn keep(self) {
        println!("the bundles are in {}", self.0.display());
        std::mem::forget(self);
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

/// The runner ends with this value.
pub struct Runs {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Runs {
    pub fn start(mut surefoot: Command, repeat: usize, out: &Scratch) -> Result<Self> {
        surefoot.args(["--json", "--jobs", "2", "--repeat", &repeat.to_string(), "--out"]).arg(&out.0);
        let mut child = surefoot.stdout(Stdio::piped()).spawn()?;
        let lines = BufReader::new(child.stdout.take().ok_or("the runner has no output")?).lines();
        Ok(Self { child, lines })
    }

    pub fn process(&self) -> u32 {
        self.child.id()
    }

    /// The next run's JSON line.
    pub fn next(&mut self) -> Result<Option<Value>> {
        self.lines.next().map(|line| Ok(serde_json::from_str(&line?)?)).transpose()
    }
}

impl Drop for Runs {
    fn drop(&mut self) {
        // Either fails only if the runner has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
