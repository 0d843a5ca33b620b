//! What one contract makes of one request. No state, and no I/O.

use crate::contract::{Action, Contract, Decision, Fit, Names};
use crate::reading::{Graphql, Operation, Reading};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Ruling<'a> {
    pub decision: Decision,
    pub rule: String,
    pub reason: String,
    pub writes: bool,
    /// The actions that it may be, once for each of its operations.
    pub counts_as: Vec<&'a str>,
}

/// The strictest ruling on any of the things that the request may do.
pub(crate) fn rule_on<'a>(contract: &'a Contract, reading: &Reading, home: &str, names: &Names) -> Ruling<'a> {
    let endpoint = contract.actions.values().map(|action| action.fit_endpoint(reading, home, names)).max();
    let operations = match endpoint {
        Some(Fit::Yes) => reading.graphql(),
        Some(Fit::Maybe) => [reading.graphql(), reading.plain.clone()].concat(),
        _ => reading.plain.clone(),
    };
    let mut total = Ruling {
        decision: Decision::Allow,
        rule: String::new(),
        reason: String::new(),
        writes: false,
        counts_as: vec![],
    };
    for operations in operations.chunk_by(|a, b| a.method == b.method) {
        // A request has one method in the end, so its overrides do not add up to more uses of an action.
        let counted = total.counts_as.clone();
        for operation in operations {
            let fit = |action: &Action| action.fit(reading, operation, home, names);
            let ruling = rule_on_operation(contract, reading, operation, fit);
            total.writes |= ruling.writes;
            total.counts_as.extend(ruling.counts_as.iter().filter(|name| !counted.contains(name)));
            if ruling.decision > total.decision || total.rule.is_empty() {
                (total.decision, total.rule, total.reason) = (ruling.decision, ruling.rule, ruling.reason);
            }
        }
    }
    total
}

fn rule_on_operation<'a>(
    contract: &'a Contract,
    reading: &Reading,
    operation: &Operation,
    fit: impl Fn(&Action) -> Fit,
) -> Ruling<'a> {
    let is_known = |id| contract.actions.values().any(|action| action.names_persisted(id));
    let is_known = matches!(&operation.graphql, Some(Graphql::Persisted(id)) if is_known(id));
    let relevant = contract.actions.iter().filter(|(_, action)| !is_known || action.is_for_persisted());
    let fits = relevant.map(|(name, action)| (name.as_str(), action, fit(action)));
    let fits: Vec<_> = fits.filter(|(.., fit)| *fit > Fit::No).collect();
    let surely = || fits.iter().filter(|(.., fit)| *fit == Fit::Yes);
    let writes = fits.iter().any(|(_, action, _)| action.writes == Some(true))
        || (operation.writes && !surely().any(|(_, action, _)| action.writes == Some(false)));

    let it = match &operation.graphql {
        Some(graphql) => format!("its {graphql}"),
        None if operation.method != reading.plain[0].method => format!("its override to {}", operation.method),
        None => "it".into(),
    };
    let ruling = |decision, rule: &str, reason: String| Ruling {
        decision,
        rule: rule.into(),
        reason,
        writes,
        counts_as: fits.iter().map(|(name, ..)| *name).collect(),
    };
    let by_action = |decision, outcome: &str| {
        let (name, _, fit) = fits.iter().filter(|(_, action, _)| action.decision == decision).max_by_key(|it| it.2)?;
        let verb = if *fit == Fit::Yes { "is" } else { "may be read as" };
        Some(ruling(
            decision,
            &format!("actions.{name}"),
            format!("{it} {verb} the action \"{name}\", which {outcome}"),
        ))
    };
    let by_mode = || {
        let (rule, state) = read_only(contract, reading).filter(|_| writes)?;
        Some(ruling(Decision::Deny, rule, format!("{it} is a write, and {state}")))
    };
    let unmapped = || {
        let default = (!contract.actions.is_empty()).then_some(Decision::Deny);
        let decision =
            contract.unmapped.or(default).filter(|it| *it > Decision::Allow && writes && surely().count() == 0)?;
        let near = fits.first().map(|(name, ..)| format!("; \"{name}\" comes close, but does not surely match"));
        Some(ruling(decision, "unmapped", format!("{it} is a write that no action covers{}", near.unwrap_or_default())))
    };
    by_action(Decision::Deny, "is denied")
        .or_else(|| by_action(Decision::Drop, "is dropped"))
        .or_else(by_mode)
        .or_else(unmapped)
        .or_else(|| by_action(Decision::Approve, "needs approval"))
        .unwrap_or_else(|| {
            let rule = surely().next().map(|(name, ..)| format!("actions.{name}")).unwrap_or_default();
            ruling(Decision::Allow, &rule, String::new())
        })
}

/// The rule that forbids writes here, and the state of things in words.
fn read_only(contract: &Contract, reading: &Reading) -> Option<(&'static str, &'static str)> {
    if contract.is_production() {
        Some(("environment", "the environment is production"))
    } else if contract.read_only == Some(true) {
        Some(("read_only", "the run is read-only"))
    } else {
        let is_here = contract.origins.iter().any(|entry| entry.read_only && entry.origin.matches(reading.url));
        is_here.then_some(("origins.read_only", "the origin is read-only"))
    }
}
