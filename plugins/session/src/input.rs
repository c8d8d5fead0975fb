//! What reaches the simulation from outside. It sees these, never keys.

use std::sync::Arc;

use barrow_crawl::{Action, Consequence};
use barrow_engine::grid::Dir;
use barrow_hexweb::Node;
use barrow_project::Control;
use serde::{Deserialize, Serialize};

use crate::Save;

/// One input. Recordings number the kinds, so new ones go at the end.
///
/// Pausing, menus, saving and zooming are no inputs: a paused game runs no frames, and the rest change nothing in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Input {
    /// An action was pressed.
    Press(Action),
    /// A direction was pressed: it moves that way, or opens the closed door there.
    Walk(Dir),
    /// The direction that is held down from now on, which walks on for as long as it is.
    Hold(Option<Dir>),
    /// Forces the door that the party faces.
    ForceAhead,
    /// A consequence from the referee.
    Referee(#[serde(with = "crate::record::as_text")] Consequence),
    /// The pointer came onto a node of the open puzzle.
    Aim(Node),
    /// A drag ended: a piece that is picked up goes to the node under the cursor.
    Drop,
    /// Puts back the piece that is picked up, or else leaves the puzzle.
    Back,
    /// A button of the HUD was clicked. It counts only if the HUD still has that button when its turn comes.
    Click(Control),
    /// Goes on from a save, at once, and drops the presses that wait. The save travels whole, so a replay needs no file.
    Load(#[serde(with = "crate::record::as_text")] Arc<Save>),
}

impl Input {
    /// What pressing a control puts in, unless it is one that the simulation never hears of.
    pub fn of(control: Control) -> Option<Self> {
        Some(match control {
            Control::North => Self::Walk(Dir::North),
            Control::East => Self::Walk(Dir::East),
            Control::South => Self::Walk(Dir::South),
            Control::West => Self::Walk(Dir::West),
            Control::Use => Self::Press(Action::Use),
            Control::Search => Self::Press(Action::Search),
            Control::Force => Self::ForceAhead,
            Control::Attack => Self::Press(Action::Attack),
            Control::Flee => Self::Press(Action::Flee),
            Control::Wait => Self::Press(Action::Wait),
            Control::Back => Self::Back,
            Control::Pause | Control::ZoomIn | Control::ZoomOut | Control::Screenshot => return None,
        })
    }
}
