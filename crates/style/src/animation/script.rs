//! What the Web Animations API is built on: <https://drafts.csswg.org/web-animations-1/#programming-interface>.

use serde::Serialize;
use style_traits::ToCss;
use surefoot_dom::{NodeId, Result};

use super::playback::Playback;
use super::timing::{Direction, LINEAR, Phase, Timing};
use super::{Animation, AnimationId, Animations, Command, KeyframeInit, Kind, TimingInit};
use crate::PseudoElement;

/// An animation as script sees it now. An endless time or count is not finite.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct AnimationStatus {
    pub kind: &'static str,
    pub name: String,
    pub pseudo_element: Option<String>,
    pub play_state: &'static str,
    pub playback_rate: f64,
    pub start_time: Option<f64>,
    pub current_time: Option<f64>,
    pub progress: Option<f64>,
    pub current_iteration: Option<f64>,
    pub delay: f64,
    pub duration: f64,
    pub iterations: f64,
    pub direction: Direction,
    pub fill: &'static str,
    pub easing: String,
}

impl Animations {
    /// Makes an idle animation with an empty effect.
    pub fn create(&mut self, document: NodeId) -> AnimationId {
        let playback = Playback::idle(Timing::once(0.0, 0.0, LINEAR));
        self.add(Animation { exposed: true, ..Animation::new(document, None, None, Kind::Script, playback) })
    }

    pub fn set_timing(&mut self, id: AnimationId, timing: TimingInit) {
        if let Some(animation) = self.all.get_mut(&id) {
            animation.playback.timing = timing.into();
        }
        self.restyle_target(id);
    }

    pub fn set_keyframes(
        &mut self,
        id: AnimationId,
        target: Option<NodeId>,
        pseudo: Option<PseudoElement>,
        keyframes: Vec<KeyframeInit>,
    ) {
        self.restyle_target(id);
        self.retire(id);
        if let Some(animation) = self.all.get_mut(&id) {
            (animation.element, animation.pseudo) = (target, pseudo);
            animation.keyframes = keyframes.into_iter().map(Into::into).collect();
            animation.tracks = None;
        }
        self.restyle_target(id);
    }

    pub fn run(&mut self, id: AnimationId, command: Command) -> Result<()> {
        if matches!(command, Command::Cancel) {
            self.queue_cancel_event(id);
        }
        if let Some(animation) = self.all.get_mut(&id) {
            animation.playback.run(command, self.now)?;
        }
        self.restyle_target(id);
        Ok(())
    }

    /// The document's animations that play or have an effect, with their elements. Script may hold them from now on.
    pub fn relevant(&mut self, document: NodeId, wanted: impl Fn(NodeId, bool) -> bool) -> Vec<(AnimationId, NodeId)> {
        let mut found = Vec::new();
        for id in self.targets.values().flat_map(|target| &target.animations) {
            let Some(animation) = self.all.get_mut(id).filter(|animation| animation.document == document) else {
                continue;
            };
            let playback = &animation.playback;
            let ahead = if playback.rate < 0.0 { Phase::After } else { Phase::Before };
            if let Some(element) = animation.element.filter(|&element| wanted(element, animation.pseudo.is_some()))
                && (playback.sample(self.now).is_some() || playback.phase(self.now) == ahead)
            {
                animation.exposed = true;
                found.push((*id, element));
            }
        }
        found.sort_unstable_by_key(|&(id, _)| id);
        found
    }

    pub fn status(&self, id: AnimationId) -> Option<AnimationStatus> {
        let animation = self.all.get(&id)?;
        let playback = &animation.playback;
        let (timing, sample) = (&playback.timing, playback.sample(self.now));
        Some(AnimationStatus {
            kind: match animation.kind {
                Kind::Script => "script",
                Kind::Css { .. } => "animation",
                Kind::Transition { .. } => "transition",
            },
            name: animation.name(),
            pseudo_element: animation.pseudo.as_ref().map(cssparser::ToCss::to_css_string),
            play_state: playback.state(self.now),
            playback_rate: playback.rate,
            start_time: playback.start,
            current_time: playback.current_time(self.now),
            progress: sample.map(|sample| sample.progress),
            current_iteration: sample.map(|sample| sample.iteration),
            delay: timing.delay,
            duration: timing.duration,
            iterations: timing.iterations,
            direction: timing.direction,
            fill: match (timing.fills_backwards, timing.fills_forwards) {
                (true, true) => "both",
                (true, false) => "backwards",
                (false, true) => "forwards",
                (false, false) => "none",
            },
            easing: timing.easing.to_css_string(),
        })
    }

    fn restyle_target(&mut self, id: AnimationId) {
        self.wake(id);
        self.stale.extend(self.all.get(&id).and_then(|animation| animation.element));
    }
}
