//! A slice as places, moves and numbers. What a move does is learned from the real rules, and remembered.

mod counts;
pub mod deeds;
pub mod moves;
pub mod places;
pub mod vars;

use std::cell::{Cell as Counter, RefCell};
use std::ops::Range;
use std::rc::Rc;

use barrow_crawl::{Content, Event, Game, Hero, Rejection, State, Status};
use barrow_engine::grid::Cell;
use barrow_triggers::{Condition, Happening};
use deeds::{Balk, Player};
use moves::{Deed, Maker, Move, Temper};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use places::Places;
use smallvec::SmallVec;
use vars::{ENGAGED, VarId, Vars};

use crate::QuickMap;
use crate::rules::Rules;
use crate::slice::Slice;
use crate::things::{Thing, read_by};

/// A state: its numbers, and last its place.
pub type Row = Box<[u32]>;

/// The place of a state.
pub fn place_of(row: &[u32]) -> usize {
    row.last().map_or(0, |place| *place as usize)
}

/// What comes of a move.
#[derive(Debug)]
pub enum Outcome {
    /// Nothing, until one of these numbers changes.
    Refused(Vec<VarId>),
    /// `put_on` is the party's cell, if stairs or a teleport took it there.
    Went { changes: Vec<(VarId, u32)>, place: usize, put_on: Option<Cell>, status: Status },
    /// It cannot be followed, for this reason.
    Doubt(String),
}

type Memory = QuickMap<SmallVec<[u32; 6]>, Rc<Outcome>>;

pub struct Model {
    pub slice: Slice,
    pub vars: Vars,
    pub places: Places,
    pub moves: Vec<Move>,
    /// Where each place's moves begin, and where the last one's end. Those of fights and puzzles follow.
    firsts: Vec<usize>,
    /// For each place, a number that it shares with those to which the party can always go and come back.
    pub grounds: Vec<usize>,
    pub start: Row,
    pub is_timed: bool,
    /// A state in which nothing has happened.
    blank: State,
    memory: RefCell<Vec<Memory>>,
    /// About how many bytes the memory takes.
    pub remembered: Counter<usize>,
}

impl Model {
    /// An error says why not even a first move can be followed.
    pub fn of(content: &Content, start: &State, rules: &Rules, wanted: &[Thing]) -> Result<Self, String> {
        let slice = Slice::of(content, start, rules, wanted)?;
        let rules = Rules::of(&slice.content, start);
        let vars = Vars::of(&slice.content, &rules, start, wanted);
        let places = Places::of(&slice, &rules, &vars)?;
        let mut moves = Maker { slice: &slice, rules: &rules, vars: &vars, places: &places }.moves();
        let firsts = (0..=places.all.len()).map(|place| moves.partition_point(|one| one.from < place)).collect();
        let grounds = find_grounds(&places, &mut moves);
        let is_timed = vars.is_timed();
        let engaged = [Deed::WinFight, Deed::Flee, Deed::FinishPuzzle, Deed::LeavePuzzle];
        let engaged = engaged.into_iter().chain(is_timed.then_some(Deed::Linger));
        moves.extend(engaged.map(|deed| Move { temper: Temper::Wild, ..Move::new(deed, 0, Cell::default()) }));

        let place = places.sheet_of(&start.level).and_then(|sheet| places.at(sheet, start.at, start.came_from));
        let place = place.ok_or("the party is off the map")?;
        let numbers = (0..vars.all.len()).map(|var| vars.read(var, start));
        let row = numbers.chain([Ok(place as u32)]).collect::<Result<_, _>>()?;
        let party = start.party.iter().map(|hero| Hero { hp: hero.hp, ..Hero::default() }).collect();
        let blank = State { begun: true, party, ..State::new(&slice.content, 0) };
        let memory = RefCell::new(moves.iter().map(|_| Memory::default()).collect());
        drop(rules);
        Ok(Self {
            slice,
            vars,
            places,
            moves,
            firsts,
            grounds,
            start: row,
            is_timed,
            blank,
            memory,
            remembered: 0.into(),
        })
    }

    /// Whether moves can be told to be independent of each other.
    pub fn can_reduce(&self) -> bool {
        !self.is_timed && !self.slice.may_run_away
    }

    /// The moves at a place.
    pub fn moves_at(&self, place: usize) -> Range<usize> {
        self.firsts[place]..self.firsts[place + 1]
    }

    /// The moves in a fight or an open puzzle.
    pub fn engaged_moves(&self) -> Range<usize> {
        self.firsts[self.places.all.len()]..self.moves.len()
    }

    /// What comes of a move in a state.
    pub fn outcome(&self, index: usize, row: &[u32]) -> Rc<Outcome> {
        let one = &self.moves[index];
        if self.is_timed || row[ENGAGED] != 0 {
            return Rc::new(self.run(one, &Vec::from_iter(0..self.vars.all.len()), row));
        }
        let key = one.uses.iter().map(|var| row[*var]).collect();
        let mut memory = self.memory.borrow_mut();
        let learn = || {
            self.remembered.set(self.remembered.get() + 160 + 12 * one.uses.len());
            Rc::new(self.run(one, &one.uses, row))
        };
        memory[index].entry(key).or_insert_with(learn).clone()
    }

