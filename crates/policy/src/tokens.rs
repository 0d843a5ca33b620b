//! Short-lived tokens, one of which a run must present for each thing that it does.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use serde_json::json;

use crate::{Denial, Gate, Layer, Stop};

pub const MAX_LIFETIME: Duration = Duration::from_secs(15 * 60);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Scope {
    BrowserRead,
    /// Changing anything in the app, through its pages or its API.
    BrowserWrite,
    ApiRead,
    TicketCreate,
}

impl fmt::Display for Scope {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(crate::contract::Scopes::KNOWN[*self as usize])
    }
}

/// Only the broker that issued it knows what it is good for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Token(String);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum TokenError {
    #[error("a token needs at least one scope")]
    NoScope,
    #[error("the scope {0} is asked for twice")]
    Repeated(Scope),
    #[error("a token lasts more than no time, and at most 15 minutes")]
    Lifetime,
    #[error("its token was revoked, or is not of this run")]
    Unknown,
    #[error("its token has expired")]
    Expired,
    #[error("its token lacks the scope {0}")]
    Lacks(Scope),
    #[error(transparent)]
    Stopped(#[from] Stop),
}

struct Grant {
    scopes: Vec<Scope>,
    /// On the wall clock, which goes on while the machine sleeps.
    expires: SystemTime,
}

/// One run's. Its contracts say which scopes there are to be had, and cancelling it revokes every token.
pub struct TokenBroker {
    gate: Gate,
    grants: Arc<Mutex<HashMap<Token, Grant>>>,
    /// Those that [`Self::authorize`] presents.
    held: HashMap<Scope, Token>,
}

impl TokenBroker {
    pub fn new(gate: &Gate) -> Self {
        let broker = Self { gate: gate.clone(), grants: Arc::default(), held: HashMap::new() };
        let grants = broker.grants.clone();
        gate.on_cancel(move || grants.lock().unwrap_or_else(PoisonError::into_inner).clear());
        broker
    }

    pub fn gate(&self) -> &Gate {
        &self.gate
    }

    /// A scope that a contract withholds blocks the run. `what` says what the token is for.
    pub fn issue(&self, scopes: &[Scope], lifetime: Duration, what: &str) -> Result<Token, TokenError> {
        if scopes.is_empty() {
            return Err(TokenError::NoScope);
        } else if let Some(index) = (1..scopes.len()).find(|&index| scopes[..index].contains(&scopes[index])) {
            return Err(TokenError::Repeated(scopes[index]));
        } else if lifetime.is_zero() || lifetime > MAX_LIFETIME {
            return Err(TokenError::Lifetime);
        }
        self.gate.check()?;
        let names: Vec<_> = scopes.iter().map(Scope::to_string).collect();
        for binding in self.gate.policy().bindings() {
            let Some(granted) = &binding.contract.scopes else { continue };
            if let Some(name) = names.iter().find(|name| !granted.0.contains(name)) {
                let reason = format!("it needs a token with the scope {name}");
                self.gate.enforce(binding, Denial::new(Layer::Token, "scopes", what, reason))?;
            }
        }
        if self.gate.policy().has_rules() {
            self.gate.audit("token_issued", json!({ "scopes": names, "seconds": lifetime.as_secs(), "for": what }));
        }
        let (token, now) =
            (Token([crate::random_id(), crate::random_id(), crate::random_id()].concat()), SystemTime::now());
        let mut grants = self.grants();
        grants.retain(|_, grant| grant.expires > now);
        grants.insert(token.clone(), Grant { scopes: scopes.into(), expires: now + lifetime });
        Ok(token)
    }

    pub fn verify(&self, token: &Token, scope: Scope, now: SystemTime) -> Result<(), TokenError> {
        match self.grants().get(token) {
            None => Err(TokenError::Unknown),
            Some(grant) if grant.expires <= now => Err(TokenError::Expired),
            Some(grant) if !grant.scopes.contains(&scope) => Err(TokenError::Lacks(scope)),
            Some(_) => Ok(()),
        }
    }

    /// Presents the run's token for this one scope, and asks for a new one if that is no longer good.
    pub fn authorize(&mut self, scope: Scope, what: &str) -> Result<(), Stop> {
        self.gate.check()?;
        if self.held.get(&scope).is_none_or(|token| self.verify(token, scope, SystemTime::now()).is_err()) {
            let token = self.issue(&[scope], MAX_LIFETIME, what).map_err(|error| match error {
                TokenError::Stopped(stop) => stop,
                other => self.gate.block(Denial::new(Layer::Token, "scopes", what, other.to_string())),
            })?;
            self.held.insert(scope, token);
        }
        Ok(())
    }

    fn grants(&self) -> MutexGuard<'_, HashMap<Token, Grant>> {
        self.grants.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::Scope::*;
    use super::*;
    use crate::{Binding, Opening, Policy};

    fn broker(contract: &str) -> TokenBroker {
        let binding = Binding { name: "test".into(), contract: toml::from_str(contract).unwrap(), managed: false };
        let policy = Policy::new(vec![binding], &"http://app.test".parse().unwrap(), None).unwrap();
        TokenBroker::new(&Gate::open(policy.into(), Opening::default()))
    }

    #[test]
    fn empty_or_repeated_scopes_and_long_lives_are_refused() {
        let refusal = |scopes: &[Scope], seconds| broker("").issue(scopes, Duration::from_secs(seconds), "").err();
        assert_eq!(refusal(&[], 60), Some(TokenError::NoScope));
        assert_eq!(refusal(&[ApiRead, BrowserRead, ApiRead], 60), Some(TokenError::Repeated(ApiRead)));
        assert_eq!(refusal(&[ApiRead], 901), Some(TokenError::Lifetime));
        assert_eq!(refusal(&[ApiRead, TicketCreate], 900), None);
    }

    #[test]
    fn a_token_is_good_for_its_scopes_its_time_and_its_run() {
        let (own, now) = (broker(""), SystemTime::now());
        let token = own.issue(&[ApiRead], Duration::from_secs(60), "").unwrap();
        assert_eq!(own.verify(&token, ApiRead, now), Ok(()));
        assert_eq!(own.verify(&token, BrowserWrite, now), Err(TokenError::Lacks(BrowserWrite)));
        assert_eq!(own.verify(&token, ApiRead, now + MAX_LIFETIME), Err(TokenError::Expired));
        assert_eq!(broker("").verify(&token, ApiRead, now), Err(TokenError::Unknown));
    }

    #[test]
    fn a_scope_that_the_contract_withholds_blocks_the_run() {
        let mut broker = broker("scopes = ['browser:read']");
        assert_eq!(broker.authorize(BrowserRead, "a look"), Ok(()));
        let refusal = broker.authorize(TicketCreate, "a ticket").unwrap_err().to_string();
        assert!(refusal.contains("ticket:create (rule scopes of test, token layer)"), "{refusal}");
    }

    #[test]
    fn cancelling_revokes_tokens_and_only_teardown_gets_new_ones() {
        let mut broker = broker("");
        let token = broker.issue(&[ApiRead], MAX_LIFETIME, "").unwrap();
        broker.gate.cancel("a test");
        assert!(broker.authorize(ApiRead, "").is_err());
        broker.gate.begin_teardown_step(1);
        assert_eq!(broker.authorize(ApiRead, ""), Ok(()));
        assert_eq!(broker.verify(&token, ApiRead, SystemTime::now()), Err(TokenError::Unknown));
    }
}
