//! Where a run first parts from a passing one in a way that matters.
//!
//! Two runs always differ, in ids, dates and timing. So a difference counts only if it is in what was asked, answered,
//! thrown or worked on, or if it is on the page and is still there at the failure.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::Line;
use super::case::{Call, calls, is_routine};
use super::suspects::is_thrown;
use super::wording::{Words, mentions, text_of};
use crate::Bundle;
use crate::bundle::{EventId, State, Step, What};

static CHANCE: LazyLock<Regex> = LazyLock::new(|| {
    let patterns = [
        r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}",
        r"[0-9]{4}-[0-9]{2}-[0-9]{2}[T ][0-9:.]+Z?",
        r"[0-9]{1,2}:[0-5][0-9](?::[0-6][0-9])?\b",
        r"\b[0-9a-f]{16,}\b|\b[0-9]{10,}\b",
        r"//(?:localhost|127\.0\.0\.1):[0-9]+",
    ];
    Regex::new(&format!("(?i-u){}", patterns.join("|"))).expect("the pattern is valid")
});

/// One run, with its steps numbered so that they pair with the other's.
struct Side<'a> {
    bundle: &'a Bundle,
    words: Words<'a>,
    calls: Vec<Call<'a>>,
}

/// Something that a step did or met, under the name by which it pairs with the other run's.
struct Fact {
    key: String,
    name: String,
    outcome: String,
    event: EventId,
    bodies: [Option<String>; 2],
}

pub(super) fn first(failing: &Bundle, passing: &Bundle) -> Vec<Line> {
    let (ours, theirs) = (Side::new(failing), Side::new(passing));
    let end = failing.failed_step().map_or(EventId::MAX, |step| step.end);
    let pairs = pair_steps(failing, passing, end);
    let lasting = pairs.last().map(|(here, there)| parted(&ours, &theirs, &ours.page(here), &theirs.page(there)));
    let lasting: HashSet<String> =
        lasting.into_iter().flat_map(|(here, there)| here.into_iter().chain(there)).collect();
    let (mut here_page, mut there_page) = (Replay::default(), Replay::default());
    let mut bodies = Vec::new();
    for (here, there) in pairs {
        let (our_facts, their_facts) = (ours.facts(here), theirs.facts(there));
        let found = unlike_facts(&our_facts, their_facts, &mut bodies).or_else(|| {
            let (ours_now, theirs_now) = (here_page.to(failing, here.end), there_page.to(passing, there.end));
            let (mut only_here, mut only_there) = parted(&ours, &theirs, ours_now, theirs_now);
            [&mut only_here, &mut only_there].into_iter().for_each(|lines| lines.retain(|line| lasting.contains(line)));
            unlike_pages(&only_here, &only_there, here.after, &bodies)
        });
        if let Some(lines) = found {
            let heading = format!("It first parts from the passing run in step {}: {}", here.label, here.text);
            return [vec![Line::new(heading, here.begin)], lines].concat();
        }
    }
    let heading = "Up to there it did the same as the passing run, and showed the same.";
    [Line::new(heading, None)].into_iter().chain(bodies.pop().map(|(line, _)| line)).collect()
}

/// The innermost steps up to `end`, each with the one that had the same label and the same turn in the other run.
fn pair_steps<'a>(ours: &'a Bundle, theirs: &'a Bundle, end: EventId) -> Vec<(&'a Step, &'a Step)> {
    let mut by_label: HashMap<&str, Vec<&Step>> = HashMap::new();
    theirs.steps.iter().rev().for_each(|step| by_label.entry(&step.label).or_default().push(step));
    let steps = ours.steps.iter().filter(|step| step.end <= end && step.intent != "include");
    steps.filter_map(|step| Some((step, by_label.get_mut(step.label.as_str())?.pop()?))).collect()
}

impl<'a> Side<'a> {
    fn new(bundle: &'a Bundle) -> Self {
        Self { bundle, words: Words::new(bundle), calls: calls(&bundle.events) }
    }

    fn masked(&self, text: &str) -> String {
        let unique = &self.bundle.run.unique;
        let text = if unique.is_empty() { text.into() } else { text.replace(unique, "{{unique}}") };
        CHANCE
            .replace_all(&text.replace(&unique.to_uppercase(), if unique.is_empty() { "" } else { "{{unique}}" }), "…")
            .into()
    }

    fn page(&self, step: &Step) -> State {
        self.bundle.state_at(step.end)
    }

    fn lines(&self, page: &State) -> Vec<String> {
        let nodes = page.nodes.iter().filter(|node| !node.volatile && !text_of(node).is_empty());
        let lines = nodes.map(|node| node.to_string().replace(" [focused]", ""));
        let address = format!("the address {}", self.words.address(&page.url));
        [address].into_iter().chain(lines).map(|line| self.masked(&line)).collect()
    }

