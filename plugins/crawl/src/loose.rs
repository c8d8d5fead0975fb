//! Props: what a designer says of them. The rules never read this, and never move one.
//!
//! What a search of the rules can rely on: a prop blocks neither the party nor its sight, is never picked up, used or
//! met, and takes no round. All that props and plates ever do to the rules is a plate's `SetFlag` of its own flag, to
//! `true` or `false`, issued from outside between two commands. So a game in which nothing reads a plate's flag plays
//! exactly as it would without them, and `Referee(SetFlag)` stands in for any press.

use barrow_engine::meta::Bounds;
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

/// A loose thing that the party shoves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
#[reflect(Default, Clone)]
pub struct Prop {
    /// How many cells one shove carries it, if nothing is in the way.
    #[reflect(@Bounds(1.0, 32.0))]
    pub travel: u32,
    /// Its weight beside other props: a heavy one knocks a light one away.
    #[reflect(@Bounds(0.1, 100.0))]
    pub weight: f32,
    /// The share of its speed that it keeps when it rebounds from a wall.
    #[reflect(@Bounds(0.0, 1.0))]
    pub bounce: f32,
    /// Whether its picture turns as it goes.
    pub rolls: bool,
}

impl Prop {
    /// It slides one cell.
    pub const BARREL: Self = Self { travel: 1, weight: 1.0, bounce: 0.0, rolls: false };
    /// It rolls three cells.
    pub const BOULDER: Self = Self { travel: 3, weight: 4.0, bounce: 0.1, rolls: true };
}

impl Default for Prop {
    fn default() -> Self {
        Self::BARREL
    }
}
