//! Random mutations, after each of which every cached fact is compared with a plain walk of the tree.

use super::new_document;
use crate::{Boundary, Cursor, Dom, NodeId, ShadowInit, local_name};

struct Random(u64);

impl Random {
    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        items[(self.0 >> 33) as usize % items.len()]
    }
}

fn all_nodes(dom: &Dom) -> Vec<NodeId> {
    (0..dom.capacity()).filter_map(|index| dom.node_at(index)).collect()
}

/// Many of the attempts are invalid, and must be refused without harm.
fn mutate(dom: &mut Dom, random: &mut Random, document: NodeId, range: u32) {
    let nodes = all_nodes(dom);
    let (a, b) = (random.pick(&nodes), random.pick(&nodes));
    let word = random.pick(&["", "x", "y"]);
    match random.pick(&[0, 0, 0, 1, 2, 2, 2, 3, 4, 5, 5, 6, 7, 8, 9, 10, 11]) {
        0 => {
            let element = dom.create_html_element(document, random.pick(&["div", "div", "slot", "template"]));
            dom.pre_insert(a, element, None).ok();
        }
        1 => drop(dom.create_text(document, "ab")),
        2 => drop(dom.pre_insert(a, b, dom.first_child(a))),
        3 => drop(dom.parent(a).map(|parent| dom.replace_child(parent, b, a))),
        4 => dom.remove(a),
        5 => dom.set_attribute(a, random.pick(&["id", "slot", "name"]), word),
        6 => drop(dom.attach_shadow(a, ShadowInit { clonable: true, ..Default::default() })),
        7 if dom.is_element(a) => assert!({
            let copy = dom.clone_node(a, document, true);
            dom.is_equal_node(a, copy)
        }),
        8 if dom.is_text(a) => drop(dom.split_text(a, 1)),
        9 => dom.normalize(a),
        10 if !dom.is_document(dom.tree_root(a)) => dom.free_trees([dom.tree_root(a)]),
        _ => {
            let (start, end) = (Boundary { node: a, offset: 0 }, Boundary { node: a, offset: dom.length(a) });
            dom.set_cursor(range, Cursor::Range { start, end });
        }
    }
}

fn check_node(dom: &Dom, node: NodeId) {
    let children: Vec<_> = dom.children(node).collect();
    assert_eq!(dom.child_count(node) as usize, children.len());
    assert_eq!(dom.last_child(node), children.last().copied());
    for (index, &child) in children.iter().enumerate() {
        assert_eq!(dom.parent(child), Some(node));
        assert_eq!(dom.previous_sibling(child), children[..index].last().copied());
        assert_eq!(dom.owner_document(child), dom.owner_document(node));
    }
    assert_eq!(Some(dom.root(node)), dom.inclusive_ancestors(node).last());
    assert_eq!(dom.is_connected(node), dom.shadow_including_ancestors(node).any(|other| dom.is_document(other)));
    assert_eq!(dom.element_by_id(node, "x"), dom.descendants(node).find(|&other| dom.attr(other, "id") == Some("x")));

    let name_of = |node, attribute| dom.attr(node, attribute).unwrap_or_default();
    let slot = dom.parent(node).and_then(|parent| dom.shadow_root(parent)).and_then(|root| {
        let mut slots = dom.descendants(root).filter(|&slot| dom.is_html(slot, &local_name!("slot")));
        slots.find(|&slot| name_of(slot, "name") == name_of(node, "slot"))
    });
    assert_eq!(dom.assigned_slot(node), slot);
    assert!(slot.is_none_or(|slot| dom.assigned_nodes(slot).contains(&node)));
    assert!(dom.assigned_nodes(node).is_sorted_by(|&a, &b| dom.tree_order(a, b).is_lt()));
    assert!(dom.is_fragment(node) || dom.flat_children(node).all(|child| dom.flat_parent(child) == Some(node)));
}

#[test]
fn random_mutations_keep_the_tree_consistent() {
    for seed in 0..40 {
        println!("seed {seed}");
        let (mut dom, document) = new_document("text/html");
        dom.parse_html(document, "<div><template shadowrootmode=open><slot></slot></template>a</div>", true);
        let start = Boundary { node: document, offset: 0 };
        let range = dom.add_cursor(Cursor::Range { start, end: start });
        let mut random = Random(seed);
        for _ in 0..250 {
            mutate(&mut dom, &mut random, document, range);
            all_nodes(&dom).into_iter().for_each(|node| check_node(&dom, node));
            assert_eq!(dom.roots().map(|root| dom.tree_members(root).len()).sum::<usize>(), dom.node_count());
            let Some(Cursor::Range { start, end }) = dom.cursor(range) else { panic!("the range is gone") };
            assert!(start.offset <= dom.length(start.node) && end.offset <= dom.length(end.node));
            assert!(dom.root(start.node) == dom.root(end.node) && dom.compare_boundaries(start, end).is_le());
        }
    }
}
