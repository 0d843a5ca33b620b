//! Measures `--chaos` on the apps in `apps/`: what it does to correct apps, and whether it finds their seeded races.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;

use serde_json::Value;

use crate::apps::{APPS, Server, read_json, text};
use crate::runs::{Runs, Scratch};
use crate::shell::Result;

/// Short journeys that between them read, write, search, use a socket and frames, and sign in again.
const JOURNEYS: [(&str, &str); 5] = [
    ("altitude", "soak.md"),
    ("switchboard", "soak.md"),
    ("foundry", "soak.md"),
    ("foundry", "shipping-quote.md"),
    ("iframe-fixture", "bad-card.md"),
];
const SEEDS_FOR_A_RACE: usize = 50;
const REPEATS_OF_A_RACE: usize = 5;

/// With the bugs off no run may fail, and 99% of those with a recoverable fault must pass.
pub fn with_bugs_off(surefoot: &Path, total: usize) -> Result {
    let (scratch, each) = (Scratch::new("chaos")?, total.div_ceil(JOURNEYS.len()));
    let mut tally = BTreeMap::<(&str, String), usize>::new();
    let mut strategies = BTreeMap::<String, usize>::new();
    for (index, (app, journey)) in JOURNEYS.into_iter().enumerate() {
        let server = Server::start(app, None)?;
        let mut command = server.journeys(surefoot, journey)?;
        command.args(["--chaos", "--seed", &(index * each).to_string()]);
        // Under chaos the runs fall into many groups, which the runner describes at length.
        command.stderr(File::create(scratch.path().join(format!("{app}-{journey}.txt")))?);
        let mut runs = Runs::start(command, each, &scratch)?;
        while let Some(run) = runs.next()? {
            let (fault, verdict) = (fault_of(&run), text(&run, "verdict"));
            *tally.entry((fault, verdict.into())).or_default() += 1;
            for recovery in list(&run["recoveries"]).filter(|recovery| recovery["rule"] != "late_state") {
                *strategies.entry(format!("{} by {}", recovery["rule"], recovery["strategy"])).or_default() += 1;
            }
            if verdict == "pass" || (verdict == "inconclusive" && matches!(fault, WRITE | SOCKET)) {
                scratch.discard(&run);
            } else {
                println!("{app}/{journey}, seed {}: {verdict}: {}", run["seed"], text(&run, "reason"));
            }
        }
    }
    tally.iter().for_each(|((fault, verdict), count)| println!("{count:>5} × {verdict}, with {fault}"));
    strategies.iter().for_each(|(strategy, count)| println!("{count:>5} × {strategy}"));
    let count = |wanted: &dyn Fn(&str, &str) -> bool| -> usize {
        tally.iter().filter(|((fault, verdict), _)| wanted(fault, verdict)).map(|(_, count)| count).sum()
    };
    let recoverable = count(&|fault, _| matches!(fault, READ | LOGIN));
    let recovered = count(&|fault, verdict| matches!(fault, READ | LOGIN) && verdict == "pass");
    let wrong = count(&|fault, verdict| verdict != "pass" && (fault == NONE || verdict != "inconclusive"));
    println!("{recovered} of {recoverable} runs with a recoverable fault passed");
    if count(&|_, _| true) == each * JOURNEYS.len() && wrong == 0 && recovered * 100 >= recoverable * 99 {
        return Ok(());
    }
    scratch.keep();
    Err("chaos undid runs of correct apps".into())
}

const NONE: &str = "no fault";
const READ: &str = "a fault on a read";
const WRITE: &str = "a fault on a write";
const LOGIN: &str = "an expired login";
const SOCKET: &str = "a cut socket";

fn fault_of(run: &Value) -> &'static str {
    let fault = list(&run["chaos"]["disturbances"]).find_map(|disturbance| match text(disturbance, "kind") {
        "dropped_connection" | "unavailable" if text(disturbance, "text").contains("GET http") => Some(READ),
        "dropped_connection" | "unavailable" => Some(WRITE),
        "expired_login" => Some(LOGIN),
        "cut_socket" => Some(SOCKET),
        _ => None,
    });
    fault.unwrap_or(NONE)
}

/// Each race must pass plainly, be found within the first seeds, and then fail each time with that seed.
pub fn races(surefoot: &Path) -> Result {
    let scratch = Scratch::new("races")?;
    for app in APPS {
        for race in list(&read_json(app, "races.json")?) {
            let name = text(race, "name");
            let server = Server::start(app, Some(name))?;
            let run = |flags: &str| -> Result<Value> {
                let mut command = server.journeys(surefoot, text(race, "journey"))?;
                command.args(flags.split_whitespace());
                Ok(Runs::start(command, 1, &scratch)?.next()?.ok_or("the runner gave no verdict")?)
            };
            let shows = |run: &Value| run["verdict"] == "fail" && run["failed_step"] == race["failed_step"];
            if run("")?["verdict"] != "pass" {
                return Err(format!("{name} does not pass without chaos").into());
            }
            let mut seeds = (0..SEEDS_FOR_A_RACE).map(|seed| run(&format!("--chaos --seed {seed}")));
            let found = seeds.find(|run| run.as_ref().map_or(true, shows));
            let found = found.ok_or_else(|| format!("{name} was not found in {SEEDS_FOR_A_RACE} seeds"))??;
            // Naming all its disturbances repeats the seed without shrinking it again.
            let ids: Vec<_> = list(&found["chaos"]["disturbances"]).map(|one| text(one, "id")).collect();
            let shrunk = text(&found["chaos"], "command").split_once("--seed").unwrap_or_default().1;
            let whole = format!(" {} --chaos --chaos-only {}", found["seed"], ids.join(","));
            for flags in [whole.as_str(), shrunk].repeat(REPEATS_OF_A_RACE) {
                if !shows(&run(&format!("--seed{flags}"))?) {
                    return Err(format!("{name} did not repeat with --seed{flags}").into());
                }
            }
            let needed = list(&found["chaos"]["shrunk"]["disturbances"]).count();
            println!("ok   {app}: {name} found by seed {}, needs {needed} of {}", found["seed"], ids.len());
        }
    }
    Ok(())
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
