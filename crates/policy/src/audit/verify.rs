//! Checks that no record of an audit log was changed, added, moved or removed.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use super::{AuditLog, FORMAT, HASH_KEY, Link, MAX_LINE_BYTES, read_head, too_new};

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Verified {
    /// How many records are sound, from the first on.
    pub records: u64,
    /// The hash of the last of them.
    pub head: String,
    /// Whether there was a head file to show that the end is there.
    pub has_head: bool,
    /// The first thing that is wrong.
    pub damage: Option<String>,
}

impl AuditLog {
    /// `anchor` is the hash of a record, kept somewhere else, which has to be in the log.
    pub fn verify(&self, anchor: Option<&str>) -> io::Result<Verified> {
        self.read_through(anchor).map_err(|error| self.located(&error))
    }

    fn read_through(&self, mut anchor: Option<&str>) -> io::Result<Verified> {
        let log = File::open(&self.file)?;
        // Runs wait only for this moment, not for the reading.
        log.lock_shared()?;
        let (bytes, head) =
            (log.metadata()?.len(), File::open(self.head_file()).ok().and_then(|file| read_head(&file)));
        log.unlock()?;

        let mut verified = Verified { has_head: head.is_some(), ..Verified::default() };
        let mut lines = BufReader::new(log.take(bytes));
        let mut line = Vec::new();
        while lines.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line)? > 0 {
            let number = verified.records + 1;
            let damage: String = match parse(&line) {
                None => "is not a record".into(),
                Some((link, _)) if link.format > FORMAT => return Err(io::Error::other(too_new(link.format))),
                Some((link, hash)) if link.hash != hash => "was changed".into(),
                Some((link, _)) if link.seq != number => {
                    format!("holds record {}, so some were removed or moved", link.seq)
                }
                Some((link, _)) if link.prev != verified.head => "does not follow from the line before".into(),
                Some((link, _)) if head.as_ref().is_some_and(|head| head.seq == number && head.hash != link.hash) => {
                    "is not the record that was written".into()
                }
                Some((link, _)) => {
                    anchor.take_if(|anchor| link.hash.eq_ignore_ascii_case(anchor));
                    (verified.records, verified.head) = (number, link.hash);
                    line.clear();
                    continue;
                }
            };
            return Ok(Verified { damage: Some(format!("line {number} {damage}")), ..verified });
        }
        let cut = head.filter(|head| head.seq > verified.records);
        let cut = cut.map(|head| format!("it ends at record {}, but {} were written", verified.records, head.seq));
        Ok(Verified { damage: cut.or(anchor.map(|anchor| format!("no record has the hash {anchor}"))), ..verified })
    }
}

/// With the hash that the line really has.
fn parse(line: &[u8]) -> Option<(Link, String)> {
    let line = str::from_utf8(line).ok()?.trim_end();
    let link: Link = serde_json::from_str(line).ok()?;
    let hashed = line.strip_suffix("\"}")?.strip_suffix(link.hash.as_str())?.strip_suffix(HASH_KEY)?;
    Some((link, crate::sha256(hashed)))
}
