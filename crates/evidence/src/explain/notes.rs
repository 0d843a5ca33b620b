//! Facts beside the chain that a person would look up next.

use std::collections::HashSet;

use super::case::{Call, Case, is_routine};
use super::sight::{near_miss, scope};
use super::subject::Subject;
use super::suspects::{Suspect, carries, is_let_down, is_thrown};
use super::wording::{mentions, text_of};
use super::{FaultKind, Line};
use crate::bundle::{Event, What};

const MAX_NOTES: usize = 4;

/// It is given the chain, so as not to repeat it.
type Note = fn(&Case, &[Line]) -> Option<Line>;

pub(super) fn gather(case: &Case, suspect: &Suspect, chain: &[Line]) -> Vec<Line> {
    let is_told = |id| chain.iter().any(|line| line.event == Some(id));
    let context: &[Note] = match (&case.subject, &suspect.fault) {
        (Subject::Download, _) => &[last_write],
        (Subject::Covered(_), _) => &[],
        (_, Some(fault)) if fault.kind != FaultKind::Element => &[],
        _ => &[instead, unshown, socket, last_write, other_requests],
    };
    let context = context.iter().filter_map(|note| note(case, chain));
    let notes = code(case, suspect).into_iter().chain(complaint(case, &is_told)).chain(context);
    notes.chain(other_failure(case, &is_told)).take(MAX_NOTES).collect()
}

fn code(case: &Case, suspect: &Suspect) -> Option<Line> {
    let event = case.bundle.event(suspect.event?)?;
    let (What::Exception { source, .. } | What::Console { source, .. }) = &event.what else { return None };
    Some(Line::new(format!("That line is: {}", source.as_ref()?.code.as_ref()?), event.id))
}

/// What the page has in place of the missing thing.
fn instead(case: &Case, chain: &[Line]) -> Option<Line> {
    let (page, seen) = (&case.page, case.failed.after);
    if let Some(index) = scope(case) {
        let (node, content) = (&page.nodes[index], case.words.content(page, index));
        let named =
            if node.name.is_empty() || node.role == "row" { String::new() } else { format!(" \"{}\"", node.name) };
        return Some(Line::new(format!("The {}{named} shows: {content}", node.role), seen));
    }
    let (Subject::Missing { .. }, Some(action)) = (&case.subject, case.action) else { return None };
    let before = case.page_before();
    if let Some(node) = near_miss(case).map(|index| &page.nodes[index]) {
        let text = case.words.brief(text_of(node), 120);
        let told = match before.nodes.iter().any(|old| text_of(old) == text_of(node)) {
            true => format!("The page shows \"{text}\", as it did before step {}.", action.label),
            false => format!("The page now shows \"{text}\"."),
        };
        return chain.iter().all(|line| !line.text.contains(&format!("\"{text}\""))).then(|| Line::new(told, seen));
    }
    let known: HashSet<_> = before.nodes.iter().map(|node| node.name.as_str()).collect();
    let mut new: Vec<_> = page
        .nodes
        .iter()
        .filter(|node| !node.name.is_empty() && node.role != "row" && !known.contains(&*node.name))
        .collect();
    new.sort_by_key(|node| !matches!(node.role.as_str(), "alert" | "status" | "heading" | "dialog" | "alertdialog"));
    let texts: Vec<_> = new.iter().take(3).map(|node| format!("\"{}\"", case.words.brief(&node.name, 60))).collect();
    let more = if new.len() > texts.len() { " and more" } else { "" };
    let place = if before.url == page.url { String::new() } else { format!(", at {},", case.words.address(&page.url)) };
    (!texts.is_empty()).then(|| Line::new(format!("The page{place} now shows {}{more}.", texts.join(", ")), seen))
}

/// The server gave the missing text, so it is the page that did not show it.
fn unshown(case: &Case, _: &[Line]) -> Option<Line> {
    let Subject::Missing { text, scopes, .. } = &case.subject else { return None };
    let is_elsewhere = !scopes.is_empty() && case.page.nodes.iter().any(|node| mentions(text_of(node), text));
    let has_it = |call: &&Call| {
        let body = case.bundle.exchange(call.request.id).map_or("", |exchange| exchange.received());
        call.destination == "fetch" && scopes.is_empty() && carries(body, text)
    };
    if is_elsewhere {
        return Some(Line::new(format!("\"{text}\" is on the page, but elsewhere."), case.failed.after));
    }
    let call = case.recent_calls().rfind(has_it)?;
    Some(Line::new(format!("The answer to {} did hold \"{text}\".", case.words.request(call)), call.last_event()))
}

