//! Accessibility problems that are sure: controls without a name, fields without a label, and faint text.

mod contrast;

use surefoot_protocol::{Reply, Scope};

use crate::Page;
use crate::aria::Role;
use crate::outline::Index;
use crate::rendering::Display;
use crate::words::excerpt;

const MAX_LISTED: usize = 10;

impl Page<'_> {
    pub fn audit(&self, scopes: &[Scope]) -> Reply {
        let Ok(region) = self.region(scopes) else {
            return self.flaw_of_scopes(scopes).map_or(Reply::Missing { nearest: Vec::new() }, Reply::Invalid);
        };
        let nameless: Vec<_> = region.indexes().filter(|&index| self.lacks_a_name(index)).collect();
        let mut faint = Vec::new();
        for run in self.outline.runs.iter().filter(|run| region.contains(run.parent)) {
            if faint.last().is_none_or(|(index, _)| *index != run.parent) {
                faint.extend(self.poor_contrast(run).map(|contrast| (run.parent, contrast)));
            }
        }
        let of_names = nameless.iter().map(|&index| {
            let role = self.role(index);
            let lack = if role.is_field() || role.is_toggle() { "label" } else { "name" };
            format!("the {} {} has no {lack}", role.keyword(), self.located(index, self.start_tag(index)))
        });
        let of_contrast = faint.iter().map(|(index, contrast)| {
            let text = format!("\"{}\"", excerpt(&self.text(*index)));
            format!("the text {} has {contrast}", self.located(*index, text))
        });
        let first = of_names.chain(of_contrast).take(MAX_LISTED).collect();
        Reply::Problems { first, count: (nameless.len() + faint.len()) as u32 }
    }

    fn located(&self, index: Index, words: String) -> String {
        format!("{words} {}", self.place(index)).trim_end().into()
    }

    /// Assistive technology is also told of what is transparent or off the screen.
    fn lacks_a_name(&self, index: Index) -> bool {
        let entry = self.entry(index);
        let is_exposed =
            entry.look.visible && entry.look.display != Display::None && !entry.aria_hidden && !entry.inert;
        let has_own_role = self.attribute(index, "role").is_some();
        let needs_one = match entry.role {
            Role::Option => has_own_role,
            Role::Link => has_own_role || self.attribute(index, "href").is_some(),
            Role::ListBox => !self.is_list_of_a_combobox(index),
            role => role.is_control(),
        };
        // A placeholder is a poor label, but it is read out.
        let has_hint = self.attribute(index, "placeholder").is_some_and(|hint| !hint.trim().is_empty());
        needs_one && is_exposed && !has_hint && self.name(index).text.is_empty() && !self.is_upstaged(index)
    }

    fn is_list_of_a_combobox(&self, list: Index) -> bool {
        let names_it = |index, relation| self.dom.referenced(self.node(index), relation).contains(&self.node(list));
        let mut comboboxes = self.outline.all().filter(|&index| self.role(index) == Role::Combobox);
        comboboxes.any(|index| {
            self.outline.contains(index, list) || names_it(index, "aria-controls") || names_it(index, "aria-owns")
        })
    }
}
