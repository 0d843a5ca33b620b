//! The top-down pass that computes the styles of hinted and new elements.

use style::context::{ElementCascadeInputs, StyleContext, ThreadLocalStyleContext};
use style::data::RestyleKind;
use style::invalidation::element::restyle_hints::RestyleHint;
use style::matching::MatchMethods;
use style::rule_tree::RuleTree;
use style::selector_parser::SnapshotMap;
use style::sharing::StyleSharingTarget;
use style::style_resolver::{PseudoElementResolution, ResolvedElementStyles, StyleResolverForElement};
use style::stylist::RuleInclusion;
use surefoot_dom::{Dom, ElementState, NodeId, local_name};

use super::with_shared_context;
use crate::damage::compare;
use crate::tree::{Entry, Node, Published, Table, enter};
use crate::{Animations, ComputedValues, Damage, PseudoElement, Styles};

struct Traversal<'a, 'b> {
    dom: &'a Dom,
    table: &'a Table,
    animations: &'a mut Animations,
    context: StyleContext<'b, Node>,
    damage: &'a mut Vec<(NodeId, Damage)>,
    results: Vec<(NodeId, Published)>,
}

struct Visit {
    element: NodeId,
    depth: usize,
    inherited_hint: RestyleHint,
    /// Whether an ancestor's damage already has layout build this element's boxes.
    in_new_subtree: bool,
}

impl Styles {
    pub(crate) fn restyle(&mut self, dom: &Dom, document: NodeId) {
        let (Some(root), Some(styles)) = (dom.document_element(document), self.documents.get_mut(&document)) else {
            return;
        };
        if !self.table.get(root).is_some_and(needs_visit) {
            return;
        }
        let results = with_shared_context(&styles.stylist, &SnapshotMap::new(), |shared| {
            enter(dom, Some(&self.table), || {
                let mut traversal = Traversal {
                    dom,
                    table: &self.table,
                    animations: &mut self.animations,
                    context: StyleContext { shared, thread_local: &mut ThreadLocalStyleContext::new() },
                    damage: &mut styles.damage,
                    results: Vec::new(),
                };
                traversal.run(root);
                traversal.results
            })
        });
        let containers_before = styles.containers.len();
        for (element, published) in results {
            if published.primary.as_ref().is_some_and(|style| style.clone_container_type().is_size_container_type()) {
                styles.containers.push(element);
            }
            self.table.claim(element).published = published;
        }
        if styles.containers.len() > containers_before {
            styles.containers.retain(|&element| self.table.get(element).is_some_and(|entry| entry.has_data.get()));
            styles.containers.sort_by_key(|element| element.to_bits());
            styles.containers.dedup();
        }
        styles.stylist.rule_tree().maybe_gc();
    }
}

fn needs_visit(entry: &Entry) -> bool {
    !entry.has_data.get() || entry.dirty_descendants.get() || !entry.data.borrow().hint.is_empty()
}

impl Traversal<'_, '_> {
    fn run(&mut self, root: NodeId) {
        let mut pending =
            vec![Visit { element: root, depth: 0, inherited_hint: RestyleHint::empty(), in_new_subtree: false }];
        while let Some(visit) = pending.pop() {
            let Some(entry) = self.table.get(visit.element) else { continue };
            let is_new = !entry.has_data.get();
            let inherited_hint = self.visit(&visit, entry);
            let has_dirty_descendants = entry.dirty_descendants.replace(false);
            if entry.data.borrow().styles.is_display_none() {
                self.clear_descendants(visit.element);
            } else if is_new || has_dirty_descendants || !inherited_hint.is_empty() {
                let children = self.dom.flat_children(visit.element).filter(|&child| {
                    self.dom.is_element(child)
                        && (!inherited_hint.is_empty() || self.table.get(child).is_some_and(needs_visit))
                });
                let first = pending.len();
                let depth = visit.depth + 1;
                pending.extend(children.map(|element| Visit {
                    element,
                    depth,
                    inherited_hint,
                    in_new_subtree: is_new,
                }));
                pending[first..].reverse();
            }
        }
    }

