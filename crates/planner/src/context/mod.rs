//! What a model is sent, held under its limit by the runner and never by the model.
//!
//! A conversation opens with what is pinned, the run so far, the task and the whole page, and then grows by changes.
//! To compact it is to open a new one.

mod budget;
mod history;

pub use self::budget::Spent;
pub use self::history::{History, Taken};
use crate::view::quoted;
use crate::{Limits, Reply, Request, Task, Turn, Usage, shortened};

const MAX_NOTES_CHARACTERS: usize = 1200;
const MAX_VARIABLES: usize = 30;
const MAX_VALUE_CHARACTERS: usize = 120;
/// Providers count a picture by its area, and a crop is small.
const TOKENS_IN_A_PICTURE: u64 = 800;
/// The roles, ids and marks of a call and its answer.
const TOKENS_AROUND_A_CALL: u64 = 40;
/// Once changes add up to this many whole views, a new view says the same in less.
const VIEWS_OF_CHANGES: u64 = 8;

/// What every conversation of a run opens with. None of it may hold a secret's value.
#[derive(Debug, Clone, Default)]
pub struct Pinned {
    pub journey: String,
    pub actor: Option<String>,
    /// The journey's prose.
    pub notes: String,
    /// Those that matter most come first. One that is or holds a secret has no value.
    pub variables: Vec<(String, Option<String>)>,
    pub invariants: Vec<String>,
}

impl Pinned {
    fn lines(&self) -> Vec<String> {
        let variable = |(name, value): &(String, Option<String>)| {
            let value = value.as_ref().map_or("a secret".into(), |value| quoted(value, MAX_VALUE_CHARACTERS));
            format!("{{{{{name}}}}} = {value}")
        };
        let notes = Some(self.notes.trim()).filter(|notes| !notes.is_empty());
        let mut lines = vec![format!("Journey: {}", shortened(&self.journey, 200))];
        lines.extend(self.actor.iter().map(|actor| format!("You are: {}", shortened(actor, 200))));
        lines.extend(notes.map(|notes| format!("Notes: {}", shortened(notes, MAX_NOTES_CHARACTERS))));
        lines.extend(titled("Variables:", self.variables.iter().take(MAX_VARIABLES).map(variable).collect()));
        lines.extend(titled("These must hold at all times:", self.invariants.clone()));
        lines
    }
}

fn titled(title: &str, lines: Vec<String>) -> Vec<String> {
    (!lines.is_empty()).then(|| title.to_owned()).into_iter().chain(lines).collect()
}

pub struct Conversation {
    pub request: Request,
    limits: Limits,
    /// Tokens of changes since the opening.
    changes: u64,
    /// What the provider counted beyond our estimate, at the latest call.
    shortfall: u64,
}

impl Conversation {
    /// Only history gives way to the limit, oldest first. The error says what did not fit.
    pub fn open(task: Task, limits: Limits, pinned: &Pinned, history: &History, now: &str) -> Result<Self, String> {
        let request = Request { system: task.system(), tools: task.tools(), ..Request::default() };
        let mut conversation = Self { request, limits, changes: 0, shortfall: 0 };
        let opening = |past: &[String]| {
            [pinned.lines(), titled("The run so far:", past.to_vec()), vec![now.into()]].concat().join("\n")
        };
        conversation.request.opening = opening(&[]);
        let least = conversation.tokens();
        let room = limits.context_tokens.checked_sub(least).ok_or_else(|| {
            format!(
                "the prompt, what is pinned and the page take {least} tokens, over context_tokens = {}",
                limits.context_tokens
            )
        })?;
        let past = history.lines();
        // Half of the room is kept for the turns to come.
        let fits = |from: &usize| tokens(&titled("The run so far:", past[*from..].to_vec()).join("\n")) < room / 2;
        conversation.request.opening = opening(&past[(0..past.len()).find(fits).unwrap_or(past.len())..]);
        Ok(conversation)
    }

