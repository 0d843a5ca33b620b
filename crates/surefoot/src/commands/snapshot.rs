//! `surefoot snapshot`.

use std::path::Path;

use surefoot_journey::Settings;
use surefoot_runner::session::Zygote;
use surefoot_runner::{Inspection, Verdict, inspect, outline};

use crate::arguments::Snapshot;
use crate::config::Environment;
use crate::error::{Error, Result};
use crate::{output, site};

pub fn snapshot(arguments: &Snapshot) -> Result<u8> {
    let options = site::options(
        &Zygote::start()?,
        arguments.url.clone(),
        &arguments.reach,
        &Environment::default(),
        Path::new(""),
    )?;
    let log = |line: &str| {
        if arguments.verbose {
            output::note(line);
        }
    };
    let (script, shot) = (arguments.eval.clone(), arguments.picture.shot());
    let inspection = crate::block_on(async { Ok(inspect(&options, &Settings::default(), script, shot, &log).await) })?;
    if let (Some(file), Ok((_, Some(picture)))) = (&arguments.picture.picture, &inspection) {
        super::picture::write_file(file, &picture.png)?;
    }
    let text = match inspection.map(|(inspection, _)| inspection) {
        Ok(Inspection::Snapshot(snapshot)) if arguments.json => {
            serde_json::to_string(&snapshot).map_err(|error| Error::Trouble(error.to_string()))?
        }
        Ok(Inspection::Snapshot(snapshot)) => outline(&snapshot),
        Ok(Inspection::Value(json)) => json,
        Ok(Inspection::Refused(reason)) => return Ok(refuse(&reason, Verdict::Fail)),
        Err(error) if error.is_denial() => return Ok(refuse(&error.to_string(), Verdict::Blocked)),
        Err(error) => return Err(error.into()),
    };
    output::print(&text);
    Ok(0)
}

fn refuse(reason: &str, verdict: Verdict) -> u8 {
    output::note(&format!("error: {reason}"));
    Verdict::exit_code(&[verdict])
}
