//! Checks that every variable has a value by the time that it is used.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crate::error::{Mistakes, Source, nearest};
use crate::fixtures::{self, Row};
use crate::variables::{self, Texts, UNIQUE};
use crate::{Intent, Journey, Section, Step, front_matter};

pub(super) fn check(journey: &Journey, sources: &BTreeMap<PathBuf, Source>, known: &dyn Fn(&str) -> bool) -> Mistakes {
    let rows = &journey.settings.rows;
    let defined = fixtures::columns(rows).into_iter().chain([UNIQUE.into()]).collect();
    let mut checker = Checker { sources, known, rows, defined, mistakes: Vec::new() };
    checker.journey(journey);
    checker.mistakes
}

fn remembered_by(journey: &Journey) -> Vec<String> {
    let of_step = |step: &Step| match step.intent.core() {
        Intent::Do { journey: Some(included), .. } => remembered_by(included),
        Intent::Goal(goal) => goal.remembers(),
        other => other.remembered().map(str::to_owned).into_iter().collect(),
    };
    journey.steps.iter().flat_map(of_step).collect()
}

struct Checker<'a> {
    sources: &'a BTreeMap<PathBuf, Source>,
    known: &'a dyn Fn(&str) -> bool,
    rows: &'a [Row],
    defined: BTreeSet<String>,
    mistakes: Mistakes,
}

impl Checker<'_> {
    fn journey(&mut self, journey: &Journey) {
        let source = &self.sources[&journey.path];
        self.fixtures(&journey.settings.fixtures, source);
        for name in journey.settings.entrypoint.iter().flat_map(Texts::variables) {
            self.require(&name, source, front_matter::line_of(source, "entrypoint"));
        }
        // These may run at any point, so they may use whatever the journey remembers.
        let others = [Section::Recovery, Section::Always, Section::Teardown].map(|section| journey.section(section));
        for step in journey.sequence().into_iter().chain(others.into_iter().flatten()) {
            self.step(step, source);
        }
    }

    /// Fixtures may use each other in any order, but not in a circle.
    fn fixtures(&mut self, fixtures: &BTreeMap<String, String>, source: &Source) {
        let mut waiting: Vec<_> = fixtures.iter().collect();
        while let Some(ready) =
            waiting.iter().position(|(_, value)| variables::names(value).all(|name| self.has(&name)))
        {
            self.defined.insert(waiting.remove(ready).0.clone());
        }
        let line = front_matter::line_of(source, "fixtures");
        for (fixture, value) in &waiting {
            for name in variables::names(value).filter(|name| !self.has(name)).collect::<Vec<_>>() {
                if fixtures.contains_key(&name) {
                    let message = format!("the fixture `{fixture}` uses `{name}`, which never gets a value");
                    self.mistakes.push(source.mistake_at(line, message));
                } else {
                    self.require(&name, source, line);
                }
            }
        }
        self.defined.extend(fixtures.keys().cloned());
    }

    fn step(&mut self, step: &Step, source: &Source) {
        if let Intent::Goal(goal) = step.intent.core() {
            self.defined.extend(goal.remembers());
            self.defined.extend(goal.locked.iter().filter_map(|step| match &step.intent {
                Intent::Remember { name, .. } => Some(name.clone()),
                _ => None,
            }));
        }
        for name in step.intent.variables() {
            self.require(&name, source, step.line);
        }
        self.defined.extend(step.intent.remembered().map(str::to_owned));
        match step.intent.core() {
            Intent::Do { journey: Some(included), with, .. } if !with.is_empty() => {
                self.with_parameters(included, with)
            }
            Intent::Do { journey: Some(included), .. } => self.journey(included),
            _ => {}
        }
    }

    /// Afterwards only what its steps remember is left.
    fn with_parameters(&mut self, journey: &Journey, with: &[(String, String)]) {
        let outer = self.defined.clone();
        self.defined.extend(with.iter().map(|(name, _)| name.clone()));
        self.journey(journey);
        self.defined = outer;
        self.defined.extend(remembered_by(journey));
    }

    fn has(&self, name: &str) -> bool {
        variables::is_made(name, &self.defined) || (self.known)(name)
    }

    fn require(&mut self, name: &str, source: &Source, line: usize) {
        if self.has(name) {
            return;
        }
        let help = match (variables::secret_key(name), nearest(name, self.defined.iter().map(String::as_str))) {
            (Some(key), _) => format!("set the environment variable {key}, or store it with `surefoot secret set`"),
            (None, _) if let Some(lack) = fixtures::lack(self.rows, name) => lack,
            (None, Some(similar)) => format!("did you mean {{{{{similar}}}}}?"),
            (None, None) => {
                "add it to `fixtures`, give it with `Do`, or remember it first; `\\{{` is a literal `{{`".into()
            }
        };
        self.mistakes.push(source.mistake_at(line, format!("{{{{{name}}}}} has no value")).help(help));
    }
}
