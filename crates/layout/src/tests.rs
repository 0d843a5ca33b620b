//! Properties of layout as a whole. The numbers that Chromium confirms are in the page crate's HTML tests.

use surefoot_dom::{Dom, NodeId};
use surefoot_style::Styles;

use crate::{Layouts, Rect, Vec2};

struct Page {
    dom: Dom,
    styles: Styles,
    layouts: Layouts,
    document: NodeId,
}

impl Page {
    fn new(body: &str) -> Self {
        let mut dom = Dom::new();
        let document = dom.create_document("text/html", "about:blank".parse().unwrap(), 0);
        dom.document_mut(document).viewport = Some((800.0, 600.0));
        dom.set_active(document, true);
        dom.parse_html(document, &format!("<!doctype html><body>{body}"), false);
        let mut page = Self { dom, styles: Styles::default(), layouts: Layouts::default(), document };
        page.update();
        page
    }

    fn update(&mut self) {
        self.layouts.update(&mut self.dom, &mut self.styles, self.document);
    }

    fn element(&self, id: &str) -> NodeId {
        self.dom.element_by_id(self.document, id).unwrap()
    }

    fn is_perceivable(&self, id: &str) -> bool {
        self.layouts.geometry(&self.dom, &self.styles).is_perceivable(self.element(id))
    }

    /// Each node's rectangles and scrollable size.
    fn snapshot(&self, layouts: &Layouts) -> Vec<(Vec<Rect>, Option<crate::Size>)> {
        let geometry = layouts.geometry(&self.dom, &self.styles);
        let describe = |node| (geometry.client_rects(node), geometry.scroll_area(node).map(|area| area.content));
        self.dom.descendants(self.document).map(describe).collect()
    }
}

/// A xorshift generator, so that a failing seed can be run again.
struct Chance(u64);

impl Chance {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        choices[(self.0 >> 8) as usize % choices.len()]
    }
}

const TAGS: &[&str] = &["div", "div", "div", "span", "span", "p", "button", "table", "tr", "td", "br", "input", "img"];
const TEXTS: &[&str] =
    &["a", " ", "two words ", " a longer run of words that has to wrap", "unbreakablewordunbreakable"];
#[rustfmt::skip]
const DECLARATIONS: &[&str] = &[
    "", "display:none", "display:contents", "display:flex", "display:flex;flex-direction:column", "display:inline-block",
    "display:flex;align-items:baseline;flex-wrap:wrap", "display:grid;grid-template-columns:auto 1fr", "display:inline",
    "display:table-cell", "float:left", "float:right;width:40px;height:30px", "clear:both", "position:relative;left:5px",
    "position:absolute", "position:absolute;right:10%;top:0", "position:fixed;bottom:0", "position:sticky;top:20px",
    "transform:scale(2)", "overflow:auto;height:40px", "width:50%", "width:90px", "height:50%", "height:70px", "flex:1",
    "margin:10px", "padding:5%", "border:3px solid", "font-size:24px", "white-space:pre", "overflow-wrap:anywhere",
    "text-align:center", "vertical-align:middle", "min-width:max-content", "border-collapse:collapse", "order:1",
    "width:calc(50% + 3px)", "color:red",
];

fn mutate(page: &mut Page, chance: &mut Chance) {
    let (dom, document) = (&mut page.dom, page.document);
    let body = dom.body(document).unwrap();
    let nodes: Vec<NodeId> = dom.inclusive_descendants(body).collect();
    let elements: Vec<NodeId> = nodes.iter().copied().filter(|&node| dom.is_element(node)).collect();
    let (node, element) = (chance.pick(&nodes), chance.pick(&elements));
    let before = dom.first_child(element).filter(|_| chance.pick(&[true, false]));
    match chance.pick(&["element", "element", "text", "text", "style", "style", "style", "move", "edit", "remove"]) {
        "element" => {
            let child = dom.create_html_element(document, chance.pick(TAGS));
            dom.insert(element, child, before);
        }
        "text" => {
            let child = dom.create_text(document, chance.pick(TEXTS));
            dom.insert(element, child, before);
        }
        "style" => {
            dom.set_attribute(element, "style", [chance.pick(DECLARATIONS), chance.pick(DECLARATIONS)].join(";"))
        }
        "move" if !dom.contains(node, element) => {
            dom.remove(node);
            dom.append(element, node);
        }
        "edit" if dom.is_text(node) => dom.set_data(node, chance.pick(TEXTS).to_owned()),
        "remove" if dom.child_count(node) < 2 && node != body => dom.remove(node),
        _ => {}
    }
}