    /// Restyles one element if it needs it, and returns what its children must do.
    fn visit(&mut self, visit: &Visit, entry: &Entry) -> RestyleHint {
        let shared = self.context.shared;
        self.context.thread_local.current_dom_depth = visit.depth;
        let (kind, propagated) = {
            let mut data = entry.data.borrow_mut();
            data.hint.insert(visit.inherited_hint);
            (data.restyle_kind(shared), data.hint.propagate(&shared.traversal_flags))
        };
        let Some(kind) = kind else {
            entry.data.borrow_mut().set_traversed_without_styling();
            return propagated;
        };
        let node = Node(visit.element);
        self.context.thread_local.bloom_filter.insert_parents_recovering(node, visit.depth);
        entry.animated.set(self.animations.affects(visit.element));
        let mut styles = self.resolve(node, entry, kind);
        self.animations.animate(self.dom, node, &mut self.context, &entry.published, &mut styles);
        entry.animated.set(self.animations.affects(visit.element));

        let published = self.with_pseudos(node, &styles);
        entry.data.borrow_mut().set_styles(styles);
        entry.data.borrow_mut().set_restyled();
        entry.has_data.set(true);
        entry.previous_sibling.set(self.dom.previous_element_sibling(visit.element));
        entry.was_last.set(self.dom.next_element_sibling(visit.element).is_none());

        let (damage, hint) = difference(&entry.published, &published);
        self.damage.extend(damage.filter(|_| !visit.in_new_subtree).map(|damage| (visit.element, damage)));
        let root_hint = published.primary.as_ref().filter(|_| visit.depth == 0).map(|root| self.set_root_style(root));
        self.results.push((visit.element, published));
        propagated | hint | root_hint.unwrap_or_default()
    }

    /// Computes the element's styles without its animations.
    fn resolve(&mut self, node: Node, entry: &Entry, kind: RestyleKind) -> ResolvedElementStyles {
        let context = &mut self.context;
        let mut sharing = StyleSharingTarget::new(node);
        let styles = match kind {
            RestyleKind::CascadeWithReplacements(_) | RestyleKind::CascadeOnly if !entry.published.is_animated() => {
                let mut inputs = ElementCascadeInputs::new_from_element_data(&entry.data.borrow());
                if let RestyleKind::CascadeWithReplacements(replacements) = kind {
                    node.replace_rules(replacements, context, &mut inputs);
                }
                resolver(node, context).cascade_styles_with_default_parents(inputs)
            }
            _ => match sharing.share_style_if_possible(context) {
                Some(styles) => return styles,
                None => resolver(node, context).resolve_style_with_default_parents(),
            },
        };
        // An element that starts to animate no longer has the style that was computed for it.
        let may_animate = entry.animated.get()
            || std::iter::once(styles.primary_style()).chain(styles.pseudos.as_array().iter().flatten()).any(|style| {
                let may_transition = entry.has_data.get() || RuleTree::has_starting_style(style.rules());
                style.get_ui().specifies_animations() || may_transition && style.get_ui().specifies_transitions()
            });
        if !may_animate && matches!(kind, RestyleKind::MatchAndCascade) {
            let depth = context.thread_local.current_dom_depth;
            let cache = &mut context.thread_local.sharing_cache;
            cache.insert_if_possible(&node, &styles.primary, Some(&mut sharing), depth, context.shared);
        }
        styles
    }

