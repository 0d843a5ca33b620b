//! Events and steps in a few plain words.

use serde_json::Value;

use super::case::Call;
use crate::bundle::{Change, Event, EventId, Node, Source, State, Step, What};
use crate::sources::SourceMaps;
use crate::{Bundle, shortened};

const VERBS: [(&str, &str); 22] = [
    ("click", "clicked"),
    ("double-click", "double-clicked"),
    ("right-click", "right-clicked"),
    ("hover", "hovered"),
    ("fill", "filled"),
    ("type", "typed"),
    ("select", "selected"),
    ("check", "checked"),
    ("uncheck", "unchecked"),
    ("upload", "uploaded"),
    ("press", "pressed"),
    ("drag", "dragged"),
    ("scroll", "scrolled"),
    ("leave", "left"),
    ("go", "went"),
    ("open", "opened"),
    ("visit", "visited"),
    ("reload", "reloaded"),
    ("switch", "switched"),
    ("close", "closed"),
    ("wait", "waited"),
    ("choose", "chose"),
];

pub(super) struct Words<'a> {
    bundle: &'a Bundle,
    /// The app's, which addresses are given without.
    origin: String,
}

impl<'a> Words<'a> {
    pub fn new(bundle: &'a Bundle) -> Self {
        let first = bundle.events.iter().find_map(|event| match &event.what {
            What::Request { url, .. } => Some(url),
            _ => None,
        });
        let origin = [&bundle.run.base_url].into_iter().chain(first).find_map(|url| url::Url::parse(url).ok());
        Self { bundle, origin: origin.map(|url| url.origin().ascii_serialization()).unwrap_or_default() }
    }

    pub fn address(&self, url: &str) -> String {
        let as_http = url.strip_prefix("ws").map_or(url.into(), |rest| format!("http{rest}"));
        shortened(as_http.strip_prefix(&self.origin).filter(|path| path.starts_with('/')).unwrap_or(url), 100)
    }

    /// Any text, with the app's addresses made short.
    pub fn brief(&self, text: &str, most_characters: usize) -> String {
        let local = if self.origin.is_empty() { text.into() } else { text.replace(&format!("{}/", self.origin), "/") };
        shortened(&local.split_whitespace().collect::<Vec<_>>().join(" "), most_characters)
    }

    /// `clicked the "Save" button`, with the row if the step did not say which.
    pub fn deed(&self, step: &Step) -> String {
        let text = self.brief(step.text.trim_end_matches('.'), 160);
        let (verb, rest) = text.split_at(text.find(' ').unwrap_or(text.len()));
        let target = step.receipt.as_ref().and_then(|receipt| receipt.targets.first());
        let row = target.and_then(|target| target.description.split_once(" in the row containing "));
        let row = row
            .filter(|(_, row)| !text.contains("row containing") && !text.contains(row))
            .map(|(_, row)| format!(" in the row containing {row}"));
        match VERBS.iter().find(|(known, _)| verb.eq_ignore_ascii_case(known)) {
            Some((_, past)) => format!("{past}{rest}{}", row.unwrap_or_default()),
            None => format!("ran ({text})"),
        }
    }

    /// `PUT /api/projects/2`
    pub fn request(&self, call: &Call) -> String {
        let method = if call.destination == "websocket" { "WebSocket" } else { call.method };
        format!("{method} {}", self.address(call.url))
    }

    /// `answered 500 ("Something went wrong")`
    pub fn outcome(&self, call: &Call) -> String {
        let Some((_, response)) = call.response else {
            return if call.is_cancelled { "the page cancelled" } else { "got no answer" }.into();
        };
        let staged = if response.staged { ", as the journey or chaos had arranged" } else { "" };
        let said = self.bundle.exchange(call.request.id).filter(|_| call.is_error()).and_then(|it| gist(it.received()));
        let said = said.map(|said| format!(" (\"{}\")", self.brief(&said, 100))).unwrap_or_default();
        match (&response.failure, response.status) {
            (Some(failure), _) => format!("failed: {}{staged}", self.brief(failure, 160)),
            (None, status) => format!("answered {}{said}{staged}", status.unwrap_or(0)),
        }
    }

