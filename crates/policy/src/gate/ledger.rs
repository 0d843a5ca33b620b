//! What a gate keeps of its decisions: for the audit log, the run's report and its bundle.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Gate;
use crate::{Binding, Denial, Dossier, Layer, Stop};

/// Of each list here. The audit log has no such limit.
const MAX_KEPT: usize = 2000;
const MAX_WOULD_BLOCK: usize = 100;
const MAX_TEXT_CHARACTERS: usize = 1000;

#[derive(Default)]
pub(super) struct Ledger {
    pub outcome: Outcome,
    /// The latest navigation that was refused, which the session turns into a verdict.
    pub navigation: Option<Denial>,
    notes: Vec<Note>,
    events: Vec<(String, Value)>,
    seen: BTreeSet<Seen>,
    reported: BTreeSet<String>,
}

/// A run's `policy` in its report.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Outcome {
    /// Its id in the audit log.
    pub run: String,
    pub contracts: Vec<String>,
    pub hash: String,
    pub blocked_by: Option<Denial>,
    /// What contracts in record mode would have refused, or asked about.
    pub would_block: Vec<Denial>,
    pub cancelled: bool,
    /// Writes that had left, and were not answered, when the run was stopped.
    pub unknown_outcome: Vec<String>,
    /// The hash of its last record in the audit log.
    pub audit: Option<String>,
}

/// A line for the run's log.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Note {
    pub text: String,
    pub warns: bool,
}

/// A kind of request that a run made or tried, from which a contract can be drafted.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Seen {
    /// None for the base URL's.
    pub origin: Option<String>,
    /// With its overrides. Empty for a message on a socket.
    pub methods: Vec<String>,
    /// Empty for plain reads, of which only the origin matters.
    pub path: String,
    pub graphql: Vec<String>,
    pub refused_origin: bool,
    /// By a contract, though its origin was allowed.
    #[serde(default)]
    pub refused: bool,
}

impl Gate {
    /// Adds to the audit log. A run under a contract stops if that fails.
    pub fn audit(&self, event: &str, mut details: Value) {
        self.clean_all(&mut details);
        let written = self.policy().audit.as_ref().map(|log| log.append(Some(&self.run().id), event, &details));
        let mut state = self.state();
        if state.ledger.events.len() < MAX_KEPT {
            state.ledger.events.push((event.into(), details));
        }
        match written {
            Some(Ok(hash)) => state.ledger.outcome.audit = Some(hash),
            Some(Err(error)) if self.policy().has_rules() => {
                let reason = format!("the audit log cannot be written: {error}");
                state.halt(Stop::Denied(Denial::new(Layer::Limit, "audit", "the run", reason).into()));
            }
            Some(Err(error)) => state.ledger.note(format!("the audit log cannot be written: {error}"), true),
            None => {}
        }
    }

    /// Stops the run, with the verdict `blocked`.
    pub fn block(&self, denial: Denial) -> Stop {
        let denial = self.cleaned(denial);
        self.audit("denied", json!(denial));
        self.state().halt(Stop::Denied(denial.into()))
    }

    /// The same for a rule of `binding`, unless that is in record mode.
    pub fn enforce(&self, binding: &Binding, denial: Denial) -> Result<(), Stop> {
        let denial = denial.of(&binding.name);
        if binding.contract.is_enforced() {
            return Err(self.block(denial));
        }
        self.record_only(denial);
        Ok(())
    }

    pub(super) fn record_only(&self, denial: Denial) {
        let denial = self.cleaned(denial);
        let Denial { what, reason, rule, policy, .. } = &denial;
        if self.report_once(
            "would_deny",
            &denial,
            Some(format!("policy would stop {what}: {reason} (rule {rule} of {policy})")),
        ) {
            let would_block = &mut self.state().ledger.outcome.would_block;
            would_block.extend((would_block.len() < MAX_WOULD_BLOCK).then_some(denial));
        }
    }

    /// For a refusal that a page may bring about again and again. True the first time.
    pub(super) fn report_once(&self, event: &str, denial: &Denial, warning: Option<String>) -> bool {
        let key = format!("{event} {denial}");
        let is_new = {
            let reported = &mut self.state().ledger.reported;
            reported.len() < MAX_KEPT && reported.insert(key)
        };
        if is_new {
            self.audit(event, json!(denial));
            warning.into_iter().for_each(|warning| self.note(&warning, true));
        }
        is_new
    }

    pub fn note(&self, text: &str, warns: bool) {
        let text = self.clean(text);
        self.state().ledger.note(text, warns);
    }

    pub(super) fn saw(&self, mut seen: Seen) {
        if !self.0.unique.is_empty() {
            seen.path = seen.path.replace(&self.0.unique, "{{unique}}");
        }
        let texts = seen.origin.iter_mut().chain(&mut seen.graphql).chain(&mut seen.methods).chain([&mut seen.path]);
        texts.for_each(|text| *text = self.clean(text));
        let all = &mut self.state().ledger.seen;
        all.extend((all.len() < MAX_KEPT).then_some(seen));
    }

    /// What is new since the last call.
    pub fn take_notes(&self) -> Vec<Note> {
        std::mem::take(&mut self.state().ledger.notes)
    }

    /// The names and details of the events since the last call, as the audit log has them.
    pub fn take_events(&self) -> Vec<(String, Value)> {
        std::mem::take(&mut self.state().ledger.events)
    }

    pub fn dossier(&self) -> Dossier {
        Dossier::new(self.state().ledger.seen.iter().cloned().collect())
    }

    pub(super) fn cleaned(&self, denial: Denial) -> Denial {
        Denial { what: self.clean(&denial.what), reason: self.clean(&denial.reason), ..denial }
    }

    pub(super) fn clean(&self, text: &str) -> String {
        let redact = self.state().redact.clone();
        redact.map_or_else(|| printable(text), |redact| printable(&redact(text)))
    }

    fn clean_all(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.clean(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.clean_all(item)),
            Value::Object(entries) => entries.values_mut().for_each(|item| self.clean_all(item)),
            _ => {}
        }
    }
}

impl Ledger {
    fn note(&mut self, text: String, warns: bool) {
        self.notes.extend((self.notes.len() < MAX_KEPT).then_some(Note { text, warns }));
    }
}

/// Pages choose much of this text, and a person decides by it: nothing in it may move the cursor or turn the line.
pub(super) fn printable(text: &str) -> String {
    let turns = |c: char| matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut characters = text.chars().map(|c| if c.is_control() || turns(c) { '\u{fffd}' } else { c });
    let start: String = characters.by_ref().take(MAX_TEXT_CHARACTERS).collect();
    match characters.count() {
        0 => start,
        more => format!("{start}… and {more} more characters"),
    }
}
