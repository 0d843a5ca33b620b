//! Carries out the steps that act.

use std::time::Duration;

use surefoot_journey::Action;
use surefoot_protocol::{Command, Destination, Element, Locator, Purpose, SemanticId, Target};

use super::Run;
use super::halt::{Halt, Outcome, require};
use super::pointer::{LEFT, Needs, RIGHT};
use super::steps::Place;
use crate::session::{DialogAnswer, Patience};

/// The least time that a server gets to answer for a page.
const ANSWER_LIMIT: Duration = Duration::from_secs(30);

impl<'a> Run<'a> {
    pub(super) async fn begin_action(&mut self, place: &Place<'a>) -> Outcome {
        self.session.gate().count_action()?;
        // A recovery is not the journey's own action, so later expectations still look back past it.
        if !self.guards.is_recovering() {
            self.open_window(&place.upcoming).await?;
        }
        self.trouble.note_action(self.session.begin_action(), self.step);
        Ok(())
    }

    pub(super) async fn act(&mut self, action: &Action, place: &Place<'a>) -> Outcome {
        self.begin_action(place).await?;
        match action {
            Action::GoTo(address) => self.go_to(address).await?,
            Action::Back => self.navigate(Command::Traverse { delta: -1 }).await?,
            Action::Forward => self.navigate(Command::Traverse { delta: 1 }).await?,
            Action::Reload => self.navigate(Command::Reload).await?,
            Action::Click(target) => self.click(target, LEFT, 1).await?,
            Action::DoubleClick(target) => self.click(target, LEFT, 2).await?,
            Action::RightClick(target) => self.click(target, RIGHT, 1).await?,
            Action::Hover(target) => drop(self.point_at(target, Purpose::Click, Needs::Present).await?),
            Action::Fill { target, text } => {
                self.on_field(target, text, |id| Command::Fill { id, text: text.clone() }).await?
            }
            Action::Type { target, text } => self.type_into(target, text).await?,
            Action::Select { target, options } => self.select(target, options).await?,
            Action::SetChecked { target, checked } => self.set_checked(target, *checked).await?,
            Action::Upload { target, files } => self.upload(target, files, place.journey).await?,
            Action::Press(key) => drop(self.send(Command::Press { key: key.clone() }).await?),
            Action::Drag { from, to, at } => self.drag(from, to, *at).await?,
            Action::ScrollTo(target) => self.scroll_to(target).await?,
            Action::LeaveField => drop(self.send(Command::Blur).await?),
            Action::AnswerDialog { accept, text } => {
                self.session.answer_next_dialog(DialogAnswer { accept: *accept, text: text.clone() });
            }
            Action::SwitchToNewTab => self.switch_to_new_tab().await?,
            Action::SwitchToFirstTab => {
                let first = self.tabs().await?.0.first().ok_or_else(|| Halt::Failed("no tab is open".into()))?.id;
                self.send(Command::SwitchTab { tab: first }).await?;
            }
            Action::SwitchToTab(number) => self.switch_to_tab(*number).await?,
            Action::CloseTab => drop(self.send(Command::CloseTab).await?),
            Action::Network(control) => self.control_network(control).await?,
            Action::Wait(duration) => self.pass_time(*duration).await?,
        }
        self.rest().await
    }

    async fn go_to(&mut self, address: &str) -> Outcome {
        let joined = self.options.base_url.join(address);
        let url = joined.map_err(|error| Halt::Unknown(format!("\"{address}\" is not an address: {error}")))?;
        if !matches!(url.scheme(), "http" | "https" | "about") {
            return Err(self.refuse(
                "schemes",
                &format!("the navigation to {url}"),
                "a step opens only http and https",
            ));
        }
        self.open(url.into()).await
    }

    pub(super) async fn navigate(&mut self, command: Command) -> Outcome {
        self.send(command).await?;
        self.finish_loading().await
    }

