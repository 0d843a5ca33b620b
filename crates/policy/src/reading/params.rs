//! A request's parameters as one flat list: `user[role]` and `{"user": {"role": …}}` are both `user.role`.

use super::json::Json;

/// Past these, the parameters count as unreadable.
const MAX_VALUES: usize = 100_000;
const MAX_NAME_BYTES: usize = 512;
const MAX_BYTES: usize = 32 << 20;

#[derive(Debug, Default)]
pub(crate) struct Params {
    pairs: Vec<(String, String)>,
    /// There may be others, which could not be read.
    partial: bool,
    visited: usize,
    bytes: usize,
}

/// What a request has under one name.
#[derive(Default)]
pub(crate) struct Found<'a> {
    /// In any letter case.
    pub values: Vec<&'a str>,
    pub is_spelt_alike: bool,
    /// It is a structure where a plain value is expected, as in `role[$ne]=user`.
    pub has_parts: bool,
}

impl Params {
    pub(super) fn of(sources: &[Json], is_whole: bool) -> Self {
        let mut params = Self { partial: !is_whole, ..Self::default() };
        sources.iter().for_each(|source| params.add("", source));
        params
    }

    pub(super) fn add(&mut self, name: &str, value: &Json) {
        self.visited += 1;
        self.bytes += value.text().map_or(0, str::len);
        if self.is_full() || name.len() > MAX_NAME_BYTES {
            self.partial = true;
            return;
        }
        match value {
            Json::Null if name.is_empty() => {}
            Json::Null => self.pairs.push((name.into(), "null".into())),
            Json::Text(text) => self.pairs.push((name.into(), text.clone())),
            Json::List(items) => items.iter().take(MAX_VALUES + 1).for_each(|item| self.add(name, item)),
            Json::Map(entries) => {
                entries.iter().take(MAX_VALUES + 1).for_each(|(key, item)| self.add(&joined(name, key), item));
            }
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.visited > MAX_VALUES || self.bytes > MAX_BYTES
    }

    pub fn is_whole(&self) -> bool {
        !self.partial
    }

    pub fn pairs(&self) -> &[(String, String)] {
        &self.pairs
    }

    pub fn find(&self, name: &str) -> Found<'_> {
        let name = joined("", name);
        let (wanted, mut found) = (folded(&name), Found::default());
        for (own, value) in &self.pairs {
            if folded(own) == wanted {
                found.values.push(value);
                found.is_spelt_alike |= *own == name;
            } else if own.rmatch_indices('.').any(|(dot, _)| folded(&own[..dot]) == wanted) {
                found.has_parts = true;
            }
        }
        found
    }

    /// The values of `_method`, which PHP also reads from `.method`.
    pub(super) fn overrides(&self) -> impl Iterator<Item = &str> {
        let is_override = |name: &str| ["_method", ".method"].iter().any(|known| name.eq_ignore_ascii_case(known));
        self.pairs.iter().filter(move |(name, _)| is_override(name)).map(|(_, value)| value.as_str())
    }
}

/// Places in a list are left out, so that a rule holds for every item.
pub(super) fn joined(prefix: &str, key: &str) -> String {
    let mut name = prefix.to_owned();
    for part in key.split(['[', ']']).map(str::trim).filter(|part| !part.is_empty()) {
        if name.is_empty() {
            name.push_str(part);
        } else if !part.bytes().all(|byte| byte.is_ascii_digit()) {
            name.extend([".", part]);
        }
    }
    name
}

/// Frameworks bind `is_admin`, `isAdmin` and `is-admin` to the same field.
fn folded(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}
