//! The game as the player may know it, with none of the wiring.

use std::collections::BTreeMap;

use barrow_animation::{Animated, Cast};
use barrow_engine::Id;
use barrow_engine::grid::{Cell, Rect, Terrain};
use barrow_engine::tape::Tape;

use serde::Serialize;

use crate::{Entity, EntityKind, EntityType, Game, ItemKind, MonsterKind, QuestView, Seen, Status, sight};

/// A member as the player sees them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct HeroView {
    /// The name.
    pub name: Id,
    /// Hit points left.
    pub hp: u32,
    /// Hit points at the start.
    pub full_hp: u32,
    /// Experience points.
    pub xp: u64,
    /// The timed effects that the member is under.
    pub effects: Vec<Id>,
}

/// An entity as the player sees it: a picture on a cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Thing {
    /// Its entity's id, by which a renderer finds its animator. That is wiring, and so is never written out.
    #[serde(skip)]
    pub id: Id,
    /// Its cell.
    pub at: Cell,
    /// Names of sprites for it, the most fitting first.
    pub sprites: Vec<Id>,
    /// The layer that shows it, if not the first.
    pub layer: Option<Id>,
}

/// All that the player may know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PlayerView {
    /// Whether the game goes on.
    pub status: Status,
    /// The name of the level.
    pub place: Id,
    /// The party's cell.
    pub at: Cell,
    /// The members, in marching order.
    pub party: Vec<HeroView>,
    /// The name and the count of each item that the party carries.
    pub inventory: Vec<(Id, u64)>,
    /// The party's coins.
    pub coins: u64,
    /// The journal, oldest line first.
    pub journal: Tape<Id>,
    /// The foes' name, and the hit points of those who stand.
    pub foes: Option<(Id, Vec<u32>)>,
    /// The cells in sight and those seen before. In town there is no such limit.
    pub sight: Option<(Seen, Seen)>,
    /// What stands on the seen map, but for props.
    pub things: Vec<Thing>,
    /// Cells to draw as wall: those of secret doors that have not been found.
    pub false_walls: Vec<Cell>,
    /// Where the level's terrain has been changed, and to what, the latest last.
    pub terrain: Vec<(Rect, char)>,
    /// The quests that have begun, those under way first.
    pub quests: Vec<QuestView>,
    /// What `Use` would do here, in words.
    pub usable: Option<&'static str>,
}

impl PlayerView {
    /// The level's terrain as the player is to see it, given how it was painted.
    pub fn terrain_over(&self, mut painted: Terrain) -> Terrain {
        self.terrain.iter().for_each(|(rect, symbol)| painted.update(*rect, |_, _| *symbol));
        self.false_walls.iter().for_each(|cell| painted.set(*cell, Terrain::WALL));
        painted
    }
}

impl Entity {
    /// What animates it: its own animation, or else its kind's unless it has a sprite of its own.
    pub fn animated<'a>(
        &'a self,
        cast: &'a Cast,
        monsters: &'a BTreeMap<Id, MonsterKind>,
        types: &'a BTreeMap<Id, EntityType>,
    ) -> Option<&'a Animated> {
        let usual = match &self.kind {
            EntityKind::Door(_) => cast.doors.as_ref(),
            EntityKind::Lever { .. } => cast.levers.as_ref(),
            EntityKind::Monsters { monster, .. } => monsters.get(monster).and_then(|it| it.animation.as_ref()),
            EntityKind::Custom { of, .. } => types.get(of).and_then(|it| it.animation.as_ref()),
            _ => None,
        };
        self.animation.as_ref().or(usual.filter(|_| self.sprite.is_none()))
    }

    /// Names of sprites for it, the most fitting first. `active` is an open door or a pulled lever.
    pub fn sprites(
        &self,
        active: bool,
        items: &BTreeMap<Id, ItemKind>,
        monsters: &BTreeMap<Id, MonsterKind>,
        types: &BTreeMap<Id, EntityType>,
    ) -> Vec<Id> {
        let (declared, own, general, suffix) = match &self.kind {
            EntityKind::Marker => (None, None, "marker", ""),
            EntityKind::Custom { of, .. } => {
                (types.get(of).and_then(|kind| kind.sprite.as_deref()), Some(&**of), "marker", "")
            }
            EntityKind::Start => (None, None, "start", ""),
            EntityKind::Goal => (None, None, "goal", ""),
            EntityKind::Stairs(_) => (None, None, "stairs", ""),
            EntityKind::Door(door) => {
                (None, (door.locked || door.gate.is_some()).then_some("door_locked"), "door", "_open")
            }
            EntityKind::Lever { .. } => (None, None, "lever", "_on"),
            EntityKind::Puzzle { .. } => (None, None, "puzzle", "_on"),
            EntityKind::Plate { .. } => (None, None, "plate", "_on"),
            EntityKind::Prop(prop) => (None, None, if prop.rolls { "boulder" } else { "barrel" }, ""),
            EntityKind::Item { item, .. } => {
                (items.get(item).and_then(|kind| kind.sprite.as_deref()), Some(&**item), "item", "")
            }
            EntityKind::Monsters { monster, .. } => {
                (monsters.get(monster).and_then(|kind| kind.sprite.as_deref()), Some(&**monster), "monster", "")
            }
        };
        let names = [self.sprite.as_deref(), declared, own, Some(general)].into_iter().flatten();
        names.map(|name| Id::from_iter([name, if active { suffix } else { "" }])).collect()
    }
}

