//! Everything that changes during play, as one plain value.
//!
//! Recordings hold hashes of this. A field that is added later must be skipped while it has its
//! default, or they all diverge.

use std::collections::{BTreeMap, BTreeSet};

use barrow_engine::dice::Dice;
use barrow_engine::grid::{Cell, Rect};
use barrow_engine::rng::Rng;
use barrow_engine::shared::Shared;
use barrow_engine::tape::Tape;
use barrow_engine::{Id, hash};
use barrow_hexweb::Play;
use barrow_triggers::FlagValue;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Content, Door, Entity, Floor, Member, Seen};

/// Whether the game goes on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It goes on.
    #[default]
    Playing,
    /// The party reached a goal, or a consequence won the game.
    Victory,
    /// The last member fell, or a consequence lost the game.
    Defeat,
}

/// A member of the party during play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hero {
    /// Hit points left. With none, the member is dead.
    pub hp: u32,
    /// Experience points.
    pub xp: u64,
    /// Coins carried.
    pub coins: u64,
    /// How many of each item the member carries; never 0.
    pub items: BTreeMap<Id, u64>,
    /// The round at which each timed effect runs out.
    pub effects: BTreeMap<Id, u64>,
}

impl Hero {
    fn new(member: &Member, content: &Content) -> Self {
        let mut hero = Self { hp: member.hp, ..Self::default() };
        member.items.iter().for_each(|carried| _ = hero.take(&carried.item, carried.quantity, content, 0));
        hero
    }

    /// Takes some of an item at a round, and returns the effect that this starts.
    pub(crate) fn take<'a>(&mut self, item: &Id, quantity: u32, content: &'a Content, round: u64) -> Option<&'a Id> {
        if quantity > 0 {
            let held = self.items.entry(item.clone()).or_default();
            *held = held.saturating_add(quantity.into());
        }
        let effect = content.items.get(item)?.effect.as_ref()?;
        self.effects.insert(effect.kind.clone(), round.saturating_add(effect.rounds.into()));
        Some(&effect.kind)
    }
}

/// What can change about a door.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DoorState {
    /// The party can pass.
    pub open: bool,
    /// The party cannot open it.
    pub locked: bool,
    /// It must be forced.
    pub stuck: bool,
    /// The party knows that it is there.
    pub discovered: bool,
}

impl std::fmt::Display for DoorState {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(if self.open { "open" } else { "closed" })?;
        let words = [(self.locked, ", locked"), (self.stuck, ", stuck"), (!self.discovered, ", secret")];
        words.into_iter().filter(|(is_so, _)| *is_so).try_for_each(|(_, word)| f.write_str(word))
    }
}

/// What has changed on one level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelState {
    /// The doors that have been changed.
    pub doors: BTreeMap<Id, DoorState>,
    /// Items that were picked up, and monster groups that were beaten.
    pub gone: BTreeSet<Id>,
    /// How many are left of each group that the party has fled from.
    pub survivors: BTreeMap<Id, u32>,
    /// The cells that the party has seen.
    pub seen: Seen,
    /// The entities that are hidden though they began shown, or shown though they began hidden.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub toggled: BTreeSet<Id>,
    /// The areas whose terrain has been changed, each once, the latest last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub terrain: Vec<(Id, char)>,
    /// How the pieces lie, for each puzzle entity that has been opened.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub puzzles: BTreeMap<Id, Play>,
}

/// One opponent in an encounter.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Foe {
    /// Hit points left.
    pub hp: u32,
}

/// A fight under way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Encounter {
    /// What the player calls each foe.
    pub name: Id,
    /// Their kind, unless they are rival adventurers.
    pub monster: Option<Id>,
    /// The entity that they came from, unless they were spawned.
    pub group: Option<Id>,
    /// What one of their blows deals.
    pub damage: Dice,
    /// The foes, fallen ones included.
    pub foes: Vec<Foe>,
}

/// The player's journal. It hashes in constant time, however long it has grown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Journal {
    lines: Tape<Id>,
    digest: u64,
}

impl Journal {
    /// Its lines, oldest first.
    pub fn lines(&self) -> &Tape<Id> {
        &self.lines
    }

    pub(crate) fn write(&mut self, line: Id) {
        self.digest = hash::of_bytes(line.as_bytes()) ^ hash::of_bytes(&self.digest.to_le_bytes());
        self.lines.push(line);
    }
}

impl Serialize for Journal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            self.lines.serialize(serializer)
        } else {
            self.digest.serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Journal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut journal = Self::default();
        Vec::<Id>::deserialize(deserializer)?.into_iter().for_each(|line| journal.write(line));
        Ok(journal)
    }
}

