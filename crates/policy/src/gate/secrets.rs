//! Keeps a bound secret from other origins, also when it is the page that would send it there.

use std::sync::Arc;

use super::Gate;
use crate::{Denial, Layer, Outgoing, Stop, origin_of};

type Finder = Arc<dyn Fn(&[u8]) -> bool + Send + Sync>;

#[derive(Clone)]
pub(super) struct Confined {
    name: String,
    origins: Vec<String>,
    finds: Finder,
}

impl Gate {
    /// From now on a request to any other origin stops the run, if `finds` sees the secret in it.
    pub fn confine(&self, name: &str, origins: &[String], finds: impl Fn(&[u8]) -> bool + Send + Sync + 'static) {
        let confined = &mut self.state().confined;
        if confined.iter().all(|known| known.name != name) {
            confined.push(Confined { name: name.into(), origins: origins.into(), finds: Arc::new(finds) });
        }
    }

    pub(super) fn keep_secrets(&self, outgoing: &Outgoing) -> Result<(), Stop> {
        let (origin, confined) = (origin_of(outgoing.url), self.state().confined.clone());
        for Confined { name, origins, finds } in confined.iter().filter(|it| !it.origins.contains(&origin)) {
            let headers = serde_json::to_vec(&outgoing.headers).unwrap_or_default();
            if [outgoing.url.as_str().as_bytes(), &headers, outgoing.body].into_iter().any(|part| finds(part)) {
                let reason = format!("it holds the secret {name}, which is bound to {}", origins.join(", "));
                let what = format!("a request to {origin}");
                return Err(self.block(Denial::new(Layer::Secret, format!("secrets.{name}.origins"), what, reason)));
            }
        }
        Ok(())
    }
}
