//! `Do` and `Start from`, with their parameters, and the teardowns that they leave owing.

use surefoot_journey::{Journey, Start};
use surefoot_policy::vault::Author;
use surefoot_protocol::PersonId;

use super::Run;
use super::halt::{Halt, Outcome};
use super::steps::Place;
use crate::variables::Values;

/// A journey whose teardown is owed.
pub(super) struct Begun<'a> {
    pub journey: &'a Journey,
    pub person: PersonId,
    /// As it left them, if it ran with parameters.
    pub values: Option<Values>,
}

impl<'a> Run<'a> {
    pub(super) fn owe_teardown(&mut self, journey: &'a Journey) {
        let person = self.cast.acting;
        let is_same = |begun: &Begun| begun.journey.path == journey.path && begun.person == person;
        if !self.begun.iter().any(|begun| is_same(begun) && begun.values.is_none()) {
            self.begun.push(Begun { journey, person, values: None });
        }
    }

    pub(super) async fn include(
        &mut self,
        journey: &'a Journey,
        start: Option<&Start>,
        with: &[(String, String)],
        place: &Place<'a>,
    ) -> Outcome {
        if with.is_empty() {
            return self.go_through(journey, start, place).await;
        }
        // The included steps are trusted with secrets as written ones are, and a model would choose where they go.
        let has_secret = |(_, value): &(String, String)| !self.variables.lineage(value).secrets.is_empty();
        if self.custody.author == Author::Model && with.iter().any(has_secret) {
            return Err(Halt::Unknown("only a written journey gives a secret as a parameter".into()));
        }
        let outer = self.variables.bind(journey, with).map_err(Halt::Unset)?;
        let earlier = std::mem::take(&mut self.begun);
        let outcome = self.go_through(journey, start, place).await;
        for begun in &mut self.begun {
            begun.values.get_or_insert_with(|| self.variables.saved());
        }
        self.begun.splice(..0, earlier);
        self.variables.unbind(outer);
        outcome
    }

    async fn go_through(&mut self, journey: &'a Journey, start: Option<&Start>, place: &Place<'a>) -> Outcome {
        let person = self.cast.acting;
        let outcome = match start {
            Some(start) => Box::pin(self.start_from(journey, start, place)).await,
            None => Box::pin(self.journey(journey, &format!("{}.", place.label), &place.upcoming)).await,
        };
        self.cast.acting = person;
        outcome
    }
}
