//! `Run`: a script on this machine, where the configuration allows it.

use std::time::Duration;

use serde_json::json;
use surefoot_journey::Program;
use surefoot_journey::variables::UNIQUE;
use surefoot_policy::tokens::Scope;
use surefoot_policy::vault::Sink;
use surefoot_policy::{Denial, Layer, origin_of};

use super::Run;
use super::halt::{Halt, Outcome};
use super::steps::Place;
use crate::scripts::{self, Launch};
use crate::session::Patience;

/// The least real time that a script gets.
const TIME_LIMIT: Duration = Duration::from_secs(60);
/// Stands for an origin. No secret that is bound to one goes here.
const DESTINATION: &str = "this machine";

impl<'a> Run<'a> {
    pub(super) async fn run_program(&mut self, step: &Program, place: &Place<'a>) -> Outcome {
        let what = format!("the script {}", step.file);
        let Some(file) = self.options.scripts.admit(&place.journey.folder().join(&step.file)) else {
            let reason = "only the command line starts a script, and only one that `scripts` in surefoot.toml lists";
            return Err(self.refuse("scripts", &what, reason));
        };
        let gate = self.session.gate().clone();
        for binding in gate.policy().bindings() {
            let rule = match binding.contract.read_only {
                Some(true) => "read_only",
                _ if binding.contract.is_production() => "environment",
                _ => continue,
            };
            gate.enforce(binding, Denial::new(Layer::Executor, rule, &what, "it could write anything"))?;
        }
        self.custody.tokens.authorize(Scope::BrowserWrite, &what)?;
        self.settle_before_going_around().await?;
        let cargo = self.cargo_of(&step.arguments);
        self.take_out(&cargo.lineage).await;
        self.release(&cargo, Sink { origin: DESTINATION, field: None }, &what).await?;
        let arguments = self.fill(step)?.arguments;

        self.begin_action(place).await?;
        gate.audit("script_run", json!({ "file": file.to_string_lossy(), "step": self.recorder.open_step() }));
        let variables = [
            ("SUREFOOT_BASE_URL", self.options.base_url.as_str().trim_end_matches('/').to_owned()),
            ("SUREFOOT_UNIQUE", self.variables.get(UNIQUE).unwrap_or_default()),
        ];
        let launch =
            Launch { file: &file, arguments: &arguments, folder: place.journey.folder(), variables: &variables };
        let ended = gate.unless_stopped(scripts::run(launch, self.timeout.max(TIME_LIMIT))).await?;
        let ended = ended.map_err(Halt::Unknown)?;
        if !ended.status.success() {
            let said = Some(self.quote_answer(&ended.last_words())).filter(|said| !said.is_empty());
            let said = said.map(|said| format!(": {said}")).unwrap_or_default();
            return Err(Halt::Failed(format!("it ended with {}{said}", ended.status)));
        }
        match &step.name {
            Some(_) if ended.output.trim().is_empty() => Err(Halt::Failed("it printed nothing".into())),
            Some(name) => self.keep(name, ended.output.trim().into(), origin_of(&self.options.base_url)).await,
            None => Ok(()),
        }
    }

    /// A step that goes around the page must not overtake the page's writes. A teardown is owed whatever state it is in.
    pub(super) async fn settle_before_going_around(&mut self) -> Outcome {
        let settled = self.settle(self.session.deadline(self.timeout), Patience::Expectation).await;
        if self.tearing_down { Ok(()) } else { settled }
    }
}
