//! Where a run first parts from a passing one in a way that matters.
//!
//! Two runs always differ, in ids, dates and timing. So the first step with a telling difference is chosen: in a status,
//! a write, an exception or a socket, or in the part of the page that the failure is about. Only if there is none does
//! any other count.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::Line;
use super::case::Case;
use super::facts::{Fact, Kind, Side};
use super::sight::stand_in;
use super::subject::Subject;
use super::wording::mentions;
use crate::bundle::{EventId, State, Step, What};
use crate::{Bundle, shortened};

const MAX_FACTS_SHOWN: usize = 2;

struct Difference {
    line: Line,
    is_telling: bool,
}

/// A difference in bodies, which matters only if it shows, and the two values.
type Unlike = (Line, [String; 2]);

pub(super) fn first(failing: &Bundle, passing: &Bundle) -> Vec<Line> {
    let case = Case::of(failing);
    let subject = case.as_ref().map(|case| &case.subject);
    let cover = subject.and_then(|subject| if let Subject::Covered(cover) = subject { Some(&**cover) } else { None });
    let (ours, theirs) = (Side::new(failing, cover), Side::new(passing, cover));
    let wanted: Vec<_> = case.iter().flat_map(texts_at_stake).map(|text| ours.masked(text)).collect();
    let pairs = pair_steps(failing, passing, case.as_ref().map_or(EventId::MAX, |case| case.failed.end));
    let parted = |here: &State, there: &State| parted(ours.lines(here), theirs.lines(there));
    let last = pairs.last().map(|(here, there)| parted(&failing.state_at(here.end), &passing.state_at(there.end)));
    let lasting: HashSet<String> = last.into_iter().flatten().flatten().collect();

    let (mut our_page, mut their_page) = (Replay::default(), Replay::default());
    let (mut bodies, mut lesser) = (Vec::new(), None);
    for (here, there) in pairs {
        // All that an action would have led to is missing if it could not be done.
        let could_not_act = case.as_ref().is_some_and(|case| case.failed == here && case.action != Some(here));
        let their_facts = if could_not_act { Vec::new() } else { theirs.facts(there) };
        let mut found = unlike_facts(&ours.facts(here), their_facts, subject == Some(&Subject::Download), &mut bodies);
        found.sort_by_key(|difference| !difference.is_telling);
        found.truncate(MAX_FACTS_SHOWN);
        if !found.iter().any(|difference| difference.is_telling) {
            let mut only = parted(our_page.to(failing, here.end), their_page.to(passing, there.end));
            only.iter_mut().for_each(|lines| lines.retain(|line| lasting.contains(line)));
            found.extend(unlike_pages(only, &wanted, here.after, &bodies));
        }
        let is_telling = found.iter().any(|difference| difference.is_telling);
        let heading = format!("It first parts from the passing run in step {}: {}", here.label, here.text);
        let lines: Vec<_> =
            [Line::new(heading, here.begin)].into_iter().chain(found.into_iter().map(|it| it.line)).collect();
        if is_telling {
            return lines;
        }
        lesser = lesser.or(Some(lines).filter(|lines| lines.len() > 1));
    }
    let same = Line::new("Up to there it did the same as the passing run, and showed the same.", None);
    lesser.unwrap_or_else(|| [same].into_iter().chain(bodies.pop().map(|(line, _)| line)).collect())
}

/// What was looked for, and what was found in its place.
fn texts_at_stake<'a>(case: &'a Case) -> Vec<&'a str> {
    match &case.subject {
        Subject::Missing { text, .. } => [&**text].into_iter().chain(stand_in(case)).collect(),
        Subject::Wrong(names) => names.iter().map(String::as_str).collect(),
        _ => Vec::new(),
    }
}

/// The innermost steps up to `end`, each with the one that had the same label and the same turn in the other run.
fn pair_steps<'a>(ours: &'a Bundle, theirs: &'a Bundle, end: EventId) -> Vec<(&'a Step, &'a Step)> {
    let mut by_label: HashMap<&str, Vec<&Step>> = HashMap::new();
    theirs.steps.iter().rev().for_each(|step| by_label.entry(&step.label).or_default().push(step));
    let steps = ours.steps.iter().filter(|step| step.end <= end && step.intent != "include");
    steps.filter_map(|step| Some((step, by_label.get_mut(step.label.as_str())?.pop()?))).collect()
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

