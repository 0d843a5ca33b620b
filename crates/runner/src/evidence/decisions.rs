//! Puts what policy decided into the bundle.

use surefoot_evidence::bundle::{Decision, What};
use surefoot_policy::{Dossier, Gate};

use super::Journal;

impl Journal {
    /// Takes in the gate's events since the last call.
    pub fn follow_gate(&mut self, gate: &Gate) {
        for (event, details) in gate.take_events().into_iter().filter(|(event, _)| !event.starts_with("run_")) {
            let said = ["what", "origin", "reason", "by"].into_iter().filter_map(|key| details[key].as_str());
            let summary = [event.replace('_', " ").as_str()].into_iter().chain(said).collect::<Vec<_>>().join(": ");
            self.add_to_step(What::Policy(Decision::new(&event, summary).with_detail(&details)));
        }
    }

    /// The last of the gate's events, and the kinds of request that the run made.
    pub fn close_gate(&mut self, gate: &Gate) {
        self.follow_gate(gate);
        let mut dossier = serde_json::to_value(gate.dossier()).unwrap_or_default();
        self.writer.redactor.redact_value(&mut dossier);
        self.writer.write(Dossier::FILE_NAME, dossier.to_string().as_bytes());
    }
}
