//! The order in which boxes are painted. <https://drafts.csswg.org/css2/#painting-order>

use super::Geometry;
use crate::boxes::{BoxId, Kind, Level, Stacking};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Background,
    NegativeZ(i32),
    Blocks,
    Floats,
    Inlines,
    Positioned(i32),
    TopLayer,
}

/// Compares greater for what is painted later. Each step enters a group that is painted as one: it gives the phase
/// in which that happens, and the group's path in the tree.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PaintOrder(Vec<(Phase, Vec<u32>)>);

impl Geometry<'_> {
    pub(super) fn paint_order(&self, id: BoxId) -> PaintOrder {
        let mut ancestry: Vec<BoxId> = self.tree.ancestors(id).collect();
        ancestry.reverse();
        let (mut steps, mut path) = (Vec::new(), Vec::new());
        // Positioned boxes leave every group up to the nearest real stacking context.
        let mut context = 0;
        let mut own_phase = Phase::Background;
        for pair in ancestry.windows(2) {
            let (parent, current) = (&self.tree[pair[0]], &self.tree[pair[1]]);
            path.push(current.index_in_parent);
            let is_item = matches!(parent.kind, Kind::Flex | Kind::Grid);
            let stacking = match parent.kind {
                Kind::Viewport => Stacking::Context(0),
                _ => current.style.stacking(is_item),
            };
            let group = match stacking {
                _ if parent.kind == Kind::Viewport && current.style.is_in_top_layer => Some(Phase::TopLayer),
                Stacking::Context(z) if z < 0 => Some(Phase::NegativeZ(z)),
                Stacking::Context(z) => Some(Phase::Positioned(z)),
                Stacking::Positioned => Some(Phase::Positioned(0)),
                Stacking::None if current.kind.is_fragmented() => None,
                Stacking::None if is_item || current.style.level == Level::Inline => Some(Phase::Inlines),
                Stacking::None if current.style.level == Level::Float => Some(Phase::Floats),
                Stacking::None if current.kind == Kind::Replaced => Some(Phase::Inlines),
                Stacking::None => None,
            };
            if stacking != Stacking::None {
                steps.truncate(context);
            }
            steps.extend(group.map(|phase| (phase, path.clone())));
            if matches!(stacking, Stacking::Context(_)) {
                context = steps.len();
            }
            own_phase = match group {
                Some(_) => Phase::Background,
                None if current.kind.is_fragmented() => Phase::Inlines,
                None => Phase::Blocks,
            };
        }
        steps.push((own_phase, path));
        PaintOrder(steps)
    }
}
