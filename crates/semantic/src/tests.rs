//! Questions put to real styles and layout, without script.

mod changes;
mod properties;

use surefoot_dom::{AriaSource, AriaValue, Dom, NodeId, local_name};
use surefoot_layout::Layouts;
use surefoot_protocol::{Element, Kind, Locator, Position, Purpose, Reply, Scope, Target};
use surefoot_style::Styles;

use crate::{Aim, Page, Rendering, Semantics};

struct Tab {
    dom: Dom,
    styles: Styles,
    layouts: Layouts,
    semantics: Semantics,
    document: NodeId,
}

impl Tab {
    fn open(body: &str) -> Self {
        let mut dom = Dom::new();
        let document = dom.create_document("text/html", "http://app.test/".parse().unwrap(), 0);
        dom.document_mut(document).viewport = Some((800.0, 600.0));
        dom.set_active(document, true);
        dom.parse_html(document, &format!("<!doctype html><body>{body}"), true);
        let mut styles = Styles::default();
        for owner in dom.descendants(document).filter(|&node| dom.is_html(node, &local_name!("style"))) {
            let sheet = styles.sheets.create(&dom, document, dom.child_text(owner), None);
            styles.sheets.set_owned(&dom, owner, Some(sheet));
        }
        Self { dom, styles, layouts: Layouts::default(), semantics: Semantics::default(), document }
    }

    fn page(&mut self) -> Page<'_> {
        self.layouts.update(&mut self.dom, &mut self.styles, self.document);
        self.semantics.update(&mut self.dom);
        self.semantics.page(Rendering::new(&self.dom, &self.styles, &self.layouts), self.document)
    }

    fn node(&self, id: &str) -> NodeId {
        self.dom.element_by_id(self.document, id).unwrap()
    }

    fn set_content(&mut self, id: &str, markup: &str) {
        let parent = self.node(id);
        while let Some(child) = self.dom.first_child(parent) {
            self.dom.remove(child);
        }
        let fragment = self.dom.parse_fragment(parent, markup, Default::default()).unwrap();
        while let Some(child) = self.dom.first_child(fragment) {
            self.dom.remove(child);
            self.dom.append(parent, child);
        }
    }

    fn find(&mut self, target: &Target, purpose: Purpose) -> Element {
        match self.page().find(target, purpose) {
            Reply::Found(element) => *element,
            other => panic!("{target:?} gave {other:?}"),
        }
    }

    fn it(&mut self) -> Element {
        self.find(&Target { locator: Locator::Css("#it".into()), ..named("") }, Purpose::Read)
    }

    /// The `id` attribute of what is found, or what kind of reply there was instead.
    fn answer(&mut self, target: &Target, purpose: Purpose) -> String {
        let page = self.page();
        match page.find(target, purpose) {
            Reply::Found(found) => page.dom.attr(page.element(found.id).unwrap(), "id").unwrap_or("?").to_owned(),
            Reply::Ambiguous(all) => format!("{} equal", all.len()),
            Reply::Missing { nearest } => format!("missing: {}", nearest.join("; ")),
            other => format!("{other:?}"),
        }
    }
}

fn named(name: &str) -> Target {
    Target { locator: Locator::Name(name.into()), kind: None, position: None, scopes: Vec::new() }
}

fn in_row(name: &str, row: &str) -> Target {
    Target { scopes: vec![Scope::RowContaining(row.into())], ..named(name) }
}

