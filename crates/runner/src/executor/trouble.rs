//! What exceptions, server errors, denials and missing features mean for the verdict.

use std::collections::{BTreeMap, BTreeSet};

use surefoot_net::Failure;
use surefoot_protocol::{Cause, Destination, PageEvent};

use super::Run;
use super::halt::{Halt, Outcome};
use super::recovery::FaultRecord;
use crate::evidence::{Finding, Happening, Happenings, describe_request};
use crate::session::SessionError;

const STACK_OVERFLOW: &str = "Maximum call stack size exceeded";

#[derive(Default)]
pub(super) struct Trouble {
    happenings: Happenings,
    /// The step that began each action.
    steps: BTreeMap<u32, u32>,
    /// Origins whose scripts, style sheets or data the page had to do without.
    denied: BTreeSet<String>,
    /// The latest such request that found no server, that a contract dropped, or that was over a limit.
    unreachable: Option<String>,
    /// What the current document needed and the engine lacks.
    unsupported: BTreeSet<String>,
    latest_problem: Option<String>,
    /// How many of chaos's disturbances have been logged, and the fault among those of the latest action.
    disturbances: usize,
    recent_fault: Option<String>,
    pub fault: FaultRecord,
}

impl Trouble {
    pub fn note_action(&mut self, action: u32, step: u32) {
        self.steps.insert(action, step);
        self.forget_recent_fault();
    }

    pub fn note_fault(&mut self, text: &str) {
        self.recent_fault = Some(text.into());
    }

    pub fn forget_recent_fault(&mut self) {
        self.recent_fault = None;
    }

    pub fn recent_fault(&self) -> Option<&str> {
        self.recent_fault.as_deref()
    }

    pub fn latest_problem(&self) -> Option<&str> {
        self.latest_problem.as_deref()
    }

    /// Why the absence of something may be the engine's fault.
    pub fn missing_features(&self) -> Option<String> {
        let features: Vec<_> = self.unsupported.iter().map(String::as_str).collect();
        (!features.is_empty()).then(|| format!("the page needed {}, which this engine lacks", features.join(", ")))
    }

    /// Why a failure may not be the app's fault.
    pub fn doubt(&self) -> Option<String> {
        let flags: Vec<_> = self.denied.iter().map(|origin| format!("--allow {origin}")).collect();
        let denial = || format!("policy denied a request that the page may need; add `{}`", flags.join(" "));
        (!flags.is_empty()).then(denial).or_else(|| self.unreachable.clone()).or_else(|| self.missing_features())
    }
}

impl Run<'_> {
    /// Takes in what the page has done since the last call. An error if that ends the run.
    pub(super) fn absorb(&mut self) -> Outcome {
        self.recorder.follow(&mut self.session);
        let (trouble, recorder) = (&mut self.trouble, &mut self.recorder);
        let mut problems: Vec<(Cause, String)> = Vec::new();
        let mut ending = None;
        for disturbance in &self.session.disturbances()[trouble.disturbances..] {
            recorder.log(&format!("chaos: {}", disturbance.text));
            trouble.disturbances += 1;
        }
        for happening in trouble.happenings.take(self.session.log()) {
            happening.describe().iter().for_each(|line| recorder.log(line));
            Finding::of(&happening, self.step).into_iter().for_each(|finding| recorder.find(finding));
            match happening {
                Happening::Event(record) => match &record.event {
                    PageEvent::Console { level, text } if level == "error" => {
                        recorder.note(text, |receipt| &mut receipt.console_errors);
                    }
                    // How deep a script may go differs between engines, so this says nothing sure about the app.
                    PageEvent::Exception { message, .. } if message.contains(STACK_OVERFLOW) => {
                        ending.get_or_insert(
                            Halt::Unknown(format!("a script's recursion went too deep: {message}")).at(self.step),
                        );
                    }
                    PageEvent::Exception { message, .. } => {
                        recorder.note(message, |receipt| &mut receipt.console_errors);
                        problems.push((record.cause, message.clone()));
                    }
                    PageEvent::Unsupported { feature, .. } => {
                        recorder.warn(&format!("the page needed {feature}, which this engine lacks"));
                        trouble.unsupported.insert(feature.clone());
                    }
                    // With several people, it may be another's page that needed the feature.
                    PageEvent::Navigated { top_level: true, same_document: false, .. }
                        if self.session.people().len() == 1 =>
                    {
                        trouble.unsupported.clear()
                    }
                    _ => {}
                },
                Happening::Request(request) => {
                    recorder.heard(request);
                    if request.failure.is_some() || request.status >= Some(400) {
                        recorder.note(&describe_request(request), |receipt| &mut receipt.failed_requests);
                    }
                    if request.status >= Some(500) && !request.staged {
                        problems.push((request.cause, describe_request(request)));
                    }
                    let is_needed =
                        !matches!(request.destination, Destination::Image | Destination::Font | Destination::Beacon);
                    if request.failure.as_ref().is_some_and(Failure::is_over_a_limit) {
                        recorder.warn(&describe_request(request));
                        trouble.unreachable = Some(describe_request(request));
                    }
                    if is_needed
                        && matches!(
                            request.failure,
                            Some(Failure::Unreachable(_) | Failure::Certificate(_) | Failure::Refused(_))
                        )
                    {
                        trouble.unreachable = Some(describe_request(request));
                    }
                    let Some(origin) = request.denied_origin() else { continue };
                    if matches!(request.destination, Destination::Document | Destination::Iframe) {
                        ending = Some(SessionError::Blocked { url: request.url.clone(), origin: origin.into() }.into());
                        continue;
                    }
                    recorder.warn(&format!("policy denied {}; `--allow {origin}` would permit it", request.url));
                    if is_needed {
                        trouble.denied.insert(origin.into());
                    }
                }
            }
        }
        self.follow_fault();
        let judged = self.judge_problems(problems);
        ending.map_or(judged, Err)
    }

    fn judge_problems(&mut self, problems: Vec<(Cause, String)>) -> Outcome {
        for (cause, problem) in problems {
            // A poll goes on for the whole run, so the step that started it is not the one to blame.
            let step = self.trouble.steps.get(&cause.action).filter(|_| !cause.repeating).copied().unwrap_or(self.step);
            if self.journey.settings.strict && !self.tearing_down {
                self.trouble.latest_problem = None;
                return Err(Halt::Failed(format!("{problem}, and the journey is strict")).at(step));
            }
            self.recorder.warn(&problem);
            self.trouble.latest_problem = Some(format!("{problem} (step {step})"));
        }
        Ok(())
    }
}
