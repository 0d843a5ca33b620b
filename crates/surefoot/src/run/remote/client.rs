//! Calls a server's API, and rides out its restarts.

use std::cell::Cell;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use reqwest::header::{HeaderValue, RETRY_AFTER};
use reqwest::{Method, RequestBuilder, Response, StatusCode};
use serde_json::Value;
use surefoot_evidence::printable;
use surefoot_net::{Network, NetworkOptions};
use tokio::time::{sleep, timeout};
use url::Url;

use crate::arguments::Reach;
use crate::error::{Error, Result};
use crate::output;

const KEY_VARIABLE: &str = "SUREFOOT_API_KEY";
/// How long a server that has answered before may be away.
const PATIENCE: Duration = Duration::from_secs(120);
const PAUSE: Duration = Duration::from_millis(500);
/// A stream that is alive says so every 15 seconds.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);

pub struct Client {
    http: reqwest::Client,
    root: String,
    key: String,
    has_answered: Cell<bool>,
}

impl Client {
    pub fn new(server: &Url, reach: &Reach) -> Result<Self> {
        let key = std::env::var(KEY_VARIABLE).unwrap_or_default().trim().to_owned();
        if key.is_empty() || HeaderValue::from_str(&key).is_err() {
            return Err(Error::Usage(format!("--server needs an API key in the environment variable {KEY_VARIABLE}")));
        }
        if server.scheme() == "http" && !matches!(server.host_str(), Some("localhost" | "127.0.0.1" | "[::1]")) {
            output::note("warning: the API key goes to the server unencrypted; use https");
        }
        let options = NetworkOptions { proxy: reach.proxy.clone(), ca_files: reach.ca_files.clone() };
        let network = Network::new(&options).map_err(|error| Error::Usage(error.to_string()))?;
        let http = network.service_client().map_err(|error| Error::Trouble(error.to_string()))?;
        let path = server.path().trim_end_matches('/').trim_end_matches("/api/v1");
        let root = format!("{}{path}", server.origin().ascii_serialization());
        Ok(Self { http, root, key, has_answered: Cell::new(false) })
    }

    fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.http.request(method, format!("{}/api/v1{path}", self.root)).bearer_auth(&self.key)
    }

    pub async fn get(&self, path: &str) -> Result<Value> {
        self.parsed(&self.download(path).await?)
    }

    pub async fn download(&self, path: &str) -> Result<Vec<u8>> {
        self.whole(|| self.request(Method::GET, path)).await
    }

    /// However often it has to be sent, it takes effect once.
    pub async fn post(&self, path: &str, body: &Value) -> Result<Value> {
        let name = format!("{:x}{:x}", RandomState::new().hash_one(0), RandomState::new().hash_one(1));
        let answer =
            self.whole(|| self.request(Method::POST, path).header("idempotency-key", &name).json(body)).await?;
        if answer.is_empty() { Ok(Value::Null) } else { self.parsed(&answer) }
    }

    /// Gives `see` the data of each event, and returns that of `end`. After a break it begins again.
    pub async fn follow(&self, path: &str, mut see: impl FnMut(&Value)) -> Result<Value> {
        loop {
            let mut response = self.send(&|| self.request(Method::GET, path)).await?;
            let (mut unread, mut is_end) = (Vec::new(), false);
            while let Ok(Ok(Some(chunk))) = timeout(LONGEST_SILENCE, response.chunk()).await {
                unread.extend(chunk);
                while let Some(end) = unread.iter().position(|byte| *byte == b'\n') {
                    let line: Vec<_> = unread.drain(..=end).collect();
                    if let Some(kind) = line.strip_prefix(b"event:") {
                        is_end = kind.trim_ascii() == b"end";
                    } else if let Some(data) = line.strip_prefix(b"data:") {
                        let data = self.parsed(data)?;
                        see(&data);
                        if is_end {
                            return Ok(data);
                        }
                    }
                }
            }
            sleep(PAUSE).await;
        }
    }

    fn parsed(&self, json: &[u8]) -> Result<Value> {
        serde_json::from_slice(json).map_err(|_| self.stranger("no JSON"))
    }

    pub fn stranger(&self, answer: impl std::fmt::Display) -> Error {
        Error::Trouble(format!("{} answered with {answer}; is it a Surefoot server?", self.root))
    }

    async fn whole(&self, request: impl Fn() -> RequestBuilder) -> Result<Vec<u8>> {
        let began = Instant::now();
        loop {
            match self.send(&|| request().timeout(PATIENCE)).await?.bytes().await {
                Ok(body) => return Ok(body.into()),
                Err(_) if began.elapsed() < PATIENCE => sleep(PAUSE).await,
                Err(error) => return Err(self.unreachable(&error)),
            }
        }
    }

    async fn send(&self, request: &dyn Fn() -> RequestBuilder) -> Result<Response> {
        let began = Instant::now();
        loop {
            let (sent, may_wait) = (timeout(PATIENCE, request().send()).await, began.elapsed() < PATIENCE);
            match sent.map_err(|late| self.unreachable(&late))? {
                Ok(response) if response.status().is_success() => {
                    self.has_answered.set(true);
                    return Ok(response);
                }
                Ok(response) if !(may_wait && is_passing(&response)) => return Err(self.refusal(response).await),
                Err(error) if !(may_wait && self.has_answered.get()) => return Err(self.unreachable(&error)),
                _ => sleep(PAUSE).await,
            }
        }
    }

    fn unreachable(&self, error: &(dyn std::error::Error + 'static)) -> Error {
        let cause = std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error);
        Error::Trouble(format!("cannot reach the server at {}: {cause}", self.root))
    }

    async fn refusal(&self, response: Response) -> Error {
        let (status, problem) = (response.status(), response.json::<Value>().await.unwrap_or_default());
        let Some(detail) = problem["detail"].as_str().map(printable) else { return self.stranger(status) };
        match status {
            StatusCode::UNAUTHORIZED => Error::Usage(format!("the server refused {KEY_VARIABLE}: {detail}")),
            _ if status.is_client_error() && status != StatusCode::TOO_MANY_REQUESTS => {
                Error::Usage(format!("the server refused: {detail}"))
            }
            _ => Error::Trouble(format!("the server refused: {detail}")),
        }
    }
}

fn is_passing(response: &Response) -> bool {
    matches!(response.status().as_u16(), 502..=504) || response.headers().contains_key(RETRY_AFTER)
}
