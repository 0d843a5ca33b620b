//! The incremental document parser, which hands control back for scripts: <https://html.spec.whatwg.org/#parsing>

use std::cell::RefCell;

use html5ever::TokenizerResult;
use html5ever::buffer_queue::BufferQueue;
use html5ever::tokenizer::{TagKind, Token, TokenSink, TokenSinkResult, Tokenizer, TokenizerOpts};
use html5ever::tree_builder::{Tracer, TreeBuilder, TreeBuilderOpts};

use super::sink::Sink;
use crate::{Dom, NodeId, ScriptFlags, local_name};

/// Why the parser stopped with input left. Its effects must run before it goes on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pause {
    /// It read the end tag of this script.
    Script(NodeId),
    /// It read the start tag of a custom element, whose constructor must run before it has children.
    CustomElement,
}

pub struct DocumentParser {
    document: NodeId,
    tokenizer: Tokenizer<Builder>,
    source: BufferQueue,
    /// The unread text of each `document.write` in progress, innermost last. It all comes before `source`.
    written: Vec<BufferQueue>,
    /// The latest write. If a run follows it is a new insertion point; if not, a script is blocking the parser and
    /// the text continues the write that was interrupted.
    latest_write: Option<String>,
}

impl DocumentParser {
    /// Without `scripting`, as for `DOMParser`, scripts never run and `<noscript>` holds elements.
    pub fn new(dom: &Dom, document: NodeId, scripting: bool, allows_shadow_roots: bool) -> Self {
        let flags = if scripting { ScriptFlags::PARSER_INSERTED } else { ScriptFlags::ALREADY_STARTED };
        let iframe_srcdoc = scripting && dom.document(document).url.as_str() == "about:srcdoc";
        let options = TreeBuilderOpts { scripting_enabled: scripting, iframe_srcdoc, ..Default::default() };
        let builder = Builder(TreeBuilder::new(Sink::new(document, flags, allows_shadow_roots), options));
        let tokenizer = Tokenizer::new(builder, TokenizerOpts::default());
        Self { document, tokenizer, source: BufferQueue::default(), written: Vec::new(), latest_write: None }
    }

    /// Adds to the end of the input.
    pub fn push(&mut self, text: &str) {
        self.source.push_back(text.into());
    }

    /// Adds input at the insertion point, for `document.write`.
    pub fn write(&mut self, text: String) {
        self.continue_interrupted_write();
        self.latest_write = Some(text);
    }

    fn continue_interrupted_write(&mut self) {
        let Some(text) = self.latest_write.take() else { return };
        match self.written.last() {
            Some(queue) => queue.push_back(text.into()),
            None => self.open_insertion_point(text),
        }
    }

    fn open_insertion_point(&mut self, text: String) {
        let queue = BufferQueue::default();
        queue.push_back(text.into());
        self.written.push(queue);
    }

    /// Parses until a pause or the end of the input; with `written_only`, the end of the innermost write.
    pub fn run(&mut self, dom: &mut Dom, written_only: bool) -> Option<Pause> {
        match self.latest_write.take_if(|_| written_only) {
            Some(text) => self.open_insertion_point(text),
            None => self.continue_interrupted_write(),
        }
        let mut paused_at = None;
        while let Some(queue) = self.written.last() {
            paused_at = self.feed(dom, queue);
            if paused_at.is_some() || self.written.pop().is_some_and(|_| written_only) {
                break;
            }
        }
        if paused_at.is_none() && !written_only {
            paused_at = self.feed(dom, &self.source);
        }
        self.pin_open_elements(dom);
        let is_script = |node| dom.local_name(node) == Some(&local_name!("script"));
        paused_at.map(|node| if is_script(node) { Pause::Script(node) } else { Pause::CustomElement })
    }

    /// Closes whatever is still open. Input that was never run is dropped.
    pub fn end(self, dom: &mut Dom) {
        self.sink().with_dom(dom, || self.tokenizer.end());
        self.sink().finish_elements(dom, &[]);
        dom.pinned.retain(|&(document, _)| document != self.document);
    }

    fn sink(&self) -> &Sink {
        &self.tokenizer.sink.0.sink
    }

    fn feed(&self, dom: &mut Dom, input: &BufferQueue) -> Option<NodeId> {
        self.sink().with_dom(dom, || {
            loop {
                match self.tokenizer.feed(input) {
                    TokenizerResult::Done => return None,
                    TokenizerResult::Script(node) => return Some(node),
                    TokenizerResult::EncodingIndicator(_) => {}
                }
            }
        })
    }

    fn pin_open_elements(&self, dom: &mut Dom) {
        let handles = Handles(RefCell::new(self.sink().shadow_roots()));
        self.tokenizer.sink.0.trace_handles(&handles);
        let open = handles.0.into_inner();
        self.sink().finish_elements(dom, &open);
        dom.pinned.retain(|&(document, _)| document != self.document);
        dom.pinned.extend(open.into_iter().map(|node| (self.document, node)));
    }
}

impl Dom {
    /// Fills an empty document from markup, with scripting off.
    pub fn parse_html(&mut self, document: NodeId, markup: &str, allows_shadow_roots: bool) {
        let mut parser = DocumentParser::new(self, document, false, allows_shadow_roots);
        parser.push(markup);
        while parser.run(self, false).is_some() {}
        parser.end(self);
    }
}

struct Handles(RefCell<Vec<NodeId>>);

impl Tracer for Handles {
    type Handle = NodeId;

    fn trace_handle(&self, node: &NodeId) {
        self.0.borrow_mut().push(*node);
    }
}

/// html5ever's tree builder, made to pause after the start tag of a defined custom element too.
struct Builder(TreeBuilder<NodeId, Sink>);

impl TokenSink for Builder {
    type Handle = NodeId;

    fn process_token(&self, token: Token, line: u64) -> TokenSinkResult<NodeId> {
        let is_start_tag = matches!(&token, Token::TagToken(tag) if tag.kind == TagKind::StartTag);
        match (self.0.process_token(token, line), self.0.sink.upgradable.take()) {
            (TokenSinkResult::Continue, Some(element)) if is_start_tag => TokenSinkResult::Script(element),
            (result, _) => result,
        }
    }

    fn end(&self) {
        self.0.end();
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&self) -> bool {
        self.0.adjusted_current_node_present_but_not_in_html_namespace()
    }
}
