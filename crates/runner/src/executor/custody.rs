//! Follows a step's text to where it goes: secrets, sensitive fields, and what was read at another origin.

use std::time::Duration;

use serde_json::json;
use surefoot_evidence::Redactor;
use surefoot_journey::variables::{SECRET_PREFIX, TOTP_PREFIX, secret_name};
use surefoot_policy::contract::Decision;
use surefoot_policy::tokens::TokenBroker;
use surefoot_policy::vault::{Author, Provenance, Readings, Sink, Totp, canonical};
use surefoot_policy::{Denial, Gate, Layer, origin_of};
use surefoot_protocol::Field;

use super::Run;
use super::halt::{Halt, Outcome};
use crate::api::Answer;
use crate::tickets::Order;
use crate::variables::{Lineage, real_time};

/// A one-time code with less time left than this could reach the server too late.
const CODE_MARGIN: Duration = Duration::from_secs(2);
/// A shorter secret, or a plain word, may well be in a request by chance.
const TELLING_LENGTH: usize = 8;

pub(super) struct Custody {
    /// Of the innermost step under way.
    pub author: Author,
    /// What that step will enter, once it has found its field.
    pub cargo: Option<Cargo>,
    pub readings: Readings,
    /// The fields into which a secret has gone.
    pub holders: Vec<Field>,
    pub tokens: TokenBroker,
    pub answer: Option<Answer>,
    /// The reason, once the run has failed.
    pub failure: Option<String>,
    pub orders: Vec<Order>,
}

impl Custody {
    pub fn new(gate: &Gate) -> Self {
        let (author, cargo, readings, holders, answer, failure, orders) = Default::default();
        Self { author, cargo, readings, holders, tokens: TokenBroker::new(gate), answer, failure, orders }
    }
}

/// A text on its way out.
#[derive(Clone, Default)]
pub(super) struct Cargo {
    pub lineage: Lineage,
    /// The parts that are written in the step itself.
    pub written: String,
    /// There is nothing in it but secrets.
    pub is_all_secret: bool,
    /// The field for which it was last judged.
    pub released_to: Option<Field>,
}

