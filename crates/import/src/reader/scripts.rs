//! Scripts in the page and on the machine, and what they give.

use super::Reader;
use crate::draft::{Item, Source};
use crate::value::{Reading, Tab, Value};
use crate::words::{literal, quoted, template, ticked};
use crate::{Result, syntax};

impl Reader<'_> {
    pub(super) fn evaluate(&mut self, tab: Tab, arguments: &[Value]) -> Result<Value> {
        let source = match arguments {
            [Value::Text(source)] => source.clone(),
            [Value::Function(script)] => literal(&self.code(script.function.span.clone()))?,
            _ => return Err("an Evaluate step takes no argument; write its value into the script".into()),
        };
        if matches!(arguments, [Value::Function(_)]) && !syntax::is_javascript_expression(&source) {
            return Err("an Evaluate step takes JavaScript, without types".into());
        }
        self.switch_to(tab)?;
        self.test.focus = None;
        match source.contains('\n') {
            true => self.add("Evaluate this script:".into(), Some(template(&source)?), Source::Script),
            false => self.add(format!("Evaluate {}", ticked(&source)?), None, Source::Script),
        }?;
        Ok(Value::Reading(Reading::Result))
    }

    pub(super) fn run_script(&mut self, folder: &str, file: &str, arguments: &[Value]) -> Result<Value> {
        let file = self.path_to(&std::path::Path::new(folder).join(file).to_string_lossy());
        let arguments = arguments.iter().map(|argument| quoted(&argument.text()?)).collect::<Result<Vec<_>>>()?;
        let with = if arguments.is_empty() { "" } else { " with " };
        let sentence = format!("Run {}{with}{}", quoted(&file)?, arguments.join(" and "));
        // Not checked as other steps are: the journey itself will say if the file is missing.
        self.push(Item { heading: self.test.heading.clone(), sentence, block: None, source: Source::Script });
        Ok(Value::Reading(Reading::Output))
    }

    /// Says what becomes of the latest script's result.
    pub(super) fn extend_script(&mut self, clause: &str) -> Result<Value> {
        let item = self.test.draft.items.last_mut().filter(|item| matches!(item.source, Source::Script));
        let item = item.ok_or("a script's result is used in its own step")?;
        item.sentence = match item.block {
            Some(_) => format!("{} and {clause}:", item.sentence.trim_end_matches(':')),
            None => format!("{} and {clause}", item.sentence),
        };
        item.source = Source::Other;
        Ok(Value::Nothing)
    }

    pub(super) fn expect_result(&mut self, expected: &Value) -> Result<Value> {
        let expected = expected.text().or_else(|_| super::api::json(expected))?;
        self.extend_script(&format!("expect {}", quoted(&expected)?))
    }
}
