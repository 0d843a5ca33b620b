//! What a request asks of a GraphQL server: each root field of each operation, in each part of a batch.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use graphql_parser::query::{self, Definition, OperationDefinition, Selection, Value, VariableDefinition};

use super::json::Json;
use super::params::joined;
use super::{MESSAGE, Operation, Params, Reading};

/// A request with more fields, or a larger document, counts as unreadable.
const MAX_FIELDS: usize = 200;
const MAX_DOCUMENT_BYTES: usize = 256 << 10;
/// Where the common servers look for the id of a persisted operation.
const ID_KEYS: [&str; 7] = ["id", "documentId", "doc_id", "queryId", "operationId", "hash", "sha256Hash"];
/// Messages of the two socket protocols that run no operation.
const HOUSEKEEPING: [&str; 6] = ["connection_init", "connection_terminate", "ping", "pong", "complete", "stop"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Graphql {
    Field {
        kind: &'static str,
        field: String,
        operation: Option<String>,
    },
    /// Only the server knows what it does.
    Persisted(String),
    Unknown,
}

type Asked = (Graphql, Params);

impl Reading<'_> {
    /// The operations, on the view that the server speaks GraphQL here.
    pub fn graphql(&self) -> Vec<Operation> {
        let asked = self.asked().unwrap_or_else(|| vec![(Graphql::Unknown, Params::of(&[], false))]);
        let asked: Vec<_> = asked.into_iter().map(|(graphql, params)| (graphql, Arc::new(params))).collect();
        let mut operations = Vec::new();
        for plain in &self.plain {
            let is_carrier = ["POST", MESSAGE].contains(&plain.method.as_str()) && !self.may_hide_a_method;
            let carried = Operation { writes: plain.writes && !is_carrier, ..plain.clone() };
            operations.extend(asked.is_empty().then(|| carried.clone()));
            operations.extend(asked.iter().map(|(graphql, params)| Operation {
                method: plain.method.clone(),
                writes: carried.writes || !matches!(graphql, Graphql::Field { kind: "query" | "subscription", .. }),
                graphql: Some(graphql.clone()),
                params: params.clone(),
            }));
        }
        operations
    }

    /// None if any of it cannot be read.
    fn asked(&self) -> Option<Vec<Asked>> {
        let (query, bodies) = self.sources.split_first()?;
        let method = self.plain[0].method.as_str();
        let mut envelopes = Vec::new();
        if let Some(document) = self.document.filter(|_| bodies.is_empty()) {
            envelopes.push(Json::Map(vec![("query".into(), Json::Text(document.into()))]));
        } else if !self.params().is_whole() {
            return None;
        }
        for body in bodies {
            let inner: Vec<_> = body.get(if method == MESSAGE { "payload" } else { "operations" }).collect();
            let mut types = body.get("type").peekable();
            let is_housekeeping = |kind: &Json| kind.text().is_some_and(|kind| HOUSEKEEPING.contains(&kind));
            if method == MESSAGE && types.peek().is_some() && types.all(is_housekeeping) {
                return Some(Vec::new());
            }
            let own = (inner.is_empty() || (method != MESSAGE && holds_an_operation(body))).then(|| body.clone());
            for envelope in inner.into_iter().map(Json::unwrapped).chain(own) {
                envelopes.extend(if let Json::List(batch) = envelope { batch } else { vec![envelope] });
            }
        }
        if envelopes.is_empty() && !self.plain[0].writes && !holds_an_operation(query) {
            return Some(Vec::new());
        }
        envelopes.extend(envelopes.is_empty().then_some(Json::Null));
        let mut asked = Vec::new();
        for envelope in &envelopes {
            // Servers take each key from the address or from the body, whichever has it.
            read_envelope(&[query, envelope], &mut asked).filter(|()| asked.len() <= MAX_FIELDS)?;
        }
        Some(asked)
    }
}

fn holds_an_operation(envelope: &Json) -> bool {
    ["query", "extensions", "operationName"].iter().chain(&ID_KEYS).any(|key| envelope.get(key).next().is_some())
}

