//! Writes what a client did as a journey.

use std::path::Path;
use std::{fs, io};

use surefoot_journey::variables::secret_name;
use surefoot_journey::{Action, Expectation, Intent, Settings, compile, load};
use surefoot_runner::live::{Confinement, list_item};

const MAX_TITLE: usize = 200;

pub struct Draft<'a> {
    pub title: &'a str,
    pub viewport: (u32, u32),
    /// The app's, which a journey leaves to `--base-url`.
    pub origin: &'a str,
    /// The files that they name are relative to the project.
    pub steps: &'a [String],
}

impl Draft<'_> {
    /// Returns the text that it wrote.
    pub fn save(&self, confinement: &Confinement, name: &str, overwrite: bool) -> Result<String, String> {
        let path = confinement.resolve(Path::new(name))?;
        if path.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("md")) {
            return Err(format!("a journey's name ends in .md, and {name} does not"));
        }
        match (path.exists(), overwrite) {
            (true, false) => return Err(format!("{name} exists; choose another name, or set overwrite")),
            (true, true) if load(&path, &|_| true).is_err() => {
                return Err(format!("{name} is not a journey in built-in forms, so it is not replaced"));
            }
            _ => {}
        }
        let text = self.text(confinement.root(), &path);
        let unwritable = |error: io::Error| format!("cannot write {name}: {error}");
        // A path such as `new/../file` leads nowhere until its folder exists.
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(unwritable)?;
        if let Err(mistakes) = compile(&path, text.clone(), &|name| secret_name(name).is_some()) {
            return Err(format!("the steps do not make a journey: {}", mistakes[0].message));
        }
        surefoot_files::write(&path, &text).map_err(unwritable)?;
        Ok(text)
    }

    fn text(&self, root: &Path, path: &Path) -> String {
        let mut text = String::new();
        if self.viewport != Settings::default().viewport {
            text += &format!("---\nviewport: {}x{}\n---\n", self.viewport.0, self.viewport.1);
        }
        let title: String =
            self.title.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(MAX_TITLE).collect();
        let title =
            if title.is_empty() { path.file_stem().unwrap_or_default().to_string_lossy().into() } else { title };
        text += &format!("# {title}\n\n");
        let up = "../".repeat(path.strip_prefix(root).map_or(0, |inner| inner.components().count() - 1));
        text.extend(self.steps.iter().zip(1..).map(|(step, number)| list_item(number, &self.moved(step, root, &up))));
        text
    }

    /// The step with its files as seen from the journey's folder, and its address without the app's origin.
    fn moved(&self, step: &str, root: &Path, up: &str) -> String {
        let Ok(journey) = compile(&root.join("(live)"), list_item(1, step), &|_| true) else { return step.into() };
        let files = match journey.steps[0].intent.core() {
            Intent::Do { file, .. } => std::slice::from_ref(file),
            Intent::Act(Action::Upload { files, .. }) => files,
            Intent::Expect(Expectation::Visual(visual)) => visual.files(),
            Intent::Act(Action::GoTo(address)) => {
                let path = address.strip_prefix(self.origin).map(|path| if path.is_empty() { "/" } else { path });
                let path = path.filter(|path| path.starts_with('/') && !path.starts_with("//"));
                return step.replacen(address, path.unwrap_or(address), 1);
            }
            _ => &[],
        };
        let (mut moved, mut rest) = (String::new(), step);
        for file in files.iter().filter(|file| Path::new(file).is_relative()) {
            let Some((before, after)) = rest.split_once(file.as_str()) else { continue };
            moved.extend([before, up, file]);
            rest = after;
        }
        moved + rest
    }
}
