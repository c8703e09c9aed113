//! What a player can ask of a puzzle, and its answer. Both are stored, so that a replay shows them.

use serde::{Deserialize, Serialize};

use crate::cabinet::Annotation;

/// What the line for a note holds beside a page's number.
const PAGE_WIDTH: usize = 68;

/// Add variants at the end only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Query {
    Hint,
    Winnable,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Advice<A> {
    /// Each gives more away than the one before, so that a player can stop when they see it.
    pub pages: Vec<Annotation>,
    /// The act that it recommends, and those that it expects after that.
    pub plan: Vec<A>,
}

/// Broken between sentences, and within one only if it is too long by itself.
fn lines(words: &str) -> Vec<String> {
    if words.len() <= PAGE_WIDTH {
        return vec![words.into()];
    }
    let sentences =
        words.split_inclusive(". ").flat_map(|own| textwrap::wrap(own.trim_end(), PAGE_WIDTH));
    sentences.map(String::from).collect()
}

impl<A> Advice<A> {
    /// A page that is too long for a line becomes several.
    pub fn new(pages: impl IntoIterator<Item = Annotation>) -> Self {
        let split = |page: Annotation| -> Vec<Annotation> {
            lines(&page.words)
                .into_iter()
                .map(|words| Annotation { words, ..page.clone() })
                .collect()
        };
        Self { pages: pages.into_iter().flat_map(split).collect(), plan: Vec::new() }
    }

    pub fn saying(words: impl Into<String>) -> Self {
        Self::new([Annotation::new(words)])
    }

    pub fn planning(self, plan: impl IntoIterator<Item = A>) -> Self {
        Self { plan: plan.into_iter().collect(), ..self }
    }

    /// With its acts turned into another type.
    pub fn map<B>(self, turn: fn(A) -> B) -> Advice<B> {
        Advice { pages: self.pages, plan: self.plan.into_iter().map(turn).collect() }
    }

    /// All its pages in a row.
    pub fn words(&self) -> String {
        let pages: Vec<&str> = self.pages.iter().map(|page| page.words.as_str()).collect();
        pages.join(" ")
    }
}