fn read_envelope(sources: &[&Json], asked: &mut Vec<Asked>) -> Option<()> {
    let all = |key| sources.iter().flat_map(move |source| source.get(key)).filter(|value| **value != Json::Null);
    let documents = all("query").map(Json::text).collect::<Option<Vec<_>>>()?;
    let variables: Vec<_> = all("variables").map(Json::unwrapped).collect();
    let extensions: Vec<_> = all("extensions").map(Json::unwrapped).collect();
    let hashes = extensions.iter().flat_map(|it| it.get("persistedQuery")).flat_map(|it| it.get("sha256Hash"));
    let mut ids = ID_KEYS.into_iter().flat_map(all).chain(hashes).map(Json::text).collect::<Option<Vec<_>>>()?;
    if ids.len() + documents.len() > MAX_FIELDS {
        return None;
    }
    let sums: Vec<_> = documents.iter().map(crate::sha256).collect();
    ids.retain(|id| !sums.iter().any(|sum| sum == id));

    let before = asked.len();
    asked.extend(ids.into_iter().map(|id| (Graphql::Persisted(id.into()), Params::of(&variables, true))));
    for document in documents.into_iter().filter(|document| !document.is_empty()) {
        read_document(document, &variables, asked)?;
    }
    (asked.len() > before).then_some(())
}

/// Every operation counts, since `operationName` could choose any of them.
fn read_document(text: &str, variables: &[Json], asked: &mut Vec<Asked>) -> Option<()> {
    let document = (text.len() <= MAX_DOCUMENT_BYTES).then(|| query::parse_query::<&str>(text).ok())??;
    for definition in &document.definitions {
        let Definition::Operation(operation) = definition else { continue };
        let (kind, name, declared, selections) = match operation {
            OperationDefinition::SelectionSet(set) => ("query", None, &[][..], set),
            OperationDefinition::Query(it) => ("query", it.name, &it.variable_definitions[..], &it.selection_set),
            OperationDefinition::Mutation(it) => ("mutation", it.name, &it.variable_definitions[..], &it.selection_set),
            OperationDefinition::Subscription(it) => {
                ("subscription", it.name, &it.variable_definitions[..], &it.selection_set)
            }
        };
        let (mut pending, mut spread) = (vec![selections], HashSet::new());
        while let Some(set) = pending.pop() {
            for selection in &set.items {
                match selection {
                    Selection::InlineFragment(fragment) => pending.push(&fragment.selection_set),
                    Selection::FragmentSpread(it) if spread.insert(it.fragment_name) => {
                        let before = pending.len();
                        pending.extend(document.definitions.iter().filter_map(|definition| match definition {
                            Definition::Fragment(own) if own.name == it.fragment_name => Some(&own.selection_set),
                            _ => None,
                        }));
                        (pending.len() > before).then_some(())?;
                    }
                    Selection::FragmentSpread(_) => {}
                    Selection::Field(_) if asked.len() > MAX_FIELDS => return None,
                    Selection::Field(field) if field.name == "__typename" && kind != "query" => {}
                    Selection::Field(field) => {
                        let mut params = Params::default();
                        for (name, value) in &field.arguments {
                            add_argument(&mut params, name, value, declared, variables);
                        }
                        let operation = name.map(str::to_owned);
                        asked.push((Graphql::Field { kind, field: field.name.into(), operation }, params));
                    }
                }
            }
        }
    }
    Some(())
}

fn add_argument<'a>(
    params: &mut Params,
    name: &str,
    value: &Value<'a, &'a str>,
    declared: &[VariableDefinition<'a, &'a str>],
    variables: &[Json],
) {
    match value {
        _ if params.is_full() => params.add(name, &Json::Null),
        Value::Variable(variable) => {
            let given = variables.iter().filter_map(|source| if let Json::Map(it) = source { Some(it) } else { None });
            let is_given = given.flatten().any(|(own, _)| own == variable);
            variables.iter().flat_map(|source| source.get(variable)).for_each(|value| params.add(name, value));
            let defaults = declared.iter().filter(|own| own.name == *variable && (!is_given || variables.len() > 1));
            defaults.flat_map(|own| &own.default_value).for_each(|value| add_argument(params, name, value, &[], &[]));
        }
        Value::List(items) => items.iter().for_each(|item| add_argument(params, name, item, declared, variables)),
        Value::Object(entries) => {
            entries.iter().for_each(|(key, item)| add_argument(params, &joined(name, key), item, declared, variables));
        }
        Value::String(text) => params.add(name, &Json::Text(text.clone())),
        other => params.add(name, &Json::Text(other.to_string())),
    }
}

impl fmt::Display for Graphql {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Field { kind, field, .. } => write!(f, "{kind} {field}"),
            Self::Persisted(id) => write!(f, "persisted {id}"),
            Self::Unknown => f.write_str("unreadable GraphQL"),
        }
    }
}
