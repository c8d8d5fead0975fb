//! Names for rooms, by which triggers find them on every seed.

use barrow_crawl::{Entity, EntityKind};

use super::StartAndGoal;
use super::prelude::*;
use crate::region::{degrees, squared_distance};
use crate::{Distances, Region, RegionId, RegionKind, goal_of, start_of};

/// Gives rooms a role: an area of the level, with a marker of the same name in the first of them. It passes
/// over rooms that have a role, hold the start or the goal, or cannot be reached, and fails if none is left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct GiveRole {
    /// The name of the role.
    #[reflect(@RoleName)]
    pub role: Id,
    /// Which room gets it.
    pub room: Pick,
    /// How many rooms get it at most.
    #[reflect(@Bounds(1.0, 1000.0))]
    pub count: u32,
}

/// How a room is chosen for a role.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
pub enum Pick {
    /// The farthest from the start by walking.
    Deepest,
    /// The nearest to a share of the longest walk from the start.
    AtDepth {
        /// The share: 0 is at the start, and 1 farthest from it.
        #[reflect(@Bounds(0.0, 1.0), @Initial(0.5))]
        depth: f32,
    },
    /// The one with the most cells.
    Largest,
    /// The one with the fewest cells.
    Smallest,
    /// The one with the fewest connections, and of those the deepest.
    DeadEnd,
    /// Any, by chance.
    Random,
    /// The one that holds the start, or lies nearest to it, whatever else it is.
    Start,
    /// The one that holds the goal, or lies nearest to it, whatever else it is.
    Goal,
}

impl Default for GiveRole {
    fn default() -> Self {
        Self { role: "treasury".into(), room: Pick::DeadEnd, count: 1 }
    }
}

impl Pass for GiveRole {
    fn name(&self) -> &str {
        "GiveRole"
    }

    fn reads(&self) -> &[Layer] {
        &[Layer::Rooms]
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Entities]
    }

    fn wants(&self) -> Vec<Named> {
        match self.room {
            Pick::Deepest | Pick::AtDepth { .. } | Pick::Start => vec![Named::Entity(StartAndGoal::START.into())],
            Pick::Goal => vec![Named::Entity(StartAndGoal::GOAL.into())],
            Pick::Largest | Pick::Smallest | Pick::DeadEnd | Pick::Random => Vec::new(),
        }
    }

    fn gives(&self, _: &Sources) -> Vec<Named> {
        vec![Named::Area(self.role.clone()), Named::Entity(self.role.clone())]
    }

    fn complaint(&self, _: &Sources) -> Option<(&'static str, String)> {
        self.role.is_empty().then(|| ("role", "the role needs a name".into()))
    }

    fn apply(&self, ctx: &mut GenContext, rng: &mut Rng) {
        let ranked = self.rank(ctx, rng);
        let Some(&(_, first, spot)) = ranked.first() else {
            return ctx.fail(format!("no room is left for the role {}", self.role));
        };
        if !ctx.entities().contains_key(&self.role) {
            let at = ctx.regions()[first].middle_of(&ctx.free_floor()).unwrap_or(spot);
            ctx.place(self.role.clone(), Entity::new(at, EntityKind::Marker));
        }
        ranked.into_iter().take(self.count as usize).for_each(|(_, room, _)| ctx.give_role(room, &self.role));
    }
}

impl GiveRole {
    /// The rooms that can have the role, best first, each with a cell of its floor.
    fn rank(&self, ctx: &GenContext, rng: &mut Rng) -> Vec<(i64, RegionId, Cell)> {
        let (start, goal) = (start_of(ctx.entities()), goal_of(ctx.entities()));
        let depths = start.map(|start| Distances::from(ctx.tiles.floor(), start, ctx.progress()));
        let edges = degrees(ctx.regions().len(), ctx.edges());
        let mut floor = ctx.tiles.floor().clone();
        ctx.mask().into_iter().for_each(|mask| floor.intersect(mask));
        let rank = |(id, room): (RegionId, &Region)| {
            let spot = room.middle_of(&floor)?;
            let depth = i64::from(depths.as_ref().map_or(Some(0), |depths| depths.get(spot))?);
            let is_free = room.roles.is_empty() && ![start, goal].iter().flatten().any(|end| room.cells.contains(*end));
            let size = || room.cells.rects().iter().map(|rect| i64::from(rect.w * rect.h)).sum::<i64>();
            let away = |end: Cell| if room.cells.contains(end) { 0 } else { squared_distance(spot, end) };
            let rank = match self.room {
                Pick::Start => away(start?),
                Pick::Goal => away(goal?),
                _ if !is_free => return None,
                Pick::Deepest => -depth,
                Pick::AtDepth { depth: share } => {
                    (depth - (f64::from(share) * f64::from(depths.as_ref()?.farthest())) as i64).abs()
                }
                Pick::Largest => -size(),
                Pick::Smallest => size(),
                Pick::DeadEnd => (i64::from(edges[id]) << 32) - depth,
                Pick::Random => rng.next_u32().into(),
            };
            Some((rank, id, spot))
        };
        let mut ranked: Vec<_> =
            ctx.regions_of(RegionKind::Room).take_while(|_| !ctx.should_stop()).filter_map(rank).collect();
        ranked.sort_unstable();
        ranked
    }
}
