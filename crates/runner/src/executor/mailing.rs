//! The steps that read email. Only what has arrived since the run began counts, so an earlier run's cannot pass one.

use std::time::{Duration, Instant};

use jiff::Timestamp;
use surefoot_journey::{Action, Link, Mail, MailUse};
use surefoot_policy::origin_of;
use surefoot_policy::tokens::Scope;

use super::Run;
use super::comparing::folded;
use super::halt::{Halt, Outcome, require};
use super::steps::Place;
use crate::mail::{Choice, Email, Envelope, Mailpit};

const PAUSE: Duration = Duration::from_millis(100);
/// How long a newer email is waited for when the latest is older than the run's last write, which may have sent one.
const GRACE: Duration = Duration::from_secs(3);
const MAX_READ: usize = 20;
const MAX_LISTED: usize = 6;

impl<'a> Run<'a> {
    pub(super) async fn use_mail(&mut self, step: &Mail, place: &Place<'a>) -> Outcome {
        let options = self.options;
        let url = options.mailpit.as_ref().ok_or_else(|| {
            Halt::Unknown("say where Mailpit is, with `mailpit` in an environment of surefoot.toml".into())
        })?;
        let (mailpit, step) = (Mailpit { url, network: &options.network }, self.fill(step)?);
        self.custody.tokens.authorize(Scope::ApiRead, "reading mail")?;
        self.settle_before_going_around().await?;
        let (began, gate) = (Instant::now(), self.session.gate().clone());
        let value = loop {
            let is_patient = began.elapsed() < GRACE.min(self.timeout);
            let fresh_from = self.last_write().filter(|_| is_patient);
            match gate.unless_stopped(self.look_at_mail(&mailpit, &step, fresh_from)).await? {
                Err(Halt::Unmet(_)) if is_patient || began.elapsed() < self.timeout => {}
                Err(Halt::Unmet(reason)) => return Err(Halt::Failed(format!("after {:?}, {reason}", self.timeout))),
                outcome => break outcome?,
            }
            self.check_interruption()?;
            tokio::time::sleep(PAUSE).await;
            // It may be a timer of the page's that has yet to ask for the email.
            self.session.pass_time(PAUSE).await?;
        };
        self.recorder.journal.redactor().learn_from(&value);
        if let Some(name) = step.remembered() {
            return self.keep(name, value, origin_of(&options.base_url)).await;
        } else if step.opens() {
            self.custody.tokens.authorize(Scope::BrowserRead, "the step")?;
            return self.act(&Action::GoTo(value), place).await;
        }
        Ok(())
    }

    /// Gives the link or the code that the step is after, if any.
    async fn look_at_mail(&self, mailpit: &Mailpit<'_>, step: &Mail, fresh_from: Option<Timestamp>) -> Outcome<String> {
        let envelopes = self.envelopes(mailpit, step).await?;
        let read = async |envelope: &Envelope| mailpit.read(envelope).await.map_err(Halt::Unknown);
        if let MailUse::ExpectAny { containing } = &step.purpose {
            for envelope in envelopes.iter().take(MAX_READ) {
                if read(envelope).await?.contains(containing.as_deref().unwrap_or_default()) {
                    return Ok(String::new());
                }
            }
            return Err(Halt::Unmet(format!("no email contains that; the subjects are {}", subjects(&envelopes))));
        }
        let latest = &envelopes[0];
        require(fresh_from.is_none_or(|time| is_since(latest, time)), || "a newer email may be on its way".into())?;
        let (email, subject) = (read(latest).await?, &latest.subject);
        let (what, choice) = match &step.purpose {
            MailUse::Open(link) | MailUse::RememberLink { link, .. } => ("link", self.link_in(&email, link)),
            MailUse::ExpectText(text) if email.contains(text) => return Ok(String::new()),
            MailUse::ExpectText(_) | MailUse::ExpectAny { .. } => ("text", Choice::None),
            MailUse::RememberCode { .. } => ("code", email.code()),
        };
        match choice {
            Choice::One(value) => Ok(value),
            Choice::None => Err(Halt::Unmet(format!("the latest email, \"{subject}\", has no such {what}"))),
            Choice::Several(names) => {
                let (count, names) = (names.len(), listed(names.iter()));
                let advice = if what == "link" { ". Name one, as in `the \"Reset\" link`" } else { "" };
                Err(Halt::Unknown(format!("the email \"{subject}\" has {count} equal {what}s: {names}{advice}")))
            }
        }
    }

    fn link_in(&self, email: &Email, link: &Link) -> Choice {
        email.link(link, &|url| self.session.gate().reaches(url))
    }

    /// Newest first, and never none.
    async fn envelopes(&self, mailpit: &Mailpit<'_>, step: &Mail) -> Outcome<Vec<Envelope>> {
        let to = step.to.trim();
        let all = mailpit.list(to).await.map_err(Halt::Unknown)?;
        let (ours, earlier): (Vec<_>, Vec<_>) = all.into_iter().partition(|envelope| is_since(envelope, self.began));
        require(!ours.is_empty(), || match earlier.len() {
            0 => format!("no email has come for {to}"),
            count => format!("no email has come for {to} in this run; the {count} from before it do not count"),
        })?;
        let wanted = folded(step.subject.as_deref().unwrap_or_default());
        let (fitting, others): (Vec<_>, Vec<_>) =
            ours.into_iter().partition(|it| folded(&it.subject).contains(&wanted));
        require(!fitting.is_empty(), || format!("the subjects of the emails to {to} are {}", subjects(&others)))?;
        Ok(fitting)
    }
}

/// Mailpit keeps whole milliseconds.
fn is_since(envelope: &Envelope, time: Timestamp) -> bool {
    envelope.received.as_millisecond() >= time.as_millisecond()
}

fn subjects(envelopes: &[Envelope]) -> String {
    listed(envelopes.iter().map(|envelope| &envelope.subject))
}

fn listed<'a>(texts: impl Iterator<Item = &'a String>) -> String {
    texts.take(MAX_LISTED).map(|text| format!("\"{text}\"")).collect::<Vec<_>>().join(", ")
}
