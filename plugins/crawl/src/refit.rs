//! Carrying a game's state over to edited content.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::discriminant;
use std::sync::Arc;

use barrow_engine::Id;
use barrow_triggers::Happening;

use crate::{Content, Event, Floor, Game, ItemKind, LevelState, MonsterKind, State};

/// The names that exist by being used, which content does not list.
#[derive(Clone, Debug, Default)]
pub struct Used {
    /// The flags.
    pub flags: BTreeSet<Id>,
    /// The timers.
    pub timers: BTreeSet<Id>,
    /// The timed effects.
    pub effects: BTreeSet<Id>,
}

/// What an edit has renamed, for whoever keeps names beside the state.
#[derive(Debug)]
pub struct Renames {
    /// The levels.
    pub levels: Renamed,
    /// The entities of each level, by its old name.
    pub entities: BTreeMap<Id, Renamed>,
    /// The timers.
    pub timers: Renamed,
}

/// New names by old ones.
#[derive(Debug)]
pub struct Renamed(BTreeMap<Id, Id>);

impl Renamed {
    /// An edit does not say what it renamed, and an undo or a changed file could not. So whatever has
    /// gone is taken for renamed if exactly one thing `alike` has come.
    fn between<'a, T>(
        old: impl IntoIterator<Item = (&'a Id, T)>,
        new: impl IntoIterator<Item = (&'a Id, T)>,
        alike: impl Fn(&T, &T) -> bool,
    ) -> Self {
        /// More than this at once is a new map or a new file, and no renaming.
        const MOST: usize = 64;
        let (mut gone, mut come) = (BTreeMap::from_iter(old), BTreeMap::from_iter(new));
        gone.retain(|id, _| come.remove(id).is_none());
        let new_name = |(old, was): (&&Id, &T)| {
            let mut matches = come.iter().filter(|(_, is)| alike(was, is));
            let (new, is) = matches.next().filter(|_| matches.next().is_none())?;
            (gone.values().filter(|was| alike(was, is)).count() == 1).then(|| ((*old).clone(), (*new).clone()))
        };
        Self(gone.iter().take_while(|_| gone.len().max(come.len()) <= MOST).filter_map(new_name).collect())
    }

    /// [`Self::between`], of old and new names that have nothing else to tell them apart.
    fn among(names: [&BTreeSet<Id>; 2]) -> Self {
        if names[0] == names[1] {
            return Self(BTreeMap::new());
        }
        let [were, are] = names.map(|names| names.iter().map(|name| (name, ())));
        Self::between(were, are, PartialEq::eq)
    }

    /// Gives a name its new form.
    pub fn id(&self, id: &mut Id) {
        self.0.get(id).into_iter().for_each(|new| *id = new.clone());
    }

    /// Does that to the keys of a map.
    pub fn keys<T>(&self, map: &mut BTreeMap<Id, T>) {
        for (old, new) in &self.0 {
            let value = map.remove(old);
            map.extend(value.map(|value| (new.clone(), value)));
        }
    }

    fn set(&self, set: &mut BTreeSet<Id>) {
        for (old, new) in &self.0 {
            let had = set.remove(old);
            set.extend(had.then(|| new.clone()));
        }
    }
}

fn entities_renamed(old: &Floor, new: &Floor) -> Renamed {
    if old.entities().is_same(new.entities()) || old.entities().keys().eq(new.entities().keys()) {
        return Renamed(BTreeMap::new());
    }
    Renamed::between(old.entities().iter(), new.entities().iter(), |was, is| {
        was.at == is.at && discriminant(&was.kind) == discriminant(&is.kind)
    })
}

fn refit_level(
    level: &mut LevelState,
    entities: &Renamed,
    (old, was): (&Content, &Floor),
    (new, is): (&Content, &Floor),
) {
    // Pieces lie where they do on one puzzle only.
    level.puzzles.retain(|id, play| {
        let before = was.entities().get(id).and_then(|entity| old.puzzle_of(&entity.kind));
        let now = is.entities().get(entities.0.get(id).unwrap_or(id)).and_then(|entity| new.puzzle_of(&entity.kind));
        let is_as_large = now.is_some_and(|puzzle| puzzle.pieces.len() == play.places().len());
        before == now || (play.is_won() && is_as_large)
    });
    entities.keys(&mut level.doors);
    entities.keys(&mut level.survivors);
    entities.keys(&mut level.puzzles);
    entities.set(&mut level.gone);
    entities.set(&mut level.toggled);
    let areas = Renamed::between(was.areas.iter(), is.areas.iter(), PartialEq::eq);
    level.terrain.iter_mut().for_each(|(area, _)| areas.id(area));
}

impl Game {
    /// Goes on with edited content, with the state as it is: what was renamed follows, and a starting
    /// value takes effect for a flag that has not been written. `used` is of the old content and of
    /// the new. If the state cannot stand on the new content, nothing changes, and the
    /// error says why.
    pub fn refit(&mut self, new: Arc<Content>, used: [&Used; 2]) -> Result<Renames, String> {
        let (old, mut state) = (&*self.content, self.state.clone());
        if state.party.len() != new.party.len() {
            return Err("the party has other members".into());
        }
        let levels = Renamed::between(&old.levels, &new.levels, |was, is| was.terrain == is.terrain);
        let mut of_levels = BTreeMap::new();
        for (id, was) in &old.levels {
            let Some(is) = new.levels.get(levels.0.get(id).unwrap_or(id)) else { continue };
            let entities = &*of_levels.entry(id.clone()).or_insert(entities_renamed(was, is));
            state.levels.get_mut(id).into_iter().for_each(|level| refit_level(level, entities, (old, was), (&new, is)));
            if *id == state.level {
                let group = state.encounter.as_mut().and_then(|fight| fight.group.as_mut());
                state.puzzle.iter_mut().chain(group).for_each(|id| entities.id(id));
            }
        }
        levels.keys(&mut state.levels);
        levels.id(&mut state.level);
        let floor = new.levels.get(&state.level).ok_or_else(|| format!("the level {} is gone", state.level))?;
        let can_stand = |content: &Content, floor, state: &State, cell| {
            content.terrain_kinds().walkable(state.terrain(floor, cell))
        };
        let could_stand = self.floor().is_some_and(|was| can_stand(old, was, &self.state, state.at));
        if !floor.terrain.rect().contains(state.at) || (could_stand && !can_stand(&new, floor, &state, state.at)) {
            return Err(format!("the party can no longer stand at {} in {}", state.at, state.level));
        }
        state.came_from = state.came_from.filter(|cell| can_stand(&new, floor, &state, *cell));
        self.refit_names(&mut state, &new, used.map(|used| &used.flags));
        let timers = Renamed::among(used.map(|used| &used.timers));
        timers.set(&mut state.timers);
        let effects = Renamed::among(used.map(|used| &used.effects));
        state.party.iter_mut().for_each(|hero| effects.keys(&mut hero.effects));
        (self.content, self.state) = (new, state);
        if self.facts().open_puzzle().is_none() {
            self.state.puzzle = None;
        }
        crate::rules::look_around(&self.content, &mut self.state);
        Ok(Renames { levels, entities: of_levels, timers })
    }

