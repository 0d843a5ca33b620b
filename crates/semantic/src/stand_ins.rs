//! Inputs that are hidden themselves and drawn by a label or a wrapper.

use crate::Page;
use crate::aria::Role;
use crate::geometry::Area;
use crate::outline::Index;
use crate::sight::Sight;

/// How far above an input its wrapper may be.
const WRAPPER_LEVELS: usize = 4;
/// In pixels. Anything taller is a part of the page rather than a control, unless it is a text editor.
const WRAPPER_HEIGHT: f32 = 120.0;
/// In pixels. A hidden element that is wider is a closed panel, and not there just to hide an input.
const HIDER_WIDTH: f32 = 48.0;

impl Page<'_> {
    /// The elements close around an input that may be all that a person sees of it, innermost first.
    pub(crate) fn wrappers(&self, input: Index) -> impl Iterator<Item = Index> {
        let is_other_field = move |inner: Index| {
            self.is_native_field(inner)
                && inner != input
                && !self.entry(inner).aria_hidden
                && self.sight(inner) == Sight::Seen
        };
        let is_editor = self.tag(input) == "textarea" && self.sight(input) != Sight::Seen;
        let limit = WRAPPER_HEIGHT.max(self.bounds(input).height + WRAPPER_HEIGHT / 2.0);
        self.outline.lineage(input).skip(1).take(WRAPPER_LEVELS).take_while(move |&outer| {
            !matches!(self.tag(outer), "body" | "html" | "form")
                && (is_editor || self.bounds(outer).height <= limit)
                && !self.outline.inside(outer).any(is_other_field)
        })
    }

    pub(crate) fn is_native_field(&self, index: Index) -> bool {
        matches!(self.tag(index), "input" | "select" | "textarea")
    }

    pub(crate) fn may_have_stand_ins(&self, input: Index) -> bool {
        (self.tag(input) == "button" || self.is_native_field(input)) && self.sight(input) != Sight::Seen
    }

    /// What a person sees and works in place of an input that is itself hidden, best first.
    pub(crate) fn stand_ins(&self, input: Index) -> Vec<Index> {
        if !self.may_have_stand_ins(input) {
            return Vec::new();
        }
        let sight = self.sight(input);
        let labels = self.label_indexes(input).filter(|&label| self.sight(label) == Sight::Seen);
        if self.tag(input) == "button" {
            // One that is concealed may be waiting for the pointer; one that is cut away is there for the keyboard.
            return labels.filter(|_| matches!(sight, Sight::Clipped | Sight::OutOfReach | Sight::Empty)).collect();
        }
        let mut wrappers = self.seen_wrappers(input);
        if matches!(self.dom.input_type(self.node(input)), Some("checkbox" | "radio" | "file")) {
            let wrapper =
                wrappers.next().filter(|&wrapper| sight != Sight::NotRendered || self.is_interactive(wrapper));
            return labels.chain(wrapper).collect();
        }
        // A label does not show a field's content; something in the field's place has to.
        let wrapper = wrappers.find(|&wrapper| sight != Sight::Invisible && self.draws(wrapper, input));
        let is_replaced_list = self.tag(input) == "select" && self.bounds(input).is_sliver();
        wrapper.into_iter().chain(labels.filter(|_| is_replaced_list)).collect()
    }

    /// Seen itself, or through its label or wrapper.
    pub(crate) fn is_shown(&self, index: Index) -> bool {
        self.sight(index) == Sight::Seen || !self.stand_ins(index).is_empty()
    }

    fn seen_wrappers(&self, input: Index) -> impl Iterator<Item = Index> {
        let is_seen = |&outer: &Index| self.sight(outer) == Sight::Seen;
        let only_hides_input = move |outer: Index| {
            let is_panel = self.bounds(outer).width > HIDER_WIDTH;
            self.outline.is_blank(&self.entry(outer).text)
                && (!is_panel || self.role(input) == Role::Combobox && self.sight(outer) == Sight::Transparent)
        };
        self.wrappers(input).take_while(move |outer| is_seen(outer) || only_hides_input(*outer)).filter(is_seen)
    }

    fn draws(&self, wrapper: Index, field: Index) -> bool {
        let bounds = self.bounds(field);
        let is_drawing = |inner: Index| {
            let in_place = bounds.is_sliver() || self.bounds(inner).intersection(&bounds).is_some();
            let mut around = self.outline.lineage(inner).take_while(|&outer| outer != wrapper);
            in_place
                && self.sight(inner) == Sight::Seen
                && !self.outline.contains(inner, field)
                && !around.any(|outer| self.tag(outer) == "label" || self.role(outer) == Role::Button)
        };
        (self.role(field) == Role::Combobox && self.tag(field) == "input")
            || self.outline.inside(wrapper).any(is_drawing)
    }
}
