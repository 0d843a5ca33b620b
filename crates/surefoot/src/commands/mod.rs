//! The commands other than `run`. Each returns its exit code.

mod author;
pub mod completions;
mod doctor;
pub mod evidence;
pub mod import;
mod init;
pub mod lab;
pub mod mcp;
pub mod picture;
mod replay;
pub mod report;
pub mod secret;
mod snapshot;
pub mod views;

use surefoot_journey::graph::Graph;
use surefoot_journey::variables::secret_name;

pub use self::author::{Author, author};
pub use self::doctor::doctor;
pub use self::init::init;
pub use self::replay::replay;
pub use self::snapshot::snapshot;
use crate::arguments::{Check, Export, GraphFormat};
use crate::config::Config;
use crate::error::{Error, Result};
use crate::{discovery, output};

/// Secrets are needed only to run.
fn is_secret(name: &str) -> bool {
    secret_name(name).is_some()
}

pub fn check(arguments: &Check) -> Result<u8> {
    let mut config = Config::find(&arguments.selection)?;
    config.choose(&arguments.planning)?;
    let journeys = discovery::journeys(&arguments.selection, &config, &is_secret)?;
    for journey in &journeys {
        config.environment(None, journey)?.choice.unwrap_or_default().bindings(None)?;
    }
    for graph in journeys.iter().map(Graph::new) {
        output::print(&match if arguments.json { GraphFormat::Json } else { arguments.format } {
            GraphFormat::Text => graph.to_text(),
            GraphFormat::Json => graph.to_json().map_err(|error| Error::Usage(error.to_string()))?,
            GraphFormat::Mermaid => graph.to_mermaid(),
        });
    }
    Ok(0)
}

pub fn export(arguments: &Export) -> Result<u8> {
    let journey = surefoot_journey::load(&arguments.path, &is_secret).map_err(Error::Journeys)?;
    journey.settings.warnings.iter().for_each(|warning| output::note(&format!("warning: {warning}")));
    let test = surefoot_journey::playwright::export(&journey);
    match &arguments.out {
        Some(file) => picture::write_file(file, test.as_bytes())?,
        None => drop(output::print(&test)),
    }
    Ok(0)
}
