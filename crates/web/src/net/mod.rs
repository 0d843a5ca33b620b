//! What sockets and `document.cookie` ask of the broker.

use surefoot_bindings::{Api, Bytes, Cx};
use surefoot_protocol::{Answer, Call, FromPage, RequestId, SocketCommand, SocketMessage};

pub fn register(api: &mut Api) {
    api.function("socketSendText", |cx: &Cx, id: u32, text: String| send(cx, id, SocketMessage::Text(text)));
    api.function("socketSendBytes", |cx: &Cx, id: u32, bytes: Bytes| send(cx, id, SocketMessage::Binary(bytes.0)));
    api.function("socketClose", |cx: &Cx, id: u32, code: Option<u32>, reason: String| {
        let code = code.and_then(|code| code.try_into().ok());
        cx.send(FromPage::Socket { id, command: SocketCommand::Close { code, reason } });
    });
    api.function("readCookies", |cx: &Cx, url: String, top_url: String| {
        match cx.call(Call::ReadCookies { url, top_url }) {
            Answer::Cookies(cookies) => cookies,
            _ => String::new(),
        }
    });
    api.function("writeCookie", |cx: &Cx, url: String, top_url: String, cookie: String| {
        cx.call(Call::WriteCookie { url, top_url, cookie });
    });
}

fn send(cx: &Cx, id: RequestId, message: SocketMessage) {
    cx.send(FromPage::Socket { id, command: SocketCommand::Send { cause: cx.cause(), message } });
}
