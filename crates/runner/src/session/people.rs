//! The people of a run. They share its page process, clock and tape, and each has a broker of their own.

use std::collections::BTreeMap;

use surefoot_net::Broker;
use surefoot_protocol::{Command, PersonId};

use super::{Session, SessionError};

#[derive(Clone)]
pub(super) struct People {
    brokers: BTreeMap<PersonId, Broker>,
    /// To whom commands apply.
    acting: PersonId,
    /// Whose requests and calls the page is sending.
    speaking: PersonId,
}

impl People {
    pub fn new(first: Broker) -> Self {
        Self { brokers: BTreeMap::from([(0, first)]), acting: 0, speaking: 0 }
    }

    /// False if there is no such person.
    pub fn hear(&mut self, person: PersonId) -> bool {
        let is_known = self.brokers.contains_key(&person);
        self.speaking = if is_known { person } else { self.speaking };
        is_known
    }

    pub fn speaking(&self) -> PersonId {
        self.speaking
    }

    pub fn broker(&self, person: PersonId) -> &Broker {
        &self.brokers[&person]
    }

    pub fn of_actor(&self) -> &Broker {
        self.broker(self.acting)
    }

    pub fn of_speaker(&self) -> &Broker {
        self.broker(self.speaking)
    }

    pub fn brokers(&self) -> impl Iterator<Item = &Broker> {
        self.brokers.values()
    }
}

impl Session {
    /// The one to whom commands apply.
    pub fn person(&self) -> PersonId {
        self.people.acting
    }

    pub fn people(&self) -> Vec<PersonId> {
        self.people.brokers.keys().copied().collect()
    }

    /// Someone new starts with a blank tab, and with no cookies, cache or storage.
    pub async fn switch_person(&mut self, person: PersonId) -> Result<(), SessionError> {
        if person == self.people.acting {
            return Ok(());
        }
        if !self.people.brokers.contains_key(&person) {
            let broker = self.people.of_actor().another();
            self.people.brokers.insert(person, broker);
        }
        self.people.acting = person;
        self.command(Command::SwitchPerson { person }).await.map(drop)
    }
}
