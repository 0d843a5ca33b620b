//! A model with its prices and its limits.

use std::sync::Arc;

use serde::Deserialize;

use crate::{Call, Model, Request, Scripted, Usage};

#[derive(Clone)]
pub struct Planner {
    pub name: String,
    pub model: Arc<dyn Model>,
    pub prices: Option<Prices>,
    pub limits: Limits,
    /// Takes over a step that this one finds ambiguous, within this one's limits.
    pub stronger: Option<Box<Planner>>,
}

impl Planner {
    pub fn new(name: &str, model: impl Model + 'static) -> Self {
        Self { name: name.into(), model: Arc::new(model), prices: None, limits: Limits::default(), stronger: None }
    }

    pub fn scripted(script: impl Fn(&Request) -> Vec<Call> + Send + Sync + 'static) -> Self {
        Self::new("scripted", Scripted(script))
    }
}

/// For a million tokens, in any one currency.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prices {
    pub input: f64,
    pub output: f64,
    /// Each of these is `input` unless it is given.
    pub cache_read: Option<f64>,
    pub cache_write: Option<f64>,
}

impl Prices {
    pub fn of(&self, usage: Usage) -> f64 {
        let plain = usage.input.saturating_sub(usage.cache_read.saturating_add(usage.cache_write));
        let parts = [
            (plain, self.input),
            (usage.cache_read, self.cache_read.unwrap_or(self.input)),
            (usage.cache_write, self.cache_write.unwrap_or(self.input)),
            (usage.output, self.output),
        ];
        parts.iter().map(|(tokens, price)| *tokens as f64 * price).sum::<f64>() / 1e6
    }

    pub fn are_valid(&self) -> bool {
        let all = [Some(self.input), Some(self.output), self.cache_read, self.cache_write];
        all.into_iter().flatten().all(|price| price.is_finite() && price >= 0.0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// The input of one call.
    pub context_tokens: u64,
    /// The output of one call.
    pub reply_tokens: u64,
    /// One view of the page.
    pub page_tokens: u64,
    pub step_tokens: u64,
    pub run_tokens: u64,
    pub step_cost: Option<f64>,
    pub run_cost: Option<f64>,
    pub step_crops: u32,
    pub run_crops: u32,
    pub step_calls: u32,
    /// How many proposals may be refused in one step before it is given up.
    pub step_refusals: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            context_tokens: 8_000,
            reply_tokens: 4_000,
            page_tokens: crate::view::BUDGET as u64,
            step_tokens: 150_000,
            run_tokens: 2_000_000,
            step_cost: None,
            run_cost: None,
            step_crops: 3,
            run_crops: 20,
            step_calls: 40,
            step_refusals: 4,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cached_input_has_its_own_price() {
        let prices = Prices { input: 2.0, output: 10.0, cache_read: Some(0.5), cache_write: None };
        let usage = Usage { input: 3_000_000, cache_read: 1_000_000, cache_write: 500_000, output: 100_000 };
        assert_eq!(prices.of(usage), 3.0 + 0.5 + 1.0 + 1.0);
    }
}
