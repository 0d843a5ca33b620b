//! The Web APIs: native functions here, and the JavaScript in `js/` that is built on them.

mod canvas;
mod crypto;
mod encoding;
mod html;
mod intl;
mod messaging;
mod streams;

use surefoot_bindings::Api;

pub fn register(api: &mut Api) {
    canvas::register(api);
    crypto::register(api);
    encoding::register(api);
    html::register(api);
    intl::register(api);
    messaging::register(api);
    streams::register(api);
}
