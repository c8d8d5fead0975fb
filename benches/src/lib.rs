//! The clock and the report that all benchmarks share.

mod clock;
mod programs;
mod report;

pub use clock::{Spent, least, least_of, least_on, median, megabytes, spent, timed};
pub use programs::{NO_PROGRAM, has_program, program};
pub use report::{Report, Target, chosen};
