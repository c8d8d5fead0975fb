//! Verdicts on a project: can it be won, and can a player get stuck?
//!
//! [`prove_project`] answers for one seed, and a [`Sweep`] for many. The search itself is `barrow_search`, whose
//! types are also here. It stands apart so that a pipeline can call it.

mod no_return;
mod question;
mod sweep;
mod tally;
mod witness;

pub use barrow_search::*;
pub use no_return::point_of_no_return;
pub use question::{Answer, Question, prove_project, unplayable};
pub use sweep::{Row, Sweep};
pub use tally::{Cause, Change, Stored, Tally};
pub use witness::{Ending, scenario_of, steps_of};
