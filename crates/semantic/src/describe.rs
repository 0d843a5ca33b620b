//! Elements as the runner and its messages speak of them.

use surefoot_protocol::{Control, Element};

use crate::Page;
use crate::aria::{Role, takes_text};
use crate::outline::Index;
use crate::words::excerpt;

/// The text of a larger element is cut off here, in bytes.
const MAX_TEXT: usize = 1 << 16;

impl Page<'_> {
    pub(crate) fn describe(&self, index: Index) -> Element {
        let mut text = self.text(index);
        text.truncate(text.floor_char_boundary(MAX_TEXT));
        Element {
            id: self.identify(index),
            tag: self.tag(index).to_owned(),
            role: self.role(index).keyword(),
            name: self.name(index).text.clone(),
            text,
            value: self.value(index),
            chosen: self.chosen(index),
            states: self.states(index),
            control: self.control(index),
            place: self.place(index),
            bounds: self.bounds(index),
        }
    }

    pub(crate) fn control(&self, index: Index) -> Control {
        match self.tag(index) {
            "select" => Control::NativeSelect,
            _ if self.dom.input_type(self.node(index)) == Some("file") => Control::FileInput,
            _ if takes_text(self.dom, self.node(index)) => Control::Text,
            _ => Control::Other,
        }
    }

    /// The nearest scope that a journey could name, or nothing.
    pub(crate) fn place(&self, index: Index) -> String {
        let scope = |outer: Index| {
            let role = self.role(outer);
            if self.is_row(outer) {
                let first = self.leading_runs(outer).next()?;
                return Some(format!("in the row containing \"{}\"", excerpt(&self.join(std::iter::once(first)))));
            }
            let kind = match role {
                _ if role.is_dialog() => return Some("in the dialog".to_owned()),
                _ if role.is_table() => "table",
                _ if self.tag(outer) == "form" => "form",
                Role::Menu | Role::MenuBar => "menu",
                Role::Iframe => "frame",
                _ if role.is_group() || self.tag(outer) == "section" => "section",
                _ => return None,
            };
            let heading =
                || self.headings_in(outer).next().filter(|_| role.is_plain()).map(|heading| &self.name(heading).text);
            let name = Some(&self.name(outer).text).filter(|name| !name.is_empty()).or_else(heading)?;
            Some(format!("in the \"{}\" {kind}", excerpt(name)))
        };
        self.outline.lineage(index).skip(1).find_map(scope).unwrap_or_default()
    }

    pub(crate) fn headings_in(&self, index: Index) -> impl Iterator<Item = Index> {
        self.outline.inside(index).filter(|&inner| self.role(inner) == Role::Heading)
    }

    /// Such as `the "Save" button`.
    pub(crate) fn mention(&self, index: Index) -> String {
        let (role, name) = (self.role(index), &self.name(index).text);
        match name.as_str() {
            "" if role.is_dialog() => "the dialog".to_owned(),
            "" if self.outline.is_blank(&self.entry(index).text) => self.start_tag(index),
            "" => format!("the text \"{}\"", excerpt(&self.text(index))),
            _ if role.is_plain() => format!("\"{}\"", excerpt(name)),
            _ => format!("the \"{}\" {}", excerpt(name), role.keyword()),
        }
    }

    /// Such as `<div class="backdrop">`.
    pub(crate) fn start_tag(&self, index: Index) -> String {
        let shown = ["id", "class", "role"]
            .into_iter()
            .filter_map(|name| Some(format!(" {name}=\"{}\"", excerpt(self.attribute(index, name)?))));
        format!("<{}{}>", self.tag(index), shown.collect::<String>())
    }
}
