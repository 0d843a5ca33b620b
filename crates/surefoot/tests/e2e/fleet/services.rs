//! The services that `cargo xtask fleet` has started, if it has.

use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The variables for a new installation on them, or none. The keys for S3 are inherited.
pub fn connection() -> Vec<(String, String)> {
    static MADE: AtomicUsize = AtomicUsize::new(0);
    let Some(psql) = std::env::var_os("SUREFOOT_TEST_FLEET") else { return Vec::new() };
    let [database, queue, bucket] =
        ["DATABASE", "QUEUE", "BUCKET"].map(|name| std::env::var(format!("SUREFOOT_TEST_{name}")).unwrap());
    let name = format!("test_{}_{}", std::process::id(), MADE.fetch_add(1, Ordering::Relaxed));
    let made = Command::new(psql).args(["-Xqc", &format!("CREATE DATABASE {name}"), &database]).status();
    assert!(made.unwrap().success());
    let variables = [
        ("SUREFOOT_DATABASE", format!("{}/{name}", database.rsplit_once('/').unwrap().0)),
        ("SUREFOOT_QUEUE", queue),
        ("SUREFOOT_ARTIFACTS", format!("s3://{bucket}/{name}")),
    ];
    variables.map(|(name, value)| (name.into(), value)).into()
}
