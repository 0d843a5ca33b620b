//! Rules: <https://drafts.csswg.org/css-syntax/#parse-stylesheet>.
//!
//! Style rules and the at-rules that hold them are parsed here. Stylo parses the other at-rules.

use ::selectors::SelectorList;
use ::selectors::parser::ParseRelative;
use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, Parser, ParserState, QualifiedRuleParser, RuleBodyItemParser,
    RuleBodyParser, SourceLocation, StyleSheetParser, parse_one_rule,
};
use style::ArcSlice;
use style::media_queries::MediaList;
use style::parser::{Parse, ParserContext};
use style::properties::PropertyDeclarationBlock;
use style::selector_parser::SelectorImpl;
use style::servo_arc::Arc;
use style::shared_lock::{Locked, SharedRwLock};
use style::stylesheets::container_rule::{ContainerCondition, ContainerConditions};
use style::stylesheets::import_rule::{ImportLayer, ImportSheet, ImportSupportsCondition};
use style::stylesheets::layer_rule::LayerName;
use style::stylesheets::scope_rule::ScopeBounds;
use style::stylesheets::supports_rule::SupportsCondition;
use style::stylesheets::{
    AllowImportRules, ContainerRule, CssRule, CssRules, ImportRule, LayerBlockRule, MediaRule, NestedDeclarationsRule,
    ScopeRule, StartingStyleRule, StyleRule, StylesheetContents, StylesheetLoader, SupportsRule,
};
use style::values::CssUrl;
use style_traits::ParseError;

use super::dropped::DroppedList;
use super::{Source, declarations, media, rest, selectors, supports};
use crate::prefs::{lock, locked};

#[derive(Default)]
pub(crate) struct Parsed {
    pub rules: Vec<CssRule>,
    pub dropped: DroppedList,
}

/// Parses a whole sheet, and notes its `@namespace` rules in `source`.
pub(crate) fn parse_sheet(source: &mut Source, text: &str) -> Parsed {
    let parsed = parse_list(source, text);
    let mut declares_namespaces = false;
    for rule in
        parsed.rules.iter().filter_map(|rule| if let CssRule::Namespace(rule) = rule { Some(rule) } else { None })
    {
        declares_namespaces = true;
        match &rule.prefix {
            Some(prefix) => drop(source.namespaces.prefixes.insert(prefix.clone(), rule.url.clone())),
            None => source.namespaces.default = Some(rule.url.clone()),
        }
    }
    // Few sheets have namespaces, so they can afford to be parsed again once these are known.
    if declares_namespaces { parse_list(source, text) } else { parsed }
}

fn parse_list(source: &Source, text: &str) -> Parsed {
    let context = source.context();
    let mut parser = RuleParser::new(source, &context, ParseRelative::No);
    let mut input = Parser::new(text);
    let mut rules = StyleSheetParser::new(&mut input, &mut parser);
    while let Some(result) = rules.next() {
        if let Err((_, text, at)) = result {
            rules.parser.parsed.dropped.note(text, source, at);
        }
    }
    parser.parsed
}

pub(crate) fn parse_rule(source: &Source, text: &str, relative: ParseRelative) -> Option<CssRule> {
    let context = source.context();
    let mut parser = RuleParser::new(source, &context, relative);
    parse_one_rule(&mut Parser::new(text), &mut parser).ok()?;
    parser.parsed.rules.pop()
}

struct RuleParser<'a> {
    source: &'a Source,
    context: &'a ParserContext<'a>,
    /// Anything but `No` within a style rule or `@scope`, where declarations are allowed.
    relative: ParseRelative,
    parsed: Parsed,
    /// The declarations since the last rule.
    declarations: PropertyDeclarationBlock,
}

enum Prelude<'i> {
    Media(MediaList),
    Supports(SupportsCondition),
    Container(Vec<ContainerCondition>),
    Layer(&'i str),
    Scope(ScopeBounds),
    StartingStyle,
    Other(CowRcStr<'i>, &'i str),
}

impl<'a> RuleParser<'a> {
    fn new(source: &'a Source, context: &'a ParserContext<'a>, relative: ParseRelative) -> Self {
        Self { source, context, relative, parsed: Parsed::default(), declarations: PropertyDeclarationBlock::new() }
    }

