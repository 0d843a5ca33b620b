//! Finds where in the app's own source a run's exceptions were thrown. Only a run that did not pass pays for this.

use surefoot_evidence::bundle::What;
use surefoot_evidence::sources::{MapPlace, SourceMaps, frames};
use url::Url;

use super::Journal;
use crate::session::Session;

/// The latest errors' scripts come first.
const MAX_SCRIPTS: usize = 8;

impl Journal {
    pub async fn map_sources(&mut self, session: &Session) {
        let mut scripts = Vec::new();
        for frame in self.writer.events().iter().rev().filter_map(|event| stack_in(&event.what)).flat_map(frames) {
            if scripts.len() < MAX_SCRIPTS && !scripts.contains(&frame.file) {
                scripts.push(frame.file);
            }
        }
        if scripts.is_empty() {
            return;
        }
        let mut maps = SourceMaps::default();
        for script in scripts.iter().filter(|script| was_loaded_as_code(session, script)) {
            if let Some(map) = read_map(session, script).await {
                maps.add(script, &map);
            }
        }
        self.writer.amend(|event| {
            let found = stack_in(&event.what).and_then(|stack| maps.locate(stack));
            if let What::Exception { source, .. } | What::Console { source, .. } = &mut event.what {
                *source = found;
            }
        });
    }
}

fn stack_in(what: &What) -> Option<&str> {
    match what {
        What::Exception { stack, .. } => Some(stack),
        What::Console { level, text, .. } if level == "error" => Some(text),
        _ => None,
    }
}

/// A page can put any address in a stack, and asking for a document again could do something.
fn was_loaded_as_code(session: &Session, url: &str) -> bool {
    use surefoot_protocol::Destination::{Script, Worker};
    session.log().requests().iter().any(|it| it.url == url && matches!(it.destination, Script | Worker) && !it.staged)
}

async fn read_map(session: &Session, script: &str) -> Option<Vec<u8>> {
    let (head, code) = session.read_source(script).await?;
    match MapPlace::of(&Url::parse(&head.url).ok()?, &head.headers, &code)? {
        MapPlace::Inline(map) => Some(map),
        MapPlace::At(url) => session.read_source(url.as_str()).await.map(|(_, map)| map),
    }
}
