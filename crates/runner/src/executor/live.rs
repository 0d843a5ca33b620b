//! A run that is given its steps one at a time, by a client or the lab.

use surefoot_journey::{Expectation, Intent, Step};
use surefoot_planner::view::{Ask, PageState, View, Viewer};
use surefoot_protocol::{Command, Element, Purpose, Reply, SemanticId, Snapshot, Target};

use super::halt::{Halt, Outcome};
use super::steps::Place;
use super::viewing::Reader;
use super::{Crop, Ledger, Run, sightings};
use crate::live::{Script, Stepped, Untried, sentence};
use crate::session::{Log, Patience};
use crate::{Progress, Report, RunOptions, Verdict};

const MAX_STEPS: u32 = 10_000;

/// A step that does not hold leaves the run open, unless policy blocked it or the page has died.
///
/// The verdict is that of the first expectation or invariant that did not hold. An action that was refused counts
/// only if it is the last step, since trying another is how one finds the way.
pub struct Live<'a> {
    pub(super) run: Run<'a>,
    ledger: Ledger,
    script: &'a Script,
    pub(super) reader: Reader,
    /// Words that help to choose what views show.
    pub goal: String,
    done: Vec<String>,
    /// What the latest action watched for.
    watched: Vec<&'a Target>,
    failure: Option<Halt>,
    refusal: Option<Halt>,
    /// Why no more steps can be taken.
    ended: Option<String>,
}

impl<'a> Live<'a> {
    /// Starts a page on `about:blank`. The error is the report of a run that could not start.
    pub async fn open(
        script: &'a Script,
        options: &'a RunOptions,
        observer: &'a dyn Fn(Progress),
    ) -> Result<Self, Box<Report>> {
        let journey = &script.journey;
        // Any step may name any secret.
        let secrets = options.secrets.values().map(String::as_str).collect();
        let (mut run, ledger) = Run::start(journey, &script.steps, options, observer, secrets).await?;
        run.variables.add_fixtures(journey);
        run.owe_teardown(journey);
        run.guards.enter(journey);
        run.step = 0;
        let (reader, goal, done, watched, failure, refusal, ended) = Default::default();
        Ok(Self { run, ledger, script, reader, goal, done, watched, failure, refusal, ended })
    }

    /// Does one step of the journey language, in which `#12` may stand for an element that a view has shown.
    pub async fn step(&mut self, sentence: &str) -> Result<Stepped, Untried> {
        self.step_before(sentence, &[]).await
    }

    /// The same, when the steps that follow are known, so that an action can watch for what they expect.
    pub async fn step_before(&mut self, text: &str, later: &[String]) -> Result<Stepped, Untried> {
        self.check_open()?;
        self.screen(text)?;
        let spelled = self.run.spell_out(text, &self.reader.viewer).await;
        let sentence = self.settled(spelled)?;
        let step = self.admit(&sentence)?;
        let asked = sightings::upcoming(&[step], &[]);
        if matches!(step.intent.core(), Intent::Expect(_)) && !asked.iter().all(|it| self.watched.contains(it)) {
            let reason = "that looks back over the last action, so it has to be given together with that action";
            return Err(Untried(reason.into()));
        }
        let later: Vec<_> = later.iter().filter(|text| sentence::ids(text).is_empty()).collect();
        let later: Vec<_> = later.into_iter().filter_map(|text| self.admit(text).ok()).collect();
        let upcoming = sightings::upcoming(&later, &[]);
        self.run.step += 1;
        self.run.guards.begin_step();
        let (number, action, first) = (self.run.step, self.run.session.action(), self.run.recorder.receipts().len());
        let place = Place { journey: &self.script.journey, label: number.to_string(), upcoming };
        let outcome = self.run.step(step, &place).await;
        if self.run.session.action() != action {
            self.watched = place.upcoming;
        }
        let receipts = self.run.recorder.receipts()[first..].to_vec();
        let mut judged = Report::default();
        self.refusal = None;
        match outcome {
            Ok(()) => self.done.push(sentence.clone()),
            Err(halt) => {
                self.run.conclude(&halt, &mut judged);
                self.note(halt, matches!(step.intent.core(), Intent::Expect(_)));
            }
        }
        let reason = judged.reason.or_else(|| receipts.last()?.reason.clone());
        let mut reason = reason.map(|reason| self.run.recorder.redactor.redact(&reason));
        // What a canvas or an image shows is in no scene, and is not hidden either.
        let is_visual = matches!(step.intent.core(), Intent::Expect(Expectation::Visual(_)));
        if let Some(reason) = reason.as_mut().filter(|_| self.ended.is_none() && !is_visual) {
            *reason = self.run.without_unseen(reason, &sentence).await;
        }
        Ok(Stepped { sentence, verdict: judged.verdict, reason, receipts })
    }

    /// Whether the sentence is a step that does more than look.
    pub fn would_act(&self, sentence: &str) -> bool {
        let step = self.admit(&sentence::with_stand_ins(sentence));
        step.is_ok_and(|step| !matches!(step.intent.core(), Intent::Expect(_)))
    }

    fn screen(&self, sentence: &str) -> Result<(), Untried> {
        let Script { confinement, journey, .. } = self.script;
        confinement.iter().try_for_each(|confinement| confinement.screen(sentence, &journey.path)).map_err(Untried)
    }

