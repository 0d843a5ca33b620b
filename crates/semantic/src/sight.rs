//! What a person could see, if need be by scrolling.

use crate::Page;
use crate::aria::is_list_box;
use crate::outline::{Index, Run};
use crate::rendering::{Display, Reach};

const FAINTEST_OPACITY: f32 = 0.005;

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
            // The options of a list take their sight from it, so it cannot take its own from them.
            if own != Sight::Empty || self.tag(index) == "select" {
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

    pub(crate) fn own_sight(&self, index: Index) -> Sight {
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
}
