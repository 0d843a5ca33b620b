//! Seeded changes to a page: what is kept between questions must never show in an answer.

use fastrand::Rng;
use surefoot_dom::{ElementState, NodeId};
use surefoot_protocol::{Purpose, SemanticId, SemanticNode, Surveyed};

use super::{Tab, in_row};

const PAGE: &str = "<style>
    .gone { display: none } .hides b { display: none } .veil { visibility: hidden } .veil i { visibility: visible }
    .star::before { content: '★' attr(title) } .loud { text-transform: uppercase } .hand { cursor: pointer }
    .block, .block + span { display: block } .faint { opacity: 0 } .shut { height: 0; overflow: hidden }
    .cover { position: fixed; inset: 0 } :checked + span, label:hover b { display: none } a:has(> .loud) { order: 1 }
    </style><main id=main><label for=x>Name <b>now</b></label><input id=x><ul><li>One <button>Edit</button></ul></main>";
const PARTS: [&str; 20] = [
    "<button>Save <b>all</b></button>",
    "<a href=/><span>Read</span> <i>more</i></a>",
    "<label>Agree <input type=checkbox><span>no</span></label>",
    "<label for=y>Town</label>",
    "<input placeholder=Search>",
    "<select><option>Red<option>Blue</select>",
    "<h2>Title</h2>",
    "<img alt=Logo width=9 height=9>",
    "<ul><li>Two <button>Edit</button></ul>",
    "<table><caption>Sums</caption><tr><th>Key<td>1</table>",
    "<fieldset><legend>Size</legend><input type=radio></fieldset>",
    "<details><summary>More</summary>Less</details>",
    "<dialog open>Sure?</dialog>",
    "<section><header>Top</header></section>",
    "<svg width=9 height=9><title>Icon</title></svg>",
    "<div></div>",
    "<span>word</span>",
    "<slot></slot>",
    "text",
    " ",
];
const ATTRIBUTES: [(&str, &[&str]); 19] = [
    ("class", &["gone", "hides", "veil", "star", "loud", "hand", "block", "faint", "shut", "cover"]),
    ("class", &["hides", "star", "block"]),
    ("id", &["x", "y"]),
    ("for", &["x", "y"]),
    ("role", &["button", "link", "dialog", "row", "group", "presentation", "textbox", "menu"]),
    ("aria-label", &["Close", ""]),
    ("aria-labelledby", &["x", "y", "x y"]),
    ("aria-owns", &["x", "y"]),
    ("aria-hidden", &["true", "false"]),
    ("aria-disabled", &["true"]),
    ("aria-expanded", &["true", "false"]),
    ("title", &["Tip"]),
    ("alt", &["", "Photo"]),
    ("type", &["text", "submit", "checkbox", "hidden"]),
    ("value", &["7"]),
    ("hidden", &[""]),
    ("inert", &[""]),
    ("open", &[""]),
    ("slot", &["other"]),
];

fn pick<T: Copy>(chance: &mut Rng, choices: &[T]) -> T {
    choices[chance.usize(..choices.len())]
}

/// Also changes what it has taken out of the page, and puts it back.
fn change(tab: &mut Tab, chance: &mut Rng, nodes: &mut Vec<NodeId>) {
    let dom = &mut tab.dom;
    let elements: Vec<_> = nodes.iter().copied().filter(|&node| dom.is_element(node)).collect();
    let (node, element) = (pick(chance, &nodes[1..]), pick(chance, &elements));
    let (name, values) = pick(chance, &ATTRIBUTES);
    match chance.u8(..16) {
        0..3 => {
            let part = dom.parse_fragment(nodes[0], pick(chance, &PARTS), Default::default()).unwrap();
            nodes.extend(dom.descendants(part));
            let parent = dom.shadow_root(element).filter(|_| chance.bool()).unwrap_or(element);
            dom.pre_insert(parent, part, dom.first_child(parent).filter(|_| chance.bool())).unwrap();
        }
        3 => dom.remove(node),
        4 | 5 => drop(dom.pre_insert(element, node, None)),
        6 if dom.is_text(node) => dom.set_data(node, pick(chance, &["", "new", "Other words"]).to_owned()),
        7 | 8 => dom.remove_attribute(element, &name.into()),
        9 => dom.set_state(element, pick(chance, &[ElementState::CHECKED, ElementState::HOVER]), chance.bool()),
        10 if dom.is_connected(element) => dom.set_focused(tab.document, Some(element)),
        11 if element != nodes[0] && chance.bool() => drop(dom.attach_shadow(element, Default::default())),
        _ if element != nodes[0] => dom.set_attribute(element, name, pick(chance, values)),
        _ => {}
    }
}

