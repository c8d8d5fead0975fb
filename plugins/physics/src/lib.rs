//! Loose props on a level of square cells, moved by Rapier in its deterministic mode.
//!
//! A [`Yard`] remembers where the props that have been moved are. It has a Rapier world only while one of them moves,
//! and that world holds only the walls and props near what moves. So props at rest cost nothing, whatever the size
//! of the level. A clone of a yard is a snapshot, which goes on bit for bit as the original does.

mod world;
mod yard;

use barrow_engine::Id;
use barrow_engine::grid::{Cell, Rect};
pub use yard::Yard;

/// How a prop moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// How many cells one shove carries it.
    pub travel: u32,
    /// Its weight beside other props.
    pub weight: f32,
    /// The share of its speed that it keeps when it rebounds.
    pub bounce: f32,
}

/// The level that props are on.
pub trait Ground {
    /// Whether a prop can be on a cell.
    fn is_open(&self, cell: Cell) -> bool;
    /// The props that began within some cells, in a fixed order, each with its own.
    fn began_in(&self, cells: Rect) -> impl Iterator<Item = (&Id, Cell)>;
    /// How a prop moves, unless it is not there.
    fn body(&self, id: &Id) -> Option<Body>;
}
