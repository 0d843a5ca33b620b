//! The arena of boxes, for all documents.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::ops::{Index, IndexMut, Range};
use std::rc::Rc;

use kurbo::Rect;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use stylo_taffy::Atom;
use surefoot_dom::NodeId;
use taffy::{Baselines, DetailedLayoutInfo, Layout};

use super::images::WantedImages;
use super::{BoxStyle, Replaced};
use crate::flow::Cache;
use crate::geometry::Extent;
use crate::inline::{Glyph, Paragraph};
use crate::table::TableGrid;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct BoxId(u32);

impl From<BoxId> for taffy::NodeId {
    fn from(id: BoxId) -> Self {
        u64::from(id.0).into()
    }
}

impl From<taffy::NodeId> for BoxId {
    fn from(id: taffy::NodeId) -> Self {
        Self(u64::from(id) as u32)
    }
}

/// How a box lays out its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// The initial containing block. Its children are the root element and the top layer.
    Viewport,
    /// Holds only block-level boxes; inline content is always wrapped in `Lines`.
    Block,
    /// The anonymous root of an inline formatting context.
    Lines,
    Inline,
    Text,
    /// `<br>`.
    Break,
    Flex,
    Grid,
    Table,
    Caption,
    ColumnGroup,
    Column,
    Section,
    Row,
    Cell,
    /// Sized without regard to children: images, frames, SVG roots and most form controls.
    Replaced,
}

impl Kind {
    pub fn is_table_part(self) -> bool {
        matches!(self, Self::Caption | Self::ColumnGroup | Self::Column | Self::Section | Self::Row | Self::Cell)
    }

    /// Whether the box has one rectangle for each line that it is on.
    pub fn is_fragmented(self) -> bool {
        matches!(self, Self::Inline | Self::Text | Self::Break)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Generated {
    Before,
    After,
    Backdrop,
    Marker,
    /// The text of a pseudo-element or of a control.
    Text,
}

/// What a box stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    Node(NodeId),
    Generated(NodeId, Generated),
    Anonymous,
}

impl Source {
    pub fn node(self) -> Option<NodeId> {
        match self {
            Self::Node(node) => Some(node),
            _ => None,
        }
    }
}

/// What layout needs from the DOM besides style.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Content {
    #[default]
    None,
    Text(Rc<str>),
    Replaced(Replaced),
    Span {
        columns: usize,
        rows: usize,
    },
}

/// The part of an inline box or text that is on one line.
#[derive(Clone, Debug)]
pub(crate) struct Fragment {
    /// In the box's own space.
    pub rect: Rect,
    pub glyphs: Range<usize>,
    /// The place of a block inside the inline box, rather than of a line.
    pub is_block: bool,
}

/// What a formatting context works out from its subtree before it knows its width.
#[derive(Default)]
pub(crate) enum Prepared {
    #[default]
    None,
    Paragraph(Rc<Paragraph>),
    Table(Rc<TableGrid>),
}

/// A box's own space has its origin at the corner of its border box. Fragmented boxes share the space of their
/// `Lines`, moved by relative positioning.
pub(crate) struct LayoutBox {
    pub kind: Kind,
    pub source: Source,
    pub style: BoxStyle,
    pub content: Content,

    pub parent: Option<BoxId>,
    pub index_in_parent: u32,
    /// Among the children that are not out of flow.
    pub index_in_flow: u32,
    pub children: Vec<BoxId>,
    /// The nearest ancestor that is not anonymous.
    pub owner: Option<BoxId>,
    /// The boxes that this one owns, before anonymous boxes were put around them.
    pub owned: Vec<BoxId>,
    pub wrappers: Vec<BoxId>,
    pub depth: u16,

