//! Opens one page and looks at it.

use surefoot_journey::Settings;
use surefoot_protocol::{Command, Picture, Reply, Shot, Snapshot};

use crate::RunOptions;
use crate::evidence::{Happening, Happenings};
use crate::options::fresh_nonce;
use crate::session::{Patience, Session, SessionError};

pub enum Inspection {
    Snapshot(Snapshot),
    /// What a script gave, as JSON.
    Value(String),
    /// Why there is neither.
    Refused(String),
}

/// Takes the settled page's snapshot, or runs `script` in it, and then paints `shot`.
/// `log` gets its messages, exceptions and requests.
pub async fn inspect(
    options: &RunOptions,
    settings: &Settings,
    script: Option<String>,
    shot: Option<Shot>,
    log: &dyn Fn(&str),
) -> Result<(Inspection, Option<Picture>), SessionError> {
    let gate = options.open_gate("snapshot", "");
    let mut session = options.start_session(settings, fresh_nonce(), &gate).await?;
    let mut commands = vec![Command::Navigate { url: options.base_url.to_string() }];
    commands.push(script.map_or(Command::Snapshot { scored: true }, |source| Command::Evaluate { source }));
    let reply = perform(&mut session, commands, settings).await;
    Happenings::default().take(session.log()).iter().filter_map(Happening::describe).for_each(|line| log(&line));
    let inspection = match reply? {
        Reply::Snapshot(snapshot) => Inspection::Snapshot(snapshot),
        Reply::Text(value) => Inspection::Value(value),
        Reply::Refused(reason) | Reply::Invalid(reason) => Inspection::Refused(reason),
        other => Inspection::Refused(format!("the page answered {other:?}")),
    };
    let Some(shot) = shot else { return Ok((inspection, None)) };
    Ok(match session.command(Command::Paint(shot)).await? {
        Reply::Picture(picture) => (inspection, Some(picture)),
        other => (Inspection::Refused(format!("the page cannot be painted: {other:?}")), None),
    })
}

async fn perform(session: &mut Session, commands: Vec<Command>, settings: &Settings) -> Result<Reply, SessionError> {
    let mut reply = Reply::Done;
    for command in commands {
        session.begin_action();
        reply = session.command(command).await?;
        let deadline = session.deadline(settings.timeout);
        session.settle(deadline, Patience::Expectation).await?;
        while session.activity().loading && session.now() < deadline {
            session.wait_for_change(deadline).await?;
            session.settle(deadline, Patience::Expectation).await?;
        }
    }
    Ok(reply)
}
