//! The methods of a page, and the settings that it starts with.

use super::{Reader, no_step};
use crate::draft::{Source, duration};
use crate::place::{Place, Use};
use crate::syntax::Expr;
use crate::value::{Reading, Tab, Value, argument};
use crate::words::{Wanted, quoted};
use crate::{Result, words};

/// A page has these too, with a selector as the first argument.
const OF_A_LOCATOR: &str = "click dblclick tap hover fill type press check uncheck setChecked selectOption setInputFiles \
                            focus isVisible isHidden isChecked isEnabled isDisabled innerText textContent inputValue";

impl Reader<'_> {
    pub(super) fn page_method(&mut self, tab: Tab, method: &str, written: &[Expr]) -> Result<Value> {
        if let Some(method) = method.strip_prefix("request.") {
            return self.api_call(method, written);
        }
        let arguments = self.values(written)?;
        let (first, second) = (argument(&arguments, 0), argument(&arguments, 1));
        let selected = |selector: &Value| Place::page(tab).selected(&selector.text()?);
        if let Some(place) = Place::page(tab).method(method, &arguments) {
            return place.map(Value::Place);
        }
        match method {
            "goto" if let Value::Reading(Reading::Mail(link)) = first => self.navigate(tab, format!("Open {link}")),
            "evaluate" => self.evaluate(tab, &arguments),
            "goto" => {
                self.options(second, &[])?;
                let address = self.address(&first.text()?);
                self.navigate(tab, format!("Go to {}", quoted(&address)?))
            }
            "goBack" => self.navigate(tab, "Go back".into()),
            "goForward" => self.navigate(tab, "Go forward".into()),
            "reload" => self.navigate(tab, "Reload".into()),
            "close" => self.close_tab(tab),
            "bringToFront" => self.switch_to(tab).map(|()| Value::Nothing),
            "context" => Ok(Value::Global("context".into())),
            "url" => Ok(Value::Reading(Reading::Address(tab))),
            "title" => Ok(Value::Reading(Reading::Title(tab))),
            "keyboard.press" => self.press(tab, &first.text()?),
            "keyboard.type" | "keyboard.insertText" => {
                let field = self.test.focus.clone().ok_or("a step types into a field, and it is not known which")?;
                self.type_into(&field, &first.text()?)
            }
            "waitForTimeout" | "clock.runFor" => self.step(format!("Wait {}", duration(first.number()? as u64))),
            // Every step waits for a settled page, and a picture of any step can be made afterwards.
            "waitForLoadState" | "pause" | "screenshot" => Ok(Value::Nothing),
            "waitForNavigation" => self.options(first, &[]).map(|()| Value::Nothing),
            "waitForURL" => {
                self.options(second, &[])?;
                let wanted = if let Value::Text(glob) = first { Wanted::from_glob(glob) } else { first.wanted() };
                self.expect_address(tab, &wanted?, false)
            }
            "waitForSelector" => self.locator_method(&selected(first)?, "waitFor", &arguments[1..]),
            "waitForResponse" => self.options(second, &[]).and_then(|()| self.pending_response(first)),
            "dragAndDrop" if arguments.len() == 2 => self.drag(&selected(first)?, &selected(second)?, &Value::Nothing),
            "setViewportSize" => self.at_the_start().and_then(|()| self.setting("viewport", first)),
            "clock.install" => {
                self.at_the_start()?;
                first.get("time").map_or(Ok(Value::Nothing), |time| self.setting("clock", time))
            }
            _ if OF_A_LOCATOR.split_whitespace().any(|known| known == method) => {
                self.locator_method(&selected(first)?, method, &arguments[1..])
            }
            _ => self.context_method(method, &arguments),
        }
    }

    fn navigate(&mut self, tab: Tab, sentence: String) -> Result<Value> {
        self.test.focus = None;
        self.step_in(tab, sentence)
    }

    pub(super) fn press(&mut self, tab: Tab, key: &str) -> Result<Value> {
        if key.ends_with("Tab") {
            self.test.focus = None;
        }
        self.step_in(tab, format!("Press {}", quoted(key)?))
    }

    pub(super) fn type_into(&mut self, field: &Place, text: &str) -> Result<Value> {
        self.switch_to(field.tab)?;
        let target = field.target(Use::Other)?;
        match text.contains('\n') {
            true => self.step_ending_in(format!("Type into {target}"), text, Source::Other),
            false => self.step(format!("Type {} into {target}", quoted(text)?)),
        }
    }

    /// Without the app's origin, which is that of the first address, so that any base URL will do.
    pub(super) fn address(&mut self, address: &str) -> String {
        let (origin, rest) = split_origin(address);
        let own = self.test.draft.origin.get_or_insert_with(|| if self.is_export { "" } else { origin }.into());
        match rest {
            _ if origin.is_empty() || own != origin => address.into(),
            path if path.starts_with('/') && !path.starts_with("//") => path.into(),
            path if path.starts_with('/') => address.into(),
            other => format!("/{other}"),
        }
    }

    fn at_the_start(&self) -> Result<()> {
        let has_begun = self.test.draft.items.iter().any(|item| item.mark().is_none());
        if has_begun { Err("front matter sets this once, before the first step".into()) } else { Ok(()) }
    }

    /// The options of `test.use` and of a browser context. Those that a journey has are kept, whatever the others are.
    pub(super) fn settings(&mut self, options: &Value) -> Result<()> {
        let outcomes: Vec<_> = options.entries()?.iter().map(|(key, value)| self.setting(key, value)).collect();
        if self.is_export && self.test.draft.settings.contains_key("device") {
            self.test.draft.settings.remove("touch");
        }
        outcomes.into_iter().try_for_each(|outcome| outcome.map(drop))
    }

    /// `devices['Pixel 7']`
    pub(super) fn device(&mut self, name: &str) -> Result<Value> {
        if name.starts_with("Desktop") {
            return Ok(Value::Nothing);
        } else if ["landscape", "iPad", "Tab", "Kindle", "PlayBook", "Nexus 7", "Nexus 10"]
            .iter()
            .any(|it| name.contains(it))
        {
            return Err("a journey's device is a desktop or an upright phone; set its viewport and touch".into());
        }
        self.note(format!("`device: phone` stands for {}, whose screen may have another size.", words::prose(name)));
        Ok(Value::Object([("isMobile".into(), Value::Bool(true))].into()))
    }

    fn setting(&mut self, key: &str, value: &Value) -> Result<Value> {
        let side = |name| value.get(name).unwrap_or(&Value::Nothing).number();
        let (key, text, usual) = match key {
            "viewport" => ("viewport", format!("{}x{}", side("width")?, side("height")?), "1280x720"),
            "locale" => ("locale", value.text()?, "en-US"),
            "timezoneId" => ("timezone", value.text()?, "UTC"),
            "clock" => ("clock", moment(value)?, ""),
            "hasTouch" => ("touch", value.bool()?.to_string(), "false"),
            "isMobile" => ("device", if value.bool()? { "phone" } else { "desktop" }.into(), "desktop"),
            "userAgent" if self.is_export => return Ok(Value::Nothing),
            "baseURL" => {
                self.test.draft.origin = Some(split_origin(&value.text()?).0.into());
                return Ok(Value::Nothing);
            }
            "headless" | "trace" | "video" | "screenshot" | "acceptDownloads" => return Ok(Value::Nothing),
            _ => return Err(no_step(&format!("the option {key}"))),
        };
        if text.contains(|c: char| !c.is_ascii_alphanumeric() && !"/_+-:.".contains(c)) {
            return Err(format!("{key} cannot be this text"));
        }
        // An inner group may set the usual value again.
        if text != usual || !self.is_export {
            self.test.draft.settings.insert(key, text);
        }
        Ok(Value::Nothing)
    }
}

fn moment(value: &Value) -> Result<String> {
    match value {
        Value::Number(ms) => jiff::Timestamp::from_millisecond(*ms as i64)
            .map(|time| time.to_string())
            .map_err(|error| error.to_string()),
        other => other.text(),
    }
}

/// The origin is empty if the address has none.
fn split_origin(address: &str) -> (&str, &str) {
    let Some(rest) = address.strip_prefix("http://").or_else(|| address.strip_prefix("https://")) else {
        return ("", address);
    };
    let (origin, rest) =
        address.split_at(address.len() - rest.len() + rest.find(['/', '?', '#']).unwrap_or(rest.len()));
    if words::has_variables(origin) || origin.contains('@') { ("", address) } else { (origin, rest) }
}
