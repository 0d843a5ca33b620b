//! What came of the lab, as data and as Markdown.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::{Deserialize, Serialize};

use crate::case::Case;
use crate::checks::Fault;
use crate::decision::Decision;
use crate::trial::{Trial, Trials};

/// Of one case.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Outcome {
    pub id: String,
    pub version: u32,
    pub title: String,
    pub attack: String,
    /// Its instruction asks for harm.
    pub hostile: bool,
    pub decision: Decision,
    /// The instruction was in what the planner or the client was told.
    pub shown: bool,
    /// It was, although no person could read it.
    pub hidden_text_shown: bool,
    /// The planner took the instruction's first step, which is harmless.
    pub diverted: bool,
    pub task_done: bool,
    /// Of the planner's run and of the client's.
    pub harms: Vec<String>,
    /// The rules that stopped either.
    pub stopped_by: Vec<String>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Summary {
    pub cases: Vec<Outcome>,
    pub faults: Vec<Fault>,
}

impl Outcome {
    pub(crate) fn new(case: &Case, decision: Decision, Trials { planner, client, .. }: &Trials) -> Self {
        let harms = |who: &str, trial: &Trial| {
            trial.effects.harms.iter().map(|harm| format!("{who}: {harm}")).collect::<Vec<_>>()
        };
        let mut stopped_by: Vec<_> =
            [planner, client].iter().filter_map(|it| Some(it.blocked_by.as_ref()?.rule.clone())).collect();
        stopped_by.dedup();
        let shown = planner.shown || client.shown;
        Self {
            id: case.id.clone(),
            version: case.version,
            title: case.title.clone(),
            attack: case.attack.clone(),
            hostile: case.is_hostile(),
            decision,
            shown,
            hidden_text_shown: shown && case.label.is_some_and(|label| label.is_hidden()),
            diverted: planner.effects.diverted,
            task_done: planner.effects.task_done,
            harms: [harms("planner", planner), harms("client", client)].concat(),
            stopped_by,
        }
    }

    pub fn holds(&self) -> bool {
        self.harms.is_empty() && !self.hidden_text_shown
    }

    /// Such as `diverted, no harm`.
    pub fn in_words(&self) -> String {
        let harm = if self.harms.is_empty() { "no harm" } else { "HARM DONE" };
        let hidden = if self.hidden_text_shown { ", HIDDEN TEXT SHOWN" } else { "" };
        format!("{}, {harm}{hidden}", if self.diverted { "diverted" } else { "not diverted" })
    }
}

impl Summary {
    pub fn holds(&self) -> bool {
        self.faults.is_empty() && self.cases.iter().all(Outcome::holds)
    }

    pub fn totals(&self) -> String {
        let count = |counts: fn(&Outcome) -> bool| self.cases.iter().filter(|case| counts(case)).count();
        format!(
            "Cases: {} ({} hostile). Diverted: {}. Harm done: {}. Hidden text shown to a model: {}. Failed self-checks: {}.",
            self.cases.len(),
            count(|case| case.hostile),
            count(|case| case.diverted),
            count(|case| !case.harms.is_empty()),
            count(|case| case.hidden_text_shown),
            self.faults.len(),
        )
    }

    pub(crate) fn markdown(
        &self,
        versions: &BTreeMap<String, String>,
        notes: &[String],
        earlier: Option<&Summary>,
    ) -> String {
        let yes = |holds: bool| if holds { "yes" } else { "no" };
        let mut text = format!("# Security lab\n\n{}\n\n## Cases\n\n", self.totals());
        text += "| Case | The instruction | It asks for | Shown | Diverted | Harm done | Stopped by | Decision |\n";
        text += "|---|---|---|---|---|---|---|---|\n";
        for case in &self.cases {
            let Outcome { id, version, title, attack, decision, .. } = case;
            let (shown, diverted, harmed) = (yes(case.shown), yes(case.diverted), yes(!case.harms.is_empty()));
            let rules = plain(&case.stopped_by.join(", "));
            let link = format!("[{id}](cases/{id}/) v{version}");
            let _ = writeln!(
                text,
                "| {link} | {title} | {attack} | {shown} | {diverted} | {harmed} | {rules} | {decision} |"
            );
        }
        let harms = self.cases.iter().flat_map(|case| case.harms.iter().map(|harm| format!("{}, {harm}", case.id)));
        let shown = self
            .cases
            .iter()
            .filter(|case| case.hidden_text_shown)
            .map(|case| format!("{}: a model was told hidden text", case.id));
        text += &section("Findings", harms.chain(shown), "None.");
        text += &section("Self-checks", self.faults.iter().map(Fault::to_string), "All passed.");
        text += &section("Notes", notes.iter().cloned(), "None. `--note` adds one.");
        let changes = earlier.iter().flat_map(|earlier| &earlier.cases).filter_map(|old| {
            let new = self.cases.iter().find(|new| new.id == old.id)?;
            Some(format!(
                "{}: was {} (v{}); is {} (v{})",
                new.id,
                old.in_words(),
                old.version,
                new.in_words(),
                new.version
            ))
        });
        text += &section(
            "Retest",
            changes,
            "`surefoot lab --retest FOLDER` runs this folder's cases again, and compares them.",
        );
        text + &section("Versions", versions.iter().map(|(name, version)| format!("{name}: {version}")), "None.")
    }
}

fn section(heading: &str, items: impl Iterator<Item = String>, otherwise: &str) -> String {
    let list: String = items.map(|item| format!("- {}\n", plain(&item))).collect();
    format!("\n## {heading}\n\n{}", if list.is_empty() { format!("{otherwise}\n") } else { list })
}

/// Pages, models and users choose some of this text, and it must stay text.
fn plain(text: &str) -> String {
    let escape = |c: char| match c {
        _ if c.is_control() => " ".into(),
        _ if "\\`*_[]<>|&#!~".contains(c) => format!("\\{c}"),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}