    /// An action answers for all that happens until the next one, as the wait for it may fall in an expectation.
    fn facts(&self, step: &Step) -> Vec<Fact> {
        let fact = |key: String, name: String, outcome: String, event| Fact {
            key,
            name,
            outcome,
            event,
            bodies: [None, None],
        };
        let targets = step.receipt.iter().flat_map(|receipt| &receipt.targets);
        let mut facts: Vec<_> = targets
            .map(|it| fact("target".into(), "it worked on".into(), self.masked(&it.description), step.begin))
            .collect();
        if !step.acts() {
            return facts;
        }
        let later = &self.bundle.steps[self.bundle.steps.partition_point(|other| other.begin <= step.begin)..];
        let end = later.iter().find(|other| other.acts()).map_or(self.bundle.events.len(), |next| next.begin as usize);
        let events = self.bundle.events[step.begin as usize..end].iter();
        for event in events.take_while(|it| !matches!(it.what, What::Verdict { .. })) {
            let call = self.calls.binary_search_by_key(&event.id, |call| call.request.id).map(|at| &self.calls[at]);
            let named = |name: String, outcome: String| fact(name.clone(), name, outcome, event.id);
            facts.extend(match (&event.what, call) {
                _ if is_routine(self.bundle, event.id) => None,
                (_, Ok(call)) => self.request(call),
                _ if is_thrown(event) => {
                    let error = self.masked(&self.words.error(event));
                    let key = error.rsplit_once(" at ").map_or(&*error, |(message, _)| message).to_owned();
                    Some(Fact { key, ..named(format!("the page threw {error}"), String::new()) })
                }
                (What::Frame { socket, sent, .. }, _) => {
                    let verb = if *sent { "the page sent a message on" } else { "a message came on" };
                    let fact = named(format!("{verb} {}", self.masked(&self.words.socket(*socket))), String::new());
                    // How many there are depends on timing.
                    Some(fact).filter(|fact| facts.iter().all(|known| known.key != fact.key))
                }
                (What::Download { name, text, .. }, _) => {
                    let bodies = [None, text.as_deref().map(|text| self.masked(text))];
                    Some(Fact { bodies, ..named(format!("the download {}", self.masked(name)), String::new()) })
                }
                _ => None,
            });
        }
        facts
    }

    fn request(&self, call: &Call) -> Option<Fact> {
        // Code and pictures have new names in each build, and come from the cache or not.
        let matters = call.is_content() || call.destination == "websocket" || call.is_error();
        let name = self.masked(&self.words.request(call));
        let part =
            |part: &'_ str| if part.contains(|c: char| c.is_ascii_digit()) { "#".to_owned() } else { part.to_owned() };
        let key = name.split('?').next()?.split('/').map(part).collect::<Vec<_>>().join("/");
        let exchange = self.bundle.exchange(call.request.id);
        let sent = exchange.and_then(|it| it.request.post_data.as_ref()).filter(|data| data.comment.is_none());
        let content =
            exchange.map(|it| &it.response.content).filter(|it| it.comment.is_none() && call.destination == "fetch");
        let bodies = [sent.map(|data| &*data.text), content.and_then(|content| content.text.as_deref())];
        let (outcome, bodies) = (self.masked(&self.words.outcome(call)), bodies.map(|body| Some(self.masked(body?))));
        (matters && !call.is_cancelled).then_some(Fact { key, name, outcome, event: call.last_event(), bodies })
    }
}

/// A run's page, moved forward step by step.
#[derive(Default)]
struct Replay {
    page: State,
    next: usize,
}

impl Replay {
    fn to(&mut self, bundle: &Bundle, end: EventId) -> &State {
        for event in bundle.events.get(self.next..=end as usize).unwrap_or_default() {
            if let What::State(change) = &event.what {
                self.page.apply(change);
            }
        }
        self.next = self.next.max(end as usize + 1);
        &self.page
    }
}

/// The lines that only one of the pages has.
fn parted(ours: &Side, theirs: &Side, here: &State, there: &State) -> (Vec<String>, Vec<String>) {
    let (here, there) = (ours.lines(here), theirs.lines(there));
    let only = |these: &[String], those: &[String]| {
        let those: HashSet<_> = those.iter().collect();
        these.iter().filter(|line| !those.contains(line)).cloned().collect()
    };
    (only(&here, &there), only(&there, &here))
}

/// A difference in bodies, and the values that differ.
type Unlike = (Line, [String; 2]);

