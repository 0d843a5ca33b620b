//! What things are called in a scene: by the words that they show, and only failing that by a few that they do not.

use surefoot_protocol::Control;

use crate::Page;
use crate::outline::{Index, Run};
use crate::words::{fold, tidy};

/// The most words in a name that nobody sees: enough for an icon's label, too few for a paragraph of orders.
const UNSEEN_WORDS: usize = 6;
const UNSEEN_WORDS_OF_A_GROUP: usize = 3;
/// How far into a control its icon is looked for.
const ICON_PARTS: usize = 8;
const CHARACTERS_A_WORD: usize = 8;

fn terse(text: &str, most_words: usize) -> String {
    let text = tidy(text);
    let fits = text.split(' ').count() <= most_words && text.chars().count() <= most_words * CHARACTERS_A_WORD;
    if fits { text } else { String::new() }
}

fn has_words(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}

impl Page<'_> {
    pub(super) fn legible_runs(&self, index: Index) -> impl Iterator<Item = &Run> {
        let runs = self.outline.runs_in(&self.entry(index).text).iter();
        runs.filter(|run| self.outline.is_blank(&run.text) || self.is_legible(run))
    }

    pub(super) fn takes_value(&self, index: Index) -> bool {
        self.role(index).is_field() || self.control(index) == Control::Text
    }

    /// `runs` are the legible texts of the control itself.
    pub(super) fn shown_name(&self, index: Index, runs: &[&Run]) -> String {
        let is_icon = |run: &Run| self.entry(run.parent).look.icon_font;
        let runs = if self.takes_value(index) { &[] } else { runs };
        let own = self.join(runs.iter().copied().filter(|run| !is_icon(run)));
        if has_words(&own) {
            return own;
        }
        let placeholder = ["placeholder", "aria-placeholder"].iter().find_map(|name| self.attribute(index, name));
        let hint = |icon| ["title", "alt", "aria-label"].iter().find_map(|name| self.attribute(icon, name));
        let names = [
            self.shown_label(index),
            self.terse_name(index),
            terse(placeholder.unwrap_or_default(), UNSEEN_WORDS),
            terse(
                self.outline
                    .subtree(index)
                    .take(if self.takes_value(index) { 1 } else { ICON_PARTS })
                    .find_map(hint)
                    .unwrap_or_default(),
                UNSEEN_WORDS,
            ),
        ];
        names.into_iter().find(|name| has_words(name)).unwrap_or_else(|| self.join(runs.iter().copied()))
    }

    /// For a control with no words at all, what its markup calls its icon: `icon trash` from `fa-trash`.
    pub(super) fn icon_name(&self, index: Index) -> Option<String> {
        let parts = || self.outline.subtree(index).take(ICON_PARTS);
        let of_class = |class: &str| {
            let (family, icon) = class.split_once('-')?;
            let is_family =
                matches!(family, "fa" | "bi" | "mdi" | "icon" | "octicon" | "lucide" | "anticon" | "glyphicon");
            let is_style = matches!(icon, "solid" | "regular" | "light" | "brands" | "fw" | "lg" | "sm" | "button");
            (is_family && !is_style).then(|| icon.replace('-', " "))
        };
        let classes = parts().flat_map(|part| self.attribute(part, "class").unwrap_or_default().split_whitespace());
        let marked = parts().filter_map(|part| {
            let by_test = || self.attribute(part, "data-testid")?.strip_suffix("Icon");
            Some(self.attribute(part, "data-icon").or_else(by_test)?.replace('-', " "))
        });
        let mut names = marked.chain(classes.filter_map(of_class)).map(|name| terse(&name, UNSEEN_WORDS_OF_A_GROUP));
        names.find(|name| has_words(name)).map(|name| format!("icon {name}"))
    }

    /// The legible text of its labels.
    fn shown_label(&self, index: Index) -> String {
        let cited = self.dom.referenced(self.node(index), "aria-labelledby");
        let mut labels: Vec<_> = cited.into_iter().filter_map(|label| self.index_of(label)).collect();
        if labels.is_empty() {
            labels.extend(self.label_indexes(index));
        }
        let text = |label| {
            self.join(self.legible_runs(label).filter(|run| label != index && !self.is_inside(run, index, label)))
        };
        tidy(&labels.into_iter().map(text).collect::<Vec<_>>().join(" "))
    }

    /// Whether the text is the content of the control that a label holds.
    fn is_inside(&self, run: &Run, control: Index, label: Index) -> bool {
        self.outline.contains(label, control) && self.outline.contains(control, run.parent)
    }

    pub(super) fn terse_name(&self, index: Index) -> String {
        terse(&self.name(index).text, UNSEEN_WORDS)
    }

    pub(super) fn group_name(&self, index: Index) -> String {
        let label = self.shown_label(index);
        let name = &self.name(index).text;
        let is_caption = || {
            let first = self.legible_runs(index).filter(|run| !self.outline.is_blank(&run.text)).take(1);
            fold(&self.join(first)) == fold(name)
        };
        match () {
            () if !label.is_empty() => label,
            () if name.is_empty() || is_caption() => name.clone(),
            () => terse(name, UNSEEN_WORDS_OF_A_GROUP),
        }
    }

    /// What a person reads in a field.
    pub(super) fn shown_content(&self, index: Index, runs: &[&Run]) -> Option<String> {
        let value = match self.tag(index) {
            _ if !self.takes_value(index) => return None,
            "select" => self.chosen(index).join(", "),
            _ if self.sensitivity(index).is_some() => "•".repeat(self.value(index)?.len().min(3)),
            "input" | "textarea" => self.value(index)?,
            _ => match self.attribute(index, "aria-valuenow").and_then(|now| now.parse::<f64>().ok()) {
                Some(now) => now.to_string(),
                None => self.join(runs.iter().copied()),
            },
        };
        Some(value).filter(|value| !value.is_empty())
    }
}
