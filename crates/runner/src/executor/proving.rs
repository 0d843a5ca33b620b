//! Tells whether an app accepts a checkpoint: it must look as it did when the checkpoint was new.

use std::time::Duration;

use surefoot_journey::{Action, Expectation, Intent, Journey};

use super::Run;
use super::halt::{Halt, Outcome, require};
use crate::checkpoint::Proof;
use crate::session::Patience;

/// How long the signs get when the checkpoint is new. Some never hold again, as with a passing greeting.
const FIRST_LOOK: Duration = Duration::from_secs(2);

impl Run<'_> {
    pub(super) async fn take_proof(&mut self, source: &Journey) -> Outcome<Proof> {
        let deadline = self.session.deadline(self.timeout.min(FIRST_LOOK));
        let all = signs(source);
        loop {
            self.settle(deadline, Patience::Expectation).await?;
            let mut held = Vec::new();
            for (index, sign) in all.iter().enumerate() {
                if self.holds_now(sign).await? {
                    held.push(index);
                }
            }
            if held.len() == all.len() || self.session.now() >= deadline {
                return Ok(Proof { landing: self.landing().await?, signs: held, was_refused: self.was_refused() });
            }
            self.wait_for_change(deadline).await?;
        }
    }

    pub(super) async fn require_proof(&mut self, source: &Journey, proof: &Proof) -> Outcome {
        let deadline = self.session.deadline(self.timeout);
        let all = signs(source);
        loop {
            self.settle(deadline, Patience::Expectation).await?;
            require(proof.was_refused || !self.was_refused(), || "a request was answered with 401".into())?;
            match self.shows(&all, proof).await {
                Err(Halt::Unmet(_)) if self.session.now() < deadline => self.wait_for_change(deadline).await?,
                outcome => return outcome,
            }
        }
    }

    async fn shows(&mut self, all: &[Expectation], proof: &Proof) -> Outcome {
        let landing = self.landing().await?;
        require(landing == proof.landing, || format!("it led to {landing}"))?;
        for sign in proof.signs.iter().filter_map(|index| all.get(*index)) {
            self.judge(&self.fill(sign)?).await?;
        }
        Ok(())
    }

    async fn landing(&mut self) -> Outcome<String> {
        Ok(self.current_tab().await?.url.split(['?', '#']).next().unwrap_or_default().into())
    }

    fn was_refused(&self) -> bool {
        self.recent_requests().iter().any(|request| request.status == Some(401))
    }
}

/// What may show a login: the expectations after the journey's last action, and that its last field is gone.
fn signs(source: &Journey) -> Vec<Expectation> {
    let intents = flattened(source);
    let closing = intents
        .iter()
        .rev()
        .take_while(|intent| !matches!(intent.core(), Intent::Act(_) | Intent::Evaluate(_) | Intent::Mail(_)));
    let expectations = closing.filter_map(|intent| match intent {
        Intent::Expect(Expectation::Request { .. } | Expectation::Download { .. } | Expectation::NeverSee(_)) => None,
        Intent::Expect(Expectation::BrieflySee(_) | Expectation::Disappear(_)) => None,
        Intent::Expect(expectation) => Some(expectation.clone()),
        _ => None,
    });
    let field = intents.iter().rev().find_map(|intent| match intent {
        Intent::Act(Action::Fill { target, .. } | Action::Type { target, .. }) => Some(target.clone()),
        _ => None,
    });
    expectations.chain(field.map(Expectation::NotSee)).collect()
}

fn flattened(journey: &Journey) -> Vec<&Intent> {
    journey.sequence().into_iter().flat_map(|step| parts(&step.intent)).collect()
}

fn parts(intent: &Intent) -> Vec<&Intent> {
    match intent {
        Intent::Goal(goal) => goal.locked.iter().map(|step| &step.intent).collect(),
        _ => intent.included().map_or_else(|| vec![intent], flattened),
    }
}
