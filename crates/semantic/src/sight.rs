//! What a person could see, if need be by scrolling, and what stands for an input that they cannot.

use surefoot_dom::ElementState;

use crate::Page;
use crate::aria::{Role, is_list_box, is_true};
use crate::geometry::Area;
use crate::outline::{Index, Run};
use crate::rendering::{Display, Reach};

const FAINTEST_OPACITY: f32 = 0.005;
/// How far above an input its wrapper may be, and how tall, in pixels, before it is a part of the page instead.
const WRAPPER_LEVELS: usize = 4;
const WRAPPER_HEIGHT: f32 = 120.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sight {
    Seen,
    Transparent,
    Invisible,
    Clipped,
    OutOfReach,
    Empty,
    InClosedList,
    NotRendered,
}

impl Sight {
    /// It has a place that the pointer could go to, and so might appear when it does.
    pub fn is_concealed(self) -> bool {
        matches!(self, Self::Transparent | Self::Invisible)
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::Seen => "it is visible",
            Self::Transparent => "it is transparent",
            Self::Invisible => "it is hidden by visibility: hidden",
            Self::Clipped => "it is clipped away",
            Self::OutOfReach => "it is off the screen, where no scrolling reaches",
            Self::Empty => "it has no size",
            Self::InClosedList => "it is in a closed list; use Select",
            Self::NotRendered => "it is not displayed",
        }
    }
}

impl From<Reach> for Sight {
    fn from(reach: Reach) -> Self {
        match reach {
            Reach::Reachable => Self::Seen,
            Reach::Clipped => Self::Clipped,
            Reach::OffScreen => Self::OutOfReach,
            Reach::Empty => Self::Empty,
        }
    }
}

