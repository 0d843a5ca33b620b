//! From a journey's target to one element.
//!
//! A target has several readings, in tiers from the most to the least likely. The first tier in which something can
//! be acted on decides; within it the candidates are ranked, and a tie is never guessed at.

mod choose;
mod columns;
mod groups;
mod nearest;
mod next_to;
mod readings;
mod scopes;
mod text;

use surefoot_protocol::{Locator, Purpose, Reply, Scope, Target};

use self::scopes::Region;
use crate::Page;
use crate::outline::Index;
use crate::sight::Sight;
use crate::words::{Fit, Phrase};

/// An ambiguous answer lists no more candidates than this.
const MAX_LISTED: usize = 10;

/// An element that one reading of the target matches.
#[derive(Clone, Copy)]
struct Match {
    index: Index,
    fit: Fit,
    /// For a match on text, how well that text can be seen, which may differ from its element.
    sight: Option<Sight>,
}

enum Outcome {
    One(Index),
    Several(Vec<Index>),
    Nothing,
}

struct Search<'a, 'page> {
    page: &'a Page<'page>,
    target: &'a Target,
    purpose: Purpose,
    region: Region,
}

enum Failure<'a> {
    NoScope(&'a Scope),
    Invalid(String),
}

impl Page<'_> {
    pub fn find(&self, target: &Target, purpose: Purpose) -> Reply {
        self.reply(target, purpose, |search| search.nearest())
    }

    /// Whether the target can be seen, for a caller to whom its absence needs no explanation.
    pub fn glance(&self, target: &Target) -> Reply {
        self.reply(target, Purpose::See, |_| Vec::new())
    }

    fn reply(&self, target: &Target, purpose: Purpose, nearest: fn(&Search) -> Vec<String>) -> Reply {
        match self.with_search(target, purpose, |search| {
            Ok(match search.run()? {
                Outcome::One(index) => Reply::Found(Box::new(self.describe(search.worked_part(index)))),
                Outcome::Several(all) => {
                    Reply::Ambiguous(all.into_iter().take(MAX_LISTED).map(|index| self.describe(index)).collect())
                }
                Outcome::Nothing => Reply::Missing { nearest: nearest(search) },
            })
        }) {
            Ok(reply) => reply,
            Err(Failure::NoScope(scope)) => Reply::Missing { nearest: vec![scopes::absence(scope)] },
            Err(Failure::Invalid(reason)) => Reply::Invalid(reason),
        }
    }

    pub(crate) fn sees(&self, target: &Target) -> bool {
        matches!(self.with_search(target, Purpose::See, |search| search.run()), Ok(Outcome::One(_)))
    }

    fn with_search<'t, T>(
        &self,
        target: &'t Target,
        purpose: Purpose,
        answer: impl FnOnce(&Search) -> Result<T, String>,
    ) -> Result<T, Failure<'t>> {
        self.flaw_of_scopes(&target.scopes).map_or(Ok(()), |flaw| Err(Failure::Invalid(flaw)))?;
        let region = self.region(&target.scopes).map_err(Failure::NoScope)?;
        answer(&Search { page: self, target, purpose, region }).map_err(Failure::Invalid)
    }
}

impl Search<'_, '_> {
    fn run(&self) -> Result<Outcome, String> {
        Ok(match &self.target.locator {
            Locator::Name(words) => {
                let phrase = Phrase::new(words);
                self.choose(self.tiers(&phrase))
            }
            Locator::NextTo(words) => self.choose(self.next_to(&Phrase::new(words))),
            Locator::Css(selector) => {
                let matches = self.page.rendering.selector(selector);
                let matches = matches.ok_or_else(|| format!("`{selector}` is not a valid CSS selector"))?;
                let selected = self.region.indexes().filter(|&index| matches(self.page.node(index)));
                self.choose([selected.map(|index| Match { index, fit: Fit::Exact, sight: None }).collect()])
            }
        })
    }
}
