//! Paints the tab.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use surefoot_bindings::{Bytes, Cx, FromJs, Value};
use surefoot_dom::NodeId;
use surefoot_layout::{Geometry, Layouts, Rect};
use surefoot_paint::{Content, Subject};
use surefoot_protocol::{self as protocol, Area, MAX_PICTURE_PIXELS, Picture, Reply, SemanticId, Shot};
use surefoot_style::Styles;
use surefoot_web::view::StyleImages;

use super::{documents_in, read};

pub(super) fn paint(cx: &Cx, document: NodeId, shot: &Shot) -> Result<Reply, String> {
    let sensitive = &read(cx, document, |page| page.sensitive_fields());
    let viewport = ask(cx, |geometry| geometry.viewport_size(document).to_rect());
    let area = match shot.area {
        Area::Viewport => viewport,
        Area::Page => ask(cx, |geometry| geometry.scroll_area(document))
            .map_or(viewport, |page| page.content.to_rect() + page.range.origin().to_vec2() - page.offset),
        Area::Element { id, margin } => bounds(cx, document, id)?.inflate(margin.into(), margin.into()),
        Area::Rect(rect) => {
            Rect::from_origin_size((f64::from(rect.x), f64::from(rect.y)), (rect.width.into(), rect.height.into()))
        }
    }
    .expand();
    if !(shot.scale > 0.0 && area.is_finite()) {
        return Ok(Reply::Invalid("a picture needs a finite area, and a scale above zero".into()));
    }
    // Rounding the sides must not take it over the limit.
    let scale = f64::from(shot.scale).min((0.99 * f64::from(MAX_PICTURE_PIXELS) / area.area()).sqrt());
    let located = shot.locate.and_then(|id| bounds(cx, document, id).ok()).map(for_runner);
    let contents = contents(cx, document, area);
    let (dom, styles, layouts) = (&cx.dom(), &cx.state::<Styles>(), &cx.state::<Layouts>());
    let files = &cx.state::<StyleImages>().files;
    let subject =
        Subject { dom, styles, layouts, document, contents: &contents, files, secrets: &shot.blot, sensitive };
    let pixels = surefoot_paint::paint(&subject, area, scale).ok_or("there is nothing to paint: it has no size")?;
    let (width, height) = (pixels.width, pixels.height);
    let png = pixels.into_png().map_err(|error| error.to_string())?;
    Ok(Reply::Picture(Picture { png, width, height, area: for_runner(area), located }))
}

fn ask<T>(cx: &Cx, question: impl FnOnce(Geometry) -> T) -> T {
    question(cx.state::<Layouts>().geometry(&cx.dom(), &cx.state::<Styles>()))
}

fn for_runner(rect: Rect) -> protocol::Rect {
    protocol::Rect { x: rect.x0 as f32, y: rect.y0 as f32, width: rect.width() as f32, height: rect.height() as f32 }
}

fn bounds(cx: &Cx, document: NodeId, id: SemanticId) -> Result<Rect, String> {
    let surface = read(cx, document, |page| page.surface(id))?;
    place_in_tab(cx, surface).ok_or_else(|| "it is not rendered".into())
}

fn place_in_tab(cx: &Cx, node: NodeId) -> Option<Rect> {
    let dom = cx.dom();
    let mut frames = std::iter::successors(dom.frame_owner(node), |&frame| dom.frame_owner(frame));
    ask(cx, |geometry| {
        let own = geometry.bounding_rect(node)?;
        frames.try_fold(own, |rect, frame| Some(rect + geometry.frame_origin(frame)?.to_vec2()))
    })
}

/// Script keeps the files of images and the drawings on canvases.
fn contents(cx: &Cx, top: NodeId, area: Rect) -> FxHashMap<NodeId, Content> {
    let mut elements = Vec::new();
    for document in documents_in(cx, top) {
        let dom = cx.dom();
        let has_content = |&node: &NodeId| {
            dom.natural_size(node).is_some() || dom.html_name(node).is_some_and(|name| &**name == "canvas")
        };
        elements.extend(dom.shadow_including_descendants(document).filter(has_content));
    }
    elements.retain(|&element| place_in_tab(cx, element).is_some_and(|place| place.overlaps(area)));
    let mut files = rustc_hash::FxHashSet::<Rc<[u8]>>::default();
    let mut content_of = |element| {
        let realm = cx.in_realm_of(element);
        let parts = realm.call_module("view/content.js", "contentOf", &[realm.existing_wrapper(element)?]).ok()?;
        match &Vec::<Value>::from_js(&realm, &parts).ok()?[..] {
            [file] => {
                let file: Rc<[u8]> = Bytes::from_js(&realm, file).ok()?.0.into();
                // Elements that show one file share it, so that it is decoded once.
                files.insert(file.clone());
                files.get(&file).cloned().map(Content::File)
            }
            [pixels, width, texts] => Some(Content::Canvas {
                pixels: Bytes::from_js(&realm, pixels).ok()?.0,
                width: u32::from_js(&realm, width).ok()?,
                texts: Vec::from_js(&realm, texts).ok()?,
            }),
            _ => None,
        }
    };
    elements.into_iter().filter_map(|element| Some((element, content_of(element)?))).collect()
}
