//! Connections and transactions, and the little in which the two databases differ.

use std::path::Path;
use std::time::Duration;

use sqlx::any::AnyPoolOptions;
use sqlx::{Any, AnyPool, Connection, Executor};

use crate::query::query;
use crate::{Error, Result};

const CONNECTIONS: u32 = 8;
const PATIENCE: Duration = Duration::from_secs(10);
/// A connection that was idle for longer is tried before it is used.
const TRUSTED_FOR: Duration = Duration::from_secs(1);
const SQLITE_SETTINGS: &str = "PRAGMA busy_timeout = 30000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL";
/// A machine that vanishes in a transaction must not keep its locks. No query here is worth compiling.
const POSTGRES_SETTINGS: &str = "SET idle_in_transaction_session_timeout = '30s'; SET jit = off";

pub(crate) type Transaction = sqlx::Transaction<'static, Any>;

/// Cheap to clone.
#[derive(Clone)]
pub struct Store {
    pub(crate) pool: AnyPool,
    pub(crate) is_postgres: bool,
}

impl Store {
    /// The address of an SQLite file.
    pub fn url_of(file: &Path) -> String {
        let file = std::path::absolute(file).unwrap_or_else(|_| file.into());
        let escaped = file.as_os_str().as_encoded_bytes().iter().map(|byte| match byte {
            b'/' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'.' => char::from(*byte).to_string(),
            _ => format!("%{byte:02X}"),
        });
        format!("sqlite://{}?mode=rwc", escaped.collect::<String>())
    }

    /// Connects, and brings the schema up to date.
    pub async fn open(url: &str) -> Result<Self> {
        let store = Self::connect(url).await?;
        store.migrate(crate::schema::LATEST).await?;
        Ok(store)
    }

    /// Leaves the schema as it is.
    pub async fn connect(url: &str) -> Result<Self> {
        sqlx::any::install_default_drivers();
        let is_postgres = match url.split_once(':') {
            Some(("postgres" | "postgresql", _)) => true,
            Some(("sqlite", _)) => false,
            _ => return Err(Error::Invalid("the database's address must start with postgres:// or sqlite://".into())),
        };
        let settings = if is_postgres { POSTGRES_SETTINGS } else { SQLITE_SETTINGS };
        // By itself first, because a pool reports a refused connection only as a timeout.
        sqlx::AnyConnection::connect(url).await?.close().await?;
        let pool = AnyPoolOptions::new()
            .max_connections(CONNECTIONS)
            .acquire_timeout(PATIENCE)
            .test_before_acquire(false)
            .before_acquire(|connection, state| {
                Box::pin(async move { Ok(state.idle_for < TRUSTED_FOR || connection.ping().await.is_ok()) })
            })
            .after_connect(move |connection, _| Box::pin(async move { connection.execute(settings).await.map(drop) }))
            .connect(url)
            .await?;
        Ok(Self { pool, is_postgres })
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }

    pub async fn ping(&self) -> Result<()> {
        query("SELECT 1").run(&self.pool).await.map(drop)
    }

    /// For writing. SQLite takes its lock at once, since it cannot wait for it later.
    pub(crate) async fn begin(&self) -> Result<Transaction> {
        Ok(self.pool.begin_with(if self.is_postgres { "BEGIN" } else { "BEGIN IMMEDIATE" }).await?)
    }

    /// Of these, only one is open at a time among all servers.
    pub(crate) async fn begin_alone(&self) -> Result<Transaction> {
        let postgres = "BEGIN; SELECT pg_advisory_xact_lock(7361726566)";
        Ok(self.pool.begin_with(if self.is_postgres { postgres } else { "BEGIN IMMEDIATE" }).await?)
    }

    /// An expression for the database's own time, on which all machines agree.
    pub(crate) fn clock(&self) -> &'static str {
        match self.is_postgres {
            true => "CAST(EXTRACT(EPOCH FROM statement_timestamp()) * 1000 AS BIGINT)",
            false => "CAST(unixepoch('subsec') * 1000 AS BIGINT)",
        }
    }

    pub async fn setting(&self, name: &str) -> Result<Option<String>> {
        query("SELECT value FROM settings WHERE name = $1").bind(name).scalar(&self.pool).await
    }

    /// The value that the first caller gave.
    pub async fn settle(&self, name: &str, value: &str) -> Result<String> {
        let insert = query("INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING");
        insert.bind(name).bind(value).run(&self.pool).await?;
        self.setting(name).await?.ok_or(Error::NotFound("setting"))
    }
}
