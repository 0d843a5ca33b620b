//! Adds and removes one step of a journey's text. All else stays as it was written, but for the numbers that follow.

#[cfg(test)]
mod tests;

use std::ops::Range;
use std::path::Path;

use crate::error::Source;
use crate::markdown::{self, Item, Outline, after_bullet};
use crate::{Section, Step, front_matter};

const DAMAGE: &str = "that would change the meaning of other lines";

/// A place between the steps that run one after another. It counts from the end, so it outlasts edits above it.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub following: &'a [&'a Step],
    /// No step comes before it.
    pub is_first: bool,
}

/// The text with `sentence` as a step at the cursor, marked as its neighbour is. The error says why it cannot be.
pub fn insert_step(text: &str, sentence: &str, cursor: Cursor) -> Result<String, String> {
    let draft = Draft::new(text);
    let items = &draft.outline.items;
    let (at, marker, lines) = match (draft.next_item(cursor)?, draft.sequence().last()) {
        (Some(next), _) => (next, draft.marker(next).to_owned(), vec![items[next].line - 1]),
        (None, Some(&last)) => (last + 1, draft.counted(draft.marker(last), 1), vec![draft.extent(last).end]),
        (None, None) if cursor.is_first => {
            let heading = draft.lines.iter().position(|line| line.starts_with("##"));
            (0, "1. ".to_owned(), [draft.lines.len()].into_iter().chain(heading).collect::<Vec<_>>())
        }
        (None, None) => return Err("it has no list of steps".into()),
    };
    let (ending, step) = (draft.ending(), format!("{}{sentence}", marker.replace(['x', 'X'], " ")));
    let renumbered = draft.renumbered(at, number_in(&marker), 1);
    let attempts = lines.into_iter().flat_map(|line| [(line, ""), (line, ending)]).map(|(line, below)| {
        let mut lines = renumbered.clone();
        let above = lines[..line].last_mut();
        let starts_list = draft.sequence().is_empty() && above.as_ref().is_some_and(|it| !it.trim().is_empty());
        above.filter(|above| !above.ends_with(['\n', '\r'])).into_iter().for_each(|above| above.push_str(ending));
        lines.insert(line, [if starts_list { ending } else { "" }, &step, ending, below].concat());
        draft.joined(&lines)
    });
    let mut sound = attempts.filter(|text| {
        let mut outline = Draft::new(text).outline;
        let new = (at < outline.items.len()).then(|| outline.items.remove(at));
        new.is_some_and(|new| new.lines == [sentence] && new.block.is_none() && rank(&new).is_some())
            && is_alike(&outline, &draft.outline)
    });
    sound.next().ok_or_else(|| DAMAGE.into())
}

/// The text without the step that follows the cursor.
pub fn remove_step(text: &str, cursor: Cursor) -> Result<String, String> {
    let mut draft = Draft::new(text);
    let at = draft.next_item(cursor)?.ok_or("no step follows")?;
    let mut lines = draft.renumbered(at + 1, number_in(draft.marker(at)).map(|number| number + 1), -1);
    lines.drain(draft.extent(at));
    let text = draft.joined(&lines);
    draft.outline.items.remove(at);
    if is_alike(&Draft::new(&text).outline, &draft.outline) { Ok(text) } else { Err(DAMAGE.into()) }
}

/// A line without the bullet or number that it has if it was copied from a journey.
pub fn without_marker(line: &str) -> &str {
    after_bullet(line).unwrap_or(line).trim()
}

struct Draft<'a> {
    byte_order_mark: &'a str,
    /// Each with its own ending.
    lines: Vec<&'a str>,
    outline: Outline,
}

impl<'a> Draft<'a> {
    fn new(text: &'a str) -> Self {
        let body = text.trim_start_matches('\u{feff}');
        let source = Source::new(Path::new(""), body.replace("\r\n", "\n").replace('\r', "\n"));
        let (_, start) = front_matter::read(&source, &mut Vec::new());
        let (mut lines, mut rest) = (Vec::new(), body);
        while !rest.is_empty() {
            let past = |at: usize| at + if rest[at..].starts_with("\r\n") { 2 } else { 1 };
            let (line, others) = rest.split_at(rest.find(['\r', '\n']).map_or(rest.len(), past));
            lines.push(line);
            rest = others;
        }
        Self { byte_order_mark: &text[..text.len() - body.len()], lines, outline: markdown::outline(&source, start) }
    }

