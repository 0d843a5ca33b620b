//! What a journey's text means: its mistakes, its graph, and its steps, assertions and recovery rules.

use serde::Serialize;
use surefoot_evidence::bundle;
use surefoot_journey::api::Api;
use surefoot_journey::graph::Graph;
use surefoot_journey::variables::{secret_name, secret_variables};
use surefoot_journey::{Intent, Journey, Section};
use surefoot_store::Page;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use super::journeys::{Which, stored};
use super::source::JourneySource;
use crate::http::{Caller, Json, Mistake, PageQuery, Path, Problem, Query, Result, page_of};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(validate_journey))
        .routes(routes!(compile_journey))
        .routes(routes!(list_steps))
        .routes(routes!(list_assertions))
        .routes(routes!(list_recoveries))
}

#[derive(Default, Serialize, ToSchema)]
struct Validation {
    valid: bool,
    mistakes: Vec<Mistake>,
    title: Option<String>,
    /// `nodes` and `edges`, as a run's bundle has them.
    #[schema(value_type = Option<Object>)]
    graph: Option<bundle::Graph>,
    /// It has a goal that no lock file solves.
    needs_planner: bool,
}

#[derive(Serialize, ToSchema)]
struct Compilation {
    title: String,
    tags: Vec<String>,
    /// `nodes` and `edges`, as a run's bundle has them.
    #[schema(value_type = Object)]
    graph: bundle::Graph,
    steps: Vec<Step>,
    assertions: Vec<Step>,
    recovery_rules: Vec<Step>,
    /// The names of those that it uses.
    secrets: Vec<String>,
    needs_planner: bool,
}

#[derive(Serialize, ToSchema)]
struct Step {
    /// From 1, in file order.
    number: u32,
    line: usize,
    text: String,
    /// `setup`, `main`, `teardown`, `always` or `recovery`.
    #[schema(value_type = String)]
    section: Section,
    /// The heading that it stands under.
    checkpoint: Option<String>,
}

type Test = fn(&surefoot_journey::Step) -> bool;

fn is_recovery(step: &surefoot_journey::Step) -> bool {
    step.section == Section::Recovery
}

fn is_assertion(step: &surefoot_journey::Step) -> bool {
    match step.intent.core() {
        _ if is_recovery(step) => false,
        Intent::Expect(_) | Intent::Api(Api::Expect { .. }) => true,
        Intent::Mail(mail) => mail.is_expectation(),
        Intent::Goal(goal) => goal.only_looks(),
        _ => step.section == Section::Always,
    }
}

fn steps(journey: &Journey, test: Test) -> Vec<Step> {
    let shown = |step: &surefoot_journey::Step| {
        let (text, checkpoint) = (step.text.clone(), step.checkpoint.clone());
        Step { number: step.number, line: step.line, text, section: step.section, checkpoint }
    };
    journey.steps.iter().filter(|step| test(step)).map(shown).collect()
}

/// Without the compiled steps, which are private and hold the server's paths.
fn graph_of(journey: &Journey) -> Result<bundle::Graph> {
    let mut graph = Graph::new(journey);
    graph.nodes.iter_mut().for_each(|node| node.step = None);
    serde_json::to_value(graph).and_then(serde_json::from_value).map_err(Problem::internal)
}

/// Find a journey's mistakes, and draw its graph
///
/// Nothing is stored, and a journey with mistakes is answered with 200 too.
#[utoipa::path(post, path = "/journeys/validate", request_body = JourneySource, responses((status = 200, body = Validation)))]
async fn validate_journey(caller: Caller, Json(source): Json<JourneySource>) -> Result<Json<Validation>> {
    Ok(Json(match source.compile(&caller).await {
        Ok(journey) => {
            let (graph, needs_planner) = (Some(graph_of(&journey)?), journey.needs_planner());
            Validation { valid: true, mistakes: Vec::new(), title: Some(journey.title), graph, needs_planner }
        }
        Err(problem) => Validation { mistakes: problem.into_mistakes()?, ..Validation::default() },
    }))
}

/// Compile a journey, without storing it
#[utoipa::path(post, path = "/journeys/compile", request_body = JourneySource, responses((status = 200, body = Compilation)))]
async fn compile_journey(caller: Caller, Json(source): Json<JourneySource>) -> Result<Json<Compilation>> {
    let journey = source.compile(&caller).await?;
    let mut secrets: Vec<_> =
        secret_variables(&journey).iter().filter_map(|it| secret_name(it)).map(str::to_owned).collect();
    secrets.sort();
    secrets.dedup();
    Ok(Json(Compilation {
        graph: graph_of(&journey)?,
        steps: steps(&journey, |_| true),
        assertions: steps(&journey, is_assertion),
        recovery_rules: steps(&journey, is_recovery),
        secrets,
        needs_planner: journey.needs_planner(),
        tags: journey.settings.tags,
        title: journey.title,
    }))
}

async fn list(caller: &Caller, id: &str, which: Which, page: PageQuery, test: Test) -> Result<Json<Page<Step>>> {
    let (journey, draft) = stored(caller, id, which.version).await?;
    let journey = JourneySource::plain(Some(journey.name), draft.text, draft.files).compile(caller).await?;
    page_of(steps(&journey, test), &page.paging()?).map(Json)
}

/// List a journey's steps
#[utoipa::path(get, path = "/journeys/{id}/steps", params(Which, PageQuery), responses((status = 200, body = Page<Step>)))]
async fn list_steps(
    caller: Caller,
    Path(id): Path<String>,
    Query(which): Query<Which>,
    Query(page): Query<PageQuery>,
) -> Result<Json<Page<Step>>> {
    list(&caller, &id, which, page, |_| true).await
}

/// List a journey's expectations and invariants
#[utoipa::path(get, path = "/journeys/{id}/assertions", params(Which, PageQuery), responses((status = 200, body = Page<Step>)))]
async fn list_assertions(
    caller: Caller,
    Path(id): Path<String>,
    Query(which): Query<Which>,
    Query(page): Query<PageQuery>,
) -> Result<Json<Page<Step>>> {
    list(&caller, &id, which, page, is_assertion).await
}

/// List a journey's own recovery rules
#[utoipa::path(get, path = "/journeys/{id}/recovery-rules", params(Which, PageQuery), responses((status = 200, body = Page<Step>)))]
async fn list_recoveries(
    caller: Caller,
    Path(id): Path<String>,
    Query(which): Query<Which>,
    Query(page): Query<PageQuery>,
) -> Result<Json<Page<Step>>> {
    list(&caller, &id, which, page, is_recovery).await
}
