//! `surefoot report`.

use std::path::{Path, PathBuf};

use clap::Args;
use surefoot_evidence::pictures::{self, Moment};
use surefoot_evidence::report::Report;
use surefoot_evidence::{Bundle, BundleError, printable};
use surefoot_runner::replay::paint_steps;
use surefoot_runner::session::Zygote;

use super::picture::write_file;
use crate::error::{Error, Result};
use crate::output;

/// How many runs are painted from their tapes.
const MOST_PAINTED: usize = 20;

#[derive(Args)]
pub struct HtmlReport {
    /// Runs' folders, or folders of them
    #[arg(value_name = "BUNDLE", default_value = ".surefoot/runs")]
    bundles: Vec<PathBuf>,
    /// The HTML file to write
    #[arg(long, short, value_name = "FILE", default_value = ".surefoot/report.html")]
    out: PathBuf,
    /// Paint nothing from the tapes; show only the pictures that the bundles have
    #[arg(long)]
    no_pictures: bool,
}

pub fn report(arguments: &HtmlReport) -> Result<u8> {
    let mut folders = Vec::new();
    for path in &arguments.bundles {
        folders.extend(bundles_in(path)?);
    }
    folders.iter().for_each(|folder| crate::policy::note_access(folder));
    let zygote = (!arguments.no_pictures).then(Zygote::start).transpose()?;
    write_report(&folders, zygote.as_ref(), &arguments.out)?;
    output::print(&arguments.out.display().to_string());
    Ok(0)
}

fn unusable(error: BundleError) -> Error {
    Error::Usage(printable(&error.to_string()))
}

fn bundles_in(path: &Path) -> Result<Vec<PathBuf>> {
    let error = match Bundle::locate(path) {
        Ok(folder) => return Ok(vec![folder]),
        Err(error) => error,
    };
    let entries = path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut folders: Vec<_> = entries.filter(|entry| entry.is_dir() && Bundle::locate(entry).is_ok()).collect();
    folders.sort();
    if folders.is_empty() { Err(unusable(error)) } else { Ok(folders) }
}

/// With a `zygote`, steps that have no picture are painted from the tape.
pub fn write_report(folders: &[PathBuf], zygote: Option<&Zygote>, file: &Path) -> Result<()> {
    let open = |index: usize| Bundle::open(&folders[index]).map_err(unusable);
    let mut report = Report::default();
    for index in 0..folders.len() {
        report.list(&open(index)?);
    }
    for (rank, index) in report.by_interest().into_iter().enumerate() {
        if !report.has_room() {
            output::note(&format!("The report has the details of {rank} runs, and lists the rest."));
            break;
        }
        let (bundle, baseline) = (open(index)?, report.baseline_of(index).map(open).transpose()?);
        let mut frames = pictures::load(&bundle.folder).map_err(unusable)?;
        frames.retain(|frame| frame.moment != Moment::Crop);
        let ends = frames.iter().filter(|frame| frame.moment == Moment::End).count();
        if let Some(zygote) = zygote.filter(|_| rank < MOST_PAINTED && ends < bundle.steps.len())
            && let Err(reason) = crate::block_on(async { Ok(paint_steps(&bundle.folder, zygote, &mut frames).await) })?
        {
            output::note(&printable(&format!("warning: cannot paint {}: {reason}", bundle.folder.display())));
        }
        report.detail(index, &bundle, baseline.as_ref(), &frames);
    }
    write_file(file, report.into_html().as_bytes())
}
