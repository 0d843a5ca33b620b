//! Shows an early verdict, and what the whole run makes of it.

use std::time::Duration;

use serde_json::{Value, json};
use surefoot_runner::Report;
use surefoot_runner::spares::Forecast;

use crate::output;
use crate::run::Reporter;

/// Returns its report. `took` counts from the save.
pub fn early(forecast: Forecast, took: Duration, reporter: &Reporter, as_json: bool) -> Report {
    let Forecast { mut report, before, after } = forecast;
    report.wall_ms = took.as_millis() as u64;
    if as_json {
        let mut line = json!(report);
        line["reused"] = json!({ "before": before, "after": after });
        // They would be those of a part of the run.
        (line["path"], line["digest"]) = (Value::Null, Value::Null);
        output::print(&line.to_string());
    } else {
        let steps = |count| if count == 1 { "step".into() } else { format!("{count} steps") };
        let last = if after > 0 { format!(" and the last {}", steps(after)) } else { String::new() };
        reporter.report(&report);
        output::print(&format!(
            "      reused the first {}{last} of an earlier run; a whole run follows",
            steps(before)
        ));
    }
    report
}

/// False if the early verdict was wrong.
pub fn confirm(early: &Report, whole: &Report, reporter: &Reporter) -> bool {
    let agrees = (early.verdict, early.failed_step) == (whole.verdict, whole.failed_step);
    if agrees {
        let bundle = whole.bundle.as_ref().map(|bundle| format!("; evidence in {}", bundle.display()));
        output::note(&format!("The whole run agrees ({} ms){}", whole.wall_ms, bundle.unwrap_or_default()));
        let new = whole.warnings.iter().filter(|warning| !early.warnings.contains(warning));
        new.for_each(|warning| output::note(&format!("warning: {warning}")));
    } else {
        output::note("The whole run disagrees, so the app or its data has changed. Its verdict holds:");
        reporter.report(whole);
    }
    agrees
}
