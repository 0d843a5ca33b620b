//! One run's requests and their answers, kept in memory so that a run which asks just the same needs no server.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bytes::Bytes;
use futures_util::future::join_all;
use surefoot_protocol::{Destination, Request};
use tokio::time::{Instant, sleep, sleep_until};
use url::Url;

use crate::broker::{Context, Reporter};
use crate::cookies::{Reader, SiteContext};
use crate::{Broker, Failure, Network, Progress};

const MAX_BYTES: usize = 128 << 20;
const CHECK_LIMIT: Duration = Duration::from_secs(2);
/// How often a playback looks whether the recorded run has its answer yet.
const POLL: Duration = Duration::from_millis(10);

tokio::task_local! {
    /// Where the current transfer is recorded.
    static TAKE: (Arc<Cassette>, usize, Instant);
}

#[derive(Default)]
pub struct Cassette {
    /// In the order in which the page asked.
    takes: Mutex<Vec<Take>>,
    bytes: AtomicUsize,
    has_stream: AtomicBool,
}

struct Take {
    request: Request,
    answer: Answer,
}

#[derive(Clone, Default)]
struct Answer {
    progress: Vec<Progress>,
    cookies: Vec<(Url, SiteContext, String)>,
    /// None while it is not complete.
    took: Option<Duration>,
}

/// One run's way through a cassette.
pub struct Playback {
    cassette: Arc<Cassette>,
    next: AtomicUsize,
    /// Shared with each transfer that waits for its recorded answer.
    waiting: Arc<()>,
    may_go_live: AtomicBool,
    is_live: AtomicBool,
    /// Set when the run asks for something that can be neither played nor sent.
    pub departed: Arc<AtomicBool>,
}

#[derive(Clone)]
pub(crate) enum Deck {
    Recording(Arc<Cassette>),
    Playing(Arc<Playback>),
}

/// What is to be done with one request.
#[derive(Default)]
pub(crate) enum Cue {
    #[default]
    Send,
    Record(Arc<Cassette>, usize),
    Play(Arc<Cassette>, usize, Arc<()>),
    Refuse,
}

impl Network {
    pub fn recording(&self, cassette: &Arc<Cassette>) -> Self {
        self.with_deck(Deck::Recording(cassette.clone()))
    }

    pub fn playing(&self, playback: &Arc<Playback>) -> Self {
        self.with_deck(Deck::Playing(playback.clone()))
    }

    fn with_deck(&self, deck: Deck) -> Self {
        let mut network = self.clone();
        network.deck = Some(deck);
        network
    }
}

impl Cassette {
    fn takes(&self) -> MutexGuard<'_, Vec<Take>> {
        self.takes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// False if it is too large, or the run had a socket or a stream, on which a server speaks when it likes.
    pub fn can_be_played(&self) -> bool {
        self.bytes.load(Ordering::Relaxed) <= MAX_BYTES && !self.has_stream.load(Ordering::Relaxed)
    }

    /// Whether the server still gives the same scripts, style sheets and first page. `broker` asks it again.
    pub async fn has_current_code(&self, broker: &Broker) -> bool {
        let mut code: Vec<(Request, u16, Bytes)> = Vec::new();
        for (index, Take { request, answer }) in self.takes().iter().enumerate() {
            let Some(Progress::Whole { head, body }) = answer.progress.last() else { continue };
            let is_html = |(name, value): &(String, String)| name == "content-type" && value.contains("html");
            let is_first_page = index == 0 && head.headers.iter().any(is_html);
            let is_code = is_first_page || matches!(request.destination, Destination::Script | Destination::Style);
            if is_code && is_read(request) && code.iter().all(|(known, ..)| known.url != request.url) {
                code.push((request.clone(), head.status, body.clone()));
            }
        }
        let is_current = async |(request, status, known): (Request, u16, Bytes)| {
            let last = broker.fetch_whole(request, CHECK_LIMIT).await.pop();
            matches!(last, Some(Progress::Whole { head, body }) if head.status == status && body == known)
        };
        join_all(code.into_iter().map(is_current)).await.into_iter().all(|is_current| is_current)
    }
}

fn is_read(request: &Request) -> bool {
    matches!(request.method.as_str(), "" | "GET" | "HEAD")
}

