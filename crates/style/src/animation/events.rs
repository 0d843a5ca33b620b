//! <https://drafts.csswg.org/css-animations-2/#event-dispatch> and
//! <https://drafts.csswg.org/css-transitions-2/#event-dispatch>.

use surefoot_dom::NodeId;

use super::timing::Phase;
use super::{Animation, AnimationId, Animations, Kind};
use crate::PseudoElement;

#[derive(Debug, Clone, PartialEq)]
pub struct AnimationEvent {
    pub event_type: &'static str,
    /// May have been freed.
    pub target: NodeId,
    pub pseudo: Option<PseudoElement>,
    /// The animation's name, or the transition's property.
    pub name: String,
    pub elapsed_seconds: f64,
}

impl Animation {
    fn position(&self, now: f64) -> (Phase, f64) {
        (self.playback.phase(now), self.playback.sample(now).map_or(0.0, |sample| sample.iteration))
    }

    fn event(&self, event_type: &'static str, elapsed: f64) -> Option<AnimationEvent> {
        let elapsed_seconds = elapsed / 1000.0;
        Some(AnimationEvent {
            event_type,
            target: self.element?,
            pseudo: self.pseudo,
            name: self.name(),
            elapsed_seconds,
        })
    }

    /// The types and elapsed times of the events from the announced position to this one.
    fn events_until(&self, (phase, iteration): (Phase, f64)) -> Vec<(&'static str, f64)> {
        use Phase::{Active, After, Before, Idle};
        let timing = &self.playback.timing;
        let (started, ended) = match self.kind {
            Kind::Script => return Vec::new(),
            Kind::Css { .. } => ("animationstart", "animationend"),
            Kind::Transition { .. } => ("transitionstart", "transitionend"),
        };
        let (first, last) = ((-timing.delay).min(timing.active_duration()).max(0.0), timing.active_duration());
        let mut events = Vec::new();
        if matches!(self.kind, Kind::Transition { .. }) && self.announced.0 == Idle && phase != Idle {
            events.push(("transitionrun", first));
        }
        match (self.announced.0, phase) {
            (Idle | Before, Active) => events.push((started, first)),
            (Idle | Before, After) => events.extend([(started, first), (ended, last)]),
            (Active, After) => events.push((ended, last)),
            (Active, Before) => events.push((ended, first)),
            (After, Active) => events.push((started, last)),
            (After, Before) => events.extend([(started, last), (ended, first)]),
            (Active, Active) if iteration != self.announced.1 => {
                events.push(("animationiteration", iteration * timing.duration));
            }
            _ => {}
        }
        events
    }
}

impl Animations {
    /// The events that a frame of this document dispatches now.
    pub fn take_events(&mut self, document: NodeId) -> Vec<AnimationEvent> {
        let queued = self.queued_events.extract_if(.., |(owner, _)| *owner == document);
        let mut events: Vec<_> = queued.map(|(_, event)| event).collect();
        for id in self.live.clone() {
            let Some(animation) = self.all.get_mut(&id).filter(|animation| animation.document == document) else {
                continue;
            };
            let position = animation.position(self.now);
            events.extend(
                animation.events_until(position).into_iter().filter_map(|(kind, at)| animation.event(kind, at)),
            );
            animation.announced = position;
            if animation.playback.state(self.now) != "running" {
                self.live.remove(&id);
                // A finished CSS animation stays, so that its name does not start it again.
                if !matches!(animation.kind, Kind::Css { .. })
                    && animation.playback.sample(self.now).is_none()
                    && animation.playback.state(self.now) != "paused"
                {
                    self.retire(id);
                }
            }
        }
        events
    }

    /// The times at which this document needs a frame: one for each animation that will reach a boundary.
    pub fn frames_due(&self, document: NodeId) -> Vec<f64> {
        let live =
            self.live.iter().filter_map(|id| self.all.get(id)).filter(|animation| animation.document == document);
        let waits = live.filter_map(|animation| {
            if animation.position(self.now).0 != animation.announced.0
                || animation.playback.state(self.now) != "running"
            {
                return Some(0.0);
            }
            animation.playback.time_to_boundary(self.now, matches!(animation.kind, Kind::Css { .. }))
        });
        let queued = self.queued_events.iter().any(|(owner, _)| *owner == document).then_some(0.0);
        waits.chain(queued).map(|wait| self.now + wait).collect()
    }

    /// How many animations are still changing with time.
    pub fn live_count(&self) -> usize {
        self.live.len()
    }

    pub(super) fn queue_cancel_event(&mut self, id: AnimationId) {
        let Some(animation) = self.all.get_mut(&id) else { return };
        let event_type = match animation.kind {
            Kind::Script => return,
            Kind::Css { .. } => "animationcancel",
            Kind::Transition { .. } => "transitioncancel",
        };
        if matches!(animation.announced.0, Phase::Before | Phase::Active) {
            let elapsed = animation.playback.current_time(self.now).unwrap_or(0.0) - animation.playback.timing.delay;
            self.queued_events
                .extend(animation.event(event_type, elapsed.max(0.0)).map(|event| (animation.document, event)));
        }
        animation.announced = (Phase::Idle, 0.0);
    }
}
