//! The functions and variables that `export` writes into a test.

use surefoot_journey::variables::{SECRET_PREFIX, TOTP_PREFIX};

use super::Reader;
use crate::Result;
use crate::draft::{ALWAYS, RECOVERY};
use crate::place::{By, Place, Use};
use crate::syntax::Function;
use crate::value::{AnswerPart, Reading, Value, argument};
use crate::words::{Wanted, quoted, template};

/// The function that holds an exported journey's `Recovery`, `Always` and `strict`.
const GUARDS: &str = "afterAction";

impl Reader<'_> {
    pub(super) fn helper(&mut self, name: &str, arguments: &[Value]) -> Result<Value> {
        let [first, second, third, fourth] = [0, 1, 2, 3].map(|index| argument(arguments, index));
        let inner = |by: By| first.place()?.inner(by).map(Value::Place);
        let positioned = |place: Place, position: &Value| match position {
            Value::Nothing => Ok(place),
            index => place.at(index.number()?),
        };
        let chosen = || positioned(first.place()?, second);
        let reading = |reading| Ok(Value::Reading(reading));
        let claim = |yes: String, no: String| {
            let (tab, target) = (first.place()?.tab, first.place()?.target(Use::See)?);
            Ok(Value::Reading(Reading::Claim(tab, format!("{target} {yes}"), Some(format!("{target} {no}")))))
        };
        match name {
            "css" | "cssUploader" => inner(By::Css(second.text()?)),
            "text" | "control" | "uploader" => inner(By::Text(second.text()?)),
            "field" => inner(By::Field(second.text()?)),
            "nextTo" => inner(By::NextTo(second.text()?)),
            "role" => inner(By::Role(second.text()?, Some(third.text()?))),
            "dialog" => inner(By::Role("dialog".into(), None)),
            "row" => inner(By::Role("row".into(), Some(second.text()?))),
            "column" => inner(By::Column(second.text()?)),
            "group" => inner(By::Role(argument(second.items(), 0).text()?, Some(third.text()?))),
            "inFrame" => first.place()?.inner(By::Title(second.text()?))?.into_frame().map(Value::Place),
            "element" => {
                let mut place = first.place()?.inner(By::Scope(second.text()?))?;
                if let Value::Text(text) = third {
                    place = place.containing(Wanted { text: text.clone(), is_whole: false })?;
                }
                positioned(place, fourth).map(Value::Place)
            }
            "best" => chosen().map(Value::Place),
            "seen" => reading(Reading::Seen(chosen()?, true)),
            "value" => reading(Reading::Value(first.place()?)),
            "bodyRows" => reading(Reading::Rows(first.place()?)),
            "click" => self.click(&chosen()?, &Value::Nothing, false),
            "setChecked" => self.set_checked(&first.place()?, second.bool()?),
            "select" => self.select(&first.place()?, second),
            "upload" => self.upload(&first.place()?, second),
            "drag" => self.drag(&first.place()?, &second.place()?, third),
            "clipped" => claim("is clipped".into(), "is not clipped".into()),
            "overlap" => {
                let other = second.place()?.target(Use::See)?;
                claim(format!("overlaps {other}"), format!("does not overlap {other}"))
            }
            "shows" => {
                let text = quoted(&second.text()?)?;
                claim(format!("shows the text {text}"), format!("does not show the text {text}"))
            }
            "totp" => Ok(Value::Text(first.text()?.replacen(SECRET_PREFIX, TOTP_PREFIX, 1))),
            "evaluate" => self.evaluate(0, std::slice::from_ref(second)),
            "runScript" => self.run_script(&first.text()?, &second.text()?, third.items()),
            "asText" | "literal" => Ok(first.clone()),
            "pick" | "contains" | "equals"
                if let Value::Reading(Reading::Answer(call, AnswerPart::Body(path))) = first =>
            {
                if name == "pick" {
                    return reading(Reading::Answer(*call, AnswerPart::Body(second.text()?)));
                }
                let (part, text) = (self.answer_part(*call, path, "in")?, quoted(&second.text()?)?);
                reading(match name {
                    "equals" => Reading::Claim(0, format!("{part} is {text}"), None),
                    _ => Reading::Claim(
                        0,
                        format!("{part} contains {text}"),
                        Some(format!("{part} does not contain {text}")),
                    ),
                })
            }
            _ => self.helper_for_people(name, arguments),
        }
    }

    /// `values.name = ...`, or with `??=` a fixture.
    pub(super) fn set_variable(&mut self, object: &Value, name: &str, value: Value, is_default: bool) -> Result<Value> {
        let name = match object {
            Value::Variables => name.to_owned(),
            Value::Global(global) if self.is_export && global == "process.env" => {
                self.secret(name)?.text()?.replace('\0', "")
            }
            _ => return Err("a journey has no such assignment".into()),
        };
        match value {
            Value::Reading(reading) if !is_default => self.remember(&reading, &name),
            other if is_default => {
                let text = template(&other.text()?)?;
                self.test.draft.fixtures.entry(name).or_insert(text);
                Ok(Value::Nothing)
            }
            other => Err(other.instead_of("something of the page")),
        }
    }

    /// If the function holds an export's guards, they become sections, and calls of it do nothing more.
    pub(super) fn guards(&mut self, name: &str, function: &Function) {
        if !self.is_export || name != GUARDS {
            return;
        }
        self.names.declare(name, Value::Global("console.log".into()));
        let first = self.test.draft.items.len();
        self.statements(&function.body);
        for item in &mut self.test.draft.items[first..] {
            item.heading = if !item.only_looks() && item.sentence.starts_with("If") { RECOVERY } else { ALWAYS }.into();
        }
    }

    /// The export names the picture as the journey did, without its folder.
    pub(super) fn expect_picture(&mut self, subject: &Value, arguments: &[Value]) -> Result<Value> {
        let place = subject.place()?;
        let target = if matches!(subject, Value::Page(..)) { "the page".into() } else { place.target(Use::See)? };
        let ratio = argument(arguments, 1).get("maxDiffPixelRatio").map_or(Ok(0.0), Value::number)?;
        let (file, per_cent) = (quoted(&argument(arguments, 0).text()?)?, (ratio * 1e6).round() / 1e4);
        self.step_in(place.tab, format!("Expect {target} to match the picture {file} within {per_cent}%"))
    }
}
