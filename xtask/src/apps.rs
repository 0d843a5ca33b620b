//! Runs the journeys of the apps in `apps/`, with their seeded bugs off and on.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use crate::shell::{Result, command, npm, root, run};

pub const APPS: [&str; 4] = ["altitude", "switchboard", "foundry", "iframe-fixture"];
pub const PRODUCTS: [&str; 3] = [APPS[0], APPS[1], APPS[2]];

/// An app's server, which ends with this value.
pub struct Server {
    child: Child,
    app: &'static str,
    url: String,
}

impl Server {
    pub fn start(app: &'static str, bug: Option<&str>) -> Result<Self> {
        let mut node = command("node", "apps/serve.mjs");
        node.arg(app).args(bug.iter().flat_map(|bug| ["--bug", bug])).stdout(Stdio::piped());
        let mut server = Self { child: node.spawn()?, app, url: String::new() };
        let output = server.child.stdout.as_mut().ok_or("the server has no output")?;
        server.url = BufReader::new(output).lines().next().ok_or_else(|| format!("{app} did not start"))??;
        Ok(server)
    }

    pub fn process(&self) -> u32 {
        self.child.id()
    }

    /// `surefoot run` for one of the app's journeys, or with an empty path for all.
    pub fn journeys(&self, surefoot: &Path, path: &str) -> Result<Command> {
        let port = self.url.trim_end_matches('/').rsplit(':').next().unwrap_or_default();
        let mut surefoot = command(surefoot, "run");
        surefoot.arg(folder(self.app).join("journeys").join(path)).args(["--base-url", &self.url]);
        for origin in
            read_json(self.app, "app.json")?["allow"].as_array().into_iter().flatten().filter_map(Value::as_str)
        {
            surefoot.args(["--allow", &origin.replace("{{port}}", port)]);
        }
        Ok(surefoot)
    }

    /// The JSON line of each run.
    fn verdicts(&self, surefoot: &Path, path: &str) -> Result<Vec<Value>> {
        let output =
            self.journeys(surefoot, path)?.args(["--json", "--no-pictures"]).stderr(Stdio::inherit()).output()?;
        let runs =
            serde_json::Deserializer::from_slice(&output.stdout).into_iter().collect::<serde_json::Result<Vec<_>>>()?;
        if runs.is_empty() {
            Err(format!("{}/{path} gave no verdict: {}", self.app, output.status).into())
        } else {
            Ok(runs)
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Either fails only if the server has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn folder(app: &str) -> PathBuf {
    Path::new("apps").join(app)
}

pub fn read_json(app: &str, file: &str) -> Result<Value> {
    Ok(serde_json::from_slice(&std::fs::read(root().join(folder(app)).join(file))?)?)
}

fn bugs(app: &str) -> Result<Vec<Value>> {
    Ok(serde_json::from_value(read_json(app, "bugs.json")?)?)
}

pub fn text<'a>(value: &'a Value, key: &str) -> &'a str {
    value[key].as_str().unwrap_or_default()
}

pub fn demo(surefoot: &Path) -> Result {
    let app = APPS[0];
    npm("apps", &format!("build -- {app}"))?;
    let server = Server::start(app, None)?;
    run(server.journeys(surefoot, "")?)?;
    let bugs = bugs(app)?;
    let bug = bugs.first().ok_or("the app has no seeded bug")?;
    eprintln!("\nNow with a seeded bug, which the journey should catch. {}", text(bug, "description"));
    let faulty = Server::start(app, Some(text(bug, "name")))?;
    let status = faulty.journeys(surefoot, text(bug, "journey"))?.status()?;
    if status.code() == Some(1) { Ok(()) } else { Err("the seeded bug was not caught".into()) }
}

pub fn check_all(surefoot: &Path) -> Result {
    npm("apps", "build")?;
    let (mut passed, mut failed) = (0, 0);
    let mut judge = |name: String, flaw: Option<String>| match flaw {
        None => {
            passed += 1;
            println!("ok   {name}");
        }
        Some(flaw) => {
            failed += 1;
            println!("FAIL {name}: {flaw}");
        }
    };
    for app in APPS {
        let clean = Server::start(app, None)?.verdicts(surefoot, "")?;
        for run in &clean {
            judge(format!("{app}: {}", text(run, "journey")), wrong_verdict(run, "pass", &Value::Null));
        }
        for bug in bugs(app)? {
            let name = text(&bug, "name");
            for run in Server::start(app, Some(name))?.verdicts(surefoot, text(&bug, "journey"))? {
                judge(format!("{app}: catches {name}"), wrong_verdict(&run, "fail", &bug["failed_step"]));
                let passing = clean.iter().find(|other| other["journey"] == run["journey"]).unwrap_or(&Value::Null);
                judge(format!("{app}: explains {name}"), wrong_explanation(surefoot, &bug, &run, passing)?);
            }
        }
    }
    println!("{passed} passed, {failed} failed");
    if failed == 0 { Ok(()) } else { Err("some journeys of apps/ got the wrong verdict or explanation".into()) }
}

fn wrong_verdict(run: &Value, verdict: &str, step: &Value) -> Option<String> {
    let is_right = run["verdict"] == verdict && run["failed_step"] == *step;
    (!is_right).then(|| format!("expected {verdict} at step {step}, got {run}"))
}

/// From its bundle alone, the run must be explained in the bug's words, and must part from the passing one.
fn wrong_explanation(surefoot: &Path, bug: &Value, run: &Value, passing: &Value) -> Result<Option<String>> {
    let mut explain = command(surefoot, "explain --json");
    explain.args([text(run, "bundle"), "--against", text(passing, "bundle")]).stderr(Stdio::inherit());
    let explanation: Value = serde_json::from_slice(&explain.output()?.stdout).unwrap_or_default();
    let lines = |part: &str| explanation[part].as_array().into_iter().flatten().map(|line| text(line, "text"));
    let told = lines("chain").chain(lines("notes")).collect::<Vec<_>>().join(" ");
    let wanted: Vec<String> = serde_json::from_value(bug["explained"].clone())?;
    let is_right = explanation["fault"]["kind"] == bug["fault"]
        && wanted.iter().all(|words| told.contains(words))
        && lines("difference").next().is_some_and(|line| line.starts_with("It first parts"));
    Ok((!is_right).then(|| format!("expected a fault of kind {} with {wanted:?}, got {explanation}", bug["fault"])))
}