impl Page<'_> {
    pub(crate) fn sight(&self, index: Index) -> Sight {
        *self.sights[index].get_or_init(|| {
            let own = self.own_sight(index);
            if own != Sight::Empty {
                return own;
            }
            // What has no size itself shows through what overflows it.
            let entry = self.entry(index);
            let mut runs = self.outline.runs_in(&entry.text).iter();
            if runs.any(|run| !self.outline.is_blank(&run.text) && self.is_run_seen(run)) {
                return Sight::Seen;
            }
            let mut inner = self.outline.inside(index).map(|inner| self.own_sight(inner));
            inner.find(|&sight| sight <= Sight::Invisible).unwrap_or(own)
        })
    }

    fn own_sight(&self, index: Index) -> Sight {
        let entry = self.entry(index);
        if let Some(select) = entry.parent.filter(|&parent| self.tag(parent) == "select") {
            return if is_list_box(self.dom, self.node(select)) {
                self.sight(select)
            } else {
                self.sight(select).max(Sight::InClosedList)
            };
        }
        if entry.look.display == Display::None {
            return Sight::NotRendered;
        }
        self.sight_in(index, self.rendering.reach(entry.node))
    }

    /// The sight of an element, or of text in it, that layout has found to be so far in reach.
    fn sight_in(&self, index: Index, reach: Reach) -> Sight {
        let entry = self.entry(index);
        let frame = self.dom.frame_owner(entry.node).and_then(|frame| self.index_of(frame));
        let paint = match () {
            () if !entry.look.visible => Sight::Invisible,
            () if entry.opacity < FAINTEST_OPACITY => Sight::Transparent,
            () => Sight::Seen,
        };
        paint.max(reach.into()).max(frame.map_or(Sight::Seen, |frame| self.own_sight(frame)))
    }

    pub(crate) fn run_sight(&self, run: &Run) -> Sight {
        let parent = self.entry(run.parent);
        let has_no_boxes =
            self.tag(run.parent) == "option" || self.dom.element(parent.node).is_some_and(|element| element.is_svg());
        let sight = if has_no_boxes {
            self.own_sight(run.parent)
        } else {
            self.sight_in(run.parent, self.rendering.reach(run.node))
        };
        // A background image can be clipped to transparent text, and then draws it.
        let is_filled = || self.outline.lineage(run.parent).any(|outer| self.entry(outer).look.has_background_image);
        if parent.look.transparent_text && !has_no_boxes && !is_filled() {
            sight.max(Sight::Transparent)
        } else {
            sight
        }
    }

    pub(crate) fn is_run_seen(&self, run: &Run) -> bool {
        self.run_sight(run) == Sight::Seen
    }

    /// The elements close around an input that may be all that a person sees of it, innermost first.
    pub(crate) fn wrappers(&self, input: Index) -> impl Iterator<Item = Index> {
        let is_other_field = move |inner: Index| {
            let entry = self.entry(inner);
            matches!(self.tag(inner), "input" | "select" | "textarea")
                && inner != input
                && !entry.aria_hidden
                && self.sight(inner) == Sight::Seen
        };
        let limit = WRAPPER_HEIGHT.max(self.bounds(input).height + WRAPPER_HEIGHT / 2.0);
        self.outline.lineage(input).skip(1).take(WRAPPER_LEVELS).take_while(move |&outer| {
            !matches!(self.tag(outer), "body" | "html" | "form")
                && self.bounds(outer).height <= limit
                && !self.outline.inside(outer).any(is_other_field)
        })
    }

    /// What a person sees and works in place of an input that is itself hidden, best first.
    pub(crate) fn stand_ins(&self, index: Index) -> Vec<Index> {
        let (node, sight) = (self.node(index), self.sight(index));
        if sight == Sight::Seen || !matches!(self.tag(index), "input" | "select" | "textarea") {
            return Vec::new();
        }
        let is_seen = |&other: &Index| self.sight(other) == Sight::Seen;
        let mut labels: Vec<_> = self.label_indexes(index).filter(is_seen).collect();
        let is_clicked = matches!(self.dom.input_type(node), Some("checkbox" | "radio" | "file"));
        if !is_clicked && sight == Sight::Invisible {
            return Vec::new();
        }
        // A label does not show a field's content; something beside the field has to.
        let draws = |wrapper: Index| {
            let is_drawing = |inner: Index| {
                !self.outline.lineage(inner).any(|outer| labels.contains(&outer))
                    && !self.outline.contains(inner, index)
            };
            is_clicked
                || self.role(index) == Role::Combobox
                || self.outline.inside(wrapper).any(|inner| is_seen(&inner) && is_drawing(inner))
        };
        let hides_text = |outer: Index| !is_seen(&outer) && !self.outline.is_blank(&self.entry(outer).text);
        let wrapper =
            self.wrappers(index).take_while(|&outer| !hides_text(outer)).find(|&outer| is_seen(&outer) && draws(outer));
        if !is_clicked && self.tag(index) != "select" {
            labels.clear();
        }
        let wrapper = wrapper.filter(|&wrapper| sight != Sight::NotRendered || self.is_interactive(wrapper));
        if is_clicked {
            labels.into_iter().chain(wrapper).collect()
        } else {
            wrapper.into_iter().chain(labels).collect()
        }
    }

    /// Seen itself, or through its label or wrapper.
    pub(crate) fn is_shown(&self, index: Index) -> bool {
        self.sight(index) == Sight::Seen || !self.stand_ins(index).is_empty()
    }

    pub(crate) fn is_modal(&self, dialog: Index) -> bool {
        self.dom.has_state(self.node(dialog), ElementState::MODAL) || is_true(self.dom, self.node(dialog), "aria-modal")
    }

    /// Of the dialogs among `candidates`, the last that no other covers.
    pub(crate) fn topmost_dialog(&self, candidates: impl Iterator<Item = Index>) -> Option<Index> {
        let is_dialog = |&index: &Index| self.role(index).is_dialog() || self.tag(index) == "dialog";
        let dialogs: Vec<_> = candidates.filter(is_dialog).filter(|&index| self.sight(index) == Sight::Seen).collect();
        let is_uncovered = |&dialog: &Index| {
            dialogs.len() == 1
                || self.hit(self.bounds(dialog).at(0.5, 0.5)).is_some_and(|hit| self.outline.contains(dialog, hit))
        };
        dialogs.iter().copied().rfind(is_uncovered).or(dialogs.last().copied())
    }

    /// The topmost dialog, if the element is neither in it nor over it.
    pub(crate) fn dialog_over(&self, index: Index) -> Option<Index> {
        let dialog = (*self.top_dialog.get_or_init(|| self.topmost_dialog(self.outline.all())))?;
        let surface = self.stand_ins(index).first().copied().unwrap_or(index);
        let reached =
            || self.hit(self.bounds(surface).at(0.5, 0.5)).is_some_and(|hit| self.reaches(hit, index, surface));
        let on_reached_layer = || {
            // An option that is scrolled out of sight is as much on top as its list.
            let list =
                self.outline.lineage(index).find(|&outer| matches!(self.role(outer), Role::ListBox | Role::Menu));
            list.is_some_and(|list| {
                self.hit(self.bounds(list).at(0.5, 0.5)).is_some_and(|hit| self.outline.contains(list, hit))
            })
        };
        (!self.outline.contains(dialog, index) && !reached() && !on_reached_layer()).then_some(dialog)
    }
}
