//! Sentences that say `#12` for an element, and the phrases that take its place.

use std::ops::Range;
use std::path::Path;

use surefoot_journey::variables::Texts;
use surefoot_journey::{Action, Expectation, Intent, Journey, Part, Phrase, Section, State, compile};
use surefoot_protocol::{Locator, Purpose, Target};

use super::list_item;

pub(super) const MAX_SENTENCE_BYTES: usize = 64 << 10;
const DOUBLE_QUOTES: &str = "\"“”„‟«»″";
/// A shorter value may well be in a name by chance.
const LEAST_VALUE: usize = 4;

/// A journey of that one step. `known` tells which variables have a value.
pub(crate) fn compiled(sentence: &str, path: &Path, known: &dyn Fn(&str) -> bool) -> Result<Journey, String> {
    if sentence.len() > MAX_SENTENCE_BYTES {
        return Err(format!("the step is over the limit of {} KB", MAX_SENTENCE_BYTES >> 10));
    }
    let journey = compile(path, list_item(1, sentence), known).map_err(|mistakes| {
        let explain = |mistake: &surefoot_journey::Mistake| {
            let help = mistake.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
            let is_own = mistake.place.starts_with(&*path.to_string_lossy());
            match is_own {
                true => format!("{}{help}", mistake.message.replacen("step 1", "the step", 1)),
                false => format!("{mistake}{help}"),
            }
        };
        mistakes.iter().take(3).map(explain).collect::<Vec<_>>().join("\n")
    })?;
    // Further lines that read as prose would be dropped without a word.
    let words = |text: &str| text.split("```").next().unwrap_or_default().split_whitespace().count();
    match &journey.steps[..] {
        [step] if step.section == Section::Main && words(&step.text) == words(sentence) => Ok(journey),
        _ => Err("that is not one step; give each on its own, without a number or a bullet".into()),
    }
}

/// Where each `#12` stands that is not in quotes, and its number.
pub(crate) fn ids(sentence: &str) -> Vec<(Range<usize>, u32)> {
    let (mut ids, mut closers, mut previous) = (Vec::new(), None::<&str>, ' ');
    for (at, c) in sentence.char_indices() {
        let after = &sentence[at + c.len_utf8()..];
        match closers {
            Some("`") if c == '`' => closers = None,
            Some(open) if open.contains(c) && previous != '\\' && !after.starts_with(char::is_alphanumeric) => {
                closers = None
            }
            Some(_) => {}
            None if c == '#' && previous.is_whitespace() => {
                let digits = &after[..after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len())];
                ids.extend(digits.parse().ok().map(|id| (at..at + 1 + digits.len(), id)));
            }
            None if c == '`' => closers = Some("`"),
            None => {
                closers = [DOUBLE_QUOTES, "'‘’"].into_iter().find(|it| it.contains(c) && !previous.is_alphanumeric())
            }
        }
        previous = c;
    }
    ids
}

/// The sentence with `phrases` in the places of its ids.
pub(crate) fn with_phrases(sentence: &str, phrases: impl IntoIterator<Item = String>) -> String {
    let (mut result, mut done) = (String::new(), 0);
    for ((place, _), phrase) in ids(sentence).into_iter().zip(phrases) {
        result.extend([&sentence[done..place.start], &phrase]);
        done = place.end;
    }
    result + &sentence[done..]
}

/// The sentence with a target that parses for each id. No selector starts with `#` and a digit.
pub(crate) fn with_stand_ins(sentence: &str) -> String {
    with_phrases(sentence, ids(sentence).into_iter().map(|(_, id)| format!("the element `#{id}`")))
}

/// What the step, parsed [`with_stand_ins`], does with the element.
pub(crate) fn purpose(intent: &Intent, id: u32) -> Purpose {
    let stand_in = Locator::Css(format!("#{id}"));
    aims(intent)
        .into_iter()
        .find(|(target, _)| target.locator == stand_in)
        .map_or(Purpose::Read, |(_, purpose)| purpose)
}

/// A step's targets, and what it does with each.
pub fn aims(intent: &Intent) -> Vec<(&Target, Purpose)> {
    use Action::*;
    match intent {
        Intent::Act(Click(it) | DoubleClick(it) | RightClick(it) | Hover(it) | ScrollTo(it)) => {
            vec![(it, Purpose::Click)]
        }
        Intent::Act(Drag { from, to, .. }) => vec![(from, Purpose::Click), (to, Purpose::Click)],
        Intent::Act(Fill { target, .. } | Type { target, .. }) => vec![(target, Purpose::Fill)],
        Intent::Act(Select { target, .. }) => vec![(target, Purpose::Select)],
        Intent::Act(SetChecked { target, .. }) => vec![(target, Purpose::Toggle)],
        Intent::Act(Upload { target, .. }) => vec![(target, Purpose::Upload)],
        Intent::Expect(expectation) => aim(expectation).into_iter().collect(),
        Intent::Remember { target, part, .. } => vec![(target, reading(*part))],
        Intent::If { condition, then } => aims(then).into_iter().chain(aim(condition)).collect(),
        Intent::Ideally(inner) | Intent::As { then: inner, .. } => aims(inner),
        _ => Vec::new(),
    }
}

