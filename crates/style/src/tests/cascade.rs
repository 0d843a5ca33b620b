use super::Page;
use crate::{Damage, RuleList, Selectors, line_clamp, skips_contents};

#[test]
fn syntax_that_stylo_lacks_has_its_effect() {
    let cases = [
        ("p::-webkit-scrollbar, p { width: 1px }", "width", "1px"),
        ("p::-moz-focus-inner, p { width: 1px }", "width", "auto"),
        ("p:dir(ltr) { width: 1px } p:dir(rtl) { width: 2px }", "width", "1px"),
        ("@media (prefers-reduced-motion: no-preference) { p { width: 1px } }", "width", "1px"),
        ("@media not (forced-colors: active) { p { width: 1px } }", "width", "1px"),
        ("@media (prefers-reduced-motion) { p { width: 1px } }", "width", "auto"),
        ("@supports (content-visibility: auto) { p { width: 1px } }", "width", "1px"),
        ("body { pointer-events: none } p { pointer-events: all }", "pointer-events", "auto"),
        ("p { scroll-margin: 1px 2px }", "scroll-margin-left", "2px"),
        ("body { resize: both }", "resize", "none"),
        ("p { text-wrap: nowrap }", "white-space", "nowrap"),
        ("body { width: 2px; & p { width: 1px; @media (width > 0) { width: 3px } } }", "width", "3px"),
        ("@layer a, b; @layer b { p { width: 1px } } @layer a { p { width: 2px } }", "width", "1px"),
        ("@scope (body) { p { width: 1px } }", "width", "1px"),
    ];
    for (css, property, expected) in cases {
        assert_eq!(Page::new(css, "<p>").value("p", property), expected, "{css}");
    }
}

#[test]
fn layout_reads_the_extensions_it_needs() {
    let page =
        Page::new("p { content-visibility: hidden; -webkit-line-clamp: 2; -webkit-box-orient: vertical }", "<p><b>");
    let read =
        |selector| page.styles.computed(page.find(selector)).map(|style| (skips_contents(style), line_clamp(style)));
    assert_eq!((read("p"), read("b")), (Some((true, Some(2))), Some((false, None))));
}

#[test]
fn container_queries_follow_the_reported_size() {
    let mut page =
        Page::new("div { container: a / inline-size } @container a (width > 50px) { p { width: 10cqw } }", "<div><p>");
    let container = page.find("div");
    assert_eq!(page.styles.containers(page.document), [container]);
    for (size, expected) in [(100.0, "10px"), (40.0, "auto")] {
        assert!(page.styles.set_container_size(&page.dom, container, size, 0.0));
        assert_eq!(page.value("p", "width"), expected);
    }
}

#[test]
fn container_units_mix_with_variables() {
    let sheet = "div { container-type: size } p { --n: 2; width: min(100cqw - 20px, (10cqh - 5px) * var(--n)) }";
    let mut page = Page::new(sheet, "<div><p>");
    let container = page.find("div");
    assert_eq!(page.styles.containers(page.document), [container]);
    page.styles.set_container_size(&page.dom, container, 100.0, 200.0);
    assert_eq!(page.value("p", "width"), "30px");
}

#[test]
fn damage_names_only_the_elements_that_changed() {
    let mut page =
        Page::new(".faint { opacity: 0.5 } .wide { width: 9px } .gone { display: none }", "<p><b></b></p><p></p>");
    let element = page.find("p");
    for (class, damage) in [("faint", Damage::Paint), ("wide", Damage::Layout), ("gone", Damage::Boxes)] {
        page.dom.set_attribute(element, "class", class);
        page.update();
        assert_eq!(page.styles.take_damage(page.document), [(element, damage)]);
    }
    assert!(page.styles.computed(page.find("b")).is_none());
}

#[test]
fn inserting_a_rule_restyles_only_what_it_matches() {
    let mut page = Page::new("p { color: red }", "<p class=a></p><p id=other></p>");
    page.styles.sheets.insert_rule(RuleList::Sheet(page.sheet), "b { width: 1px }", 1).unwrap();
    page.update();
    let before = page.styles.computed(page.find("#other")).cloned().unwrap();
    for index in [2, 0] {
        page.styles.sheets.insert_rule(RuleList::Sheet(page.sheet), ".a { width: 1px }", index).unwrap();
        assert_eq!(page.value(".a", "width"), "1px");
        assert!(crate::Arc::ptr_eq(&before, page.styles.computed(page.find("#other")).unwrap()));
    }
}

#[test]
fn a_transition_is_sampled_lazily_and_announces_its_end() {
    let mut page = Page::new("p { width: 0; transition: width 1s linear }", "<p>");
    page.dom.set_attribute(page.find("p"), "style", "width: 100px");
    let events = |page: &mut Page| -> Vec<_> {
        page.styles.animations.take_events(page.document).iter().map(|event| event.event_type).collect()
    };
    assert_eq!(page.value("p", "width"), "0px");
    assert_eq!(events(&mut page), ["transitionrun", "transitionstart"]);
    assert_eq!(page.styles.animations.frames_due(page.document), [200.0]);
    for (time, width) in [(0.25, "25px"), (1.0, "100px")] {
        page.styles.set_time(time);
        assert_eq!(page.value("p", "width"), width);
    }
    assert_eq!(events(&mut page), ["transitionend"]);
    assert!(page.styles.animations.frames_due(page.document).is_empty());
}

#[test]
fn unknown_rules_are_recorded() {
    let css = "p:unheard-of { color: red } p::-moz-focus-inner { color: red } @media all { p { top: up; *zoom: 1 } }";
    let dropped = Page::new(css, "").styles.sheets.take_dropped();
    assert_eq!(dropped.iter().map(|dropped| &dropped.text).collect::<Vec<_>>(), ["p:unheard-of", "top: up"]);
}

#[test]
fn invalid_selectors_are_refused() {
    for text in ["", "p >", ":contains(a)", "[a=]", "p:eq(0)", "é:"] {
        assert!(Selectors::parse(text).is_none(), "{text}");
    }
}
