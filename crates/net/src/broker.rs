//! One run's broker, and the transfers that it carries out.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use bytes::Bytes;
use reqwest::Client;
use surefoot_policy::Gate;
use surefoot_protocol::{Destination, Request, RequestId, ResponseHead, SocketCommand, SocketMessage};
use tokio::sync::{Semaphore, mpsc};
use tokio::task::AbortHandle;
use tokio::time::Instant;

use crate::acknowledging::KeptConnections;
use crate::cache::Cache;
use crate::cookies::{Jar, Reader, SiteContext};
use crate::cors::Preflights;
use crate::{Failure, Network, cassette, fetch, headers, socket};

/// Messages that may wait to go out on one socket.
const MAX_QUEUED_MESSAGES: usize = 65_536;

/// After any `Redirected`, a transfer reports `Whole`, or `Opened` and then the parts of a stream or socket.
/// `Failed` ends it at any point.
#[derive(Debug, Clone, PartialEq)]
pub enum Progress {
    /// The hop so far answered `status`; the next is `method` and `url`.
    Redirected {
        status: u16,
        method: String,
        url: String,
    },
    /// A finite response comes in one piece, so that a run does not depend on how it was cut up on the way.
    Whole {
        head: ResponseHead,
        body: Bytes,
    },
    Opened(ResponseHead),
    Data(Vec<u8>),
    End,
    Message(SocketMessage),
    Closed {
        code: u16,
        reason: String,
        clean: bool,
    },
    Failed(Failure),
}

impl Progress {
    pub fn is_last(&self) -> bool {
        matches!(self, Self::Whole { .. } | Self::End | Self::Closed { .. } | Self::Failed(_))
    }
}

/// A request under way. Dropping it cancels the request.
pub struct Transfer {
    task: AbortHandle,
    outbox: Option<mpsc::Sender<SocketCommand>>,
}

impl Transfer {
    /// Says whether this is a socket that took the command.
    pub fn send(&self, command: SocketCommand) -> bool {
        self.outbox.as_ref().is_some_and(|outbox| outbox.try_send(command).is_ok())
    }
}

impl Drop for Transfer {
    fn drop(&mut self) {
        self.task.abort();
    }
}

/// Holds one person's cookies, cache and connections. Neither people nor runs share any of them.
#[derive(Clone)]
pub struct Broker(Arc<Context>);

pub(crate) struct Context {
    pub network: Network,
    clients: [OnceLock<Result<Client, Failure>>; 2],
    pub gate: Gate,
    pub user_agent: String,
    pub accept_language: String,
    pub sockets: Semaphore,
    pub kept: KeptConnections,
    state: Mutex<State>,
}

#[derive(Default)]
pub(crate) struct State {
    pub jar: Jar,
    pub cache: Cache,
    pub preflights: Preflights,
    pub servers: HashMap<String, Server>,
}

pub(crate) struct Server {
    pub connections: Arc<Semaphore>,
    pub has_answered: bool,
}

impl Context {
    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn client(&self, http2: bool) -> Result<&Client, Failure> {
        self.clients[usize::from(http2)]
            .get_or_init(|| self.network.client(http2, &self.gate))
            .as_ref()
            .map_err(Failure::clone)
    }
}

/// Where a transfer sends its progress.
pub(crate) struct Reporter {
    id: RequestId,
    sink: mpsc::Sender<(RequestId, Progress)>,
}

impl Reporter {
    pub async fn report(&self, progress: Progress) {
        cassette::note_progress(&progress);
        // With nobody listening, the transfer is about to be cancelled.
        let _ = self.sink.send((self.id, progress)).await;
    }
}

impl Broker {
    pub fn new(network: &Network, gate: impl Into<Gate>, user_agent: &str, locale: &str) -> Self {
        Self(Arc::new(Context {
            network: network.clone(),
            clients: Default::default(),
            gate: gate.into(),
            user_agent: user_agent.to_owned(),
            accept_language: headers::accept_language(locale),
            kept: KeptConnections::default(),
            sockets: Semaphore::new(socket::MAX_OPEN),
            state: Mutex::default(),
        }))
    }

