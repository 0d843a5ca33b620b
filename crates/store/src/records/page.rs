//! Lists that are read a page at a time, each page starting after the last one's key.

use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

use crate::query::{Query, query};
use crate::{Result, Store};

#[derive(Debug, Clone)]
pub struct Paging {
    pub limit: usize,
    /// The `next` of the page before.
    pub cursor: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Page<T> {
    pub items: Vec<T>,
    /// The `cursor` of the next page. It is null on the last.
    pub next: Option<String>,
}

impl<T> Page<T> {
    /// `items` holds one more than the limit if there is another page.
    pub fn new(mut items: Vec<T>, paging: &Paging, key: impl Fn(&T) -> String) -> Self {
        let has_more = items.len() > paging.limit;
        items.truncate(paging.limit);
        Self { next: items.last().filter(|_| has_more).map(key), items }
    }

    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Page<U> {
        Page { items: self.items.into_iter().map(convert).collect(), next: self.next }
    }
}

/// A `SELECT` with only the conditions that were asked for, so that the database picks the index for them.
pub(super) struct Select {
    sql: String,
    values: Vec<String>,
}

pub(super) enum Order {
    Rising(&'static str),
    Falling(&'static str),
}

impl Select {
    /// `sql` ends in a `WHERE` clause, in which `$1` is the tenant.
    pub fn new(sql: impl Into<String>, tenant: &str) -> Self {
        Self { sql: sql.into(), values: vec![tenant.into()] }
    }

    /// Each `?` in the condition stands for the value.
    pub fn with(mut self, condition: &str, value: Option<&str>) -> Self {
        let Some(value) = value else { return self };
        self.values.push(value.into());
        let condition = condition.replace('?', &format!("${}", self.values.len()));
        self.and(Some(&condition))
    }

    pub fn and(mut self, condition: Option<&str>) -> Self {
        self.sql.extend(condition.map(|condition| format!(" AND ({condition})")));
        self
    }

    pub fn ending(self, rest: &str) -> Query {
        self.values.into_iter().fold(query(format!("{} {rest}", self.sql)), Query::bind)
    }

    pub async fn page<T: DeserializeOwned>(
        self,
        store: &Store,
        order: Order,
        paging: &Paging,
        key: fn(&T) -> String,
    ) -> Result<Page<T>> {
        let (column, after, direction) = match order {
            Order::Rising(column) => (column, '>', "ASC"),
            Order::Falling(column) => (column, '<', "DESC"),
        };
        let select = self.with(&format!("{column} {after} ?"), paging.cursor.as_deref());
        let statement = select.ending(&format!("ORDER BY {column} {direction} LIMIT {}", paging.limit + 1));
        Ok(Page::new(statement.all(&store.pool).await?, paging, key))
    }
}
