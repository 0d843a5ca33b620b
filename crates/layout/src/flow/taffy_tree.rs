//! The traits through which Taffy's algorithms see the box tree.

use std::iter::{Copied, Map};
use std::slice::Iter;

use stylo_taffy::Atom;
use taffy::{
    BlockContext, DetailedGridInfo, DetailedLayoutInfo, Layout, LayoutBlockContainer, LayoutContainingBlock,
    LayoutFlexboxContainer, LayoutGridContainer, LayoutInput, LayoutOutput, LayoutPartialTree, NodeId,
    TraversePartialTree,
};

use super::{Flow, calc};
use crate::boxes::{BoxId, Style};

impl Flow<'_> {
    fn style_of(&self, id: NodeId) -> &Style {
        &self.tree[id.into()].style.taffy
    }
}

impl TraversePartialTree for Flow<'_> {
    type ChildIter<'a>
        = Map<Copied<Iter<'a, BoxId>>, fn(BoxId) -> NodeId>
    where
        Self: 'a;

    fn child_ids(&self, parent: NodeId) -> Self::ChildIter<'_> {
        self.tree[parent.into()].children.iter().copied().map(NodeId::from)
    }

    fn child_count(&self, parent: NodeId) -> usize {
        self.tree[parent.into()].children.len()
    }

    fn get_child_id(&self, parent: NodeId, index: usize) -> NodeId {
        self.tree[parent.into()].children[index].into()
    }
}

/// Declares a style type and its getter: every algorithm reads the same style.
macro_rules! style_getter {
    ($type:ident, $getter:ident) => {
        type $type<'a>
            = &'a Style
        where
            Self: 'a;

        fn $getter(&self, id: NodeId) -> &Style {
            self.style_of(id)
        }
    };
}

impl LayoutPartialTree for Flow<'_> {
    type CustomIdent = Atom;
    style_getter!(CoreContainerStyle, get_core_container_style);

    fn resolve_calc_value(&self, value: *const (), basis: f32) -> f32 {
        calc(value, basis)
    }

    fn set_unrounded_layout(&mut self, id: NodeId, layout: &Layout) {
        self.place(id.into(), *layout);
    }

    fn compute_child_layout(&mut self, id: NodeId, input: LayoutInput) -> LayoutOutput {
        self.compute(id.into(), input, None)
    }
}

impl LayoutBlockContainer for Flow<'_> {
    style_getter!(BlockContainerStyle, get_block_container_style);
    style_getter!(BlockItemStyle, get_block_child_style);

    fn compute_block_child_layout(
        &mut self,
        id: NodeId,
        input: LayoutInput,
        context: Option<&mut BlockContext<'_>>,
    ) -> LayoutOutput {
        self.compute(id.into(), input, context)
    }
}

impl LayoutFlexboxContainer for Flow<'_> {
    style_getter!(FlexboxContainerStyle, get_flexbox_container_style);
    style_getter!(FlexboxItemStyle, get_flexbox_child_style);
}

impl LayoutGridContainer for Flow<'_> {
    style_getter!(GridContainerStyle, get_grid_container_style);
    style_getter!(GridItemStyle, get_grid_child_style);

    fn set_detailed_grid_info(&mut self, id: NodeId, info: DetailedGridInfo<Atom>) {
        self.tree[id.into()].grid = DetailedLayoutInfo::Grid(Box::new(info));
    }
}

impl LayoutContainingBlock for Flow<'_> {
    style_getter!(OofItemStyle, get_oof_item_style);

    fn clear_hoisted_children(&mut self, id: NodeId) {
        self.tree[id.into()].hoisted.clear();
    }

    fn add_hoisted_children(&mut self, id: NodeId, hoisted: &[NodeId]) {
        for &child in hoisted {
            self.tree[child.into()].containing_block = Some(id.into());
            self.tree[id.into()].hoisted.push(child.into());
        }
    }

    fn get_detailed_layout_info(&self, id: NodeId) -> &DetailedLayoutInfo<Atom> {
        &self.tree[id.into()].grid
    }
}
