//! A named action: the requests that count as it, and what becomes of them.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::condition::Condition;
use super::pattern::{Fit, Names, Pattern};
use super::route::Route;
use super::values::{Decision, as_text, one_or_many};
use crate::OriginPattern;
use crate::reading::{Graphql, MESSAGE, Operation, Reading};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    pub decision: Decision,
    /// Empty for any.
    #[serde(default, deserialize_with = "one_or_many")]
    method: Vec<Method>,
    /// Without it, the base URL's.
    origin: Option<OriginPattern>,
    #[serde(default)]
    route: Route,
    #[serde(default)]
    params: BTreeMap<String, Condition>,
    #[serde(default, deserialize_with = "one_or_many")]
    graphql: Vec<GraphqlPattern>,
    /// The text of a message on a socket.
    message: Option<Pattern>,
    /// Overrules what the method suggests, as for a sign-in by POST or a deletion by GET.
    pub writes: Option<bool>,
    /// How often it may happen in a run.
    pub max: Option<u32>,
}

impl Action {
    pub(crate) fn fit(&self, reading: &Reading, operation: &Operation, home: &str, names: &Names) -> Fit {
        let place = self.fit_place(reading, home, names);
        if place == Fit::No {
            return Fit::No;
        }
        let params = self.params.iter().map(|(name, wanted)| self.fit_param(name, wanted, reading, operation, names));
        let rest = [self.fit_method(reading, operation, names), self.fit_graphql(operation, names)];
        params.chain(rest).fold(place, Fit::min)
    }

    /// Whether the request goes where this action says that GraphQL is spoken.
    pub(crate) fn fit_endpoint(&self, reading: &Reading, home: &str, names: &Names) -> Fit {
        if self.graphql.is_empty() { Fit::No } else { self.fit_place(reading, home, names) }
    }

    /// Whether it names a persisted operation by its id, which makes that a known one.
    pub(crate) fn names_persisted(&self, id: &str) -> bool {
        self.graphql.iter().any(|pattern| pattern.kind == "persisted" && pattern.name.to_string() == id)
    }

    pub(crate) fn is_for_persisted(&self) -> bool {
        self.graphql.is_empty() || self.graphql.iter().any(|pattern| pattern.kind == "persisted")
    }

    fn fit_place(&self, reading: &Reading, home: &str, names: &Names) -> Fit {
        let origin = match &self.origin {
            Some(origin) => origin.matches(reading.url).into(),
            None => Fit::graded(reading.origin == home, || true),
        };
        origin.min(self.route.fit(&reading.paths, names))
    }

    fn fit_method(&self, reading: &Reading, operation: &Operation, names: &Names) -> Fit {
        let has = |method: &str| self.method.iter().any(|own| own.0 == method);
        match (&self.message, operation.method == MESSAGE) {
            (Some(pattern), true) => match reading.text {
                Some(text) => Fit::graded(pattern.matches(text, names), || pattern.resembles(text.trim(), names)),
                None => Fit::graded(pattern.is_anything(), || true),
            },
            (Some(_), false) => Fit::No,
            (None, true) => (!self.graphql.is_empty() && self.method.is_empty()).into(),
            (None, false) => Fit::graded(self.method.is_empty() || has(&operation.method), || {
                reading.may_hide_a_method || (operation.method == "HEAD" && has("GET"))
            }),
        }
    }

    fn fit_graphql(&self, operation: &Operation, names: &Names) -> Fit {
        let fits = self.graphql.iter().map(|pattern| pattern.fit(operation.graphql.as_ref(), names));
        fits.max().unwrap_or(Fit::Yes)
    }

