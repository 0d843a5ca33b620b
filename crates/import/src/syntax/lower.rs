//! From the parser's tree to ours.

use std::ops::Range;
use std::sync::Arc;

use oxc_ast::ast::{self, Expression as E, Statement as S};
use oxc_span::{GetSpan, Span};

use super::{Binding, Expr, Function, Kind, Statement};

/// What lies deeper is not followed, which bounds the recursion of all that reads the tree.
const MAX_DEPTH: usize = 100;

fn range(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}

fn statements(list: &[S], depth: usize) -> Vec<Statement> {
    list.iter().map(|inner| statement(inner, depth + 1)).collect()
}

pub(super) fn statement(written: &S, depth: usize) -> Statement {
    let boxed = |inner: &S| Box::new(statement(inner, depth + 1));
    let kind = match written {
        _ if depth > MAX_DEPTH => Kind::Other,
        S::ExpressionStatement(it) => Kind::Do(expression(&it.expression, depth)),
        S::ReturnStatement(it) => Kind::Return(optional(it.argument.as_ref(), depth)),
        S::BlockStatement(it) => Kind::Block(statements(&it.body, depth)),
        S::IfStatement(it) if it.alternate.is_none() => Kind::If(expression(&it.test, depth), boxed(&it.consequent)),
        S::ForOfStatement(it) => match &it.left {
            ast::ForStatementLeft::VariableDeclaration(left) if left.declarations.len() == 1 => {
                Kind::ForOf(binding(&left.declarations[0].id, depth), expression(&it.right, depth), boxed(&it.body))
            }
            _ => Kind::Other,
        },
        S::TryStatement(it) => Kind::Try {
            body: statements(&it.block.body, depth),
            handler: it.handler.as_ref().map(|handler| statements(&handler.body.body, depth)),
            finalizer: it.finalizer.as_ref().map(|block| statements(&block.body, depth)),
        },
        S::ImportDeclaration(it) => Kind::Import(it.specifiers.iter().flatten().map(imported).collect()),
        S::ExportDeclaration(it) => declaration(&it.declaration, depth),
        S::EmptyStatement(_) | S::DebuggerStatement(_) | S::ExportNamedDeclaration(_) => Kind::Empty,
        other => other.as_declaration().map_or(Kind::Other, |it| declaration(it, depth)),
    };
    Statement { kind, span: range(written.span()) }
}

fn imported(specifier: &ast::ImportDeclarationSpecifier) -> (String, Option<String>) {
    use ast::ImportDeclarationSpecifier::*;
    match specifier {
        ImportSpecifier(it) => (it.local.name.as_str().into(), Some(it.imported.to_string())),
        ImportDefaultSpecifier(it) if it.local.name.as_str() == "test" => ("test".into(), Some("test".into())),
        ImportDefaultSpecifier(it) => (it.local.name.as_str().into(), None),
        ImportNamespaceSpecifier(it) => (it.local.name.as_str().into(), None),
    }
}

fn declaration(written: &ast::Declaration, depth: usize) -> Kind {
    use ast::Declaration::*;
    let declared = |it: &ast::VariableDeclarator| (binding(&it.id, depth), optional(it.init.as_ref(), depth));
    match written {
        VariableDeclaration(it) => Kind::Declare(it.declarations.iter().map(declared).collect()),
        FunctionDeclaration(it) => match (&it.id, plain_function(it, depth)) {
            (Some(id), Expr::Function(function)) => Kind::Function(id.name.as_str().into(), function),
            _ => Kind::Empty,
        },
        ClassDeclaration(it) => {
            Kind::Declare(it.id.iter().map(|id| (Binding::Name(id.name.as_str().into()), Expr::Other)).collect())
        }
        // Types and enums do nothing until they are used, and the use is marked.
        _ => Kind::Empty,
    }
}

fn binding(written: &ast::BindingPattern, depth: usize) -> Binding {
    use ast::BindingPattern::*;
    let inner = |pattern: &ast::BindingPattern| binding(pattern, depth + 1);
    match written {
        _ if depth > MAX_DEPTH => Binding::Other,
        BindingIdentifier(it) => Binding::Name(it.name.as_str().into()),
        ObjectPattern(it) if it.rest.is_none() => {
            let entry = |it: &ast::BindingProperty| Some((it.key.static_name()?.into_owned(), inner(&it.value)));
            it.properties.iter().map(entry).collect::<Option<_>>().map_or(Binding::Other, Binding::Object)
        }
        ArrayPattern(it) if it.rest.is_none() => {
            let element = |it: &Option<ast::BindingPattern>| it.as_ref().map_or(Binding::Name(String::new()), inner);
            Binding::List(it.elements.iter().map(element).collect())
        }
        AssignmentPattern(it) => Binding::Default(Box::new(inner(&it.left)), expression(&it.right, depth)),
        _ => Binding::Other,
    }
}

