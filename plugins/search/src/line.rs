//! Witnesses: turns the search's moves into steps, by playing them on the whole adventure.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use barrow_crawl::{Action, Consequence, Content, Game, State, Status};
use barrow_engine::Id;
use barrow_engine::grid::{Cell, Dir};

use crate::model::deeds::Player;
use crate::model::moves::Deed;
use crate::model::vars::ENGAGED;
use crate::model::{Model, Outcome, place_of};
use crate::reach::{Fate, Question};

/// One fight can bring on the next only so often, since the search follows those that can go on for ever.
const MOST_FIGHTS_IN_A_ROW: usize = barrow_engine::limits::TRIGGERS;

/// One step of a witness.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// An action of the party.
    Act(Action),
    /// What is assumed to come about.
    Referee(Consequence),
    /// The moves that solve the open puzzle.
    SolvePuzzle,
}

/// A witness. It has been played, and ends as it should.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// What is done.
    pub steps: Vec<Step>,
    /// The party's way, as stretches that it walks on one level. Stairs or a teleport lie between two.
    pub trail: Vec<(Id, Vec<Cell>)>,
}

/// A witness with the game in which it was played.
pub struct Played {
    pub line: Line,
    pub game: Game,
    /// The log of its last move, and the state before that.
    pub last: (Range<usize>, State),
}

struct Walker<'a> {
    model: &'a Model,
    player: Player,
    trail: Vec<(Id, Vec<Cell>)>,
}

/// A cell of a sheet.
type Spot = (usize, Cell);

/// Plays some moves of a model on the content that it was cut from. `None` if that goes otherwise than the model says.
pub fn play(model: &Model, content: &Arc<Content>, start: &State, moves: &[usize]) -> Option<Played> {
    let player = Player { game: Game::trial(content.clone(), start.clone()), steps: Vec::new() };
    let mut walker = Walker { model, player, trail: vec![(start.level.clone(), vec![start.at])] };
    let (rows, mut last) = (model.follow(moves, true)?, (0..0, start.clone()));
    for (number, (one, pair)) in moves.iter().zip(rows.windows(2)).enumerate() {
        let mut deeds =
            if pair[0][ENGAGED] == 0 { walker.route(*one, &pair[0])? } else { vec![model.moves[*one].deed] };
        let deed = deeds.pop()?;
        deeds.into_iter().try_for_each(|deed| walker.perform(deed, false))?;
        let first = walker.player.game.log().len();
        let before = (number + 1 == moves.len()).then(|| walker.player.game.state().clone());
        walker.perform(deed, pair[1][ENGAGED] != 0)?;
        last = (first..walker.player.game.log().len(), before.unwrap_or(last.1));
        (walker.place()? == place_of(&pair[1])).then_some(())?;
    }
    let Player { game, steps } = walker.player;
    Some(Played { line: Line { steps, trail: walker.trail }, game, last })
}

