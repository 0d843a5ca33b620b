//! One run's gate: all that leaves the run passes here, and is judged, counted and recorded.

mod asking;
mod ending;
mod holding;
mod ledger;
mod limits;
mod reach;
mod requests;
mod secrets;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::json;
use tokio::sync::watch;
use tokio::time::Instant;

use self::holding::Holds;
use self::ledger::Ledger;
pub use self::ledger::{Note, Outcome, Seen};
pub use self::requests::{Departure, Pass};
use crate::contract::{Contract, Names};
use crate::{AllowedOrigins, Denial, Layer, Policy, RunInfo, Stop};

type Redact = Arc<dyn Fn(&str) -> String + Send + Sync>;

/// Cheap to clone. The run ends, for its supervisor and the audit log, at [`Gate::finish`] or with the last clone.
#[derive(Clone)]
pub struct Gate(Arc<Shared>);

/// What a gate knows of its run.
#[derive(Default)]
pub struct Opening {
    pub allowed: AllowedOrigins,
    pub journey: String,
    /// The run's `{{unique}}`.
    pub unique: String,
    /// Cancels the run once it is set.
    pub interrupted: Arc<AtomicBool>,
}

struct Shared {
    policy: Arc<Policy>,
    allowed: AllowedOrigins,
    run: RunInfo,
    unique: String,
    began: Instant,
    interrupted: Arc<AtomicBool>,
    state: Mutex<State>,
    holds: watch::Sender<Holds>,
    /// A person is asked one thing at a time.
    asking: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct State {
    /// Why the run, or the current step of its teardown, may not go on.
    stop: Option<Stop>,
    cancelled: bool,
    tearing_down: bool,
    /// Only what this action or a later one causes is sent.
    fence: u32,
    finished: bool,
    /// When the supervisor was last asked whether the run is cancelled.
    polled: Option<Instant>,
    on_cancel: Vec<Box<dyn FnOnce() + Send>>,
    redact: Option<Redact>,
    /// By binding and rule.
    counts: BTreeMap<(usize, String), u32>,
    cost: f64,
    /// The `{{unique}}` of the run whose login this one has taken over.
    login: Option<String>,
    /// When the latest requests left, or will.
    departures: VecDeque<Instant>,
    in_flight: BTreeMap<u64, String>,
    writes_begun: u64,
    refused_sites: BTreeSet<String>,
    /// Names that have resolved to public addresses only.
    public_names: BTreeSet<String>,
    confined: Vec<secrets::Confined>,
    ledger: Ledger,
}

impl Gate {
    pub fn open(policy: Arc<Policy>, opening: Opening) -> Self {
        let Opening { allowed, journey, unique, interrupted } = opening;
        let filled = |text: Option<&String>| text.map(|text| text.replace("{{unique}}", &unique));
        let prefix = policy.setting(|it| it.run_id.as_ref()).map(|name| format!("{name}-")).unwrap_or_default();
        let run = RunInfo {
            id: prefix + &crate::random_id(),
            journey: ledger::printable(&journey),
            actor: filled(policy.setting(|it| it.actor.as_ref())),
            tenant: filled(policy.setting(|it| it.tenant.as_ref())),
            environment: policy.setting(|it| it.environment.clone()),
            purpose: policy.setting(|it| it.purpose.clone()),
            began: crate::now(),
        };
        let (state, holds, asking) = Default::default();
        let gate = Self(Arc::new(Shared {
            policy,
            allowed,
            run,
            unique,
            began: Instant::now(),
            interrupted,
            state,
            holds,
            asking,
        }));
        gate.begin();
        gate
    }

    fn begin(&self) {
        let (policy, RunInfo { journey, actor, tenant, environment, purpose, .. }) = (self.policy(), self.run());
        let contracts: Vec<_> = policy.bindings().iter().map(|binding| &binding.name).collect();
        let mut details = json!({
            "journey": journey, "actor": actor, "tenant": tenant, "environment": environment, "purpose": purpose,
            "contracts": contracts, "policy": policy.hash(),
        });
        details.as_object_mut().into_iter().for_each(|details| details.retain(|_, value| !value.is_null()));
        self.audit("run_began", details);
        if let Some(Err(error)) = policy.supervisor.as_ref().map(|supervisor| supervisor.enrol(self.run()))
            && policy.has_rules()
        {
            self.block(Denial::new(
                Layer::Approval,
                "supervision",
                "the run",
                format!("it could not be listed: {error}"),
            ));
        }
    }

    pub fn policy(&self) -> &Policy {
        &self.0.policy
    }

    pub fn run(&self) -> &RunInfo {
        &self.0.run
    }

    /// All text that the gate records or shows passes `redact` from now on.
    pub fn redact_with(&self, redact: impl Fn(&str) -> String + Send + Sync + 'static) {
        self.state().redact = Some(Arc::new(redact));
    }

    /// A kept login belongs to the account that an earlier run made, so `tenant` and `actor` take that run's
    /// `{{unique}}`. None goes back to this run's own.
    pub fn take_over_login(&self, unique: Option<&str>) {
        self.state().login = unique.map(str::to_owned);
    }

    fn names_for(&self, contract: &Contract) -> Names {
        let (unique, state) = (&self.0.unique, self.state());
        let fill = |text: &Option<String>| {
            text.as_deref().unwrap_or_default().replace("{{unique}}", state.login.as_ref().unwrap_or(unique))
        };
        Names { tenant: fill(&contract.tenant), actor: fill(&contract.actor), unique: unique.clone() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.state()
    }
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A gate with the default policy.
impl From<AllowedOrigins> for Gate {
    fn from(allowed: AllowedOrigins) -> Self {
        Self::open(Arc::default(), Opening { allowed, ..Opening::default() })
    }
}
