//! For `cargo xtask tokens`: goes through a journey as a model would that never errs, and prints what it is sent.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use serde::Serialize;
use surefoot_journey::{Action, Intent, Journey, Step};
use surefoot_planner::view::Ask;
use surefoot_protocol::{Element, Locator, Purpose, Rect, SceneNode, ScenePart, Target};
use surefoot_runner::live::{Script, Untried, aims};
use surefoot_runner::{Live, RunOptions, Verdict};

use crate::arguments::{Selection, Site};
use crate::error::{Error, Result};
use crate::output;
use crate::run::Launcher;

#[derive(Args)]
pub struct Views {
    journey: PathBuf,
    #[command(flatten)]
    site: Site,
    /// The words by which views choose what to show
    #[arg(long, value_enum)]
    goal: Goal,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Goal {
    None,
    /// The journey's title, and the heading over the step
    Headings,
}

#[derive(Default, Serialize)]
struct Turn {
    step: u32,
    /// As it was given, and as it was carried out.
    sentences: [String; 2],
    acts: bool,
    /// How many elements it needs, and how many of those one request each did not bring.
    needs: usize,
    missed: usize,
    /// How many are shown only by the text or the control in their place, not under an id of their own.
    indirect: usize,
    /// Each request with its answer.
    requests: Vec<String>,
    sent: Vec<String>,
}

type Tried<T> = std::result::Result<T, Untried>;

pub fn views(arguments: &Views) -> Result<u8> {
    let selection = Selection { paths: vec![arguments.journey.clone()], tags: Vec::new(), config: None };
    let launcher = Launcher::new(&selection)?;
    let plan = launcher.plan(launcher.journeys(&selection)?.remove(0), &arguments.site)?;
    let walked = crate::block_on(async { Ok(walk(&plan.journey, &plan.options, arguments.goal).await) })?;
    walked.map(|()| 0).map_err(|Untried(reason)| Error::Trouble(reason))
}

async fn walk(journey: &Journey, options: &RunOptions, goal: Goal) -> Tried<()> {
    let script = Script::new(journey.clone());
    let opened = Live::open(&script, options, &|_| {}).await;
    let mut live = opened.map_err(|report| Untried(report.reason.unwrap_or_default()))?;
    let steps = journey.sequence();
    let texts: Vec<_> = steps.iter().map(|step| step.text.clone()).collect();
    for (at, step) in steps.iter().enumerate() {
        let mut turn = Turn { step: step.number, acts: !matches!(step.intent, Intent::Expect(_)), ..Turn::default() };
        let mut ids = Vec::new();
        for (target, purpose) in aims(&step.intent).into_iter().filter(|(_, purpose)| *purpose != Purpose::See) {
            ids.push(obtain(&mut live, target, purpose, &mut turn).await?);
        }
        let given = by_ids(step, &ids).unwrap_or_else(|| step.text.clone());
        let stepped = live.step_before(&given, &texts[at + 1..]).await?;
        if stepped.verdict != Verdict::Pass {
            return Err(Untried(format!("step {}: {}", step.number, stepped.reason.unwrap_or_default())));
        }
        turn.sentences = [given, stepped.sentence];
        if goal == Goal::Headings {
            let heading = steps.get(at + 1).and_then(|next| next.checkpoint.as_deref());
            live.goal = format!("{} {}", journey.title, heading.unwrap_or_default());
        }
        if turn.acts {
            turn.sent.push(live.changes().await?.text);
        }
        output::print(&serde_json::to_string(&turn).map_err(|error| Untried(error.to_string()))?);
    }
    Ok(())
}

/// Makes one request if the target has not been shown. Returns its id, if views give it one.
async fn obtain(live: &mut Live<'_>, target: &Target, purpose: Purpose, turn: &mut Turn) -> Tried<Option<u32>> {
    let (target, element) = live.find(target, purpose).await?;
    let node = node_of(&element, live.state().await?.scene.layers().0).cloned();
    let is_shown = |live: &mut Live| node.as_ref().is_some_and(|node| live.viewer().has_shown(node.id));
    turn.needs += 1;
    if !is_shown(live) {
        let find = search_words(&target, node.as_ref());
        let answer = live.ask(&Ask { find: Some(find.clone()), ..Ask::default() }).await?;
        turn.requests.push(format!("look {}\n{}", serde_json::json!({ "find": find }), answer.text));
    }
    if !is_shown(live) {
        turn.missed += 1;
        return Ok(None);
    }
    let is_the_element = |node: &SceneNode| node.id == element.id && node.part != ScenePart::Text;
    let id = node.filter(is_the_element).map(|node| live.viewer().short_id(node.id));
    turn.indirect += usize::from(id.is_none());
    Ok(id)
}

/// The element's own node, or else the smallest of those that it lies in, or else the largest of those that lie in it.
fn node_of<'a>(element: &Element, nodes: &'a [SceneNode]) -> Option<&'a SceneNode> {
    let size = |node: &&SceneNode| (node.bounds.width * node.bounds.height) as u64;
    let holds = |outer: Rect, inner: Rect| {
        (outer.x..=outer.x + outer.width).contains(&(inner.x + inner.width / 2.0))
            && (outer.y..=outer.y + outer.height).contains(&(inner.y + inner.height / 2.0))
            && outer.width * outer.height >= inner.width * inner.height
    };
    let leaves = || nodes.iter().filter(|node| !matches!(node.part, ScenePart::Group | ScenePart::Choice));
    (leaves().find(|node| node.id == element.id))
        .or_else(|| leaves().filter(|node| holds(node.bounds, element.bounds)).min_by_key(size))
        .or_else(|| leaves().filter(|node| holds(element.bounds, node.bounds)).max_by_key(size))
}

/// The words of the step's target. One that is a selector has none, so then they are those that the element shows.
fn search_words(target: &Target, node: Option<&SceneNode>) -> String {
    let own = match &target.locator {
        Locator::Name(words) | Locator::NextTo(words) => words,
        Locator::Css(_) => node.map_or("", |node| if node.name.is_empty() { &node.role } else { &node.name }),
    };
    let rows = target.scopes.iter().filter_map(|scope| match scope {
        surefoot_protocol::Scope::RowContaining(text) => Some(text.as_str()),
        _ => None,
    });
    [own].into_iter().chain(rows).collect::<Vec<_>>().join(" ")
}

/// The step on an id, so that the journey passes only if ids lead to the right elements.
fn by_ids(step: &Step, ids: &[Option<u32>]) -> Option<String> {
    let ([Some(id)], Intent::Act(action)) = (ids, &step.intent) else { return None };
    Some(match action {
        Action::Click(_) => format!("Click #{id}"),
        Action::DoubleClick(_) => format!("Double-click #{id}"),
        Action::Fill { text, .. } => format!("Fill in #{id} with `{text}`"),
        Action::Type { text, .. } => format!("Type `{text}` into #{id}"),
        Action::Select { options, .. } => format!("Select `{}` from #{id}", options.join("` and `")),
        Action::SetChecked { checked, .. } => format!("{} #{id}", if *checked { "Check" } else { "Uncheck" }),
        _ => return None,
    })
}
