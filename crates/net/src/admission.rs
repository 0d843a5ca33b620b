//! Puts each hop, message and address before the run's gate.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use surefoot_policy::{Gate, Outgoing, Pass, Refusal};
use surefoot_protocol::{Destination, SocketMessage};
use url::Url;

use crate::broker::Context;
use crate::fetch::Hop;
use crate::{Failure, headers};

/// Stands in for the system's resolver.
pub type Lookup = Arc<dyn Fn(&str) -> Vec<IpAddr> + Send + Sync>;

pub async fn admit(context: &Context, hop: &Hop) -> Result<Pass, Failure> {
    if !matches!(hop.url.scheme(), "http" | "https") {
        return Err(Failure::Other(format!("{}: addresses cannot be fetched", hop.url.scheme())));
    }
    let outgoing = Outgoing {
        method: Some(hop.method.as_str()),
        url: &hop.url,
        headers: hop.headers.iter().map(|(name, value)| (name.as_str(), headers::latin1(value.as_bytes()))).collect(),
        body: hop.body.as_deref().unwrap_or_default(),
        navigates: matches!(hop.destination, Destination::Document | Destination::Iframe),
        cause: Some(hop.action),
    };
    let pass = context.gate.admit(&outgoing).await.map_err(|refusal| Failure::of_refusal(refusal, &hop.url))?;
    if let Some(name) = hop.url.domain().filter(|_| context.network.is_proxied(&hop.url)) {
        context.gate.admit_proxied(name).map_err(|stop| Failure::Refused(stop.into()))?;
    }
    Ok(pass)
}

/// Once this returns, the message counts as sent.
pub async fn admit_message(gate: &Gate, url: &Url, message: &SocketMessage, action: u32) -> Result<(), Refusal> {
    let body = match message {
        SocketMessage::Text(text) => text.as_bytes(),
        SocketMessage::Binary(bytes) => bytes,
    };
    let outgoing = Outgoing { method: None, url, headers: Vec::new(), body, navigates: false, cause: Some(action) };
    let pass = gate.admit(&outgoing).await?;
    // A socket has no answer to wait for.
    Ok(gate.depart(&pass, false).await?.answered(async {}).await?)
}

/// The connection goes to the very addresses that were judged, so a name cannot change in between.
pub struct Resolver {
    pub gate: Gate,
    /// The user chose these, and no page can reach them.
    pub proxy_hosts: Vec<String>,
    pub lookup: Option<Lookup>,
}

impl Resolve for Resolver {
    fn resolve(&self, name: Name) -> Resolving {
        let (gate, lookup, name) = (self.gate.clone(), self.lookup.clone(), name.as_str().to_owned());
        let is_proxy = self.proxy_hosts.contains(&name);
        Box::pin(async move {
            let found = match lookup {
                Some(lookup) => lookup(&name),
                None => system_lookup(&name).await?,
            };
            let admitted = if is_proxy { found } else { gate.admit_addresses(&name, found)? };
            Ok(Box::new(admitted.into_iter().map(|address| SocketAddr::new(address, 0))) as Addrs)
        })
    }
}

async fn system_lookup(name: &str) -> io::Result<Vec<IpAddr>> {
    Ok(tokio::net::lookup_host((name, 0)).await?.map(|address| address.ip()).collect())
}
