//! Keeps the files that a client names inside one folder.

use std::path::{Component, Path, PathBuf};

use surefoot_journey::{Journey, variables};

#[derive(Debug, Clone)]
pub struct Confinement {
    root: PathBuf,
}

impl Confinement {
    pub fn new(root: &Path) -> std::io::Result<Self> {
        Ok(Self { root: root.canonicalize()? })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The real place of `path`, which is relative to the root and need not exist. Hidden files, such as `.env` and
    /// what is under `.git`, count as outside.
    pub fn resolve(&self, path: &Path) -> Result<PathBuf, String> {
        let outside = || format!("{} is outside the project, or hidden in it", path.display());
        let whole = self.root.join(path);
        // A link to nothing exists, and then has no real place.
        let existing = whole.ancestors().find(|part| part.symlink_metadata().is_ok()).ok_or_else(outside)?;
        let mut real = existing.canonicalize().map_err(|_| outside())?;
        real.extend(whole.components().skip(existing.components().count()));
        let is_plain = |part| matches!(part, Component::Normal(name) if !name.as_encoded_bytes().starts_with(b"."));
        let is_inside = real.strip_prefix(&self.root).is_ok_and(|inner| inner.components().all(is_plain));
        if is_inside { Ok(real) } else { Err(outside()) }
    }

    /// Checks every file that a journey, or one that it includes, would read or write.
    pub fn admit(&self, journey: &Journey) -> Result<(), String> {
        for file in journey.files_used() {
            // A page can choose what a remembered value is.
            if variables::names(&file.to_string_lossy()).next().is_some() {
                return Err(format!("a file's name may not hold a variable here: {}", file.display()));
            }
            self.resolve(&file)?;
        }
        journey.steps.iter().filter_map(|step| step.intent.included()).try_for_each(|included| self.admit(included))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_stays_inside_and_in_sight() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let confinement = Confinement::new(root).unwrap();
        for path in ["Cargo.toml", "src/../Cargo.toml", "./new/journey.md"] {
            assert!(confinement.resolve(Path::new(path)).unwrap().starts_with(confinement.root()), "{path}");
        }
        for path in ["../net/Cargo.toml", "/", "new/../../net", ".env", "src/.cache/file"] {
            assert!(confinement.resolve(Path::new(path)).is_err(), "{path}");
        }
    }
}
