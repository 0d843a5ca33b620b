//! One animation's clock: <https://drafts.csswg.org/web-animations-1/#animations>.

use serde::Deserialize;
use surefoot_dom::{DomError, Result};

use super::timing::{Phase, Sample, Timing};

/// A long animation also gets a frame this soon, or a settled page would show it at its start, often transparent.
const GLIMPSE_MS: f64 = 200.0;

/// What script can do to an animation.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Command {
    Play,
    Pause,
    Finish,
    Cancel,
    Seek(f64),
    SetRate(f64),
    SetStart(Option<f64>),
}

#[derive(Debug, Clone)]
pub(super) struct Playback {
    pub timing: Timing,
    /// Set while the animation runs.
    pub start: Option<f64>,
    /// Set while its time stands still.
    hold: Option<f64>,
    pub rate: f64,
}

impl Playback {
    pub fn idle(timing: Timing) -> Self {
        Self { timing, start: None, hold: None, rate: 1.0 }
    }

    pub fn started(timing: Timing, now: f64) -> Self {
        Self { start: Some(now), ..Self::idle(timing) }
    }

    pub fn current_time(&self, now: f64) -> Option<f64> {
        self.hold.or_else(|| {
            // Rounding keeps a seek from landing just short of where it aimed.
            let time = ((now - self.start?) * self.rate * 1e3).round() / 1e3;
            Some(if self.rate < 0.0 { time.max(0.0) } else { time.min(self.timing.end()) })
        })
    }

    pub fn phase(&self, now: f64) -> Phase {
        self.timing.phase(self.current_time(now), self.rate < 0.0)
    }

    pub fn sample(&self, now: f64) -> Option<Sample> {
        self.timing.sample(self.current_time(now), self.rate < 0.0)
    }

    /// <https://drafts.csswg.org/web-animations-1/#play-states>
    pub fn state(&self, now: f64) -> &'static str {
        match self.current_time(now) {
            None => "idle",
            Some(_) if self.start.is_none() => "paused",
            Some(time) if self.rate > 0.0 && time >= self.timing.end() || self.rate < 0.0 && time <= 0.0 => "finished",
            Some(_) => "running",
        }
    }

    /// How long it is until the phase changes, the animation finishes or, if wanted, an iteration ends.
    pub fn time_to_boundary(&self, now: f64, iterations: bool) -> Option<f64> {
        let time = self.current_time(now).filter(|_| self.state(now) == "running" && self.rate != 0.0)?;
        let timing = &self.timing;
        let (start, end) = timing.active_interval();
        let next_iteration = (iterations && timing.duration > 0.0 && time >= start)
            .then(|| timing.delay + (((time - timing.delay) / timing.duration).floor() + 1.0) * timing.duration);
        let glimpse = (end.is_finite() && end - start > 2.0 * GLIMPSE_MS).then_some(start + GLIMPSE_MS);
        let boundaries = [0.0, start, end, timing.end()].into_iter().chain(next_iteration).chain(glimpse);
        let waits = boundaries.map(|at| (at - time) / self.rate);
        waits.filter(|wait| *wait > 0.0 && wait.is_finite()).min_by(f64::total_cmp)
    }

    pub fn run(&mut self, command: Command, now: f64) -> Result<()> {
        let (time, end) = (self.current_time(now), self.timing.end());
        let finite_end = || {
            let endless = || DomError::new("InvalidStateError", "The animation has no end.");
            Some(end).filter(|end| end.is_finite()).ok_or_else(endless)
        };
        match command {
            Command::Play if self.rate < 0.0 => {
                self.run_from(time.filter(|&time| time > 0.0 && time <= end).map_or_else(finite_end, Ok)?, now);
            }
            Command::Play => self.run_from(time.filter(|&time| time >= 0.0 && time < end).unwrap_or(0.0), now),
            Command::Pause => {
                let rewound = || if self.rate < 0.0 { finite_end() } else { Ok(0.0) };
                (self.start, self.hold) = (None, Some(time.map_or_else(rewound, Ok)?));
            }
            Command::Finish if self.rate == 0.0 => {
                return Err(DomError::new("InvalidStateError", "The animation has a playback rate of 0."));
            }
            Command::Finish => self.run_from(if self.rate < 0.0 { 0.0 } else { finite_end()? }, now),
            Command::Cancel => (self.start, self.hold) = (None, None),
            Command::Seek(time) if self.start.is_some() => self.run_from(time, now),
            Command::Seek(time) => self.hold = Some(time),
            Command::SetRate(rate) => {
                self.rate = rate;
                if let (Some(time), Some(_)) = (time, self.start) {
                    self.run_from(time, now);
                }
            }
            Command::SetStart(start) => {
                (self.start, self.hold) = (start, time.filter(|_| start.is_none() || self.rate == 0.0));
            }
        }
        Ok(())
    }

    fn run_from(&mut self, time: f64, now: f64) {
        (self.start, self.hold) =
            if self.rate == 0.0 { (Some(now), Some(time)) } else { (Some(now - time / self.rate), None) };
    }
}
