//! Statements that suit both databases, with their rows read through serde.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};
use sqlx::any::{AnyArguments, AnyRow, AnyTypeInfoKind};
use sqlx::{Any, AnyExecutor, AssertSqlSafe, Column, Row, ValueRef};

use crate::{Error, Result};

/// `sql` names its parameters `$1`, `$2` and so on, and holds no text of a user's.
pub(crate) fn query(sql: impl Into<String>) -> Query {
    Query(sqlx::query(AssertSqlSafe(sql.into())))
}

pub(crate) struct Query(sqlx::query::Query<'static, Any, AnyArguments>);

impl Query {
    pub fn bind(self, value: impl Parameter) -> Self {
        value.add_to(self)
    }

    /// Returns how many rows it changed.
    pub async fn run<'c>(self, database: impl AnyExecutor<'c>) -> Result<u64> {
        Ok(self.0.execute(database).await?.rows_affected())
    }

    /// Each column fills the field of its name. One named `x_json` is parsed, and fills `x`.
    pub async fn all<'c, T: DeserializeOwned>(self, database: impl AnyExecutor<'c>) -> Result<Vec<T>> {
        self.rows(database).await?.into_iter().map(record).collect()
    }

    pub async fn optional<'c, T: DeserializeOwned>(self, database: impl AnyExecutor<'c>) -> Result<Option<T>> {
        Ok(self.all(database).await?.into_iter().next())
    }

    /// The only column of each row. PostgreSQL's sums and averages need a `CAST`.
    pub async fn column<'c, T: DeserializeOwned>(self, database: impl AnyExecutor<'c>) -> Result<Vec<T>> {
        let cells = self.rows(database).await?.into_iter().flatten();
        cells.map(|(name, value)| Ok(serde_json::from_value(field(name, value)?.1)?)).collect()
    }

    pub async fn scalar<'c, T: DeserializeOwned>(self, database: impl AnyExecutor<'c>) -> Result<Option<T>> {
        Ok(self.column(database).await?.into_iter().next())
    }

    /// The columns as they are stored.
    pub async fn rows<'c>(self, database: impl AnyExecutor<'c>) -> Result<Vec<Map<String, Value>>> {
        self.0.fetch_all(database).await?.iter().map(cells).collect()
    }
}

pub(crate) fn cells(row: &AnyRow) -> Result<Map<String, Value>> {
    let cell = |index: usize| -> Result<Value> {
        let value = row.try_get_raw(index)?;
        Ok(match value.type_info().kind() {
            _ if value.is_null() => Value::Null,
            AnyTypeInfoKind::Text => row.try_get::<String, _>(index)?.into(),
            AnyTypeInfoKind::Double => row.try_get::<f64, _>(index)?.into(),
            AnyTypeInfoKind::Bool => i64::from(row.try_get::<bool, _>(index)?).into(),
            _ => row.try_get::<i64, _>(index)?.into(),
        })
    };
    row.columns().iter().map(|column| Ok((column.name().to_owned(), cell(column.ordinal())?))).collect()
}

fn record<T: DeserializeOwned>(cells: Map<String, Value>) -> Result<T> {
    let fields = cells.into_iter().map(|(name, value)| field(name, value)).collect::<Result<_>>()?;
    Ok(serde_json::from_value(Value::Object(fields))?)
}

fn field(column: String, value: Value) -> Result<(String, Value), Error> {
    Ok(match (column.strip_suffix("_json"), value) {
        (Some(name), Value::String(text)) => (name.into(), serde_json::from_str(&text)?),
        (Some(name), value) => (name.into(), value),
        (None, value) => (column, value),
    })
}

/// For a `bool` field, whose column holds 0 or 1.
pub(crate) fn truth<'de, D: Deserializer<'de>>(deserializer: D) -> Result<bool, D::Error> {
    Ok(i64::deserialize(deserializer)? != 0)
}

/// Binds a value to a column whose name ends in `_json`.
pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("records are plain data")
}

pub(crate) trait Parameter {
    fn add_to(self, query: Query) -> Query;
}

impl Parameter for Option<&str> {
    /// PostgreSQL's text cannot hold NUL.
    fn add_to(self, query: Query) -> Query {
        Query(query.0.bind(self.map(|text| text.replace('\0', "\u{fffd}"))))
    }
}

impl Parameter for Option<i64> {
    fn add_to(self, query: Query) -> Query {
        Query(query.0.bind(self))
    }
}

impl Parameter for Option<f64> {
    fn add_to(self, query: Query) -> Query {
        Query(query.0.bind(self))
    }
}

macro_rules! parameters {
    ($($type:ty: |$value:ident| $converted:expr;)*) => {$(
        impl Parameter for $type {
            fn add_to(self, query: Query) -> Query {
                let $value = self;
                query.bind($converted)
            }
        }
    )*};
}

parameters! {
    &str: |text| Some(text);
    &String: |text| text.as_str();
    String: |text| text.as_str();
    &Option<String>: |text| text.as_deref();
    i64: |number| Some(number);
    u32: |number| i64::from(number);
    bool: |truth| i64::from(truth);
}
