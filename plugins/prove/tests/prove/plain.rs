//! The plain search: cell by cell, on the whole adventure and the whole state. It shares nothing with the fast one
//! but the rules and the assumptions.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use barrow_crawl::{Action, Consequence, Content, Game, State, Status, solving_moves};
use barrow_engine::grid::Dir;
use barrow_engine::rng::Rng;
use barrow_engine::{Id, hash};
use barrow_prove::Verdict;
use barrow_triggers::FlagValue;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// A multiple of every period in the tests.
const CYCLE: u64 = 6;
/// A state with a greater count is not gone on from.
const MOST: u64 = 7;

#[derive(PartialEq, Eq)]
struct Key(State);

impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(hash::of(&self.0));
    }
}

/// What the plain search has seen.
#[derive(Default)]
pub struct Seen {
    pub can_win: bool,
    /// Some state is sure to be stuck.
    pub has_stuck: bool,
    /// It has gone on from every state.
    pub is_complete: bool,
    pub states: usize,
    /// All that has come about, each as the code of the finding that would deny it, a level and an id.
    pub facts: BTreeSet<(&'static str, Id, Id)>,
}

impl Seen {
    pub fn verdict(&self) -> Verdict {
        match (self.can_win, self.has_stuck, self.is_complete) {
            (true, true, _) => Verdict::SoftLock,
            (true, false, true) => Verdict::Sound,
            (false, _, true) => Verdict::Unwinnable,
            _ => Verdict::Unknown,
        }
    }

    fn note(&mut self, content: &Content, state: &State) {
        self.can_win |= state.status == Status::Victory;
        self.facts.extend(state.fired.iter().map(|id| ("never_fires", Id::default(), id.clone())));
        let areas = content.levels[&state.level].areas.iter().filter(|(_, area)| area.contains(state.at));
        self.facts.extend(areas.map(|(id, _)| ("never_reached", state.level.clone(), id.clone())));
        for (level, changed) in &state.levels {
            self.facts.extend(changed.gone.iter().map(|id| ("never_taken", level.clone(), id.clone())));
            let open = changed.doors.iter().filter(|(_, door)| door.open);
            self.facts.extend(open.map(|(id, _)| ("never_opened", level.clone(), id.clone())));
        }
    }
}

pub struct Plain {
    content: Arc<Content>,
    counts_rounds: bool,
    reads_effects: bool,
    has_fights: bool,
}

impl Plain {
    pub fn new(content: &Arc<Content>) -> Self {
        let text = format!("{:?}", (content.triggers.triggers(), &content.quests, &content.levels));
        Self {
            content: content.clone(),
            counts_rounds: text.contains("TimePassed"),
            reads_effects: text.contains("EffectActive"),
            has_fights: text.contains("Monsters") || text.contains("SpawnNpcParty"),
        }
    }

    /// Leaves out what nothing in the adventure could read.
    fn key(&self, mut state: State) -> Key {
        let round = if self.counts_rounds { state.round % CYCLE } else { 0 };
        for hero in &mut state.party {
            hero.xp = 0;
            hero.effects.retain(|_, _| self.reads_effects);
            hero.effects.values_mut().for_each(|until| *until = *until - state.round + round);
        }
        (state.round, state.rng) = (round, Rng::fork(0, ""));
        state.came_from = state.came_from.filter(|_| self.has_fights);
        Key(state)
    }

    fn is_too_far(state: &State) -> bool {
        let is_large = |value: &FlagValue| matches!(value, FlagValue::Int(number) if number.unsigned_abs() > MOST);
        state.coins() > MOST
            || ["key", "gem", "torch"].iter().any(|item| state.count_of(item) > MOST)
            || state.flags.values().any(is_large)
    }

    fn successors(&self, state: &State, dice: u64) -> Vec<State> {
        let mut next = Vec::new();
        let mut attempt = |luck: u64, deed: &dyn Fn(&mut Game) -> bool| {
            let mut game =
                Game::trial(self.content.clone(), State { rng: Rng::fork(dice + luck, ""), ..state.clone() });
            if deed(&mut game) {
                next.push(game.state().clone());
            }
        };
        if state.encounter.is_some() {
            let linger = Consequence::AdvanceTime { rounds: 1, turns: 0, days: 0 };
            for assumed in [Consequence::WinEncounter, Consequence::FleeEncounter, linger] {
                attempt(0, &|game| game.referee(&assumed).is_ok());
            }
        } else if state.puzzle.is_some() {
            attempt(0, &|game| game.act(Action::LeavePuzzle).is_ok());
            attempt(0, &|game| {
                let moves = game.facts().open_puzzle().and_then(|(_, puzzle, play)| solving_moves(puzzle, play));
                moves.into_iter().flatten().all(|action| game.act(action).is_ok())
            });
        } else {
            let moves = Dir::ALL.map(Action::Move).into_iter();
            moves.chain([Action::Use, Action::Wait]).for_each(|action| attempt(0, &|game| game.act(action).is_ok()));
            let floor = &self.content.levels[&state.level];
            for (dir, (id, door)) in
                Dir::ALL.into_iter().filter_map(|dir| Some((dir, state.door_on(floor, state.at.step(dir))?)))
            {
                attempt(0, &|game| game.act(Action::Open(dir)).is_ok());
                let (level, now) = (state.level.clone(), state.door(&state.level, id, door));
                (0..if now.stuck { 24 } else { 0 })
                    .for_each(|luck| attempt(luck, &|game| game.act(Action::Force(dir)).is_ok()));
                let discovered = Some(true);
                let found = Consequence::SetDoorState {
                    level,
                    door: id.clone(),
                    open: None,
                    locked: None,
                    stuck: None,
                    discovered,
                };
                attempt(0, &|game| !now.discovered && game.referee(&found).is_ok());
            }
        }
        next
    }

    pub fn search(&self, start: &State, most_states: usize) -> Seen {
        let (mut seen, mut states) = (Seen::default(), IndexSet::<Key, FxBuildHasher>::default());
        let (mut sources, mut hopeful, mut is_cut) = (vec![Vec::new()], Vec::new(), false);
        states.insert(self.key(start.clone()));
        for index in 0.. {
            let Some(Key(state)) = states.get_index(index) else { break };
            seen.note(&self.content, state);
            if state.status != Status::Playing {
                hopeful.extend((state.status == Status::Victory).then_some(index));
            } else if index >= most_states || Self::is_too_far(state) {
                is_cut = true;
                hopeful.push(index);
            } else {
                for next in self.successors(state, index as u64) {
                    let (next, _) = states.insert_full(self.key(next));
                    sources.resize(states.len(), Vec::new());
                    sources[next].push(index);
                }
            }
        }
        let mut has_hope = vec![false; states.len()];
        while let Some(index) = hopeful.pop() {
            if !std::mem::replace(&mut has_hope[index], true) {
                hopeful.extend(&sources[index]);
            }
        }
        let has_stuck = states.iter().zip(has_hope).any(|(Key(state), hope)| !hope && state.status == Status::Playing);
        Seen { has_stuck, is_complete: !is_cut, states: states.len().min(most_states), ..seen }
    }
}
