//! What the page shows at the end of each step, for the evidence and the digest.

use surefoot_protocol::{Command, Purpose, Reply, Snapshot, SnapshotChange, Splice};

use super::Run;
use super::halt::{Halt, Outcome};

impl Run<'_> {
    /// Tells the recorder how the page's snapshot has changed, if it may have.
    pub(super) async fn look(&mut self) -> Outcome {
        if self.recorder.has_seen(self.moment()) {
            return Ok(());
        }
        if !self.journey.settings.volatile.is_empty() || self.watches_for_captchas() {
            return self.look_at_all().await;
        }
        if let Reply::Changes(mut change) =
            self.session.command(Command::Changes { since: self.recorder.base() }).await?
        {
            if !change.fits(self.recorder.nodes_seen()) {
                return Err(Halt::Unknown("the page sent a malformed snapshot".into()));
            }
            self.recorder.redactor.redact_change(&mut change);
            self.recorder.see(change, &[], self.moment());
        }
        Ok(())
    }

    /// Masks and the watch for CAPTCHAs need every node.
    async fn look_at_all(&mut self) -> Outcome {
        let mut volatile = Vec::new();
        for target in &self.journey.settings.volatile {
            if let Ok(target) = self.fill(target) {
                volatile.extend(self.all_matches(&target, Purpose::See).await?);
            }
        }
        let Some(snapshot) = self.snapshot(false).await? else { return Ok(()) };
        let watched = self.watch_for_captcha(&snapshot);
        let Snapshot { url, title, nodes } = snapshot;
        let change = SnapshotChange { number: 0, url, title, splices: vec![Splice::of_all(nodes)] };
        self.recorder.see(change, &volatile, self.moment());
        watched
    }

    /// None when no tab is open.
    pub(super) async fn snapshot(&mut self, scored: bool) -> Outcome<Option<Snapshot>> {
        let Reply::Snapshot(mut snapshot) = self.session.command(Command::Snapshot { scored }).await? else {
            return Ok(None);
        };
        self.recorder.redactor.redact_snapshot(&mut snapshot);
        Ok(Some(snapshot))
    }
}
