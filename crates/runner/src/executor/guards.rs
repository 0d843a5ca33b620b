//! `Recovery` and `Always`: what is looked at whenever a loaded page has settled.

use surefoot_journey::{Expectation, Intent, Journey, Section, Step};

use super::Run;
use super::halt::{Halt, Outcome};
use super::recovery::MAX_RECOVERIES;
use super::steps::Place;
use super::waiting::Moment;

#[derive(Default)]
pub(super) struct Guards<'a> {
    /// The journeys under way, outermost first. The rules of each hold while its steps run.
    journeys: Vec<&'a Journey>,
    /// The rules that have run during this step, once for each time.
    used: Vec<&'a Step>,
    recovering: bool,
    without_invariants: bool,
    checked: Option<Moment>,
}

impl<'a> Guards<'a> {
    pub fn for_teardown(journey: &'a Journey) -> Self {
        Self { journeys: vec![journey], without_invariants: true, ..Self::default() }
    }

    pub fn enter(&mut self, journey: &'a Journey) {
        self.journeys.push(journey);
        self.forget_check();
    }

    pub fn leave(&mut self) {
        self.journeys.pop();
    }

    pub fn begin_step(&mut self) {
        self.used.clear();
    }

    pub fn forget_check(&mut self) {
        self.checked = None;
    }

    pub fn is_recovering(&self) -> bool {
        self.recovering
    }

    /// A recovery passes through states, such as a login page, of which the invariants do not speak.
    pub fn have_invariants(&self) -> bool {
        !self.recovering && !self.invariants().is_empty()
    }

    pub fn invariants(&self) -> Vec<(&'a Journey, &'a Step)> {
        if self.without_invariants { Vec::new() } else { self.rules(Section::Always) }
    }

    pub fn recoveries(&self) -> Vec<(&'a Journey, &'a Step)> {
        let has_turns = |rule| self.used.iter().filter(|used| std::ptr::eq(**used, rule)).count() < MAX_RECOVERIES;
        self.rules(Section::Recovery).into_iter().filter(|(_, rule)| !self.recovering && has_turns(*rule)).collect()
    }

    fn rules(&self, section: Section) -> Vec<(&'a Journey, &'a Step)> {
        self.journeys.iter().flat_map(|&journey| journey.section(section).map(move |step| (journey, step))).collect()
    }
}

impl<'a> Run<'a> {
    /// Recovers if that is due and `may_recover`, then checks the invariants. True if a recovery ran.
    pub(super) async fn apply_guards(&mut self, may_recover: bool) -> Outcome<bool> {
        let idle = self.guards.recoveries().is_empty() && !self.guards.have_invariants();
        if idle || self.guards.checked == Some(self.moment()) || !self.shows_loaded_page().await? {
            return Ok(false);
        }
        if !may_recover && self.due_recovery().await?.is_some() {
            return Ok(false);
        }
        let recovered = may_recover && self.run_due_recoveries().await?;
        for (journey, invariant) in self.guards.invariants() {
            Box::pin(self.check_invariant(&invariant.intent, invariant)).await.map_err(|halt| match halt {
                Halt::Session(_) => halt,
                broken => self.blame(
                    broken.within(&format!("{} (during step {})", invariant.text, self.step)),
                    journey,
                    invariant,
                ),
            })?;
        }
        self.guards.checked = Some(self.moment());
        Ok(recovered)
    }

    /// True if one ran.
    pub(super) async fn run_due_recoveries(&mut self) -> Outcome<bool> {
        let mut ran = false;
        while let Some((journey, rule)) = self.due_recovery().await? {
            self.recover(journey, rule).await.map_err(|halt| self.blame(halt, journey, rule))?;
            ran = true;
        }
        Ok(ran)
    }

    /// An included journey counts as one step, so its rules have no number of their own.
    fn blame(&self, halt: Halt, journey: &Journey, rule: &Step) -> Halt {
        halt.at(if std::ptr::eq(journey, self.journey) { rule.number } else { self.step })
    }

