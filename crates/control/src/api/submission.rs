//! From a request for a job to all that the job freezes.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value};
use surefoot_store::{NewJob, Source, Spec};
use utoipa::ToSchema;

use super::definitions::{Environment, Planner, Policy, RecoveryRule, all, named, with_rules};
use super::journeys::stored;
use super::source::{JourneySource, compile};
use super::within;
use crate::http::{Caller, Problem, Result};

/// With a space, so no policy of the tenant's has either name.
const OWN_CONTRACT: &str = "of the job";
const ENVIRONMENT_CONTRACT: &str = "of the environment";
const MOST_RULES: usize = 50;

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({ "source": { "text": "1. Go to \"/\"" }, "base_url": "http://localhost:3000" }))]
pub struct JobRequest {
    /// A stored journey's id. Give this or `source`.
    pub journey: Option<String>,
    /// The latest by default.
    pub version: Option<i64>,
    pub source: Option<JourneySource>,
    /// By default the one that the journey names, or else, without a `base_url`, the tenant's only one.
    pub environment: Option<EnvironmentChoice>,
    /// In place of the environment's.
    pub base_url: Option<String>,
    /// More origins that pages may reach.
    #[serde(default)]
    pub allow: Vec<String>,
    /// Texts, numbers or truth values, which replace the journey's own.
    #[serde(default)]
    #[schema(value_type = Object)]
    pub fixtures: Map<String, Value>,
    /// Runs only this row, in place of all that the journey has.
    pub row: Option<Row>,
    /// The name of the model that solves goals.
    pub planner: Option<String>,
    /// The name of the run contract, in place of the journey's.
    pub policy: Option<String>,
    /// Or its text.
    pub contract: Option<String>,
    /// Refuses every write.
    #[serde(default)]
    pub read_only: bool,
    /// Names of the tenant's rules, which are added to the journey's own.
    #[serde(default)]
    pub recovery_rules: Vec<String>,
    /// How often the journey, or each of its rows, is run.
    #[schema(minimum = 1, maximum = 100000, default = 1)]
    pub repeats: Option<u32>,
    /// How many of its runs may go at once. By default, all.
    #[schema(minimum = 1)]
    pub concurrency: Option<u32>,
    /// Higher goes first, among the tenant's own jobs.
    #[serde(default)]
    #[schema(minimum = -100, maximum = 100)]
    pub priority: i64,
    /// How often a run is begun again after its worker was lost. It may have made writes by then.
    #[serde(default)]
    #[schema(maximum = 10)]
    pub retries: u32,
    /// That of run 0, and each later run adds one. Random by default.
    #[schema(minimum = 0)]
    pub seed: Option<i64>,
    /// Lets the seed choose delays and faults.
    #[serde(default)]
    pub chaos: bool,
    /// Keeps passes in full, so that they can be replayed too.
    #[serde(default)]
    pub keep_all: bool,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Row {
    /// From 1.
    number: usize,
    values: BTreeMap<String, String>,
}

/// The name of one of the tenant's, or one that the tenant does not have.
#[derive(Clone, Deserialize, ToSchema)]
#[serde(untagged, deny_unknown_fields, expecting = "a name, or an object with a `name` and perhaps a `contract`")]
pub enum EnvironmentChoice {
    Named(String),
    Own {
        name: String,
        /// The text of a contract that binds whatever the job and the journey say.
        contract: Option<String>,
    },
}

impl JobRequest {
    pub async fn freeze(self, caller: &Caller) -> Result<NewJob> {
        let (source, journey_version) = match (&self.journey, self.source, self.version) {
            (Some(id), None, version) => {
                let (journey, draft) = stored(caller, id, version).await?;
                (JourneySource::plain(Some(journey.name), draft.text, draft.files), Some(journey.version))
            }
            (None, Some(source), None) => (source, None),
            _ => return Err(Problem::invalid("give either `journey`, perhaps with a `version`, or `source`")),
        };
        let mut spec = Spec {
            source: source.gather(caller).await?,
            fixtures: self.fixtures.into_iter().map(fixture).collect::<Result<_>>()?,
            row: self.row.map(|row| (row.number, row.values)),
            allow: self.allow,
            policy: self.policy,
            read_only: self.read_only,
            chaos: self.chaos,
            keep_all: self.keep_all,
            ..Spec::default()
        };
        // Only to read its settings. Variables and goals are checked when the job is submitted.
        let journey = compile(spec.source.clone(), |_| true, true).await?;
        if !self.recovery_rules.is_empty() {
            spec.source = add_rules(caller, source, &self.recovery_rules, journey.steps.len()).await?;
        }
        if let Some(name) = &self.planner {
            spec.planner = Some(named::<Planner>(caller, name).await?.spec(name));
        }
        if let Some(text) = self.contract {
            if spec.policy.replace(OWN_CONTRACT.into()).is_some() {
                return Err(Problem::invalid("give either `policy` or `contract`"));
            }
            spec.profiles.insert(OWN_CONTRACT.into(), text);
        } else if let Some(name) = &spec.policy {
            named::<Policy>(caller, name).await?;
        }
        place(caller, &mut spec, self.environment, journey.settings.environment, self.base_url).await?;
        add_profiles(&mut spec, journey.settings.policy, Policy::profiles(caller).await?);
        Ok(NewJob {
            spec,
            journey_id: self.journey,
            journey_version,
            benchmark_id: None,
            repeat: self.repeats.unwrap_or(1),
            concurrency: self.concurrency,
            priority: within("priority", self.priority, -100..=100)?,
            retries: self.retries,
            seed: self.seed,
            created_by: caller.actor(),
        })
    }
}

fn fixture((name, value): (String, Value)) -> Result<(String, String)> {
    match value {
        Value::String(text) => Ok((name, text)),
        Value::Number(_) | Value::Bool(_) => Ok((name, value.to_string())),
        _ => Err(Problem::invalid(format!("the fixture \"{name}\" must be a text, a number or a truth value"))),
    }
}

async fn add_rules(caller: &Caller, journey: JourneySource, names: &[String], own_steps: usize) -> Result<Source> {
    within("recovery_rules", names.len(), 0..=MOST_RULES)?;
    let mut rules = Vec::new();
    for name in names {
        rules.push(named::<RecoveryRule>(caller, name).await?);
    }
    let source = JourneySource { text: with_rules(&journey.text, &rules), ..journey }.gather(caller).await?;
    // Beside a list, a paragraph is no longer a goal, and a run would pass without it.
    if compile(source.clone(), |_| true, true).await?.steps.len() != own_steps + rules.len() {
        return Err(Problem::invalid("recovery rules can be added only to a journey whose steps are a list"));
    }
    Ok(source)
}

/// Settles the environment and the address.
async fn place(
    caller: &Caller,
    spec: &mut Spec,
    choice: Option<EnvironmentChoice>,
    of_journey: Option<String>,
    base_url: Option<String>,
) -> Result<()> {
    let names: Vec<_> = all::<Environment>(caller).await?.into_iter().map(|environment| environment.name).collect();
    let implied = match (of_journey, &names[..]) {
        (Some(name), _) if base_url.is_some() && !names.contains(&name) => {
            Some(EnvironmentChoice::Own { name, contract: None })
        }
        (Some(name), _) => Some(EnvironmentChoice::Named(name)),
        (None, [only]) if base_url.is_none() => Some(EnvironmentChoice::Named(only.clone())),
        (None, _) => None,
    };
    match choice.or(implied) {
        Some(EnvironmentChoice::Named(name)) => {
            let environment = named::<Environment>(caller, &name).await?;
            (spec.base_url, spec.environment_policy) = (environment.base_url, environment.policy);
            spec.allow.extend(environment.allow);
            spec.environment = Some(name);
        }
        // It would get that environment's secrets without its policy.
        Some(EnvironmentChoice::Own { name, .. }) if names.contains(&name) => {
            return Err(Problem::invalid(format!("the tenant has an environment \"{name}\"; give only its name")));
        }
        Some(EnvironmentChoice::Own { name, contract }) => {
            spec.environment_policy = contract.is_some().then(|| ENVIRONMENT_CONTRACT.into());
            spec.profiles.extend(contract.map(|text| (ENVIRONMENT_CONTRACT.into(), text)));
            spec.environment = Some(name);
        }
        None => {}
    }
    spec.base_url = base_url.unwrap_or(std::mem::take(&mut spec.base_url));
    if spec.base_url.is_empty() {
        return Err(Problem::invalid("say where the app is, with `base_url` or `environment`"));
    }
    Ok(())
}

/// Freezes the policies that are named, and any whose name stands in one of those, as it does in `extends`.
fn add_profiles(spec: &mut Spec, of_journey: Option<String>, mut others: BTreeMap<String, String>) {
    let names = spec.policy.iter().chain(&spec.environment_policy).chain(&of_journey);
    let mut texts: Vec<_> = names.chain(spec.profiles.values()).cloned().collect();
    while let Some(text) = texts.pop() {
        for (name, found) in others.extract_if(.., |name, _| text.contains(name.as_str())) {
            texts.push(found.clone());
            spec.profiles.insert(name, found);
        }
    }
}
