//! The requests that file a ticket: <https://docs.github.com/en/rest/issues/issues#create-an-issue>, or a webhook.

use std::time::Duration;

use serde_json::{Value, json};
use surefoot_evidence::bug_report::ValidBugReport;
use surefoot_net::{Failure, Network};
use url::Url;

use super::{Ticket, Tracker};

const ANSWER_LIMIT: Duration = Duration::from_secs(30);
const MAX_ANSWER_BYTES: usize = 32 << 20;
/// GitHub refuses a body of more than 65,536 characters.
const MAX_BODY_CHARACTERS: usize = 60_000;
const PAGE_SIZE: usize = 100;
const MAX_PAGES: usize = 5;
/// Of a webhook's body.
const FORMAT: u32 = 1;

pub(super) async fn deliver(tracker: &Tracker, bug: &ValidBugReport, network: &Network) -> Result<Ticket, String> {
    let ticket = |issue: &Value, new| {
        let url = issue["html_url"].as_str().and_then(|url| Url::parse(url).ok()).map(String::from);
        Ticket { tracker: tracker.name.clone(), url, new }
    };
    let Some(labels) = &tracker.labels else {
        let body = json!({ "format": FORMAT, "title": bug.title, "markdown": bug.to_markdown(), "report": bug });
        return exchange(tracker, network, tracker.url.clone(), Some(body)).await.map(|_| ticket(&Value::Null, true));
    };
    for page in 1..=MAX_PAGES {
        let mut url = tracker.url.clone();
        url.set_query(Some(&format!("state=open&per_page={PAGE_SIZE}&page={page}")));
        let listed = exchange(tracker, network, url, None).await?;
        let issues = listed.as_array().ok_or("its answer is not GitHub's list of issues")?;
        // GitHub lists pull requests among them.
        let is_same = |issue: &&Value| {
            issue["pull_request"].is_null() && issue["body"].as_str().is_some_and(|body| body.contains(&bug.signature))
        };
        if let Some(issue) = issues.iter().find(is_same) {
            return Ok(ticket(issue, false));
        } else if issues.len() < PAGE_SIZE {
            break;
        }
    }
    // A page chose some of the title, and may not call on anybody with it.
    let title = bug.title.replace('@', "@\u{200b}").chars().take(250).collect::<String>();
    let body = surefoot_evidence::shortened(&bug.markdown_body(), MAX_BODY_CHARACTERS);
    let issue = json!({ "title": title, "body": body, "labels": labels });
    Ok(ticket(&exchange(tracker, network, tracker.url.clone(), Some(issue)).await?, true))
}

/// It follows no redirect and is never repeated. It names no version of GitHub's API, since those are retired.
async fn exchange(tracker: &Tracker, network: &Network, url: Url, body: Option<Value>) -> Result<Value, String> {
    let client = network.service_client().map_err(|failure| failure.to_string())?;
    let request = match &body {
        Some(body) => client.post(url).header("Content-Type", "application/json").body(body.to_string()),
        None => client.get(url),
    };
    let accept = if tracker.labels.is_some() { "application/vnd.github+json" } else { "*/*" };
    let agent = concat!("surefoot/", env!("CARGO_PKG_VERSION"));
    let mut request = request.timeout(ANSWER_LIMIT).header("Accept", accept).header("User-Agent", agent);
    if let Some(token) = &tracker.token {
        request = request.bearer_auth(token.trim());
    }
    let broken = |error| match Failure::from(error) {
        failure @ Failure::Broken(_) if body.is_some() => format!("{failure}, so it may or may not have been filed"),
        failure => failure.to_string(),
    };
    let (mut response, mut content) = (request.send().await.map_err(broken)?, Vec::new());
    while let Some(chunk) = response.chunk().await.map_err(broken)?.filter(|_| content.len() < MAX_ANSWER_BYTES) {
        content.extend(chunk);
    }
    let (status, answer) = (response.status(), serde_json::from_slice::<Value>(&content).unwrap_or_default());
    match answer["message"].as_str() {
        _ if status.is_success() => Ok(answer),
        Some(message) => Err(format!("it answered {}: {message}", status.as_u16())),
        None => Err(format!("it answered {}", status.as_u16())),
    }
}
