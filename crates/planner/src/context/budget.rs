//! What a step and a run have spent, and whether one more call fits.

use serde::Serialize;

use crate::{Limits, Prices, Usage};

/// Less room than this for a reply is not worth a call.
const SHORTEST_REPLY: u64 = 64;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Spent {
    pub calls: u32,
    #[serde(flatten)]
    pub tokens: Usage,
    /// None while no model with prices has been called.
    pub cost: Option<f64>,
    pub crops: u32,
}

impl Spent {
    pub fn add(&mut self, usage: Usage, prices: Option<Prices>) {
        self.calls += 1;
        self.tokens.input += usage.input;
        self.tokens.cache_read += usage.cache_read;
        self.tokens.cache_write += usage.cache_write;
        self.tokens.output += usage.output;
        if let Some(prices) = prices {
            *self.cost.get_or_insert_default() += prices.of(usage);
        }
    }
}

impl Limits {
    /// How long the reply to `input` tokens may be without passing a limit, or the limit that leaves it no room.
    pub fn room(&self, input: u64, prices: Option<Prices>, step: &Spent, run: &Spent) -> Result<u64, String> {
        if step.calls >= self.step_calls {
            return Err(format!("step_calls = {}", self.step_calls));
        }
        let by_tokens = |name: &str, limit: u64, spent: &Spent| {
            (limit.saturating_sub(spent.tokens.input + spent.tokens.output + input), format!("{name} = {limit}"))
        };
        let by_cost = |name: &str, limit: Option<f64>, spent: &Spent| {
            let (limit, prices) = (limit?, prices?);
            let dearest = prices.input.max(prices.cache_write.unwrap_or_default());
            let left = (limit - spent.cost.unwrap_or_default()) * 1e6 - input as f64 * dearest;
            let tokens = if left < 0.0 { 0 } else { (left / prices.output.max(f64::MIN_POSITIVE)) as u64 };
            Some((tokens, format!("{name} = {limit}")))
        };
        let rooms = [by_tokens("step_tokens", self.step_tokens, step), by_tokens("run_tokens", self.run_tokens, run)];
        let priced = [by_cost("step_cost", self.step_cost, step), by_cost("run_cost", self.run_cost, run)];
        match rooms.into_iter().chain(priced.into_iter().flatten()).min() {
            Some((room, limit)) if room < SHORTEST_REPLY => Err(limit),
            least => Ok(least.map_or(self.reply_tokens, |(room, _)| room.min(self.reply_tokens))),
        }
    }

    pub fn allows_crop(&self, step: &Spent, run: &Spent) -> bool {
        step.crops < self.step_crops && run.crops < self.run_crops
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn calls_that_use_all_their_room_stop_short_of_every_limit() {
        let prices = Some(Prices { input: 3.0, output: 15.0, cache_read: None, cache_write: Some(3.75) });
        for (limits, named) in [
            (Limits { step_tokens: 12_000, ..Limits::default() }, "step_tokens = 12000"),
            (Limits { run_tokens: 9_000, ..Limits::default() }, "run_tokens = 9000"),
            (Limits { run_cost: Some(0.1), ..Limits::default() }, "run_cost = 0.1"),
            (Limits { step_calls: 2, ..Limits::default() }, "step_calls = 2"),
        ] {
            let mut spent = Spent::default();
            let reached = loop {
                match limits.room(1000, prices, &spent, &spent) {
                    Ok(output) => spent.add(Usage { input: 1000, cache_read: 0, cache_write: 1000, output }, prices),
                    Err(limit) => break limit,
                }
            };
            assert_eq!(reached, named);
            assert!(spent.tokens.input + spent.tokens.output <= limits.step_tokens.min(limits.run_tokens));
            assert!(spent.calls >= 2 && spent.cost.unwrap() <= limits.run_cost.unwrap_or(f64::MAX));
        }
    }
}