impl Game {
    /// The game as the player may know it.
    pub fn view(&self) -> PlayerView {
        self.seen(false)
    }

    /// The same with nothing hidden: no fog, and with secret doors, markers and unseen monsters.
    pub fn referees_view(&self) -> PlayerView {
        self.seen(true)
    }

    fn seen(&self, sees_all: bool) -> PlayerView {
        let (content, state) = (&*self.content, &self.state);
        let floor = self.floor();
        let remembered = || state.levels.get(&state.level).map(|level| level.seen.clone()).unwrap_or_default();
        let sight = floor
            .filter(|floor| floor.dungeon.is_some() && !sees_all)
            .map(|floor| (sight::in_sight(content, floor, state), remembered()));

        let (mut things, mut false_walls) = (Vec::new(), Vec::new());
        for (id, entity) in
            floor.iter().flat_map(|floor| floor.entities().iter()).filter(|(id, entity)| state.is_in_play(id, entity))
        {
            let (in_sight, seen) = sight
                .as_ref()
                .map_or((true, true), |(now, before)| (now.contains(entity.at), before.contains(entity.at)));
            let (shown, active) = match &entity.kind {
                EntityKind::Marker | EntityKind::Start => {
                    (entity.sprite.is_some() || entity.animation.is_some(), false)
                }
                EntityKind::Custom { of, .. } => {
                    (content.entity_types.get(of).is_some_and(|kind| !kind.hidden_in_play), false)
                }
                EntityKind::Monsters { .. } => (in_sight, false),
                // The rules do not know where a prop has got to.
                EntityKind::Prop(_) => continue,
                EntityKind::Lever { flag } | EntityKind::Plate { flag, .. } => (true, state.is_on(flag)),
                EntityKind::Puzzle { .. } => (true, state.is_solved(id)),
                EntityKind::Door(door) => {
                    let door = state.door(&state.level, id, door);
                    false_walls.extend((!door.discovered && !door.open && !sees_all).then_some(entity.at));
                    (door.discovered || door.open, door.open)
                }
                _ => (true, false),
            };
            if (shown || sees_all) && seen {
                let sprites = entity.sprites(active, &content.items, &content.monsters, &content.entity_types);
                things.push(Thing { id: id.clone(), at: entity.at, sprites, layer: entity.layer.clone() });
            }
        }

        let party = content.party.iter().zip(&state.party).map(|(member, hero)| HeroView {
            name: member.name.clone(),
            hp: hero.hp,
            full_hp: member.hp,
            xp: hero.xp,
            effects: hero.effects.keys().cloned().collect(),
        });
        let carried = content.items.keys().map(|item| (content.item_name(item).clone(), state.count_of(item)));
        PlayerView {
            status: state.status,
            place: floor.map(|floor| floor.name.clone()).unwrap_or_default(),
            at: state.at,
            party: party.collect(),
            inventory: carried.filter(|(_, count)| *count > 0).collect(),
            coins: state.coins(),
            journal: state.journal.lines().clone(),
            foes: state
                .encounter
                .as_ref()
                .map(|fight| (fight.name.clone(), fight.foes.iter().map(|foe| foe.hp).filter(|hp| *hp > 0).collect())),
            sight,
            things,
            false_walls,
            terrain: floor.iter().flat_map(|floor| state.changed_terrain(floor)).collect(),
            quests: self.quests(),
            usable: self.use_in_words(),
        }
    }

    /// What `Use` would do here, in words.
    pub fn use_in_words(&self) -> Option<&'static str> {
        self.facts().usable().filter(|(id, _)| !self.state.is_solved(id)).map(|(_, entity)| match entity.kind {
            EntityKind::Stairs(_) => "Take the stairs",
            EntityKind::Lever { .. } => "Pull the lever",
            EntityKind::Puzzle { .. } => "Try the puzzle",
            _ => "Use it",
        })
    }
}
