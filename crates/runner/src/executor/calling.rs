//! The steps that call an API, and read its answer.

use std::time::Duration;

use surefoot_journey::api::{Api, Call};
use surefoot_journey::variables::Texts;
use surefoot_net::Failure;
use surefoot_policy::tokens::Scope;
use surefoot_policy::vault::{Author, Sink};
use surefoot_policy::{Refusal, origin_of};
use url::Url;

use super::Run;
use super::halt::{Halt, Outcome};
use super::steps::Place;
use crate::api::{self, Answer, Unfilled};

/// The least time that a server gets to answer.
const ANSWER_LIMIT: Duration = Duration::from_secs(30);

impl<'a> Run<'a> {
    pub(super) async fn use_api(&mut self, step: &Api, place: &Place<'a>) -> Outcome {
        if self.custody.author == Author::Model {
            return Err(Halt::Unknown("only a written journey calls an API or files a ticket".into()));
        }
        match step {
            Api::Call(call) => self.call(call, place).await,
            Api::FileTicket { tracker } => self.order_ticket(tracker).await,
            Api::Expect { path, test, expected } => {
                let (path, expected) = (self.fill_any(path)?, self.fill(expected)?);
                let checked = self.latest_answer()?.check(path.as_deref(), *test, &expected);
                checked.map_err(|found| Halt::Failed(self.quote_answer(&found)))
            }
            Api::Remember { path, name } => {
                let (path, answer) = (self.fill_any(path)?, self.latest_answer()?);
                let value = answer.text_at(path.as_deref()).map_err(|found| Halt::Failed(self.quote_answer(&found)))?;
                self.keep(name, value, answer.origin.clone()).await
            }
        }
    }

    fn fill_any(&self, template: &Option<String>) -> Outcome<Option<String>> {
        template.as_ref().map(|template| self.fill(template)).transpose()
    }

    fn latest_answer(&self) -> Outcome<&Answer> {
        self.custody
            .answer
            .as_ref()
            .ok_or_else(|| Halt::Unknown("there is no answer, as no call before it got one".into()))
    }

    async fn call(&mut self, call: &Call, place: &Place<'a>) -> Outcome {
        self.custody.answer = None;
        self.settle_before_going_around().await?;
        self.session.gate().count_action()?;
        self.custody.tokens.authorize(if call.is_read() { Scope::ApiRead } else { Scope::BrowserWrite }, "the call")?;
        let cargo = self.cargo_of(&Api::Call(call.clone()).texts().into_iter().map(std::mem::take).collect::<Vec<_>>());
        self.take_out(&cargo.lineage).await;
        let request = api::request(call, &self.options.base_url, &|name| self.variables.get(name));
        let request = request.map_err(|unfilled| match unfilled {
            Unfilled::Unset(name) => Halt::Unset(name),
            Unfilled::Unfit(reason) => Halt::Unknown(reason),
        })?;
        let wanted = self.fill_any(&call.status)?;
        let origin = Url::parse(&request.url).map(|url| origin_of(&url)).unwrap_or_default();
        let what = format!("the {} call to {origin}", call.method);
        self.release(&cargo, Sink { origin: &origin, field: None }, &what).await?;

        if !self.guards.is_recovering() {
            self.open_window(&place.upcoming).await?;
        }
        self.trouble.note_action(self.session.begin_action(), self.step);
        let (status, body) = match self.session.call(request, self.timeout.max(ANSWER_LIMIT)).await {
            Ok(answer) => answer,
            Err(Failure::Denied { .. }) => {
                return Err(self.refuse("origins", &what, &format!("nothing allows it; `--allow {origin}` would")));
            }
            Err(Failure::Refused(Refusal::Stopped(stop))) => return Err(stop.into()),
            Err(Failure::Refused(Refusal::Dropped(denial))) => return Err(self.session.gate().block(*denial).into()),
            Err(failure) => return Err(Halt::Unknown(failure.to_string())),
        };
        let text = encoding_rs::UTF_8.decode(&body).0.into_owned();
        let holds = wanted.map_or((200..300).contains(&status), |wanted| wanted == status.to_string());
        let surprise = (!holds).then(|| match status {
            301..=303 | 307 | 308 => format!("it answered {status}, and a call follows no redirect"),
            _ if status < 400 || text.trim().is_empty() => format!("it answered {status}"),
            _ => format!("it answered {status}: {}", self.quote_answer(&text)),
        });
        self.custody.answer = Some(Answer { origin, text });
        surprise.map_or(Ok(()), |reason| Err(Halt::Failed(reason)))
    }

    /// It may hold a token that no step has yet called a secret.
    pub(super) fn quote_answer(&self, text: &str) -> String {
        const MAX_QUOTED: usize = 300;
        let redacted = self.recorder.redactor.clone().with_credentials().redact(text.trim());
        surefoot_evidence::shortened(&redacted.split_whitespace().collect::<Vec<_>>().join(" "), MAX_QUOTED)
    }
}
