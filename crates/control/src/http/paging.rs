//! The two query parameters of every list.

use serde::Deserialize;
use surefoot_store::{Page, Paging};
use utoipa::IntoParams;

use super::{Problem, Result};

pub const MAX_PAGE: usize = 200;
const USUAL_PAGE: usize = 50;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PageQuery {
    /// How many items a page may have.
    #[param(minimum = 1, maximum = 200, default = 50)]
    limit: Option<usize>,
    /// The `next` of the page before.
    cursor: Option<String>,
}

impl PageQuery {
    pub fn paging(self) -> Result<Paging> {
        match self.limit.unwrap_or(USUAL_PAGE) {
            limit @ 1..=MAX_PAGE => Ok(Paging { limit, cursor: self.cursor.filter(|cursor| !cursor.is_empty()) }),
            _ => Err(Problem::malformed(format!("`limit` is from 1 to {MAX_PAGE}"))),
        }
    }
}

/// A page of a list that is all in memory.
pub fn page_of<T>(items: impl IntoIterator<Item = T>, paging: &Paging) -> Result<Page<T>> {
    let start = paging.cursor.as_ref().map_or(Ok(0), |cursor| cursor.parse::<usize>());
    let start = start.map_err(|_| Problem::invalid("the cursor is not one of this list"))?;
    let items = items.into_iter().skip(start).take(paging.limit + 1).collect();
    Ok(Page::new(items, paging, |_| (start + paging.limit).to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pages_of_any_size_make_up_the_list() {
        for (length, limit) in (0..12).flat_map(|length| (1..8).map(move |limit| (length, limit))) {
            let (mut seen, mut paging) = (Vec::new(), Paging { limit, cursor: None });
            loop {
                let page = page_of(0..length, &paging).unwrap();
                assert!(page.items.len() <= limit && (length == 0 || !page.items.is_empty()));
                seen.extend(page.items);
                let Some(next) = page.next else { break };
                paging.cursor = Some(next);
            }
            assert_eq!(seen, Vec::from_iter(0..length));
        }
    }
}