    /// `location` is in the space of the container: see [`LayoutBox::container`].
    pub layout: Layout,
    pub containing_block: Option<BoxId>,
    /// The out-of-flow boxes whose containing block this is.
    pub hoisted: Vec<BoxId>,
    /// Moves a table cell's content down to the row's baseline.
    pub content_shift: f32,
    pub baselines: Baselines,
    pub fragments: Vec<Fragment>,
    pub glyphs: Vec<Glyph>,
    /// Of a `Lines` box.
    pub line_bottoms: SmallVec<[f32; 4]>,
    pub grid: DetailedLayoutInfo<Atom>,

    pub cache: Cache,
    pub prepared: Prepared,
    pub limits_resolved: bool,
    pub extent: Cell<Option<Extent>>,
    invalidated_in: u64,
}

impl LayoutBox {
    /// The box whose space, clip and scrolling this one follows.
    pub fn container(&self) -> Option<BoxId> {
        if self.style.is_out_of_flow() { self.containing_block } else { self.parent }
    }
}

#[derive(Default)]
pub(crate) struct BoxTree {
    boxes: Vec<Option<LayoutBox>>,
    free: Vec<BoxId>,
    by_node: Vec<Option<(NodeId, BoxId)>>,
    /// By owner.
    generated: FxHashMap<(Option<BoxId>, Source), BoxId>,
    /// Counts rounds of invalidation, so that each ancestor is visited once a round.
    round: u64,
    /// The boxes with an `anchor-name`, those placed by anchors, and those that show counters.
    pub anchors: FxHashSet<BoxId>,
    pub anchored: FxHashSet<BoxId>,
    pub counting: FxHashSet<BoxId>,
    pub images: WantedImages,
    /// Something was nested too deep to get a box.
    pub is_cut_short: bool,
    /// By depth, the cells whose contents are invalid and whose tables have not been told.
    pub changed_cells: BTreeSet<(u16, BoxId)>,
    /// Some box has been transformed differently, without layout.
    pub has_shifted: bool,
}

impl BoxTree {
    pub fn create(&mut self, kind: Kind, source: Source, style: BoxStyle, owner: Option<BoxId>) -> BoxId {
        let layout_box = LayoutBox {
            kind,
            source,
            style,
            content: Content::None,
            parent: None,
            index_in_parent: 0,
            index_in_flow: 0,
            children: Vec::new(),
            owner,
            owned: Vec::new(),
            wrappers: Vec::new(),
            depth: owner.map_or(0, |owner| self[owner].depth + 1),
            layout: Layout::new(),
            containing_block: None,
            hoisted: Vec::new(),
            content_shift: 0.0,
            baselines: Baselines::NONE,
            fragments: Vec::new(),
            glyphs: Vec::new(),
            line_bottoms: SmallVec::new(),
            grid: DetailedLayoutInfo::None,
            cache: Cache::default(),
            prepared: Prepared::None,
            limits_resolved: false,
            extent: Cell::new(None),
            invalidated_in: 0,
        };
        let id = self.free.pop().unwrap_or_else(|| {
            self.boxes.push(None);
            BoxId(self.boxes.len() as u32 - 1)
        });
        self.boxes[id.0 as usize] = Some(layout_box);
        self.enlist(id);
        if let Source::Node(node) = source {
            if self.by_node.len() <= node.index() {
                self.by_node.resize(node.index() + 1, None);
            }
            self.by_node[node.index()] = Some((node, id));
        } else if source != Source::Anonymous {
            self.generated.insert((owner, source), id);
        }
        id
    }

    /// Puts a box in the sets that its style calls for, and takes it out of the others.
    pub fn enlist(&mut self, id: BoxId) {
        let style = self.boxes[id.0 as usize].as_ref().map(|found| &found.style).filter(|style| !style.is_anonymous);
        for (set, belongs) in [
            (&mut self.anchors, style.is_some_and(|style| crate::anchors::is_anchor(&style.computed))),
            (&mut self.anchored, style.is_some_and(|style| style.unanchored.is_some())),
            (&mut self.counting, style.is_some_and(|style| super::counters::shows_counters(&style.computed))),
        ] {
            if belongs {
                set.insert(id)
            } else {
                set.remove(&id)
            };
        }
    }

