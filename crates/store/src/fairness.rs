//! Which jobs get the room that workers have.

use serde::Deserialize;

/// A tenant with unfinished jobs.
#[derive(Debug, Clone, Deserialize)]
pub(crate) struct Contender {
    pub id: String,
    pub max_concurrency: Option<i64>,
    /// Its runs that are dispatched or running.
    pub active: i64,
    pub waiting: i64,
    /// When it last got room that others wanted too.
    pub served_at: i64,
    /// Those with runs under way, and the first of the others, by priority and then by age.
    #[serde(skip)]
    pub jobs: Vec<Candidate>,
}

#[derive(Debug, Clone, Deserialize)]
pub(crate) struct Candidate {
    pub id: String,
    pub concurrency: i64,
    pub active: i64,
    pub waiting: i64,
    pub exclusive: Vec<String>,
    #[serde(skip)]
    pub granted: i64,
}

impl Contender {
    pub fn wants_room(&self) -> bool {
        self.waiting > 0 && self.max_concurrency.is_none_or(|most| self.active < most)
    }

    fn next_job(&self) -> Option<usize> {
        let is_held = |name: &String| self.jobs.iter().any(|job| job.active > 0 && job.exclusive.contains(name));
        let can_start = |job: &Candidate| job.waiting > 0 && job.active < job.concurrency;
        self.jobs.iter().position(|job| self.wants_room() && can_start(job) && !job.exclusive.iter().any(is_held))
    }
}

/// Gives each place to the tenant with the fewest runs under way, and of those to the one that has waited longest.
pub(crate) fn share(room: i64, tenants: &mut [Contender], now: i64) {
    let mut turn = tenants.iter().map(|tenant| tenant.served_at).fold(now, i64::max);
    for _ in 0..room {
        let able = tenants.iter_mut().filter_map(|tenant| Some((tenant.next_job()?, tenant)));
        let Some((index, tenant)) = able.min_by_key(|(_, tenant)| (tenant.active, tenant.served_at)) else { return };
        turn += 1;
        (tenant.active, tenant.waiting, tenant.served_at) = (tenant.active + 1, tenant.waiting - 1, turn);
        let job = &mut tenant.jobs[index];
        (job.active, job.waiting, job.granted) = (job.active + 1, job.waiting - 1, job.granted + 1);
    }
}
