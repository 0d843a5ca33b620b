//! The ways in which a name can be read, in the order that they are tried.

use std::cell::OnceCell;

use surefoot_dom::ElementState;
use surefoot_protocol::{Control, Kind, Purpose};

use super::{Match, Search};
use crate::Page;
use crate::aria::{Role, is_scripted_link};
use crate::outline::Index;
use crate::words::{Fit, Phrase};

#[derive(Clone, Copy)]
enum Reading {
    /// The accessible name of an element of the wanted kind.
    Name,
    /// Any other words of an element of that kind: a label, placeholder, title or its text.
    OtherWords,
    /// A label or placeholder of whatever the step could work.
    Label,
    /// Any words of an element that is much like the wanted kind.
    Kindred,
    Text,
    /// Text together with what `::before` and `::after` add to it.
    GeneratedText,
    /// A `title` or `alt`.
    Hint,
    FileInput,
}

/// Whether an element with the role can be of the kind.
fn suits(role: Role, kind: Kind) -> bool {
    match kind {
        Kind::Button => role == Role::Button,
        Kind::Link => role == Role::Link,
        Kind::Field => role.is_field() || role.is_plain(),
        Kind::Checkbox => role == Role::Checkbox,
        Kind::Radio => role == Role::Radio,
        Kind::Switch => role == Role::Switch,
        Kind::Tab => role == Role::Tab,
        Kind::Option => role == Role::Option,
        Kind::MenuItem => role == Role::MenuItem,
        Kind::Heading => role == Role::Heading,
        Kind::Row => role == Role::Row,
        Kind::Cell => role.is_data_cell() || role == Role::ColumnHeader,
        Kind::Image => role == Role::Img,
    }
}

impl Page<'_> {
    pub(crate) fn is_of_kind(&self, index: Index, kind: Kind) -> bool {
        let role = self.role(index);
        suits(role, kind)
            && match kind {
                Kind::Link => !is_scripted_link(self.dom, self.node(index)),
                Kind::Field => role.is_field() || self.dom.has_state(self.node(index), ElementState::READ_WRITE),
                _ => true,
            }
    }

    fn is_akin(&self, index: Index, kind: Kind) -> bool {
        match (kind, self.role(index)) {
            (Kind::Button, _) => self.tag(index) == "summary",
            (Kind::MenuItem | Kind::Checkbox, Role::MenuItemCheckbox)
            | (Kind::MenuItem | Kind::Radio, Role::MenuItemRadio) => true,
            (Kind::Cell, Role::RowHeader) | (Kind::Link, Role::Link) => true,
            _ => false,
        }
    }
}

impl Search<'_, '_> {
    /// Whole matches of each reading, and then all matches of each. A reading is made only when its turn comes.
    pub(super) fn tiers<'s>(&'s self, phrase: &'s Phrase) -> impl Iterator<Item = Vec<Match>> + 's {
        use Reading::*;
        let readings: &[Reading] = match (self.target.kind, self.purpose) {
            (Some(Kind::Field), _) | (None, Purpose::Fill | Purpose::Toggle | Purpose::ReadValue | Purpose::Select) => {
                &[Name, Label, OtherWords]
            }
            (Some(_), _) => &[Name, OtherWords, Kindred],
            (None, Purpose::See) => &[Text, GeneratedText],
            (None, Purpose::Upload) => &[FileInput, Name, Label, Text, Hint],
            (None, Purpose::Click | Purpose::Read) => &[Name, Label, Text, Hint, GeneratedText],
        };
        let made = vec![OnceCell::new(); readings.len()];
        (0..2 * readings.len()).map(move |turn| {
            let (at, whole) = (turn % readings.len(), turn < readings.len());
            let matches: &Vec<Match> = made[at].get_or_init(|| self.read(readings[at], phrase));
            matches.iter().filter(|found| !whole || found.fit.is_whole()).copied().collect()
        })
    }

