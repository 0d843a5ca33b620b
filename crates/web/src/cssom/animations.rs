//! What `js/animations` is built on. Times are milliseconds on the process's clock.

use surefoot_bindings::{Api, Cx, IntoJs, Json, Result, Value};
use surefoot_dom::NodeId;
use surefoot_style::{
    AnimationEvent, AnimationId, Animations, Command, KeyframeInit, PseudoElement, Styles, TimingInit,
};

use super::{pseudo_element, update_style};

pub fn register(api: &mut Api) {
    api.function("beginAnimationFrame", |cx: &Cx, document: NodeId| {
        cx.state::<Styles>().animations.advance(cx.now() as f64 / 1e3);
        update_style(cx, document);
        with_animations(cx, |animations| !animations.frames_due(document).is_empty())
    });
    api.function("takeAnimationEvents", take_events);
    api.function("animationFramesDue", |cx: &Cx, document: NodeId| with_animations(cx, |all| all.frames_due(document)));
    api.function("animationTime", |cx: &Cx| with_animations(cx, |animations| animations.now()));
    api.function("isValidEasing", |_: &Cx, easing: String| surefoot_style::is_valid_easing(&easing));

    api.function("createAnimation", |cx: &Cx, document: NodeId| change(cx, |animations| animations.create(document)));
    api.function("animationStatus", |cx: &Cx, id: AnimationId| Json(with_animations(cx, |all| all.status(id))));
    api.function("controlAnimation", |cx: &Cx, id: AnimationId, command: Json<Command>| -> Result<()> {
        Ok(change(cx, |animations| animations.run(id, command.0))?)
    });
    api.function("setAnimationTiming", |cx: &Cx, id: AnimationId, timing: Json<TimingInit>| {
        change(cx, |animations| animations.set_timing(id, timing.0));
    });
    api.function("setAnimationKeyframes", set_keyframes);
    api.function("relevantAnimations", |cx: &Cx, node: NodeId, subtree: bool| {
        let document = cx.dom().owner_document(node);
        update_style(cx, document);
        let dom = cx.dom();
        let wanted = |target, is_pseudo: bool| {
            if subtree { dom.is_alive(target) && dom.contains(node, target) } else { target == node && !is_pseudo }
        };
        with_animations(cx, |animations| animations.relevant(document, wanted))
    });
}

fn with_animations<T>(cx: &Cx, act: impl FnOnce(&mut Animations) -> T) -> T {
    let mut styles = cx.state::<Styles>();
    styles.set_time(cx.now() as f64 / 1e6);
    act(&mut styles.animations)
}

fn change<T>(cx: &Cx, act: impl FnOnce(&mut Animations) -> T) -> T {
    cx.dom_mut().touch();
    cx.schedule().request_frame();
    with_animations(cx, act)
}

fn set_keyframes(
    cx: &Cx,
    id: AnimationId,
    target: Option<NodeId>,
    pseudo: Option<String>,
    keyframes: Json<Vec<KeyframeInit>>,
) {
    let pseudo = pseudo.as_deref().and_then(pseudo_element);
    change(cx, |animations| animations.set_keyframes(id, target, pseudo, keyframes.0));
}

/// Each event is an array of its target, type, name, elapsed seconds and pseudo-element.
fn take_events(cx: &Cx, document: NodeId) -> Result<Vec<Value>> {
    let (mut events, any_ended) = with_animations(cx, |animations| {
        let live = animations.live_count();
        (animations.take_events(document), animations.live_count() < live)
    });
    if any_ended {
        // The page now looks different, though its tree is the same.
        cx.dom_mut().touch();
    }
    events.retain(|event| cx.dom().is_alive(event.target) && cx.dom().is_connected(event.target));
    let describe = |AnimationEvent { event_type, target, pseudo, name, elapsed_seconds }| {
        let pseudo = match pseudo {
            Some(PseudoElement::Before) => "::before",
            Some(PseudoElement::After) => "::after",
            _ => "",
        };
        let fields = [cx.string(event_type), cx.string(&name), f64::into(elapsed_seconds), cx.string(pseudo)];
        Ok(cx.realm.array([NodeId::into_js(target, cx)?].into_iter().chain(fields).collect()))
    };
    events.into_iter().map(describe).collect()
}
