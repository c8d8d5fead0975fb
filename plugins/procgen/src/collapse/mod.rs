//! Wave function collapse with overlapping patterns.

mod patterns;
mod solver;

pub(crate) use patterns::Patterns;
pub(crate) use solver::solve;
