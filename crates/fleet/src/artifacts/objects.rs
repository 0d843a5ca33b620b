//! The folder or bucket that holds artifacts.

use std::sync::Arc;
use std::time::Duration;

use object_store::aws::AmazonS3Builder;
use object_store::local::LocalFileSystem;
use object_store::path::Path;
use object_store::prefix::PrefixStore;
use object_store::{BackoffConfig, ObjectStore, ObjectStoreExt, RetryConfig};
use surefoot_store::{Store, new_id};

use crate::{Error, Result, Settings};

/// The setting that names an object which a server has stored, to show workers that they use the same place.
pub(crate) const MARKER: &str = "artifacts marker";
/// How long a store may be away before a run does without its artifact.
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Objects(Box<dyn ObjectStore>);

impl Objects {
    /// Nothing is sent yet.
    pub fn at(settings: &Settings) -> Result<Self> {
        let place = settings.artifacts.as_deref();
        if let Some(address) = place.and_then(|place| place.strip_prefix("s3://")) {
            return bucket(address, &|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
        } else if place.is_some_and(|place| place.contains("://")) {
            return Err(Error::Invalid("artifacts go to a folder, or to s3://BUCKET/PREFIX".into()));
        }
        settings.make_data()?;
        let folder = place.map_or_else(|| settings.data.join("artifacts"), Into::into);
        let unusable = |error| Error::Invalid(format!("cannot use {} for artifacts: {error}", folder.display()));
        std::fs::create_dir_all(&folder).map_err(unusable)?;
        Ok(Self(Box::new(LocalFileSystem::new_with_prefix(&folder)?.with_fsync(true))))
    }

    /// A run's id starts with its time, so a folder gets those of about 70 minutes.
    fn path(tenant: &str, run: &str, attempt: i64) -> Path {
        Path::from_iter([tenant, run.get(..10).unwrap_or(run), &format!("{run}-{attempt}")])
    }

    pub async fn put(&self, tenant: &str, run: &str, attempt: i64, sealed: Vec<u8>) -> Result<()> {
        Ok(self.0.put(&Self::path(tenant, run, attempt), sealed.into()).await.map(drop)?)
    }

    pub async fn get(&self, tenant: &str, run: &str, attempt: i64) -> Result<Option<Vec<u8>>> {
        match self.0.get(&Self::path(tenant, run, attempt)).await {
            Err(object_store::Error::NotFound { .. }) => Ok(None),
            found => Ok(Some(found?.bytes().await?.into())),
        }
    }

    pub async fn delete(&self, tenant: &str, run: &str, attempt: i64) -> Result<()> {
        match self.0.delete(&Self::path(tenant, run, attempt)).await {
            Err(object_store::Error::NotFound { .. }) => Ok(()),
            deleted => Ok(deleted?),
        }
    }

    /// The object comes before the setting, so a worker never looks for it too soon.
    pub async fn mark(&self, store: &Store) -> Result<()> {
        let name = store.setting(MARKER).await?.unwrap_or_else(|| new_id("marker"));
        self.0.put(&name.as_str().into(), "Surefoot keeps its artifacts here.\n".into()).await?;
        Ok(store.settle(MARKER, &name).await.map(drop)?)
    }

    /// Otherwise a worker would put bundles where no server finds them.
    pub async fn check_shared(&self, store: &Store) -> Result<()> {
        let Some(name) = store.setting(MARKER).await? else { return Ok(()) };
        match self.0.head(&name.into()).await {
            Err(object_store::Error::NotFound { .. }) => {
                Err(Error::Invalid("the server keeps its artifacts elsewhere; give the same --artifacts".into()))
            }
            found => Ok(found.map(drop)?),
        }
    }
}

/// Without keys the client would ask the host's metadata service for some, so both are required.
fn bucket(address: &str, variable: &dyn Fn(&str) -> Option<String>) -> Result<Objects> {
    let required = |name| variable(name).ok_or_else(|| Error::Invalid(format!("artifacts in S3 need {name}")));
    let (key, secret) = (required("AWS_ACCESS_KEY_ID")?, required("AWS_SECRET_ACCESS_KEY")?);
    let (name, prefix) = address.split_once('/').unwrap_or((address, ""));
    if name.is_empty() {
        return Err(Error::Invalid("name the bucket for artifacts, as in s3://BUCKET/PREFIX".into()));
    }
    let backoff = BackoffConfig { max_backoff: Duration::from_secs(3), ..BackoffConfig::default() };
    let mut builder = AmazonS3Builder::new()
        .with_bucket_name(name)
        .with_access_key_id(key)
        .with_secret_access_key(secret)
        .with_region(variable("AWS_REGION").or_else(|| variable("AWS_DEFAULT_REGION")).unwrap_or("us-east-1".into()))
        .with_disable_bulk_delete(true)
        .with_retry(RetryConfig { backoff, max_retries: 100, retry_timeout: PATIENCE });
    if let Some(token) = variable("AWS_SESSION_TOKEN") {
        builder = builder.with_token(token);
    }
    if let Some(endpoint) = variable("AWS_ENDPOINT_URL") {
        if !url::Url::parse(&endpoint).is_ok_and(|url| matches!(url.scheme(), "http" | "https")) {
            return Err(Error::Invalid("AWS_ENDPOINT_URL must start with https:// or http://".into()));
        }
        builder = builder.with_allow_http(true).with_endpoint(endpoint);
    }
    // It fails only if one is installed already.
    let _ = Arc::unwrap_or_clone(surefoot_net::provider()).install_default();
    Ok(Objects(Box::new(PrefixStore::new(builder.build()?, prefix))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bucket_needs_both_keys() {
        for (given, missing) in [("", "AWS_ACCESS_KEY_ID"), ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY")] {
            let refusal = bucket("runs", &|name| (name == given).then(|| "key".into())).err().unwrap();
            assert_eq!(refusal.to_string(), format!("artifacts in S3 need {missing}"));
        }
    }
}
