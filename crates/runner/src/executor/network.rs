//! The steps that control the network.

use surefoot_journey::{NetworkControl, Requests};

use super::Run;
use super::halt::{Halt, Outcome};
use crate::session::{Route, Treatment};

impl Run<'_> {
    pub(super) async fn control_network(&mut self, control: &NetworkControl) -> Outcome {
        let (Requests { method, url }, treatment) = match control {
            NetworkControl::Stub { requests, status, body } => {
                (requests, Treatment::Stub { status: *status, body: body.clone() })
            }
            NetworkControl::Fail(requests) => (requests, Treatment::Fail),
            NetworkControl::Delay { requests, by } => (requests, Treatment::Delay(by.as_micros() as u64)),
            NetworkControl::Restore(requests) => (requests, Treatment::Pass),
            NetworkControl::RestoreAll => return self.session.restore_network().await.map_err(Halt::from),
            NetworkControl::Offline(offline) => return self.session.set_offline(*offline).await.map_err(Halt::from),
        };
        self.session.add_route(Route { method: method.clone(), url: url.clone(), treatment });
        Ok(())
    }
}