    /// Frees a box with all that it owns.
    pub fn destroy(&mut self, id: BoxId) {
        let Some(old) = self.boxes[id.0 as usize].take() else { return };
        self.free.push(id);
        self.changed_cells.remove(&(old.depth, id));
        self.enlist(id);
        if let Some(node) = old.source.node().filter(|&node| self.box_of(node) == Some(id)) {
            self.forget(node);
        }
        if self.generated.get(&(old.owner, old.source)) == Some(&id) {
            self.generated.remove(&(old.owner, old.source));
        }
        for child in old.owned.into_iter().chain(old.wrappers) {
            self.destroy(child);
        }
    }

    pub fn box_of(&self, node: NodeId) -> Option<BoxId> {
        let (known, id) = (*self.by_node.get(node.index())?)?;
        (known == node).then_some(id)
    }

    pub fn owned_box(&self, owner: BoxId, source: Source) -> Option<BoxId> {
        match source {
            Source::Node(node) => self.box_of(node).filter(|&id| self[id].owner == Some(owner)),
            _ => self.generated.get(&(Some(owner), source)).copied(),
        }
    }

    /// Keeps the node's box from being found or reused. Its owner frees it when it next lists its children.
    pub fn forget(&mut self, node: NodeId) {
        if self.box_of(node).is_some() {
            self.by_node[node.index()] = None;
        }
    }

    pub fn set_children(&mut self, parent: BoxId, children: Vec<BoxId>) {
        let mut in_flow = 0;
        for (index, &child) in (0..).zip(&children) {
            self[child].parent = Some(parent);
            self[child].index_in_parent = index;
            self[child].index_in_flow = in_flow;
            in_flow += u32::from(!self[child].style.is_out_of_flow());
        }
        self[parent].children = children;
    }

    /// The box and its ancestors, nearest first.
    pub fn ancestors(&self, id: BoxId) -> impl Iterator<Item = BoxId> {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    pub fn begin_invalidation(&mut self) {
        self.round += 1;
    }

    /// Drops all that was computed for the box, and for its ancestors within the nearest table cell.
    pub fn invalidate(&mut self, id: BoxId) {
        let round = self.round;
        let mut next = Some(id);
        while let Some(layout_box) = next.map(|id| &mut self[id]) {
            layout_box.cache.clear();
            layout_box.prepared = Prepared::None;
            layout_box.limits_resolved = false;
            layout_box.extent.set(None);
            if std::mem::replace(&mut layout_box.invalidated_in, round) == round {
                return;
            }
            next = layout_box.parent.filter(|&parent| !self.defers(parent));
        }
    }

    /// The box has other children now, and is otherwise the same.
    pub fn invalidate_children(&mut self, id: BoxId, had_children: bool) {
        // A table aligns an empty cell differently.
        if !had_children || self[id].children.is_empty() || !self.defers(id) {
            self.invalidate(id);
        }
    }

    /// Notes a cell that is to be laid out before anything around it is invalidated.
    fn defers(&mut self, id: BoxId) -> bool {
        let is_placed_cell = self[id].kind == Kind::Cell && self[id].cache.has_layout();
        if is_placed_cell {
            self.changed_cells.insert((self[id].depth, id));
        }
        is_placed_cell
    }

    /// Drops what the box and its ancestors are known to cover.
    pub fn forget_extents(&mut self, id: BoxId) {
        self.ancestors(id).for_each(|ancestor| self[ancestor].extent.set(None));
        self.has_shifted = true;
    }
}

impl Index<BoxId> for BoxTree {
    type Output = LayoutBox;

    fn index(&self, id: BoxId) -> &LayoutBox {
        self.boxes[id.0 as usize].as_ref().expect("no box refers to a freed box")
    }
}

impl IndexMut<BoxId> for BoxTree {
    fn index_mut(&mut self, id: BoxId) -> &mut LayoutBox {
        self.boxes[id.0 as usize].as_mut().expect("no box refers to a freed box")
    }
}
