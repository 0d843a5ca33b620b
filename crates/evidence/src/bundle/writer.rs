//! Writes a bundle as its run goes. All that it writes passes its redactor, and what it wrote before a secret was
//! known is written again without it.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::manifest::Manifest;
use super::{Bundle, EVENTS, Event, EventId, FORMAT, Run, What, har};
use crate::Redactor;

/// Past this size the log takes only steps, their receipts and the verdict.
const MAX_LOG_BYTES: usize = 32 << 20;

pub struct Writer {
    pub redactor: Redactor,
    run: Run,
    events: Vec<Event>,
    /// The log so far: its text, how many events that holds, and how many secrets were known when it was redacted.
    text: String,
    written: usize,
    known: usize,
    folder: Option<PathBuf>,
    file: Option<File>,
    /// Why nothing more is written.
    error: Option<io::Error>,
}

impl Writer {
    /// With no `folder`, the events are only kept.
    pub fn new(folder: Option<PathBuf>, run: Run, redactor: Redactor) -> Self {
        let (events, text, written, known, file, error) = Default::default();
        Self { redactor, run: Run { format: FORMAT, ..run }, events, text, written, known, folder, file, error }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub fn is_full(&self) -> bool {
        self.text.len() > MAX_LOG_BYTES
    }

    pub fn add(&mut self, at_ms: u64, step: &str, cause: Option<EventId>, what: What) -> EventId {
        let id = self.events.len() as EventId;
        self.events.push(Event { id, at_ms, step: step.into(), cause, what });
        id
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Changes events that may be on disk already.
    pub fn amend(&mut self, change: impl FnMut(&mut Event)) {
        self.events.iter_mut().for_each(change);
        self.text.clear();
    }

    /// Puts the new events on disk, with one write.
    pub fn flush(&mut self) {
        let known = std::mem::replace(&mut self.known, self.redactor.revision());
        if known != self.known && self.redactor.finds(self.text.as_bytes()) {
            self.text.clear();
        }
        let start = self.text.len();
        if start == 0 {
            add_line(&mut self.text, &mut self.run, &self.redactor);
            self.written = 0;
        }
        for event in &mut self.events[self.written..] {
            add_line(&mut self.text, event, &self.redactor);
        }
        self.written = self.events.len();
        let Some(folder) = self.folder.as_deref().filter(|_| self.error.is_none()) else { return };
        let new = &self.text.as_bytes()[start..];
        self.error = match &mut self.file {
            Some(file) if start > 0 => file.write_all(new).err(),
            _ => begin_log(folder, new).map(|file| self.file = Some(file)).err(),
        };
    }

    /// What a reader of the bundle would get, but for the summary.
    pub fn bundle(&mut self, network: Vec<har::Entry>) -> Bundle {
        self.flush();
        let folder = self.folder.clone().unwrap_or_default();
        Bundle { folder, ..Bundle::new(self.run.clone(), self.events.clone(), network) }
    }

    /// Adds a file, whose content the caller has redacted.
    pub fn write(&mut self, name: &str, content: &[u8]) {
        if let Some(folder) = self.folder.as_deref().filter(|_| self.error.is_none()) {
            self.error = surefoot_files::write(&folder.join(name), content).err();
        }
    }

    /// The first thing that could not be written.
    pub fn error(&self) -> Option<&io::Error> {
        self.error.as_ref()
    }

    /// Writes the manifest of all that is in the folder.
    pub fn seal(&mut self) {
        self.flush();
        if let Some(folder) = self.folder.as_deref().filter(|_| self.error.is_none()) {
            self.error = Manifest::seal(folder).err();
        }
    }
}

fn begin_log(folder: &Path, content: &[u8]) -> io::Result<File> {
    surefoot_files::Writer::new().with_folders().write(&folder.join(EVENTS), content)?;
    File::options().append(true).open(folder.join(EVENTS))
}

fn add_line<T: Serialize + DeserializeOwned>(text: &mut String, value: &mut T, redactor: &Redactor) {
    text.extend([&redactor.redact_to_json(value), "\n"]);
}
