//! Keyframe effects: <https://drafts.csswg.org/web-animations-1/#keyframe-effects>.

use serde::Deserialize;
use style::computed_values::visibility::T as Visibility;
use style::properties::animated_properties::AnimationValue;
use style::properties::{Importance, PropertyDeclarationBlock};
use style::shared_lock::Locked;
use style::values::animated::{Animate, Procedure};

use super::timing::{Easing, LINEAR, ease, parse_easing};
use crate::prefs::{lock, locked};
use crate::syntax::Source;
use crate::syntax::declarations::parse_value;
use crate::{Arc, ComputedValues};

pub(super) type Block = Arc<Locked<PropertyDeclarationBlock>>;

/// A keyframe that script wrote.
#[derive(Debug, Deserialize)]
pub struct KeyframeInit {
    pub offset: f64,
    pub easing: String,
    pub declarations: Vec<(String, String)>,
}

pub(super) struct Keyframe {
    pub offset: f64,
    pub easing: Easing,
    pub block: Block,
}

impl From<KeyframeInit> for Keyframe {
    fn from(init: KeyframeInit) -> Self {
        let source = Source::blank();
        let mut block = PropertyDeclarationBlock::new();
        for mut parsed in
            init.declarations.iter().filter_map(|(name, value)| parse_value(&source.context(), name, value))
        {
            block.extend(parsed.drain(), Importance::Normal);
        }
        Self { offset: init.offset, easing: parse_easing(&init.easing).unwrap_or(LINEAR), block: locked(block) }
    }
}

/// The computed values that one property passes through, from offset 0 to offset 1.
pub(super) struct Track(Vec<Stop>);

struct Stop {
    offset: f64,
    value: AnimationValue,
    easing: Easing,
}

impl Track {
    pub fn between(from: AnimationValue, to: AnimationValue) -> Self {
        Self(vec![Stop { offset: 0.0, value: from, easing: LINEAR }, Stop { offset: 1.0, value: to, easing: LINEAR }])
    }

    /// Computes keyframes for an element. A missing first or last keyframe takes the value in `base`.
    pub fn all(
        keyframes: &[Keyframe],
        default_easing: &Easing,
        base: &ComputedValues,
        mut cascade: impl FnMut(&Block) -> Arc<ComputedValues>,
    ) -> Vec<Self> {
        let mut tracks: Vec<Self> = Vec::new();
        let guard = lock().read();
        for keyframe in keyframes {
            let style = cascade(&keyframe.block);
            let declarations = keyframe.block.read_with(&guard).normal_declaration_iter();
            let properties = declarations.map(|declaration| declaration.id().to_physical(base.writing_mode));
            for property in properties.filter(|property| property.is_animatable()) {
                let Some(value) = AnimationValue::from_computed_values(property, &style) else { continue };
                let stop = Stop { offset: keyframe.offset, value, easing: keyframe.easing.clone() };
                match tracks.iter_mut().find(|track| track.end().id() == property) {
                    Some(track) => track.0.push(stop),
                    None => tracks.push(Self(vec![stop])),
                }
            }
        }
        for track in &mut tracks {
            let Some(value) = AnimationValue::from_computed_values(track.end().id(), base) else { continue };
            if track.0[0].offset > 0.0 {
                track.0.insert(0, Stop { offset: 0.0, value: value.clone(), easing: default_easing.clone() });
            }
            if track.0[track.0.len() - 1].offset < 1.0 {
                track.0.push(Stop { offset: 1.0, value, easing: LINEAR });
            }
        }
        tracks
    }

    pub fn end(&self) -> &AnimationValue {
        &self.0[self.0.len() - 1].value
    }

    /// <https://drafts.csswg.org/web-animations-1/#the-effect-value-of-a-keyframe-animation-effect>
    pub fn value_at(&self, progress: f64) -> AnimationValue {
        let index = self.0.iter().rposition(|stop| stop.offset <= progress && stop.offset < 1.0).unwrap_or(0);
        let from = &self.0[index];
        match self.0.get(index + 1) {
            Some(to) if progress != 1.0 && to.offset > from.offset => {
                let local = (progress - from.offset) / (to.offset - from.offset);
                interpolate(&from.value, &to.value, ease(&from.easing, local, false))
            }
            _ if progress >= 1.0 => self.end().clone(),
            _ => from.value.clone(),
        }
    }
}

fn interpolate(from: &AnimationValue, to: &AnimationValue, progress: f64) -> AnimationValue {
    // An element is visible for the whole of a change to or from `visible`.
    let visible = AnimationValue::Visibility(Visibility::Visible);
    if progress > 0.0 && progress < 1.0 && (*from == visible || *to == visible) {
        return visible;
    }
    let flip = |()| if progress < 0.5 { from.clone() } else { to.clone() };
    from.animate(to, Procedure::Interpolate { progress }).unwrap_or_else(flip)
}
