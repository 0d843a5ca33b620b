//! `surefoot run --server`: each journey becomes a job, and its runs are reported as local ones are.

mod client;
mod outcome;
mod parcel;
mod request;

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures_util::{StreamExt, stream};
use serde_json::{Value, json};
use surefoot_evidence::printable;
use surefoot_journey::Journey;
use surefoot_journey::variables::secret_name;
use surefoot_runner::Progress;
use tokio::sync::oneshot;
use url::Url;

use self::client::Client;
use self::request::Requests;
use super::books::Books;
use super::groups::Groups;
use super::pictures::Illustrator;
use super::reporter::Reporter;
use super::suite::Suite;
use super::{INTERRUPTED, Record, Tally, first_seed, second_interruption};
use crate::arguments::Run;
use crate::config::Config;
use crate::error::Result;
use crate::output;

const LOOK_FOR_A_STOP: Duration = Duration::from_millis(50);

pub fn run(arguments: &Run, server: &Url) -> Result<u8> {
    request::check_flags(arguments)?;
    let mut config = Config::find(&arguments.selection)?;
    let planner = config.choose_by_name(&arguments.planning);
    let Suite { journeys, share } = Suite::choose(arguments, &config, &|name| secret_name(name).is_some())?;
    crate::block_on(async {
        let client = Client::new(server, &arguments.site.reach)?;
        let known = client.get("/environments?limit=200").await?;
        let environments = items(&known).filter_map(|it| it["name"].as_str()).map(str::to_owned).collect();
        let requests = Requests { arguments, config: &config, environments, planner };
        // As at home, a mistake in any journey is found before the first one runs.
        for rows in journeys.chunk_by(|one, next| one.path == next.path) {
            client.post("/jobs/validate", &requests.of(&rows[0])?).await?;
        }
        let batch = Batch {
            arguments,
            client,
            requests,
            journeys: &journeys,
            first_seed: first_seed(arguments),
            reporter: Reporter::new(arguments, journeys.len() * arguments.repeat.get() as usize, false),
            illustrator: Illustrator::new(&arguments.visuals)?,
            books: RefCell::new(Books::open(arguments, &config, share)?),
            tally: RefCell::default(),
            interrupted: AtomicBool::new(false),
            abandoned: Cell::new(false),
        };
        tokio::select! {
            biased;
            () = second_interruption(&batch.interrupted) => {}
            ended = batch.run() => ended?,
        }
        batch.reporter.summarise(&batch.tally.borrow(), batch.first_seed);
        batch.illustrator.write_report(&[]).and(batch.books.into_inner().close())?;
        Ok(if batch.interrupted.into_inner() { INTERRUPTED } else { batch.tally.into_inner().exit_code() })
    })
}

fn items(page: &Value) -> impl Iterator<Item = &Value> {
    page["items"].as_array().into_iter().flatten()
}

struct Batch<'a> {
    arguments: &'a Run,
    client: Client,
    requests: Requests<'a>,
    journeys: &'a [Journey],
    first_seed: u64,
    reporter: Reporter<'a>,
    illustrator: Illustrator<'a>,
    books: RefCell<Books>,
    tally: RefCell<Tally>,
    interrupted: AtomicBool,
    /// Nobody will hear of further runs.
    abandoned: Cell<bool>,
}

