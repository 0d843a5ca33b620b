//! A server in a scratch project: alone, or with two workers on the services of `cargo xtask fleet`.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command};

use serde_json::{Value, json};

use super::client::Client;
use crate::project::{Project, Ran};

pub struct Deployment {
    pub project: Project,
    pub url: String,
    pub admin: Client,
    connection: Vec<(String, String)>,
    variables: Vec<(String, String)>,
    /// The server is the last.
    processes: Vec<Child>,
}

impl Deployment {
    pub fn start() -> Self {
        Self::start_with(&[])
    }

    /// Every process gets the variables.
    pub fn start_with(variables: &[(&str, &str)]) -> Self {
        Self::resume(Project::new(&[("index.html", super::PAGE)]), crate::fleet::services::connection(), variables, "")
    }

    /// On data that may exist already, whose admin has `key`.
    pub fn resume(project: Project, connection: Vec<(String, String)>, variables: &[(&str, &str)], key: &str) -> Self {
        let variables = variables.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        let (url, admin, processes) = ("0".into(), Client::new("", key), Vec::new());
        let mut this = Self { project, url, admin, connection, variables, processes };
        this.start_all();
        this
    }

    fn start_all(&mut self) {
        let said = self.serve(&self.url.clone());
        let key = said.first().map_or(self.admin.key.as_str(), |line| line.strip_prefix("Admin key: ").unwrap());
        self.admin = Client::new(&self.url, key);
        for _ in 0..if self.connection.is_empty() { 0 } else { 2 } {
            let worker = self.command("worker --slots 2").stderr(self.log_file()).spawn().unwrap();
            self.processes.insert(0, worker);
        }
    }

    /// Kills every process, and starts them again.
    pub fn crash(&mut self) {
        for mut process in self.processes.drain(..) {
            process.kill().and_then(|()| process.wait()).unwrap();
        }
        self.start_all();
    }

    /// Tells the processes that have slots to stop. They come back at [`Self::start_again`].
    pub fn drain(&self) {
        self.processes.iter().take(2).for_each(|process| signal(process, libc::SIGTERM));
    }

    pub fn start_again(&mut self) {
        for process in self.processes.iter_mut().take(2) {
            assert_eq!(process.wait().unwrap().code(), Some(0));
        }
        self.crash();
    }

    fn log_file(&self) -> File {
        File::options().create(true).append(true).open(self.project.path().join("log.jsonl")).unwrap()
    }

    /// Returns the lines that it printed before its address.
    fn serve(&mut self, listen: &str) -> Vec<String> {
        let workers = if self.connection.is_empty() { 4 } else { 0 };
        let mut serve = self.command(&format!("serve --listen {listen} --workers {workers}"));
        let mut server = serve.stderr(self.log_file()).spawn().unwrap();
        let (lines, mut said) = (BufReader::new(server.stdout.take().unwrap()).lines(), Vec::new());
        self.processes.push(server);
        for line in lines.map(Result::unwrap) {
            if let Some(url) = line.strip_prefix("Listening on ") {
                self.url = url.into();
                return said;
            }
            said.push(line);
        }
        panic!("the server did not start");
    }

    /// Stops the server as a service manager would, and starts it at the same address. Returns what it printed.
    pub fn restart(&mut self) -> Vec<String> {
        let mut server = self.processes.pop().unwrap();
        signal(&server, libc::SIGTERM);
        assert_eq!(server.wait().unwrap().code(), Some(0));
        let said = self.serve(&self.url.clone());
        self.admin = Client::new(&self.url, &self.admin.key);
        said
    }

    /// With the flags that say where the data is.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.project.command(arguments);
        command.envs(self.connection.iter().cloned()).env_remove("SUREFOOT_ADMIN_KEY").env_remove("SUREFOOT_LOG");
        command.envs(self.variables.iter().cloned());
        command
    }

    #[track_caller]
    pub fn surefoot(&self, arguments: &str) -> String {
        let ran = Ran::from(self.command(arguments).output().unwrap());
        assert_eq!(ran.code, Some(0), "{ran:?}");
        ran.out.trim().into()
    }

    /// `arguments` begin with its name. Returns its admin.
    pub fn tenant(&self, arguments: &str) -> Client {
        Client::new(&self.url, &self.surefoot(&format!("tenant create {arguments}")))
    }

    /// A request for one run of the journey on the project's pages, with `more` fields.
    pub fn job(&self, text: &str, more: Value) -> Value {
        let mut job = json!({ "source": { "text": text }, "base_url": self.project.server.url() });
        more.as_object().unwrap().iter().for_each(|(name, value)| job[name] = value.clone());
        job
    }
}

pub fn signal(child: &Child, signal: i32) {
    // SAFETY: `kill` takes no pointers, and the process is a child that has not been waited for.
    assert_eq!(unsafe { libc::kill(child.id() as libc::pid_t, signal) }, 0);
}

impl Drop for Deployment {
    fn drop(&mut self) {
        for process in &mut self.processes {
            let _ = (process.kill(), process.wait());
        }
        if std::thread::panicking() {
            let log = self.project.read("log.jsonl");
            log.lines().filter(|line| !line.contains("\"INFO\"")).for_each(|line| eprintln!("{line}"));
        }
    }
}
