//! The timing model: <https://drafts.csswg.org/web-animations-1/#timing-model>. Times are in milliseconds.

use cssparser::Parser;
use serde::{Deserialize, Serialize};
use style::parser::Parse;
use style::values::computed::easing::ComputedTimingFunction;
use style::values::generics::easing::{BeforeFlag, TimingKeyword};
use style::values::specified::easing::TimingFunction;

use crate::syntax::Source;

pub(super) type Easing = ComputedTimingFunction;

pub(super) const LINEAR: Easing = Easing::Keyword(TimingKeyword::Linear);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Idle,
    Before,
    Active,
    After,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    Normal,
    Reverse,
    Alternate,
    AlternateReverse,
}

/// The timing of an effect that script made. An endless time or count is `None`.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TimingInit {
    pub delay: f64,
    pub end_delay: f64,
    pub duration: Option<f64>,
    pub iterations: Option<f64>,
    pub iteration_start: f64,
    pub direction: Direction,
    pub fill: String,
    pub easing: String,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Timing {
    pub delay: f64,
    pub end_delay: f64,
    pub duration: f64,
    pub iterations: f64,
    pub iteration_start: f64,
    pub direction: Direction,
    pub fills_backwards: bool,
    pub fills_forwards: bool,
    pub easing: Easing,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Sample {
    pub iteration: f64,
    /// How far through its keyframes the effect is.
    pub progress: f64,
}

pub fn is_valid_easing(text: &str) -> bool {
    parse_easing(text).is_some()
}

pub(super) fn parse_easing(text: &str) -> Option<Easing> {
    let parsed = Parser::new(text).parse_entirely(|input| TimingFunction::parse(&Source::blank().context(), input));
    parsed.ok().map(|easing| easing.to_computed_value_without_context())
}

pub(super) fn ease(easing: &Easing, progress: f64, before: bool) -> f64 {
    easing.calculate_output(progress, if before { BeforeFlag::Set } else { BeforeFlag::Unset }, 1e-6)
}

impl From<TimingInit> for Timing {
    fn from(init: TimingInit) -> Self {
        Self {
            delay: init.delay,
            end_delay: init.end_delay,
            duration: init.duration.unwrap_or(f64::INFINITY),
            iterations: init.iterations.unwrap_or(f64::INFINITY),
            iteration_start: init.iteration_start,
            direction: init.direction,
            fills_backwards: matches!(&*init.fill, "backwards" | "both"),
            fills_forwards: matches!(&*init.fill, "forwards" | "both"),
            easing: parse_easing(&init.easing).unwrap_or(LINEAR),
        }
    }
}

impl Timing {
    pub fn once(delay: f64, duration: f64, easing: Easing) -> Self {
        Self {
            delay,
            end_delay: 0.0,
            duration,
            iterations: 1.0,
            iteration_start: 0.0,
            direction: Direction::Normal,
            fills_backwards: true,
            fills_forwards: false,
            easing,
        }
    }

    pub fn active_duration(&self) -> f64 {
        if self.duration == 0.0 || self.iterations == 0.0 { 0.0 } else { self.duration * self.iterations }
    }

    pub fn end(&self) -> f64 {
        (self.delay + self.active_duration() + self.end_delay).max(0.0)
    }

    /// The local times at which the active phase starts and ends.
    pub fn active_interval(&self) -> (f64, f64) {
        let clamp = |time: f64| time.min(self.end()).max(0.0);
        (clamp(self.delay), clamp(self.delay + self.active_duration()))
    }

    /// <https://drafts.csswg.org/web-animations-1/#animation-effect-phases-and-states>
    pub fn phase(&self, time: Option<f64>, backwards: bool) -> Phase {
        let (start, end) = self.active_interval();
        match time {
            None => Phase::Idle,
            Some(time) if time < start || backwards && time == start => Phase::Before,
            Some(time) if time > end || !backwards && time == end => Phase::After,
            Some(_) => Phase::Active,
        }
    }

    /// <https://drafts.csswg.org/web-animations-1/#core-animation-effect-model>
    pub fn sample(&self, time: Option<f64>, backwards: bool) -> Option<Sample> {
        let phase = self.phase(time, backwards);
        let has_effect = phase == Phase::Active
            || phase == Phase::Before && self.fills_backwards
            || phase == Phase::After && self.fills_forwards;
        let active_time = (time.filter(|_| has_effect)? - self.delay).min(self.active_duration()).max(0.0);
        let completed = match phase {
            _ if self.duration > 0.0 => active_time / self.duration,
            Phase::Before => 0.0,
            _ => self.iterations.min(f64::from(u32::MAX)),
        };
        let overall = self.iteration_start + completed;
        let at_end = phase != Phase::Before && active_time == self.active_duration() && self.iterations != 0.0;
        let (iteration, simple) =
            if at_end && overall.fract() == 0.0 { (overall - 1.0, 1.0) } else { (overall.floor(), overall.fract()) };
        let is_reversed = match self.direction {
            Direction::Normal => false,
            Direction::Reverse => true,
            Direction::Alternate => iteration % 2.0 != 0.0,
            Direction::AlternateReverse => iteration % 2.0 == 0.0,
        };
        let before = phase == if is_reversed { Phase::After } else { Phase::Before };
        Some(Sample {
            iteration,
            progress: ease(&self.easing, if is_reversed { 1.0 - simple } else { simple }, before),
        })
    }
}
