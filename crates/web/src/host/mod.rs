//! What every realm needs from its host: time, chance, the network and documents.

mod chance;
mod documents;
mod event_loop;
mod language;
mod requests;
mod runner;

use surefoot_bindings::Api;

pub use requests::deliver;

pub fn register(api: &mut Api) {
    chance::register(api);
    documents::register(api);
    event_loop::register(api);
    language::register(api);
    requests::register(api);
    runner::register(api);
}