    fn push(&mut self, rule: CssRule) {
        self.end_declarations();
        self.parsed.rules.push(rule);
    }

    fn end_declarations(&mut self) {
        if !self.declarations.is_empty() {
            let block = locked(std::mem::take(&mut self.declarations));
            let rule = NestedDeclarationsRule { block, source_location: SourceLocation::default() };
            self.parsed.rules.push(CssRule::NestedDeclarations(locked(rule)));
        }
    }

    fn parse_body(&mut self, input: &mut Parser, relative: ParseRelative) -> Self {
        let mut body = Self::new(self.source, self.context, relative);
        for (_, text, at) in RuleBodyParser::new(input, &mut body).filter_map(Result::err) {
            self.parsed.dropped.note(text, self.source, at);
        }
        self.parsed.dropped.append(std::mem::take(&mut body.parsed.dropped));
        body
    }

    fn parse_group(&mut self, input: &mut Parser, relative: ParseRelative) -> Arc<Locked<CssRules>> {
        let mut body = self.parse_body(input, relative);
        body.end_declarations();
        CssRules::new(body.parsed.rules, lock())
    }

    /// Has Stylo parse an at-rule that holds no style rules.
    fn delegate(&mut self, text: &str) -> Option<()> {
        let Source { url, quirks, origin, .. } = self.source;
        let (loader, imports) = (Some(&PendingImports as _), AllowImportRules::Yes);
        let sheet =
            StylesheetContents::from_str(text, url.clone(), *origin, lock(), loader, None, *quirks, imports, None);
        let rule = sheet.rules(&lock().read()).first()?.clone();
        let opens_sheet =
            |rule: &CssRule| matches!(rule, CssRule::Import(_) | CssRule::Namespace(_) | CssRule::LayerStatement(_));
        let is_misplaced =
            matches!(rule, CssRule::Import(_) | CssRule::Namespace(_)) && !self.parsed.rules.iter().all(opens_sheet);
        (!is_misplaced).then(|| self.push(rule))
    }
}

impl<'i> DeclarationParser<'i> for RuleParser<'_> {
    type Declaration = ();
    type Error = style_traits::StyleParseErrorKind;

    fn parse_value(&mut self, name: CowRcStr<'i>, input: &mut Parser<'i>, _: &ParserState) -> Result<(), ParseError> {
        declarations::parse_declaration(self.context, &name, input, &mut self.declarations).ok_or_else(invalid)
    }
}

impl<'i> QualifiedRuleParser<'i> for RuleParser<'_> {
    type Prelude = SelectorList<SelectorImpl>;
    type QualifiedRule = ();
    type Error = style_traits::StyleParseErrorKind;

    fn parse_prelude(&mut self, input: &mut Parser<'i>) -> Result<Self::Prelude, ParseError> {
        selectors::parse(rest(input), self.context, self.relative).ok_or_else(invalid)
    }

    fn parse_block(
        &mut self,
        selectors: Self::Prelude,
        start: &ParserState,
        input: &mut Parser<'i>,
    ) -> Result<(), ParseError> {
        let mut body = self.parse_body(input, ParseRelative::ForNesting);
        let (block, rules) = if body.parsed.rules.is_empty() {
            (locked(body.declarations), None)
        } else {
            body.end_declarations();
            let mut rules = body.parsed.rules;
            let leading = match &rules[0] {
                CssRule::NestedDeclarations(leading) => Some(leading.read_with(&lock().read()).block.clone()),
                _ => None,
            };
            rules.drain(..usize::from(leading.is_some()));
            (leading.unwrap_or_else(|| locked(PropertyDeclarationBlock::new())), Some(CssRules::new(rules, lock())))
        };
        self.push(CssRule::Style(locked(StyleRule {
            selectors,
            block,
            rules,
            source_location: start.source_location(),
        })));
        Ok(())
    }
}

