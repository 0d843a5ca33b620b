//! `Start from`: takes another journey's checkpoint where one is kept, and otherwise makes it.

use std::collections::BTreeMap;
use std::fs::File;
use std::time::{Duration, Instant, SystemTime};

use surefoot_journey::variables::{SECRET_PREFIX, TOTP_PREFIX, UNIQUE, secret_key};
use surefoot_journey::{Action, Journey, Start};

use super::Run;
use super::halt::{Halt, Outcome};
use super::recovery::Rule;
use super::steps::Place;
use crate::checkpoint::{Checkpoint, Proof, Store, content_of, variables_of};
use crate::session::BrowserState;

/// After this long a run stops waiting for another's login, and logs in as well.
const LONGEST_TURN: Duration = Duration::from_secs(300);
const LOCK_PAUSE: Duration = Duration::from_millis(20);
const BLANK: &str = "about:blank";

impl<'a> Run<'a> {
    /// A run must not depend on whether it found the checkpoint or made it. So neither way counts for the hashes or
    /// for chaos, and both end by opening the page anew. The run's own rules do not speak of the pages on the way.
    pub(super) async fn start_from(&mut self, source: &'a Journey, start: &Start, place: &Place<'a>) -> Outcome {
        let guards = std::mem::take(&mut self.guards);
        let was_paused = self.session.pause_chaos(true);
        let hashes = self.recorder.set_hashes_aside();
        self.variables.add_fixtures(source);
        let outcome = self.reach_checkpoint(source, start, place).await;
        self.recorder.resume_hashes(hashes, outcome.as_deref().ok());
        self.session.pause_chaos(was_paused);
        self.guards = guards;
        outcome.map(drop)
    }

    /// Returns the `{{unique}}` of the run that made it.
    async fn reach_checkpoint(&mut self, source: &'a Journey, start: &Start, place: &Place<'a>) -> Outcome<String> {
        let mut store = self.store_for(source);
        let (mut tried, mut expiry, mut lock) = (None, None, None);
        // Another run may have renewed it while this one waited for its turn.
        for is_first in [true, false] {
            let kept = self.load(&mut store).filter(|kept| tried != Some(kept.made));
            if let Some(kept) = kept {
                (tried, lock) = (Some(kept.made), None);
                expiry = match kept.is_older_than(start.kept_for) {
                    true => Some(format!("the checkpoint is older than {:?}", start.kept_for)),
                    false => self.try_checkpoint(source, &kept, place).await?,
                };
                let Some(reason) = &expiry else {
                    self.recorder.log("started from the kept checkpoint");
                    return Ok(kept.variables.get(UNIQUE).cloned().unwrap_or_default());
                };
                self.recorder.log(reason);
            }
            if is_first || lock.is_none() {
                lock = self.wait_for_turn(store.as_ref()).await?;
            }
        }
        let outcome = self.make_checkpoint(source, store, place).await;
        drop(lock);
        if let Some(reason) = expiry {
            self.note_recovery(Rule::ExpiredCheckpoint, reason, outcome.is_ok());
        }
        outcome.map(|()| self.value_of(UNIQUE).unwrap_or_default())
    }

    fn store_for(&mut self, source: &Journey) -> Option<Store> {
        let (out, key) = (self.options.out.as_ref()?, self.options.key.clone()?);
        let key = key.inspect_err(|reason| self.warn_not_kept(reason)).ok()?;
        let unique = self.value_of(UNIQUE)?;
        let given: Vec<_> = (variables_of(source).given.into_iter())
            // A one-time code changes, and its seed does not.
            .map(|name| name.replacen(TOTP_PREFIX, SECRET_PREFIX, 1))
            .map(|name| (self.value_of(&name).map(|value| value.replace(&unique, "{{unique}}")), name))
            .collect();
        let settings = &self.journey.settings;
        let browser = (&settings.locale, &settings.timezone, settings.clock);
        let identity = serde_json::json!([self.options.base_url.as_str(), content_of(source), given, browser]);
        // Two people must not share one login, and an app may tie one to the device.
        let (person, device) =
            (self.cast.acting_name().unwrap_or_default(), if settings.phone { "phone " } else { "" });
        Some(Store::new(out, key, &format!("{device}{identity}{person}")))
    }

    fn load(&mut self, store: &mut Option<Store>) -> Option<Checkpoint> {
        store.as_ref()?.load().unwrap_or_else(|reason| {
            self.warn_not_kept(&reason);
            *store = None;
            None
        })
    }

