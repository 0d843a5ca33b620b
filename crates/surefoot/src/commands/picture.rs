//! `surefoot picture`, and the picture that `surefoot snapshot` can write.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use surefoot_evidence::bundle::add_file;
use surefoot_evidence::pictures::{VIDEO, file_name};
use surefoot_evidence::printable;
use surefoot_protocol::{Area, Shot};
use surefoot_runner::replay::{Budget, Recording, ReplayError, Subject, video};
use surefoot_runner::session::Zygote;

use crate::error::{Error, Result};
use crate::output;

/// The frames of a video are held in memory.
const FOR_A_VIDEO: Budget = Budget { painting: Duration::MAX, bytes: 512 << 20 };

#[derive(Args)]
pub struct Picture {
    /// A run's folder
    bundle: PathBuf,
    /// The page as it was after this step, such as 4, or 4.2 inside an included journey [default: the last before teardown]
    #[arg(long, value_name = "STEP")]
    step: Option<String>,
    /// Only this element, named as in a journey
    #[arg(long, value_name = "TARGET", group = "subject")]
    element: Option<String>,
    /// Only the element that the step worked on, as the step found it
    #[arg(long, group = "subject")]
    target: bool,
    /// All of the page, not only the viewport
    #[arg(long, group = "subject")]
    full_page: bool,
    /// Every step up to --step, as an animated PNG
    #[arg(long, group = "subject")]
    video: bool,
    /// Pixels for each CSS pixel
    #[arg(long, value_name = "N", default_value = "1", value_parser = scale, conflicts_with = "video")]
    scale: f32,
    /// The PNG file to write [default: one in the bundle's `pictures`]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Args)]
pub struct PagePicture {
    /// Also write a PNG of the page
    #[arg(long, value_name = "FILE")]
    pub picture: Option<PathBuf>,
    /// Paint all of the page, not only the viewport
    #[arg(long, requires = "picture")]
    full_page: bool,
}

impl PagePicture {
    pub fn shot(&self) -> Option<Shot> {
        self.picture.as_ref().map(|_| Shot::new(if self.full_page { Area::Page } else { Area::Viewport }, Vec::new()))
    }
}

fn scale(text: &str) -> std::result::Result<f32, String> {
    text.parse().ok().filter(|scale| (0.1..=4.0).contains(scale)).ok_or_else(|| "it must be from 0.1 to 4".into())
}

/// Makes the folders on the way.
pub fn write_file(file: &Path, content: &[u8]) -> Result<()> {
    surefoot_files::write_output(file, content)
        .map_err(|error| Error::Usage(format!("cannot write {}: {error}", file.display())))
}

pub fn picture(arguments: &Picture) -> Result<u8> {
    let bundle = super::evidence::open(&arguments.bundle)?;
    let zygote = Zygote::start()?;
    let cannot = |reason: &dyn std::fmt::Display| {
        let kept = bundle.folder.join(VIDEO).with_file_name("");
        let hint =
            if kept.is_dir() { format!(". The pictures that it has are in {}", kept.display()) } else { "".into() };
        Error::Trouble(printable(&format!("cannot paint {}: {reason}{hint}", bundle.folder.display())))
    };
    let recording = Recording::load(&bundle.folder, zygote.build()).map_err(|reason| cannot(&reason))?;
    let mark = match &arguments.step {
        Some(step) => recording.mark_of(step).map_err(|error| Error::Usage(printable(&error.to_string())))?,
        None => recording.steps_to_verdict(&bundle).checked_sub(1).ok_or_else(|| cannot(&"no step of it ended"))?,
    };
    let (subject, kind) = match &arguments.element {
        Some(target) => (Subject::Element(surefoot_journey::loose_target(target)), "-element"),
        None if arguments.target => (Subject::TargetOfStep, "-target"),
        None if arguments.full_page => (Subject::Area(Area::Page), "-page"),
        None => (Subject::Area(Area::Viewport), ""),
    };
    let failed = |error| match error {
        ReplayError::Refused(_) => Error::Usage(printable(&error.to_string())),
        _ => cannot(&error),
    };
    let (name, png) = crate::block_on(async {
        if arguments.video {
            let mut frames = Vec::new();
            recording.frames(&zygote, 0..mark + 1, FOR_A_VIDEO, &mut frames).await.map_err(failed)?;
            return Ok((VIDEO.to_owned(), video(&frames).map_err(|error| cannot(&error))?));
        }
        let picture = recording.picture(&zygote, mark, subject, arguments.scale).await.map_err(failed)?;
        // The bundle's own frames keep their scale.
        let scale = if arguments.scale == 1.0 { String::new() } else { format!("@{}x", arguments.scale) };
        Ok((file_name(&recording.tape.marks[mark].step, 0, &format!("{kind}{scale}")), picture.png))
    })?;
    match &arguments.out {
        Some(file) => write_file(file, &png)?,
        None => add_file(&bundle.folder, &name, &png).map_err(|error| Error::Usage(error.to_string()))?,
    }
    output::print(&arguments.out.clone().unwrap_or_else(|| bundle.folder.join(name)).display().to_string());
    Ok(0)
}
