//! Calls to an API, and checks of their answers.

use std::sync::LazyLock;

use super::assertions::no_expectation;
use super::{Reader, no_step};
use crate::Result;
use crate::draft::Source;
use crate::syntax::{Expr, Pattern};
use crate::value::{AnswerPart, Reading, Value};
use crate::words::{bounded, quoted};

const MAX_JSON_DEPTH: usize = 50;

pub fn part(call: usize, method: &str) -> Result<Value> {
    let part = match method {
        "status" => AnswerPart::Status,
        "ok" => AnswerPart::Succeeded,
        "json" | "text" => AnswerPart::Body(String::new()),
        _ => return Err(no_step(method)),
    };
    Ok(Value::Reading(Reading::Answer(call, part)))
}

pub fn json(value: &Value) -> Result<String> {
    let mut text = String::new();
    write_json(value, 0, &mut text).map(|()| text)
}

fn write_json(value: &Value, depth: usize, text: &mut String) -> Result<()> {
    let string = |text: &str| {
        let part = |part: &str| serde_json::Value::from(part).to_string();
        let parts: Vec<_> = text.split('\0').map(|it| part(it)[1..part(it).len() - 1].to_owned()).collect();
        format!("\"{}\"", parts.join("\0"))
    };
    let (entries, brackets): (Vec<_>, _) = match value {
        _ if depth > MAX_JSON_DEPTH => return Err("the value nests too deeply".into()),
        Value::List(items) => (items.iter().map(|item| (String::new(), item)).collect(), ['[', ']']),
        Value::Object(entries) => (entries.iter().map(|(key, it)| (string(key) + ":", it)).collect(), ['{', '}']),
        scalar => {
            *text += &match scalar {
                Value::Nothing => "null".into(),
                Value::Text(scalar) => string(scalar),
                other => other.text()?,
            };
            return Ok(());
        }
    };
    text.push(brackets[0]);
    for (index, (key, inner)) in entries.into_iter().enumerate() {
        text.extend([if index == 0 { "" } else { "," }, &key]);
        write_json(inner, depth + 1, text)?;
        *text = bounded(std::mem::take(text))?;
    }
    text.push(brackets[1]);
    Ok(())
}

impl Reader<'_> {
    pub(super) fn api_call(&mut self, verb: &str, arguments: &[Expr]) -> Result<Value> {
        if !["fetch", "get", "head", "post", "put", "patch", "delete"].contains(&verb) {
            return Err(no_step(verb));
        }
        let address = self.unescaped(arguments.first().unwrap_or(&Expr::Nothing))?.text()?;
        let options = match arguments.get(1).unwrap_or(&Expr::Nothing) {
            Expr::Object(entries) if entries.iter().all(|(key, _)| key.is_some()) => {
                let entry = |(key, value): &(Option<String>, Expr)| {
                    Ok((key.clone().unwrap_or_default(), self.unescaped(value)?))
                };
                Value::Object(entries.iter().map(entry).collect::<Result<_>>()?)
            }
            other => self.value(other)?,
        };
        self.options(&options, &["method", "headers", "data", "maxRedirects"])?;
        let method = options.get("method").map_or(Ok(verb.replace("fetch", "get")), Value::numeral)?.to_uppercase();
        let mut sentence = format!("Call {method} {}", quoted(&self.address(&address))?);
        for (name, value) in options.get("headers").unwrap_or(&Value::Nothing).entries()? {
            sentence += &format!(" with the header {}", quoted(&format!("{name}: {}", value.text()?))?);
        }
        self.test.calls += 1;
        let source = Source::Call(self.test.calls);
        match options.get("data") {
            Some(Value::Text(body)) => self.step_ending_in(sentence + " with", body, source),
            Some(other) => self.step_ending_in(sentence + " with", &json(other)?, source),
            None => self.add(sentence, None, source),
        }?;
        Ok(Value::Reading(Reading::Answer(self.test.calls, AnswerPart::Response)))
    }

    /// The value without what escapes its variables, since a `Call` step escapes them itself.
    fn unescaped(&mut self, expression: &Expr) -> Result<Value> {
        static ESCAPES: LazyLock<[Pattern; 5]> = LazyLock::new(|| {
            [
                "Buffer.from($it)",
                "segment($it)",
                "jsonValue($it)",
                "encodeURIComponent($it)",
                "JSON.stringify($it).slice(1, -1)",
            ]
            .map(Pattern::new)
        });
        match expression {
            _ if !self.is_export => self.value(expression),
            Expr::Operation("+", parts) => {
                let parts = parts.iter().map(|part| self.unescaped(part)?.text());
                bounded(parts.collect::<Result<_>>()?).map(Value::Text)
            }
            _ if let Some(holes) = ESCAPES.iter().find_map(|escape| escape.holes(expression)) => {
                self.unescaped(holes[0])
            }
            _ => self.value(expression),
        }
    }

    /// `"user.id" in the answer`, with `word` for `in`.
    pub(super) fn answer_part(&self, call: usize, path: &str, word: &str) -> Result<String> {
        match path {
            _ if call != self.test.calls => Err("a step reads only the latest call's answer".into()),
            "" => Ok("the answer".into()),
            _ => Ok(format!("{} {word} the answer", quoted(path)?)),
        }
    }

    pub(super) fn remember_answer(&mut self, call: usize, path: &str, name: &str) -> Result<Value> {
        self.step(format!("Remember {} as {name}", self.answer_part(call, path, "from")?))
    }

    pub(super) fn expect_answer(
        &mut self,
        call: usize,
        part: &AnswerPart,
        negated: bool,
        matcher: &str,
        expected: &Value,
    ) -> Result<Value> {
        let is_true = matcher == "toBeTruthy" || (matcher == "toBe" && matches!(expected, Value::Bool(true)));
        let (path, test) = match (part, matcher, negated) {
            // A call fails by itself on any other status.
            (AnswerPart::Response, "toBeOK", false) => return Ok(Value::Nothing),
            (AnswerPart::Succeeded, _, false) if is_true => return Ok(Value::Nothing),
            (AnswerPart::Status, "toBe" | "toEqual", false) => return self.expect_status(call, &expected.numeral()?),
            (AnswerPart::Body(path), "toHaveLength", false) => {
                let part = self.answer_part(call, path, "in")?;
                return self.step(format!("Expect {part} to have {} items", expected.numeral()?));
            }
            (AnswerPart::Body(path), "toBe" | "toEqual", false) => (path, "to be"),
            (AnswerPart::Body(path), "toContain", false) => (path, "to contain"),
            (AnswerPart::Body(path), "toContain", true) => (path, "not to contain"),
            _ => return Err(no_expectation(matcher, negated)),
        };
        let start = format!("Expect {} {test}", self.answer_part(call, path, "in")?);
        self.step_ending_in(start, &expected.text().or_else(|_| json(expected))?, Source::Other)
    }

    fn expect_status(&mut self, call: usize, status: &str) -> Result<Value> {
        let made =
            self.test.draft.items.iter_mut().rfind(|item| matches!(item.source, Source::Call(own) if own == call));
        let made = made.ok_or("the status of a call is checked once, in its step")?;
        let mut checked = made.clone();
        checked.sentence = match made.sentence.strip_suffix(" with:") {
            Some(start) => format!("{start} expecting {status} with:"),
            None => format!("{} and expect {status}", made.sentence),
        };
        checked.source = Source::Other;
        checked.check()?;
        *made = checked;
        Ok(Value::Nothing)
    }
}
