//! What an action asks of one parameter.

use serde::{Deserialize, Serialize};
use toml::Value;

use super::pattern::{Fit, Names, Pattern};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Value")]
pub enum Condition {
    OneOf(Vec<Pattern>),
    NoneOf(Vec<Pattern>),
    Between { min: Option<f64>, max: Option<f64> },
}

impl Condition {
    pub(crate) fn fit(&self, value: &str, names: &Names) -> Fit {
        let best = |patterns: &[Pattern]| patterns.iter().map(|one| fit(one, value, names)).max().unwrap_or(Fit::No);
        match self {
            Self::OneOf(patterns) => best(patterns),
            Self::NoneOf(patterns) => best(patterns).opposite(),
            Self::Between { min, max } => plain_number(value).map_or(Fit::Maybe, |number| {
                (min.is_none_or(|min| number >= min) && max.is_none_or(|max| number <= max)).into()
            }),
        }
    }

    pub(crate) fn when_absent(&self) -> Fit {
        matches!(self, Self::NoneOf(_)).into()
    }

    pub(crate) fn patterns(&self) -> &[Pattern] {
        match self {
            Self::OneOf(patterns) | Self::NoneOf(patterns) => patterns,
            Self::Between { .. } => &[],
        }
    }
}

/// A server may trim a value, fold its case, or cast it to a number or a truth value.
fn fit(pattern: &Pattern, value: &str, names: &Names) -> Fit {
    Fit::graded(pattern.matches(value, names), || {
        let value = value.trim().to_lowercase();
        let casts_alike = |wanted: &str| match wanted {
            "true" => value != "false",
            "false" => value != "true",
            _ => wanted
                .parse::<f64>()
                .is_ok_and(|wanted| plain_number(&value).is_none_or(|it| it.trunc() == wanted.trunc())),
        };
        pattern.resembles(&value, names) || matches!(pattern.parts(names).as_slice(), [only] if casts_alike(only))
    })
}

/// None for anything but digits, a sign and a point, since servers cast `7x`, `0x7` and `7,000` as they please.
fn plain_number(value: &str) -> Option<f64> {
    value.parse().ok().filter(|_| !value.contains(char::is_alphabetic))
}

impl TryFrom<Value> for Condition {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let Value::Table(mut table) = value else { return patterns(value).map(Self::OneOf) };
        if let Some(key) = table.keys().find(|key| !["not", "min", "max"].contains(&key.as_str())) {
            return Err(format!(
                "unknown field `{key}`, expected `not`, `min` or `max`; a parameter's name with dots goes in quotes"
            ));
        }
        let bound = |value: Option<Value>| match value {
            None => Ok(None),
            Some(Value::Integer(number)) => Ok(Some(number as f64)),
            Some(Value::Float(number)) if number.is_finite() => Ok(Some(number)),
            Some(_) => Err("`min` and `max` are numbers"),
        };
        match (table.remove("not"), bound(table.remove("min"))?, bound(table.remove("max"))?) {
            (Some(values), None, None) => patterns(values).map(Self::NoneOf),
            (None, Some(min), Some(max)) if min > max => Err("`min` is greater than `max`".into()),
            (None, min, max) if min.or(max).is_some() => Ok(Self::Between { min, max }),
            _ => Err("write either `not`, or `min` and `max`".into()),
        }
    }
}

fn patterns(value: Value) -> Result<Vec<Pattern>, String> {
    let pattern = |value| match value {
        Value::String(text) => text.parse(),
        Value::Integer(number) => number.to_string().parse(),
        Value::Float(number) => number.to_string().parse(),
        Value::Boolean(truth) => truth.to_string().parse(),
        _ => Err("write a string, a number, true or false, or a list of them".to_owned()),
    };
    match value {
        Value::Array(values) if values.is_empty() => Err("the list is empty".into()),
        Value::Array(values) => values.into_iter().map(pattern).collect(),
        one => Ok(vec![pattern(one)?]),
    }
}
