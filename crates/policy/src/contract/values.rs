//! The small values of a contract, as people write them.

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;
use std::time::Duration;

use jiff::{SignedDuration, Timestamp, civil, tz::TimeZone};
use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, IntoDeserializer, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::VERSION;

/// Reads and writes types as text, through their `FromStr` and `Display`.
macro_rules! as_text {
    ($($name:ty),+) => {$(
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )+};
}
pub(super) use as_text;

as_text!(crate::OriginPattern, crate::AddressRange, Period, Rate, RunName);

/// An enum of words, which are read in any letter case.
macro_rules! words {
    ($(#[$about:meta])* $name:ident { $($(#[$meaning:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$about])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
        pub enum $name {
            $($(#[$meaning])* #[serde(rename = $word)] $variant,)+
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                match String::deserialize(deserializer)?.trim().to_lowercase().as_str() {
                    $($word => Ok(Self::$variant),)+
                    other => Err(D::Error::unknown_variant(other, &[$($word),+])),
                }
            }
        }
    };
}

words!(
    /// From the mildest to the strictest.
    Decision {
        Allow = "allow",
        Approve = "approve",
        /// It is not sent, and the run goes on.
        Drop = "drop",
        Deny = "deny",
    }
);
words!(Mode {
    Enforce = "enforce",
    /// What would be refused is only reported.
    Record = "record",
});
words!(NewOrigins { Ask = "ask", Deny = "deny", });
words!(Captcha { Ignore = "ignore", Stop = "stop", });

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub struct Version(u32);

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        match number {
            0 => Err("versions start at 1".into()),
            _ if number > VERSION => Err(format!("version {number} needs a newer Surefoot; this one reads {VERSION}")),
            _ => Ok(Self(number)),
        }
    }
}

/// Names of the scopes that tokens may have.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Scopes(pub Vec<String>);

impl Scopes {
    pub const KNOWN: [&str; 4] = ["browser:read", "browser:write", "api:read", "ticket:create"];
}

impl TryFrom<Vec<String>> for Scopes {
    type Error = String;

    fn try_from(names: Vec<String>) -> Result<Self, String> {
        let names: Vec<_> = names.iter().map(|name| name.trim().to_lowercase()).collect();
        for (index, name) in names.iter().enumerate() {
            if !Self::KNOWN.contains(&name.as_str()) {
                return Err(format!("unknown scope `{name}`, expected one of `{}`", Self::KNOWN.join("`, `")));
            } else if names[..index].contains(name) {
                return Err(format!("the scope {name} is there twice"));
            }
        }
        if names.is_empty() { Err("name at least one scope".into()) } else { Ok(Self(names)) }
    }
}

/// Becomes part of file names.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RunName(String);

impl FromStr for RunName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_plain =
            (1..=64).contains(&text.len()) && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        is_plain.then(|| Self(text.into())).ok_or("write up to 64 letters, digits, `-` and `_`")
    }
}

impl fmt::Display for RunName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Period(pub Duration);

impl FromStr for Period {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let duration = text.trim().to_lowercase().parse::<SignedDuration>().ok().filter(SignedDuration::is_positive);
        duration.map(|it| Self(it.unsigned_abs())).ok_or("write a duration such as \"90s\", \"5m\" or \"2h\"")
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:#}", SignedDuration::try_from(self.0).unwrap_or(SignedDuration::MAX))
    }
}

/// At most `count` requests in any stretch of `period`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rate {
    pub count: usize,
    pub period: Duration,
}

impl FromStr for Rate {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let rate = text.split_once('/').and_then(|(count, unit)| {
            let seconds = match unit.trim().to_lowercase().as_str() {
                "s" | "sec" | "second" => 1,
                "m" | "min" | "minute" => 60,
                _ => return None,
            };
            let count = count.trim().parse().ok().filter(|count| *count > 0)?;
            Some(Self { count, period: Duration::from_secs(seconds) })
        });
        rate.ok_or("write a rate such as \"20/s\" or \"300/min\"")
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.count, if self.period.as_secs() == 1 { "s" } else { "min" })
    }
}

/// A TOML date or time, or the same in quotes. Without an offset it is in UTC, and a date lasts to its end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Expiry(pub Timestamp);

impl<'de> Deserialize<'de> for Expiry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = match toml::Value::deserialize(deserializer)? {
            toml::Value::String(text) => text.trim().to_owned(),
            toml::Value::Datetime(time) => time.to_string(),
            _ => String::new(),
        };
        let local = || match text.contains(':') {
            true => text.parse::<civil::DateTime>().ok(),
            false => text.parse::<civil::Date>().ok().map(|date| date.at(23, 59, 59, 0)),
        };
        let time = text.parse().ok().or_else(|| TimeZone::UTC.to_timestamp(local()?).ok());
        time.map(Self).ok_or_else(|| D::Error::custom("write a date such as 2027-03-31 or 2027-03-31T18:00:00Z"))
    }
}

impl Serialize for Expiry {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// A list, or one text that stands for a list of one.
pub(super) fn one_or_many<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    struct Either<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Either<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a string or a list of strings")
        }

        fn visit_str<E: Error>(self, text: &str) -> Result<Vec<T>, E> {
            T::deserialize(text.into_deserializer()).map(|one| vec![one])
        }

        fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Vec<T>, A::Error> {
            Vec::deserialize(SeqAccessDeserializer::new(items))
        }
    }
    deserializer.deserialize_any(Either(PhantomData))
}
