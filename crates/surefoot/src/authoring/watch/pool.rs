//! Decides where spare pages wait, and which of them takes an edit.

use std::rc::Rc;
use std::time::Duration;

use futures_util::future::select_all;
use surefoot_journey::Journey;
use surefoot_runner::spares::{Edit, Forecast, Precedent, Spare, shared_steps};
use surefoot_runner::{RunOptions, Verdict};

/// A quicker journey is simply run again.
const SLOW: Duration = Duration::from_secs(1);
/// Spares need be no closer than the steps that take this long.
const LEAST_GAP: Duration = Duration::from_millis(500);
const POLL: Duration = Duration::from_millis(100);

/// How far the spares for the latest run are.
#[derive(PartialEq, Eq)]
enum Stage {
    Begun,
    Followed,
    Ready,
}

pub struct Pool {
    pub size: usize,
    cores: usize,
    /// The newest is prepared first.
    spares: Vec<Spare>,
    /// The run that reached the server last, if that is remembered.
    latest: Option<Rc<Precedent>>,
    stage: Stage,
    passed: Option<Rc<Precedent>>,
    /// The index of the step that was edited last, and so probably is again.
    focus: usize,
}

impl Pool {
    pub fn new(size: usize) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self { size, cores, spares: Vec::new(), latest: None, stage: Stage::Begun, passed: None, focus: usize::MAX }
    }

    /// Nothing that has run so far is used again.
    pub fn forget(&mut self) {
        *self = Self::new(self.size);
    }

    /// Before any run. What is returned runs it, and remembers it.
    pub fn begin(&mut self, journey: &Journey, options: &RunOptions, is_edited: bool) -> Option<Rc<Precedent>> {
        self.latest = (is_edited && self.size > 0).then(|| Precedent::new(journey, options)).flatten().map(Rc::new);
        self.stage = Stage::Begun;
        self.latest.clone()
    }

    pub fn end(&mut self, verdict: Verdict) {
        let Some(latest) = &self.latest else { return };
        let earlier = self.spares.iter().map(|spare| &spare.precedent).chain(&self.passed);
        earlier.filter(|earlier| earlier.contradicts(latest)).for_each(|earlier| earlier.discard());
        if verdict == Verdict::Pass {
            self.passed = Some(latest.clone());
        }
    }

    /// Spends the spare that saves the most steps.
    pub fn forecast(&mut self, journey: &Journey) -> Option<impl Future<Output = Option<Forecast>> + use<>> {
        let saved = self.spares.iter().enumerate().filter_map(|(index, spare)| Some((spare.saves(journey)?, index)));
        let spare = self.spares.remove(saved.max()?.1);
        self.focus = shared_steps(&spare.precedent.journey, journey);
        let server_is_untouched =
            self.latest.as_ref().is_some_and(|it| it.has_ended() && Rc::ptr_eq(it, &spare.precedent));
        let known = self.latest.iter().chain([&spare.precedent]).chain(&self.passed).cloned().collect();
        Some(spare.forecast(Edit { journey: journey.clone(), server_is_untouched, known }))
    }

    /// Prepares spares. Once for each run, it returns where they wait. It may be given up and called again.
    pub async fn tend(&mut self) -> Vec<usize> {
        let has_ended = self.latest.as_ref().is_some_and(|latest| latest.has_ended());
        let at_once = if has_ended { self.cores } else { 1 };
        loop {
            self.spares.retain(|spare| spare.precedent.is_usable());
            self.add_spare(at_once);
            if !self.spares.iter().all(Spare::is_held) {
                let busy = self.spares.iter_mut().rev().filter(|spare| !spare.is_held()).take(at_once);
                let _ = tokio::time::timeout(POLL, select_all(busy.map(|spare| Box::pin(spare.prepare())))).await;
            } else if has_ended && self.stage == Stage::Followed {
                self.stage = Stage::Ready;
                return self.spares.iter().map(Spare::goal).collect();
            } else {
                tokio::time::sleep(POLL).await;
            }
        }
    }

    fn add_spare(&mut self, at_once: usize) {
        let Some(latest) = self.latest.clone().filter(|latest| latest.is_usable()) else { return };
        let times = latest.times();
        // A slow journey may be broken near its start.
        let passed = self.passed.as_ref().filter(|passed| passed.journey.path == latest.journey.path);
        let whole: Duration = passed.map_or(Duration::ZERO, |passed| passed.times().into_iter().sum());
        if whole.max(times.iter().sum::<Duration>()) < SLOW {
            return;
        }
        let fits = |spare: &Spare| spare.goal() <= shared_steps(&spare.precedent.journey, &latest.journey);
        let goal = if self.stage == Stage::Begun {
            self.stage = Stage::Followed;
            // This one follows the run as it goes, and so is ready with its verdict.
            Some(latest.journey.sequence().len().saturating_sub(1).max(1))
        } else if latest.has_ended() && self.spares.iter().filter(|spare| !spare.is_held()).count() < at_once {
            let (own, others): (Vec<_>, Vec<_>) =
                self.spares.iter().filter(|it| fits(it)).partition(|it| Rc::ptr_eq(&it.precedent, &latest));
            let held: Vec<_> = own.iter().chain(&others).map(|spare| spare.goal()).collect();
            let places = places(&times, own.first().map(|spare| spare.goal()), &held, self.size);
            let mut unclaimed = places.clone();
            self.spares.reverse();
            self.spares.retain(|spare| !fits(spare) || unclaimed.extract_if(.., |it| *it == spare.goal()).count() > 0);
            self.spares.reverse();
            unclaimed.into_iter().min_by_key(|place| (*place > self.focus, place.abs_diff(self.focus)))
        } else {
            None
        };
        let Some(goal) = goal else { return };
        if self.spares.len() >= self.size {
            let worth = |index: &usize| (fits(&self.spares[*index]), self.spares[*index].goal().abs_diff(goal));
            (0..self.spares.len()).min_by_key(worth).into_iter().for_each(|least| drop(self.spares.remove(least)));
        }
        self.spares.push(Spare::new(&latest, goal));
    }
}

/// After how many steps spares should wait, so that none of these steps is far behind one. `held` are there already.
fn places(times: &[Duration], first: Option<usize>, held: &[usize], most: usize) -> Vec<usize> {
    let gap = LEAST_GAP.max(times.iter().skip(1).sum::<Duration>() / most as u32);
    let mut places = Vec::from_iter(first);
    while places.len() < most {
        let edited = places.last().map_or(times.len(), |place| place.saturating_sub(1).min(times.len()));
        let is_near = |place: &usize| times[*place..edited].iter().sum::<Duration>() <= gap;
        let Some(earliest) = (1..=edited).rev().take_while(is_near).last() else { break };
        places.push(held.iter().copied().filter(|it| (earliest..=edited).contains(it)).min().unwrap_or(earliest));
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_are_evenly_spaced_in_time_and_stay_once_they_are_taken() {
        let times = [900, 100, 100, 700, 100, 100, 100, 100, 600, 100].map(Duration::from_millis);
        let wanted = places(&times, Some(9), &[9], 6);
        assert_eq!(wanted, [9, 4, 1]);
        assert_eq!(places(&times, Some(9), &wanted, 6), wanted);
        assert_eq!(places(&times, Some(9), &[9, 6], 6), [9, 6, 4, 1]);
        assert_eq!(places(&times, None, &[], 1), [1]);
    }
}
