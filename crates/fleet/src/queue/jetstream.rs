//! A work-queue stream with one durable pull consumer, whose wait for an acknowledgement is the lease.
//! It uses nothing newer than NATS 2.9.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use async_nats::connection::State;
use async_nats::jetstream::consumer::{AckPolicy, PullConsumer, pull};
use async_nats::jetstream::message::PublishMessage;
use async_nats::jetstream::stream::{self, RetentionPolicy};
use async_nats::jetstream::{AckKind, Context, Message};
use async_nats::{Client, ConnectOptions, ServerAddr};
use futures_util::StreamExt;
use percent_encoding::percent_decode_str;
use surefoot_store::Ticket;
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

use crate::{Error, Result};

pub(super) const PATIENCE: Duration = Duration::from_secs(2);
const LONGEST_PULL: Duration = Duration::from_secs(3);
const PAUSE: Duration = Duration::from_millis(500);
const MOST_WORKERS: i64 = 100_000;

pub(super) struct JetStream {
    client: Client,
    context: Context,
    /// Of the stream, and the start of its subjects.
    name: String,
    lease: Duration,
    consumer: PullConsumer,
}

fn failed(error: impl Display) -> Error {
    Error::Unavailable(format!("the queue failed: {error}"))
}

impl JetStream {
    /// `addresses` are split at commas. The first may hold a user and a password, or a token.
    pub async fn connect(addresses: &str, name: String, lease: Duration) -> Result<Self> {
        let parse = |address: &str| address.trim().parse::<ServerAddr>().ok().filter(|_| address.contains("://"));
        let servers = addresses.split(',').map(parse).collect::<Option<Vec<_>>>();
        let servers = servers.ok_or(Error::Invalid("the queue's address must start with nats:// or tls://".into()))?;
        let decode = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let options = match (servers[0].username().map(decode), servers[0].password().map(decode)) {
            (Some(user), Some(password)) => ConnectOptions::with_user_and_password(user, password),
            (Some(token), None) => ConnectOptions::with_token(token),
            _ => ConnectOptions::new(),
        };
        let options = options.name("surefoot").ping_interval(lease / 3).max_reconnects(None);
        let options = options.reconnect_delay_callback(|tries| PAUSE.min(Duration::from_millis(50) * tries as u32));
        let client = options.connect(servers).await.map_err(failed)?;
        let context = async_nats::jetstream::new(client.clone());
        let consumer = declare(&context, &name, lease).await;
        let consumer = consumer.map_err(|error| failed(format!("{error}. Does NATS run with --jetstream?")))?;
        Ok(Self { client, context, name, lease, consumer })
    }

    pub fn check_ready(&self) -> Result<()> {
        (self.client.connection_state() == State::Connected).then_some(()).ok_or_else(|| failed("it is not connected"))
    }

    /// NATS may have come back without its files.
    async fn mend(&self) {
        if self.check_ready().is_ok() {
            let _ = declare(&self.context, &self.name, self.lease).await;
        }
    }

    pub async fn publish(&self, tickets: &[Ticket]) -> Result<()> {
        self.check_ready()?;
        let send = async {
            let mut receipts = Vec::new();
            for ticket in tickets {
                let message = PublishMessage::build().message_id(format!("{}.{}", ticket.run, ticket.attempt));
                let message = message.payload(serde_json::to_vec(ticket).map_err(failed)?.into());
                receipts.push(self.context.send_publish(format!("{}.runs", self.name), message).await.map_err(failed)?);
            }
            for receipt in receipts {
                receipt.await.map_err(failed)?;
            }
            Ok(())
        };
        let sent = timeout(PATIENCE, send).await.unwrap_or_else(|_| Err(failed("it does not answer")));
        if sent.is_err() {
            self.mend().await;
        }
        sent
    }

    pub async fn next(&self) -> (Ticket, Message) {
        loop {
            let pull = async {
                self.check_ready()?;
                let batch = self.consumer.batch().max_messages(1).expires(LONGEST_PULL).messages();
                batch.await.map_err(failed)?.next().await.transpose().map_err(failed)
            };
            match timeout(LONGEST_PULL + PATIENCE, pull).await {
                Ok(Ok(Some(message))) => match serde_json::from_slice(&message.payload) {
                    Ok(ticket) => return (ticket, message),
                    Err(_) => drop(message.ack_with(AckKind::Term).await),
                },
                Ok(Ok(None)) => {}
                Ok(Err(_)) | Err(_) => {
                    sleep(PAUSE).await;
                    self.mend().await;
                }
            }
        }
    }

    pub async fn wake_dispatcher(&self) {
        if self.check_ready().is_ok() {
            let _ = timeout(PATIENCE, self.client.publish(format!("{}.wake", self.name), "".into())).await;
        }
    }

    /// Of several servers, one is woken.
    pub async fn forward_wakings(&self, wanted: Arc<Notify>) {
        if let Ok(mut wakings) = self.client.queue_subscribe(format!("{}.wake", self.name), "servers".into()).await {
            tokio::spawn(async move {
                while wakings.next().await.is_some() {
                    wanted.notify_one();
                }
            });
        }
    }

    pub async fn flush(&self) {
        let _ = timeout(PATIENCE, self.client.flush()).await;
    }
}

/// An operator's changes to the stream, such as more replicas, stay.
async fn declare(context: &Context, name: &str, lease: Duration) -> Result<PullConsumer, async_nats::Error> {
    let stream = stream::Config {
        name: name.into(),
        subjects: vec![format!("{name}.runs")],
        retention: RetentionPolicy::WorkQueue,
        ..Default::default()
    };
    let consumer = pull::Config {
        durable_name: Some("workers".into()),
        ack_policy: AckPolicy::Explicit,
        ack_wait: lease,
        max_ack_pending: -1,
        max_waiting: MOST_WORKERS,
        ..Default::default()
    };
    let stream = context.get_or_create_stream(stream).await?;
    let found = stream.get_or_create_consumer("workers", consumer.clone()).await?;
    Ok(if found.cached_info().config.ack_wait == lease { found } else { stream.create_consumer(consumer).await? })
}