#[test]
fn roles_and_names() {
    for (markup, role, name) in [
        ("<a id=it href=/>Read <b>more</b></a>", "link", "Read more"),
        ("<a id=it>Read</a>", "generic", ""),
        ("<a id=it onclick=read()>Read</a>", "link", "Read"),
        ("<button id=it>a<img alt=b>c<i title=d></i><img alt='' title=e></button>", "button", "a b c"),
        ("<button id=it>a<i style='visibility: hidden'>b<b style='visibility: visible'>c</button>", "button", "ac"),
        ("<ul role=menu><li id=it role=menuitem>File<ul role=menu><li role=menuitem>New", "menuitem", "File"),
        ("<label>Send <input id=it type=button value=Go></label>", "button", "Send"),
        ("<label for=it hidden>Day</label><input id=it type=date placeholder=When>", "textbox", ""),
        ("<input id=it list=absent aria-placeholder=City>", "textbox", "City"),
        ("<button id=it><div>A</div><div>B</div><i aria-hidden=true>C</i><i hidden>D</i></button>", "button", "A B"),
        ("<button id=it title=Close><svg width=9 height=9></svg></button>", "button", "Close"),
        ("<button id=it><img alt=Print width=9 height=9></button>", "button", "Print"),
        ("<button id=it aria-labelledby='it of'>Delete</button><p id=of hidden>a.txt", "button", "Delete a.txt"),
        ("<label>Repeat <input id=it type=checkbox> <input value=3> times</label>", "checkbox", "Repeat 3 times"),
        ("<label for=it>Plan</label><select id=it><option>Free</select>", "combobox", "Plan"),
        ("<input id=it type=search placeholder=Find>", "searchbox", "Find"),
        ("<select id=it multiple size=0 title=Tags></select>", "listbox", "Tags"),
        ("<input id=it type=submit>", "button", "Submit"),
        ("<fieldset id=it><legend>Size</legend></fieldset>", "group", "Size"),
        ("<table><tr><th id=it>Ada<td>1</table>", "rowheader", "Ada"),
        ("<style>#it::before { content: '★' / 'Top '; }</style><h2 id=it>Pick</h2>", "heading", "Top Pick"),
        ("<button id=it aria-owns='c b'><i id=b>B</i>A</button><p id=c>C", "button", "A C B"),
        ("<button id=it>A<i id=b>B</i></button><p aria-owns=b>", "button", "A"),
        ("<p id=b>B<button id=it aria-owns=b>A</button>", "button", "A"),
        (
            "<b id=b role=combobox aria-owns=it>Low</b><p id=it role=listbox aria-labelledby=b>Low High",
            "listbox",
            "Low",
        ),
        ("<p id=it role=textbox title=Oslo>Oslo", "textbox", ""),
        ("<p inert><i id=b>Room</i></p><input id=it aria-labelledby=b>", "textbox", ""),
        ("<a id=it href=/><x-time title=Noon><i aria-hidden=true>12</i></x-time></a>", "link", "Noon"),
        ("<button id=it><svg width=20 height=20><text y=9>42</text></svg></button>", "button", "42"),
        ("<a id=it href=/><details><summary>More</summary>Less</details></a>", "link", "More"),
        ("<p id=it role='nonsense tab'><template shadowrootmode=open>In<slot></slot></template>box", "tab", "Inbox"),
    ] {
        let element = Tab::open(markup).it();
        assert_eq!((&*element.role, &*element.name), (role, name), "{markup}");
    }
}

#[test]
fn aria_that_script_sets_counts_unless_an_attribute_overrides_it() {
    let mut tab = Tab::open("<x-toggle id=it>On</x-toggle><p id=label>Wi-Fi");
    let (it, label) = (tab.node("it"), tab.node("label"));
    assert_eq!(tab.it().role, "generic");
    for (attribute, text) in [("role", "switch"), ("aria-checked", "true"), ("aria-label", "Radio")] {
        tab.dom.set_aria(it, attribute, AriaSource::Internals, Some(AriaValue::Text(text.into())));
    }
    let toggle = tab.it();
    assert_eq!((&*toggle.role, &*toggle.name, toggle.states.checked), ("switch", "Radio", Some(true)));
    tab.dom.set_attribute(it, "aria-label", "Network");
    assert_eq!(tab.it().name, "Network");
    tab.dom.set_aria(it, "aria-labelledby", AriaSource::Element, Some(AriaValue::Elements(vec![label])));
    tab.dom.set_attribute(it, "aria-labelledby", "");
    assert_eq!(tab.it().name, "Wi-Fi");
    tab.dom.remove(label);
    assert_eq!(tab.it().name, "Network");
}

#[test]
fn what_holds_the_focus_keeps_its_roles() {
    let mut tab = Tab::open("<div aria-hidden=true><input id=field><button id=it>Save</button></div>");
    let save = Target { kind: Some(Kind::Button), ..named("Save") };
    assert!(!tab.page().sees(&save));
    tab.dom.set_focused(tab.document, Some(tab.node("field")));
    assert!(tab.page().sees(&save));
}

