//! A journey's run that a person holds between steps, to try steps of their own.

use surefoot_journey::{Intent, Step};
use surefoot_protocol::{Area, Locator, Picture, Purpose, Snapshot};

use super::halt::{Halt, Outcome};
use super::steps::Place;
use super::{Ledger, Run, sightings};
use crate::live::{Script, sentence};
use crate::{Progress, Receipt, Report, RunOptions, Verdict};

/// What may follow a target in a step.
const ENDINGS: [&str; 5] = ["", " with \"x\"", " to \"x\"", " as x", " to be enabled"];
const STAND_IN: &str = "#0";
const MAX_COMPLETED_BYTES: usize = 400;

/// What is typed counts as written in the journey, so no rule for models binds it. It never changes the verdict,
/// unless it ends the run. Every error is a reason, without secrets.
pub struct Prompted<'a> {
    run: Run<'a>,
    ledger: Ledger,
    script: &'a Script,
    steps: Vec<&'a Step>,
    next: usize,
    typed: usize,
    /// Of the journey's next step, or what ended the run.
    failure: Option<Halt>,
    has_ended: bool,
}

impl<'a> Prompted<'a> {
    /// Stands before the step with the index `first` in the journey's sequence. Earlier steps are not run.
    pub async fn open(
        script: &'a Script,
        options: &'a RunOptions,
        observer: &'a dyn Fn(Progress),
        first: usize,
    ) -> Result<Self, Box<Report>> {
        let journey = &script.journey;
        let secrets = options.secrets.values().map(String::as_str).collect();
        let (mut run, ledger) = Run::start(journey, &script.steps, options, observer, secrets).await?;
        run.begin_journey(journey);
        let opened = if first == 0 { run.open_entrypoint(journey, "", &[]).await } else { Ok(()) };
        let (has_ended, steps) = (opened.is_err(), journey.sequence());
        Ok(Self { run, ledger, script, steps, next: first, typed: 0, failure: opened.err(), has_ended })
    }

    /// The journey's steps that have not run.
    pub fn following(&self) -> &[&'a Step] {
        &self.steps[self.next..]
    }

    /// Policy has stopped the run, or its page has died.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Of the step that ended last.
    pub fn receipt(&self) -> Option<&Receipt> {
        self.run.recorder.receipts().last()
    }

    /// Runs the journey's next step. One that does not hold stays next.
    pub async fn advance(&mut self) -> Result<(), String> {
        let outcome = self.run.step_at(&self.script.journey, &self.steps, self.next, "", &[]).await;
        self.next += usize::from(outcome.is_ok());
        self.failure = None;
        self.judged(outcome, true)
    }

    /// Leaves out the journey's next step.
    pub fn pass_over(&mut self) {
        (self.next, self.failure) = (self.steps.len().min(self.next + 1), None);
    }

    pub async fn step(&mut self, sentence: &str) -> Result<(), String> {
        let journey = &*self.script.typed.alloc(self.run.understand(sentence).map_err(|halt| halt.reason())?);
        let step = &journey.steps[0];
        if matches!(step.intent.core(), Intent::Expect(_)) && !sightings::upcoming(&[step], &[]).is_empty() {
            return Err("that looks back over an action that is already done; write it in the file".into());
        }
        self.typed += 1;
        self.run.guards.begin_step();
        let upcoming = sightings::upcoming(self.following(), &[]);
        let outcome = self.run.step(step, &Place { journey, label: format!("+{}", self.typed), upcoming }).await;
        self.judged(outcome, false)
    }

    fn judged<T>(&mut self, outcome: Outcome<T>, counts: bool) -> Result<T, String> {
        outcome.map_err(|halt| {
            let mut report = Report::default();
            self.run.conclude(&halt, &mut report);
            self.has_ended = halt.ended_the_page()
                || matches!(halt, Halt::Interrupted)
                || report.verdict == Verdict::Blocked
                || self.run.session.gate().is_cancelled();
            if counts || self.has_ended {
                self.failure = Some(halt);
            }
            self.run.recorder.redactor.redact(&report.reason.unwrap_or_default())
        })
    }

    /// Where the last target of an unfinished step starts, and the phrases that could stand there.
    pub async fn complete(&mut self, line: &str) -> Option<(usize, Vec<String>)> {
        let starts = line.rmatch_indices(' ').map(|(at, _)| at + 1).filter(|_| line.len() <= MAX_COMPLETED_BYTES);
        let mut attempts = starts.flat_map(|start| ENDINGS.map(|ending| (start, ending)));
        // The grammar itself says where a target may stand, and what the step would do with it.
        let (start, purpose) = attempts.find_map(|(start, ending)| {
            let journey = self.run.understand(&format!("{}the element `{STAND_IN}`{ending}", &line[..start])).ok()?;
            let aims = sentence::aims(&journey.steps[0].intent);
            let (_, purpose) = *aims.iter().find(|(target, _)| target.locator == Locator::Css(STAND_IN.into()))?;
            Some((start, purpose))
        })?;
        Some((start, self.phrases(&line[start..], purpose).await))
    }

    /// Those with all these words, for what such a step could work.
    pub async fn phrases(&mut self, words: &str, purpose: Purpose) -> Vec<String> {
        self.run.phraser().completing(words, purpose).await
    }

    pub async fn snapshot(&mut self) -> Result<Snapshot, String> {
        let snapshot = self.run.snapshot(true).await;
        self.judged(snapshot, false)?.ok_or_else(|| "no tab is open".into())
    }

    /// Of the viewport, with secrets blotted out.
    pub async fn picture(&mut self) -> Result<Picture, String> {
        let picture = self.run.paint(Area::Viewport, 1.0).await;
        self.judged(picture, false)
    }

    /// Runs the teardown, and writes the bundle. A journey that was left before its end has not passed.
    pub async fn finish(mut self) -> Report {
        let left = self.following().first().map(|step| Halt::Unknown("the run was left here".into()).at(step.number));
        self.run.guards.leave();
        self.run.close(self.failure.or(left).map_or(Ok(()), Err), self.ledger).await
    }
}
