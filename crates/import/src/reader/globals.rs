//! Calls of what the file imports, or finds in Node.

use surefoot_journey::variables::{SECRET_PREFIX, UNIQUE, secret_key};

use super::{Reader, no_step};
use crate::syntax::Expr;
use crate::value::{Value, argument};
use crate::{Result, words};

const SECRET_KEY: &str = "SUREFOOT_SECRET_";

impl Reader<'_> {
    pub(super) fn global(&mut self, name: &str, written: &[Expr]) -> Result<Value> {
        match (name, written) {
            // None of these bears on a verdict.
            _ if name.starts_with("console.") => return Ok(Value::Nothing),
            ("test.setTimeout" | "test.slow" | "test.describe.configure", _) => return Ok(Value::Nothing),
            ("expect" | "expect.soft", [subject, ..]) => return Ok(Value::Subject(self.value(subject)?.into(), false)),
            _ if let Some(method) = name.trim_start_matches("context.").strip_prefix("request.") => {
                return self.api_call(method, written);
            }
            _ => {}
        }
        let arguments = self.values(written)?;
        let (first, second) = (argument(&arguments, 0), argument(&arguments, 1));
        match name {
            "test.step" => self.test_step(&first.text()?, &second.closure()?),
            _ if name == "test" || name.starts_with("test.") => self.declare(name, &arguments),
            "expect.poll" => {
                if matches!(second, Value::Object(_)) {
                    self.options(second, &["message", "intervals"])?;
                }
                Ok(Value::Subject(self.follow(&first.closure()?, &[])?.into(), false))
            }
            "expect.configure" => self.options(first, &[]).map(|()| Value::Global("expect".into())),
            "Promise.all" => {
                let results = first.items().iter().map(|pending| self.awaited(pending.clone()));
                Ok(Value::List(results.collect::<Result<_>>()?))
            }
            "require" => Ok(Value::Global(String::new())),
            "String" | "Number" | "Buffer.from" => first.text().map(Value::Text),
            "RegExp" if !words::has_variables(&first.text()?) => first.text().map(Value::Regex),
            "JSON.stringify" => super::api::json(first).map(Value::Text),
            // When an exported test began, which matters only to its helpers.
            "Date.now" | "Map" if self.is_export => Ok(Value::Nothing),
            "Date.now" => {
                self.note(
                    "`{{unique}}` stands for `Date.now()`. It has letters too, and is the same throughout a run.",
                );
                Ok(Value::Text(words::variable(UNIQUE)))
            }
            "join" | "resolve" => self.joined_path(&arguments),
            "chromium.launch" | "firefox.launch" | "webkit.launch" => Ok(Value::Global("browser".into())),
            "browser.newContext" => self.new_context(first).map(|()| Value::Global("context".into())),
            "browser.newPage" => self.new_context(first).and_then(|()| self.first_page()),
            "context.newPage" => self.first_page(),
            "context.close" | "browser.close" => Ok(Value::Nothing),
            _ => match name.strip_prefix("context.") {
                Some(method) => self.context_method(method, &arguments),
                None if name.contains('.') => Err(no_step(name)),
                None => Err(Value::Global(name.into()).instead_of("a function")),
            },
        }
    }

    /// What a page and its context can both do.
    pub(super) fn context_method(&mut self, method: &str, arguments: &[Value]) -> Result<Value> {
        let (first, second) = (argument(arguments, 0), argument(arguments, 1));
        match method {
            "setDefaultTimeout" => {
                self.test.draft.timeout = Some(first.number()? as u64).filter(|ms| *ms > 0);
                Ok(Value::Nothing)
            }
            "setDefaultNavigationTimeout" => Ok(Value::Nothing),
            "setOffline" => self.set_offline(first.bool()?),
            "route" if arguments.len() == 2 => self.route(first, &second.closure()?),
            "unroute" => self.unroute(first),
            "unrouteAll" => self.step("Restore the network"),
            "once" | "on" if first.text()? == "dialog" => self.answer_dialog(&second.closure()?, method == "on"),
            "waitForEvent" => self.options(second, &[]).and_then(|()| super::events::pending(&first.text()?)),
            _ => Err(no_step(method)),
        }
    }

    fn new_context(&mut self, options: &Value) -> Result<()> {
        self.test.contexts += 1;
        if self.test.contexts > 1 {
            Err("for a second person, start their steps with: As \"name\",".into())
        } else {
            self.settings(options)
        }
    }

    /// `process.env.NAME`
    pub(super) fn secret(&mut self, key: &str) -> Result<Value> {
        if key.is_empty() || !key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            return Err("a secret cannot have this name".into());
        }
        let name = format!("{SECRET_PREFIX}{}", key.strip_prefix(SECRET_KEY).unwrap_or(key).to_lowercase());
        if let Some(own) = secret_key(&name).filter(|own| own != key) {
            self.note(format!("The environment variable `{key}` has become a secret, which `{own}` sets."));
        }
        Ok(Value::Text(words::variable(&name)))
    }
}
