//! What stands between a request and the broker: the journey's routes, being offline, and chaos.

use std::collections::BTreeSet;

use surefoot_net::{Failure, Progress};
use surefoot_protocol::{Command, Destination, Micros, PersonId, Request, ResponseHead, ResponseKind};

use super::chaos::{Blow, Chaos, Disturbance};
use super::faults::{Faults, has_token};
use super::{Session, SessionError, Zygote};

/// As a slow server's would, a delayed read turns background after this long.
const DELAYED_READ_HOLDS: Micros = 1_000_000;

/// Requests whose address contains `url`, and what becomes of them.
#[derive(Debug, Clone)]
pub struct Route {
    pub method: Option<String>,
    pub url: String,
    pub treatment: Treatment,
}

#[derive(Debug, Clone)]
pub enum Treatment {
    Stub {
        status: u16,
        body: String,
    },
    Fail,
    Delay(Micros),
    /// They reach the server, whatever an earlier route says.
    Pass,
}

#[derive(Default)]
pub struct Staging {
    /// Of a person's own, the latest that matches applies.
    routes: Vec<(PersonId, Route)>,
    offline: BTreeSet<PersonId>,
    pub(super) chaos: Option<Chaos>,
    /// Makes the twins that faults are shown to.
    pub(super) zygote: Option<Zygote>,
    pub(super) faults: Faults,
}

/// How one request is handled.
#[derive(Default)]
pub struct Staged {
    /// Stands in for the server's, which is not asked.
    pub answer: Option<Progress>,
    /// Page time before its response may be delivered.
    pub delay: Micros,
    /// How much of that delay keeps the page from settling, unless the request stays foreground anyway.
    pub holds: Micros,
}

impl Staged {
    fn answer(answer: Progress) -> Self {
        Self { answer: Some(answer), ..Self::default() }
    }
}

impl Session {
    pub fn add_route(&mut self, route: Route) {
        self.staging.routes.push((self.person(), route));
    }

    /// Going offline also cuts every socket and stream.
    pub async fn set_offline(&mut self, offline: bool) -> Result<(), SessionError> {
        let person = self.person();
        let changes = if offline { self.staging.offline.insert(person) } else { self.staging.offline.remove(&person) };
        if !changes {
            return Ok(());
        }
        if offline {
            self.flights.cut(|flight| flight.person == person);
        }
        self.command(Command::SetOffline { offline }).await.map(drop)
    }

    /// Removes the person's routes, and goes online.
    pub async fn restore_network(&mut self) -> Result<(), SessionError> {
        let person = self.person();
        self.staging.routes.retain(|(owner, _)| *owner != person);
        self.set_offline(false).await
    }

    /// The same for everyone.
    pub async fn restore_all_networks(&mut self) -> Result<(), SessionError> {
        self.staging.routes.clear();
        for person in self.staging.offline.clone() {
            self.switch_person(person).await?;
            self.set_offline(false).await?;
        }
        Ok(())
    }

    pub async fn begin_chaos(&mut self, mut chaos: Chaos, zygote: &Zygote) -> Result<(), SessionError> {
        let lateness = chaos.timer_lateness_ms();
        (self.staging.chaos, self.staging.zygote) = (Some(chaos), Some(zygote.clone()));
        let Some(ms) = lateness else { return Ok(()) };
        self.reach += Micros::from(ms) * 1000;
        self.command(Command::DelayTimers { ms }).await.map(drop)
    }

    pub fn end_chaos(&mut self) {
        self.staging.chaos.iter_mut().for_each(Chaos::end);
    }

    /// Returns whether it was paused before.
    pub fn pause_chaos(&mut self, paused: bool) -> bool {
        self.staging.chaos.as_mut().is_some_and(|chaos| std::mem::replace(&mut chaos.is_paused, paused))
    }

    /// What chaos has done so far. It only grows.
    pub fn disturbances(&self) -> &[Disturbance] {
        self.staging.chaos.as_ref().map_or(&[], Chaos::applied)
    }

    pub(super) fn stage_action(&mut self) {
        let Some(chaos) = self.staging.chaos.as_mut().filter(|chaos| !chaos.is_paused) else { return };
        chaos.begin_action();
        let Some(record) = self.flights.first_open_socket().map(|flight| flight.traits.record) else { return };
        if chaos.cuts_socket(&self.log.requests()[record].url) {
            self.flights.cut(|flight| flight.traits.record == record);
            chaos.fault().into_iter().for_each(|fault| self.staging.faults.note_cut(fault.text.clone()));
        }
    }

    /// `record` is the request's place in the log.
    pub(super) fn stage(&mut self, request: &mut Request, record: usize) -> Staged {
        self.staging.faults.pass(request);
        let Some(staged) = self.route(request) else { return self.disturb(request, record) };
        if staged.answer.is_some() {
            self.log.set_staged(record);
        }
        staged
    }

    pub(super) fn route(&self, request: &Request) -> Option<Staged> {
        let fail = |words: &str| Some(Staged::answer(Progress::Failed(Failure::Other(words.into()))));
        if self.staging.offline.contains(&request.person) {
            return fail("the journey is offline");
        }
        let matches = |route: &&Route| {
            request.url.contains(&route.url) && route.method.as_ref().is_none_or(|method| *method == request.method)
        };
        let own = self.staging.routes.iter().filter(|(owner, _)| *owner == request.person);
        match &own.map(|(_, route)| route).rfind(matches)?.treatment {
            Treatment::Stub { .. } if request.destination == Destination::WebSocket => fail("a socket has no stub"),
            Treatment::Stub { status, body } => Some(Staged::answer(response(request, *status, body))),
            Treatment::Fail => fail("the journey fails this route"),
            Treatment::Delay(delay) => Some(Staged { answer: None, delay: *delay, holds: DELAYED_READ_HOLDS }),
            Treatment::Pass => None,
        }
    }

    fn disturb(&mut self, request: &Request, record: usize) -> Staged {
        let Some(chaos) = self.staging.chaos.as_mut().filter(|chaos| !chaos.is_paused) else {
            return Staged::default();
        };
        match chaos
            .blow_for(request, has_token(request) || self.people.broker(request.person).has_cookies_for(&request.url))
        {
            None => Staged::default(),
            Some(Blow::Delay(delay)) => Staged { answer: None, delay, holds: delay },
            Some(Blow::Fault(kind)) => Staged::answer(self.staging.faults.strike(request, kind, record)),
        }
    }
}

pub(super) fn response(request: &Request, status: u16, body: &str) -> Progress {
    let media_type = match request.destination {
        Destination::Document | Destination::Iframe => "text/html",
        Destination::Script | Destination::Worker => "text/javascript",
        Destination::Style => "text/css",
        Destination::EventSource => "text/event-stream",
        _ if serde_json::from_str::<serde::de::IgnoredAny>(body).is_ok() => "application/json",
        _ => "text/plain",
    };
    let head = ResponseHead {
        status,
        status_text: String::new(),
        url: request.url.clone(),
        redirected: false,
        headers: vec![("content-type".into(), format!("{media_type}; charset=utf-8"))],
        kind: ResponseKind::Basic,
    };
    Progress::Whole { head, body: body.to_owned().into() }
}
