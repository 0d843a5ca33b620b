//! Puts values into a call, each in the way that keeps it text where it stands.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;
use surefoot_journey::api::{Call, Escape, Template};
use surefoot_journey::variables::{Piece, substitute};
use surefoot_protocol::{CacheMode, Mode, Redirect, Request};
use url::Url;

const COMPONENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

#[derive(Debug, PartialEq)]
pub(crate) enum Unfilled {
    /// A variable without a value.
    Unset(String),
    Unfit(String),
}

type Values<'a> = &'a dyn Fn(&str) -> Option<String>;

/// It follows no redirect, so that neither a write nor a header goes where the journey did not say.
pub(crate) fn request(call: &Call, base: &Url, values: Values) -> Result<Request, Unfilled> {
    let address = filled(call.address(), values)?;
    let url = base.join(&address).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let url = url.ok_or_else(|| Unfilled::Unfit(format!("\"{address}\" is not an http or https address")))?;
    let mut headers = Vec::new();
    for (name, template) in &call.headers {
        let value = substitute(template, values).map_err(Unfilled::Unset)?;
        if value.contains(|c: char| c.is_control() || !c.is_ascii()) {
            return Err(Unfilled::Unfit(format!("the header {name} can hold only printable ASCII")));
        }
        headers.push((name.clone(), value));
    }
    for (name, value) in [("Content-Type", call.media_type()), ("Accept", Some("application/json, */*"))] {
        headers.extend(value.filter(|_| call.header(name).is_none()).map(|value| (name.into(), value.into())));
    }
    Ok(Request {
        method: call.method.clone(),
        // As if its own page had asked: CORS has no say, and a check of `Origin` against forgery passes.
        origin: Some(url.origin().ascii_serialization()),
        url: url.into(),
        headers,
        body: call.content().map(|body| filled(body, values)).transpose()?.map(String::into_bytes),
        mode: Mode::Cors,
        redirect: Redirect::Manual,
        cache: CacheMode::NoStore,
        ..Request::default()
    })
}

fn filled(template: Template, values: Values) -> Result<String, Unfilled> {
    let part = |(piece, escape)| {
        let name = match piece {
            Piece::Text(text) => return Ok(text.to_owned()),
            Piece::Variable(name) => name,
        };
        let value = values(&name).ok_or_else(|| Unfilled::Unset(name.clone()))?;
        let quoted = || Value::from(value.as_str()).to_string();
        Ok(match escape {
            Escape::Segment if matches!(value.as_str(), "" | "." | "..") => {
                return Err(Unfilled::Unfit(format!(
                    "{{{{{name}}}}} is \"{value}\", which would lead to another path"
                )));
            }
            Escape::Segment | Escape::Component => utf8_percent_encode(&value, COMPONENT).to_string(),
            Escape::InJsonString => quoted()[1..quoted().len() - 1].to_owned(),
            Escape::JsonValue if !is_literal(&value) => quoted(),
            Escape::JsonValue | Escape::None => value,
        })
    };
    template.into_iter().map(part).collect()
}

fn is_literal(text: &str) -> bool {
    text == text.trim() && matches!(serde_json::from_str(text), Ok(Value::Null | Value::Bool(_) | Value::Number(_)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn send(url: &str, header: Option<(&str, &str)>, body: &str, value: &str) -> Result<Request, Unfilled> {
        let headers = header.into_iter().map(|(name, value)| (name.into(), value.into())).collect();
        let call = Call { method: "POST".into(), url: url.into(), headers, body: Some(body.into()), status: None };
        request(&call, &"http://app.test".parse().unwrap(), &|_| Some(value.into()))
    }

    #[test]
    fn any_value_stays_text_in_an_address_and_in_json() {
        let alphabet: Vec<_> = "a1 \"\\/?#&=+%{}[],:\n\u{0}é€😀".chars().collect();
        let mut seed = 7u64;
        for _ in 0..500 {
            let mut next = || {
                seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
                alphabet[(seed >> 33) as usize % alphabet.len()]
            };
            let value: String = ['x'].into_iter().chain((0..8).map(|_| next())).collect();
            let sent = send("/users/{{v}}/a?q={{v}}", None, r#"{"a\"": "<{{v}}>", "b": [{{v}}]}"#, &value).unwrap();
            let url = Url::parse(&sent.url).unwrap();
            assert_eq!(url.path_segments().unwrap().count(), 3);
            assert_eq!(url.query_pairs().collect::<Vec<_>>(), [("q".into(), value.as_str().into())]);
            let body: Value = serde_json::from_slice(&sent.body.unwrap()).unwrap();
            assert_eq!(body, serde_json::json!({ "a\"": format!("<{value}>"), "b": [value] }));
        }
    }

    #[test]
    fn only_a_number_or_a_literal_goes_without_quotes() {
        for (value, body) in [("12.5", "[12.5]"), ("true", "[true]"), ("007", "[\"007\"]"), ("1,2", "[\"1,2\"]")] {
            assert_eq!(send("/", None, "[{{v}}]", value).unwrap().body.unwrap(), body.as_bytes());
        }
        let form = Some(("content-type", "application/x-www-form-urlencoded"));
        assert_eq!(send("/", form, "a={{v}}", "1&admin=1").unwrap().body.unwrap(), b"a=1%26admin%3D1");
    }

    #[test]
    fn a_value_that_would_change_the_path_or_add_a_header_is_refused() {
        for value in ["", ".", ".."] {
            assert!(matches!(send("/users/{{v}}", None, "", value), Err(Unfilled::Unfit(_))));
        }
        assert!(matches!(send("/", Some(("X-Name", "{{v}}")), "", "a\r\nX-Admin: 1"), Err(Unfilled::Unfit(_))));
        assert_eq!(send("{{v}}/users", None, "", "http://api.test/v1").unwrap().url, "http://api.test/v1/users");
    }
}