    async fn shows_loaded_page(&mut self) -> Outcome<bool> {
        let (tabs, current) = self.tabs().await?;
        Ok(!self.session.activity().loading
            && tabs.iter().any(|tab| Some(tab.id) == current && tab.url != "about:blank"))
    }

    async fn due_recovery(&mut self) -> Outcome<Option<(&'a Journey, &'a Step)>> {
        for (journey, rule) in self.guards.recoveries() {
            if self.is_due(rule).await? {
                return Ok(Some((journey, rule)));
            }
        }
        Ok(None)
    }

    async fn is_due(&mut self, rule: &Step) -> Outcome<bool> {
        match &rule.intent {
            Intent::If { condition, .. } => self.holds_now(condition).await,
            _ => Ok(false),
        }
    }

    /// A condition on a value that is not remembered yet does not hold.
    pub(super) async fn holds_now(&mut self, condition: &Expectation) -> Outcome<bool> {
        match self.fill(condition) {
            Ok(condition) => self.holds(&condition).await,
            Err(_) => Ok(false),
        }
    }

    async fn recover(&mut self, journey: &'a Journey, rule: &'a Step) -> Outcome {
        let Intent::If { then, .. } = &rule.intent else { return Ok(()) };
        let place = Place { journey, label: rule.number.to_string(), upcoming: Vec::new() };
        self.recorder.begin(&place.label, &rule.text, "recover");
        self.guards.used.push(rule);
        self.guards.recovering = true;
        let interrupted = std::mem::take(&mut self.custody.author);
        let acting = std::mem::replace(&mut self.cast.acting, self.session.person());
        let person = self.cast.acting;
        let outcome = Box::pin(self.perform(then, &place)).await;
        self.cast.acting = acting;
        self.custody.author = interrupted;
        self.guards.recovering = false;
        let outcome = self.end_step(outcome).await.map_err(|halt| halt.within(&rule.text));
        if outcome.is_ok() {
            self.session.switch_person(person).await?;
        }
        let recovered = outcome.is_ok() && !self.is_due(rule).await?;
        self.note_own_rule(rule, recovered);
        outcome?;
        if !recovered {
            // Doing the same again would not help, so the interrupted step gets its chance.
            self.guards.used.extend([rule; MAX_RECOVERIES]);
            self.recorder.warn(&format!("the recovery did not end its condition: {}", rule.text));
        }
        Ok(())
    }

    async fn check_invariant(&mut self, intent: &Intent, step: &Step) -> Outcome {
        match intent {
            Intent::Expect(expectation) => match self.fill(expectation) {
                Ok(expectation) => {
                    let outcome = self.judge(&expectation).await;
                    self.with_offers(outcome).await
                }
                Err(_) => Ok(()),
            },
            Intent::If { condition, then } if self.holds_now(condition).await? => {
                Box::pin(self.check_invariant(then, step)).await
            }
            Intent::Ideally(inner) => match Box::pin(self.check_invariant(inner, step)).await {
                Err(halt) if halt.is_forgivable() => {
                    self.recorder.warn(&format!("step {}: {}: {}", step.number, step.text, halt.reason()));
                    Ok(())
                }
                outcome => outcome,
            },
            Intent::As { person, then } if self.person_named(person).ok() == Some(self.session.person()) => {
                Box::pin(self.check_invariant(then, step)).await
            }
            Intent::Do { journey: Some(journey), with, .. } => {
                let Ok(outer) = self.variables.bind(journey, with) else { return Ok(()) };
                self.variables.add_fixtures(journey);
                let mut outcome = Ok(());
                for inner in &journey.steps {
                    if outcome.is_ok() {
                        outcome = Box::pin(self.check_invariant(&inner.intent, step)).await;
                    }
                }
                self.variables.unbind(outer);
                outcome
            }
            _ => Ok(()),
        }
    }
}
