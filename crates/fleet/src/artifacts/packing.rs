//! An artifact: a line that names the format, then a tar file, compressed with Zstandard and sealed.

use std::io;
use std::path::Path;

use surefoot_evidence::bundle::MANIFEST;
use surefoot_evidence::bundle::manifest::{self, Manifest};
use surefoot_policy::vault::Cipher;
use surefoot_runner::replay::{Key, SHARED_RESPONSES, TAPE};
use surefoot_store::Tier;

use crate::{Error, Result};

const HEADER: &str = "surefoot artifact 1\n";
/// The bundle's folder in the tar file. A pass has its large responses beside it, as on a disk.
pub(super) const BUNDLE: &str = "bundle";

/// It opens only as the artifact of `run`. Thinning changes the bundle's folder.
pub(crate) fn pack(bundle: &Path, tier: Tier, key: &Key, run: &str) -> Result<Vec<u8>> {
    if tier == Tier::Thin {
        thin(bundle)?;
    }
    let responses = bundle.with_file_name(SHARED_RESPONSES);
    let has_own = manifest::files(bundle)?.iter().any(|name| name.starts_with("responses/"));
    let beside = (tier == Tier::Full && !has_own && responses.exists()).then_some((SHARED_RESPONSES, &*responses));
    let archive = archive([(BUNDLE, bundle)].into_iter().chain(beside))?;
    let sealed = key.encrypt(&format!("{HEADER}{run}"), zstd::bulk::compress(&archive, 1)?)?;
    Ok([HEADER.as_bytes(), &sealed].concat())
}

fn thin(bundle: &Path) -> io::Result<()> {
    let Some(mut manifest) = Manifest::read(bundle).map_err(io::Error::other)? else { return Ok(()) };
    if manifest.files.remove(TAPE).is_some() {
        std::fs::remove_file(bundle.join(TAPE))?;
        std::fs::write(bundle.join(MANIFEST), serde_json::to_vec_pretty(&manifest)?)?;
    }
    Ok(())
}

/// A tar file of folders, each under a name.
pub(super) fn archive<'a>(folders: impl IntoIterator<Item = (&'a str, &'a Path)>) -> io::Result<Vec<u8>> {
    let mut archive = tar::Builder::new(Vec::new());
    archive.mode(tar::HeaderMode::Deterministic);
    archive.follow_symlinks(false);
    folders.into_iter().try_for_each(|(name, folder)| archive.append_dir_all(name, folder))?;
    archive.into_inner()
}

pub(super) fn unpack(packed: &[u8], key: &Key, run: &str, into: &Path) -> Result<()> {
    let unusable = |why: &str| Error::Gone(format!("the run's artifact {why}"));
    let sealed = packed.strip_prefix(HEADER.as_bytes()).ok_or_else(|| unusable("is damaged, or of a newer format"))?;
    let compressed = key.decrypt(&format!("{HEADER}{run}"), sealed.into()).ok_or_else(|| unusable("is damaged"))?;
    Ok(tar::Archive::new(zstd::Decoder::new(compressed.as_slice())?).unpack(into)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_artifact_hides_its_content_and_opens_only_whole_for_its_run_and_key() {
        let [out, into] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let [key, other] = ["a", "b"].map(|letter| Key::from_text(&letter.repeat(32), "").unwrap());
        let bundle = out.path().join("a-run");
        std::fs::create_dir(&bundle).unwrap();
        std::fs::write(bundle.join("log.txt"), "plain words").unwrap();
        let packed = pack(&bundle, Tier::Full, &key, "one").unwrap();
        assert!(zstd::decode_all(&packed[HEADER.len()..]).is_err());
        assert!(unpack(&packed, &other, "one", into.path()).is_err());
        assert!(unpack(&packed, &key, "two", into.path()).is_err());
        assert!((0..packed.len()).all(|end| unpack(&packed[..end], &key, "one", into.path()).is_err()));
        unpack(&packed, &key, "one", into.path()).unwrap();
        assert_eq!(std::fs::read(into.path().join("bundle/log.txt")).unwrap(), b"plain words");
    }
}
