//! The people, parameters and email of an exported test.

use super::{Reader, no_step};
use crate::Result;
use crate::place::ordinal;
use crate::syntax::Binding;
use crate::value::{Reading, Value, argument};
use crate::words::quoted;

/// An export declares these inside its test, as they change its `page`.
pub fn own_function(binding: &Binding) -> Option<&str> {
    if let Binding::Name(name) = binding { ["as", "continueAs"].into_iter().find(|own| own == name) } else { None }
}

impl Reader<'_> {
    pub(super) fn helper_for_people(&mut self, name: &str, arguments: &[Value]) -> Result<Value> {
        let [first, second, third, fourth] = [0, 1, 2, 3].map(|index| argument(arguments, index));
        let person = || {
            first.text().and_then(|name| if name.is_empty() { Ok("the first person".into()) } else { quoted(&name) })
        };
        match name {
            "continueAs" => self.step(format!("Continue as {}", person()?)),
            "as" => {
                let (opening, steps) = (format!("As {},", person()?), second.closure()?);
                // The export keeps an included journey's `Continue as` to that journey in this way.
                let opening =
                    if first.text()?.is_empty() && self.code(steps.function.span.clone()).contains("continueAs(") {
                        ""
                    } else {
                        &opening
                    };
                self.under(opening, "", |reader| reader.follow(&steps, &[]).map(drop)).map(|()| Value::Nothing)
            }
            "withValues" => {
                let given = second.entries()?.iter().filter(|(_, value)| !matches!(value, Value::Nothing));
                let given = given.map(|(name, value)| Ok(format!("{name} {}", quoted(&value.text()?)?)));
                let (given, steps) = (given.collect::<Result<Vec<_>>>()?.join(" and "), third.closure()?);
                self.under("", &format!(" with {given}"), |reader| reader.follow(&steps, &[]).map(drop))
                    .map(|()| Value::Nothing)
            }
            "emailLink" => {
                let position = if let Value::Number(index) = fourth {
                    format!("{} ", ordinal(*index as i64))
                } else {
                    String::new()
                };
                let name = Some(third.text()?).filter(|name| !name.is_empty()).map(|name| quoted(&name)).transpose()?;
                let link = format!("the {position}{}link", name.map(|name| name + " ").unwrap_or_default());
                Ok(Value::Reading(Reading::Mail(format!("{link} in the latest {}", email(second)?))))
            }
            "emailCode" => Ok(Value::Reading(Reading::Mail(format!("the code in the latest {}", email(first)?)))),
            "expectEmail" => match (email(first)?, second.text()?.as_str(), third.number()? > 1.0) {
                (email, "", true) => self.step(format!("Expect an {email}")),
                (email, text, true) => self.step(format!("Expect an {email} containing {}", quoted(text)?)),
                (email, text, false) => self.step(format!("Expect the latest {email} to contain {}", quoted(text)?)),
            },
            _ => Err(no_step(name)),
        }
    }
}

/// From `{ to, subject }`.
fn email(which: &Value) -> Result<String> {
    let [to, subject] = ["to", "subject"].map(|key| which.get(key).unwrap_or(&Value::Nothing).text());
    match (quoted(&to?)?, subject?.as_str()) {
        (to, "") => Ok(format!("email to {to}")),
        (to, subject) => Ok(format!("email to {to} with the subject {}", quoted(subject)?)),
    }
}
