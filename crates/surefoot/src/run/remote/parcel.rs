//! A journey with all the files that it needs, under names that mean the same on a server.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Map, Value, json};
use surefoot_journey::variables::substitute;
use surefoot_journey::{Journey, load_goals, lock};

use crate::error::{Error, Result};

/// A request's limit, less what Base64 adds.
const MAX_FILE_BYTES: u64 = 12 << 20;

/// The `source` of a job. Names are from `project` if all the files are in it, so they are the same on every machine.
pub fn source(journey: &Journey, project: &Path) -> Result<Value> {
    let (main, mut paths) = (plain(&journey.path), BTreeSet::new());
    let row = journey.settings.row.iter().flat_map(|row| &row.values);
    let values: Vec<_> = row.chain(&journey.settings.fixtures).collect();
    gather(journey, &|name| values.iter().find(|(known, _)| *known == name).map(|(_, it)| (*it).clone()), &mut paths);

    let holds_all = |root: &&Path| paths.iter().all(|path| path.starts_with(root));
    let nearest = main.ancestors().skip(1).find(holds_all).unwrap_or(Path::new("/"));
    let project = plain(project);
    let is_visible = |inner: &Path| inner.iter().all(|part| !part.to_string_lossy().starts_with('.'));
    let root = if nearest.strip_prefix(&project).is_ok_and(is_visible) { &project } else { nearest };
    let name_of = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_string_lossy().into_owned();
    let unreadable = |path: &Path, error| Error::Usage(format!("{} {error}", path.display()));

    let mut files = Map::new();
    for path in paths.iter().filter(|path| **path != main) {
        let bytes = surefoot_files::read(path, MAX_FILE_BYTES).map_err(|error| unreadable(path, error))?;
        let text = std::str::from_utf8(&bytes).ok().filter(|text| !text.contains('\0'));
        files.insert(
            name_of(path),
            text.map_or_else(|| json!({ "base64": BASE64_STANDARD.encode(&bytes) }), Value::from),
        );
    }
    let text = surefoot_files::read_text(&main, MAX_FILE_BYTES).map_err(|error| unreadable(&main, error))?.text;
    Ok(json!({ "name": name_of(&main), "text": text, "files": files }))
}

fn gather(journey: &Journey, value_of: &dyn Fn(&str) -> Option<String>, paths: &mut BTreeSet<PathBuf>) {
    paths.insert(plain(&journey.path));
    for included in journey.steps.iter().filter_map(|step| step.intent.included()) {
        if !paths.contains(&plain(&included.path)) {
            // The server compiles it whole, even if only its beginning is run.
            gather(load_goals(&included.path, &|_| true).as_ref().unwrap_or(included), value_of, paths);
        }
    }
    let filled = |path: PathBuf| substitute(&path.to_string_lossy(), value_of).map_or(path, PathBuf::from);
    let used = journey.files_used().map(filled).chain([lock::path(&journey.path)]);
    paths.extend(used.filter(|path| path.is_file()).map(|path| plain(&path)));
}

/// Absolute, and without `..`. Links stay, as the steps that name them do.
fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.into()).components() {
        if part == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    plain
}
