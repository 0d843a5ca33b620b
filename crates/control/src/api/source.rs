//! A journey's text with its files, and the tenant's other journeys that it includes.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use surefoot_journey::Journey;
use surefoot_journey::variables::secret_name;
use surefoot_store::{Content, Source};
use utoipa::ToSchema;

use super::definitions::{Planner, all};
use crate::http::{Caller, Problem, Result};

const LONGEST_PATH: usize = 200;
const UNNAMED: &str = "journey.md";
/// How many names are looked up for one journey.
const MOST_LOOKED_UP: usize = 200;
const ENDINGS: [&str; 2] = [".md", ".markdown"];

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct JourneySource {
    /// A relative path such as `billing/checkout.md`. Other journeys include it by this.
    #[schema(example = "home.md")]
    pub name: Option<String>,
    /// The journey, in Markdown.
    #[schema(example = "# Home\n\n1. Go to \"/\"\n")]
    pub text: String,
    /// What it includes, uploads or compares with, and lock files, by path from the same root as `name`.
    /// An included journey that is not here is the tenant's of that name.
    #[serde(default)]
    pub files: BTreeMap<String, Content>,
    /// Whether a step in no built-in form is a goal for a planner. By default it is if the tenant has one.
    pub goals: Option<bool>,
}

impl JourneySource {
    pub fn plain(name: Option<String>, text: String, files: BTreeMap<String, Content>) -> Self {
        Self { name, text, files, goals: Some(true) }
    }

    /// With the ending that `Do` needs.
    pub fn path(&self) -> Result<String> {
        let name = self.name.as_deref().unwrap_or(UNNAMED).trim();
        let is_part =
            |part: &str| !matches!(part, "" | "." | "..") && !part.contains(|c: char| c.is_control() || c == '\\');
        if name.len() > LONGEST_PATH || !name.split('/').all(is_part) {
            let rule =
                format!("`name` is a relative path such as billing/checkout.md, of at most {LONGEST_PATH} bytes");
            return Err(Problem::invalid(rule));
        }
        Ok(if is_journey(name) { name.into() } else { format!("{name}.md") })
    }

    /// Adds the latest version of each stored journey that it names, with that one's files.
    pub async fn gather(&self, caller: &Caller) -> Result<Source> {
        let (path, mut files, store) = (self.path()?, self.files.clone(), caller.store());
        files.insert(path.clone(), Content::Text(self.text.clone()));
        let mut looked_up = BTreeSet::new();
        let mut wanted = journeys_named_in(&files);
        while let Some(name) = wanted.pop_first().filter(|_| looked_up.len() < MOST_LOOKED_UP) {
            if !files.contains_key(&name)
                && looked_up.insert(name.clone())
                && let Some(journey) = store.journey_named(caller.tenant(), &name).await?
            {
                let mut draft = store.draft(&journey, journey.version).await?;
                draft.files.insert(name, Content::Text(draft.text));
                wanted.extend(journeys_named_in(&draft.files));
                draft.files.append(&mut files);
                files = draft.files;
            }
        }
        Ok(Source { path, files })
    }

    /// Secrets are looked for only when a job is submitted, since they depend on its environment.
    pub async fn compile(&self, caller: &Caller) -> Result<Journey> {
        let goals = match self.goals {
            Some(goals) => goals,
            None => !all::<Planner>(caller).await?.is_empty(),
        };
        compile(self.gather(caller).await?, |name| secret_name(name).is_some(), goals).await
    }
}

pub async fn compile(source: Source, known: fn(&str) -> bool, goals: bool) -> Result<Journey> {
    let work = move || surefoot_fleet::compile(&source, &known, goals).map(|compiled| compiled.journey);
    Ok(tokio::task::spawn_blocking(work).await??)
}

fn is_journey(name: &str) -> bool {
    ENDINGS.iter().any(|ending| name.to_lowercase().ends_with(ending))
}

/// Whatever stands in quotes and could be a journey. One too many does no harm, since only the compiler includes.
fn journeys_named_in(files: &BTreeMap<String, Content>) -> BTreeSet<String> {
    let texts = files.iter().filter(|(path, _)| is_journey(path)).filter_map(|(path, content)| match content {
        Content::Text(text) => Some((path, text)),
        Content::Bytes { .. } => None,
    });
    let quoted = texts.flat_map(|(path, text)| {
        let pieces = text.split(['"', '“', '”', '`']).chain(text.split(['\'', '‘', '’']));
        pieces.filter(|piece| piece.len() <= LONGEST_PATH && is_journey(piece)).map(move |piece| (path, piece))
    });
    quoted.filter_map(|(path, name)| beside(path, name)).collect()
}

/// None if it leads above the root.
fn beside(file: &str, relative: &str) -> Option<String> {
    let mut parts: Vec<_> = file.split('/').collect();
    parts.pop();
    for part in relative.split('/') {
        match part {
            "" | "." => {}
            ".." => parts.truncate(parts.len().checked_sub(1)?),
            part => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn includes_are_found_in_any_quotes_and_from_the_file_that_names_them() {
        let text = "- Do “../log in.md”\n- Do './cart.md'\n- Do \"Ada's.md\"\n- Do \"../../out.md\"\n- Click \"Save\"";
        let files = BTreeMap::from([("shop/buy.md".to_owned(), Content::Text(text.into()))]);
        assert_eq!(Vec::from_iter(journeys_named_in(&files)), ["log in.md", "shop/Ada's.md", "shop/cart.md"]);
    }
}
