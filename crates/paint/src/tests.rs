//! Small pages, and the colours of chosen pixels.

use kurbo::Rect;
use surefoot_dom::Dom;
use surefoot_layout::Layouts;
use surefoot_style::Styles;

use crate::{Pixels, Subject, paint};

const WHITE: u32 = 0xffffff;
const RED: u32 = 0xff0000;
const BLUE: u32 = 0x0000ff;

fn picture_hiding(body: &str, secrets: &[String]) -> Pixels {
    let (mut dom, mut styles, mut layouts) = (Dom::new(), Styles::default(), Layouts::default());
    let document = dom.create_document("text/html", "http://localhost/".parse().unwrap(), 0);
    dom.document_mut(document).viewport = Some((200.0, 100.0));
    dom.set_active(document, true);
    dom.parse_html(document, &format!("<!doctype html><body style='margin: 0; font: 16px monospace'>{body}"), false);
    layouts.update(&mut dom, &mut styles, document);
    let (contents, files) = Default::default();
    let subject = Subject {
        dom: &dom,
        styles: &styles,
        layouts: &layouts,
        document,
        contents: &contents,
        files: &files,
        secrets,
        sensitive: &[],
    };
    paint(&subject, Rect::new(0.0, 0.0, 200.0, 100.0), 1.0).unwrap()
}

fn picture(body: &str) -> Pixels {
    picture_hiding(body, &[])
}

/// A box of 100 by 50 pixels.
fn block(style: &str, inside: &str) -> String {
    format!("<div style=\"width: 100px; height: 50px; {style}\">{inside}</div>")
}

#[track_caller]
fn expect(body: &str, pixels: &[(usize, usize, u32)]) {
    let picture = picture(body);
    for &(x, y, wanted) in pixels {
        let got = &picture.data[(y * 200 + x) * 4..][..3];
        let is_near = got.iter().zip(&wanted.to_be_bytes()[1..]).all(|(got, wanted)| got.abs_diff(*wanted) <= 8);
        assert!(is_near, "({x}, {y}) is {got:02x?}, not {wanted:06x}, in {body}");
    }
}

#[test]
fn boxes_have_their_backgrounds_borders_shadows_and_outlines() {
    expect(&block("background: red; border-radius: 20px", ""), &[(1, 1, WHITE), (50, 25, RED), (101, 25, WHITE)]);
    expect(&block("border: 4px solid red; border-left-color: blue", ""), &[(50, 1, RED), (1, 25, BLUE), (9, 9, WHITE)]);
    expect(&block("background: linear-gradient(to right, red 50%, blue 50%)", ""), &[(40, 9, RED), (60, 9, BLUE)]);
    expect(&block("background: linear-gradient(90deg, red, transparent)", ""), &[(50, 9, 0xff8080)]);
    expect(&block("background: radial-gradient(red 20%, blue 21%)", ""), &[(50, 25, RED), (5, 5, BLUE)]);
    expect(&block("background: conic-gradient(red 25%, blue 0)", ""), &[(70, 5, RED), (30, 5, BLUE), (70, 45, BLUE)]);
    expect(&block("box-shadow: 10px 10px blue, inset 5px 0 red", ""), &[(105, 55, BLUE), (50, 25, WHITE), (2, 9, RED)]);
    expect(&block("outline: 2px solid red; outline-offset: 3px", ""), &[(101, 25, WHITE), (104, 25, RED)]);
}

#[test]
fn effects_apply_to_a_box_with_all_that_is_in_it() {
    let red = block("background: red", "");
    expect(&block("opacity: 0.5; background: blue", &red), &[(50, 25, 0xff8080)]);
    expect(&block("transform: translate(100px) scale(0.5)", &red), &[(50, 25, WHITE), (150, 25, RED), (110, 5, WHITE)]);
    expect(&block("filter: invert(1)", &red), &[(50, 25, 0x00ffff)]);
    expect(&block("mask: linear-gradient(90deg, black 50%, transparent 0)", &red), &[(40, 9, RED), (60, 9, WHITE)]);
    expect(&block("clip-path: circle(10px)", &red), &[(50, 25, RED), (65, 25, WHITE)]);
    expect(&block("visibility: hidden", &red), &[(50, 25, WHITE)]);
}

