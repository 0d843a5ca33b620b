//! YAML with every scalar kept as it was typed, so that `007` and `1.50` reach a form unchanged.

use std::fmt;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

/// A tree of strings, lists, maps and nulls.
pub(crate) fn parse(text: &str) -> Result<Value, serde_saphyr::Error> {
    // The first pass learns the shape. The second asks for text wherever that has a scalar.
    let shape: Value = serde_saphyr::from_str(text)?;
    serde_saphyr::with_deserializer_from_str(text, |deserializer| AsTyped(&shape).deserialize(deserializer))
}

/// Undoes what a word processor does to YAML: curly quotes around a value, no-break spaces and tabs for indents.
pub(crate) fn straightened(text: &str) -> String {
    let straighten = |line: &str| {
        let body = line.trim_start();
        let mut result = line[..line.len() - body.len()].replace('\t', "  ").replace('\u{a0}', " ");
        let mut quote = None;
        for (at, c) in body.char_indices() {
            let rest = body[at + c.len_utf8()..].trim_start();
            let (starts_value, ends_value) = (
                result.trim_end().ends_with([':', '[', ',', '-']),
                rest.is_empty() || rest.starts_with([',', ']', '}']),
            );
            match (quote, c) {
                (None, '“' | '‘' | '"' | '\'') if starts_value => {
                    quote = Some(c);
                    result.push(if c.is_ascii() { c } else { '"' });
                }
                (Some('“'), '”') | (Some('‘'), '’') | (Some('"'), '"') | (Some('\''), '\'') if ends_value => {
                    quote = None;
                    result.push(if c.is_ascii() { c } else { '"' });
                }
                (None, '\u{a0}') => result.push(' '),
                _ => result.push(c),
            }
        }
        result
    };
    text.split('\n').map(straighten).collect::<Vec<_>>().join("\n")
}

struct AsTyped<'a>(&'a Value);

impl<'de> DeserializeSeed<'de> for AsTyped<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        match self.0 {
            Value::Object(_) => deserializer.deserialize_map(self),
            Value::Array(_) => deserializer.deserialize_seq(self),
            Value::Null => IgnoredAny::deserialize(deserializer).map(|_| Value::Null),
            _ => String::deserialize(deserializer).map(Value::String),
        }
    }
}

impl<'de> Visitor<'de> for AsTyped<'_> {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list or a map")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(AsTyped(&self.0[items.len()]))? {
            items.push(item);
        }
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut entries = serde_json::Map::new();
        while let Some(key) = map.next_key::<String>()? {
            let value = map.next_value_seed(AsTyped(&self.0[&key]))?;
            entries.insert(key, value);
        }
        Ok(Value::Object(entries))
    }
}
