//! How much of layout a change of style undoes.

use std::sync::LazyLock;

use style::properties::animated_properties::AnimationValue;
use style::properties::{LonghandId, NonCustomPropertyId, PropertyDeclarationId};

use crate::ComputedValues;

/// Each kind includes those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Damage {
    /// No box moves, but what is seen or hit may differ: colours, `opacity`, `visibility`, `pointer-events`, `z-index`.
    Paint,
    /// Boxes keep their sizes and places, but are transformed or clipped differently.
    Transform,
    /// The element's boxes must be laid out again.
    Layout,
    /// The boxes of the element and its descendants must be built again.
    Boxes,
}

pub(crate) struct Difference {
    pub damage: Damage,
    /// Whether the children must cascade again.
    pub affects_children: bool,
}

/// `None` when the two styles have the same values.
pub(crate) fn compare(old: &ComputedValues, new: &ComputedValues) -> Option<Difference> {
    if std::ptr::eq(old, new) {
        return None;
    }
    let (old_custom, new_custom) = (old.custom_properties(), new.custom_properties());
    let mut affects_children =
        old_custom.inherited != new_custom.inherited || old.flags.maybe_inherited() != new.flags.maybe_inherited();
    let mut damage = affects_children.then_some(Damage::Paint);
    for property in differing_properties(old, new) {
        affects_children |= property.inherited() || matches!(property, LonghandId::Display | LonghandId::Zoom);
        damage = damage.max(Some(damage_of(property)));
    }
    if old_custom.non_inherited != new_custom.non_inherited {
        let same = crate::syntax::extensions::same_for_layout(old, new);
        damage = damage.max(Some(if same { Damage::Paint } else { Damage::Boxes }));
    }
    if old.get_box().original_display != new.get_box().original_display
        || contains_fixed_boxes(old) != contains_fixed_boxes(new)
    {
        damage = Some(Damage::Boxes);
    }
    Some(Difference { damage: damage?, affects_children })
}

fn differing_properties(old: &ComputedValues, new: &ComputedValues) -> impl Iterator<Item = LonghandId> {
    static PHYSICAL: LazyLock<Vec<LonghandId>> = LazyLock::new(|| {
        NonCustomPropertyId::iter().filter_map(NonCustomPropertyId::as_longhand).filter(|id| !id.is_logical()).collect()
    });
    // Stylo compares by id only the properties that can be animated.
    let others = [
        (LonghandId::AnimationDelay, old.animation_delay_equals(new)),
        (LonghandId::AnimationDirection, old.animation_direction_equals(new)),
        (LonghandId::AnimationDuration, old.animation_duration_equals(new)),
        (LonghandId::AnimationFillMode, old.animation_fill_mode_equals(new)),
        (LonghandId::AnimationIterationCount, old.animation_iteration_count_equals(new)),
        (LonghandId::AnimationName, old.animation_name_equals(new)),
        (LonghandId::AnimationPlayState, old.animation_play_state_equals(new)),
        (LonghandId::AnimationTimingFunction, old.animation_timing_function_equals(new)),
        (LonghandId::Contain, old.contain_equals(new)),
        (LonghandId::ContainerName, old.container_name_equals(new)),
        (LonghandId::ContainerType, old.container_type_equals(new)),
        (LonghandId::TransitionBehavior, old.transition_behavior_equals(new)),
        (LonghandId::TransitionDelay, old.transition_delay_equals(new)),
        (LonghandId::TransitionDuration, old.transition_duration_equals(new)),
        (LonghandId::TransitionProperty, old.transition_property_equals(new)),
        (LonghandId::TransitionTimingFunction, old.transition_timing_function_equals(new)),
        (LonghandId::AnimationComposition, old.animation_composition_equals(new)),
        (LonghandId::WillChange, old.will_change_equals(new)),
        (LonghandId::WritingMode, old.writing_mode_equals(new)),
        (LonghandId::ServoTopLayer, old._servo_top_layer_equals(new)),
        (LonghandId::Direction, old.direction_equals(new)),
        (LonghandId::TextOrientation, old.text_orientation_equals(new)),
        (LonghandId::UnicodeBidi, old.unicode_bidi_equals(new)),
        (LonghandId::Display, old.display_equals(new)),
    ];
    let differs = |&id: &LonghandId| AnimationValue::is_different_for(PropertyDeclarationId::Longhand(id), old, new);
    PHYSICAL.iter().copied().filter(differs).chain(others.into_iter().filter(|(_, same)| !same).map(|(id, _)| id))
}

fn contains_fixed_boxes(style: &ComputedValues) -> bool {
    let effects = style.get_effects();
    style.get_box().has_transform_or_perspective()
        || !effects.filter.0.is_empty()
        || !effects.backdrop_filter.0.is_empty()
}

fn damage_of(property: LonghandId) -> Damage {
    use LonghandId::*;
    match property {
        Display | Position | Float | Content | CounterIncrement | CounterReset | ListStyleType | ListStyleImage
        | ListStylePosition | Quotes | Order | OverflowX | OverflowY | Contain | ContainerType | WillChange
        | ServoTopLayer | WhiteSpaceCollapse | TextTransform | WritingMode | Direction | Appearance => Damage::Boxes,
        Transform | TransformOrigin | TransformStyle | Translate | Rotate | Scale | Perspective | PerspectiveOrigin
        | Clip | ClipPath => Damage::Transform,
        Color | CaretColor | Cursor | Opacity | Visibility | PointerEvents | ZIndex | Filter | BackdropFilter
        | BoxShadow | TextShadow | Isolation | MixBlendMode | UserSelect | TouchAction | BackfaceVisibility => {
            Damage::Paint
        }
        _ => {
            const PREFIXES: [&str; 8] =
                ["background", "outline", "transition", "animation", "text-decoration", "fill", "stroke-", "mask"];
            let name = property.name();
            let paints = PREFIXES.iter().any(|prefix| name.starts_with(prefix))
                || name.ends_with("-color")
                || name.ends_with("-radius");
            if paints { Damage::Paint } else { Damage::Layout }
        }
    }
}
