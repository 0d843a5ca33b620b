//! Keeps a run's tape in its bundle, and plays it again. `docs/repeatability.md` explains it.

mod album;
mod camera;
mod frames;
mod key;
mod recording;
mod transcript;
mod video;

use surefoot_protocol::{Command, Reply};

pub use self::album::{illustrate, paint_steps};
pub use self::camera::Subject;
pub use self::frames::Budget;
pub use self::key::Key;
pub use self::recording::{Recording, SHARED_RESPONSES, TAPE};
pub use self::transcript::Comparison;
use self::transcript::Transcript;
pub use self::video::video;
use crate::evidence::{Redactor, outline, shortened};
use crate::session::{Departure, Mark, Played, Player, SessionError, Zygote};

const DOM: &str = "document.documentElement?.outerHTML ?? ''";
const STORAGE: &str = "JSON.stringify(Object.fromEntries(['localStorage', 'sessionStorage'].map((name) => {
    const area = globalThis[name];
    const keys = Array.from({ length: area.length }, (_, index) => area.key(index));
    return [name, Object.fromEntries(keys.map((key) => [key, area.getItem(key)]))];
})), null, 2)";

/// What to show of a page.
#[derive(Debug, Clone, Copy)]
pub enum View {
    Snapshot,
    Dom,
    Storage,
}

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("the run has no step {step}; its steps are {known}")]
    NoSuchStep { step: String, known: String },
    #[error("the replay departs from its tape {0}")]
    Departed(String),
    #[error("the page cannot show that: {0}")]
    Refused(String),
    #[error(transparent)]
    Session(#[from] SessionError),
}

impl Recording {
    /// Plays the whole tape. `log` gets each step's part of the run's log once the page has reproduced the step.
    pub async fn replay(&self, zygote: &Zygote, log: &dyn Fn(&str)) -> Result<Comparison, ReplayError> {
        let (mut player, comparison) = self.play(zygote, &self.tape.marks, log).await?;
        let departure = player.play_to(self.tape.entries.len()).await?;
        departure.map_or(Ok(comparison), |departure| Err(self.departed("after the last step", &departure)))
    }

    /// Plays up to the first end of `step`, and shows the page there.
    pub async fn look_at(&self, zygote: &Zygote, step: &str, view: View) -> Result<String, ReplayError> {
        let marks = &self.tape.marks;
        let last = self.mark_of(step)?;
        let command = match view {
            View::Snapshot => Command::Snapshot { scored: true },
            View::Dom => Command::Evaluate { source: DOM.into() },
            View::Storage => Command::Evaluate { source: STORAGE.into() },
        };
        let redactor = self.redactor();
        match self.play(zygote, &marks[..=last], &|_| {}).await?.0.ask(command).await? {
            Reply::Snapshot(snapshot) => Ok(redactor.redact(&outline(&snapshot))),
            Reply::Text(json) => Ok(redactor.redact(&serde_json::from_str::<String>(&json).unwrap_or(json))),
            Reply::Refused(reason) | Reply::Invalid(reason) => Err(ReplayError::Refused(redactor.redact(&reason))),
            _ => Err(ReplayError::Refused("its reply does not fit the question".into())),
        }
    }

    /// The index among the tape's marks of the first end of `step`.
    pub fn mark_of(&self, step: &str) -> Result<usize, ReplayError> {
        self.tape.marks.iter().position(|mark| mark.step == step).ok_or_else(|| {
            let known: Vec<_> = self.tape.marks.iter().map(|mark| mark.step.as_str()).collect();
            ReplayError::NoSuchStep { step: step.into(), known: known.join(", ") }
        })
    }

    async fn play(
        &self,
        zygote: &Zygote,
        marks: &[Mark],
        log: &dyn Fn(&str),
    ) -> Result<(Player<'_>, Comparison), ReplayError> {
        let mut player = Player::start(zygote, &self.tape).await?;
        let (mut logged, mut transcript) = (0, Transcript::default());
        for mark in marks {
            let place = format!("in step {}", mark.step);
            let listener = |played: Played| match played {
                Played::Input(frame) => transcript.note_input(frame),
                Played::Output(message) => transcript.note_output(message),
            };
            let played = player.play_and_tell(mark.inputs, listener).await;
            if let Some(departure) = played.map_err(|error| ReplayError::Departed(format!("{place}: {error}")))? {
                return Err(self.departed(&place, &departure));
            }
            let part = self.log.get(logged..mark.log_bytes).unwrap_or_default();
            let unfounded =
                |line: &str| ReplayError::Departed(format!("{place}: the page did not repeat {}", line.trim()));
            transcript.check(part).map_err(unfounded)?;
            Some(part).filter(|part| !part.is_empty()).into_iter().for_each(log);
            logged = mark.log_bytes;
        }
        Ok((player, transcript.comparison))
    }

    fn departed(&self, place: &str, Departure { input, given, got }: &Departure) -> ReplayError {
        // A list of bytes would show a secret in a spelling that the redactor does not know.
        let bytes = regex::Regex::new(r"\[\d+(, \d+)*\]").expect("the pattern is valid");
        let brief = |message: String| shortened(&self.redactor().redact(&bytes.replace_all(&message, "[…]")), 300);
        let given = given.as_ref().map(|given| brief(format!("{given:?}"))).unwrap_or_default();
        let got = brief(format!("{got:?}"));
        ReplayError::Departed(format!("{place}, at input {input}: given {given}, the page sent something new: {got}"))
    }

    fn redactor(&self) -> Redactor {
        Redactor::new(self.secrets.iter().map(String::as_str))
    }
}