#[test]
fn stacking_and_clipping_follow_the_containing_block() {
    let over = |style| block(&format!("position: absolute; top: 0; background: blue; {style}"), "");
    let red = block("background: red", "");
    expect(&(over("") + &red), &[(50, 25, BLUE)]);
    expect(&(over("z-index: -1") + &red), &[(50, 25, RED)]);
    expect(&block("overflow: hidden; width: 20px", &over("")), &[(50, 25, BLUE)]);
    expect(&block("overflow: hidden; width: 20px; position: relative", &over("")), &[(10, 25, BLUE), (50, 25, WHITE)]);
}

#[test]
fn drawings_take_their_colours_from_the_page() {
    let sprite = "<svg style='display: none'><symbol id=dot viewBox='0 0 2 2'><rect width=1 height=2 /></symbol></svg>";
    let icon = "<svg width=40 height=40 style='color: red; fill: currentColor'><use href='#dot' /></svg>";
    expect(&format!("{sprite}{icon}"), &[(10, 20, RED), (30, 20, WHITE)]);
    let file = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 1'%3E%3Crect width='1' \
                height='1'/%3E%3C/svg%3E";
    expect(&block(&format!("background: blue; mask: url(&quot;{file}&quot;)"), ""), &[(25, 25, BLUE), (75, 25, WHITE)]);
}

#[test]
fn text_controls_and_markers_show_their_state() {
    for (one, other) in [
        ("Save", "Sale"),
        ("Save", "<u>Save</u>"),
        ("<input value=a>", "<input value=b>"),
        ("<input placeholder=a>", "<input>"),
        ("<input type=checkbox checked>", "<input type=checkbox>"),
        ("<select><option>a<option>b</select>", "<select><option>a<option selected>b</select>"),
        ("<ol><li>a</ol>", "<ol start=2><li>a</ol>"),
        ("<svg><text y=20>a</text></svg>", "<svg><text y=20>b</text></svg>"),
    ] {
        assert!(picture(one).data != picture(other).data, "{one} looks like {other}");
    }
}

#[test]
fn a_picture_is_the_same_whatever_the_secret() {
    for page in [
        "Key: {}{}.",
        "<b>{}</b><i style='text-transform: uppercase'>{}</i>",
        "<p style='width: 0'>{}<wbr>{}</p>",
        "<p style='width: 60px; overflow: hidden; text-overflow: ellipsis; text-shadow: 0 20px red'>{}{}</p>",
        "<input style='font: inherit' value='{}{}'><input style='font: inherit' placeholder='{}{}'>",
        "<textarea>{}{}</textarea><select style='font: inherit'><option>{}{}</select>",
        "<svg><text y=20>{}<tspan>{}</tspan></text></svg>",
        "<img alt='{}{}'>",
    ] {
        let [one, other] = ["abcd", "wxyz"].map(|half| (page.replace("{}", half), [half.repeat(2)]));
        assert!(picture(&one.0).data != picture(&other.0).data, "{page} shows nothing");
        assert!(picture_hiding(&one.0, &one.1).data == picture_hiding(&other.0, &other.1).data, "{page} shows it");
    }
    assert!(picture("<input type=password value=1>").data == picture("<input type=password value=234>").data);
}

#[test]
fn extreme_values_are_painted_without_a_panic() {
    for style in [
        "transform: scale(0); background: red; overflow: hidden; box-shadow: 0 0 4px red",
        "transform: scale(1e30) rotate(1deg); border: 1px dashed; overflow: hidden; filter: blur(1px)",
        "width: 1e9px; height: 1e9px; border: 1px dotted; background: radial-gradient(red, blue) 0 0 / 0.001px",
        "box-shadow: 0 0 1e9px 1e9px red, inset 0 0 1e9px -1e9px blue; filter: blur(1e9px); border-radius: 1e9px",
        "font-size: 1e6px; text-decoration: underline wavy; text-shadow: 0 0 1e6px; clip-path: polygon(0 0)",
        "width: 0; height: 0; background: repeating-linear-gradient(red 0, blue 0); outline: 1px double",
    ] {
        assert_eq!(picture(&block(style, "a<input><svg></svg>")).data.len(), 200 * 100 * 4);
    }
}
