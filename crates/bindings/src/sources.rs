//! The text of each large script, kept once for all realms: functions print from it, and errors are explained by it.

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use surefoot_protocol::process::Script;
use surefoot_script::Excerpt;

use crate::{Api, Cx};

/// Inline scripts share their document's address.
const MAX_FOR_ONE_NAME: usize = 32;

#[derive(Default)]
struct Sources {
    by_number: FxHashMap<u64, Rc<str>>,
    /// The latest first.
    by_name: FxHashMap<String, Vec<Rc<str>>>,
}

/// It depends on the text alone, because it is written into code that other runs use.
pub(crate) fn number_of(text: &str) -> u64 {
    FxBuildHasher.hash_one(text)
}

impl Cx {
    pub(crate) fn keep_source(&self, Script { name, text, .. }: &Script) -> Rc<str> {
        let sources = &mut *self.state::<Sources>();
        let kept = sources.by_number.entry(number_of(text)).or_insert_with(|| text.as_str().into()).clone();
        let named = sources.by_name.entry(name.clone()).or_default();
        named.retain(|other| !Rc::ptr_eq(other, &kept));
        named.insert(0, kept.clone());
        named.truncate(MAX_FOR_ONE_NAME);
        kept
    }

    fn excerpt(&self, note: &str) -> Option<String> {
        let Excerpt { script, bytes } = Excerpt::from_note(note)?;
        Some(self.state::<Sources>().by_number.get(&script)?.get(bytes)?.into())
    }

    fn sources_named(&self, name: &str) -> Vec<String> {
        self.state::<Sources>().by_name.get(name).into_iter().flatten().map(|text| text.to_string()).collect()
    }
}

pub(crate) fn register(api: &mut Api) {
    api.function("excerpt", |cx: &Cx, note: String| cx.excerpt(&note))
        .function("largeSources", |cx: &Cx, name: String| cx.sources_named(&name));
}