impl Batch<'_> {
    /// Jobs go side by side as far as `--jobs` allows, and are reported in order.
    async fn run(&self) -> Result<()> {
        let (senders, ids): (Vec<_>, Vec<_>) = self.journeys.iter().map(|_| oneshot::channel()).unzip();
        let at_once = (self.arguments.jobs.get() / self.arguments.repeat.get() as usize).max(1);
        let jobs = stream::iter(senders.into_iter().enumerate());
        let submitting = jobs.for_each_concurrent(at_once, |(index, sender)| self.see_through(index, sender));
        let reporting = async {
            let reported = self.report_all(ids).await;
            self.abandoned.set(reported.is_err() || self.abandoned.get());
            reported
        };
        tokio::join!(submitting, reporting).1
    }

    fn is_stopping(&self) -> bool {
        self.abandoned.get() || self.interrupted.load(Ordering::Relaxed)
    }

    /// Submits a journey's job, and returns when that has ended or is cancelled.
    async fn see_through(&self, index: usize, sender: oneshot::Sender<Result<String>>) {
        if self.is_stopping() {
            return;
        }
        let id = match self.submit(index).await {
            Ok(id) => id,
            Err(error) => return drop(sender.send(Err(error))),
        };
        let (events, cancel) = (format!("/jobs/{id}/events?runs=false"), format!("/jobs/{id}/cancel"));
        let _ = sender.send(Ok(id));
        let stopped = async {
            while !self.is_stopping() {
                tokio::time::sleep(LOOK_FOR_A_STOP).await;
            }
        };
        tokio::select! {
            // Whoever cancels a job does not want the next one to begin.
            Ok(job) = self.client.follow(&events, |_| {}) => {
                self.interrupted.fetch_or(job["state"] == "cancelled", Ordering::Relaxed);
            }
            () = stopped => drop(self.client.post(&cancel, &json!({})).await),
        }
    }

    async fn submit(&self, index: usize) -> Result<String> {
        let mut request = self.requests.of(&self.journeys[index])?;
        request["seed"] = json!(self.first_seed.saturating_add(index as u64 * u64::from(self.arguments.repeat.get())));
        self.id_of(&self.client.post("/jobs", &request).await?).map(str::to_owned)
    }

    /// It becomes a part of addresses and the name of a folder.
    fn id_of<'v>(&self, record: &'v Value) -> Result<&'v str> {
        let is_plain =
            |id: &&str| !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        record["id"].as_str().filter(is_plain).ok_or_else(|| self.client.stranger("no id"))
    }

    async fn report_all(&self, ids: Vec<oneshot::Receiver<Result<String>>>) -> Result<()> {
        for (journey, id) in self.journeys.iter().zip(ids) {
            let Ok(id) = id.await else { break };
            let (id, mut groups, mut cursor) = (id?, Groups::default(), Some(String::new()));
            while let Some(after) = cursor {
                let page = self.client.get(&format!("/jobs/{id}/runs?limit=200&cursor={after}")).await?;
                for run in items(&page).filter(|run| !self.abandoned.get() && !self.never_began(run)) {
                    self.report(journey, self.id_of(run)?, &mut groups).await?;
                }
                cursor = page["next"].as_str().map(str::to_owned);
            }
            self.reporter.compare(groups);
        }
        Ok(())
    }

    /// Such a run counts as not run, and so the command as interrupted.
    fn never_began(&self, run: &Value) -> bool {
        let is_cancelled = run["cancelled"] == true;
        self.interrupted.fetch_or(is_cancelled, Ordering::Relaxed);
        is_cancelled && run["started"].is_null()
    }

    async fn report(&self, journey: &Journey, id: &str, groups: &mut Groups) -> Result<()> {
        let index = self.tally.borrow().total();
        let (watcher, mut shown) = (self.reporter.watch(&journey.title, index), 0);
        let show = |run: &Value| {
            for step in run["steps"].as_array().into_iter().flatten().skip(shown) {
                let [label, text] = ["step", "text"].map(|field| printable(step[field].as_str().unwrap_or_default()));
                watcher.show(Progress::Step { label: &label, text: &text });
                shown += 1;
            }
        };
        let run = self.client.follow(&format!("/runs/{id}/events"), show).await?;
        drop(watcher);
        if self.never_began(&run) {
            return Ok(());
        }
        let line = outcome::line_of(&self.client, run, journey, &self.arguments.out).await?;
        let mut report = outcome::report_of(&line).map_err(|error| self.client.stranger(error))?;
        let has_reader = if self.arguments.json {
            output::print(&line.to_string())
        } else {
            self.reporter.report(&report);
            self.reporter.has_reader()
        };
        self.abandoned.set(!has_reader);
        report.bundle.iter().for_each(|bundle| self.illustrator.note(index, bundle));
        self.tally.borrow_mut().add(&Record::of(&report));
        self.books.borrow_mut().add(Record::of(&report), &line);
        groups.add(&mut report);
        Ok(())
    }
}
