//! Several statements as one step.

use super::Reader;
use crate::Result;
use crate::draft::{Draft, Item, Source};
use crate::words::quoted;

impl Reader<'_> {
    /// The steps that `work` notes as one, after an opening such as `Ideally,`. They go into a journey of their own if
    /// there are several, or if there is no opening. `parameters` follow that journey's name.
    pub(super) fn under(
        &mut self,
        opening: &str,
        parameters: &str,
        work: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let (heading, tab) = (self.test.heading.clone(), self.test.tabs.current);
        // The fixtures of a journey with parameters may use those, and so must stay with it.
        let outer = (!parameters.is_empty()).then(|| std::mem::take(&mut self.test.draft.fixtures));
        let items = self.steps_of(work);
        let fixtures = outer.map(|outer| std::mem::replace(&mut self.test.draft.fixtures, outer)).unwrap_or_default();
        let mut items = items?;
        if self.test.tabs.current != tab {
            return Err("later steps could not tell which tab they are in".into());
        }
        (self.test.heading, self.test.focus) = (heading.clone(), None);
        let mut item = match items.len() {
            0 => return Ok(()),
            1 if !opening.is_empty() => items.remove(0),
            _ => {
                self.test.parts += 1;
                let file = format!("{}.part-{}.md", self.test.name, self.test.parts);
                items.iter_mut().for_each(|item| item.heading.clear());
                let sentence = format!("Do {}{parameters}", quoted(&file)?);
                let part = Box::new(Draft { fixtures, items, ..Draft::default() });
                Item { heading: String::new(), sentence, block: None, source: Source::Part(file, part) }
            }
        };
        if !opening.is_empty() {
            let (first, rest) = item.sentence.split_at(1);
            item.sentence = format!("{opening} {}{rest}", first.to_lowercase());
        }
        if !matches!(item.source, Source::Part(..)) {
            item.source = Source::Other;
        }
        self.push(Item { heading, ..item });
        Ok(())
    }

    /// The steps that `work` notes, which are not kept. None of them may be marked.
    pub(super) fn steps_of(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<Vec<Item>> {
        let outer = std::mem::take(&mut self.test.draft.items);
        let outcome = work(self);
        let items = std::mem::replace(&mut self.test.draft.items, outer);
        outcome?;
        match items.iter().find_map(Item::mark) {
            Some(mark) => Err(mark.reason.clone()),
            None => Ok(items),
        }
    }
}
