//! The tab as a person sees it, for models, and the way back from one of its elements to a journey's words.

mod appearance;
mod designate;
mod legible;
mod modal;
mod naming;

use surefoot_dom::ElementState;
use surefoot_protocol::{Control, Scene, SceneNode, ScenePart, SemanticId, States};

use crate::Page;
use crate::aria::Role;
use crate::geometry::Area;
use crate::outline::{Index, Run};
use crate::rendering::Display;
use crate::sight::Sight;

const MAX_NODES: usize = 50_000;
/// In pixels. A smaller image is an icon.
const LEAST_PICTURE: f32 = 32.0;

impl Page<'_> {
    pub fn scene(&self) -> Scene {
        let mut parts: Vec<Option<ScenePart>> = Vec::with_capacity(self.outline.entries.len());
        for index in self.outline.all() {
            let in_control = self.outline.lineage(index).skip(1).any(|outer| parts[outer] == Some(ScenePart::Control));
            parts.push(self.part(index, in_control));
        }
        let wall = self.wall();
        let (mut front, mut behind) = (Vec::new(), Vec::new());
        let mut holders: Vec<Option<SemanticId>> = Vec::with_capacity(parts.len());
        for (index, runs) in self.told_runs(&parts).iter().enumerate() {
            let mut parent = self.entry(index).parent.and_then(|parent| holders[parent]);
            let mut nodes = Vec::new();
            if let Some(part) = parts[index] {
                let node = self.scene_node(index, parent, part, runs);
                if matches!(part, ScenePart::Group | ScenePart::Row) || node.role == "select" {
                    parent = Some(node.id);
                }
                nodes.push(node);
            }
            if parts[index] != Some(ScenePart::Control) && runs.iter().any(|run| !self.outline.is_blank(&run.text)) {
                nodes.push(self.scene_node(index, parent, ScenePart::Text, runs));
            }
            holders.push(parent);
            if !nodes.is_empty() && front.len() + behind.len() < MAX_NODES {
                if self.is_behind(index, wall) { &mut behind } else { &mut front }.extend(nodes);
            }
        }
        Scene {
            url: self.dom.document(self.document).url.to_string(),
            title: self.dom.title(self.document),
            behind: behind.len() as u32,
            nodes: front.into_iter().chain(behind).collect(),
        }
    }

    fn part(&self, index: Index, in_control: bool) -> Option<ScenePart> {
        let (role, tag) = (self.role(index), self.tag(index));
        if let Some(select) = self.entry(index).parent.filter(|&parent| self.tag(parent) == "select") {
            return self.is_shown(select).then_some(ScenePart::Choice);
        }
        let is_group = role.is_group()
            || matches!(role, Role::ListBox | Role::Alert | Role::Status | Role::Log | Role::Tooltip)
            || matches!(tag, "form" | "section");
        let holds_control = || self.outline.inside(index).any(|inner| self.role(inner).is_control());
        let is_large = || Some(self.bounds(index)).is_some_and(|it| it.width.min(it.height) >= LEAST_PICTURE);
        let part = match () {
            () if tag == "select" || (role.is_control() && !is_group) || self.is_editing_host(index) => {
                // A row's controls often appear only under the pointer.
                let in_seen_row = || self.row_of(index).is_some_and(|row| self.sight(row) == Sight::Seen);
                let is_revealed = self.sight(index).is_concealed() && in_seen_row();
                return (self.is_shown(index) || is_revealed).then_some(ScenePart::Control);
            }
            () if is_group && (!in_control || holds_control()) => ScenePart::Group,
            () if in_control => return None,
            () if tag == "canvas" => ScenePart::Picture,
            () if role == Role::Row => ScenePart::Row,
            () if self.is_interactive(index) && tag != "label" && !holds_control() => ScenePart::Control,
            () if self.is_row(index) => ScenePart::Row,
            () if role == Role::Img && is_large() => ScenePart::Picture,
            () => return None,
        };
        (self.sight(index) == Sight::Seen).then_some(part)
    }

    fn is_editing_host(&self, index: Index) -> bool {
        let is_editable = |index| self.dom.has_state(self.node(index), ElementState::READ_WRITE);
        is_editable(index) && !self.entry(index).parent.is_some_and(is_editable)
    }

    /// For each entry, the legible text that it tells: as a control, or as a block. A label's is told by its control.
    fn told_runs(&self, parts: &[Option<ScenePart>]) -> Vec<Vec<&Run>> {
        let is_control = |index: Index| parts[index] == Some(ScenePart::Control);
        let mut is_label = vec![false; parts.len()];
        for label in self.outline.all().filter(|&index| is_control(index)).flat_map(|it| self.label_indexes(it)) {
            is_label[label] = true;
        }
        let is_block = |&outer: &Index| self.entry(outer).look.display == Display::Block || parts[outer].is_some();
        let mut told = vec![Vec::new(); parts.len()];
        for run in self.outline.runs.iter().filter(|run| self.outline.is_blank(&run.text) || self.is_legible(run)) {
            let lineage = || self.outline.lineage(run.parent);
            let teller = match lineage().find(|&outer| is_control(outer) || is_label[outer]) {
                Some(outer) => Some(outer).filter(|&outer| is_control(outer)),
                None => lineage().find(is_block).filter(|_| !self.entry(run.parent).look.icon_font),
            };
            teller.into_iter().for_each(|teller| told[teller].push(run));
        }
        told
    }

    fn scene_node(&self, index: Index, parent: Option<SemanticId>, part: ScenePart, runs: &[&Run]) -> SceneNode {
        let (name, value) = match part {
            ScenePart::Control => (self.shown_name(index, runs), self.shown_content(index, runs)),
            ScenePart::Group => (self.group_name(index), None),
            ScenePart::Row => (String::new(), None),
            ScenePart::Choice => (self.name(index).text.clone(), None),
            ScenePart::Picture => (self.terse_name(index), None),
            ScenePart::Text => (self.join(runs.iter().copied()), None),
        };
        let bounds = self.bounds(index);
        SceneNode {
            id: self.identify(index),
            parent,
            part,
            role: self.scene_role(index, part),
            name,
            value,
            states: if part == ScenePart::Text { States::default() } else { self.states(index) },
            bounds,
            on_screen: bounds.intersection(&self.rendering.viewport(self.document)).is_some(),
        }
    }

    fn scene_role(&self, index: Index, part: ScenePart) -> String {
        let role = self.role(index);
        let word = match (part, self.control(index)) {
            (ScenePart::Text, _) if self.outline.lineage(index).any(|it| self.role(it) == Role::Heading) => "heading",
            (ScenePart::Text, _) if role == Role::ColumnHeader => "columnheader",
            (ScenePart::Text, _) => "text",
            (ScenePart::Control, Control::NativeSelect) => "select",
            (ScenePart::Control, Control::FileInput) => "file",
            (ScenePart::Control, Control::Text) if !role.is_field() => "textbox",
            (ScenePart::Control, _) if self.tag(index) == "summary" => "button",
            (ScenePart::Control, _) if !role.is_control() => "clickable",
            (ScenePart::Picture, _) if self.tag(index) == "canvas" => "canvas",
            (ScenePart::Group, _) if role.is_plain() => self.tag(index),
            _ => return role.keyword(),
        };
        word.to_owned()
    }
}