impl<'i> AtRuleParser<'i> for RuleParser<'_> {
    type Prelude = Prelude<'i>;
    type AtRule = ();
    type Error = style_traits::StyleParseErrorKind;

    fn parse_prelude(&mut self, name: CowRcStr<'i>, input: &mut Parser<'i>) -> Result<Prelude<'i>, ParseError> {
        let context = self.context;
        Ok(match &*name.to_ascii_lowercase() {
            "media" => Prelude::Media(media::parse(rest(input))),
            "supports" => Prelude::Supports(SupportsCondition::parse(input)?),
            "container" => Prelude::Container(input.parse_comma_separated(|i| ContainerCondition::parse(context, i))?),
            "layer" => Prelude::Layer(rest(input)),
            "scope" => Prelude::Scope(ScopeBounds::parse(context, input, self.relative)?),
            "starting-style" => Prelude::StartingStyle,
            _ => Prelude::Other(name, rest(input)),
        })
    }

    fn rule_without_block(&mut self, prelude: Prelude<'i>, _: &ParserState) -> Result<(), ()> {
        match prelude {
            Prelude::Layer(names) => self.delegate(&format!("@layer {names};")).ok_or(()),
            Prelude::Other(name, prelude) => self.delegate(&format!("@{name} {prelude};")).ok_or(()),
            _ => Err(()),
        }
    }

    fn parse_block(
        &mut self,
        prelude: Prelude<'i>,
        start: &ParserState,
        input: &mut Parser<'i>,
    ) -> Result<(), ParseError> {
        if let Prelude::Other(name, prelude) = prelude {
            return self.delegate(&format!("@{name} {prelude} {{{}}}", rest(input))).ok_or_else(invalid);
        }
        let relative = if matches!(prelude, Prelude::Scope(_)) { ParseRelative::ForScope } else { self.relative };
        let rules = self.parse_group(input, relative);
        let source_location = start.source_location();
        let rule = match prelude {
            Prelude::Media(list) => {
                CssRule::Media(Arc::new(MediaRule { media_queries: locked(list), rules, source_location }))
            }
            Prelude::Supports(condition) => {
                let enabled = supports::evaluate(&condition, self.context);
                CssRule::Supports(Arc::new(SupportsRule { condition, rules, enabled, source_location }))
            }
            Prelude::Container(conditions) => {
                let conditions = ContainerConditions(ArcSlice::from_iter(conditions.into_iter()));
                CssRule::Container(Arc::new(ContainerRule { conditions, rules, source_location }))
            }
            Prelude::Layer(name) => {
                let parse = || Parser::new(name).parse_entirely(|input| LayerName::parse(self.context, input));
                let name = (!name.is_empty()).then(parse).transpose()?;
                CssRule::LayerBlock(Arc::new(LayerBlockRule { name, rules, source_location }))
            }
            Prelude::Scope(bounds) => CssRule::Scope(Arc::new(ScopeRule { bounds, rules, source_location })),
            Prelude::StartingStyle => CssRule::StartingStyle(Arc::new(StartingStyleRule { rules, source_location })),
            Prelude::Other(..) => return Err(invalid()),
        };
        self.push(rule);
        Ok(())
    }
}

impl<'i> RuleBodyItemParser<'i, (), style_traits::StyleParseErrorKind> for RuleParser<'_> {
    fn parse_declarations(&self) -> bool {
        self.relative != ParseRelative::No
    }

    fn parse_qualified(&self) -> bool {
        true
    }
}

fn invalid() -> ParseError {
    ParseError::unexpected_token()
}

/// Leaves each `@import` empty until its sheet has been fetched.
struct PendingImports;

impl StylesheetLoader for PendingImports {
    fn request_stylesheet(
        &self,
        url: CssUrl,
        source_location: SourceLocation,
        _: &SharedRwLock,
        media: Arc<Locked<MediaList>>,
        supports: Option<ImportSupportsCondition>,
        layer: ImportLayer,
    ) -> Arc<Locked<ImportRule>> {
        let stylesheet = match &supports {
            Some(condition) if !condition.enabled => ImportSheet::Refused,
            _ => ImportSheet::Sheet(crate::sheets::new_piece(&Source::blank(), Vec::new(), media).0),
        };
        locked(ImportRule { url, stylesheet, supports, layer, source_location })
    }
}
