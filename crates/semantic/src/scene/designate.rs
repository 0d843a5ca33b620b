//! From an element to targets that find it and nothing else.

use surefoot_protocol::{GroupKind, Kind, Locator, Position, Purpose, Reply, Scope, SemanticId, Target};

use crate::Page;
use crate::aria::Role;
use crate::outline::{Index, Run};

/// The runner may be unable to write some, such as one that holds a secret.
const MAX_TARGETS: usize = 3;
const MAX_WORDS: usize = 8;
const MAX_ROW_TEXTS: usize = 4;
const MAX_GROUPS: usize = 3;
const MAX_POSITIONS: u32 = 100;
const KINDS: [Kind; 13] = {
    use Kind::*;
    [Button, Link, Field, Checkbox, Radio, Switch, Tab, Option, MenuItem, Heading, Row, Cell, Image]
};

fn first_words(text: &str) -> String {
    text.split(' ').take(MAX_WORDS).collect::<Vec<_>>().join(" ")
}

/// Generated ids and classes nearly always hold a digit or a colon.
fn is_word(text: &&str) -> bool {
    text.len() <= 48
        && text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphabetic() || "-_".contains(c))
}

impl Page<'_> {
    /// Best first: a name, with as few scopes as will do; a neighbour; an attribute; a position; a path.
    pub fn designate(&self, id: SemanticId, purpose: Purpose) -> Result<Vec<Target>, String> {
        let index = self.resolve(id)?;
        let kind = KINDS.into_iter().find(|&kind| self.is_of_kind(index, kind));
        let target = |locator: &Locator, scopes: &Vec<Scope>| {
            let kind = kind.filter(|_| !matches!(locator, Locator::Css(_)));
            Target { locator: locator.clone(), kind, position: None, scopes: scopes.clone() }
        };
        let (names, scopes) = (self.names_for(index), self.scopes_for(index));
        // A button or a link with a name is better told by its position than by what happens to be near it.
        let is_named = !names.is_empty() && !self.takes_value(index) && !self.role(index).is_toggle();
        let neighbours = if is_named { Vec::new() } else { self.neighbours(index) };
        let tiers = [names.clone(), neighbours, self.marks(index, !is_named)];
        let plain = tiers.iter().flat_map(|locators| {
            scopes.iter().flat_map(move |scopes| locators.iter().map(move |locator| target(locator, scopes)))
        });
        let finds = |target: &Target| self.finds(target, index, purpose) == Some(true);
        let mut targets: Vec<_> = plain.filter(finds).take(MAX_TARGETS).collect();
        if let Some(name) = names.first().filter(|_| targets.is_empty()) {
            targets.extend(self.numbered(target(name, &Vec::new()), index, purpose));
        }
        let by_path = target(&Locator::Css(self.path(index)), &Vec::new());
        targets.extend(if finds(&by_path) { Some(by_path) } else { self.numbered(by_path, index, purpose) });
        if targets.is_empty() { Err("no step could reach it".into()) } else { Ok(targets) }
    }

    /// None if the target finds no one element.
    fn finds(&self, target: &Target, index: Index, purpose: Purpose) -> Option<bool> {
        // Any match can be seen, so it also has to be the only one that could be read.
        if purpose == Purpose::See && !self.finds(target, index, Purpose::Read)? {
            return Some(false);
        }
        let Reply::Found(element) = self.find(target, purpose) else { return None };
        let found = self.resolve(element.id).ok()?;
        let stands_for_it = || match purpose {
            Purpose::See | Purpose::Read => self.text(found) == self.text(index),
            Purpose::Click | Purpose::Select => {
                !self.outline.lineage(found).take_while(|&it| it != index).any(|it| self.role(it).is_control())
            }
            _ => !self.role(index).is_control() && !self.is_row(index),
        };
        Some(found == index || (self.outline.contains(index, found) && stands_for_it()))
    }

    fn numbered(&self, target: Target, index: Index, purpose: Purpose) -> Option<Target> {
        let numbered = (0..MAX_POSITIONS).map(|n| Target { position: Some(Position::Nth(n)), ..target.clone() });
        let mut found = numbered.map_while(|target| Some((self.finds(&target, index, purpose)?, target)));
        found.find_map(|(is_it, target)| is_it.then_some(target))
    }

    fn run_words(&self, run: &Run) -> String {
        first_words(&self.join(std::iter::once(run)))
    }

    fn names_for(&self, index: Index) -> Vec<Locator> {
        let runs: Vec<_> = self.legible_runs(index).collect();
        let mut names = if self.is_row(index) && !self.role(index).is_control() {
            self.row_texts(index, None)
        } else {
            let first = runs.iter().map(|run| self.run_words(run)).find(|words| !words.is_empty());
            let first = first.filter(|_| !self.takes_value(index)).unwrap_or_default();
            let shown = self.shown_name(index, &runs);
            let name = first_words(shown.trim_end_matches(['*', ':', ' ']));
            // A page's number says less than `Go to page 4`.
            let wordless = if name.contains(char::is_alphabetic) { String::new() } else { self.terse_name(index) };
            vec![wordless, name, self.terse_name(index), first]
        };
        names.retain(|name| !name.is_empty());
        names.dedup();
        names.into_iter().map(Locator::Name).collect()
    }

    /// Texts with letters come first: numbers and dates are the first to differ in another run.
    fn row_texts(&self, row: Index, but_for: Option<Index>) -> Vec<String> {
        let is_own = |run: &&Run| but_for.is_some_and(|element| self.outline.contains(element, run.parent));
        let on_button = |run: &&Run| self.outline.lineage(run.parent).any(|outer| self.role(outer) == Role::Button);
        let runs = self.legible_runs(row).filter(|run| !is_own(run) && !on_button(run));
        let mut texts: Vec<_> = runs.map(|run| self.run_words(run)).collect();
        texts.retain(|text| text.contains(char::is_alphanumeric));
        texts.sort_by_key(|text| !text.contains(char::is_alphabetic));
        texts.truncate(MAX_ROW_TEXTS);
        texts
    }

    /// Whether it works on a record that its own name does not tell, as `Delete` does in a row of data.
    fn belongs_to_record(&self, index: Index, row: Index) -> bool {
        let in_cell = self.outline.lineage(index).skip(1).any(|outer| self.role(outer).is_data_cell());
        let first = self.legible_runs(row).find(|run| self.run_words(run).contains(char::is_alphabetic));
        in_cell && first.is_some_and(|first| !self.outline.contains(index, first.parent))
    }

    /// No scope, then each alone, then a row with each other. A record's control names its row even while that is
    /// the only one, or it would later be taken for another record's.
    fn scopes_for(&self, index: Index) -> Vec<Vec<Scope>> {
        let around = || self.outline.lineage(index).skip(1);
        let row = around().find(|&outer| self.is_row(outer));
        let rows: Vec<_> =
            row.into_iter().flat_map(|row| self.row_texts(row, Some(index))).map(Scope::RowContaining).collect();
        let dialog = around().any(|outer| self.role(outer).is_dialog()).then_some(Scope::Dialog);
        let groups = around().filter_map(|outer| self.named_scope(outer)).take(MAX_GROUPS);
        let heading = (0..index).rfind(|&earlier| self.role(earlier) == Role::Heading);
        let section = heading.map(|heading| first_words(&self.join(self.legible_runs(heading))));
        let section =
            section.filter(|name| !name.is_empty()).map(|name| Scope::Named { name, kind: GroupKind::Section });
        let others: Vec<_> = dialog.into_iter().chain(self.column_of(index)).chain(groups).chain(section).collect();
        let pairs = rows.iter().flat_map(|row| others.iter().map(move |other| vec![row.clone(), other.clone()]));
        let alone = rows.iter().chain(&others).map(|scope| vec![scope.clone()]);
        let record = rows.first().filter(|_| row.is_some_and(|row| self.belongs_to_record(index, row)));
        record.map(|row| vec![row.clone()]).into_iter().chain([Vec::new()]).chain(alone).chain(pairs).collect()
    }

    fn named_scope(&self, group: Index) -> Option<Scope> {
        let kind = match self.role(group) {
            role if role.is_table() => GroupKind::Table,
            Role::Form => GroupKind::Form,
            Role::Menu | Role::MenuBar | Role::Navigation => GroupKind::Menu,
            Role::Iframe => GroupKind::Frame,
            role if role.is_group() => GroupKind::Section,
            _ => return None,
        };
        let name = first_words(&self.group_name(group));
        (!name.is_empty()).then_some(Scope::Named { name, kind })
    }

    fn column_of(&self, index: Index) -> Option<Scope> {
        let cell = self.outline.lineage(index).find(|&outer| self.role(outer).is_data_cell())?;
        let table = self.outline.lineage(cell).find(|&outer| self.role(outer).is_table())?;
        let middle = Some(self.bounds(cell)).map(|cell| cell.x + cell.width / 2.0)?;
        let is_over = |&header: &Index| {
            self.role(header) == Role::ColumnHeader
                && Some(self.bounds(header)).is_some_and(|it| (it.x..it.x + it.width).contains(&middle))
        };
        let name = first_words(&self.join(self.legible_runs(self.outline.inside(table).find(is_over)?)));
        (!name.is_empty()).then_some(Scope::Column(name))
    }

    /// The texts on either side of a control.
    fn neighbours(&self, index: Index) -> Vec<Locator> {
        let text = &self.entry(index).text;
        let is_text = |run: &&Run| !self.outline.is_blank(&run.text) && self.is_legible(run);
        let before = self.outline.runs_in(&(0..text.start)).iter().rev().find(is_text);
        let after = self.outline.runs_in(&(text.end..self.outline.text.len())).iter().find(is_text);
        let sides = if self.role(index).is_toggle() { [after, before] } else { [before, after] };
        let words = sides.into_iter().flatten().map(|run| self.run_words(run));
        let is_control = self.role(index).is_control();
        words.filter(|words| is_control && words.contains(char::is_alphabetic)).map(Locator::NextTo).collect()
    }

    /// Selectors from attributes that a person chose.
    fn marks(&self, index: Index, with_classes: bool) -> Vec<Locator> {
        let tag = self.selectable_tag(index);
        let mark = |name: &str| {
            let value = self.attribute(index, name).filter(is_word)?;
            Some(if name == "id" { format!("#{value}") } else { format!("{tag}[{name}={value}]") })
        };
        let classes = self
            .attribute(index, "class")
            .unwrap_or_default()
            .split_whitespace()
            .filter(is_word)
            .take(2 * usize::from(with_classes));
        let marks = ["data-testid", "id", "name"].into_iter().filter_map(mark);
        marks.chain(classes.map(|class| format!("{tag}.{class}"))).map(Locator::Css).collect()
    }

    fn selectable_tag(&self, index: Index) -> &str {
        let tag = self.tag(index);
        if tag.len() <= 48 && tag.chars().all(|c| c.is_ascii_alphanumeric() || c == '-') { tag } else { "*" }
    }

    /// Its place among its siblings, and so on up to an element with an id, the body or its shadow root.
    fn path(&self, index: Index) -> String {
        let dom = self.dom;
        let anchor = |node| match self.index_of(node).map(|index| self.tag(index)) {
            Some(tag @ ("html" | "body")) => Some(tag.to_owned()),
            _ => dom.attr(node, "id").filter(is_word).map(|id| format!("#{id}")),
        };
        let outer = |&node: &_| dom.parent(node).filter(|&parent| dom.is_element(parent) && anchor(node).is_none());
        let step = |node| {
            let tag = self.index_of(node).map_or("*", |index| self.selectable_tag(index));
            let position = std::iter::successors(Some(node), |&later| dom.previous_element_sibling(later)).count();
            anchor(node).unwrap_or_else(|| format!("{tag}:nth-child({position})"))
        };
        let mut steps: Vec<_> = std::iter::successors(Some(self.node(index)), outer).map(step).collect();
        steps.reverse();
        steps.join(" > ")
    }
}
