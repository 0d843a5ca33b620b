//! The requests in flight: which are foreground, and whose response goes to the page next.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use surefoot_net::{Broker, Failure, Progress, Transfer};
use surefoot_protocol::{Cause, Destination, Micros, PersonId, Request, RequestId, SocketCommand};
use tokio::sync::mpsc;
use tokio::time::Instant;

use super::pace::is_write;

/// After this much real time a request stops holding up later ones.
const SLOW: Duration = Duration::from_secs(1);
/// Reports that may wait between the broker and the session; beyond it, transfers pause.
const INBOX: usize = 256;
const MAX_FLIGHTS: usize = 20_000;

/// What the session worked out about a request when the page made it.
#[derive(Debug, Clone, Copy)]
pub struct Traits {
    pub record: usize,
    pub asked_at: Micros,
    /// The page time before which its response is not delivered.
    pub due: Micros,
    /// Until when a delayed read keeps the page from settling.
    pub holds_until: Micros,
    pub shape: u64,
    /// A timer led to it.
    pub timed: bool,
    /// It comes from a repeating timer, or repeats an earlier timer's request.
    pub poll: bool,
    /// It renews a long-poll that has just been answered, so it starts in the background.
    pub renewal: bool,
    /// When it may go to the server.
    pub leaves: Instant,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// Foreground, and holds up later responses and the clock.
    Prompt,
    /// Foreground, but holds up neither.
    Slow,
    Background,
}

pub struct Flight {
    pub traits: Traits,
    pub label: String,
    pub cause: Cause,
    pub destination: Destination,
    pub person: PersonId,
    pub write: bool,
    /// The page has aborted it, but a write is left to reach the server.
    pub abandoned: bool,
    stage: Stage,
    /// Its response is here, but not due. It holds up neither later responses nor the clock.
    parked: bool,
    /// A stream or socket whose headers the page has.
    open: bool,
    arrived: VecDeque<Progress>,
    /// None if the server is not asked, or no longer heard.
    transfer: Option<Transfer>,
}

impl Flight {
    pub fn is_foreground(&self) -> bool {
        self.stage != Stage::Background
    }

    /// A slow refusal must still undo an optimistic update, and no step may act on a page that lacks its code.
    fn stays_foreground(&self) -> bool {
        use Destination::{Beacon, Document, Script, Style};
        let needed =
            matches!(self.destination, Document | Script | Style) || (self.write && self.destination != Beacon);
        needed && !self.traits.poll && !self.abandoned
    }

    fn is_prompt(&self) -> bool {
        self.stage == Stage::Prompt && !self.parked
    }

    /// Redirects alone are nothing to deliver.
    fn has_news(&self) -> bool {
        self.arrived.back().is_some_and(|progress| !matches!(progress, Progress::Redirected { .. }))
    }
}

pub struct Flights {
    flights: BTreeMap<RequestId, Flight>,
    sender: mpsc::Sender<(RequestId, Progress)>,
    inbox: mpsc::Receiver<(RequestId, Progress)>,
    step_timeout: Duration,
}

impl Flights {
    pub fn new(step_timeout: Duration) -> Self {
        let (sender, inbox) = mpsc::channel(INBOX);
        Self { flights: BTreeMap::new(), sender, inbox, step_timeout }
    }

    /// An `answer` stands in for the server's.
    pub fn start(&mut self, broker: &Broker, request: Request, traits: Traits, answer: Option<Progress>) {
        let id = request.id;
        let flight = Flight {
            traits,
            label: format!("{} {}", request.method, request.url),
            cause: request.cause,
            destination: request.destination,
            person: request.person,
            write: is_write(&request),
            abandoned: false,
            stage: if traits.renewal { Stage::Background } else { Stage::Prompt },
            parked: false,
            open: false,
            transfer: answer.is_none().then(|| broker.start(request, traits.leaves, self.sender.clone())),
            arrived: answer.into_iter().collect(),
        };
        self.flights.insert(id, flight);
    }

    /// Sends a request that was started with a made-up answer after all. The real one is not delivered before `due`.
    pub fn release(&mut self, broker: &Broker, request: Request, due: Micros) {
        let Some(flight) = self.flights.get_mut(&request.id) else { return };
        let leaves = flight.traits.leaves.max(Instant::now());
        flight.traits = Traits { due, holds_until: due, leaves, ..flight.traits };
        flight.arrived.clear();
        flight.transfer = Some(broker.start(request, leaves, self.sender.clone()));
    }

    pub fn abort(&mut self, id: RequestId) {
        match self.flights.get_mut(&id) {
            Some(flight) if flight.write && flight.stage == Stage::Prompt => flight.abandoned = true,
            _ => drop(self.flights.remove(&id)),
        }
    }

    pub fn send(&self, id: RequestId, command: SocketCommand) -> bool {
        self.flights.get(&id).and_then(|flight| flight.transfer.as_ref()).is_some_and(|transfer| transfer.send(command))
    }

    /// Breaks the chosen ones of the open sockets and streams.
    pub fn cut(&mut self, chosen: impl Fn(&Flight) -> bool) {
        for flight in self.flights.values_mut().filter(|flight| flight.open && chosen(flight)) {
            flight.transfer = None;
            flight.arrived.push_back(match flight.destination {
                Destination::WebSocket => Progress::Closed { code: 1006, reason: String::new(), clean: false },
                _ => Progress::Failed(Failure::Broken("it was cut".into())),
            });
        }
    }

