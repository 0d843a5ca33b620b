//! What each step of a run did and met, in a form that another run's can be held against.

use std::sync::LazyLock;

use regex::Regex;

use super::case::{Call, calls, is_routine};
use super::subject::is_cover;
use super::suspects::is_thrown;
use super::wording::{Words, text_of};
use crate::Bundle;
use crate::bundle::{Event, EventId, State, Step, What};

/// A step that does more is compared by its first.
const MAX_FACTS: usize = 500;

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

pub(super) struct Side<'a> {
    bundle: &'a Bundle,
    words: Words<'a>,
    calls: Vec<Call<'a>>,
    /// What covered the failed step's target, if something did.
    cover: Option<&'a str>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Target,
    Read,
    Write,
    Download,
    /// An exception, a socket or its traffic, a cover.
    Sign,
    Logged,
}

pub(super) struct Fact {
    pub kind: Kind,
    /// By which it pairs with the other run's.
    pub key: String,
    pub name: String,
    pub outcome: String,
    pub event: EventId,
    /// What was sent and what came, where all of it is known.
    pub bodies: [Option<String>; 2],
}

impl Fact {
    fn new(kind: Kind, name: String, event: EventId) -> Self {
        Self { kind, key: name.clone(), name, outcome: String::new(), event, bodies: [None, None] }
    }

    pub fn whole(&self) -> String {
        format!("{} {}", self.name, self.outcome).trim_end().into()
    }
}

impl<'a> Side<'a> {
    pub fn new(bundle: &'a Bundle, cover: Option<&'a str>) -> Self {
        Self { bundle, words: Words::new(bundle), calls: calls(&bundle.events), cover }
    }

    pub fn masked(&self, text: &str) -> String {
        let unique = &self.bundle.run.unique;
        let spellings = [unique.clone(), unique.to_uppercase()].into_iter().filter(|unique| !unique.is_empty());
        CHANCE.replace_all(&spellings.fold(text.to_owned(), |text, it| text.replace(&it, "{{unique}}")), "…").into()
    }

    pub fn lines(&self, page: &State) -> Vec<String> {
        let nodes = page.nodes.iter().filter(|node| !node.volatile && !text_of(node).is_empty());
        let lines = nodes.map(|node| node.to_string().replace(" [focused]", ""));
        let address = format!("the address {}", self.words.address(&page.url));
        [address].into_iter().chain(lines).map(|line| self.masked(&line)).collect()
    }

    /// An action answers for all that happens until the next one, as the wait for it may fall in an expectation.
    pub fn facts(&self, step: &Step) -> Vec<Fact> {
        let target = |description| Fact {
            outcome: self.masked(description),
            ..Fact::new(Kind::Target, "it worked on".into(), step.begin)
        };
        let targets = step.receipt.iter().flat_map(|receipt| &receipt.targets);
        let mut facts: Vec<_> = targets.map(|it| target(&it.description)).collect();
        if !step.acts() {
            return facts;
        }
        let later = &self.bundle.steps[self.bundle.steps.partition_point(|other| other.begin <= step.begin)..];
        let end = later.iter().find(|other| other.acts()).map_or(self.bundle.events.len(), |next| next.begin as usize);
        let events = self.bundle.events[step.begin as usize..end].iter();
        let own = events
            .take_while(|it| !matches!(it.what, What::Verdict { .. }))
            .filter(|it| !is_routine(self.bundle, it.id));
        for fact in own.filter_map(|event| self.fact(event)).take(MAX_FACTS) {
            // How often these come is a matter of timing.
            if !matches!(fact.kind, Kind::Sign | Kind::Logged) || facts.iter().all(|known| known.key != fact.key) {
                facts.push(fact);
            }
        }
        facts
    }

    fn fact(&self, event: &Event) -> Option<Fact> {
        let fact = |kind, name: String| Fact::new(kind, self.masked(&name), event.id);
        let complaint = |kind, verb: &str| {
            let fact = fact(kind, format!("the page {verb} {}", self.words.error(event)));
            // Only a failure has its places mapped to the source.
            Fact { key: fact.name.split(" at ").next().unwrap_or_default().into(), ..fact }
        };
        Some(match &event.what {
            What::Request { .. } => {
                self.request(&self.calls[self.calls.binary_search_by_key(&event.id, |call| call.request.id).ok()?])?
            }
            _ if is_thrown(event) => complaint(Kind::Sign, "threw"),
            What::Console { level, .. } if level == "error" || level == "warn" => complaint(Kind::Logged, "logged"),
            What::Frame { socket, sent, .. } => {
                let verb = if *sent { "the page sent a message on" } else { "a message came on" };
                fact(Kind::Sign, format!("{verb} {}", self.words.socket(*socket)))
            }
            What::Download { name, text, .. } => {
                let bodies = [None, text.as_deref().map(|text| self.masked(text))];
                Fact { bodies, ..fact(Kind::Download, format!("the download {name}")) }
            }
            What::Mutation { changes, .. } => {
                let cover = self.cover?;
                fact(
                    Kind::Sign,
                    format!("the page {}", self.words.change(changes.iter().find(|it| is_cover(it, cover))?)),
                )
            }
            _ => return None,
        })
    }

    fn request(&self, call: &Call) -> Option<Fact> {
        let kind = match call.destination {
            _ if call.is_cancelled => return None,
            _ if call.is_write() => Kind::Write,
            "websocket" => Kind::Sign,
            _ if call.is_content() || call.is_error() => Kind::Read,
            // Code and pictures have new names in each build, and come from the cache or not.
            _ => return None,
        };
        let name = self.masked(&self.words.request(call));
        let parts = name.split('?').next()?.split('/');
        let key = parts
            .map(|part| if part.contains(|c: char| c.is_ascii_digit()) { "#" } else { part })
            .collect::<Vec<_>>()
            .join("/");
        let exchange = self.bundle.exchange(call.request.id);
        let sent = exchange.and_then(|it| it.request.post_data.as_ref()).filter(|data| data.comment.is_none());
        let content =
            exchange.map(|it| &it.response.content).filter(|it| it.comment.is_none() && call.destination == "fetch");
        let bodies = [sent.map(|data| &*data.text), content.and_then(|content| content.text.as_deref())];
        let (outcome, bodies) = (self.masked(&self.words.outcome(call)), bodies.map(|body| Some(self.masked(body?))));
        Some(Fact { kind, key, name, outcome, event: call.last_event(), bodies })
    }
}