#[test]
fn a_kind_is_found_without_a_name_or_content_of_its_own() {
    for (kind, markup) in [
        (Kind::Button, "<button id=it><i title=Save></i></button>"),
        (Kind::Link, "<a id=it href=/><article>Save</article></a>"),
        (Kind::Link, "<a id=it onclick=save()>Save</a>"),
        (Kind::Link, "<a onclick=save()>Save</a> <a id=it href=/>Save</a>"),
        (Kind::Field, "<div id=it contenteditable aria-label=Save></div>"),
        (Kind::Field, "<label for=it hidden>Save</label><input id=it>"),
    ] {
        let target = Target { kind: Some(kind), ..named("Save") };
        assert_eq!(Tab::open(markup).answer(&target, Purpose::Click), "it", "{markup}");
    }
}

#[test]
fn a_click_chooses_between_candidates() {
    for (markup, expected) in [
        ("<h1>Save</h1><button id=it>Save</button>", "it"),
        ("<button>Save all</button><span id=it>Save</span>", "it"),
        ("<p>Then <i></i> <span id=it>Save</span> it<p>Save it", "it"),
        ("<input aria-label=Save><button id=it>Save</button>", "it"),
        ("<button>Save</button><div role=dialog aria-modal=true><button id=it>Save</button>", "it"),
        ("<button disabled>Save</button><button id=it>Save</button>", "it"),
        ("<button style='opacity: 0'>Save</button><button id=it>Save</button>", "it"),
        ("<div role=button><button id=it>Save</button></div>", "it"),
        ("<button>Save</button><a href=/>Save</a>", "2 equal"),
        (
            "<button>Save</button><div role=dialog style='position: fixed; inset: 0'><button id=it>Save it</button>",
            "it",
        ),
        ("<button style='display: none'>Save</button>", "missing: the text \"Save\": it is not displayed"),
        (
            "<div style='height: 0; overflow: hidden'><button>Save</button>",
            "missing: the \"Save\" button: it is clipped away",
        ),
        ("<button>Saev</button><button>Sav</button>", "missing: the \"Sav\" button: its words differ"),
    ] {
        assert_eq!(Tab::open(markup).answer(&named("Save"), Purpose::Click), expected, "{markup}");
    }
}

#[test]
fn what_is_seen() {
    for (markup, seen) in [
        ("<p style='margin-top: 3000px'>Hello", true),
        ("<p aria-hidden=true>Hello", true),
        ("<p style='display: contents'>Hel<b>lo</b>", true),
        ("<div style='height: 20px; overflow: auto'><p style='margin-top: 300px'>Hello", true),
        ("<div style='height: 20px; overflow: hidden'><p style='margin-top: 300px'>Hello", false),
        ("<p style='position: absolute; left: -9999px'>Hello", false),
        ("<p style='position: absolute; width: 1px; height: 1px; overflow: hidden'>Hello", false),
        ("<p style='color: transparent'>Hello", false),
        ("<p style='font-size: 0'>Hello", false),
        ("<details><summary>More</summary>Hello</details>", false),
        ("<input value=Hello>", false),
    ] {
        assert_eq!(Tab::open(markup).page().sees(&named("Hello")), seen, "{markup}");
    }
}

#[test]
fn a_hidden_field_counts_only_if_something_draws_it() {
    let field = "<input aria-label=Code style='position: absolute; left: 0; opacity: 0'>";
    for (markup, seen) in [
        (format!("<div style='position: relative'>{field}<div>_ _ _ _</div></div>"), true),
        (format!("<div style='position: relative'>{field}<button>Send</button></div>"), false),
        ("<div><b>More</b><div style='height: 0; overflow: hidden'><input aria-label=Code></div></div>".into(), false),
        ("<div><b>Name</b><input aria-label=Code style='position: absolute; left: -999px'></div>".into(), false),
    ] {
        assert_eq!(
            Tab::open(&markup).page().sees(&Target { kind: Some(Kind::Field), ..named("Code") }),
            seen,
            "{markup}"
        );
    }
}

#[test]
fn a_label_takes_the_clicks_for_its_hidden_button_and_its_text() {
    let mut tab = Tab::open(
        "<label><b style='pointer-events: none'>Pick a size</b>\
         <button aria-label=Size style='position: absolute; clip: rect(0 0 0 0)'></button></label>",
    );
    for (name, purpose) in [("Size", Purpose::Select), ("Pick a size", Purpose::Click)] {
        let id = tab.find(&named(name), purpose).id;
        assert!(matches!(tab.page().aim(id), Aim::At(_)), "{name}");
    }
}

