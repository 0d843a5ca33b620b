//! What `worker`, `backup` and `restore` refuse. The tests that need a server are with those of `serve`.

pub mod services;

use std::net::TcpListener;

use crate::project::{Project, Ran};

#[test]
fn a_wrong_setting_is_named_and_no_password_is_shown() {
    let project = Project::new(&[("notes.tar", "not a backup")]);
    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let queue = format!("--queue nats://ada:hunter2@{closed}");
    let refusals = [
        ("backup all.tar".into(), 2, "there is no database in .surefoot/server"),
        ("restore notes.tar".into(), 2, "it is not a backup of Surefoot"),
        ("worker".into(), 2, "--queue"),
        (format!("worker {queue} --lease 0s"), 2, "from 1s"),
        (format!("worker {queue} --artifacts ftp://files"), 2, "s3://BUCKET"),
        (format!("worker {queue} --database mysql://ada:hunter2@{closed}"), 2, "postgres://"),
        (format!("worker {queue} --database postgres://ada:hunter2@{closed}/qa"), 3, "the database failed"),
        (format!("worker {queue}"), 3, "the queue failed"),
    ];
    for (arguments, code, words) in refusals {
        let ran = project.surefoot(&arguments);
        assert!(ran.code == Some(code) && ran.err.contains(words) && !ran.err.contains("hunter2"), "{ran:?}");
    }
}

#[test]
fn a_process_with_another_master_key_is_refused() {
    let (project, connection) = (Project::new(&[]), services::connection());
    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let refusal = |key: &str| {
        let mut worker = project.command(&format!("worker --queue nats://{closed}"));
        Ran::from(worker.envs(connection.clone()).env("SUREFOOT_MASTER_KEY", key).output().unwrap()).err
    };
    assert!(refusal("short").contains("fewer than 32 characters"));
    assert!(refusal(&"a".repeat(32)).contains("the queue failed"));
    assert!(refusal(&"b".repeat(32)).contains("is not the master key"));
    assert!(refusal("").contains("has a master key already"));
}
