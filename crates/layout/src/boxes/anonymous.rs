//! Puts anonymous boxes around children that their parent cannot hold directly.
//! <https://drafts.csswg.org/css2/#anonymous-block-level>, <https://drafts.csswg.org/css-tables/#fixup-algorithm>

use super::{BoxId, Builder, Kind, LayoutBox, Level, Role, Source};

impl Builder<'_> {
    pub(super) fn wrap_children(&mut self, owner: BoxId) {
        self.adopt(owner, owner, self.tree[owner].owned.clone());
    }

    pub(super) fn restyle_wrappers(&mut self, owner: BoxId) {
        for id in self.tree[owner].wrappers.clone() {
            let role = Role { kind: self.tree[id].kind, level: self.tree[id].style.level };
            self.set_style(id, self.tree[owner].style.inherit(role));
        }
    }

    fn adopt(&mut self, owner: BoxId, parent: BoxId, children: Vec<BoxId>) {
        let kind = self.tree[parent].kind;
        let children = match kind {
            Kind::Viewport | Kind::Lines | Kind::ColumnGroup => children,
            Kind::Replaced if self.tree[parent].style.is_svg_root => children,
            Kind::Replaced => self.wrap_runs(owner, children, Kind::Block, |_| true),
            Kind::Table => self.wrap_runs(owner, children, Kind::Section, |child| {
                !child.kind.is_table_part() || matches!(child.kind, Kind::Row | Kind::Cell)
            }),
            Kind::Section => self.wrap_runs(owner, children, Kind::Row, |child| child.kind != Kind::Row),
            Kind::Row => self.wrap_runs(owner, children, Kind::Cell, |child| child.kind != Kind::Cell),
            _ => {
                let children = self.wrap_runs(owner, children, Kind::Table, |child| child.kind.is_table_part());
                match kind {
                    Kind::Inline => {
                        self.wrap_runs(owner, children, Kind::Block, |child| child.style.level == Level::Block)
                    }
                    Kind::Flex | Kind::Grid => {
                        self.wrap_runs(owner, children, Kind::Lines, |child| child.style.level == Level::Inline)
                    }
                    _ => self.wrap_runs(owner, children, Kind::Lines, |child| child.style.level != Level::Block),
                }
            }
        };
        self.tree.set_children(parent, children);
    }

    /// Replaces each run of children that `needs` a wrapper with one anonymous box.
    fn wrap_runs(
        &mut self,
        owner: BoxId,
        children: Vec<BoxId>,
        kind: Kind,
        needs: fn(&LayoutBox) -> bool,
    ) -> Vec<BoxId> {
        if !children.iter().any(|&child| needs(&self.tree[child])) {
            return children;
        }
        let marked: Vec<(BoxId, bool)> = children.into_iter().map(|child| (child, needs(&self.tree[child]))).collect();
        let mut wrapped = Vec::new();
        for run in marked.chunk_by(|a, b| a.1 == b.1) {
            let members = run.iter().map(|member| member.0);
            // Floats and positioned blocks alone make no line.
            let starts_line = |id: BoxId| self.tree[id].style.level == Level::Inline || self.tree[id].style.was_inline;
            if !run[0].1 || (kind == Kind::Lines && !members.clone().any(starts_line)) {
                wrapped.extend(members);
                continue;
            }
            let is_inline = kind == Kind::Table && self.tree[owner].kind == Kind::Inline;
            let style = self.tree[owner]
                .style
                .inherit(Role { kind, level: if is_inline { Level::Inline } else { Level::Block } });
            let wrapper = self.tree.create(kind, Source::Anonymous, style, Some(owner));
            self.tree[owner].wrappers.push(wrapper);
            self.adopt(owner, wrapper, members.collect());
            wrapped.push(wrapper);
        }
        wrapped
    }
}
