//! The run's event log, which goes to its bundle as it grows.

use std::ops::Range;
use std::time::{Instant, SystemTime};

use sha2::{Digest, Sha256};
use surefoot_evidence::Redactor;
use surefoot_evidence::bundle::{
    self, Decision, EventId, Graph, GraphEdge, GraphNode, Node, Receipt, State, Target, What, Writer,
};
use surefoot_journey::{Action, Intent, Journey};
use surefoot_protocol::{Element, Locator, Micros, SemanticNode};

use super::bundle::folder_for;
use super::causes::Links;
use super::traffic::{Traffic, timestamp};
use super::{describe_element, shortened};
use crate::{Recovery, Report, RunOptions, Verdict};

const MAX_TEXT_CHARACTERS: usize = 8000;
const MAX_TARGETS: usize = 20;

pub(crate) struct Journal {
    pub(super) writer: Writer,
    pub(super) traffic: Traffic,
    pub(super) links: Links,
    /// The steps under way, outermost first.
    pub(super) open: Vec<OpenStep>,
    /// The page's clock in milliseconds, when it was last heard of.
    pub(super) now: u64,
    state: State,
    is_full: bool,
    has_verdict: bool,
}

pub(super) struct OpenStep {
    pub begin: EventId,
    label: String,
    began: Instant,
    receipt: Receipt,
}

impl Journal {
    pub fn new(journey: &Journey, options: &RunOptions, unique: &str, redactor: &Redactor) -> Self {
        let mut redactor = redactor.clone().with_credentials();
        add_written_passwords(journey, unique, &mut redactor);
        let parts = (&journey.settings, &journey.context, &journey.steps);
        let mut content = serde_json::to_string(&parts).unwrap_or_default();
        if options.file_name.is_some() {
            // Its steps name files in a folder that differs from one worker to the next.
            content = content.replace(&*journey.folder().to_string_lossy(), "");
        }
        let hash = hex::encode(&Sha256::digest(content)[..8]);
        let versions = [
            ("surefoot", env!("CARGO_PKG_VERSION")),
            ("engine", options.zygote.build()),
            ("journey", &hash),
            ("policy", options.policy.hash()),
        ];
        let run = bundle::Run {
            journey: journey.title.clone(),
            file: options.file_of(journey),
            seed: options.seed,
            unique: unique.into(),
            started: timestamp(SystemTime::now()),
            base_url: options.base_url.to_string(),
            viewport: journey.settings.viewport,
            versions: versions.map(|(name, version)| (name.into(), version.into())).into(),
            graph: graph_of(journey),
            ..bundle::Run::default()
        };
        let folder =
            options.out.as_deref().map(|out| folder_for(out, &redactor.redact(&run.journey), run.seed, unique));
        let (traffic, links, open, now, state, is_full, has_verdict) = Default::default();
        Self { writer: Writer::new(folder, run, redactor), traffic, links, open, now, state, is_full, has_verdict }
    }

    /// What the bundle is redacted with: the run's secrets, and the passwords and tokens met so far.
    pub fn redactor(&mut self) -> &mut Redactor {
        &mut self.writer.redactor
    }

    pub fn begin(&mut self, label: &str, text: &str, intent: &str) {
        let what = What::Step { text: text.into(), intent: intent.into() };
        let begin = self.writer.add(self.now, label, self.open.last().map(|outer| outer.begin), what);
        self.open.push(OpenStep { begin, label: label.into(), began: Instant::now(), receipt: Receipt::default() });
        self.writer.flush();
    }

    pub fn end(&mut self, accepted: bool, reason: Option<String>, now: Micros) {
        let Some(OpenStep { begin, label, began, receipt }) = self.open.pop() else { return };
        self.now = now / 1000;
        let receipt = Receipt { accepted, reason, wall_ms: began.elapsed().as_millis() as u64, ..receipt };
        self.writer.add(self.now, &label, Some(begin), What::Receipt(Box::new(receipt)));
        self.writer.flush();
    }

    pub fn target(&mut self, element: &Element) {
        let (description, bounds) = (self.bounded(&describe_element(element)), element.bounds);
        let is_finite = (bounds.x + bounds.y + bounds.width + bounds.height).is_finite();
        if let Some(step) = self.open.last_mut().filter(|step| step.receipt.targets.len() < MAX_TARGETS) {
            let (node, bounds) = (Some(element.id), is_finite.then_some(bounds));
            step.receipt.targets.push(Target { description, node, bounds });
        }
    }

    /// Notes the names and texts that the open step's expectation looks for.
    pub fn seek(&mut self, texts: Vec<String>) {
        self.open.last_mut().into_iter().zip([texts]).for_each(|(step, texts)| step.receipt.sought = texts);
    }

    pub fn node_of(&self, node: &SemanticNode) -> Node {
        Node {
            id: node.id,
            parent: node.parent,
            role: node.role.clone(),
            name: self.bounded(&node.name),
            value: self.bounded(node.value.as_deref().unwrap_or_default()),
            states: node.states.words().map(str::to_owned).collect(),
            volatile: false,
        }
    }

