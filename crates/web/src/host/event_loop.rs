use surefoot_bindings::{Api, Chain, Cx, Value};

pub fn register(api: &mut Api) {
    api.function("schedule", |cx: &Cx, callback: Value, delay_ms: Option<f64>, repeating: bool| {
        // A discarded realm runs no more tasks.
        let realm = cx.in_realm(cx.realm.id())?.realm.id();
        Some(cx.schedule().add(callback, realm, (delay_ms.unwrap_or(0.0) * 1000.0) as u64, repeating) as f64)
    })
    .function("unschedule", |cx: &Cx, id: f64| cx.schedule().cancel(id as u64))
    .function("requestFrame", |cx: &Cx| cx.schedule().request_frame())
    .function("cause", |cx: &Cx| cx.schedule().chain.to_numbers())
    .function("setCause", |cx: &Cx, cause: Vec<u32>| cx.schedule().chain = Chain::from_numbers(&cause))
    .function("clock", |cx: &Cx| cx.schedule().read() as f64 / 1000.0)
    .function("epoch", |cx: &Cx| cx.schedule().epoch_ms());
}
