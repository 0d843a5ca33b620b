//! Ends the reason for a missing or ambiguous target with phrases that would work.

use surefoot_policy::vault::Author;
use surefoot_protocol::{Command, Purpose, Reply, SemanticId, Target};

use super::Run;
use super::halt::{Halt, Outcome};
use crate::phrases::{Phraser, offer};

/// The latest search that came to nothing. A step searches often, so phrases are made only when it gives up.
pub(super) struct Miss {
    reason: String,
    sought: Sought,
}

pub(super) enum Sought {
    Target(Target, Purpose),
    OneOf(Vec<SemanticId>, Purpose),
    Option(Target),
}

impl Run<'_> {
    pub(super) fn missed(&mut self, reason: String, sought: Sought) -> Halt {
        let halt = if matches!(sought, Sought::OneOf(..)) { Halt::Ambiguous } else { Halt::Unmet };
        self.miss = Some(Miss { reason: reason.clone(), sought });
        halt(reason)
    }

    pub(super) async fn with_offers<T>(&mut self, mut outcome: Outcome<T>) -> Outcome<T> {
        if let Err(Halt::Unmet(reason) | Halt::Ambiguous(reason) | Halt::Failed(reason) | Halt::Unknown(reason)) =
            &mut outcome
            && let Some(miss) = self.miss.take().filter(|miss| reason.ends_with(&miss.reason))
        {
            *reason += &offer(&Box::pin(self.phrases_for(miss.sought)).await);
        }
        outcome
    }

    async fn phrases_for(&mut self, sought: Sought) -> Vec<String> {
        let mut phraser = self.phraser();
        match sought {
            Sought::Target(target, purpose) => phraser.instead_of(&target, purpose).await,
            Sought::OneOf(candidates, purpose) => phraser.telling_apart(&candidates, purpose).await,
            Sought::Option(option) => phraser.options_instead_of(&option).await,
        }
    }

    pub(super) fn phraser(&mut self) -> Phraser<'_, impl AsyncFnMut(Command) -> Option<Reply>> {
        // A model is told only what the page shows, which is neither a selector nor a variable's name.
        let is_person = self.custody.author != Author::Model;
        let session = &mut self.session;
        Phraser {
            ask: async move |command: Command| session.command(command).await.ok(),
            redactor: &self.recorder.redactor,
            values: self.variables.values().filter(|_| is_person).collect(),
            selectors: is_person,
        }
    }
}
