use super::new_document;
use crate::{DocumentParser, Effect, Pause};

#[test]
fn html_is_repaired_and_serialized() {
    for (markup, expected) in [
        ("<b>1<p>2</b>3", "<b>1</b><p><b>2</b>3</p>"),
        ("<table>x<tr><td>&nbsp;", "x<table><tbody><tr><td>&nbsp;</td></tr></tbody></table>"),
        ("<template><td>a</template><br>", "<template><td>a</td></template><br>"),
        (
            "<svg xmlns=s viewbox=1><a xlink:href='\"'/>",
            r#"<svg xmlns="s" viewBox="1"><a xlink:href="&quot;"></a></svg>"#,
        ),
        ("<div><template shadowrootmode=open>in</template>out", "<div>out</div>"),
    ] {
        let (mut dom, document) = new_document("text/html");
        dom.parse_html(document, &format!("<body>{markup}"), true);
        assert_eq!(dom.inner_markup(dom.body(document).unwrap()), expected);
    }
}

#[test]
fn nested_writes_land_at_their_own_insertion_points() {
    let (mut dom, document) = new_document("text/html");
    let mut parser = DocumentParser::new(&dom, document, true, true);
    parser.push("<body>1<script></script>7");
    assert!(matches!(parser.run(&mut dom, false), Some(Pause::Script(_))));
    parser.write("2<script></script>4<script src=blocking></script>5".into());
    assert!(parser.run(&mut dom, true).is_some());
    parser.write("3".into());
    assert_eq!(parser.run(&mut dom, true), None);
    assert_eq!(dom.text_content(document), "123");
    assert!(parser.run(&mut dom, true).is_some());
    parser.write("6".into());
    parser.write("+".into());
    assert_eq!(parser.run(&mut dom, true), None);
    assert_eq!(parser.run(&mut dom, false), None);
    parser.end(&mut dom);
    assert_eq!(dom.text_content(document), "1234+567");
}

#[test]
fn elements_finish_in_the_order_of_their_end_tags() {
    let (mut dom, document) = new_document("text/html");
    dom.watch_tag("div");
    dom.parse_html(document, "<div id=c><div id=a></div><div id=b></div></div><div id=d>", false);
    let parsed = dom.take_effects().into_iter().filter_map(|effect| match effect {
        Effect::Parsed(node) => dom.attr(node, "id"),
        _ => None,
    });
    assert_eq!(parsed.collect::<String>(), "abcd");
}

#[test]
fn an_open_element_that_script_removed_is_not_freed() {
    let (mut dom, document) = new_document("text/html");
    let mut parser = DocumentParser::new(&dom, document, true, true);
    parser.push("<div id=open><script></script>late");
    parser.run(&mut dom, false);
    let div = dom.element_by_id(document, "open").unwrap();
    dom.remove(div);
    dom.free_trees([div]);
    parser.run(&mut dom, false);
    parser.end(&mut dom);
    assert_eq!(dom.text_content(div), "late");
    dom.free_trees([div]);
    assert!(!dom.is_alive(div));
}

#[test]
fn deep_markup_is_flattened() {
    let (mut dom, document) = new_document("text/html");
    dom.parse_html(document, &"<span>".repeat(700), false);
    assert_eq!(dom.descendants(document).map(|node| dom.ancestors(node).count()).max(), Some(512));
}

#[test]
fn xml_round_trips() {
    let source = r#"<!DOCTYPE r SYSTEM "s"><r xmlns="u" xmlns:p="v"><p:a p:b="&lt;"/><![CDATA[<]]><?t d?><!--c--></r>"#;
    let (mut dom, document) = new_document("application/xml");
    dom.parse_xml(document, None, source).unwrap();
    assert_eq!(dom.serialize_xml(document), source);
}

#[test]
fn malformed_xml_is_refused() {
    for source in ["", "text", "<a>", "<a></b>", "<a/><b/>", "<a b=c/>", "<a b='' b=''/>", "<p:a/>", "<a>&x;</a>"] {
        let (mut dom, document) = new_document("application/xml");
        assert!(dom.parse_xml(document, None, source).is_err(), "{source}");
    }
}
