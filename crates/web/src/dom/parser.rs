//! Document parsers, for navigation, `document.write` and `DOMParser`.

use rustc_hash::FxHashMap;
use surefoot_bindings::{Api, Cx, Json, Result};
use surefoot_dom::{DocumentParser, NodeId, Pause, ScriptFlags};

use super::{mutate, run_effects};

#[derive(Default)]
struct Parsers {
    by_id: FxHashMap<u32, DocumentParser>,
    last_id: u32,
}

#[derive(serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct Flags {
    parser_inserted: bool,
    already_started: bool,
}

pub fn register(api: &mut Api) {
    api.function("parserStart", |cx: &Cx, document: NodeId| {
        let parser = DocumentParser::new(&cx.dom(), document, cx.dom().document(document).is_active(), true);
        let mut parsers = cx.state::<Parsers>();
        let id = parsers.last_id + 1;
        parsers.last_id = id;
        parsers.by_id.insert(id, parser);
        id
    });
    api.function("parserWrite", |cx: &Cx, id: u32, text: String, at_insertion_point: bool| {
        match cx.state::<Parsers>().by_id.get_mut(&id) {
            Some(parser) if at_insertion_point => parser.write(text),
            Some(parser) => parser.push(&text),
            None => {}
        }
    });
    api.function("parserRun", run);
    api.function("parserEnd", |cx: &Cx, id: u32| {
        let parser = cx.state::<Parsers>().by_id.remove(&id);
        parser.map_or(Ok(()), |parser| mutate(cx, |dom| parser.end(dom)))
    });
    api.function("parseHtml", |cx: &Cx, document: NodeId, markup: String, allows_shadow_roots: bool| {
        mutate(cx, |dom| dom.parse_html(document, &markup, allows_shadow_roots))
    });
    api.function("parseXml", |cx: &Cx, document: NodeId, markup: String| {
        mutate(cx, |dom| dom.parse_xml(document, None, &markup).err())
    });
    api.function("scriptFlags", |cx: &Cx, script: NodeId| {
        let flags = cx.dom().element(script).map(|element| element.script_flags).unwrap_or_default();
        Json(Flags {
            parser_inserted: flags.contains(ScriptFlags::PARSER_INSERTED),
            already_started: flags.contains(ScriptFlags::ALREADY_STARTED),
        })
    });
    api.function("setScriptFlags", |cx: &Cx, script: NodeId, Json(flags): Json<Flags>| {
        if let Some(element) = cx.dom_mut().element_mut(script) {
            element.script_flags.set(ScriptFlags::PARSER_INSERTED, flags.parser_inserted);
            element.script_flags.set(ScriptFlags::ALREADY_STARTED, flags.already_started);
        }
    });
}

/// Returns the next script to run, or nothing when the input is used up.
fn run(cx: &Cx, id: u32, written_only: bool) -> Result<Option<NodeId>> {
    loop {
        let pause = cx.state::<Parsers>().by_id.get_mut(&id).and_then(|it| it.run(&mut cx.dom_mut(), written_only));
        run_effects(cx)?;
        match pause {
            Some(Pause::CustomElement) => {}
            Some(Pause::Script(script)) => return Ok(Some(script)),
            None => return Ok(None),
        }
    }
}
