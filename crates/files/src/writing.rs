//! Writing that leaves the old file or the new one, whether the disk fills or the process ends.

use std::fs::{self, DirBuilder, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::Path;

/// Follows the extension of a file while it is being written. Only a process that is killed leaves one.
pub const DRAFT: &str = ".draft";

/// [`Writer::write`] with no option.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    Writer::new().write(path, content)
}

/// Writes where a user said to. That may be a link, a folder yet to be made, or a stream such as `/dev/stdout`.
pub fn write_output(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    // `/dev/stdout` can lead to a regular file, which the shell holds open.
    let is_stream = ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|stream| path.starts_with(stream));
    if is_stream || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return File::options().append(true).open(path)?.write_all(content.as_ref());
    }
    match Writer::new().with_folders().through_links().write(path, &content) {
        // A file that is mounted by itself, or lies in a read-only folder, can be written but not replaced.
        Err(error) if path.is_file() && forbids_replacing(&error) => fs::write(path, content),
        written => written,
    }
}

fn forbids_replacing(error: &io::Error) -> bool {
    use io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
    matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem | ResourceBusy)
}

/// Writes a draft beside the file, and renames it. A file that is replaced keeps its mode.
#[derive(Debug, Clone, Copy, Default)]
#[must_use]
pub struct Writer {
    private: bool,
    synced: bool,
    with_folders: bool,
    only_new: bool,
    through_links: bool,
}

impl Writer {
    pub fn new() -> Self {
        Self::default()
    }

    /// Only the owner can read the file, and the folders made for it.
    pub fn private(self) -> Self {
        Self { private: true, ..self }
    }

    /// The file outlasts a power cut.
    pub fn synced(self) -> Self {
        Self { synced: true, ..self }
    }

    /// Makes the folders that are missing.
    pub fn with_folders(self) -> Self {
        Self { with_folders: true, ..self }
    }

    /// Fails with [`io::ErrorKind::AlreadyExists`] rather than replace a file. Of several writers, one succeeds.
    pub fn only_new(self) -> Self {
        Self { only_new: true, ..self }
    }

    /// Replaces the file that a link leads to. Without this, the link itself is replaced.
    pub fn through_links(self) -> Self {
        Self { through_links: true, ..self }
    }

    pub fn write(self, path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
        self.write_with(path, |file| file.write_all(content.as_ref()))
    }

    /// The file appears only if `fill` succeeds.
    pub fn write_with<T>(self, path: &Path, fill: impl FnOnce(&mut File) -> io::Result<T>) -> io::Result<T> {
        let target = self.through_links.then(|| path.canonicalize().ok()).flatten();
        let path = target.as_deref().unwrap_or(path);
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let (file_mode, folder_mode) = if self.private { (0o600, 0o700) } else { (0o666, 0o777) };
        if self.with_folders {
            DirBuilder::new().recursive(true).mode(folder_mode).create(folder)?;
        }
        let suffix = format!(".{}{DRAFT}", path.extension().unwrap_or_default().display());
        // Unlike `tempfile_in`, this keeps the name of the draft out of an error.
        let mut draft = tempfile::Builder::new().suffix(&suffix).make_in(folder, |draft| create(draft, file_mode))?;
        if let Some(mode) = mode_of(path).filter(|_| !self.private) {
            draft.as_file().set_permissions(mode)?;
        }
        let result = fill(draft.as_file_mut())?;
        if self.synced {
            draft.as_file().sync_all()?;
        }
        if self.only_new { draft.persist_noclobber(path) } else { draft.persist(path) }?;
        if self.synced {
            File::open(folder)?.sync_all()?;
        }
        Ok(result)
    }
}

fn create(path: &Path, mode: u32) -> io::Result<File> {
    File::options().write(true).create_new(true).mode(mode).open(path)
}

fn mode_of(path: &Path) -> Option<Permissions> {
    let metadata = fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some(Permissions::from_mode(metadata.permissions().mode() & 0o777))
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    fn mode(path: &Path) -> u32 {
        fs::metadata(path).unwrap().permissions().mode() & 0o777
    }

    #[test]
    fn a_write_that_fails_leaves_the_old_file_and_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("file");
        write(&file, "old").unwrap();
        let full = |file: &mut File| file.write_all(b"ne").and(Err::<(), _>(io::ErrorKind::StorageFull.into()));
        assert_eq!(Writer::new().write_with(&file, full).unwrap_err().kind(), io::ErrorKind::StorageFull);
        assert_eq!(Writer::new().only_new().write(&file, "new").unwrap_err().kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(fs::read(&file).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_mode_is_kept_unless_the_file_is_private() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("inner/file");
        assert_eq!(write(&file, "").unwrap_err().kind(), io::ErrorKind::NotFound);
        Writer::new().private().with_folders().synced().write(&file, "").unwrap();
        assert_eq!((mode(&file), mode(&folder.path().join("inner"))), (0o600, 0o700));
        fs::set_permissions(&file, Permissions::from_mode(0o754)).unwrap();
        write(&file, "").unwrap();
        assert_eq!(mode(&file), 0o754);
        Writer::new().private().write(&file, "").unwrap();
        assert_eq!(mode(&file), 0o600);
    }

    #[test]
    fn a_link_is_followed_only_on_request() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        write(&file, "first").unwrap();
        symlink(&file, &link).unwrap();
        write_output(&link, "second").unwrap();
        assert!(link.is_symlink());
        write(&link, "third").unwrap();
        assert!(!link.is_symlink());
        assert_eq!(fs::read(&file).unwrap(), b"second");
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_device_is_written_to_and_not_replaced() {
        assert_eq!(write_output(Path::new("/dev/full"), "text").unwrap_err().kind(), io::ErrorKind::StorageFull);
    }
}
