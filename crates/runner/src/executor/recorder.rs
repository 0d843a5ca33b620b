//! Collects receipts, warnings, the log and the hashes. All text passes the redactor on its way in.

use std::collections::HashSet;

use surefoot_protocol::{Element, Micros, SemanticId, SnapshotChange};

use super::waiting::Moment;
use crate::evidence::{self, Fingerprint, Journal, Lines, Redactor, describe_element, shortened};
use crate::session::{RequestRecord, Session};
use crate::{Finding, Progress, Receipt, Recovery, Report, Verdict};

/// What goes past these is dropped.
const MAX_WARNINGS: usize = 100;
const MAX_RECOVERIES: usize = 200;
const MAX_FINDINGS_OF_A_KIND: usize = 200;
const MAX_NOTES_IN_A_RECEIPT: usize = 20;
const MAX_LOG_BYTES: usize = 4 << 20;
const MAX_NOTE_CHARACTERS: usize = 2000;

pub(super) struct Recorder<'a> {
    observer: &'a dyn Fn(Progress),
    pub redactor: Redactor,
    /// Takes a planner's or the policy's decisions and versions, through [`Journal::add_to_step`].
    pub journal: Journal,
    fingerprint: Fingerprint,
    /// The steps under way, outermost first.
    open: Vec<Receipt>,
    receipts: Vec<Receipt>,
    warnings: Vec<String>,
    findings: Vec<Finding>,
    recoveries: Vec<Recovery>,
    log: String,
    /// The latest snapshot's lines, when it was taken, and what was volatile in it.
    lines: Lines,
    seen: Option<Moment>,
    volatile: HashSet<SemanticId>,
    /// The page's number for that snapshot, and the redactor's revision then.
    base: Option<(u32, usize)>,
}

impl<'a> Recorder<'a> {
    pub fn new(observer: &'a dyn Fn(Progress), redactor: Redactor, fingerprint: Fingerprint, journal: Journal) -> Self {
        let (open, receipts, warnings, findings, recoveries, log, lines, seen, volatile, base) = Default::default();
        Self {
            observer,
            redactor,
            journal,
            fingerprint,
            open,
            receipts,
            warnings,
            findings,
            recoveries,
            log,
            lines,
            seen,
            volatile,
            base,
        }
    }

    /// `text` is the step as written, before its variables are put in.
    pub fn begin(&mut self, label: &str, text: &str, intent: &'static str) {
        self.share_secrets();
        let text = self.clean(text);
        self.journal.begin(label, &text, intent);
        (self.observer)(Progress::Step { label, text: &text });
        self.append(&format!("{label}. {text}"));
        self.fingerprint.enter(label);
        self.fingerprint.did(&format!("{label} {text}"));
        self.open.push(Receipt { step: label.into(), text, intent, accepted: true, ..Receipt::default() });
    }

    pub fn end(&mut self, refusal: Option<String>, now: Micros) {
        let Some(mut receipt) = self.open.pop() else { return };
        if let Some(reason) = refusal {
            (receipt.accepted, receipt.reason) = (false, Some(self.clean(&reason)));
        }
        receipt.page_ms = now / 1000;
        self.share_secrets();
        self.journal.end(receipt.accepted, receipt.reason.clone(), now);
        self.fingerprint.did(match (receipt.accepted, &receipt.reason) {
            (true, None) => "done",
            (true, Some(_)) => "skipped",
            (false, _) => "refused",
        });
        (self.observer)(Progress::Receipt(&receipt));
        self.receipts.push(receipt);
        self.open.last().into_iter().for_each(|outer| self.fingerprint.enter(&outer.step));
    }

    /// Takes in what the page has done, with its causes.
    pub fn follow(&mut self, session: &mut Session) {
        self.share_secrets();
        session.share_cookies(self.journal.redactor());
        self.journal.follow(session.take_trail(), session.log());
    }

    /// A secret that is added to `redactor` in mid-run also leaves what the bundle holds already.
    fn share_secrets(&mut self) {
        self.journal.redactor().merge(&self.redactor);
    }

    /// The label of the innermost step under way.
    pub fn open_step(&self) -> String {
        self.open.last().map(|receipt| receipt.step.clone()).unwrap_or_default()
    }

    pub fn receipts(&self) -> &[Receipt] {
        &self.receipts
    }

    pub fn log_bytes(&self) -> usize {
        self.log.len()
    }

    pub fn recovery(&mut self, recovery: Recovery) {
        if self.recoveries.len() < MAX_RECOVERIES {
            self.journal.recovery(&recovery);
            self.recoveries.push(Recovery {
                step: if recovery.step.is_empty() { self.open_step() } else { recovery.step },
                trigger: self.clean(&recovery.trigger),
                ..recovery
            });
        }
    }

    /// Counts for `path` and `digest`.
    pub fn hash(&mut self, text: &str) {
        self.fingerprint.did(text);
    }

    /// Until the hashes are resumed, nothing counts for them.
    pub fn set_hashes_aside(&mut self) -> Fingerprint {
        std::mem::replace(&mut self.fingerprint, Fingerprint::new("", None))
    }

    /// `unique` is another run's, which pages may show from now on.
    pub fn resume_hashes(&mut self, hashes: Fingerprint, unique: Option<&str>) {
        (self.fingerprint, self.seen) = (hashes, None);
        unique.into_iter().for_each(|unique| self.fingerprint.mask(unique));
        (self.lines, self.base) = Default::default();
    }

    pub fn heard(&mut self, request: &RequestRecord) {
        if self.fingerprint.trace.is_some() {
            let outcome = match (&request.failure, request.status) {
                (None, Some(status)) => format!("answered {status}"),
                _ => "failed".into(),
            };
            self.fingerprint.heard(
                &self.clean(&format!("{} {}", request.method, request.url)),
                &outcome,
                &request.body,
            );
        }
    }

