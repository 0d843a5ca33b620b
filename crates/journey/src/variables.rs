//! `{{name}}` inside the texts of a step. Names ignore letter case, and `\{{` is a literal `{{`.

use surefoot_protocol::{Locator, Scope, Target};

use crate::{Action, Expectation, Goal, Intent, Journey, NetworkControl, Section};

pub const UNIQUE: &str = "unique";
pub const SECRET_PREFIX: &str = "secret.";
/// `totp.name` is the current one-time code from the seed in `secret.name`.
pub const TOTP_PREFIX: &str = "totp.";

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Piece<'a> {
    Text(&'a str),
    /// In lower case.
    Variable(String),
}

pub fn pieces(template: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let (mut done, mut from) = (0, 0);
    while let Some(open) = template[from..].find("{{").map(|at| at + from) {
        from = open + 1;
        let Some((name, length)) = variable_at(&template[open..]) else { continue };
        let before = &template[done..open];
        from = open + length;
        match before.strip_suffix('\\') {
            Some(before) => pieces.extend([Piece::Text(before), Piece::Text(&template[open..from])]),
            None => pieces.extend([Piece::Text(before), Piece::Variable(name.to_lowercase())]),
        }
        done = from;
    }
    pieces.push(Piece::Text(&template[done..]));
    pieces.retain(|piece| *piece != Piece::Text(""));
    pieces
}

/// The name of the variable that `text` starts with, and the length of it all.
pub(crate) fn variable_at(text: &str) -> Option<(&str, usize)> {
    let rest = text.strip_prefix("{{")?;
    let (inside, after) = rest.split_at(rest.find(|c: char| !is_name_character(c) && !c.is_whitespace())?);
    after.strip_prefix("}}")?;
    let name = inside.trim();
    (!name.is_empty() && name.chars().all(is_name_character)).then_some((name, inside.len() + 4))
}

pub(crate) fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-' | '.')
}

pub fn names(template: &str) -> impl Iterator<Item = String> {
    pieces(template).into_iter().filter_map(|piece| match piece {
        Piece::Variable(name) => Some(name),
        Piece::Text(_) => None,
    })
}

/// Puts in each variable's value, which is not searched again. The error is the first name without one.
pub fn substitute(template: &str, mut value: impl FnMut(&str) -> Option<String>) -> Result<String, String> {
    let resolve = |piece| match piece {
        Piece::Text(text) => Ok(text.to_owned()),
        Piece::Variable(name) => value(&name).ok_or(name),
    };
    pieces(template).into_iter().map(resolve).collect()
}

/// The secret behind a variable, if there is one.
pub fn secret_name(variable: &str) -> Option<&str> {
    variable.strip_prefix(SECRET_PREFIX).or_else(|| variable.strip_prefix(TOTP_PREFIX))
}

/// The variables of the secrets that a journey and its includes use, but for those that they make themselves.
pub fn secret_variables(journey: &Journey) -> Vec<String> {
    fn gather(journey: &Journey, made: &mut Vec<String>, used: &mut Vec<String>) {
        made.extend(journey.settings.fixtures.keys().cloned());
        let in_settings = journey.settings.fixtures.values().chain(&journey.settings.entrypoint);
        used.extend(in_settings.flat_map(Texts::variables).filter(|name| !is_made(name, &*made)));
        let others = journey.steps.iter().filter(|step| !matches!(step.section, Section::Main | Section::Setup));
        for step in journey.sequence().into_iter().chain(others) {
            used.extend(step.intent.variables().into_iter().filter(|name| !is_made(name, &*made)));
            made.extend(step.intent.remembered().map(str::to_owned));
            step.intent.included().into_iter().for_each(|included| gather(included, made, used));
        }
    }
    let mut used = Vec::new();
    gather(journey, &mut Vec::new(), &mut used);
    used.retain(|name| secret_name(name).is_some());
    used
}

/// A step that remembers `secret.name` also gives `totp.name`.
pub(crate) fn is_made<'a>(variable: &str, made: impl IntoIterator<Item = &'a String>) -> bool {
    let seed = variable.strip_prefix(TOTP_PREFIX);
    made.into_iter().any(|name| name == variable || (seed.is_some() && name.strip_prefix(SECRET_PREFIX) == seed))
}

/// The environment variable that holds the secret behind `name`, if there is one.
pub fn secret_key(name: &str) -> Option<String> {
    Some(format!("SUREFOOT_SECRET_{}", secret_name(name)?.to_uppercase().replace(['-', '.'], "_")))
}

/// A part of a step whose texts may hold variables.
pub trait Texts: Clone {
    fn texts(&mut self) -> Vec<&mut String>;

    /// The variables that it uses.
    fn variables(&self) -> Vec<String> {
        self.clone().texts().into_iter().flat_map(|text| names(text).collect::<Vec<_>>()).collect()
    }
}

