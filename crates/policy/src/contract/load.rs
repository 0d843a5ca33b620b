//! Reads contracts from files and from `surefoot.toml`, with the profiles that they extend.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use surefoot_files::{Text, straightened_toml, suggestion};

use super::{Contract, VERSION, Version};

const MAX_FILE_BYTES: u64 = 1 << 20;
/// Of one contract, counting those that its profiles extend.
const MAX_PROFILES: usize = 64;
const LONGEST_APPROVAL_TIMEOUT: Duration = Duration::from_secs(15 * 60);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{policy}: {problem}")]
pub struct ContractError {
    pub policy: String,
    pub problem: String,
}

/// The `[policies.NAME]` tables of a configuration.
#[derive(Debug, Clone, Default)]
pub struct Profiles {
    pub named: BTreeMap<String, Contract>,
    /// What the files that they extend are relative to.
    pub folder: PathBuf,
}

#[derive(Default)]
struct Trail {
    /// The contracts being read, outermost first.
    open: Vec<String>,
    count: usize,
}

impl Profiles {
    /// The contract of that name, or else in that file under `folder`, with its profiles merged in.
    pub fn load(&self, reference: &str, folder: &Path) -> Result<Contract, ContractError> {
        self.follow(reference, folder, &mut Trail::default())
    }

    /// A contract from the text of a file in `folder`.
    pub fn parse(&self, name: &str, text: &str, folder: &Path) -> Result<Contract, ContractError> {
        let contract = parse(text).map_err(|problem| ContractError { policy: name.into(), problem })?;
        self.complete(name, contract, folder, &mut Trail::default())
    }

    fn follow(&self, reference: &str, folder: &Path, trail: &mut Trail) -> Result<Contract, ContractError> {
        if let Some(contract) = self.named.get(reference) {
            return self.complete(&format!("policies.{reference}"), contract.clone(), &self.folder, trail);
        }
        let file = folder.join(reference);
        let name = file.display().to_string();
        let fail = |problem| ContractError { policy: name.clone(), problem };
        if !file.exists() && !reference.contains(['/', '.']) {
            let known: Vec<_> = self.named.keys().map(String::as_str).collect();
            let known = if known.is_empty() { "none".into() } else { known.join(", ") };
            let problem = format!("there is no policy \"{reference}\" and no such file; surefoot.toml has: {known}");
            return Err(fail(problem));
        }
        let contract = read_toml(&file).and_then(|text| parse(&text)).map_err(fail)?;
        self.complete(&name, contract, file.parent().unwrap_or(folder), trail)
    }

    fn complete(&self, name: &str, own: Contract, folder: &Path, trail: &mut Trail) -> Result<Contract, ContractError> {
        let fail = |problem| ContractError { policy: name.into(), problem };
        trail.count += 1;
        if trail.open.iter().any(|open| open == name) {
            return Err(fail(format!("it extends itself: {} > {name}", trail.open.join(" > "))));
        } else if trail.count > MAX_PROFILES {
            return Err(fail(format!("it extends itself, or more than {MAX_PROFILES} profiles")));
        }
        flaw(&own).map_or(Ok(()), |problem| Err(fail(problem)))?;
        trail.open.push(name.into());
        let mut profiles = Contract::default();
        for reference in &own.extends {
            profiles = self.follow(reference, folder, trail)?.over(profiles);
        }
        trail.open.pop();
        Ok(own.over(profiles))
    }
}

fn parse(text: &str) -> Result<Contract, String> {
    /// Read alone and first, since a newer format will have keys that this one does not know.
    #[derive(Deserialize)]
    struct Head {
        version: Option<Version>,
    }
    let head: Head = toml::from_str(text).map_err(|error| explain(&error))?;
    let contract = toml::from_str(text).map_err(|error| explain(&error))?;
    head.version.map(|_| contract).ok_or_else(|| format!("a contract starts with `version = {VERSION}`"))
}

fn flaw(contract: &Contract) -> Option<String> {
    let has_variable = |text: &&String| text.replace("{{unique}}", "").contains("{{");
    if contract.approval_timeout.is_some_and(|timeout| timeout.0 > LONGEST_APPROVAL_TIMEOUT) {
        Some("`approval_timeout` is at most 15 minutes".into())
    } else if contract.limits.cost.is_some_and(|cost| cost < 0.0 || !cost.is_finite()) {
        Some("`limits.cost` is a number from 0 up".into())
    } else if let Some(entry) = contract.origins.iter().find(|entry| entry.purpose.trim().is_empty()) {
        Some(format!("the origin {} needs a purpose", entry.origin))
    } else if let Some(text) = contract.tenant.iter().chain(&contract.actor).find(has_variable) {
        Some(format!("in \"{text}\", only {{{{unique}}}} can be filled in"))
    } else {
        contract.actions.iter().find_map(|(name, action)| Some(format!("actions.{name}: {}", action.flaw()?)))
    }
}

/// The text of a contract or the configuration. A guess at a legacy encoding will do only for comments, because a
/// rule that was misread would match nothing.
pub fn read_toml(file: &Path) -> Result<String, String> {
    let Text { text, guessed } = surefoot_files::read_text(file, MAX_FILE_BYTES).map_err(|error| error.to_string())?;
    let text = straightened_toml(&text);
    match guessed.filter(|_| text.parse::<toml::Table>().is_ok_and(|table| !table.to_string().is_ascii())) {
        Some(encoding) => {
            Err(format!("seems to be in {encoding}, and a setting cannot rest on a guess; save it as UTF-8"))
        }
        None => Ok(text),
    }
}

/// The error with its place and, for an unknown key or word, the nearest known one.
pub fn explain(error: &toml::de::Error) -> String {
    let hint = suggestion(error.message()).map(|known| format!("\nDid you mean `{known}`?"));
    format!("{}{}", error.to_string().trim_end(), hint.unwrap_or_default())
}
