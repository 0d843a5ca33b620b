//! The ways in which page time passes: settling, waiting for a change, and `Wait`.

use std::time::Duration;

use surefoot_protocol::{Micros, ToPage};
use tokio::time::Instant;

use super::pace::Trigger;
use super::turn::Holding;
use super::{Session, SessionError};

const FRAME: Micros = 16_000;
/// The page time that a response takes, so that a zero timer beats it and a spinner is drawn, as in a browser.
const LATENCY: Micros = FRAME;
/// After this many turns in a row with tasks left over, the page's tasks count as endless and time goes on.
const MAX_BUSY_TURNS: u32 = 25;
/// A response waits for fewer of them: it may be what the tasks are spinning for.
const MAX_TURNS_BEFORE_RESPONSE: u32 = 2;
/// The most page time in one turn, which keeps a long `Wait` clear of the watchdog.
const LONGEST_ADVANCE: Micros = 10_000_000;
/// The real time that foreground requests get beyond the page time that is left.
const GRACE: Duration = Duration::from_secs(2);
/// What each delivery counts for, so that an endless chain of instant responses also runs out of time.
const DELIVERY_COST: Duration = Duration::from_millis(1);

/// Who is waiting for the page to settle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    /// Does not wait for the reply to a message on a socket.
    Action,
    Expectation,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Settling {
    Settled,
    /// The clock has reached the deadline.
    TimedOut,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Changed,
    /// The clock has reached the deadline.
    TimedOut,
}

/// The clock stands still for foreground requests, so a chain of them needs a limit in real time.
struct Budget(Duration);

impl Budget {
    fn until(deadline: Micros, now: Micros) -> Self {
        Self(Duration::from_micros(deadline.saturating_sub(now)) + GRACE)
    }

    fn spend(&mut self, time: Duration) {
        self.0 = self.0.saturating_sub(time);
    }

    fn is_spent(&self) -> bool {
        self.0.is_zero()
    }
}

impl Session {
    /// Delivers responses and runs timers until the page is settled, or until `deadline` in page time.
    pub async fn settle(&mut self, deadline: Micros, patience: Patience) -> Result<Settling, SessionError> {
        let mut budget = Budget::until(deadline, self.now());
        while !budget.is_spent() {
            if self.do_prompt_work(&mut budget, Holding::Polls).await? {
                continue;
            }
            let timer = self.activity.next_caused.filter(|due| *due <= self.horizon && self.now() <= self.horizon);
            let slow = self.flights.first_foreground().is_some();
            let listening = self.conversation.ends().filter(|_| patience == Patience::Expectation);
            let held = self.flights.next_hold_end(self.now()).or(self.second_try_due());
            if !slow && timer.is_none() && held.is_none() {
                let Some(end) = listening else { return Ok(Settling::Settled) };
                self.listen(end, &mut budget).await;
            } else if self.now() >= deadline {
                return Ok(Settling::TimedOut);
            } else if slow || self.conversation.awaits_reply() {
                self.advance_at_real_pace(self.next_stop(deadline), Holding::Polls).await?;
            } else if let Some(end) = held {
                self.advance(self.next_stop(deadline).min(end), Holding::Polls).await?;
            } else if let Some(due) = timer {
                self.advance(self.stop_for(due).min(deadline).min(self.flights.next_release()), Holding::Polls).await?;
            }
        }
        self.run_out(deadline).await?;
        Ok(Settling::TimedOut)
    }

    /// Lets time pass until something that a step could observe has changed, or until `deadline` in page time.
    pub async fn wait_for_change(&mut self, deadline: Micros) -> Result<Change, SessionError> {
        let observed = |session: &Self| (session.activity.generation, session.log.revision());
        let before = observed(self);
        let mut budget = Budget::until(deadline, self.now());
        loop {
            if self.now() >= deadline {
                return Ok(Change::TimedOut);
            } else if observed(self) != before {
                return Ok(Change::Changed);
            } else if budget.is_spent() {
                self.run_out(deadline).await?;
            } else if self.do_prompt_work(&mut budget, Holding::PossiblePolls).await? {
                continue;
            } else if !self.flights.expects_news() {
                self.advance(self.next_stop(deadline), Holding::PossiblePolls).await?;
            } else {
                self.advance_at_real_pace(self.next_stop(deadline), Holding::PossiblePolls).await?;
            }
        }
    }

