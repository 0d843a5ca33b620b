//! Follows an event's causes back to a step, and tells them forwards as one sentence.

use super::Line;
use super::case::{Call, Case};
use super::subject::{Subject, finding};
use super::suspects::Suspect;
use crate::bundle::{Event, State, Verdict, What};

/// Of a longer chain, the start and the end are told.
const MAX_LINKS: usize = 6;

pub(super) fn tell(case: &Case, suspect: &Suspect) -> Vec<Line> {
    let links = suspect.event.map(|event| links(case, event)).unwrap_or_default();
    let mut lines = Vec::new();
    let mut actor = "which";
    for (index, link) in links.iter().enumerate() {
        let Some(text) = clause(case, suspect, link, actor, index == 0) else { continue };
        lines.push(Line::new(text, link.id));
        actor = match link.what {
            What::Request { .. } | What::Frame { .. } => "whose handler",
            _ => "which",
        };
    }
    if lines.len() > MAX_LINKS {
        let skipped = lines.drain(1..lines.len() + 2 - MAX_LINKS).count();
        lines.insert(1, Line::new(format!("which began a chain of {skipped} requests and timers"), None));
    }
    if let [only] = links.as_slice()
        && matches!(only.what, What::Step { .. })
        && only.id != case.failed.begin
    {
        lines.push(Line::new(nothing_more(case), None));
    }
    lines.extend(suspect.then.iter().cloned());
    lines.push(ending(case, suspect.explains, lines.is_empty()));
    let last = lines.len() - 1;
    lines.iter_mut().enumerate().for_each(|(index, line)| line.text.push(if index == last { '.' } else { ',' }));
    lines
}

/// From the root on. What a server sends unasked is a root too.
fn links<'a>(case: &Case<'a>, end: u32) -> Vec<&'a Event> {
    let is_root = |event: &Event| {
        matches!(event.what, What::Step { .. } | What::Frame { sent: false, .. } | What::SocketClosed { .. })
    };
    let mut links = Vec::new();
    for link in case.bundle.causes(end) {
        // Every page loads its document and its code first, which matters only if that went wrong.
        let is_loading = |call: &Call| {
            let is_plain_page = matches!(call.destination, "document" | "iframe") && !call.is_write();
            let is_redirect = call.response.is_some_and(|(_, it)| it.status.is_some_and(|status| status / 100 == 3));
            let has_fetched = || links.iter().any(|later: &&Event| matches!(later.what, What::Request { .. }));
            call.last_event() != end
                && !call.is_error()
                && if is_plain_page { !is_redirect && has_fetched() } else { !call.is_content() }
        };
        if !case.call(link.id).is_some_and(is_loading) {
            links.push(link);
        }
        if is_root(link) {
            break;
        }
    }
    links.reverse();
    links
}

fn clause(case: &Case, suspect: &Suspect, event: &Event, actor: &str, is_first: bool) -> Option<String> {
    let (words, step) = (&case.words, &event.step);
    let actor = if is_first { format!("In step {step} the page") } else { actor.into() };
    let message = |text: &Option<String>| text.as_ref().map_or("bytes".into(), |text| words.brief(text, 100));
    Some(match &event.what {
        What::Step { .. } => format!("Step {step} {}", words.deed(case.bundle.step_at(event.id)?)),
        What::Request { .. } => {
            let call = case.call(event.id)?;
            let redirected = event.cause.and_then(|cause| case.call(cause)?.response?.1.status);
            let verb = match (redirected, call.destination) {
                (Some(300..400), _) => "and so led to".into(),
                (_, "websocket") => format!("{actor} opened"),
                (_, "iframe") => format!("{actor} loaded a frame with"),
                _ => format!("{actor} sent"),
            };
            format!("{verb} {}, which {}", words.request(call), words.outcome(call))
        }
        What::Timer { delay_ms, repeating: false } => format!("{actor} set a timer for {delay_ms} ms"),
        What::Timer { repeating: true, .. } => format!("{actor} set a repeating timer"),
        What::Exception { .. } => format!("{actor} threw {}", words.error(event)),
        What::Console { .. } => format!("{actor} logged {}", words.error(event)),
        What::Mutation { changes, .. } => format!("{actor} {}", words.change(suspect.change.or(changes.first())?)),
        What::Frame { socket, sent: true, text, .. } => {
            format!("{actor} sent {} on {}", message(text), words.socket(*socket))
        }
        What::Frame { socket, text, .. } => {
            format!("In step {step}, {} brought {}", words.socket(*socket), message(text))
        }
        What::SocketClosed { socket, .. } => format!("In step {step}, {} closed", words.socket(*socket)),
        What::Navigation { url, .. } => format!("{actor} went to {}", words.address(url)),
        What::Download { name, bytes, .. } => {
            format!("{} downloaded {name} ({bytes} bytes)", actor.replace("whose handler", "and so"))
        }
        _ => return None,
    })
}

/// For an action that led to no request for content, and to no new text.
fn nothing_more(case: &Case) -> &'static str {
    let action = case.action.unwrap_or(case.failed);
    let is_own = |event: &&Event| event.id > action.begin && case.follows(event.id, action.begin);
    let mutated = case.recent().iter().filter(is_own).any(|event| matches!(event.what, What::Mutation { .. }));
    let lines = |page: &State| page.nodes.iter().map(|it| it.to_string().replace(" [focused]", "")).collect::<Vec<_>>();
    match mutated || lines(&case.page_before()) != lines(&case.page) || case.bundle.receipts_only {
        true => "which sent no request",
        false => "which sent no request and changed nothing on the page",
    }
}

fn ending(case: &Case, follows: bool, stands_alone: bool) -> Line {
    let label = &case.failed.label;
    let step = match (stands_alone, follows) {
        (true, _) => format!("Step {label}"),
        (false, true) => format!("so step {label}"),
        (false, false) => format!("and step {label}"),
    };
    let verb = if case.bundle.verdict() == Some(Verdict::Fail) { "failed" } else { "stopped" };
    let text = match &case.subject {
        Subject::Missing { phrase, .. } if case.failed.acts() => format!("{step} could not find {phrase}"),
        Subject::Missing { phrase, .. } => format!("{step} did not see {phrase}"),
        Subject::Strict(_) if !stands_alone => format!("{step} failed, as the journey is strict"),
        _ => format!("{step} {verb}: {}", case.words.brief(finding(case.reason), 240).trim_end_matches('.')),
    };
    Line::new(text, case.failed.end)
}
