//! The list of a lab's files with their hashes, and of the version of everything that had a part in them.

use std::collections::BTreeMap;
use std::path::{Component, Path};
use std::{fs, io};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::LabError;

const FORMAT: u32 = 1;
const FILE: &str = "manifest.json";

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Manifest {
    format: u32,
    pub versions: BTreeMap<String, String>,
    /// Each case's id and version.
    pub cases: BTreeMap<String, u32>,
    /// Each file's path and SHA-256.
    pub files: BTreeMap<String, String>,
}

pub(crate) fn sha256(content: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(content))
}

pub(crate) fn json(value: &impl Serialize) -> Vec<u8> {
    let mut text = serde_json::to_vec_pretty(value).expect("the lab's records have only text as keys");
    text.push(b'\n');
    text
}

pub(crate) fn read<T: DeserializeOwned>(path: &Path) -> Result<T, String> {
    let content = fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    serde_json::from_slice(&content).map_err(|error| format!("{}: {error}", path.display()))
}

impl Manifest {
    pub fn open(folder: &Path) -> Result<Self, LabError> {
        let manifest: Self =
            read(&folder.join(FILE)).map_err(|cause| LabError::Usage(format!("no lab is there: {cause}")))?;
        let names = manifest.files.keys().chain(manifest.cases.keys());
        let problem = match manifest.format {
            0 => "is not the manifest of a lab".into(),
            format if format > FORMAT => format!("has format {format}, and this Surefoot reads {FORMAT}; upgrade it"),
            _ if names.flat_map(|name| Path::new(name).components()).all(|it| matches!(it, Component::Normal(_))) => {
                return Ok(manifest);
            }
            _ => "names a file outside its folder".into(),
        };
        Err(LabError::Usage(format!("{} {problem}", folder.join(FILE).display())))
    }

    pub fn add(&mut self, folder: &Path, name: &str, content: &[u8]) -> io::Result<()> {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        self.files.insert(name.into(), sha256(content));
        fs::write(path, content)
    }

    pub fn save(&mut self, folder: &Path) -> io::Result<()> {
        self.format = FORMAT;
        fs::write(folder.join(FILE), json(self))
    }
}