    pub fn exchange(&self, call: &Call) -> String {
        format!("{} {}", self.request(call), self.outcome(call))
    }

    pub fn socket(&self, socket: EventId) -> String {
        match self.bundle.event(socket).map(|event| &event.what) {
            Some(What::Request { url, .. }) => format!("WebSocket {}", self.address(url)),
            _ => "a WebSocket".into(),
        }
    }

    /// An exception or a console message, with where it came from.
    pub fn error(&self, event: &Event) -> String {
        let (text, stack, source) = match &event.what {
            What::Exception { message, stack, source } => (message, stack, source),
            What::Console { text, source, .. } => (text, text, source),
            _ => return String::new(),
        };
        let text = text.split("\n    at ").next().unwrap_or(text);
        let text = text.trim_start_matches("Uncaught ").trim_start_matches("(in promise) ");
        let place = source.clone().or_else(|| SourceMaps::default().locate(stack));
        self.brief(text, 200) + &place.map(|place| format!(" at {}", self.place(&place))).unwrap_or_default()
    }

    /// A column helps only in a script that was not mapped, and may be one long line.
    pub fn place(&self, source: &Source) -> String {
        match source.file.contains("://") {
            true => format!("{}:{}:{}", self.address(&source.file), source.line, source.column),
            false => format!("{}:{}", source.file, source.line),
        }
    }

    pub fn change(&self, Change { how, element, text }: &Change) -> String {
        let tag = element.split([' ', '>']).next().unwrap_or_default();
        let named = if text.is_empty() { element.clone() } else { format!("{tag}> \"{}\"", self.brief(text, 80)) };
        match how.as_str() {
            "added" | "removed" | "checked" | "unchecked" => format!("{how} {named}"),
            "text" => format!("wrote \"{}\"", self.brief(text, 80)),
            attribute => match attribute.strip_prefix("no ") {
                Some(name) => format!("took {name} off {named}"),
                None => format!("set {attribute} on {named}"),
            },
        }
    }

    /// What a person would read in a node and inside it.
    pub fn content(&self, page: &State, index: usize) -> String {
        let own = &page.nodes[index];
        let inside = page.inside(index).iter().filter(|node| node.name != own.name && node.role != "columnheader");
        let leaves = inside.filter(|node| !matches!(node.role.as_str(), "row" | "button")).map(text_of);
        let mut texts: Vec<_> = leaves.filter(|text| !text.is_empty()).take(40).collect();
        texts.dedup();
        self.brief(&texts.join(", "), 160)
    }
}

pub(super) fn text_of(node: &Node) -> &str {
    if node.value.is_empty() { &node.name } else { &node.value }
}

/// Case and spacing are folded, as they are for a journey's targets.
pub(super) fn mentions(text: &str, part: &str) -> bool {
    let folded = |text: &str| text.split_whitespace().collect::<String>().to_lowercase();
    !part.trim().is_empty() && folded(text).contains(&folded(part))
}

/// What an error's body says: its message, its title, or the start of it.
fn gist(body: &str) -> Option<String> {
    fn message(value: &Value) -> Option<&str> {
        match value {
            Value::String(text) => Some(text),
            Value::Array(items) => message(items.first()?),
            Value::Object(fields) => ["message", "error_description", "detail", "error", "errors", "title"]
                .iter()
                .find_map(|name| message(fields.get(*name)?)),
            _ => None,
        }
    }
    let title = || Some(body.split_once("<title>")?.1.split_once('<')?.0);
    let said = match serde_json::from_str::<Value>(body) {
        Ok(value) => message(&value).unwrap_or(body).to_owned(),
        Err(_) if body.trim_start().starts_with('<') => title()?.into(),
        Err(_) => body.into(),
    };
    Some(said).filter(|said| said.contains(char::is_alphanumeric))
}