    /// None if the run has to go on without the lock.
    async fn wait_for_turn(&mut self, store: Option<&Store>) -> Outcome<Option<File>> {
        let began = Instant::now();
        while let Some(Ok(lock)) = store.map(Store::try_lock) {
            if lock.is_some() || began.elapsed() > LONGEST_TURN {
                return Ok(lock);
            }
            self.check_interruption()?;
            tokio::time::sleep(LOCK_PAUSE).await;
        }
        Ok(None)
    }

    /// Returns why the app does not accept it, if so.
    async fn try_checkpoint(
        &mut self,
        source: &Journey,
        kept: &Checkpoint,
        place: &Place<'a>,
    ) -> Outcome<Option<String>> {
        let own = self.values_of(source);
        self.set_values(&kept.variables);
        self.session.gate().take_over_login(kept.variables.get(UNIQUE).map(String::as_str));
        let outcome = match self.open_with(&kept.state, &kept.url, place).await {
            Ok(()) => self.require_proof(source, &kept.proof).await,
            error => error,
        };
        own.get(UNIQUE).into_iter().for_each(|unique| self.variables.set(UNIQUE, unique.clone()));
        match outcome {
            Ok(()) => Ok(None),
            Err(halt) if halt.is_forgivable() || matches!(halt, Halt::At(..)) => {
                self.set_values(&own);
                self.session.gate().take_over_login(None);
                Ok(Some(format!("the app did not accept the checkpoint: {}", halt.reason())))
            }
            Err(halt) => Err(halt),
        }
    }

    async fn make_checkpoint(&mut self, source: &'a Journey, store: Option<Store>, place: &Place<'a>) -> Outcome {
        self.enter(&BrowserState::default(), place).await?;
        Box::pin(self.journey(source, &format!("{}.", place.label), &[])).await?;
        let (made, url) = (SystemTime::now(), self.current_tab().await?.url);
        let state = self.save_state().await?;
        self.open_with(&state, &url, place).await?;
        let proof: Proof = self.take_proof(source).await?;
        let Some(store) = store else { return Ok(()) };
        if proof.signs.is_empty() {
            self.warn_not_kept("once the page is opened again, none of the expectations that lead to it holds");
            return Ok(());
        }
        // Opening the page may have used up a token and stored the next.
        let state = self.save_state().await?;
        match store.save(&Checkpoint { made, state, url, variables: self.values_of(source), proof }) {
            Ok(()) => self.recorder.log("kept the checkpoint"),
            Err(error) => self.warn_not_kept(&error.to_string()),
        }
        Ok(())
    }

    async fn save_state(&mut self) -> Outcome<BrowserState> {
        self.session.save_state().await?.map_err(|reason| Halt::Unknown(format!("cannot save the storage: {reason}")))
    }

    async fn open_with(&mut self, state: &BrowserState, url: &str, place: &Place<'a>) -> Outcome {
        self.enter(state, place).await?;
        self.act(&Action::GoTo(url.into()), place).await
    }

    /// Leaves the page first, as it may store things on its way out.
    async fn enter(&mut self, state: &BrowserState, place: &Place<'a>) -> Outcome {
        if !self.current_tab().await.is_ok_and(|tab| tab.url == BLANK) {
            self.act(&Action::GoTo(BLANK.into()), place).await?;
        }
        let restored = self.session.restore_state(state).await?;
        restored.map_err(|reason| Halt::Unknown(format!("cannot restore the storage: {reason}")))
    }

    fn value_of(&self, name: &str) -> Option<String> {
        self.fill(&format!("{{{{{name}}}}}")).ok()
    }

    fn values_of(&self, source: &Journey) -> BTreeMap<String, String> {
        let names = variables_of(source);
        let given = names.given.into_iter().filter(|name| secret_key(name).is_none());
        let names = given.chain(names.remembered).chain([UNIQUE.to_owned()]);
        names.filter_map(|name| self.value_of(&name).map(|value| (name, value))).collect()
    }

    fn set_values(&mut self, values: &BTreeMap<String, String>) {
        for (name, value) in values {
            if name.starts_with(SECRET_PREFIX) {
                self.recorder.redactor.add(value);
            }
            self.variables.set(name, value.clone());
        }
    }

    fn warn_not_kept(&mut self, reason: &str) {
        self.recorder.warn(&format!("the checkpoint is not kept, so each run logs in: {reason}"));
    }
}
