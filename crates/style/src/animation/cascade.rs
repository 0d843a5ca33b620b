//! Where animations meet the cascade: they start and stop as styles change, and their values override those styles.

use style::context::{CascadeInputs, StyleContext};
use style::properties::{Importance, PropertyDeclarationBlock};
use style::rule_tree::{CascadeLevel, CascadeOrigin, StrongRuleNode};
use style::style_resolver::{PrimaryStyle, ResolvedElementStyles};
use style::stylesheets::layer_rule::LayerOrder;
use surefoot_dom::{Dom, NodeId};

use super::keyframes::{Block, Track};
use super::timing::LINEAR;
use super::{Animations, Kind};
use crate::damage::compare;
use crate::prefs::locked;
use crate::restyle::resolver;
use crate::tree::{Node, Published};
use crate::{Arc, ComputedValues, PseudoElement};

/// The element or pseudo-element being restyled.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub document: NodeId,
    pub element: NodeId,
    pub pseudo: Option<PseudoElement>,
}

/// Computes variants of one subject's style.
struct Cascader<'a, 'b> {
    node: Node,
    context: &'a mut StyleContext<'b, Node>,
    pseudo: Option<(PseudoElement, &'a PrimaryStyle)>,
}

impl Cascader<'_, '_> {
    fn with_block(&mut self, style: &ComputedValues, origin: CascadeOrigin, block: &Block) -> Arc<ComputedValues> {
        let shared = self.context.shared;
        let (level, layer) = (CascadeLevel::new(origin), LayerOrder::root());
        let tree = shared.stylist.rule_tree();
        let rules = tree.update_rule_at_level(
            level,
            layer,
            Some(block.borrow_arc()),
            style.rules(),
            &shared.guards,
            &mut false,
        );
        let Some(rules) = rules else { return style.to_arc() };
        self.with_rules(style, rules)
    }

    fn without_animations(&mut self, style: &Arc<ComputedValues>) -> Arc<ComputedValues> {
        if !style.rules().has_animation_or_transition_rules() {
            return style.clone();
        }
        self.with_rules(style, self.context.shared.stylist.rule_tree().remove_animation_rules(style.rules()))
    }

    fn with_rules(&mut self, style: &ComputedValues, rules: StrongRuleNode) -> Arc<ComputedValues> {
        let inputs = CascadeInputs { rules: Some(rules), ..CascadeInputs::new_from_style(style) };
        let mut resolver = resolver(self.node, self.context);
        match self.pseudo {
            Some((pseudo, primary)) => {
                resolver.cascade_style_and_visited_for_pseudo_with_default_parents(inputs, &pseudo, primary).0
            }
            None => resolver.cascade_style_and_visited_with_default_parents(inputs).0,
        }
    }
}

impl Animations {
    /// Updates an element's animations for its new styles, and applies them to those.
    pub(crate) fn animate(
        &mut self,
        dom: &Dom,
        node: Node,
        context: &mut StyleContext<Node>,
        old: &Published,
        new: &mut ResolvedElementStyles,
    ) {
        let subject = Subject { document: dom.owner_document(node.0), element: node.0, pseudo: None };
        let base = new.primary_style().clone();
        let mut cascader = Cascader { node, context, pseudo: None };
        if let Some(animated) = self.animate_subject(subject, &mut cascader, old.primary.as_ref(), Some(&base)) {
            *new.primary_style_mut() = animated;
        }
        for pseudo in [PseudoElement::Before, PseudoElement::After] {
            let subject = Subject { pseudo: Some(pseudo), ..subject };
            let base = new.pseudos.get(&pseudo).filter(|_| !base.clone_display().is_none()).cloned();
            let mut cascader = Cascader { node, context, pseudo: Some((pseudo, &new.primary)) };
            if let Some(animated) = self.animate_subject(subject, &mut cascader, old.pseudo(pseudo), base.as_ref()) {
                new.pseudos.set(&pseudo, animated);
            }
        }
    }

