//! Makes events for a bundle that has none, from the receipts in its summary and the lines of its log.

use std::collections::{HashMap, VecDeque};

use serde::Deserialize;

use super::{Bundle, Event, EventId, Receipt, Response, Run, Summary, Target, What};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Stored {
    step: String,
    text: String,
    intent: String,
    accepted: bool,
    reason: Option<String>,
    targets: Vec<String>,
    page_ms: u64,
}

#[derive(Default)]
struct Events {
    events: Vec<Event>,
    now: u64,
    /// The steps under way: the event that began each, and its receipt's place in the summary.
    open: Vec<(EventId, usize, Stored)>,
}

pub(super) fn bundle(summary: &Summary, log: &str) -> Bundle {
    let stored = summary.rest.get("receipts").and_then(|receipts| Vec::<Stored>::deserialize(receipts).ok());
    // The log has steps in the order in which they began, and the summary in that in which they ended.
    let mut receipts: HashMap<String, VecDeque<_>> = HashMap::new();
    for (place, receipt) in stored.into_iter().flatten().enumerate().filter(|(_, receipt)| receipt.intent != "finish") {
        let heading = format!("{}. {}", receipt.step, receipt.text.lines().next().unwrap_or_default());
        receipts.entry(heading).or_default().push_back((place, receipt));
    }
    let mut made = Events::default();
    let mut ended = false;
    let verdict =
        What::Verdict { verdict: summary.verdict, failed_step: summary.failed_step, reason: summary.reason.clone() };
    for line in log.lines() {
        if let Some((place, receipt)) = receipts.get_mut(line).and_then(VecDeque::pop_front) {
            if made.end_before(place).is_some_and(|step| summary.failed_step == step.parse().ok()) && !ended {
                made.add(None, verdict.clone());
                ended = true;
            }
            made.begin(place, receipt);
        } else if let Some(line) = line.strip_prefix("  ") {
            made.line(line);
        }
    }
    made.end_before(usize::MAX);
    if !ended {
        made.add(None, verdict);
    }
    let run = Run {
        journey: summary.journey.clone(),
        file: summary.file.clone(),
        seed: summary.seed,
        versions: [("surefoot".into(), summary.surefoot.clone())].into(),
        ..Run::default()
    };
    Bundle { receipts_only: true, ..Bundle::new(run, made.events, Vec::new()) }
}

impl Events {
    fn add(&mut self, cause: Option<EventId>, what: What) -> EventId {
        let id = self.events.len() as EventId;
        let step = self.open.last().map(|(.., receipt)| receipt.step.clone()).unwrap_or_default();
        self.events.push(Event { id, at_ms: self.now, step, cause, what });
        id
    }

    fn begin(&mut self, place: usize, receipt: Stored) {
        let what = What::Step { text: receipt.text.clone(), intent: receipt.intent.clone() };
        self.open.push((self.events.len() as EventId, place, receipt));
        self.add(None, what);
    }

    /// Ends the steps whose receipts come before `place`. Returns the outermost one's label if it was refused.
    fn end_before(&mut self, place: usize) -> Option<String> {
        let mut refused = None;
        while let Some((begin, _, stored)) = self.open.last().filter(|(_, own, _)| *own < place) {
            let target = |description: &String| Target { description: description.clone(), ..Target::default() };
            let receipt = Receipt {
                accepted: stored.accepted,
                reason: stored.reason.clone(),
                targets: stored.targets.iter().map(target).collect(),
                ..Receipt::default()
            };
            (self.now, refused) = (stored.page_ms, (!stored.accepted).then(|| stored.step.clone()));
            self.add(Some(*begin), What::Receipt(Box::new(receipt)));
            self.open.pop();
        }
        refused
    }

    fn line(&mut self, line: &str) {
        let step = self.open.last().map(|(begin, ..)| *begin);
        if let Some(frame) = line.strip_prefix("  ") {
            if let Some(What::Exception { stack, .. }) = self.events.last_mut().map(|event| &mut event.what) {
                stack.extend([frame, "\n"]);
            }
        } else if let Some((level, text)) = line.strip_prefix("console.").and_then(|rest| rest.split_once(": ")) {
            self.add(step, What::Console { level: level.into(), text: text.into(), source: None });
        } else if let Some(url) = line.strip_prefix("now at ") {
            self.add(step, What::Navigation { url: url.into(), top_level: true, same_document: false });
        } else if line.starts_with("Uncaught ") {
            self.add(step, What::Exception { message: line.into(), stack: String::new(), source: None });
        } else if let Some((request, response)) = exchange(line) {
            let request = self.add(step, request);
            self.add(Some(request), What::Response(response));
        } else {
            self.add(step, What::Note { text: line.into() });
        }
    }
}

/// From `GET http://… answered 200` or `GET http://… failed: why`.
fn exchange(line: &str) -> Option<(What, Response)> {
    let (method, rest) = line.split_once(' ')?;
    let (url, outcome) = rest.split_once(' ').filter(|(url, _)| url.contains("://"))?;
    let response = match outcome.strip_prefix("failed: ") {
        Some(failure) => Response { failure: Some(failure.into()), ..Response::default() },
        None => Response { status: Some(outcome.strip_prefix("answered ")?.parse().ok()?), ..Response::default() },
    };
    let extension = url.split(['?', '#']).next()?.rsplit_once('.').map(|(_, extension)| extension);
    let (method, destination) = match (method, extension) {
        ("WebSocket", _) => ("GET", "websocket"),
        (_, Some("js" | "mjs")) => (method, "script"),
        (_, Some("css")) => (method, "style"),
        (_, Some("png" | "jpg" | "jpeg" | "gif" | "svg" | "webp" | "ico")) => (method, "image"),
        (_, Some("woff" | "woff2" | "ttf" | "otf")) => (method, "font"),
        _ => (method, "fetch"),
    };
    Some((What::Request { method: method.into(), url: url.into(), destination: destination.into() }, response))
}
