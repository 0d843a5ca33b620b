//! What went into a run's hashes, kept so that two runs can be compared.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::lines::Turnover;
use super::{changes, shortened};

/// A trace ends at this size.
const MAX_BYTES: usize = 8 << 20;

/// All text in it is redacted and masked.
#[derive(Debug, Default)]
pub struct Trace {
    points: Vec<Point>,
    responses: Vec<Response>,
    views: Vec<View>,
    step: String,
    bytes: usize,
}

#[derive(Debug)]
struct Point {
    step: String,
    event: Event,
}

#[derive(Debug, PartialEq)]
pub(super) enum Event {
    Did(String),
    Saw(u64),
}

/// How the page's lines changed.
#[derive(Debug)]
struct View {
    /// How many points there were before it.
    after: usize,
    is_first: bool,
    turnover: Turnover,
}

#[derive(Debug)]
struct Response {
    /// How many points there were before it.
    after: usize,
    request: String,
    outcome: String,
    /// Only a hash, as a body may hold tokens.
    body: u64,
}

impl Trace {
    pub(super) fn enter(&mut self, step: &str) {
        self.step = step.into();
    }

    pub(super) fn add(&mut self, event: Event) {
        self.bytes += size_of::<Point>() + if let Event::Did(text) = &event { text.len() } else { 0 };
        if self.bytes <= MAX_BYTES {
            self.points.push(Point { step: self.step.clone(), event });
        }
    }

    pub(super) fn follow(&mut self, turnover: Turnover, is_first: bool) {
        self.bytes += turnover.came.iter().chain(&turnover.went).map(|line| line.len()).sum::<usize>();
        if self.bytes <= MAX_BYTES && !(turnover.came.is_empty() && turnover.went.is_empty()) {
            self.views.push(View { after: self.points.len(), is_first, turnover });
        }
    }

    pub(super) fn add_response(&mut self, request: String, outcome: String, body: &str) {
        self.bytes += request.len() + size_of::<Response>();
        if self.bytes <= MAX_BYTES {
            let mut hasher = DefaultHasher::new();
            body.hash(&mut hasher);
            self.responses.push(Response { after: self.points.len(), request, outcome, body: hasher.finish() });
        }
    }

    /// Where this run first parts from `base`, and the response that may be why, in lines of text.
    pub fn parting_from(&self, base: &Self) -> Vec<String> {
        let Some(index) = self.points.iter().zip(&base.points).position(|(ours, theirs)| ours.event != theirs.event)
        else {
            return vec!["beyond what is kept of a run for comparing".into()];
        };
        let (ours, theirs) = (&self.points[index], &base.points[index]);
        let mut lines = match (&ours.event, &theirs.event) {
            (Event::Did(here), Event::Did(there)) => {
                vec![format!("in step {}: {}, instead of {}", ours.step, shortened(here, 160), shortened(there, 160))]
            }
            _ => {
                let (here, there) = (self.page_at(index), base.page_at(index));
                let difference = changes(&only_in(&here, &there), &only_in(&there, &here));
                let heading = match difference.is_empty() {
                    true => "the page showed the same things in another order or number",
                    false => "the page differed:",
                };
                [vec![format!("in step {}: {heading}", ours.step)], difference].concat()
            }
        };
        lines.push(self.differing_response(base, index).unwrap_or_else(|| {
            "no response differed before that: look at chance, dates, sockets and timing in the page".into()
        }));
        lines
    }

    fn page_at(&self, index: usize) -> Vec<Arc<str>> {
        let mut lines: Vec<Arc<str>> = Vec::new();
        for View { is_first, turnover, .. } in self.views.iter().take_while(|view| view.after <= index) {
            // Lines that differ only in what is masked are equal here, so each that went takes one away.
            let mut went = HashMap::<&str, usize>::new();
            turnover.went.iter().for_each(|line| *went.entry(line).or_default() += 1);
            lines.retain(|line| {
                !is_first && went.get_mut(&**line).filter(|left| **left > 0).map(|left| *left -= 1).is_none()
            });
            lines.extend(turnover.came.iter().cloned());
        }
        lines
    }

    /// Another status is likelier to be the cause than another body, and a later response than an earlier one.
    fn differing_response(&self, base: &Self, index: usize) -> Option<String> {
        // A step's responses are noted as it settles, which may be after its target is.
        let step = &self.points[index].step;
        let end = index + self.points[index..].iter().take_while(|point| point.step == *step).count();
        let mut theirs: HashMap<&str, Vec<&Response>> = HashMap::new();
        base.responses.iter().rev().for_each(|response| theirs.entry(&response.request).or_default().push(response));
        let pairs = (self.responses.iter().take_while(|response| response.after < end))
            .filter_map(|ours| Some((ours, theirs.get_mut(ours.request.as_str())?.pop()?)));
        let (ours, theirs) = pairs
            .filter(|(ours, theirs)| ours.outcome != theirs.outcome || ours.body != theirs.body)
            .max_by_key(|(ours, theirs)| ours.outcome != theirs.outcome)?;
        Some(match ours.outcome == theirs.outcome {
            true => format!("before that, {} {} with another body", ours.request, ours.outcome),
            false => {
                format!("before that, {} {}, where in the other it {}", ours.request, ours.outcome, theirs.outcome)
            }
        })
    }
}

fn only_in(these: &[Arc<str>], those: &[Arc<str>]) -> Vec<Arc<str>> {
    let those: HashSet<_> = those.iter().collect();
    these.iter().filter(|line| !those.contains(line)).cloned().collect()
}