    /// A parameter may be given several times and in several places, and the server may take any of them.
    fn fit_param(
        &self,
        name: &str,
        wanted: &Condition,
        reading: &Reading,
        operation: &Operation,
        names: &Names,
    ) -> Fit {
        let in_route = self.route.values(name, &reading.paths, names);
        let found = operation.params.find(name);
        let is_sure = in_route.is_some() || (found.is_spelt_alike && operation.params.is_whole());
        let otherwise = if operation.params.is_whole() { wanted.when_absent() } else { Fit::Maybe };
        let values = in_route.into_iter().flatten().chain(found.values).map(|value| wanted.fit(value, names));
        let doubts = [(!is_sure).then_some(otherwise), found.has_parts.then_some(Fit::Maybe)];
        Fit::across(values.chain(doubts.into_iter().flatten())).unwrap_or(otherwise)
    }

    pub(crate) fn uses(&self, variable: &str) -> bool {
        let of_params = self.params.values().flat_map(Condition::patterns);
        self.route.patterns().chain(of_params).chain(&self.message).any(|pattern| pattern.uses(variable))
    }

    pub(super) fn flaw(&self) -> Option<&'static str> {
        if !self.graphql.is_empty() && self.route == Route::default() {
            Some("it has `graphql`, so it needs the endpoint's `route`")
        } else if self.message.is_some() && !self.method.is_empty() {
            Some("a socket's `message` has no `method`")
        } else {
            None
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let methods: Vec<_> = self.method.iter().map(Method::to_string).collect();
        match &self.message {
            Some(pattern) => write!(f, "message {:?} on ", pattern.to_string())?,
            None if methods.is_empty() => write!(f, "any method ")?,
            None => write!(f, "{} ", methods.join(","))?,
        }
        self.origin.iter().try_for_each(|origin| origin.fmt(f))?;
        self.route.fmt(f)?;
        self.graphql.iter().try_for_each(|pattern| write!(f, ", {pattern}"))?;
        self.params.keys().try_for_each(|name| write!(f, ", by {name}"))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Method(String);

/// `mutation addToCart`, `query *` or `persisted ID`.
#[derive(Debug, Clone, PartialEq, Eq)]
struct GraphqlPattern {
    kind: String,
    name: Pattern,
}

as_text!(Method, GraphqlPattern);

impl FromStr for Method {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // A closed list, so that a slip cannot make a denial that matches nothing.
        const KNOWN: &str = "GET HEAD OPTIONS POST PUT PATCH DELETE QUERY SEARCH REPORT PURGE MERGE LINK UNLINK \
            COPY MOVE LOCK UNLOCK MKCOL PROPFIND PROPPATCH";
        let method = text.trim().to_uppercase();
        match KNOWN.split(' ').any(|known| known == method) {
            true => Ok(Self(method)),
            false => {
                Err(format!("unknown method `{method}`, expected `GET`, `POST`, `PUT`, `PATCH`, `DELETE` or the like"))
            }
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl GraphqlPattern {
    fn fit(&self, graphql: Option<&Graphql>, names: &Names) -> Fit {
        match graphql {
            None => Fit::No,
            Some(Graphql::Persisted(id)) if self.kind == "persisted" => {
                Fit::graded(self.name.matches(id, names), || self.name.resembles(id, names))
            }
            Some(Graphql::Persisted(_) | Graphql::Unknown) => Fit::Maybe,
            Some(Graphql::Field { kind, .. }) if *kind != self.kind => Fit::No,
            // The client chooses the operation's name, so that can only restrict.
            Some(Graphql::Field { field, operation, .. }) => Fit::graded(self.name.resembles(field, names), || {
                operation.as_ref().is_some_and(|name| self.name.resembles(name, names))
            }),
        }
    }
}

impl FromStr for GraphqlPattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (kind, name) = text.trim().split_once(char::is_whitespace).unwrap_or_default();
        let kind = kind.to_lowercase();
        if !["query", "mutation", "subscription", "persisted"].contains(&kind.as_str()) {
            return Err("write \"mutation FIELD\", \"query FIELD\", \"subscription FIELD\" or \"persisted ID\"".into());
        }
        Ok(Self { kind, name: name.trim().parse()? })
    }
}

impl fmt::Display for GraphqlPattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.name)
    }
}