    /// One for another person in the same run, which shares only the gate.
    pub fn another(&self) -> Self {
        let Context { network, gate, user_agent, accept_language, .. } = &*self.0;
        Self(Arc::new(Context {
            network: network.clone(),
            clients: Default::default(),
            gate: gate.clone(),
            user_agent: user_agent.clone(),
            accept_language: accept_language.clone(),
            kept: KeptConnections::default(),
            sockets: Semaphore::new(socket::MAX_OPEN),
            state: Mutex::default(),
        }))
    }

    /// Sends the request no sooner than `leaves`, and reports on it to `sink`.
    pub fn start(&self, request: Request, leaves: Instant, sink: mpsc::Sender<(RequestId, Progress)>) -> Transfer {
        let (context, reporter) = (self.0.clone(), Reporter { id: request.id, sink });
        let (outbox, commands) =
            (request.destination == Destination::WebSocket).then(|| mpsc::channel(MAX_QUEUED_MESSAGES)).unzip();
        let cue = context.network.deck.as_ref().map(|deck| deck.cue(&request)).unwrap_or_default();
        let task = tokio::spawn(async move {
            if leaves > Instant::now() {
                tokio::time::sleep_until(leaves).await;
            }
            let transfer = async {
                let outcome = match commands {
                    Some(commands) => socket::run(&context, request, commands, &reporter).await,
                    None => fetch::run(&context, request, &reporter).await,
                };
                if let Err(failure) = outcome {
                    reporter.report(Progress::Failed(failure)).await;
                }
            };
            cue.follow(transfer, &context, &reporter).await;
        });
        Transfer { task: task.abort_handle(), outbox }
    }

    /// All the progress of a request, from start to end, for a caller that can do nothing meanwhile.
    pub async fn fetch_whole(&self, request: Request, limit: Duration) -> Vec<Progress> {
        let (sink, mut source) = mpsc::channel(1);
        let (began, held) = (Instant::now(), self.0.gate.time_held());
        let deadline = || began + limit + (self.0.gate.time_held() - held);
        let _transfer = self.start(request, Instant::now(), sink);
        let (mut all, mut bytes) = (Vec::new(), 0);
        while !all.last().is_some_and(Progress::is_last) {
            let progress = match tokio::time::timeout_at(deadline(), source.recv()).await {
                Ok(Some((_, progress))) => progress,
                Err(_) if deadline() > Instant::now() => continue,
                _ => Progress::Failed(Failure::Other(format!("no complete answer came in {} s", limit.as_secs()))),
            };
            if let Progress::Data(data) = &progress {
                bytes += data.len();
            }
            let too_large = bytes > crate::body::MAX_BODY_BYTES;
            all.push(if too_large {
                Progress::Failed(Failure::TooLarge(crate::body::MAX_BODY_BYTES))
            } else {
                progress
            });
        }
        all
    }

    /// Whether a request from the same site to `url` would carry a cookie.
    pub fn has_cookies_for(&self, url: &str) -> bool {
        let line = |url: url::Url| self.0.state().jar.line(&url, SiteContext::SameSite, Reader::Server);
        url::Url::parse(url).is_ok_and(|url| !line(url).is_empty())
    }

    pub fn cookies(&self) -> Jar {
        self.0.state().jar.clone()
    }

    pub fn set_cookies(&self, jar: Jar) {
        self.0.state().jar = jar;
    }

    /// Shows each cookie's name and value, and whether it is `HttpOnly`, so that evidence can leave them out.
    pub fn each_cookie(&self, mut visit: impl FnMut(&str, &str, bool)) {
        self.0.state().jar.contents().for_each(|(name, value, http_only)| visit(name, value, http_only));
    }

    pub fn forget_cookies(&self) {
        self.0.state().jar = Jar::default();
    }

    /// `document.cookie` for a document at `url`, in a tab at `top_url`.
    pub fn read_cookies(&self, url: &str, top_url: &str) -> String {
        self.0.state().jar.read_for_script(url, top_url)
    }

    pub fn write_cookie(&self, url: &str, top_url: &str, cookie: &str) {
        self.0.state().jar.write_for_script(url, top_url, cookie);
    }
}