#[test]
fn a_changed_cell_is_laid_out_without_its_table() {
    let rows = "<tr><td>A longer name<td>100".repeat(200);
    let mut page = Page::new(&format!("<table>{rows}<tr><td>Name<td id=sum>0</table>"));
    let (sum, geometry) = (page.element("sum"), page.layouts.geometry(&page.dom, &page.styles));
    assert!(geometry.scroll_area(page.document).is_some());
    let mut moved_by = |text: &str| {
        let before = page.layouts.moved().end();
        page.dom.set_data(page.dom.first_child(sum).unwrap(), text.to_owned());
        page.update();
        page.layouts.moved().since(before).map(<[NodeId]>::to_vec)
    };
    assert_eq!(moved_by("25"), Some(vec![sum]));
    assert_eq!(moved_by("1000"), None, "its column is wider");
}

#[test]
fn incremental_layout_equals_fresh_layout() {
    let row = "<tr><td>a longer run of words that has to wrap<td><b>a</b><td>two words";
    let nested = format!("<table>{row}{row}<tr><td rowspan=2>a<td colspan=2><table>{row}{row}</table>{row}</table>");
    for seed in 1..=80_u64 {
        let mut chance = Chance(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let mut page = Page::new(if seed % 4 == 0 { &nested } else { "" });
        for step in 0..60 {
            for _ in 0..chance.pick(&[1, 1, 2, 5]) {
                mutate(&mut page, &mut chance);
            }
            page.update();
            let mut fresh = Layouts::default();
            fresh.fonts.swap(&page.layouts.fonts);
            fresh.update(&mut page.dom, &mut page.styles, page.document);
            fresh.fonts.swap(&page.layouts.fonts);
            assert_eq!(page.snapshot(&page.layouts), page.snapshot(&fresh), "seed {seed}, step {step}");
        }
    }
}

#[test]
fn a_small_change_lays_out_few_boxes() {
    let rows = "<div style='display:flex'><span>name</span><button>edit</button></div>".repeat(500);
    let mut page = Page::new(&format!("<main style='display:flex'><div>{rows}<p id=note>old</p></div></main>"));
    let (before, note) = (page.layouts.boxes_laid_out(), page.element("note"));

    page.dom.set_attribute(note, "style", "color:red");
    page.update();
    assert_eq!(page.layouts.boxes_laid_out(), before);

    page.dom.set_data(page.dom.first_child(note).unwrap(), "new".to_owned());
    page.update();
    assert!((1..10).contains(&(page.layouts.boxes_laid_out() - before)));
}

#[test]
fn boxes_stop_before_the_stack_does() {
    let check = || {
        let mut page = Page::new("<div id=top></div>");
        let mut deepest = page.element("top");
        for _ in 0..2000 {
            let child = page.dom.create_html_element(page.document, "span");
            page.dom.set_attribute(child, "style", "display:inline-block");
            page.dom.append(deepest, child);
            deepest = child;
        }
        page.update();
        let geometry = page.layouts.geometry(&page.dom, &page.styles);
        assert!(geometry.has_box(page.element("top")) && !geometry.has_box(deepest));
    };
    std::thread::Builder::new().stack_size(32 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn a_word_is_one_em_while_its_ligature_icon_font_loads() {
    let mut page =
        Page::new(r#"<i id=icon style="font: 24px Icons; font-feature-settings: 'liga'"> arrow_drop_down </i>"#);
    let (family, ranges) = ("Icons".into(), vec![(0, 0xff)]);
    let face = crate::WebFace { family, weights: (400.0, 400.0), italic: false, ranges, file: None };
    page.layouts.set_font_faces(page.document, vec![face]);
    page.update();
    assert_eq!(page.layouts.take_wanted_faces(page.document), [0]);
    let rect = page.layouts.geometry(&page.dom, &page.styles).bounding_rect(page.element("icon")).unwrap();
    assert_eq!(rect.size(), crate::Size::new(24.0, 24.0));
}

#[test]
fn only_what_a_person_can_reach_is_perceivable() {
    let mut page = Page::new(
        "<div id=list style='overflow:auto;height:20px'><p id=first>x</p><p id=scrolled style='margin-top:900px'>x</p></div>
         <div style='overflow:hidden;max-height:0'><p id=collapsed>x</p><p id=escapes style='position:absolute'>x</p></div>
         <p id=drawer style='position:fixed;left:100%;width:200px'>x</p>
         <p id=parked style='position:absolute;left:-999px'>x</p>
         <p id=spoken style='position:absolute;clip:rect(0 0 0 0)'>x</p>
         <p id=below style='margin-top:2000px'>x</p>",
    );
    let list = page.element("list");
    assert!(page.layouts.scroll_to(&page.dom, &page.styles, list, Vec2::new(0.0, 400.0)));
    for id in ["first", "scrolled", "escapes", "below"] {
        assert!(page.is_perceivable(id), "{id}");
    }
    for id in ["collapsed", "drawer", "parked", "spoken"] {
        assert!(!page.is_perceivable(id), "{id}");
    }
}
