//! The page as a model is told of it, and the way back from the ids that it is given to a journey's words.

use std::collections::HashSet;

use surefoot_journey::Journey;
use surefoot_journey::variables::Texts;
use surefoot_planner::view::{Exchange, PageState, Viewer};
use surefoot_protocol::{Command, Destination, PageEvent, Purpose, Reply, Scene, SemanticId};

use super::Run;
use super::comparing::folded;
use super::finding::unexpected;
use super::halt::{Halt, Outcome};
use crate::evidence::{Happening, Happenings};
use crate::live::sentence;

const MAX_IDS: usize = 8;

/// One reader of views: what it has been shown, and how much of the log it has been told.
#[derive(Default)]
pub(super) struct Reader {
    pub viewer: Viewer,
    happenings: Happenings,
}

impl Run<'_> {
    /// The page now, without secrets. An empty scene when no tab is open.
    pub(super) async fn page_state(&mut self) -> Outcome<PageState> {
        let mut scene = match self.session.command(Command::Scene).await? {
            Reply::Scene(scene) => scene,
            _ => Scene::default(),
        };
        let (mut tabs, current_tab) = self.tabs().await?;
        let of_nodes = scene.nodes.iter_mut().flat_map(|node| node.value.iter_mut().chain([&mut node.name]));
        let of_tabs = tabs.iter_mut().flat_map(|tab| [&mut tab.url, &mut tab.title]);
        for text in of_nodes.chain(of_tabs).chain([&mut scene.url, &mut scene.title]) {
            *text = self.recorder.redactor.redact(text);
        }
        self.note_shown(&scene, current_tab);
        Ok(PageState { scene, tabs, current_tab, ..PageState::default() })
    }

    /// The same, with what has happened since the reader was last told.
    pub(super) async fn page_news(&mut self, reader: &mut Reader) -> Outcome<PageState> {
        let mut state = self.page_state().await?;
        let redact = |text: &str| self.recorder.redactor.redact(text);
        for happening in reader.happenings.take(self.session.log()) {
            match happening {
                Happening::Request(request) => {
                    let is_data =
                        matches!(request.destination, Destination::Document | Destination::Iframe | Destination::Fetch);
                    let failed = request.failure.is_some() || request.status >= Some(400);
                    if is_data && (failed || (request.is_write() && !request.cause.repeating)) {
                        let status = request.status.filter(|_| request.failure.is_none());
                        state.requests.push(Exchange {
                            method: request.method.clone(),
                            url: redact(&request.url),
                            status,
                        });
                    }
                }
                Happening::Event(record) => match &record.event {
                    PageEvent::Download { name, .. } => state.downloads.push(redact(name)),
                    PageEvent::Exception { .. } => state.exceptions += 1,
                    _ => {}
                },
            }
        }
        Ok(state)
    }

    /// A reason as a model may read it: what it quotes is kept only if the page shows it or the step said it.
    pub(super) async fn without_unseen(&mut self, reason: &str, step: &str) -> String {
        let Ok(state) = self.page_state().await else { return reason.into() };
        let shown = state.scene.nodes.iter().flat_map(|node| [&node.name].into_iter().chain(&node.value));
        let step = self.fill(&step.to_owned()).unwrap_or_default() + step;
        let known: String = shown.chain([&state.scene.title, &step]).map(|text| format!(" {}", folded(text))).collect();
        let known: HashSet<_> = words(&known).collect();
        let is_known = |text: &str| words(&folded(text)).all(|word| known.contains(word));
        let parts =
            reason.split('"').enumerate().map(|(at, part)| if at % 2 == 0 || is_known(part) { part } else { "…" });
        parts.collect::<Vec<_>>().join("\"")
    }

    /// The shortest lasting phrase that finds this element and no other, with variables in place of their values.
    pub(super) async fn phrase_for(&mut self, id: SemanticId, purpose: Purpose) -> Outcome<String> {
        let targets = match self.send(Command::Designate { id, purpose }).await? {
            Reply::Targets(targets) => targets,
            other => return Err(unexpected(other)),
        };
        let values: Vec<_> = self.variables.values().collect();
        let is_public = |text: &&mut String| self.recorder.redactor.redact(text) == **text;
        let mut public = targets.iter().filter(|&target| target.clone().texts().iter().all(is_public));
        public.find_map(|target| sentence::phrase(target, &values)).ok_or(Halt::Unmet("no phrase can name it".into()))
    }

    /// A journey of the one step that `text` says. [`Halt::Unmet`] tells why there is none.
    pub(super) fn understand(&self, text: &str) -> Outcome<Journey> {
        let known = |name: &str| self.fill(&format!("{{{{{name}}}}}")).is_ok();
        sentence::compiled(text, &self.journey.path, &known).map_err(Halt::Unmet)
    }

    /// The sentence with a phrase for each `#id` that `viewer` gave out. [`Halt::Unmet`] tells why it has none.
    pub(super) async fn spell_out(&mut self, text: &str, viewer: &Viewer) -> Outcome<String> {
        let ids = sentence::ids(text);
        if ids.is_empty() {
            return Ok(text.trim().into());
        }
        if ids.len() > MAX_IDS {
            return Err(Halt::Unmet(format!("a step may name at most {MAX_IDS} elements by id")));
        }
        let parsed = self.understand(&sentence::with_stand_ins(text))?;
        let mut phrases = Vec::new();
        for (_, short) in ids {
            let id = viewer.element(short).ok_or_else(|| Halt::Unmet(format!("no view has shown #{short}")))?;
            phrases.push(match self.phrase_for(id, sentence::purpose(&parsed.steps[0].intent, short)).await {
                Err(Halt::Unmet(reason)) => return Err(Halt::Unmet(format!("#{short} cannot be used: {reason}"))),
                phrase => phrase?,
            });
        }
        Ok(sentence::with_phrases(text, phrases).trim().into())
    }
}

/// The last of a text that was cut short may be half a word, so it is left out.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let whole = text.strip_suffix('…').map_or(text, |cut| cut.trim_end_matches(char::is_alphanumeric));
    whole.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}
