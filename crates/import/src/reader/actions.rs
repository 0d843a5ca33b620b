//! The methods of a locator.

use super::{Reader, no_step};
use crate::Result;
use crate::draft::Source;
use crate::place::{Place, Use};
use crate::value::{Reading, Value, argument};
use crate::words::quoted;

impl Reader<'_> {
    pub(super) fn locator_method(&mut self, place: &Place, method: &str, arguments: &[Value]) -> Result<Value> {
        if let Some(inner) = place.method(method, arguments) {
            return inner.map(Value::Place);
        }
        let (first, second) = (argument(arguments, 0), argument(arguments, 1));
        let state = |yes: &str, no: &str, purpose| {
            let claim = |word| place.target(purpose).map(|target| format!("{target} is {word}"));
            Ok::<_, String>(Reading::Claim(place.tab, claim(yes)?, Some(claim(no)?)))
        };
        Ok(Value::Reading(match method {
            "isVisible" | "isHidden" => Reading::Seen(place.clone(), method == "isVisible"),
            "isChecked" => state("checked", "unchecked", Use::Toggle)?,
            "isEnabled" => state("enabled", "disabled", Use::Other)?,
            "isDisabled" => state("disabled", "enabled", Use::Other)?,
            "innerText" | "textContent" => Reading::Text(place.clone()),
            "inputValue" => Reading::Value(place.clone()),
            "count" => Reading::Count(place.clone()),
            "waitFor" => {
                self.options(first, &["state"])?;
                return match first.get("state").map(Value::text).transpose()?.as_deref() {
                    None | Some("visible") => self.expect_sight(place, true),
                    Some("hidden" | "detached") => self.expect_sight(place, false),
                    _ => Err("a step finds only what is visible".into()),
                };
            }
            _ => return self.action(place, method, first, second),
        }))
    }

    fn action(&mut self, place: &Place, method: &str, first: &Value, second: &Value) -> Result<Value> {
        let (tab, target) = (place.tab, place.target(Use::Other));
        match method {
            "click" | "tap" | "dblclick" => self.click(place, first, method == "dblclick")?,
            "check" | "uncheck" => {
                self.options(first, &[]).and_then(|()| self.set_checked(place, method == "check"))?
            }
            "setChecked" => self.options(second, &[]).and_then(|()| self.set_checked(place, first.bool()?))?,
            "fill" => self.options(second, &[]).and_then(|()| self.fill(place, &first.text()?))?,
            "clear" => self.fill(place, "")?,
            "type" | "pressSequentially" => {
                self.options(second, &[]).and_then(|()| self.type_into(place, &first.text()?))?
            }
            "selectOption" => self.options(second, &[]).and_then(|()| self.select(place, first))?,
            "setInputFiles" => self.upload(place, first)?,
            "press" => return self.press_on(place, &first.text()?),
            "focus" if self.takes_text(place) => self.type_into(place, "")?,
            "hover" => {
                return self.options(first, &[]).and_then(|()| self.step_in(tab, format!("Hover over {}", target?)));
            }
            "scrollIntoViewIfNeeded" => return self.step_in(tab, format!("Scroll to {}", target?)),
            "blur" => {
                self.test.focus = None;
                return self.step_in(tab, "Leave the field");
            }
            "dragTo" => {
                self.options(second, &["targetPosition"])?;
                return self.drag(place, &first.place()?, second.get("targetPosition").unwrap_or(&Value::Nothing));
            }
            _ => return Err(no_step(method)),
        };
        self.test.focus = Some(place.clone());
        Ok(Value::Nothing)
    }

    pub(super) fn click(&mut self, place: &Place, options: &Value, is_double: bool) -> Result<Value> {
        self.options(options, &["button", "clickCount"])?;
        let count = options.get("clickCount").map_or(Ok(if is_double { 2.0 } else { 1.0 }), Value::number)?;
        let button = options.get("button").map_or(Ok("left".into()), Value::text)?;
        let (verb, source) = match (button.as_str(), count as u32) {
            ("left", 1) => ("Click", Source::Click(place.clone())),
            ("left", 2) => ("Double-click", Source::Other),
            ("right", 1) => ("Right-click", Source::Other),
            _ => return Err(no_step("this kind of click")),
        };
        self.switch_to(place.tab)?;
        self.add(format!("{verb} {}", place.target(Use::Other)?), None, source)
    }

    pub(super) fn set_checked(&mut self, place: &Place, checked: bool) -> Result<Value> {
        self.step_in(place.tab, format!("{} {}", if checked { "Check" } else { "Uncheck" }, place.target(Use::Toggle)?))
    }

    fn fill(&mut self, place: &Place, text: &str) -> Result<Value> {
        self.switch_to(place.tab)?;
        self.test.fields.push(place.clone());
        match (place.target(Use::Other)?, text) {
            (target, "") => self.step(format!("Clear {target}")),
            (target, _) => self.step_ending_in(format!("Fill in {target} with"), text, Source::Other),
        }
    }

    pub(super) fn select(&mut self, place: &Place, options: &Value) -> Result<Value> {
        let option = |option: &Value| match option {
            Value::Object(_) => match option.get("label").or(option.get("value")) {
                Some(name) => quoted(&name.text()?),
                None => Err("a step chooses an option by its label or its value".into()),
            },
            other => quoted(&other.text()?),
        };
        let options = options.items().iter().map(option).collect::<Result<Vec<_>>>()?;
        self.step_in(place.tab, format!("Select {} from {}", options.join(" and "), place.target(Use::Other)?))
    }

    pub(super) fn drag(&mut self, from: &Place, to: &Place, point: &Value) -> Result<Value> {
        let point = match (point.get("x"), point.get("y")) {
            (Some(x), Some(y)) => format!(" at {}, {}", x.number()?, y.number()?),
            _ => String::new(),
        };
        self.test.focus = None;
        self.step_in(from.tab, format!("Drag {} to {}{point}", from.target(Use::Other)?, to.target(Use::Other)?))
    }

    fn takes_text(&self, place: &Place) -> bool {
        place.is_text_field() || self.test.fields.contains(place)
    }

    /// Playwright first moves the focus to the element, which a `Press` step does not.
    fn press_on(&mut self, place: &Place, key: &str) -> Result<Value> {
        let has_focus = self.test.focus.as_ref() == Some(place) || place.is_selector("body");
        if self.is_export && key == "ControlOrMeta+End" {
            // How `Type` begins.
            self.test.focus = Some(place.clone());
            return Ok(Value::Nothing);
        } else if !has_focus {
            match self.takes_text(place) {
                true => self.type_into(place, "")?,
                false => self.step_in(place.tab, format!("Expect {} to be focused", place.target(Use::Other)?))?,
            };
            self.test.focus = Some(place.clone());
        }
        self.press(place.tab, key)
    }
}
