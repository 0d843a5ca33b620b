//! Puts a planner's moves and checks into a journey's words. [`Halt::Unmet`] tells why one cannot be.

use surefoot_journey::parse_duration;
use surefoot_planner::proposal::{Check, Move, Test, Verb};
use surefoot_planner::view::quoted;
use surefoot_protocol::{Purpose, Scene, SceneNode, ScenePart};

use super::dialogue::Dialogue;
use super::values::Secrecy;
use crate::executor::Run;
use crate::executor::halt::{Halt, Outcome, require};

impl<'a> Run<'a> {
    pub(super) async fn word_move(&mut self, step: &Move, dialogue: &Dialogue<'a>) -> Outcome<String> {
        let Move { action, id, text: given, to } = step;
        let plain = || given.as_deref().ok_or_else(|| Halt::Unmet("it needs `text`".into()));
        let text = |secrecy| Ok::<_, Halt>(literal(&dialogue.values.template(plain()?, secrecy)?));
        let mut on = async |id: &Option<u32>, purpose| self.planned_phrase(*id, purpose, dialogue).await;
        Ok(match action {
            Verb::Click => format!("Click {}", on(id, Purpose::Click).await?),
            Verb::DoubleClick => format!("Double-click {}", on(id, Purpose::Click).await?),
            Verb::RightClick => format!("Right-click {}", on(id, Purpose::Click).await?),
            Verb::Hover => format!("Hover over {}", on(id, Purpose::Click).await?),
            Verb::ScrollTo => format!("Scroll to {}", on(id, Purpose::Click).await?),
            Verb::Check => format!("Check {}", on(id, Purpose::Toggle).await?),
            Verb::Uncheck => format!("Uncheck {}", on(id, Purpose::Toggle).await?),
            Verb::Drag => format!("Drag {} to {}", on(id, Purpose::Click).await?, on(to, Purpose::Click).await?),
            Verb::Fill => format!("Fill in {} with {}", on(id, Purpose::Fill).await?, text(Secrecy::Allowed)?),
            Verb::Type => format!("Type {} into {}", text(Secrecy::Allowed)?, on(id, Purpose::Fill).await?),
            Verb::Select => format!("Select {} from {}", text(Secrecy::Refused)?, on(id, Purpose::Select).await?),
            Verb::Upload => {
                // Otherwise a page could ask for any file on this machine.
                require(dialogue.goal.names(plain()?), || "only a file that the goal names can be uploaded".into())?;
                format!("Upload {} to {}", text(Secrecy::Refused)?, on(id, Purpose::Upload).await?)
            }
            Verb::Remember => {
                let name = plain()?.trim_matches(['{', '}']).to_lowercase();
                require(dialogue.goal.remembers().contains(&name), || "the goal has no such name to remember".into())?;
                format!("Remember the value of {} as {name}", on(id, Purpose::ReadValue).await?)
            }
            Verb::Press => format!("Press {}", text(Secrecy::Refused)?),
            Verb::GoTo => {
                let address = dialogue.values.template(self.within_site(plain()?), Secrecy::Refused)?;
                format!("Go to {}", literal(&address))
            }
            Verb::Wait => {
                let seconds = parse_duration(plain()?).map(|duration| duration.as_secs_f64());
                format!("Wait {} seconds", seconds.ok_or_else(|| Halt::Unmet("write a time such as 2 seconds".into()))?)
            }
            Verb::AcceptNextDialog if given.is_none() => "Accept the next dialog".into(),
            Verb::AcceptNextDialog => format!("Accept the next dialog with {}", text(Secrecy::Refused)?),
            Verb::Back => "Go back".into(),
            Verb::Reload => "Reload".into(),
            Verb::NewTab => "Switch to the new tab".into(),
            Verb::FirstTab => "Switch to the first tab".into(),
            Verb::CloseTab => "Close the tab".into(),
        })
    }