    fn joined(&self, lines: &[String]) -> String {
        self.byte_order_mark.to_owned() + &lines.concat()
    }

    fn ending(&self) -> &'static str {
        let first = self.lines.first().copied().unwrap_or_default();
        ["\r\n", "\r"].into_iter().find(|ending| first.ends_with(ending)).unwrap_or("\n")
    }

    /// The items in the order of [`Journey::sequence`](crate::Journey::sequence).
    fn sequence(&self) -> Vec<usize> {
        let items = &self.outline.items;
        let mut sequence: Vec<_> = (0..items.len()).filter(|&item| rank(&items[item]).is_some()).collect();
        sequence.sort_by_key(|&item| rank(&items[item]));
        sequence
    }

    fn next_item(&self, cursor: Cursor) -> Result<Option<usize>, String> {
        let Some(step) = cursor.following.first() else { return Ok(None) };
        let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let is_it = |item: &usize| words(&self.outline.items[*item].lines.join(" ")).starts_with(&words(&step.text));
        let next = self.sequence().into_iter().nth_back(cursor.following.len() - 1).filter(is_it);
        next.map(Some).ok_or_else(|| "its steps from here on are no longer those of this run".into())
    }

    /// The item's indent, bullet or number, and tick box.
    fn marker(&self, item: usize) -> &'a str {
        let line = self.lines[self.outline.items[item].line - 1].trim_end();
        &line[..line.len() - after_bullet(line).map_or(line.len(), str::len)]
    }

    /// The lines of an item and of its fenced block.
    fn extent(&self, item: usize) -> Range<usize> {
        let Item { line, lines, block, .. } = &self.outline.items[item];
        let end = line - 1 + lines.len();
        let fence = (end..self.lines.len()).find(|&line| self.lines[line].trim_start().starts_with(['`', '~']));
        let end = block
            .as_ref()
            .zip(fence)
            .map_or(end, |(block, fence)| fence + 2 + if block.is_empty() { 0 } else { block.split('\n').count() });
        line - 1..end.min(self.lines.len())
    }

    /// The marker with its number moved, unless the author gives every step the same one.
    fn counted(&self, marker: &str, by: i64) -> String {
        let mut numbers = (0..self.outline.items.len()).filter_map(|item| number_in(self.marker(item)));
        let first = numbers.next();
        let is_constant = numbers.clone().next().is_some() && numbers.all(|number| Some(number) == first);
        let Some(number) = number_in(marker).filter(|_| !is_constant) else { return marker.into() };
        let width = if digits(marker).starts_with('0') { digits(marker).len() } else { 0 };
        marker.replacen(digits(marker), &format!("{:0width$}", number + by), 1)
    }

    /// The lines, with the numbers moved of those items that count on from `number`.
    fn renumbered(&self, first: usize, number: Option<i64>, by: i64) -> Vec<String> {
        let mut lines: Vec<_> = self.lines.iter().map(|line| line.to_string()).collect();
        let numbered = (first..self.outline.items.len()).filter_map(|item| Some((item, number_in(self.marker(item))?)));
        let expected = number.into_iter().flat_map(|number| number..);
        for ((item, _), _) in numbered.zip(expected).take_while(|((_, number), expected)| number == expected) {
            let marker = self.marker(item);
            lines[self.outline.items[item].line - 1].replace_range(..marker.len(), &self.counted(marker, by));
        }
        lines
    }
}

fn rank(item: &Item) -> Option<u8> {
    match item.section {
        Section::Main if item.checkpoint.is_none() => Some(0),
        Section::Setup => Some(1),
        Section::Main => Some(2),
        _ => None,
    }
}

fn digits(marker: &str) -> &str {
    marker.trim_matches(|c: char| !c.is_ascii_digit())
}

fn number_in(marker: &str) -> Option<i64> {
    digits(marker).parse::<u32>().ok().map(i64::from)
}

fn is_alike(one: &Outline, other: &Outline) -> bool {
    fn meaning(item: &Item) -> (&[String], &Option<String>, Section, &Option<String>) {
        (&item.lines, &item.block, item.section, &item.checkpoint)
    }
    (&one.title, &one.context) == (&other.title, &other.context)
        && one.items.iter().map(meaning).eq(other.items.iter().map(meaning))
}
