//! Calls the API with one key.

use std::sync::LazyLock;

use reqwest::header::HeaderMap;
use serde_json::Value;
use tokio::runtime::Runtime;

use crate::server::eventually;

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

#[derive(Clone)]
pub struct Client {
    http: reqwest::Client,
    url: String,
    pub key: String,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
    /// Null if it is not JSON.
    pub json: Value,
}

impl Answer {
    #[track_caller]
    pub fn expect(self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        self.json
    }

    #[track_caller]
    pub fn refuses(self, status: u16, words: &str) {
        assert_eq!((self.status, self.json["status"].as_u64()), (status, Some(status.into())), "{}", self.text);
        assert_eq!(self.headers["content-type"], "application/problem+json");
        assert!(self.json["detail"].as_str().unwrap().contains(words), "{}", self.text);
    }

    /// Each server-sent event's kind, id and data.
    pub fn events(&self) -> Vec<(&str, Option<&str>, Value)> {
        let blocks = self.text.split("\n\n");
        let events = blocks.filter_map(|block| {
            let field = |name: &str| block.lines().find_map(|line| line.strip_prefix(name));
            Some((field("event: ")?, field("id: "), serde_json::from_str(field("data: ")?).unwrap()))
        });
        events.collect()
    }
}

pub fn id(record: &Value) -> &str {
    record["id"].as_str().unwrap()
}

/// One field of each item of a list or a page.
pub fn each(items: &Value, field: &str) -> Value {
    items.as_array().or(items["items"].as_array()).unwrap().iter().map(|item| item[field].clone()).collect()
}

impl Client {
    pub fn new(url: &str, key: &str) -> Self {
        Self { http: surefoot_net::Network::default().service_client().unwrap(), url: url.into(), key: key.into() }
    }

    /// `path` is from the server's root.
    pub fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: impl Into<Vec<u8>>) -> Answer {
        let mut request = self.http.request(method.parse().unwrap(), format!("{}{path}", self.url)).body(body.into());
        if !self.key.is_empty() {
            request = request.bearer_auth(&self.key);
        }
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        RUNTIME.block_on(async {
            let response = request.timeout(std::time::Duration::from_secs(180)).send().await.unwrap();
            let (status, headers) = (response.status().as_u16(), response.headers().clone());
            let text = String::from_utf8_lossy(&response.bytes().await.unwrap()).into_owned();
            Answer { status, headers, json: serde_json::from_str(&text).unwrap_or_default(), text }
        })
    }

    /// `request` is a method and a path under `/api/v1`.
    pub fn call(&self, request: &str, body: Value) -> Answer {
        let (method, path) = request.split_once(' ').unwrap();
        self.send(method, &format!("/api/v1{path}"), &[], if body.is_null() { String::new() } else { body.to_string() })
    }

    pub fn ask(&self, request: &str) -> Answer {
        self.call(request, Value::Null)
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        self.ask(&format!("GET {path}")).expect(200)
    }

    #[track_caller]
    pub fn create(&self, path: &str, body: Value) -> Value {
        self.call(&format!("POST {path}"), body).expect(201)
    }

    #[track_caller]
    pub fn put(&self, path: &str, body: Value) -> Value {
        self.call(&format!("PUT {path}"), body).expect(200)
    }

    /// Follows the job, and returns it as it ended.
    pub fn ended(&self, job: &Value) -> Value {
        let stream = self.ask(&format!("GET /jobs/{}/events?runs=false", id(job)));
        let (kind, _, job) = stream.events().pop().unwrap();
        assert_eq!(kind, "end");
        job
    }

    /// The job's runs in full, once it has ended.
    pub fn runs_of(&self, job: &Value) -> Vec<Value> {
        let page = self.get(&format!("/jobs/{}/runs", id(&self.ended(job))));
        page["items"].as_array().unwrap().iter().map(|run| self.get(&format!("/runs/{}", id(run)))).collect()
    }

    #[track_caller]
    pub fn run(&self, job: Value) -> Value {
        self.runs_of(&self.create("/jobs", job)).remove(0)
    }

    pub fn awaited_approval(&self) -> Value {
        let mut approval = Value::Null;
        eventually("a run to ask", || {
            approval = self.get("/approvals?state=pending")["items"][0].clone();
            approval.is_object()
        });
        approval
    }
}
