//! A journey as a graph: what can follow what, and how it can end.

mod render;

use serde::Serialize;

use crate::{Intent, Journey, Section, Step};

#[derive(Debug, Serialize)]
pub struct Graph {
    pub title: String,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

#[derive(Debug, Serialize)]
pub struct Node {
    pub id: String,
    pub kind: NodeKind,
    pub label: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<Step>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum NodeKind {
    Start,
    Checkpoint,
    Goal,
    Assertion,
    Branch,
    Invariant,
    Recovery,
    Terminal,
}

#[derive(Debug, Serialize)]
pub struct Edge {
    pub from: String,
    pub to: String,
    pub kind: EdgeKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum EdgeKind {
    Next,
    /// A branch's condition holds.
    Then,
    Else,
    Fails,
    /// From the start to what is looked at after every step.
    Watches,
    /// From a recovery back to the step that it interrupted.
    Resumes,
}

const START: &str = "start";

/// The edges that are waiting for the next node.
type Loose = Vec<(String, EdgeKind)>;

impl Graph {
    pub fn new(journey: &Journey) -> Self {
        let mut graph = Graph { title: journey.title.clone(), nodes: Vec::new(), edges: Vec::new() };
        let opening = journey.settings.entrypoint.as_ref().map_or("Start".into(), |url| format!("Start at \"{url}\""));
        let start = graph.add(Vec::new(), START.into(), NodeKind::Start, &opening, None);
        let end = graph.chain(start, journey.sequence());
        let mut verdicts = graph.add(end, "pass".into(), NodeKind::Terminal, "pass", None);
        for step in journey.section(Section::Always).chain(journey.section(Section::Recovery)) {
            let kind = if step.section == Section::Always { NodeKind::Invariant } else { NodeKind::Recovery };
            graph.add(vec![(START.into(), EdgeKind::Watches)], id(step), kind, &step.text, Some(step));
            if kind == NodeKind::Recovery {
                graph.edges.push(Edge { from: id(step), to: START.into(), kind: EdgeKind::Resumes });
            }
        }
        let checks = graph.nodes.iter().filter(|node| matches!(node.kind, NodeKind::Assertion | NodeKind::Invariant));
        let binding =
            checks.filter(|node| !node.step.as_ref().is_some_and(|step| matches!(step.intent, Intent::Ideally(_))));
        let failures = binding.map(|node| (node.id.clone(), EdgeKind::Fails)).collect();
        verdicts.extend(graph.add(failures, "fail".into(), NodeKind::Terminal, "fail", None));
        for verdict in ["inconclusive", "blocked"] {
            verdicts.extend(graph.add(Vec::new(), verdict.into(), NodeKind::Terminal, verdict, None));
        }
        graph.chain(verdicts, journey.section(Section::Teardown).collect());
        graph
    }

    fn chain(&mut self, mut loose: Loose, steps: Vec<&Step>) -> Loose {
        let mut checkpoint = None;
        for step in steps {
            if let Some(name) = step.checkpoint.as_ref().filter(|name| checkpoint != Some(*name)) {
                checkpoint = Some(name);
                loose = self.add(loose, format!("checkpoint{}", step.number), NodeKind::Checkpoint, name, None);
            }
            let kind = match step.intent.core() {
                Intent::Expect(_) => NodeKind::Assertion,
                Intent::Goal(goal) if goal.only_looks() => NodeKind::Assertion,
                Intent::Mail(mail) if mail.is_expectation() => NodeKind::Assertion,
                _ => NodeKind::Goal,
            };
            loose = if matches!(step.intent, Intent::If { .. }) {
                self.add(loose, id(step), NodeKind::Branch, &step.text, Some(step));
                let (then, label) = (vec![(id(step), EdgeKind::Then)], format!("the rest of step {}", step.number));
                let mut loose = self.add(then, id(step) + "_then", kind, &label, None);
                loose.push((id(step), EdgeKind::Else));
                loose
            } else {
                self.add(loose, id(step), kind, &step.text, Some(step))
            };
        }
        loose
    }

    fn add(&mut self, loose: Loose, id: String, kind: NodeKind, label: &str, step: Option<&Step>) -> Loose {
        self.edges.extend(loose.into_iter().map(|(from, kind)| Edge { from, to: id.clone(), kind }));
        self.nodes.push(Node { id: id.clone(), kind, label: label.into(), step: step.cloned() });
        vec![(id, EdgeKind::Next)]
    }
}

fn id(step: &Step) -> String {
    format!("step{}", step.number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn branches_invariants_and_teardown_are_wired() {
        let text =
            "- If \"a\" is visible, reload\n- Expect to see \"b\"\n## Always\n- Expect 1 row\n## Teardown\n- Reload";
        let graph = Graph::new(&crate::compile("j.md".as_ref(), text.into(), &|_| false).unwrap());
        let mermaid = graph.to_mermaid();
        for line in [
            "step1{\"1. If #quot;a#quot; is visible, reload\"}",
            "step1 -->|then| step1_then",
            "step1 -->|else| step2",
            "step2 --> pass",
            "step3 -.->|fails| fail",
            "blocked --> checkpoint4",
        ] {
            assert!(mermaid.contains(line), "{line} is not in {mermaid}");
        }
        assert!(graph.to_text().contains("assertion   2. Expect to see \"b\""));
    }
}
