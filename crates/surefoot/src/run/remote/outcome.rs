//! Makes of a server's run what a local one leaves: its line of JSON, its report and its bundle.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};
use surefoot_evidence::pictures::{self, Moment};
use surefoot_journey::Journey;
use surefoot_runner::Report;

use super::client::Client;
use crate::error::{Error, Result};
use crate::run::Record;

/// `run` is what the server says of one that has ended.
pub async fn line_of(client: &Client, mut run: Value, journey: &Journey, out: &Path) -> Result<Value> {
    let mut line = run["report"].take();
    if !line.is_object() {
        line = json!(Report::default());
        for field in ["verdict", "reason", "seed"] {
            line[field] = run[field].clone();
        }
    }
    (line["journey"], line["file"]) = (json!(journey.title), json!(journey.path.display().to_string()));
    if let Some(fields) = line.as_object_mut() {
        fields.retain(|name, _| name != "quarantine");
        fields.extend(journey.settings.quarantine.iter().map(|why| ("quarantine".to_owned(), json!(why))));
        fields.extend(journey.settings.row.iter().map(|row| ("row".to_owned(), json!(row.number))));
    }
    if run["artifacts"] == "none" {
        return Ok(line);
    }
    match fetch_bundle(client, run["id"].as_str().unwrap_or_default(), out).await {
        Ok(bundle) => {
            line["bundle"] = json!(bundle.display().to_string());
            let frames = pictures::load(&bundle).unwrap_or_default();
            if let Some(last) = frames.iter().rfind(|frame| frame.moment == Moment::End) {
                line["picture"] = json!(bundle.join(&last.file).display().to_string());
            }
        }
        Err(why) => {
            let warning = json!(format!("the bundle is only on the server: {why}"));
            line["warnings"].as_array_mut().into_iter().for_each(|warnings| warnings.push(warning.clone()));
        }
    }
    Ok(line)
}

/// Only plain files, and only into the run's own folder.
async fn fetch_bundle(client: &Client, id: &str, out: &Path) -> std::result::Result<PathBuf, String> {
    let archive = client.download(&format!("/runs/{id}/bundle")).await.map_err(|error| match error {
        Error::Usage(why) | Error::Trouble(why) => why,
        _ => String::new(),
    })?;
    let unpack = || -> std::io::Result<()> {
        std::fs::create_dir_all(out)?;
        for entry in tar::Archive::new(archive.as_slice()).entries()? {
            let mut entry = entry?;
            if entry.header().entry_type().is_file() && entry.path()?.starts_with(id) {
                entry.set_preserve_mtime(false);
                entry.unpack_in(out)?;
            }
        }
        Ok(())
    };
    unpack().map(|()| out.join(id)).map_err(|error| format!("cannot write in {}: {error}", out.display()))
}

/// With all that is printed of a run, and that its repeats are grouped by.
pub fn report_of(line: &Value) -> serde_json::Result<Report> {
    let Record { journey, file, verdict, failed_step, reason, seed, wall_ms, warnings, bundle, remarks, line: place } =
        Record::deserialize(line)?;
    let (path, digest) = (String::deserialize(&line["path"])?, String::deserialize(&line["digest"])?);
    let (explanation, policy) =
        (Option::deserialize(&line["explanation"])?, Deserialize::deserialize(&line["policy"])?);
    let picture = line["picture"].as_str().map(PathBuf::from);
    let told = Report { journey, file, verdict, failed_step, line: place, reason, seed, wall_ms, ..Report::default() };
    Ok(Report { warnings, bundle, remarks, path, digest, explanation, policy, picture, ..told })
}
