//! A loopback server in the place of an OpenAI-compatible model.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::project::Project;

pub struct Model {
    pub url: String,
    requests: Arc<Mutex<Vec<Value>>>,
}

/// All that the messages of a request say.
pub fn told(request: &Value) -> String {
    let messages = request["messages"].as_array().unwrap().iter();
    messages.filter_map(|message| message["content"].as_str()).collect::<Vec<_>>().join("\n")
}

pub fn act(steps: Value) -> Value {
    json!({ "act": { "steps": steps } })
}

pub fn done(checks: Value) -> Value {
    json!({ "expect": { "checks": checks, "done": true } })
}

pub fn sees(text: &str) -> Value {
    done(json!([{ "check": "see", "text": text }]))
}

pub fn click(name: &str) -> Value {
    act(json!([{ "action": "click", "id": format!("@{name}") }]))
}

impl Model {
    /// Gives these replies in turn, and then gives up.
    pub fn saying(replies: Vec<Value>) -> Self {
        let mut replies = replies.into_iter();
        Self::new(move |_| replies.next().unwrap_or_else(|| json!({ "give_up": { "reason": "no more to say" } })))
    }

    /// A reply is `{TOOL: ARGUMENTS}`, or `{"status": N}`. In it, `"@Save"` is the latest id shown for that name.
    pub fn new(mut reply: impl FnMut(&Value) -> Value + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let model = Self { url: format!("http://{}/v1", listener.local_addr().unwrap()), requests: Arc::default() };
        let requests = model.requests.clone();
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let mut reader = BufReader::new(&stream);
                let head = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
                let length = |line: String| line.to_lowercase().strip_prefix("content-length:")?.trim().parse().ok();
                let length = head.filter_map(length).last().unwrap();
                let request: Value = serde_json::from_reader(reader.take(length)).unwrap();
                requests.lock().unwrap().push(request.clone());
                let (status, body) = completion(reply(&request), &told(&request));
                let head = format!("HTTP/1.1 {status} -\r\nConnection: close\r\nContent-Length: {}", body.len());
                let _ = write!(stream, "{head}\r\n\r\n{body}");
            }
        });
        model
    }

    pub fn table(&self, name: &str) -> String {
        format!("[planners.{name}]\nprovider = 'openai-compatible'\nmodel = '{name}-1'\nbase_url = '{}'\n", self.url)
    }

    /// Makes it the project's only planner. `more` is the rest of its table.
    pub fn serve(self, project: &Project, more: &str) -> Self {
        project.write("surefoot.toml", self.table("local") + more);
        self
    }

    pub fn requests(&self) -> Vec<Value> {
        self.requests.lock().unwrap().clone()
    }

    pub fn told(&self) -> String {
        self.requests().iter().map(told).collect()
    }
}

fn completion(mut reply: Value, told: &str) -> (u64, String) {
    if let Some(status) = reply["status"].as_u64() {
        return (status, json!({ "error": { "message": reply["message"] } }).to_string());
    }
    with_ids(&mut reply, told);
    let call = |(name, arguments): (&String, &Value)| json!({ "id": name, "type": "function", "function": { "name": name, "arguments": arguments.to_string() } });
    let calls: Value = reply.as_object().unwrap().iter().map(call).collect();
    let choice = json!({ "finish_reason": "tool_calls", "message": { "role": "assistant", "tool_calls": calls } });
    (200, json!({ "choices": [choice], "usage": { "prompt_tokens": 1000, "completion_tokens": 20 } }).to_string())
}

fn with_ids(value: &mut Value, told: &str) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| with_ids(item, told)),
        Value::Object(fields) => fields.values_mut().for_each(|field| with_ids(field, told)),
        Value::String(text) if text.starts_with('@') => {
            let named = format!(" \"{}\"", &text[1..]);
            let id = |(at, _)| told[..at].rsplit_once('#')?.1.parse::<u32>().ok();
            *value = told.rmatch_indices(&named).find_map(id).unwrap_or(9999).into();
        }
        _ => {}
    }
}
