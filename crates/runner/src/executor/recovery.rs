//! The rules by which a run gets past trouble. None repeats a write, and none does what a person's action did not.

use std::time::Duration;

use surefoot_protocol::Command;

use super::Run;
use super::halt::Outcome;
use crate::session::DisturbanceKind;
use crate::{Limit, Recovery};

/// How often one of a journey's own rules may run during one step.
pub(super) const MAX_RECOVERIES: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Rule {
    /// What a step needs is not there when the page has settled.
    LateState,
    AmbiguousTarget,
    /// Chaos broke a read while a page was being opened.
    TransientNetwork,
    /// One under the journey's `Recovery` heading.
    Journey,
}

impl Rule {
    pub fn applied(self, trigger: String, recovered: bool, timeout: Duration) -> Recovery {
        let waiting = Limit::PageMs(timeout.as_millis() as u64);
        let (rule, strategy, limit) = match self {
            Rule::LateState => ("late_state", "wait", waiting),
            Rule::AmbiguousTarget => ("ambiguous_target", "re_resolve", waiting),
            Rule::TransientNetwork => ("transient_network", "reopen", Limit::Times(1)),
            Rule::Journey => ("journey", "run_steps", Limit::Times(MAX_RECOVERIES)),
        };
        Recovery { step: String::new(), rule, trigger, strategy, limit, recovered }
    }
}

impl Run<'_> {
    pub(super) fn note_recovery(&mut self, rule: Rule, trigger: String, recovered: bool) {
        self.recorder.recovery(rule.applied(trigger, recovered, self.timeout));
    }

    /// Opens `url`, and once more if chaos broke a request meanwhile. A real server's error gets no second try, and
    /// neither does a page that wrote something as it opened, or that only moved to a fragment.
    pub(super) async fn open(&mut self, url: String) -> Outcome {
        let earlier = self.session.disturbances().len();
        self.navigate(Command::Navigate { url: url.clone() }).await?;
        let transient = [DisturbanceKind::DroppedConnection, DisturbanceKind::Unavailable];
        let fault = self.session.disturbances()[earlier..].iter().find(|fault| transient.contains(&fault.kind));
        let Some(trigger) = fault.map(|fault| fault.text.clone()) else { return Ok(()) };
        let wrote = self.session.log().requests_since_action().iter().any(|request| request.is_write());
        if wrote || url.contains('#') {
            return Ok(());
        }
        self.recorder.log("opening the page again");
        let outcome = self.navigate(Command::Navigate { url }).await;
        self.trouble.forget_recent_fault();
        self.note_recovery(Rule::TransientNetwork, trigger, outcome.is_ok());
        outcome
    }
}
