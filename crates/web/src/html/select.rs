//! <https://html.spec.whatwg.org/#concept-select-option-list>

use surefoot_bindings::{Api, Cx};
use surefoot_dom::{Dom, ElementState, NodeId, local_name};

pub fn register(api: &mut Api) {
    api.function("optionsOf", |cx: &Cx, select: NodeId| options(&cx.dom(), select).collect::<Vec<_>>())
        .function("selectedOptions", |cx: &Cx, select: NodeId| {
            let dom = cx.dom();
            options(&dom, select).filter(|&option| dom.has_state(option, ElementState::CHECKED)).collect::<Vec<_>>()
        })
        .function("selectedIndex", |cx: &Cx, select: NodeId| {
            let dom = cx.dom();
            let index = options(&dom, select).position(|option| dom.has_state(option, ElementState::CHECKED));
            index.map_or(-1, |index| index as i32)
        })
        .function("firstEnabledOption", |cx: &Cx, select: NodeId| {
            let dom = cx.dom();
            options(&dom, select).find(|&option| !dom.has_state(option, ElementState::DISABLED))
        });
}

fn options(dom: &Dom, select: NodeId) -> impl Iterator<Item = NodeId> + '_ {
    dom.descendants(select).filter(|&node| dom.is_html(node, &local_name!("option")))
}
