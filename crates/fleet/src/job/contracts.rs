//! What binds a job's runs: the tenant's origins, and contracts that can name no file of the host.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;

use surefoot_files::straightened_toml;
use surefoot_journey::Journey;
use surefoot_policy::contract::{Contract, Profiles, explain};
use surefoot_policy::{Binding, OriginPattern, origin_of};
use surefoot_store::{Content, Spec};
use url::Url;

use crate::{Error, Result};

const ANY_ORIGIN: &str = "*";

/// Whether `url` is among a tenant's `origins`.
pub fn check_origin(url: &Url, origins: &[String]) -> Result<()> {
    if ceiling(origins).is_none_or(|binding| binding.contract.lists(url)) {
        return Ok(());
    }
    let known = if origins.is_empty() { "none".into() } else { origins.join(", ") };
    Err(Error::Forbidden(format!("{} is not among the tenant's origins, which are: {known}", origin_of(url))))
}

/// None for a tenant that may reach any origin. The gate takes an empty list for no limit, so a run's base URL must
/// pass [`check_origin`] as well.
pub(super) fn ceiling(origins: &[String]) -> Option<Binding> {
    let allow = origins.iter().filter_map(|origin| origin.parse::<OriginPattern>().ok()).collect();
    let contract = Contract { allow, ..Contract::default() };
    let binding = Binding { name: "the tenant's origins".into(), contract, managed: true };
    origins.iter().all(|origin| origin != ANY_ORIGIN).then_some(binding)
}

/// `profiles` has the text of each contract, by name.
pub fn check_contract(name: &str, profiles: &BTreeMap<String, String>) -> Result<()> {
    load(name, &|name| profiles.get(name).cloned()).map(drop)
}

/// The environment's contract, and then the job's or else the journey's.
pub(super) fn bindings(spec: &Spec, journey: &Journey) -> Result<Vec<Binding>> {
    let folder = spec.source.path.rsplit_once('/').map_or(String::new(), |(folder, _)| format!("{folder}/"));
    let text_of = |name: &str| {
        let beside = || match spec.source.files.get(&format!("{folder}{}", name.trim_start_matches("./")))? {
            Content::Text(text) => Some(text.clone()),
            Content::Bytes { .. } => None,
        };
        spec.profiles.get(name).cloned().or_else(beside)
    };
    let own = spec.policy.as_ref().or(journey.settings.policy.as_ref());
    let mut bindings: Vec<Binding> = Vec::new();
    for name in spec.environment_policy.iter().chain(own) {
        let contract = load(name, &text_of)?;
        if bindings.iter().all(|earlier| earlier.contract != contract) {
            bindings.push(Binding { name: name.clone(), contract, managed: false });
        }
    }
    if spec.read_only {
        let contract = Contract { read_only: Some(true), ..Contract::default() };
        match bindings.last_mut().filter(|own| own.contract.has_rules() && own.contract.is_enforced()) {
            Some(own) => own.contract.read_only = contract.read_only,
            None => bindings.push(Binding { name: "--read-only".into(), contract, managed: false }),
        }
    }
    Ok(bindings)
}

/// Every profile is found by name first, so the loader never turns to the disk.
fn load(name: &str, text_of: &dyn Fn(&str) -> Option<String>) -> Result<Contract> {
    let (mut profiles, mut wanted) = (Profiles::default(), vec![name.to_owned()]);
    while let Some(name) = wanted.pop() {
        if let Entry::Vacant(entry) = profiles.named.entry(name.clone()) {
            let text = text_of(&name).ok_or_else(|| Error::Invalid(format!("there is no policy {name:?}")))?;
            let contract: Contract = toml::from_str(&straightened_toml(text.trim_start_matches('\u{feff}')))
                .map_err(|error| Error::Invalid(format!("the policy {name:?}: {}", explain(&error))))?;
            wanted.extend(contract.extends.clone());
            entry.insert(contract);
        }
    }
    profiles.load(name, Path::new("")).map_err(|error| Error::Invalid(error.to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_contract_extends_profiles_and_never_files() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "version = 1").unwrap();
        let of_file = format!("extends = {:?}", file.path());
        let texts = [("base", "read_only = true"), ("own", "extends = 'base'"), ("loop", "extends = 'loop'")];
        let profiles = texts.into_iter().chain([("file", &*of_file)]).map(|(a, b)| (a.into(), b.into())).collect();
        check_contract("own", &profiles).unwrap();
        assert!(check_contract("loop", &profiles).unwrap_err().to_string().contains("extends itself"));
        assert!(check_contract("file", &profiles).unwrap_err().to_string().contains("there is no policy"));
    }

    #[test]
    fn a_tenant_without_origins_reaches_none() {
        let url = "https://app.shop.test/cart".parse().unwrap();
        let reaches =
            |origins: &[&str]| check_origin(&url, &origins.iter().map(|it| it.to_string()).collect::<Vec<_>>());
        assert!(reaches(&["*"]).is_ok() && reaches(&["https://*.shop.test"]).is_ok());
        assert!(reaches(&[]).is_err() && reaches(&["https://shop.test", "not an origin"]).is_err());
    }
}
