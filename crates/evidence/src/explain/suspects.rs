//! Chooses the event that a failure's chain leads to. Each rule needs a recorded fact that ties it to the failure.

use super::case::{Call, Case, is_routine};
use super::sight::{likeness, near_miss, stand_in};
use super::subject::{Subject, finding, is_cover};
use super::wording::mentions;
use super::{Fault, FaultKind, Line};
use crate::bundle::{Change, Event, EventId, What};

#[derive(Default)]
pub(super) struct Suspect<'a> {
    /// Where the chain ends.
    pub event: Option<EventId>,
    /// If that is a mutation, the change in it that matters.
    pub change: Option<&'a Change>,
    /// What follows from the chain's end, before the failure.
    pub then: Vec<Line>,
    /// Whether the failure follows from it, rather than coming in spite of it.
    pub explains: bool,
    pub fault: Option<Fault>,
}

pub(super) fn choose<'a>(case: &Case<'a>) -> Suspect<'a> {
    let rules = [strict, cover, exception, failed_request, unanswered, lost_text, download, earlier_trouble, changed];
    let mut suspect = rules.iter().find_map(|rule| rule(case)).unwrap_or_else(|| last_action(case));
    let element = || match &case.subject {
        Subject::Missing { phrase, .. } => format!("{phrase} is missing"),
        _ => case.words.brief(finding(case.reason), 200),
    };
    suspect.fault.get_or_insert_with(|| Fault { kind: FaultKind::Element, what: element(), event: suspect.event });
    suspect
}

fn blame_error<'a>(case: &Case<'a>, event: &Event) -> Suspect<'a> {
    let fault = Fault { kind: FaultKind::Exception, what: case.words.error(event), event: Some(event.id) };
    Suspect { event: Some(event.id), explains: true, fault: Some(fault), ..Suspect::default() }
}

/// The chain goes on to what the page made of the answer.
fn blame_call<'a>(case: &Case<'a>, call: &Call) -> Suspect<'a> {
    let answer = call.last_event();
    let effects = || changes(&case.events[answer as usize..]).filter(|(id, _)| case.follows(*id, answer));
    let shown = effects().rfind(|(_, change)| concerns(case, change));
    let shown = shown.or_else(|| effects().find(|(_, change)| is_news(change))).filter(|_| call.is_error());
    Suspect {
        event: Some(shown.map_or(answer, |(id, _)| id)),
        change: shown.map(|(_, change)| change),
        explains: true,
        fault: Some(Fault { kind: FaultKind::Request, what: case.words.exchange(call), event: Some(answer) }),
        ..Suspect::default()
    }
}

fn changes(events: &[Event]) -> impl DoubleEndedIterator<Item = (EventId, &Change)> {
    events.iter().flat_map(|event| {
        let changes = if let What::Mutation { changes, .. } = &event.what { changes.as_slice() } else { &[] };
        changes.iter().map(|change| (event.id, change))
    })
}

fn is_news(change: &Change) -> bool {
    matches!(change.how.as_str(), "added" | "text") && !change.text.is_empty()
}

/// Whether the change is what the step found wrong.
fn concerns(case: &Case, change: &Change) -> bool {
    match &case.subject {
        // A large part of the page goes at each navigation, and the text may have been there in another role.
        Subject::Missing { text, scopes, .. } => {
            change.how == "removed" && scopes.is_empty() && !change.text.ends_with('…') && mentions(&change.text, text)
        }
        Subject::Wrong(names) => {
            let state = change.how.trim_start_matches("no ").trim_start_matches("aria-").split('=').next();
            let is_named = names.iter().any(|name| mentions(&change.text, name));
            match change.how.as_str() {
                "added" | "text" => is_named && !case.reason.contains(", but it is "),
                "removed" => false,
                _ => (is_named || change.text.is_empty()) && state.is_some_and(|state| case.reason.ends_with(state)),
            }
        }
        _ => false,
    }
}

/// Frameworks catch what a component throws, and log it with its stack.
pub(super) fn is_thrown(event: &Event) -> bool {
    match &event.what {
        What::Console { level, text, .. } => level == "error" && text.contains("\n    at ") && text.contains("Error"),
        what => matches!(what, What::Exception { .. }),
    }
}

fn strict<'a>(case: &Case<'a>) -> Option<Suspect<'a>> {
    let Subject::Strict(problem) = &case.subject else { return None };
    let is_it = |message: &str| problem.starts_with(message.lines().next().unwrap_or(message));
    let thrown =
        case.events.iter().rfind(|event| matches!(&event.what, What::Exception { message, .. } if is_it(message)));
    let answered = || case.calls.iter().rfind(|call| call.is_error() && problem.contains(call.url));
    thrown.map(|event| blame_error(case, event)).or_else(|| Some(blame_call(case, answered()?)))
}

