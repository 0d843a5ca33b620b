//! Drafts a contract that permits what some runs did, and no other write.

use std::collections::{BTreeMap, BTreeSet};

use percent_encoding::percent_decode_str;

use crate::Seen;
use crate::contract::VERSION;

const SIGN_IN_WORDS: [&str; 6] = ["login", "signin", "sign-in", "sign_in", "session", "token"];

/// What one action will cover.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Place<'a> {
    origin: Option<&'a str>,
    route: String,
    graphql: Option<&'a str>,
    /// Empty for GraphQL, which may come by any method or on a socket, and for other messages.
    methods: &'a [String],
}

/// The text of a contract in record mode.
pub fn suggest(seen: &[Seen]) -> String {
    let mut text = format!(
        "# A draft from what runs did. Fill in the purposes, and make risky actions \"approve\" or \"deny\".\n\
         version = {VERSION}\n\
         # Change this to \"enforce\" once runs no longer warn.\n\
         mode = \"record\"\n\
         unmapped = \"deny\"\n"
    );
    for (origin, refused) in merged(seen.iter().filter_map(|it| Some((it.origin.as_deref()?, it.refused_origin)))) {
        text += &section(&format!("[[origins]]\norigin = {}\npurpose = \"not stated\"\n", quoted(origin)), refused);
    }
    let writes = seen.iter().filter(|it| !it.refused_origin && !it.path.is_empty());
    let mut names = BTreeSet::new();
    for (place, refused) in merged(writes.flat_map(|it| places(it).into_iter().map(|place| (place, it.refused)))) {
        let stem = name_of(&place);
        let mut numbered = (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem}-{number}") });
        let name = numbered.find(|name| names.insert(name.clone())).unwrap_or_default();
        text += &section(&format!("[actions.{name}]\n{}", describe(&place)), refused);
    }
    text
}

/// Each thing once, and whether it was refused every time.
fn merged<T: Ord>(things: impl Iterator<Item = (T, bool)>) -> BTreeMap<T, bool> {
    let mut merged = BTreeMap::new();
    things.for_each(|(thing, refused)| *merged.entry(thing).or_insert(true) &= refused);
    merged
}

/// A draft does not open by itself what policy has closed.
fn section(lines: &str, refused: bool) -> String {
    match refused {
        true => lines
            .lines()
            .fold("\n# A run tried this, and was refused.\n".into(), |text, line| text + "# " + line + "\n"),
        false => format!("\n{lines}"),
    }
}

fn places(seen: &Seen) -> Vec<Place<'_>> {
    let place =
        |graphql, methods| Place { origin: seen.origin.as_deref(), route: route_of(&seen.path), graphql, methods };
    let operations = seen.graphql.iter().map(|it| if it.starts_with("query ") { "query *" } else { it });
    if seen.graphql.is_empty() {
        vec![place(None, &seen.methods)]
    } else {
        operations.map(|it| place(Some(it), &[])).collect()
    }
}

fn describe(place: &Place) -> String {
    let mut lines = Vec::new();
    match (place.graphql, place.methods) {
        (Some(graphql), _) => lines.push(format!("graphql = {}", quoted(graphql))),
        (None, []) => lines.push("message = \"*\"".into()),
        (None, [method]) => lines.push(format!("method = {}", quoted(method))),
        (None, methods) => lines.push(format!("method = {}", toml::Value::from(methods.to_vec()))),
    }
    lines.extend(place.origin.map(|origin| format!("origin = {}", quoted(origin))));
    lines.extend([format!("route = {}", quoted(&place.route)), "decision = \"allow\"".into()]);
    if SIGN_IN_WORDS.iter().any(|word| place.route.to_lowercase().contains(word)) {
        lines.push("# writes = false  # if this only signs in, so that read-only runs may do it".into());
    }
    lines.join("\n") + "\n"
}

/// Segments that look like ids become parameters. From one that servers may split differently, anything goes.
fn route_of(path: &str) -> String {
    let mut route = String::new();
    let mut ids = 0;
    for segment in path.trim_end_matches('/').split('/').skip(1) {
        let rest = percent_decode_str(segment).decode_utf8_lossy().replace("{{unique}}", "");
        let digits = rest.chars().filter(char::is_ascii_digit).count();
        if segment.is_empty() || rest.contains(['/', '\\', ';', '%', '?', '#', '\0']) {
            return route + "/**";
        } else if (digits > 0 && (digits == rest.len() || rest.len() >= 8)) || rest.contains(['*', ':', '{', '[', '@'])
        {
            ids += 1;
            route += &if ids == 1 { "/:id".into() } else { format!("/:id{ids}") };
        } else {
            route.extend(["/", segment]);
        }
    }
    if route.is_empty() { "/".into() } else { route }
}

fn name_of(place: &Place) -> String {
    let is_word = |segment: &&str| !segment.starts_with(':') && !segment.contains("{{") && *segment != "api";
    let verb = place.methods.last().map_or("message", String::as_str);
    let words: Vec<_> = [verb].into_iter().chain(place.route.split('/').filter(is_word)).collect();
    let phrase = place.graphql.map_or(words.join(" "), str::to_owned).to_lowercase();
    let words = phrase.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").chars().take(48).collect()
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}
