//! The gate alone. Nothing here opens a socket.

mod approvals;
mod bounds;
mod routes;

use std::path::Path;
use std::sync::Arc;

use url::Url;

use crate::contract::Profiles;
use crate::{AllowedOrigins, Binding, Gate, Opening, Outgoing, Policy, Refusal, Stop};

const HOME: &str = "https://app.test";
const JSON: (&str, &str) = ("content-type", "application/json");
const FORM: (&str, &str) = ("content-type", "application/x-www-form-urlencoded");

fn url(address: &str) -> Url {
    Url::parse(HOME).unwrap().join(address).unwrap()
}

/// A contract whose name starts with `managed` is one.
fn policy(contracts: &[(&str, &str)]) -> Policy {
    let bind = |(name, text): &(&str, &str)| {
        let text = if text.contains("version = ") { text.to_string() } else { format!("version = 1\n{text}") };
        let contract = Profiles::default().parse(name, &text, Path::new("")).unwrap();
        Binding { name: name.to_string(), contract, managed: name.starts_with("managed") }
    };
    Policy::new(contracts.iter().map(bind).collect(), &url("/"), None).unwrap()
}

fn open(policy: Policy) -> Gate {
    let allowed = AllowedOrigins::new([&url("/"), &url("https://cdn.test")]);
    Gate::open(Arc::new(policy), Opening { allowed, unique: "abcd1234".into(), ..Opening::default() })
}

fn gate(contract: &str) -> Gate {
    open(policy(&[("run", contract)]))
}

/// `line` is a method, or `MESSAGE`, and an address. Gives `sent`, or the rule that refused it.
async fn send_with(gate: &Gate, line: &str, headers: &[(&str, &str)], body: &str) -> String {
    let (method, address) = line.split_once(' ').unwrap();
    let url = url(address);
    let outgoing = Outgoing {
        method: Some(method).filter(|method| *method != "MESSAGE"),
        headers: headers.iter().map(|(name, value)| (*name, value.to_string())).collect(),
        cause: Some(1),
        ..Outgoing::new(method, &url, body.as_bytes())
    };
    let sending = async { Ok(gate.depart(&gate.admit(&outgoing).await?, false).await?.answered(async {}).await?) };
    match sending.await {
        Ok(()) => "sent".into(),
        Err(Refusal::Origin(_)) => "origin".into(),
        Err(Refusal::Dropped(denial)) => format!("dropped by {}", denial.rule),
        Err(Refusal::Stopped(Stop::Denied(denial))) => denial.rule,
        Err(Refusal::Stopped(_)) => "cancelled".into(),
    }
}

async fn send(gate: &Gate, line: &str) -> String {
    send_with(gate, line, &[], "").await
}
