//! The commands that see, answer and cancel the runs of other processes.

use std::io;

use serde_json::json;
use surefoot_policy::{Answer, Reply, Supervisor, Topic, origin_of};
use url::Url;

use super::commands::State;
use super::{audit_log, terminal, user};
use crate::error::{Error, Result};
use crate::output;

fn trouble(error: io::Error) -> Error {
    Error::Trouble(error.to_string())
}

pub fn status(state: &State, as_json: bool) -> Result<u8> {
    let desk = state.desk();
    let (runs, questions) = (desk.runs().map_err(trouble)?, desk.questions().map_err(trouble)?);
    if runs.is_empty() && !as_json {
        output::print("No run is under way.");
    }
    for run in runs {
        let question = questions.iter().find(|question| question.run.id == run.id);
        let state = match question {
            Some(_) => "waiting",
            None if desk.cancelled_by(&run.id).is_some() => "cancelled",
            None => "running",
        };
        if as_json {
            let approval = question.map(|it| {
                json!({ "id": it.id, "topic": it.topic, "rule": it.rule, "what": it.what, "params": it.params, "expires": it.expires })
            });
            let line = json!({ "run": run.id, "journey": run.journey, "began": run.began, "state": state, "approval": approval });
            output::print(&line.to_string());
        } else {
            let details = question.map(|it| format!("\n{}", terminal::describe(it)).replace('\n', "\n  "));
            output::print(&format!("{} {state:<9} {}{}", run.id, run.journey, details.unwrap_or_default()));
        }
    }
    Ok(0)
}

pub fn answer(state: &State, id: &str, reply: Reply) -> Result<u8> {
    let desk = state.desk();
    let gone = || {
        Error::Usage(format!("no run waits for the approval {id}: it was answered, has expired, or its run has ended"))
    };
    let questions = desk.questions().map_err(trouble)?;
    let question = questions.iter().find(|question| question.id.eq_ignore_ascii_case(id.trim())).ok_or_else(gone)?;
    if reply == Reply::Always && question.topic != Topic::Site {
        return Err(Error::Usage("--always is for sites; an action is approved once, for its exact parameters".into()));
    }
    match desk.answer(question, &Answer { reply, digest: question.digest.clone(), by: user() }) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => return Err(gone()),
        answered => answered.map_err(trouble)?,
    }
    output::print(&format!("{} {}", if reply == Reply::No { "denied" } else { "approved" }, question.what));
    Ok(0)
}

/// Without an id, all runs.
pub fn cancel(state: &State, id: Option<&str>) -> Result<u8> {
    let desk = state.desk();
    let mut runs = desk.runs().map_err(trouble)?;
    runs.retain(|run| id.is_none_or(|id| id.trim() == run.id));
    match id {
        _ if !runs.is_empty() => {}
        Some(id) => return Err(Error::Usage(format!("no run {id} is under way; `surefoot status` lists them"))),
        None => drop(output::print("No run is under way.")),
    }
    for run in runs {
        desk.cancel(&run, &user()).map_err(trouble)?;
        output::print(&format!("cancelled {} {}", run.id, run.journey));
    }
    Ok(0)
}

pub fn grants(state: &State) -> Result<u8> {
    let grants = state.desk().grants().map_err(trouble)?;
    if grants.is_empty() {
        output::print("No site is granted.");
    }
    for grant in grants {
        let reach = grant.run.map_or("always".into(), |run| format!("for the run {run}"));
        output::print(&format!("{} {reach}, by {} at {}", grant.origin, grant.by, grant.since));
    }
    Ok(0)
}

pub fn revoke(state: &State, site: &Url) -> Result<u8> {
    let (desk, origin) = (state.desk(), origin_of(site));
    let mut grants = desk.grants().map_err(trouble)?;
    grants.retain(|grant| grant.origin == origin);
    if grants.is_empty() {
        return Err(Error::Usage(format!("{origin} is not granted; `surefoot grants list` shows what is")));
    }
    for grant in grants {
        desk.revoke(&grant).map_err(trouble)?;
        let details = json!({ "origin": origin, "by": user() });
        audit_log(&state.folder()).append(grant.run.as_deref(), "site_revoked", &details).map_err(trouble)?;
    }
    output::print(&format!("revoked {origin}"));
    Ok(0)
}
