//! What a process keeps warm for each tenant: a zygote with its compiled scripts, its logins and its compiled jobs.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use surefoot_runner::replay::Key;
use surefoot_runner::session::Zygote;
use tempfile::TempDir;
use tokio_util::task::LocalPoolHandle;

use crate::job::Prepared;
use crate::{Fleet, Result, lock};

const MOST_TENANTS: usize = 8;
const MOST_JOBS: usize = 16;
const LONGEST_IDLE: Duration = Duration::from_secs(600);

#[derive(Default)]
pub(crate) struct Pools {
    /// The least recently used first.
    warm: Mutex<VecDeque<(Instant, Arc<Pool>)>>,
    threads: OnceLock<LocalPoolHandle>,
}

pub(crate) struct Pool {
    tenant: String,
    pub zygote: Zygote,
    pub key: Key,
    pub checkpoints: TempDir,
    jobs: tokio::sync::Mutex<VecDeque<(String, Arc<Prepared>)>>,
}

impl Pools {
    pub fn retire_idle(&self) {
        lock(&self.warm).retain(|(used, _)| used.elapsed() < LONGEST_IDLE);
    }

    /// Runs and replays cannot move between threads. Their pages do most of the work, so few threads serve many.
    pub async fn pinned<F: Future<Output: Send + 'static> + 'static>(
        &self,
        work: impl FnOnce() -> F + Send + 'static,
    ) -> Result<F::Output> {
        let count = || std::thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2));
        Ok(self.threads.get_or_init(|| LocalPoolHandle::new(count())).spawn_pinned(work).await?)
    }
}

impl Fleet {
    pub(crate) fn pool(&self, tenant: &str) -> Result<Arc<Pool>> {
        let mut warm = lock(&self.0.pools.warm);
        let found = warm.iter().position(|(_, pool)| pool.tenant == tenant).and_then(|index| warm.remove(index));
        let pool = found.map_or_else(|| self.new_pool(tenant).map(Arc::new), |(_, pool)| Ok(pool))?;
        if warm.len() == MOST_TENANTS {
            warm.pop_front();
        }
        warm.push_back((Instant::now(), pool.clone()));
        Ok(pool)
    }

    pub(crate) fn new_pool(&self, tenant: &str) -> Result<Pool> {
        let key = self.0.key.of_tenant(tenant);
        // An upgrade may replace the file while this process lives.
        let program = Some(PathBuf::from("/proc/self/exe")).filter(|own| own.exists());
        let zygote = Zygote::start_private(&program.map_or_else(std::env::current_exe, Ok)?, key.clone())?;
        let checkpoints = self.0.scratch.folder("checkpoints")?;
        Ok(Pool { tenant: tenant.into(), zygote, key, checkpoints, jobs: Default::default() })
    }
}

impl Pool {
    /// A job's runs share what it compiles to, and the goals that its planner has solved.
    pub async fn job(&self, fleet: &Fleet, id: &str) -> Result<Arc<Prepared>> {
        let mut jobs = self.jobs.lock().await;
        let job = match jobs.iter().position(|(known, _)| known == id).and_then(|index| jobs.remove(index)) {
            Some((_, job)) => job,
            None => Arc::new(fleet.prepare(fleet.store().job_spec(&self.tenant, id).await?, |_| true).await?),
        };
        if jobs.len() == MOST_JOBS {
            jobs.pop_front();
        }
        jobs.push_back((id.into(), job.clone()));
        Ok(job)
    }
}
