//! The answer to a call.

use serde_json::Value;
use surefoot_journey::api::AnswerTest;

use crate::evidence::shortened;

const MAX_SHOWN: usize = 1000;

pub(crate) struct Answer {
    pub origin: String,
    pub text: String,
}

impl Answer {
    /// `path` is such as `users[0].name` or `users.0.name`. Without one, it is all of the text.
    fn value(&self, path: Option<&str>) -> Result<Value, String> {
        let Some(path) = path else { return Ok(self.text.trim().into()) };
        let mut value =
            serde_json::from_str(&self.text).map_err(|_| format!("the answer is not JSON: {}", self.text))?;
        let keys = path.strip_prefix("$.").unwrap_or(path).split(['.', '[', ']']);
        for key in keys.filter(|key| !key.is_empty()) {
            let inner = match &mut value {
                Value::Array(items) => key.parse().ok().and_then(|index: usize| items.get_mut(index)),
                other => other.get_mut(key),
            };
            let Some(inner) = inner.map(Value::take) else {
                return Err(format!("the answer has no \"{path}\": there is no \"{key}\" in {}", outline(&value)));
            };
            value = inner;
        }
        Ok(value)
    }

    pub fn text_at(&self, path: Option<&str>) -> Result<String, String> {
        self.value(path).map(as_text)
    }

    /// The error says what is there instead.
    pub fn check(&self, path: Option<&str>, test: AnswerTest, expected: &str) -> Result<(), String> {
        let value = self.value(path)?;
        let structured = || match &value {
            Value::String(text) if path.is_none() => serde_json::from_str(text).unwrap_or(value.clone()),
            _ => value.clone(),
        };
        let holds = match test {
            AnswerTest::Is => is(&value, expected) || is(&structured(), expected),
            AnswerTest::Contains | AnswerTest::Lacks => {
                (contains(&value, expected) || contains(&structured(), expected)) == (test == AnswerTest::Contains)
            }
            AnswerTest::HasItems => match structured() {
                Value::Array(items) if items.len().to_string() == expected.replace(',', "") => true,
                Value::Array(items) => return Err(format!("it has {}", items.len())),
                other => return Err(format!("it is no list, but {}", outline(&other))),
            },
        };
        if holds { Ok(()) } else { Err(format!("it is {value}")) }
    }
}

fn as_text(value: Value) -> String {
    if let Value::String(text) = value { text } else { value.to_string() }
}

/// Text must be the same. Anything else is compared as JSON, so that spacing and `1.0` do not matter.
fn is(value: &Value, expected: &str) -> bool {
    match (value, serde_json::from_str::<Value>(expected)) {
        (Value::String(text), _) => text == expected,
        (Value::Number(a), Ok(Value::Number(b))) if a.is_f64() || b.is_f64() => a.as_f64() == b.as_f64(),
        (_, expected) => expected.is_ok_and(|expected| expected == *value),
    }
}

/// Looks in each text and name, so that the way in which the server escapes them does not matter.
fn contains(value: &Value, part: &str) -> bool {
    match value {
        Value::String(text) => text.contains(part),
        Value::Array(items) => items.iter().any(|item| contains(item, part)),
        Value::Object(fields) => fields.iter().any(|(name, field)| name.contains(part) || contains(field, part)),
        other => other.to_string().contains(part),
    }
}

/// Its shape, without values, which may be secrets that no step has named yet.
fn outline(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("a list of {}", items.len()),
        Value::Object(fields) => {
            shortened(&format!("{{{}}}", fields.keys().cloned().collect::<Vec<_>>().join(", ")), MAX_SHOWN)
        }
        Value::String(_) => "a text".into(),
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::AnswerTest::*;
    use super::*;

    fn answer() -> Answer {
        let text = r#"{"users": [{"id": 9007199254740993, "name": "Ad\u00e9", "due": 1.50, "boss": null}]}"#;
        Answer { origin: String::new(), text: text.into() }
    }

    #[test]
    fn a_path_leads_into_the_json() {
        assert_eq!(answer().text_at(Some("users[0].id")).unwrap(), "9007199254740993");
        assert_eq!(answer().text_at(Some("$.users.0.name")).unwrap(), "Adé");
        assert!(answer().text_at(Some("users.1.id")).unwrap_err().ends_with("no \"1\" in a list of 1"));
    }

    #[test]
    fn checks_hold_and_fail() {
        for (path, test, right, wrong) in [
            (Some("users.0.name"), Is, "Adé", "adé"),
            (Some("users.0.id"), Is, "9007199254740993", "9007199254740992"),
            (Some("users.0.due"), Is, "1.5", "1"),
            (Some("users.0.boss"), Is, "null", ""),
            (Some("users"), HasItems, "1", "0"),
            (None, Contains, "Adé", "Bob"),
            (None, Lacks, "Bob", "Adé"),
        ] {
            assert_eq!(answer().check(path, test, right), Ok(()));
            assert!(answer().check(path, test, wrong).is_err(), "{path:?} {wrong}");
        }
    }
}
