//! The words, links and codes in an email.

use std::cell::{Cell, RefCell};
use std::sync::LazyLock;

use html5ever::tokenizer::{BufferQueue, StartTag, Token, TokenSink, TokenSinkResult, Tokenizer};
use regex::Regex;
use surefoot_journey::Link;
use surefoot_protocol::Position;
use url::Url;

static ADDRESS: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?i)https?://[^\s<>"]*[^\s<>".,;:!?')\]]"#));
/// Digits on their own, which are no part of a date, an amount or a word.
static CODE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[(\[*]*([0-9]{4,8}|[0-9]{3}-[0-9]{3})[)\]*.,;:!]*$"));
static TOKEN: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)[a-z0-9_-]{20}|(token|code|key)="));
const MAX_LINKS: usize = 1000;
/// How many words after "code" one is looked for first.
const CODE_REACH: usize = 8;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

fn folded(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

pub(crate) struct Email {
    /// The subject and the plain text, which Mailpit makes from the HTML where there is none.
    words: String,
    /// In order, each with its text.
    links: Vec<(Url, String)>,
}

pub(crate) enum Choice {
    One(String),
    None,
    /// A name for each.
    Several(Vec<String>),
}

/// Applies each preference that leaves something.
fn narrow<T>(mut all: Vec<T>, preferences: &[&dyn Fn(&T) -> bool]) -> Vec<T> {
    for prefers in preferences {
        if all.iter().any(prefers) {
            all.retain(prefers);
        }
    }
    all
}

impl Email {
    pub fn new(subject: &str, text: &str, html: &str) -> Self {
        let input = BufferQueue::default();
        input.push_back(html.into());
        let tokenizer = Tokenizer::new(Anchors::default(), Default::default());
        let _ = tokenizer.feed(&input);
        tokenizer.end();
        let mut found = tokenizer.sink.found.take();
        if found.is_empty() {
            found = ADDRESS.find_iter(text).map(|address| (address.as_str().into(), String::new())).collect();
        }
        let link = |(address, text): (String, String)| {
            Url::parse(&address).ok().filter(|url| matches!(url.scheme(), "http" | "https")).map(|url| (url, text))
        };
        let links = found.into_iter().filter_map(link).take(MAX_LINKS).collect();
        Self { words: format!("{subject}\n{text}"), links }
    }

    pub fn contains(&self, text: &str) -> bool {
        folded(&self.words).contains(&folded(text))
    }

    /// Where no name says which, it is the one that leads into the app and carries a token.
    pub fn link(&self, wanted: &Link, is_reached: &dyn Fn(&Url) -> bool) -> Choice {
        type Candidate<'a> = (&'a Url, String);
        let mut all: Vec<Candidate> = self.links.iter().map(|(url, text)| (url, folded(text))).collect();
        if let Some(name) = wanted.name.as_deref().map(folded) {
            all.retain(|(url, text)| text.contains(&name) || url.as_str().to_lowercase().contains(&name));
            all = narrow(all, &[&|(_, text): &Candidate| *text == name]);
        }
        let leaves = |(url, text): &Candidate| text.contains("unsubscribe") || url.path().contains("unsubscribe");
        let has_token = |(url, _): &Candidate| TOKEN.is_match(&url[url::Position::BeforePath..]);
        all = match wanted.position {
            Some(Position::Nth(index)) => all.into_iter().nth(index as usize).into_iter().collect(),
            Some(Position::Last) => all.pop().into_iter().collect(),
            None if wanted.name.is_some() => all,
            None => narrow(all, &[&|(url, _): &Candidate| is_reached(url), &|it: &Candidate| !leaves(it), &has_token]),
        };
        let named = |(url, text): Candidate| match text.is_empty() || ADDRESS.is_match(&text) {
            // The rest may be a token.
            true => (url.to_string(), format!("/{}", url.path().split('/').nth(1).unwrap_or_default())),
            false => (url.to_string(), text),
        };
        choice(all.into_iter().map(named))
    }

    /// Of several numbers, it is the one after the word "code", and else the one of six digits.
    pub fn code(&self) -> Choice {
        let words: Vec<_> = self.words.split_whitespace().collect();
        let code = |(at, word): (usize, &&str)| Some((at, CODE.captures(word)?[1].to_owned()));
        let is_announced = |(at, _): &(usize, String)| {
            words[at.saturating_sub(CODE_REACH)..*at].iter().any(|word| word.to_lowercase().contains("code"))
        };
        let has_six = |(_, code): &(usize, String)| code.matches(char::is_numeric).count() == 6;
        let all = narrow(words.iter().enumerate().filter_map(code).collect(), &[&is_announced, &has_six]);
        choice(all.into_iter().map(|(_, code)| (code.clone(), code)))
    }
}

