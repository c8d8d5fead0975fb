//! Painted rooms in a generated map.

use std::collections::BTreeSet;

use barrow_crawl::EntityKind;
use bevy_reflect::std_traits::ReflectDefault;
use smol_str::format_smolstr;

use super::prelude::*;
use super::scatter::draw;
use crate::cells::CellSet;
use crate::naming::within;
use crate::prefab::{Turn, clearance, stamp};
use crate::{Painted, Stamped};

/// Stamps painted levels as rooms, with their terrain, areas, entities and triggers. A walkable cell on a
/// prefab's edge is an opening: corridors enter only there, and wall up those that they do not use.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct Stamp {
    /// What can be stamped. Each stamp draws one row.
    pub prefabs: Vec<Prefab>,
    /// How many to stamp. The run fails if they do not fit.
    #[reflect(@Bounds(1.0, 1000.0))]
    pub count: u32,
    /// The role of the first stamp, such as `vault`; the next are `vault_2` and so on. A prefab's `lever` becomes
    /// `vault_lever`.
    #[reflect(@RoleName)]
    pub role: Id,
    /// Whether a stamp may be turned and mirrored.
    pub turn: bool,
}

/// A row of the table of a stamp.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
#[reflect(Default)]
pub struct Prefab {
    /// The level to stamp.
    #[reflect(@Names::Level)]
    pub level: Id,
    /// How often it is drawn, beside the weights of the other rows.
    #[reflect(@Bounds(0.0, 1000.0))]
    pub weight: u32,
}

/// How many random places a stamp tries, before it looks at them all.
const TRIES: usize = 64;

impl Default for Stamp {
    fn default() -> Self {
        Self { prefabs: vec![Prefab::default()], count: 1, role: "vault".into(), turn: true }
    }
}

impl Default for Prefab {
    fn default() -> Self {
        Self { level: Id::default(), weight: 1 }
    }
}

impl Pass for Stamp {
    fn name(&self) -> &str {
        "Stamp"
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Tiles, Layer::Floor, Layer::Rooms, Layer::Entities, Layer::Slot(Stamped::SLOT)]
    }

    fn needs(&self) -> Vec<Need> {
        self.drawn().map(|row| Need::Level(row.level.clone())).collect()
    }

    fn gives(&self, sources: &Sources) -> Vec<Named> {
        let levels: Vec<_> = self.drawn().filter_map(|row| sources.levels.get(&row.level)).collect();
        let in_stamp = |name: Id| {
            let shared = levels.iter().map(|level| names_of(level, &name)).reduce(|a, b| &a & &b);
            shared.into_iter().flatten().chain([Named::Area(name.clone()), Named::Entity(name)])
        };
        self.names().flat_map(in_stamp).collect()
    }

    fn complaint(&self, sources: &Sources) -> Option<(&'static str, String)> {
        let is_closed =
            |row: &&Prefab| sources.levels.get(&row.level).is_some_and(|level| level.openings(sources).is_empty());
        if self.role.is_empty() {
            Some(("role", "the stamps need a role to be named by".into()))
        } else if self.drawn().next().is_none() {
            Some(("prefabs", "the table has no row with a weight above 0".into()))
        } else {
            let level = &self.drawn().find(is_closed)?.level;
            Some(("prefabs", format!("the prefab {level} has no opening: paint a walkable cell on its edge")))
        }
    }

    fn apply(&self, ctx: &mut GenContext, rng: &mut Rng) {
        let (sources, mut open) = (ctx.sources().clone(), ctx.open_ground());
        ctx.entities().values().for_each(|entity| open.set(entity.at, false));
        let (space, mut stamps) = (open.bounds(), ctx.stamps().to_vec());
        for name in self.names() {
            let row = draw(&self.prefabs, |row| row.weight, rng);
            let Some((id, level)) = row.and_then(|row| sources.levels.get_key_value(&row.level)) else {
                return ctx.fail("it has no level to stamp");
            };
            if ctx.areas().contains_key(&name) || ctx.entities().contains_key(&name) {
                return ctx.fail(format!("the name {name} is taken: give this pass another role"));
            }
            let first = rng.below(Turn::COUNT) * usize::from(self.turn);
            // The next turn lies the other way round, and may fit where this one does not.
            let mut turns = (first..=first + usize::from(self.turn)).map(|turn| Turn::new(turn, level.terrain.rect()));
            let Some((turn, at)) = turns.find_map(|turn| Some((turn, find_place(&open, space, turn.rect(), rng)?)))
            else {
                return ctx.fail(format!(
                    "there is no space for {name}, the prefab {id}: stamp fewer, or stamp them earlier"
                ));
            };
            open.fill(clearance(turn.rect().moved(at)), false);
            stamps.push(stamp(ctx, (id, level), &name, turn, at));
            if ctx.should_stop() {
                return;
            }
        }
        ctx.blackboard.insert(Stamped::SLOT, stamps);
    }
}

impl Stamp {
    fn drawn(&self) -> impl Iterator<Item = &Prefab> {
        self.prefabs.iter().filter(|row| row.weight > 0)
    }

    /// The role of each stamp.
    pub fn names(&self) -> impl Iterator<Item = Id> {
        let name = |number| if number == 1 { self.role.clone() } else { format_smolstr!("{}_{number}", self.role) };
        (1..=self.count.min(1000)).map(name)
    }
}

/// What every stamp of a prefab has. What stands in an opening may be walled up with it.
fn names_of(level: &Painted, stamp: &str) -> BTreeSet<Named> {
    let mut names: BTreeSet<_> = level.areas.keys().map(|area| Named::Area(within(stamp, area))).collect();
    for (id, entity) in level.entities.iter().filter(|(_, entity)| level.terrain.rect().grown(-1).contains(entity.at)) {
        names.insert(Named::Entity(within(stamp, id)));
        names.extend(matches!(entity.kind, EntityKind::Door(_)).then(|| Named::Door(within(stamp, id))));
    }
    names
}

/// An even cell for a prefab's corner, so that its walls lie between the lanes of corridors.
fn find_place(open: &CellSet, space: Rect, size: Rect, rng: &mut Rng) -> Option<Cell> {
    let first = Cell::new(space.x / 2 + 1, space.y / 2 + 1);
    let corners = Rect::new(
        first.x,
        first.y,
        (space.right() - size.w) / 2 - first.x + 1,
        (space.bottom() - size.h) / 2 - first.y + 1,
    );
    let tries: [Cell; TRIES] = std::array::from_fn(|_| {
        Cell::new(rng.between(corners.x, corners.right() - 1), rng.between(corners.y, corners.bottom() - 1))
    });
    tries.into_iter().chain(corners.cells()).map(|half| half + half).find(|at| open.covers(clearance(size.moved(*at))))
}
