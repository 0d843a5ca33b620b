//! Incremental restyling: the journal becomes hints on elements, and one top-down traversal acts on the hints.

mod journal;
mod relations;
mod snapshots;
mod traversal;

use style::context::{
    RegisteredSpeculativePainter, RegisteredSpeculativePainters, SharedStyleContext, StyleSystemOptions,
};
use style::selector_parser::SnapshotMap;
use style::shared_lock::StylesheetGuards;
use style::stylist::Stylist;
use style::traversal_flags::TraversalFlags;
use surefoot_dom::Atom;

pub(crate) use traversal::resolver;

struct NoPainters;

impl RegisteredSpeculativePainters for NoPainters {
    fn get(&self, _: &Atom) -> Option<&dyn RegisteredSpeculativePainter> {
        None
    }
}

pub(crate) fn with_shared_context<R>(
    stylist: &Stylist,
    snapshot_map: &SnapshotMap,
    run: impl FnOnce(&SharedStyleContext) -> R,
) -> R {
    let guard = crate::prefs::lock().read();
    run(&SharedStyleContext {
        stylist,
        visited_styles_enabled: false,
        options: StyleSystemOptions {
            disable_style_sharing_cache: false,
            dump_style_statistics: false,
            style_statistics_threshold: usize::MAX,
        },
        guards: StylesheetGuards::same(&guard),
        current_time_for_animations: 0.0,
        traversal_flags: TraversalFlags::empty(),
        snapshot_map,
        animations: Default::default(),
        registered_speculative_painters: &NoPainters,
    })
}