impl Texts for String {
    fn texts(&mut self) -> Vec<&mut String> {
        vec![self]
    }
}

impl Texts for Scope {
    fn texts(&mut self) -> Vec<&mut String> {
        match self {
            Scope::Dialog => Vec::new(),
            Scope::Element { selector, containing, .. } => [selector].into_iter().chain(containing).collect(),
            Scope::RowContaining(text) | Scope::Column(text) | Scope::Named { name: text, .. } => vec![text],
        }
    }
}

impl Texts for Target {
    fn texts(&mut self) -> Vec<&mut String> {
        let (Locator::Name(text) | Locator::NextTo(text) | Locator::Css(text)) = &mut self.locator;
        self.scopes.iter_mut().flat_map(Texts::texts).chain([text]).collect()
    }
}

fn with<'a>(target: &'a mut Target, others: impl IntoIterator<Item = &'a mut String>) -> Vec<&'a mut String> {
    target.texts().into_iter().chain(others).collect()
}

impl Texts for Action {
    fn texts(&mut self) -> Vec<&mut String> {
        use Action::*;
        match self {
            GoTo(text) | Press(text) => vec![text],
            Click(target) | DoubleClick(target) | RightClick(target) | Hover(target) | ScrollTo(target) => {
                target.texts()
            }
            SetChecked { target, .. } => target.texts(),
            Fill { target, text } | Type { target, text } => with(target, [text]),
            Select { target, options: texts } | Upload { target, files: texts } => with(target, texts),
            Drag { from, to, .. } => with(from, to.texts()),
            AnswerDialog { text, .. } => text.iter_mut().collect(),
            Network(control) => control.texts(),
            Back | Forward | Reload | LeaveField | SwitchToNewTab | SwitchToFirstTab | SwitchToTab(_) | CloseTab
            | Wait(_) => Vec::new(),
        }
    }
}

impl Texts for NetworkControl {
    fn texts(&mut self) -> Vec<&mut String> {
        use NetworkControl::*;
        match self {
            Stub { requests, body, .. } => vec![&mut requests.url, body],
            Fail(requests) | Delay { requests, .. } | Restore(requests) => vec![&mut requests.url],
            RestoreAll | Offline(_) => Vec::new(),
        }
    }
}

impl Texts for Expectation {
    fn texts(&mut self) -> Vec<&mut String> {
        use Expectation::*;
        match self {
            See(target) | NotSee(target) | BrieflySee(target) | NeverSee(target) | Disappear(target) => target.texts(),
            State { target, .. } => target.texts(),
            Has { target, expected, .. } => with(target, [expected]),
            InRange { target, least, most } => with(target, least.iter_mut().chain(most)),
            Visual(visual) => visual.texts(),
            UrlContains(text) | UrlLacks(text) | UrlIs(text) | TitleContains(text) | TitleIs(text) => vec![text],
            Rows { count, scopes } => scopes.iter_mut().flat_map(Texts::texts).chain([count]).collect(),
            Accessible { scopes } => scopes.iter_mut().flat_map(Texts::texts).collect(),
            Download { name: text, containing: more } | Request { url: text, status: more, .. } => {
                more.iter_mut().chain([text]).collect()
            }
        }
    }
}

impl Texts for Intent {
    /// Those of an included journey are its own.
    fn texts(&mut self) -> Vec<&mut String> {
        match self {
            Intent::Act(action) => action.texts(),
            Intent::Api(api) => api.texts(),
            Intent::Expect(expectation) => expectation.texts(),
            Intent::Remember { target, .. } => target.texts(),
            Intent::If { condition, then } => condition.texts().into_iter().chain(then.texts()).collect(),
            Intent::Ideally(inner) => inner.texts(),
            Intent::Goal(Goal { text, locked, .. }) => {
                locked.iter_mut().flat_map(|step| step.intent.texts()).chain([text]).collect()
            }
            Intent::Do { with, .. } => with.iter_mut().map(|(_, value)| value).collect(),
            Intent::As { person, then } => then.texts().into_iter().chain([person]).collect(),
            Intent::ContinueAs(person) => vec![person],
            Intent::Evaluate(evaluation) => evaluation.texts(),
            Intent::Run(program) => program.texts(),
            Intent::Mail(mail) => mail.texts(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_not_searched_for_more_variables() {
        let result = substitute("{{ A }}-{{{a}}} \\{{a}} {{ x + y }}", |name| (name == "a").then(|| "{{b}}".into()));
        assert_eq!(result.unwrap(), "{{b}}-{{{b}}} {{a}} {{ x + y }}");
    }

    #[test]
    fn the_missing_name_is_reported() {
        assert_eq!(substitute("{{Who}}", |_| None), Err("who".into()));
    }
}