/// Of values with their names. One that is repeated counts once.
fn choice(all: impl Iterator<Item = (String, String)>) -> Choice {
    let mut seen = std::collections::BTreeSet::new();
    let (mut values, names): (Vec<_>, Vec<_>) = all.filter(|(value, _)| seen.insert(value.clone())).unzip();
    match values.pop() {
        Some(value) if values.is_empty() => Choice::One(value),
        Some(_) => Choice::Several(names),
        None => Choice::None,
    }
}

#[derive(Default)]
struct Anchors {
    /// The address and text of each.
    found: RefCell<Vec<(String, String)>>,
    is_open: Cell<bool>,
}

impl TokenSink for Anchors {
    type Handle = ();

    fn process_token(&self, token: Token, _line: u64) -> TokenSinkResult<()> {
        let mut found = self.found.borrow_mut();
        let text = match &token {
            Token::TagToken(tag) => {
                let attribute = |name: &str| tag.attrs.iter().find(|it| &*it.name.local == name).map(|it| &*it.value);
                if &*tag.name == "a" {
                    let address = attribute("href").filter(|_| tag.kind == StartTag);
                    self.is_open.set(address.is_some());
                    found.extend(address.map(|address| (address.to_owned(), String::new())));
                }
                attribute("alt")
            }
            Token::CharacterTokens(text) => Some(&**text),
            _ => None,
        };
        if let Some((_, own)) = found.last_mut().filter(|_| self.is_open.get()) {
            own.push_str(text.unwrap_or_default());
        }
        TokenSinkResult::Continue
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(choice: Choice) -> String {
        match choice {
            Choice::One(value) => value,
            Choice::None => "none".into(),
            Choice::Several(names) => names.join(" | "),
        }
    }

    fn link(email: &Email, name: Option<&str>, position: Option<Position>) -> String {
        told(email.link(&Link { name: name.map(Into::into), position }, &|url| url.domain() == Some("app.test")))
    }

    #[test]
    fn the_link_is_told_from_the_logo_and_the_footer() {
        let html = r#"<a href="http://app.test/"><img alt="Home"></a><!-- <a href="http://app.test/old?token=1"> -->
            <A HREF='http://app.test/r?a=1&amp;token=x'>Set <b>a new</b>
            password</A> or <a href="http://app.test/r?a=1&amp;token=x">this</a> <a href="mailto:a@app.test">Write</a>
            <a href="http://app.test/u?token=y">Unsubscribe</a> <a href="http://social.test/?key=1">Follow</a>"#;
        let email = Email::new("", "", html);
        assert_eq!(link(&email, None, None), "http://app.test/r?a=1&token=x");
        assert_eq!(link(&email, Some("set a new password"), None), "http://app.test/r?a=1&token=x");
        assert_eq!(link(&email, Some("home"), None), "http://app.test/");
        assert_eq!(link(&email, Some("/u?"), None), "http://app.test/u?token=y");
        assert_eq!(link(&email, None, Some(Position::Last)), "http://social.test/?key=1");
        assert_eq!(link(&email, Some("Write"), None), "none");
    }

    #[test]
    fn equal_links_are_not_guessed_between() {
        let email =
            Email::new("", "Accept (http://app.test/yes?token=1), or decline: <http://app.test/no?token=1>.", "");
        assert_eq!(link(&email, None, None), "/yes | /no");
        assert_eq!(link(&email, Some("yes"), None), "http://app.test/yes?token=1");
    }

    #[test]
    fn a_code_is_told_from_other_numbers() {
        for (text, code) in [
            ("Your code is 0421. We sent it as you asked, and it lasts until 12:30 on 2030-01-02. © 2030 Acme", "0421"),
            ("Enter *482913* to sign in.\n1600 Main Street, 94043", "482913"),
            ("Order 1234 or 5678", "1234 | 5678"),
            ("It costs $1200, see http://app.test/123456", "none"),
        ] {
            assert_eq!(told(Email::new("", text, "").code()), code, "{text}");
        }
    }
}
