//! `surefoot policy check` and `surefoot policy suggest`.

use std::fs::{self, OpenOptions};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use surefoot_policy::{AllowedOrigins, Dossier, Gate, Layer, Opening, Outgoing, Policy, Refusal, Stop, web_address};
use url::Url;

use super::{Choice, configuration, managed};
use crate::error::{Error, Result};
use crate::output;

const BLOCKED: u8 = 4;

#[derive(Args)]
pub struct Check {
    /// A file, or a policy in surefoot.toml [default: all of those]
    #[arg(value_name = "FILE|NAME")]
    policies: Vec<String>,
    /// Judge this request, such as "PUT /api/carts/acme", without sending it
    #[arg(long, value_name = "METHOD URL", requires = "policies")]
    request: Option<String>,
    /// The request's body: JSON, or the fields of a form
    #[arg(long, value_name = "TEXT", requires = "request")]
    body: Option<String>,
    /// Where the app is
    #[arg(long, value_name = "URL", value_parser = web_address, env = "SUREFOOT_BASE_URL", default_value = "http://localhost")]
    base_url: Url,
    /// The configuration [default: the nearest surefoot.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

#[derive(Args)]
pub struct Suggest {
    /// Bundles, or folders of them
    #[arg(value_name = "BUNDLE", default_value = ".surefoot/runs")]
    bundles: Vec<PathBuf>,
    /// A new file for the draft [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn check(arguments: &Check) -> Result<u8> {
    let choice = Choice { profiles: configuration(arguments.config.clone())?.profiles(), ..Choice::default() };
    let managed = managed()?;
    let mut names: Vec<_> = arguments.policies.iter().map(|name| Some(name.as_str())).collect();
    if names.is_empty() {
        names.extend(choice.profiles.named.keys().map(|name| Some(name.as_str())));
    }
    if names.is_empty() && managed.is_empty() {
        return Err(Error::Usage("name a contract's file; there is no policy in a surefoot.toml to check".into()));
    }
    names.extend(names.is_empty().then_some(None));
    let mut code = 0;
    for name in names {
        let policy = Policy::new([managed.clone(), choice.bindings(name)?].concat(), &arguments.base_url, None)?;
        let (text, is_fine) = match &arguments.request {
            Some(request) => judge(policy, request, arguments)?,
            None => (policy.to_string(), !policy.contracts().any(|contract| contract.has_expired())),
        };
        output::print(&text);
        code = if is_fine { code } else { BLOCKED };
    }
    Ok(code)
}

/// Through a gate like a run's, which has nobody to ask and no network behind it.
fn judge(policy: Policy, request: &str, arguments: &Check) -> Result<(String, bool)> {
    let invalid = || Error::Usage("write --request as a method and an address, such as \"PUT /api/carts/acme\"".into());
    let (method, address) = request.trim().split_once(' ').ok_or_else(invalid)?;
    let (method, url) = (method.to_uppercase(), arguments.base_url.join(address.trim()).map_err(|_| invalid())?);
    let body = arguments.body.as_deref().unwrap_or_default();
    let is_json = body.trim_start().starts_with(['{', '[']);
    let media_type = if is_json { "application/json" } else { "application/x-www-form-urlencoded" };
    let outgoing = Outgoing {
        headers: vec![("content-type", media_type.into())],
        ..Outgoing::new(&method, &url, body.as_bytes())
    };
    let allowed = AllowedOrigins::new([&arguments.base_url]);
    let gate = Gate::open(Arc::new(policy), Opening { allowed, unique: "unique".into(), ..Opening::default() });
    let admitted = crate::block_on(async { Ok(gate.admit(&outgoing).await) })?;
    let notes: String = gate.take_notes().iter().map(|note| format!("\n{}", note.text)).collect();
    Ok(match admitted {
        Ok(pass) if pass.rules().is_empty() => (format!("allowed{notes}"), true),
        Ok(pass) => (format!("allowed by {}{notes}", pass.rules().join(" and ")), true),
        Err(Refusal::Stopped(Stop::Denied(denial))) if denial.layer == Layer::Approval => {
            (format!("needs approval (rule {} of {})", denial.rule, denial.policy), false)
        }
        Err(refusal) => (refusal.to_string(), false),
    })
}

pub fn suggest(arguments: &Suggest) -> Result<u8> {
    let mut seen = std::collections::BTreeSet::new();
    for path in &arguments.bundles {
        for file in dossiers_in(path)? {
            let text = fs::read_to_string(&file).map_err(|error| error.to_string());
            let dossier = text.and_then(|text| Dossier::parse(&text));
            seen.extend(dossier.map_err(|error| Error::Usage(format!("{}: {error}", file.display())))?.requests);
        }
    }
    let draft = surefoot_policy::suggest(&Vec::from_iter(seen));
    let Some(file) = &arguments.out else {
        output::print(&draft);
        return Ok(0);
    };
    let written =
        OpenOptions::new().write(true).create_new(true).open(file).and_then(|mut it| it.write_all(draft.as_bytes()));
    written.map(|()| 0).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Error::Usage(format!("{} exists, and a draft does not replace it", file.display())),
        _ => Error::Usage(format!("cannot write {}: {error}", file.display())),
    })
}

fn dossiers_in(path: &Path) -> Result<Vec<PathBuf>> {
    let inner = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
    let files = [path.to_owned()].into_iter().chain(inner).map(|bundle| bundle.join(Dossier::FILE_NAME));
    let files: Vec<_> = files.filter(|file| file.is_file()).collect();
    if files.is_empty() {
        let path = path.display();
        return Err(Error::Usage(format!("{path} holds no bundle that lists its requests; run the journeys first")));
    }
    Ok(files)
}
