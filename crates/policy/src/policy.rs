//! All the contracts that bind a run. Each has to permit a thing, so one more can only narrow.

use std::sync::Arc;

use url::Url;

use crate::contract::{Contract, ContractError, is_production};
use crate::{AuditLog, Supervisor};

#[derive(Debug, Clone)]
pub struct Binding {
    /// As messages call it.
    pub name: String,
    pub contract: Contract,
    /// An organisation's. Its origins are the most that a run may reach, where another's are added to the run's.
    pub managed: bool,
}

/// The default has no contract, keeps no audit log and has nobody to ask.
#[derive(Clone, Default)]
pub struct Policy {
    bindings: Vec<Binding>,
    hash: String,
    /// The base URL's origin, where actions without an `origin` apply.
    pub(crate) home: String,
    pub audit: Option<Arc<AuditLog>>,
    pub supervisor: Option<Arc<dyn Supervisor>>,
}

impl Policy {
    /// `bindings` go from the broadest to the run's own. `environment` is the name of the one that is run in.
    pub fn new(mut bindings: Vec<Binding>, base_url: &Url, environment: Option<&str>) -> Result<Self, ContractError> {
        let last =
            |pick: fn(&Contract) -> &Option<String>| bindings.iter().rev().find_map(|it| pick(&it.contract).clone());
        let (tenant, actor) = (last(|contract| &contract.tenant), last(|contract| &contract.actor));
        let production = environment.filter(|name| is_production(name));
        for Binding { name, contract, .. } in bindings.iter_mut().filter(|binding| binding.contract.has_rules()) {
            contract.environment = production.or(contract.environment.as_deref()).or(environment).map(str::to_owned);
            (contract.tenant, contract.actor) =
                (contract.tenant.take().or(tenant.clone()), contract.actor.take().or(actor.clone()));
            for (variable, _) in [("tenant", &tenant), ("actor", &actor)].iter().filter(|(_, value)| value.is_none()) {
                if let Some((action, _)) = contract.actions.iter().find(|(_, action)| action.uses(variable)) {
                    let problem =
                        format!("actions.{action} uses {{{{{variable}}}}}, but no contract sets `{variable}`");
                    return Err(ContractError { policy: name.clone(), problem });
                }
            }
        }
        let meaning: Vec<_> = bindings.iter().map(|binding| (binding.managed, &binding.contract)).collect();
        let hash = crate::sha256(serde_json::to_vec(&meaning).expect("a contract is plain data"));
        Ok(Self { bindings, hash, home: crate::origin_of(base_url), audit: None, supervisor: None })
    }

    pub fn bindings(&self) -> &[Binding] {
        &self.bindings
    }

    pub fn contracts(&self) -> impl DoubleEndedIterator<Item = &Contract> + Clone {
        self.bindings.iter().map(|binding| &binding.contract)
    }

    /// SHA-256 of what the contracts say, whatever their files' names, layout and comments.
    pub fn hash(&self) -> &str {
        &self.hash
    }

    pub fn has_rules(&self) -> bool {
        self.contracts().any(Contract::has_rules)
    }

    /// Whether a run may stop to ask a person.
    pub fn asks(&self) -> bool {
        self.contracts().any(Contract::asks)
    }

    /// The managed policies that list origins, but not this one.
    pub(crate) fn ceilings_under<'a>(&'a self, url: &'a Url) -> impl Iterator<Item = &'a Binding> {
        let managed = self.bindings.iter().filter(|binding| binding.managed);
        managed.filter(|binding| binding.contract.listed_origins().next().is_some() && !binding.contract.lists(url))
    }

    /// A setting of the innermost contract that has it.
    pub fn setting<'a, T>(&'a self, pick: impl Fn(&'a Contract) -> Option<T>) -> Option<T> {
        self.contracts().rev().find_map(pick)
    }
}
