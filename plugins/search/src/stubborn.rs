//! Chooses, in each state, a few moves that are enough to try: a stubborn set (Valmari, 1991).
//!
//! Take a firm ground in the party's range as its home. Plain and tame moves always leave it a silent way back
//! there, so they depend on numbers alone and not on where the party stands. A set of moves is then enough if no
//! moves outside it can enable, disable or fail to commute with one inside, and if it holds every wild move and
//! either all that could meet the aim or, where the aim is in reach, all that could take it out of reach. Every way
//! to the aim and every way to a stuck state can be reordered to begin with a move of such a set.

use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;

use crate::model::moves::Temper;
use crate::model::vars::VarId;
use crate::model::{Model, Outcome};
use crate::reach::{Fate, Question, Range};

/// The parts into which the places fall without one ground.
struct Wings {
    /// Each place's wing. The ground's own places have one each.
    of: Vec<usize>,
    /// The moves that can shut a barrier in each wing.
    closers: Vec<Vec<usize>>,
    /// The moves made in each wing that are not plain.
    moves: Vec<Vec<usize>>,
}

/// What does not change from state to state.
struct Index {
    users: Vec<Vec<usize>>,
    writers: Vec<Vec<usize>>,
    closers: Vec<Vec<usize>>,
    /// The places of which each number is a barrier.
    barred: Vec<Vec<usize>>,
    /// The steps and stairs that lead to each place.
    into: Vec<Vec<usize>>,
    wild: Vec<usize>,
    closing: Vec<usize>,
    aiming: Vec<usize>,
}

pub struct Stubborn<'a> {
    model: &'a Model,
    index: Index,
    wings: BTreeMap<usize, Wings>,
}

impl<'a> Stubborn<'a> {
    pub fn new(model: &'a Model, question: &Question) -> Self {
        let by_var = || vec![Vec::new(); model.vars.all.len()];
        let (mut users, mut writers, mut closers, mut barred) = (by_var(), by_var(), by_var(), by_var());
        let mut into = vec![Vec::new(); model.places.all.len()];
        let all = || 0..model.engaged_moves().start;
        for (index, one) in all().zip(&model.moves) {
            one.to.into_iter().for_each(|to| into[to].push(index));
            one.uses.iter().filter(|_| one.temper != Temper::Plain).for_each(|var| users[*var].push(index));
            one.writes.iter().for_each(|var| writers[*var].push(index));
            one.closes.iter().for_each(|var| closers[*var].push(index));
        }
        for (index, place) in model.places.all.iter().enumerate() {
            place.barrier.iter().for_each(|var| barred[*var].push(index));
        }
        let wild = all().filter(|index| model.moves[*index].temper == Temper::Wild).collect();
        let closing = all().filter(|index| model.moves[*index].closes.iter().any(|var| !barred[*var].is_empty()));
        let (closing, aiming) =
            (closing.collect(), all().filter(|index| question.may_be_met_by(model, *index)).collect());
        let index = Index { users, writers, closers, barred, into, wild, closing, aiming };
        Self { model, index, wings: BTreeMap::new() }
    }

    /// The moves to try in a state whose range has been surveyed, or `None` for all. `meeting` is one that meets the aim.
    pub fn choose(&mut self, row: &[u32], range: &Range, meeting: Option<usize>) -> Option<Vec<usize>> {
        let (model, index) = (self.model, &self.index);
        let is_settled = |place: &usize| {
            model.places.all[*place].shots.iter().all(|shot| row[*shot] != 0)
                && model.moves_at(*place).all(|one| !matches!(range.fates[one], Fate::Silent(to) if !range.has(to)))
        };
        if !range.places.iter().all(is_settled) {
            return None;
        }
        // A move that can shut a way is tame only at home, so home is where most such moves are.
        let mut homes = BTreeMap::new();
        for place in range.places.iter().filter(|place| model.places.all[**place].is_firm) {
            let closing = model.moves_at(*place).filter(|one| !model.moves[*one].closes.is_empty()).count();
            *homes.entry(model.grounds[*place]).or_insert(0) += closing;
        }
        let (home, _) = homes.into_iter().max_by_key(|(_, closing)| *closing)?;
        let wings = self.wings.entry(home).or_insert_with(|| Wings::around(home, model, index));
        let mut set = Set {
            model,
            index,
            wings,
            home,
            row,
            range,
            has: vec![false; model.moves.len()],
            is_traced: vec![false; model.places.all.len()],
            has_writers: vec![false; row.len()],
            waiting: Vec::new(),
        };
        set.add(&index.wild);
        index
            .closing
            .iter()
            .filter(|one| model.grounds[model.moves[**one].from] != home)
            .for_each(|one| set.add(&[*one]));
        match meeting {
            Some(meeting) => set.add(&[meeting]),
            None => set.add(&index.aiming),
        }
        set.close()
    }
}

