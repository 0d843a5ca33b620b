//! <https://drafts.csswg.org/css-transitions-1/#starting>

use style::properties::animated_properties::AnimationValue;
use style::properties::{LonghandId, OwnedPropertyDeclarationId, PropertyDeclarationId};
use style::values::computed::TransitionBehavior;

use super::cascade::Subject;
use super::css_animations::milliseconds;
use super::keyframes::Track;
use super::playback::Playback;
use super::timing::Timing;
use super::{Animation, AnimationId, Animations, Kind};
use crate::ComputedValues;

/// A transition that a change of style interrupts.
struct Running {
    id: AnimationId,
    current: AnimationValue,
    end: AnimationValue,
    reversing_start: AnimationValue,
    /// How much of its full time a transition back to `reversing_start` takes.
    shortening: f64,
}

impl Animations {
    pub(super) fn update_transitions(&mut self, subject: Subject, before: &ComputedValues, after: &ComputedValues) {
        let mut running = self.running_transitions(subject);
        // Each changed property, with its place in `transition-property`. The last place counts.
        let mut changed: Vec<(OwnedPropertyDeclarationId, usize)> = Vec::new();
        let mut still_listed = Vec::new();
        for entry in after.transition_properties() {
            let property = entry.property.as_borrowed().to_physical(after.writing_mode);
            if AnimationValue::is_different_for(property, before, after) {
                changed.retain(|(known, _)| known.as_borrowed() != property);
                changed.push((property.to_owned(), entry.index));
            } else {
                still_listed.extend(running.iter().filter(|old| old.end.id() == property).map(|old| old.id));
            }
        }
        for (property, index) in changed {
            let property = property.as_borrowed();
            let interrupted = running.iter().find(|old| old.end.id() == property);
            if let Some(transition) = self.new_transition(subject, property, index, (before, after), interrupted) {
                self.add(transition);
            }
        }
        running.retain(|old| !still_listed.contains(&old.id));
        running.into_iter().for_each(|old| self.cancel(old.id));
    }

    fn running_transitions(&self, subject: Subject) -> Vec<Running> {
        let running = self.of(subject.element, subject.pseudo).filter_map(|(id, animation)| {
            let Kind::Transition { reversing_start, shortening } = &animation.kind else { return None };
            let progress = animation.playback.sample(self.now)?.progress;
            let track = animation.tracks.as_ref()?.first()?;
            Some(Running {
                id,
                current: track.value_at(progress),
                end: track.end().clone(),
                reversing_start: reversing_start.clone(),
                shortening: (progress * shortening + 1.0 - shortening).abs().min(1.0),
            })
        });
        running.collect()
    }

    fn new_transition(
        &self,
        subject: Subject,
        property: PropertyDeclarationId,
        index: usize,
        (before, after): (&ComputedValues, &ComputedValues),
        interrupted: Option<&Running>,
    ) -> Option<Animation> {
        let ui = after.get_ui();
        let duration = milliseconds(ui.transition_duration_mod(index).seconds()).max(0.0);
        let delay = milliseconds(ui.transition_delay_mod(index).seconds());
        let to = AnimationValue::from_computed_values(property, after)?;
        let from = match interrupted {
            Some(old) => old.current.clone(),
            None => AnimationValue::from_computed_values(property, before)?,
        };
        let can_transition = ui.transition_behavior_mod(index) == TransitionBehavior::AllowDiscrete
            || property.as_longhand() == Some(LonghandId::Visibility)
            || !property.is_discrete_animatable() && from.interpolable_with(&to);
        if duration + delay <= 0.0 || from == to || !property.is_animatable() || !can_transition {
            return None;
        }
        let (reversing_start, shortening) = match interrupted {
            Some(old) if old.reversing_start == to => (old.end.clone(), old.shortening),
            _ => (from.clone(), 1.0),
        };
        let delay = if delay < 0.0 { delay * shortening } else { delay };
        let timing = Timing::once(delay, duration * shortening, ui.transition_timing_function_mod(index));
        let kind = Kind::Transition { reversing_start, shortening };
        let playback = Playback::started(timing, self.now);
        let animation = Animation::new(subject.document, Some(subject.element), subject.pseudo, kind, playback);
        Some(Animation { tracks: Some(vec![Track::between(from, to)]), ..animation })
    }
}