impl Playback {
    pub fn new(cassette: &Arc<Cassette>) -> Arc<Self> {
        let (next, waiting, may_go_live, is_live, departed) = Default::default();
        Arc::new(Self { cassette: cassette.clone(), next, waiting, may_go_live, is_live, departed })
    }

    /// Lets the run go on with the server once it has had the answer to every recorded write and navigation. That is
    /// sound only while nothing has reached the server since the recorded run.
    pub fn let_go_live(&self) {
        self.may_go_live.store(true, Ordering::Relaxed);
    }

    fn cue(&self, request: &Request) -> Cue {
        if self.is_live.load(Ordering::Relaxed) {
            return Cue::Send;
        }
        let (takes, next) = (self.cassette.takes(), self.next.load(Ordering::Relaxed));
        let is_same = |Take { request: known, .. }: &Take| {
            (&known.method, &known.url, &known.headers, &known.body, known.destination)
                == (&request.method, &request.url, &request.headers, &request.body, request.destination)
        };
        let left_no_trace = |take: &Take| is_read(&take.request) && take.request.destination != Destination::Document;
        let is_on_track = self.cassette.can_be_played() && !self.departed.load(Ordering::Relaxed);
        if is_on_track && takes.get(next).is_some_and(is_same) {
            self.next.store(next + 1, Ordering::Relaxed);
            Cue::Play(self.cassette.clone(), next, self.waiting.clone())
        } else if is_on_track
            && self.may_go_live.load(Ordering::Relaxed)
            && takes[next..].iter().all(left_no_trace)
            && Arc::strong_count(&self.waiting) == 1
        {
            self.is_live.store(true, Ordering::Relaxed);
            Cue::Send
        } else {
            self.departed.store(true, Ordering::Relaxed);
            Cue::Refuse
        }
    }
}

impl Deck {
    pub fn cue(&self, request: &Request) -> Cue {
        match self {
            Deck::Playing(playback) => playback.cue(request),
            Deck::Recording(cassette) if cassette.can_be_played() => {
                cassette.bytes.fetch_add(request.body.as_ref().map_or(0, Vec::len), Ordering::Relaxed);
                let mut takes = cassette.takes();
                takes.push(Take { request: request.clone(), answer: Answer::default() });
                Cue::Record(cassette.clone(), takes.len() - 1)
            }
            Deck::Recording(_) => Cue::Send,
        }
    }
}

impl Cue {
    /// `transfer` is what asks the server.
    pub async fn follow(self, transfer: impl Future<Output = ()>, context: &Context, reporter: &Reporter) {
        let began = Instant::now();
        match self {
            Cue::Send => transfer.await,
            Cue::Record(cassette, take) => TAKE.scope((cassette, take, began), transfer).await,
            Cue::Refuse => reporter.report(Progress::Failed(Failure::Other("it was not recorded".into()))).await,
            Cue::Play(cassette, take, _waiting) => {
                let complete = || Some(&cassette.takes()[take].answer).filter(|it| it.took.is_some()).cloned();
                let Answer { progress, cookies, took } = loop {
                    match complete() {
                        Some(answer) => break answer,
                        None => sleep(POLL).await,
                    }
                };
                // A slow answer changes what a page shows meanwhile.
                sleep_until(began + took.unwrap_or_default()).await;
                for (url, site, line) in cookies {
                    context.state().jar.store(&url, site, Reader::Server, &line);
                }
                for progress in progress {
                    reporter.report(progress).await;
                }
            }
        }
    }
}

pub(crate) fn note_progress(progress: &Progress) {
    let _ = TAKE.try_with(|(cassette, take, began)| {
        match progress {
            Progress::Whole { body, .. } => drop(cassette.bytes.fetch_add(body.len(), Ordering::Relaxed)),
            Progress::Opened(_) => cassette.has_stream.store(true, Ordering::Relaxed),
            _ => {}
        }
        if cassette.can_be_played() {
            let answer = &mut cassette.takes()[*take].answer;
            answer.progress.push(progress.clone());
            answer.took = progress.is_last().then(|| began.elapsed());
        }
    });
}

pub(crate) fn note_cookie(url: &Url, site: SiteContext, line: &str) {
    let _ = TAKE
        .try_with(|(cassette, take, _)| cassette.takes()[*take].answer.cookies.push((url.clone(), site, line.into())));
}
