//! From Playwright's JSON report to a verdict.

use serde::Deserialize;
use serde_json::Value;
use surefoot_evidence::bundle::{Opinion, Verdict};
use surefoot_journey::{Journey, Section};

#[derive(Deserialize)]
struct Attempt {
    status: String,
    error: Option<Failure>,
    /// Only the outermost, which are the journey's own.
    #[serde(default)]
    steps: Vec<Step>,
}

#[derive(Deserialize)]
struct Step {
    title: String,
    error: Option<Failure>,
}

#[derive(Deserialize)]
struct Failure {
    #[serde(default)]
    message: String,
}

impl Step {
    fn number(&self) -> Option<u32> {
        self.title.split_once(". ")?.0.parse().ok()
    }
}

/// None for what is not such a report.
pub fn opinion(report: &str, journey: &Journey) -> Option<Opinion> {
    let report: Value = serde_json::from_str(report).ok()?;
    let opinion = |verdict, failed_step, message: Option<&str>| {
        Some(Opinion { verdict, failed_step, reason: message.map(first_line), bundle: None })
    };
    let Some(attempt) = report.pointer("/suites/0/specs/0/tests/0/results/0") else {
        return opinion(Verdict::Inconclusive, None, Some(report.pointer("/errors/0/message")?.as_str()?));
    };
    let Attempt { status, error, steps } = Attempt::deserialize(attempt).ok()?;
    // As in Surefoot, teardown changes no verdict.
    let is_teardown = |step: &&Step| journey.section(Section::Teardown).any(|it| Some(it.number) == step.number());
    let (teardown, own): (Vec<_>, Vec<_>) = steps.iter().partition(is_teardown);
    let has_ended = journey.sequence().iter().all(|step| own.iter().any(|it| it.number() == Some(step.number)));
    let message = error.as_ref().map_or(status.as_str(), |error| &error.message);
    let failed = own.iter().find_map(|step| Some((step, &step.error.as_ref()?.message)));
    match failed {
        _ if status == "passed" && has_ended => opinion(Verdict::Pass, None, None),
        Some((step, message)) if status == "failed" => match verdict_of(message) {
            // Its message is about the export's helpers, and says less than the step does.
            Verdict::Fail => opinion(Verdict::Fail, step.number(), step.title.split_once(". ").map(|(_, text)| text)),
            other => opinion(other, step.number(), Some(message)),
        },
        _ if status != "failed" => opinion(Verdict::Inconclusive, None, Some(message)),
        _ if teardown.iter().all(|step| step.error.is_none()) => opinion(verdict_of(message), None, Some(message)),
        // Its error takes the place of any that came from outside a step, as those of `strict` do.
        _ if has_ended && !journey.settings.strict => opinion(Verdict::Pass, None, None),
        _ => opinion(Verdict::Inconclusive, None, Some(message)),
    }
}

/// Only an assertion or a step's timeout speaks against the app. A missing browser, a server that is down, a picture
/// that Playwright has never stored and a step that has no export do not.
fn verdict_of(message: &str) -> Verdict {
    let message = without_colours(message);
    let timed_out = message.starts_with("TimeoutError") && !message.contains("browserType.launch");
    let is_doubtful = ["toHaveScreenshot", "snapshot doesn't exist"].iter().any(|sign| message.contains(sign));
    if (timed_out || message.contains("expect(")) && !is_doubtful { Verdict::Fail } else { Verdict::Inconclusive }
}

/// Later lines quote what was typed and what the page held.
pub fn first_line(message: &str) -> String {
    without_colours(message).trim().lines().next().unwrap_or_default().trim_start_matches("Error: ").into()
}

fn without_colours(text: &str) -> String {
    let mut pieces = text.split("\u{1b}[");
    let first = pieces.next();
    first.into_iter().chain(pieces.map(|piece| piece.split_once('m').map_or(piece, |(_, rest)| rest))).collect()
}
