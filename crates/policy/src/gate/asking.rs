//! Asks a person, and judges the answer.

use std::time::Duration;

use ring::digest::{Context, SHA256};
use serde_json::json;
use tokio::sync::MutexGuard;

use super::Gate;
use super::holding::{Cause, Hold};
use crate::contract::{Contract, Decision};
use crate::{Answer, Binding, Denial, Layer, Question, Reply, Stop, Topic};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(120);
const MAX_PARAMS_SHOWN: usize = 100;
/// The values of parameters whose names end in one of these are not shown.
const SENSITIVE: [&str; 10] =
    ["passwd", "pwd", "passphrase", "secret", "token", "apikey", "cardnumber", "cvv", "cvc", "otp"];

pub(super) struct Asking<'a> {
    pub topic: Topic,
    pub rule: &'a str,
    pub what: &'a str,
    pub params: Vec<(String, String)>,
    /// The bytes that the answer is for.
    pub exact: &'a [&'a [u8]],
}

pub(super) struct Turn<'a> {
    _asking: MutexGuard<'a, ()>,
    _hold: Hold<'a>,
}

impl Gate {
    /// Applies a setting such as `tickets` or `carry`, asking a person if it says so.
    ///
    /// `pick` gives a contract's decision, and `default` holds where no contract has one.
    pub async fn decide(
        &self,
        mut denial: Denial,
        params: Vec<(String, String)>,
        pick: impl Fn(&Contract) -> Option<Decision>,
        default: Decision,
    ) -> Result<(), Stop> {
        self.check()?;
        let decided =
            || self.policy().bindings().iter().filter_map(|binding| Some((binding, pick(&binding.contract)?)));
        for (binding, _) in decided().filter(|(it, decision)| *decision > Decision::Allow && !it.contract.is_enforced())
        {
            self.record_only(denial.clone().of(&binding.name));
        }
        let strictest = decided().filter(|(it, _)| it.contract.is_enforced()).max_by_key(|(_, decision)| *decision);
        denial.policy = strictest.map_or(denial.policy, |(binding, _)| binding.name.clone());
        // A contract in record mode leaves the default in force, unless it allows the thing.
        let default = decided().map(|(_, decision)| decision).max().map_or(default, |most| most.min(default));
        match strictest.map_or(default, |(_, decision)| decision) {
            Decision::Allow => self.audit("allowed", json!({ "what": denial.what, "rule": denial.rule })),
            Decision::Approve => {
                let exact = serde_json::to_vec(&params).unwrap_or_default();
                self.approve(denial, params, &[&exact]).await?;
            }
            Decision::Drop | Decision::Deny => return Err(self.block(denial)),
        }
        Ok(())
    }

    /// The binding that forbids tickets because its environment is production, if one does.
    pub fn production(&self) -> Option<&Binding> {
        self.policy()
            .bindings()
            .iter()
            .filter(|it| it.contract.is_production())
            .max_by_key(|it| it.contract.is_enforced())
    }

    /// Stops the run with `denial` unless a person approves.
    pub(super) async fn approve(
        &self,
        denial: Denial,
        params: Vec<(String, String)>,
        exact: &[&[u8]],
    ) -> Result<(), Stop> {
        let turn = self.turn_to_ask().await;
        let asking = Asking { topic: Topic::Action, rule: &denial.rule, what: &denial.what, params, exact };
        let Err(why) = self.ask(asking, &turn).await? else { return Ok(()) };
        Err(self.block(Denial { layer: Layer::Approval, reason: format!("{}, and {why}", denial.reason), ..denial }))
    }

    pub(super) async fn turn_to_ask(&self) -> Turn<'_> {
        Turn { _hold: self.hold(Cause::Person), _asking: self.0.asking.lock().await }
    }

    /// The inner error says why there is no approval.
    pub(super) async fn ask(&self, asking: Asking<'_>, _turn: &Turn<'_>) -> Result<Result<Answer, String>, Stop> {
        self.check()?;
        let Some(supervisor) = &self.policy().supervisor else { return Ok(Err("there is nobody to ask".into())) };
        if self.is_cancelled() {
            return Ok(Err("a cancelled run gets no approvals".into()));
        }
        let limits = self.policy().contracts().filter_map(|contract| contract.approval_timeout);
        let timeout = limits.map(|limit| limit.0).min().unwrap_or(DEFAULT_TIMEOUT);
        let question = self.question(asking, timeout);
        let Question { id, topic, rule, what, params, digest, expires, .. } = &question;
        let details = json!({ "id": id, "topic": topic, "rule": rule, "what": what, "params": params, "digest": digest, "expires": expires });
        self.audit("approval_asked", details);

        let outcome = match tokio::time::timeout(timeout, self.unless_stopped(supervisor.ask(&question))).await {
            Ok(Err(stop)) => {
                self.audit("approval_withdrawn", json!({ "id": id }));
                return Err(stop);
            }
            Ok(Ok(Ok(answer))) => judge(&question, Answer { by: self.clean(&answer.by), ..answer }),
            Ok(Ok(Err(error))) => Err(format!("nobody could be asked: {error}")),
            Err(_) => Err(format!("none came in {}", crate::contract::Period(timeout))),
        };
        match &outcome {
            Ok(answer) => self.audit("approval_given", json!({ "id": id, "by": answer.by, "reply": answer.reply })),
            Err(why) => self.audit("approval_refused", json!({ "id": id, "reason": why })),
        }
        let ending = outcome.as_ref().map_or_else(String::clone, |answer| format!("{} gave it", answer.by));
        self.note(&format!("{what} waited for approval: {ending}"), false);
        Ok(outcome)
    }

    fn question(&self, asking: Asking, timeout: Duration) -> Question {
        let id = crate::random_id();
        // Salted with what is never stored, so that the digest does not give away a password in the body.
        let (mut digest, salt) = (Context::new(&SHA256), [crate::random_id(), crate::random_id()].concat());
        for part in [id.as_bytes(), salt.as_bytes(), asking.what.as_bytes()].iter().chain(asking.exact) {
            digest.update(&(part.len() as u64).to_be_bytes());
            digest.update(part);
        }
        let hidden = asking.params.len().saturating_sub(MAX_PARAMS_SHOWN);
        let shown = asking.params.iter().take(MAX_PARAMS_SHOWN).map(|(name, value)| {
            let letters = name.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
            let is_sensitive = letters.contains("password") || SENSITIVE.iter().any(|word| letters.ends_with(word));
            (self.clean(name), if is_sensitive { "[hidden]".into() } else { self.clean(value) })
        });
        Question {
            id,
            run: self.run().clone(),
            topic: asking.topic,
            rule: asking.rule.into(),
            what: self.clean(asking.what),
            params: shown
                .chain((hidden > 0).then(|| ("(not shown)".into(), format!("{hidden} more parameters"))))
                .collect(),
            digest: data_encoding::HEXLOWER.encode(digest.finish().as_ref()),
            expires: crate::time_text(jiff::Timestamp::now() + timeout),
        }
    }
}

fn judge(question: &Question, answer: Answer) -> Result<Answer, String> {
    if answer.digest != question.digest {
        Err("the answer was for another request".into())
    } else if answer.reply == Reply::No {
        Err(format!("{} refused it", answer.by))
    } else if question.has_expired() {
        // The timer does not run while the machine sleeps.
        Err("the answer came too late".into())
    } else {
        Ok(answer)
    }
}
