//! `manifest.json`: the size and hash of every other file. It is written last, so it also says that the run ended.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::reader::read_json;
use super::{BundleError, FORMAT, MANIFEST};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    /// By path from the bundle's folder, with `/` between its parts.
    pub files: BTreeMap<String, Hashed>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Hashed {
    pub bytes: u64,
    pub sha256: String,
}

impl Hashed {
    pub fn of(mut content: impl Read) -> io::Result<Self> {
        let (mut hash, mut bytes, mut buffer) = (Sha256::new(), 0, [0; 16 << 10]);
        while let count @ 1.. = content.read(&mut buffer)? {
            hash.update(&buffer[..count]);
            bytes += count as u64;
        }
        Ok(Self { bytes, sha256: hex::encode(hash.finalize()) })
    }
}

impl Manifest {
    /// None if the bundle has none.
    pub fn read(folder: &Path) -> Result<Option<Self>, BundleError> {
        read_json(&folder.join(MANIFEST))
    }

    /// Writes the manifest of the files that are in `folder` now.
    pub(crate) fn seal(folder: &Path) -> io::Result<()> {
        let hashed = |name: String| Hashed::of(File::open(folder.join(&name))?).map(|hashed| (name, hashed));
        Self { format: FORMAT, files: files(folder)?.into_iter().map(hashed).collect::<Result<_, _>>()? }.write(folder)
    }

    fn write(&self, folder: &Path) -> io::Result<()> {
        surefoot_files::write(&folder.join(MANIFEST), serde_json::to_string_pretty(self)? + "\n")
    }
}

/// The names of a bundle's files, but for its manifest. A link counts as a file, and is not followed.
pub fn files(folder: &Path) -> io::Result<Vec<String>> {
    let (mut files, mut folders) = (Vec::new(), vec![String::new()]);
    while let Some(prefix) = folders.pop() {
        for entry in fs::read_dir(folder.join(&prefix))? {
            let entry = entry?;
            let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
            if entry.file_type()?.is_dir() { folders.push(name + "/") } else { files.push(name) }
        }
    }
    files.retain(|name| name != MANIFEST);
    files.sort();
    Ok(files)
}

/// Adds or replaces a file such as `pictures/step-4.png`, and its entry in the manifest if there is one. The other
/// entries stay as they are, so damage to their files still shows. `content` must hold no secret.
pub fn add_file(folder: &Path, name: &str, content: &[u8]) -> Result<(), BundleError> {
    let file = folder.join(name);
    let failed = |error| BundleError::Io { file: file.clone(), error };
    if !is_inside(folder, name) || name == MANIFEST {
        return Err(failed(io::Error::other("a bundle cannot hold a file of that name")));
    }
    // Two commands may add to one bundle at once.
    let _lock = File::open(folder).and_then(|lock| lock.lock().map(|()| lock)).map_err(failed)?;
    let manifest = Manifest::read(folder)?;
    surefoot_files::Writer::new().with_folders().write(&file, content).map_err(failed)?;
    let Some(mut manifest) = manifest else { return Ok(()) };
    manifest.files.insert(name.into(), Hashed::of(content).map_err(failed)?);
    manifest.write(folder).map_err(failed)
}

/// Whether `name` stays in `folder`, with no link on the way.
pub(crate) fn is_inside(folder: &Path, name: &str) -> bool {
    let mut parts = Path::new(name).ancestors().filter(|part| !part.as_os_str().is_empty());
    !name.is_empty()
        && Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
        && parts.all(|part| !folder.join(part).is_symlink())
}