#[test]
fn a_word_drawn_as_an_icon_is_no_part_of_a_name() {
    let mut tab =
        Tab::open("<button>Add all</button><button id=it><i style='font-family: Material Icons'>plus</i> Add</button>");
    assert_eq!(tab.answer(&Target { kind: Some(Kind::Button), ..named("Add") }, Purpose::Click), "it");
}

#[test]
fn positions_count_whole_matches_if_there_are_enough() {
    let mut tab = Tab::open("<button id=a>Edit all</button><button id=b>Edit</button><button id=c>Edit</button>");
    for (position, expected) in
        [(Position::Nth(0), "b"), (Position::Nth(1), "c"), (Position::Nth(2), "c"), (Position::Last, "c")]
    {
        let target = Target { kind: Some(Kind::Button), position: Some(position), ..named("Edit") };
        assert_eq!(tab.answer(&target, Purpose::Click), expected);
    }
}

#[test]
fn a_kept_name_follows_text_and_style() {
    let mut tab =
        Tab::open("<style>.short b { display: none }</style><p id=around><a id=it href=/>Add <b id=what>user</b></a>");
    assert_eq!(tab.it().name, "Add user");
    tab.set_content("what", "team");
    assert_eq!(tab.it().name, "Add team");
    tab.dom.set_attribute(tab.node("around"), "class", "short");
    assert_eq!(tab.it().name, "Add");
}

#[test]
fn an_id_survives_a_remount_and_never_moves_to_another_row() {
    let rows = |names: &[&str]| {
        names.iter().map(|name| format!("<li><b id={name}>{name}</b> <button>Edit</button>")).collect::<String>()
    };
    let mut tab = Tab::open(&format!("<ul id=list>{}</ul>", rows(&["Acme", "Globex"])));
    let [acme, globex] = ["Acme", "Globex"].map(|row| tab.find(&in_row("Edit", row), Purpose::Click).id);
    tab.set_content("list", &rows(&["Globex"]));
    assert_eq!(tab.page().aim(acme), Aim::Refused("it is no longer on the page".into()));
    assert!(matches!(tab.page().aim(globex), Aim::At(_)));
    assert_eq!(tab.find(&in_row("Edit", "Globex"), Purpose::Click).id, globex);
    tab.set_content("Globex", "Initech");
    assert_eq!(tab.page().aim(globex), Aim::Refused("it now belongs to another row".into()));
}

#[test]
fn a_snapshot_scores_controls_and_hides_passwords() {
    let mut tab = Tab::open(
        "<form aria-label=Login><p>Welcome <b>back</b></p><input type=password aria-label=Key value=abc>\
         <button disabled>Go</button></form><p hidden>Secret</p><div style='cursor: pointer'>Help</div>",
    );
    let nodes = tab.page().snapshot(true).nodes;
    let listed: Vec<_> =
        nodes.iter().map(|node| (&*node.role, &*node.name, node.actionability.as_ref().map(|it| it.score))).collect();
    let expected = [
        ("form", "Login", None),
        ("paragraph", "Welcome back", None),
        ("textbox", "Key", Some(100)),
        ("button", "Go", Some(0)),
        ("generic", "Help", Some(70)),
    ];
    assert_eq!(listed, expected);
    assert_eq!((nodes[2].parent, nodes[2].value.as_deref()), (Some(nodes[0].id), Some("•••")));
}

#[test]
fn a_list_with_no_size_is_not_seen_through_its_options() {
    let mut tab = Tab::open("<select style='width:0;height:0;padding:0;border:0'><option>Red</select>");
    let survey = tab.page().survey();
    assert_ne!(survey.iter().find(|it| it.path.ends_with("select")).unwrap().sight, "it is visible");
}

#[test]
fn a_row_loses_its_name_when_its_table_becomes_presentational() {
    let mut tab = Tab::open("<table id=table><tr><td>Key</table>");
    let name = |tab: &mut Tab| tab.page().survey().into_iter().find(|it| it.path.ends_with("/tr")).unwrap().name;
    assert_eq!(name(&mut tab), "Key");
    let table = tab.node("table");
    tab.dom.set_attribute(table, "role", "presentation");
    assert_eq!(name(&mut tab), "");
}
