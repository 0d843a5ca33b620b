//! A plain run, with what is remembered of it.

use std::cell::{Cell, OnceCell, RefCell};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::time::{Duration, Instant};

use surefoot_journey::variables::UNIQUE;
use surefoot_journey::{Journey, Step};
use surefoot_net::{Broker, Cassette};
use surefoot_protocol::{ToPage, wire};
use typed_arena::Arena;

use super::comparing::{is_on_the_tape, is_repeatable, is_same_step, shared_steps};
use crate::executor::Run;
use crate::executor::halt::Outcome;
use crate::options::{USER_AGENT, fresh_nonce};
use crate::session::acts_on_the_page;
use crate::{Progress, Report, RunOptions, Verdict, variables};

/// Logins expire, and other people use the app.
const MAX_AGE: Duration = Duration::from_secs(600);

pub struct Precedent {
    pub journey: Journey,
    pub(super) options: RunOptions,
    pub(super) cassette: Arc<Cassette>,
    pub began: Instant,
    /// The steps that have held so far.
    taken: RefCell<Vec<Taken>>,
    ending: OnceCell<Ending>,
    is_outdated: Cell<bool>,
}

pub(super) struct Taken {
    /// A hash of all that it did to the page and its clock. None if it only looked.
    effect: Option<u64>,
    took: Duration,
}

#[derive(Clone)]
pub(super) struct Ending {
    verdict: Verdict,
    /// The number and the line of the step that did not hold.
    step: Option<(u32, usize)>,
    reason: Option<String>,
}

impl Ending {
    pub fn write(self, report: &mut Report) {
        (report.verdict, report.reason) = (self.verdict, self.reason);
        (report.failed_step, report.line) = self.step.unzip();
    }
}

impl Precedent {
    /// None if the run may depend on more than its steps and the server's answers.
    pub fn new(journey: &Journey, options: &RunOptions) -> Option<Self> {
        (is_repeatable(journey) && !options.policy.has_rules() && options.chaos.is_none()).then(|| Self {
            journey: journey.clone(),
            options: RunOptions { nonce: Some(fresh_nonce()), ..options.clone() },
            cassette: Arc::default(),
            began: Instant::now(),
            taken: RefCell::default(),
            ending: OnceCell::new(),
            is_outdated: Cell::new(false),
        })
    }

    /// The same as [`run`](crate::run).
    pub async fn run(&self, observer: &dyn Fn(Progress)) -> Report {
        let options = RunOptions { network: self.options.network.recording(&self.cassette), ..self.options.clone() };
        let (journey, made) = (&self.journey, Arena::new());
        let secrets = variables::secrets_used(journey, &options.secrets);
        let report = match Run::start(journey, &made, &options, observer, secrets).await {
            Ok((mut run, ledger)) => {
                run.begin_journey(journey);
                let (steps, mut outcome) = (journey.sequence(), Ok(()));
                if steps.is_empty() {
                    outcome = run.open_entrypoint(journey, "", &[]).await;
                }
                while outcome.is_ok() && self.steps_held() < steps.len() {
                    let taken = run.take(journey, &steps, self.steps_held()).await;
                    outcome = taken.map(|taken| self.taken.borrow_mut().push(taken));
                }
                run.guards.leave();
                run.close(outcome, ledger).await
            }
            Err(report) => *report,
        };
        let step = report.failed_step.zip(report.line);
        self.ending.get_or_init(|| Ending { verdict: report.verdict, step, reason: report.reason.clone() });
        report
    }

    pub fn steps_held(&self) -> usize {
        self.taken.borrow().len()
    }

    /// The real time of each step that has held.
    pub fn times(&self) -> Vec<Duration> {
        self.taken.borrow().iter().map(|step| step.took).collect()
    }

    pub fn has_ended(&self) -> bool {
        self.ending.get().is_some()
    }

    pub fn is_usable(&self) -> bool {
        !self.is_outdated.get() && self.cassette.can_be_played() && self.began.elapsed() < MAX_AGE
    }

    /// Nothing of it is used again.
    pub fn discard(&self) {
        self.is_outdated.set(true);
    }

    /// Whether one of two runs stopped at a step that they share and the other did not, so that the app has changed.
    pub fn contradicts(&self, other: &Precedent) -> bool {
        let shared = shared_steps(&self.journey, &other.journey);
        self.steps_held().min(shared) != other.steps_held().min(shared)
    }

    pub(super) async fn has_current_code(&self) -> bool {
        let gate = self.options.open_gate(&self.journey.title, "");
        let broker = Broker::new(&self.options.network, gate, USER_AGENT, &self.journey.settings.locale);
        if !self.cassette.has_current_code(&broker).await {
            self.discard();
        }
        self.is_usable()
    }

    /// How `journey` ends, if its steps so far have done what this run's did, and all that follow are the same.
    pub(super) fn ending_after(&self, journey: &Journey, taken: &[Taken]) -> Option<Ending> {
        let (ours, theirs, our_taken) = (self.journey.sequence(), journey.sequence(), self.taken.borrow());
        let here = ours.len().checked_sub(theirs.len() - taken.len()).filter(|here| *here <= our_taken.len())?;
        let from = shared_steps(&self.journey, journey).min(here).min(taken.len());
        let effects = |steps: &[Taken]| steps.iter().filter_map(|step| step.effect).collect::<Vec<_>>();
        let is_same = self.is_usable()
            && from > 0
            && ours[here..].iter().zip(&theirs[taken.len()..]).all(|(ours, theirs)| is_same_step(ours, theirs))
            && ours[from..here].iter().chain(&theirs[from..taken.len()]).all(|step| is_on_the_tape(&step.intent))
            && effects(&our_taken[from..here]) == effects(&taken[from..]);
        let ending = self.ending.get().filter(|_| is_same)?.clone();
        let Some((number, _)) = ending.step else { return (ending.verdict == Verdict::Pass).then_some(ending) };
        // An invariant's reason speaks of other steps by their numbers.
        ours.get(our_taken.len()).filter(|step| step.number == number && ending.verdict == Verdict::Fail)?;
        let step = theirs[taken.len() + our_taken.len() - here];
        Some(Ending { step: Some((step.number, step.line)), ..ending })
    }
}

impl<'a> Run<'a> {
    /// Runs one of the journey's own steps, and measures it. The entrypoint counts as part of the first.
    pub(super) async fn take(&mut self, journey: &'a Journey, steps: &[&'a Step], index: usize) -> Outcome<Taken> {
        let (began, now, action) = (Instant::now(), self.session.now(), self.session.action());
        let inputs = self.session.tape().entries.len();
        if index == 0 {
            self.open_entrypoint(journey, "", &[]).await?;
        }
        self.step_at(journey, steps, index, "", &[]).await?;
        let unique = self.variables.get(UNIQUE).unwrap_or_default();
        let frames = self.session.tape().entries[inputs..].iter().filter_map(|entry| entry.frame.get(4..));
        let deeds = frames.filter_map(|frame| match wire::decode(frame) {
            Ok(ToPage::Command { command, .. }) if acts_on_the_page(&command) => {
                Some(format!("{command:?}").replace(&unique, UNIQUE))
            }
            _ => None,
        });
        let effect: (Vec<_>, _, _) =
            (deeds.collect(), self.session.action() - action, (self.session.now() - now) / 1000);
        let mut hasher = DefaultHasher::new();
        effect.hash(&mut hasher);
        Ok(Taken { effect: (effect != Default::default()).then(|| hasher.finish()), took: began.elapsed() })
    }
}
