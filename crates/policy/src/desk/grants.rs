//! Sites that a person has opened, for one run or for all.

use std::path::PathBuf;
use std::{fs, io};

use super::{Desk, files};
use crate::Grant;

impl Desk {
    pub fn grants(&self) -> io::Result<Vec<Grant>> {
        // This clears away those of runs that were killed.
        self.runs()?;
        let mut grants = Vec::new();
        for folder in ["grants", "live"] {
            grants.extend(files::read_all::<Grant>(&self.folder.join(folder), "grant")?.into_iter().map(|it| it.1));
        }
        grants.sort_by(|a, b| a.origin.cmp(&b.origin));
        Ok(grants)
    }

    /// Runs under way lose it at their next request.
    pub fn revoke(&self, grant: &Grant) -> io::Result<()> {
        fs::remove_file(self.grant_file(grant.run.as_deref(), &grant.origin))
    }

    pub(super) fn add_grant(&self, grant: &Grant) -> io::Result<()> {
        let file = self.grant_file(grant.run.as_deref(), &grant.origin);
        if let Some(enrolled) = self.enrolled().get_mut(grant.run.as_deref().unwrap_or_default()) {
            enrolled.grants.push(file.clone());
        }
        files::create_or_keep(&file, grant)
    }

    pub(super) fn grant_file(&self, run: Option<&str>, origin: &str) -> PathBuf {
        let name = format!("{}.grant", &crate::sha256(origin)[..32]);
        run.map_or_else(|| self.folder.join("grants").join(&name), |run| self.live(run, &name))
    }
}