    fn refit_names(&self, state: &mut State, new: &Content, flags: [&BTreeSet<Id>; 2]) {
        let old = &*self.content;
        let [were, are] = [old, new].map(|content| content.triggers.triggers().iter().map(|it| (&it.id, &it.when)));
        Renamed::between(were, are, PartialEq::eq).set(&mut state.fired);
        Renamed::between(&old.quests, &new.quests, PartialEq::eq).keys(&mut state.quests);
        // A rename may write down the sprite that the old id stood for.
        let monsters = Renamed::between(&old.monsters, &new.monsters, |was, is| {
            **was == MonsterKind { sprite: was.sprite.clone(), ..(*is).clone() }
        });
        state.encounter.iter_mut().flat_map(|fight| &mut fight.monster).for_each(|id| monsters.id(id));
        let items = Renamed::between(&old.items, &new.items, |was, is| {
            **was == ItemKind { sprite: was.sprite.clone(), ..(*is).clone() }
        });
        for ((hero, was), is) in state.party.iter_mut().zip(&old.party).zip(&new.party) {
            items.keys(&mut hero.items);
            hero.hp = if hero.hp == was.hp { is.hp } else { hero.hp.min(is.hp) };
        }

        let [were, are] = [(flags[0], old), (flags[1], new)]
            .map(|(keys, content)| keys.iter().map(move |key| (key, content.flags.get(key))));
        let (renamed, mut starts) = (Renamed::between(were, are, PartialEq::eq), old.flags.clone());
        renamed.keys(&mut state.flags);
        renamed.keys(&mut starts);
        let mut unwritten: BTreeSet<&Id> = (starts.keys().chain(new.flags.keys()))
            .filter(|key| starts.get(*key) != new.flags.get(*key) && starts.get(*key) == state.flags.get(*key))
            .collect();
        for event in self.events(0..if unwritten.is_empty() { 0 } else { self.log.len() }) {
            if let Event::Happened(Happening::FlagSet { key, .. }) = event {
                unwritten.remove(key);
            }
        }
        for key in unwritten {
            state.flags.remove(key);
            state.flags.extend(new.flags.get(key).map(|value| (key.clone(), value.clone())));
        }
    }
}