    fn admit(&self, sentence: &str) -> Result<&'a Step, Untried> {
        self.screen(sentence)?;
        let mut journey = self.run.understand(sentence).map_err(|halt| Untried(halt.reason()))?;
        self.script.confinement.iter().try_for_each(|confinement| confinement.admit(&journey)).map_err(Untried)?;
        Ok(self.script.steps.alloc(Step { number: self.run.step + 1, ..journey.steps.remove(0) }))
    }

    fn note(&mut self, halt: Halt, is_expectation: bool) {
        let ends =
            halt.ended_the_page() || halt.verdict() == Verdict::Blocked || self.run.session.gate().is_cancelled();
        let counts = is_expectation || matches!(halt, Halt::At(..));
        if ends {
            self.ended = Some(self.run.recorder.redactor.redact(&halt.reason()));
        }
        let halt = halt.at(self.run.step);
        if ends || (counts && self.failure.is_none()) {
            self.failure = Some(halt);
        } else if !counts {
            self.refusal = Some(halt);
        }
    }

    pub(super) fn check_open(&self) -> Result<(), Untried> {
        match &self.ended {
            Some(reason) => Err(Untried(format!("the run has ended: {reason}"))),
            None if self.run.step >= MAX_STEPS => Err(Untried(format!("a run takes at most {MAX_STEPS} steps"))),
            None => Ok(()),
        }
    }

    /// The outcome of something that is no step, and so changes the verdict only if it ends the run.
    pub(super) fn settled<T>(&mut self, outcome: Outcome<T>) -> Result<T, Untried> {
        outcome.map_err(|halt| {
            let reason = self.run.recorder.redactor.redact(&halt.reason());
            if halt.ended_the_page() || halt.verdict() == Verdict::Blocked || matches!(halt, Halt::At(..)) {
                self.note(halt, false);
            }
            Untried(reason)
        })
    }

    /// Lets the page settle, and reads it.
    async fn news(&mut self) -> Result<PageState, Untried> {
        self.check_open()?;
        let deadline = self.run.session.deadline(self.run.timeout);
        let settled = self.run.settle(deadline, Patience::Expectation).await;
        self.settled(settled)?;
        let state = self.run.page_news(&mut self.reader).await;
        self.settled(state)
    }

    /// What has changed since the last view, or the whole page if it is another.
    pub async fn changes(&mut self) -> Result<View, Untried> {
        let state = self.news().await?;
        Ok(self.reader.viewer.changes(&state, &self.goal))
    }

    /// A view that needs no earlier one.
    pub async fn view(&mut self) -> Result<View, Untried> {
        let state = self.news().await?;
        Ok(self.reader.viewer.whole(&state, &self.goal))
    }

    /// Shows what views have left out.
    pub async fn ask(&mut self, ask: &Ask) -> Result<View, Untried> {
        let state = self.state().await?;
        self.reader.viewer.ask(&state, ask).map_err(Untried)
    }

    /// A small picture of an element that a view has shown, or of the viewport. `reason` is recorded.
    pub async fn crop(&mut self, short_id: Option<u32>, reason: &str) -> Result<Crop, Untried> {
        self.check_open()?;
        let element = |id| self.reader.viewer.element(id).ok_or_else(|| Untried(format!("no view has shown #{id}")));
        let element = short_id.map(element).transpose()?;
        let crop = self.run.crop(element, reason, &mut self.reader.viewer).await;
        self.settled(crop)
    }

    /// All that a view is chosen from.
    pub async fn state(&mut self) -> Result<PageState, Untried> {
        self.check_open()?;
        let state = self.run.page_state().await;
        self.settled(state)
    }

    pub fn viewer(&mut self) -> &mut Viewer {
        &mut self.reader.viewer
    }

    /// The whole semantic graph, with names that nobody sees. It is not for models.
    pub async fn snapshot(&mut self) -> Result<Option<Snapshot>, Untried> {
        let snapshot = self.run.snapshot(true).await;
        self.settled(snapshot)
    }

    /// The shortest lasting phrase that finds this element and no other.
    pub async fn phrase(&mut self, element: SemanticId, purpose: Purpose) -> Result<String, Untried> {
        let phrase = self.run.phrase_for(element, purpose).await;
        self.settled(phrase)
    }

    /// Waits for the element that a target stands for, and does nothing to it. Also gives the target with its values.
    pub async fn find(&mut self, target: &Target, purpose: Purpose) -> Result<(Target, Element), Untried> {
        let target = self.settled(self.run.fill(target))?;
        let found = self.run.until(Patience::Action, async |run| run.find(&target, purpose).await).await;
        Ok((target, self.settled(found)?))
    }

    /// Asks the page directly. This passes by the receipts and the redactor, so it is for trusted callers that only look.
    pub async fn inspect(&mut self, command: Command) -> Result<Reply, Untried> {
        let reply = self.run.session.command(command).await;
        self.settled(reply.map_err(Halt::from))
    }

    /// The requests and events so far, not redacted.
    pub fn log(&self) -> &Log {
        self.run.session.log()
    }

    /// The steps that held, as a journey would have them.
    pub fn done(&self) -> &[String] {
        &self.done
    }

    /// Runs the teardown, and writes the bundle.
    pub async fn finish(self) -> Report {
        self.run.close(self.failure.or(self.refusal).map_or(Ok(()), Err), self.ledger).await
    }
}
