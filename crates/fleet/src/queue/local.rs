//! The queue of a server that works alone.

use std::collections::VecDeque;
use std::sync::Mutex;

use surefoot_store::Ticket;
use tokio::sync::Notify;

use crate::lock;

#[derive(Default)]
pub(super) struct Local {
    tickets: Mutex<VecDeque<Ticket>>,
    added: Notify,
}

impl Local {
    pub fn push(&self, ticket: Ticket) {
        let mut tickets = lock(&self.tickets);
        if !tickets.contains(&ticket) {
            tickets.push_back(ticket);
            self.added.notify_one();
        }
    }

    pub async fn pop(&self) -> Ticket {
        loop {
            if let Some(ticket) = lock(&self.tickets).pop_front() {
                return ticket;
            }
            self.added.notified().await;
        }
    }
}
