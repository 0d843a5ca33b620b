//! The run contract, as `docs/policy.md` describes it.

mod action;
mod condition;
mod load;
mod pattern;
mod route;
#[cfg(test)]
mod tests;
mod values;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use url::Url;

pub use self::action::Action;
pub use self::load::{ContractError, Profiles, explain, read_toml};
pub(crate) use self::pattern::{Fit, Names};
use self::values::one_or_many;
pub use self::values::{Captcha, Decision, Expiry, Mode, NewOrigins, Period, Rate, RunName, Scopes, Version};
use crate::{AddressRange, OriginPattern};

/// The newest format that this release reads.
pub const VERSION: u32 = 1;

/// What is left out comes from the profiles that it extends, and then from the defaults.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Contract {
    pub version: Option<Version>,
    #[serde(deserialize_with = "one_or_many")]
    pub extends: Vec<String>,
    pub mode: Option<Mode>,

    pub run_id: Option<RunName>,
    pub actor: Option<String>,
    pub tenant: Option<String>,
    pub environment: Option<String>,
    pub purpose: Option<String>,
    pub expires: Option<Expiry>,

    /// Origins without a purpose.
    pub allow: Vec<OriginPattern>,
    pub origins: Vec<Origin>,
    pub new_origins: Option<NewOrigins>,
    pub addresses: Option<Vec<AddressRange>>,

    pub read_only: Option<bool>,
    pub actions: BTreeMap<String, Action>,
    /// What becomes of a write that no action covers.
    pub unmapped: Option<Decision>,
    pub approval_timeout: Option<Period>,
    pub captcha: Option<Captcha>,
    pub limits: Limits,

    /// What the run's tokens may be good for.
    pub scopes: Option<Scopes>,
    /// Filing a ticket.
    pub tickets: Option<Decision>,
    /// Entering text that was read at another origin.
    pub carry: Option<Decision>,
    /// Sensitive fields take only bound secrets from a written journey too, as they always do from a model.
    pub secrets_only: Option<bool>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    pub origin: OriginPattern,
    pub purpose: String,
    #[serde(default)]
    pub read_only: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub time: Option<Period>,
    /// Steps that act, and a planner's actions.
    pub actions: Option<u32>,
    pub writes: Option<u32>,
    pub rate: Option<Rate>,
    /// What planners may spend, in the currency of their prices.
    pub cost: Option<f64>,
}

impl Contract {
    /// False for one that only adds origins, which leaves a run as it would be without it.
    pub fn has_rules(&self) -> bool {
        *self != Self { allow: self.allow.clone(), ..Self::default() }
    }

    pub fn is_enforced(&self) -> bool {
        self.mode != Some(Mode::Record)
    }

    pub fn has_expired(&self) -> bool {
        self.expires.is_some_and(|expiry| expiry.0 <= jiff::Timestamp::now())
    }

    pub fn is_production(&self) -> bool {
        self.environment.as_deref().is_some_and(is_production)
    }

    pub fn listed_origins(&self) -> impl Iterator<Item = &OriginPattern> {
        self.allow.iter().chain(self.origins.iter().map(|entry| &entry.origin))
    }

    pub fn lists(&self, url: &Url) -> bool {
        self.listed_origins().any(|origin| origin.matches(url))
    }

    /// Whether it may stop to ask a person.
    pub fn asks(&self) -> bool {
        let of_actions = self.actions.values().map(|action| Some(action.decision));
        self.new_origins == Some(NewOrigins::Ask)
            || of_actions.chain([self.unmapped, self.tickets, self.carry]).any(|it| it == Some(Decision::Approve))
    }

    /// Origins add up. Any other setting, and an action of the same name, replaces the profile's.
    fn over(self, profile: Self) -> Self {
        let (own, other) = (self.limits, profile.limits);
        Self {
            version: self.version.or(profile.version),
            extends: Vec::new(),
            mode: self.mode.or(profile.mode),
            run_id: self.run_id.or(profile.run_id),
            actor: self.actor.or(profile.actor),
            tenant: self.tenant.or(profile.tenant),
            environment: self.environment.or(profile.environment),
            purpose: self.purpose.or(profile.purpose),
            expires: self.expires.or(profile.expires),
            allow: [profile.allow, self.allow].concat(),
            origins: [profile.origins, self.origins].concat(),
            new_origins: self.new_origins.or(profile.new_origins),
            addresses: self.addresses.or(profile.addresses),
            read_only: self.read_only.or(profile.read_only),
            actions: profile.actions.into_iter().chain(self.actions).collect(),
            unmapped: self.unmapped.or(profile.unmapped),
            approval_timeout: self.approval_timeout.or(profile.approval_timeout),
            captcha: self.captcha.or(profile.captcha),
            limits: Limits {
                time: own.time.or(other.time),
                actions: own.actions.or(other.actions),
                writes: own.writes.or(other.writes),
                rate: own.rate.or(other.rate),
                cost: own.cost.or(other.cost),
            },
            scopes: self.scopes.or(profile.scopes),
            tickets: self.tickets.or(profile.tickets),
            carry: self.carry.or(profile.carry),
            secrets_only: self.secrets_only.or(profile.secrets_only),
        }
    }
}

/// `production`, `prod`, and names such as `prod-eu`.
pub fn is_production(environment: &str) -> bool {
    let first_word = environment.trim().split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    ["production", "prod"].iter().any(|name| first_word.eq_ignore_ascii_case(name))
}
