//! Keeps the files that a client names inside one folder.

use std::path::{Component, Path, PathBuf};

use surefoot_journey::{Journey, compile_fenced, variables};

use super::{list_item, sentence};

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

    /// As [`resolve`](Self::resolve), for a name in a journey.
    pub fn check(&self, file: &Path) -> Result<(), String> {
        // A page can choose what a remembered value is.
        if variables::names(&file.to_string_lossy()).next().is_some() {
            return Err(format!("a file's name may not hold a variable here: {}", file.display()));
        }
        self.resolve(file).map(drop)
    }

    /// Checks every file that a journey, or one that it includes, would read or write.
    pub fn admit(&self, journey: &Journey) -> Result<(), String> {
        self.check(&journey.path)?;
        journey.files_used().try_for_each(|file| self.check(&file))?;
        journey.steps.iter().filter_map(|step| step.intent.included()).try_for_each(|included| self.admit(included))
    }

    /// Checks the files of a step before any is opened, since even an error tells something of a file.
    pub(crate) fn screen(&self, step: &str, path: &Path) -> Result<(), String> {
        let (this, refusal) = (self.clone(), std::rc::Rc::new(std::cell::OnceCell::new()));
        let noted = refusal.clone();
        let fence = move |file: &Path| this.check(file).inspect_err(|reason| drop(noted.set(reason.clone())));
        if step.len() <= sentence::MAX_SENTENCE_BYTES {
            // Its other mistakes are found when it is compiled in earnest.
            let _ = compile_fenced(path, list_item(1, &sentence::with_stand_ins(step)), &|_| true, Box::new(fence));
        }
        refusal.get().cloned().map_or(Ok(()), Err)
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
