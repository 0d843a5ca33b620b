//! What a model may propose. Anything else is refused, with words that it can learn from.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::{Call, Task, shortened};

/// The most steps or checks in one call.
pub(crate) const MAX_BATCH: usize = 12;
const MAX_TEXT_CHARACTERS: usize = 8000;

#[derive(Debug, Clone, PartialEq)]
pub enum Proposal {
    Act(Act),
    Expect(Expect),
    Look(Look),
    Retarget(Retarget),
    GiveUp(GiveUp),
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Act {
    pub steps: Vec<Move>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Move {
    pub action: Verb,
    #[serde(default, deserialize_with = "id")]
    pub id: Option<u32>,
    #[serde(default, deserialize_with = "text")]
    pub text: Option<String>,
    #[serde(default, deserialize_with = "id")]
    pub to: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expect {
    pub checks: Vec<Check>,
    #[serde(default)]
    pub done: bool,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    pub check: Test,
    #[serde(default, deserialize_with = "id")]
    pub id: Option<u32>,
    #[serde(default, deserialize_with = "text")]
    pub text: Option<String>,
    #[serde(default, deserialize_with = "text")]
    pub row: Option<String>,
    #[serde(default, deserialize_with = "text")]
    pub section: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    #[serde(default, deserialize_with = "text")]
    pub find: Option<String>,
    #[serde(default, deserialize_with = "id")]
    pub id: Option<u32>,
    pub page: Option<u32>,
    /// Why words are not enough.
    #[serde(default, deserialize_with = "text")]
    pub picture: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Retarget {
    #[serde(deserialize_with = "id")]
    pub id: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GiveUp {
    #[serde(default)]
    pub reason: String,
    #[serde(default)]
    pub ambiguous: bool,
}

macro_rules! choices {
    ($name:ident: $($variant:ident),*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum $name { $($variant),* }

        impl $name {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];
        }
    };
}

choices!(Verb: Click, Fill, Select, Check, Uncheck, Press, Type, GoTo, Back, Reload, Hover, DoubleClick, RightClick,
    ScrollTo, Drag, Upload, AcceptNextDialog, NewTab, FirstTab, CloseTab, Wait, Remember);
choices!(Test: See, NotSee, Value, Text, Shows, AtLeast, AtMost, Rows, Url, Title, Download, Checked, Unchecked, Enabled,
    Disabled, Selected, Expanded, Collapsed, Invalid, Focused);

impl Verb {
    /// All that a healer may do to bring a control into reach.
    pub(crate) const REVEALING: &[Self] = &[Self::Click, Self::Hover, Self::ScrollTo];
}

impl Proposal {
    pub fn read(call: &Call, task: Task) -> Result<Self, String> {
        let offered: Vec<_> = task.tools().iter().map(|tool| tool.name).collect();
        let proposal = match call.tool.as_str() {
            name if !offered.contains(&name) => {
                return Err(format!("there is no tool `{}`; use {}", shortened(name, 40), offered.join(", ")));
            }
            "act" => Self::Act(arguments(call)?),
            "expect" => Self::Expect(arguments(call)?),
            "look" => Self::Look(arguments(call)?),
            "retarget" => Self::Retarget(arguments(call)?),
            _ => Self::GiveUp(arguments(call)?),
        };
        let is_batch = |length| (1..=MAX_BATCH).contains(&length);
        match &proposal {
            Self::Act(act) if !is_batch(act.steps.len()) => Err(format!("give 1 to {MAX_BATCH} steps")),
            Self::Expect(expect) if !is_batch(expect.checks.len()) => Err(format!("give 1 to {MAX_BATCH} checks")),
            Self::Act(act) if act.steps.iter().any(|step| !task.verbs().contains(&step.action)) => {
                Err("here you may only click, hover and scroll_to".into())
            }
            _ => Ok(proposal),
        }
    }
}

fn arguments<T: DeserializeOwned>(call: &Call) -> Result<T, String> {
    let object = call.arguments.is_object().then_some(&call.arguments).ok_or("the arguments are not a JSON object")?;
    T::deserialize(object).map_err(|error| shortened(&error.to_string(), 500))
}

/// Models also write an id as the page shows it: `"#12"`.
fn id<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u32>, D::Error> {
    let number = |text: String| text.trim_start_matches('#').parse().map_err(|_| D::Error::custom("an id is a number"));
    text(deserializer)?.map(number).transpose()
}

fn text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    match Value::deserialize(deserializer)? {
        Value::Null => Ok(None),
        Value::String(text) if text.chars().count() <= MAX_TEXT_CHARACTERS => Ok(Some(text)),
        Value::Number(number) => Ok(Some(number.to_string())),
        _ => Err(D::Error::custom(format!("expected a text of at most {MAX_TEXT_CHARACTERS} characters"))),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn ids_and_numbers_are_read_as_models_write_them() {
        let call = Call::new("act", json!({ "steps": [{ "action": "fill", "id": "#7", "text": 30, "to": null }] }));
        let steps = vec![Move { action: Verb::Fill, id: Some(7), text: Some("30".into()), to: None }];
        assert_eq!(Proposal::read(&call, Task::Reach), Ok(Proposal::Act(Act { steps })));
    }

    #[test]
    fn what_the_task_does_not_offer_is_refused() {
        let step = |action| json!({ "steps": [{ "action": action, "id": 1 }] });
        for (task, tool, arguments, refusal) in [
            (Task::Reach, "evaluate", json!({}), "there is no tool `evaluate`"),
            (Task::Reach, "act", step("stub"), "unknown variant `stub`"),
            (Task::Reach, "act", json!("{\"steps\": [{"), "not a JSON object"),
            (Task::Reach, "act", json!({ "steps": [{ "action": "click", "css": "a" }] }), "unknown field `css`"),
            (Task::Reach, "expect", json!({ "checks": [], "done": true }), "give 1 to 12 checks"),
            (Task::Judge, "act", step("click"), "there is no tool `act`"),
            (Task::Heal, "act", step("reload"), "only click, hover and scroll_to"),
            (Task::Heal, "expect", json!({}), "there is no tool `expect`"),
        ] {
            let found = Proposal::read(&Call::new(tool, arguments), task).unwrap_err();
            assert!(found.contains(refusal), "{found}");
        }
    }
}
