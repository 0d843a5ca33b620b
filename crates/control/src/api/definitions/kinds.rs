//! Each kind of definition, and what makes one valid.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use surefoot_policy::web_address;
use surefoot_store::PlannerSpec;
use utoipa::ToSchema;

use super::{Kind, all, named};
use crate::api::source::JourneySource;
use crate::http::{Caller, Problem, Result};

/// Where an app is.
#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Environment {
    #[schema(example = "http://localhost:3000")]
    pub base_url: String,
    /// More origins that pages may reach.
    #[serde(default)]
    pub allow: Vec<String>,
    /// The name of a policy that binds every run here.
    pub policy: Option<String>,
}

impl Kind for Environment {
    const KIND: &'static str = "environment";

    async fn check(&self, caller: &Caller, _: &str) -> Result<()> {
        for address in self.allow.iter().chain([&self.base_url]) {
            let url = web_address(address).map_err(|flaw| Problem::invalid(format!("\"{address}\": {flaw}")))?;
            if url.password().is_some() {
                return Err(Problem::invalid("every key can read an environment, so its addresses take no password"));
            }
        }
        match &self.policy {
            Some(name) => named::<Policy>(caller, name).await.map(drop),
            None => Ok(()),
        }
    }
}

/// A model that solves goals.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Planner {
    /// `openai`, `anthropic`, `gemini` or `openai-compatible`.
    #[schema(example = "openai-compatible")]
    provider: String,
    #[schema(example = "local")]
    model: String,
    /// The provider's own by default. Any other must be among the tenant's origins.
    #[schema(example = "http://localhost:8081/v1")]
    base_url: Option<String>,
    /// The name of the tenant's secret that holds the key.
    key_secret: Option<String>,
    tool_calls: Option<bool>,
    /// Merged into each request to the model.
    #[serde(default)]
    #[schema(value_type = Object)]
    parameters: Map<String, Value>,
    /// As in `surefoot.toml`.
    #[schema(value_type = Option<Object>)]
    prices: Option<Value>,
    /// As in `surefoot.toml`.
    #[schema(value_type = Option<Object>)]
    limits: Option<Value>,
}

impl Planner {
    pub fn spec(&self, name: &str) -> PlannerSpec {
        PlannerSpec {
            name: name.into(),
            provider: self.provider.clone(),
            model: self.model.clone(),
            base_url: self.base_url.clone(),
            key_secret: self.key_secret.clone(),
            tool_calls: self.tool_calls,
            parameters: self.parameters.clone(),
            prices: self.prices.clone(),
            limits: self.limits.clone(),
        }
    }
}

impl Kind for Planner {
    const KIND: &'static str = "planner";

    async fn check(&self, caller: &Caller, name: &str) -> Result<()> {
        let origins = caller.store().allowance(caller.tenant()).await?.terms.origins;
        Ok(surefoot_fleet::check_planner(&self.spec(name), &origins)?)
    }
}

/// A run contract.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Policy {
    /// In TOML. It may extend the tenant's other policies.
    #[schema(example = "version = 1\nread_only = true\n")]
    pub text: String,
}

impl Policy {
    /// The text of each of the tenant's.
    pub async fn profiles(caller: &Caller) -> Result<BTreeMap<String, String>> {
        Ok(all::<Self>(caller).await?.into_iter().map(|policy| (policy.name, policy.body.text)).collect())
    }
}

impl Kind for Policy {
    const KIND: &'static str = "policy";

    async fn check(&self, caller: &Caller, name: &str) -> Result<()> {
        let (name, mut profiles) = (name.to_owned(), Self::profiles(caller).await?);
        profiles.insert(name.clone(), self.text.clone());
        Ok(tokio::task::spawn_blocking(move || surefoot_fleet::check_contract(&name, &profiles)).await??)
    }
}

/// A way past a known obstacle, which a job can add to any journey.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RecoveryRule {
    /// As it would stand under `## Recovery`.
    #[schema(example = "When \"Accept cookies\" is visible, click \"Accept cookies\"")]
    step: String,
}

/// The rules go last, so the journey's own steps keep their numbers and lines.
pub fn with_rules(text: &str, rules: &[RecoveryRule]) -> String {
    rules.iter().fold(format!("{text}\n\n## Recovery\n\n"), |text, rule| format!("{text}- {}\n", rule.step.trim()))
}

impl Kind for RecoveryRule {
    const KIND: &'static str = "recovery rule";

    async fn check(&self, caller: &Caller, _: &str) -> Result<()> {
        if self.step.trim().is_empty() || self.step.trim().contains(['\n', '\r']) {
            return Err(Problem::invalid(
                "`step` is one line, such as: When \"Signed out\" is visible, do \"login.md\"",
            ));
        }
        let text = with_rules("1. Reload", std::slice::from_ref(self));
        let source = JourneySource { name: Some("rule".into()), text, files: BTreeMap::new(), goals: None };
        source.compile(caller).await.map(drop)
    }
}
