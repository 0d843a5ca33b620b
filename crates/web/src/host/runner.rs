//! What the page tells and asks the runner, other than requests.

use serde_json::json;
use surefoot_bindings::{Api, Bytes, Cx, Json};
use surefoot_protocol::{Answer, Call, DialogKind, FromPage, PageEvent, PersonId};

/// The person whom the runner last heard of.
#[derive(Default)]
struct Speaker(PersonId);

pub fn register(api: &mut Api) {
    api.function("setup", |cx: &Cx| {
        let setup = cx.setup();
        Json(json!({
            "locale": setup.locale, "timezone": setup.timezone, "userAgent": setup.user_agent, "diagnose": setup.diagnose,
        }))
    })
    .function("speakFor", |cx: &Cx, person: PersonId| {
        let earlier = std::mem::replace(&mut cx.state::<Speaker>().0, person);
        if earlier != person {
            cx.send(FromPage::Person(person));
        }
    })
    .function("emit", |cx: &Cx, Json(event): Json<PageEvent>| cx.emit(event))
    .function("emitDownload", |cx: &Cx, name: String, url: String, Bytes(content): Bytes| {
        cx.emit(PageEvent::Download { name, url, content });
    })
    .function("dialog", |cx: &Cx, Json(kind): Json<DialogKind>, message: String, default: String| {
        match cx.call(Call::Dialog { kind, message, default }) {
            Answer::Dialog { accepted, text } => Json(json!({ "accepted": accepted, "text": text })),
            _ => cx.fatal("the runner gave a dialog the wrong kind of answer"),
        }
    });
}
