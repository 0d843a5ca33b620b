//! A request is admitted before anything of it is sent, and checked again at the moment that it leaves.

use std::time::{Duration, SystemTime};

use serde_json::json;

use super::{Gate, Seen};
use crate::contract::Decision;
use crate::reading::{Graphql, MESSAGE, Reading};
use crate::ruling::{Ruling, rule_on};
use crate::{Denial, Layer, Outgoing, Refusal, Stop};

/// How long an approved request may take to leave.
const APPROVAL_LIFETIME: Duration = Duration::from_secs(60);

/// Leave to send one request.
#[derive(Debug)]
pub struct Pass {
    label: String,
    cause: Option<u32>,
    writes: bool,
    /// Those that allowed it.
    rules: Vec<String>,
    approved: Option<SystemTime>,
}

impl Pass {
    pub fn rules(&self) -> &[String] {
        &self.rules
    }

    /// False for a write, whatever its method, and for what was approved once.
    pub fn may_be_repeated(&self) -> bool {
        !self.writes && self.approved.is_none()
    }
}

/// A request that has left. A write counts as in flight until [`Departure::answered`].
pub struct Departure<'a> {
    gate: &'a Gate,
    write: Option<u64>,
}

impl Gate {
    /// May wait for a person.
    pub async fn admit(&self, outgoing: &Outgoing<'_>) -> Result<Pass, Refusal> {
        let label = outgoing.label();
        self.check_cause(&label, outgoing.cause)?;
        let reading = Reading::of(outgoing);
        let reached = self.admit_origin(outgoing).await;
        if reached.is_err() {
            self.saw(Seen { refused_origin: true, ..self.shape_of(&reading) });
        }
        reached?;
        self.keep_secrets(outgoing)?;

        let bindings = self.policy().bindings().iter().enumerate().filter(|(_, it)| it.contract.has_rules());
        let rule = |contract| rule_on(contract, &reading, &self.policy().home, &self.names_for(contract));
        let mut rulings: Vec<_> = bindings.map(|(index, it)| (index, it, rule(&it.contract))).collect();
        rulings.sort_by_key(|(.., ruling)| std::cmp::Reverse(ruling.decision));
        let refused =
            rulings.iter().any(|(_, it, ruling)| it.contract.is_enforced() && ruling.decision >= Decision::Drop);
        self.saw(Seen { refused, ..self.shape_of(&reading) });
        let denial = |ruling: &Ruling| Denial::new(Layer::Action, &ruling.rule, &label, &ruling.reason);
        let mut to_approve = None;
        for (index, binding, ruling) in &rulings {
            match ruling.decision {
                Decision::Allow => {}
                _ if !binding.contract.is_enforced() => self.record_only(denial(ruling).of(&binding.name)),
                Decision::Deny => return Err(self.block(denial(ruling).of(&binding.name)).into()),
                Decision::Drop => return Err(self.drop_request(outgoing, denial(ruling).of(&binding.name))),
                Decision::Approve => to_approve = Some(denial(ruling).of(&binding.name)),
            }
            for name in &ruling.counts_as {
                self.count(*index, &format!("actions.{name}.max"), binding.contract.actions[*name].max, &label)?;
            }
            self.count(*index, "limits.writes", binding.contract.limits.writes.filter(|_| ruling.writes), &label)?;
        }
        let needs_approval = to_approve.is_some();
        if let Some(denial) = to_approve {
            let headers = serde_json::to_vec(&outgoing.headers).unwrap_or_default();
            self.approve(
                denial,
                shown(&reading, outgoing),
                &[outgoing.url.as_str().as_bytes(), &headers, outgoing.body],
            )
            .await?;
        }
        let plainly_writes = rulings.is_empty() && reading.plain.iter().any(|operation| operation.writes);
        let allowing = rulings.iter().filter(|(.., it)| it.decision <= Decision::Approve && !it.rule.is_empty());
        Ok(Pass {
            label,
            cause: outgoing.cause,
            writes: plainly_writes || rulings.iter().any(|(.., ruling)| ruling.writes),
            rules: allowing.map(|(.., ruling)| ruling.rule.clone()).collect(),
            approved: needs_approval.then(SystemTime::now),
        })
    }

