//! Whether a planner's checks are enough to end a goal. A model's word that it is done counts for nothing.

use std::collections::HashSet;

use surefoot_journey::variables::Texts;
use surefoot_journey::{Intent, Step};
use surefoot_planner::Task;
use surefoot_planner::proposal::{Check, Test};
use surefoot_planner::view::quoted;
use surefoot_protocol::{Scene, SceneNode, ScenePart, SemanticId};

use super::dialogue::Dialogue;
use super::sentences::given;
use crate::executor::halt::{Outcome, require};

#[derive(Clone)]
pub(super) struct Proof {
    start: Scene,
    /// Every text that the page has shown since then.
    seen: HashSet<String>,
    pub has_acted: bool,
    remembered: Vec<String>,
    /// The texts of the checks so far.
    checked: Vec<String>,
    /// A check since the last action is of something that was not so at the start.
    is_news: bool,
}

impl Proof {
    pub fn new(start: Scene) -> Self {
        let seen = start.nodes.iter().map(words).collect();
        Self { start, seen, has_acted: false, remembered: Vec::new(), checked: Vec::new(), is_news: false }
    }

    /// `scene` is the page after the step.
    pub fn note(&mut self, step: &Step, scene: &Scene) {
        self.seen.extend(scene.nodes.iter().map(words));
        match &step.intent {
            Intent::Remember { name, .. } => self.remembered.push(name.clone()),
            _ => (self.has_acted, self.is_news) = (true, false),
        }
    }

    pub fn weigh(&mut self, check: &Check, step: &Step, dialogue: &Dialogue, now: &Scene) -> Outcome {
        let plain = |text: &str| folded(&dialogue.values.shown(text));
        let (text, row) = (given(&check.text).map(plain), given(&check.row).map(plain));
        if let (Test::NotSee, Some(row)) = (check.check, &row) {
            require(shows(now, row, None), || "no row has that text, so nothing can be missed in it".into())?;
        }
        let node = |scene: &Scene| {
            let id = dialogue.element(check.id).ok()?;
            scene.nodes.iter().find(|node| node.id == id).map(|node| (words(node), node.states.clone()))
        };
        self.is_news |= match (check.check, &text) {
            (Test::See, Some(text)) => !shows(&self.start, text, row.as_deref()),
            (Test::See, None) => node(&self.start).map(|(words, _)| words) != node(now).map(|(words, _)| words),
            (Test::NotSee, Some(text)) => self.seen.iter().any(|seen| seen.contains(text)),
            (Test::Url, Some(text)) => !folded(&self.start.url).contains(text),
            (Test::Title, Some(text)) => !folded(&self.start.title).contains(text),
            (Test::Rows, _) => rows(&self.start) != rows(now) || self.start.url != now.url,
            // The start has no record of these.
            (Test::Download | Test::Shows, _) => true,
            _ => node(&self.start) != node(now),
        };
        self.checked.extend(step.intent.clone().texts().into_iter().map(|text| plain(text)));
        Ok(())
    }

    pub fn suffices(&self, dialogue: &Dialogue) -> Outcome {
        let goal = dialogue.goal;
        let (particulars, names) = (goal.particulars(), goal.remembers());
        for particular in &particulars {
            let wanted = folded(&dialogue.values.shown(particular));
            require(self.checked.iter().any(|text| mentions(text, &wanted)), || {
                format!("no check has {}, which is expected", quoted(particular, 100))
            })?;
        }
        for name in &names {
            require(self.remembered.contains(name), || format!("`{name}` has not been remembered"))?;
        }
        if dialogue.task == Task::Judge || !names.is_empty() {
            return Ok(());
        }
        require(self.has_acted, || "nothing has been done yet".into())?;
        require(self.is_news || !particulars.is_empty(), || {
            "those checks would have held before the goal began; check what your steps brought about".into()
        })
    }
}

pub(super) fn folded(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

fn words(node: &SceneNode) -> String {
    folded(&format!("{} {}", node.name, node.value.as_deref().unwrap_or_default()))
}

fn rows(scene: &Scene) -> usize {
    scene.nodes.iter().filter(|node| node.part == ScenePart::Row).count()
}

/// All the words of an element and of the row that holds it.
pub(super) fn surroundings(scene: &Scene, element: SemanticId) -> String {
    let holder = |id| scene.nodes.iter().find(|node| node.id == id);
    let around = |node| std::iter::successors(Some(node), move |inner: &&SceneNode| holder(inner.parent?)).take(64);
    let row = holder(element).and_then(|node| around(node).find(|node| node.part == ScenePart::Row));
    let whole = row.map_or(element, |row| row.id);
    let from_it = scene.nodes.iter().skip_while(|node| node.id != whole);
    from_it.take_while(|node| around(node).any(|outer| outer.id == whole)).map(words).collect::<Vec<_>>().join(" ")
}

fn shows(scene: &Scene, text: &str, row: Option<&str>) -> bool {
    match row {
        None => scene.nodes.iter().map(words).collect::<Vec<_>>().join(" ").contains(text),
        Some(row) => (scene.nodes.iter().filter(|node| words(node).contains(row)))
            .any(|node| surroundings(scene, node.id).contains(text)),
    }
}

/// A number is the same however it is grouped, and is not found inside a longer one.
fn mentions(text: &str, wanted: &str) -> bool {
    let number = |text: &str| text.replace(',', "").trim_matches('.').parse::<f64>().ok();
    let mut numbers = text.split(|c: char| !c.is_ascii_digit() && !".,".contains(c));
    match wanted.starts_with(|c: char| c.is_ascii_digit()).then(|| number(wanted)).flatten() {
        Some(value) => numbers.any(|own| number(own) == Some(value)),
        None => text.contains(wanted),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_found_by_its_value() {
        assert!(mentions("total: $7,500.00.", "7500") && mentions("2 of 3", "3"));
        assert!(!mentions("total: $175", "75") && !mentions("3.5", "3"));
    }
}
