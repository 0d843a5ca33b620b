//! Feature queries: <https://drafts.csswg.org/css-conditional/#at-supports>.

use ::selectors::parser::ParseRelative;
use cssparser::Parser;
use style::parser::ParserContext;
use style::stylesheets::supports_rule::{SupportsCondition, parse_condition_or_declaration};

use super::{Source, declarations, selectors};

pub fn supports_declaration(name: &str, value: &str) -> bool {
    declarations::parse_value(&Source::blank().context(), name, value).is_some()
}

pub fn supports_condition(text: &str) -> bool {
    let condition = Parser::new(text).parse_entirely(parse_condition_or_declaration);
    condition.is_ok_and(|condition| evaluate(&condition, &Source::blank().context()))
}

pub(super) fn evaluate(condition: &SupportsCondition, context: &ParserContext) -> bool {
    match condition {
        SupportsCondition::Not(inner) => !evaluate(inner, context),
        SupportsCondition::Parenthesized(inner) => evaluate(inner, context),
        SupportsCondition::And(all) => all.iter().all(|inner| evaluate(inner, context)),
        SupportsCondition::Or(any) => any.iter().any(|inner| evaluate(inner, context)),
        SupportsCondition::Declaration(declaration) => {
            !declarations::parse_block(&Source::blank().context(), &declaration.0).is_empty()
        }
        SupportsCondition::Selector(selector) => {
            selectors::parse_strictly(&selector.0, context, ParseRelative::No, true).is_some_and(|list| list.len() == 1)
        }
        _ => condition.eval(context),
    }
}