    /// Waits for the `load` event, which a slow script or image can hold up after the page has settled.
    async fn finish_loading(&mut self) -> Outcome {
        let (usual, longest) =
            (self.session.deadline(self.timeout), self.session.deadline(self.timeout.max(ANSWER_LIMIT)));
        self.settle(usual, Patience::Action).await?;
        while self.session.activity().loading {
            let mut documents = self
                .session
                .log()
                .requests_since_action()
                .iter()
                .filter(|request| request.destination == Destination::Document);
            let unanswered =
                documents.next_back().filter(|request| request.status.is_none() && request.failure.is_none());
            let deadline = if unanswered.is_some() { longest } else { usual };
            if self.session.now() >= deadline {
                let silence =
                    unanswered.map(|request| format!("the server did not answer the request for {}", request.url));
                self.recorder.warn(&format!("step {}: the page had not finished loading", self.step));
                return silence.map_or(Ok(()), |reason| Err(Halt::Unknown(reason)));
            }
            self.wait_for_change(deadline).await?;
            self.settle(deadline, Patience::Action).await?;
        }
        Ok(())
    }

    async fn hide_if_password(&mut self, field: &Element, text: &str) -> Outcome {
        let locator = Locator::Css("input[type=password]".into());
        let passwords = Target { locator, kind: None, position: None, scopes: Vec::new() };
        if field.tag == "input" && self.all_matches(&passwords, Purpose::Read).await?.iter().any(|it| it.id == field.id)
        {
            text.lines().for_each(|line| self.recorder.journal.redactor().add_password(line));
        }
        Ok(())
    }

    async fn switch_to_new_tab(&mut self) -> Outcome {
        let newest = async |run: &mut Self| {
            let (tabs, current) = run.tabs().await?;
            let newest = tabs.last().map(|tab| tab.id).filter(|id| Some(*id) != current);
            newest.ok_or_else(|| Halt::Unmet("no new tab has opened".into()))
        };
        let tab = self.until(Patience::Action, newest).await?;
        self.navigate(Command::SwitchTab { tab }).await
    }

    async fn switch_to_tab(&mut self, number: usize) -> Outcome {
        let numbered = async |run: &mut Self| {
            let tabs = run.tabs().await?.0;
            tabs.get(number - 1)
                .map(|tab| tab.id)
                .ok_or_else(|| Halt::Unmet(format!("the last tab is tab {}", tabs.len())))
        };
        let tab = self.until(Patience::Action, numbered).await?;
        self.navigate(Command::SwitchTab { tab }).await
    }

    /// Waits for a field that can be reached, and gives it a command on the way to entering `text`.
    async fn on_field(&mut self, target: &Target, text: &str, command: impl Fn(SemanticId) -> Command) -> Outcome {
        let attempt = async |run: &mut Self| {
            let field = run.find_enabled(target, Purpose::Fill).await?;
            run.hide_if_password(&field, text).await?;
            require(!field.states.read_only, || "the field is read-only".into())?;
            run.aim(&field).await?;
            run.release_to(&field).await?;
            run.send_to(&field, command(field.id)).await.map(|_| field)
        };
        let field = self.until(Patience::Action, attempt).await?;
        self.recorder.target(&field);
        Ok(())
    }

    async fn type_into(&mut self, target: &Target, text: &str) -> Outcome {
        self.on_field(target, text, |id| Command::FocusEnd { id }).await?;
        for character in text.replace("\r\n", "\n").chars() {
            self.pause_between_keys().await?;
            self.follow_focus().await?;
            let key = match character {
                '\n' => "Enter".into(),
                '\t' => "Tab".into(),
                other => other.to_string(),
            };
            self.send(Command::Press { key }).await?;
        }
        Ok(())
    }

    async fn scroll_to(&mut self, target: &Target) -> Outcome {
        let attempt = async |run: &mut Self| {
            let element = run.find(target, Purpose::Click).await?;
            run.send_to(&element, Command::ScrollIntoView { id: element.id }).await.map(|_| element)
        };
        let element = self.until(Patience::Action, attempt).await?;
        self.recorder.target(&element);
        Ok(())
    }
}
