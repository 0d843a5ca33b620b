//! The rows of tables and their sections, which scripts loop over by the thousand.
//! <https://html.spec.whatwg.org/multipage/tables.html#dom-table-rows>

use surefoot_bindings::{Api, Cx};
use surefoot_dom::{Dom, NodeId, local_name};

/// The rows that were last listed, with the structure version and the element that they were listed for.
#[derive(Default)]
struct LastRows {
    key: Option<(u64, NodeId)>,
    rows: Vec<NodeId>,
}

pub fn register(api: &mut Api) {
    api.function("rowCount", |cx: &Cx, owner: NodeId| with_rows(cx, owner, |rows| rows.len() as u32));
    api.function("rowAt", |cx: &Cx, owner: NodeId, index: u32| {
        with_rows(cx, owner, |rows| rows.get(index as usize).copied())
    });
    api.function("rowIndex", |cx: &Cx, owner: NodeId, row: NodeId| {
        with_rows(cx, owner, |rows| rows.iter().position(|&other| other == row).map_or(-1, |index| index as i32))
    });
}

fn with_rows<T>(cx: &Cx, owner: NodeId, read: impl FnOnce(&[NodeId]) -> T) -> T {
    let (dom, mut last) = (cx.dom(), cx.state::<LastRows>());
    let key = Some((dom.structure_version(), owner));
    if last.key != key {
        *last = LastRows { key, rows: rows_of(&dom, owner) };
    }
    read(&last.rows)
}

/// Head rows, body rows, then foot rows.
fn rows_of(dom: &Dom, owner: NodeId) -> Vec<NodeId> {
    let is_table = dom.is_html(owner, &local_name!("table"));
    let mut groups = [const { Vec::new() }; 3];
    for child in dom.children(owner) {
        let group = match dom.html_name(child) {
            Some(&local_name!("tr")) => {
                groups[1].push(child);
                continue;
            }
            Some(&local_name!("thead")) if is_table => 0,
            Some(&local_name!("tbody")) if is_table => 1,
            Some(&local_name!("tfoot")) if is_table => 2,
            _ => continue,
        };
        groups[group].extend(dom.children(child).filter(|&row| dom.is_html(row, &local_name!("tr"))));
    }
    groups.concat()
}