    /// The last word before bytes leave. It may wait for the request's turn under the rate.
    ///
    /// `is_preflight` says that this is only the question whether the request may be sent.
    pub async fn depart(&self, pass: &Pass, is_preflight: bool) -> Result<Departure<'_>, Refusal> {
        self.keep_to_the_rate().await?;
        let writes = pass.writes && !is_preflight;
        if writes {
            self.notice_cancellation(Duration::ZERO);
        }
        self.check_cause(&pass.label, pass.cause)?;
        if pass.approved.is_some_and(|given| given.elapsed().is_ok_and(|age| age > APPROVAL_LIFETIME)) {
            let rule = pass.rules.first().map_or("unmapped", String::as_str);
            return Err(self.block(Denial::new(Layer::Approval, rule, &pass.label, "its approval has expired")).into());
        }
        if !is_preflight && (!pass.rules.is_empty() || (writes && self.policy().has_rules())) {
            self.audit("allowed", json!({ "what": pass.label, "rules": pass.rules }));
            self.check()?;
        }
        let write = writes.then(|| {
            let label = self.clean(&pass.label);
            let mut state = self.state();
            state.writes_begun += 1;
            let number = state.writes_begun;
            state.in_flight.insert(number, label);
            number
        });
        Ok(Departure { gate: self, write })
    }

    fn check_cause(&self, label: &str, cause: Option<u32>) -> Result<(), Refusal> {
        self.check()?;
        let state = self.state();
        let is_left_over = state.finished || cause.is_some_and(|action| action < state.fence);
        drop(state);
        if !is_left_over {
            return Ok(());
        }
        let reason = "the run has been stopped, and no step of its teardown caused this";
        let denial = self.cleaned(Denial::new(Layer::Executor, "teardown", label, reason));
        self.report_once("dropped", &denial, None);
        Err(Refusal::Dropped(denial.into()))
    }

    fn shape_of(&self, reading: &Reading) -> Seen {
        let operations = reading.graphql();
        let is_sure = |graphql: &&Graphql| match graphql {
            Graphql::Field { .. } => true,
            Graphql::Persisted(_) => reading.url.path().to_lowercase().contains("graphql"),
            Graphql::Unknown => false,
        };
        let graphql: Vec<_> =
            operations.iter().flat_map(|it| &it.graphql).filter(is_sure).map(Graphql::to_string).collect();
        let matters = !graphql.is_empty() || reading.plain.iter().any(|operation| operation.writes);
        let methods = reading.plain.iter().map(|it| it.method.clone()).filter(|method| matters && method != MESSAGE);
        Seen {
            origin: Some(reading.origin.clone()).filter(|origin| *origin != self.policy().home),
            methods: methods.collect(),
            path: if matters { reading.url.path().into() } else { String::new() },
            graphql,
            refused_origin: false,
            refused: false,
        }
    }
}

/// What a person is shown of a request.
fn shown(reading: &Reading, outgoing: &Outgoing) -> Vec<(String, String)> {
    let overrides = reading.plain.iter().skip(1).map(|it| ("(method override)".to_owned(), it.method.clone()));
    let is_read = reading.params().is_whole() && (outgoing.method.is_some() || !reading.params().pairs().is_empty());
    let content = (!is_read).then(|| match reading.text.filter(|_| outgoing.method.is_none()) {
        Some(text) => ("(message)".into(), text.into()),
        None => ("(body)".into(), format!("{} bytes that cannot be shown", outgoing.body.len())),
    });
    overrides.chain(content).chain(reading.params().pairs().iter().cloned()).collect()
}

impl Departure<'_> {
    /// Waits for the server to answer. A write is given up when the run is cancelled.
    pub async fn answered<T>(self, answer: impl Future<Output = T>) -> Result<T, Stop> {
        let Some(number) = self.write else { return Ok(answer.await) };
        let mut answer = std::pin::pin!(answer);
        let answer = match self.gate.unless_stopped(&mut answer).await {
            Err(stop) if stop.is_cancellation() => return Err(stop),
            // It was allowed, and the block is of something else.
            Err(_) => answer.await,
            Ok(answer) => answer,
        };
        self.gate.state().in_flight.remove(&number);
        Ok(answer)
    }
}
