//! Declarations: <https://drafts.csswg.org/css-syntax/#consume-declaration>.

use cssparser::{Delimiter, Parser, parse_important};
use style::parser::ParserContext;
use style::properties::{
    CSSWideKeyword, Importance, PropertyDeclaration, PropertyDeclarationBlock, PropertyId, SourcePropertyDeclaration,
};

use super::extensions::{self, ALIASES, Extension, SHORTHANDS};
use super::{container_units, rest};

pub(crate) enum Property {
    Native(PropertyId),
    Extension(&'static Extension),
    /// A shorthand that Stylo lacks, with its longhands.
    Shorthand(&'static str, &'static [&'static str]),
}

impl Property {
    pub fn find(name: &str) -> Option<Self> {
        crate::prefs::lock();
        if !name.starts_with("-moz-")
            && let Ok(id) = PropertyId::parse_enabled_for_all_content(name)
        {
            return Some(Self::Native(id));
        }
        let name = name.to_ascii_lowercase();
        if let Some(extension) = extensions::find(&name) {
            return Some(Self::Extension(extension));
        }
        if let Some(&(name, longhands)) = SHORTHANDS.iter().find(|(known, _)| *known == name) {
            return Some(Self::Shorthand(name, longhands));
        }
        Self::find(ALIASES.iter().find(|(alias, _)| *alias == name)?.1)
    }

    /// The properties under which Stylo stores this one.
    pub fn ids(&self) -> Vec<PropertyId> {
        match self {
            Self::Native(id) => vec![id.clone()],
            Self::Extension(extension) => vec![PropertyId::Custom(extension.atom.clone())],
            Self::Shorthand(_, names) => {
                names.iter().filter_map(|name| Self::find(name)).flat_map(|p| p.ids()).collect()
            }
        }
    }
}

/// Parses a list of declarations, such as a `style` attribute.
pub(crate) fn parse_block(context: &ParserContext, text: &str) -> PropertyDeclarationBlock {
    let mut block = PropertyDeclarationBlock::new();
    let mut input = Parser::new(text);
    while !input.is_exhausted() {
        let _ = input.parse_until_after(Delimiter::Semicolon, |input| {
            let name = input.expect_ident_cloned()?;
            input.expect_colon()?;
            parse_declaration(context, &name, input, &mut block).ok_or(cssparser::ParseError::<()>::unexpected_token())
        });
    }
    block
}

/// Parses what follows the colon of a declaration, and adds it to the block.
pub(super) fn parse_declaration(
    context: &ParserContext,
    name: &str,
    input: &mut Parser,
    block: &mut PropertyDeclarationBlock,
) -> Option<()> {
    let property = match PropertyId::parse(name, context) {
        Ok(id) if context.in_ua_sheet() || !name.starts_with("-moz-") => Property::Native(id),
        _ => Property::find(name)?,
    };
    let mut parsed = SourcePropertyDeclaration::default();
    let value = input.parse_until_before(Delimiter::Bang, |input| {
        parse_into(context, &property, input, &mut parsed).ok_or(cssparser::ParseError::<()>::unexpected_token())
    });
    value.ok()?;
    let importance = if input.try_parse(parse_important).is_ok() { Importance::Important } else { Importance::Normal };
    input.expect_exhausted().ok()?;
    block.extend(parsed.drain(), importance);
    Some(())
}

/// Parses the value of one property into its longhands.
pub(crate) fn parse_value(context: &ParserContext, name: &str, value: &str) -> Option<SourcePropertyDeclaration> {
    let mut parsed = SourcePropertyDeclaration::default();
    let mut input = Parser::new(value);
    parse_into(context, &Property::find(name)?, &mut input, &mut parsed)?;
    input.is_exhausted().then_some(parsed)
}

fn parse_into(
    context: &ParserContext,
    property: &Property,
    input: &mut Parser,
    parsed: &mut SourcePropertyDeclaration,
) -> Option<()> {
    let start = input.state();
    let replacements = match property {
        Property::Native(id) => {
            // A value that has `var()` parses whatever its units are.
            if PropertyDeclaration::parse_into(parsed, id.clone(), context, input).is_ok()
                && (id.non_custom_id().is_none() || !container_units::are_in(input.slice_from(start.position())))
            {
                return Some(());
            }
            parsed.clear();
            input.reset(&start);
            let value = rest(input);
            if let Some(lowered) = container_units::lower(value) {
                return PropertyDeclaration::parse_into(parsed, id.clone(), context, &mut Parser::new(&lowered)).ok();
            }
            lower_value(id.non_custom_id()?.unaliased().name(), &value.to_ascii_lowercase())?.to_vec()
        }
        Property::Extension(extension) => {
            let value = rest(input);
            let is_valid = extension.keywords.is_empty() && !value.is_empty() && !value.contains(['{', ';'])
                || extension.keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(value))
                || value.contains("var(")
                || CSSWideKeyword::from_ident(value).is_ok();
            is_valid.then_some(())?;
            input.reset(&start);
            return PropertyDeclaration::parse_into(parsed, PropertyId::Custom(extension.atom.clone()), context, input)
                .ok();
        }
        Property::Shorthand(name, longhands) => longhands.iter().copied().zip(expand(name, rest(input))?).collect(),
    };
    for (name, value) in replacements {
        parse_value(context, name, value)?.drain().declarations.for_each(|declaration| parsed.push(declaration));
    }
    Some(())
}

/// Declarations with the same effect on layout as one whose value Stylo lacks.
fn lower_value(name: &str, value: &str) -> Option<&'static [(&'static str, &'static str)]> {
    Some(match (name, value) {
        ("display", "-webkit-box") => &[("display", "flow-root")],
        ("display", "-webkit-inline-box") => &[("display", "inline-block")],
        ("display", "ruby" | "ruby-text" | "math" | "inline math") => &[("display", "inline")],
        ("display", "block math") => &[("display", "block")],
        ("pointer-events", "all" | "painted" | "fill" | "stroke" | "bounding-box")
        | ("pointer-events", "visible" | "visiblepainted" | "visiblefill" | "visiblestroke") => {
            &[("pointer-events", "auto")]
        }
        ("word-break", "break-word") => &[("word-break", "normal"), ("overflow-wrap", "anywhere")],
        ("background-attachment", "local") => &[("background-attachment", "scroll")],
        ("text-align", "-webkit-center") => &[("text-align", "-moz-center")],
        ("text-align", "-webkit-left") => &[("text-align", "-moz-left")],
        ("text-align", "-webkit-right") => &[("text-align", "-moz-right")],
        ("text-align", "-webkit-match-parent") => &[("text-align", "inherit")],
        _ => return None,
    })
}

/// The values of a shorthand's longhands.
fn expand<'a>(name: &str, value: &'a str) -> Option<Vec<&'a str>> {
    if CSSWideKeyword::from_ident(value).is_ok() {
        return Some(vec![value; 4]);
    }
    Some(match (name, &components(value)[..]) {
        ("container", _) => value.split_once('/').map_or(vec![value, "normal"], |(name, kind)| vec![name, kind]),
        ("text-wrap", &[mode @ ("wrap" | "nowrap")]) => vec![mode, "auto"],
        ("text-wrap", &[style]) => vec!["wrap", style],
        ("text-wrap", &[mode, style]) => vec![mode, style],
        (_, &[all]) => vec![all; 4],
        (_, &[vertical, horizontal]) => vec![vertical, horizontal, vertical, horizontal],
        (_, &[top, horizontal, bottom]) => vec![top, horizontal, bottom, horizontal],
        (_, sides @ &[_, _, _, _]) => sides.to_vec(),
        _ => return None,
    })
}

/// The reverse of [`expand`].
pub(crate) fn contract(name: &str, values: &[String]) -> String {
    let values: Vec<_> = values.iter().map(String::as_str).collect();
    match (name, &values[..]) {
        _ if values.contains(&"") => String::new(),
        ("container", &[only, "normal"]) | ("text-wrap", &[only, "auto"] | &["wrap", only]) => only.to_owned(),
        ("container", _) => values.join(" / "),
        (_, &[top, right, bottom, left]) if right == left => {
            values[..if top != bottom { 3 } else { 1 + usize::from(top != right) }].join(" ")
        }
        _ => values.join(" "),
    }
}

/// Splits a value at the spaces outside its functions.
fn components(value: &str) -> Vec<&str> {
    let mut depth = 0;
    let parts = value.split(|character: char| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        depth == 0 && character.is_ascii_whitespace()
    });
    parts.filter(|part| !part.is_empty()).collect()
}
