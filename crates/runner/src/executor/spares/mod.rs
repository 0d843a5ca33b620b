//! Early verdicts for an edited journey. See `docs/authoring.md`.
//!
//! A [`Precedent`] is a plain run that is remembered. A [`Spare`] takes its first steps again, on its recorded answers,
//! and waits. When the journey is edited below that place, the spare takes the new steps from there.

mod comparing;
mod precedent;

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::Rc;
use std::sync::atomic::Ordering;
use std::task::Poll;
use std::time::Duration;

use futures_util::future::poll_fn;
use surefoot_journey::Journey;
use surefoot_net::Playback;
use typed_arena::Arena;

pub use self::comparing::shared_steps;
use self::comparing::{has_teardown, is_repeatable};
pub use self::precedent::Precedent;
use super::Run;
use crate::{Progress, Report, RunOptions, variables};

/// How often a spare looks whether the run that it follows has gone further.
const POLL: Duration = Duration::from_millis(20);

/// A verdict that was reached without running every step. Its report has no bundle.
pub struct Forecast {
    pub report: Report,
    /// How many of the first steps were taken before the edit.
    pub before: usize,
    /// How many of the last steps are known to end as in an earlier run.
    pub after: usize,
}

pub struct Edit {
    pub journey: Journey,
    /// Nothing has reached the server since the spare's precedent ended.
    pub server_is_untouched: bool,
    /// Runs whose ending the edited journey may turn out to share.
    pub known: Vec<Rc<Precedent>>,
}

/// It does nothing unless [`prepare`](Self::prepare) or [`forecast`](Self::forecast) is awaited.
pub struct Spare {
    pub precedent: Rc<Precedent>,
    state: Rc<State>,
    work: Pin<Box<dyn Future<Output = Option<Forecast>>>>,
}

#[derive(Default)]
struct State {
    goal: usize,
    /// How many steps it has taken, with the one under way.
    begun: Cell<usize>,
    is_held: Cell<bool>,
    edit: RefCell<Option<Edit>>,
}

impl Spare {
    /// One that will wait after so many steps, or before the step at which its precedent stops.
    pub fn new(precedent: &Rc<Precedent>, steps: usize) -> Self {
        let state = Rc::new(State { goal: steps, ..State::default() });
        Self { precedent: precedent.clone(), work: Box::pin(play(precedent.clone(), state.clone())), state }
    }

    pub fn goal(&self) -> usize {
        let most = if self.precedent.has_ended() { self.precedent.steps_held() } else { usize::MAX };
        self.state.goal.min(most)
    }

    pub fn is_held(&self) -> bool {
        self.state.is_held.get()
    }

    /// Returns when it waits for an edit, or has shown that its precedent cannot be taken again and discarded that.
    /// It may be given up and called again.
    pub async fn prepare(&mut self) {
        poll_fn(|context| match self.work.as_mut().poll(context) {
            Poll::Ready(_) => {
                self.precedent.discard();
                Poll::Ready(())
            }
            Poll::Pending if self.state.is_held.get() => Poll::Ready(()),
            Poll::Pending => Poll::Pending,
        })
        .await
    }

    /// How many of this journey's steps it would save. None if it is past the first change.
    pub fn saves(&self, journey: &Journey) -> Option<usize> {
        let steps = self.state.begun.get();
        (steps > 0 && steps <= shared_steps(&self.precedent.journey, journey) && self.precedent.is_usable())
            .then_some(steps)
    }

    /// None if only a whole run can tell.
    pub async fn forecast(self, edit: Edit) -> Option<Forecast> {
        self.saves(&edit.journey).filter(|_| is_repeatable(&edit.journey))?;
        self.state.edit.replace(Some(edit));
        self.work.await
    }
}

async fn play(precedent: Rc<Precedent>, state: Rc<State>) -> Option<Forecast> {
    let playback = Playback::new(&precedent.cassette);
    let options = RunOptions {
        network: precedent.options.network.playing(&playback),
        interrupted: playback.departed.clone(),
        out: None,
        ..precedent.options.clone()
    };
    let is_on_track = || !playback.departed.load(Ordering::Relaxed);
    let (made, edited, silence) = (Arena::new(), Arena::new(), |_: Progress| {});
    let old = &precedent.journey;
    let secrets = variables::secrets_used(old, &options.secrets);
    let (mut run, ledger) = Run::start(old, &made, &options, &silence, secrets).await.ok()?;
    run.begin_journey(old);

    let (steps, mut taken) = (old.sequence(), Vec::new());
    while taken.len() < state.goal && state.edit.borrow().is_none() {
        if taken.len() < precedent.steps_held() {
            state.begun.set(taken.len() + 1);
            taken.push(run.take(old, &steps, taken.len()).await.ok().filter(|_| is_on_track())?);
        } else if precedent.has_ended() {
            break;
        } else {
            tokio::time::sleep(POLL).await;
        }
    }
    state.is_held.set(true);
    // It is polled again only by `forecast`.
    let edit = poll_fn(|_| state.edit.take().map_or(Poll::Pending, Poll::Ready)).await;
    precedent.has_current_code().await.then_some(())?;

    let (new, before): (&Journey, _) = (edited.alloc(edit.journey), taken.len());
    if edit.server_is_untouched && !has_teardown(old) && !has_teardown(new) {
        playback.let_go_live();
    }
    run.guards.leave();
    run.journey = new;
    run.begin_journey(new);
    let (steps, changed) = (new.sequence(), shared_steps(old, new));
    let (mut outcome, mut ending) = (Ok(()), None);
    while taken.len() < steps.len() && outcome.is_ok() && ending.is_none() && is_on_track() {
        outcome = run.take(new, &steps, taken.len()).await.map(|step| taken.push(step));
        for known in edit.known.iter().filter(|_| outcome.is_ok() && (changed + 1..steps.len()).contains(&taken.len()))
        {
            if let Some(shared) = known.ending_after(new, &taken).filter(|_| ending.is_none())
                && (Rc::ptr_eq(known, &precedent) || known.has_current_code().await)
            {
                ending = Some(shared);
            }
        }
    }
    if !is_on_track() || outcome.as_ref().is_err_and(|halt| halt.ended_the_page()) {
        return None;
    }
    // Teardown changes no verdict.
    run.begun.clear();
    let mut report = run.close(outcome, ledger).await;
    report.journey.clone_from(&new.title);
    let after = ending.map_or(0, |ending| {
        ending.write(&mut report);
        steps.len() - taken.len()
    });
    (!report.policy.cancelled).then_some(Forecast { report, before, after })
}
