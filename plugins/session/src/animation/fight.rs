//! A fight on the map. The rules give foes no cells, so here they get places around the party.

use barrow_animation::{Animated, signals};
use barrow_crawl::{Encounter, Game, Thing};
use barrow_engine::Id;
use barrow_engine::grid::{Cell, Dir};
use serde::Serialize;

use super::performer::{Beat, Performer};
use crate::Session;

/// How many foes stand at once. Others step up as these fall.
const MOST_STANDING: usize = 4;
/// Seconds that a foe takes to come to its place.
const STEPPING_UP: f32 = 0.2;
/// Seconds for which the fallen lie.
const LYING: f32 = 1.5;
/// A group that is further from the party than this many cells does not walk up, but is there at once.
const FARTHEST: u32 = 3;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Foe {
    /// Its place in the encounter.
    pub index: usize,
    pub performer: Performer,
    pub facing: Dir,
    hp: u32,
    from: Cell,
    place: Cell,
    /// The steps at which it set out, and at which it arrives.
    walk: (u64, u64),
    /// The step at which it is taken away, once it has fallen.
    until: Option<u64>,
}

impl Foe {
    pub fn position(&self, beat: Beat, between: f32) -> [f32; 2] {
        let (start, end) = self.walk;
        let done = (((beat.now - start) as f32 + between) / (end - start).max(1) as f32).min(1.0);
        [(self.from.x, self.place.x), (self.from.y, self.place.y)]
            .map(|(from, to)| from as f32 + (to - from) as f32 * done)
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Fight {
    #[serde(skip)]
    animated: Animated,
    /// What the rules call each foe.
    pub name: Id,
    /// The entity that they came from, which is not shown meanwhile.
    pub group: Option<Id>,
    /// Where the party looks.
    pub front: Dir,
    pub foes: Vec<Foe>,
    /// Whether the rules still have the encounter.
    pub is_on: bool,
    party: Cell,
    from: Option<Cell>,
    places: Vec<Cell>,
    full_hp: u32,
    /// How many foes have come on so far.
    entered: usize,
}

/// The side of the party on which the foes stand, and the free cells for them, the best first. Figures
/// are drawn from the side, so east and west come before north and south, and the way back comes last.
fn ground(game: &Game, facing: Dir) -> (Dir, Vec<Cell>) {
    let state = game.state();
    let is_free = |cell: &Cell| {
        let is_open = |floor| {
            game.content().terrain_kinds().walkable(state.terrain(floor, *cell)) && !state.is_shut(floor, *cell)
        };
        game.floor().is_some_and(is_open)
    };
    let mut sides = Dir::ALL;
    sides.sort_by_key(|side| {
        let cell = state.at.step(*side);
        (!is_free(&cell), state.came_from == Some(cell), side.offset().x == 0, *side != facing)
    });
    let (ahead, aside) = (sides[0].offset(), Cell::new(sides[0].offset().y, sides[0].offset().x));
    let front = state.at + ahead;
    let others = [front + aside, front - aside, front + ahead, state.at + aside, state.at - aside, state.at - ahead];
    (sides[0], std::iter::once(front).chain(others.into_iter().filter(is_free)).collect())
}

impl Session {
    /// Foes that were spawned and have no animation, as plain sprites. A group that has none stays on its cell.
    pub fn plain_foes(&self) -> Vec<Thing> {
        let (content, is_animated) = (self.game.content(), self.troupe.as_ref().and_then(|it| it.fight.as_ref()));
        let encounter = self.game.state().encounter.as_ref().filter(|encounter| encounter.group.is_none());
        let Some(encounter) = encounter.filter(|_| is_animated.is_none_or(|fight| !fight.is_on)) else {
            return Vec::new();
        };
        let sprite = encounter.monster.as_ref().and_then(|id| content.monsters.get(id)?.sprite.clone());
        let own = encounter.monster.clone().unwrap_or_else(|| "npc".into());
        let sprites: Vec<Id> = sprite.into_iter().chain([own, "monster".into()]).collect();
        let standing = encounter.foes.iter().filter(|foe| foe.hp > 0).take(MOST_STANDING).count();
        let places = ground(&self.game, self.facing()).1.into_iter().take(standing);
        places.map(|at| Thing { id: Id::default(), at, sprites: sprites.clone(), layer: None }).collect()
    }
}

impl Fight {
    /// The fight of an encounter, if its foes are animated.
    pub fn new(game: &Game, encounter: &Encounter, facing: Dir) -> Option<Self> {
        let (content, party) = (game.content(), game.state().at);
        let group = encounter.group.as_ref().and_then(|id| game.floor()?.entities().get(id));
        let kind = encounter.monster.as_ref().and_then(|id| content.monsters.get(id));
        let animated = match (group, kind) {
            (Some(group), _) => content.animation_of(group),
            (None, Some(kind)) => kind.animation.as_ref(),
            (None, None) => content.animations.cast.rivals.as_ref(),
        };
        let (front, places) = ground(game, facing);
        Some(Self {
            animated: animated.filter(|animated| content.animations.machines.contains_key(animated))?.clone(),
            name: encounter.name.clone(),
            group: encounter.group.clone(),
            front,
            foes: Vec::new(),
            is_on: true,
            party,
            from: group
                .map(|group| group.at)
                .filter(|at| at.x.abs_diff(party.x).max(at.y.abs_diff(party.y)) <= FARTHEST),
            places,
            full_hp: kind.map(|kind| kind.hp).or(encounter.foes.iter().map(|foe| foe.hp).max()).unwrap_or(1).max(1),
            entered: 0,
        })
    }

    /// Tells each foe of the hit points that it has left.
    pub fn wound(&mut self, beat: Beat, hp_of: impl Fn(usize) -> u32) {
        for foe in &mut self.foes {
            let hp = hp_of(foe.index);
            if (1..foe.hp).contains(&hp) {
                foe.performer.set(beat, signals::HURT, true);
            }
            foe.hp = hp;
            foe.performer.set(beat, signals::HEALTH, hp as f32 / self.full_hp as f32);
            foe.performer.set(beat, signals::DEAD, hp == 0);
            foe.until = foe.until.or((hp == 0).then(|| beat.after(LYING)));
        }
    }

    /// Follows the encounter: wounds those who are on, and brings others on while there is room.
    pub fn follow(&mut self, game: &Game, encounter: &Encounter, beat: Beat) {
        self.wound(beat, |index| encounter.foes.get(index).map_or(0, |foe| foe.hp));
        for (index, foe) in encounter.foes.iter().enumerate().skip(self.entered).filter(|(_, foe)| foe.hp > 0) {
            let standing = || self.foes.iter().filter(|foe| foe.hp > 0);
            let place = self.places.iter().copied().find(|place| standing().all(|foe| foe.place != *place));
            let Some(place) = place.filter(|_| standing().count() < MOST_STANDING) else { break };
            let Some(mut performer) = Performer::new(game.content(), &self.animated, beat) else { break };
            let towards = self.party - place;
            let facing = match (towards.x, towards.y) {
                (..=-1, _) => Dir::West,
                (1.., _) => Dir::East,
                (_, ..0) => Dir::North,
                _ => Dir::South,
            };
            let from = self.from.unwrap_or(place);
            performer.set_motion(beat, from != place, facing);
            performer.set(beat, signals::FIGHTING, true);
            performer.set(beat, signals::HEALTH, foe.hp as f32 / self.full_hp as f32);
            let walk = (beat.now, beat.after(STEPPING_UP));
            self.foes.push(Foe { index, performer, facing, hp: foe.hp, from, place, walk, until: None });
            self.entered = index + 1;
        }
        self.foes.iter_mut().for_each(|foe| foe.performer.follow_flags(beat, game.state()));
    }

    /// The places of those who stand, in the order in which the party strikes them.
    pub fn standing(&self) -> impl Iterator<Item = Cell> {
        self.foes.iter().filter(|foe| foe.hp > 0).map(|foe| foe.place)
    }

    /// Has those who stand strike back. The result is the step by which their `hit` must have come.
    pub fn strike(&mut self, beat: Beat) -> Option<u64> {
        self.foes.iter_mut().filter(|foe| foe.hp > 0).filter_map(|foe| foe.performer.strike(beat)).max()
    }

    /// Ends the walks and takes away the fallen whose time has come.
    pub fn pass(&mut self, beat: Beat) {
        self.foes.retain(|foe| foe.until.is_none_or(|until| beat.now < until));
        for foe in self.foes.iter_mut().filter(|foe| foe.walk.1 == beat.now) {
            foe.performer.set_motion(beat, false, foe.facing);
        }
    }
}
