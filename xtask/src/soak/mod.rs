//! Runs one journey of each product many times over, and requires every run to be the same.

mod usage;

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Instant;

use self::usage::{Samples, cpu_seconds};
use crate::apps::{PRODUCTS, Server, text};
use crate::runs::{Runs, Scratch};
use crate::shell::Result;

const JOURNEY: &str = "soak.md";
/// A long soak says how it stands after each this many runs.
const PROGRESS: usize = 500;

pub fn soak(surefoot: &Path, runs: usize, only: Option<&str>) -> Result {
    let apps: Vec<_> = PRODUCTS.into_iter().filter(|app| only.is_none_or(|only| only == *app)).collect();
    if apps.is_empty() {
        return Err(format!("the apps are {}", PRODUCTS.join(", ")).into());
    }
    let mut problems = Vec::new();
    for app in apps {
        problems.extend(soak_app(surefoot, app, runs)?.into_iter().map(|problem| format!("{app}: {problem}")));
    }
    if problems.is_empty() { Ok(()) } else { Err(problems.join("\n").into()) }
}

/// Returns what was wrong.
fn soak_app(surefoot: &Path, app: &'static str, wanted: usize) -> Result<Vec<String>> {
    let (server, scratch, began) = (Server::start(app, None)?, Scratch::new("soak")?, Instant::now());
    let mut runs = Runs::start(server.journeys(surefoot, JOURNEY)?, wanted, &scratch)?;
    let (mut of_runner, mut of_server) = (Samples::of(runs.process()), Samples::of(server.process()));
    let mut groups = BTreeMap::<_, usize>::new();
    let mut server_cpu = Vec::new();
    while let Some(run) = runs.next()? {
        let key = ["verdict", "path", "digest"].map(|field| text(&run, field).to_owned());
        let count = groups.entry(key).or_default();
        *count += 1;
        if *count > 1 {
            scratch.discard(&run);
        } else if groups.len() > 1 {
            println!("{app}: a run differs: {run}");
        }
        // The last runs end as the runner does.
        if server_cpu.len() + 2 < wanted {
            of_runner.take();
            of_server.take();
        }
        server_cpu.push(cpu_seconds(server.process()));
        if server_cpu.len().is_multiple_of(PROGRESS) {
            let (done, seconds) = (server_cpu.len(), began.elapsed().as_secs());
            println!("{app}: {done} runs in {seconds} s, {} group(s); runner {of_runner}", groups.len());
        }
    }

    let done = server_cpu.len();
    for ([verdict, path, digest], count) in &groups {
        println!("{app}: {count} × {verdict}, path {path}, digest {digest}");
    }
    println!("{app}: runner {of_runner}\n{app}: server {of_server}");
    let (early, late) = usage::cost_of_a_run(&server_cpu);
    println!("{app}: server CPU a run {early:.1} → {late:.1} ms; {done} runs in {} s", began.elapsed().as_secs());
    let checks = [
        (done == wanted, "the runner ended early"),
        (groups.keys().all(|[verdict, ..]| verdict == "pass"), "not every run passed"),
        (groups.len() == 1, "the runs differ"),
        (of_runner.memory_is_flat(usage::RUNNER_SLACK_KIB), "the runner's memory grew"),
        (of_runner.files_are_flat(), "the runner's open files grew"),
        (of_server.memory_is_flat(usage::NODE_SLACK_KIB), "the server's memory grew"),
        (of_server.files_are_flat(), "the server's open files grew"),
        (late <= early * 2.0 + 5.0, "the server slowed down"),
    ];
    let problems: Vec<_> = checks.into_iter().filter(|(holds, _)| !holds).map(|(_, words)| words.to_owned()).collect();
    if !problems.is_empty() {
        scratch.keep();
    }
    Ok(problems)
}
