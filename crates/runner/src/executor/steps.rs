//! Walks through steps, and gives each its receipt.

use surefoot_journey::api::Api;
use surefoot_journey::variables::Texts;
use surefoot_journey::{Action, Intent, Journey, Part, Step};
use surefoot_protocol::Target;

use super::halt::{Halt, Outcome};
use super::{Run, comparing, sightings};
use crate::session::Patience;

/// Where a step stands.
pub(super) struct Place<'a> {
    pub journey: &'a Journey,
    pub label: String,
    /// What the expectations after it will ask to have been watched for.
    pub upcoming: Vec<&'a Target>,
}

impl<'a> Run<'a> {
    /// Runs the outermost journey, whose `prefix` is empty, or one that a step includes.
    pub(super) async fn journey(&mut self, journey: &'a Journey, prefix: &str, after: &[&'a Target]) -> Outcome {
        self.begin_journey(journey);
        let outcome = self.sequence(journey, prefix, after).await;
        self.guards.leave();
        outcome
    }

    pub(super) fn begin_journey(&mut self, journey: &'a Journey) {
        self.variables.add_fixtures(journey);
        self.note_given(journey);
        self.owe_teardown(journey);
        self.guards.enter(journey);
    }

    async fn sequence(&mut self, journey: &'a Journey, prefix: &str, after: &[&'a Target]) -> Outcome {
        self.open_entrypoint(journey, prefix, after).await?;
        let steps = journey.sequence();
        for index in 0..steps.len() {
            self.step_at(journey, &steps, index, prefix, after).await?;
        }
        Ok(())
    }

    pub(super) async fn open_entrypoint(
        &mut self,
        journey: &'a Journey,
        prefix: &str,
        after: &[&'a Target],
    ) -> Outcome {
        let Some(entrypoint) = &journey.settings.entrypoint else { return Ok(()) };
        let upcoming = sightings::upcoming(&journey.sequence(), after);
        let place = Place { journey, label: format!("{prefix}0"), upcoming };
        self.recorder.begin(&place.label, &format!("Go to \"{entrypoint}\""), "navigate");
        let outcome = self.act_on(&Action::GoTo(entrypoint.clone()), &place).await;
        self.end_step(outcome).await
    }

    /// `steps` is the journey's sequence.
    pub(super) async fn step_at(
        &mut self,
        journey: &'a Journey,
        steps: &[&'a Step],
        index: usize,
        prefix: &str,
        after: &[&'a Target],
    ) -> Outcome {
        let step = steps[index];
        if prefix.is_empty() {
            self.step = step.number;
            self.guards.begin_step();
        }
        let upcoming = sightings::upcoming(&steps[index + 1..], after);
        let outcome = self.step(step, &Place { journey, label: format!("{prefix}{}", step.number), upcoming }).await;
        if prefix.is_empty() && !outcome.as_ref().is_err_and(Halt::ended_the_page) {
            self.probe().await?;
        }
        outcome
    }

    pub(super) async fn step(&mut self, step: &'a Step, place: &Place<'a>) -> Outcome {
        self.check_interruption()?;
        self.recorder.begin(&place.label, &step.text, intent_name(&step.intent));
        let outer = std::mem::replace(&mut self.custody.author, super::entering::author_of(step, place));
        let outcome = async {
            self.turn_to_actor().await?;
            self.perform(&step.intent, place).await
        };
        let outcome = outcome.await;
        self.custody.author = outer;
        let outcome = self.end_step(outcome).await;
        self.note_for_planner(step, place, outcome.is_ok());
        outcome.map_err(|halt| halt.within(&step.text))
    }

    /// Closes the receipt that is open, with what the page did and now shows.
    pub(super) async fn end_step(&mut self, outcome: Outcome) -> Outcome {
        let looked = if outcome.as_ref().is_err_and(Halt::ended_the_page) { Ok(()) } else { self.look().await };
        let absorbed = self.absorb();
        let outcome = self.heed_gate(outcome.and(looked).and(absorbed)).await;
        self.session.mark(self.recorder.open_step(), self.recorder.log_bytes());
        self.recorder.end(outcome.as_ref().err().map(Halt::reason), self.session.now());
        outcome
    }

    pub(super) async fn perform(&mut self, intent: &'a Intent, place: &Place<'a>) -> Outcome {
        self.admit_author(intent)?;
        self.admit_look(intent)?;
        self.pause_before(intent).await?;
        match intent {
            Intent::Act(action) => self.act_on(action, place).await,
            Intent::Api(step) => self.use_api(step, place).await,
            Intent::Expect(expectation) => self.expect(&self.fill(expectation)?).await,
            Intent::Remember { target, part, name } => self.remember(&self.fill(target)?, *part, name).await,
            Intent::If { condition, then } => {
                let condition = self.fill(condition)?;
                if self.until(Patience::Expectation, async |run| run.holds(&condition).await).await? {
                    return Box::pin(self.perform(then, place)).await;
                }
                self.recorder.skip("its condition does not hold");
                Ok(())
            }
            Intent::Ideally(inner) => match Box::pin(self.perform(inner, place)).await {
                Err(halt) if halt.is_forgivable() => {
                    self.recorder.forgive(&halt.reason());
                    Ok(())
                }
                outcome => outcome,
            },
            Intent::Goal(goal) => Box::pin(self.pursue(goal, place)).await,
            Intent::Do { journey, file, start, with } => {
                let journey = journey.as_deref().ok_or_else(|| Halt::Unknown(format!("{file} was not compiled")))?;
                Box::pin(self.include(journey, start.as_ref(), with, place)).await
            }
            Intent::As { person, then } => self.act_as(person, then, place).await,
            Intent::ContinueAs(person) => self.continue_as(person).await,
            Intent::Evaluate(step) => Box::pin(self.evaluate(step, place)).await,
            Intent::Run(step) => Box::pin(self.run_program(step, place)).await,
            Intent::Mail(step) => Box::pin(self.use_mail(step, place)).await,
        }
    }

    pub(super) fn fill<T: Texts>(&self, template: &T) -> Outcome<T> {
        self.variables.fill(template).map_err(Halt::Unset)
    }

    async fn remember(&mut self, target: &Target, part: Part, name: &str) -> Outcome {
        let element = self.until(Patience::Expectation, async |run| run.read(target, part).await).await?;
        self.recorder.target(&element);
        let origin = self.examine(Some(element.id)).await?.origin;
        self.keep(name, comparing::shown(&element, part).into(), origin).await
    }
}

fn intent_name(intent: &Intent) -> &'static str {
    use Action::*;
    match intent {
        Intent::Act(GoTo(_) | Back | Forward | Reload | SwitchToNewTab | SwitchToFirstTab | CloseTab | ScrollTo(_)) => {
            "navigate"
        }
        Intent::Act(Click(_) | DoubleClick(_) | RightClick(_) | Hover(_) | SetChecked { .. } | Drag { .. }) => "click",
        Intent::Act(Fill { .. } | Type { .. } | LeaveField) => "fill",
        Intent::Act(Select { .. } | AnswerDialog { .. }) => "select",
        Intent::Act(Upload { .. }) => "upload",
        Intent::Act(SwitchToTab(_)) => "navigate",
        Intent::Act(Press(_)) => "press",
        Intent::Act(Wait(_)) => "wait",
        Intent::Act(Network(_)) => "network",
        Intent::Api(Api::Call(_) | Api::FileTicket { .. }) => "call",
        Intent::Expect(_) | Intent::Api(Api::Expect { .. }) => "assert",
        Intent::Remember { .. } | Intent::Api(Api::Remember { .. }) => "extract",
        Intent::If { .. } => "branch",
        Intent::Ideally(inner) | Intent::As { then: inner, .. } => intent_name(inner),
        Intent::ContinueAs(_) => "navigate",
        Intent::Evaluate(_) | Intent::Run(_) => "script",
        Intent::Mail(mail) if mail.opens() => "navigate",
        Intent::Mail(mail) if mail.is_expectation() => "assert",
        Intent::Mail(_) => "extract",
        Intent::Goal(_) => "goal",
        Intent::Do { .. } => "include",
    }
}