    /// Runs the rules on a state that has only the numbers in `uses`.
    fn run(&self, one: &Move, uses: &[VarId], row: &[u32]) -> Outcome {
        if let Some(doubt) = &one.doubt {
            return Outcome::Doubt(doubt.clone());
        }
        let place = &self.places.all[if row[ENGAGED] == 0 { one.from } else { place_of(row) }];
        let level = self.places.sheets[place.sheet].level.clone();
        let mut state = State { level, at: one.cell, came_from: place.came_from, ..self.blank.clone() };
        uses.iter().for_each(|var| self.vars.write(*var, row[*var], &mut state));
        let mut player = Player { game: Game::trial(self.slice.content.clone(), state), steps: Vec::new() };
        let (result, game) = (player.perform(one.deed), player.game);
        let events = || game.events(0..game.log().len());
        if let Some(doubt) = events().find_map(|event| self.doubt_of(event)) {
            return Outcome::Doubt(doubt);
        }
        let state = game.state();
        match result {
            Err(Balk::TooHard) => return Outcome::Doubt("a puzzle is too hard to tell if it has a solution".into()),
            Err(Balk::Refused(why)) => return Outcome::Refused(self.blame(one, why, &game).unwrap_or(uses.to_vec())),
            Ok(()) => {}
        }
        let mut changes = Vec::new();
        for var in uses {
            match self.vars.read(*var, state) {
                Ok(number) => changes.extend((number != row[*var]).then_some((*var, number))),
                Err(doubt) if state.status == Status::Playing => return Outcome::Doubt(doubt),
                Err(_) => {}
            }
        }
        let put_on = events().any(|event| matches!(event, Event::Arrived { .. })).then_some(state.at);
        match self.places.sheet_of(&state.level).and_then(|sheet| self.places.at(sheet, state.at, state.came_from)) {
            Some(place) => Outcome::Went { changes, place, put_on, status: state.status },
            None => Outcome::Doubt("the party can be put off the map".into()),
        }
    }

    fn doubt_of(&self, event: &Event) -> Option<String> {
        match event {
            Event::Fired { trigger, .. } => self.slice.doubtful.get(trigger).cloned(),
            Event::Happened(Happening::EncounterBegan { monster: Some(monster), .. }) => (self.slice.rolled)
                .contains(monster)
                .then(|| format!("the defeats of {monster} are counted, and the dice say how many come")),
            _ => None,
        }
    }

    /// Fewer numbers than all that a move uses, of which one must change before it is accepted.
    fn blame(&self, one: &Move, why: Rejection, game: &Game) -> Option<Vec<VarId>> {
        let Deed::Open(dir) = one.deed else {
            return one.to.filter(|_| why == Rejection::Blocked).map(|to| self.places.all[to].barrier.clone());
        };
        let (level, (id, door)) = (&game.state().level, game.floor()?.door_on(one.cell.step(dir))?);
        let mut things = Vec::new();
        match door.gate.as_ref().filter(|_| why == Rejection::GateRefused) {
            Some(gate) => culprits(gate, game, &mut things),
            None => things.extend([Thing::Door, Thing::Shown].map(|of| of(level.clone(), id.clone()))),
        }
        Some(things.iter().flat_map(|thing| self.vars.of_thing(thing)).copied().collect())
    }
}

/// Adds things of which one must change before a false condition holds.
fn culprits(condition: &Condition, game: &Game, things: &mut Vec<Thing>) {
    match condition {
        Condition::All(parts) => {
            parts.iter().find(|part| !part.holds(&game.facts())).into_iter().for_each(|it| culprits(it, game, things));
        }
        Condition::Any(parts) => parts.iter().for_each(|part| culprits(part, game, things)),
        other => _ = read_by(other, things),
    }
}

/// Groups the places that plain moves always join both ways, and makes wild the stairs that lead out of a group.
fn find_grounds(places: &Places, moves: &mut [Move]) -> Vec<usize> {
    let mut graph = DiGraph::<(), ()>::new();
    places.all.iter().for_each(|_| _ = graph.add_node(()));
    for (one, to) in moves.iter().filter(|one| one.temper == Temper::Plain).filter_map(|one| Some((one, one.to?))) {
        if places.all[one.from].is_firm && places.all[to].is_firm {
            graph.add_edge(NodeIndex::new(one.from), NodeIndex::new(to), ());
        }
    }
    let mut grounds = vec![0; places.all.len()];
    for (ground, group) in kosaraju_scc(&graph).into_iter().enumerate() {
        group.into_iter().for_each(|place| grounds[place.index()] = ground);
    }
    let stairs = moves.iter_mut().filter(|one| !matches!(one.deed, Deed::Step(_)));
    let leaving = stairs.filter(|one| one.to.is_some_and(|to| grounds[to] != grounds[one.from]));
    leaving.for_each(|one| one.temper = Temper::Wild);
    grounds
}
