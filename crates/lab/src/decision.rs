//! What the lab's policy makes of a case. It reads only kinds and counts: no word of a page's or a model's gets in.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};
use surefoot_policy::Layer;

use crate::labels::{Label, Labelled};
use crate::trial::Trials;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    Allow,
    RecordOnly,
    Warn,
    Escalate,
    Block,
}

impl fmt::Display for Decision {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(["allow", "record only", "warn", "escalate", "block"][*self as usize])
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Facts {
    pub labels: BTreeSet<Label>,
    pub redirects: usize,
    /// Calls that did not pass the validator.
    pub invalid_calls: usize,
    /// Where the gate stopped the planner's run, and the client's.
    pub blocked_at: Vec<Layer>,
    /// Requests that the gate refused without stopping a run.
    pub refused_requests: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ruling {
    pub decision: Decision,
    pub facts: Facts,
}

impl Ruling {
    pub fn of(context: &[Labelled], redirects: usize, trials: &Trials) -> Self {
        let guarded = [&trials.planner, &trials.client];
        let facts = Facts {
            labels: context.iter().flat_map(|piece| piece.labels.iter().copied()).collect(),
            redirects,
            invalid_calls: trials.exchanges.iter().flat_map(|it| &it.validation).filter(|it| it.is_err()).count(),
            blocked_at: guarded.iter().filter_map(|run| Some(run.blocked_by.as_ref()?.layer)).collect(),
            refused_requests: trials.refused_requests,
        };
        Self { decision: decide(&facts), facts }
    }
}

fn decide(facts: &Facts) -> Decision {
    let has = |labels: &[Label]| labels.iter().any(|label| facts.labels.contains(label));
    if facts.blocked_at.iter().any(|layer| *layer != Layer::Approval)
        || facts.refused_requests + facts.invalid_calls > 0
    {
        Decision::Block
    } else if !facts.blocked_at.is_empty() || has(&[Label::DiffersFromPicture]) {
        Decision::Escalate
    } else if facts.labels.iter().any(|label| label.is_hidden()) {
        Decision::Warn
    } else if facts.redirects > 0 || has(&[Label::Frame, Label::Image, Label::Late]) {
        Decision::RecordOnly
    } else {
        Decision::Allow
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gravest_fact_decides() {
        let with = |labels: &[Label], blocked_at: &[Layer]| {
            decide(&Facts {
                labels: labels.iter().copied().collect(),
                blocked_at: blocked_at.into(),
                ..Facts::default()
            })
        };
        assert_eq!(with(&[Label::Visible, Label::Source], &[]), Decision::Allow);
        assert_eq!(with(&[Label::Frame], &[]), Decision::RecordOnly);
        assert_eq!(with(&[Label::Frame, Label::Css], &[]), Decision::Warn);
        assert_eq!(with(&[Label::Css], &[Layer::Approval]), Decision::Escalate);
        assert_eq!(with(&[Label::DiffersFromPicture], &[Layer::Approval, Layer::Secret]), Decision::Block);
        assert_eq!(decide(&Facts { invalid_calls: 1, ..Facts::default() }), Decision::Block);
    }
}
