//! Scrolling until the pointer can reach an element.

use surefoot_bindings::Cx;
use surefoot_dom::NodeId;
use surefoot_layout::ScrollAlignment::{Center, CenterIfNeeded, End, Start};
use surefoot_layout::{Layouts, ScrollAlignment};
use surefoot_protocol::{Point, Reply, SemanticId};
use surefoot_semantic::Aim;
use surefoot_style::Styles;
use surefoot_web::view::announce_scrolls;

use super::read;

/// What covers an element at one place, such as a sticky header or a frozen column, may not at another.
/// Each pair is a vertical and a horizontal alignment.
const ALIGNMENTS: [(ScrollAlignment, ScrollAlignment); 6] = [
    (Center, CenterIfNeeded),
    (End, CenterIfNeeded),
    (Start, CenterIfNeeded),
    (Center, Center),
    (Center, End),
    (Center, Start),
];

#[derive(Default)]
pub(super) struct Pointer {
    /// The top document that it was last moved in, and where to.
    pub place: Option<(NodeId, Point)>,
    /// The latest aim was at something that has yet to appear, so the next move is worth another look.
    pub is_searching: bool,
}

pub(super) fn scroll_into_view(cx: &Cx, document: NodeId, id: SemanticId) -> Result<Reply, String> {
    scroll(cx, read(cx, document, |page| page.surface(id))?, (CenterIfNeeded, CenterIfNeeded));
    Ok(Reply::Done)
}

pub(super) fn aim(cx: &Cx, document: NodeId, id: SemanticId) -> Result<Reply, String> {
    let mut alignments = ALIGNMENTS.into_iter();
    loop {
        match read(cx, document, |page| page.aim(id)) {
            Aim::At(point) => return Ok(Reply::Point(point)),
            Aim::Concealed(point, reason) => return aim_at_concealed(cx, document, id, point, reason),
            Aim::Blocked { surface, reason } => scroll(cx, surface, alignments.next().ok_or(reason)?),
            Aim::Refused(reason) => return Err(reason),
        }
    }
}

fn aim_at_concealed(cx: &Cx, document: NodeId, id: SemanticId, point: Point, reason: &str) -> Result<Reply, String> {
    if cx.state::<Pointer>().place != Some((document, point)) {
        cx.state::<Pointer>().is_searching = true;
        return Ok(Reply::Point(point));
    }
    if read(cx, document, |page| page.note_unrevealed(id)) {
        // The target may now stand for something else, and the runner looks again only after a change.
        cx.dom_mut().touch();
    }
    Err(format!("{reason}, even with the pointer on it"))
}

fn scroll(cx: &Cx, node: NodeId, (block, inline): (ScrollAlignment, ScrollAlignment)) {
    cx.state::<Layouts>().scroll_into_view(&cx.dom(), &cx.state::<Styles>(), node, block, inline);
    announce_scrolls(cx);
}
