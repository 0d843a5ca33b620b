//! Page text made safe to show, and the words by which things are searched for.

/// Words that say nothing of what a goal is about.
const FILLER: &[&str] =
    &["a", "an", "and", "as", "at", "for", "from", "in", "is", "it", "of", "on", "the", "to", "with"];
const MAX_WORDS: usize = 64;
/// Words that share this many first letters are taken for forms of one word.
const STEM: usize = 4;

/// Characters that a model reads and a person does not see: tags, joiners, direction marks and variation selectors.
fn is_unseen(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{feff}')
        || matches!(c, '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e000}'..='\u{f8ff}' | '\u{e0000}'..)
}

/// Text from a page, in quotes, on one line, and cut short. Nothing in it can end the quotes or start a line.
pub fn quoted(text: &str, most_characters: usize) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    let mut characters =
        words.flat_map(|word| [' '].into_iter().chain(word.chars())).skip(1).filter(|&c| !is_unseen(c));
    let mut quoted = String::from('"');
    for c in characters.by_ref().take(most_characters) {
        match c {
            '"' | '“' | '”' | '„' | '‟' | '″' | '＂' => quoted.push_str("\\\""),
            '\\' => quoted.push_str("\\\\"),
            // A prompt may fence a view with tags.
            '<' => quoted.push('‹'),
            c => quoted.push(c),
        }
    }
    quoted.extend(characters.next().map(|_| '…'));
    quoted + "\""
}

/// An address without its scheme and host.
pub(super) fn path(url: &str) -> &str {
    let after_scheme = url.split_once("://").map(|(_, rest)| rest);
    after_scheme.map_or(url, |rest| rest.find('/').map_or("/", |start| &rest[start..]))
}

/// The same in quotes, with only the start of a query.
pub(super) fn route(url: &str) -> String {
    let path = path(url);
    quoted(path, path.find('?').map_or(usize::MAX, |query| query + 16).min(80))
}

/// The origin of an address, in quotes.
pub(super) fn origin(url: &str) -> String {
    quoted(url.strip_suffix(path(url)).unwrap_or(url), 80)
}

/// About as many as the common tokenizers make of a view's text.
pub(super) fn tokens(text: &str) -> usize {
    text.len().div_ceil(3)
}

#[derive(Debug, Default)]
pub(super) struct Words(Vec<String>);

fn split(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

impl Words {
    pub fn of_goal(goal: &str) -> Self {
        Self::new(split(goal).filter(|word| !FILLER.contains(&word.as_str())))
    }

    pub fn of_search(search: &str) -> Self {
        let words = Self::of_goal(search);
        let words = if words.0.is_empty() { Self::new(split(search)) } else { words };
        if words.0.is_empty() { Self::new(search.split_whitespace().map(str::to_owned)) } else { words }
    }

    fn new(words: impl Iterator<Item = String>) -> Self {
        let mut words: Vec<_> = words.take(MAX_WORDS).collect();
        words.sort();
        words.dedup();
        Self(words)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_one(&self) -> bool {
        self.0.len() == 1
    }

    /// Whether they include every word of `text`.
    pub fn covers(&self, text: &str) -> bool {
        let words = Self::of_goal(text).0;
        !words.is_empty() && words.iter().all(|word| self.0.contains(word))
    }

    /// Two points for each word that `text` has, and one for each that it has in another form.
    pub fn hits(&self, text: &str) -> usize {
        if self.0.is_empty() {
            return 0;
        }
        let present: Vec<_> = split(text).collect();
        let is_form_of = |a: &str, b: &str| a.len() >= STEM && b.starts_with(a);
        // Signs, and scripts that are written without spaces, have no word boundaries to go by.
        let is_part = |word: &str| !word.contains(|c: char| c.is_ascii_alphanumeric()) && text.contains(word);
        let points = |word: &String| match () {
            () if present.contains(word) => 2,
            () => usize::from(is_part(word) || present.iter().any(|it| is_form_of(word, it) || is_form_of(it, word))),
        };
        self.0.iter().map(points).sum()
    }
}
