//! Fields for passwords, cards and one-time codes, and whose page each field is on.

use surefoot_dom::{Dom, NodeId};
use surefoot_protocol::{Field, SemanticId, Sensitive};

use crate::Page;
use crate::outline::Index;

/// What such a field's label, `name` or `id` ends in.
const ENDINGS: [(Sensitive, &str); 3] = [
    (
        Sensitive::OneTimeCode,
        "otp,totp,otp code,totp code,one time code,one time password,one time passcode,verification code,\
         authentication code,authenticator code,2fa code,mfa code,two factor code,recovery code,backup code,digit code",
    ),
    (Sensitive::Card, "card number,cardnumber,credit card,cc number,cvv,cvv2,cvc,csc,security code"),
    (Sensitive::Password, "password,passwd,passphrase,passcode,pin"),
];
/// A longer label is a sentence, which may only mention a password.
const MAX_LABEL_WORDS: usize = 6;

/// What the markup says, without the label.
pub(crate) fn declared(dom: &Dom, field: NodeId) -> Option<Sensitive> {
    let kind = dom.input_type(field).filter(|kind| matches!(*kind, "text" | "tel" | "number" | "password"))?;
    let tokens = dom.attr(field, "autocomplete").unwrap_or_default().to_ascii_lowercase();
    let by_token = tokens.split_whitespace().find_map(|token| match token {
        // Not `new-password`, which apps put on any field to keep autofill away.
        "current-password" => Some(Sensitive::Password),
        "cc-number" | "cc-csc" => Some(Sensitive::Card),
        "one-time-code" => Some(Sensitive::OneTimeCode),
        _ => None,
    });
    let by_name = || ["name", "id"].into_iter().find_map(|name| by_words(dom.attr(field, name)?));
    by_token.or_else(by_name).or((kind == "password").then_some(Sensitive::Password))
}

fn by_words(text: &str) -> Option<Sensitive> {
    let mut spaced = String::new();
    // `cardNumber` and `card_number` are the same words, and `Password (again)` is a password.
    for character in text.split('(').next().unwrap_or_default().chars() {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if character.is_alphanumeric() { character } else { ' ' });
    }
    let spaced = spaced.to_lowercase();
    let words: Vec<_> = spaced.split_whitespace().collect();
    let fits = |ending: &str| words.len() <= MAX_LABEL_WORDS && words.ends_with(&ending.split(' ').collect::<Vec<_>>());
    ENDINGS.into_iter().find(|(_, endings)| endings.split(',').any(fits)).map(|(kind, _)| kind)
}

impl Page<'_> {
    /// A password that the page has been asked to reveal is still one.
    pub(crate) fn sensitivity(&self, index: Index) -> Option<Sensitive> {
        let node = self.node(index);
        let by_label = || {
            self.dom.input_type(node).filter(|kind| matches!(*kind, "text" | "tel" | "number"))?;
            by_words(&self.name(index).text)
        };
        declared(self.dom, node).or_else(by_label)
    }

    pub fn sensitive_fields(&self) -> Vec<NodeId> {
        self.outline.all().filter(|&index| self.sensitivity(index).is_some()).map(|index| self.node(index)).collect()
    }

    /// The element with this id or, without one, whatever keys would go to.
    pub fn examine(&self, id: Option<SemanticId>) -> Result<Field, String> {
        let (mut document, mut node) = (self.document, id.map(|id| self.element(id)).transpose()?);
        if id.is_none() {
            node = self.dom.focused(document);
            while let Some(inner) = node.and_then(|frame| self.dom.content_document(frame)) {
                (document, node) = (inner, self.dom.focused(inner));
            }
        }
        let index = node.and_then(|node| self.index_of(node));
        Ok(Field {
            origin: origin(self.dom, node.map_or(document, |node| self.dom.owner_document(node))),
            name: index.map(|index| self.name(index).text.clone()).unwrap_or_default(),
            sensitive: index.map_or_else(|| declared(self.dom, node?), |index| self.sensitivity(index)),
        })
    }
}

/// A blank or `srcdoc` document has its creator's. A sandboxed frame has none, whatever its address.
fn origin(dom: &Dom, document: NodeId) -> String {
    let owners = std::iter::successors(dom.frame_owner(document), |&frame| dom.frame_owner(dom.owner_document(frame)));
    let mut sandboxes = owners.filter_map(|frame| dom.attr(frame, "sandbox"));
    if sandboxes.any(|allowed| !allowed.split_whitespace().any(|word| word.eq_ignore_ascii_case("allow-same-origin"))) {
        return "null".into();
    }
    let own = dom.document(document);
    match dom.frame_owner(document) {
        Some(frame) if own.url.scheme() == "about" => origin(dom, dom.owner_document(frame)),
        _ => own.url.origin().ascii_serialization(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_or_a_name_tells_by_its_last_words() {
        for (text, kind) in [
            ("Confirm password *", Some(Sensitive::Password)),
            ("Password (again)", Some(Sensitive::Password)),
            ("user[newPassword]", Some(Sensitive::Password)),
            ("card_number", Some(Sensitive::Card)),
            ("One-time password", Some(Sensitive::OneTimeCode)),
            ("Enter the 6-digit code", Some(Sensitive::OneTimeCode)),
            ("Password hint", None),
            ("Spin", None),
            ("Postal code", None),
            ("Enter your user name to reset your password", None),
        ] {
            assert_eq!(by_words(text), kind, "{text}");
        }
    }
}
