//! Finds the title, the checkpoints and the list items of a journey.
//!
//! CommonMark decides what is a heading, a fenced block or a comment. List items are read more generously than it
//! allows: any bullet, any indent, and a list may start right under prose with any number.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use crate::Section;
use crate::error::Source;

const BULLETS: &str = "-*+•◦▪▫‣⁃·●○■□–—\u{f0b7}";

#[derive(Default)]
pub(crate) struct Outline {
    pub title: Option<String>,
    pub context: String,
    pub items: Vec<Item>,
    /// The prose again, for a journey that has no list.
    pub paragraphs: Vec<Item>,
}

pub(crate) struct Item {
    pub line: usize,
    /// The first without its bullet, the others as they stand.
    pub lines: Vec<String>,
    /// The fenced block under it.
    pub block: Option<String>,
    pub section: Section,
    pub checkpoint: Option<String>,
}

enum Block {
    Heading { level: usize, text: String },
    Fence(String),
    Ignored,
}

/// Where the lines being read belong.
struct Place {
    level: usize,
    section: Section,
    checkpoint: Option<String>,
}

impl Place {
    fn item(&self, line: usize, text: &str) -> Item {
        Item { line, lines: vec![text.into()], block: None, section: self.section, checkpoint: self.checkpoint.clone() }
    }
}

pub(crate) fn outline(source: &Source, start: usize) -> Outline {
    let mut outline = Outline::default();
    let mut place = Place { level: 2, section: Section::Main, checkpoint: None };
    let mut blocks = blocks(source.text(), start).into_iter().peekable();
    let mut resume = start;
    // Whether the latest item can still take a line, and a fenced block.
    let (mut takes_line, mut takes_block) = (false, false);
    for (index, (range, line)) in source.lines().enumerate() {
        if range.start < resume {
            continue;
        }
        if let Some((extent, block)) = blocks.next_if(|(extent, _)| extent.start < range.end) {
            resume = extent.end;
            match (block, outline.items.last_mut()) {
                (Block::Heading { level, text }, _) => enter(level, text, &mut place, &mut outline),
                (Block::Fence(text), Some(item)) if takes_block => item.block = Some(text),
                _ => {}
            }
            (takes_line, takes_block) = (false, false);
            continue;
        }
        if let Some((level, text)) = loose_heading(line).filter(|_| !outline.items.last().is_some_and(in_backticks)) {
            enter(level, text.into(), &mut place, &mut outline);
            (takes_line, takes_block) = (false, false);
            continue;
        }
        let open = outline.items.last_mut().filter(|_| takes_line);
        match (open, after_bullet(line)) {
            (Some(item), _) if in_backticks(item) && closes_backticks(&source.text()[range.start..]) => {
                item.lines.push(line.into());
            }
            _ if line.trim().is_empty() => takes_line = false,
            (_, Some("")) => (takes_line, takes_block) = (false, false),
            (_, Some(text)) => {
                outline.items.push(place.item(index + 1, text));
                (takes_line, takes_block) = (true, true);
            }
            (Some(item), None) => item.lines.push(line.into()),
            (None, None) => {
                takes_block = false;
                outline.context.extend([line.trim(), "\n"]);
                match outline.paragraphs.last_mut().filter(|open| open.line + open.lines.len() == index + 1) {
                    Some(paragraph) => paragraph.lines.push(line.into()),
                    None => outline.paragraphs.push(place.item(index + 1, line)),
                }
            }
        }
    }
    outline
}

fn enter(level: usize, text: String, place: &mut Place, outline: &mut Outline) {
    if level == 1 && outline.title.is_none() {
        outline.title = Some(text);
        return;
    }
    let letters: String = text.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect();
    let section = match letters.as_str() {
        "setup" => Section::Setup,
        "teardown" => Section::Teardown,
        "always" => Section::Always,
        "recovery" => Section::Recovery,
        _ if level > place.level.max(2) => return,
        _ => Section::Main,
    };
    *place = Place { level, section, checkpoint: Some(text) };
}

fn blocks(text: &str, start: usize) -> Vec<(Range<usize>, Block)> {
    let mut blocks = Vec::new();
    let mut collecting = false;
    for (event, range) in Parser::new(&text[start..]).into_offset_iter() {
        let range = range.start + start..range.end + start;
        let written = &text[range.clone()];
        let block = match event {
            // Steps with a rule under them would otherwise be one long heading.
            Event::Start(Tag::Heading { level, .. }) if written.lines().all(|line| after_bullet(line).is_none()) => {
                Block::Heading { level: level as usize, text: String::new() }
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => Block::Fence(String::new()),
            Event::Start(Tag::HtmlBlock) if written.trim_start().starts_with("<!--") => Block::Ignored,
            Event::Rule => Block::Ignored,
            Event::InlineHtml(part) if part.starts_with("<!--") => continue,
            Event::Text(part) | Event::Code(part) | Event::InlineHtml(part) if collecting => {
                if let Some((_, Block::Heading { text, .. } | Block::Fence(text))) = blocks.last_mut() {
                    text.push_str(&part);
                }
                continue;
            }
            Event::End(TagEnd::Heading(_) | TagEnd::CodeBlock) => {
                if let (true, Some((_, Block::Fence(text)))) = (std::mem::take(&mut collecting), blocks.last_mut()) {
                    text.truncate(text.strip_suffix('\n').unwrap_or(text).len());
                }
                continue;
            }
            _ => continue,
        };
        collecting = !matches!(block, Block::Ignored);
        blocks.push((range, block));
    }
    blocks
}

/// A heading that CommonMark misses, for want of a plain space: `##Always` must not become prose.
fn loose_heading(line: &str) -> Option<(usize, &str)> {
    let text = line.trim_start_matches('#');
    let level = line.len() - text.len();
    let spaced = level > 0 && text.starts_with(char::is_whitespace);
    (spaced || (level > 1 && text.starts_with(char::is_alphabetic))).then(|| (level, text.trim()))
}

/// The text of a list item, without its marker or tick box.
pub(crate) fn after_bullet(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let numbered = line.trim_start_matches('(').trim_start_matches(|c: char| c.is_ascii_digit());
    let has_number = numbered.len() < line.trim_start_matches('(').len();
    let rest = match has_number {
        true => numbered.strip_prefix(['.', ')'])?,
        false => line.strip_prefix(|c| BULLETS.contains(c))?,
    };
    // `1.Click` and `•Click` are steps; `1.5 kg`, `*note*` and `--flag` are prose.
    let unspaced = rest.starts_with(char::is_alphabetic) && (has_number || !line.starts_with(['*', '+', '–', '—']));
    if !(rest.is_empty() || rest.starts_with(char::is_whitespace) || unspaced) {
        return None;
    }
    let rest = rest.trim_start();
    Some(["[ ]", "[x]", "[X]"].iter().find_map(|tick| rest.strip_prefix(tick)).unwrap_or(rest).trim_start())
}

fn in_backticks(item: &Item) -> bool {
    item.lines.iter().map(|line| line.matches('`').count()).sum::<usize>() % 2 == 1
}

/// Whether the indented lines that `rest` starts with close an open pair of backticks.
fn closes_backticks(rest: &str) -> bool {
    let mut indented = rest.lines().take_while(|line| line.is_empty() || line.starts_with(char::is_whitespace));
    indented.any(|line| line.matches('`').count() % 2 == 1 && !line.trim_start().starts_with("```"))
}
