//! The graph as text, JSON and Mermaid.

use super::{EdgeKind, Graph, Node, NodeKind};

impl Graph {
    pub fn to_text(&self) -> String {
        let line = |node: &Node| {
            let indent = if node.step.is_some() || node.id.ends_with("_then") { "    " } else { "  " };
            format!("{indent}{:<12}{}\n", lower_case(node.kind), caption(node))
        };
        format!("{}\n{}", self.title, self.nodes.iter().map(line).collect::<String>())
    }

    pub fn to_json(&self) -> serde_json::Result<String> {
        serde_json::to_string(self).map(|json| json + "\n")
    }

    pub fn to_mermaid(&self) -> String {
        let nodes = self.nodes.iter().map(|node| {
            let (open, close) = match node.kind {
                NodeKind::Start | NodeKind::Terminal => ("([", "])"),
                NodeKind::Checkpoint => ("[[", "]]"),
                NodeKind::Goal => ("[", "]"),
                NodeKind::Assertion | NodeKind::Invariant => ("(", ")"),
                NodeKind::Branch | NodeKind::Recovery => ("{", "}"),
            };
            let entities = [("#", "#35;"), ("\"", "#quot;"), ("<", "#lt;"), ("`", "#96;")];
            let label = entities.iter().fold(caption(node), |label, (plain, entity)| label.replace(plain, entity));
            format!("  {}{open}\"{label}\"{close}\n", node.id)
        });
        let edges = self.edges.iter().map(|edge| {
            let arrow = match edge.kind {
                EdgeKind::Next => "-->".into(),
                EdgeKind::Then | EdgeKind::Else => format!("-->|{}|", lower_case(edge.kind)),
                _ => format!("-.->|{}|", lower_case(edge.kind)),
            };
            format!("  {} {arrow} {}\n", edge.from, edge.to)
        });
        format!("flowchart TD\n{}", nodes.chain(edges).collect::<String>())
    }
}

fn caption(node: &Node) -> String {
    node.step.as_ref().map_or_else(|| node.label.clone(), |step| format!("{}. {}", step.number, node.label))
}

fn lower_case(kind: impl std::fmt::Debug) -> String {
    format!("{kind:?}").to_lowercase()
}
