//! Carries out a journey and reaches its verdict.

mod actions;
mod bounds;
mod calling;
mod captcha;
mod choosing;
mod comparing;
mod custody;
mod entering;
mod evaluating;
mod expectations;
mod finding;
mod guards;
mod halt;
mod including;
mod live;
mod looking;
mod mailing;
mod network;
mod offering;
mod pacing;
mod people;
mod planning;
mod pointer;
mod probing;
mod prompted;
mod proving;
mod recorder;
mod recovery;
mod running;
mod sightings;
pub mod spares;
mod starting;
mod steps;
mod ticketing;
mod trouble;
mod viewing;
mod vision;
mod waiting;

use std::time::{Duration, Instant};

use surefoot_journey::{Journey, Section, Step};
use surefoot_policy::Gate;
use surefoot_protocol::process::Sandbox;
use typed_arena::Arena;

use self::guards::Guards;
use self::halt::{Halt, Outcome};
pub use self::live::Live;
use self::planning::Plans;
pub use self::prompted::Prompted;
use self::recorder::Recorder;
use self::sightings::Window;
use self::steps::Place;
use self::trouble::Trouble;
pub use self::vision::{Crop, Glimpse};
use crate::evidence::{Fingerprint, Journal, Redactor, Trace, write_bundle};
use crate::options::fresh_nonce;
use crate::replay::Recording;
use crate::session::{Chaos, Session, SessionError, Tape};
use crate::variables::{self, Variables};
use crate::{ChaosReport, Progress, Report, RunOptions, Verdict};

struct Run<'a> {
    journey: &'a Journey,
    options: &'a RunOptions,
    session: Session,
    variables: Variables<'a>,
    custody: custody::Custody,
    recorder: Recorder<'a>,
    trouble: Trouble,
    guards: Guards<'a>,
    window: Window,
    miss: Option<offering::Miss>,
    plans: Plans<'a>,
    vision: vision::Vision,
    /// The number of the journey's own step that is running.
    step: u32,
    timeout: Duration,
    /// The journeys whose teardown is owed, in the order in which they began.
    begun: Vec<including::Begun<'a>>,
    cast: people::Cast,
    began: jiff::Timestamp,
    tearing_down: bool,
}

/// What a run's report and bundle are made from, besides what its page did.
struct Ledger {
    began: Instant,
    gate: Gate,
    report: Report,
}

/// Runs a journey in a page of its own.
pub async fn run(journey: &Journey, options: &RunOptions, observer: &dyn Fn(Progress)) -> Report {
    let made = Arena::new();
    match Run::start(journey, &made, options, observer, variables::secrets_used(journey, &options.secrets)).await {
        Ok((mut run, ledger)) => {
            let outcome = run.journey(journey, "", &[]).await;
            run.close(outcome, ledger).await
        }
        Err(report) => *report,
    }
}

impl Ledger {
    fn close(self, options: &RunOptions, recorder: Recorder, sandbox: Option<Sandbox>, tape: Tape) -> Report {
        let Self { began, gate, mut report } = self;
        report.policy = gate.finish(&report.verdict.to_string());
        let (log, mut journal) = recorder.finish(&mut report);
        journal.close_gate(&gate);
        report.wall_ms = began.elapsed().as_millis() as u64;
        write_bundle(options, journal, &mut report, sandbox, Recording { tape, log, secrets: Vec::new() });
        report
    }
}

impl<'a> Run<'a> {
    /// Starts the page, for a journey or for a [`Live`] run. The error is the report of a run that could not start.
    async fn start(
        journey: &'a Journey,
        made: &'a Arena<Step>,
        options: &'a RunOptions,
        observer: &'a dyn Fn(Progress),
        secrets: Vec<&'a str>,
    ) -> Result<(Self, Ledger), Box<Report>> {
        let began = Instant::now();
        let nonce = options.nonce.unwrap_or_else(fresh_nonce);
        let unique = variables::unique(&nonce);
        let mut fingerprint = Fingerprint::new(&unique, options.base_url.port());
        fingerprint.trace = options.traced.then(Trace::default);
        let redactor = Redactor::new(secrets.clone());
        let journal = Journal::new(journey, options, &unique, &redactor);
        let recorder = Recorder::new(observer, redactor.clone(), fingerprint, journal);
        let mut report = Report {
            journey: journey.title.clone(),
            file: options.file_of(journey),
            seed: options.seed,
            remarks: crate::report::remarks_on(journey),
            chaos: options.chaos.as_ref().map(|_| ChaosReport::default()),
            ..Report::default()
        };
        let first_step = journey.sequence().first().map_or(1, |step| step.number);

        let gate = options.open_gate(&journey.title, &unique);
        gate.redact_with(move |text| redactor.redact(text));
        let start = async {
            gate.check()?;
            let mut session = options.start_session(&journey.settings, nonce, &gate).await?;
            if let Some(plan) = options.chaos.clone() {
                let chaos = Chaos::new(plan, options.seed, unique.clone(), journey.settings.timeout);
                session.begin_chaos(chaos, &options.zygote).await?;
            }
            Ok::<_, SessionError>(session)
        };
        match start.await {
            Ok(session) => {
                let run = Run {
                    journey,
                    options,
                    session,
                    variables: Variables::new(&unique, &options.secrets),
                    custody: custody::Custody::new(&gate),
                    recorder,
                    trouble: Trouble::default(),
                    guards: Guards::default(),
                    window: Window::default(),
                    miss: None,
                    plans: Plans::new(made),
                    vision: Default::default(),
                    step: first_step,
                    timeout: journey.settings.timeout,
                    begun: Vec::new(),
                    cast: Default::default(),
                    began: jiff::Timestamp::now(),
                    tearing_down: false,
                };
                Ok((run, Ledger { began, gate, report }))
            }
            Err(error) => {
                report.verdict = if error.is_denial() { Verdict::Blocked } else { Verdict::Inconclusive };
                report.failed_step = Some(first_step);
                report.reason = Some(error.to_string());
                Err(Box::new(Ledger { began, gate, report }.close(options, recorder, None, Tape::default())))
            }
        }
    }

