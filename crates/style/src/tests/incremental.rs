//! After any sequence of changes, incremental restyling must give what a fresh cascade gives.

use surefoot_dom::{ElementState, NodeId, ShadowInit, local_name};

use super::Page;
use crate::damage::compare;
use crate::{PseudoElement, RuleList, Styles};

const SEEDS: u64 = 100;
const STEPS: usize = 40;

const TAGS: [&str; 3] = ["div", "span", "p"];
const CLASSES: [&str; 5] = ["a", "b", "c", "a b", ""];
const COMBINATORS: [&str; 4] = [" ", " > ", " + ", " ~ "];
const COMPOUNDS: [&str; 26] = [
    "div",
    "span",
    ".a",
    ".b",
    ".c",
    ".a.b",
    "#x",
    "[title]",
    "[title=a]",
    ":hover",
    ":not(.a)",
    ":is(.b, p)",
    ":empty",
    ":first-child",
    ":last-child",
    ":only-child",
    ":nth-child(2n)",
    ":nth-last-child(2)",
    ":last-of-type",
    ":nth-child(2 of .a)",
    ":has(.a)",
    ":has(> .b)",
    ":has(+ .c)",
    ":has(~ p .a)",
    ":has(:hover)",
    ":has(> :empty)",
];
const DECLARATIONS: [&str; 12] = [
    "color: red",
    "color: blue",
    "width: 1em",
    "width: inherit",
    "font-size: 2em",
    "display: none",
    "display: flex",
    "display: contents",
    "--v: 3px",
    "height: var(--v)",
    "margin: 1rem",
    "content: attr(title)",
];
const SHADOW_CSS: &str =
    ":host(.a) { color: green } ::slotted(.b) { width: 5px } :host(:hover) slot { font-size: 5px }";

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn rule(&mut self) -> String {
        let mut selector = self.pick(&COMPOUNDS).to_owned();
        for _ in 0..self.below(3) {
            selector.extend([self.pick(&COMBINATORS), self.pick(&COMPOUNDS)]);
        }
        let pseudo = if self.below(6) == 0 { "::before" } else { "" };
        format!("{selector}{pseudo} {{ content: ''; {} }}", self.pick(&DECLARATIONS))
    }
}

struct Scenario {
    page: Page,
    random: Random,
    elements: Vec<NodeId>,
    shadow_roots: Vec<NodeId>,
    rules: Vec<String>,
}

impl Scenario {
    fn change(&mut self) {
        let Self { page: Page { dom, styles, document, sheet }, random, elements, shadow_roots, rules } = self;
        let (element, other) = (random.pick(elements), random.pick(elements));
        let is_movable = element != elements[0] && !dom.contains(element, other);
        match random.below(16) {
            0..=3 => {
                let child = dom.create_html_element(*document, random.pick(&TAGS));
                dom.set_attribute(child, "class", random.pick(&CLASSES));
                let before = dom.children(element).nth(random.below(3));
                dom.insert(element, child, before);
                elements.push(child);
            }
            4 if is_movable => dom.remove(element),
            5 if is_movable => {
                dom.remove(element);
                dom.insert(other, element, dom.first_child(other));
            }
            6 => dom.set_attribute(element, random.pick(&["title", "id", "slot"]), random.pick(&["a", "x", ""])),
            7 => dom.remove_attribute(element, &local_name!("title")),
            8 => dom.set_attribute(element, "style", random.pick(&DECLARATIONS)),
            9 => dom.set_state(element, ElementState::HOVER, random.below(2) == 0),
            10 => {
                let text = dom.create_text(*document, "text");
                dom.append(element, text);
            }
            11 => {
                let (index, rule) = (random.below(rules.len() + 1), random.rule());
                styles.sheets.insert_rule(RuleList::Sheet(*sheet), &rule, index).unwrap();
                rules.insert(index, rule);
            }
            12 if !rules.is_empty() => {
                let index = random.below(rules.len());
                styles.sheets.delete_rule(RuleList::Sheet(*sheet), index).unwrap();
                rules.remove(index);
            }
            13 if dom.shadow_root(element).is_none() && random.below(3) == 0 => {
                let root = dom.create_shadow_root(element, ShadowInit::default());
                let slot = dom.create_html_element(*document, "slot");
                dom.append(root, slot);
                let sheet = styles.sheets.create(dom, *document, SHADOW_CSS.to_owned(), None);
                styles.sheets.set_adopted(root, vec![sheet]);
                shadow_roots.push(root);
            }
            _ => dom.set_attribute(element, "class", random.pick(&CLASSES)),
        }
    }

    fn fresh_styles(&mut self) -> Styles {
        let Page { dom, document, .. } = &mut self.page;
        let mut styles = Styles::default();
        let shadow_scopes = self.shadow_roots.iter().map(|&root| (root, SHADOW_CSS.to_owned()));
        for (root, css) in shadow_scopes.chain([(*document, self.rules.concat())]) {
            let sheet = styles.sheets.create(dom, *document, css, None);
            styles.sheets.set_adopted(root, vec![sheet]);
        }
        styles.update(dom, *document);
        styles
    }

    /// The first element whose incremental style is wrong.
    fn stale_element(&mut self) -> Option<usize> {
        self.page.update();
        let fresh = self.fresh_styles();
        let styles = &self.page.styles;
        self.elements.iter().position(|&element| {
            let before = PseudoElement::Before;
            let pairs = [
                (styles.computed(element), fresh.computed(element)),
                (styles.pseudo(element, before), fresh.pseudo(element, before)),
            ];
            self.page.dom.is_connected(element)
                && pairs.into_iter().any(|pair| match pair {
                    (Some(ours), Some(theirs)) => compare(ours, theirs).is_some(),
                    (ours, theirs) => ours.is_some() != theirs.is_some(),
                })
        })
    }
}

#[test]
fn incremental_restyle_equals_a_fresh_one() {
    for seed in 0..SEEDS {
        let mut random = Random(seed);
        let rules: Vec<_> = (0..1 + random.below(6)).map(|_| random.rule()).collect();
        let page =
            Page::new(&rules.concat(), "<div><p></p><span class=a></span><span></span></div><div class=b></div>");
        let elements = page.dom.inclusive_descendants(page.find("body")).collect();
        let mut scenario = Scenario { page, random, elements, shadow_roots: Vec::new(), rules };
        for step in 0..STEPS {
            for _ in 0..1 + scenario.random.below(3) {
                scenario.change();
            }
            assert_eq!(scenario.stale_element(), None, "seed {seed}, step {step}, rules {:#?}", scenario.rules);
        }
    }
}
