//! Whether a puzzle has no solution, one or several.

use crate::{Budget, Cause, Layout, Problem};

/// What a search has shown.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// It has no solution.
    Unsolvable(Cause),
    /// It has exactly this one.
    Unique(Layout),
    /// It has these two, and perhaps more: [`Problem::count`] says how many.
    Ambiguous(Layout, Layout),
    /// The budget ran out, with at most one solution found.
    Unknown(Option<Layout>),
}

impl Verdict {
    /// A solution, if one was found. It is the designer's own layout if that is one.
    pub fn solution(&self) -> Option<&Layout> {
        match self {
            Self::Unique(first) | Self::Ambiguous(first, _) => Some(first),
            Self::Unknown(first) => first.as_ref(),
            Self::Unsolvable(_) => None,
        }
    }
}

impl Problem {
    /// Looks for two solutions.
    pub fn verdict(&self, mut budget: Budget) -> Verdict {
        if let Some(cause) = self.plain_cause() {
            return Verdict::Unsolvable(cause);
        }
        let (mut first, mut second) = (self.board.is_solved(&self.guess).then_some(self.guess), None);
        let complete = self.search(&mut budget, |layout| {
            if first.get_or_insert(*layout) != layout {
                second = Some(*layout);
            }
            second.is_none()
        });
        match (first, second) {
            (Some(first), Some(second)) => Verdict::Ambiguous(first, second),
            _ if !complete => Verdict::Unknown(first),
            (Some(only), None) => Verdict::Unique(only),
            (None, _) => Verdict::Unsolvable(self.searched_cause()),
        }
    }
}
