//! The set of tokens in an attribute, behind `DOMTokenList`: <https://dom.spec.whatwg.org/#interface-domtokenlist>

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use surefoot_bindings::{Api, Cx, Error, Result, Value};
use surefoot_dom::{Dom, NodeId};

use super::mutate;

type Tokens<'a> = IndexSet<&'a str, FxBuildHasher>;

pub fn register(api: &mut Api) {
    api.function("tokens", |cx: &Cx, element: NodeId, attribute: String| -> Vec<Value> {
        written(&cx.dom(), element, &attribute).collect::<Tokens>().into_iter().map(|token| cx.string(token)).collect()
    });
    api.function("hasToken", |cx: &Cx, element: NodeId, attribute: String, token: String| {
        written(&cx.dom(), element, &attribute).any(|other| other == token)
    });
    api.function("addTokens", |cx: &Cx, element: NodeId, attribute: String, added: Vec<String>| {
        validate(&added)?;
        let value = join(written(&cx.dom(), element, &attribute).chain(added.iter().map(String::as_str)));
        update(cx, element, attribute, value)
    });
    api.function("removeTokens", |cx: &Cx, element: NodeId, attribute: String, removed: Vec<String>| {
        validate(&removed)?;
        let value = join(written(&cx.dom(), element, &attribute).filter(|token| !removed.iter().any(|it| it == token)));
        update(cx, element, attribute, value)
    });
    api.function("replaceToken", |cx: &Cx, element: NodeId, attribute: String, old: String, new: String| {
        validate(&[old.clone(), new.clone()])?;
        if !written(&cx.dom(), element, &attribute).any(|token| token == old) {
            return Ok(false);
        }
        let value = join(written(&cx.dom(), element, &attribute).map(|token| if token == old { &new } else { token }));
        update(cx, element, attribute, value).map(|()| true)
    });
    api.function("validateTokens", |_: &Cx, tokens: Vec<String>| validate(&tokens));
}

fn written<'a>(dom: &'a Dom, element: NodeId, attribute: &str) -> std::str::SplitAsciiWhitespace<'a> {
    dom.attr(element, attribute).unwrap_or_default().split_ascii_whitespace()
}

fn join<'a>(tokens: impl Iterator<Item = &'a str>) -> String {
    Vec::from_iter(tokens.collect::<Tokens>()).join(" ")
}

fn validate(tokens: &[String]) -> Result<()> {
    if tokens.iter().any(String::is_empty) {
        return Err(Error::dom("SyntaxError", "The token provided must not be empty."));
    }
    match tokens.iter().find(|token| token.contains(|c: char| c.is_ascii_whitespace())) {
        Some(token) => {
            let message = format!("The token provided ('{token}') contains HTML space characters.");
            Err(Error::dom("InvalidCharacterError", message))
        }
        None => Ok(()),
    }
}

/// <https://dom.spec.whatwg.org/#concept-dtl-update>
fn update(cx: &Cx, element: NodeId, attribute: String, value: String) -> Result<()> {
    if value.is_empty() && cx.dom().attr(element, &attribute).is_none() {
        return Ok(());
    }
    mutate(cx, |dom| dom.set_attribute(element, attribute, value))
}
