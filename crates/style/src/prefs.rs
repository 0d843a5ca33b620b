//! Stylo's process-wide settings, and the lock that guards its rules.

use std::sync::Once;

use style::servo_arc::Arc;
use style::shared_lock::{Locked, SharedRwLock, StylesheetGuards};
use style::thread_state::{self, ThreadState};
use stylo_static_prefs::set_pref;

thread_local! {
    static LOCK: &'static SharedRwLock = {
        enable_features();
        thread_state::initialize(ThreadState::LAYOUT);
        Box::leak(Box::new(SharedRwLock::new()))
    };
}

/// The one lock of this thread. All parsing starts here, so the preferences are set before it.
pub(crate) fn lock() -> &'static SharedRwLock {
    LOCK.with(|lock| *lock)
}

pub(crate) fn locked<T>(value: T) -> Arc<Locked<T>> {
    Arc::new(lock().wrap(value))
}

pub(crate) fn with_guards<R>(read: impl FnOnce(&StylesheetGuards) -> R) -> R {
    read(&StylesheetGuards::same(&lock().read()))
}

/// Turns on what Chromium has.
fn enable_features() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        set_pref!("layout.threads", 0);
        set_pref!("layout.unimplemented", true);
        set_pref!("layout.columns.enabled", true);
        set_pref!("layout.container-queries.enabled", true);
        set_pref!("layout.grid.enabled", true);
        set_pref!("layout.variable_fonts.enabled", true);
        set_pref!("layout.writing-mode.enabled", true);
        set_pref!("layout.css.anchor-positioning.enabled", true);
        set_pref!("layout.css.at-scope.enabled", true);
        set_pref!("layout.css.basic-shape-shape.enabled", true);
        set_pref!("layout.css.content.alt-text.enabled", true);
        set_pref!("layout.css.font-tech.enabled", true);
        set_pref!("layout.css.grid-template-subgrid-value.enabled", true);
        set_pref!("layout.css.has-selector.enabled", true);
        set_pref!("layout.css.nth-child-of.enabled", true);
        set_pref!("layout.css.starting-style-at-rules.enabled", true);
        set_pref!("layout.css.style-queries.enabled", true);
        set_pref!("layout.css.tree-counting-functions.enabled", true);
    });
}
