//! One turn of the page: a message in, and all that it sends and asks until it is idle again.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use surefoot_net::{Failure, Progress};
use surefoot_policy::Refusal;
use surefoot_protocol::{
    Answer, Call, Destination, DialogKind, FromPage, NetEvent, Reply, Request, RequestId, ResponseHead, SocketCommand,
    ToPage, wire,
};
use tokio::time::Instant;

use super::flights::Traits;
use super::pace::{self, Trigger};
use super::{EventRecord, Session, SessionError, Traced};

const MAX_REQUESTS_IN_A_TURN: usize = 20_000;
/// The least real time that a synchronous request is given.
const SYNCHRONOUS_LIMIT: Duration = Duration::from_secs(10);

/// Which of the requests that timers lead to are held back until real time has caught up with the page's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holding {
    Nothing,
    Polls,
    PossiblePolls,
}

impl Session {
    pub(super) async fn turn(&mut self, message: ToPage) -> Result<Option<Reply>, SessionError> {
        self.turn_holding(message, Holding::Polls).await
    }

    pub(super) async fn turn_holding(
        &mut self,
        message: ToPage,
        holding: Holding,
    ) -> Result<Option<Reply>, SessionError> {
        self.send(&message).await?;
        let mut reply = None;
        // Requests start when the turn ends, as only then is the page's time known.
        let mut asked = Vec::new();
        loop {
            let (message, body) = self.page.receive().await?;
            self.tape.record_output(&message, &body);
            match message {
                FromPage::Reply(given) => reply = Some(given),
                FromPage::Request(request) => asked.push(Request { person: self.people.speaking(), ..request }),
                FromPage::Person(person) if self.people.hear(person) => {}
                FromPage::Person(_) => return Err(self.page.end(SessionError::Stopped("it spoke for nobody".into()))),
                FromPage::Abort(id) => match asked.iter().position(|request| request.id == id) {
                    Some(index) if !pace::is_write(&asked[index]) => drop(asked.remove(index)),
                    _ => {
                        self.start_requests(&mut asked, holding);
                        self.flights.abort(id);
                        self.log.trail.add(Traced::Aborted(id));
                    }
                },
                FromPage::Socket { id, command } => {
                    self.start_requests(&mut asked, holding);
                    self.send_on_socket(id, command);
                }
                FromPage::Call(call) => {
                    if matches!(call, Call::Fetch(_) | Call::WriteCookie { .. }) {
                        self.start_requests(&mut asked, holding);
                    }
                    let began = Instant::now();
                    let answer = self.answer(call).await;
                    self.page.extend_turn(began.elapsed());
                    self.send(&ToPage::Answer(answer)).await?;
                }
                FromPage::Event { cause, at, event } => {
                    self.log.add_event(EventRecord { cause, at, event }, body.len())
                }
                FromPage::Compile(_) => unreachable!("the process answers these itself"),
                FromPage::Fatal(cause) => return Err(self.page.end(SessionError::Stopped(cause))),
                FromPage::Idle(activity) => {
                    self.activity = activity;
                    self.start_requests(&mut asked, holding);
                    self.handle_fault().await;
                    return Ok(reply);
                }
            }
            if self.flights.is_full() || asked.len() > MAX_REQUESTS_IN_A_TURN {
                let cause = format!("it made requests without end: the limit is {MAX_REQUESTS_IN_A_TURN} at once");
                return Err(self.page.end(SessionError::Stopped(cause)));
            } else if self.log.is_full() {
                return Err(self.page.end(SessionError::Stopped("it made requests or events without end".into())));
            }
        }
    }

    async fn send(&mut self, message: &ToPage) -> Result<(), SessionError> {
        let frame = wire::encode(message).map_err(|error| self.page.end(SessionError::Stopped(error.to_string())))?;
        self.page.send(&frame, !matches!(message, ToPage::Answer(_))).await?;
        self.tape.record_input(message, frame);
        Ok(())
    }

    fn start_requests(&mut self, asked: &mut Vec<Request>, holding: Holding) {
        let now = self.now();
        for mut request in asked.drain(..) {
            let shape = pace::shape(&request);
            let timed = self.trigger.is_timed();
            let repeats = timed && self.pace.repeats(&request, shape, now);
            let held = match holding {
                Holding::Nothing => false,
                Holding::Polls => repeats,
                Holding::PossiblePolls => repeats || (timed && self.pace.may_be_poll(&request)),
            };
            let record = self.log.add_request(&request, now);
            let staged = self.stage(&mut request, record);
            let traits = Traits {
                record,
                asked_at: now,
                due: if staged.delay > 0 { now.saturating_add(staged.delay) } else { 0 },
                holds_until: now + staged.holds,
                shape,
                timed,
                poll: repeats || request.cause.repeating,
                renewal: matches!(self.trigger, Trigger::Response { long_poll: Some(earlier), .. } if earlier == shape),
                leaves: if held { self.pace.real_time_of(now).max(Instant::now()) } else { Instant::now() },
            };
            self.flights.start(self.people.broker(request.person), request, traits, staged.answer);
        }
    }

    fn send_on_socket(&mut self, id: RequestId, command: SocketCommand) {
        self.log.trail.command(id, &command);
        // What the page sends in answer to the server, such as a pong, is not the step's message.
        let by_step = match &command {
            SocketCommand::Send { cause, .. } => cause.action == self.action && !cause.repeating,
            SocketCommand::Close { .. } => false,
        };
        self.conversation.expect_no_greeting();
        if self.flights.send(id, command) && by_step && self.trigger != Trigger::Push {
            self.conversation.note_sent();
        }
    }