fn aim(expectation: &Expectation) -> Option<(&Target, Purpose)> {
    use Expectation::{BrieflySee, Disappear, Has, InRange, NeverSee, NotSee, See};
    Some(match expectation {
        See(it) | NotSee(it) | BrieflySee(it) | NeverSee(it) | Disappear(it) => (it, Purpose::See),
        Has { target, part, .. } => (target, reading(*part)),
        InRange { target, .. } => (target, Purpose::ReadValue),
        Expectation::State { target, state: State::Checked, .. } => (target, Purpose::Toggle),
        Expectation::State { target, .. } => (target, Purpose::Read),
        _ => return None,
    })
}

fn reading(part: Part) -> Purpose {
    if part == Part::Value { Purpose::ReadValue } else { Purpose::Read }
}

/// A target that the page gave, in a journey's words, with variables for their `values`. None if its texts could be
/// read as anything but text.
pub(crate) fn phrase(target: &Target, values: &[(&str, &str)]) -> Option<String> {
    const HOLE: &str = "\u{1}";
    let mut frame = target.clone();
    let mut texts: Vec<_> = frame.texts().into_iter().map(|text| std::mem::replace(text, HOLE.into())).collect();
    // The locator's text is listed last and written first.
    texts.rotate_right(1);
    let is_selector = matches!(target.locator, Locator::Css(_));
    let frame = Phrase(&frame).to_string().replace(['"', '`'], "");
    let mut parts = frame.split(HOLE);
    let mut phrase = parts.next()?.to_owned();
    for (at, (text, after)) in texts.iter().zip(parts).enumerate() {
        if text.contains("{{") || text.contains(['`', '\\']) || text.contains(char::is_control) {
            return None;
        }
        phrase += &match at == 0 && is_selector {
            true => format!("`{text}`{after}"),
            false if text.contains(|c| DOUBLE_QUOTES.contains(c)) => format!("`{}`{after}", templated(text, values)),
            false => format!("\"{}\"{after}", templated(text, values)),
        };
    }
    Some(phrase)
}

/// `text` with `{{name}}` where it has a variable's value, the longest first.
pub(crate) fn templated(text: &str, values: &[(&str, &str)]) -> String {
    let found = values.iter().filter(|(_, value)| value.len() >= LEAST_VALUE).filter_map(|(name, value)| {
        let (before, after) = text.split_once(value)?;
        let is_cut = before.ends_with(char::is_alphanumeric) || after.starts_with(char::is_alphanumeric);
        (!is_cut || *name == surefoot_journey::variables::UNIQUE).then_some((name, value.len(), before, after))
    });
    match found.max_by_key(|(_, length, ..)| *length) {
        Some((name, _, before, after)) => {
            format!("{}{{{{{name}}}}}{}", templated(before, values), templated(after, values))
        }
        None => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use surefoot_protocol::{Kind, Scope};

    use super::*;

    #[test]
    fn an_id_in_quotes_is_text() {
        let found = |sentence| ids(sentence).into_iter().map(|(_, id)| id).collect::<Vec<_>>();
        assert_eq!(found("Fill in #7 with \"order #12\""), [7]);
        assert_eq!(found("Drag #1 to #22."), [1, 22]);
        assert_eq!(found("Type 'it's #3' into #4"), [4]);
        assert_eq!(found("Type `a \" #3` into #4"), [4]);
    }

    #[test]
    fn a_phrase_reads_back_as_its_target_whatever_the_page_calls_things() {
        for name in ["Edit", "a\" field with \"b", "It's 5″ in the dialog", "<!-- #3"] {
            let scopes = vec![Scope::RowContaining(name.into()), Scope::Dialog, Scope::Column("Total".into())];
            let target =
                Target { locator: Locator::Name(name.into()), kind: Some(Kind::Field), position: None, scopes };
            let sentence = format!("Fill in {} with \"x\"", phrase(&target, &[]).unwrap());
            let journey = compiled(&sentence, Path::new("live"), &|_| false).unwrap();
            assert_eq!(journey.steps[0].intent, Intent::Act(Action::Fill { target, text: "x".into() }));
        }
    }

    #[test]
    fn values_become_variables_and_a_page_cannot_name_one() {
        let named =
            |name: &str| Target { locator: Locator::Name(name.into()), kind: None, position: None, scopes: vec![] };
        let values = [("unique", "k3j9x0aa"), ("customer", "Acme k3j9x0aa"), ("who", "Edit")];
        assert_eq!(phrase(&named("Editor Acme k3j9x0aa"), &values).unwrap(), "\"Editor {{customer}}\"");
        assert_eq!(phrase(&named("userk3j9x0aa"), &values).unwrap(), "\"user{{unique}}\"");
        assert_eq!(phrase(&named("{{secret.password}}"), &values), None);
    }

    #[test]
    fn a_second_step_is_refused() {
        for sentence in ["Reload\n2. Go back", "Reload\nGo back", "Reload\n\n## Always\n- Expect to see \"x\""] {
            assert!(compiled(sentence, Path::new("live"), &|_| false).is_err(), "{sentence}");
        }
        assert!(compiled("Fill in \"Note\" with\n```\na\nb\n```", Path::new("live"), &|_| false).is_ok());
    }
}
