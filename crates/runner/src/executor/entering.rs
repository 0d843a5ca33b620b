//! Finds out, for each kind of step, which text it enters and who receives that.

use surefoot_journey::variables::{Piece, Texts, pieces, secret_variables};
use surefoot_journey::{Action, Intent, Journey, NetworkControl, Step};
use surefoot_policy::tokens::Scope;
use surefoot_policy::vault::{Author, Provenance, Sink};
use surefoot_policy::{Denial, Layer, origin_of};
use surefoot_protocol::{Command, Element, Field, Reply, Scene, SemanticId, Sensitive};
use url::Url;

use super::Run;
use super::custody::Cargo;
use super::finding::unexpected;
use super::halt::{Halt, Outcome};
use super::steps::Place;

/// These leave a field or submit it. Any other key could change, select or copy what it holds.
const HARMLESS_KEYS: [&str; 4] = ["enter", "tab", "shift+tab", "escape"];

/// A step is a journey's only if it is that journey's own. Any that was made during the run is held to be a model's.
pub(super) fn author_of(step: &Step, place: &Place) -> Author {
    let is_written = place.journey.steps.iter().any(|own| std::ptr::eq(own, step));
    if is_written { Author::Journey } else { Author::Model }
}

impl<'a> Run<'a> {
    /// Puts in the action's values and carries it out, if its text may go where it would.
    pub(super) async fn act_on(&mut self, template: &Action, place: &Place<'a>) -> Outcome {
        self.custody.tokens.authorize(scope_of(template), "the step")?;
        let mut rest = template.clone();
        let cargo = self.cargo_of(&entered(&mut rest).into_iter().map(std::mem::take).collect::<Vec<_>>());
        self.check_lookups(&rest)?;
        if !cargo.lineage.secrets.is_empty() {
            self.take_out(&cargo.lineage).await;
        }
        let action = self.fill(template)?;
        let gate = self.session.gate();
        let matters = self.custody.author == Author::Model
            || !(cargo.lineage.secrets.is_empty() && cargo.lineage.sources.is_empty())
            || gate.policy().contracts().any(|contract| contract.secrets_only == Some(true));
        if matters {
            self.release_at_once(&action, &cargo).await?;
        }
        let outer = std::mem::replace(&mut self.custody.cargo, matters.then_some(cargo));
        let outcome = self.act(&action, place).await;
        self.custody.cargo = outer;
        outcome
    }

    pub(super) fn cargo_of(&self, templates: &[String]) -> Cargo {
        let mut cargo = Cargo { is_all_secret: true, ..Cargo::default() };
        for piece in templates.iter().flat_map(|template| pieces(template)) {
            let lineage = match piece {
                Piece::Variable(name) => self.variables.lineage(&format!("{{{{{name}}}}}")),
                Piece::Text(text) => {
                    cargo.written.extend([text, " "]);
                    Default::default()
                }
            };
            cargo.is_all_secret &= !lineage.secrets.is_empty();
            cargo.lineage.secrets.extend(lineage.secrets);
            cargo.lineage.sources.extend(lineage.sources);
        }
        cargo
    }

    /// For what does not wait for a field.
    async fn release_at_once(&mut self, action: &Action, cargo: &Cargo) -> Outcome {
        match action {
            Action::GoTo(address) => {
                let Ok(url) = self.options.base_url.join(address) else { return Ok(()) };
                let written = percent_encoding::percent_decode_str(&cargo.written).decode_utf8_lossy();
                // Its host says where it goes, and is not carried there.
                let written = written.replace(&url[url::Position::BeforeHost..url::Position::AfterPort], " ");
                let origin = origin_of(&url);
                let what = format!("the navigation to {origin}");
                self.release(&Cargo { written, ..cargo.clone() }, Sink { origin: &origin, field: None }, &what).await
            }
            Action::Press(key) => {
                let field = self.examine(None).await?;
                let is_guarded = field.sensitive.is_some() || self.custody.holders.contains(&field);
                let is_harmless = HARMLESS_KEYS.contains(&key.to_lowercase().replace(' ', "").as_str());
                let what = format!("a key in \"{}\"", field.name);
                if is_guarded && !is_harmless {
                    let reason = "it is for a secret, and takes no key but Enter, Tab and Escape";
                    self.forbid_models_and_strict_journeys(Denial::new(Layer::Secret, "secrets_only", &what, reason))?;
                }
                self.release(cargo, Sink { origin: &field.origin, field: None }, &what).await
            }
            Action::AnswerDialog { text: Some(_), .. }
            | Action::Select { .. }
            | Action::Upload { .. }
            | Action::Network(NetworkControl::Stub { .. }) => {
                let tab = Url::parse(&self.current_tab().await?.url).ok().filter(Url::has_host);
                let origin = origin_of(tab.as_ref().unwrap_or(&self.options.base_url));
                self.release(cargo, Sink { origin: &origin, field: None }, "the step's text").await
            }
            _ => Ok(()),
        }
    }

    /// Once a step has its field, and before it enters anything. It is judged again if it finds another.
    pub(super) async fn release_to(&mut self, element: &Element) -> Outcome {
        if self.custody.cargo.is_none() {
            return Ok(());
        }
        let field = self.examine(Some(element.id)).await?;
        self.release_into(field).await
    }