    async fn answer(&mut self, call: Call) -> Answer {
        match call {
            Call::Fetch(request) => {
                Answer::Fetched(self.fetch_now(Request { person: self.people.speaking(), ..request }).await)
            }
            Call::ReadCookies { url, top_url } => {
                Answer::Cookies(self.people.of_speaker().read_cookies(&url, &top_url))
            }
            Call::WriteCookie { url, top_url, cookie } => {
                self.people.of_speaker().write_cookie(&url, &top_url, &cookie);
                Answer::Done
            }
            Call::Dialog { kind, default, .. } => {
                let told = self.next_dialog.take();
                let accepted = told.as_ref().map_or(kind == DialogKind::BeforeUnload, |told| told.accept);
                let text = told.and_then(|told| told.text).unwrap_or(default);
                Answer::Dialog { accepted, text: (accepted && kind == DialogKind::Prompt).then_some(text) }
            }
        }
    }

    async fn fetch_now(&mut self, request: Request) -> Vec<NetEvent> {
        let mut record = self.log.add_request(&request, self.now());
        let mut events = Vec::new();
        let exchange = match self.route(&request).and_then(|staged| staged.answer) {
            Some(answer) => {
                self.log.set_staged(record);
                vec![answer]
            }
            None => {
                self.people.of_speaker().fetch_whole(request, self.options.step_timeout.max(SYNCHRONOUS_LIMIT)).await
            }
        };
        for progress in exchange {
            events.extend(self.note_progress(&mut record, progress));
        }
        events
    }

    /// Gives the page the next thing that has arrived for a request.
    pub(super) async fn deliver(&mut self, id: RequestId, holding: Holding) -> Result<(), SessionError> {
        let Some((progress, flight)) = self.flights.take(id) else { return Ok(()) };
        let (mut traits, foreground, abandoned) = (flight.traits, flight.is_foreground(), flight.abandoned);
        let (cause, write, destination) = (flight.cause, flight.write, flight.destination);
        if let Progress::Redirected { status, method, url } = progress {
            flight.traits.record = self.log.add_hop(traits.record, status, method, url);
            return Ok(());
        }

        let error = match &progress {
            Progress::Failed(failure) if !abandoned && ends_the_run(destination, failure) => {
                Some(SessionError::of_navigation(self.log.requests()[traits.record].url.clone(), failure.clone()))
            }
            _ => None,
        };
        self.trigger = match progress {
            Progress::Data(_) | Progress::Message(_) => Trigger::Push,
            Progress::Whole { .. } if !foreground => {
                Trigger::Response { timed: traits.timed, long_poll: Some(traits.shape) }
            }
            _ => Trigger::Response { timed: traits.timed, long_poll: None },
        };
        let mut extends_horizon = foreground && !traits.poll && cause.action == self.action;
        match progress {
            Progress::Opened(_) => {
                self.flights.opened(id);
                if destination == Destination::WebSocket {
                    self.conversation.expect_greeting();
                }
            }
            Progress::Message(_) | Progress::Closed { .. } => {
                extends_horizon = self.conversation.awaits_reply();
                self.conversation.note_heard();
            }
            _ => {}
        }
        if progress.is_last() {
            self.flights.finished(id);
        }
        if foreground {
            self.pace.note_response(self.now(), write && !traits.poll);
        }

        if let (Progress::Whole { body, .. }, false) = (&progress, abandoned) {
            self.tape.share(body);
        }
        let events = self.note_progress(&mut traits.record, progress);
        for event in events.into_iter().filter(|_| !abandoned) {
            let wall_floor_ms = (!self.options.fixed_clock).then(unix_time_ms);
            self.turn_holding(ToPage::Net { id, event, wall_floor_ms }, holding).await?;
        }
        if extends_horizon {
            self.horizon = self.now() + self.reach;
        }
        error.map_or(Ok(()), Err)
    }

    /// Logs a report of the broker's, and turns it into what the page is told.
    pub(super) fn note_progress(&mut self, record: &mut usize, progress: Progress) -> Vec<NetEvent> {
        self.log.observe(*record, &progress, self.now());
        if let Progress::Whole { body, .. } = &progress
            && self.options.keeps_bodies
        {
            self.log.set_body(*record, body);
        }
        let mut head = |head: ResponseHead| {
            self.log.set_status(*record, head.status);
            NetEvent::Head(head)
        };
        match progress {
            Progress::Whole { head: given, body } if body.is_empty() => vec![head(given), NetEvent::End],
            Progress::Whole { head: given, body } => vec![head(given), NetEvent::Data(body.to_vec()), NetEvent::End],
            Progress::Opened(given) => vec![head(given)],
            Progress::Data(bytes) => vec![NetEvent::Data(bytes)],
            Progress::End => vec![NetEvent::End],
            Progress::Message(message) => vec![NetEvent::Message(message)],
            Progress::Closed { code, reason, clean } => vec![NetEvent::Closed { code, reason, clean }],
            Progress::Redirected { status, method, url } => {
                *record = self.log.add_hop(*record, status, method, url);
                Vec::new()
            }
            Progress::Failed(failure) => vec![self.note_failure(*record, failure)],
        }
    }

    fn note_failure(&mut self, record: usize, failure: Failure) -> NetEvent {
        let event = NetEvent::Failed(failure.to_string());
        self.log.set_failure(record, failure);
        event
    }
}

/// A frame that fails to load is the page's own business, unless policy denied its navigation.
fn ends_the_run(destination: Destination, failure: &Failure) -> bool {
    match failure {
        // The gate says so itself, and by teardown it is old news.
        Failure::Refused(Refusal::Stopped(_)) => false,
        _ => {
            matches!((destination, failure), (Destination::Document, _) | (Destination::Iframe, Failure::Denied { .. }))
        }
    }
}

fn unix_time_ms() -> f64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0.0, |since| since.as_secs_f64() * 1000.0).ceil()
}
