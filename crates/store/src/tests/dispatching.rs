use super::*;
use crate::fairness::{Candidate, Contender, share};

#[tokio::test]
async fn a_large_job_starves_no_other_tenant_and_priority_orders_its_own() {
    let rig = Rig::new().await;
    for tenant in ["large", "small"] {
        rig.tenant(tenant, "").await;
    }
    rig.beat("w", 2, LEASE).await;
    rig.submit("large", NewJob { priority: 99, ..runs(2000) }).await.unwrap();
    let mut tickets = rig.store.dispatch().await.unwrap();
    assert_eq!(tickets.len(), 3);
    let low = rig.submit("small", runs(1)).await.unwrap();
    let high = rig.submit("small", NewJob { priority: 1, ..runs(1) }).await.unwrap();
    let mut started = Vec::new();
    for _ in 0..7 {
        let ticket = tickets.remove(0);
        started.push(rig.claim(&ticket, "w").await.job_id);
        rig.store.finish(&ticket, "w", &pass()).await.unwrap();
        tickets.extend(rig.store.dispatch().await.unwrap());
    }
    assert_eq!(started[3], high.id);
    assert!(started[4..].contains(&low.id), "{started:?}");
    assert_eq!(rig.store.unclaimed(Duration::ZERO).await.unwrap().len(), 3);
    assert_eq!(rig.store.unclaimed(LEASE).await.unwrap(), []);
}

#[test]
fn room_is_used_up_evenly_and_within_every_limit() {
    for seed in 0..500 {
        let mut dice = Dice(seed);
        let mut tenants = Vec::new();
        for _ in 0..dice.below(5) {
            let count = dice.below(4);
            let mut job = |_| {
                let exclusive = ["mail".to_owned()][..dice.below(4) / 3].to_vec();
                let (concurrency, waiting) = (1 + dice.below(5) as i64, dice.below(6) as i64);
                Candidate { id: String::new(), concurrency, active: 0, waiting, exclusive, granted: 0 }
            };
            let jobs: Vec<_> = (0..count).map(&mut job).collect();
            let (waiting, most) = (jobs.iter().map(|job| job.waiting).sum(), dice.below(8) as i64);
            let max_concurrency = (most < 5).then_some(most);
            tenants.push(Contender { id: String::new(), max_concurrency, active: 0, waiting, served_at: 0, jobs });
        }
        let room = dice.below(12) as i64;
        share(room, &mut tenants, 0);

        let used: i64 = tenants.iter().flat_map(|tenant| &tenant.jobs).map(|job| job.granted).sum();
        let most = tenants.iter().map(|tenant| tenant.active).max().unwrap_or(0);
        assert!(used <= room, "{seed}");
        for tenant in &tenants {
            let holding: i64 = tenant.jobs.iter().filter(|job| !job.exclusive.is_empty()).map(|job| job.active).sum();
            assert!(holding <= 1 && tenant.max_concurrency.is_none_or(|most| tenant.active <= most), "{seed}");
            assert!(tenant.jobs.iter().all(|job| job.active <= job.concurrency && job.waiting >= 0), "{seed}");
            let mut alone = [tenant.clone()];
            share(1, &mut alone, 0);
            let wants_more = alone[0].active > tenant.active;
            assert!(!wants_more || (used == room && tenant.active + 1 >= most), "{seed}");
        }
    }
}