    async fn release_into(&mut self, field: Field) -> Outcome {
        let cargo = self.custody.cargo.clone().filter(|cargo| cargo.released_to.as_ref() != Some(&field));
        let Some(cargo) = cargo else { return Ok(()) };
        let sink = Sink { origin: &field.origin, field: Some((&field.name, field.sensitive)) };
        self.release(&cargo, sink, &format!("filling in \"{}\"", field.name)).await?;
        if !cargo.lineage.secrets.is_empty() && !self.custody.holders.contains(&field) {
            self.custody.holders.push(field.clone());
        }
        self.custody.cargo = Some(Cargo { released_to: Some(field), ..cargo });
        Ok(())
    }

    /// Before each key that a step types. The page may have moved the focus, as it does between the boxes of a code, and
    /// so may a Tab in the text.
    pub(super) async fn follow_focus(&mut self) -> Outcome {
        if self.custody.cargo.is_none() {
            return Ok(());
        }
        let field = self.examine(None).await?;
        // The later boxes of a code often have no name that says what they are for.
        let is_next_box = |last: &Field| {
            last.origin == field.origin && last.sensitive == Some(Sensitive::OneTimeCode) && field.sensitive.is_none()
        };
        if self.custody.cargo.as_ref().and_then(|cargo| cargo.released_to.as_ref()).is_some_and(is_next_box) {
            return Ok(());
        }
        self.release_into(field).await
    }

    /// Whatever its condition, since a step that was skipped can still be saved into a journey.
    pub(super) fn admit_author(&self, intent: &Intent) -> Outcome {
        match intent.core() {
            Intent::Evaluate(_) | Intent::Run(_) | Intent::Mail(_) if self.custody.author == Author::Model => {
                Err(Halt::Unknown("only a written journey runs a script or reads email".into()))
            }
            _ => Ok(()),
        }
    }

    /// Before a step that only looks.
    pub(super) fn admit_look(&mut self, intent: &Intent) -> Outcome {
        let lookups = match intent {
            Intent::Expect(expectation) | Intent::If { condition: expectation, .. } => self.check_lookups(expectation),
            Intent::Remember { target, .. } => self.check_lookups(target),
            _ => return Ok(()),
        };
        self.custody.tokens.authorize(Scope::BrowserRead, "the step")?;
        lookups
    }

    /// Comparing a secret with the page would tell a model what it is, guess by guess.
    fn check_lookups(&self, template: &impl Texts) -> Outcome {
        if self.custody.author == Author::Journey {
            return Ok(());
        }
        let mentioned = secret_variables(self.journey);
        let Some(variable) = self.variables.lineage(template).secrets.into_iter().find(|it| !mentioned.contains(it))
        else {
            return Ok(());
        };
        Err(Halt::Unknown(format!("{{{{{variable}}}}} can only be entered into a field")))
    }

    /// An element whose text or value a step reads. A model gets no more of a secret than a snapshot shows.
    pub(super) async fn conceal(&mut self, mut element: Element) -> Outcome<Element> {
        let Some(value) = element.value.as_mut().filter(|_| self.custody.author == Author::Model) else {
            return Ok(element);
        };
        if !self.secrets_in(value).is_empty() || self.examine(Some(element.id)).await?.sensitive.is_some() {
            *value = "•".repeat(value.len().min(3));
            element.text.clear();
        }
        Ok(element)
    }

    /// Notes what a model is shown, so that it is known again if the model writes it elsewhere.
    pub(super) fn note_shown(&mut self, scene: &Scene, tab: Option<u32>) {
        let Ok(url) = Url::parse(&scene.url) else { return };
        let texts = scene.nodes.iter().flat_map(|node| [&node.name].into_iter().chain(&node.value));
        let text = texts.chain([&scene.title]).map(String::as_str).collect::<Vec<_>>().join(" ");
        self.custody.readings.read(&Provenance { origin: origin_of(&url), tab: tab.unwrap_or_default() }, &text);
    }

    /// What the user wrote belongs to no origin.
    pub(super) fn note_given(&mut self, journey: &Journey) {
        let written = journey.steps.iter().map(|step| step.text.as_str()).chain([journey.context.as_str()]);
        let fixtures = journey.settings.fixtures.keys().filter_map(|name| self.variables.get(name)).collect::<Vec<_>>();
        written.chain(fixtures.iter().map(String::as_str)).for_each(|text| self.custody.readings.give(text));
    }

    pub(super) async fn examine(&mut self, id: Option<SemanticId>) -> Outcome<Field> {
        match self.send(Command::Examine { id }).await? {
            Reply::Field(field) => Ok(field),
            other => Err(unexpected(other)),
        }
    }
}

/// The texts that leave the runner. The action's others only help to find something.
fn entered(action: &mut Action) -> Vec<&mut String> {
    use Action::*;
    match action {
        GoTo(text) | Press(text) | Fill { text, .. } | Type { text, .. } => vec![text],
        Select { options: texts, .. } | Upload { files: texts, .. } => texts.iter_mut().collect(),
        AnswerDialog { text, .. } => text.iter_mut().collect(),
        Network(NetworkControl::Stub { body, .. }) => vec![body],
        _ => Vec::new(),
    }
}

fn scope_of(action: &Action) -> Scope {
    use Action::*;
    match action {
        GoTo(_) | Back | Forward | Reload | Hover(_) | ScrollTo(_) | Wait(_) | Network(_) => Scope::BrowserRead,
        SwitchToNewTab | SwitchToFirstTab | CloseTab => Scope::BrowserRead,
        _ => Scope::BrowserWrite,
    }
}
