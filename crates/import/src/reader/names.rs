//! The names in scope, and what they stand for.

use std::collections::HashMap;

use super::Reader;
use crate::place::Use;
use crate::syntax::Binding;
use crate::value::{AnswerPart, Reading, Value, argument};
use crate::{Result, words};

/// Frames are never dropped, because a function may have kept one.
pub struct Names {
    frames: Vec<Frame>,
    pub current: usize,
    /// How many functions are being followed.
    pub depth: usize,
}

#[derive(Default)]
struct Frame {
    parent: Option<usize>,
    values: HashMap<String, Value>,
}

impl Default for Names {
    fn default() -> Self {
        Self { frames: vec![Frame::default()], current: 0, depth: 0 }
    }
}

impl Names {
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.frames[self.frame_of(name)?].values.get(name)
    }

    pub fn declare(&mut self, name: &str, value: Value) {
        self.frames[self.current].values.insert(name.into(), value);
    }

    pub fn assign(&mut self, name: &str, value: Value) {
        let frame = self.frame_of(name).unwrap_or(self.current);
        self.frames[frame].values.insert(name.into(), value);
    }

    pub fn declare_unknown(&mut self, binding: &Binding) {
        match binding {
            Binding::Name(name) => self.declare(name, Value::Unknown(name.clone())),
            Binding::Object(entries) => entries.iter().for_each(|(_, inner)| self.declare_unknown(inner)),
            Binding::List(items) => items.iter().for_each(|inner| self.declare_unknown(inner)),
            Binding::Default(inner, _) => self.declare_unknown(inner),
            Binding::Other => {}
        }
    }

    fn frame_of(&self, name: &str) -> Option<usize> {
        let mut lineage = std::iter::successors(Some(self.current), |frame| self.frames[*frame].parent);
        lineage.find(|frame| self.frames[*frame].values.contains_key(name))
    }
}

impl Reader<'_> {
    pub(super) fn in_frame<T>(&mut self, parent: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        self.names.frames.push(Frame { parent: Some(parent), values: HashMap::new() });
        let outer = std::mem::replace(&mut self.names.current, self.names.frames.len() - 1);
        let result = work(self);
        self.names.current = outer;
        result
    }

    pub(super) fn bind(&mut self, binding: &Binding, value: Value) -> Result<()> {
        match (binding, &value) {
            (Binding::Name(name), _) => self.kept(name, value).map(|value| self.names.declare(name, value)),
            (Binding::Default(inner, default), Value::Nothing) => {
                self.value(default).and_then(|it| self.bind(inner, it))
            }
            (Binding::Default(inner, _), _) => self.bind(inner, value),
            (Binding::Object(entries), _) => entries
                .iter()
                .try_for_each(|(key, inner)| self.member(value.clone(), key).and_then(|it| self.bind(inner, it))),
            (Binding::List(inner), Value::List(items)) => {
                inner.iter().enumerate().try_for_each(|(index, inner)| self.bind(inner, argument(items, index).clone()))
            }
            _ => Err("these names could not be followed".into()),
        }
    }

    /// The value as a variable keeps it. What the page shows is remembered by a step.
    pub(super) fn kept(&mut self, name: &str, value: Value) -> Result<Value> {
        let reading = match value {
            // Only the latest answer can be checked, which is seen to when it is used.
            Value::Reading(Reading::Answer(_, AnswerPart::Response)) => return Ok(value),
            Value::Reading(Reading::Answer(_, AnswerPart::Body(ref path))) if path.is_empty() => return Ok(value),
            Value::Reading(reading) => reading,
            other => return Ok(other),
        };
        let stem = Some(words::slug(name)).filter(|slug| !slug.is_empty()).unwrap_or("value".into());
        let is_free = |name: &String| name != "unique" && !self.test.variables.contains(name);
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        let name = [stem.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        self.remember(&reading, &name)?;
        self.test.variables.push(name.clone());
        Ok(Value::Text(words::variable(&name)))
    }

    pub(super) fn remember(&mut self, reading: &Reading, name: &str) -> Result<Value> {
        let (part, place) = match reading {
            Reading::Text(place) => ("text", place),
            Reading::Value(place) => ("value", place),
            Reading::Answer(call, AnswerPart::Body(path)) => return self.remember_answer(*call, path, name),
            Reading::Result => return self.extend_script(&format!("remember the result as {name}")),
            Reading::Output => return self.extend_script(&format!("remember the output as {name}")),
            Reading::Mail(part) => return self.step(format!("Remember {part} as {name}")),
            _ => return Err("a step can remember only a text, a value or a part of an answer".into()),
        };
        self.step_in(place.tab, format!("Remember the {part} of {} as {name}", place.target(Use::Other)?))
    }
}