    /// Whether the element is what the target's kind, or else the step, calls for.
    pub(super) fn is_wanted(&self, index: Index) -> bool {
        let (page, role) = (self.page, self.page.role(index));
        match (self.target.kind, self.purpose) {
            (Some(kind), _) => page.is_of_kind(index, kind),
            (None, Purpose::Fill | Purpose::Select | Purpose::ReadValue) => page.is_of_kind(index, Kind::Field),
            (None, Purpose::Toggle) => role.is_toggle(),
            (None, _) => role.is_control() && !is_scripted_link(page.dom, page.node(index)),
        }
    }

    /// A label may be on something that has no fitting role and can still take the step.
    fn could_be_labelled(&self, index: Index) -> bool {
        let page = self.page;
        match (self.target.kind, self.purpose) {
            (None, Purpose::Click | Purpose::Read | Purpose::Upload) => true,
            (_, Purpose::Fill) => {
                page.control(index) == Control::Text
                    || (page.role(index).is_plain() && page.control(self.worked_part(index)) == Control::Text)
            }
            (_, Purpose::Toggle) => page.checked(index).is_some(),
            (_, Purpose::See) => self.is_wanted(index) || page.control(index) == Control::FileInput,
            _ => matches!(page.role(index), Role::Group | Role::RadioGroup) || !page.role(index).is_group(),
        }
    }

    fn read(&self, reading: Reading, phrase: &Phrase) -> Vec<Match> {
        let page = self.page;
        let attributes = |index, names: &[&str]| {
            names.iter().filter_map(|name| phrase.fit_unfolded(page.attribute(index, name)?)).min()
        };
        let name = |index| phrase.fit(&page.name(index).folded);
        let labels = |index| page.label_texts(index).iter().filter_map(|label| phrase.fit_unfolded(label)).min();
        let placeholder = |index| attributes(index, &["placeholder", "aria-placeholder"]);
        let other_words = |index: Index| {
            let is_content = page.control(index) == Control::Text || page.role(index) == Role::ListBox;
            let text = if is_content { None } else { page.text_fit(index, phrase) };
            // An icon's tooltip is no part of the name of the control around it, but is all that a person reads.
            let icons = page.outline.inside(index).take_while(|_| !is_content && page.name(index).text.is_empty());
            let hint = icons.filter_map(|icon| attributes(icon, &["title", "alt", "aria-label"])).min();
            best([labels(index), placeholder(index), attributes(index, &["title"]), text, hint])
        };
        let has_role = |index| !page.entry(index).aria_hidden;
        let fit = |index: Index| match reading {
            Reading::Name if has_role(index) && self.is_wanted(index) => name(index),
            Reading::OtherWords if has_role(index) && self.is_wanted(index) => other_words(index),
            Reading::Kindred if has_role(index) && page.is_akin(index, self.target.kind?) => {
                best([name(index), other_words(index)])
            }
            Reading::Label => {
                // A component passes its placeholder on to the field inside it.
                let own = matches!(page.tag(index), "input" | "textarea") || page.role(index).is_field();
                best([labels(index), own.then(|| placeholder(index)).flatten()])
                    .filter(|_| self.could_be_labelled(index))
            }
            Reading::Hint => attributes(index, &["title", "alt"]),
            Reading::GeneratedText => page.generated_text_fit(index, phrase),
            Reading::FileInput if page.control(index) == Control::FileInput => best([name(index), labels(index)]),
            _ => None,
        };
        let matching = |index| Some(Match { index, fit: fit(index)?, sight: None });
        match (reading, self.target.kind) {
            (Reading::Text, _) => self.text_matches(phrase),
            (Reading::Name, Some(kind)) if self.target.scopes.is_empty() => {
                let roles = page.outline.by_role().iter().filter(|&(&role, _)| suits(role, kind));
                roles.flat_map(|(_, indexes)| indexes).copied().filter_map(matching).collect()
            }
            _ => self.region.indexes().filter_map(matching).collect(),
        }
    }
}

fn best<const N: usize>(fits: [Option<Fit>; N]) -> Option<Fit> {
    fits.into_iter().flatten().min()
}