    pub fn target(&mut self, element: &Element) {
        let name = if self.volatile.contains(&element.id) { String::new() } else { self.clean(&element.name) };
        self.fingerprint.did(&format!("{} {name}", element.role));
        self.journal.target(element);
        self.note(&describe_element(element), |receipt| &mut receipt.targets);
    }

    pub fn skip(&mut self, reason: &str) {
        if let Some(receipt) = self.open.last_mut() {
            receipt.reason = Some(reason.into());
        }
    }

    /// The open step did not hold, but only warns.
    pub fn forgive(&mut self, reason: &str) {
        let reason = self.clean(reason);
        let Some(receipt) = self.open.last_mut() else { return };
        let warning = format!("step {}: {}: {reason}", receipt.step, receipt.text);
        (receipt.accepted, receipt.reason) = (false, Some(reason));
        self.warn(&warning);
    }

    pub fn warn(&mut self, warning: &str) {
        let warning = self.clean(warning);
        if self.warnings.len() < MAX_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Keeps the first of equal findings.
    pub fn find(&mut self, finding: Finding) {
        let finding = Finding { what: self.clean(&finding.what), at: finding.at.map(|at| self.clean(&at)), ..finding };
        let alike = || self.findings.iter().filter(|known| known.kind == finding.kind);
        if alike().count() < MAX_FINDINGS_OF_A_KIND && alike().all(|known| known.what != finding.what) {
            self.findings.push(finding);
        }
    }

    /// Adds to one of the lists in the open step's receipt.
    pub fn note(&mut self, text: &str, list: fn(&mut Receipt) -> &mut Vec<String>) {
        let text = self.clean(text);
        if let Some(list) = self.open.last_mut().map(list).filter(|list| list.len() < MAX_NOTES_IN_A_RECEIPT) {
            list.push(text);
        }
    }

    pub fn log(&mut self, line: &str) {
        let line = self.clean(line);
        (self.observer)(Progress::Log(&line));
        self.append(&format!("  {line}"));
    }

    pub fn probed(&self, json: &str) {
        (self.observer)(Progress::Probed(&self.redactor.redact(json)));
    }

    pub fn has_seen(&self, moment: Moment) -> bool {
        self.seen == Some(moment)
    }

    pub fn nodes_seen(&self) -> usize {
        self.lines.len().saturating_sub(1)
    }

    /// The snapshot from which the next may be given as a change. A new secret needs all of it again.
    pub fn base(&self) -> Option<u32> {
        self.base.filter(|&(_, revision)| revision == self.redactor.revision()).map(|(number, _)| number)
    }

    /// `change` is redacted. With `volatile` elements it must hold every node, with its bounds.
    pub fn see(&mut self, mut change: SnapshotChange, volatile: &[Element], moment: Moment) {
        (self.seen, self.base) = (Some(moment), Some((change.number, self.redactor.revision())));
        let (mut states, mut lines) = (Vec::new(), vec![(0..1, vec![evidence::heading(&change.title, &change.url)])]);
        self.volatile.clear();
        for splice in &mut change.splices {
            let (start, end) = (splice.start as usize, splice.end as usize);
            let mut nodes: Vec<_> = splice.nodes.iter().map(|node| self.journal.node_of(node)).collect();
            if !volatile.is_empty() {
                self.volatile = evidence::mask_volatile(&mut splice.nodes, volatile);
                nodes.iter_mut().for_each(|node| node.volatile = self.volatile.contains(&node.id));
            }
            states.push((start..end, nodes));
            lines.push((start + 1..end.saturating_add(1), splice.nodes.iter().map(evidence::describe_node).collect()));
        }
        self.journal.see(&change.url, &change.title, states);
        let is_first = self.lines.len() == 0;
        let turnover = self.lines.splice(lines, |line| self.fingerprint.hash_of(line));
        self.fingerprint.saw(self.lines.hash(), &turnover, is_first);
        let changes = evidence::changes(&turnover.came, &turnover.went);
        if let Some(receipt) = self.open.last_mut().filter(|_| !changes.is_empty()) {
            receipt.changes = changes;
        }
    }

    /// Completes the report, and returns the log and the journal.
    pub fn finish(mut self, report: &mut Report) -> (String, Journal) {
        self.share_secrets();
        report.reason = report.reason.as_deref().map(|reason| self.clean(reason));
        self.fingerprint.did(&format!("{} {:?}", report.verdict, report.failed_step));
        self.receipts.push(Receipt {
            step: "end".into(),
            text: report.verdict.to_string(),
            intent: "finish",
            accepted: report.verdict == Verdict::Pass,
            reason: report.reason.clone(),
            page_ms: self.receipts.last().map_or(0, |receipt| receipt.page_ms),
            ..Receipt::default()
        });
        for disturbance in report.chaos.iter_mut().flat_map(|chaos| &mut chaos.disturbances) {
            disturbance.text = self.clean(&disturbance.text);
        }
        (report.trace, report.recoveries) = (self.fingerprint.trace.take(), self.recoveries);
        (report.path, report.digest) = self.fingerprint.finish();
        (report.receipts, report.warnings, report.findings) = (self.receipts, self.warnings, self.findings);
        (self.log, self.journal)
    }

    /// Pages choose much of this text, so it may not hold a terminal's control codes.
    fn clean(&self, text: &str) -> String {
        shortened(&self.redactor.redact(text), MAX_NOTE_CHARACTERS).replace(|c: char| c.is_control() && c != '\n', " ")
    }

    fn append(&mut self, line: &str) {
        if self.log.len() < MAX_LOG_BYTES {
            self.log.extend([line, "\n"]);
        }
    }
}
