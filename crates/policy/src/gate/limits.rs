//! Expiry, and the limits on time, actions, writes, rate and cost.

use tokio::time::Instant;

use super::Gate;
use super::holding::Cause;
use crate::{Denial, Layer, Stop};

impl Gate {
    pub(super) fn check_clocks(&self) -> Result<(), Stop> {
        for binding in self.policy().bindings().iter().filter(|_| !self.is_tearing_down()) {
            let ends = |rule, reason| self.enforce(binding, Denial::new(Layer::Limit, rule, "the run", reason));
            let age = || self.0.began.elapsed().saturating_sub(self.time_waited_for_people());
            if let Some(expiry) = binding.contract.expires.filter(|_| binding.contract.has_expired()) {
                ends("expires", format!("the contract expired at {}", expiry.0))?;
            }
            if let Some(limit) = binding.contract.limits.time.filter(|limit| age() > limit.0) {
                ends("limits.time", format!("it has taken more than {limit}"))?;
            }
        }
        Ok(())
    }

    /// Before each thing that a step or a planner does to the page.
    pub fn count_action(&self) -> Result<(), Stop> {
        self.check()?;
        for (index, contract) in self.policy().contracts().enumerate() {
            self.count(index, "limits.actions", contract.limits.actions, "the next action")?;
        }
        Ok(())
    }

    /// Counts one use of a rule of the binding at `index`.
    pub(super) fn count(&self, index: usize, rule: &str, limit: Option<u32>, what: &str) -> Result<(), Stop> {
        let Some(limit) = limit.filter(|_| !self.is_tearing_down()) else { return Ok(()) };
        let count = *self.state().counts.entry((index, rule.into())).and_modify(|count| *count += 1).or_insert(1);
        if count <= limit {
            return Ok(());
        }
        let denial = Denial::new(Layer::Limit, rule, what, format!("the limit of {limit} in a run is used up"));
        self.enforce(&self.policy().bindings()[index], denial)
    }

    /// Before a call to a planner that has no prices: a limit on cost could not be kept.
    pub fn admit_unpriced(&self, planner: &str) -> Result<(), Stop> {
        let denial =
            || Denial::new(Layer::Limit, "limits.cost", format!("the planner \"{planner}\""), "it has no `prices`");
        let mut limiting = self.policy().bindings().iter().filter(|binding| binding.contract.limits.cost.is_some());
        limiting.try_for_each(|binding| self.enforce(binding, denial()))
    }

    /// Adds what a planner's call has cost.
    pub fn spend(&self, cost: f64) -> Result<(), Stop> {
        self.state().cost += cost;
        let spent = self.state().cost;
        for binding in self.policy().bindings() {
            if let Some(limit) = binding.contract.limits.cost.filter(|limit| spent > *limit) {
                let reason = format!("planners have cost {spent:.4}, and the limit is {limit}");
                self.enforce(binding, Denial::new(Layer::Limit, "limits.cost", "the run", reason))?;
            }
        }
        Ok(())
    }

    /// Waits until one more request keeps to every rate. Slowing down leaves the verdict as it would be.
    pub(super) async fn keep_to_the_rate(&self) -> Result<(), Stop> {
        let rates = self.policy().contracts().filter(|it| it.is_enforced()).filter_map(|it| it.limits.rate);
        let Some(longest) = rates.clone().map(|rate| rate.period).max() else { return Ok(()) };
        let turn = {
            let departures = &mut self.state().departures;
            while departures.pop_front_if(|left| left.elapsed() > longest).is_some() {}
            let free =
                rates.filter_map(|rate| Some(departures[departures.len().checked_sub(rate.count)?] + rate.period));
            let turn = free.fold(Instant::now(), Instant::max);
            departures.push_back(turn);
            turn
        };
        if turn <= Instant::now() {
            return Ok(());
        }
        let _hold = self.hold(Cause::Rate);
        self.unless_stopped(tokio::time::sleep_until(turn)).await
    }
}
