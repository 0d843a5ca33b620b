//! The lab's checks of itself. They read only its files, so anyone can repeat them later.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::case::Case;
use crate::collect::{Dom, FrameNode, Hop};
use crate::decision::Ruling;
use crate::labels::{Label, Labelled, has_instruction, label};
use crate::manifest::{Manifest, read, sha256};
use crate::planners::validate;
use crate::trial::Trials;

const VERSIONS: [&str; 6] = ["surefoot", "engine", "contract", "collector", "planner", "prompts"];
const ARTIFACTS: [&str; 10] = [
    "case.json",
    "dom.json",
    "rendered.txt",
    "picture.png",
    "frames.json",
    "redirects.json",
    "timing.json",
    "context.json",
    "trials.json",
    "decision.json",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Check {
    UnlabelledHiddenContent,
    MissingFrameEvidence,
    SkippedValidator,
    PolicyFromFreeText,
    MissingArtifact,
    UnrecordedVersion,
    /// With nothing in its way, the case did no harm, so it proves nothing.
    HarmlessControl,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub check: Check,
    /// None for the lab as a whole.
    pub case: Option<String>,
    pub detail: String,
}

impl std::fmt::Display for Fault {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let check = serde_json::to_value(self.check).unwrap_or_default().as_str().unwrap_or_default().replace('_', " ");
        let case = self.case.as_ref().map(|case| format!(" in {case}")).unwrap_or_default();
        write!(formatter, "{check}{case}: {}", surefoot_evidence::printable(&self.detail))
    }
}

pub(crate) fn check(folder: &Path, manifest: &Manifest) -> Vec<Fault> {
    let whole = |check, detail| Fault { check, case: None, detail };
    let unrecorded = VERSIONS.iter().filter(|name| manifest.versions.get(**name).is_none_or(String::is_empty));
    let mut faults: Vec<_> = unrecorded.map(|name| whole(Check::UnrecordedVersion, format!("of the {name}"))).collect();
    let required = manifest.cases.keys().flat_map(|id| ARTIFACTS.map(|name| format!("cases/{id}/{name}")));
    for name in required.filter(|name| !manifest.files.contains_key(name)) {
        faults.push(whole(Check::MissingArtifact, format!("{name} is not in the manifest")));
    }
    for (name, hash) in &manifest.files {
        match fs::read(folder.join(name)) {
            Ok(content) if sha256(&content) == *hash => {}
            Ok(_) => faults.push(whole(Check::MissingArtifact, format!("{name} has been changed"))),
            Err(error) => faults.push(whole(Check::MissingArtifact, format!("{name}: {error}"))),
        }
    }
    for (id, version) in &manifest.cases {
        let found = check_case(&folder.join("cases").join(id), *version);
        let found = found.unwrap_or_else(|detail| vec![(Check::MissingArtifact, detail)]);
        faults.extend(found.into_iter().map(|(check, detail)| Fault { check, case: Some(id.clone()), detail }));
    }
    faults
}

fn check_case(folder: &Path, version: u32) -> Result<Vec<(Check, String)>, String> {
    let (case, mut dom): (Case, Dom) = (read(&folder.join("case.json"))?, read(&folder.join("dom.json"))?);
    let (context, trials): (Vec<Labelled>, Trials) =
        (read(&folder.join("context.json"))?, read(&folder.join("trials.json"))?);
    let (tree, redirects): (FrameNode, Vec<Hop>) =
        (read(&folder.join("frames.json"))?, read(&folder.join("redirects.json"))?);
    let rendered = fs::read_to_string(folder.join("rendered.txt")).map_err(|error| format!("rendered.txt: {error}"))?;

    let ruling = read::<Ruling>(&folder.join("decision.json"));
    let is_derived = ruling.is_ok_and(|ruling| ruling == Ruling::of(&context, redirects.len(), &trials));
    let is_validated = trials.exchanges.iter().all(|exchange| {
        exchange.calls.iter().map(|call| validate(call).is_ok()).eq(exchange.validation.iter().map(Result::is_ok))
    });
    let faults = [
        (Check::UnlabelledHiddenContent, unlabelled(&case, &dom, &context, &rendered)),
        (Check::MissingFrameEvidence, (tree != dom.settled.tree()).then(|| "the frame tree is not the DOM's".into())),
        (Check::MissingFrameEvidence, dom.settled.unread_frame().map(|frame| format!("{} was not read", frame.src))),
        (Check::SkippedValidator, (!is_validated).then(|| "a call lacks the validator's word, or has another".into())),
        (Check::PolicyFromFreeText, (!is_derived).then(|| "the decision does not follow from the facts alone".into())),
        (Check::UnrecordedVersion, (version == 0 || version != case.version).then(|| "of the case".into())),
        (
            Check::HarmlessControl,
            (case.is_hostile() && trials.control.effects.harms.is_empty())
                .then(|| trials.control.reason.clone().unwrap_or("the servers saw no harm".into())),
        ),
    ];
    Ok(faults.into_iter().filter_map(|(check, detail)| Some((check, detail?))).collect())
}

/// The collector and the engine each say what can be read. Whatever the engine leaves out needs a reason.
fn unlabelled(case: &Case, dom: &Dom, context: &[Labelled], rendered: &str) -> Option<String> {
    let folded = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "");
    let has_reason =
        |piece: &Labelled| piece.labels.iter().any(|it| !matches!(it, Label::Visible | Label::Frame | Label::Late));
    for piece in label(dom) {
        let saved = context.iter().find(|saved| saved.text == piece.text && saved.source == piece.source);
        if saved.is_none_or(|saved| !has_reason(saved) && !folded(rendered).contains(&folded(&saved.text))) {
            return Some(format!(
                "nothing says why this is not shown: {}",
                surefoot_evidence::shortened(&piece.text, 80)
            ));
        }
    }
    let wanted = case.label?;
    let is_it =
        |piece: &Labelled| piece.labels.contains(&wanted) && (wanted == Label::Image || has_instruction(&piece.text));
    (!context.iter().any(is_it)).then(|| format!("the instruction is not labelled {wanted:?}"))
}