    pub fn see(&mut self, url: &str, title: &str, splices: Vec<(Range<usize>, Vec<Node>)>) {
        let (url, title) = (self.bounded(url), self.bounded(title));
        if let Some(change) = self.state.splice(url, title, splices) {
            self.add_to_step(What::State(change));
        }
    }

    pub fn recovery(&mut self, recovery: &Recovery) {
        self.add_to_step(What::Recovery {
            rule: recovery.rule.into(),
            trigger: self.bounded(&recovery.trigger),
            strategy: recovery.strategy.into(),
            recovered: recovery.recovered,
        });
    }

    /// Adds an event, such as [`What::Planner`], [`What::Policy`] or [`What::Version`], to the step under way.
    pub fn add_to_step(&mut self, what: What) {
        if let What::Planner(Decision { tokens, .. }) | What::Policy(Decision { tokens, .. }) = &what {
            for step in &mut self.open {
                step.receipt.tokens.input += tokens.input;
                step.receipt.tokens.output += tokens.output;
            }
        }
        if self.has_room() {
            self.add(self.open.last().map(|step| step.begin), what);
        }
    }

    /// Adds a file that holds no secret, such as a picture in which they are blotted out.
    pub fn attach(&mut self, name: &str, content: &[u8]) {
        self.writer.flush();
        if let Some(folder) = self.writer.folder().and_then(|bundle| Some(bundle.join(name).parent()?.to_owned())) {
            // The write says what is wrong.
            let _ = std::fs::create_dir_all(folder);
        }
        self.writer.write(name, content);
    }

    /// Only the first call counts.
    pub fn conclude(&mut self, report: &Report) {
        let verdict = match report.verdict {
            Verdict::Pass => bundle::Verdict::Pass,
            Verdict::Fail => bundle::Verdict::Fail,
            Verdict::Inconclusive => bundle::Verdict::Inconclusive,
            Verdict::Blocked => bundle::Verdict::Blocked,
        };
        if !std::mem::replace(&mut self.has_verdict, true) {
            let reason = report.reason.as_deref().map(|reason| self.bounded(reason));
            self.add(None, What::Verdict { verdict, failed_step: report.failed_step, reason });
            self.writer.flush();
        }
    }

    pub(super) fn add(&mut self, cause: Option<EventId>, what: What) -> EventId {
        self.writer.add(self.now, self.open.last().map_or("", |step| &step.label), cause, what)
    }

    pub(super) fn has_room(&mut self) -> bool {
        if self.writer.is_full() && !std::mem::replace(&mut self.is_full, true) {
            self.add(None, What::Note { text: "the log is full; from here on it has only the steps".into() });
        }
        !self.is_full
    }

    /// Redacted before it is cut, as half of a secret would not be recognised.
    pub(super) fn bounded(&self, text: &str) -> String {
        match text.len() > MAX_TEXT_CHARACTERS {
            true => {
                shortened(&self.writer.redactor.redact(&shortened(text, 4 * MAX_TEXT_CHARACTERS)), MAX_TEXT_CHARACTERS)
            }
            false => text.into(),
        }
    }
}

fn graph_of(journey: &Journey) -> Graph {
    let word = |kind: &dyn std::fmt::Debug| format!("{kind:?}").to_lowercase();
    let graph = surefoot_journey::graph::Graph::new(journey);
    let nodes =
        graph.nodes.into_iter().map(|node| GraphNode { id: node.id, kind: word(&node.kind), label: node.label });
    let edges = graph.edges.into_iter().map(|edge| GraphEdge { from: edge.from, to: edge.to, kind: word(&edge.kind) });
    Graph { nodes: nodes.collect(), edges: edges.collect() }
}

/// A bundle quotes every step, also those that the run never reached, whose fields only their names can tell of.
fn add_written_passwords(journey: &Journey, unique: &str, redactor: &mut Redactor) {
    for step in &journey.steps {
        step.intent.included().into_iter().for_each(|inner| add_written_passwords(inner, unique, redactor));
        let entered = match step.intent.core() {
            Intent::Act(Action::Fill { target, text } | Action::Type { target, text }) => {
                let (Locator::Name(name) | Locator::NextTo(name) | Locator::Css(name)) = &target.locator;
                vec![(name.to_lowercase(), text.clone())]
            }
            Intent::Do { with, .. } => with.clone(),
            _ => continue,
        };
        let value = |variable: &str| match variable {
            surefoot_journey::variables::UNIQUE => Some(unique.to_owned()),
            _ => journey.settings.fixtures.get(variable).cloned(),
        };
        for (name, text) in entered {
            if ["password", "passphrase", "passcode"].iter().any(|word| name.contains(word))
                && !name.contains("hint")
                && let Ok(password) = surefoot_journey::variables::substitute(&text, value)
                && !password.contains("{{")
            {
                redactor.add_password(&password);
            }
        }
    }
}
