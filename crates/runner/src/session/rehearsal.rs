//! Shows a fault to a twin of the page first. The twin is made from the tape and has no network, so nothing that it
//! does reaches the server or the run.

use surefoot_protocol::{
    Answer, Call, Command, Destination, FromPage, Micros, NetEvent, PageEvent, Reply, Request, Target, ToPage, wire,
};

use super::people::People;
use super::process::PageProcess;
use super::{Player, Session, SessionError};

/// A request that follows sooner than this may as well be the next of a series as a second try.
const SHORTEST_BACKOFF: Micros = 10_000;
const MAX_TURNS: usize = 100;
const MAX_MESSAGES_IN_A_TURN: usize = 100_000;

/// What the twin made of a fault.
#[derive(Debug, Default)]
pub(super) struct Reaction {
    /// How long it waited before it made the same request again.
    pub backoff: Option<Micros>,
    /// The first that nothing handled.
    pub exception: Option<String>,
    /// It stayed where it was, and showed one of the signs that were looked for.
    pub shows_sign: bool,
}

struct Twin<'a> {
    page: PageProcess,
    people: People,
    request: &'a Request,
    now: Micros,
    asked_again: bool,
    navigated: bool,
    exception: Option<String>,
}

impl Session {
    /// Gives a twin `outcome` for `request`, and watches it for `span` of page time.
    pub(super) async fn rehearse(
        &self,
        request: &Request,
        outcome: Vec<NetEvent>,
        span: Micros,
        signs: &[Target],
    ) -> Result<Reaction, SessionError> {
        let no_twin = || SessionError::Stopped("its tape did not make a twin".into());
        let zygote = self.staging.zygote.as_ref().filter(|_| self.tape.is_complete()).ok_or_else(no_twin)?;
        let mut player = Player::start(zygote, &self.tape).await?;
        if player.play_to(usize::MAX).await?.is_some() {
            return Err(no_twin());
        }
        let began = self.now();
        let mut twin = Twin {
            page: player.into_page(),
            people: self.people.clone(),
            request,
            now: began,
            asked_again: false,
            navigated: false,
            exception: None,
        };
        for event in outcome {
            twin.turn(ToPage::Net { id: request.id, event, wall_floor_ms: None }).await?;
        }
        for _ in 0..MAX_TURNS {
            if twin.now >= began + span || twin.asked_again {
                break;
            }
            twin.turn(ToPage::Advance { until: began + span }).await?;
        }
        let waited = twin.now.saturating_sub(began);
        let backoff = (twin.asked_again && !twin.navigated && waited >= SHORTEST_BACKOFF).then_some(waited);
        let mut shows_sign = false;
        for target in signs {
            let command = Command::Glance { target: target.clone() };
            let reply = twin.turn(ToPage::Command { action: self.action, command }).await?;
            shows_sign |= matches!(reply, Some(Reply::Found(_))) && !twin.navigated;
        }
        Ok(Reaction { backoff, exception: twin.exception, shows_sign })
    }
}

impl Twin<'_> {
    async fn turn(&mut self, message: ToPage) -> Result<Option<Reply>, SessionError> {
        self.send(&message).await?;
        let mut reply = None;
        for _ in 0..MAX_MESSAGES_IN_A_TURN {
            match self.page.receive().await?.0 {
                FromPage::Reply(given) => reply = Some(given),
                FromPage::Request(request) => {
                    self.asked_again |= request.method == self.request.method && request.url == self.request.url;
                    self.navigated |= request.destination == Destination::Document;
                }
                FromPage::Person(person) => drop(self.people.hear(person)),
                FromPage::Call(call) => self.send(&ToPage::Answer(self.answer(call))).await?,
                FromPage::Event { event: PageEvent::Exception { message, .. }, .. } => {
                    self.exception.get_or_insert(message);
                }
                FromPage::Event { event: PageEvent::Navigated { top_level: true, .. }, .. } => self.navigated = true,
                FromPage::Fatal(cause) => return Err(SessionError::Stopped(cause)),
                FromPage::Idle(activity) => {
                    self.now = activity.now;
                    return Ok(reply);
                }
                _ => {}
            }
        }
        Err(SessionError::Stopped("it made requests or events without end".into()))
    }

    async fn send(&mut self, message: &ToPage) -> Result<(), SessionError> {
        let frame = wire::encode(message).map_err(|error| SessionError::Stopped(error.to_string()))?;
        self.page.send(&frame, !matches!(message, ToPage::Answer(_))).await
    }

    fn answer(&self, call: Call) -> Answer {
        match call {
            Call::Fetch(_) => Answer::Fetched(vec![NetEvent::Failed("a twin has no network".into())]),
            Call::ReadCookies { url, top_url } => {
                Answer::Cookies(self.people.of_speaker().read_cookies(&url, &top_url))
            }
            Call::WriteCookie { .. } => Answer::Done,
            Call::Dialog { .. } => Answer::Dialog { accepted: false, text: None },
        }
    }
}