    /// Reaches the verdict, runs the teardown and writes the bundle.
    async fn close(mut self, outcome: Outcome, mut ledger: Ledger) -> Report {
        let sandbox = self.session.sandbox();
        let tape = self.wind_up(outcome, &mut ledger.report).await;
        self.finish_planning(&mut ledger.report);
        ledger.report.vision = self.vision.glimpses;
        let redactor = self.recorder.redactor.clone();
        let mut report =
            ledger.close(self.options, self.recorder, Some(sandbox), tape.unwrap_or_else(|| self.session.into_tape()));
        crate::tickets::file(self.custody.orders, &self.custody.tokens, self.options, redactor, &mut report).await;
        report
    }

    /// Returns the tape of the first page, if that died and another took its place.
    async fn wind_up(&mut self, outcome: Outcome, report: &mut Report) -> Option<Tape> {
        let mut first_tape = None;
        self.session.end_chaos();
        self.close_recoveries(outcome.as_ref().err());
        if let Some(chaos) = &mut report.chaos {
            chaos.disturbances = self.session.disturbances().to_vec();
        }
        if let Err(halt) = outcome {
            self.conclude(&halt, report);
            if !halt.ended_the_page() {
                report.snapshot = self.snapshot(true).await.ok().flatten();
                if let Some(halt) = self.blame_captcha(&halt, report.snapshot.as_ref()) {
                    self.conclude(&halt, report);
                }
            } else if self.begun.iter().any(|begun| begun.journey.section(Section::Teardown).next().is_some())
                && let Ok(session) =
                    self.options.start_session(&self.journey.settings, fresh_nonce(), self.session.gate()).await
            {
                first_tape = Some(std::mem::replace(&mut self.session, session).into_tape());
                (self.trouble, self.window) = Default::default();
            }
        }
        self.recorder.journal.conclude(report);
        self.custody.failure = report.reason.clone().filter(|_| report.verdict == Verdict::Fail);
        self.tear_down().await;
        if report.snapshot.is_some() && report.verdict != Verdict::Blocked {
            self.recorder.journal.map_sources(&self.session).await;
        }
        first_tape
    }

    fn conclude(&mut self, halt: &Halt, report: &mut Report) {
        let number = if let Halt::At(step, _) = halt { *step } else { self.step };
        let (mut verdict, mut reason) = (halt.verdict(), halt.reason());
        if let Some(fault) = self.fault_in_the_page().filter(|_| verdict != Verdict::Blocked) {
            (verdict, reason) = (Verdict::Inconclusive, format!("under chaos, {}. After that: {reason}", fault.text));
        } else if verdict == Verdict::Fail {
            if let Some(doubt) = self.trouble.doubt() {
                (verdict, reason) = (Verdict::Inconclusive, format!("{doubt}. After that: {reason}"));
            } else if let Some(problem) = self.trouble.latest_problem() {
                reason = format!("{reason}. Before that: {problem}");
            }
        }
        (report.verdict, report.failed_step, report.reason) = (verdict, Some(number), Some(reason));
        report.line = self.journey.steps.iter().find(|step| step.number == number).map(|step| step.line);
    }

    /// Every step is tried, and none changes the verdict.
    async fn tear_down(&mut self) {
        self.tearing_down = true;
        self.guards = Guards::for_teardown(self.journey);
        // If the page has died, the steps will say so.
        let _ = self.session.restore_all_networks().await;
        for including::Begun { journey, person, values } in std::mem::take(&mut self.begun).into_iter().rev() {
            self.cast.acting = person;
            let present = values.map(|values| self.variables.overlay(values));
            let steps: Vec<_> = journey.section(Section::Teardown).collect();
            let prefix =
                if std::ptr::eq(journey, self.journey) { String::new() } else { format!("{}: ", journey.title) };
            for (index, step) in steps.iter().enumerate() {
                let upcoming = sightings::upcoming(&steps[index + 1..], &[]);
                let place = Place { journey, label: format!("{prefix}{}", step.number), upcoming };
                self.session.gate().begin_teardown_step(self.session.action() + 1);
                if let Err(halt) = self.step(step, &place).await {
                    self.recorder.warn(&format!("teardown step {}: {}", place.label, halt.reason()));
                }
            }
            if let Some(present) = present {
                self.variables.exchange(present);
            }
        }
    }
}
