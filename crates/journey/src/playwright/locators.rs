//! Texts and targets as JavaScript expressions.

use surefoot_protocol::{GroupKind, Kind, Locator, Position, Scope, Target};

use crate::variables::{Piece, pieces, secret_key};

/// What a bare name most likely means, given the step.
#[derive(Clone, Copy)]
pub(super) enum Use {
    Text,
    Field,
    Control,
    Upload,
}

fn escaped(text: &str, quote: char) -> String {
    text.replace('\\', "\\\\").replace(quote, &format!("\\{quote}")).replace('\n', "\\n").replace('\r', "\\r")
}

pub(super) fn plain(text: &str) -> String {
    format!("'{}'", escaped(text, '\''))
}

pub(super) fn variable(name: &str) -> String {
    let is_identifier = !name.starts_with(char::is_numeric) && !name.contains(['.', '-']);
    match secret_key(name) {
        Some(key) if name.starts_with(crate::variables::TOTP_PREFIX) => format!("totp(process.env.{key})"),
        Some(key) => format!("process.env.{key}"),
        None if is_identifier => format!("values.{name}"),
        None => format!("values[{}]", plain(name)),
    }
}

pub(super) fn text(template: &str) -> String {
    let inside = |piece: &Piece| match piece {
        Piece::Text(text) => escaped(text, '`').replace("${", "\\${"),
        Piece::Variable(name) => format!("${{{}}}", variable(name)),
    };
    match pieces(template).as_slice() {
        [] => plain(""),
        [Piece::Text(text)] => plain(text),
        [Piece::Variable(name)] => variable(name),
        several => format!("`{}`", several.iter().map(inside).collect::<String>()),
    }
}

pub(super) fn number(template: &str) -> String {
    template
        .replace(',', "")
        .parse::<f64>()
        .map_or_else(|_| format!("Number({})", text(template)), |number| number.to_string())
}

pub(super) fn scoped(scopes: &[Scope]) -> String {
    scopes.iter().rev().fold("page".into(), |root, scope| match scope {
        Scope::Dialog => format!("dialog({root})"),
        Scope::RowContaining(words) => format!("row({root}, {})", text(words)),
        Scope::Column(header) => format!("(await column({root}, {}))", text(header)),
        Scope::Element { selector, containing, position } => {
            let containing = containing.as_deref().map_or("undefined".into(), text);
            format!("element({root}, {}, {containing}, {})", text(selector), super::forms::index(*position))
        }
        Scope::Named { name, kind } => match kind {
            GroupKind::Frame => format!("inFrame({root}, {})", text(name)),
            GroupKind::Section => format!("group({root}, ['region'], {})", text(name)),
            GroupKind::Form => format!("group({root}, ['form'], {})", text(name)),
            GroupKind::Table => format!("group({root}, ['table', 'grid', 'treegrid'], {})", text(name)),
            GroupKind::Menu => format!("group({root}, ['menu', 'menubar'], {})", text(name)),
        },
    })
}

/// The arguments of `best` and the helpers like it: candidates in order of preference, and any position.
pub(super) fn candidates(target: &Target, purpose: Use) -> String {
    let root = scoped(&target.scopes);
    let all = match (&target.locator, target.kind.map(role), purpose) {
        (Locator::Css(selector), _, Use::Upload) => format!("cssUploader({root}, {})", text(selector)),
        (Locator::Name(name), None | Some(None), Use::Upload) => format!("uploader({root}, {})", text(name)),
        (Locator::Css(selector), ..) => format!("css({root}, {})", text(selector)),
        (Locator::NextTo(label), ..) => format!("nextTo({root}, {})", text(label)),
        (Locator::Name(name), Some(Some(role)), _) => format!("role({root}, '{role}', {})", text(name)),
        (Locator::Name(name), Some(None), _) | (Locator::Name(name), None, Use::Field) => {
            format!("field({root}, {})", text(name))
        }
        (Locator::Name(name), None, Use::Text) => format!("text({root}, {})", text(name)),
        (Locator::Name(name), None, Use::Control) => format!("control({root}, {})", text(name)),
    };
    match target.position {
        None => all,
        Some(Position::Nth(index)) => format!("{all}, {index}"),
        Some(Position::Last) => all + ", -1",
    }
}

/// Waits for the target and picks one element, as Playwright requires.
pub(super) fn locator(target: &Target, purpose: Use) -> String {
    format!("(await best({}))", candidates(target, purpose))
}

/// None for a field, which has many roles.
fn role(kind: Kind) -> Option<String> {
    match kind {
        Kind::Field => None,
        Kind::Image => Some("img".into()),
        other => Some(format!("{other:?}").to_lowercase()),
    }
}
