use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One page of a list.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct List<T> {
    pub items: Vec<T>,
    /// Pass it as `cursor` to get the next page.
    pub next: Option<String>,
}

impl<T> List<T> {
    pub const PAGE: usize = 50;
    /// How many rows to fetch: one more than a page, to learn whether another follows.
    pub const LIMIT: i64 = Self::PAGE as i64 + 1;

    pub fn page(items: Vec<T>, cursor: impl Fn(&T) -> String) -> Self {
        Self::of_size(items, Self::PAGE, cursor)
    }

    pub fn of_size(mut items: Vec<T>, size: usize, cursor: impl Fn(&T) -> String) -> Self {
        let has_more = items.len() > size;
        items.truncate(size);
        Self { next: items.last().filter(|_| has_more).map(cursor), items }
    }

    /// A page of items that have no key to go on from. Its cursor counts those before it.
    pub fn part(items: impl IntoIterator<Item = T>, cursor: Option<&str>) -> Self {
        let before: usize = cursor.and_then(|cursor| cursor.parse().ok()).unwrap_or_default();
        Self::page(items.into_iter().skip(before).take(Self::PAGE + 1).collect(), |_| (before + Self::PAGE).to_string())
    }

    pub fn whole(items: Vec<T>) -> Self {
        Self { items, next: None }
    }

    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> List<U> {
        List { items: self.items.into_iter().map(convert).collect(), next: self.next }
    }
}

/// One part of a file that is exported.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Excerpt {
    /// A name to save it under.
    pub file: String,
    pub text: String,
    /// Pass it as `cursor` to get the next part.
    pub next: Option<String>,
}
