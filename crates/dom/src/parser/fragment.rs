//! Parsing markup in the context of an element: <https://html.spec.whatwg.org/#parsing-html-fragments>

use html5ever::TokenizerResult;
use html5ever::buffer_queue::BufferQueue;
use html5ever::tokenizer::{Tokenizer, TokenizerOpts};
use html5ever::tree_builder::{TreeBuilder, TreeBuilderOpts};

use super::sink::Sink;
use crate::{Dom, DomError, NodeId, Result, ScriptFlags, local_name};

#[derive(Debug, Clone, Copy, Default)]
pub struct FragmentOptions {
    /// Scripts run when inserted, as for `createContextualFragment`.
    pub runnable_scripts: bool,
    pub allows_shadow_roots: bool,
}

impl Dom {
    /// Returns a new fragment. Only XML can be malformed.
    pub fn parse_fragment(&mut self, context: NodeId, markup: &str, options: FragmentOptions) -> Result<NodeId> {
        self.ensure_room()?;
        let document = self.owner_document(self.template_contents(context).unwrap_or(context));
        let fragment = self.create_fragment(document);
        // Inside `<html>`, even no markup implies a head and a body.
        if !self.is_element(context) || (markup.is_empty() && !self.is_html(context, &local_name!("html"))) {
            return Ok(fragment);
        }
        if self.document(context).is_html() {
            self.parse_html_fragment(fragment, context, markup, options);
        } else {
            self.parse_xml(fragment, Some(context), markup).map_err(|error| DomError::new("SyntaxError", error))?;
        }
        Ok(fragment)
    }

    fn parse_html_fragment(&mut self, fragment: NodeId, context: NodeId, markup: &str, options: FragmentOptions) {
        let flags = if options.runnable_scripts { ScriptFlags::empty() } else { ScriptFlags::ALREADY_STARTED };
        let form = self.inclusive_ancestors(context).find(|&node| self.is_html(node, &local_name!("form")));
        let (scripting_enabled, quirks_mode) = (self.document(context).active, self.document(context).quirks_mode);
        let sink = Sink::new(fragment, flags, options.allows_shadow_roots);
        // The tree builder makes its root element as it is constructed, so the arena is lent by hand.
        std::mem::swap(self, &mut sink.dom.borrow_mut());
        let builder_options = TreeBuilderOpts { scripting_enabled, quirks_mode, ..Default::default() };
        let builder = TreeBuilder::new_for_fragment(sink, context, form, builder_options);
        let initial_state = Some(builder.tokenizer_state_for_context_elem(scripting_enabled));
        let tokenizer =
            Tokenizer::new(builder, TokenizerOpts { initial_state, discard_bom: false, ..Default::default() });
        let input = BufferQueue::default();
        input.push_back(markup.into());
        while !matches!(tokenizer.feed(&input), TokenizerResult::Done) {}
        tokenizer.end();
        let sink = &tokenizer.sink.sink;
        std::mem::swap(self, &mut sink.dom.borrow_mut());
        sink.finish_elements(self, &[]);

        let Some(root) = self.document_element(fragment) else { return };
        self.remove(root);
        while let Some(child) = self.first_child(root) {
            self.append(fragment, child);
        }
        self.free_unreferenced(root);
    }
}
