//! Compiles a tenant's journey in a folder of its own, out of which it can name no file.

use std::path::{Component, Path};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use surefoot_files::{Writer, read_text};
use surefoot_journey::{Journey, MAX_FILE_BYTES, compile_fenced, compile_goals_fenced};
use surefoot_runner::live::Confinement;
use surefoot_store::{Content, Source};
use tempfile::TempDir;

use crate::{Error, Mistake, Result};

const MAX_FILES: usize = 1000;
const MAX_NAME_BYTES: usize = 240;

/// The journey's files last as long as this.
pub struct Compiled {
    pub journey: Journey,
    /// The folder's real path, with a closing slash.
    root: String,
    _folder: TempDir,
}

impl Compiled {
    /// `text` with the files in it named as the tenant named them.
    pub fn relative(&self, text: &str) -> String {
        text.replace(&self.root, "")
    }
}

/// `known` tells whether the surroundings supply a variable.
pub fn compile(source: &Source, known: &dyn Fn(&str) -> bool, has_planner: bool) -> Result<Compiled> {
    compile_in(tempfile::tempdir()?, source, known, has_planner)
}

pub(super) fn compile_in(
    folder: TempDir,
    source: &Source,
    known: &dyn Fn(&str) -> bool,
    has_planner: bool,
) -> Result<Compiled> {
    let confinement = Confinement::new(folder.path())?;
    write_files(source, confinement.root())?;
    let (path, root) = (confinement.root().join(&source.path), format!("{}/", confinement.root().display()));
    let of_file = |message: String| {
        let message = message.replace(&root, "");
        Error::Mistakes(vec![Mistake { file: source.path.clone(), line: None, message, help: None }])
    };
    let text = read_text(&path, MAX_FILE_BYTES).map_err(|error| of_file(error.to_string()))?.text;
    let fence = confinement.clone();
    let compile = if has_planner { compile_goals_fenced } else { compile_fenced };
    let journey = compile(&path, text, known, Box::new(move |file| fence.check(file)))
        .map_err(|mistakes| Error::Mistakes(mistakes.iter().map(|mistake| plain(mistake, &root)).collect()))?;
    // The steps of a lock file do not pass the fence.
    confinement.admit(&journey).map_err(of_file)?;
    Ok(Compiled { journey, root, _folder: folder })
}

fn write_files(source: &Source, root: &Path) -> Result<()> {
    if source.files.len() > MAX_FILES {
        return Err(Error::Invalid(format!("a journey has at most {MAX_FILES} files")));
    } else if !source.files.contains_key(&source.path) {
        return Err(Error::Invalid(format!("the journey {:?} is not among the files", source.path)));
    }
    for (name, content) in &source.files {
        let invalid =
            |fault: &str| Error::Invalid(format!("the file {:?} {fault}", surefoot_files::shortened(name, 80)));
        let is_plain = |part: &str| {
            matches!(Path::new(part).components().next(), Some(Component::Normal(_))) && !part.starts_with('.')
        };
        if name.len() > MAX_NAME_BYTES || name.contains(char::is_control) || !name.split('/').all(is_plain) {
            return Err(invalid("needs a short, relative name with no part that starts with a dot"));
        } else if name.match_indices('/').any(|(end, _)| source.files.contains_key(&name[..end])) {
            return Err(invalid("is inside another file"));
        }
        let bytes = match content {
            Content::Text(text) => text.clone().into_bytes(),
            Content::Bytes { base64 } => BASE64_STANDARD.decode(base64).map_err(|_| invalid("is not in Base64"))?,
        };
        Writer::new().private().with_folders().write(&root.join(name), bytes)?;
    }
    Ok(())
}

fn plain(mistake: &surefoot_journey::Mistake, root: &str) -> Mistake {
    let place = mistake.place.replace(root, "");
    let numbered = place.rsplit_once(':').and_then(|(file, line)| Some((file, Some(line.parse().ok()?))));
    let (file, line) = numbered.unwrap_or((&place, None));
    let help = mistake.help.as_ref().map(|help| help.replace(root, ""));
    Mistake { file: file.into(), line, message: mistake.message.replace(root, ""), help }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(files: &[(&str, &str)], has_planner: bool) -> Option<String> {
        let files = files.iter().map(|(name, text)| (name.to_string(), Content::Text(text.to_string()))).collect();
        compile(&Source { path: "a/main.md".into(), files }, &|_| true, has_planner).err().map(|it| it.to_string())
    }

    #[test]
    fn a_journey_names_only_its_own_files() {
        let outside = tempfile::NamedTempFile::with_suffix(".md").unwrap();
        std::fs::write(&outside, "1. Reload").unwrap();
        let outside = outside.path().display();
        assert_eq!(refusal(&[("a/main.md", "1. Do \"../b.md\""), ("b.md", "1. Reload")], false), None);
        for step in
            [format!("Do \"{outside}\""), format!("Upload \"{outside}\" to \"File\""), "Do \"../../x.md\"".into()]
        {
            for (text, has_planner) in [(format!("1. {step}"), false), (step, true)] {
                let refusal = refusal(&[("a/main.md", &text)], has_planner).unwrap();
                assert!(refusal.starts_with("a/main.md:1: ") && refusal.contains("outside"), "{refusal}");
            }
        }
        for name in ["../x", "/x", "a//x", "", ".env", "a/main.md/x", "x\0", &"x".repeat(300)] {
            assert!(refusal(&[("a/main.md", "1. Reload"), (name, "")], false).unwrap().contains("the file"), "{name}");
        }
    }
}