fn cover<'a>(case: &Case<'a>) -> Option<Suspect<'a>> {
    let Subject::Covered(cover) = &case.subject else { return None };
    let added = changes(case.events).rfind(|(_, change)| is_cover(change, cover));
    let fault = Fault { kind: FaultKind::Element, what: cover.clone(), event: added.map(|(id, _)| id) };
    Some(match added {
        Some((id, change)) => {
            Suspect { event: Some(id), change: Some(change), explains: true, fault: Some(fault), ..Suspect::default() }
        }
        None => Suspect { fault: Some(fault), ..last_action(case) },
    })
}

/// Whether an expectation has held since: the app got over it, or the journey was after just that.
fn was_survived(case: &Case, event: EventId) -> bool {
    let mut later = case.bundle.steps.iter().filter(|step| step.end > event && step.end < case.failed.end);
    later.any(|step| step.intent == "assert" && !step.was_refused())
}

/// The first since the last action, unless the page throws the same whatever happens.
fn exception<'a>(case: &Case<'a>) -> Option<Suspect<'a>> {
    let earlier = case.events[..case.start() as usize].iter().filter(|event| is_thrown(event));
    let habits: Vec<_> =
        earlier.filter(|event| was_survived(case, event.id)).take(100).map(|event| case.words.error(event)).collect();
    let is_new = |event: &&Event| is_thrown(event) && !habits.contains(&case.words.error(event));
    let is_beside_the_point = |event: &Event| was_survived(case, event.id) || near_miss(case).is_some();
    let first = case.recent().iter().filter(is_new).take(100).min_by_key(|event| is_routine(case.bundle, event.id))?;
    let is_from_opening = case.action.is_some_and(|action| action.intent == "navigate");
    (!(is_from_opening && is_beside_the_point(first))).then(|| blame_error(case, first))
}

/// The page did not get what it asked for, then or on a later try.
pub(super) fn is_let_down(case: &Case, call: &Call) -> bool {
    let again =
        |other: &Call| other.request.id > call.request.id && (other.method, other.url) == (call.method, call.url);
    call.is_error()
        && !matches!(call.destination, "image" | "font" | "beacon")
        && !case.calls.iter().any(|other| again(other) && other.response.is_some() && !other.is_error())
}

/// A read that answers 401 or 404 is often how an app finds something out.
fn is_grave(call: &Call) -> bool {
    let is_refusal = call.response.is_some_and(|(_, it)| it.failure.is_none() && it.status < Some(500));
    call.is_write() || call.destination != "fetch" || !is_refusal
}

fn failed_request<'a>(case: &Case<'a>) -> Option<Suspect<'a>> {
    let failed = case.recent_calls().filter(|call| call.is_error()).take(100).filter(|call| is_let_down(case, call));
    let worst = failed.min_by_key(|call| (!call.is_write(), !is_grave(call)))?;
    let is_harmless = !is_grave(worst) && (was_survived(case, worst.last_event()) || near_miss(case).is_some());
    (!is_harmless).then(|| blame_call(case, worst))
}

fn unanswered<'a>(case: &Case<'a>) -> Option<Suspect<'a>> {
    let is_awaited = |call: &&Call| call.response.is_none() && !call.is_cancelled;
    let waiting = case.recent_calls().filter(is_awaited).filter(|call| !matches!(call.destination, "image" | "beacon"));
    // A long-poll is always waiting, and has been answered before.
    let is_new = |call: &&Call| !case.calls.iter().any(|other| other.path() == call.path() && other.response.is_some());
    waiting.take(100).find(|call| call.is_write() || is_new(call)).map(|call| blame_call(case, call))
}

/// Whether a body holds the text, as it is or as JSON or a form would write it.
pub(super) fn carries(body: &str, text: &str) -> bool {
    let in_form: String = url::form_urlencoded::byte_serialize(text.as_bytes()).collect();
    let in_json = serde_json::to_string(text).unwrap_or_default();
    // Less than a word would be found anywhere.
    text.chars().filter(|character| character.is_alphabetic()).count() >= 4
        && [text, &in_form, in_json.trim_matches('"')].iter().any(|form| body.contains(form))
}

/// The missing text was sent to the server, and did not come back.
fn lost_text<'a>(case: &Case<'a>) -> Option<Suspect<'a>> {
    let Subject::Missing { text, .. } = &case.subject else { return None };
    let bodies = |call: &Call| case.bundle.exchange(call.request.id);
    let write =
        case.calls.iter().rfind(|call| call.is_write() && bodies(call).is_some_and(|it| carries(it.sent(), text)))?;
    let mut suspect = Suspect { event: Some(write.last_event()), change: None, ..blame_call(case, write) };
    if write.is_error() {
        suspect.then.push(Line::new(format!("and \"{text}\", which it carried, was not sent again"), None));
        return Some(suspect);
    }
    let later = || case.calls.iter().filter(|call| call.request.id > write.last_event() && call.is_content());
    let shared = |call: &&Call| call.path().split('/').zip(write.path().split('/')).take_while(|(a, b)| a == b).count();
    let whole = |call: &&Call| {
        bodies(call).is_some_and(|it| it.response.content.comment.is_none() && !it.received().is_empty())
    };
    let read = later().filter(|call| !call.is_write() && !call.is_error()).filter(whole).max_by_key(shared)?;
    let returned = bodies(read).is_some_and(|it| carries(it.received(), text));
    // A later write, such as a deletion, may have been meant to take it away.
    if returned || later().any(|call| call.is_write() && call.path().starts_with(write.path())) {
        return None;
    }
    let (request, step) = (case.words.request(read), &read.request.step);
    let told = format!("but \"{text}\", which it carried, was not in the answer to {request} in step {step}");
    suspect.then.push(Line::new(told, read.last_event()));
    Some(suspect)
}

