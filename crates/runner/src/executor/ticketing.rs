//! The step that asks for a ticket. Policy decides here, while the run can still wait for a person.

use surefoot_policy::contract::Decision;
use surefoot_policy::tokens::{MAX_LIFETIME, Scope, TokenError};
use surefoot_policy::{Denial, Layer};

use super::Run;
use super::halt::{Halt, Outcome};
use crate::tickets::Order;

impl Run<'_> {
    pub(super) async fn order_ticket(&mut self, name: &Option<String>) -> Outcome {
        let gate = self.session.gate().clone();
        // A run without a bundle is one of those that shrink a seed.
        let Some(failure) = self.custody.failure.clone().filter(|_| self.options.out.is_some() && !gate.is_cancelled())
        else {
            self.recorder.skip("only a failed run has a ticket");
            return Ok(());
        };
        let denial = |rule, reason| Denial::new(Layer::Action, rule, "the ticket", reason);
        let in_production = denial("environment", "the environment is production");
        match gate.production() {
            Some(binding) => gate.enforce(binding, in_production)?,
            None if self.options.trackers.in_production => return Err(gate.block(in_production).into()),
            None => {}
        }
        let tracker = self.options.trackers.named.get(name).cloned().unwrap_or(Err("there is no such tracker".into()));
        let tracker = tracker.map_err(Halt::Unknown)?;
        let origin = tracker.url.origin().ascii_serialization();
        let params = [("tracker", &tracker.name), ("origin", &origin), ("failure", &failure)];
        let params = params.map(|(name, value)| (name.into(), value.clone())).into();
        gate.decide(
            denial("tickets", "the contract does not simply allow tickets"),
            params,
            |it| it.tickets,
            Decision::Allow,
        )
        .await?;
        let token =
            self.custody.tokens.issue(&[Scope::TicketCreate], MAX_LIFETIME, "the ticket").map_err(
                |error| match error {
                    TokenError::Stopped(stop) => stop.into(),
                    other => Halt::Unknown(other.to_string()),
                },
            )?;
        self.custody.orders.push(Order { tracker, token });
        Ok(())
    }
}