/// Ids depend on a page's past, so positions stand in for them.
fn reading(tab: &mut Tab) -> (Vec<SemanticNode>, Vec<Surveyed>) {
    let page = tab.page();
    let mut nodes = page.snapshot(true).nodes;
    let ids: Vec<_> = nodes.iter().map(|node| node.id).collect();
    let position = |id| ids.iter().position(|other| *other == id).unwrap() as SemanticId;
    nodes.iter_mut().for_each(|node| (node.id, node.parent) = (position(node.id), node.parent.map(position)));
    (nodes, page.survey())
}

/// `SEEDS=2000` searches further.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("SEEDS").map_or(usual, |count| count.parse().unwrap())
}

#[test]
fn a_page_that_was_read_all_along_reads_as_a_fresh_one() {
    for seed in seeds(40) {
        let [mut kept, mut fresh] = [(); 2].map(|()| {
            let tab = Tab::open(PAGE);
            let nodes: Vec<_> = tab.dom.inclusive_descendants(tab.node("main")).collect();
            (tab, Rng::with_seed(seed), nodes)
        });
        for step in 0..40 {
            for (tab, chance, nodes) in [&mut kept, &mut fresh] {
                (0..chance.u8(1..4)).for_each(|_| change(tab, chance, nodes));
            }
            fresh.0.semantics = Default::default();
            let (ours, theirs) = (reading(&mut kept.0), reading(&mut fresh.0));
            let nodes = ours.0.iter().zip(&theirs.0).find(|(ours, theirs)| ours != theirs);
            let surveyed = ours.1.iter().zip(&theirs.1).find(|(ours, theirs)| ours != theirs);
            assert!(ours == theirs, "seed {seed}, step {step}: {nodes:#?} {surveyed:#?}");
        }
    }
}

const NAMES: [&str; 6] = ["Acme", "Globex", "Initech", "Umbrella", "Hooli", "Wonka"];

/// Shows the records as one of three kinds of framework would.
fn render(tab: &mut Tab, chance: &mut Rng, names: &[&str]) {
    let row = |name: &str| format!("<li><b>{name}</b> <button>Edit</button></li>");
    let list = tab.node("list");
    let mut old: Vec<_> = tab.dom.children(list).collect();
    let text_of = |tab: &Tab, row| tab.dom.descendants(row).find(|&node| tab.dom.is_text(node)).unwrap();
    let way = pick(chance, &["remount", "keyed", "by position"]);
    old.iter().for_each(|&row| tab.dom.remove(row));
    for name in names {
        let reused = match way {
            "keyed" => old.iter().position(|&row| tab.dom.text_content(row).starts_with(name)),
            "by position" => (!old.is_empty()).then_some(0),
            _ => None,
        };
        let row = match reused {
            Some(index) => {
                tab.dom.set_data(text_of(tab, old[index]), name.to_string());
                old.remove(index)
            }
            None => tab.dom.parse_fragment(list, &row(name), Default::default()).unwrap(),
        };
        tab.dom.pre_insert(list, row, None).unwrap();
    }
}

#[test]
fn an_id_stays_with_its_record_however_the_list_is_rendered() {
    for seed in seeds(40) {
        let (mut tab, mut chance) = (Tab::open("<ul id=list></ul>"), Rng::with_seed(seed));
        let mut given = [None; NAMES.len()];
        for step in 0..15 {
            let mut shown: Vec<_> = NAMES.into_iter().filter(|_| chance.u8(..4) > 0).collect();
            chance.shuffle(&mut shown);
            render(&mut tab, &mut chance, &shown);
            for (name, id) in NAMES.into_iter().zip(&mut given) {
                let place = format!("seed {seed}, step {step}, {name}");
                if let Some(id) = *id {
                    let button = tab.page().element(id).ok();
                    let row = button.map(|button| tab.dom.text_content(tab.dom.parent(button).unwrap()));
                    assert_eq!(row, shown.contains(&name).then(|| format!("{name} Edit")), "{place}");
                }
                if shown.contains(&name) && chance.bool() {
                    let found = tab.find(&in_row("Edit", name), Purpose::Click).id;
                    assert_eq!(*id.get_or_insert(found), found, "{place}");
                }
            }
        }
    }
}
