//! Requests in flight, and the script function that waits for each.

use rustc_hash::FxHashMap;
use surefoot_bindings::{Api, Bytes, Chain, Cx, IntoJs, Json, Result, Value};
use surefoot_protocol::{Answer, Call, FromPage, NetEvent, Request, RequestId, SocketMessage};

#[derive(Clone)]
struct Waiter {
    handler: Value,
    realm: u32,
    chain: Chain,
    /// How many messages a socket has had.
    messages: u32,
}

#[derive(Default)]
struct Requests {
    waiters: FxHashMap<RequestId, Waiter>,
    last_id: RequestId,
}

pub fn register(api: &mut Api) {
    api.function("startRequest", |cx: &Cx, Json(request): Json<Request>, body: Option<Bytes>, handler: Value| {
        let (request, chain) = numbered(cx, request, body);
        let id = request.id;
        cx.state::<Requests>().waiters.insert(id, Waiter { handler, realm: cx.realm.id(), chain, messages: 0 });
        cx.send(FromPage::Request(request));
        id
    })
    .function("requestNow", |cx: &Cx, Json(request): Json<Request>, body: Option<Bytes>| -> Result<Vec<Vec<Value>>> {
        match cx.call(Call::Fetch(numbered(cx, request, body).0)) {
            Answer::Fetched(events) => events.into_iter().map(|event| arguments(cx, event)).collect(),
            _ => cx.fatal("the runner gave a request the wrong kind of answer"),
        }
    })
    .function("abortRequest", |cx: &Cx, id: u32| {
        if cx.state::<Requests>().waiters.remove(&id).is_some() {
            cx.send(FromPage::Abort(id));
        }
    })
    .function("dataUrl", |_: &Cx, url: String| {
        let parsed = data_url::DataUrl::process(&url).ok()?;
        Some((parsed.mime_type().to_string(), Bytes(parsed.decode_to_vec().ok()?.0)))
    })
    .function("decode", |_: &Cx, Bytes(bytes): Bytes, label: Option<String>| {
        let named = label.and_then(|label| encoding_rs::Encoding::for_label(label.as_bytes()));
        named.unwrap_or(encoding_rs::UTF_8).decode(&bytes).0.into_owned()
    })
    .function("encode", |_: &Cx, text: String| Bytes(text.into_bytes()));
}

fn numbered(cx: &Cx, request: Request, body: Option<Bytes>) -> (Request, Chain) {
    let chain = cx.schedule().chain.through_request();
    let mut requests = cx.state::<Requests>();
    requests.last_id += 1;
    (Request { id: requests.last_id, cause: chain.cause(), body: body.map(|body| body.0), ..request }, chain)
}

/// Runs the task that tells a request's owner what happened. A socket's messages belong to the latest `action`,
/// since they are likely to answer it.
pub fn deliver(cx: &Cx, id: RequestId, event: NetEvent, action: u32) {
    let last = matches!(event, NetEvent::End | NetEvent::Failed(_) | NetEvent::Closed { .. });
    let is_message = matches!(event, NetEvent::Message(_));
    let waiter = {
        let waiters = &mut cx.state::<Requests>().waiters;
        waiters.entry(id).and_modify(|waiter| waiter.messages += u32::from(is_message));
        if last { waiters.remove(&id) } else { waiters.get(&id).cloned() }
    };
    let Some((cx, waiter)) = waiter.and_then(|waiter| Some((cx.in_realm(waiter.realm)?, waiter))) else { return };
    cx.schedule().chain =
        if is_message { Chain::of_action(action).hearing(id, waiter.messages) } else { waiter.chain.hearing(id, 0) };
    cx.run_task(|| Ok(cx.realm.call(&waiter.handler, &Value::UNDEFINED, &arguments(&cx, event)?)?));
}

/// The name of a handler in `core/loader.js`, then what it is called with.
fn arguments(cx: &Cx, event: NetEvent) -> Result<Vec<Value>> {
    Ok(match event {
        NetEvent::Head(head) => vec![cx.string("head"), Json(head).into_js(cx)?],
        NetEvent::Data(bytes) => vec![cx.string("data"), cx.realm.bytes(&bytes)],
        NetEvent::End => vec![cx.string("end")],
        NetEvent::Failed(reason) => vec![cx.string("fail"), cx.string(&reason)],
        NetEvent::Message(SocketMessage::Text(text)) => vec![cx.string("message"), cx.string(&text)],
        NetEvent::Message(SocketMessage::Binary(bytes)) => vec![cx.string("message"), cx.realm.bytes(&bytes)],
        NetEvent::Closed { code, reason, clean } => {
            vec![cx.string("closed"), u32::from(code).into(), cx.string(&reason), clean.into()]
        }
    })
}
