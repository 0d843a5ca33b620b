//! The actions that choose: options, tick boxes and files.

use std::path::Path;

use surefoot_journey::{Journey, State};
use surefoot_protocol::{
    Command, Control, Element, Kind, Locator, PageEvent, Position, Purpose, Rect, SemanticId, Target, UploadFile,
};

use super::Run;
use super::comparing::folded;
use super::halt::{Halt, Outcome, require};
use super::offering::Sought;
use super::pointer::{LEFT, Needs};
use crate::evidence::describe_element;
use crate::session::Patience;

/// A file travels to the page in one message.
const MAX_UPLOAD_BYTES: u64 = 200 << 20;

/// A list that is not a `<select>`.
struct List {
    field: Element,
    /// What already showed the option's text while the list was closed, and so is not the option.
    bystanders: Vec<SemanticId>,
}

fn named(name: &str, kind: Option<Kind>) -> Target {
    Target { locator: Locator::Name(name.into()), kind, position: None, scopes: Vec::new() }
}

impl Run<'_> {
    pub(super) async fn select(&mut self, target: &Target, options: &[String]) -> Outcome {
        let attempt = async |run: &mut Self| {
            let field = run.find_enabled(target, Purpose::Select).await?;
            run.aim(&field).await?;
            if field.control == Control::NativeSelect {
                run.send_to(&field, Command::SelectOptions { id: field.id, labels: options.to_vec() }).await?;
            }
            Ok(field)
        };
        let field = self.until(Patience::Action, attempt).await?;
        self.recorder.target(&field);
        if field.control != Control::NativeSelect {
            for (index, option) in options.iter().enumerate() {
                self.select_from_list(target, &field, option, index > 0).await?;
            }
        }
        Ok(())
    }

    async fn select_from_list(&mut self, target: &Target, field: &Element, option: &str, again: bool) -> Outcome {
        let mut list = List { field: field.clone(), bystanders: Vec::new() };
        let is_listbox = field.role == "listbox";
        // A list that takes several choices may stay open, and another click would then close it.
        let may_be_open = again || is_listbox || field.states.expanded == Some(true);
        let stays_open = may_be_open && self.listed(&list, option, Some(Kind::Option)).await?.is_some();
        if !stays_open {
            let bystanders = self.all_matches(&named(option, None), Purpose::Click).await?;
            list.bystanders = bystanders.iter().map(|element| element.id).collect();
            if again || field.states.expanded != Some(true) {
                self.point_at(target, Purpose::Select, Needs::Enabled).await?;
                self.press_button(LEFT, 1).await?;
                self.rest().await?;
            }
            if self.option_in(&list, option).await?.is_none() {
                self.search_for(option).await?;
            }
        }
        let attempt = async |run: &mut Self| {
            let Some(target) = run.option_in(&list, option).await? else {
                let reason = format!("{} does not list \"{option}\"", describe_element(field));
                return Err(run.missed(reason, Sought::Option(named(option, None))));
            };
            run.approach(&target, Purpose::Click, Needs::Enabled).await
        };
        let (chosen, _) = self.until(Patience::Action, attempt).await?;
        self.recorder.target(&chosen);
        // In a listbox that takes several choices, a click would undo this one.
        if !(is_listbox && stays_open && chosen.states.selected) {
            self.press_button(LEFT, 1).await?;
        }
        self.rest().await
    }

    /// Types the option into the list's filter. Without one, presses the key that opens a list.
    async fn search_for(&mut self, option: &str) -> Outcome {
        let filter = Target { locator: Locator::Css("input:focus:read-write".into()), ..named("", None) };
        let command = match self.find(&filter, Purpose::Fill).await {
            Ok(filter) => Command::Fill { id: filter.id, text: option.into() },
            Err(Halt::Unmet(_) | Halt::Ambiguous(_)) => Command::Press { key: "ArrowDown".into() },
            Err(other) => return Err(other),
        };
        self.session.command(command).await?;
        Ok(())
    }

    /// The option by its role, or else by its text.
    async fn option_in(&mut self, list: &List, option: &str) -> Outcome<Option<Target>> {
        match self.listed(list, option, Some(Kind::Option)).await? {
            None => self.listed(list, option, None).await,
            found => Ok(found),
        }
    }

    /// Other lists may have an option of the same name; this list's is the nearest to its field.
    async fn listed(&mut self, list: &List, option: &str, kind: Option<Kind>) -> Outcome<Option<Target>> {
        let target = named(option, kind);
        let is_bystander = |element: &Element| element.id == list.field.id || list.bystanders.contains(&element.id);
        let rank = |element: &Element| {
            let is_whole = [&element.name, &element.text].iter().any(|text| folded(text) == folded(option));
            (is_bystander(element), !is_whole, gap(element.bounds, list.field.bounds) as u32)
        };
        let matches = self.all_matches(&target, Purpose::Click).await?;
        let candidates = matches.iter().zip(0..).filter(|(element, _)| kind.is_some() || !is_bystander(element));
        let best = candidates.filter(|(element, _)| element.tag != "option").min_by_key(|(element, _)| rank(element));
        Ok(best.map(|(_, index)| Target { position: Some(Position::Nth(index)), ..target }))
    }

    pub(super) async fn set_checked(&mut self, target: &Target, checked: bool) -> Outcome {
        let attempt = async |run: &mut Self| {
            let toggle = run.find(target, Purpose::Toggle).await?;
            if toggle.states.checked == Some(checked) {
                return Ok((toggle, false));
            }
            require(toggle.states.checked.is_some(), || {
                format!("found {}, which cannot be checked", describe_element(&toggle))
            })?;
            Ok((run.approach(target, Purpose::Toggle, Needs::Enabled).await?.0, true))
        };
        let (toggle, needs_click) = self.until(Patience::Action, attempt).await?;
        self.recorder.target(&toggle);
        if !needs_click {
            return Ok(());
        }
        self.press_button(LEFT, 1).await?;
        let ended_so = async |run: &mut Self| match run.find(target, Purpose::Toggle).await {
            // Ticking may take the item off its list, and move another into its position.
            Ok(other) if other.id != toggle.id && target.position.is_some() => Ok(()),
            Err(Halt::Unmet(_) | Halt::Ambiguous(_)) => Ok(()),
            found => require(found?.states.checked.is_none_or(|now| now == checked), || {
                format!("{} was clicked, but is {}", describe_element(&toggle), State::Checked.word(!checked))
            }),
        };
        self.until(Patience::Expectation, ended_so).await
    }

    pub(super) async fn upload(&mut self, target: &Target, paths: &[String], journey: &Journey) -> Outcome {
        let files = paths.iter().map(|path| read_upload(&journey.folder().join(path))).collect::<Outcome<Vec<_>>>()?;
        let attempt = async |run: &mut Self| {
            let control = run.find_enabled(target, Purpose::Upload).await?;
            if control.control != Control::FileInput {
                return Ok(run.approach(target, Purpose::Upload, Needs::Enabled).await?.0);
            }
            // File inputs are often hidden on purpose. Only one that is drawn can be covered.
            if control.bounds.width.min(control.bounds.height) > 2.0 && control.bounds.x >= 0.0 {
                run.aim(&control).await?;
            }
            run.send_to(&control, Command::ChooseFiles { id: Some(control.id), files: files.clone() }).await?;
            Ok(control)
        };
        let control = self.until(Patience::Action, attempt).await?;
        self.recorder.target(&control);
        if control.control == Control::FileInput {
            return Ok(());
        }
        let earlier_events = self.session.log().events().len();
        self.press_button(LEFT, 1).await?;
        let opened = |run: &Self| {
            run.session.log().events()[earlier_events..]
                .iter()
                .any(|record| matches!(record.event, PageEvent::FileChooser { .. }))
        };
        if !opened(self) {
            let none = || format!("clicking {} opened no file chooser", describe_element(&control));
            self.until(Patience::Action, async |run| require(opened(run), none)).await?;
        }
        self.send(Command::ChooseFiles { id: None, files }).await.map(drop)
    }
}

/// The distance between the nearest edges.
fn gap(a: Rect, b: Rect) -> f32 {
    let across = (a.x - b.x - b.width).max(b.x - a.x - a.width).max(0.0);
    let down = (a.y - b.y - b.height).max(b.y - a.y - a.height).max(0.0);
    across.hypot(down)
}

fn read_upload(path: &Path) -> Outcome<UploadFile> {
    let unreadable = |error| Halt::Unknown(format!("{} {error}", path.display()));
    Ok(UploadFile {
        name: path.file_name().unwrap_or_default().to_string_lossy().into(),
        media_type: mime_guess::from_path(path).first_raw().unwrap_or_default().into(),
        content: surefoot_files::read(path, MAX_UPLOAD_BYTES).map_err(unreadable)?,
    })
}
