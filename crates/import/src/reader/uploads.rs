//! Files to upload, whose paths must come to be relative to the journey.

use std::path::{Component, Path, PathBuf};

use super::Reader;
use crate::Result;
use crate::draft::{Item, Source};
use crate::place::{Place, Use};
use crate::value::{Value, argument};
use crate::words::{code, has_variables, quoted};

impl Reader<'_> {
    pub(super) fn upload(&mut self, place: &Place, files: &Value) -> Result<Value> {
        let mut paths = Vec::new();
        for file in files.items() {
            let Value::Text(file) = file else { return Err("a step uploads a file from the disk".into()) };
            paths.push(quoted(&self.path_to(file))?);
        }
        if paths.is_empty() {
            return Err("no step takes back an upload".into());
        }
        let sentence = format!("Upload {} to {}", paths.join(" and "), place.target(Use::Other)?);
        // The recorder also writes the click that opened the chooser.
        self.take_back(|item| matches!(&item.source, Source::Click(clicked) if clicked == place).then_some(()));
        self.switch_to(place.tab)?;
        // Not checked as other steps are: the journey itself will say if the file is missing.
        self.push(Item { heading: self.test.heading.clone(), sentence, block: None, source: Source::Other });
        Ok(Value::Nothing)
    }

    pub(super) fn answer_chooser(&mut self, arguments: &[Value]) -> Result<Value> {
        match self.test.draft.items.last().map(|item| item.source.clone()) {
            Some(Source::Click(opener)) => self.upload(&opener, argument(arguments, 0)),
            _ => Err("it is not known which click opened the chooser".into()),
        }
    }

    /// `path.join(__dirname, 'a.txt')`
    pub(super) fn joined_path(&self, parts: &[Value]) -> Result<Value> {
        let part = |part: &Value| match part {
            Value::Global(name) if name == "__dirname" => Ok(absolute(self.file.parent().unwrap_or(Path::new("")))),
            other => other.text().map(PathBuf::from),
        };
        let parts = parts.iter().map(part).collect::<Result<Vec<_>>>()?;
        let joined = parts.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        crate::words::bounded(joined).map(Value::Text)
    }

    /// Playwright looks in its working folder, which is this one or one above the test.
    pub(super) fn path_to(&mut self, file: &str) -> String {
        let test = absolute(self.file);
        let places = [absolute(Path::new(""))].into_iter().chain(test.ancestors().skip(1).map(Path::to_owned));
        match places.map(|place| absolute(&place.join(file))).find(|path| path.is_file()) {
            Some(found) => relative(&found, &absolute(self.folder)).to_string_lossy().into_owned(),
            None => {
                if !has_variables(file) {
                    self.note(format!("The file {} was not found. Its path is relative to this one.", code(file)));
                }
                file.into()
            }
        }
    }
}

/// Without links, as far as it exists.
fn absolute(path: &Path) -> PathBuf {
    let path = std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.into());
    let resolved = |start: &Path| {
        Some(start.canonicalize().ok()?.components().chain(path.strip_prefix(start).ok()?.components()).collect())
    };
    path.ancestors().find_map(resolved).unwrap_or_else(|| path.clone())
}

fn relative(path: &Path, folder: &Path) -> PathBuf {
    let shared = path.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    folder.components().skip(shared).map(|_| Component::ParentDir).chain(path.components().skip(shared)).collect()
}
