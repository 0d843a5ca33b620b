//! Mailpit's API: <https://mailpit.axllent.org/docs/api-v1/>

use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use surefoot_net::{Failure, Network};
use surefoot_policy::origin_of;
use url::Url;

use super::Email;

const ANSWER_LIMIT: Duration = Duration::from_secs(30);
const MAX_ANSWER_BYTES: usize = 32 << 20;
const MAX_LISTED: &str = "200";
/// A `Date` header has whole seconds, so it cannot show a smaller difference between two clocks.
const LEAST_SKEW: SignedDuration = SignedDuration::from_secs(2);

pub(crate) struct Mailpit<'a> {
    pub url: &'a Url,
    pub network: &'a Network,
}

pub(crate) struct Envelope {
    id: String,
    pub subject: String,
    /// By this machine's clock.
    pub received: Timestamp,
}

#[derive(Deserialize)]
struct Found {
    messages: Vec<Summary>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Summary {
    #[serde(rename = "ID")]
    id: String,
    subject: String,
    created: String,
    to: Option<Vec<Recipient>>,
    cc: Option<Vec<Recipient>>,
    bcc: Option<Vec<Recipient>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Recipient {
    address: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Message {
    subject: String,
    text: String,
    #[serde(rename = "HTML")]
    html: String,
}

impl Mailpit<'_> {
    /// Newest first.
    pub async fn list(&self, address: &str) -> Result<Vec<Envelope>, String> {
        // A search also finds longer addresses, and has no way to escape a quote.
        let query = format!("addressed:\"{}\"", address.replace(['"', '\\'], ""));
        let mut url = self.endpoint(&["search"]);
        url.query_pairs_mut().append_pair("query", &query).append_pair("limit", MAX_LISTED);
        let (found, skew) = self.get::<Found>(url).await?;
        let envelope = |Summary { id, subject, created, to, cc, bcc }| {
            let mut recipients = [to, cc, bcc].into_iter().flatten().flatten();
            recipients.any(|recipient| recipient.address.to_lowercase() == address.to_lowercase()).then_some(())?;
            Some(Envelope { id, subject, received: created.parse::<Timestamp>().ok()?.checked_sub(skew).ok()? })
        };
        Ok(found.messages.into_iter().filter_map(envelope).collect())
    }

    pub async fn read(&self, envelope: &Envelope) -> Result<Email, String> {
        let (message, _) = self.get::<Message>(self.endpoint(&["message", &envelope.id])).await?;
        Ok(Email::new(&message.subject, &message.text, &message.html))
    }

    fn endpoint(&self, path: &[&str]) -> Url {
        let mut url = self.url.clone();
        if let Ok(mut segments) = url.path_segments_mut() {
            segments.pop_if_empty().extend(["api", "v1"]).extend(path);
        }
        url
    }

    /// Also gives how far Mailpit's clock is ahead.
    async fn get<T: DeserializeOwned>(&self, url: Url) -> Result<(T, SignedDuration), String> {
        let problem = |what: &dyn std::fmt::Display| format!("cannot read mail at {}: {what}", origin_of(self.url));
        let broken = |error| problem(&Failure::from(error));
        let client = self.network.service_client().map_err(|failure| problem(&failure))?;
        let asked = Timestamp::now();
        let mut response = client.get(url).timeout(ANSWER_LIMIT).send().await.map_err(broken)?;
        if !response.status().is_success() {
            return Err(problem(&format!("it answered {}", response.status().as_u16())));
        }
        let date = response.headers().get("date").and_then(|date| date.to_str().ok());
        let date = date.and_then(|date| jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(date).ok());
        let answered = Timestamp::now().max(asked);
        let skew = date.map(|date| date.duration_since(date.clamp(asked, answered)));
        let mut content = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(broken)? {
            content.extend(chunk);
            if content.len() > MAX_ANSWER_BYTES {
                return Err(problem(&Failure::TooLarge(MAX_ANSWER_BYTES)));
            }
        }
        let answer = serde_json::from_slice(&content).map_err(|_| problem(&"its answer is not Mailpit's"))?;
        Ok((answer, skew.filter(|skew| skew.abs() >= LEAST_SKEW).unwrap_or_default()))
    }
}
