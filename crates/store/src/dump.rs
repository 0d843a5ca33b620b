//! The whole database as lines of JSON, which either kind of database can load.
//!
//! The first line is `{"schema": N}`. Each other is `[table, row]`, with the row's nulls left out.

use std::collections::BTreeMap;
use std::io::Write;

use futures_util::TryStreamExt;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use sqlx::AssertSqlSafe;

use crate::connection::Transaction;
use crate::query::{cells, query};
use crate::schema::{LATEST, tables, too_new};
use crate::{Error, Result, Store};

/// It speaks only of processes that are alive.
const LEFT_OUT: &str = "workers";
const SNAPSHOT: &str = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";
/// Writing or checking a large backup can take longer than a server's transaction may.
const UNHURRIED: &str = "SET LOCAL idle_in_transaction_session_timeout = 0";

impl Store {
    /// Writes the database as it is at one moment, while servers and workers go on. Returns the rows of each table.
    pub async fn dump(&self, out: &mut impl Write) -> Result<BTreeMap<&'static str, u64>> {
        let version = self.version().await?;
        if version > LATEST {
            return Err(too_new("the database", version));
        }
        let mut line = |value: Value| writeln!(out, "{value}").map_err(Error::Io);
        line(json!({ "schema": version }))?;
        let mut tx = self.pool.begin_with(if self.is_postgres { SNAPSHOT } else { "BEGIN" }).await?;
        self.take_time(&mut tx).await?;
        let mut counts = BTreeMap::new();
        for table in tables(version).filter(|table| *table != LEFT_OUT) {
            let mut rows = sqlx::query(AssertSqlSafe(format!("SELECT * FROM {table}"))).fetch(&mut *tx);
            while let Some(row) = rows.try_next().await? {
                let mut row = cells(&row)?;
                row.retain(|_, value| !value.is_null());
                line(json!([table, row]))?;
                *counts.entry(table).or_default() += 1;
            }
        }
        Ok(counts)
    }

    /// `header` is a dump's first line. The database must hold no tenant.
    pub async fn begin_restore(&self, header: &str) -> Result<Restoring> {
        #[derive(Deserialize)]
        struct Header {
            schema: i64,
        }
        let Header { schema } = serde_json::from_str(header).map_err(damaged)?;
        if schema > LATEST {
            return Err(too_new("the backup", schema));
        }
        self.migrate(schema).await?;
        let mut tx = self.begin().await?;
        self.take_time(&mut tx).await?;
        if query("SELECT id FROM tenants LIMIT 1").scalar::<String>(&mut *tx).await?.is_some() {
            return Err(Error::Conflict("the database is not empty; restore into a new one".into()));
        }
        query("DELETE FROM settings").run(&mut *tx).await?;
        Ok(Restoring { store: self.clone(), tx, schema })
    }

    async fn take_time(&self, tx: &mut Transaction) -> Result<()> {
        if self.is_postgres {
            query(UNHURRIED).run(&mut **tx).await?;
        }
        Ok(())
    }
}

/// Nothing is kept unless it is committed.
pub struct Restoring {
    store: Store,
    tx: Transaction,
    schema: i64,
}

impl Restoring {
    pub async fn add(&mut self, line: &str) -> Result<()> {
        let (table, row): (String, Map<String, Value>) = serde_json::from_str(line).map_err(damaged)?;
        let is_name = |name: &String| name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
        if !tables(self.schema).any(|known| known == table) || !row.keys().all(is_name) {
            return Err(damaged("it names a table or a column that its schema lacks"));
        }
        let columns: Vec<_> = row.keys().map(String::as_str).collect();
        let places: Vec<_> = (1..=row.len()).map(|place| format!("${place}")).collect();
        let insert = query(format!("INSERT INTO {table} ({}) VALUES ({})", columns.join(", "), places.join(", ")));
        let insert = row.values().fold(insert, |insert, value| match value {
            Value::Number(number) if number.is_f64() => insert.bind(number.as_f64()),
            Value::Number(number) => insert.bind(number.as_i64()),
            other => insert.bind(other.as_str()),
        });
        insert.run(&mut *self.tx).await.map(drop)
    }

    pub async fn drop_setting(&mut self, name: &str) -> Result<()> {
        query("DELETE FROM settings WHERE name = $1").bind(name).run(&mut *self.tx).await.map(drop)
    }

    /// One of the restored settings.
    pub async fn setting(&mut self, name: &str) -> Result<Option<String>> {
        query("SELECT value FROM settings WHERE name = $1").bind(name).scalar(&mut *self.tx).await
    }

    pub async fn commit(self) -> Result<()> {
        self.tx.commit().await?;
        self.store.migrate(LATEST).await
    }
}

fn damaged(reason: impl std::fmt::Display) -> Error {
    Error::Invalid(format!("the backup is damaged: {reason}"))
}
