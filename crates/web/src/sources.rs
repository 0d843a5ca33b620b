//! The JavaScript half of the Web APIs, as pairs of a path and a text.

/// A release carries the files.
#[cfg(not(debug_assertions))]
pub fn sources() -> Vec<(String, String)> {
    static FILES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/js");
    let (mut folders, mut found) = (vec![&FILES], Vec::new());
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        let scripts = folder.files().filter(|file| file.path().extension().is_some_and(|extension| extension == "js"));
        found.extend(
            scripts
                .map(|file| (file.path().display().to_string(), file.contents_utf8().unwrap_or_default().to_owned())),
        );
    }
    found
}

/// A debug build reads them from the source tree, or from `SUREFOOT_WEB_SOURCE`, so an edit needs no rebuild.
#[cfg(debug_assertions)]
pub fn sources() -> Vec<(String, String)> {
    let root =
        std::env::var("SUREFOOT_WEB_SOURCE").unwrap_or_else(|_| concat!(env!("CARGO_MANIFEST_DIR"), "/js").into());
    let (mut folders, mut found) = (vec![std::path::PathBuf::from(&root)], Vec::new());
    while let Some(folder) = folders.pop() {
        let entries = folder.read_dir().unwrap_or_else(|error| panic!("cannot read {}: {error}", folder.display()));
        for path in entries.flatten().map(|entry| entry.path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|extension| extension == "js") {
                let name = path.strip_prefix(&root).expect("under the root").display().to_string();
                found.push((name, std::fs::read_to_string(&path).expect("source files are UTF-8")));
            }
        }
    }
    found
}
