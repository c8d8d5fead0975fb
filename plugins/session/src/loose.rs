//! Props and pressure plates in play: the party shoves the one, and both press the other.
//!
//! They reach the rules only as a plate's logged `SetFlag`. [`barrow_crawl::Prop`] says what follows from that.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use barrow_crawl::{Entity, EntityKind, Event, Floor, Game, PlayerView, Prop};
use barrow_engine::Id;
use barrow_engine::grid::{Cell, Dir, Rect};
use barrow_engine::shared::Shared;
use barrow_physics::{Body, Ground, Yard};
use serde::Serialize;

use crate::{Deed, Session};

/// A prop as the player sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct PropView {
    /// Its place in cells, which may lie between whole ones.
    pub position: [f32; 2],
    /// How far its picture has turned clockwise, in whole turns.
    pub turn: f32,
    /// Names of sprites for it, the most fitting first.
    pub sprites: Vec<Id>,
    /// The layer that shows it, if not the first.
    pub layer: Option<Id>,
}

/// The party's level, as props meet it.
struct Here<'a>(&'a Game, &'a Floor);

impl Ground for Here<'_> {
    fn is_open(&self, cell: Cell) -> bool {
        self.0.facts().is_open(self.1, cell)
    }

    fn began_in(&self, cells: Rect) -> impl Iterator<Item = (&Id, Cell)> {
        self.1.within(cells).map(|(id, entity)| (id, entity.at))
    }

    fn body(&self, id: &Id) -> Option<Body> {
        let entity = self.1.entities().get(id)?;
        let EntityKind::Prop(Prop { travel, weight, bounce, .. }) = entity.kind else { return None };
        self.0.state().is_in_play(id, entity).then_some(Body { travel, weight, bounce })
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Loose {
    yards: Shared<BTreeMap<Id, Yard>>,
    /// The plates that are down, each after its level.
    down: Shared<BTreeSet<(Id, Id)>>,
    /// The level on which a prop is moving, which is the party's.
    rolling: Option<Id>,
    /// The last level with plates that the party has been seen on, until they are weighed without it.
    #[serde(skip)]
    weighed: Option<Id>,
    /// Something may have come onto a plate, or left one.
    #[serde(skip)]
    unweighed: bool,
    /// Plates or props may have appeared, so it is not enough to look under what has moved.
    #[serde(skip)]
    has_changed: bool,
}

impl Loose {
    pub fn restored(yards: &BTreeMap<Id, Yard>, down: &BTreeSet<(Id, Id)>, game: &Game, rate: u16) -> Self {
        let mut loose =
            Self { yards: yards.clone().into(), down: down.clone().into(), has_changed: true, ..Self::default() };
        let level = &game.state().level;
        if let Some((yard, floor)) = loose.yards.get_mut(level).zip(game.floor()) {
            yard.resume(&Here(game, floor), rate);
            loose.rolling = yard.is_rolling().then(|| level.clone());
        }
        loose
    }

    pub fn to_save(&self) -> (BTreeMap<Id, Yard>, BTreeSet<(Id, Id)>) {
        (self.yards.iter().map(|(level, yard)| (level.clone(), yard.to_save())).collect(), BTreeSet::clone(&self.down))
    }

    pub fn is_rolling(&self) -> bool {
        self.rolling.is_some()
    }

    pub fn is_unweighed(&self) -> bool {
        self.unweighed
    }

    /// Takes a turn's chain: the party's steps shove, and what rolls on a level that it has left stops.
    pub fn follow(&mut self, game: &Game, chain: Range<usize>, rate: u16) {
        let (Some(floor), state) = (game.floor(), game.state()) else { return };
        self.unweighed |= self.weighed.is_some() || floor.has_plates();
        // An edit of the project is a turn with no chain.
        self.has_changed |= chain.is_empty()
            || self.unweighed && game.events(chain.clone()).any(|event| matches!(event, Event::EntityChanged { .. }));
        if let Some(yard) = self.rolling.as_ref().and_then(|level| self.yards.get_mut(level)) {
            if self.rolling.take_if(|level| *level != state.level).is_some() { yard.halt() } else { yard.look_again() }
        }
        if !floor.has_props() {
            return;
        }
        let last_move = game.events(chain).rfind(|event| matches!(event, Event::Moved { .. } | Event::Arrived { .. }));
        let Some(Event::Moved { from, to }) = last_move else { return };
        let Some(dir) = Dir::ALL.into_iter().find(|dir| from.step(*dir) == *to) else { return };
        let (here, untouched) = (Here(game, floor), Yard::default());
        if self.yards.get(&state.level).unwrap_or(&untouched).has_prop_on(&here, *to) {
            self.yards.entry(state.level.clone()).or_default().shove(&here, *to, dir, rate);
            self.rolling = Some(state.level.clone());
        }
    }

    /// The plates of a level that are not as their load asks: each with its flag, and whether it is to go down.
    fn changes(&self, game: &Game, level: &Id, of_all: bool) -> Vec<(Id, Id, bool)> {
        let (Some(floor), state) = (game.content().levels.get(level), game.state()) else { return Vec::new() };
        let is_prop = |id: &Id, entity: &Entity| {
            matches!(entity.kind, EntityKind::Prop(_)) && !state.is_hidden(level, id, entity)
        };
        let yard = self.yards.get(level);
        if !of_all && yard.is_none() && self.down.is_empty() && floor.on(state.at).next().is_none() {
            return Vec::new();
        }
        let moved = yard.into_iter().flat_map(Yard::moved);
        let moved = moved.filter(|(id, _)| floor.entities().get(*id).is_some_and(|entity| is_prop(id, entity)));
        let reached: BTreeSet<Cell> =
            moved.map(|(_, cell)| cell).chain((state.level == *level).then_some(state.at)).collect();
        let is_unmoved = |id: &Id| yard.is_none_or(|yard| yard.cell_of(id).is_none());
        let is_loaded =
            |cell| reached.contains(&cell) || floor.on(cell).any(|(id, entity)| is_prop(id, entity) && is_unmoved(id));
        let mut asked: BTreeMap<&Id, &Entity> = reached.iter().flat_map(|cell| floor.on(*cell)).collect();
        let down = self.down.iter().filter(|(on, _)| on == level);
        asked.extend(down.filter_map(|(_, id)| Some((id, &**floor.entities().get(id)?))));
        asked.extend(floor.plates().take_while(|_| of_all));
        let changed = asked.into_iter().filter_map(|(id, entity)| {
            let EntityKind::Plate { flag, stays_down } = &entity.kind else { return None };
            let was = self.down.contains(&(level.clone(), id.clone()));
            let is = (was && *stays_down) || (is_loaded(entity.at) && !state.is_hidden(level, id, entity));
            (is != was).then(|| (id.clone(), flag.clone(), is))
        });
        let mut changes: Vec<_> = changed.collect();
        // A step from one plate of a flag to the next must not let the flag go in between.
        changes.sort_by_key(|(.., down)| !down);
        changes
    }

    fn holds(&self, game: &Game, flag: &Id) -> bool {
        let plate = |(level, id): &(Id, Id)| game.content().levels.get(level)?.entities().get(id);
        self.down.iter().filter_map(plate).any(|plate| plate.kind.flag() == Some(flag))
    }
}

impl Session {
    pub(crate) fn roll_props(&mut self) {
        let Loose { yards, rolling, unweighed, .. } = &mut self.loose;
        let Some((yard, floor)) = rolling.as_ref().and_then(|level| yards.get_mut(level)).zip(self.game.floor()) else {
            return *rolling = None;
        };
        *unweighed |= yard.step(&Here(&self.game, floor));
        rolling.take_if(|_| !yard.is_rolling());
    }

    /// Weighs once. What the flags set off is weighed in the next step, so plates cannot hold the game up.
    pub(crate) fn weigh_plates(&mut self) {
        let here = self.game.state().level.clone();
        let has_plates = self.game.floor().is_some_and(Floor::has_plates);
        let left = std::mem::replace(&mut self.loose.weighed, has_plates.then(|| here.clone()));
        let of_all = std::mem::take(&mut self.loose.has_changed) || left.as_ref() != Some(&here);
        self.loose.unweighed = false;
        for level in left.filter(|left| *left != here).into_iter().chain([here]) {
            for (plate, flag, down) in self.loose.changes(&self.game, &level, of_all) {
                let key = (level.clone(), plate.clone());
                _ = if down { self.loose.down.insert(key) } else { self.loose.down.remove(&key) };
                if down || !self.loose.holds(&self.game, &flag) {
                    self.issue(Deed::Plate { plate, flag, down });
                }
            }
        }
    }

    /// Whether some prop is moving.
    pub fn props_are_rolling(&self) -> bool {
        self.loose.is_rolling()
    }

    /// The cell that a prop has come to, if it has been moved.
    pub fn moved_prop(&self, level: &str, id: &str) -> Option<Cell> {
        self.loose.yards.get(level)?.cell_of(id)
    }

    /// The props on the part of the map that a view has seen, where they are to be drawn just now.
    pub fn props(&self, view: &PlayerView) -> Vec<PropView> {
        let (content, state, clock) = (self.game.content(), self.game.state(), self.clock());
        let (yard, ago) = (self.loose.yards.get(&state.level), (1.0 - clock.between()) / f32::from(clock.rate()));
        let props = self.game.floor().into_iter().flat_map(Floor::props);
        let shown = props.filter(|(id, entity)| state.is_in_play(id, entity)).filter_map(|(id, entity)| {
            let cell = yard.and_then(|yard| yard.cell_of(id)).unwrap_or(entity.at);
            view.sight.as_ref().is_none_or(|(_, seen)| seen.contains(cell)).then(|| {
                let position = yard.and_then(|yard| yard.position_of(id, ago));
                let position = position.unwrap_or([cell.x as f32, cell.y as f32]);
                let rolls = matches!(entity.kind, EntityKind::Prop(prop) if prop.rolls);
                PropView {
                    position,
                    // One turn a cell, so that it rests upright and its pixels stay whole.
                    turn: if rolls { (position[0] + position[1]).fract() } else { 0.0 },
                    sprites: entity.sprites(false, &content.items, &content.monsters, &content.entity_types),
                    layer: entity.layer.clone(),
                }
            })
        });
        shown.collect()
    }
}