/// The lines that only the one page has, and those that only the other has.
fn parted(here: Vec<String>, there: Vec<String>) -> [Vec<String>; 2] {
    [(&here, &there), (&there, &here)].map(|(these, those)| {
        let those: HashSet<_> = those.iter().collect();
        these.iter().filter(|line| !those.contains(line)).cloned().collect()
    })
}

fn unlike_facts(
    ours: &[Fact],
    mut theirs: Vec<Fact>,
    is_about_a_download: bool,
    bodies: &mut Vec<Unlike>,
) -> Vec<Difference> {
    let their_keys: HashSet<_> = theirs.iter().map(|fact| fact.key.clone()).collect();
    let is_telling = |fact: &Fact| !matches!(fact.kind, Kind::Target | Kind::Read | Kind::Logged);
    let mut found = Vec::new();
    let mut note = |text: String, event: Option<EventId>, is_telling| {
        found.push(Difference { line: Line::new(text, event), is_telling })
    };
    for fact in ours {
        match theirs.iter().position(|other| other.key == fact.key).map(|at| theirs.remove(at)) {
            // A second read of the same thing is a matter of timing.
            None if fact.kind != Kind::Write && their_keys.contains(&fact.key) => {}
            None => note(format!("only here: {}", fact.whole()), Some(fact.event), is_telling(fact)),
            Some(other) if other.outcome != fact.outcome => {
                note(
                    format!("here {}; there, {}", fact.whole(), other.outcome),
                    Some(fact.event),
                    fact.kind != Kind::Target,
                );
            }
            Some(other) => {
                let verbs = if fact.kind == Kind::Download { ["", "had"] } else { ["sent", "answered with"] };
                for ((verb, ours), theirs) in verbs.iter().zip(&fact.bodies).zip(&other.bodies) {
                    for (place, values) in ours.iter().zip(theirs).flat_map(|(a, b)| unlike_bodies(a, b)) {
                        let [here, there] = values.each_ref().map(|value| shortened(value, 100));
                        let text = format!("{} {verb} {place}{here}; there, {there}", fact.name);
                        match fact.kind == Kind::Download && is_about_a_download {
                            true => note(text, Some(fact.event), true),
                            false => bodies.push((Line::new(text, fact.event), values)),
                        }
                    }
                }
            }
        }
    }
    let is_lacking = |other: &&Fact| other.kind != Kind::Target && ours.iter().all(|fact| fact.key != other.key);
    theirs
        .iter()
        .filter(is_lacking)
        .for_each(|other| note(format!("only there: {}", other.whole()), None, is_telling(other)));
    found
}

fn unlike_pages(
    mut only: [Vec<String>; 2],
    wanted: &[String],
    event: Option<EventId>,
    bodies: &[Unlike],
) -> Vec<Difference> {
    let is_at_stake = |line: &String| wanted.iter().any(|text| mentions(line, text));
    only.iter_mut().for_each(|lines| lines.sort_by_key(|line| (!is_at_stake(line), line.starts_with("row "))));
    let list = |(side, lines): (&str, &Vec<String>)| {
        let shown: Vec<_> = lines.iter().take(3).map(|line| shortened(line, 80)).collect();
        let more =
            if lines.len() > shown.len() { format!(", and {} more", lines.len() - shown.len()) } else { String::new() };
        (!lines.is_empty()).then(|| Line::new(format!("only {side}: {}{more}", shown.join(", ")), event))
    };
    let mut lines: Vec<_> = ["here", "there"].into_iter().zip(&only).filter_map(list).collect();
    // Figures are shown with separators, and as cents or not.
    let plain = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "");
    let is_shown = |(value, lines): (&String, &Vec<String>)| {
        lines.iter().take(50).any(|line| mentions(&plain(line), &plain(value)))
    };
    let behind = bodies.iter().rev().take(200).find(|(_, values)| values.iter().zip(&only).any(is_shown));
    let behind = behind.or(bodies.last()).filter(|_| !lines.is_empty());
    lines.extend(behind.map(|(line, _)| Line { text: format!("before that, {}", line.text), ..line.clone() }));
    let is_telling = only.iter().flatten().any(is_at_stake);
    lines.into_iter().map(|line| Difference { line, is_telling }).collect()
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
