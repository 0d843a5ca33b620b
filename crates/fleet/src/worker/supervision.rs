//! Connects a run to the database while it goes: its progress, its approvals and its cancellation.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use surefoot_files::shortened;
use surefoot_journey::Journey;
use surefoot_policy::{Answer, Grant, Pending, Question, Reply, RunInfo, Supervisor};
use surefoot_runner::Progress as Event;
use surefoot_store::{Progress, StepResult, Store, Ticket};
use tokio::runtime::Handle;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::attempt::persist;
use crate::{Result, lock};

/// A run that ends sooner costs the database nothing here.
const PERIOD: Duration = Duration::from_millis(400);
const MOST_STEPS: usize = 1000;
const LONGEST_TEXT: usize = 500;

pub(super) struct Supervision {
    store: Store,
    tenant: String,
    ticket: Ticket,
    /// The worker's, to which the database's connections belong.
    runtime: Handle,
    asks: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    progress: Progress,
    has_news: bool,
    cancelled_by: Option<String>,
    tenant_sites: Vec<String>,
    /// Granted during this run.
    new_sites: Vec<String>,
}

impl Supervision {
    /// `asks` if the run's policy may turn to a person.
    pub async fn begin(store: &Store, tenant: &str, ticket: &Ticket, asks: bool) -> Result<Arc<Self>> {
        let tenant_sites = if asks { persist(|| store.granted_sites(tenant)).await? } else { Vec::new() };
        let (store, tenant, ticket) = (store.clone(), tenant.into(), ticket.clone());
        let state = Mutex::new(State { tenant_sites, ..State::default() });
        Ok(Arc::new(Self { store, tenant, ticket, runtime: Handle::current(), asks, state }))
    }

    pub fn observe(&self, journey: &Journey, event: Event) {
        let mut state = lock(&self.state);
        match event {
            Event::Step { label, text } => state.progress.current = Some((label.into(), shortened(text, LONGEST_TEXT))),
            Event::Receipt(receipt) if state.progress.steps.len() < MOST_STEPS => {
                let number = receipt.step.split('.').next().and_then(|number| number.parse().ok());
                let step = journey.steps.iter().find(|step| Some(step.number) == number);
                state.progress.current = None;
                state.progress.steps.push(StepResult {
                    step: receipt.step.clone(),
                    text: shortened(&receipt.text, LONGEST_TEXT),
                    intent: receipt.intent.into(),
                    checkpoint: step.and_then(|step| step.checkpoint.clone()),
                    accepted: receipt.accepted,
                    reason: receipt.reason.as_ref().map(|reason| shortened(reason, LONGEST_TEXT)),
                    page_ms: receipt.page_ms,
                });
            }
            _ => return,
        }
        state.has_news = true;
    }

    /// For a run that has ended.
    pub fn progress(&self) -> Progress {
        Progress { current: None, ..lock(&self.state).progress.clone() }
    }

    /// Never returns. A run goes on while the database is away.
    pub async fn follow<T>(&self, worker: &str) -> T {
        loop {
            sleep(PERIOD).await;
            if self.exchange(worker).await.is_err() {
                lock(&self.state).has_news = true;
            }
        }
    }

    async fn exchange(&self, worker: &str) -> Result<()> {
        let news = {
            let mut state = lock(&self.state);
            std::mem::take(&mut state.has_news).then(|| state.progress.clone())
        };
        if let Some(progress) = news {
            self.store.note_progress(&self.ticket, worker, &progress).await?;
        }
        let cancelled_by = self.store.stopped_by(&self.ticket).await?;
        let sites = if self.asks { self.store.granted_sites(&self.tenant).await? } else { Vec::new() };
        let mut state = lock(&self.state);
        // Once the tenant's list has a site, that list alone decides, so that it can be revoked.
        state.new_sites.retain(|site| !sites.contains(site));
        (state.cancelled_by, state.tenant_sites) = (cancelled_by, sites);
        Ok(())
    }
}

/// None if the question is withdrawn first.
async fn wait_for_answer(
    store: Store,
    run: String,
    question: Question,
    withdrawn: CancellationToken,
) -> Result<Option<Answer>> {
    let expires = question.expires.parse::<jiff::Timestamp>().map_or(0, |time| time.as_millisecond());
    let text = serde_json::to_value(&question).map_err(surefoot_store::Error::from)?;
    let id = surefoot_store::new_id("approval");
    persist(|| store.ask_approval(&id, &run, &text, expires)).await?;
    while withdrawn.run_until_cancelled(sleep(PERIOD)).await.is_some() {
        if let Ok(Some(answered)) = store.answer_to(&id).await {
            let reply = match (answered.approved, answered.always) {
                (false, _) => Reply::No,
                (true, false) => Reply::Yes,
                (true, true) => Reply::Always,
            };
            return Ok(Some(Answer { reply, digest: question.digest, by: answered.answered_by }));
        }
    }
    persist(|| store.withdraw_approval(&id)).await.map(|()| None)
}

impl Supervisor for Supervision {
    fn enrol(&self, _: &RunInfo) -> io::Result<()> {
        Ok(())
    }

    fn leave(&self, _: &str) {}

    fn cancelled_by(&self, _: &str) -> Option<String> {
        lock(&self.state).cancelled_by.clone()
    }

    fn ask<'a>(&'a self, question: &'a Question) -> Pending<'a, io::Result<Answer>> {
        Box::pin(async move {
            let withdrawn = CancellationToken::new();
            let wait =
                wait_for_answer(self.store.clone(), self.ticket.run.clone(), question.clone(), withdrawn.clone());
            let _withdraw = withdrawn.drop_guard();
            let answer = self.runtime.spawn(wait).await?.map_err(io::Error::other)?;
            answer.ok_or_else(|| io::Error::other("the question was withdrawn"))
        })
    }

    fn grant(&self, grant: &Grant) -> io::Result<()> {
        lock(&self.state).new_sites.push(grant.origin.clone());
        if grant.run.is_none() {
            let (store, tenant, grant) = (self.store.clone(), self.tenant.clone(), grant.clone());
            self.runtime.spawn(async move { persist(|| store.grant_site(&tenant, &grant.origin, &grant.by)).await });
        }
        Ok(())
    }

    fn is_granted(&self, _: &str, origin: &str) -> bool {
        let state = lock(&self.state);
        state.tenant_sites.iter().chain(&state.new_sites).any(|site| site == origin)
    }
}
