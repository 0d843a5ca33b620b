//! Carries tickets from the dispatcher to workers. It may lose or repeat one: the database decides what each is worth.

mod jetstream;
mod local;

use std::sync::Arc;
use std::time::Duration;

use async_nats::jetstream::{AckKind, Message};
use surefoot_store::Ticket;
use tokio::sync::Notify;

use self::jetstream::JetStream;
use self::local::Local;
use crate::Result;

pub(crate) struct Queue {
    carrier: Carrier,
    /// There may be something to dispatch.
    wanted: Arc<Notify>,
}

enum Carrier {
    Local(Arc<Local>),
    JetStream(Box<JetStream>),
}

/// A ticket on lease. One that is dropped comes again when the lease ends.
pub(crate) struct Delivery {
    pub ticket: Ticket,
    origin: Origin,
}

enum Origin {
    Local(Arc<Local>),
    JetStream(Box<Message>),
}

impl Queue {
    /// Without an address, it serves only this process.
    pub async fn connect(address: Option<&str>, stream: String, lease: Duration) -> Result<Self> {
        let carrier = match address {
            Some(address) => Carrier::JetStream(JetStream::connect(address, stream, lease).await?.into()),
            None => Carrier::Local(Arc::default()),
        };
        Ok(Self { carrier, wanted: Arc::default() })
    }

    pub fn is_shared(&self) -> bool {
        matches!(self.carrier, Carrier::JetStream(_))
    }

    pub fn check_ready(&self) -> Result<()> {
        match &self.carrier {
            Carrier::Local(_) => Ok(()),
            Carrier::JetStream(stream) => stream.check_ready(),
        }
    }

    /// A ticket that is in the queue already is not added.
    pub async fn publish(&self, tickets: Vec<Ticket>) -> Result<()> {
        match &self.carrier {
            Carrier::Local(local) => tickets.into_iter().for_each(|ticket| local.push(ticket)),
            Carrier::JetStream(stream) => stream.publish(&tickets).await?,
        }
        Ok(())
    }

    /// Waits through any outage.
    pub async fn next(&self) -> Delivery {
        match &self.carrier {
            Carrier::Local(local) => Delivery { ticket: local.pop().await, origin: Origin::Local(local.clone()) },
            Carrier::JetStream(stream) => {
                let (ticket, message) = stream.next().await;
                Delivery { ticket, origin: Origin::JetStream(message.into()) }
            }
        }
    }

    /// Only saves time, since the dispatcher also looks by itself.
    pub async fn wake_dispatcher(&self) {
        match &self.carrier {
            Carrier::Local(_) => self.wanted.notify_one(),
            Carrier::JetStream(stream) => stream.wake_dispatcher().await,
        }
    }

    pub async fn wakings(&self) -> Arc<Notify> {
        if let Carrier::JetStream(stream) = &self.carrier {
            stream.forward_wakings(self.wanted.clone()).await;
        }
        self.wanted.clone()
    }

    pub async fn flush(&self) {
        if let Carrier::JetStream(stream) = &self.carrier {
            stream.flush().await;
        }
    }
}

impl Delivery {
    pub async fn extend(&self) {
        self.answer(AckKind::Progress).await;
    }

    pub async fn settle(self) {
        self.answer(AckKind::Ack).await;
    }

    pub async fn give_back(self, delay: Duration) {
        self.answer(AckKind::Nak(Some(delay))).await;
        if let Origin::Local(local) = self.origin {
            tokio::spawn(async move {
                tokio::time::sleep(delay).await;
                local.push(self.ticket);
            });
        }
    }

    /// An answer that is lost only brings the ticket again.
    async fn answer(&self, kind: AckKind) {
        if let Origin::JetStream(message) = &self.origin {
            let _ = tokio::time::timeout(jetstream::PATIENCE, message.ack_with(kind)).await;
        }
    }
}
