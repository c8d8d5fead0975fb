//! Where a level begins and ends.

use barrow_crawl::{Entity, EntityKind};

use super::prelude::*;
use crate::RegionKind;
use crate::cells::Wave;

/// Puts the start on the free floor nearest the middle (in a room, if there are rooms), and the goal on
/// the floor cell farthest from it by walking. Of equals, the first in row order is taken. Both keep to a
/// `Limit`, and out of what a prefab has behind a gate.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct StartAndGoal {}

impl StartAndGoal {
    /// The id of the start.
    pub const START: &str = "start";
    /// The id of the goal.
    pub const GOAL: &str = "goal";
}

impl Pass for StartAndGoal {
    fn name(&self) -> &str {
        "StartAndGoal"
    }

    fn reads(&self) -> &[Layer] {
        &[Layer::Floor]
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Entities]
    }

    fn gives(&self, _: &Sources) -> Vec<Named> {
        vec![Named::Entity(Self::START.into()), Named::Entity(Self::GOAL.into())]
    }

    fn apply(&self, ctx: &mut GenContext, _: &mut Rng) {
        ctx.remove_entity(Self::START);
        ctx.remove_entity(Self::GOAL);
        let Some(start) = find_start(ctx) else {
            return ctx.fail("there is no floor to put the start on");
        };
        let mut wave = Wave::new(ctx.tiles.floor(), start);
        let (free, mut farthest) = (ctx.is_hemmed_in().then(|| ctx.free_floor()), (start, 0));
        while wave.advance() && !ctx.should_stop() {
            if let Some(cell) = free.as_ref().and_then(|free| wave.front().filter(|cell| free.contains(*cell)).min()) {
                farthest = (cell, wave.distance());
            }
        }
        let (goal, steps) =
            if free.is_some() { farthest } else { (wave.front().min().unwrap_or(start), wave.distance()) };
        ctx.tiles.note_walk(start, goal, steps);
        ctx.place(Self::START, Entity::new(start, EntityKind::Start));
        ctx.place(Self::GOAL, Entity::new(goal, EntityKind::Goal));
    }
}

fn find_start(ctx: &GenContext) -> Option<Cell> {
    let (middle, free) = (ctx.tiles.rect().centre(), ctx.free_floor());
    let in_a_room = ctx.regions_of(RegionKind::Room).next().and_then(|_| {
        let mut rooms = ctx.cells_of(RegionKind::Room);
        rooms.intersect(&free);
        rooms.nearest(middle)
    });
    in_a_room
        .or_else(|| free.nearest(middle))
        .or_else(|| ctx.tiles.floor().nearest(middle).filter(|_| ctx.mask().is_none()))
}
