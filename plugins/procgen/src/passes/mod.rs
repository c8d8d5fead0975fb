//! The built-in passes, one a file. A field's doc comment, bounds and default give its inspector
//! row, its check and its line in the manual.

mod border;
mod carve_corridors;
mod carve_rooms;
mod cellular;
mod coherent_noise;
mod connect;
mod doors;
mod drunkards_walk;
mod give_role;
mod grow;
mod join_caves;
mod keep_largest;
mod limit;
mod locks;
mod maze;
mod mirror;
mod paint;
mod partition;
mod puzzle_locks;
mod random_fill;
mod require;
mod require_sound;
mod scatter;
mod scatter_rooms;
mod shrink;
mod smooth;
mod spanning_tree;
mod stairs;
mod stamp;
mod start_and_goal;
mod sub_pipeline;
mod trim_dead_ends;
mod voronoi;
mod wave_collapse;

use serde::{Deserialize, Deserializer};

use crate::{AnyPass, Category, Kind};

macro_rules! passes {
    ($($category:ident: $module:ident::$pass:ident,)*) => {
        $(pub use $module::*;)*

        pub(crate) fn built_in() -> Vec<&'static Kind> {
            vec![$(Kind::of::<$pass>(Category::$category)),*]
        }

        /// Reads the parameters of a pass. Built-in ones go straight to the reader, because an erased
        /// one keeps only an error's text, and loses its exact place and its suggestion.
        pub(crate) fn read<'de, D: Deserializer<'de>>(kind: &'static Kind, reader: D) -> Result<AnyPass, D::Error> {
            $(if kind.info.is::<$pass>() {
                return $pass::deserialize(reader).map(AnyPass::from);
            })*
            kind.read_erased(reader)
        }
    };
}

passes! {
    Shape: random_fill::RandomFill,
    Shape: cellular::Cellular,
    Shape: smooth::Smooth,
    Shape: border::Border,
    Shape: coherent_noise::CoherentNoise,
    Shape: drunkards_walk::DrunkardsWalk,
    Shape: maze::Maze,
    Shape: wave_collapse::WaveCollapse,
    Shape: mirror::Mirror,
    Shape: grow::Grow,
    Shape: shrink::Shrink,
    Shape: paint::Paint,
    Shape: voronoi::Voronoi,
    Rooms: partition::Partition,
    Rooms: carve_rooms::CarveRooms,
    Rooms: scatter_rooms::ScatterRooms,
    Rooms: stamp::Stamp,
    Connect: connect::Connect,
    Connect: spanning_tree::SpanningTree,
    Connect: carve_corridors::CarveCorridors,
    Connect: join_caves::JoinCaves,
    Connect: keep_largest::KeepLargest,
    Connect: trim_dead_ends::TrimDeadEnds,
    Connect: doors::Doors,
    Play: start_and_goal::StartAndGoal,
    Play: stairs::Stairs,
    Play: give_role::GiveRole,
    Play: locks::Locks,
    Play: scatter::Scatter,
    Play: puzzle_locks::PuzzleLocks,
    Control: limit::Limit,
    Control: sub_pipeline::SubPipeline,
    Control: require::Require,
    Control: require_sound::RequireSound,
}

/// What every pass's file needs.
mod prelude {
    pub use barrow_engine::Id;
    pub use barrow_engine::grid::{Cell, Rect};
    pub use barrow_engine::meta::{Bounds, Initial, Names};
    pub use barrow_engine::rng::Rng;
    pub use bevy_reflect::Reflect;
    pub use serde::{Deserialize, Serialize};

    pub use crate::{GenContext, Layer, Named, Need, Pass, RoleName, Sources};
}
