//! Which file of the engine's JavaScript defines what, read from its top-level declarations without running it.

use std::collections::BTreeMap;

use serde::Serialize;

#[derive(Default, Serialize)]
pub(crate) struct Manifest {
    /// From `expose({ A, B })`: the file of each interface.
    pub interfaces: BTreeMap<String, String>,
    /// From `globals({ a, b })`.
    pub globals: BTreeMap<String, String>,
    /// From `partial('A', …)` and `partial(['A', 'B'], …)`: the files that add to each interface.
    pub partials: BTreeMap<String, Vec<String>>,
    /// From `behavior('tag', …)`, in the same two forms.
    pub behaviors: BTreeMap<String, Vec<String>>,
}

impl Manifest {
    pub fn scan(&mut self, path: &str, source: &str) {
        let mut offset = 0;
        for line in source.split_inclusive('\n') {
            let rest = &source[offset..];
            offset += line.len();
            if let Some(list) = rest.strip_prefix("expose({") {
                self.interfaces.extend(keys(list).map(|name| (name, path.into())));
            } else if let Some(list) = rest.strip_prefix("globals({") {
                self.globals.extend(keys(list).map(|name| (name, path.into())));
            } else if let Some(list) = rest.strip_prefix("partial(") {
                note(&mut self.partials, list, path);
            } else if let Some(list) = rest.strip_prefix("behavior(") {
                note(&mut self.behaviors, list, path);
            }
        }
    }
}

/// The keys of an object literal, given the text after its opening brace.
fn keys(literal: &str) -> impl Iterator<Item = String> {
    let mut depth = 0;
    let outermost: String = literal
        .chars()
        .map_while(|character| {
            depth += i32::from("({[".contains(character)) - i32::from(")}]".contains(character));
            (depth >= 0).then_some(if depth == 0 { character } else { ' ' })
        })
        .collect();
    let names = outermost
        .split(',')
        .filter_map(|entry| entry.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty()));
    names.map(str::to_owned).collect::<Vec<_>>().into_iter()
}

fn note(files: &mut BTreeMap<String, Vec<String>>, arguments: &str, path: &str) {
    let end = if arguments.trim_start().starts_with('[') { ']' } else { ',' };
    for name in arguments.split(end).next().unwrap_or_default().split('\'').skip(1).step_by(2) {
        let paths = files.entry(name.into()).or_default();
        if !paths.iter().any(|known| known == path) {
            paths.push(path.into());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_top_level_declarations_count() {
        let mut manifest = Manifest::default();
        manifest.scan("a.js", "expose({\n  A,\n  B: make(c, d),\n});\n  expose({ C });\npartial(['D', 'E'], { f: 'g' });\nbehavior('svg:a', { b: 'c' });\n");
        assert!(manifest.interfaces.keys().eq(["A", "B"]));
        assert!(manifest.partials.keys().eq(["D", "E"]));
        assert!(manifest.behaviors.keys().eq(["svg:a"]));
    }
}
