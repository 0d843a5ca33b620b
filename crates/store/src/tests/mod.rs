//! These run on SQLite, or in a new schema of the PostgreSQL database that `SUREFOOT_TEST_DATABASE` names.

mod dispatching;
mod dumping;
mod states;

use std::time::Duration;

use tempfile::TempDir;

use crate::query::query;
use crate::*;

const LEASE: Duration = Duration::from_secs(600);

struct Rig {
    store: Store,
    url: String,
    _folder: TempDir,
}

impl Rig {
    async fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut url = Store::url_of(&folder.path().join("a 100%? file.db"));
        if let Ok(server) = std::env::var("SUREFOOT_TEST_DATABASE") {
            let (schema, store) = (new_id("test"), Store::connect(&server).await.unwrap());
            query(format!("CREATE SCHEMA {schema}")).run(&store.pool).await.unwrap();
            url = format!("{server}?options=-csearch_path%3D{schema}");
        }
        Self { store: Store::open(&url).await.unwrap(), url, _folder: folder }
    }

    /// `settings` is SQL, such as `max_runs = 3`.
    async fn tenant(&self, id: &str, settings: &str) {
        let add = query("INSERT INTO tenants (id, name, created_at) VALUES ($1, $1, 0)");
        add.bind(id).run(&self.store.pool).await.unwrap();
        if !settings.is_empty() {
            query(format!("UPDATE tenants SET {settings} WHERE id = $1")).bind(id).run(&self.store.pool).await.unwrap();
        }
    }

    async fn submit(&self, tenant: &str, job: NewJob) -> Result<Job> {
        self.store.add_job(tenant, &job, &Outline { title: "a\0b".into(), rows: 1, exclusive: Vec::new() }).await
    }

    async fn beat(&self, id: &str, slots: i64, lease: Duration) {
        let (host, build, sandbox) = Default::default();
        let worker = Worker { id: id.into(), host, build, sandbox, slots, running: 0, started_at: 0 };
        self.store.heartbeat(&worker, lease).await.unwrap();
    }

    async fn claim(&self, ticket: &Ticket, worker: &str) -> Order {
        match self.store.claim(ticket, worker).await.unwrap() {
            Claim::Granted(order) => order,
            other => panic!("{ticket:?} is {other:?}"),
        }
    }
}

fn runs(repeat: u32) -> NewJob {
    NewJob { repeat, ..NewJob::default() }
}

fn pass() -> Ending {
    let report = serde_json::json!({ "tokens": { "input": 5, "output": 2 }, "planning": { "cost": 1.0 } });
    let stored = Stored { tier: Tier::Thin, bytes: 10, expires_at: 1000 };
    Ending { report: Some(report), stored: Some(stored), ..Ending::bare(Verdict::Pass, "") }
}

/// SplitMix64.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ (mixed >> 31)) as usize % bound
    }
}
