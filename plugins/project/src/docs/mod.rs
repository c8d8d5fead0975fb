//! The kinds of document that this crate defines. Pipelines and tilesets have crates of their own.

mod level;
mod manifest;
mod scenario;
mod stamp;
mod triggers;

pub use barrow_engine::comment::{Comment, Hue};
pub use level::{Generated, Level};
pub use manifest::{FORMAT, Manifest};
pub use scenario::{Expectation, Scenario, ScenarioStep};
pub use stamp::KeptStamp;
pub use triggers::{Loose, TriggerFile};
