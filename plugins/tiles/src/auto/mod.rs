//! Auto-tiling: rules that choose tiles from the terrain around each cell.

mod pattern;
mod rule;
mod template;
mod tiler;

pub use pattern::{Match, Pattern};
pub use rule::{Checker, Noise, Outside, Rule, RuleGroup};
pub use template::Template;
pub use tiler::{AutoTile, AutoTiler};