    fn animate_subject(
        &mut self,
        subject: Subject,
        cascader: &mut Cascader,
        old: Option<&Arc<ComputedValues>>,
        base: Option<&Arc<ComputedValues>>,
    ) -> Option<Arc<ComputedValues>> {
        let Subject { element, pseudo, .. } = subject;
        let Some(base) = base.filter(|base| !base.clone_display().is_none()) else {
            let started = self.of(element, pseudo).filter(|(_, animation)| !matches!(animation.kind, Kind::Script));
            started.map(|(id, _)| id).collect::<Vec<_>>().into_iter().for_each(|id| self.cancel(id));
            self.take_base(subject);
            return None;
        };
        let ui = base.get_ui();
        if !self.affects(element) && !ui.specifies_animations() && !ui.specifies_transitions() {
            return None;
        }
        let old_base = self.take_base(subject).or_else(|| old.map(|old| cascader.without_animations(old)));
        let old_base = old_base.filter(|old| !old.clone_display().is_none());
        let base_changed = old_base.as_ref().is_none_or(|old| compare(old, base).is_some());
        self.update_css_animations(subject, cascader.context.shared.stylist, base);
        if base_changed {
            let starting =
                || resolver(cascader.node, cascader.context).resolve_starting_style(base).map(|style| style.0);
            if let Some(before) = old_base.or_else(|| pseudo.is_none().then(starting)?) {
                self.update_transitions(subject, &before, base);
            }
        }
        self.targets.get_mut(&element)?.bases.push((pseudo, base.clone()));
        Some(self.apply(subject, cascader, base, base_changed))
    }

    fn take_base(&mut self, subject: Subject) -> Option<Arc<ComputedValues>> {
        let bases = &mut self.targets.get_mut(&subject.element)?.bases;
        Some(bases.swap_remove(bases.iter().position(|(pseudo, _)| *pseudo == subject.pseudo)?).1)
    }

    /// <https://drafts.csswg.org/web-animations-1/#combining-effects>
    fn apply(
        &mut self,
        subject: Subject,
        cascader: &mut Cascader,
        base: &Arc<ComputedValues>,
        base_changed: bool,
    ) -> Arc<ComputedValues> {
        let mut ids: Vec<_> =
            self.of(subject.element, subject.pseudo).map(|(id, a)| (matches!(a.kind, Kind::Script), id)).collect();
        ids.sort_unstable();
        let (mut animated, mut transitioned) = (PropertyDeclarationBlock::new(), PropertyDeclarationBlock::new());
        for (_, id) in ids {
            let Some(animation) = self.all.get_mut(&id) else { continue };
            let is_transition = matches!(animation.kind, Kind::Transition { .. });
            if base_changed && !is_transition {
                animation.tracks = None;
            }
            animation.applied = animation.playback.sample(self.now);
            let Some(sample) = animation.applied else { continue };
            let easing = if let Kind::Css { easing, .. } = &animation.kind { easing } else { &LINEAR };
            let tracks = animation.tracks.get_or_insert_with(|| {
                Track::all(&animation.keyframes, easing, base, |block| {
                    cascader.with_block(base, CascadeOrigin::Animations, block)
                })
            });
            let block = if is_transition { &mut transitioned } else { &mut animated };
            for track in tracks {
                block.push(track.value_at(sample.progress).uncompute(), Importance::Normal);
            }
        }
        // An animation of a property hides its transition.
        let mut visible = PropertyDeclarationBlock::new();
        for declaration in transitioned.declarations().iter().filter(|declaration| !animated.contains(declaration.id()))
        {
            visible.push(declaration.clone(), Importance::Normal);
        }
        let blocks = [(CascadeOrigin::Animations, animated), (CascadeOrigin::Transitions, visible)];
        let blocks = blocks.into_iter().filter(|(_, block)| !block.is_empty());
        blocks.fold(base.clone(), |style, (origin, block)| cascader.with_block(&style, origin, &locked(block)))
    }
}