    /// Runs every timer that falls due in `duration`, with the requests that they make, and never sleeps for them.
    pub async fn pass_time(&mut self, duration: Duration) -> Result<(), SessionError> {
        let end = self.deadline(duration);
        while self.now() < end {
            let mut budget = Budget(self.options.step_timeout);
            while !budget.is_spent() && self.do_prompt_work(&mut budget, Holding::Nothing).await? {}
            let release = self.flights.next_release().max(self.now() + 1);
            self.advance(end.min(self.now() + LONGEST_ADVANCE).min(release), Holding::Nothing).await?;
            self.pace.restart(self.now());
        }
        Ok(())
    }

    /// Whether the server could still say something: on a socket, in a stream or to a slow request.
    pub fn expects_news(&self) -> bool {
        self.flights.expects_news()
    }

    /// The instant between two keys or moves of one action. Tasks run, but no response is waited for or delivered:
    /// a person does not stop typing for the server.
    pub async fn tick(&mut self, duration: Duration) -> Result<(), SessionError> {
        let until = self.deadline(duration);
        for _ in 0..MAX_BUSY_TURNS {
            self.turn(ToPage::Advance { until }).await?;
            if self.now() >= until {
                break;
            }
        }
        Ok(())
    }

    /// Does one piece of the work that comes before any move of the clock. Returns false if there is none.
    async fn do_prompt_work(&mut self, budget: &mut Budget, holding: Holding) -> Result<bool, SessionError> {
        budget.0 += self.heed_gate().await?;
        let most_turns =
            if self.flights.first_due(self.now()).is_some() { MAX_TURNS_BEFORE_RESPONSE } else { MAX_BUSY_TURNS };
        if !self.is_runnable() {
            self.busy_turns = 0;
        } else if self.busy_turns < most_turns {
            self.busy_turns += 1;
            self.turn_holding(ToPage::Advance { until: self.now() }, holding).await?;
            return Ok(true);
        }

        self.flights.refresh(self.now());
        let earliest = self.flights.first_due(self.now()).map(|flight| flight.traits.asked_at + LATENCY);
        if let Some(until) = earliest
            && self.now() < until
            && self.activity.next_due.is_some_and(|due| due <= until)
        {
            budget.spend(DELIVERY_COST);
            self.turn_holding(ToPage::Advance { until }, holding).await?;
        } else if let Some(id) = self.flights.next_ready() {
            budget.spend(DELIVERY_COST);
            self.deliver(id, holding).await?;
        } else if let Some(leaves) = self.flights.first_prompt().map(|flight| flight.traits.leaves) {
            // The time that a poll is held back has already passed on the page's clock.
            let began = Instant::now().max(leaves);
            self.flights.wait(began + budget.0).await;
            budget.spend(began.elapsed());
        } else if let Some(end) = self.conversation.greeting_ends().filter(|_| holding != Holding::Nothing) {
            self.listen(end, budget).await;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn is_runnable(&self) -> bool {
        self.activity.next_due.is_some_and(|due| due <= self.now())
    }

    /// Where to move the clock to run what is due at `due`. Endless tasks get a frame's worth of time.
    fn stop_for(&self, due: Micros) -> Micros {
        if due > self.now() { due } else { self.now() + FRAME }
    }

    fn next_stop(&self, deadline: Micros) -> Micros {
        let deadline = deadline.min(self.flights.next_release());
        self.activity.next_due.map_or(deadline, |due| self.stop_for(due).min(deadline))
    }

    async fn advance(&mut self, until: Micros, holding: Holding) -> Result<(), SessionError> {
        if self.activity.next_due.is_some_and(|due| due <= until) {
            self.trigger = Trigger::Timer;
        }
        self.turn_holding(ToPage::Advance { until }, holding).await.map(drop)
    }

    /// Moves the clock towards `until` as real time passes, and stops when the server has something to say.
    async fn advance_at_real_pace(&mut self, until: Micros, holding: Holding) -> Result<(), SessionError> {
        self.pace.align(self.now());
        self.flights.wait(self.pace.real_time_of(until)).await;
        self.advance(self.pace.page_time_now().min(until).max(self.now()), holding).await
    }

    async fn listen(&mut self, end: Instant, budget: &mut Budget) {
        let began = Instant::now();
        self.flights.wait(end).await;
        budget.spend(began.elapsed());
    }

    /// Real time has run out, so page time does too.
    async fn run_out(&mut self, deadline: Micros) -> Result<(), SessionError> {
        while self.now() < deadline {
            self.advance(deadline, Holding::Nothing).await?;
        }
        self.pace.restart(self.now());
        Ok(())
    }
}
