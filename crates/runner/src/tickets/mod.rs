//! Files a failed run's bug report with a tracker, once its bundle is whole.

mod delivery;

use std::collections::{BTreeMap, HashSet};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use serde::Serialize;
use serde_json::json;
use surefoot_evidence::bug_report::{self, ValidBugReport};
use surefoot_evidence::{BugReport, Redactor, printable};
use surefoot_policy::tokens::{Scope, Token, TokenBroker};
use surefoot_policy::vault::Secret;
use url::Url;

use crate::{Report, RunOptions};

/// Those that a journey names. Clones share what they have filed, so `--repeat 100` files a failure once.
#[derive(Clone, Default)]
pub struct Trackers {
    /// By the name in the step. An error matters only once there is something to file.
    pub named: BTreeMap<Option<String>, Result<Tracker, String>>,
    /// The run's environment is production, whatever its contracts say.
    pub in_production: bool,
    filed: Arc<Mutex<HashSet<(String, String)>>>,
}

#[derive(Clone)]
pub struct Tracker {
    pub name: String,
    /// GitHub's address for the repository's issues, or the webhook's, which may itself be secret.
    pub url: Url,
    /// None for a webhook.
    pub labels: Option<Vec<String>>,
    pub token: Option<String>,
    /// Those that the address and the token are made of, by name.
    pub secrets: Vec<(String, Secret)>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Ticket {
    pub tracker: String,
    /// None from a webhook.
    pub url: Option<String>,
    /// False if an open issue has this failure already.
    pub new: bool,
}

/// What a step of the teardown was allowed to file.
pub(crate) struct Order {
    pub tracker: Tracker,
    pub token: Token,
}

/// Nothing here changes the verdict: what goes wrong is a warning.
pub(crate) async fn file(
    orders: Vec<Order>,
    tokens: &TokenBroker,
    options: &RunOptions,
    mut redactor: Redactor,
    report: &mut Report,
) {
    let gate = tokens.gate();
    for Order { tracker, token } in orders {
        tracker.secrets.iter().for_each(|(_, secret)| redactor.add(secret.expose()));
        let attempt = async {
            let bug = validated(report, &redactor)?;
            if options.interrupted.load(Ordering::Relaxed) {
                return Err("the run was interrupted".to_owned());
            }
            tokens.verify(&token, Scope::TicketCreate, SystemTime::now()).map_err(|error| error.to_string())?;
            let filed = || options.trackers.filed.lock().unwrap_or_else(PoisonError::into_inner);
            // It stays noted if filing fails, since a write whose outcome is unknown is never sent again.
            if !filed().insert((tracker.name.clone(), bug.signature.clone())) {
                return Ok(None);
            }
            for (name, secret) in &tracker.secrets {
                let origin = tracker.url.origin().ascii_serialization();
                gate.audit(
                    "secret_used",
                    json!({ "name": name, "source": secret.source, "origin": origin, "what": "a ticket" }),
                );
            }
            delivery::deliver(&tracker, &bug, &options.network).await.map(Some)
        };
        match attempt.await {
            Ok(None) => {}
            Ok(Some(ticket)) => {
                gate.audit("ticket_filed", json!(ticket));
                report.tickets.push(ticket);
            }
            Err(cause) => {
                let cause = surefoot_evidence::shortened(&printable(&redactor.redact(&cause)), 400);
                gate.audit("ticket_failed", json!({ "tracker": tracker.name, "reason": cause }));
                report.warnings.push(format!("filing a ticket in {} failed: {cause}", tracker.name));
            }
        }
    }
}

/// It is checked again as it stands in the bundle, now also for the tracker's own secrets.
fn validated(report: &Report, redactor: &Redactor) -> Result<ValidBugReport, String> {
    let folder = report.bundle.as_ref().ok_or("the run has no bundle")?;
    let text = std::fs::read(folder.join(bug_report::JSON)).map_err(|_| "the bundle has no valid bug report")?;
    let json = serde_json::from_slice(&text).map_err(|error| error.to_string())?;
    BugReport::validate_json(&json, folder, redactor).map_err(|flaws| flaws.to_string())
}
