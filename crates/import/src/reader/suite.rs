//! The tests of a file, with their groups, hooks and settings. As in Playwright, all are declared before any is followed.

use std::collections::HashSet;

use super::{Reader, Test, no_step};
use crate::draft::{ALWAYS, Draft, RECOVERY, SETUP, Source, TEARDOWN};
use crate::syntax::{Binding, Statement};
use crate::value::{Closure, Value, argument};
use crate::{Imported, Result, words};

const MAX_TESTS: usize = 1000;

#[derive(Default)]
pub struct Suite {
    groups: Vec<Group>,
    /// The groups that are being declared, outermost first. None while a test is followed.
    open: Vec<usize>,
    tests: Vec<Declared>,
}

#[derive(Default)]
struct Group {
    before: Vec<Closure>,
    after: Vec<Closure>,
    /// What its own statements set, and those that were marked.
    draft: Draft,
}

struct Declared {
    title: String,
    groups: Vec<usize>,
    tags: Vec<String>,
    body: Closure,
    /// Such as `skip`.
    is_set_aside: bool,
}

impl Reader<'_> {
    pub(super) fn journeys(&mut self, program: &[Statement]) -> Result<Vec<Imported>> {
        let test_file = self.file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let stem = self.file.file_stem().unwrap_or_default().to_string_lossy();
        let stem = stem.strip_suffix(".spec").or(stem.strip_suffix(".test")).unwrap_or(&stem).to_owned();
        self.test.name = stem.clone();
        self.group(|reader| reader.statements(program));
        let tests = std::mem::take(&mut self.suite.tests);

        // Tests that could not be declared, as in a loop over a file's rows, must not go missing.
        let strays = self.suite.groups.iter().flat_map(|group| &group.draft.items);
        let strays = strays.filter(|item| matches!(item.source, Source::Marked { has_tests: true, .. }));
        let strays = Draft { items: strays.cloned().collect(), ..Draft::default() };
        if tests.is_empty() {
            // A script that drives a browser by itself is one journey.
            let script = std::mem::take(&mut self.suite.groups[0].draft);
            return match (script.items.iter().any(|item| item.mark().is_none()), strays.items.is_empty()) {
                (true, _) => Ok(script.files(format!("{stem}.md"), &stem, &test_file)),
                (false, false) => Ok(strays.files(format!("{stem}.md"), &stem, &test_file)),
                (false, true) => Err("has no Playwright test".into()),
            };
        }
        let (mut files, mut taken) = (Vec::new(), HashSet::new());
        let mut unique = |name: String| {
            let numbered = (2..).map(|number| format!("{name}-{number}"));
            [name.clone()].into_iter().chain(numbered).find(|name| taken.insert(name.clone())).unwrap_or_default()
        };
        for test in &tests {
            let slug = if tests.len() == 1 { String::new() } else { words::slug(&test.title) };
            let name = unique(if slug.is_empty() { stem.clone() } else { format!("{stem}-{slug}") });
            // The recorder calls every test "test".
            let title = if test.title.trim().is_empty() || test.title == "test" { &name } else { &test.title };
            files.extend(self.run(test, &name).files(format!("{name}.md"), title, &test_file));
        }
        if !strays.items.is_empty() {
            files.extend(strays.files(unique(format!("{stem}-others")) + ".md", "Other tests", &test_file));
        }
        Ok(files)
    }

    fn group<T>(&mut self, declare: impl FnOnce(&mut Self) -> T) -> T {
        let index = self.suite.groups.len();
        self.suite.groups.push(Group::default());
        self.suite.open.push(index);
        let outer = std::mem::take(&mut self.test.draft);
        let result = declare(self);
        self.suite.groups[index].draft = std::mem::replace(&mut self.test.draft, outer);
        self.suite.open.pop();
        result
    }

    /// A call of `test`, or of one of its methods.
    pub(super) fn declare(&mut self, name: &str, arguments: &[Value]) -> Result<Value> {
        let Some(&group) = self.suite.open.last() else { return Err(no_step(name)) };
        let body = || arguments.last().unwrap_or(&Value::Nothing).closure();
        match name {
            "test.use" => self.settings(argument(arguments, 0))?,
            "test.extend" => return Ok(Value::Global("test".into())),
            "test.beforeEach" => self.suite.groups[group].before.push(body()?),
            "test.afterEach" => self.suite.groups[group].after.push(body()?),
            "test" | "test.only" | "test.skip" | "test.fixme" | "test.fail" => {
                let Some(Value::Text(title)) = arguments.first() else { return Err(no_step(name)) };
                let (tags, groups, body) = (tags(arguments)?, self.suite.open.clone(), body()?);
                let is_set_aside = !matches!(name, "test" | "test.only");
                self.suite.tests.push(Declared { title: title.clone(), groups, tags, body, is_set_aside });
                self.steps += super::MAX_STEPS * usize::from(self.suite.tests.len() > MAX_TESTS);
            }
            _ if name.starts_with("test.describe") => {
                let (body, tags, first) = (body()?, tags(arguments)?, self.suite.tests.len());
                self.group(|reader| {
                    reader.test.draft.tags.extend(tags);
                    reader.follow(&body, &[])
                })?;
                for test in &mut self.suite.tests[first..] {
                    test.is_set_aside |= name.ends_with(".skip") || name.ends_with(".fixme");
                    if let Some(Value::Text(title)) = arguments.first() {
                        test.title = format!("{title}: {}", test.title);
                    }
                }
            }
            _ => return Err(no_step(name)),
        }
        Ok(Value::Nothing)
    }

    fn run(&mut self, test: &Declared, name: &str) -> Draft {
        self.test = Test { name: name.into(), ..Test::default() };
        self.test.draft.tags.extend(test.tags.clone());
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for group in test.groups.iter().map(|index| &self.suite.groups[*index]) {
            self.test.draft.inherit(&group.draft);
            before.extend(group.before.clone());
            after.splice(..0, group.after.clone());
        }
        self.steps += self.test.draft.items.len();
        let start = test.body.function.span.start;
        if test.is_set_aside {
            self.mark(start..start, "the test is skipped, or is expected to fail".into(), false);
        }
        self.test.heading = SETUP.into();
        before.iter().for_each(|hook| self.with_fixtures(hook));
        let has_setup = self.test.draft.items.iter().any(|item| item.heading == SETUP);
        self.test.heading = if has_setup { "Steps".into() } else { String::new() };
        self.with_fixtures(&test.body);
        if self.test.draft.items.is_empty() {
            self.mark(start..start, "the test does nothing".into(), false);
        }
        self.test.heading = TEARDOWN.into();
        after.iter().for_each(|hook| self.with_fixtures(hook));
        std::mem::take(&mut self.test.draft)
    }

    fn with_fixtures(&mut self, body: &Closure) {
        let span = &body.function.span;
        let mut fixtures = Vec::new();
        let wanted =
            if let Some(Binding::Object(wanted)) = body.function.parameters.first() { &wanted[..] } else { &[] };
        for (name, _) in wanted {
            let value = match name.as_str() {
                "page" => self.fixture_page(),
                "context" | "browser" | "request" => Value::Global(name.clone()),
                "baseURL" => Value::Text(String::new()),
                _ => {
                    self.mark(span.start..span.start, format!("the fixture {name} could not be followed"), false);
                    Value::Unknown(name.clone())
                }
            };
            fixtures.push((name.clone(), value));
        }
        if let Err(reason) = self.follow(body, &[Value::Object(fixtures.into()), Value::Unknown("testInfo".into())]) {
            self.mark(span.clone(), reason, false);
        }
    }

    /// A step of the test starts a checkpoint. Those of an export are only the journey's steps.
    pub(super) fn test_step(&mut self, title: &str, body: &Closure) -> Result<Value> {
        let letters: String = title.chars().filter(|c| c.is_alphabetic()).collect();
        if !self.is_export && !letters.is_empty() && ![SETUP, TEARDOWN].contains(&self.test.heading.as_str()) {
            let has_meaning = [SETUP, TEARDOWN, ALWAYS, RECOVERY].iter().any(|own| own.eq_ignore_ascii_case(&letters));
            self.test.heading = if has_meaning { format!("{title} steps") } else { title.into() };
        }
        self.follow(body, &[])
    }
}

/// From `{ tag: '@smoke' }` before the body, and from the title.
fn tags(arguments: &[Value]) -> Result<Vec<String>> {
    let listed = argument(arguments, 1).get("tag").map_or(&[][..], Value::items);
    let mut tags = listed.iter().map(Value::text).collect::<Result<Vec<_>>>()?;
    tags.extend(argument(arguments, 0).text().unwrap_or_default().split_whitespace().map(str::to_owned));
    Ok(tags.iter().filter_map(|tag| tag.strip_prefix('@')).filter(|tag| !tag.is_empty()).map(Into::into).collect())
}
