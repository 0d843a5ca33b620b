//! Phrases that work on the page as it is, for messages and for completion. Each is tried before it is given.

use std::collections::HashMap;

use surefoot_journey::variables::{Texts, substitute};
use surefoot_journey::{Phrase, loose_target};
use surefoot_protocol::{
    Command, Control, Element, Kind, Locator, Purpose, Reply, SceneNode, ScenePart, SemanticId, Target,
};

use crate::evidence::Redactor;
use crate::live::sentence;

const MAX_OFFERS: usize = 4;
const MAX_TRIES: usize = 12;
const MAX_COMPLETIONS: usize = 80;
/// Of a name, only so many characters are compared.
const COMPARED: usize = 120;
/// A candidate that scores this far below the best is not worth offering.
const LAG: f64 = 0.25;

pub(crate) struct Phraser<'a, A> {
    /// Puts a question to the page. None if that has died.
    pub ask: A,
    pub redactor: &'a Redactor,
    /// Variables, which are written in place of their values.
    pub values: Vec<(&'a str, &'a str)>,
    /// Whether a selector will do for what has no name.
    pub selectors: bool,
}

/// What a message ends with, or nothing.
pub(crate) fn offer(phrases: &[String]) -> String {
    if phrases.is_empty() { String::new() } else { format!("{}{}", surefoot_evidence::OFFERS, phrases.join(" or ")) }
}

impl<A: AsyncFnMut(Command) -> Option<Reply>> Phraser<'_, A> {
    /// One for each of several equal candidates.
    pub async fn telling_apart(&mut self, candidates: &[SemanticId], purpose: Purpose) -> Vec<String> {
        let mut phrases = Vec::new();
        for &id in candidates {
            phrases.extend(self.phrase(id, purpose).await);
        }
        phrases
    }

    /// Those of what comes closest to a target that is missing.
    pub async fn instead_of(&mut self, target: &Target, purpose: Purpose) -> Vec<String> {
        let nodes = self.nodes().await;
        let (mut phrases, mut best) = (Vec::<String>::new(), None::<f64>);
        for (score, node) in ranked(&nodes, target, |node| may_take(node, purpose)) {
            if phrases.len() == MAX_OFFERS || best.is_some_and(|best| score < best - LAG) {
                break;
            }
            if let Some(phrase) = self.phrase(node.id, purpose).await.filter(|phrase| !phrases.contains(phrase)) {
                phrases.push(phrase);
                best.get_or_insert(score);
            }
        }
        phrases
    }

    /// The quoted names of the open list's options that come closest to a missing one.
    pub async fn options_instead_of(&mut self, option: &Target) -> Vec<String> {
        let nodes = self.nodes().await;
        let mut names = Vec::new();
        for (_, node) in ranked(&nodes, option, |node| node.role == "option" && node.part == ScenePart::Control) {
            let name = Target { locator: Locator::Name(node.name.clone()), kind: None, ..option.clone() };
            if self.works(Target { kind: Some(Kind::Option), ..name.clone() }, Purpose::Click).await {
                names.extend(self.spelled(&name));
            }
        }
        names
    }

    /// Those that hold all the words of `typed`, which is the start of a phrase or a part of a name.
    pub async fn completing(&mut self, typed: &str, purpose: Purpose) -> Vec<String> {
        let typed = typed.to_lowercase().replace(['“', '”'], "\"");
        let unquoted = if "the ".starts_with(&typed) { "" } else { typed.trim_start_matches("the ") };
        let sought = typed.split('"').nth(1).or(unquoted.split(' ').next()).unwrap_or_default().trim();
        let sought = substitute(sought, |name| self.value_of(name)).unwrap_or_default().to_lowercase();
        let mut nodes = self.nodes().await;
        nodes.retain(|node| may_take(node, purpose));
        let is_control = |node: &SceneNode| node.part == ScenePart::Control;
        let is_named = |node: &SceneNode| node.name.to_lowercase().contains(&sought);
        let only_controls = purpose == Purpose::Click && nodes.iter().any(|node| is_control(node) && is_named(node));
        // One that shows only a number or an icon goes by other words, such as `Go to page 4`.
        let is_wordless = |node: &SceneNode| is_control(node) && !node.name.contains(char::is_alphabetic);
        nodes.retain(|node| (is_named(node) || is_wordless(node)) && (is_control(node) || !only_controls));
        nodes.sort_by_key(|node| (!is_named(node), !node.on_screen));
        let fits = |phrase: &String| typed.split([' ', '"']).all(|word| phrase.to_lowercase().contains(word));
        let mut phrases = Vec::new();
        for node in nodes.iter().take(MAX_COMPLETIONS) {
            let phrase = self.phrase(node.id, purpose).await;
            phrases.extend(phrase.filter(|phrase| fits(phrase) && !phrases.contains(phrase)));
        }
        let continues = |phrase: &String| phrase.to_lowercase().starts_with(&typed);
        if phrases.iter().any(continues) {
            phrases.retain(continues);
        }
        phrases
    }

    /// What is within reach.
    async fn nodes(&mut self) -> Vec<SceneNode> {
        let Some(Reply::Scene(mut scene)) = (self.ask)(Command::Scene).await else { return Vec::new() };
        scene.nodes.truncate(scene.layers().0.len());
        scene.nodes
    }

    async fn phrase(&mut self, id: SemanticId, purpose: Purpose) -> Option<String> {
        let Reply::Targets(targets) = (self.ask)(Command::Designate { id, purpose }).await? else { return None };
        let (phrase, target) = targets.into_iter().find_map(|target| Some((self.spelled(&target)?, target)))?;
        self.works(target, purpose).await.then_some(phrase)
    }

    async fn works(&mut self, target: Target, purpose: Purpose) -> bool {
        matches!((self.ask)(Command::Find { target, purpose }).await, Some(Reply::Found(it)) if takes(&it, purpose))
    }

    /// None unless the words hold no secret, and read back as this very target.
    fn spelled(&self, target: &Target) -> Option<String> {
        let phrase = sentence::phrase(target, &self.values)?;
        let mut read = loose_target(&phrase);
        for text in read.texts() {
            *text = substitute(text, |name| self.value_of(name)).ok()?;
        }
        let plain = Phrase(target).to_string();
        let is_allowed = self.selectors || !matches!(target.locator, Locator::Css(_));
        (read == *target && is_allowed && self.redactor.redact(&plain) == plain).then_some(phrase)
    }

    fn value_of(&self, name: &str) -> Option<String> {
        self.values.iter().find(|(known, _)| *known == name).map(|(_, value)| value.to_string())
    }
}

