//! The rules by which a run gets past trouble. None sends a write again, and none reloads a page that a step has acted
//! on, as that would hide a page that failed to bring itself up to date.

use std::time::Duration;

use surefoot_journey::{Action, Expectation, Intent, Step};
use surefoot_protocol::Command;

use super::Run;
use super::halt::{Halt, Outcome};
use crate::session::{DisturbanceKind, Fault, Handling};
use crate::{Limit, Recovery};

/// How often one of a journey's own rules may run during one step.
pub(super) const MAX_RECOVERIES: usize = 3;
/// How the page ends its refusal of an element that has been replaced since it was found.
const STALE: [&str; 2] = ["it is no longer on the page", "it now belongs to another row"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Rule {
    /// What a step needs is not there when the page has settled.
    LateState,
    StaleElement,
    AmbiguousTarget,
    UnsupportedFeature,
    /// Chaos broke a request or a socket.
    TransientNetwork(Handling),
    /// Chaos ended the login.
    ExpiredLogin(Handling),
    /// The same, and no rule of the journey's was due.
    ExpiredWhileOpening,
    /// A kept checkpoint is too old, or the app does not accept it.
    ExpiredCheckpoint,
    /// One under the journey's `Recovery` heading.
    Journey,
}

impl Rule {
    pub fn for_unmet(reason: &str) -> Self {
        if STALE.iter().any(|words| reason.ends_with(words)) { Rule::StaleElement } else { Rule::LateState }
    }

    fn for_fault(fault: &Fault) -> Self {
        match fault.kind {
            DisturbanceKind::ExpiredLogin => Rule::ExpiredLogin(fault.handling),
            _ => Rule::TransientNetwork(fault.handling),
        }
    }

    pub fn applied(self, trigger: String, recovered: bool, timeout: Duration) -> Recovery {
        let waiting = Limit::PageMs(timeout.as_millis() as u64);
        let (rule, strategy, limit) = match self {
            Rule::LateState => ("late_state", "wait", waiting),
            Rule::StaleElement => ("stale_element", "re_resolve", waiting),
            Rule::AmbiguousTarget => ("ambiguous_target", "re_resolve", waiting),
            Rule::UnsupportedFeature => ("unsupported_feature", "fail_fast", Limit::Times(0)),
            Rule::TransientNetwork(Handling::Mended) => ("transient_network", "retry", Limit::Times(1)),
            Rule::TransientNetwork(Handling::LeftToPage) => ("transient_network", "wait", waiting),
            Rule::TransientNetwork(_) => ("transient_network", "fail_fast", Limit::Times(0)),
            Rule::ExpiredLogin(Handling::Mended) => ("expired_login", "restore_session", Limit::Times(1)),
            Rule::ExpiredLogin(_) => ("expired_login", "run_steps", Limit::Times(MAX_RECOVERIES)),
            Rule::ExpiredWhileOpening => ("expired_login", "reopen", Limit::Times(1)),
            Rule::ExpiredCheckpoint => ("expired_login", "log_in_again", Limit::Times(1)),
            Rule::Journey => ("journey", "run_steps", Limit::Times(MAX_RECOVERIES)),
        };
        Recovery { step: String::new(), rule, trigger, strategy, limit, recovered }
    }
}

/// How far the run's fault has been reported.
#[derive(Default)]
pub(super) struct FaultRecord {
    /// The step in which it struck.
    step: Option<String>,
    /// What came of it, once that is known.
    ending: Option<String>,
}

impl Run<'_> {
    pub(super) fn note_recovery(&mut self, rule: Rule, trigger: String, recovered: bool) {
        self.recorder.recovery(rule.applied(trigger, recovered, self.timeout));
    }

    pub(super) fn note_own_rule(&mut self, rule: &Step, recovered: bool) {
        self.note_recovery(Rule::Journey, rule.text.clone(), recovered);
        if recovered && signs_in(&rule.intent) {
            self.session.end_expiry(false);
            self.follow_fault();
        }
    }

    /// Reports what has become of the fault since the last call.
    pub(super) fn follow_fault(&mut self) {
        let Some(fault) = self.session.fault().filter(|_| self.trouble.fault.ending.is_none()).cloned() else { return };
        if self.trouble.fault.step.is_none() {
            self.trouble.fault.step = Some(self.recorder.open_step());
            self.trouble.note_fault(&fault.text);
            if let Some(exception) = &fault.exception {
                self.recorder.warn(&format!("when {}, the page would not handle it: {exception}", fault.text));
            }
        }
        if fault.is_over {
            // What a cut socket missed may never come.
            if fault.kind != DisturbanceKind::CutSocket {
                self.trouble.forget_recent_fault();
            }
            self.close_fault(Rule::for_fault(&fault), true);
        }
    }

    fn close_fault(&mut self, rule: Rule, recovered: bool) {
        let Some(fault) = self.session.fault().filter(|_| self.trouble.fault.ending.is_none()) else { return };
        let step = self.trouble.fault.step.clone().unwrap_or_else(|| self.step.to_string());
        let recovery = Recovery { step, ..rule.applied(fault.text.clone(), recovered, self.timeout) };
        let outcome = if recovered { "recovered" } else { "did not recover" };
        let ending = format!("{outcome} from {} in step {}: {}", recovery.rule, recovery.step, recovery.strategy);
        self.recorder.log(&ending);
        self.trouble.fault.ending = Some(ending);
        self.recorder.recovery(recovery);
    }

    /// Records the trouble that the run did not get past.
    pub(super) fn close_recoveries(&mut self, halt: Option<&Halt>) {
        if let Some((rule, is_over)) = self.session.fault().map(|fault| (Rule::for_fault(fault), fault.is_over)) {
            self.close_fault(rule, is_over);
        }
        // Hashed last, so that runs with and without a fault can still be compared step by step.
        self.trouble.fault.ending.iter().for_each(|ending| self.recorder.hash(ending));
        if let Some(features) = halt.and(self.trouble.missing_features()) {
            let recovery = Rule::UnsupportedFeature.applied(features, false, self.timeout);
            self.recorder.recovery(Recovery { step: self.step.to_string(), ..recovery });
        }
    }

    /// A fault that the page saw. No failure after it is proof of a bug.
    pub(super) fn fault_in_the_page(&self) -> Option<&Fault> {
        self.session.fault().filter(|fault| fault.handling != Handling::Mended)
    }

    /// Tells the session what would make one of the journey's rules sign in again where the page stands.
    pub(super) fn offer_sign_in(&mut self) {
        if self.options.chaos.is_none() {
            return;
        }
        let signs = self.rules_that_sign_in().filter_map(|(condition, then)| match self.fill(condition) {
            Ok(Expectation::See(target)) if !navigates(then) => Some(target),
            _ => None,
        });
        self.session.ways_to_sign_in().signs = signs.collect();
    }

    fn rules_that_sign_in(&self) -> impl Iterator<Item = (&Expectation, &Intent)> {
        self.guards.recoveries().into_iter().filter_map(|(_, rule)| match &rule.intent {
            Intent::If { condition, then } if signs_in(then) => Some((condition, &**then)),
            _ => None,
        })
    }

    /// Opens `url`. Nothing on a page is lost by opening it again, so here chaos may let the login expire for any rule
    /// that signs in, wherever that ends.
    pub(super) async fn open(&mut self, url: String) -> Outcome {
        let is_exposed = self.options.chaos.is_some()
            && self.session.fault().is_none()
            && !url.contains('#')
            && self.rules_that_sign_in().next().is_some();
        let before = if is_exposed { self.session.save_state().await?.ok() } else { None };
        let Some(before) = before else { return self.navigate(Command::Navigate { url }).await };

        self.session.ways_to_sign_in().may_reopen = true;
        let opened = self.navigate(Command::Navigate { url: url.clone() }).await;
        self.session.ways_to_sign_in().may_reopen = false;
        if self.session.fault().is_none_or(|fault| fault.handling != Handling::LeftToJourney) {
            return opened;
        }
        opened?;
        let mut writes = self.session.log().requests_since_action().iter().filter(|request| request.is_write());
        if writes.any(|write| !matches!(write.status, Some(401 | 403))) {
            return Ok(());
        }
        self.follow_fault();
        Box::pin(self.run_due_recoveries()).await?;
        if self.session.fault().is_some_and(|fault| !fault.is_over) {
            self.navigate(Command::Navigate { url: "about:blank".into() }).await?;
            self.session.restore_state(&before).await?.map_err(Halt::Unknown)?;
            self.close_fault(Rule::ExpiredWhileOpening, true);
            self.session.end_expiry(true);
        }
        self.trouble.note_action(self.session.begin_action(), self.step);
        self.navigate(Command::Navigate { url }).await
    }
}

fn does(intent: &Intent, wanted: fn(&Intent) -> bool) -> bool {
    let locked = if let Intent::Goal(goal) = intent.core() { goal.locked.as_slice() } else { &[] };
    let steps = intent.included().into_iter().flat_map(|journey| &journey.steps).chain(locked);
    wanted(intent.core()) || steps.into_iter().any(|step| does(&step.intent, wanted))
}

/// A rule that enters nothing, such as one that dismisses a banner, cannot be a login.
fn signs_in(intent: &Intent) -> bool {
    does(intent, |intent| matches!(intent, Intent::Act(Action::Fill { .. } | Action::Type { .. })))
}

fn navigates(intent: &Intent) -> bool {
    does(intent, |intent| match intent {
        Intent::Act(action) => matches!(action, Action::GoTo(_) | Action::Reload | Action::Back),
        Intent::Do { journey, start, .. } => {
            start.is_some() || journey.as_ref().is_some_and(|journey| journey.settings.entrypoint.is_some())
        }
        _ => false,
    })
}
