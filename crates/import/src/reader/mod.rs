//! Follows a file of tests, and notes a step for each thing that they do.

mod actions;
mod api;
mod assertions;
mod events;
mod exported;
mod expressions;
mod globals;
mod idioms;
mod names;
mod network;
mod page;
mod parts;
mod people;
mod scripts;
mod statements;
mod suite;
mod uploads;

use std::path::Path;

use self::events::Tabs;
use self::names::Names;
use self::suite::Suite;
use crate::draft::{Draft, Item, Source, TEARDOWN};
use crate::place::Place;
use crate::syntax::{Kind, Statement};
use crate::value::{Tab, Value};
use crate::{Imported, Result, words};

/// Loops and functions can make a short file stand for any number of steps.
const MAX_EXPRESSIONS: usize = 1_000_000;
const MAX_STEPS: usize = 20_000;

struct Reader<'a> {
    source: &'a str,
    line_ends: Vec<usize>,
    file: &'a Path,
    folder: &'a Path,
    /// The file is what `export` wrote.
    is_export: bool,
    names: Names,
    suite: Suite,
    test: Test,
    expressions: usize,
    steps: usize,
}

/// The state of the test that is being followed.
#[derive(Default)]
struct Test {
    draft: Draft,
    /// Of its file, without the extension.
    name: String,
    heading: String,
    tabs: Tabs,
    /// What the latest action left the focus on.
    focus: Option<Place>,
    /// The fields that were filled in.
    fields: Vec<Place>,
    variables: Vec<String>,
    calls: usize,
    parts: usize,
    contexts: usize,
    is_torn_down: bool,
}

pub fn read(program: &[Statement], source: &str, file: &Path, folder: &Path) -> Result<Vec<Imported>> {
    let has_helpers = program.iter().any(|statement| matches!(statement.kind, Kind::Helper(_)));
    let mut reader = Reader {
        source,
        line_ends: source.match_indices('\n').map(|(at, _)| at).collect(),
        file,
        folder,
        is_export: has_helpers || source.starts_with("// Exported from "),
        names: Names::default(),
        suite: Suite::default(),
        test: Test::default(),
        expressions: 0,
        steps: 0,
    };
    let files = reader.journeys(program);
    if reader.is_spent() { Err(format!("stands for more than {MAX_STEPS} steps, or computes too much")) } else { files }
}

impl Reader<'_> {
    fn is_spent(&self) -> bool {
        self.expressions > MAX_EXPRESSIONS || self.steps > MAX_STEPS
    }

    fn step(&mut self, sentence: impl Into<String>) -> Result<Value> {
        self.add(sentence.into(), None, Source::Other)
    }

    /// A step in a tab, after any step that switches to it.
    fn step_in(&mut self, tab: Tab, sentence: impl Into<String>) -> Result<Value> {
        self.switch_to(tab)?;
        self.step(sentence)
    }

    /// A step that ends in a text, which goes in a block if it has several lines.
    fn step_ending_in(&mut self, start: String, text: &str, source: Source) -> Result<Value> {
        match text.contains('\n') {
            true => self.add(start + ":", Some(words::template(text)?), source),
            false => self.add(format!("{start} {}", words::quoted(text)?), None, source),
        }
    }

    fn add(&mut self, sentence: String, block: Option<String>, source: Source) -> Result<Value> {
        let item = Item { heading: self.test.heading.clone(), sentence, block, source };
        if self.test.is_torn_down && item.heading != TEARDOWN {
            return Err("it follows a finally, which has become the Teardown".into());
        } else if item.heading == TEARDOWN && !self.is_export && item.only_looks() {
            return Err("in the Teardown, an expectation would only warn".into());
        }
        item.check()?;
        self.push(item);
        Ok(Value::Nothing)
    }

    fn push(&mut self, item: Item) {
        self.steps += 1;
        self.test.draft.items.push(item);
    }

    /// Takes back the latest item, if `wanted` makes something of it.
    fn take_back<T>(&mut self, wanted: impl FnOnce(&Item) -> Option<T>) -> Option<T> {
        let found = wanted(self.test.draft.items.last()?)?;
        self.test.draft.items.pop();
        Some(found)
    }

    fn note(&mut self, note: impl Into<String>) {
        self.test.draft.notes.insert(note.into());
    }

    /// Refuses options other than `known` and those that only tune Playwright's waiting.
    fn options(&mut self, options: &Value, known: &[&str]) -> Result<()> {
        options.only_keys(&[known, &["timeout", "noWaitAfter", "waitUntil", "delay", "force", "strict"]].concat())?;
        if let Some(Value::Number(timeout)) = options.get("timeout") {
            let longest = self.test.draft.timeout.unwrap_or(10_000).max(*timeout as u64);
            self.test.draft.timeout = Some(longest);
        }
        Ok(())
    }
}

fn no_step(method: &str) -> String {
    format!("no step does what {method} does")
}
