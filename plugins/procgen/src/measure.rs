//! Numbers that tell one map from another.

use std::collections::BTreeMap;

use barrow_crawl::Entity;
use barrow_engine::Id;
use barrow_engine::jobs::Progress;
use bevy_reflect::{Reflect, Typed};
use serde::{Deserialize, Serialize};

use crate::cells::Parts;
use crate::region::degrees;
use crate::route::steps_between;
use crate::{Edge, GenContext, Map, Region, RegionKind, Tiles, goal_of, start_of};

/// Something that can be counted on a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Reflect)]
pub enum Measure {
    /// How many cells can be walked on.
    FloorCells,
    /// The share of all cells that can be walked on, from 0 to 1.
    FloorShare,
    /// How many rooms there are.
    Rooms,
    /// How many separate blocks of wall can be walked around.
    Loops,
    /// How many passages lead nowhere, and how many rooms have only one connection.
    DeadEnds,
    /// The steps from the start to the goal, with every door open.
    RouteLength,
    /// How many forks narrow passages have, and how many rooms have three connections or more.
    Branching,
    /// How many times the pipeline began again to meet a requirement.
    Retries,
}

impl Measure {
    /// All of them.
    pub const ALL: [Self; 8] = [
        Self::FloorCells,
        Self::FloorShare,
        Self::Rooms,
        Self::Loops,
        Self::DeadEnds,
        Self::RouteLength,
        Self::Branching,
        Self::Retries,
    ];

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::FloorCells => ("floor_cells", "Floor cells"),
            Self::FloorShare => ("floor_share", "Floor share"),
            Self::Rooms => ("rooms", "Rooms"),
            Self::Loops => ("loops", "Loops"),
            Self::DeadEnds => ("dead_ends", "Dead ends"),
            Self::RouteLength => ("route_length", "Route length"),
            Self::Branching => ("branching", "Branching"),
            Self::Retries => ("retries", "Retries"),
        }
    }

    /// Its name for programs, such as `route_length`.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// Its name for people.
    pub fn title(self) -> &'static str {
        self.words().1
    }

    /// What it counts.
    pub fn doc(self) -> &'static str {
        Self::type_info().as_enum().ok().and_then(|info| info.variant_at(self as usize)?.docs()).unwrap_or("").trim()
    }

    /// The measure with this [`Self::name`].
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|measure| measure.name() == name)
    }

    /// Its value on a map. Only the route length can be missing. When cancelled, the value is worthless.
    pub fn of(self, map: &Map, progress: &Progress) -> Option<f64> {
        let Map { tiles, regions, edges, entities, retries, .. } = map;
        Subject { tiles, regions, edges, entities, retries: *retries, progress }.measure(self)
    }

    /// Its value on a map in the making.
    pub fn so_far(self, ctx: &GenContext) -> Option<f64> {
        let (regions, edges, entities) = (ctx.regions(), ctx.edges(), ctx.entities());
        Subject { tiles: &ctx.tiles, regions, edges, entities, retries: ctx.retries, progress: ctx.progress() }
            .measure(self)
    }
}

struct Subject<'a> {
    tiles: &'a Tiles,
    regions: &'a [Region],
    edges: &'a [Edge],
    entities: &'a BTreeMap<Id, Entity>,
    retries: u32,
    progress: &'a Progress,
}

impl Subject<'_> {
    fn measure(&self, measure: Measure) -> Option<f64> {
        let (floor, rect) = (self.tiles.floor(), self.tiles.rect());
        let count = match measure {
            Measure::FloorCells => floor.len(),
            Measure::FloorShare => return Some(floor.len() as f64 / f64::from((rect.w * rect.h).max(1))),
            Measure::Rooms => self.regions.iter().filter(|region| region.kind == RegionKind::Room).count(),
            Measure::Loops => self.loops(),
            Measure::DeadEnds => {
                let ends = floor.count_where(|[[_, n, _], [w, _, e], [_, s, _]]| (n ^ s ^ e ^ w) & !(n & s | e & w));
                ends + self.rooms_with(|edges| edges == 1)
            }
            Measure::RouteLength => {
                steps_between(self.tiles, start_of(self.entities)?, goal_of(self.entities)?, self.progress)? as usize
            }
            Measure::Branching => {
                let forks = floor.count_where(|[[nw, n, ne], [w, _, e], [sw, s, se]]| {
                    let in_the_open = n & (w & nw | e & ne) | s & (w & sw | e & se);
                    (n & s & (e | w) | e & w & (n | s)) & !in_the_open
                });
                forks + self.rooms_with(|edges| edges >= 3)
            }
            Measure::Retries => self.retries as usize,
        };
        Some(count as f64)
    }

    /// By Euler's formula, parts less holes are cells less pairs of neighbours plus squares of four.
    fn loops(&self) -> usize {
        let floor = self.tiles.floor();
        let pairs = floor.count_where(|around| around[1][2]) + floor.count_where(|around| around[2][1]);
        let squares = floor.count_where(|[_, [_, _, e], [_, s, se]]| e & s & se);
        (Parts::of(floor, self.progress).sizes().len() + pairs).saturating_sub(floor.len() + squares)
    }

    fn rooms_with(&self, test: impl Fn(u32) -> bool) -> usize {
        let counted = self.regions.iter().zip(degrees(self.regions.len(), self.edges));
        counted.filter(|(region, edges)| region.kind == RegionKind::Room && test(*edges)).count()
    }
}
