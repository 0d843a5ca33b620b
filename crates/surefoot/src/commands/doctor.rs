//! `surefoot doctor`.

use std::path::Path;

use serde_json::json;
use surefoot_runner::{Finding, FindingKind, Report, Verdict};

use crate::arguments::{Doctor, Selection, web_address};
use crate::error::{Error, Result};
use crate::output;
use crate::run::{INTERRUPTED, Launcher, Plan, with_apps};

pub fn doctor(arguments: &Doctor) -> Result<u8> {
    let (launcher, mut plan) = plan(arguments)?;
    crate::surroundings::open_to(&mut plan, &launcher.config)?;
    plan.options.diagnose = true;
    let run = surefoot_runner::run(&plan.journey, &plan.options, &|_| {});
    let Some(mut report) = with_apps(&launcher, std::slice::from_ref(&plan), run)? else { return Ok(INTERRUPTED) };

    let is_needed = |what: &str| report.findings.iter().any(|it| it.kind == FindingKind::Needed && it.what == what);
    let is_news = |finding: &&Finding| finding.kind != FindingKind::Probed || !is_needed(&finding.what);
    report.findings = report.findings.iter().filter(is_news).cloned().collect();
    report.findings.sort_by_key(|finding| finding.kind);
    output::print(&match arguments.json {
        true => json!({ "verdict": report.verdict, "reason": report.reason, "findings": report.findings }).to_string(),
        false => describe(&report),
    });
    let needs_more = report.findings.iter().any(|finding| finding.kind == FindingKind::Needed);
    Ok(Verdict::exit_code(&[if needs_more { Verdict::Inconclusive } else { report.verdict }]))
}

fn plan(arguments: &Doctor) -> Result<(Launcher, Plan)> {
    let Doctor { subject, config, .. } = arguments;
    let is_journey = !subject.contains("://") && (subject.ends_with(".md") || Path::new(subject).is_file());
    let paths = is_journey.then(|| subject.into()).into_iter().collect();
    let selection = Selection { paths, tags: Vec::new(), config: config.clone() };
    let launcher = Launcher::new(&selection)?;
    let mut site = arguments.site.clone();
    let journey = if is_journey {
        launcher.journeys(&selection)?.remove(0)
    } else {
        let url = web_address(subject).map_err(|reason| Error::Usage(format!("{subject} is no journey; {reason}")))?;
        let steps = format!("- Go to \"{url}\"\n- Wait 5 seconds");
        site.base_url = Some(url);
        surefoot_journey::compile("doctor".as_ref(), steps, &|_| false).map_err(Error::Journeys)?
    };
    let plan = launcher.plan(journey, &site)?;
    Ok((launcher, plan))
}

fn describe(report: &Report) -> String {
    let mut text = String::new();
    for group in report.findings.chunk_by(|a, b| a.kind == b.kind) {
        text += &format!("{}\n", heading(group[0].kind));
        for Finding { what, at, step, .. } in group {
            let place = at.as_ref().map(|at| format!(", at {at}")).unwrap_or_default();
            text += &format!("  {}\n      step {step}{place}\n", what.replace('\n', " "));
        }
        text.push('\n');
    }
    if report.findings.iter().all(|finding| finding.kind != FindingKind::Needed) {
        text += "No error came from a feature that the engine lacks.\n";
    }
    if let (Some(step), Some(reason)) = (report.failed_step, &report.reason) {
        text += &format!("The run ended at step {step} ({}): {reason}\n", report.verdict);
    }
    text
}

fn heading(kind: FindingKind) -> &'static str {
    match kind {
        FindingKind::Needed => "Needed, and the engine lacks it:",
        FindingKind::Exception => "Uncaught exceptions:",
        FindingKind::DeniedOrigin => "Origins denied, which --allow would permit:",
        FindingKind::Probed => "Looked for, and done without:",
        FindingKind::DroppedCss => "CSS that was dropped:",
    }
}
