//! The migrations. A released one never changes.

use sqlx::SqlSafeStr;
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};

use crate::query::query;
use crate::{Error, Result, Store};

/// The first has version 1. A table comes after those that it refers to.
const MIGRATIONS: &[(&str, &str)] = &[
    ("runs", include_str!("../migrations/0001_runs.sql")),
    ("records", include_str!("../migrations/0002_records.sql")),
];

pub(crate) const LATEST: i64 = MIGRATIONS.len() as i64;

/// Those of a version, in the order in which they can be filled.
pub(crate) fn tables(version: i64) -> impl Iterator<Item = &'static str> {
    let lines = MIGRATIONS.iter().take(version as usize).flat_map(|(_, sql)| sql.lines());
    lines.filter_map(|line| line.strip_prefix("CREATE TABLE ")?.split([' ', '(']).next())
}

pub(crate) fn too_new(what: &str, version: i64) -> Error {
    Error::Invalid(format!("{what} has schema {version}, and this Surefoot knows only up to {LATEST}; use a newer one"))
}

impl Store {
    pub(crate) async fn migrate(&self, target: i64) -> Result<()> {
        let migrations = MIGRATIONS.iter().zip(1..).map(|(&(name, sql), version)| {
            Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
        });
        let migrator = Migrator::with_migrations(migrations.collect());
        let mut tries = 0;
        loop {
            // A failure leaves PostgreSQL's lock with the connection, so that is not used again.
            let mut connection = self.pool.acquire().await?.detach();
            tries += 1;
            return match migrator.run_direct(Some(target), &mut connection, false).await {
                Ok(()) => Ok(()),
                Err(MigrateError::VersionMissing(version)) => Err(too_new("the database", version)),
                // SQLite has no such lock, so another process may have been doing the same.
                Err(_) if !self.is_postgres && tries < 5 => {
                    tokio::time::sleep(std::time::Duration::from_millis(100 * tries)).await;
                    continue;
                }
                Err(MigrateError::Execute(error)) => Err(error.into()),
                Err(error) => Err(Error::Invalid(format!("the database cannot be migrated: {error}"))),
            };
        }
    }

    pub(crate) async fn version(&self) -> Result<i64> {
        let latest = query("SELECT version FROM _sqlx_migrations ORDER BY version DESC LIMIT 1");
        Ok(latest.scalar(&self.pool).await?.unwrap_or(0))
    }
}
