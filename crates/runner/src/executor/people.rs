//! `As` and `Continue as`: whose browser a step works.

use surefoot_journey::Intent;
use surefoot_protocol::PersonId;

use super::Run;
use super::comparing::folded;
use super::halt::{Halt, Outcome};
use super::steps::Place;

const MAX_PEOPLE: usize = 20;

#[derive(Default)]
pub(super) struct Cast {
    /// Of all but the first person, in the order of their ids.
    names: Vec<String>,
    /// Who does a step that names nobody. The page turns to them only when one begins, so that the snapshot and the
    /// picture at the end of a step are of the person who did it.
    pub acting: PersonId,
}

impl Cast {
    /// None for the first person.
    pub fn acting_name(&self) -> Option<&str> {
        self.names.get((self.acting as usize).checked_sub(1)?).map(String::as_str)
    }
}

impl<'a> Run<'a> {
    pub(super) async fn act_as(&mut self, person: &String, then: &'a Intent, place: &Place<'a>) -> Outcome {
        let outer = self.cast.acting;
        self.continue_as(person).await?;
        let outcome = Box::pin(self.perform(then, place)).await;
        self.cast.acting = outer;
        outcome
    }

    pub(super) async fn continue_as(&mut self, person: &String) -> Outcome {
        self.cast.acting = self.person_named(person)?;
        self.turn_to_actor().await
    }

    pub(super) async fn turn_to_actor(&mut self) -> Outcome {
        Ok(self.session.switch_person(self.cast.acting).await?)
    }

    /// The first person also goes by the journey's `actor`.
    pub(super) fn person_named(&mut self, template: &String) -> Outcome<PersonId> {
        let (name, names) = (folded(&self.fill(template)?), &mut self.cast.names);
        if template.is_empty() || self.journey.settings.actor.as_deref().is_some_and(|actor| folded(actor) == name) {
            return Ok(0);
        }
        let index = names.iter().position(|known| *known == name).unwrap_or(names.len());
        if index + 1 >= MAX_PEOPLE {
            return Err(Halt::Unknown(format!("a run has at most {MAX_PEOPLE} people")));
        }
        if index == names.len() {
            names.push(name);
        }
        Ok(index as PersonId + 1)
    }
}
