//! What the prompt does with each line.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use surefoot_evidence::printable;
use surefoot_journey::editing::{Cursor, without_marker};
use surefoot_protocol::Purpose;
use surefoot_runner::{Prompted, outline};

use super::keyboard::{Keyboard, Typed};
use super::notebook::Notebook;
use super::screen;
use crate::authoring::until_set;
use crate::output;

const HELP: &str = "Type a step, such as: Click the \"Save\" button. Tab completes its target.
  :targets [WORDS]  list phrases for what is on the page
  :look             print the page as steps see it
  :picture [FILE]   show the page, and write it as a PNG
  :undo             take the step that was added last out of the file; the page stays as it is
  :next             run the journey's next step
  :continue         run the journey's steps, up to one that does not hold
  :drop             take the journey's next step out of the file
  :quit             run the teardown and leave, as Ctrl-D does";
const OPENINGS: &str = "Check |Click |Double-click |Drag |Expect not to see |Expect to see |Fill in |Go to \"|Hover over |\
    Press \"|Remember the text of |Right-click |Scroll to |Select \"|Type \"|Uncheck |Upload \"|\
    :continue|:drop|:help|:look|:next|:picture|:quit|:targets|:undo";
const USUAL_PICTURE: &str = ".surefoot/picture.png";
const MAX_CHANGES_SHOWN: usize = 8;

pub struct Dialogue<'d, 'a> {
    run: &'d mut Prompted<'a>,
    notebook: &'d mut Notebook,
    /// No step of the file comes before the prompt.
    is_first: bool,
}

impl<'d, 'a> Dialogue<'d, 'a> {
    pub fn new(run: &'d mut Prompted<'a>, notebook: &'d mut Notebook, is_first: bool) -> Self {
        Self { run, notebook, is_first }
    }

    /// Takes lines until there are no more, or the run ends.
    pub async fn hold(&mut self, interrupted: &AtomicBool) {
        if self.run.has_ended() {
            return;
        }
        let mut keyboard = Keyboard::open();
        say("Type a step, or :help.");
        while !self.run.has_ended() {
            let typed = tokio::select! {
                biased;
                () = until_set(interrupted) => return,
                typed = keyboard.next() => typed,
            };
            match typed {
                Typed::Line(text) => {
                    for line in text.lines() {
                        if self.run.has_ended() || !self.obey(without_marker(line.trim_start_matches('\u{feff}'))).await
                        {
                            return;
                        }
                    }
                }
                Typed::Tab(line, reply) => drop(reply.send(self.complete(&line).await)),
                Typed::End => return,
            }
        }
    }

    /// False to leave.
    async fn obey(&mut self, line: &str) -> bool {
        let (word, rest) = line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let answer = match (word.trim_start_matches(':').to_lowercase().as_str(), rest) {
            _ if line.is_empty() || line.starts_with('#') => return true,
            ("quit" | "exit" | "q", "") => return false,
            ("help" | "?", "") => Ok(HELP.into()),
            ("targets", words) => self.targets(words).await,
            ("look", "") => self.run.snapshot().await.map(|snapshot| outline(&snapshot)),
            ("picture", file) => self.picture(Path::new(if file.is_empty() { USUAL_PICTURE } else { file })).await,
            ("undo", "") => self.notebook.undo().map(|step| format!("removed: {step}")),
            ("next" | "drop" | "continue", "") if self.run.following().is_empty() => Err("no step is left".into()),
            ("next", "") => Ok(self.run_steps(1).await),
            ("continue", "") => Ok(self.run_steps(usize::MAX).await),
            ("drop", "") => self.drop_step(),
            _ if word.starts_with(':') => Err(format!("there is no command `{line}`; :help lists them")),
            _ => self.step(line).await,
        };
        say(&answer.unwrap_or_else(|reason| format!("not done: {reason}")));
        true
    }

    async fn step(&mut self, sentence: &str) -> Result<String, String> {
        self.run.step(sentence).await?;
        let receipt = self.run.receipt().cloned().unwrap_or_default();
        if !receipt.accepted {
            return Err(receipt.reason.unwrap_or_default());
        }
        let cursor = Cursor { following: self.run.following(), is_first: self.is_first };
        let is_added = self.notebook.add(sentence, cursor);
        let mut lines =
            vec![if is_added { format!("ok, added to {}", self.notebook.file.display()) } else { "ok".into() }];
        lines.extend(receipt.reason);
        lines.extend(receipt.changes.iter().take(MAX_CHANGES_SHOWN).cloned());
        lines.extend((receipt.changes.len() > MAX_CHANGES_SHOWN).then(|| "… :look shows the rest".into()));
        lines.extend(receipt.console_errors.into_iter().chain(receipt.failed_requests).map(|it| format!("! {it}")));
        Ok(lines.join("\n    "))
    }

    /// Runs the journey until this step is next, or to its end.
    pub async fn run_up_to(&mut self, number: Option<u32>) {
        let count = self.run.following().iter().take_while(|step| Some(step.number) != number).count();
        say(&self.run_steps(count).await);
    }

    /// Returns where that leaves the run.
    async fn run_steps(&mut self, most: usize) -> String {
        for _ in 0..if self.run.has_ended() { 0 } else { most.min(self.run.following().len()) } {
            if let Err(reason) = self.run.advance().await {
                return format!("not done: {reason}\n{}", self.place());
            }
            self.run.receipt().iter().for_each(|receipt| say(&format!("ok    {}. {}", receipt.step, receipt.text)));
            self.is_first = false;
        }
        self.place()
    }

    fn drop_step(&mut self) -> Result<String, String> {
        self.notebook.remove(Cursor { following: self.run.following(), is_first: self.is_first })?;
        let step = self.run.following()[0];
        self.run.pass_over();
        Ok(format!("removed: {}\n{}", step.text, self.place()))
    }

    fn place(&self) -> String {
        match self.run.following().first() {
            _ if self.run.has_ended() => "The run has ended.".into(),
            Some(step) => format!("Paused before: {}", step.text),
            None => "Paused at the end.".into(),
        }
    }

    async fn targets(&mut self, words: &str) -> Result<String, String> {
        let phrases = self.run.phrases(words, Purpose::Click).await;
        if phrases.is_empty() { Err("nothing within reach has those words".into()) } else { Ok(phrases.join("\n")) }
    }

    async fn picture(&mut self, file: &Path) -> Result<String, String> {
        // A slip of the keys must not put a picture over a journey.
        if !file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
            return Err("a picture's name ends in .png".into());
        }
        let picture = self.run.picture().await?;
        screen::show(&picture);
        let written = surefoot_files::write_output(file, &picture.png);
        written.map_err(|error| format!("cannot write {}: {error}", file.display()))?;
        Ok(format!("wrote {}", file.display()))
    }

    /// Where the words that are completed start, and what could stand there.
    async fn complete(&mut self, line: &str) -> (usize, Vec<String>) {
        let continues = |it: &&str| it.len() > line.len() && it.to_lowercase().starts_with(&line.to_lowercase());
        let openings: Vec<_> = OPENINGS.split('|').filter(continues).map(String::from).collect();
        if openings.is_empty() { self.run.complete(line).await.unwrap_or_default() } else { (0, openings) }
    }
}

/// Pages choose much of this text.
fn say(text: &str) {
    output::print(&printable(text));
}
