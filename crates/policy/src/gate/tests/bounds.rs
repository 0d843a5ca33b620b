use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::{gate, open, policy, send, url};
use crate::{AuditLog, Gate, Outgoing, Stop};

#[tokio::test]
async fn read_only_and_production_refuse_all_writes_but_those_that_are_said_to_be_none() {
    const MAP: &str = "actions.in = { route = '/login', writes = false, decision = 'allow' }
        actions.save = { route = '/save', decision = 'allow' }";
    let origin = "origins = [{ origin = 'app.test', purpose = 'live', read_only = true }]";
    for (setting, rule) in
        [("read_only = true", "read_only"), ("environment = 'Prod-EU'", "environment"), (origin, "origins.read_only")]
    {
        let gate = gate(&format!("{setting}\n{MAP}"));
        assert_eq!([send(&gate, "GET /").await, send(&gate, "POST /login").await], ["sent", "sent"]);
        assert_eq!(send(&gate, "POST /save").await, rule);
        assert_eq!(send(&gate, "GET /").await, rule, "nothing leaves a run that is stopped");
    }
}

#[tokio::test]
async fn a_managed_policy_is_only_ever_narrowed() {
    let managed = "allow = ['https://app.test', 'https://*.corp.test']\nunmapped = 'allow'\nlimits.writes = 1
        actions.drop = { method = 'DELETE', decision = 'deny' }";
    let run = "mode = 'record'\nallow = ['https://a.corp.test', 'https://wide.test']\nlimits.writes = 9
        actions.drop = { decision = 'allow', writes = false }";
    let gate = || open(policy(&[("managed", managed), ("run", run)]));
    for (line, expected) in [
        ("GET https://a.corp.test/", "sent"),
        ("GET https://b.corp.test/", "origin"),
        ("GET https://wide.test/", "dropped by origins"),
        ("GET https://cdn.test/", "dropped by origins"),
        ("DELETE /a", "actions.drop"),
    ] {
        assert_eq!(send(&gate(), line).await, expected, "{line}");
    }
    let gate = gate();
    assert_eq!([send(&gate, "POST /a").await, send(&gate, "POST /a").await], ["sent", "limits.writes"]);
    assert_eq!(gate.finish("blocked").blocked_by.unwrap().policy, "managed");
}

#[tokio::test]
async fn record_mode_reports_each_thing_once_and_opens_no_origin() {
    let gate = gate("mode = 'record'\nlimits.actions = 0\nactions.pay = { route = '/pay', decision = 'approve' }");
    for line in ["POST /pay", "POST /other", "POST /other"] {
        assert_eq!(send(&gate, line).await, "sent");
    }
    gate.count_action().unwrap();
    assert_eq!(send(&gate, "GET https://other.test/").await, "origin");
    let rules: Vec<_> = gate.finish("pass").would_block.into_iter().map(|denial| denial.rule).collect();
    assert_eq!(rules, ["actions.pay", "unmapped", "limits.actions"]);
}

#[tokio::test]
async fn each_limit_stops_the_run() {
    let rule =
        |stopped: Result<(), Stop>| if let Err(Stop::Denied(denial)) = stopped { denial.rule } else { "none".into() };
    assert_eq!(rule(gate("expires = 2020-01-01").check()), "expires");
    let (acting, spending, slow) = (gate("limits.actions = 1"), gate("limits.cost = 1"), gate("limits.time = '1ms'"));
    assert_eq!([acting.count_action(), acting.count_action()].map(rule), ["none", "limits.actions"]);
    assert_eq!([spending.spend(0.6), spending.spend(0.6)].map(rule), ["none", "limits.cost"]);
    assert_eq!([gate(""), gate("limits.cost = 1")].map(|it| rule(it.admit_unpriced("local"))), ["none", "limits.cost"]);
    assert_eq!(rule(slow.unless_stopped(std::future::pending()).await), "limits.time");
}

#[tokio::test]
async fn a_request_beyond_the_rate_is_held() {
    let gate = gate("limits.rate = '2/min'");
    assert_eq!([send(&gate, "GET /").await, send(&gate, "GET /").await], ["sent", "sent"]);
    assert_eq!(gate.time_held(), Duration::ZERO);
    let (third, ()) = tokio::join!(biased; send(&gate, "GET /"), async { gate.cancel("ada") });
    assert_eq!(third, "cancelled");
    assert!(gate.time_held() > Duration::ZERO);
}

#[test]
fn a_name_is_held_to_its_addresses() {
    let admit = |gate: &Gate, found: &str| {
        let admitted = gate.admit_addresses("app.test", found.split(' ').map(|it| it.parse().unwrap()).collect());
        admitted.map(|all| all.iter().map(IpAddr::to_string).collect::<Vec<_>>().join(" ")).ok()
    };
    for (contract, found, expected) in [
        ("", "10.0.0.1 fe80::1", Some("10.0.0.1")),
        ("", "169.254.0.1", None),
        ("addresses = ['169.254.0.1']", "169.254.0.1", Some("169.254.0.1")),
        ("addresses = ['public', '10.1.0.0/16']", "10.2.0.1 10.1.0.1", Some("10.1.0.1")),
        ("addresses = ['public']", "::ffff:127.0.0.1", None),
        ("addresses = ['public']\nmode = 'record'", "127.0.0.1", Some("127.0.0.1")),
    ] {
        assert_eq!(admit(&gate(contract), found).as_deref(), expected, "{contract} {found}");
    }
    let rebinding = gate("");
    assert!(admit(&rebinding, "192.0.2.1").is_some());
    assert_eq!(admit(&rebinding, "127.0.0.1"), None);
}

#[tokio::test]
async fn cancelling_gives_up_writes_and_lets_only_teardown_send() {
    let gate = gate("actions.any = { method = 'POST', decision = 'allow' }");
    let (address, revoked) = (url("/orders?card=1"), Arc::new(AtomicBool::new(false)));
    let flag = revoked.clone();
    gate.on_cancel(move || flag.store(true, Ordering::Relaxed));
    let order = Outgoing::new("POST", &address, b"");
    let (sent, queued) = (gate.admit(&order).await.unwrap(), gate.admit(&order).await.unwrap());
    let departure = gate.depart(&sent, false).await.unwrap();

    gate.cancel("ada");
    assert!(revoked.load(Ordering::Relaxed));
    assert_eq!(departure.answered(std::future::pending::<()>()).await, Err(Stop::Cancelled("ada".into())));
    assert!(gate.depart(&queued, false).await.is_err());

    gate.begin_teardown_step(2);
    assert_eq!(send(&gate, "POST /from-an-old-timer").await, "dropped by teardown");
    assert!(gate.admit(&Outgoing { cause: Some(2), ..order.clone() }).await.is_ok());
    assert!(gate.admit(&Outgoing { cause: Some(2), method: Some("PUT"), ..order }).await.is_err());
    let outcome = gate.finish("inconclusive");
    assert_eq!((outcome.cancelled, outcome.unknown_outcome), (true, vec!["POST https://app.test/orders".into()]));
}

#[tokio::test]
async fn a_contract_does_not_run_without_its_audit_log() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (contracts, expected) in [(&[("run", "")][..], "audit"), (&[], "sent")] {
        let mut policy = policy(contracts);
        policy.audit = Some(Arc::new(AuditLog::new(file.path().join("audit.jsonl"))));
        assert_eq!(send(&open(policy), "POST /a").await, expected);
    }
}
