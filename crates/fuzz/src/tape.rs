//! A tape's file as it is, and its contents under a sound seal, which no change to the file would get past.

use std::fs;
use std::path::Path;

use surefoot_policy::vault::Cipher;
use surefoot_protocol::{ToPage, wire};
use surefoot_runner::replay::{Key, Recording};

use crate::message::{body, to_page};

const HEADER: &str = "surefoot tape 1, engine fuzzed\n";
const RESPONSE: &str = "00ff";

pub fn seeds() -> Vec<Vec<u8>> {
    // On the wire, a struct is the tuple of its fields.
    let entries = to_page().map(|message| (wire::encode(&message).unwrap(), vec![7_u64], true)).to_vec();
    let tape = (entries, vec![("1", 2_usize, 9_usize), ("2", 3, 9)], 30_usize);
    let contents = |responses: Vec<(usize, &str)>| body(&((&tape, "1. Reload", vec!["secret"]), responses));
    vec![contents(Vec::new()), contents(vec![(1, RESPONSE)]), format!("{HEADER}{:60}", "").into()]
}

pub fn run(input: &[u8], folder: &Path) -> bool {
    let key = Key::from_text("a key that only the fuzzer ever uses", "").unwrap();
    let bundle = folder.join("bundle");
    let response = bundle.join("responses").join(RESPONSE);
    if !response.exists() {
        fs::create_dir_all(bundle.join("responses")).unwrap();
        fs::write(response, key.encrypt(RESPONSE, b"a body".into()).unwrap()).unwrap();
    }
    let load = |file: &[u8]| {
        crate::write_part(&bundle.join("tape.bin"), file);
        Recording::load_with(&bundle, "fuzzed", || Ok(key.clone()))
    };
    assert!(load(input).is_err(), "a tape opened without its seal");

    let sealed = key.encrypt(HEADER, zstd::bulk::compress(input, 1).unwrap()).unwrap();
    let Ok(recording) = load(&[HEADER.as_bytes(), &sealed].concat()) else { return false };
    for mark in &recording.tape.marks {
        assert_eq!(recording.tape.marks[recording.mark_of(&mark.step).unwrap()].step, mark.step);
        assert!(!recording.tape.was_idle_at(mark.inputs) || mark.inputs <= recording.tape.entries.len());
    }
    recording.tape.entries.iter().all(|entry| wire::decode::<ToPage>(entry.frame.get(4..).unwrap_or_default()).is_ok())
}
