//! Expressions, in the order that JavaScript evaluates them.

use super::{Reader, no_step};
use crate::syntax::Expr;
use crate::value::{AnswerPart, Closure, Reading, Value};
use crate::{Result, words};

const MAX_ENTRIES: usize = 1000;

impl Reader<'_> {
    pub(super) fn value(&mut self, expression: &Expr) -> Result<Value> {
        self.expressions += 1;
        if self.is_spent() {
            return Err("too much".into());
        } else if let Some(result) = self.idiom(expression) {
            return result;
        }
        Ok(match expression {
            Expr::Nothing => Value::Nothing,
            Expr::Bool(bool) => Value::Bool(*bool),
            Expr::Number(number) => Value::Number(*number),
            Expr::Text(text) => Value::Text(words::literal(text)?),
            Expr::Regex(source) => Value::Regex(words::literal(source)?),
            Expr::Template(parts) => joined(&self.values(parts)?)?,
            Expr::Name(name) => self.names.get(name).cloned().unwrap_or_else(|| Value::Global(name.clone())),
            Expr::Member(object, key) => {
                let (object, key) = (self.value(object)?, self.value(key)?.text()?);
                self.member(object, &key)?
            }
            Expr::Call(callee, arguments) => self.call(callee, arguments)?,
            Expr::List(items) => Value::List(self.values(items)?.into_iter().map(lasting).collect::<Result<_>>()?),
            Expr::Object(entries) => self.object(entries)?,
            Expr::Function(function) => {
                Value::Function(Closure { function: function.clone(), frame: self.names.current })
            }
            Expr::Await(inner) => self.value(inner).and_then(|value| self.awaited(value))?,
            Expr::Operation(operator, operands) => self.operation(operator, operands)?,
            Expr::Other => return Err("a journey has no such expression".into()),
        })
    }

    pub(super) fn values(&mut self, expressions: &[Expr]) -> Result<Vec<Value>> {
        expressions.iter().map(|expression| self.value(expression)).collect()
    }

    fn object(&mut self, written: &[(Option<String>, Expr)]) -> Result<Value> {
        let mut entries = Vec::new();
        for (key, expression) in written {
            match (key, self.value(expression)?) {
                (Some(key), value) => entries.push((key.clone(), lasting(value)?)),
                (None, spread) => entries.extend_from_slice(spread.entries()?),
            }
            if entries.len() > MAX_ENTRIES {
                return Err(format!("the object has more than {MAX_ENTRIES} entries"));
            }
        }
        Ok(Value::Object(entries.into()))
    }

    pub(super) fn member(&mut self, object: Value, key: &str) -> Result<Value> {
        let dotted = |start: &str| words::bounded(if start.is_empty() { key.into() } else { format!("{start}.{key}") });
        Ok(match object {
            Value::Global(name) if name == "process.env" => self.secret(key)?,
            Value::Global(name) if name == "devices" => self.device(key)?,
            Value::Global(name) => Value::Global(dotted(&name)?),
            Value::Page(tab, part) => Value::Page(tab, dotted(&part)?),
            Value::Object(_) => object.get(key).cloned().unwrap_or(Value::Nothing),
            Value::List(items) if key == "length" => Value::Number(items.len() as f64),
            Value::List(items) if let Ok(index) = key.parse() => crate::value::argument(&items, index).clone(),
            Value::Subject(subject, negated) if key == "not" => Value::Subject(subject, !negated),
            Value::Variables => Value::Text(words::variable(key)),
            Value::Reading(Reading::Answer(call, AnswerPart::Body(path))) if key != "length" => {
                let path = if key.parse::<usize>().is_ok() { format!("{path}[{key}]") } else { dotted(&path)? };
                Value::Reading(Reading::Answer(call, AnswerPart::Body(path)))
            }
            other => return Err(other.instead_of("an object")),
        })
    }

    fn call(&mut self, callee: &Expr, arguments: &[Expr]) -> Result<Value> {
        let Expr::Member(object, key) = callee else {
            return self.value(callee).and_then(|function| self.apply(function, arguments));
        };
        let (object, method) = (self.value(object)?, self.value(key)?.text()?);
        if matches!(object, Value::Global(_) | Value::Page(..) | Value::Object(_)) {
            return self.member(object, &method).and_then(|function| self.apply(function, arguments));
        }
        let arguments = self.values(arguments)?;
        match (object, method.as_str()) {
            (Value::Place(place), _) => self.locator_method(&place, &method, &arguments),
            (Value::Subject(subject, negated), _) => self.assertion(*subject, negated, &method, &arguments),
            (Value::Download, "suggestedFilename") => Ok(Value::Reading(Reading::DownloadName)),
            (Value::Chooser, "setFiles") => self.answer_chooser(&arguments),
            (Value::Reading(Reading::Answer(call, AnswerPart::Response)), _) => super::api::part(call, &method),
            (text @ Value::Reading(Reading::Text(_)), "trim") => Ok(text),
            (Value::List(items), "forEach") => {
                let function = crate::value::argument(&arguments, 0).closure()?;
                for (index, item) in items.iter().enumerate() {
                    self.follow(&function, &[item.clone(), Value::Number(index as f64)])?;
                }
                Ok(Value::Nothing)
            }
            (unknown @ Value::Unknown(_), _) => Err(unknown.instead_of("")),
            _ => Err(no_step(&method)),
        }
    }

    fn apply(&mut self, function: Value, arguments: &[Expr]) -> Result<Value> {
        match function {
            Value::Global(name) => self.global(&name, arguments),
            Value::Page(tab, method) => self.page_method(tab, &method, arguments),
            Value::Helper(name) => self.values(arguments).and_then(|arguments| self.helper(&name, &arguments)),
            other => {
                let function = other.closure()?;
                self.values(arguments).and_then(|arguments| self.follow(&function, &arguments))
            }
        }
    }

    fn operation(&mut self, operator: &str, operands: &[Expr]) -> Result<Value> {
        match (operator, operands) {
            ("=", [Expr::Name(name), value]) => {
                let value = self.value(value).and_then(|value| self.kept(name, value));
                self.names.assign(name, value.clone().unwrap_or_else(|_| Value::Unknown(name.clone())));
                return value;
            }
            ("=" | "??=", [Expr::Member(object, key), value]) => {
                let (object, name, value) = (self.value(object)?, self.value(key)?.text()?, self.value(value)?);
                return self.set_variable(&object, &name, value, operator == "??=");
            }
            _ => {}
        }
        Ok(match (operator, self.values(operands)?.as_slice()) {
            ("-", [Value::Number(number)]) => Value::Number(-number),
            ("+", [Value::Number(a), Value::Number(b)]) => Value::Number(a + b),
            ("*", [Value::Number(a), Value::Number(b)]) => Value::Number(a * b),
            ("+", both @ ([Value::Text(_), _] | [_, Value::Text(_)])) => joined(both)?,
            ("!", [Value::Reading(Reading::Seen(place, wanted))]) => {
                Value::Reading(Reading::Seen(place.clone(), !wanted))
            }
            ("!", [Value::Reading(Reading::Claim(tab, claim, Some(opposite)))]) => {
                Value::Reading(Reading::Claim(*tab, opposite.clone(), Some(claim.clone())))
            }
            ("??" | "||", [Value::Nothing, other]) => other.clone(),
            ("??" | "||", [Value::Text(text), Value::Text(_)]) if !text.is_empty() => Value::Text(text.clone()),
            _ => return Err(format!("a journey has no operator {operator}")),
        })
    }
}

fn joined(parts: &[Value]) -> Result<Value> {
    parts.iter().try_fold(String::new(), |text, part| words::bounded(text + &part.text()?)).map(Value::Text)
}

fn lasting(value: Value) -> Result<Value> {
    if matches!(value, Value::Reading(_)) { Err(value.instead_of("")) } else { Ok(value) }
}
