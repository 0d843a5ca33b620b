//! Routes, and the responses that a test waits for.

use std::sync::LazyLock;

use super::{Reader, no_step};
use crate::Result;
use crate::draft::Source;
use crate::syntax::{Expr, Function, Pattern};
use crate::value::{Closure, Event, Value, argument};
use crate::words::{Wanted, quoted};

impl Reader<'_> {
    /// `requests to "/api/x"`
    fn requests(&mut self, address: &Value) -> Result<String> {
        let wanted = if let Value::Text(glob) = address { Wanted::from_glob(glob) } else { address.wanted() }?;
        self.note("A step about requests applies to every address that contains its text.");
        let has_app = self.test.draft.origin.is_some();
        Ok(format!("requests to {}", quoted(&if has_app { self.address(&wanted.text) } else { wanted.text })?))
    }

    pub(super) fn route(&mut self, address: &Value, handler: &Closure) -> Result<Value> {
        let requests = self.requests(address)?;
        let (method, arguments) = self.only_call(handler).ok_or("a step can only stub or fail a request")?;
        match (method.as_str(), argument(&arguments?, 0)) {
            ("abort", _) => self.step(format!("Fail {requests}")),
            ("continue", Value::Nothing) => self.step(format!("Restore {requests}")),
            ("fulfill", answer) => {
                answer.only_keys(&["status", "body", "json", "contentType"])?;
                let body = match (answer.get("json"), answer.get("body")) {
                    (Some(json), _) => super::api::json(json)?,
                    (None, body) => body.map_or(Ok(String::new()), Value::text)?,
                };
                self.stub(&requests, answer.get("status").map_or(Ok(200.0), Value::number)?, &body)
            }
            _ => Err(no_step(&method)),
        }
    }

    pub(super) fn unroute(&mut self, address: &Value) -> Result<Value> {
        self.requests(address).and_then(|requests| self.step(format!("Restore {requests}")))
    }

    pub(super) fn stub(&mut self, requests: &str, status: f64, body: &str) -> Result<Value> {
        let start = format!("Stub {requests} with status {status}");
        if body.is_empty() { self.step(start) } else { self.step_ending_in(start + " and", body, Source::Other) }
    }

    pub(super) fn set_offline(&mut self, offline: bool) -> Result<Value> {
        let is_restored = self.test.draft.items.last().is_some_and(|item| item.sentence == "Restore the network");
        match offline {
            true => self.step("Go offline"),
            false if is_restored => Ok(Value::Nothing),
            false => self.step("Go online"),
        }
    }

    pub(super) fn pending_response(&mut self, test: &Value) -> Result<Value> {
        let Value::Function(test) = test else { return Err(NO_METHOD.into()) };
        let claim = self.in_frame(test.frame, |reader| reader.request_claim(&test.function))?;
        Ok(Value::Pending(Event::Response(format!("Expect {claim}"))))
    }

    /// `a POST request to "/x" to answer 201`, from a function that tests a response for these.
    pub(super) fn request_claim(&mut self, test: &Function) -> Result<String> {
        static PARTS: LazyLock<[Pattern; 3]> = LazyLock::new(|| {
            ["$r.request().method() === $method", "$r.url().includes($part)", "$r.status() === $status"]
                .map(Pattern::new)
        });
        const REFUSAL: &str = "a step knows a request by its method, a part of its address and its status";
        let mut waiting = vec![test.only_expression().ok_or(REFUSAL)?];
        let mut found = [None, None, None];
        while let Some(condition) = waiting.pop() {
            if let Expr::Operation("&&", both) = condition {
                waiting.extend(both);
                continue;
            }
            let part =
                PARTS.iter().enumerate().find_map(|(index, pattern)| Some((index, pattern.holes(condition)?[1])));
            let (index, operand) = part.filter(|(index, _)| found[*index].is_none()).ok_or(REFUSAL)?;
            found[index] = Some(self.value(operand)?);
        }
        let [Some(method), Some(part), status] = found else { return Err(NO_METHOD.into()) };
        let status = status.map(|status| status.numeral()).transpose()?.map(|status| format!(" to answer {status}"));
        Ok(format!("a {} request to {}{}", method.numeral()?, quoted(&part.text()?)?, status.unwrap_or_default()))
    }
}

const NO_METHOD: &str = "a step that expects a request needs its method, as in: Expect a POST request to \"/api/x\"";
