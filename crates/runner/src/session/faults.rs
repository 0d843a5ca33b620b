//! What becomes of a run's one fault. It reaches the page where the page or the journey has a way out of it, or where
//! it is on a write. Otherwise it is mended below the page, which then sees only a late answer, and so no bug is hidden.

use surefoot_net::{Failure, Progress};
use surefoot_protocol::{Destination, Micros, NetEvent, Request, Target};

use super::chaos::DisturbanceKind;
use super::pace::{is_write, micros};
use super::staging::response;
use super::{HORIZON, Session};

/// The longest backoff of a page's own that is waited for, if the step's timeout has room for it.
const LONGEST_BACKOFF: Micros = 3_000_000;
/// The real page gets its fault after the answers before it, and so a little later than its twin did.
const BACKOFF_MARGIN: Micros = 250_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Handling {
    /// The page never saw it: after a backoff the request went to the server, with its login.
    Mended,
    /// The page is expected to ask or connect again.
    LeftToPage,
    /// The login is gone, for the journey to sign in again.
    LeftToJourney,
    /// It is on a write, which only the app may send again.
    LeftAlone,
}

#[derive(Debug, Clone)]
pub struct Fault {
    pub kind: DisturbanceKind,
    pub text: String,
    pub handling: Handling,
    /// What was lost has been asked for again, or the login is back.
    pub is_over: bool,
    /// What the page would have thrown, had the fault not been mended.
    pub exception: Option<String>,
}

/// How the journey could get past an expired login at this point.
#[derive(Debug, Clone, Default)]
pub struct WaysToSignIn {
    /// What makes a rule sign in again without leaving the page.
    pub signs: Vec<Target>,
    /// A page is being opened, and can be opened again after any rule.
    pub may_reopen: bool,
}

#[derive(Default)]
pub(super) struct Faults {
    fault: Option<Fault>,
    /// A request that chaos has struck during this turn.
    struck: Option<(Request, DisturbanceKind, usize)>,
    /// The method and address of the request that the page lost, and until when settling waits for its second try.
    lost: Option<(String, String, Micros)>,
    ways: WaysToSignIn,
    /// The `Authorization` of a login that chaos ended. The server does not see it again.
    expired_token: Option<String>,
}

impl Faults {
    /// Returns what the page gets if the fault is left to it.
    pub fn strike(&mut self, request: &Request, kind: DisturbanceKind, record: usize) -> Progress {
        self.struck = Some((request.clone(), kind, record));
        outcome_of(request, kind)
    }

    pub fn note_cut(&mut self, text: String) {
        let (kind, handling) = (DisturbanceKind::CutSocket, Handling::LeftToPage);
        self.fault = Some(Fault { kind, text, handling, is_over: false, exception: None });
    }

    /// Sees each request on its way out.
    pub fn pass(&mut self, request: &mut Request) {
        if let Some(expired) = &self.expired_token {
            request.headers.retain(|(name, value)| !(is_authorization(name) && value == expired));
        }
        let Some(fault) = &mut self.fault else { return };
        let is_second_try = self.lost.take_if(|(method, url, _)| *method == request.method && *url == request.url);
        let reconnects = fault.kind == DisturbanceKind::CutSocket && request.destination == Destination::WebSocket;
        fault.is_over |= is_second_try.is_some() || reconnects;
    }
}

impl Session {
    pub fn fault(&self) -> Option<&Fault> {
        self.staging.faults.fault.as_ref()
    }

    pub fn ways_to_sign_in(&mut self) -> &mut WaysToSignIn {
        &mut self.staging.faults.ways
    }

    /// The journey has signed in again, or its session has been `restored`.
    pub fn end_expiry(&mut self, restored: bool) {
        let faults = &mut self.staging.faults;
        faults.expired_token.take_if(|_| restored);
        faults.fault.iter_mut().for_each(|fault| fault.is_over |= fault.handling == Handling::LeftToJourney);
    }