fn function(parameters: &ast::FormalParameters, body: Vec<Statement>, span: Span, depth: usize) -> Expr {
    let parameter = |it: &ast::FormalParameter| match &it.initializer {
        Some(default) => Binding::Default(Box::new(binding(&it.pattern, depth)), expression(default, depth)),
        None => binding(&it.pattern, depth),
    };
    let rest = parameters.rest.as_ref().map(|_| Binding::Other);
    let parameters = parameters.items.iter().map(parameter).chain(rest).collect();
    Expr::Function(Arc::new(Function { parameters, body, span: range(span) }))
}

fn plain_function(written: &ast::Function, depth: usize) -> Expr {
    match &written.body {
        Some(body) if !written.generator => {
            function(&written.params, statements(&body.statements, depth), written.span, depth)
        }
        _ => Expr::Other,
    }
}

fn optional(written: Option<&E>, depth: usize) -> Expr {
    written.map_or(Expr::Nothing, |it| expression(it, depth))
}

pub(super) fn expression(written: &E, depth: usize) -> Expr {
    let depth = depth + 1;
    let inner = |it: &E| expression(it, depth);
    let call = |callee: &E, arguments: &[ast::Argument]| {
        let arguments = arguments.iter().map(|it| it.as_expression().map_or(Expr::Other, inner));
        Expr::Call(Box::new(inner(callee)), arguments.collect())
    };
    match written.get_inner_expression() {
        _ if depth > MAX_DEPTH => Expr::Other,
        E::NullLiteral(_) => Expr::Nothing,
        E::Identifier(it) if it.name.as_str() == "undefined" => Expr::Nothing,
        E::Identifier(it) => Expr::Name(it.name.as_str().into()),
        E::BooleanLiteral(it) => Expr::Bool(it.value),
        E::NumericLiteral(it) => Expr::Number(it.value),
        E::StringLiteral(it) if !it.lone_surrogates => Expr::Text(it.value.as_str().into()),
        E::RegExpLiteral(it) => Expr::Regex(it.regex.pattern.text.as_str().into()),
        E::TemplateLiteral(it) => {
            let parts = it.quasis.iter().enumerate().flat_map(|(index, quasi)| {
                let text = quasi.value.cooked.as_ref().filter(|_| !quasi.lone_surrogates);
                let text = text.map_or(Expr::Other, |text| Expr::Text(text.as_str().into()));
                [text].into_iter().chain(it.expressions.get(index).map(inner))
            });
            Expr::Template(parts.collect())
        }
        E::CallExpression(it) => call(&it.callee, &it.arguments),
        E::NewExpression(it) => call(&it.callee, &it.arguments),
        E::ArrayExpression(it) => {
            Expr::List(it.elements.iter().map(|it| it.as_expression().map_or(Expr::Other, inner)).collect())
        }
        E::ObjectExpression(it) => Expr::Object(it.properties.iter().map(|it| property(it, depth)).collect()),
        E::FunctionExpression(it) => plain_function(it, depth),
        E::ArrowFunctionExpression(it) => {
            let body = match (&it.body, it.get_expression()) {
                (ast::ArrowFunctionBody::FunctionBody(body), _) => statements(&body.statements, depth),
                (_, result) => {
                    vec![Statement { kind: Kind::Return(optional(result, depth)), span: range(it.body.span()) }]
                }
            };
            function(&it.params, body, it.span, depth)
        }
        E::AwaitExpression(it) => Expr::Await(Box::new(inner(&it.argument))),
        E::UnaryExpression(it) => Expr::Operation(it.operator.as_str(), vec![inner(&it.argument)]),
        E::BinaryExpression(it) => Expr::Operation(it.operator.as_str(), vec![inner(&it.left), inner(&it.right)]),
        E::LogicalExpression(it) => Expr::Operation(it.operator.as_str(), vec![inner(&it.left), inner(&it.right)]),
        E::AssignmentExpression(it) => {
            let target = match &it.left {
                ast::AssignmentTarget::AssignmentTargetIdentifier(name) => Expr::Name(name.name.as_str().into()),
                other => member(other.as_member_expression(), depth),
            };
            Expr::Operation(it.operator.as_str(), vec![target, inner(&it.right)])
        }
        E::ChainExpression(it) => match &it.expression {
            ast::ChainElement::CallExpression(it) => call(&it.callee, &it.arguments),
            other => member(other.as_member_expression(), depth),
        },
        other => member(other.as_member_expression(), depth),
    }
}

fn member(written: Option<&ast::MemberExpression>, depth: usize) -> Expr {
    use ast::MemberExpression::*;
    let (object, key) = match written {
        Some(StaticMemberExpression(it)) => (&it.object, Expr::Text(it.property.name.as_str().into())),
        Some(ComputedMemberExpression(it)) => (&it.object, expression(&it.expression, depth)),
        _ => return Expr::Other,
    };
    Expr::Member(Box::new(expression(object, depth)), Box::new(key))
}

fn property(written: &ast::ObjectPropertyKind, depth: usize) -> (Option<String>, Expr) {
    match written {
        ast::ObjectPropertyKind::SpreadProperty(it) => (None, expression(&it.argument, depth)),
        ast::ObjectPropertyKind::ObjectProperty(it) => match it.key.static_name() {
            Some(key) => (Some(key.into_owned()), expression(&it.value, depth)),
            None => (None, Expr::Other),
        },
    }
}
