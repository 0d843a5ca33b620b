//! Reading that can neither hang nor fill the memory.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::{Text, decode};

/// Each message continues a sentence that starts with the file's name.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error("is a folder, not a file")]
    Folder,
    #[error("is a pipe or a device, not a file")]
    Special,
    #[error("is over the limit of {}", size(*.0))]
    TooLarge(u64),
    #[error("is not text; save it as plain text in UTF-8")]
    NotText,
    #[error("has bytes on line {line} that are not {encoding}, as the rest is; save it as UTF-8")]
    Damaged { encoding: &'static str, line: usize },
}

impl ReadError {
    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Io(error) if error.kind() == io::ErrorKind::NotFound)
    }
}

impl From<ReadError> for io::Error {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Io(error) => error,
            other => io::Error::new(io::ErrorKind::InvalidData, format!("it {other}")),
        }
    }
}

fn size(bytes: u64) -> String {
    match bytes.trailing_zeros() {
        30.. => format!("{} GiB", bytes >> 30),
        20.. => format!("{} MiB", bytes >> 20),
        10.. => format!("{} KiB", bytes >> 10),
        _ => format!("{bytes} bytes"),
    }
}

/// The content of a regular file, or of the one that a link leads to.
pub fn read(path: &Path, max_bytes: u64) -> Result<Vec<u8>, ReadError> {
    // Asked before opening, because opening a pipe waits for a writer.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(if metadata.is_dir() { ReadError::Folder } else { ReadError::Special });
    } else if metadata.len() > max_bytes {
        return Err(ReadError::TooLarge(max_bytes));
    }
    // The file may be growing.
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    let length = File::open(path)?.take(max_bytes.saturating_add(1)).read_to_end(&mut bytes)?;
    if length as u64 > max_bytes { Err(ReadError::TooLarge(max_bytes)) } else { Ok(bytes) }
}

/// [`read`], then [`decode`].
pub fn read_text(path: &Path, max_bytes: u64) -> Result<Text, ReadError> {
    decode(&read(path, max_bytes)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_regular_file_within_the_limit_is_read() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link, pipe, missing] = ["file", "link", "pipe", "missing"].map(|name| folder.path().join(name));
        fs::write(&file, [b'a'; 2048]).unwrap();
        std::os::unix::fs::symlink(&file, &link).unwrap();
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());

        let refusal = |path: &Path, limit| read(path, limit).unwrap_err().to_string();
        assert_eq!(read(&link, 2048).unwrap().len(), 2048);
        assert_eq!(refusal(&file, 1024), "is over the limit of 1 KiB");
        assert_eq!(refusal(&file, 2047), "is over the limit of 2047 bytes");
        assert_eq!(refusal(folder.path(), 1), "is a folder, not a file");
        assert_eq!(refusal(&pipe, 1), "is a pipe or a device, not a file");
        assert_eq!(refusal(Path::new("/dev/zero"), 1), "is a pipe or a device, not a file");
        assert!(read(&missing, 1).unwrap_err().is_missing());
    }
}
