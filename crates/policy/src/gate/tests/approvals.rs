use std::sync::Arc;
use std::time::Duration;

use tempfile::TempDir;

use super::{JSON, open, policy, send, send_with};
use crate::{Answer, Desk, Gate, Question, Reply};

const PAY: &str = "new_origins = 'ask'\nactions.pay = { method = 'POST', route = '/pay', decision = 'approve' }";

/// A run, and the desk of another process.
fn supervised(folder: &TempDir, contracts: &[(&str, &str)]) -> (Gate, Desk) {
    let mut policy = policy(contracts);
    policy.supervisor = Some(Arc::new(Desk::new(folder.path())));
    (open(policy), Desk::new(folder.path()))
}

async fn asked(desk: &Desk) -> Question {
    loop {
        match desk.questions().unwrap().pop() {
            Some(question) => return question,
            None => tokio::time::sleep(Duration::from_millis(5)).await,
        }
    }
}

async fn answer(desk: &Desk, reply: Reply, digest: Option<&str>) -> Question {
    let question = asked(desk).await;
    let answer = Answer { reply, digest: digest.unwrap_or(&question.digest).into(), by: "ada".into() };
    desk.answer(&question, &answer).unwrap();
    assert!(desk.answer(&question, &answer).is_err(), "only the first answer counts");
    question
}

#[tokio::test]
async fn an_approval_is_for_one_request_once() {
    let folder = tempfile::tempdir().unwrap();
    let (gate, desk) = supervised(&folder, &[("run", PAY)]);
    gate.redact_with(|text| text.replace("hunter2", "[secret]"));
    let pay = || send_with(&gate, "POST /pay?to=ben", &[JSON], r#"{"note":"hunter2\u001b[2J","password":"x"}"#);
    let (outcome, first) = tokio::join!(pay(), answer(&desk, Reply::Always, None));
    assert_eq!(outcome, "sent");
    let shown: Vec<_> = first.params.iter().map(|(name, value)| format!("{name}={value}")).collect();
    assert_eq!(shown, ["to=ben", "note=[secret]\u{fffd}[2J", "password=[hidden]"]);

    let (outcome, _) = tokio::join!(pay(), answer(&desk, Reply::Yes, Some(&first.digest)));
    assert_eq!(outcome, "actions.pay");
    assert!(gate.finish("blocked").blocked_by.unwrap().reason.ends_with("the answer was for another request"));
    assert_eq!(desk.runs().unwrap(), []);
}

#[tokio::test]
async fn without_a_yes_in_time_nothing_is_sent() {
    assert_eq!(send(&super::gate(PAY), "POST /pay").await, "actions.pay");
    let folder = tempfile::tempdir().unwrap();
    let (gate, desk) = supervised(&folder, &[("run", &format!("approval_timeout = '20ms'\n{PAY}"))]);
    assert_eq!(send(&gate, "POST /pay").await, "actions.pay");
    assert_eq!(desk.questions().unwrap(), []);
    let (gate, desk) = supervised(&folder, &[("run", PAY)]);
    assert_eq!(tokio::join!(send(&gate, "POST /pay"), answer(&desk, Reply::No, None)).0, "actions.pay");
}

#[tokio::test]
async fn cancelling_voids_an_approval_that_was_given() {
    let folder = tempfile::tempdir().unwrap();
    let (gate, desk) = supervised(&folder, &[("run", PAY)]);
    let person = async {
        let question = answer(&desk, Reply::Yes, None).await;
        assert!(gate.is_waiting_for_a_person());
        desk.cancel(&question.run, "ben").unwrap();
    };
    assert_eq!(tokio::join!(send(&gate, "POST /pay"), person).0, "cancelled");
    gate.begin_teardown_step(0);
    assert_eq!(send(&gate, "POST /pay").await, "actions.pay");
}

#[tokio::test]
async fn a_site_is_granted_to_no_run_to_this_one_or_to_all() {
    let folder = tempfile::tempdir().unwrap();
    let (gate, desk) = supervised(&folder, &[("run", PAY)]);
    for (reply, site, expected) in
        [(Reply::No, "no", "origin"), (Reply::Yes, "now", "sent"), (Reply::Always, "ever", "sent")]
    {
        let line = format!("GET https://{site}.test/");
        let (first, second, _) = tokio::join!(send(&gate, &line), send(&gate, &line), answer(&desk, reply, None));
        assert_eq!([first, second], [expected; 2]);
    }
    let reaches = |contracts: &[(&str, &str)]| {
        let (gate, _) = supervised(&folder, contracts);
        ["https://now.test", "https://ever.test"].map(|site| gate.reaches(&super::url(site)))
    };
    assert_eq!(reaches(&[("run", PAY)]), [false, true]);
    assert_eq!(reaches(&[("run", "")]), [false, false]);
    assert_eq!(reaches(&[("managed", "allow = ['https://app.test']"), ("run", PAY)]), [false, false]);

    desk.grants().unwrap().iter().for_each(|grant| desk.revoke(grant).unwrap());
    assert_eq!(reaches(&[("run", PAY)]), [false, false]);
    assert!(!gate.reaches(&super::url("https://now.test")));
}
