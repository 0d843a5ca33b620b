//! A policy in words, with its profiles merged in.

use std::fmt;

use serde_json::Value;

use crate::{Binding, Policy};

/// These get lines of their own.
const LISTS: [&str; 5] = ["version", "extends", "allow", "origins", "actions"];

impl fmt::Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.bindings().iter().try_for_each(|binding| binding.fmt(f))?;
        let own = self.bindings().iter().filter(|binding| !binding.managed);
        for origin in own.flat_map(|binding| binding.contract.listed_origins()).filter_map(|origin| origin.exact()) {
            for ceiling in self.ceilings_under(origin) {
                writeln!(f, "warning: {} does not allow {}", ceiling.name, crate::origin_of(origin))?;
            }
        }
        write!(f, "hash {}", self.hash())
    }
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let contract = &self.contract;
        writeln!(f, "{} {}", self.name, if contract.has_expired() { "has expired" } else { "is valid" })?;
        let Ok(Value::Object(settings)) = serde_json::to_value(contract) else { return Err(fmt::Error) };
        for (key, value) in settings.iter().filter(|(key, _)| !LISTS.contains(&key.as_str())) {
            write_setting(f, key, value)?;
        }
        contract.allow.iter().try_for_each(|origin| writeln!(f, "  origin   {origin}"))?;
        for entry in &contract.origins {
            writeln!(
                f,
                "  origin   {}{}: {}",
                entry.origin,
                if entry.read_only { ", read-only" } else { "" },
                entry.purpose
            )?;
        }
        for (name, action) in &contract.actions {
            writeln!(f, "  {:<8} {name}: {action}", format!("{:?}", action.decision).to_lowercase())?;
        }
        Ok(())
    }
}

fn write_setting(f: &mut fmt::Formatter, key: &str, value: &Value) -> fmt::Result {
    match value {
        Value::Null => Ok(()),
        Value::Object(inner) => {
            inner.iter().try_for_each(|(name, value)| write_setting(f, &format!("{key}.{name}"), value))
        }
        value => writeln!(f, "  {key} = {value}"),
    }
}
