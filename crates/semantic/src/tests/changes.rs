//! A snapshot that is put together from changes must be the one that is taken whole.

use fastrand::Rng;
use surefoot_dom::ElementState;
use surefoot_protocol::{Rect, SemanticNode};

use super::Tab;

const STYLE: &str = "<style>.gone { display: none } .veil { visibility: hidden } .faint { opacity: 0 } tr:hover i { opacity: 0 }
    .away { transform: translateX(-900px) } .hand { cursor: pointer } .block { display: block } .out { position: absolute }
    td { width: 200px; height: 70px }</style>";
const CONTENTS: [&str; 12] = [
    "1",
    " two words ",
    "",
    "<b>bold</b>",
    "<i id=x>Total</i> ",
    "<button>Edit</button>",
    "<button aria-labelledby=x>?</button>",
    "<label for=y>Town</label>",
    "<input id=y size=2>",
    "<label>Agree <input type=checkbox class=faint></label>",
    "<a>Open</a>",
    "<p>a</p><p>b</p><p>c</p>",
];
const CLASSES: [&str; 8] = ["", "gone", "veil", "faint", "away", "hand", "block", "out"];

/// Returns whether the change listed only some of the nodes.
fn follow(tab: &mut Tab, number: &mut Option<u32>, nodes: &mut Vec<SemanticNode>) -> bool {
    let change = tab.page().changes(*number);
    assert!(change.fits(nodes.len()));
    *number = Some(change.number);
    let is_partial = change.splices.iter().all(|splice| splice.end != u32::MAX);
    for splice in change.splices.into_iter().rev() {
        nodes.splice(splice.start as usize..nodes.len().min(splice.end as usize), splice.nodes);
    }
    is_partial
}

#[test]
fn changes_add_up_to_the_snapshot() {
    let mut partial = 0;
    for seed in 0..std::env::var("SEEDS").map_or(12, |count| count.parse().unwrap()) {
        let mut chance = Rng::with_seed(seed);
        let rows: String = (0..4).map(|row| format!("<tr><th>Row<td id=c{row}>0<td id=c{}>0", row + 4)).collect();
        let mut tab = Tab::open(&format!("{STYLE}<p id=c8>Note</p><table>{rows}</table>after <span id=c9>all</span>"));
        let (mut number, mut nodes) = (None, Vec::new());
        for step in 0..60 {
            for _ in 0..chance.usize(1..3) {
                let id = format!("c{}", chance.u8(..10));
                let within: Vec<_> = tab.dom.inclusive_descendants(tab.node(&id)).collect();
                let (node, content) = (chance.choice(within).unwrap(), chance.choice(CONTENTS).unwrap());
                match chance.u8(..7) {
                    _ if tab.dom.is_text(node) => {
                        tab.dom.set_data(node, chance.choice(&CONTENTS[..3]).unwrap().to_string())
                    }
                    0 | 1 => tab.set_content(&id, content),
                    2 | 3 => tab.dom.set_attribute(node, "class", chance.choice(CLASSES).unwrap()),
                    4 => tab.dom.set_state(tab.dom.parent(node).unwrap(), ElementState::HOVER, chance.bool()),
                    5 => tab.dom.note_listener(node, "click"),
                    _ => tab.dom.set_attribute(node, "disabled", ""),
                }
            }
            partial += usize::from(follow(&mut tab, &mut number, &mut nodes));
            let whole = tab.page().snapshot(false).nodes.into_iter();
            let whole: Vec<_> = whole.map(|node| SemanticNode { bounds: Rect::default(), ..node }).collect();
            assert_eq!(nodes, whole, "seed {seed}, step {step}");
        }
    }
    assert!(partial > 50, "only {partial} changes were partial");
}

#[test]
fn a_changed_cell_lists_its_row_alone() {
    let rows = "<tr><td>Item<td>100".repeat(50);
    let mut tab = Tab::open(&format!("<table>{rows}<tr><td>Last<td id=sum>0</table>"));
    let first = tab.page().changes(None).number;
    tab.set_content("sum", "25");
    let splices = tab.page().changes(Some(first)).splices;
    let names: Vec<_> = splices.iter().flat_map(|splice| &splice.nodes).map(|node| &node.name).collect();
    assert_eq!(names, ["Last 25", "Last", "25"]);
    assert_eq!(tab.page().changes(Some(first)).splices[0].end, u32::MAX, "that is no longer the latest");
}
