//! Which steps are goals, and whether anything can solve them.

use std::path::Path;

use super::Compiler;
use crate::error::Source;
use crate::lock::{self, Lock};
use crate::markdown::Item;
use crate::{Intent, Section, Step, sentence};

/// A planner is sent the whole goal with every call.
const MAX_GOAL_CHARACTERS: usize = 4000;

/// The text and meaning of an item that is in no built-in form.
pub(super) fn read(item: &Item, number: u32) -> (String, Intent) {
    let text = item.lines.iter().flat_map(|line| line.split_whitespace()).collect::<Vec<_>>().join(" ");
    let mut intent = sentence::goal(&text, number);
    if let (Intent::Goal(goal), Some(block)) = (intent.core_mut(), &item.block) {
        goal.text += &format!("\n`{block}`");
    }
    (text, intent)
}

impl Compiler {
    /// Gives each goal what the lock file has for it. One that is left needs a planner.
    pub(super) fn unlock(&mut self, steps: &mut [Step], path: &Path, source: &Source) {
        if !steps.iter().any(|step| matches!(step.intent.core(), Intent::Goal(_))) {
            return;
        }
        let mut lock = match Lock::read(path) {
            Ok(lock) => lock,
            Err(mistake) => return self.mistakes.push(mistake),
        };
        let file = lock::path(path);
        let file = file.display();
        for step in steps {
            let Intent::Goal(goal) = step.intent.core() else { continue };
            let (number, line, is_long) = (step.number, step.line, goal.text.chars().count() > MAX_GOAL_CHARACTERS);
            let start: String = step.text.chars().take(200).collect();
            let nearest = format!("the nearest form is: {}", sentence::nearest_form(&start));
            let unknown = format!("step {number} is not in a built-in form");
            let (message, help) = match lock.as_mut().map(|lock| lock.apply(step)) {
                _ if step.section == Section::Always => (format!("{unknown}, which an invariant must be"), nearest),
                _ if is_long => {
                    (format!("{unknown}, and a goal has at most {MAX_GOAL_CHARACTERS} characters"), nearest)
                }
                Some(Err(fault)) => (format!("for step {number}, {file} {fault}"), "mend or remove that goal".into()),
                Some(Ok(true)) => continue,
                _ if self.has_planner => continue,
                Some(_) => (format!("{unknown} or in {file}, and there is no planner to solve it"), nearest),
                None => (format!("{unknown}, and there is no planner to solve it"), nearest),
            };
            self.mistakes.push(source.mistake_at(line, message).help(help));
        }
    }
}
