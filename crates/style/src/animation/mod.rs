//! CSS animations, CSS transitions and script's animations, on one model. Times are in milliseconds.
//!
//! Nothing ticks. Values are sampled when styles are updated, and [`Animations::frames_due`] says when the
//! next frame is needed.

mod cascade;
mod css_animations;
mod events;
mod keyframes;
mod playback;
mod script;
mod timing;
mod transitions;

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use style::properties::animated_properties::AnimationValue;
use surefoot_dom::{Atom, Dom, NodeId};

use crate::{Arc, ComputedValues, PseudoElement};
pub use events::AnimationEvent;
pub use keyframes::KeyframeInit;
use keyframes::{Keyframe, Track};
pub use playback::Command;
use playback::Playback;
pub use script::AnimationStatus;
use timing::{Easing, Phase, Sample};
pub use timing::{TimingInit, is_valid_easing};

const FRAME_MS: f64 = 16.0;

/// Later animations have higher ids, and override earlier ones.
pub type AnimationId = u32;

#[derive(Default)]
pub struct Animations {
    now: f64,
    all: BTreeMap<AnimationId, Animation>,
    last_id: AnimationId,
    /// The animations whose values or events may still change with time alone.
    live: BTreeSet<AnimationId>,
    targets: FxHashMap<NodeId, Target>,
    /// The elements whose animated values are out of date.
    stale: Vec<NodeId>,
    /// The elements that name keyframes which no sheet has yet.
    missing_keyframes: Vec<NodeId>,
    queued_events: Vec<(NodeId, AnimationEvent)>,
    needs_frame: bool,
}

#[derive(Default)]
struct Target {
    animations: Vec<AnimationId>,
    /// The styles of the element and its pseudo-elements without their animations.
    bases: Vec<(Option<PseudoElement>, Arc<ComputedValues>)>,
}

struct Animation {
    document: NodeId,
    element: Option<NodeId>,
    pseudo: Option<PseudoElement>,
    kind: Kind,
    playback: Playback,
    keyframes: Vec<Keyframe>,
    /// Computed from the keyframes when first needed.
    tracks: Option<Vec<Track>>,
    /// What the element's style was last computed with.
    applied: Option<Sample>,
    /// The phase and iteration that events have announced.
    announced: (Phase, f64),
    /// Whether script holds the animation, which must then outlive its effect.
    exposed: bool,
}

enum Kind {
    Script,
    Css { name: Atom, easing: Easing, paused: bool },
    Transition { reversing_start: AnimationValue, shortening: f64 },
}

impl Animation {
    fn new(
        document: NodeId,
        element: Option<NodeId>,
        pseudo: Option<PseudoElement>,
        kind: Kind,
        playback: Playback,
    ) -> Self {
        let announced = (Phase::Idle, 0.0);
        Self {
            document,
            element,
            pseudo,
            kind,
            playback,
            keyframes: Vec::new(),
            tracks: None,
            applied: None,
            announced,
            exposed: false,
        }
    }

    /// The name of a CSS animation, or the property of a transition.
    fn name(&self) -> String {
        match &self.kind {
            Kind::Script => String::new(),
            Kind::Css { name, .. } => name.to_string(),
            Kind::Transition { reversing_start, .. } => reversing_start.id().name().into_owned(),
        }
    }
}

impl Animations {
    pub fn now(&self) -> f64 {
        self.now
    }

    /// Moves the clock, unless that is by less than a frame.
    pub(crate) fn approach(&mut self, now: f64) {
        if now - self.now >= FRAME_MS {
            self.advance(now);
        }
    }

    /// Moves the clock, as a frame does.
    pub fn advance(&mut self, now: f64) {
        self.now = self.now.max(now);
        for id in &self.live {
            let Some(animation) = self.all.get_mut(id) else { continue };
            let sample = animation.playback.sample(self.now);
            if std::mem::replace(&mut animation.applied, sample) != sample {
                self.stale.extend(animation.element);
            }
        }
    }

    /// Whether an animation was started, stopped or changed since the last call.
    pub fn take_needs_frame(&mut self) -> bool {
        std::mem::take(&mut self.needs_frame)
    }

    pub(crate) fn take_stale_targets(&mut self) -> Vec<NodeId> {
        std::mem::take(&mut self.stale)
    }

    pub(crate) fn affects(&self, element: NodeId) -> bool {
        self.targets.contains_key(&element)
    }

    pub(crate) fn retry_missing_keyframes(&mut self) {
        self.stale.append(&mut self.missing_keyframes);
    }

    /// Cancels the CSS animations and transitions of an element that has lost its style.
    pub(crate) fn stop_rendering(&mut self, element: NodeId) {
        let Some(target) = self.targets.get_mut(&element) else { return };
        target.bases.clear();
        for id in target.animations.clone() {
            if self.all.get(&id).is_some_and(|animation| !matches!(animation.kind, Kind::Script)) {
                self.cancel(id);
            }
        }
    }

    pub(crate) fn forget_freed(&mut self, dom: &Dom) {
        let freed =
            self.live.iter().filter_map(|id| self.all.get(id)?.element).filter(|&element| !dom.is_alive(element));
        for element in freed.collect::<Vec<_>>() {
            self.stop_rendering(element);
        }
    }

    pub(crate) fn forget_inactive(&mut self, active: &[NodeId]) {
        self.all.retain(|_, animation| active.contains(&animation.document));
        self.live.retain(|id| self.all.contains_key(id));
        self.targets.retain(|_, target| target.animations.iter().any(|id| self.all.contains_key(id)));
        self.queued_events.retain(|(document, _)| active.contains(document));
    }

    fn add(&mut self, animation: Animation) -> AnimationId {
        self.last_id += 1;
        self.all.insert(self.last_id, animation);
        self.wake(self.last_id);
        self.last_id
    }

    /// Notes that an animation's playback changed.
    fn wake(&mut self, id: AnimationId) {
        let Some(animation) = self.all.get(&id) else { return };
        self.live.insert(id);
        self.needs_frame = true;
        if let Some(target) = animation.element.map(|element| self.targets.entry(element).or_default())
            && let Err(index) = target.animations.binary_search(&id)
        {
            target.animations.insert(index, id);
        }
    }

    fn cancel(&mut self, id: AnimationId) {
        self.queue_cancel_event(id);
        if let Some(animation) = self.all.get_mut(&id) {
            let _ = animation.playback.run(Command::Cancel, self.now);
        }
        self.wake(id);
        self.retire(id);
    }

    /// Takes an animation that has no more effect off its element.
    fn retire(&mut self, id: AnimationId) {
        self.live.remove(&id);
        let Some(animation) = self.all.get(&id) else { return };
        if let Some((element, target)) = animation.element.and_then(|e| Some((e, self.targets.get_mut(&e)?))) {
            target.animations.retain(|&other| other != id);
            if target.animations.is_empty() {
                self.targets.remove(&element);
            }
        }
        if !animation.exposed {
            self.all.remove(&id);
        }
    }

    /// The animations of an element or one of its pseudo-elements, oldest first.
    fn of(&self, element: NodeId, pseudo: Option<PseudoElement>) -> impl Iterator<Item = (AnimationId, &Animation)> {
        let ids = self.targets.get(&element).into_iter().flat_map(|target| &target.animations);
        ids.filter_map(|&id| Some((id, self.all.get(&id)?))).filter(move |(_, animation)| animation.pseudo == pseudo)
    }
}
