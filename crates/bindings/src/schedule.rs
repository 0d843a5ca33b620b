//! The virtual clock and everything that waits on it. Tasks, timers and frames share one queue, ordered by due time
//! and then by age: <https://html.spec.whatwg.org/multipage/webappapis.html#event-loops>

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use surefoot_protocol::{Cause, Micros, RequestId};
use surefoot_script::Value;

const FRAME: Micros = 16_000;
/// What a task and a read of the clock cost, so that a busy wait or an endless chain of tasks still passes time.
const TASK_COST: Micros = 20;
const READ_COST: Micros = 5;
/// A timer at least this long, before a request, is a pause between polls rather than a way to yield.
const PAUSE: Micros = 20_000;

/// A [`Cause`], with what is needed to recognise a poll that is written with one-shot timers.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Chain {
    pub action: u32,
    repeating: bool,
    /// It has paused since its last request.
    paused: bool,
    /// It has already made a request after a pause.
    polled: bool,
    response: RequestId,
    message: u32,
    waited_ms: u32,
}

impl Chain {
    pub fn of_action(action: u32) -> Chain {
        Chain { action, ..Chain::default() }
    }

    pub fn cause(self) -> Cause {
        let Chain { action, repeating, response, message, waited_ms, .. } = self;
        Cause { action, repeating, response, message, waited_ms }
    }

    /// The chain of the task that hears the answer to a request or, if `message` is not 0, a socket's message.
    pub fn hearing(self, response: RequestId, message: u32) -> Chain {
        Chain { response, message, waited_ms: 0, ..self }
    }

    /// The chain of a request made now. One pause before a request is a debounce; a second makes it a poll.
    pub fn through_request(self) -> Chain {
        let repeating = self.repeating || (self.paused && self.polled);
        Chain { repeating, paused: false, polled: self.polled || self.paused, ..self }
    }

    /// As numbers that script can keep.
    pub fn to_numbers(self) -> Vec<u32> {
        let flags = u32::from(self.repeating) | u32::from(self.paused) << 1 | u32::from(self.polled) << 2;
        vec![self.action, flags, self.response, self.message, self.waited_ms]
    }

    pub fn from_numbers(numbers: &[u32]) -> Chain {
        let &[action, flags, response, message, waited_ms] = numbers else { return Chain::default() };
        let (repeating, paused, polled) = (flags & 1 != 0, flags & 2 != 0, flags & 4 != 0);
        Chain { action, repeating, paused, polled, response, message, waited_ms }
    }
}

pub enum Work {
    Call { callback: Value, realm: u32 },
    Frame,
}

type Key = (Micros, u64);

#[derive(Default)]
pub struct Schedule {
    /// The cause of what is running.
    pub chain: Chain,
    now: Micros,
    epoch_ms: f64,
    queue: BTreeMap<Key, (Work, Chain)>,
    due_by_id: FxHashMap<u64, Micros>,
    last_id: u64,
    frame: Option<Key>,
    clock_held: bool,
}

impl Schedule {
    pub fn now(&self) -> Micros {
        self.now
    }

    /// The time, as script reads it.
    pub fn read(&mut self) -> Micros {
        self.now += READ_COST;
        self.now
    }

    /// Lets time pass without running what falls due in it.
    pub fn spend(&mut self, time: Micros) {
        self.now += time;
    }

    pub fn epoch_ms(&self) -> f64 {
        self.epoch_ms
    }

    pub(crate) fn set_epoch(&mut self, epoch_ms: f64) {
        self.epoch_ms = epoch_ms;
    }

    /// Moves the date forward to this Unix time if it is behind. Timers do not notice.
    pub fn raise_date(&mut self, floor_ms: f64) {
        self.epoch_ms = self.epoch_ms.max(floor_ms - self.now as f64 / 1000.0);
    }

    /// Queues a call with the running task's cause, and returns an id for [`Schedule::cancel`].
    pub fn add(&mut self, callback: Value, realm: u32, delay: Micros, repeating: bool) -> u64 {
        let chain = Chain {
            repeating: self.chain.repeating || repeating,
            paused: self.chain.paused || delay >= PAUSE,
            waited_ms: self.chain.waited_ms.saturating_add(if delay >= PAUSE { (delay / 1000) as u32 } else { 0 }),
            ..self.chain
        };
        self.insert(self.now.saturating_add(delay), Work::Call { callback, realm }, chain).1
    }

