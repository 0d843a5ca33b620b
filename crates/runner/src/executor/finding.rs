//! Asks the page for elements, and puts its refusals into words.

use surefoot_journey::{Part, Phrase};
use surefoot_protocol::{Command, Element, Position, Purpose, Reply, Tab, Target};

use super::Run;
use super::halt::{Halt, Outcome, require};
use super::offering::Sought;
use crate::evidence::describe_element;

const MAX_MATCHES: u32 = 200;
const MAX_LISTED: usize = 8;

impl Run<'_> {
    /// Sends a command. A refusal is unmet, and so worth another try later.
    pub(super) async fn send(&mut self, command: Command) -> Outcome<Reply> {
        match self.session.command(command).await? {
            Reply::Refused(reason) => Err(Halt::Unmet(reason)),
            Reply::Invalid(reason) => Err(Halt::Unknown(reason)),
            reply => Ok(reply),
        }
    }

    /// The same for a command on `element`, which a refusal then names.
    pub(super) async fn send_to(&mut self, element: &Element, command: Command) -> Outcome<Reply> {
        self.send(command).await.map_err(|halt| match halt {
            Halt::Unmet(reason) => Halt::Unmet(format!("found {}, but {reason}", describe_element(element))),
            other => other,
        })
    }

    pub(super) async fn find(&mut self, target: &Target, purpose: Purpose) -> Outcome<Element> {
        match self.send(Command::Find { target: target.clone(), purpose }).await? {
            Reply::Found(element) => Ok(*element),
            Reply::Missing { nearest } => {
                let hint =
                    if nearest.is_empty() { String::new() } else { format!("; nearest: {}", nearest.join("; ")) };
                let reason = format!("nothing visible matches {}{hint}", Phrase(target));
                Err(self.missed(reason, Sought::Target(target.clone(), purpose)))
            }
            Reply::Ambiguous(candidates) => {
                let listed: Vec<_> = candidates.iter().take(MAX_LISTED).map(describe_element).collect();
                let (count, phrase, list) = (candidates.len(), Phrase(target), listed.join("; "));
                let reason = format!("{count} equal candidates match {phrase}: {list}. Add a scope or a position");
                let ids = candidates.iter().take(MAX_LISTED).map(|candidate| candidate.id).collect();
                Err(self.missed(reason, Sought::OneOf(ids, purpose)))
            }
            other => Err(unexpected(other)),
        }
    }

    pub(super) async fn find_enabled(&mut self, target: &Target, purpose: Purpose) -> Outcome<Element> {
        let element = self.find(target, purpose).await?;
        require(!element.states.disabled, || format!("found {}, but it is disabled", describe_element(&element)))?;
        Ok(element)
    }

    /// Any visible match.
    pub(super) async fn glance(&mut self, target: &Target) -> Outcome<Option<Element>> {
        match self.session.command(Command::Glance { target: target.clone() }).await? {
            Reply::Found(element) => Ok(Some(*element)),
            Reply::Invalid(reason) => Err(Halt::Unknown(reason)),
            _ => Ok(None),
        }
    }

    /// The element whose text or value is meant. Where no control matches, other things stand in with their text.
    pub(super) async fn read(&mut self, target: &Target, part: Part) -> Outcome<Element> {
        if part == Part::Value {
            match self.find(target, Purpose::ReadValue).await {
                Err(Halt::Unmet(_)) => {}
                outcome => return self.conceal(outcome?).await,
            }
        }
        let element = self.find(target, Purpose::Read).await?;
        self.conceal(element).await
    }

    /// The matches by position: the element at index `n` is what `Nth(n)` finds.
    pub(super) async fn all_matches(&mut self, target: &Target, purpose: Purpose) -> Outcome<Vec<Element>> {
        let positions: Vec<_> =
            target.position.map_or_else(|| (0..MAX_MATCHES).map(Position::Nth).collect(), |own| vec![own]);
        let mut matches = Vec::new();
        for position in positions {
            let target = Target { position: Some(position), ..target.clone() };
            let Reply::Found(element) = self.session.command(Command::Find { target, purpose }).await? else { break };
            matches.push(*element);
        }
        Ok(matches)
    }

    /// The open tabs, and the current one's id.
    pub(super) async fn tabs(&mut self) -> Outcome<(Vec<Tab>, Option<u32>)> {
        match self.send(Command::ListTabs).await? {
            Reply::Tabs { tabs, current } => Ok((tabs, current)),
            other => Err(unexpected(other)),
        }
    }

    pub(super) async fn current_tab(&mut self) -> Outcome<Tab> {
        let (tabs, current) = self.tabs().await?;
        tabs.into_iter().find(|tab| Some(tab.id) == current).ok_or_else(|| Halt::Unmet("the tab is closed".into()))
    }
}

pub(super) fn unexpected(reply: Reply) -> Halt {
    Halt::Unknown(format!("the page gave a reply that does not fit the command: {reply:?}"))
}
