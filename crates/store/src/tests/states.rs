use std::collections::BTreeSet;

use super::*;

#[tokio::test]
async fn a_lost_run_is_tried_again_only_as_its_job_allows() {
    let rig = Rig::new().await;
    let store = &rig.store;
    rig.tenant("a", "").await;
    let job = rig.submit("a", NewJob { retries: 1, ..runs(1) }).await.unwrap();
    assert_eq!(store.dispatch().await.unwrap(), [], "there is no worker");
    for (attempt, worker) in [(1, "first"), (2, "second")] {
        rig.beat(worker, 1, LEASE).await;
        let ticket = store.dispatch().await.unwrap().remove(0);
        assert_eq!(ticket.attempt, attempt);
        assert_eq!(rig.claim(&ticket, worker).await, rig.claim(&ticket, worker).await);
        assert_eq!(store.claim(&ticket, "other").await.unwrap(), Claim::Held);
        assert_eq!(store.stopped_by(&ticket).await.unwrap(), None);
        let approval = new_id("approval");
        store.ask_approval(&approval, &ticket.run, &"?".into(), i64::MAX).await.unwrap();

        rig.beat(worker, 1, Duration::ZERO).await;
        assert_eq!(store.claim(&ticket, "other").await.unwrap(), Claim::Abandoned(worker.into()));
        assert_eq!(store.orphans(LEASE).await.unwrap(), []);
        assert_eq!(store.orphans(Duration::ZERO).await.unwrap()[0].ticket, ticket);
        assert!(store.lose(&ticket, worker).await.unwrap());
        assert!(!store.lose(&ticket, worker).await.unwrap());
        assert!(store.stopped_by(&ticket).await.unwrap().is_some());
        assert!(!store.finish(&ticket, worker, &pass()).await.unwrap(), "it is too late");
        assert!(matches!(store.answer_approval("a", &approval, true, false, "x").await, Err(Error::Conflict(_))));
        assert_eq!(store.lost_attempts("a", &ticket.run).await.unwrap().len() as i64, attempt);
    }
    let job = store.job("a", &job.id).await.unwrap();
    assert_eq!((job.inconclusive, job.passed, job.lost, job.finished_at.is_some()), (1, 0, 2, true));
}

#[tokio::test]
async fn quotas_count_runs_tokens_and_bytes() {
    let rig = Rig::new().await;
    let store = &rig.store;
    rig.tenant("a", "max_runs = 5, max_tokens = 7, max_stored_bytes = 10").await;
    rig.beat("w", 1, LEASE).await;
    let job = rig.submit("a", runs(4)).await.unwrap();
    let refusal = rig.submit("a", runs(2)).await.unwrap_err();
    assert_eq!(refusal.to_string(), "the quota of 5 runs a month has 1 left, not 2");

    let ticket = store.dispatch().await.unwrap().remove(0);
    rig.claim(&ticket, "w").await;
    assert!(matches!(store.cancel_job("b", &job.id, "eve").await, Err(Error::NotFound(_))));
    let cancelled = store.cancel_job("a", &job.id, "ada").await.unwrap();
    assert_eq!((cancelled.inconclusive, cancelled.running, cancelled.finished_at), (3, 1, None));
    assert_eq!(store.stopped_by(&ticket).await.unwrap().as_deref(), Some("ada"));
    for _ in 0..2 {
        assert!(store.finish(&ticket, "w", &pass()).await.unwrap());
    }
    let used = store.allowance("a").await.unwrap();
    assert_eq!((used.runs, used.tokens, used.stored_bytes), (1, 7, 10));
    assert!(rig.submit("a", runs(1)).await.unwrap_err().to_string().contains("bytes"));

    assert_eq!(store.expired(999, 10).await.unwrap(), []);
    let expired = store.expired(1000, 10).await.unwrap();
    for _ in 0..2 {
        store.forget_artifacts(&expired).await.unwrap();
    }
    assert_eq!(store.totals().await.unwrap().stored_bytes, 0);
    assert_eq!(store.run("a", &ticket.run).await.unwrap().tier, None);
    let planned = NewJob { spec: Spec { planner: Some(PlannerSpec::default()), ..Spec::default() }, ..runs(1) };
    assert!(rig.submit("a", planned).await.unwrap_err().to_string().contains("tokens"));
    rig.submit("a", runs(4)).await.unwrap();
}

/// Calls come late, twice, at once and from workers that were given up.
#[tokio::test]
async fn each_run_gets_one_verdict_whatever_the_order_of_events() {
    let rig = Rig::new().await;
    let store = &rig.store;
    rig.tenant("a", "").await;
    rig.beat("alive", 3, LEASE).await;
    for seed in 0..4 {
        let mut dice = Dice(seed);
        let job = rig.submit("a", NewJob { retries: seed as u32 % 3, ..runs(8) }).await.unwrap();
        let mut tickets = store.dispatch().await.unwrap();
        let act = async |ticket: &Ticket, choice: usize| {
            let worker = ["alive", "silent"][choice % 2];
            match choice / 2 {
                0..=3 => drop(store.claim(ticket, worker).await.unwrap()),
                4..=6 => drop(store.finish(ticket, worker, &pass()).await.unwrap()),
                _ => drop(store.lose(ticket, worker).await.unwrap()),
            }
        };
        for turn in 0.. {
            let ticket = tickets[dice.below(tickets.len())].clone();
            let (one, other) = (dice.below(18), dice.below(18));
            let ((), (), more) = tokio::join!(act(&ticket, one), act(&ticket, other), store.dispatch());
            tickets.extend(more.unwrap());
            if seed == 3 && turn == 12 {
                store.cancel_job("a", &job.id, "ada").await.unwrap();
            }
            let now = store.run("a", &ticket.run).await.unwrap();
            if (now.state == RunState::Done || now.attempt > ticket.attempt) && tickets.len() > 1 && dice.below(2) == 0
            {
                tickets.retain(|other| *other != ticket);
            }
            if store.job("a", &job.id).await.unwrap().finished_at.is_some() {
                break;
            }
        }
        let job = store.job("a", &job.id).await.unwrap();
        let sql = format!("SELECT {} FROM runs WHERE job_id = $1", model::RUN_COLUMNS);
        let all: Vec<Run> = query(sql).bind(&job.id).all(&store.pool).await.unwrap();
        let count = |verdict| all.iter().filter(|run| run.verdict == Some(verdict)).count() as i64;
        assert_eq!((job.passed, job.inconclusive), (count(Verdict::Pass), count(Verdict::Inconclusive)), "{seed}");
        assert_eq!((job.done(), job.running, job.tokens), (8, 0, 7 * job.passed), "{seed}");
        assert_eq!(all.iter().filter_map(|run| run.sequence).collect::<BTreeSet<_>>().len(), 8, "{seed}");
        assert!(all.iter().all(|run| run.attempt <= job.retries + 1), "{seed}");
    }
    let totals = store.totals().await.unwrap();
    assert_eq!((totals.waiting, totals.active, totals.stored_bytes), (0, 0, 10 * totals.passed));
}
