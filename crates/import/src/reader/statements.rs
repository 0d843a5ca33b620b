//! Statements. Each one becomes steps as a whole, or is marked as a whole.

use std::ops::Range;

use super::Reader;
use super::people::own_function;
use crate::draft::{Item, TEARDOWN};
use crate::place::Use;
use crate::syntax::{Binding, Expr, Kind, Statement};
use crate::value::{Closure, Reading, Value, argument};
use crate::{Mark, Result};

const MAX_CALL_DEPTH: usize = 16;

impl Reader<'_> {
    /// Follows a function of the file, and gives what it returns.
    pub(super) fn follow(&mut self, closure: &Closure, arguments: &[Value]) -> Result<Value> {
        if self.names.depth >= MAX_CALL_DEPTH {
            return Err(format!("functions call each other more than {MAX_CALL_DEPTH} deep"));
        }
        self.names.depth += 1;
        let result = self.in_frame(closure.frame, |reader| {
            for (index, parameter) in closure.function.parameters.iter().enumerate() {
                reader.bind(parameter, argument(arguments, index).clone())?;
            }
            match closure.function.body.as_slice() {
                [body @ .., Statement { kind: Kind::Return(result), .. }] => {
                    reader.statements(body);
                    reader.value(result)
                }
                body => {
                    reader.statements(body);
                    Ok(Value::Nothing)
                }
            }
        });
        self.names.depth -= 1;
        result
    }

    pub(super) fn statements(&mut self, statements: &[Statement]) {
        for statement in statements {
            if let Kind::Function(name, function) = &statement.kind {
                let closure = Closure { function: function.clone(), frame: self.names.current };
                self.names.declare(name, Value::Function(closure));
            }
        }
        for statement in statements {
            if self.is_spent() {
                return;
            }
            let (before, tab) = (self.test.draft.items.len(), self.test.tabs.current);
            if let Err(reason) = self.statement(statement) {
                self.test.draft.items.truncate(before);
                (self.test.tabs.current, self.test.focus) = (tab, None);
                let declared = if let Kind::Declare(declared) = &statement.kind { declared.as_slice() } else { &[] };
                declared.iter().for_each(|(binding, _)| self.names.declare_unknown(binding));
                self.mark(statement.span.clone(), reason, !declared.is_empty());
            }
        }
    }

    pub(super) fn mark(&mut self, span: Range<usize>, reason: String, declares: bool) {
        let line = self.line_ends.partition_point(|end| *end < span.start) + 1;
        let code = self.code(span);
        // Its code counts, as a function that is called often is copied each time.
        self.expressions += code.len() / 10;
        self.push(Item::marked(&self.test.heading, &code, Mark { line, reason }, declares));
    }

    /// Without the indent of its first line, unless that may be part of a text.
    pub(super) fn code(&self, span: Range<usize>) -> String {
        let start =
            self.line_ends[..self.line_ends.partition_point(|end| *end < span.start)].last().map_or(0, |end| end + 1);
        let indent = self.source[start..span.start].bytes().take_while(u8::is_ascii_whitespace).count();
        let (code, indent) = (&self.source[span], &self.source[start..start + indent]);
        if code.contains('`') { code.into() } else { code.replace(&format!("\n{indent}"), "\n") }
    }

    fn statement(&mut self, statement: &Statement) -> Result<()> {
        self.expressions += 1;
        match &statement.kind {
            Kind::Empty => {}
            Kind::Function(name, function) => self.guards(name, function),
            Kind::Helper(name) => self.names.declare(name, Value::Helper(name.clone())),
            Kind::Import(names) => {
                for (local, exported) in names {
                    self.names.declare(local, Value::Global(exported.clone().unwrap_or_default()));
                }
            }
            Kind::Do(expression) => drop(self.value(expression)?),
            Kind::Declare(declared) => {
                for (binding, initial) in declared {
                    let own =
                        own_function(binding).filter(|_| self.is_export).map(|name| Ok(Value::Helper(name.into())));
                    own.unwrap_or_else(|| self.value(initial)).and_then(|value| self.bind(binding, value))?;
                }
            }
            Kind::Block(body) => self.block(body),
            Kind::If(condition, then) => self.branch(condition, then)?,
            Kind::ForOf(binding, list, body) => self.unroll(binding, list, body)?,
            Kind::Try { body, handler: Some(handler), finalizer: None } if handler.iter().all(only_logs) => {
                self.under("Ideally,", "", |reader| {
                    reader.block(body);
                    Ok(())
                })?;
            }
            Kind::Try { body, handler: None, finalizer: Some(finalizer) } if self.names.depth <= 1 => {
                self.block(body);
                let heading = std::mem::replace(&mut self.test.heading, TEARDOWN.into());
                self.block(finalizer);
                (self.test.heading, self.test.is_torn_down) = (heading, true);
            }
            Kind::Try { .. } | Kind::Return(_) | Kind::Other => return Err("a journey has no such statement".into()),
        }
        Ok(())
    }

    fn block(&mut self, body: &[Statement]) {
        self.in_frame(self.names.current, |reader| reader.statements(body));
    }

    fn unroll(&mut self, binding: &Binding, list: &Expr, body: &Statement) -> Result<()> {
        let Value::List(items) = self.value(list)? else { return Err("a journey has no loops".into()) };
        items.iter().try_for_each(|item| {
            self.in_frame(self.names.current, |reader| {
                reader.bind(binding, item.clone()).map(|()| reader.statements(std::slice::from_ref(body)))
            })
        })
    }

    fn branch(&mut self, condition: &Expr, then: &Statement) -> Result<()> {
        let (tab, condition) = match self.value(condition)? {
            Value::Reading(Reading::Seen(place, wanted)) => {
                (place.tab, format!("{} is {}", place.target(Use::See)?, if wanted { "visible" } else { "hidden" }))
            }
            Value::Reading(Reading::Claim(tab, claim, _)) => (tab, claim),
            _ => return Err("the condition is no expectation".into()),
        };
        self.switch_to(tab)?;
        self.under(&format!("If {condition},"), "", |reader| {
            reader.block(std::slice::from_ref(then));
            Ok(())
        })
    }
}

pub fn only_logs(statement: &Statement) -> bool {
    let Kind::Do(Expr::Call(callee, _)) = &statement.kind else { return false };
    matches!(&**callee, Expr::Member(object, _) if matches!(&**object, Expr::Name(name) if name == "console"))
}
