use std::{fs, thread};

use serde_json::json;

use super::*;

fn filled(folder: &Path, records: usize) -> (AuditLog, Vec<String>) {
    let log = AuditLog::new(folder.join("state/audit.jsonl"));
    let hashes =
        (0..records).map(|index| log.append(Some("r"), "allowed", &json!({ "index": index })).unwrap()).collect();
    (log, hashes)
}

#[test]
fn writers_at_once_make_one_chain() {
    let folder = tempfile::tempdir().unwrap();
    thread::scope(|scope| (0..8).for_each(|_| drop(scope.spawn(|| filled(folder.path(), 50)))));
    let verified = filled(folder.path(), 0).0.verify(None).unwrap();
    assert_eq!((verified.records, verified.damage), (400, None));
}

#[test]
fn any_change_is_found() {
    let folder = tempfile::tempdir().unwrap();
    let (log, _) = filled(folder.path(), 3);
    let original = fs::read_to_string(log.file()).unwrap();
    let lines: Vec<_> = original.split_inclusive('\n').collect();
    let is_damaged = |bytes: &[u8]| {
        fs::write(log.file(), bytes).unwrap();
        log.verify(None).ok().is_none_or(|verified| verified.damage.is_some())
    };
    for order in [&[1, 2][..], &[0, 2], &[0, 1], &[], &[0, 2, 1], &[0, 1, 1, 2], &[0, 1, 2, 2]] {
        assert!(is_damaged(order.iter().map(|index| lines[*index]).collect::<String>().as_bytes()), "{order:?}");
    }
    for index in 0..original.len() - 1 {
        let mut bytes = original.clone().into_bytes();
        bytes[index] ^= 1;
        assert!(is_damaged(&bytes), "byte {index}");
    }
    assert!(!is_damaged(original.replace('\n', "\r\n").as_bytes()));
}

#[test]
fn later_records_do_not_hide_a_cut() {
    let folder = tempfile::tempdir().unwrap();
    let (log, _) = filled(folder.path(), 2);
    let first = fs::read_to_string(log.file()).unwrap().split_inclusive('\n').next().unwrap().to_owned();
    fs::write(log.file(), first).unwrap();
    filled(folder.path(), 1);
    assert!(log.verify(None).unwrap().damage.unwrap().starts_with("line 2 holds record 3"));
}

#[test]
fn the_chain_goes_on_after_a_writer_died_before_the_head() {
    let folder = tempfile::tempdir().unwrap();
    let (log, _) = filled(folder.path(), 1);
    let head = fs::read(log.head_file()).unwrap();
    filled(folder.path(), 1);
    fs::write(log.head_file(), head).unwrap();
    filled(folder.path(), 1);
    assert_eq!(log.verify(None).map(|it| (it.records, it.damage)).unwrap(), (3, None));
}

#[test]
fn an_anchor_shows_a_log_that_was_written_anew() {
    let folder = tempfile::tempdir().unwrap();
    let (log, hashes) = filled(folder.path(), 2);
    assert_eq!(log.verify(Some(&hashes[1])).unwrap().damage, None);
    fs::remove_dir_all(folder.path().join("state")).unwrap();
    log.append(None, "denied", &json!({})).unwrap();
    assert!(log.verify(Some(&hashes[1])).unwrap().damage.unwrap().starts_with("no record has the hash"));
}
