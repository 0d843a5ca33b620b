//! The journey's file. Each change is made to what is on disk at that moment, in the encoding that it has.

use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use surefoot_journey::MAX_FILE_BYTES;
use surefoot_journey::editing::{Cursor, insert_step, remove_step};

use crate::error::{Error, Result};
use crate::output;

type Outcome<T = ()> = std::result::Result<T, String>;

pub struct Notebook {
    pub file: PathBuf,
    /// Each step that was added, with the text before and after.
    added: Vec<(String, String, String)>,
    /// The first step that could not be written and all after it, which make no sense without it.
    unwritten: Vec<String>,
}

impl Notebook {
    pub fn new(file: &Path) -> Self {
        Self { file: file.into(), added: Vec::new(), unwritten: Vec::new() }
    }

    /// With its byte order mark and its line ends. Empty if there is no file.
    pub fn text(&self) -> Outcome<String> {
        self.read().map(|(text, _)| text)
    }

    /// False if it is not in the file.
    pub fn add(&mut self, step: &str, cursor: Cursor) -> bool {
        match self.is_whole().then(|| self.change(|text| insert_step(text, step, cursor))) {
            Some(Ok((before, after))) => self.added.push((step.into(), before, after)),
            Some(Err(reason)) => {
                let file = self.file.display();
                output::note(&format!("error: cannot add to {file}: {reason}. The steps are printed at the end."));
                self.unwritten.push(step.into());
            }
            None => self.unwritten.push(step.into()),
        }
        self.is_whole()
    }

    pub fn remove(&mut self, cursor: Cursor) -> Outcome {
        self.change(|text| remove_step(text, cursor)).map(|_| self.added.clear())
    }

    /// Returns the step that was added last.
    pub fn undo(&mut self) -> Outcome<String> {
        if let Some(step) = self.unwritten.pop() {
            return Ok(step);
        }
        let (step, before, after) = self.added.pop().ok_or("there is nothing to undo")?;
        self.change(|text| if text == after { Ok(before) } else { Err("the file has been edited since".into()) })?;
        Ok(step)
    }

    pub fn is_whole(&self) -> bool {
        self.unwritten.is_empty()
    }

    pub fn close(self) -> Result<()> {
        let list: String = self.unwritten.iter().map(|step| format!("\n- {step}")).collect();
        let lost = || Error::Usage(format!("these steps worked, but are not in {}:{list}", self.file.display()));
        self.is_whole().then_some(()).ok_or_else(lost)
    }

    /// Returns the text before and after.
    fn change(&self, edit: impl FnOnce(&str) -> Outcome<String>) -> Outcome<(String, String)> {
        let (before, encoding) = self.read()?;
        let after = edit(&before)?;
        let lacks = || format!("its encoding, {}, lacks a character of the step; save it as UTF-8", encoding.name());
        let bytes = encoded(&after, encoding).ok_or_else(lacks)?;
        if self.file.metadata().is_ok_and(|metadata| metadata.permissions().readonly()) {
            return Err("it is read-only".into());
        }
        surefoot_files::write_output(&self.file, bytes).map_err(|error| error.to_string())?;
        Ok((before, after))
    }

    fn read(&self) -> Outcome<(String, &'static Encoding)> {
        let bytes = match surefoot_files::read(&self.file, MAX_FILE_BYTES) {
            Err(error) if error.is_missing() => Vec::new(),
            bytes => bytes.map_err(|error| format!("it {error}"))?,
        };
        let plain = surefoot_files::decode(&bytes).map_err(|error| format!("it {error}"))?;
        let guessed = plain.guessed.and_then(|name| Encoding::for_label(name.as_bytes()));
        let exact = guessed.into_iter().chain([UTF_8, UTF_16LE, UTF_16BE]).find_map(|encoding| {
            let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes)?.into_owned();
            let is_read_so = surefoot_files::decode(text.as_bytes()).is_ok_and(|again| again.text == plain.text);
            (is_read_so && encoded(&text, encoding)? == bytes).then_some((text, encoding))
        });
        exact.ok_or_else(|| "its encoding cannot be kept; save it as UTF-8".into())
    }
}

fn encoded(text: &str, encoding: &'static Encoding) -> Option<Vec<u8>> {
    // The standard behind `encode` has no encoder for UTF-16.
    if encoding == UTF_16LE || encoding == UTF_16BE {
        let order = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        return Some(text.encode_utf16().flat_map(order).collect());
    }
    let (bytes, _, has_lost_some) = encoding.encode(text);
    (!has_lost_some).then(|| bytes.into_owned())
}

#[cfg(test)]
mod tests {
    use encoding_rs::WINDOWS_1252;

    use super::*;

    const END: Cursor = Cursor { following: &[], is_first: false };

    #[test]
    fn a_file_keeps_its_encoding_and_undoing_gives_its_bytes_back() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("j.md");
        let marked = [UTF_8, UTF_16LE, UTF_16BE].map(|encoding| (encoding, "\u{feff}"));
        for (encoding, mark) in [UTF_8, UTF_16LE, UTF_16BE, WINDOWS_1252].map(|it| (it, "")).into_iter().chain(marked) {
            let text = format!("{mark}# Café crème\r\n\r\n1. Click “Löschen”\r\n");
            std::fs::write(&file, encoded(&text, encoding).unwrap()).unwrap();
            let mut notebook = Notebook::new(&file);
            assert!(notebook.add("Click \"Zurück\"", END));
            assert_eq!(std::fs::read(&file).ok(), encoded(&format!("{text}2. Click \"Zurück\"\r\n"), encoding));
            notebook.undo().unwrap();
            assert_eq!(notebook.add("Click \"保存\"", END) && notebook.undo().is_ok(), encoding != WINDOWS_1252);
            assert_eq!(std::fs::read(&file).ok(), encoded(&text, encoding));
        }
    }
}
