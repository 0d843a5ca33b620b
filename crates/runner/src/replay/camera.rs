//! Paints a page at places on its tape.

use surefoot_protocol::{Area, Command, Element, FromPage, Picture, Purpose, Reply, Shot, Target};

use super::{Recording, ReplayError};
use crate::phrases::{Phraser, offer};
use crate::session::{Departure, Played, Player, SessionError, Zygote};

/// CSS pixels around an element's crop.
pub(super) const CROP_MARGIN: f32 = 16.0;

/// What to paint of a page.
pub enum Subject {
    Area(Area),
    Element(Target),
    /// The element that the step worked on or looked at, as the step found it.
    TargetOfStep,
}

pub(super) struct Camera<'a> {
    recording: &'a Recording,
    zygote: &'a Zygote,
    player: Player<'a>,
    played: usize,
    /// The latest element that the page found, and how many inputs it had had.
    found: Option<(usize, Box<Element>)>,
    blot: Vec<String>,
    /// The page has been asked something that is not on the tape.
    is_disturbed: bool,
}

impl<'a> Camera<'a> {
    pub async fn start(recording: &'a Recording, zygote: &'a Zygote) -> Result<Self, ReplayError> {
        let player = Player::start(zygote, &recording.tape).await?;
        let blot = recording.redactor().spellings();
        Ok(Self { recording, zygote, player, played: 0, found: None, blot, is_disturbed: false })
    }

    /// Goes on until that many inputs have entered the page.
    pub async fn wind_to(&mut self, inputs: usize, step: &str) -> Result<(), ReplayError> {
        let mut played = self.play_to(inputs).await;
        // A picture brings styles up to date, and where the run had not, that can start a transition or load a font.
        if !matches!(played, Ok(None)) && self.is_disturbed {
            *self = Self::start(self.recording, self.zygote).await?;
            played = self.play_to(inputs).await;
        }
        let place = format!("in step {step}");
        let departure = played.map_err(|error| ReplayError::Departed(format!("{place}: {error}")))?;
        departure.map_or(Ok(()), |departure| Err(self.recording.departed(&place, &departure)))
    }

    async fn play_to(&mut self, inputs: usize) -> Result<Option<Departure>, SessionError> {
        let listener = |played: Played| match played {
            Played::Input(_) => self.played += 1,
            Played::Output(FromPage::Reply(Reply::Found(element))) => self.found = Some((self.played, element)),
            Played::Output(_) => {}
        };
        self.player.play_and_tell(inputs, listener).await
    }

    /// The element that the tape last found, if that was after this many inputs.
    pub fn found_since(&self, inputs: usize) -> Option<&Element> {
        self.found.as_ref().filter(|(played, _)| *played > inputs).map(|(_, element)| &**element)
    }

    pub async fn shoot(&mut self, area: Area, scale: f32, locate: Option<u32>) -> Result<Picture, ReplayError> {
        match self.ask(Command::Paint(Shot { area, scale, blot: self.blot.clone(), locate })).await? {
            Reply::Picture(picture) => Ok(picture),
            _ => Err(ReplayError::Refused("its reply is not a picture".into())),
        }
    }

    async fn find(&mut self, target: Target) -> Result<u32, ReplayError> {
        let reason = match self.ask(Command::Find { target: target.clone(), purpose: Purpose::See }).await? {
            Reply::Found(element) => return Ok(element.id),
            Reply::Ambiguous(all) => format!("{} elements match", all.len()),
            Reply::Missing { nearest } if !nearest.is_empty() => {
                format!("nothing visible matches; the nearest: {}", nearest.join("; "))
            }
            _ => "nothing visible matches".into(),
        };
        let redactor = &self.recording.redactor();
        let ask = async |command: Command| self.ask(command).await.ok();
        let mut phraser = Phraser { ask, redactor, values: Vec::new(), selectors: true };
        let offers = offer(&phraser.instead_of(&target, Purpose::See).await);
        Err(ReplayError::Refused(redactor.redact(&(reason + &offers))))
    }

    async fn ask(&mut self, command: Command) -> Result<Reply, ReplayError> {
        self.is_disturbed = true;
        match self.player.ask(command).await? {
            Reply::Refused(reason) | Reply::Invalid(reason) => {
                Err(ReplayError::Refused(self.recording.redactor().redact(&reason)))
            }
            reply => Ok(reply),
        }
    }
}

impl Recording {
    /// Paints the page at the end of the step with this index among the tape's marks.
    pub async fn picture(&self, zygote: &Zygote, mark: usize, of: Subject, scale: f32) -> Result<Picture, ReplayError> {
        let (step, span) = (&self.tape.marks[mark].step, self.span(mark));
        let action = self.first_input(span.clone()).filter(|_| matches!(of, Subject::TargetOfStep));
        let mut camera = Camera::start(self, zygote).await?;
        camera.wind_to(action.unwrap_or(span.end), step).await?;
        let crop = |id| Area::Element { id, margin: CROP_MARGIN };
        let area = match of {
            Subject::Area(area) => area,
            Subject::Element(target) => crop(camera.find(target).await?),
            Subject::TargetOfStep => {
                let found = camera.found_since(span.start).map(|element| crop(element.id));
                found.ok_or_else(|| ReplayError::Refused(format!("step {step} found no element")))?
            }
        };
        camera.shoot(area, scale, None).await
    }
}