    pub(super) async fn word_check(
        &mut self,
        check: &Check,
        dialogue: &Dialogue<'a>,
        scene: &Scene,
    ) -> Outcome<String> {
        let plain = || check.text.as_deref().ok_or_else(|| Halt::Unmet("it needs `text`".into()));
        let template = |text: &str| Ok::<_, Halt>(literal(&dialogue.values.template(text, Secrecy::Allowed)?));
        // Every page contains the empty text.
        let part =
            |text: &str| require(!text.trim().is_empty(), || "`text` is empty".into()).and_then(|()| template(text));
        let number = || {
            let number = dialogue.values.template(plain()?.trim(), Secrecy::Refused)?;
            let is_number = dialogue.values.shown(&number).parse::<f64>().is_ok_and(f64::is_finite);
            require(is_number, || "`text` must be a number".into()).map(|()| number)
        };
        let scopes = || {
            let row = given(&check.row).map(|row| Ok::<_, Halt>(format!(" in the row containing {}", template(row)?)));
            let section = given(&check.section).map(|name| {
                let kind = group_word(scene, &dialogue.values.shown(name))?;
                Ok(format!(" in the {} {kind}", template(name)?))
            });
            row.into_iter().chain(section).collect::<Outcome<String>>()
        };
        let url = self.within_site(check.text.as_deref().unwrap_or_default());
        let mut on = async |purpose| self.planned_phrase(check.id, purpose, dialogue).await;
        Ok(match check.check {
            Test::See if given(&check.text).is_none() => format!("Expect to see {}", on(Purpose::See).await?),
            Test::See => format!("Expect to see {}{}", part(plain()?)?, scopes()?),
            Test::NotSee => format!("Expect not to see {}{}", part(plain()?)?, scopes()?),
            Test::Value => {
                format!("Expect {} to have the value {}", on(Purpose::ReadValue).await?, template(plain()?)?)
            }
            Test::Text => format!("Expect {} to have the text {}", on(Purpose::Read).await?, template(plain()?)?),
            Test::Shows => format!("Expect {} to show the text {}", on(Purpose::Read).await?, part(plain()?)?),
            Test::AtLeast => format!("Expect {} to be at least {}", on(Purpose::ReadValue).await?, number()?),
            Test::AtMost => format!("Expect {} to be at most {}", on(Purpose::ReadValue).await?, number()?),
            Test::Rows => format!("Expect {} rows{}", number()?, scopes()?),
            Test::Url => format!("Expect the URL to contain {}", part(url)?),
            Test::Title => format!("Expect the title to contain {}", part(plain()?)?),
            Test::Download => format!("Expect a download named {}", part(plain()?)?),
            Test::Checked => format!("Expect {} to be checked", on(Purpose::Toggle).await?),
            Test::Unchecked => format!("Expect {} to be unchecked", on(Purpose::Toggle).await?),
            state => format!("Expect {} to be {}", on(Purpose::Read).await?, format!("{state:?}").to_lowercase()),
        })
    }

    pub(super) async fn planned_phrase(
        &mut self,
        id: Option<u32>,
        purpose: Purpose,
        dialogue: &Dialogue<'a>,
    ) -> Outcome<String> {
        let element = dialogue.element(id)?;
        self.phrase_for(element, purpose).await.map_err(|halt| match halt {
            Halt::Unmet(reason) => {
                Halt::Unmet(format!("#{} cannot be used: {}", id.unwrap_or(0), quoted(&reason, 200)))
            }
            other => other,
        })
    }

    /// A lock file has to serve every environment, so it holds no address of this one.
    fn within_site<'t>(&self, address: &'t str) -> &'t str {
        match address.strip_prefix(&self.options.base_url.origin().ascii_serialization()) {
            Some("") => "/",
            Some(path) if path.starts_with('/') && !path.starts_with("//") => path,
            _ => address,
        }
    }
}

/// Some models fill every optional field.
pub(super) fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().filter(|text| !text.trim().is_empty())
}

fn group_word(scene: &Scene, name: &str) -> Outcome<&'static str> {
    let is_it = |node: &&SceneNode| node.part == ScenePart::Group && node.name.trim().eq_ignore_ascii_case(name.trim());
    let group =
        scene.nodes.iter().find(is_it).ok_or_else(|| Halt::Unmet(format!("no group is named {}", quoted(name, 60))))?;
    Ok(match group.role.as_str() {
        "table" | "grid" | "treegrid" => "table",
        "form" => "form",
        "menu" | "menubar" => "menu",
        "frame" | "iframe" => "frame",
        _ => "section",
    })
}

/// In quotes that nothing in the text can end.
pub(super) fn literal(text: &str) -> String {
    if !text.contains(|c: char| c.is_control() || "\"“”„‟«»″`\\".contains(c)) {
        return format!("\"{text}\"");
    }
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (ticks, padding) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{ticks}{padding}{text}{padding}{ticks}")
}

#[cfg(test)]
mod tests {
    use surefoot_journey::{Action, Intent, lock};

    use super::*;

    #[test]
    fn any_text_reads_back_as_itself() {
        let parts = ["\"", "`", "``", "'", "”", "\\", "\n", " ", " in the dialog", " with ", "a", ".", "<!--"];
        let mut state = 7u64;
        for _ in 0..500 {
            let mut next = || {
                state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
                (state >> 33) as usize
            };
            let text: String = (0..next() % 7).map(|_| parts[next() % parts.len()]).collect();
            let read = lock::page_step(&format!("Fill in \"Note\" with {}", literal(&text)));
            assert!(
                matches!(&read, Some(Intent::Act(Action::Fill { target, text: own })) if *own == text && target.scopes.is_empty()),
                "{text:?} was read as {read:?}"
            );
        }
    }
}