/// The state of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    /// Whether play has begun.
    pub begun: bool,
    /// Whether it goes on.
    pub status: Status,
    /// The level that the party is on.
    pub level: Id,
    /// The cell that it stands on.
    pub at: Cell,
    /// The cell that it last stepped from, to which it would flee.
    pub came_from: Option<Cell>,
    /// The members, in marching order.
    pub party: Vec<Hero>,
    /// The flags that have a value.
    pub flags: BTreeMap<Id, FlagValue>,
    /// The triggers that have been marked.
    pub fired: BTreeSet<Id>,
    /// What has changed on each level.
    pub levels: BTreeMap<Id, Shared<LevelState>>,
    /// The fight under way.
    pub encounter: Option<Encounter>,
    /// Rounds since play began.
    pub round: u64,
    /// The journal.
    pub journal: Journal,
    /// The dice.
    pub rng: Rng,
    /// For each quest that has begun or advanced, the indices of the objectives that are done.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub quests: BTreeMap<Id, BTreeSet<usize>>,
    /// The entity under the party whose puzzle is open.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<Id>,
    /// The timers that are running. Whoever runs the game counts their time, and issues `EndTimer`.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub timers: BTreeSet<Id>,
}

impl State {
    /// The state before the first command.
    pub fn new(content: &Content, seed: u64) -> Self {
        Self {
            begun: false,
            status: Status::Playing,
            level: content.start.clone(),
            at: content.levels.get(&content.start).and_then(Floor::start).unwrap_or_default(),
            came_from: None,
            party: content.party.iter().map(|member| Hero::new(member, content)).collect(),
            flags: content.flags.clone(),
            fired: BTreeSet::new(),
            levels: BTreeMap::new(),
            encounter: None,
            round: 0,
            journal: Journal::default(),
            rng: Rng::fork(seed, "dice"),
            quests: BTreeMap::new(),
            puzzle: None,
            timers: BTreeSet::new(),
        }
    }

    /// Whether a flag is `true`, as that of a pulled lever is.
    pub fn is_on(&self, flag: &str) -> bool {
        self.flags.get(flag) == Some(&FlagValue::Bool(true))
    }

    /// The living members' places in the marching order.
    pub fn living(&self) -> impl Iterator<Item = usize> {
        self.party.iter().enumerate().filter(|(_, hero)| hero.hp > 0).map(|(member, _)| member)
    }

    /// The state of a door, which is as it was authored until something changes it.
    pub fn door(&self, level: &str, id: &str, door: &Door) -> DoorState {
        let changed = self.levels.get(level).and_then(|level| level.doors.get(id));
        changed.copied().unwrap_or(DoorState {
            open: door.open,
            locked: door.locked,
            stuck: door.stuck,
            discovered: !door.secret,
        })
    }

    /// The door on a cell of the party's level, unless it is hidden.
    pub fn door_on<'a>(&self, floor: &'a Floor, cell: Cell) -> Option<(&'a Id, &'a Door)> {
        floor.door_on(cell).filter(|(id, _)| floor.entities().get(*id).is_some_and(|door| self.is_in_play(id, door)))
    }

    /// Whether a cell of the party's level has a closed door.
    pub fn is_shut(&self, floor: &Floor, cell: Cell) -> bool {
        self.door_on(floor, cell).is_some_and(|(id, door)| !self.door(&self.level, id, door).open)
    }

    /// Whether an entity of the party's level is a puzzle that has been solved.
    pub fn is_solved(&self, entity: &str) -> bool {
        self.levels.get(&self.level).and_then(|level| level.puzzles.get(entity)).is_some_and(Play::is_won)
    }

    /// Whether an entity of any level is hidden.
    pub fn is_hidden(&self, level: &str, id: &str, entity: &Entity) -> bool {
        entity.hidden != self.levels.get(level).is_some_and(|level| level.toggled.contains(id))
    }

    /// Whether an entity of the party's level is neither hidden, nor picked up, nor beaten.
    pub fn is_in_play(&self, id: &str, entity: &Entity) -> bool {
        let is_gone = self.levels.get(&self.level).is_some_and(|level| level.gone.contains(id));
        !is_gone && !self.is_hidden(&self.level, id, entity)
    }

    /// Where the terrain of the party's level has been changed, and to what, the latest last.
    pub(crate) fn changed_terrain(&self, floor: &Floor) -> impl DoubleEndedIterator<Item = (Rect, char)> {
        let changes = self.levels.get(&self.level).into_iter().flat_map(|level| &level.terrain);
        changes.flat_map(|(area, symbol)| {
            floor.areas.get(area).into_iter().flat_map(|area| &area.rects).map(|rect| (*rect, *symbol))
        })
    }

    /// The symbol that a cell of the party's level has now, unless it is off the map.
    pub fn terrain(&self, floor: &Floor, cell: Cell) -> Option<char> {
        let changed = self.changed_terrain(floor).rfind(|(rect, _)| rect.contains(cell));
        floor.terrain.get(cell).map(|painted| changed.map_or(painted, |(_, symbol)| symbol))
    }

    /// The coins of all members together.
    pub fn coins(&self) -> u64 {
        self.party.iter().fold(0, |sum, hero| sum.saturating_add(hero.coins))
    }

    /// How many of an item the whole party carries.
    pub fn count_of(&self, item: &str) -> u64 {
        self.party.iter().filter_map(|hero| hero.items.get(item)).fold(0, |sum, count| sum.saturating_add(*count))
    }

    pub(crate) fn level_mut(&mut self, level: &Id) -> &mut LevelState {
        self.levels.entry(level.clone()).or_default()
    }

    pub(crate) fn here_mut(&mut self) -> &mut LevelState {
        self.level_mut(&self.level.clone())
    }
}