    /// `changes` is the part of the turn's answers that told what changed on the page.
    pub fn push(&mut self, turn: Turn, changes: &str) {
        self.shortfall = turn.reply.usage.map_or(0, |usage| usage.input.saturating_sub(self.estimate()));
        self.changes += tokens(changes);
        self.request.turns.push(turn);
    }

    /// Why it has to be compacted before the next call, if it has to.
    pub fn overflow(&self) -> Option<&'static str> {
        let is_stale = self.changes > VIEWS_OF_CHANGES * self.limits.page_tokens;
        (self.tokens() > self.limits.context_tokens).then_some("length").or(is_stale.then_some("changes"))
    }

    /// The input of the next call, on the high side.
    pub fn tokens(&self) -> u64 {
        self.estimate() + self.shortfall
    }

    /// What the provider counted, or else our estimate.
    pub fn usage(&self, reply: &Reply) -> Usage {
        reply.usage.unwrap_or_else(|| Usage { input: self.estimate(), output: spoken(reply), ..Usage::default() })
    }

    fn estimate(&self) -> u64 {
        let Request { system, tools, opening, turns, .. } = &self.request;
        let tools = tools.iter().map(|tool| tokens(tool.description) + tokens(&tool.parameters.to_string()));
        let turns = turns.iter().map(|Turn { reply, answers, images }| {
            // Reasoning that is sent back counts as input again.
            let said = spoken(reply).max(reply.usage.map_or(0, |usage| usage.output));
            let framing = answers.len() as u64 * TOKENS_AROUND_A_CALL;
            said + framing + tokens(&answers.concat()) + images.len() as u64 * TOKENS_IN_A_PICTURE
        });
        tokens(system) + tokens(opening) + tools.chain(turns).sum::<u64>()
    }
}

fn spoken(reply: &Reply) -> u64 {
    tokens(&reply.text) + reply.calls.iter().map(|call| 10 + tokens(&call.arguments.to_string())).sum::<u64>()
}

/// More than the common tokenizers make of English or JSON, and about what they make of other scripts.
fn tokens(text: &str) -> u64 {
    text.len().div_ceil(3) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn open(context_tokens: u64) -> Result<Conversation, String> {
        let pinned = Pinned { invariants: vec!["Expect not to see \"Oops\"".into()], ..Pinned::default() };
        let mut history = History::default();
        for label in (1..=200).map(|number| number.to_string()) {
            history.push(Taken { label, text: "y".repeat(150), checkpoint: None, is_check: false, held: true });
        }
        Conversation::open(Task::Reach, Limits { context_tokens, ..Limits::default() }, &pinned, &history, "Goal: go")
    }

    #[test]
    fn history_gives_way_and_what_is_pinned_never_does() {
        let mut opened = 0;
        for limit in (1000..4000).step_by(37) {
            let Ok(conversation) = open(limit) else { continue };
            let opening = &conversation.request.opening;
            assert!(conversation.overflow().is_none() && opening.contains("Oops") && opening.ends_with("Goal: go"));
            opened += 1;
        }
        assert!(opened > 40 && open(500).is_err_and(|error| error.contains("over context_tokens = 500")));
    }

    #[test]
    fn length_changes_or_the_providers_count_call_for_compaction() {
        let overflow = |answer: usize, changes: usize, input| {
            let mut conversation = open(8000).unwrap();
            let reply = Reply { usage: Some(Usage { input, ..Usage::default() }), ..Reply::default() };
            conversation.push(Turn { reply, answers: vec!["a".repeat(answer)], images: vec![] }, &"c".repeat(changes));
            conversation.overflow()
        };
        assert_eq!(overflow(900, 900, 0), None);
        assert_eq!(overflow(24_000, 0, 0), Some("length"));
        assert_eq!(overflow(900, 0, 7900), Some("length"));
        assert_eq!(overflow(6000, 6000, 0), Some("changes"));
    }
}