impl Walker<'_> {
    fn place(&self) -> Option<usize> {
        let (state, places) = (self.player.game.state(), &self.model.places);
        places.at(places.sheet_of(&state.level)?, state.at, state.came_from)
    }

    /// Also deals with what the slice has left out: doors that anyone can open, and fights that change nothing.
    fn perform(&mut self, deed: Deed, stays_engaged: bool) -> Option<()> {
        if let Deed::Step(dir) = deed
            && let Some((_, door)) = self.player.door(dir).filter(|(_, door)| !door.open)
        {
            if !door.discovered {
                self.perform(Deed::Find(dir), false)?;
            }
            self.perform(Deed::Open(dir), false)?;
        }
        self.player.perform(deed).ok()?;
        self.note_cell();
        for _ in 0..MOST_FIGHTS_IN_A_ROW {
            let state = self.player.game.state();
            if stays_engaged || state.encounter.is_none() || state.status != Status::Playing {
                return Some(());
            }
            self.player.perform(Deed::WinFight).ok()?;
        }
        None
    }

    fn note_cell(&mut self) {
        let state = self.player.game.state();
        match self.trail.last_mut().filter(|(level, _)| *level == state.level) {
            Some((_, cells)) if cells.last() == Some(&state.at) => {}
            Some((_, cells)) if cells.last().is_some_and(|last| last.neighbours().contains(&state.at)) => {
                cells.push(state.at);
            }
            _ => self.trail.push((state.level.clone(), vec![state.at])),
        }
    }

    /// The deed that makes a move, if the party can make it on a cell of a place.
    fn deed_at(&self, index: usize, place: usize, (sheet, cell): Spot) -> Option<Deed> {
        let one = &self.model.moves[index];
        match one.deed {
            _ if place != one.from => None,
            Deed::Step(_) => {
                let leads_there = |dir: &Dir| self.model.places.at(sheet, cell.step(*dir), Some(cell)) == one.to;
                Dir::ALL.into_iter().find(leads_there).map(Deed::Step)
            }
            deed => (cell == one.cell).then_some(deed),
        }
    }

    /// The fewest silent deeds that bring the party to where it can make a move, and then that move's own.
    fn route(&self, goal: usize, row: &[u32]) -> Option<Vec<Deed>> {
        let (model, places, state) = (self.model, &self.model.places, self.player.game.state());
        let origin = (places.sheet_of(&state.level)?, state.at);
        if let Some(deed) = self.deed_at(goal, self.place()?, origin) {
            return Some(vec![deed]);
        }
        let silently = |index: usize| {
            let outcome = model.outcome(index, row);
            let Outcome::Went { place, put_on, .. } = *outcome else { return None };
            matches!(Question::VICTORY.fate(&outcome), Fate::Silent(_)).then_some((place, put_on))
        };
        let is_jump = |index: &usize| !matches!(model.moves[*index].deed, Deed::Step(_));
        let mut jumps = BTreeMap::<usize, Vec<usize>>::new();
        let mut trace = Trace { model, ways_in: vec![Vec::new(); places.sheets.len()], jumps: BTreeMap::new() };
        trace.mark(origin, ORIGIN);
        let mut waiting = VecDeque::from([(origin, places.at(origin.0, origin.1, None)?)]);
        while let Some((spot @ (sheet, cell), place)) = waiting.pop_front() {
            let walks = Dir::ALL.into_iter().filter_map(|dir| {
                let (next, deed) = (cell.step(dir), Deed::Step(dir));
                let to = places.at(sheet, next, Some(cell))?;
                if to == place {
                    return Some((deed, to, next));
                }
                let is_it = |index: &usize| model.moves[*index].to == Some(to) && !is_jump(index);
                let (landing, put_on) = silently(model.moves_at(place).find(is_it)?)?;
                Some((deed, landing, put_on.unwrap_or(next)))
            });
            let here = jumps.entry(place).or_insert_with(|| model.moves_at(place).filter(is_jump).collect());
            let here = here.iter().filter(|index| model.moves[**index].cell == cell);
            let jumps = here
                .filter_map(|index| silently(*index).and_then(|(to, at)| Some((model.moves[*index].deed, to, at?))));
            for (deed, to, at) in walks.chain(jumps) {
                let next = (places.all[to].sheet, at);
                if let Some(last) = self.deed_at(goal, to, next) {
                    return Some([trace.way_to(spot), vec![deed, last]].concat());
                }
                if trace.reach(spot, deed, next) {
                    waiting.push_back((next, to));
                }
            }
        }
        None
    }
}

const ORIGIN: u8 = 5;
const JUMP: u8 = 6;

/// How each cell was first reached.
struct Trace<'a> {
    model: &'a Model,
    /// For each cell of each sheet that was entered: 0, or one more than a direction, or one of the constants.
    ways_in: Vec<Vec<u8>>,
    jumps: BTreeMap<Spot, (Spot, Deed)>,
}

impl Trace<'_> {
    fn way_in(&mut self, (sheet, cell): Spot) -> &mut u8 {
        let (rect, ways) = (self.model.places.sheets[sheet].rect, &mut self.ways_in[sheet]);
        if ways.is_empty() {
            *ways = vec![0; rect.w as usize * rect.h as usize];
        }
        &mut ways[cell.y as usize * rect.w as usize + cell.x as usize]
    }

    fn mark(&mut self, spot: Spot, way: u8) {
        *self.way_in(spot) = way;
    }

    /// Returns whether `to` is new.
    fn reach(&mut self, from: Spot, deed: Deed, to: Spot) -> bool {
        let is_new = *self.way_in(to) == 0;
        match deed {
            _ if !is_new => {}
            Deed::Step(dir) if to == (from.0, from.1.step(dir)) => self.mark(to, dir as u8 + 1),
            _ => {
                self.mark(to, JUMP);
                self.jumps.insert(to, (from, deed));
            }
        }
        is_new
    }

    fn way_to(&mut self, mut spot: Spot) -> Vec<Deed> {
        let mut deeds = Vec::new();
        while let Some((from, deed)) = match Dir::ALL.get(usize::from(*self.way_in(spot)).wrapping_sub(1)) {
            Some(dir) => Some(((spot.0, spot.1 - dir.offset()), Deed::Step(*dir))),
            None => self.jumps.get(&spot).copied(),
        } {
            deeds.push(deed);
            spot = from;
        }
        deeds.reverse();
        deeds
    }
}
