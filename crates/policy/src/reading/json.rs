//! JSON that keeps a key which is given twice. Forms and queries are read into it too.

use std::fmt;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use url::form_urlencoded;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Json {
    Null,
    /// A string, a number or a truth value.
    Text(String),
    List(Vec<Json>),
    Map(Vec<(String, Json)>),
}

impl Json {
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)).ok()
    }

    /// Some servers also part pairs at `;`, so those count as well.
    pub fn of_form(bytes: &[u8]) -> Self {
        let after_semicolons =
            bytes.split(|byte| *byte == b'&').flat_map(|pair| pair.split(|byte| *byte == b';').skip(1));
        let pairs = [bytes].into_iter().chain(after_semicolons.filter(|pair| pair.contains(&b'=')));
        Self::Map(
            pairs.flat_map(form_urlencoded::parse).map(|(name, text)| (name.into(), Self::Text(text.into()))).collect(),
        )
    }

    /// Skips the framing of Socket.IO and SignalR. The items of a list get their places as names.
    pub fn of_message(text: &str) -> Option<Self> {
        let Some(start) = text.find(['{', '[']) else { return Some(Self::Null) };
        Some(match Self::parse(text[start..].trim_end_matches('\u{1e}').as_bytes())? {
            Self::List(items) => {
                Self::Map(items.into_iter().enumerate().map(|(at, item)| (at.to_string(), item)).collect())
            }
            other => other,
        })
    }

    /// Each value of the key, which some servers read in any letter case.
    pub fn get<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a Json> {
        let entries = if let Self::Map(entries) = self { entries.as_slice() } else { &[] };
        entries.iter().filter(move |(own, _)| own.eq_ignore_ascii_case(key)).map(|(_, value)| value)
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The value, or the JSON that it holds as text.
    pub fn unwrapped(&self) -> Self {
        self.text().and_then(|text| Self::parse(text.as_bytes())).unwrap_or_else(|| self.clone())
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Any)
    }
}

struct Any;

impl<'de> Visitor<'de> for Any {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E: Error>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Json, E> {
        Ok(Json::Text(value.to_string()))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Json, E> {
        Ok(Json::Text(value.to_string()))
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Json, E> {
        Ok(Json::Text(value.to_string()))
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Json, E> {
        Ok(Json::Text(value.to_string()))
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<Json, E> {
        Ok(Json::Text(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Json, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Json::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Json, A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose()).collect::<Result<_, _>>().map(Json::Map)
    }
}
