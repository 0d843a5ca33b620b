//! Carries out commands. Tabs and navigation are kept by the agent realm, in `browsing/commands.js`.

use surefoot_bindings::{Cx, FromJs, Json, Value};
use surefoot_dom::NodeId;
use surefoot_protocol::{Command, Reply};
use surefoot_style::Styles;

use crate::inspect;

pub(crate) struct Browser(pub Cx);

impl Browser {
    pub fn start(&self) {
        self.task::<Value>("start", &[]).unwrap_or_else(|| self.0.fatal("the first tab did not open"));
    }

    pub fn is_loading(&self) -> bool {
        self.task("isLoading", &[]).unwrap_or(false)
    }

    pub fn run_frame(&self) {
        self.task::<Value>("runFrame", &[]);
        for person in inspect::watched_people(&self.0) {
            if let Some(document) = self.task::<Option<NodeId>>("documentOf", &[person.into()]).flatten() {
                inspect::look_for_watched(&self.0.in_realm_of(document), document, person);
            }
        }
    }

    pub fn perform(&self, command: &Command) -> Reply {
        match command {
            Command::Navigate { url } => self.attempt("navigate", self.0.string(url)),
            Command::Traverse { delta } => self.attempt("traverse", (*delta).into()),
            Command::Reload => self.attempt("reload", Value::UNDEFINED),
            Command::SwitchTab { tab } => self.attempt("switchTab", (*tab).into()),
            Command::SetOffline { offline } => self.attempt("setOffline", u32::from(*offline).into()),
            Command::DelayTimers { ms } => self.attempt("delayTimers", (*ms).into()),
            Command::SwitchPerson { person } => {
                inspect::switch_person(&self.0, *person);
                self.attempt("switchPerson", (*person).into())
            }
            Command::Emulate { touch, mobile } => {
                self.0.state::<Styles>().touch = *touch;
                self.task::<Value>("emulate", &[(*touch).into(), (*mobile).into()]).map_or_else(failed, |_| Reply::Done)
            }
            Command::StartScript { source } => self.attempt("startScript", self.0.string(source)),
            Command::ScriptState => {
                self.task("scriptState", &[]).map_or_else(failed, |Json(state)| Reply::Script(state))
            }
            Command::CloseTab => self.attempt("closeTab", Value::UNDEFINED),
            Command::SaveStorage => self.task("saveStorage", &[]).map_or_else(failed, Reply::Text),
            Command::RestoreStorage { saved } => self.attempt("restoreStorage", self.0.string(saved)),
            #[cfg(debug_assertions)]
            Command::Attempt(attempts) => Reply::Text(crate::process::attempt(attempts)),
            Command::ListTabs => {
                self.task("listTabs", &[]).map_or_else(failed, |Json((tabs, current))| Reply::Tabs { tabs, current })
            }
            _ => self.document().map_or_else(
                || Reply::Refused("no tab is open".into()),
                |document| self.in_document(document, command),
            ),
        }
    }

    fn in_document(&self, document: NodeId, command: &Command) -> Reply {
        let cx = self.0.in_realm_of(document);
        let reply = cx.run_task(|| {
            Ok(match command {
                Command::Evaluate { source } => {
                    match cx.call_module("scripting/classic.js", "evaluateToJson", &[cx.string(source)]) {
                        Ok(json) => Reply::Text(String::from_js(&cx, &json)?),
                        Err(error) => Reply::Refused(cx.realm.describe(&error.into_value(&cx))),
                    }
                }
                _ => inspect::handle(&cx, document, command),
            })
        });
        reply.unwrap_or_else(failed)
    }

    fn document(&self) -> Option<NodeId> {
        self.task("currentDocument", &[]).flatten()
    }

    fn attempt(&self, name: &str, argument: Value) -> Reply {
        self.task(name, &[argument])
            .map_or_else(failed, |refusal: Option<String>| refusal.map_or(Reply::Done, Reply::Refused))
    }

    /// None if it threw, which has then been reported.
    fn task<T: FromJs>(&self, name: &str, arguments: &[Value]) -> Option<T> {
        self.0.run_task(|| T::from_js(&self.0, &self.0.call_module("browsing/commands.js", name, arguments)?))
    }
}

fn failed() -> Reply {
    Reply::Invalid("the engine threw an exception while it carried out the command".into())
}
