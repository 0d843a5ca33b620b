//! A process's connections to the database, the queue and the artifact store.

use std::fs::DirBuilder;
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use surefoot_store::{Job, NewJob, Store, new_id};

use crate::artifacts::Objects;
use crate::keys::{FINGERPRINT, MasterKey};
use crate::pools::Pools;
use crate::queue::Queue;
use crate::scratch::Scratch;
use crate::{Error, Result};

/// The setting that names the queue's stream, so that several databases can share one NATS.
pub(crate) const STREAM: &str = "stream";

#[derive(Debug, Clone)]
pub struct Settings {
    /// Holds scratch files, and whatever is not given another place.
    pub data: PathBuf,
    pub database: Option<String>,
    pub queue: Option<String>,
    /// A folder, or `s3://BUCKET/PREFIX`.
    pub artifacts: Option<String>,
    /// How long a worker may be silent before its runs count as lost.
    pub lease: Duration,
}

impl Settings {
    pub(crate) fn own_database(&self) -> PathBuf {
        self.data.join("surefoot.db")
    }

    pub(crate) fn make_data(&self) -> Result<()> {
        let made = DirBuilder::new().recursive(true).mode(0o700).create(&self.data);
        made.map_err(|error| Error::Invalid(format!("cannot use {} for data: {error}", self.data.display())))
    }

    pub(crate) fn database_url(&self) -> Result<String> {
        self.make_data()?;
        Ok(self.database.clone().unwrap_or_else(|| Store::url_of(&self.own_database())))
    }
}

/// Cheap to clone.
#[derive(Clone)]
pub struct Fleet(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub store: Store,
    pub queue: Queue,
    pub objects: Objects,
    pub key: MasterKey,
    pub pools: Pools,
    pub scratch: Scratch,
    pub lease: Duration,
}

impl Fleet {
    /// The first process to connect makes the schema and settles the master key.
    pub async fn connect(settings: &Settings) -> Result<Self> {
        let objects = Objects::at(settings)?;
        let store = Store::open(&settings.database_url()?).await?;
        let key = MasterKey::find(&settings.data, store.setting(FINGERPRINT).await?.is_none())?;
        key.check(&store.settle(FINGERPRINT, &key.fingerprint()).await?)?;
        let stream = store.settle(STREAM, &new_id("surefoot")).await?;
        let queue = Queue::connect(settings.queue.as_deref(), stream, settings.lease).await?;
        let (scratch, pools) = (Scratch::new(&settings.data)?, Pools::default());
        Ok(Self(Arc::new(Shared { store, queue, objects, key, pools, scratch, lease: settings.lease })))
    }

    pub fn store(&self) -> &Store {
        &self.0.store
    }

    pub async fn check_ready(&self) -> Result<()> {
        self.0.queue.check_ready()?;
        Ok(self.store().ping().await?)
    }

    /// Refuses a job that no worker could run, or that the tenant's quotas do not cover.
    pub async fn submit(&self, tenant: &str, job: NewJob) -> Result<Job> {
        let outline = self.check(tenant, &job.spec).await?;
        let job = self.store().add_job(tenant, &job, &outline).await?;
        tracing::info!(tenant, job = job.id, runs = job.total, "job submitted");
        self.0.queue.wake_dispatcher().await;
        Ok(job)
    }

    pub async fn cancel(&self, tenant: &str, job: &str, by: &str) -> Result<Job> {
        let job = self.store().cancel_job(tenant, job, by).await?;
        self.0.queue.wake_dispatcher().await;
        Ok(job)
    }

    /// `name` is canonical, and an empty `environment` stands for all.
    pub fn seal_secret(&self, tenant: &str, name: &str, environment: &str, value: &str) -> String {
        self.0.key.seal_secret(tenant, name, environment, value)
    }
}
