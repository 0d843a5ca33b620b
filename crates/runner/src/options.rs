//! What a run is given besides its journey.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use surefoot_journey::{Journey, Settings};
use surefoot_net::{AllowedOrigins, Network};
use surefoot_policy::{Gate, Opening, Policy};
use surefoot_protocol::{Command, Setup};
use url::Url;

use crate::Receipt;
use crate::replay::Key;
use crate::session::{ChaosPlan, Session, SessionError, SessionOptions, Zygote};

/// Apps choose their code paths by this, and the engine follows Chromium's behaviour.
pub(crate) const USER_AGENT: &str = concat!(
    "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36 Surefoot/",
    env!("CARGO_PKG_VERSION")
);

#[derive(Clone)]
pub struct RunOptions {
    pub zygote: Zygote,
    pub network: Network,
    pub base_url: Url,
    pub allowed: AllowedOrigins,
    /// The contracts that bind each run, its audit log, and whom it asks for approvals.
    pub policy: Arc<Policy>,
    pub seed: u64,
    /// What `{{unique}}` and the page's `crypto` come from. None gives each run its own.
    pub nonce: Option<[u8; 32]>,
    pub secrets: surefoot_policy::vault::Secrets,
    pub trackers: crate::tickets::Trackers,
    /// Where the steps that read email find it.
    pub mailpit: Option<Url>,
    /// What `Run` may start.
    pub scripts: crate::Scripts,
    /// The folder that gets the run's bundle.
    pub out: Option<PathBuf>,
    /// What reports call the journey's file, if not its path.
    pub file_name: Option<String>,
    /// What seals the tape in the bundle, or why there is no key. Without either, the bundle gets no tape.
    pub key: Option<Result<Key, String>>,
    pub chaos: Option<ChaosPlan>,
    pub planning: crate::Planning,
    /// Keeps a [`Trace`](crate::Trace) in the report.
    pub traced: bool,
    /// A script to run after each step, for [`Progress::Probed`].
    pub probe: Option<String>,
    /// Has the page also report the missing names that it looks for, and the CSS that is dropped.
    pub diagnose: bool,
    /// A stored picture that is missing or differs is written afresh.
    pub update_pictures: bool,
    /// Once set, the run ends its step, runs its teardown and is inconclusive.
    pub interrupted: Arc<AtomicBool>,
}

/// What a run tells its observer as it goes. Secrets are already removed.
pub enum Progress<'a> {
    /// A step begins.
    Step {
        label: &'a str,
        text: &'a str,
    },
    /// A console message, exception, request or navigation.
    Log(&'a str),
    Receipt(&'a Receipt),
    /// The page after a step, as a line of JSON.
    Probed(&'a str),
}

impl RunOptions {
    /// Without secrets, a bundle or a seed, and with nothing of the host's.
    pub fn new(zygote: &Zygote, network: Network, base_url: Url, allowed: AllowedOrigins, policy: Arc<Policy>) -> Self {
        Self {
            zygote: zygote.clone(),
            network,
            base_url,
            allowed,
            policy,
            seed: 0,
            nonce: None,
            secrets: Default::default(),
            trackers: Default::default(),
            mailpit: None,
            scripts: Default::default(),
            out: None,
            file_name: None,
            key: None,
            chaos: None,
            planning: Default::default(),
            traced: false,
            probe: None,
            diagnose: false,
            update_pictures: false,
            interrupted: Default::default(),
        }
    }

    pub(crate) fn file_of(&self, journey: &Journey) -> String {
        self.file_name.clone().unwrap_or_else(|| journey.path.display().to_string())
    }

    /// Each run has one gate, which all of its sessions share.
    pub(crate) fn open_gate(&self, journey: &str, unique: &str) -> Gate {
        let (allowed, interrupted) = (self.allowed.clone(), self.interrupted.clone());
        Gate::open(
            self.policy.clone(),
            Opening { allowed, journey: journey.into(), unique: unique.into(), interrupted },
        )
    }

    pub(crate) async fn start_session(
        &self,
        settings: &Settings,
        nonce: [u8; 32],
        gate: &Gate,
    ) -> Result<Session, SessionError> {
        let setup = Setup {
            viewport: settings.viewport,
            locale: settings.locale.clone(),
            timezone: settings.timezone.clone(),
            epoch_ms: settings.clock.unwrap_or_else(|| jiff::Timestamp::now().as_millisecond()) as f64,
            seed: self.seed,
            nonce,
            user_agent: if settings.phone { phone_agent() } else { USER_AGENT.into() },
            diagnose: self.diagnose,
        };
        let options = SessionOptions {
            step_timeout: settings.timeout,
            keeps_bodies: self.traced,
            fixed_clock: settings.clock.is_some(),
            ..SessionOptions::new(self.network.clone(), gate.clone())
        };
        let mut session = Session::start(&self.zygote, setup, options).await?;
        if settings.has_touch() {
            session.command(Command::Emulate { touch: true, mobile: settings.phone }).await?;
        }
        Ok(session)
    }
}

/// As Chrome on Android has it.
fn phone_agent() -> String {
    USER_AGENT.replace("X11; Linux x86_64", "Linux; Android 10; K").replace(" Safari/", " Mobile Safari/")
}

pub(crate) fn fresh_nonce() -> [u8; 32] {
    let mut nonce = [0; 32];
    getrandom::fill(&mut nonce).expect("the operating system has a source of randomness");
    nonce
}
