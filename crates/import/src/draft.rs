//! A journey while it is put together, and its Markdown.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use surefoot_journey::variables::Texts;
use surefoot_journey::{Intent, Journey, Mistakes, UNWRITTEN};

use crate::place::Place;
use crate::words::{code, fence, prose};
use crate::{Imported, Mark, Result};

pub const SETUP: &str = "Setup";
pub const TEARDOWN: &str = "Teardown";
pub const ALWAYS: &str = "Always";
pub const RECOVERY: &str = "Recovery";

#[derive(Default, Clone)]
pub struct Draft {
    /// Front matter, as YAML.
    pub settings: BTreeMap<&'static str, String>,
    pub fixtures: BTreeMap<String, String>,
    pub tags: BTreeSet<String>,
    /// In milliseconds, the longest that the test waits for anything.
    pub timeout: Option<u64>,
    /// The app's, which is left out of addresses. Empty once an address has shown that the test has a base URL.
    pub origin: Option<String>,
    /// Where the journey departs from the test.
    pub notes: BTreeSet<String>,
    pub items: Vec<Item>,
}

#[derive(Clone)]
pub struct Item {
    /// Empty above the first.
    pub heading: String,
    pub sentence: String,
    pub block: Option<String>,
    pub source: Source,
}

/// What made an item, where a later statement may have to change it.
#[derive(Clone)]
pub enum Source {
    Click(Place),
    Download,
    Call(usize),
    Script,
    Marked {
        mark: Mark,
        declares: bool,
        has_tests: bool,
    },
    /// The name and content of the journey that it includes.
    Part(String, Box<Draft>),
    Other,
}

impl Item {
    pub fn marked(heading: &str, statement: &str, mark: Mark, declares: bool) -> Self {
        let (ending, block) = match statement {
            "" => (String::new(), None),
            _ if statement.len() <= 200 && !statement.contains('\n') => (format!(": {}", code(statement)), None),
            _ => (":".into(), Some(statement.into())),
        };
        let sentence = format!("{UNWRITTEN} line {}: {}{ending}", mark.line, prose(&mark.reason));
        let has_tests = ["test(", "test.describe("]
            .iter()
            .flat_map(|call| statement.match_indices(call))
            .any(|(at, _)| !statement[..at].ends_with(|before: char| before == '.' || before.is_alphanumeric()));
        Self { heading: heading.into(), sentence, block, source: Source::Marked { mark, declares, has_tests } }
    }

    pub fn mark(&self) -> Option<&Mark> {
        if let Source::Marked { mark, .. } = &self.source { Some(mark) } else { None }
    }

    pub fn only_looks(&self) -> bool {
        match &self.source {
            Source::Part(_, inner) => inner.items.iter().all(Item::only_looks),
            _ => self
                .compiled()
                .is_ok_and(|it| it.steps.iter().all(|step| matches!(step.intent.core(), Intent::Expect(_)))),
        }
    }

    fn compiled(&self) -> std::result::Result<Journey, Mistakes> {
        surefoot_journey::compile(Path::new(""), self.markdown(1), &|_| true)
    }

    /// Whether a journey reads it as a step in a built-in form, with its block unchanged.
    pub fn check(&self) -> Result<()> {
        let mut journey = self.compiled().map_err(|mistakes| match mistakes.first() {
            Some(mistake) if !mistake.message.starts_with("step 1") => mistake.message.clone(),
            _ => "no step has this form".to_owned(),
        })?;
        let is_intact = match journey.steps.as_mut_slice() {
            [step] => self.block.as_ref().is_none_or(|block| step.intent.texts().iter().any(|text| **text == *block)),
            _ => false,
        };
        if is_intact { Ok(()) } else { Err("a journey cannot spell this text".into()) }
    }

    fn markdown(&self, number: usize) -> String {
        let marker = format!("{number}. ");
        let mut text = format!("{marker}{}\n", self.sentence);
        if let Some(block) = &self.block {
            let (fence, indent) = (fence(block, 3), " ".repeat(marker.len()));
            for line in [fence.as_str()].into_iter().chain(block.split('\n')).chain([fence.as_str()]) {
                text.extend([if line.is_empty() { "" } else { &indent }, line, "\n"]);
            }
        }
        text
    }
}

impl Draft {
    /// Takes over what a group of tests has set for all of them.
    pub fn inherit(&mut self, group: &Draft) {
        self.settings.extend(group.settings.clone());
        self.tags.extend(group.tags.clone());
        self.notes.extend(group.notes.clone());
        self.timeout = group.timeout.or(self.timeout);
        self.origin = group.origin.clone().or(self.origin.take());
        let applies = |item: &&Item| matches!(item.source, Source::Marked { declares: false, has_tests: false, .. });
        self.items.extend(group.items.iter().filter(applies).cloned());
    }

    /// The journey, and then the parts that it includes.
    pub fn files(mut self, file_name: String, title: &str, test_file: &str) -> Vec<Imported> {
        self.items.sort_by_key(|item| [TEARDOWN, ALWAYS, RECOVERY].iter().position(|last| *last == item.heading));
        let origin = self.origin.iter().filter(|origin| !origin.is_empty());
        let origin: String = origin.map(|origin| format!(" The test's app was at {}.", code(origin))).collect();
        let mut text =
            format!("{}# {}\n\nImported from {}.{origin}\n", self.front_matter(), prose(title), code(test_file));
        text.extend(self.notes.iter().map(|note| format!("{note}\n")));
        let marks = self.items.iter().filter_map(Item::mark).cloned().collect();
        let mut files = vec![Imported { file_name, text: text + &steps(&self.items), marks }];
        add_parts(&self.items, title, &mut files);
        files
    }

    fn front_matter(&self) -> String {
        let string = |text: &String| serde_json::Value::from(text.as_str()).to_string();
        let mut lines: Vec<_> = self.settings.iter().map(|(key, value)| format!("{key}: {value}\n")).collect();
        lines.extend(self.timeout.filter(|ms| *ms != 10_000).map(|ms| format!("timeout: {}\n", duration(ms))));
        if !self.tags.is_empty() {
            lines.push(format!("tags: [{}]\n", self.tags.iter().map(string).collect::<Vec<_>>().join(", ")));
        }
        if !self.fixtures.is_empty() {
            lines.push("fixtures:\n".into());
            lines.extend(self.fixtures.iter().map(|(name, value)| format!("  {name}: {}\n", string(value))));
        }
        if lines.is_empty() { String::new() } else { format!("---\n{}---\n", lines.concat()) }
    }
}

pub fn duration(ms: u64) -> String {
    if ms.is_multiple_of(1000) { format!("{}s", ms / 1000) } else { format!("{ms}ms") }
}

fn add_parts(items: &[Item], title: &str, files: &mut Vec<Imported>) {
    for item in items {
        if let Source::Part(name, inner) = &item.source {
            let text = format!("{}# A part of: {}\n{}", inner.front_matter(), prose(title), steps(&inner.items));
            files.push(Imported { file_name: name.clone(), text, marks: Vec::new() });
            add_parts(&inner.items, title, files);
        }
    }
}

fn steps(items: &[Item]) -> String {
    let (mut text, mut heading) = (String::new(), None);
    for (item, number) in items.iter().zip(1..) {
        if heading.replace(&item.heading) != Some(&item.heading) {
            text += &if item.heading.is_empty() { "\n".into() } else { format!("\n## {}\n", prose(&item.heading)) };
        }
        text += &item.markdown(number);
    }
    text
}