    /// Adds the styles of the pseudo-elements that exist.
    fn with_pseudos(&self, node: Node, styles: &ResolvedElementStyles) -> Published {
        let primary = styles.primary_style();
        let generated = [PseudoElement::Before, PseudoElement::After].into_iter().filter_map(|pseudo| {
            Some((pseudo, styles.pseudos.get(&pseudo).filter(|style| pseudo.should_exist(style))?.clone()))
        });
        let lazy = [
            (PseudoElement::Marker, primary.clone_display().is_list_item()),
            (PseudoElement::Placeholder, self.dom.has_attribute(node.0, &local_name!("placeholder"))),
            (PseudoElement::Backdrop, self.dom.has_state(node.0, ElementState::TOP_LAYER)),
        ];
        let shared = self.context.shared;
        let lazy = lazy.into_iter().filter(|(_, exists)| *exists).filter_map(|(pseudo, _)| {
            let (guards, all) = (&shared.guards, RuleInclusion::All);
            let style =
                shared.stylist.lazily_compute_pseudo_element_style(guards, node, &pseudo, all, primary, false, None);
            Some((pseudo, style?))
        });
        Published { primary: Some(primary.clone()), pseudos: generated.chain(lazy).collect() }
    }

    /// Gives the device the meaning of `rem` and its relatives.
    fn set_root_style(&self, style: &crate::Arc<ComputedValues>) -> RestyleHint {
        let device = self.context.shared.stylist.device();
        let size = style.effective_zoom.unzoom(style.get_font().clone_font_size().computed_size().px());
        let changed = device.root_font_size().px() != size;
        device.set_root_style(style);
        device.set_root_font_size(size);
        device.set_root_line_height(device.calc_line_height(style.get_font(), style.writing_mode, None).0.px());
        device.update_root_font_metrics();
        if changed { RestyleHint::recascade_subtree() } else { RestyleHint::empty() }
    }

    fn clear_descendants(&mut self, root: NodeId) {
        let mut pending = vec![root];
        while let Some(parent) = pending.pop() {
            for child in self.dom.flat_children(parent) {
                if let Some(entry) = self.table.get(child).filter(|entry| entry.has_data.get()) {
                    entry.clear_data();
                    self.animations.stop_rendering(child);
                    self.results.push((child, Published::default()));
                    pending.push(child);
                }
            }
        }
    }
}

pub(crate) fn resolver<'a, 'b>(
    node: Node,
    context: &'a mut StyleContext<'b, Node>,
) -> StyleResolverForElement<'a, 'b, 'static, Node> {
    StyleResolverForElement::new(node, context, RuleInclusion::All, PseudoElementResolution::IfApplicable)
}

/// The damage from one set of styles to the next, and what it asks of the children.
fn difference(old: &Published, new: &Published) -> (Option<Damage>, RestyleHint) {
    let (Some(old_style), Some(new_style)) = (&old.primary, &new.primary) else {
        return (Some(Damage::Boxes), RestyleHint::RECASCADE_SELF);
    };
    let (mut damage, mut hint) = match compare(old_style, new_style) {
        Some(change) if change.affects_children => (
            Some(change.damage),
            RestyleHint::RECASCADE_SELF
                | RestyleHint::RESTYLE_IF_AFFECTED_BY_STYLE_QUERIES
                | RestyleHint::RESTYLE_IF_AFFECTED_BY_NAMED_STYLE_CONTAINER,
        ),
        Some(change) => (Some(change.damage), RestyleHint::RECASCADE_SELF_IF_INHERIT_RESET_STYLE),
        None => (None, RestyleHint::empty()),
    };
    if !old_style.container_type_equals(new_style) || !old_style.container_name_equals(new_style) {
        hint |= RestyleHint::restyle_subtree();
    }
    // Whether a box is a flex or grid item is decided past `display: contents` parents.
    if new_style.is_display_contents() {
        hint |= RestyleHint::RECASCADE_SELF;
    }
    if !old.pseudos.iter().map(|(kind, _)| kind).eq(new.pseudos.iter().map(|(kind, _)| kind)) {
        return (Some(Damage::Boxes), hint);
    }
    for ((_, old), (_, new)) in old.pseudos.iter().zip(&new.pseudos) {
        damage = damage.max(compare(old, new).map(|change| change.damage));
    }
    (damage, hint)
}
