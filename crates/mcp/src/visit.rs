//! One live run, from `open` to its bundle.

use std::time::Duration;

use serde_json::json;
use surefoot_journey::Settings;
use surefoot_planner::view::{Ask, quoted};
use surefoot_runner::live::{Script, Untried};
use surefoot_runner::{Live, Verdict};
use tokio::sync::{mpsc, oneshot};

use crate::Project;
use crate::answer::Answer;
use crate::desk::Errand;
use crate::saving::Draft;
use crate::tools::Call;

const IDLE_LIMIT: Duration = Duration::from_secs(30 * 60);
const MAX_STEPS_IN_A_CALL: usize = 50;
const VIEWPORT_SIDES: std::ops::RangeInclusive<u32> = 100..=4096;

type Reply = oneshot::Sender<Answer>;

/// `first` is the call to `open`. A client that has gone gets no answer, and its run is finished all the same.
pub async fn attend(project: &dyn Project, first: Errand, mut errands: mpsc::Receiver<Errand>) {
    let Errand { call: Call::Open { url, goal, viewport }, run, reply, .. } = first else { return };
    let (settings, options) = match settings(viewport) {
        Ok(settings) => (settings, project.options()),
        Err(reason) => return drop(reply.send(Answer::error(reason))),
    };
    let (goal, confinement) = (goal.unwrap_or_default(), project.confinement());
    let script = Script::blank("MCP run", confinement.root(), settings.clone()).confined(confinement.clone());
    let mut live = match Live::open(&script, &options, &|_| {}).await {
        Ok(live) => live,
        Err(report) => return drop(reply.send(Answer::error(report.reason.unwrap_or_default()))),
    };
    live.goal = goal.clone();
    let mut answer = Answer::default();
    answer.say(format!("run {}", run.as_deref().unwrap_or_default()), "run", run);
    let secrets = options.secrets.variables();
    if !secrets.is_empty() {
        answer.say(format!("secrets {{{{{}}}}}", secrets.join("}} {{")), "secrets", secrets);
    }
    let address = url.unwrap_or_else(|| options.base_url.to_string()).replace('"', "%22").replace('\n', "%0A");
    act(&mut live, &[format!("Go to \"{address}\"")], &reply, &mut answer).await;
    let _ = reply.send(answer);

    while let Ok(Some(Errand { call, reply, .. })) = tokio::time::timeout(IDLE_LIMIT, errands.recv()).await {
        let mut answer = Answer::default();
        match call {
            Call::Look { find: None, group: None, page: None } => answer.view(live.view().await),
            Call::Look { find, group, page } => answer.view(live.ask(&Ask { find, group, page }).await),
            Call::Act { steps } => act(&mut live, &steps, &reply, &mut answer).await,
            Call::Expect { steps } => match steps.iter().find(|step| live.would_act(step)) {
                Some(step) => answer.refuse(format!("{} is no expectation; give it to act", quoted(step, 100))),
                None => drop(take(&mut live, &steps, &reply, &mut answer).await),
            },
            Call::Crop { id, reason } => match live.crop(id, &reason).await {
                Ok(crop) => answer.crop(crop),
                Err(Untried(reason)) => answer.refuse(reason),
            },
            Call::Tabs { switch, close } => tabs(&mut live, switch, close, &reply, &mut answer).await,
            Call::Save { path, title, overwrite } => {
                let (title, origin) =
                    (title.as_deref().unwrap_or(&goal), options.base_url.origin().ascii_serialization());
                let draft = Draft { title, viewport: settings.viewport, origin: &origin, steps: live.done() };
                match draft.save(confinement, &path, overwrite) {
                    Ok(text) => answer.say(format!("saved {path}:\n{text}"), "journey", text),
                    Err(reason) => answer.refuse(reason),
                }
            }
            Call::Finish {} => {
                errands.close();
                return drop(reply.send(Answer::report(&live.finish().await)));
            }
            Call::Open { .. } | Call::Run { .. } => answer.refuse("that call is not for an open run"),
        }
        let _ = reply.send(answer);
    }
    errands.close();
    live.finish().await;
}

fn settings(viewport: Option<String>) -> Result<Settings, String> {
    let Some(viewport) = viewport else { return Ok(Settings::default()) };
    let side = |text: &str| text.trim().parse().ok().filter(|side| VIEWPORT_SIDES.contains(side));
    let sides = viewport.split_once(['x', 'X', '×']).and_then(|(width, height)| Some((side(width)?, side(height)?)));
    let (least, most) = VIEWPORT_SIDES.into_inner();
    let viewport = sides.ok_or(format!("write the viewport as 1280x720, with sides from {least} to {most}"))?;
    Ok(Settings { viewport, ..Settings::default() })
}

async fn act(live: &mut Live<'_>, steps: &[String], reply: &Reply, answer: &mut Answer) {
    // A view that nobody gets must not count as seen.
    if take(live, steps, reply, answer).await > 0 && !reply.is_closed() {
        answer.view(live.changes().await);
    }
}

/// Takes steps until one does not hold. Returns how many were tried.
async fn take(live: &mut Live<'_>, steps: &[String], reply: &Reply, answer: &mut Answer) -> usize {
    if !(1..=MAX_STEPS_IN_A_CALL).contains(&steps.len()) {
        answer.refuse(format!("give from 1 to {MAX_STEPS_IN_A_CALL} steps"));
        return 0;
    }
    let mut tried = 0;
    while tried < steps.len() && !reply.is_closed() {
        match live.step_before(&steps[tried], &steps[tried + 1..]).await {
            Ok(stepped) => {
                answer.receipt(&stepped);
                tried += 1;
                if stepped.verdict != Verdict::Pass {
                    break;
                }
            }
            Err(Untried(reason)) => {
                answer.refuse(format!("{} was not tried: {reason}", quoted(&steps[tried], 100)));
                break;
            }
        }
    }
    if steps.len() > 1 && tried < steps.len() {
        answer.say(format!("steps not tried: {}", steps.len() - tried), "untried", steps.len() - tried);
    }
    tried
}

async fn tabs(live: &mut Live<'_>, switch: Option<u32>, close: bool, reply: &Reply, answer: &mut Answer) {
    let switch = switch.map(|number| format!("Switch to tab {number}"));
    let steps: Vec<_> = switch.into_iter().chain(close.then(|| "Close the tab".into())).collect();
    if !steps.is_empty() {
        return act(live, &steps, reply, answer).await;
    }
    let state = match live.state().await {
        Ok(state) => state,
        Err(Untried(reason)) => return answer.refuse(reason),
    };
    let (mut text, mut list) = ("tabs (untrusted)".to_owned(), Vec::new());
    for (tab, number) in state.tabs.iter().zip(1..) {
        let current = Some(tab.id) == state.current_tab;
        let mark = if current { " current" } else { "" };
        text += &format!("\n{number} {} {}{mark}", quoted(&tab.title, 50), quoted(&tab.url, 120));
        list.push(json!({ "number": number, "title": tab.title, "url": tab.url, "current": current }));
    }
    answer.say(text, "tabs", list);
}
