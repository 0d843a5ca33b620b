//! One page process with its clock and network: what the executor drives. `docs/time.md` explains the rules.

mod calling;
mod chaos;
mod code;
mod error;
mod faults;
mod flights;
mod heeding;
mod keeping;
mod log;
mod pace;
mod people;
mod process;
mod rehearsal;
mod staging;
mod tape;
mod trail;
mod turn;
mod waiting;
mod zygote;

use std::time::Duration;

use surefoot_net::{Broker, Network};
use surefoot_policy::Gate;
use surefoot_protocol::process::Sandbox;
use surefoot_protocol::{Activity, Command, Micros, Reply, Setup, ToPage};

pub use chaos::{Chaos, ChaosPlan, Disturbance, DisturbanceKind};
pub use error::SessionError;
pub use faults::{Fault, Handling};
pub use keeping::BrowserState;
pub use log::{EventRecord, Log, RequestRecord};
pub use staging::{Route, Treatment};
pub use tape::{Departure, Mark, Played, Player, Tape};
pub use trail::{MAX_SAMPLE_BYTES, Sample, Trace, Traced};
pub use waiting::{Change, Patience, Settling};
pub use zygote::Zygote;

use flights::Flights;
use pace::{Conversation, Pace, Trigger};
use people::People;
use process::PageProcess;
use staging::Staging;

/// How far past an action, or its latest foreground response, its timers are waited for.
const HORIZON: Micros = 500_000;

/// What a run needs beyond the page's own [`Setup`].
#[derive(Clone)]
pub struct SessionOptions {
    pub network: Network,
    pub gate: Gate,
    /// A step's timeout: how long a slow write or navigation stays foreground.
    pub step_timeout: Duration,
    /// The journey sets `clock`, so `Date` is not pulled up to real time.
    pub fixed_clock: bool,
    /// The log keeps the start of responses, for comparing runs.
    pub keeps_bodies: bool,
    /// The real time after which a page that has not ended its turn is killed.
    pub turn_limit: Duration,
}

impl SessionOptions {
    pub fn new(network: Network, gate: impl Into<Gate>) -> Self {
        let (step_timeout, turn_limit) = (Duration::from_secs(10), Duration::from_secs(90));
        Self { network, gate: gate.into(), step_timeout, fixed_clock: false, keeps_bodies: false, turn_limit }
    }
}

/// How the next `alert`, `confirm`, `prompt` or `beforeunload` is answered.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DialogAnswer {
    pub accept: bool,
    /// For a prompt; without it an accepted prompt gives its default.
    pub text: Option<String>,
}

/// Dropping a session ends its page process and its requests.
pub struct Session {
    page: PageProcess,
    people: People,
    options: SessionOptions,
    flights: Flights,
    staging: Staging,
    log: Log,
    tape: Tape,
    activity: Activity,
    action: u32,
    /// Timers that the latest action caused are waited for up to here.
    horizon: Micros,
    /// [`HORIZON`], and as much more as chaos makes timers late.
    reach: Micros,
    trigger: Trigger,
    /// Turns in a row that ended with tasks still queued.
    busy_turns: u32,
    pace: Pace,
    conversation: Conversation,
    next_dialog: Option<DialogAnswer>,
    /// How much of the time for which the gate has held requests is accounted for.
    time_held: Duration,
}

impl Session {
    /// Forks a page and opens one tab on `about:blank`.
    pub async fn start(zygote: &Zygote, setup: Setup, options: SessionOptions) -> Result<Self, SessionError> {
        let mut session = Self {
            page: PageProcess::start(zygote, options.turn_limit).await?,
            people: People::new(Broker::new(&options.network, options.gate.clone(), &setup.user_agent, &setup.locale)),
            flights: Flights::new(options.step_timeout),
            staging: Staging::default(),
            options,
            log: Log::default(),
            tape: Tape::default(),
            activity: Activity::default(),
            action: 0,
            horizon: 0,
            reach: HORIZON,
            trigger: Trigger::Command,
            busy_turns: 0,
            pace: Pace::default(),
            conversation: Conversation::default(),
            next_dialog: None,
            time_held: Duration::ZERO,
        };
        session.turn(ToPage::Start(setup)).await?;
        Ok(session)
    }

    /// Starts a new cause, and with it the horizon and the "since the last action" logs. Returns its number.
    pub fn begin_action(&mut self) -> u32 {
        self.action += 1;
        self.horizon = self.now() + self.reach;
        self.log.begin_action(self.action);
        self.pace.begin_action(self.now());
        self.stage_action();
        self.action
    }

    /// Runs one command. No page time passes and no response is delivered.
    pub async fn command(&mut self, command: Command) -> Result<Reply, SessionError> {
        // An action may have waited long for its target; its horizon starts when it acts.
        let acts = acts_on_the_page(&command);
        if acts {
            self.trigger = Trigger::Command;
        }
        let reply = self.turn(ToPage::Command { action: self.action, command }).await?;
        if acts {
            self.horizon = self.now() + self.reach;
        }
        reply.ok_or_else(|| SessionError::Crashed("it did not reply to a command".into()))
    }

    pub fn answer_next_dialog(&mut self, answer: DialogAnswer) {
        self.next_dialog = Some(answer);
    }

    /// Page time.
    pub fn now(&self) -> Micros {
        self.activity.now
    }

    /// The page time that lies `wait` ahead.
    pub fn deadline(&self, wait: Duration) -> Micros {
        self.now().saturating_add(pace::micros(wait))
    }

    /// What the page reported at the end of its latest turn, such as whether it is still loading.
    pub fn activity(&self) -> Activity {
        self.activity
    }

    /// The number of the latest action.
    pub fn action(&self) -> u32 {
        self.action
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    /// What keeps the page from settling, in words, for the warning at a timeout.
    pub fn unsettled_reason(&self) -> String {
        match self.flights.first_awaited() {
            Some(flight) => format!("{} was still in flight", flight.label),
            None => "it kept starting new work".into(),
        }
    }

    pub fn sandbox(&self) -> Sandbox {
        self.page.sandbox()
    }

    pub fn tape(&self) -> &Tape {
        &self.tape
    }

    /// Notes on the tape that a step ends here, and how long the run's log is.
    pub fn mark(&mut self, step: String, log_bytes: usize) {
        self.tape.mark(step, log_bytes);
    }

    /// Ends the page and keeps its tape.
    pub fn into_tape(self) -> Tape {
        self.tape
    }
}

/// Every command is named, because a look that is taken for an action moves the horizon.
pub(crate) fn acts_on_the_page(command: &Command) -> bool {
    use Command::*;
    match command {
        Navigate { .. } | Traverse { .. } | Reload | SwitchTab { .. } | CloseTab => true,
        ScrollIntoView { .. } | Aim { .. } | Mouse(_) | Press { .. } | FocusEnd { .. } | Blur => true,
        Fill { .. } | SelectOptions { .. } | ChooseFiles { .. } | Evaluate { .. } | StartScript { .. } => true,
        SetOffline { .. } | DelayTimers { .. } | Emulate { .. } | SaveStorage | RestoreStorage { .. } => true,
        Attempt(_) => true,
        Find { .. } | Glance { .. } | CountRows { .. } | Watch { .. } | Sightings | Designate { .. } => false,
        Snapshot { .. } | Changes { .. } | Survey | Scene | Examine { .. } | Audit { .. } => false,
        Paint(_) | Appearance { .. } | ListTabs | SwitchPerson { .. } | ScriptState => false,
    }
}