    /// Until when the page is not settled, because it is about to ask again for what it lost.
    pub(super) fn second_try_due(&self) -> Option<Micros> {
        self.staging.faults.lost.as_ref().map(|(.., until)| *until).filter(|until| *until > self.now())
    }

    /// Decides on the request that chaos struck in the turn that has just ended, if there is one.
    pub(super) async fn handle_fault(&mut self) {
        let Some((mut request, kind, record)) = self.staging.faults.struck.take() else { return };
        let (handling, backoff, exception) = Box::pin(self.choose_handling(&request, kind)).await;
        let now = self.now();
        let Some(chaos) = &self.staging.chaos else { return };
        let text = chaos.fault().map(|fault| fault.text.clone()).unwrap_or_default();
        let (faults, broker) = (&mut self.staging.faults, self.people.broker(request.person));
        faults.fault = Some(Fault { kind, text, handling, is_over: handling == Handling::Mended, exception });
        match handling {
            Handling::Mended => self.flights.release(broker, request, now + chaos.backoff()),
            Handling::LeftToJourney => {
                let token = request.headers.iter().find(|(name, _)| is_authorization(name));
                faults.expired_token = token.map(|(_, value)| value.clone());
                faults.pass(&mut request);
                broker.forget_cookies();
                self.flights.release(broker, request, 0);
            }
            Handling::LeftToPage | Handling::LeftAlone => {
                let until = backoff.map_or(0, |backoff| now + backoff + BACKOFF_MARGIN);
                faults.lost = Some((request.method, request.url, until));
                self.log.set_staged(record);
            }
        }
    }

    /// Also gives the page's own backoff, and the exception that mending spares it.
    async fn choose_handling(
        &self,
        request: &Request,
        kind: DisturbanceKind,
    ) -> (Handling, Option<Micros>, Option<String>) {
        let ways = &self.staging.faults.ways;
        let (span, signs) = if kind == DisturbanceKind::ExpiredLogin {
            let wrote = self.log.requests_since_action().iter().any(|request| request.is_write());
            // The journey's rules look only at the page of the person who acts.
            if request.person != self.person() {
                return (Handling::Mended, None, None);
            } else if ways.may_reopen && !wrote {
                return (Handling::LeftToJourney, None, None);
            }
            (HORIZON, ways.signs.as_slice())
        } else if is_write(request) {
            return (Handling::LeftAlone, None, None);
        } else {
            (LONGEST_BACKOFF.min(micros(self.options.step_timeout) * 3 / 10), &[][..])
        };
        let outcome = match outcome_of(request, kind) {
            Progress::Whole { head, .. } => vec![NetEvent::Head(head), NetEvent::End],
            _ => vec![NetEvent::Failed(dropped().to_string())],
        };
        // A twin that crashes or hangs shows no way out.
        let reaction = self.rehearse(request, outcome, span, signs).await.unwrap_or_default();
        match reaction.backoff {
            _ if reaction.shows_sign => (Handling::LeftToJourney, None, None),
            Some(backoff) if kind != DisturbanceKind::ExpiredLogin && reaction.exception.is_none() => {
                (Handling::LeftToPage, Some(backoff), None)
            }
            _ => (Handling::Mended, None, reaction.exception),
        }
    }
}

fn outcome_of(request: &Request, kind: DisturbanceKind) -> Progress {
    match kind {
        DisturbanceKind::Unavailable => response(request, 503, ""),
        DisturbanceKind::ExpiredLogin => response(request, 401, ""),
        _ => Progress::Failed(dropped()),
    }
}

fn dropped() -> Failure {
    Failure::Broken("chaos dropped it".into())
}

fn is_authorization(header: &str) -> bool {
    header.eq_ignore_ascii_case("authorization")
}

pub(super) fn has_token(request: &Request) -> bool {
    request.headers.iter().any(|(name, _)| is_authorization(name))
}