    pub fn cancel(&mut self, id: u64) {
        if let Some(due) = self.due_by_id.remove(&id) {
            self.queue.remove(&(due, id));
        }
    }

    /// Asks for the next frame. It belongs to the latest action that asked.
    pub fn request_frame(&mut self) {
        match self.frame.and_then(|key| self.queue.get_mut(&key)) {
            Some((_, chain)) if chain.action < self.chain.action => *chain = self.chain,
            Some(_) => {}
            None => self.frame = Some(self.insert((self.now / FRAME + 1) * FRAME, Work::Frame, self.chain)),
        }
    }

    fn insert(&mut self, due: Micros, work: Work, chain: Chain) -> Key {
        self.last_id += 1;
        self.due_by_id.insert(self.last_id, due);
        self.queue.insert((due, self.last_id), (work, chain));
        (due, self.last_id)
    }

    pub(crate) fn forget_realm(&mut self, gone: u32) {
        self.queue.retain(|(_, id), (work, _)| {
            let keep = !matches!(work, Work::Call { realm, .. } if *realm == gone);
            if !keep {
                self.due_by_id.remove(id);
            }
            keep
        });
    }

    /// Keeps the clock from jumping for the rest of this turn: something has just gone to the network.
    pub(crate) fn hold_clock(&mut self) {
        self.clock_held = true;
    }

    pub fn begin_turn(&mut self) {
        self.clock_held = false;
    }

    /// Takes the next work due by `until`, moving the clock to it and making its cause current.
    /// With none left, leaves the clock at `until`.
    pub fn take(&mut self, until: Micros) -> Option<Work> {
        let until = if self.clock_held { self.now } else { until.max(self.now) };
        let Some(entry) = self.queue.first_entry().filter(|entry| entry.key().0 <= until) else {
            self.now = until;
            return None;
        };
        let ((due, id), (work, chain)) = entry.remove_entry();
        self.due_by_id.remove(&id);
        self.now = self.now.max(due) + TASK_COST;
        self.chain = chain;
        Some(work)
    }

    pub fn next_due(&self) -> Option<Micros> {
        self.queue.first_key_value().map(|(key, _)| key.0)
    }

    pub fn next_caused_by(&self, action: u32) -> Option<Micros> {
        self.queue.iter().find(|(_, (_, chain))| chain.action == action).map(|(key, _)| key.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pause_then_request(schedule: &mut Schedule) -> Cause {
        schedule.add(Value::NULL, 1, 300_000, false);
        schedule.take(Micros::MAX).unwrap();
        schedule.chain = schedule.chain.through_request();
        schedule.chain.cause()
    }

    #[test]
    fn a_second_pause_before_a_request_is_a_poll() {
        let mut schedule = Schedule { chain: Chain::of_action(3), ..Schedule::default() };
        assert_eq!(pause_then_request(&mut schedule), Cause { action: 3, waited_ms: 300, ..Cause::default() });
        schedule.chain = schedule.chain.hearing(7, 0);
        let poll = Cause { action: 3, repeating: true, response: 7, message: 0, waited_ms: 300 };
        assert_eq!(pause_then_request(&mut schedule), poll);
        assert_eq!(Chain::from_numbers(&schedule.chain.to_numbers()), schedule.chain);
    }

    #[test]
    fn the_clock_does_not_jump_past_a_request() {
        let mut schedule = Schedule::default();
        schedule.add(Value::NULL, 1, 1000, false);
        schedule.hold_clock();
        assert!(schedule.take(5000).is_none());
        assert_eq!(schedule.now(), 0);
    }

    #[test]
    fn a_frame_belongs_to_the_latest_action_that_asked() {
        let mut schedule = Schedule::default();
        for action in [1, 2, 1] {
            schedule.chain = Chain::of_action(action);
            schedule.request_frame();
        }
        assert_eq!((schedule.next_caused_by(1), schedule.next_caused_by(2)), (None, Some(FRAME)));
    }
}