    pub fn first_open_socket(&self) -> Option<&Flight> {
        self.flights.values().find(|flight| flight.open && flight.destination == Destination::WebSocket)
    }

    /// Whether a server may still have something to say.
    pub fn expects_news(&self) -> bool {
        self.flights.values().any(|flight| !flight.parked)
    }

    /// When the next delayed response is due.
    pub fn next_release(&self) -> Micros {
        self.parked().map(|flight| flight.traits.due).min().unwrap_or(Micros::MAX)
    }

    /// The next time after `now` at which a delayed response stops keeping the page from settling.
    pub fn next_hold_end(&self, now: Micros) -> Option<Micros> {
        let end = |flight: &Flight| match flight.stays_foreground() {
            true => flight.traits.due,
            false => flight.traits.due.min(flight.traits.holds_until),
        };
        let holding = self.parked().filter(|flight| flight.is_foreground() && !flight.traits.poll);
        holding.map(end).filter(|end| *end > now).min()
    }

    fn parked(&self) -> impl Iterator<Item = &Flight> {
        self.flights.values().filter(|flight| flight.parked)
    }

    /// Requests do not age while the gate holds one of them.
    pub fn postpone(&mut self, held: Duration) {
        for Traits { leaves, .. } in self.flights.values_mut().map(|flight| &mut flight.traits) {
            *leaves = (*leaves + held).min(Instant::now()).max(*leaves);
        }
    }

    pub fn first_refused(&self) -> Option<RequestId> {
        let is_refused = |flight: &Flight| matches!(flight.arrived.back(), Some(Progress::Failed(Failure::Refused(_))));
        self.flights.iter().find(|(_, flight)| is_refused(flight)).map(|(id, _)| *id)
    }

    pub fn is_full(&self) -> bool {
        self.flights.len() > MAX_FLIGHTS
    }

    pub fn first_foreground(&self) -> Option<&Flight> {
        self.flights.values().find(|flight| flight.is_foreground() && !flight.parked)
    }

    /// A foreground request, for telling why the page has not settled.
    pub fn first_awaited(&self) -> Option<&Flight> {
        self.flights.values().find(|flight| flight.is_foreground())
    }

    /// The request whose response is next in order. While there is one, the clock stands still.
    pub fn first_prompt(&self) -> Option<&Flight> {
        self.flights.values().find(|flight| flight.is_prompt())
    }

    /// The same among those that are due, which does not depend on when a delayed one arrives.
    pub fn first_due(&self, now: Micros) -> Option<&Flight> {
        self.flights.values().find(|flight| flight.is_prompt() && flight.traits.due <= now)
    }

    /// Takes in what the broker has reported, and lets the requests that are still unanswered age.
    pub fn refresh(&mut self, page_time: Micros) {
        // Left in the inbox, a flood from a socket slows its sender instead of filling memory.
        if self.flights.values().all(|flight| flight.arrived.len() < INBOX) {
            for _ in 0..INBOX {
                let Ok(report) = self.inbox.try_recv() else { break };
                self.file(report);
            }
        }
        for flight in self.flights.values_mut() {
            flight.parked = page_time < flight.traits.due && flight.has_news() && !flight.abandoned;
        }
        let now = Instant::now();
        for flight in self.flights.values_mut().filter(|flight| flight.is_foreground() && !flight.has_news()) {
            let age = now.saturating_duration_since(flight.traits.leaves);
            if age >= SLOW {
                let stays = flight.stays_foreground() && age < SLOW + self.step_timeout;
                flight.stage = if stays { Stage::Slow } else { Stage::Background };
            }
        }
        self.flights.retain(|_, flight| flight.is_foreground() || !flight.abandoned);
    }

    /// The request that has something for the page: the next in order, or else one that keeps no order.
    pub fn next_ready(&self) -> Option<RequestId> {
        let in_order = self.flights.iter().find(|(_, flight)| flight.is_prompt());
        let unordered = self.flights.iter().filter(|(_, flight)| flight.stage != Stage::Prompt && !flight.parked);
        in_order.into_iter().chain(unordered).find(|(_, flight)| flight.has_news()).map(|(id, _)| *id)
    }

    /// Takes the next report on a request, with the request as it stood.
    pub fn take(&mut self, id: RequestId) -> Option<(Progress, &mut Flight)> {
        let flight = self.flights.get_mut(&id)?;
        Some((flight.arrived.pop_front()?, flight))
    }

    /// A stream or socket turns background at its headers.
    pub fn opened(&mut self, id: RequestId) {
        if let Some(flight) = self.flights.get_mut(&id) {
            (flight.stage, flight.open) = (Stage::Background, true);
        }
    }

    pub fn finished(&mut self, id: RequestId) {
        self.flights.remove(&id);
    }

    /// Sleeps until the broker reports, a request changes stage, or `limit`. Says whether the broker reported.
    pub async fn wait(&mut self, limit: Instant) -> bool {
        let changes =
            self.flights.values().filter(|flight| !flight.has_news()).filter_map(|flight| match flight.stage {
                Stage::Prompt => Some(flight.traits.leaves + SLOW),
                Stage::Slow => Some(flight.traits.leaves + SLOW + self.step_timeout),
                Stage::Background => None,
            });
        let until = changes.fold(limit, Instant::min);
        let Ok(Some(report)) = tokio::time::timeout_at(until, self.inbox.recv()).await else { return false };
        self.file(report);
        true
    }

    fn file(&mut self, (id, progress): (RequestId, Progress)) {
        if let Some(flight) = self.flights.get_mut(&id) {
            flight.arrived.push_back(progress);
        }
    }
}
