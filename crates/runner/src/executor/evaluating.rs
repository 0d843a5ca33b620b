//! `Evaluate`: a step's own script in the page.

use serde_json::Value;
use surefoot_journey::Evaluation;
use surefoot_policy::origin_of;
use surefoot_policy::tokens::Scope;
use surefoot_policy::vault::Sink;
use surefoot_protocol::{Command, Reply, ScriptState};
use url::Url;

use super::Run;
use super::finding::unexpected;
use super::halt::{Halt, Outcome};
use super::steps::Place;
use crate::session::Patience;

impl<'a> Run<'a> {
    pub(super) async fn evaluate(&mut self, step: &Evaluation, place: &Place<'a>) -> Outcome {
        self.custody.tokens.authorize(Scope::BrowserWrite, "the step")?;
        let tab = self.until(Patience::Expectation, async |run| run.current_tab().await).await?;
        let url = Url::parse(&tab.url).ok().filter(Url::has_host);
        let origin = origin_of(url.as_ref().unwrap_or(&self.options.base_url));
        let cargo = self.cargo_of(std::slice::from_ref(&step.source));
        self.take_out(&cargo.lineage).await;
        self.release(&cargo, Sink { origin: &origin, field: None }, &format!("the script at {origin}")).await?;
        let source = step.code(|name| self.variables.get(name)).map_err(Halt::Unset)?;
        let expected = step.expected.as_ref().map(|expected| self.fill(expected)).transpose()?;

        self.begin_action(place).await?;
        self.send(Command::StartScript { source }).await?;
        let result = self.until(Patience::Action, async |run| run.result_of_script().await).await?;
        if expected.is_some_and(|expected| !is_same(result.as_deref().unwrap_or("undefined"), &expected)) {
            let found = result.map_or("undefined".into(), |result| format!("\"{}\"", self.quote_answer(&result)));
            return Err(Halt::Failed(format!("the result is {found}")));
        }
        let Some(name) = &step.name else { return Ok(()) };
        self.keep(name, result.ok_or_else(|| Halt::Failed("the result is undefined".into()))?, origin).await
    }

    async fn result_of_script(&mut self) -> Outcome<Option<String>> {
        match self.send(Command::ScriptState).await? {
            Reply::Script(ScriptState::Gave(result)) => Ok(result),
            Reply::Script(ScriptState::Pending) => Err(Halt::Unmet("its promise has not settled".into())),
            Reply::Script(ScriptState::Threw(error)) => Err(Halt::Failed(format!("it threw {error}"))),
            Reply::Script(ScriptState::Unusable(reason)) => Err(Halt::Unknown(reason)),
            other => Err(unexpected(other)),
        }
    }
}

/// Lists and objects may be spaced and ordered differently.
fn is_same(result: &str, expected: &str) -> bool {
    let parsed = |text| serde_json::from_str::<Value>(text).ok().filter(|value| value.is_array() || value.is_object());
    result == expected || parsed(result).is_some_and(|result| Some(result) == parsed(expected))
}
