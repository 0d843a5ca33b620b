//! From a file to a checked [`Journey`], with the journeys that it includes.

mod goals;
mod names;
mod parameters;
mod suite;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::error::{Mistake, Mistakes, Source};
use crate::markdown::{self, Item};
use crate::{Action, Intent, Journey, Section, Step, front_matter, lock, sentence, variables};

pub const MAX_FILE_BYTES: u64 = 4 << 20;
/// Counts each use, so that a few files that include each other twice cannot grow without bound.
const MAX_INCLUDES: usize = 1000;
/// Starts a step that only a person may write, so that no planner can make a pass of it.
pub const UNWRITTEN: &str = "TODO:";

/// Reads and compiles a journey. `known` tells whether the surroundings supply a variable, such as a secret.
pub fn load(path: &Path, known: &dyn Fn(&str) -> bool) -> Result<Journey, Mistakes> {
    compile(path, read_journey(path)?, known)
}

/// The same for a run with a planner, in which a goal need not be locked.
pub fn load_goals(path: &Path, known: &dyn Fn(&str) -> bool) -> Result<Journey, Mistakes> {
    compile_goals(path, read_journey(path)?, known)
}

fn read_journey(path: &Path) -> Result<String, Mistakes> {
    read_text(path).map_err(|reason| vec![Source::new(path, String::new()).mistake(reason)])
}

/// Compiles `text` as if it were the file at `path`.
pub fn compile(path: &Path, text: String, known: &dyn Fn(&str) -> bool) -> Result<Journey, Mistakes> {
    compile_with(Compiler::default(), path, text, known)
}

pub fn compile_goals(path: &Path, text: String, known: &dyn Fn(&str) -> bool) -> Result<Journey, Mistakes> {
    compile_with(Compiler { has_planner: true, ..Compiler::default() }, path, text, known)
}

/// Says why a file may not be touched.
pub type Fence = Box<dyn Fn(&Path) -> Result<(), String>>;

/// As [`compile`], for text from someone who may not learn of every file. Each one that it names must pass `fence`.
pub fn compile_fenced(
    path: &Path,
    text: String,
    known: &dyn Fn(&str) -> bool,
    fence: Fence,
) -> Result<Journey, Mistakes> {
    compile_with(Compiler { fence: Some(fence), ..Compiler::default() }, path, text, known)
}

pub fn compile_goals_fenced(
    path: &Path,
    text: String,
    known: &dyn Fn(&str) -> bool,
    fence: Fence,
) -> Result<Journey, Mistakes> {
    compile_with(Compiler { fence: Some(fence), has_planner: true, ..Compiler::default() }, path, text, known)
}

fn compile_with(
    mut compiler: Compiler,
    path: &Path,
    text: String,
    known: &dyn Fn(&str) -> bool,
) -> Result<Journey, Mistakes> {
    let journey = compiler.journey(path, text);
    // A step that did not parse may be the one that would have set a variable.
    if compiler.mistakes.is_empty() {
        compiler.mistakes = names::check(&journey, &compiler.sources, known);
    }
    let mut mistakes = compiler.mistakes;
    let mut seen = std::collections::BTreeSet::new();
    mistakes.retain(|mistake| seen.insert(mistake.to_string()));
    if mistakes.is_empty() { Ok(journey) } else { Err(mistakes) }
}

pub(crate) fn read_text(path: &Path) -> Result<String, String> {
    surefoot_files::read_text(path, MAX_FILE_BYTES).map(|read| read.text).map_err(|error| error.to_string())
}

#[derive(Default)]
struct Compiler {
    mistakes: Mistakes,
    sources: BTreeMap<PathBuf, Source>,
    /// The files being compiled, outermost first.
    open: Vec<PathBuf>,
    includes: usize,
    fence: Option<Fence>,
    has_planner: bool,
}

