//! What reaches the simulation from outside. It sees these, never keys.

use barrow_crawl::{Action, Consequence};
use barrow_engine::grid::Dir;
use barrow_engine::text;
use barrow_hexweb::Node;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// One input. Recordings number the kinds, so new ones go at the end.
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
    Referee(#[serde(serialize_with = "as_text", deserialize_with = "from_text")] Consequence),
    /// The pointer came onto a node of the open puzzle.
    Aim(Node),
    /// A drag ended: a piece that is picked up goes to the node under the cursor.
    Drop,
    /// Puts back the piece that is picked up, or else leaves the puzzle.
    Back,
}

// As text, a consequence still reads after later versions have added kinds and fields.
fn as_text<S: Serializer>(consequence: &Consequence, serializer: S) -> Result<S::Ok, S::Error> {
    text::write_line(consequence).map_err(serde::ser::Error::custom)?.serialize(serializer)
}

fn from_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Consequence, D::Error> {
    text::read(&String::deserialize(deserializer)?).value.map_err(serde::de::Error::custom)
}