/// The most promising of the nodes that are `wanted`, by their names, their kind and what stands in their row.
fn ranked<'n>(
    nodes: &'n [SceneNode],
    target: &Target,
    wanted: impl Fn(&SceneNode) -> bool,
) -> Vec<(f64, &'n SceneNode)> {
    let mut copy = target.clone();
    let mut scopes: Vec<_> = copy.texts().into_iter().map(|text| text.to_lowercase()).collect();
    // The locator's text is listed last.
    let name = scopes.pop().unwrap_or_default();
    let mut places: HashMap<SemanticId, f64> = HashMap::new();
    for (node, scope) in nodes.iter().flat_map(|node| scopes.iter().map(move |scope| (node, scope))) {
        let holder = if node.part == ScenePart::Group { Some(node.id) } else { node.parent };
        if let Some(best) = holder.map(|holder| places.entry(holder).or_default()) {
            *best = best.max(likeness(scope, &node.name));
        }
    }
    let kind = target.kind.map(|kind| format!("{kind:?}"));
    let score = |node: &SceneNode| {
        let is_kind = kind.as_ref().map(|kind| kind.eq_ignore_ascii_case(&node.role));
        let bonus = |holds: bool, bonus: f64| if holds { bonus } else { 0.0 };
        likeness(&name, &node.name)
            + node.parent.and_then(|parent| places.get(&parent)).map_or(0.0, |place| place / 2.0)
            + bonus(is_kind == Some(true), 0.1)
            + bonus(node.part == ScenePart::Control && kind.is_some(), 0.1)
            + bonus(node.on_screen, 0.01)
    };
    let mut ranked: Vec<_> = nodes.iter().filter(|node| wanted(node)).map(|node| (score(node), node)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.truncate(MAX_TRIES);
    ranked
}

/// From 0 to 1. `words` are in lower case.
fn likeness(words: &str, name: &str) -> f64 {
    let name = name.chars().take(COMPARED).collect::<String>().to_lowercase();
    let holds = |whole: &str, part: &str| part.len() > 2 && whole.contains(part);
    strsim::sorensen_dice(words, &name).max(if holds(&name, words) || holds(words, &name) { 0.7 } else { 0.0 })
}

fn may_take(node: &SceneNode, purpose: Purpose) -> bool {
    let is = |roles: &[&str]| roles.contains(&node.role.as_str());
    let takes_text = is(&["textbox", "searchbox", "spinbutton", "combobox"]);
    match purpose {
        Purpose::Fill => takes_text,
        Purpose::Select => is(&["select", "combobox", "listbox"]),
        Purpose::ReadValue => takes_text || is(&["select", "slider"]),
        Purpose::Toggle => node.states.checked.is_some(),
        Purpose::Upload => is(&["file", "button", "clickable"]),
        Purpose::Click if node.part == ScenePart::Control => true,
        _ => matches!(node.part, ScenePart::Control | ScenePart::Text | ScenePart::Picture) && !node.name.is_empty(),
    }
}

fn takes(element: &Element, purpose: Purpose) -> bool {
    match purpose {
        Purpose::See | Purpose::Read | Purpose::ReadValue => true,
        Purpose::Fill => element.control == Control::Text && !element.states.read_only && !element.states.disabled,
        _ => !element.states.disabled,
    }
}