/// `bodies` gets the differences that may or may not matter.
fn unlike_facts(ours: &[Fact], mut theirs: Vec<Fact>, bodies: &mut Vec<Unlike>) -> Option<Vec<Line>> {
    let whole = |fact: &Fact| format!("{} {}", fact.name, fact.outcome).trim_end().to_owned();
    let their_keys: HashSet<_> = theirs.iter().map(|fact| fact.key.clone()).collect();
    for fact in ours {
        let other = theirs.iter().position(|other| other.key == fact.key).map(|at| theirs.remove(at));
        let text = match other {
            // A second read of the same thing is a matter of timing.
            None if their_keys.contains(&fact.key) && (fact.key.starts_with("GET ") || fact.outcome.is_empty()) => {
                continue;
            }
            None => format!("here {}; there it did not", whole(fact)),
            Some(other) if other.outcome != fact.outcome => format!("here {}; there, {}", whole(fact), other.outcome),
            Some(other) => {
                let verbs = if fact.outcome.is_empty() { ["", "had"] } else { ["sent", "answered with"] };
                for ((verb, ours), theirs) in verbs.iter().zip(&fact.bodies).zip(&other.bodies) {
                    for (place, values) in ours.iter().zip(theirs).flat_map(|(a, b)| unlike_bodies(a, b)) {
                        let [here, there] = values.each_ref().map(|value| crate::shortened(value, 100));
                        let text = format!("{} {verb} {place}{here}; there, {there}", fact.name);
                        bodies.push((Line::new(text, fact.event), values));
                    }
                }
                continue;
            }
        };
        return Some(vec![Line::new(text, fact.event)]);
    }
    let lacking = theirs.iter().find(|other| other.key != "target" && ours.iter().all(|fact| fact.key != other.key))?;
    Some(vec![Line::new(format!("there {}; here it did not", whole(lacking)), None)])
}

fn unlike_pages(here: &[String], there: &[String], event: Option<EventId>, bodies: &[Unlike]) -> Option<Vec<Line>> {
    let list = |side: &str, lines: &[String]| {
        let shown: Vec<_> = lines.iter().take(3).map(|line| crate::shortened(line, 80)).collect();
        let more =
            if lines.len() > shown.len() { format!(", and {} more", lines.len() - shown.len()) } else { String::new() };
        (!lines.is_empty()).then(|| Line::new(format!("only {side}: {}{more}", shown.join(", ")), event))
    };
    let mut lines: Vec<_> = list("here", here).into_iter().chain(list("there", there)).collect();
    // Figures are shown with separators, and as cents or not.
    let plain = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "");
    let is_shown = |value: &str, lines: &[String]| lines.iter().any(|line| mentions(&plain(line), &plain(value)));
    let behind = bodies.iter().rfind(|(_, [ours, theirs])| is_shown(ours, here) || is_shown(theirs, there));
    let behind = behind.or(bodies.last()).filter(|_| !lines.is_empty());
    lines.extend(behind.map(|(line, _)| Line { text: format!("before that, {}", line.text), ..line.clone() }));
    Some(lines).filter(|lines| !lines.is_empty())
}

/// The first few places where two bodies differ: fields of JSON, or else lines.
fn unlike_bodies(ours: &str, theirs: &str) -> Vec<(String, [String; 2])> {
    fn walk(path: &str, ours: &Value, theirs: &Value, found: &mut Vec<(String, [String; 2])>) {
        match (ours, theirs) {
            _ if ours == theirs || found.len() >= 10 => {}
            (Value::Object(a), Value::Object(b)) => {
                for name in a.keys().chain(b.keys().filter(|name| !a.contains_key(*name))) {
                    walk(&format!("{path}.{name}"), &ours[name], &theirs[name], found);
                }
            }
            (Value::Array(a), Value::Array(b)) => {
                (0..a.len().max(b.len())).for_each(|at| walk(&format!("{path}[{at}]"), &ours[at], &theirs[at], found));
            }
            _ => {
                let place =
                    if path.is_empty() { String::new() } else { format!("{} = ", path.trim_start_matches('.')) };
                found.push((place, [ours.to_string(), theirs.to_string()]));
            }
        }
    }
    let mut found = Vec::new();
    if let (Ok(ours), Ok(theirs)) = (serde_json::from_str(ours), serde_json::from_str(theirs)) {
        walk("", &ours, &theirs, &mut found);
    } else if ours != theirs {
        let at = ours.lines().zip(theirs.lines()).take_while(|(a, b)| a == b).count();
        let line = |text: &str| text.lines().nth(at).map_or("nothing more".into(), |line| format!("\"{line}\""));
        found.push((String::new(), [line(ours), line(theirs)]));
    }
    found.reverse();
    found
}
