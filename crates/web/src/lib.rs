//! The Web APIs: native functions here, and the JavaScript in `js/` that is built on them.

mod canvas;
mod crypto;
pub mod cssom;
pub mod dom;
mod encoding;
mod host;
mod html;
mod intl;
mod messaging;
mod net;
mod sources;
mod streams;
mod urls;
pub mod view;
mod wasm;

use surefoot_bindings::Api;

pub use host::deliver;
pub use sources::sources;

pub fn register(api: &mut Api) {
    canvas::register(api);
    crypto::register(api);
    cssom::register(api);
    dom::register(api);
    encoding::register(api);
    host::register(api);
    html::register(api);
    intl::register(api);
    messaging::register(api);
    net::register(api);
    streams::register(api);
    urls::register(api);
    view::register(api);
    wasm::register(api);
}
