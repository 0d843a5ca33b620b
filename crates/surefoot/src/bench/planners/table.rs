//! The figures that planners are compared by.

use surefoot_runner::scores::Score;

pub struct Measure {
    /// That of its chart's file.
    pub name: &'static str,
    pub heading: &'static str,
    pub value: fn(&Score) -> Option<f64>,
    pub unit: Unit,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Share,
    Decimals(usize),
}

const fn measure(name: &'static str, heading: &'static str, unit: Unit, value: fn(&Score) -> Option<f64>) -> Measure {
    Measure { name, heading, value, unit }
}

pub const MEASURES: [Measure; 9] = [
    measure("pass-rate", "pass rate", Unit::Share, |score| Some(score.pass_rate)),
    measure("repeatability", "repeatability", Unit::Share, |score| score.repeatability),
    measure("latency", "median seconds", Unit::Decimals(1), |score| Some(score.median_ms as f64 / 1000.0)),
    measure("tokens", "tokens a run", Unit::Decimals(0), |score| Some(score.tokens)),
    measure("cost", "cost a run", Unit::Decimals(4), |score| score.cost),
    measure("steps", "steps a run", Unit::Decimals(1), |score| Some(score.steps)),
    measure("refused", "refused proposals a run", Unit::Decimals(1), |score| Some(score.refused)),
    measure("declined", "replies declined", Unit::Decimals(0), |score| Some(score.declined.into())),
    measure("recovery-rate", "recovery rate", Unit::Share, |score| score.recovery_rate),
];

impl Measure {
    pub fn shown(&self, score: &Score) -> String {
        match ((self.value)(score), self.unit) {
            (None, _) => "-".into(),
            (Some(value), Unit::Share) => format!("{:.1}%", value * 100.0),
            (Some(value), Unit::Decimals(places)) => format!("{value:.places$}"),
        }
    }
}

/// A column for each planner, after one of headings.
pub fn rows(scores: &[Score]) -> Vec<Vec<String>> {
    let row = |heading: &str, cell: &dyn Fn(&Score) -> String| {
        [heading.to_owned()].into_iter().chain(scores.iter().map(cell)).collect::<Vec<_>>()
    };
    let mut rows = vec![row("", &|score| score.planner.clone())];
    rows.push(row("passed", &|score| format!("{} of {}", score.passed, score.runs)));
    rows.extend(MEASURES.iter().map(|measure| row(measure.heading, &|score| measure.shown(score))));
    let kinds: std::collections::BTreeSet<_> = scores.iter().flat_map(|score| score.failures.keys()).collect();
    for kind in kinds {
        rows.push(row(&format!("failed: {kind}"), &|score| score.failures.get(kind).unwrap_or(&0).to_string()));
    }
    rows
}

pub fn text(scores: &[Score]) -> String {
    let rows = rows(scores);
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let cell = |(column, text): (usize, &String)| match (column, width(column)) {
        (0, width) => format!("{text:width$}"),
        (_, width) => format!("   {text:>width$}"),
    };
    rows.iter().map(|row| row.iter().enumerate().map(cell).collect::<String>() + "\n").collect()
}
