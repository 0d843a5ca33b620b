//! One client's connection, which passes its calls to the desk.

use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, PoisonError};

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, Implementation, ListToolsResult, PaginatedRequestParams,
    ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use tokio::sync::{mpsc, oneshot};

use crate::answer::Answer;
use crate::desk::Errand;
use crate::tools::{self, Call};

#[derive(Clone)]
pub struct Handler {
    desk: mpsc::Sender<Errand>,
    /// The run that this connection opened last.
    latest: Arc<Mutex<Option<String>>>,
}

impl Handler {
    pub fn new(desk: mpsc::Sender<Errand>) -> Self {
        Self { desk, latest: Arc::default() }
    }

    /// The run that a call is for, and the one that it takes the place of.
    fn runs(&self, call: &Call, named: Option<String>) -> (Option<String>, Option<String>) {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if !matches!(call, Call::Open { .. }) {
            return (named.or_else(|| latest.clone()), None);
        }
        let name = format!("{:016x}", RandomState::new().hash_one(()));
        (Some(name.clone()), latest.replace(name))
    }

    async fn answer(&self, request: CallToolRequestParams) -> Result<Answer, String> {
        let (call, named) = Call::read(&request.name, request.arguments.unwrap_or_default())?;
        let ((run, replaces), (reply, answer)) = (self.runs(&call, named), oneshot::channel());
        let ended = "the run ended before it could answer";
        self.desk.send(Errand { call, run, replaces, reply }).await.map_err(|_| ended)?;
        Ok(answer.await.map_err(|_| ended)?)
    }
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("surefoot", env!("CARGO_PKG_VERSION")))
            .with_instructions(tools::INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(tools::all()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        if tools::all().iter().all(|tool| tool.name != request.name) {
            return Err(ErrorData::invalid_params(format!("there is no tool called {:?}", request.name), None));
        }
        // Dropping the wait tells the run to take no further step of this call.
        let answer = context.ct.run_until_cancelled(self.answer(request)).await;
        let answer = answer.unwrap_or(Err("the call was cancelled".into())).unwrap_or_else(Answer::error);
        Ok(CallToolResult::from(answer).into())
    }
}
