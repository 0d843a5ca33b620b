//! The tab as a person sees it, for models, and the way back from one of its elements to a journey's words.

mod appearance;
mod designate;
pub(crate) mod legible;
mod modal;
mod naming;
mod telling;

use surefoot_dom::ElementState;
use surefoot_protocol::{Control, Scene, SceneNode, ScenePart, SemanticId, States};

use crate::Page;
use crate::aria::Role;
use crate::geometry::Area;
use crate::outline::{Index, Run};
use crate::sight::Sight;

const MAX_NODES: usize = 50_000;
/// In pixels. A smaller image is an icon.
const LEAST_PICTURE: f32 = 32.0;

impl Page<'_> {
    pub fn scene(&self) -> Scene {
        let mut parts = Vec::with_capacity(self.outline.entries.len());
        for index in self.outline.all() {
            let is_control = |outer: Index| parts[outer] == Some(ScenePart::Control) && !self.is_clickable(outer);
            parts.push(self.part(index, self.outline.lineage(index).skip(1).any(is_control)));
        }
        let is_label = self.labels_among(&parts);
        // A box that listens on behalf of what it holds, or of what it labels, is no control of its own.
        for index in self.outline.all() {
            let is_control = |inner: Index| parts[inner] == Some(ScenePart::Control);
            let has_named_part = || self.outline.inside(index).any(|it| is_control(it) && self.has_text(it));
            if is_control(index) && self.is_clickable(index) && (is_label[index] || has_named_part()) {
                parts[index] = None;
            }
        }
        let wall = self.wall();
        let (mut front, mut behind) = (Vec::new(), Vec::new());
        let mut holders: Vec<Option<SemanticId>> = Vec::with_capacity(parts.len());
        for (index, runs) in self.told_runs(&parts, &is_label).iter().enumerate() {
            let mut parent = self.entry(index).parent.and_then(|parent| holders[parent]);
            let mut nodes = Vec::new();
            if let Some(part) = parts[index] {
                let node = self.scene_node(index, parent, part, runs);
                if matches!(part, ScenePart::Group | ScenePart::Row) || node.role == "select" {
                    parent = Some(node.id);
                }
                nodes.push(node);
            }
            if parts[index] != Some(ScenePart::Control) && self.is_more_than_links(runs) {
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
                // A component may keep its value in an input that neither the eye nor a screen reader meets.
                let is_backing =
                    self.attribute(index, "aria-hidden") == Some("true") && self.sight(index) != Sight::Seen;
                return (!is_backing && (self.is_shown(index) || is_revealed)).then_some(ScenePart::Control);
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

    /// A control only by its listener or its cursor.
    fn is_clickable(&self, index: Index) -> bool {
        !self.role(index).is_control() && !self.is_editing_host(index) && self.tag(index) != "summary"
    }

    fn has_text(&self, index: Index) -> bool {
        !self.outline.is_blank(&self.entry(index).text)
    }

    fn scene_node(&self, index: Index, parent: Option<SemanticId>, part: ScenePart, runs: &[&Run]) -> SceneNode {
        let (name, value) = match part {
            ScenePart::Control => {
                let name =
                    Some(self.shown_name(index, runs)).filter(|name| !name.is_empty() || self.takes_value(index));
                (name.or_else(|| self.icon_name(index)).unwrap_or_default(), self.shown_content(index, runs))
            }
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
