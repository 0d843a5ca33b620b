//! Judges expectations against the page as it is now.

use surefoot_journey::variables::Texts;
use surefoot_journey::{Expectation, Part, Phrase, State, scopes_phrase};
use surefoot_protocol::{Command, PageEvent, Purpose, Reply, Scope, Target};

use super::Run;
use super::comparing::{self, address_contains, shown};
use super::finding::unexpected;
use super::halt::{Halt, Outcome, require};
use crate::evidence::{describe_element, describe_request};
use crate::session::Patience;

const MAX_LISTED: usize = 6;

impl Run<'_> {
    pub(super) async fn expect(&mut self, expectation: &Expectation) -> Outcome {
        self.recorder.journal.seek(expectation.clone().texts().into_iter().map(std::mem::take).collect());
        let deadline = self.session.deadline(self.timeout);
        let attempt = async |run: &mut Self| {
            // What has not arrived yet is not absent.
            let too_early = is_absence(expectation) && run.session.activity().loading && run.session.now() < deadline;
            require(!too_early, || "the page is still loading".into())?;
            run.judge(expectation).await
        };
        self.until(Patience::Expectation, attempt).await?;
        match self.trouble.recent_fault().filter(|_| is_absence(expectation)) {
            Some(_) => Err(Halt::Unknown("an absence right after a fault proves nothing".into())),
            None => Ok(()),
        }
    }

    /// As [`observe`](Self::observe), but an absence proves nothing on a page that the engine could not run.
    pub(super) async fn judge(&mut self, expectation: &Expectation) -> Outcome {
        self.observe(expectation).await?;
        match self.trouble.missing_features().filter(|_| is_absence(expectation)) {
            Some(doubt) => Err(Halt::Unknown(format!("{doubt}, so an absence proves nothing"))),
            None => Ok(()),
        }
    }

    /// For a condition, which need not say why it does not hold.
    pub(super) async fn holds(&mut self, condition: &Expectation) -> Outcome<bool> {
        if let Expectation::See(target) = condition {
            return Ok(self.glance(target).await?.is_some());
        }
        match self.observe(condition).await {
            Ok(()) => Ok(true),
            Err(Halt::Unmet(_) | Halt::Failed(_)) => Ok(false),
            Err(other) => Err(other),
        }
    }

    async fn observe(&mut self, expectation: &Expectation) -> Outcome {
        match expectation {
            Expectation::See(target) => self.find(target, Purpose::See).await.map(drop),
            Expectation::NotSee(target) => self.is_absent(target).await,
            Expectation::BrieflySee(target) => require(self.was_seen(target).await?, || {
                format!("{} has not been visible since the last action", Phrase(target))
            }),
            Expectation::NeverSee(target) if self.was_seen(target).await? => {
                Err(Halt::Failed(format!("{} has been visible since the last action began", Phrase(target))))
            }
            Expectation::NeverSee(_) => Ok(()),
            Expectation::Disappear(target) => {
                require(self.was_seen(target).await?, || format!("{} was never there", Phrase(target)))?;
                self.is_absent(target).await
            }
            Expectation::Has { target, part, expected } => {
                let element = self.read(target, *part).await?;
                let what = if *part == Part::Text { "text" } else { "value" };
                require(comparing::has(&element, *part, expected), || {
                    format!("the {what} of {} is \"{}\"", Phrase(target), shown(&element, *part))
                })
            }
            Expectation::InRange { target, least, most } => {
                self.is_in_range(target, least.as_deref(), most.as_deref()).await
            }
            Expectation::State { target, state, wanted } => self.is_in_state(target, *state, *wanted).await,
            Expectation::UrlContains(part) => {
                let url = self.current_tab().await?.url;
                require(address_contains(&url, part), || format!("the URL is {url}"))
            }
            Expectation::UrlLacks(part) => {
                let url = self.current_tab().await?.url;
                require(!address_contains(&url, part), || format!("the URL is {url}"))
            }
            Expectation::UrlIs(address) => {
                let wanted = self.options.base_url.join(address);
                let wanted =
                    wanted.map_err(|error| Halt::Unknown(format!("\"{address}\" is not an address: {error}")))?;
                let url = self.current_tab().await?.url;
                require(url == wanted.as_str(), || format!("the URL is {url}"))
            }
            Expectation::TitleIs(wanted) => {
                let title = self.current_tab().await?.title;
                require(comparing::spaced(&title) == comparing::spaced(wanted), || format!("the title is \"{title}\""))
            }
            Expectation::TitleContains(part) => {
                let title = self.current_tab().await?.title;
                require(comparing::spaced(&title).contains(&comparing::spaced(part)), || {
                    format!("the title is \"{title}\"")
                })
            }
            Expectation::Rows { count, scopes } => self.has_rows(self.number(count)?, scopes).await,
            Expectation::Visual(visual) => Box::pin(self.observe_visual(visual)).await,
            Expectation::Accessible { scopes } => self.is_accessible(scopes).await,
            Expectation::Download { name, containing } => self.has_download(name, containing.as_deref()),
            Expectation::Request { method, url, status } => {
                self.has_request(method, url, status.as_deref().map(|status| self.number(status)).transpose()?)
            }
        }
    }

    fn number(&self, text: &str) -> Outcome<f64> {
        comparing::number_in(text, &self.journey.settings.locale)
            .ok_or_else(|| Halt::Unknown(format!("\"{text}\" is not a number")))
    }

    async fn is_absent(&mut self, target: &Target) -> Outcome {
        match self.glance(target).await? {
            Some(element) => Err(Halt::Unmet(format!("it is visible: {}", describe_element(&element)))),
            None => self.current_tab().await.map(drop),
        }
    }

    async fn is_in_range(&mut self, target: &Target, least: Option<&str>, most: Option<&str>) -> Outcome {
        let bound = |text: Option<&str>, otherwise| text.map_or(Ok(otherwise), |text| self.number(text));
        let range = bound(least, f64::NEG_INFINITY)?..=bound(most, f64::INFINITY)?;
        let element = self.read(target, Part::Value).await?;
        let text = shown(&element, Part::Value);
        match comparing::amount(text, target, &self.journey.settings.locale) {
            Some(amount) => {
                require(range.contains(&amount), || format!("{} is {amount}, read from \"{text}\"", Phrase(target)))
            }
            None => Err(Halt::Unmet(format!("{} shows \"{text}\", which holds no number", Phrase(target)))),
        }
    }

    async fn is_in_state(&mut self, target: &Target, state: State, wanted: bool) -> Outcome {
        let element = self.find(target, if state == State::Checked { Purpose::Toggle } else { Purpose::Read }).await?;
        let states = &element.states;
        let present = match state {
            State::Disabled => Some(states.disabled),
            State::Checked => states.checked,
            State::Focused => Some(states.focused),
            State::Invalid => Some(states.invalid),
            State::Selected => Some(states.selected || states.checked == Some(true)),
            State::Expanded => Some(states.expanded == Some(true)),
        };
        require(present == Some(wanted), || {
            let found = present.map_or("not something that can be checked", |present| state.word(present));
            format!("{} is {found}", describe_element(&element))
        })
    }

    async fn has_rows(&mut self, expected: f64, scopes: &[Scope]) -> Outcome {
        match self.send(Command::CountRows { scopes: scopes.to_vec() }).await? {
            Reply::Count(count) => {
                require(f64::from(count) == expected, || format!("there are {count}{}", scopes_phrase(scopes)))
            }
            Reply::Missing { .. } => Err(Halt::Unmet(format!("there is nothing{}", scopes_phrase(scopes)))),
            other => Err(unexpected(other)),
        }
    }

    async fn is_accessible(&mut self, scopes: &[Scope]) -> Outcome {
        match self.send(Command::Audit { scopes: scopes.to_vec() }).await? {
            Reply::Problems { first, count } => require(count == 0, || {
                let more = (count as usize).saturating_sub(first.len());
                first.join("; ") + &if more == 0 { String::new() } else { format!("; and {more} more") }
            }),
            Reply::Missing { .. } => Err(Halt::Unmet(format!("there is nothing{}", scopes_phrase(scopes)))),
            other => Err(unexpected(other)),
        }
    }

    /// Of several downloads with the name, the latest counts.
    fn has_download(&self, pattern: &str, containing: Option<&str>) -> Outcome {
        let downloads = self.session.log().events().iter().rev().filter_map(|record| match &record.event {
            PageEvent::Download { name, content, .. } => Some((name, content)),
            _ => None,
        });
        let Some((name, content)) = downloads.clone().find(|(name, _)| comparing::name_matches(pattern, name)) else {
            return Err(Halt::Unmet(format!(
                "the downloads were: {}",
                listed(downloads.map(|(name, _)| name.clone()))
            )));
        };
        require(containing.is_none_or(|text| comparing::file_contains(content, text)), || {
            format!("{name} was downloaded, but its {} bytes do not contain that", content.len())
        })
    }

    fn has_request(&self, method: &str, url: &str, status: Option<f64>) -> Outcome {
        let sent = self.recent_requests().iter().filter(|request| request.denied_origin().is_none());
        let alike = sent.clone().filter(|request| address_contains(&request.url, url));
        let answers = |given: Option<u16>| status.is_none() || given.map(f64::from) == status;
        require(
            alike.clone().any(|request| request.method.eq_ignore_ascii_case(method) && answers(request.status)),
            || {
                let nearest: Vec<_> = if alike.clone().next().is_some() { alike.collect() } else { sent.collect() };
                format!(
                    "the requests since the last action were: {}",
                    listed(nearest.into_iter().map(describe_request))
                )
            },
        )
    }
}

fn is_absence(expectation: &Expectation) -> bool {
    match expectation {
        Expectation::NotSee(_) | Expectation::NeverSee(_) | Expectation::Disappear(_) => true,
        Expectation::Visual(surefoot_journey::Visual::Shows { wanted, .. }) => !wanted,
        Expectation::Rows { count, .. } => count == "0",
        Expectation::UrlLacks(_) | Expectation::Accessible { .. } => true,
        _ => false,
    }
}

fn listed(items: impl Iterator<Item = String>) -> String {
    let items: Vec<_> = items.take(MAX_LISTED).collect();
    if items.is_empty() { "none".into() } else { items.join("; ") }
}