fn download<'a>(case: &Case<'a>) -> Option<Suspect<'a>> {
    let is_it =
        |event: &&Event| matches!(&event.what, What::Download { name, .. } if case.reason.contains(name.as_str()));
    let event = case.events.iter().rfind(is_it).filter(|_| case.reason.contains(" was downloaded, "))?;
    let What::Download { text, .. } = &event.what else { return None };
    let wanted = case.failed.receipt.as_ref().and_then(|receipt| receipt.sought.first());
    let nearest = text.iter().zip(wanted).find_map(|(text, wanted)| {
        text.lines().filter(|line| !line.trim().is_empty()).max_by_key(|line| (likeness(line, wanted) * 1000.0) as u32)
    });
    let then =
        nearest.map(|line| Line::new(format!("whose nearest line is \"{}\"", case.words.brief(line, 120)), event.id));
    let call = case.bundle.causes(event.id).take(3).find_map(|link| case.call(link.id));
    let fault = call.and_then(|call| blame_call(case, call).fault);
    Some(Suspect { event: Some(event.id), then: then.into_iter().collect(), explains: true, fault, change: None })
}

/// Before the last action, with no expectation met since; or a socket that has stayed closed.
fn earlier_trouble<'a>(case: &Case<'a>) -> Option<Suspect<'a>> {
    let is_open = |id: EventId| !was_survived(case, id) && id < case.start() && !is_routine(case.bundle, id);
    let write =
        case.calls.iter().rfind(|call| call.is_write()).filter(|call| call.is_error() && is_open(call.last_event()));
    let asset = || case.calls.iter().rfind(|call| call.destination == "script" && call.is_error());
    let call = write.or_else(|| asset().filter(|call| is_open(call.last_event())));
    let thrown = || case.events.iter().rfind(|event| is_thrown(event)).filter(|event| is_open(event.id));
    call.map(|call| blame_call(case, call))
        .or_else(|| Some(blame_error(case, thrown().filter(|_| near_miss(case).is_none())?)))
}

/// The change that took the wanted thing away, or that put the wrong thing there.
fn changed<'a>(case: &Case<'a>) -> Option<Suspect<'a>> {
    let events = if matches!(case.subject, Subject::Missing { .. }) { case.recent() } else { case.events };
    let instead = || {
        let shown = stand_in(case)?;
        changes(case.events).rfind(|(_, change)| is_news(change) && mentions(&change.text, shown))
    };
    let own = changes(events).rfind(|(_, change)| concerns(case, change));
    let (id, change) = instead().filter(|(id, _)| *id > case.start()).or(own)?;
    Some(Suspect { event: Some(id), change: Some(change), explains: true, ..Suspect::default() })
}

/// With nothing plainly wrong, the chain says what the last action did: its write, or else what fed the page.
fn last_action<'a>(case: &Case<'a>) -> Suspect<'a> {
    let Some(action) = case.action else { return Suspect::default() };
    let own = || case.recent_calls().filter(|call| call.is_content() && case.follows(call.request.id, action.begin));
    let latest = changes(case.recent()).rfind(|(id, change)| is_news(change) && case.follows(*id, action.begin));
    let fed =
        || case.bundle.causes(latest?.0).take(20).filter_map(|link| case.call(link.id)).find(|call| call.is_content());
    // After a write that worked, a login above all, what matters is the read that it led to.
    let write = own().find(|call| call.is_write());
    let read = fed().filter(|read| {
        write.is_none_or(|write| case.is_login(write) && case.follows(read.request.id, write.request.id))
    });
    let call = read.or(write).or_else(|| own().next_back());
    let is_effect = |event: &&Event| {
        matches!(event.what, What::Frame { sent: true, .. } | What::Navigation { .. })
            && case.follows(event.id, action.begin)
    };
    let other = || case.recent().iter().find(is_effect).map(|event| event.id);
    match (call.map(Call::last_event).or_else(other), latest) {
        (None, Some((id, change))) => Suspect { event: Some(id), change: Some(change), ..Suspect::default() },
        (event, _) => Suspect { event: event.or(Some(action.begin)), ..Suspect::default() },
    }
}