impl Compiler {
    fn journey(&mut self, path: &Path, text: String) -> Journey {
        let source = Source::new(path, text.replace("\r\n", "\n").replace('\r', "\n"));
        let earlier_mistakes = self.mistakes.len();
        let (mut settings, start) = front_matter::read(&source, &mut self.mistakes);
        self.read_rows(&mut settings, path, &source);
        let mut outline = markdown::outline(&source, start);
        if outline.items.is_empty() && (self.has_planner || lock::path(path).exists()) {
            (outline.items, outline.context) = (outline.paragraphs, String::new());
        }
        if outline.items.is_empty() && self.mistakes.len() == earlier_mistakes {
            let help = "each list item is a step, such as `1. Go to \"/\"`; a paragraph needs a planner";
            self.mistakes.push(source.mistake("has no steps").help(help));
        }
        self.open.push(identity(path));
        let mut steps = Vec::new();
        for (item, number) in outline.items.into_iter().zip(1..) {
            match self.step(item, number, path, &source) {
                Ok(step) => steps.push(step),
                Err(mistake) => self.mistakes.push(mistake),
            }
        }
        self.unlock(&mut steps, path, &source);
        self.open.pop();
        self.sources.insert(path.into(), source);
        let title = outline.title.unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into());
        Journey { title, path: path.into(), settings, context: outline.context, steps }.with_needs_of_parts()
    }

    fn step(&mut self, item: Item, number: u32, path: &Path, source: &Source) -> Result<Step, Mistake> {
        let mistake = |message: String| source.mistake_at(item.line, message);
        if item.lines[0].starts_with(UNWRITTEN) {
            return Err(mistake(format!("step {number} is still to be written")).help("rewrite it, or remove it"));
        }
        if item.lines.iter().any(|line| line.matches(['"', '“', '\'', '‘']).count() > sentence::MAX_QUOTES) {
            return Err(mistake(format!("step {number} has too many quotes")).help("put long text in a fenced block"));
        }
        let (text, mut intent) = understand(&item).unwrap_or_else(|| goals::read(&item, number));
        let folder = path.parent().unwrap_or(Path::new(""));
        if let Intent::Run(program) = intent.core_mut() {
            // Behind a fence, nothing may depend on whether a file exists until it has passed.
            self.fence.iter().try_for_each(|fence| fence(&folder.join(&program.file))).map_err(mistake)?;
            program.part_arguments(folder).map_err(mistake)?;
        }
        if let Some(fence) = &self.fence {
            intent.files().iter().try_for_each(|file| fence(&folder.join(file))).map_err(mistake)?;
        }
        match intent.core_mut() {
            Intent::Do { file, journey, start, with } => {
                let included = journey.insert(Box::new(self.include(&folder.join(file)).map_err(mistake)?));
                parameters::check(with, included).map_err(mistake)?;
                start.iter().try_for_each(|start| start.shorten(included)).map_err(mistake)?;
            }
            Intent::Run(program) if !folder.join(&program.file).is_file() => {
                let help = format!("the path is relative to the journey: {}", folder.join(&program.file).display());
                return Err(mistake(format!("there is no script \"{}\" to run", program.file)).help(help));
            }
            Intent::Expect(crate::Expectation::Visual(visual)) => visual.locate(folder),
            Intent::Api(crate::api::Api::Call(call)) => call.problem().map_or(Ok(()), |it| Err(mistake(it)))?,
            Intent::Act(Action::Upload { files, .. }) => {
                let mut fixed = files.iter().filter(|file| variables::names(file).next().is_none());
                if let Some(file) = fixed.find(|file| !folder.join(file).is_file()) {
                    let help = format!("the path is relative to the journey: {}", folder.join(file).display());
                    return Err(mistake(format!("there is no file \"{file}\" to upload")).help(help));
                }
            }
            _ => {}
        }
        match item.section {
            Section::Always if !only_looks(&intent) && !matches!(intent.core(), Intent::Goal(_)) => {
                Err(mistake("only expectations belong under Always".into()).help("to react to something, use Recovery"))
            }
            section if section != Section::Teardown && intent.files_a_ticket() => {
                Err(mistake("a ticket is filed under Teardown, where the verdict is known".into()))
            }
            Section::Recovery if !matches!(intent, Intent::If { .. }) => {
                Err(mistake("a recovery needs a condition".into())
                    .help("write: When \"Session expired\" is visible, do \"login.md\""))
            }
            section => Ok(Step { number, line: item.line, text, section, checkpoint: item.checkpoint, intent }),
        }
    }

    fn include(&mut self, path: &Path) -> Result<Journey, String> {
        if let Some(start) = self.open.iter().position(|open| *open == identity(path)) {
            let files = self.open[start..].iter().chain([&self.open[start]]);
            let names: Vec<_> = files.map(|file| file.file_name().unwrap_or_default().to_string_lossy()).collect();
            return Err(format!("journeys include each other without end: {}", names.join(" -> ")));
        }
        self.includes += 1;
        if self.includes > MAX_INCLUDES {
            return Err(format!("more than {MAX_INCLUDES} journeys are included"));
        }
        let text = read_text(path).map_err(|reason| format!("{} {reason}", path.display()))?;
        Ok(self.journey(path, text).into_part())
    }
}

fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

fn only_looks(intent: &Intent) -> bool {
    match intent.included() {
        Some(journey) => journey.steps.iter().all(|step| only_looks(&step.intent)),
        None => matches!(intent.core(), Intent::Expect(_)),
    }
}

/// The step's text and meaning. Lines under it continue its sentence, unless they read as a new one, which is prose.
fn understand(item: &Item) -> Option<(String, Intent)> {
    let indent = |line: &str| line.chars().take_while(|c| c.is_whitespace()).count();
    let margin = item.lines[1..].iter().filter(|line| !line.trim().is_empty()).map(|line| indent(line)).min();
    let dedented = |line: &String| line.chars().skip(margin.unwrap_or(0)).collect::<String>();
    let lines: Vec<_> = item.lines[..1].iter().cloned().chain(item.lines[1..].iter().map(dedented)).collect();
    let starts_prose = |line: &str| !line.trim_start().starts_with(|c: char| c.is_lowercase() || "\"'`“‘".contains(c));
    let mut ends = (1..=lines.len()).rev().filter(|end| lines.get(*end).is_none_or(|line| starts_prose(line)));
    ends.find_map(|end| {
        let sentence = lines[..end].join("\n");
        let intent = sentence::parse(&sentence, item.block.as_deref())?;
        Some((sentence.split_whitespace().collect::<Vec<_>>().join(" "), intent))
    })
}
