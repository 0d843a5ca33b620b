//! Where the executor meets the run's gate.

use surefoot_policy::contract::Captcha;
use surefoot_policy::{Denial, Layer, Stop};
use surefoot_protocol::{Element, Snapshot};

use super::halt::{Halt, Outcome};
use super::{Run, captcha};
use crate::Verdict;
use crate::session::SessionError;

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        SessionError::Policy(stop).into()
    }
}

impl Run<'_> {
    /// At the end of a step: waits for what is held, and logs the gate's notes. A stop outranks the step's own outcome,
    /// which may only be the page's reaction to a refused request.
    pub(super) async fn heed_gate(&mut self, outcome: Outcome) -> Outcome {
        // What the step has just sent, such as a message on a socket, gets to the gate first.
        tokio::task::yield_now().await;
        let heeded = self.session.heed_gate().await;
        self.recorder.journal.follow_gate(self.session.gate());
        for note in self.session.gate().take_notes() {
            self.recorder.log(&note.text);
            if note.warns {
                self.recorder.warn(&note.text);
            }
        }
        match (outcome, heeded) {
            (Err(halt), _) if halt.ended_the_page() || halt.verdict() == Verdict::Blocked => Err(halt),
            (_, Err(stop)) => Err(stop.into()),
            (outcome, Ok(_)) => outcome,
        }
    }

    /// Stops the run by a rule of the executor's own.
    pub(super) fn refuse(&self, rule: &str, what: &str, reason: &str) -> Halt {
        self.session.gate().block(Denial::new(Layer::Executor, rule, what, reason)).into()
    }

    /// Before a step works an element.
    pub(super) fn shun_captcha(&self, element: &Element) -> Outcome {
        if captcha::is_challenge(&element.role, &element.name) { self.stop_for_a_person(&element.name) } else { Ok(()) }
    }

    /// Under a contract, the sight of a CAPTCHA is enough. Without one, a journey may look at it and pass.
    pub(super) fn watches_for_captchas(&self) -> bool {
        self.session.gate().policy().bindings().iter().any(|it| it.contract.has_rules()) && !self.ignores_captchas()
    }

    pub(super) fn watch_for_captcha(&self, snapshot: &Snapshot) -> Outcome {
        let contracts = self.session.gate().policy().bindings().iter().filter(|it| it.contract.has_rules());
        for binding in contracts.filter(|_| !self.tearing_down && !self.ignores_captchas()) {
            let Some(name) = captcha::challenge_in(snapshot) else { break };
            self.session.gate().enforce(binding, needs_a_person(name))?;
        }
        Ok(())
    }

    /// A failure in front of a CAPTCHA says nothing about the app.
    pub(super) fn blame_captcha(&self, halt: &Halt, snapshot: Option<&Snapshot>) -> Option<Halt> {
        let name = snapshot.filter(|_| halt.verdict() == Verdict::Fail).and_then(captcha::challenge_in)?;
        self.stop_for_a_person(name).err()
    }

    fn stop_for_a_person(&self, name: &str) -> Outcome {
        if self.ignores_captchas() { Ok(()) } else { Err(self.session.gate().block(needs_a_person(name)).into()) }
    }

    fn ignores_captchas(&self) -> bool {
        self.session.gate().policy().contracts().filter_map(|it| it.captcha).max() == Some(Captcha::Ignore)
    }
}

fn needs_a_person(name: &str) -> Denial {
    Denial::new(
        Layer::Executor,
        "captcha",
        "the run",
        format!("the page shows a CAPTCHA, \"{name}\", which needs a person"),
    )
}
