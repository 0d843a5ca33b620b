//! The tree walks behind HTML's elements, forms and focus. Their algorithms are in `js/html`, `js/forms` and `js/focus`.

mod focus;
mod form;
mod image;
mod look_ahead;
mod select;
mod table;
mod validity;

use surefoot_bindings::{Api, Cx};
use surefoot_dom::NodeId;

pub fn register(api: &mut Api) {
    api.function("setCustomStates", |cx: &Cx, element: NodeId, names: Vec<String>| {
        cx.dom_mut().set_custom_states(element, names);
    });
    focus::register(api);
    form::register(api);
    image::register(api);
    look_ahead::register(api);
    select::register(api);
    table::register(api);
    validity::register(api);
}
