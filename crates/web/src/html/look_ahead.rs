//! Finds the tags that fetch scripts and sheets, without building a tree:
//! <https://html.spec.whatwg.org/multipage/parsing.html#speculative-html-parsing>

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use html5ever::buffer_queue::BufferQueue;
use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer, TokenizerOpts};
use surefoot_bindings::{Api, Cx, Json};

#[derive(Default)]
struct Finder {
    /// Each tag's name and attributes.
    found: RefCell<Vec<(String, BTreeMap<String, String>)>>,
    open_templates: Cell<usize>,
}

impl TokenSink for Finder {
    type Handle = ();

    fn process_token(&self, token: Token, _: u64) -> TokenSinkResult<()> {
        let Token::TagToken(Tag { kind, name, attrs, .. }) = token else { return TokenSinkResult::Continue };
        let templates = self.open_templates.get();
        match (kind, &*name) {
            (TagKind::StartTag, "template") => self.open_templates.set(templates + 1),
            (TagKind::EndTag, "template") => self.open_templates.set(templates.saturating_sub(1)),
            (TagKind::StartTag, "script" | "link" | "base") if templates == 0 => {
                let attributes = attrs.iter().map(|it| (it.name.local.to_string(), it.value.to_string()));
                self.found.borrow_mut().push((name.to_string(), attributes.collect()));
            }
            _ => {}
        }
        match &*name {
            _ if kind == TagKind::EndTag => TokenSinkResult::Continue,
            "script" => TokenSinkResult::RawData(RawKind::ScriptData),
            "style" | "noscript" | "iframe" | "xmp" | "noembed" | "noframes" | "title" | "textarea" => {
                TokenSinkResult::RawData(RawKind::Rawtext)
            }
            "plaintext" => TokenSinkResult::Plaintext,
            _ => TokenSinkResult::Continue,
        }
    }
}

pub fn register(api: &mut Api) {
    api.function("fetchingTags", |_: &Cx, markup: String| {
        let (tokenizer, input) = (Tokenizer::new(Finder::default(), TokenizerOpts::default()), BufferQueue::default());
        input.push_back(markup.into());
        // The finder never pauses it.
        let _ = tokenizer.feed(&input);
        Json(tokenizer.sink.found.take())
    });
}
