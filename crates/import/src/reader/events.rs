//! Tabs, downloads, file choosers and dialogs.

use std::sync::LazyLock;

use super::statements::only_logs;
use super::{Reader, no_step};
use crate::Result;
use crate::draft::Source;
use crate::syntax::{Binding, Expr, Kind, Pattern};
use crate::value::{Closure, Event, Tab, Value};
use crate::words::quoted;

#[derive(Default)]
pub struct Tabs {
    open: Vec<Tab>,
    opened: usize,
    /// None after the current one has been closed.
    pub current: Option<Tab>,
}

impl Tabs {
    fn add(&mut self) -> Tab {
        self.open.push(self.opened);
        self.opened += 1;
        self.opened - 1
    }
}

pub fn pending(event: &str) -> Result<Value> {
    Ok(Value::Pending(match event {
        "popup" | "page" => Event::Popup,
        "download" => Event::Download,
        "filechooser" => Event::Chooser,
        _ => return Err("no step waits for this event".into()),
    }))
}

impl Reader<'_> {
    pub(super) fn awaited(&mut self, value: Value) -> Result<Value> {
        let Value::Pending(event) = value else { return Ok(value) };
        match event {
            Event::Popup => {
                let tab = self.test.tabs.add();
                self.switch_to(tab).map(|()| Value::Page(tab, String::new()))
            }
            Event::Download => {
                self.add("Expect a download named \"*\"".into(), None, Source::Download).map(|_| Value::Download)
            }
            Event::Chooser => Ok(Value::Chooser),
            Event::Response(sentence) => self.step(sentence).map(|_| Value::Unknown("the response".into())),
        }
    }

    pub(super) fn expect_download(&mut self, name: &str, containing: Option<&str>) -> Result<Value> {
        let sentence = format!("Expect a download named {}", quoted(name)?);
        let says_less = |earlier: &str| earlier == sentence || earlier.ends_with("\"*\"");
        self.take_back(|item| (matches!(item.source, Source::Download) && says_less(&item.sentence)).then_some(()));
        match containing {
            Some(text) => self.step_ending_in(sentence + " containing", text, Source::Other),
            None => self.add(sentence, None, Source::Download),
        }
    }

    /// The page that a test and its hooks share.
    pub(super) fn fixture_page(&mut self) -> Value {
        if self.test.tabs.opened == 0 {
            (self.test.tabs.current, self.test.contexts) = (Some(self.test.tabs.add()), 1);
        }
        Value::Page(0, String::new())
    }

    pub(super) fn first_page(&mut self) -> Result<Value> {
        if self.test.tabs.opened == 0 {
            Ok(self.fixture_page())
        } else {
            Err("only the page can open another tab".into())
        }
    }

    pub(super) fn switch_to(&mut self, tab: Tab) -> Result<()> {
        let Tabs { open, current, .. } = &self.test.tabs;
        let sentence = match open.iter().position(|open| *open == tab).ok_or("its page is not open")? {
            _ if *current == Some(tab) => return Ok(()),
            0 => "Switch to the first tab".into(),
            index if index + 1 == open.len() && current.is_some() => "Switch to the new tab".into(),
            index => format!("Switch to tab {}", index + 1),
        };
        (self.test.tabs.current, self.test.focus) = (Some(tab), None);
        self.step(sentence).map(drop)
    }

    pub(super) fn close_tab(&mut self, tab: Tab) -> Result<Value> {
        // An export has one variable for whichever tab is current.
        if self.is_export {
            return self.step("Close the tab");
        } else if self.test.tabs.open != [tab] {
            self.step_in(tab, "Close the tab")?;
        }
        self.test.tabs.open.retain(|open| *open != tab);
        self.test.tabs.current = None;
        Ok(Value::Nothing)
    }

    pub(super) fn answer_dialog(&mut self, handler: &Closure, is_for_all: bool) -> Result<Value> {
        let (method, arguments) = self.only_call(handler).ok_or("a step can only accept or dismiss a dialog")?;
        let sentence = match (method.as_str(), arguments?.as_slice()) {
            ("dismiss", []) => "Dismiss the next dialog".into(),
            ("accept", []) => "Accept the next dialog".into(),
            ("accept", [answer]) => format!("Accept the next dialog with {}", quoted(&answer.text()?)?),
            _ => return Err(no_step(&method)),
        };
        if is_for_all && method == "accept" {
            self.note("The test accepted every dialog, and a step accepts only the next.");
        }
        self.step(sentence)
    }

    /// The method and arguments of a handler that, besides logging, only calls a method of its parameter.
    pub(super) fn only_call(&mut self, handler: &Closure) -> Option<(String, Result<Vec<Value>>)> {
        static QUIET: LazyLock<Pattern> = LazyLock::new(|| Pattern::new("$call.catch(() => {})"));
        let [Binding::Name(parameter), ..] = handler.function.parameters.as_slice() else { return None };
        let mut body = handler.function.body.iter().filter(|statement| !only_logs(statement));
        let (Kind::Do(call) | Kind::Return(call), None) = (&body.next()?.kind, body.next()) else { return None };
        let call = QUIET.holes(call).map_or(call, |holes| holes[0]);
        let Expr::Call(callee, arguments) = call.unawaited() else { return None };
        let Expr::Member(object, method) = &**callee else { return None };
        let (Expr::Name(object), Expr::Text(method)) = (&**object, &**method) else { return None };
        (object == parameter).then(|| (method.clone(), self.in_frame(handler.frame, |reader| reader.values(arguments))))
    }
}
