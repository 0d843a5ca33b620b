//! Puts a run's questions on standard error. They are answered there, or by a command in another process.

use std::io::{self, IsTerminal, stderr, stdin};
use std::path::{self, PathBuf};
use std::time::Duration;

use surefoot_policy::{Answer, Desk, Grant, Pending, Question, Reply, RunInfo, Supervisor, Topic};

use super::{state_folder, user};
use crate::output;

const POLL: Duration = Duration::from_millis(50);
/// Runs that go at once take turns at the keyboard.
static KEYBOARD: tokio::sync::Mutex<()> = tokio::sync::Mutex::const_new(());

pub struct Terminal {
    desk: Desk,
    folder: PathBuf,
}

impl Terminal {
    pub fn new(folder: PathBuf) -> Self {
        Self { desk: Desk::new(&folder), folder }
    }

    fn announce(&self, question: &Question) {
        let is_usual = path::absolute(&self.folder).ok() == path::absolute(state_folder(None)).ok();
        let state = if is_usual { String::new() } else { format!(" --state '{}'", self.folder.display()) };
        let (id, always) = (&question.id, if question.topic == Topic::Site { " [--always]" } else { "" });
        let commands = format!("`surefoot approve {id}{always}{state}` or `surefoot deny {id}{state}`");
        output::note(&format!("{}\n  Answer with {commands}", describe(question)));
    }

    /// Never returns if there is no terminal.
    async fn prompt(&self, question: &Question) -> Answer {
        if !stdin().is_terminal() || !stderr().is_terminal() || !is_in_the_foreground() {
            self.announce(question);
            return std::future::pending().await;
        }
        let _turn = KEYBOARD.lock().await;
        // SAFETY: it takes no pointers. What was typed before the question was shown is no answer to it.
        unsafe { libc::tcflush(libc::STDIN_FILENO, libc::TCIFLUSH) };
        self.announce(question);
        output::note(match question.topic {
            Topic::Action => "  or here: send it? [y]es, [n]o",
            Topic::Site => "  or here: allow it? [y]es for this run, [a]lways, [n]o",
        });
        let reply = match typed_line().await.trim().to_lowercase().as_str() {
            "y" | "yes" => Reply::Yes,
            "a" | "always" if question.topic == Topic::Site => Reply::Always,
            _ => Reply::No,
        };
        Answer { reply, digest: question.digest.clone(), by: user() }
    }
}

pub fn describe(question: &Question) -> String {
    let Question { id, run, rule, what, expires, .. } = question;
    let verb = if question.topic == Topic::Site { "reach " } else { "" };
    let mut text = format!("Waiting for approval {id}: {verb}{what}\n");
    question.params.iter().for_each(|(name, value)| text += &format!("    {name} = {value}\n"));
    let facts =
        [("actor", &run.actor), ("tenant", &run.tenant), ("environment", &run.environment), ("purpose", &run.purpose)];
    let facts: String =
        facts.iter().filter_map(|(name, value)| Some(format!(", {name} {}", value.as_ref()?))).collect();
    text + &format!("  Run {} of \"{}\"{facts}\n  Rule {rule}; open until {expires}", run.id, run.journey)
}

/// A job in the background would be suspended for touching the terminal.
fn is_in_the_foreground() -> bool {
    // SAFETY: neither takes a pointer.
    unsafe { libc::tcgetpgrp(libc::STDIN_FILENO) == libc::getpgrp() }
}

/// It polls, since a blocked read could not be given up when the answer comes from elsewhere.
async fn typed_line() -> String {
    let mut input = libc::pollfd { fd: libc::STDIN_FILENO, events: libc::POLLIN, revents: 0 };
    // SAFETY: the pointer is to one live `pollfd`.
    while unsafe { libc::poll(&mut input, 1, 0) } <= 0 {
        tokio::time::sleep(POLL).await;
    }
    // A terminal gives one line for each read, so nothing is left in a buffer for the next question.
    stdin().lines().next().and_then(Result::ok).unwrap_or_default()
}

impl Supervisor for Terminal {
    fn enrol(&self, run: &RunInfo) -> io::Result<()> {
        self.desk.enrol(run)
    }

    fn leave(&self, run: &str) {
        self.desk.leave(run);
    }

    fn cancelled_by(&self, run: &str) -> Option<String> {
        self.desk.cancelled_by(run)
    }

    fn ask<'a>(&'a self, question: &'a Question) -> Pending<'a, io::Result<Answer>> {
        // The desk goes first, so that the question can be answered by the time that it is shown.
        Box::pin(async move {
            tokio::select! {
                biased;
                answer = self.desk.ask(question) => answer,
                answer = self.prompt(question) => Ok(answer),
            }
        })
    }

    fn grant(&self, grant: &Grant) -> io::Result<()> {
        self.desk.grant(grant)
    }

    fn is_granted(&self, run: &str, origin: &str) -> bool {
        self.desk.is_granted(run, origin)
    }
}
