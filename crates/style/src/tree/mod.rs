//! The DOM as Stylo sees it.
//!
//! Stylo needs a pointer-sized element handle, so [`Node`] is a bare [`NodeId`] that finds the tree through a
//! thread-local set by [`enter`]. This module is the crate's only foreign-interface edge, and holds all its `unsafe`.

mod element;
mod matching;
mod node;
mod table;

use std::cell::Cell;
use std::ptr;

use surefoot_dom::{Dom, NodeId};

pub(crate) use matching::element_state;
pub(crate) use table::{Entry, Published, Table};

thread_local! {
    static CURRENT: Cell<(*const Dom, *const Table)> = const { Cell::new((ptr::null(), ptr::null())) };
}

/// Runs code that uses [`Node`]s. Nothing borrowed through a node may leave `run`.
///
/// Matching selectors for a query needs no table.
pub(crate) fn enter<R>(dom: &Dom, table: Option<&Table>, run: impl FnOnce() -> R) -> R {
    struct Restore((*const Dom, *const Table));
    impl Drop for Restore {
        fn drop(&mut self) {
            CURRENT.set(self.0);
        }
    }
    let _restore = Restore(CURRENT.replace((dom, table.map_or(ptr::null(), ptr::from_ref))));
    run()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub(crate) struct Node(pub NodeId);

impl Node {
    #[inline(always)]
    fn dom<'a>(self) -> &'a Dom {
        // SAFETY: the pointer is null, or borrowed by the `enter` call within which all nodes are used.
        unsafe { CURRENT.get().0.as_ref() }.expect("nodes are used within `enter`")
    }

    #[inline(always)]
    fn table<'a>(self) -> Option<&'a Table> {
        // SAFETY: as in `dom`.
        unsafe { CURRENT.get().1.as_ref() }
    }

    #[inline(always)]
    fn entry<'a>(self) -> Option<&'a Entry> {
        self.table()?.get(self.0)
    }

    #[inline(always)]
    fn data<'a>(self) -> &'a surefoot_dom::Element {
        self.dom().element(self.0).expect("Stylo asks this only of elements")
    }

    fn slice(nodes: &[NodeId]) -> &[Self] {
        // SAFETY: `Node` is a transparent wrapper of `NodeId`.
        unsafe { std::slice::from_raw_parts(nodes.as_ptr().cast(), nodes.len()) }
    }
}
