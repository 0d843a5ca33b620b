//! Hands a person's input to the engine's JavaScript, which sends the events.

use surefoot_bindings::{Cx, IntoJs, Value};
use surefoot_dom::NodeId;
use surefoot_protocol::{Micros, Mouse, Reply, SemanticId, UploadFile};
use surefoot_semantic::Aim;

use super::aiming::Pointer;
use super::read;

/// Pages recognise a double click by the dates of its two clicks, which must differ.
const PRESS_TIME: Micros = 1000;

/// Runs one of the input commands. It refuses by returning the reason.
pub(super) fn call(cx: &Cx, name: &str, arguments: &[Value]) -> Result<Reply, String> {
    let answer = cx.call_module("input/commands.js", name, arguments).map_err(|error| cx.report(error)).ok();
    match answer.filter(Value::is_string).and_then(|reason| cx.realm.to_string(&reason).ok()) {
        Some(reason) => Err(reason),
        None => Ok(Reply::Done),
    }
}

pub(super) fn mouse(cx: &Cx, document: NodeId, mouse: Mouse) -> Result<Reply, String> {
    let (name, numbers): (_, [f64; 2]) = match mouse {
        Mouse::Move(point) => {
            let was =
                std::mem::replace(&mut *cx.state(), Pointer { place: Some((document, point)), is_searching: false });
            if was.is_searching {
                cx.dom_mut().touch();
            }
            ("mouseMove", [point.x.into(), point.y.into()])
        }
        Mouse::Down { button, clicks } => {
            cx.schedule().spend(PRESS_TIME);
            ("mouseDown", [button.into(), clicks.into()])
        }
        Mouse::Up { button, clicks } => ("mouseUp", [button.into(), clicks.into()]),
    };
    call(cx, name, &numbers.map(Value::from))
}

pub(super) fn on_field(
    cx: &Cx,
    document: NodeId,
    id: SemanticId,
    name: &str,
    argument: Option<Value>,
) -> Result<Reply, String> {
    let (field, aim) = read(cx, document, |page| (page.element(id), page.aim(id)));
    if let Aim::Concealed(point, reason) = aim {
        // The runner tries again once the page has answered the pointer.
        mouse(cx, document, Mouse::Move(point))?;
        return Err(reason.to_owned());
    }
    let arguments: Vec<_> = std::iter::once(cx.wrap(field?)).chain(argument).collect();
    call(cx, name, &arguments)
}

pub(super) fn choose_files(
    cx: &Cx,
    document: NodeId,
    id: Option<SemanticId>,
    files: &[UploadFile],
) -> Result<Reply, String> {
    let input = id.map(|id| read(cx, document, |page| page.element(id))).transpose()?;
    let parts = |file: &UploadFile| {
        cx.realm.array(vec![cx.realm.bytes(&file.content), cx.string(&file.name), cx.string(&file.media_type)])
    };
    let input = input.into_js(cx).map_err(|_| "it is no longer on the page")?;
    call(cx, "chooseFiles", &[input, cx.realm.array(files.iter().map(parts).collect())])
}
