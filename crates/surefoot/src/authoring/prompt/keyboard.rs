//! Reads lines on a thread of its own, so that the page can be asked for completions meanwhile.

use std::io::{ErrorKind, IsTerminal, stdin};
use std::mem::MaybeUninit;
use std::sync::mpsc;

use rustyline::completion::{Completer, Pair, longest_common_prefix};
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::output;

pub enum Typed {
    /// Several, if they were pasted.
    Line(String),
    /// The line up to the cursor. It waits for the start of what is completed, and the candidates.
    Tab(String, mpsc::Sender<(usize, Vec<String>)>),
    End,
}

pub struct Keyboard {
    /// A line is read only when it is wanted, as a step may ask for an approval on the same terminal.
    wanted: mpsc::Sender<()>,
    typed: UnboundedReceiver<Typed>,
    is_reading: bool,
    terminal: Option<libc::termios>,
}

impl Keyboard {
    pub fn open() -> Self {
        let ((wanted, wishes), (sender, typed)) = (mpsc::channel(), unbounded_channel());
        let mut modes = MaybeUninit::uninit();
        // SAFETY: the pointer is to room for one `termios`, which a call that succeeds has filled.
        let terminal =
            unsafe { (libc::tcgetattr(libc::STDIN_FILENO, modes.as_mut_ptr()) == 0).then(|| modes.assume_init()) };
        std::thread::spawn(move || {
            read_lines(&wishes, &sender)
                .unwrap_or_else(|error| output::note(&format!("error: cannot read a line: {error}")));
        });
        Self { wanted, typed, is_reading: false, terminal }
    }

    pub async fn next(&mut self) -> Typed {
        if !std::mem::replace(&mut self.is_reading, true) {
            let _ = self.wanted.send(());
        }
        let typed = self.typed.recv().await.unwrap_or(Typed::End);
        self.is_reading = matches!(typed, Typed::Tab(..));
        typed
    }
}

/// A signal can end the command in the middle of a line, while the terminal is raw.
impl Drop for Keyboard {
    fn drop(&mut self) {
        if let Some(modes) = self.terminal.as_ref().filter(|_| self.is_reading) {
            // SAFETY: the pointer is to a live `termios`.
            unsafe { libc::tcsetattr(libc::STDIN_FILENO, libc::TCSANOW, modes) };
        }
    }
}

fn read_lines(wishes: &mpsc::Receiver<()>, sender: &UnboundedSender<Typed>) -> rustyline::Result<()> {
    let config = Config::builder().completion_type(CompletionType::List).completion_show_all_if_ambiguous(true);
    let mut editor = Editor::<Completion, DefaultHistory>::with_config(config.auto_add_history(true).build())?;
    editor.set_helper(Some(Completion(sender.clone())));
    let instead = |note| {
        output::note(note);
        String::new()
    };
    for () in wishes {
        let line = match editor.readline(if stdin().is_terminal() { "> " } else { "" }) {
            Err(ReadlineError::Eof) => break,
            Err(ReadlineError::Interrupted) => instead("Ctrl-D leaves."),
            Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                instead("that line is not UTF-8")
            }
            line => line?,
        };
        let _ = sender.send(Typed::Line(line));
    }
    Ok(())
}

struct Completion(UnboundedSender<Typed>);

impl Completer for Completion {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let (reply, replies) = mpsc::channel();
        let _ = self.0.send(Typed::Tab(line[..cursor].into(), reply));
        let (start, phrases) = replies.recv().unwrap_or_default();
        let typed = &line[start..cursor];
        // What several phrases start with takes the place of what was typed only if it says all that did.
        let says_it = |common: &str| common.to_lowercase().contains(&typed.to_lowercase());
        let extends = phrases.len() == 1 || longest_common_prefix(&phrases).is_some_and(says_it);
        let pair =
            |display: String| Pair { replacement: if extends { display.clone() } else { typed.into() }, display };
        Ok((start, phrases.into_iter().map(pair).collect()))
    }
}

impl rustyline::hint::Hinter for Completion {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Completion {}
impl rustyline::validate::Validator for Completion {}
impl rustyline::Helper for Completion {}
