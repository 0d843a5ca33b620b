//! The part of a run that a failure is about: the step that fell short, and the action before it.

use super::Line;
use super::subject::Subject;
use super::wording::Words;
use crate::bundle::{Event, EventId, Response, State, Step, What};
use crate::{Bundle, MARK};

pub(super) struct Case<'a> {
    pub bundle: &'a Bundle,
    pub words: Words<'a>,
    pub failed: &'a Step,
    pub reason: &'a str,
    pub subject: Subject,
    /// The latest step that did something to the page, which may be the failed one.
    pub action: Option<&'a Step>,
    /// All before the failure.
    pub events: &'a [Event],
    /// The page then.
    pub page: State,
    pub calls: Vec<Call<'a>>,
}

/// A request with its outcome.
pub(super) struct Call<'a> {
    pub request: &'a Event,
    pub method: &'a str,
    pub url: &'a str,
    pub destination: &'a str,
    pub response: Option<(EventId, &'a Response)>,
    pub is_cancelled: bool,
}

impl Call<'_> {
    pub fn is_write(&self) -> bool {
        !matches!(self.method, "" | "GET" | "HEAD" | "OPTIONS") && self.destination != "beacon"
    }

    /// For a page or its data, rather than for code, a picture or a socket.
    pub fn is_content(&self) -> bool {
        matches!(self.destination, "document" | "iframe" | "fetch" | "download")
    }

    pub fn is_error(&self) -> bool {
        self.response.is_some_and(|(_, response)| response.is_error())
    }

    /// Its response, if it had one.
    pub fn last_event(&self) -> EventId {
        self.response.map_or(self.request.id, |(id, _)| id)
    }

    pub fn path(&self) -> &str {
        self.url.split(['?', '#']).next().unwrap_or_default()
    }
}

pub(super) fn calls(events: &[Event]) -> Vec<Call<'_>> {
    let mut calls: Vec<Call> = Vec::new();
    for event in events {
        let of = event.cause.and_then(|cause| calls.binary_search_by_key(&cause, |call| call.request.id).ok());
        match (&event.what, of) {
            (What::Request { method, url, destination }, _) => {
                calls.push(Call { request: event, method, url, destination, response: None, is_cancelled: false });
            }
            (What::Response(response), Some(index)) => calls[index].response = Some((event.id, response)),
            (What::Note { .. }, Some(index)) => calls[index].is_cancelled = true,
            _ => {}
        }
    }
    calls
}

impl<'a> Case<'a> {
    /// None if no step fell short.
    pub fn of(bundle: &'a Bundle) -> Option<Self> {
        let failed = bundle.failed_step()?;
        let events = &bundle.events[..=failed.end as usize];
        let reason = crate::without_offers(failed.receipt.as_ref()?.reason.as_deref().unwrap_or_default());
        let subject = Subject::of(reason);
        let has_targets = |step: &Step| step.receipt.as_ref().is_some_and(|receipt| !receipt.targets.is_empty());
        let lacked_its_target = matches!(subject, Subject::Missing { .. } | Subject::Covered(_))
            || ["found ", " equal candidates "].iter().any(|words| reason.contains(words));
        let has_acted = |step: &&Step| {
            let holds_others = next_step(bundle, step).is_some_and(|next| next.depth > step.depth);
            step.acts() && (has_targets(step) || !(holds_others || (step.begin == failed.begin && lacked_its_target)))
        };
        let action = bundle.steps.iter().take_while(|step| step.begin <= failed.begin).filter(has_acted).last();
        let (words, page, calls) = (Words::new(bundle), bundle.state_at(failed.end), calls(events));
        Some(Self { bundle, words, failed, reason, subject, action, events, page, calls })
    }

    /// The first event since the last action began.
    pub fn start(&self) -> EventId {
        self.action.unwrap_or(self.failed).begin
    }

    pub fn recent(&self) -> &'a [Event] {
        &self.events[self.start() as usize..]
    }

    /// The requests since the last action began, but for polls.
    pub fn recent_calls(&self) -> impl DoubleEndedIterator<Item = &Call<'a>> {
        self.calls.iter().filter(|call| call.request.id > self.start() && !is_routine(self.bundle, call.request.id))
    }

    /// The request that an event is, or is the outcome of.
    pub fn call(&self, id: EventId) -> Option<&Call<'a>> {
        let event = self.bundle.event(id)?;
        let request = if matches!(event.what, What::Response(_)) { event.cause? } else { id };
        self.calls.binary_search_by_key(&request, |call| call.request.id).ok().map(|index| &self.calls[index])
    }

    pub fn is_login(&self, call: &Call) -> bool {
        self.bundle.exchange(call.request.id).is_some_and(|exchange| exchange.sent().contains(MARK))
    }

    /// The page before the last action.
    pub fn page_before(&self) -> State {
        self.action.and_then(|action| action.before).map(|id| self.bundle.state_at(id)).unwrap_or_default()
    }

    /// Whether `cause` led to the event, however indirectly.
    pub fn follows(&self, event: EventId, cause: EventId) -> bool {
        self.bundle.causes(event).take(MAX_LINKS).take_while(|link| link.id >= cause).any(|link| link.id == cause)
    }
}

/// A poll makes a chain as long as the run, whose start no longer matters.
const MAX_LINKS: usize = 200;

/// It comes from a timer that repeats, and would have happened whatever the journey did.
pub(super) fn is_routine(bundle: &Bundle, id: EventId) -> bool {
    bundle.causes(id).take(MAX_LINKS).any(|link| matches!(link.what, What::Timer { repeating: true, .. }))
}

fn next_step<'a>(bundle: &'a Bundle, step: &Step) -> Option<&'a Step> {
    bundle.steps.get(bundle.steps.partition_point(|other| other.begin <= step.begin))
}

/// For a run that was killed, or that ended before or between its steps.
pub(super) fn without_a_step(bundle: &Bundle) -> Line {
    let reason = bundle.events.iter().find_map(|event| match &event.what {
        What::Verdict { reason, .. } => Some((reason.as_deref()?, event.id)),
        _ => None,
    });
    match (reason, bundle.steps.last()) {
        (Some((reason, id)), _) => Line::new(format!("No step fell short: {reason}."), id),
        (None, Some(step)) => {
            let when = if step.receipt.is_some() { "after" } else { "during" };
            Line::new(format!("The run was cut off {when} step {}: {}", step.label, step.text), step.begin)
        }
        (None, None) => Line::new("The run was cut off before its first step.", None),
    }
}
