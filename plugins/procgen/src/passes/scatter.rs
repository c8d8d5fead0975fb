//! Items, monsters and markers, spread over the floor.

use barrow_crawl::{Entity, EntityKind};
use barrow_engine::dice::Dice;
use bevy_reflect::std_traits::ReflectDefault;
use smol_str::format_smolstr;

use super::prelude::*;
use crate::RegionKind;

/// Places things from a weighted table on free floor, apart from each other. Each is named by what it
/// is and its cell, as in `goblin_12_7`. Where space runs out, fewer are placed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct Scatter {
    /// What can be placed. Each place draws one row.
    pub table: Vec<Choice>,
    /// How many to place.
    #[reflect(@Bounds(0.0, 10_000.0))]
    pub count: u32,
    /// How many cells lie between any two of them at least, across or down.
    #[reflect(@Bounds(0.0, 64.0))]
    pub spacing: i32,
    /// None is placed within this many cells of the start, across and down.
    #[reflect(@Bounds(0.0, 64.0))]
    pub clear_of_start: i32,
    /// Whether they go only in rooms.
    pub rooms_only: bool,
}

/// A row of the table of a scatter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
#[reflect(Default)]
pub struct Choice {
    /// What is placed.
    pub thing: Thing,
    /// How often it is drawn, beside the weights of the other rows.
    #[reflect(@Bounds(0.0, 1000.0))]
    pub weight: u32,
}

/// What a scatter places.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
pub enum Thing {
    /// A named place.
    Marker,
    /// An item to pick up.
    Item {
        /// Which item.
        #[reflect(@Names::Item)]
        item: Id,
        /// How many lie there.
        #[serde(default = "one")]
        #[reflect(@Bounds(1.0, 1_000_000.0), @Initial(1.0))]
        quantity: u32,
    },
    /// A group of monsters.
    Monsters {
        /// The kind of monster.
        #[reflect(@Names::Monster)]
        monster: Id,
        /// How many: a number, or dice such as 1d4.
        #[serde(default)]
        count: Dice,
    },
    /// Scenery, which does not block.
    Prop {
        /// What it looks like.
        #[reflect(@Names::Sprite)]
        sprite: Id,
    },
}

fn one() -> u32 {
    1
}

impl Default for Scatter {
    fn default() -> Self {
        Self { table: vec![Choice::default()], count: 8, spacing: 4, clear_of_start: 4, rooms_only: false }
    }
}

impl Default for Choice {
    fn default() -> Self {
        Self { thing: Thing::Marker, weight: 1 }
    }
}

impl Pass for Scatter {
    fn name(&self) -> &str {
        "Scatter"
    }

    fn reads(&self) -> &[Layer] {
        if self.rooms_only { &[Layer::Rooms] } else { &[Layer::Floor] }
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Entities]
    }

    fn apply(&self, ctx: &mut GenContext, rng: &mut Rng) {
        let around = |cell: Cell, reach: i32| Rect::spanning(cell, cell).grown(reach);
        let mut free = ctx.free_floor();
        if self.rooms_only {
            free.intersect(&ctx.cells_of(RegionKind::Room));
        }
        for start in ctx.entities().values().filter(|entity| entity.kind == EntityKind::Start) {
            free.fill(around(start.at, self.clear_of_start), false);
        }
        let (mut untried, mut left) = (Vec::from_iter(free.iter()), self.count);
        while left > 0 && !untried.is_empty() && !ctx.should_stop() {
            let cell = untried.swap_remove(rng.below(untried.len()));
            if free.contains(cell) {
                let Some(Choice { thing, .. }) = draw(&self.table, |row| row.weight, rng) else {
                    return ctx.fail("its table has no row with a weight above 0");
                };
                let (name, kind) = thing.entity();
                let sprite = if let Thing::Prop { sprite } = thing { Some(sprite.clone()) } else { None };
                ctx.place(
                    format_smolstr!("{name}_{}_{}", cell.x, cell.y),
                    Entity { sprite, ..Entity::new(cell, kind) },
                );
                free.fill(around(cell, self.spacing), false);
                left -= 1;
            }
        }
    }
}

/// A row of a table by its weight, unless none has any.
pub(super) fn draw<'a, T>(table: &'a [T], weight: impl Fn(&T) -> u32, rng: &mut Rng) -> Option<&'a T> {
    let mut roll = rng.below(table.iter().map(|row| weight(row) as usize).sum());
    table.iter().find(|row| roll.checked_sub(weight(row) as usize).map(|rest| roll = rest).is_none())
}

impl Thing {
    /// The stem of its id, and its kind.
    fn entity(&self) -> (&str, EntityKind) {
        match self {
            Self::Marker => ("marker", EntityKind::Marker),
            Self::Prop { sprite } => (sprite, EntityKind::Marker),
            Self::Item { item, quantity } => (item, EntityKind::Item { item: item.clone(), quantity: *quantity }),
            Self::Monsters { monster, count } => {
                (monster, EntityKind::Monsters { monster: monster.clone(), count: *count, guards: None })
            }
        }
    }
}
