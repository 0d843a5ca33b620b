//! One HTML file for any number of runs, which opens offline. `docs/report.md` explains it.

mod page;

use std::collections::HashMap;
use std::path::PathBuf;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Serialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use self::page::data_block;
pub use self::page::web_file;
use crate::bundle::{Verdict, What};
use crate::pictures::Frame;
use crate::{Bundle, Explanation, shortened};

/// Past either of these, further runs are only listed.
const MOST_DETAILED: usize = 200;
const MOST_BYTES: usize = 128 << 20;

/// A run as the list of runs has it.
#[derive(Serialize)]
struct Listing {
    journey: String,
    #[serde(skip)]
    file: String,
    #[serde(serialize_with = "verdict_or_killed")]
    verdict: Option<Verdict>,
    reason: Option<String>,
    remarks: Vec<String>,
    /// As text, since JavaScript would round a large one.
    seed: String,
    steps: usize,
    wall_ms: Option<u64>,
    #[serde(serialize_with = "lossy")]
    bundle: PathBuf,
    detailed: bool,
}

impl Listing {
    fn of(bundle: &Bundle) -> Self {
        let reason = bundle.events.iter().find_map(|event| match &event.what {
            What::Verdict { reason, .. } => reason.as_deref(),
            _ => None,
        });
        Self {
            journey: bundle.run.journey.clone(),
            file: bundle.run.file.clone(),
            verdict: bundle.verdict(),
            reason: reason.map(|reason| shortened(reason, 2000)),
            remarks: bundle.remarks.sentences().iter().map(|remark| shortened(remark, 2000)).collect(),
            seed: bundle.run.seed.to_string(),
            steps: bundle.steps.len(),
            wall_ms: bundle.summary.as_ref().map(|summary| summary.wall_ms),
            bundle: bundle.folder.clone(),
            detailed: false,
        }
    }
}

fn verdict_or_killed<S: serde::Serializer>(verdict: &Option<Verdict>, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&verdict.map_or("killed".into(), |verdict| verdict.to_string()))
}

fn lossy<S: serde::Serializer>(path: &std::path::Path, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&path.to_string_lossy())
}

/// `number` gives each picture's place among those that are kept beside the result.
fn details(
    bundle: &Bundle,
    against: Option<&Bundle>,
    frames: &[Frame],
    mut number: impl FnMut(&[u8]) -> usize,
) -> Value {
    let frames: Vec<_> = frames
        .iter()
        .map(|Frame { step, repeat, moment, target, png, .. }| {
            json!({ "step": step, "repeat": repeat, "moment": moment, "target": target, "picture": number(png) })
        })
        .collect();
    let explanation = against.map_or_else(|| Explanation::of(bundle), |other| Explanation::against(bundle, other));
    // Receipts are among the events too.
    let summary = bundle.summary.as_ref().map(|summary| {
        json!({ "warnings": summary.warnings, "tokens": summary.tokens, "path": summary.path, "digest": summary.digest })
    });
    json!({
        "run": bundle.run,
        "summary": summary,
        "steps": bundle.steps,
        "events": bundle.events,
        "network": bundle.network,
        "path": bundle.path(),
        "explanation": explanation,
        "baseline": null,
        "frames": frames,
    })
}

/// All that the report's views need of one run, for a page that fetches it. It does not say where the bundle is.
pub fn run_view(bundle: &Bundle, against: Option<&Bundle>, frames: &[Frame]) -> Value {
    let (mut numbers, mut pictures) = (HashMap::<[u8; 32], usize>::new(), Vec::new());
    let data = details(bundle, against, frames, |png| {
        *numbers.entry(Sha256::digest(png).into()).or_insert_with(|| {
            pictures.push(STANDARD.encode(png));
            pictures.len() - 1
        })
    });
    let listing = Listing { bundle: PathBuf::new(), detailed: true, ..Listing::of(bundle) };
    json!({ "listing": listing, "data": data, "pictures": pictures })
}

/// List every run, then give the details of [`Report::by_interest`] for as long as it [`Report::has_room`].
#[derive(Default)]
pub struct Report {
    listings: Vec<Listing>,
    data: String,
    /// The number of each picture, by its hash.
    pictures: HashMap<[u8; 32], usize>,
}

impl Report {
    pub fn list(&mut self, bundle: &Bundle) {
        self.listings.push(Listing::of(bundle));
    }

    /// The listed runs: the first of each journey and verdict before the repeats, and passes after the rest.
    pub fn by_interest(&self) -> Vec<usize> {
        let mut seen = HashMap::new();
        let rank = |(index, run): (usize, &Listing)| {
            let key = (run.file.clone(), run.verdict.map(|verdict| verdict as u8));
            let is_repeat = seen.insert(key, index).is_some();
            (is_repeat, run.verdict == Some(Verdict::Pass), index)
        };
        let mut ranked: Vec<_> = self.listings.iter().enumerate().map(rank).collect();
        ranked.sort();
        ranked.into_iter().map(|rank| rank.2).collect()
    }

    pub fn has_room(&self) -> bool {
        self.data.len() < MOST_BYTES && self.listings.iter().filter(|run| run.detailed).count() < MOST_DETAILED
    }

    /// A passing run of the same journey, for a run that did not pass.
    pub fn baseline_of(&self, index: usize) -> Option<usize> {
        let run = Some(&self.listings[index]).filter(|run| run.verdict != Some(Verdict::Pass))?;
        self.listings.iter().position(|other| other.verdict == Some(Verdict::Pass) && other.journey == run.journey)
    }

    /// `baseline` is the bundle of the run that [`Report::baseline_of`] names.
    pub fn detail(&mut self, index: usize, bundle: &Bundle, baseline: Option<&Bundle>, frames: &[Frame]) {
        let mut data = details(bundle, baseline, frames, |png| self.embed(png));
        data["baseline"] = json!(self.baseline_of(index));
        self.data += &data_block(&format!("run-{index}"), &data.to_string());
        self.listings[index].detailed = true;
    }

    fn embed(&mut self, png: &[u8]) -> usize {
        let next = self.pictures.len();
        *self.pictures.entry(Sha256::digest(png).into()).or_insert_with(|| {
            self.data += &data_block(&format!("picture-{next}"), &STANDARD.encode(png));
            next
        })
    }

    /// It opens on its only run, on two runs of one journey side by side, or else on the list.
    pub fn into_html(self) -> String {
        let opening = match &self.listings[..] {
            [_] => json!({ "run": "1" }),
            [one, other] if one.journey == other.journey => {
                let numbers: Vec<_> = self.by_interest().iter().map(|index| (index + 1).to_string()).collect();
                json!({ "run": numbers[0], "vs": numbers[1] })
            }
            _ => json!({}),
        };
        let runs = json!({ "listings": self.listings, "opening": opening });
        page::html(&(data_block("runs", &runs.to_string()) + &self.data))
    }
}
