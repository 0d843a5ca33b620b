//! Small JSON files that appear whole or not at all, and only their owner can read.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use surefoot_files::Writer;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    format: u32,
    content: T,
}

/// Fails if the file exists. The handle holds a lock on it.
pub(super) fn create(file: &Path, content: &impl Serialize) -> io::Result<File> {
    let fill = |draft: &mut File| {
        draft.lock()?;
        draft.write_all(&serde_json::to_vec(&Stored { format: FORMAT, content })?)?;
        draft.try_clone()
    };
    Writer::new().private().with_folders().only_new().write_with(file, fill).map_err(|error| located(file, &error))
}

pub(super) fn create_or_keep(file: &Path, content: &impl Serialize) -> io::Result<()> {
    match create(file, content) {
        Err(_) if file.is_file() => Ok(()),
        created => created.map(drop),
    }
}

pub(super) fn read<T: DeserializeOwned>(file: &Path) -> io::Result<T> {
    let parse = || {
        let stored: Stored<serde_json::Value> = serde_json::from_slice(&fs::read(file)?)?;
        if stored.format > FORMAT {
            return Err(io::Error::other(format!("it is in format {}, which needs a newer Surefoot", stored.format)));
        }
        Ok(serde_json::from_value(stored.content)?)
    };
    parse().map_err(|error| located(file, &error))
}

/// Files may go while they are being listed.
pub(super) fn read_all<T: DeserializeOwned>(folder: &Path, extension: &str) -> io::Result<Vec<(PathBuf, T)>> {
    let files = list(folder)?.into_iter().filter(|file| file.extension().is_some_and(|own| own == extension));
    let contents = files.map(|file| read(&file).map(|content| (file, content)));
    contents.filter(|content| !content.as_ref().is_err_and(|error| error.kind() == ErrorKind::NotFound)).collect()
}

/// Removes the files beside this one whose names are the same up to the first dot.
pub(super) fn remove_all_of(file: &Path) -> io::Result<()> {
    let others = list(file.parent().unwrap_or(file))?.into_iter();
    others.filter(|other| other.file_prefix() == file.file_prefix()).for_each(|other| drop(fs::remove_file(other)));
    Ok(())
}

fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    match fs::read_dir(folder) {
        Ok(entries) => entries.map(|entry| Ok(entry?.path())).collect(),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        Err(error) => Err(located(folder, &error)),
    }
}

fn located(file: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", file.display()))
}
