//! What the level editor does to a project, with no user interface: painting, placing, linking,
//! copying and resizing.

mod clip;
mod layers;
mod links;
mod locks;
mod region;
mod resize;
mod shapes;
mod stamp;
mod target;
mod things;
mod wiring;

pub use clip::{Clip, Part};
pub use layers::over_ground;
pub use links::{End, Link, Tie, links};
pub use region::{Region, neighbours};
pub use stamp::{Ink, Mark, Stamp, Turn};
pub use target::Target;
pub use things::Things;

use barrow_engine::Id;

use crate::{IdMaker, Level, Project};

/// One level of a project, being changed. After an error the project may be half changed, so work
/// on a copy, as the undo history does.
pub struct LevelEdit<'a> {
    /// The project.
    pub project: &'a mut Project,
    /// The level's id.
    pub id: &'a Id,
    /// The level as it was played before this edit, with its generated map if it has one.
    pub played: &'a Level,
    /// Makes the ids of whatever is new.
    pub ids: &'a mut IdMaker,
}

impl LevelEdit<'_> {
    /// The level's document.
    pub fn level(&mut self) -> Result<&mut Level, String> {
        let level = self.project.levels.get_mut(self.id).ok_or_else(|| format!("there is no level {}", self.id))?;
        Ok(level)
    }
}
