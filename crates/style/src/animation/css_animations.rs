//! <https://drafts.csswg.org/css-animations-1/#animations>

use style::stylesheets::keyframes_rule::{KeyframesAnimation, KeyframesStepValue};
use style::stylist::Stylist;
use style::values::computed::{AnimationDirection, AnimationFillMode, AnimationPlayState};

use super::cascade::Subject;
use super::keyframes::Keyframe;
use super::playback::{Command, Playback};
use super::timing::{Direction, Easing, LINEAR, Timing};
use super::{Animation, Animations, Kind};
use crate::ComputedValues;
use crate::prefs::lock;
use crate::tree::Node;

/// The most elements that wait for keyframes to be defined.
const MAX_WAITING: usize = 1024;

impl Animations {
    /// Makes the subject's CSS animations those that its `animation-name` lists.
    pub(super) fn update_css_animations(&mut self, subject: Subject, stylist: &Stylist, style: &ComputedValues) {
        let mut unlisted: Vec<_> = self
            .of(subject.element, subject.pseudo)
            .filter_map(|(id, a)| if let Kind::Css { name, .. } = &a.kind { Some((id, name.clone())) } else { None })
            .collect();
        let ui = style.get_ui();
        for (index, name) in ui.animation_name_iter().enumerate() {
            let Some(name) = name.as_atom() else { continue };
            let Some(rule) = stylist.lookup_keyframes(name, Node(subject.element)) else {
                if self.missing_keyframes.len() < MAX_WAITING {
                    self.missing_keyframes.push(subject.element);
                }
                continue;
            };
            let timing = timing(style, index);
            let id = match unlisted.iter().position(|(_, known)| known == name) {
                Some(position) => unlisted.remove(position).0,
                None => {
                    let easing = ui.animation_timing_function_mod(index);
                    let keyframes = keyframes(rule, &easing);
                    let kind = Kind::Css { name: name.clone(), easing, paused: false };
                    let playback = Playback::started(timing.clone(), self.now);
                    let animation =
                        Animation::new(subject.document, Some(subject.element), subject.pseudo, kind, playback);
                    self.add(Animation { keyframes, ..animation })
                }
            };
            let should_pause = ui.animation_play_state_mod(index) == AnimationPlayState::Paused;
            let Some(Animation { kind: Kind::Css { paused, .. }, playback, .. }) = self.all.get_mut(&id) else {
                continue;
            };
            let toggled = std::mem::replace(paused, should_pause) != should_pause;
            if toggled || playback.timing != timing {
                playback.timing = timing;
                if toggled && playback.current_time(self.now).is_some_and(|time| time < playback.timing.end()) {
                    let _ = playback.run(if should_pause { Command::Pause } else { Command::Play }, self.now);
                }
                self.wake(id);
            }
        }
        unlisted.into_iter().for_each(|(id, _)| self.cancel(id));
    }
}

/// Stylo keeps seconds as `f32`, in which 0.3 is not 300 ms.
pub(super) fn milliseconds(seconds: f32) -> f64 {
    (f64::from(seconds) * 1e5).round() / 1e2
}

fn timing(style: &ComputedValues, index: usize) -> Timing {
    let ui = style.get_ui();
    let fill = ui.animation_fill_mode_mod(index);
    let delay = milliseconds(ui.animation_delay_mod(index).seconds());
    Timing {
        iterations: f64::from(ui.animation_iteration_count_mod(index).0),
        direction: match ui.animation_direction_mod(index) {
            AnimationDirection::Normal => Direction::Normal,
            AnimationDirection::Reverse => Direction::Reverse,
            AnimationDirection::Alternate => Direction::Alternate,
            AnimationDirection::AlternateReverse => Direction::AlternateReverse,
        },
        fills_backwards: matches!(fill, AnimationFillMode::Backwards | AnimationFillMode::Both),
        fills_forwards: matches!(fill, AnimationFillMode::Forwards | AnimationFillMode::Both),
        ..Timing::once(delay, milliseconds(ui.animation_duration_mod(index).seconds()), LINEAR)
    }
}

fn keyframes(rule: &KeyframesAnimation, default_easing: &Easing) -> Vec<Keyframe> {
    let guard = lock().read();
    let keyframes = rule.steps.iter().filter_map(|step| {
        let KeyframesStepValue::Declarations { block } = &step.value else { return None };
        let easing =
            step.get_animation_timing_function(&guard).map(|easing| easing.to_computed_value_without_context());
        Some(Keyframe {
            offset: f64::from(step.start_offset.percentage.0),
            easing: easing.unwrap_or_else(|| default_easing.clone()),
            block: block.clone(),
        })
    });
    keyframes.collect()
}
