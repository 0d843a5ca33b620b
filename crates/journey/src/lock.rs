//! The lock file beside a journey: the plain steps that solved each of its goals.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::error::{Mistake, Source};
use crate::{Action, Goal, Intent, Journey, Step, sentence};

/// Goes up when an older Surefoot would misread the file.
const FORMAT: u32 = 1;
const HEADER: &str = "# Surefoot's plain steps for the goals of the journey beside this file. Review and commit it.\n\
                      # Remove a goal to have it planned again.\n";

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lock {
    format: u32,
    #[serde(default, rename = "goal")]
    entries: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    text: String,
    /// Empty for a goal whose condition has not held yet.
    steps: Vec<String>,
}

pub fn path(journey: &Path) -> PathBuf {
    journey.with_extension("lock")
}

/// Reads a step that a planner may take: one on the page, in a built-in form.
pub fn page_step(sentence: &str) -> Option<Intent> {
    let is_bounded = sentence.matches(['"', '“', '\'', '‘']).count() <= sentence::MAX_QUOTES;
    is_bounded.then(|| sentence::parse(sentence, None)).flatten().filter(|intent| match intent {
        Intent::Act(Action::Network(_)) => false,
        other => matches!(other, Intent::Act(_) | Intent::Expect(_) | Intent::Remember { .. }),
    })
}

/// Replaces the journey's lock file in one move. `steps` gives those of each goal.
pub fn write(journey: &Journey, steps: impl Fn(&Goal) -> Vec<String>) -> io::Result<PathBuf> {
    let entries = journey.goals().map(|(_, goal)| Entry { text: goal.text.clone(), steps: steps(goal) }).collect();
    let text = toml::to_string_pretty(&Lock { format: FORMAT, entries }).map_err(io::Error::other)?;
    let file = path(&journey.path);
    surefoot_files::write(&file, format!("{HEADER}{text}")).map(|()| file)
}

impl Lock {
    /// None if the journey has no lock file.
    pub fn read(journey: &Path) -> Result<Option<Self>, Mistake> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let file = path(journey);
        if !file.exists() {
            return Ok(None);
        }
        let text = crate::compile::read_text(&file).map_err(|why| Source::new(&file, String::new()).mistake(why))?;
        let source = Source::new(&file, surefoot_files::straightened_toml(&text));
        let invalid = |error: toml::de::Error| {
            let before = &source.text().as_bytes()[..error.span().map_or(0, |span| span.start)];
            let line = before.iter().filter(|byte| **byte == b'\n').count() + 1;
            let mistake = source.mistake_at(line, format!("is not a lock file: {}", error.message()));
            match surefoot_files::suggestion(error.message()) {
                Some(known) => mistake.help(format!("did you mean `{known}`?")),
                None => mistake.help("mend it, or delete it to have the goals planned again"),
            }
        };
        let Version { format } = toml::from_str(source.text()).map_err(invalid)?;
        if format > FORMAT {
            let message = format!("has format {format}, and this Surefoot reads only format {FORMAT}");
            return Err(source.mistake(message).help("use a newer Surefoot"));
        }
        toml::from_str(source.text()).map(Some).map_err(invalid)
    }

    /// Gives the step's goal its steps, and says whether it has an entry. Equal goals take theirs in order.
    pub fn apply(&mut self, step: &mut Step) -> Result<bool, String> {
        let holder = step.clone();
        let Intent::Goal(goal) = step.intent.core_mut() else { return Ok(false) };
        let Some(index) = self.entries.iter().position(|entry| key(&entry.text) == key(&goal.text)) else {
            return Ok(false);
        };
        for (text, number) in self.entries.remove(index).steps.into_iter().zip(1..) {
            let intent = page_step(&text).ok_or_else(|| format!("has a step that no planner may take: {text}"))?;
            if goal.only_looks() && matches!(intent, Intent::Act(_)) {
                return Err(format!("has an action for what is only an expectation: {text}"));
            }
            goal.locked.push(Step { number, text, intent, ..holder.clone() });
        }
        let checks = goal.locked.iter().any(|step| matches!(step.intent, Intent::Expect(_) | Intent::Remember { .. }));
        match goal.locked.is_empty() {
            true => Ok(holder.intent.is_conditional()),
            false if checks => Ok(true),
            false => Err("has no expectation for it, so nothing would show that it was reached".into()),
        }
    }
}

/// Wrapping, curly quotes and a closing full stop do not make a goal another one.
fn key(text: &str) -> String {
    let words: Vec<_> = text.trim_end().trim_end_matches('.').split_whitespace().collect();
    words.join(" ").replace(['“', '”'], "\"").replace(['‘', '’'], "'")
}
