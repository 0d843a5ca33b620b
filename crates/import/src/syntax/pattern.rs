//! Matches an expression against one with holes, such as `downloads.findLast((d) => $test)`.

use oxc_allocator::Allocator;
use oxc_parser::Parser;
use oxc_span::SourceType;

use super::{Binding, Expr, Function, lower};

/// A name that starts with `$` is a hole. `await` makes no difference, nor does what a parameter is called.
pub struct Pattern(Expr);

#[derive(Default)]
struct Matching<'p, 'e> {
    holes: Vec<&'e Expr>,
    parameters: Vec<(&'p str, &'e str)>,
}

impl Pattern {
    pub fn new(source: &'static str) -> Self {
        let allocator = Allocator::default();
        let parsed = Parser::new(&allocator, source, SourceType::mjs()).parse_expression();
        Self(lower::expression(&parsed.unwrap_or_else(|_| panic!("`{source}` is no expression")), 0))
    }

    /// What stands in each hole, from left to right.
    pub fn holes<'e>(&self, expression: &'e Expr) -> Option<Vec<&'e Expr>> {
        let mut matching = Matching::default();
        matching.fits(&self.0, expression).then_some(matching.holes)
    }
}

impl<'p, 'e> Matching<'p, 'e> {
    fn fits(&mut self, pattern: &'p Expr, expression: &'e Expr) -> bool {
        use Expr::*;
        match (pattern.unawaited(), expression.unawaited()) {
            (Name(hole), _) if hole.starts_with('$') => {
                self.holes.push(expression);
                true
            }
            (Name(ours), Name(theirs)) => match self.parameters.iter().rfind(|(name, _)| name == ours) {
                Some((_, renamed)) => renamed == theirs,
                None => ours == theirs,
            },
            (Nothing, Nothing) => true,
            (Bool(ours), Bool(theirs)) => ours == theirs,
            (Number(ours), Number(theirs)) => ours == theirs,
            (Text(ours), Text(theirs)) | (Regex(ours), Regex(theirs)) => ours == theirs,
            (Member(a, b), Member(c, d)) => self.fits(a, c) && self.fits(b, d),
            (Call(a, ours), Call(b, theirs)) => self.fits(a, b) && self.all_fit(ours, theirs),
            (List(ours), List(theirs)) | (Template(ours), Template(theirs)) => self.all_fit(ours, theirs),
            (Operation(a, ours), Operation(b, theirs)) => a == b && self.all_fit(ours, theirs),
            (Object(ours), Object(theirs)) => {
                ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| a.0 == b.0 && self.fits(&a.1, &b.1))
            }
            (Function(ours), Function(theirs)) => self.function_fits(ours, theirs),
            _ => false,
        }
    }

    fn all_fit(&mut self, patterns: &'p [Expr], expressions: &'e [Expr]) -> bool {
        patterns.len() == expressions.len() && patterns.iter().zip(expressions).all(|(a, b)| self.fits(a, b))
    }

    fn function_fits(&mut self, ours: &'p Function, theirs: &'e Function) -> bool {
        for pair in ours.parameters.iter().zip(&theirs.parameters) {
            let (Binding::Name(ours), Binding::Name(theirs)) = pair else { return false };
            self.parameters.push((ours, theirs));
        }
        ours.parameters.len() == theirs.parameters.len()
            && match (ours.only_expression(), theirs.only_expression()) {
                (Some(ours), Some(theirs)) => self.fits(ours, theirs),
                _ => ours.body.is_empty() && theirs.body.is_empty(),
            }
    }
}
