//! The little of JavaScript that the importer follows, without types and parentheses.

mod lower;
mod pattern;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use oxc_allocator::Allocator;
use oxc_ast::ast;
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{ContentEq, SourceType};

pub use self::pattern::Pattern;
use crate::Result;

#[derive(Debug)]
pub enum Expr {
    Nothing,
    Bool(bool),
    Number(f64),
    Text(String),
    Regex(String),
    Template(Vec<Expr>),
    Name(String),
    /// `a.b` has the key `Text("b")`.
    Member(Box<Expr>, Box<Expr>),
    /// Also `new`.
    Call(Box<Expr>, Vec<Expr>),
    List(Vec<Expr>),
    /// An entry without a key is spread.
    Object(Vec<(Option<String>, Expr)>),
    Function(Arc<Function>),
    Await(Box<Expr>),
    /// A unary, binary or assignment operator.
    Operation(&'static str, Vec<Expr>),
    Other,
}

#[derive(Debug)]
pub struct Function {
    pub parameters: Vec<Binding>,
    pub body: Vec<Statement>,
    pub span: Range<usize>,
}

#[derive(Debug)]
pub enum Binding {
    Name(String),
    Object(Vec<(String, Binding)>),
    List(Vec<Binding>),
    Default(Box<Binding>, Expr),
    Other,
}

#[derive(Debug)]
pub struct Statement {
    pub kind: Kind,
    pub span: Range<usize>,
}

#[derive(Debug)]
pub enum Kind {
    Do(Expr),
    Declare(Vec<(Binding, Expr)>),
    Function(String, Arc<Function>),
    /// Each local name, and the exported name unless it stands for the whole module.
    Import(Vec<(String, Option<String>)>),
    /// One of the functions that `export` writes, unchanged.
    Helper(String),
    Return(Expr),
    Block(Vec<Statement>),
    /// Without `else`.
    If(Expr, Box<Statement>),
    ForOf(Binding, Expr, Box<Statement>),
    Try {
        body: Vec<Statement>,
        handler: Option<Vec<Statement>>,
        finalizer: Option<Vec<Statement>>,
    },
    Empty,
    Other,
}

impl Expr {
    pub fn unawaited(&self) -> &Expr {
        if let Expr::Await(inner) = self { inner.unawaited() } else { self }
    }
}

impl Function {
    /// The expression that is all of its body.
    pub fn only_expression(&self) -> Option<&Expr> {
        match self.body.as_slice() {
            [Statement { kind: Kind::Return(expression) | Kind::Do(expression), .. }] => Some(expression),
            _ => None,
        }
    }
}

/// The error is `LINE: reason`.
pub fn parse(file: &Path, source: &str) -> Result<Vec<Statement>> {
    let allocator = Allocator::default();
    let language = SourceType::from_path(file).unwrap_or(SourceType::ts());
    let program = tree(&allocator, source, language)?;
    let helpers = tree(&allocator, surefoot_journey::playwright::HELPERS, SourceType::mjs())?;
    let statements = program.body.iter().map(|written| {
        let mut statement = lower::statement(written, 0);
        if let Kind::Declare(declared) = &statement.kind
            && let [(Binding::Name(name), _)] = declared.as_slice()
            && helpers.body.iter().any(|helper| helper.content_eq(written))
        {
            statement.kind = Kind::Helper(name.clone());
        }
        statement
    });
    Ok(statements.collect())
}

pub fn is_javascript_expression(source: &str) -> bool {
    tree(&Allocator::default(), &format!("({source}\n)"), SourceType::mjs()).is_ok()
}

fn tree<'a>(allocator: &'a Allocator, source: &'a str, language: SourceType) -> Result<ast::Program<'a>> {
    let options = ParseOptions { preserve_parens: false, ..ParseOptions::default() };
    let parsed = Parser::new(allocator, source, language).with_options(options).parse();
    let Some(error) = parsed.diagnostics.errors().next() else { return Ok(parsed.program) };
    let offset = error.labels.first().map_or(0, |label| label.offset() as usize);
    let line = source.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1;
    Err(format!("{line}: is not JavaScript or TypeScript: {}", error.message))
}
