//! A scratch folder of pages and journeys, served on loopback, in which `surefoot` runs.

use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::server::Server;

pub const BINARY: &str = env!("CARGO_BIN_EXE_surefoot");

pub struct Project {
    folder: TempDir,
    pub server: Server,
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let project = Self { server: Server::start(folder.path()), folder };
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let file = self.path().join(name);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// `arguments` are split at spaces, and `URL` stands for the server's.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(arguments.replace("URL", &self.server.url()).split_whitespace()).current_dir(self.path());
        command.env("SUREFOOT_KEY", "a key that only these tests ever use");
        command.env("SUREFOOT_CACHE", "off");
        command.env_remove("SUREFOOT_STATE").env_remove("SUREFOOT_MANAGED_POLICY").stdin(Stdio::null());
        command.env_remove("SUREFOOT_BASE_URL").stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn surefoot(&self, arguments: &str) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    /// `surefoot run` on the server, with `--json`.
    pub fn run(&self, arguments: &str) -> Ran {
        self.surefoot(&format!("run --base-url URL --json {arguments}"))
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Ran {
    pub fn runs(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of each run, as text.
    pub fn field(&self, name: &str) -> Vec<String> {
        self.runs().iter().map(|run| run[name].as_str().map_or_else(|| run[name].to_string(), str::to_owned)).collect()
    }
}