impl Wings {
    fn around(home: usize, model: &Model, index: &Index) -> Self {
        let count = model.places.all.len();
        let mut sets = UnionFind::<usize>::new(count);
        for (from, to) in model.moves.iter().filter_map(|one| Some((one.from, one.to?))) {
            if model.grounds[from] != home && model.grounds[to] != home {
                sets.union(from, to);
            }
        }
        let of = sets.into_labeling();
        let (mut closers, mut moves) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        for (number, place) in model.places.all.iter().enumerate().filter(|(place, _)| model.grounds[*place] != home) {
            closers[of[number]].extend(place.barrier.iter().flat_map(|var| &index.closers[*var]));
            moves[of[number]].extend(model.moves_at(number).filter(|one| model.moves[*one].temper != Temper::Plain));
        }
        for list in &mut closers {
            list.sort_unstable();
            list.dedup();
        }
        Self { of, closers, moves }
    }
}

/// A set in the making.
struct Set<'a> {
    model: &'a Model,
    index: &'a Index,
    wings: &'a Wings,
    home: usize,
    row: &'a [u32],
    range: &'a Range,
    has: Vec<bool>,
    is_traced: Vec<bool>,
    has_writers: Vec<bool>,
    waiting: Vec<usize>,
}

impl Set<'_> {
    fn is_home(&self, place: usize) -> bool {
        self.model.grounds[place] == self.home
    }

    fn add(&mut self, moves: &[usize]) {
        self.waiting.extend(moves.iter().filter(|one| !std::mem::replace(&mut self.has[**one], true)));
    }

    fn add_writers(&mut self, vars: &[VarId]) {
        for var in vars {
            if !std::mem::replace(&mut self.has_writers[*var], true) {
                self.add(&self.index.writers[*var]);
            }
        }
    }

    /// Adds all that could cut a place off from home.
    fn keep_way_to(&mut self, place: usize) {
        self.add(&self.wings.closers[self.wings.of[place]]);
    }

    /// Adds the moves by which the range could grow towards a place outside it.
    fn trace(&mut self, place: usize) {
        let mut waiting = vec![place];
        while let Some(place) = waiting.pop() {
            if !std::mem::replace(&mut self.is_traced[place], true) {
                for one in &self.index.into[place] {
                    let from = self.model.moves[*one].from;
                    if self.range.has(from) { self.add(&[*one]) } else { waiting.push(from) }
                }
            }
        }
    }

    /// Adds moves until the set is stubborn, and returns those that go. `None` if one of them is wild.
    fn close(mut self) -> Option<Vec<usize>> {
        let (model, index, mut going) = (self.model, self.index, Vec::new());
        while let Some(number) = self.waiting.pop() {
            let one = &model.moves[number];
            if !self.range.has(one.from) {
                self.trace(one.from);
                continue;
            }
            let fate = self.range.fates[number];
            if fate == Fate::Barred {
                match &*model.outcome(number, self.row) {
                    Outcome::Refused(blame) => self.add_writers(blame),
                    _ => self.add_writers(&one.uses),
                }
                continue;
            }
            self.add_writers(&one.uses);
            match fate {
                Fate::Silent(to) if one.temper == Temper::Wild => {
                    [one.from, to].into_iter().for_each(|place| self.keep_way_to(place));
                }
                Fate::Met => self.keep_way_to(one.from),
                Fate::Goes => {
                    let closed = || one.closes.iter().flat_map(|var| &index.barred[*var]);
                    if one.temper == Temper::Wild || !self.is_home(one.from) && closed().next().is_some() {
                        return None;
                    }
                    going.push(number);
                    self.keep_way_to(one.from);
                    one.writes.iter().for_each(|var| self.add(&index.users[*var]));
                    closed().for_each(|place| self.add(&self.wings.moves[self.wings.of[*place]]));
                }
                Fate::Doubt => return None,
                Fate::Silent(_) | Fate::Barred => {}
            }
        }
        going.sort_unstable();
        Some(going)
    }
}
