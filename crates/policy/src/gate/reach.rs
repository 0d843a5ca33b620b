//! Which origins a run may reach, and at which addresses.

use std::net::IpAddr;

use serde_json::json;
use url::{Host, Url};

use super::Gate;
use super::asking::Asking;
use crate::addresses::Zone;
use crate::contract::NewOrigins;
use crate::{Denial, Grant, Layer, Outgoing, Refusal, Reply, Stop, Topic, origin_of};

/// A page cannot wear a person down with questions.
const MAX_REFUSED_SITES: usize = 10;

impl Gate {
    /// Whether the base URL, `--allow`, a contract or a grant opens this origin, and no managed policy closes it.
    pub fn reaches(&self, url: &Url) -> bool {
        self.is_open(url) && self.policy().ceilings_under(url).all(|binding| !binding.contract.is_enforced())
    }

    fn is_open(&self, url: &Url) -> bool {
        let supervisor = || self.policy().supervisor.as_ref().filter(|_| self.takes_grants());
        self.0.allowed.allows(url)
            || self.policy().bindings().iter().any(|binding| !binding.managed && binding.contract.lists(url))
            || supervisor().is_some_and(|supervisor| supervisor.is_granted(&self.run().id, &origin_of(url)))
    }

    fn takes_grants(&self) -> bool {
        self.policy().contracts().filter_map(|contract| contract.new_origins).max() == Some(NewOrigins::Ask)
    }

    pub(super) async fn admit_origin(&self, outgoing: &Outgoing<'_>) -> Result<(), Refusal> {
        let (url, origin) = (outgoing.url, origin_of(outgoing.url));
        for binding in self.policy().ceilings_under(url) {
            let denial = Denial::new(Layer::Network, "origins", outgoing.label(), "its origin is not listed");
            if outgoing.navigates || !binding.contract.is_enforced() {
                self.enforce(binding, denial)?;
            } else {
                return Err(self.drop_request(outgoing, denial.of(&binding.name)));
            }
        }
        if !self.is_open(url) && !self.ask_for_site(url, outgoing).await? {
            let denial = Denial::new(Layer::Network, "origins", outgoing.label(), format!("nothing lists {origin}"));
            let listing = self.policy().bindings().iter().rfind(|binding| !binding.managed);
            let denial = self.cleaned(listing.into_iter().fold(denial, |denial, binding| denial.of(&binding.name)));
            self.report_once("denied", &denial, None);
            if outgoing.navigates && !self.is_tearing_down() {
                self.state().ledger.navigation = Some(denial);
            }
            return Err(Refusal::Origin(origin));
        }
        let literal = match url.host() {
            Some(Host::Ipv4(address)) => IpAddr::V4(address),
            Some(Host::Ipv6(address)) => IpAddr::V6(address),
            _ => return Ok(()),
        };
        Ok(self.keep_listed_addresses(&origin, vec![literal]).map(drop)?)
    }

    pub(super) fn drop_request(&self, outgoing: &Outgoing, denial: Denial) -> Refusal {
        let denial = self.cleaned(denial);
        self.report_once("dropped", &denial, Some(denial.to_string()));
        if outgoing.navigates && !self.is_tearing_down() {
            self.state().ledger.navigation = Some(denial.clone());
        }
        Refusal::Dropped(denial.into())
    }

    async fn ask_for_site(&self, url: &Url, outgoing: &Outgoing<'_>) -> Result<bool, Stop> {
        let enforced = self.policy().contracts().any(|it| it.is_enforced() && it.new_origins == Some(NewOrigins::Ask));
        let Some(supervisor) = self.policy().supervisor.as_ref().filter(|_| enforced && self.takes_grants()) else {
            return Ok(false);
        };
        let origin = origin_of(url);
        let turn = self.turn_to_ask().await;
        let is_settled = {
            let refused = &self.state().refused_sites;
            refused.contains(&origin) || refused.len() >= MAX_REFUSED_SITES
        };
        // Another request may have asked meanwhile.
        if is_settled || self.is_open(url) {
            return Ok(self.is_open(url));
        }
        let params = vec![("first request".into(), outgoing.label())];
        let asking = Asking { topic: Topic::Site, rule: "new_origins", what: &origin, params, exact: &[] };
        let Ok(answer) = self.ask(asking, &turn).await? else {
            self.state().refused_sites.insert(origin);
            return Ok(false);
        };
        let run = (answer.reply != Reply::Always).then(|| self.run().id.clone());
        let grant = Grant { origin, run, by: answer.by, since: crate::now() };
        match supervisor.grant(&grant) {
            Ok(()) => self.audit("site_granted", json!(grant)),
            Err(error) => self.note(&format!("the grant for {} could not be kept: {error}", grant.origin), true),
        }
        Ok(self.is_open(url))
    }

    /// Those of a name's addresses that may be connected to. The run stops if there are none.
    pub fn admit_addresses(&self, name: &str, mut addresses: Vec<IpAddr>) -> Result<Vec<IpAddr>, Stop> {
        let Some(first) = addresses.first().copied() else { return Ok(addresses) };
        let stop =
            |reason| self.block(Denial::new(Layer::Network, "addresses", format!("the connection to {name}"), reason));
        let ranges = self.policy().contracts().filter_map(|contract| contract.addresses.as_ref()).flatten();
        let is_named = |address: &IpAddr| ranges.clone().any(|range| range.contains(*address));
        addresses.retain(|address| Zone::of(*address) != Zone::Reserved || is_named(address));
        if addresses.is_empty() {
            return Err(stop(format!("it resolves to {first}, a link-local, multicast or metadata address")));
        }
        let is_public = |address: &IpAddr| Zone::of(*address) == Zone::Public;
        if self.state().public_names.contains(name) {
            addresses.retain(is_public);
        } else if addresses.iter().all(is_public) {
            self.state().public_names.insert(name.into());
        }
        if addresses.is_empty() {
            return Err(stop(format!("it resolved to a public address earlier in this run, and now to {first}")));
        }
        self.keep_listed_addresses(name, addresses)
    }

    /// A proxy resolves names itself, so a contract that limits addresses cannot be kept behind one.
    pub fn admit_proxied(&self, name: &str) -> Result<(), Stop> {
        let reason = "it goes through a proxy, which hides its address";
        let denial = || Denial::new(Layer::Network, "addresses", format!("the connection to {name}"), reason);
        let mut limiting = self.policy().bindings().iter().filter(|binding| binding.contract.addresses.is_some());
        limiting.try_for_each(|binding| self.enforce(binding, denial()))
    }

    fn keep_listed_addresses(&self, host: &str, mut addresses: Vec<IpAddr>) -> Result<Vec<IpAddr>, Stop> {
        for binding in self.policy().bindings() {
            let Some(ranges) = &binding.contract.addresses else { continue };
            let is_listed = |address: &IpAddr| ranges.iter().any(|range| range.contains(*address));
            if !addresses.iter().any(is_listed) {
                let reason = format!("its address {} is in none of the listed ranges", addresses[0]);
                self.enforce(
                    binding,
                    Denial::new(Layer::Network, "addresses", format!("the connection to {host}"), reason),
                )?;
            } else if binding.contract.is_enforced() {
                addresses.retain(is_listed);
            }
        }
        Ok(addresses)
    }
}