impl Run<'_> {
    /// Before the secrets' values are put in: hides them from all output, and waits for a one-time code that will last.
    pub(super) async fn take_out(&mut self, lineage: &Lineage) {
        for variable in &lineage.secrets {
            let Some(secret) = secret_name(variable).and_then(|name| self.variables.secrets().get(name)) else {
                continue;
            };
            self.recorder.redactor.add(secret.expose());
            if let Some(totp) = Totp::parse(secret.expose()).ok().filter(|_| variable.starts_with(TOTP_PREFIX)) {
                let remaining = totp.remaining(real_time());
                tokio::time::sleep(if remaining < CODE_MARGIN { remaining } else { Duration::ZERO }).await;
                self.recorder.redactor.add_password(&totp.code(real_time()));
            }
        }
        self.share_redactor();
    }

    /// Lets the text go to `sink`, or stops the run. `what` names the deed, as in `filling in "Password"`.
    pub(super) async fn release(&mut self, cargo: &Cargo, sink: Sink<'_>, what: &str) -> Outcome {
        if let Some((_, Some(kind))) = sink.field.filter(|_| !cargo.is_all_secret) {
            let reason = format!("a {kind} field takes only a secret, such as {{{{secret.name}}}}");
            self.forbid_models_and_strict_journeys(Denial::new(Layer::Secret, "secrets_only", what, reason))?;
        }
        for variable in &cargo.lineage.secrets {
            self.check_secret(variable, sink, what)?;
        }
        let mut sources = cargo.lineage.sources.clone();
        if self.custody.author == Author::Model {
            sources.extend(self.custody.readings.sources(&cargo.written, sink.origin));
        }
        for source in &sources {
            self.judge_carrying(source, sink.origin, what).await?;
        }
        cargo.lineage.secrets.iter().for_each(|variable| self.note_use(variable, sink, what));
        Ok(self.session.gate().check()?)
    }

    fn check_secret(&self, variable: &str, sink: Sink, what: &str) -> Outcome {
        let name = canonical(secret_name(variable).unwrap_or(variable));
        let secret = self.variables.secrets().get(&name).ok_or_else(|| Halt::Unset(variable.into()))?;
        let denial = |key, reason| Denial::new(Layer::Secret, format!("secrets.{name}.{key}"), what, reason);
        let (origins, home) = (&secret.binding.origins, origin_of(&self.options.base_url));
        if origins.is_empty() && sink.origin != home {
            let reason = format!("the secret {name} is not bound to {}", sink.origin);
            self.forbid_models_and_strict_journeys(denial("origins", reason))?;
        }
        let is_model = self.custody.author == Author::Model;
        let gives_seed = secret.is_seed() && !variable.starts_with(TOTP_PREFIX);
        let refusal = if !origins.is_empty() && !origins.iter().any(|origin| origin == sink.origin) {
            denial("origins", format!("the secret {name} is bound to {}, not {}", origins.join(", "), sink.origin))
        } else if is_model && gives_seed {
            denial("totp", format!("the secret {name} is a seed, and a model gets only its codes"))
        } else if is_model && !secret.suits(&name, sink) {
            denial(
                "fields",
                format!("a model may put the secret {name} only into a sensitive field, or one named for it"),
            )
        } else {
            return Ok(());
        };
        Err(self.session.gate().block(refusal).into())
    }

    /// A rule that always binds a model, and binds a written step where a contract has `secrets_only`.
    pub(super) fn forbid_models_and_strict_journeys(&self, denial: Denial) -> Outcome {
        let gate = self.session.gate();
        if self.custody.author == Author::Model {
            return Err(gate.block(denial).into());
        }
        let mut strict = gate.policy().bindings().iter().filter(|it| it.contract.secrets_only == Some(true));
        Ok(strict.try_for_each(|binding| gate.enforce(binding, denial.clone()))?)
    }

    fn note_use(&self, variable: &str, sink: Sink, what: &str) {
        let name = canonical(secret_name(variable).unwrap_or(variable));
        let (Some(secret), gate) = (self.variables.secrets().get(&name), self.session.gate()) else { return };
        let details = json!({
            "name": name, "source": secret.source, "one_time_code": variable.starts_with(TOTP_PREFIX),
            "origin": sink.origin, "what": what, "author": self.custody.author, "step": self.recorder.open_step(),
        });
        gate.audit("secret_used", details);
        let value = secret.expose().trim();
        let is_word = value.len() < 2 * TELLING_LENGTH && value.chars().all(char::is_alphabetic);
        if !secret.binding.origins.is_empty() && value.len() >= TELLING_LENGTH && !is_word {
            let finder = Redactor::new([value]);
            gate.confine(&name, &secret.binding.origins, move |content| finder.finds(content));
        }
    }

    async fn judge_carrying(&mut self, from: &Provenance, to: &str, what: &str) -> Outcome {
        let tab = self.tabs().await?.1;
        if from.origin == to && tab == Some(from.tab) {
            return Ok(());
        }
        let gate = self.session.gate().clone();
        if from.origin != to {
            let reason = format!("its text was read at {}, and would go to {to}", from.origin);
            let params = vec![("from".into(), from.origin.clone()), ("to".into(), to.into())];
            let default = if self.custody.author == Author::Model { Decision::Deny } else { Decision::Allow };
            gate.decide(Denial::new(Layer::Executor, "carry", what, reason), params, |it| it.carry, default).await?;
        }
        let places = [json!({ "origin": from.origin, "tab": from.tab }), json!({ "origin": to, "tab": tab })];
        gate.audit("text_carried", json!({ "what": what, "from": places[0], "to": places[1] }));
        Ok(())
    }

    /// Keeps a value that was read at `origin`. One that holds a secret stays as closely held as that secret.
    pub(super) async fn keep(&mut self, variable: &str, value: String, origin: String) -> Outcome {
        let mut lineage = Lineage::default();
        lineage.sources.insert(Provenance { origin, tab: self.tabs().await?.1.unwrap_or_default() });
        lineage.secrets.extend(self.secrets_in(&value));
        if variable.starts_with(SECRET_PREFIX) {
            if self.custody.author == Author::Model {
                return Err(Halt::Unknown("only a written journey makes secrets".into()));
            }
            self.recorder.redactor.add(&value);
            self.share_redactor();
        }
        self.variables.set_traced(variable, value, lineage);
        self.guards.forget_check();
        Ok(())
    }

    /// The variables of the secrets that the run has used, and that `text` holds.
    pub(super) fn secrets_in(&self, text: &str) -> Vec<String> {
        let is_used = |value: &str| self.recorder.redactor.secrets().iter().any(|known| known == value.trim());
        let used = self.variables.secrets().iter().filter(|(_, secret)| is_used(secret.expose()));
        let held = used.filter(|(_, secret)| Redactor::new([secret.expose()]).finds(text.as_bytes()));
        held.map(|(name, _)| format!("secret.{name}")).collect()
    }

    fn share_redactor(&self) {
        let redactor = self.recorder.redactor.clone();
        self.session.gate().redact_with(move |text| redactor.redact(text));
    }
}
