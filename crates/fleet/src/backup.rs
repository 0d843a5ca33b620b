//! A backup is a tar file: `format`, then the database's dump, then each artifact as it is stored, then `end`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;

use serde::Deserialize;
use surefoot_files::Writer;
use surefoot_store::{Restoring, Store};
use tokio::runtime::Handle;
use tokio::task::block_in_place;

use crate::artifacts::{MARKER, Objects};
use crate::fleet::STREAM;
use crate::keys::{FINGERPRINT, MasterKey};
use crate::{Error, Result, Settings};

const FORMAT: &[u8] = b"surefoot backup 1\n";
const DUMP: &str = "database.jsonl.zst";
const RUN_LINE: &str = "[\"runs\",";

/// What a backup holds.
#[derive(Debug, Default, PartialEq)]
pub struct Contents {
    pub runs: u64,
    pub artifacts: u64,
    /// Artifacts that the database names and the store lacks, such as one that expired meanwhile.
    pub missing: u64,
}

#[derive(Deserialize)]
struct RunRow {
    tenant_id: String,
    id: String,
    attempt: i64,
    tier: Option<String>,
}

fn run_with_artifact(line: &str) -> io::Result<Option<RunRow>> {
    let row = line.starts_with(RUN_LINE).then(|| serde_json::from_str::<(String, RunRow)>(line)).transpose()?;
    Ok(row.map(|(_, run)| run).filter(|run| run.tier.is_some()))
}

/// Servers and workers may go on meanwhile. The master key is not in it.
///
/// It blocks, so it belongs on a runtime's main task.
pub async fn backup(settings: &Settings, file: &Path, with_artifacts: bool) -> Result<Contents> {
    if settings.database.is_none() && !settings.own_database().exists() {
        return Err(Error::Invalid(format!("there is no database in {}", settings.data.display())));
    }
    let objects = with_artifacts.then(|| Objects::at(settings)).transpose()?;
    let store = Store::connect(&settings.database_url()?).await?;
    let mut dump = zstd::Encoder::new(tempfile::tempfile_in(&settings.data)?, 3)?;
    dump.include_checksum(true)?;
    let mut buffered = BufWriter::new(dump);
    let runs = store.dump(&mut buffered).await?.get("runs").copied().unwrap_or(0);
    let mut dump = buffered.into_inner().map_err(io::Error::from)?.finish()?;
    if let Some(objects) = &objects {
        objects.check_shared(&store).await?;
    }

    let fill = |out: &mut File| {
        let writing = write_archive(out, &mut dump, objects.as_ref());
        Handle::current().block_on(writing).map_err(io::Error::other)
    };
    let written = block_in_place(|| Writer::new().private().synced().with_folders().write_with(file, fill));
    let contents = written.map_err(|error| Error::Unavailable(format!("cannot write {}: {error}", file.display())))?;
    Ok(Contents { runs, ..contents })
}

async fn write_archive(out: &mut File, dump: &mut File, objects: Option<&Objects>) -> Result<Contents> {
    let (mut archive, mut contents) = (tar::Builder::new(BufWriter::new(out)), Contents::default());
    add(&mut archive, "format", FORMAT)?;
    dump.rewind()?;
    archive.append_file(DUMP, dump)?;
    dump.rewind()?;
    for line in BufReader::new(zstd::Decoder::new(dump)?).lines() {
        let (Some(objects), Some(run)) = (objects, run_with_artifact(&line?)?) else { continue };
        let Some(sealed) = objects.get(&run.tenant_id, &run.id, run.attempt).await? else {
            contents.missing += 1;
            continue;
        };
        add(&mut archive, &format!("artifacts/{}/{}/{}", run.tenant_id, run.id, run.attempt), &sealed)?;
        contents.artifacts += 1;
    }
    add(&mut archive, "end", b"")?;
    archive.into_inner()?.flush()?;
    Ok(contents)
}

fn add(archive: &mut tar::Builder<impl Write>, name: &str, content: &[u8]) -> io::Result<()> {
    let mut header = tar::Header::new_gnu();
    header.set_size(content.len() as u64);
    header.set_mode(0o600);
    archive.append_data(&mut header, name, content)
}

/// Fills an empty database of either kind, and the artifact store. The database gets all of the backup or none.
pub async fn restore(settings: &Settings, file: &Path) -> Result<Contents> {
    let refuse = |why: &dyn std::fmt::Display| Error::Invalid(format!("cannot restore {}: {why}", file.display()));
    let damaged = |error: io::Error| refuse(&format_args!("it is damaged ({error})"));
    let mut archive = tar::Archive::new(BufReader::new(File::open(file).map_err(|error| refuse(&error))?));
    let mut entries = archive.entries().map_err(damaged)?;
    let mut format = Vec::new();
    entries.next().and_then(|entry| entry.ok()?.take(100).read_to_end(&mut format).ok());
    if format != FORMAT {
        let is_newer = format.starts_with(b"surefoot backup ");
        let why = if is_newer { "it needs a newer Surefoot" } else { "it is not a backup of Surefoot" };
        return Err(refuse(&why));
    }
    let (objects, store) = (Objects::at(settings)?, Store::connect(&settings.database_url()?).await?);
    let dump = entries.next().ok_or_else(|| refuse(&"it is cut short"))?.map_err(damaged)?;
    let mut lines = BufReader::new(zstd::Decoder::new(dump)?).lines();
    let header = lines.next().transpose().map_err(damaged)?.unwrap_or_default();
    let (mut restoring, mut contents) = (store.begin_restore(&header).await?, Contents::default());
    for line in lines {
        let line = line.map_err(damaged)?;
        restoring.add(&line).await?;
        contents.runs += u64::from(line.starts_with(RUN_LINE));
    }
    adopt(&mut restoring, settings).await?;

    for entry in entries {
        let (mut entry, mut sealed) = (entry.map_err(damaged)?, Vec::new());
        entry.read_to_end(&mut sealed).map_err(damaged)?;
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        match name.split('/').collect::<Vec<_>>()[..] {
            ["end"] => return Ok(restoring.commit().await.map(|()| contents)?),
            ["artifacts", tenant, run, attempt] => {
                objects.put(tenant, run, attempt.parse().map_err(|error| refuse(&error))?, sealed).await?;
                contents.artifacts += 1;
            }
            _ => return Err(refuse(&format_args!("it holds {name:?}, which no backup does"))),
        }
    }
    Err(refuse(&"it is cut short"))
}

/// The copy must have the same master key, and must not share a queue with its original.
async fn adopt(restoring: &mut Restoring, settings: &Settings) -> Result<()> {
    if let Some(fingerprint) = restoring.setting(FINGERPRINT).await? {
        MasterKey::find(&settings.data, false)?.check(&fingerprint)?;
    }
    restoring.drop_setting(STREAM).await?;
    Ok(restoring.drop_setting(MARKER).await?)
}