/// The latest socket, if it has stayed closed, or has been silent since the page sent something.
fn socket(case: &Case, _: &[Line]) -> Option<Line> {
    let opened = case.calls.iter().rfind(|call| call.destination == "websocket")?.request.id;
    let since = &case.events[opened as usize..];
    let name = case.words.socket(opened);
    let closed = since.iter().find_map(|event| match event.what {
        What::SocketClosed { socket, by_page, .. } if socket == opened => Some((event, by_page)),
        _ => None,
    });
    let is_new_page =
        |event: &Event| matches!(event.what, What::Navigation { top_level: true, same_document: false, .. });
    if since.iter().any(is_new_page) {
        return None;
    } else if let Some((event, by_page)) = closed {
        let who = if by_page { "The page" } else { "The server" };
        return Some(Line::new(
            format!("{who} closed {name} in step {}, and no other was opened.", event.step),
            event.id,
        ));
    }
    let has_sent = case.recent_calls().any(Call::is_write)
        || case.recent().iter().any(|event| matches!(event.what, What::Frame { sent: true, .. }));
    let has_heard = case.recent().iter().any(|event| matches!(event.what, What::Frame { sent: false, .. }));
    (has_sent && !has_heard).then(|| Line::new(format!("No message came on {name} after that."), opened))
}

/// What the server was last told, since that is what it now answers from. A login is seldom the point.
fn last_write(case: &Case, chain: &[Line]) -> Option<Line> {
    let call = case.calls.iter().rfind(|call| call.is_write() && !is_routine(case.bundle, call.request.id))?;
    let is_told = chain.iter().any(|line| line.event == Some(call.request.id));
    let step = case.bundle.causes(call.request.id).find_map(|link| case.bundle.step_at(link.id))?;
    let (label, deed) = (&step.label, case.words.deed(step));
    let text = format!("The last write was when step {label} {deed}: {}.", case.words.exchange(call));
    (!case.is_login(call) && !is_told && call.request.id < case.start()).then(|| Line::new(text, call.last_event()))
}

fn other_requests(case: &Case, chain: &[Line]) -> Option<Line> {
    let is_untold = |call: &&Call| !chain.iter().any(|line| line.event == Some(call.request.id));
    let others: Vec<_> = case.recent_calls().filter(|call| call.destination == "fetch").filter(is_untold).collect();
    let listed: Vec<_> = others.iter().take(3).map(|call| case.words.exchange(call)).collect();
    let more =
        if others.len() > listed.len() { format!(", and {} more", others.len() - listed.len()) } else { String::new() };
    Some(Line::new(format!("Meanwhile {}{more}.", listed.join(", ")), others.first()?.request.id))
}

/// The first exception, error or warning since the last action.
fn complaint(case: &Case, is_told: &dyn Fn(u32) -> bool) -> Option<Line> {
    let rank = |event: &Event| match &event.what {
        _ if is_thrown(event) => Some(0),
        What::Console { level, .. } => ["error", "warn"].iter().position(|known| known == level).map(|rank| rank + 1),
        _ => None,
    };
    let told: Vec<_> = case.recent().iter().filter(|event| is_told(event.id)).map(|it| case.words.error(it)).collect();
    let complaints = case.recent().iter().filter_map(|event| Some((rank(event)?, event))).take(100);
    let (_, event) =
        complaints.filter(|(_, it)| !told.contains(&case.words.error(it))).min_by_key(|(rank, _)| *rank)?;
    let verb = if matches!(event.what, What::Exception { .. }) { "threw" } else { "logged" };
    Some(Line::new(format!("In step {} the page {verb}: {}", event.step, case.words.error(event)), event.id))
}

/// A server's error at any time, or code that did not load.
fn other_failure(case: &Case, is_told: &dyn Fn(u32) -> bool) -> Option<Line> {
    let is_grave =
        |call: &&Call| call.destination != "fetch" || call.response.is_some_and(|(_, it)| it.status >= Some(500));
    let errors = case.calls.iter().rev().filter(|call| call.is_error() && !is_told(call.request.id)).filter(is_grave);
    let call = errors.take(100).find(|call| is_let_down(case, call))?;
    Some(Line::new(format!("In step {}, {}.", call.request.step, case.words.exchange(call)), call.last_event()))
}
