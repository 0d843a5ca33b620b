//! The Web APIs: native functions here, and the JavaScript in `js/` that is built on them.

mod canvas;
mod encoding;
mod html;

use surefoot_bindings::Api;

pub fn register(api: &mut Api) {
    canvas::register(api);
    encoding::register(api);
    html::register(api);
}
