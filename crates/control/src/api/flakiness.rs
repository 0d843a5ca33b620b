//! How often a journey's repeated runs disagree.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use surefoot_store::{DAY_MS, JourneyDay, Page};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::jobs::Counts;
use super::{Routes, Time, within};
use crate::http::{Caller, Json, PageQuery, Query, Result, page_of};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_flakiness))
}

#[derive(Default, Serialize, ToSchema)]
struct Flakiness {
    /// Its name.
    journey: String,
    title: String,
    #[serde(flatten)]
    all: Outcomes,
    /// Those with a run, the earliest first.
    days: Vec<Day>,
}

#[derive(Serialize, ToSchema)]
struct Day {
    /// In UTC.
    #[schema(format = Date)]
    day: String,
    #[serde(flatten)]
    outcomes: Outcomes,
}

#[derive(Default, Serialize, ToSchema)]
struct Outcomes {
    runs: i64,
    counts: Counts,
    /// Jobs whose runs had more than one verdict.
    flaky_jobs: i64,
    /// Of the repeated runs, the share whose verdict was not the commonest of their job.
    flakiness: f64,
    /// Runs in jobs with repeats.
    repeated: i64,
    #[serde(skip)]
    dissenting: i64,
}

impl Outcomes {
    fn add(&mut self, day: &JourneyDay) {
        self.counts.pass += day.passed;
        self.counts.fail += day.failed;
        self.counts.inconclusive += day.inconclusive;
        self.counts.blocked += day.blocked;
        self.runs += day.passed + day.failed + day.inconclusive + day.blocked;
        self.flaky_jobs += day.flaky_jobs;
        self.repeated += day.repeated;
        self.dissenting += day.dissenting;
        self.flakiness = self.dissenting as f64 / self.repeated.max(1) as f64;
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Filter {
    /// How many days to look back, counting today.
    #[param(minimum = 1, maximum = 366, default = 30)]
    days: Option<i64>,
    /// A journey's name.
    journey: Option<String>,
}

/// Each journey's verdicts by day, the most flaky first
#[utoipa::path(get, path = "/flakiness", params(Filter, PageQuery), responses((status = 200, body = Page<Flakiness>)))]
async fn list_flakiness(
    caller: Caller,
    Query(filter): Query<Filter>,
    Query(page): Query<PageQuery>,
) -> Result<Json<Page<Flakiness>>> {
    let first_day = surefoot_store::now() / DAY_MS + 1 - within("days", filter.days.unwrap_or(30), 1..=366)?;
    let days = caller.store().journey_days(caller.tenant(), filter.journey.as_deref(), first_day * DAY_MS).await?;
    page_of(by_journey(days), &page.paging()?).map(Json)
}

fn by_journey(days: Vec<JourneyDay>) -> Vec<Flakiness> {
    let mut journeys = BTreeMap::<_, Flakiness>::new();
    for day in days {
        // A journey stays one when its title changes.
        let journey = journeys.entry(day.journey_name.clone()).or_default();
        let date: String = Time::from(day.day * DAY_MS).0.chars().take_while(|c| *c != 'T').collect();
        if journey.days.last().is_none_or(|last| last.day != date) {
            journey.days.push(Day { day: date, outcomes: Outcomes::default() });
        }
        journey.days.last_mut().into_iter().for_each(|last| last.outcomes.add(&day));
        journey.all.add(&day);
        (journey.journey, journey.title) = (day.journey_name, day.title);
    }
    let mut journeys = Vec::from_iter(journeys.into_values());
    journeys.sort_by(|a, b| b.all.flakiness.total_cmp(&a.all.flakiness).then_with(|| a.title.cmp(&b.title)));
    journeys
}
