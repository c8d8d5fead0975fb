//! Visits the states of a model, nearest first, and works out from which of them the aim can be met.

use barrow_engine::jobs::Progress;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::model::moves::Temper;
use crate::model::vars::ENGAGED;
use crate::model::{Model, Outcome, Row, place_of};
use crate::reach::{Fate, Question, Range, after};
use crate::stubborn::Stubborn;

/// How many states a search may visit. It counts no time, so a verdict is the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Budget(pub usize);

impl Default for Budget {
    fn default() -> Self {
        Self(1_000_000)
    }
}

impl Budget {
    /// Wide states use up the budget sooner: it allows this many bytes for each, and no fewer than 64 MB in all.
    const BYTES_A_STATE: usize = 500;

    fn bytes(self) -> usize {
        self.0.saturating_mul(Self::BYTES_A_STATE).max(64 << 20)
    }
}

/// When a search stops short.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// How many states it may visit.
    pub budget: Budget,
    /// Where it says how much of that is used, and is cancelled.
    pub progress: Progress,
}

impl Limits {
    /// The same, with no more than so many states.
    pub(crate) fn at_most(&self, states: usize) -> Self {
        Self { budget: self.budget.min(Budget(states)), progress: self.progress.clone() }
    }
}

/// How far a search goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// Until the aim is met.
    First,
    /// Far enough to meet a stuck state, if there is one.
    Enough,
    /// To every state.
    All,
}

/// The states that a search has met.
pub struct Graph {
    pub states: IndexSet<Row, FxBuildHasher>,
    /// The state and the move by which each was first met.
    parents: Vec<(u32, u32)>,
    /// The successors of each visited state, one list after the other.
    edges: Vec<u32>,
    ends: Vec<usize>,
    /// The states in which a move meets the aim, each with that move.
    pub meetings: Vec<(usize, usize)>,
    /// The states in which a move cannot be followed.
    doubted: Vec<usize>,
    /// The first few reasons for that.
    pub doubts: Vec<String>,
    /// The places on which the party has stood.
    pub visited: Vec<bool>,
}

impl Graph {
    pub fn explore(model: &Model, question: &Question, start: &[u32], extent: Extent, limits: &Limits) -> Self {
        let mut graph = Self {
            states: IndexSet::default(),
            parents: Vec::new(),
            edges: Vec::new(),
            ends: Vec::new(),
            meetings: Vec::new(),
            doubted: Vec::new(),
            doubts: Vec::new(),
            visited: vec![false; model.places.all.len()],
        };
        let mut stubborn = (model.can_reduce() && extent != Extent::All).then(|| Stubborn::new(model, question));
        let (mut range, mut next_range) = (Range::new(model), Range::new(model));
        let mut is_barrier = vec![false; model.vars.all.len()];
        let travels = model.moves.iter().filter(|one| one.to.is_some() || one.temper == Temper::Wild);
        travels.flat_map(|one| &one.uses).for_each(|var| is_barrier[*var] = true);
        let mut file = |graph: &mut Self, mut row: Row, known: Option<usize>, parent| {
            if row[ENGAGED] == 0 && (known.is_some() || !graph.states.contains(&row)) {
                let first = known.unwrap_or_else(|| {
                    next_range.survey(model, question, &row, false);
                    next_range.places[0]
                });
                row[start.len() - 1] = first as u32;
            }
            let (state, is_new) = graph.states.insert_full(row);
            graph.parents.extend(is_new.then_some(parent));
            state as u32
        };
        file(&mut graph, start.into(), None, (0, 0));

        while let Some(row) = graph.states.get_index(graph.ends.len()).cloned() {
            let state = graph.ends.len();
            let bytes = graph.states.len() * (4 * row.len() + 80) + 8 * graph.edges.len() + model.remembered.get();
            if state >= limits.budget.0 || bytes > limits.budget.bytes() || limits.progress.is_cancelled() {
                break;
            }
            let is_free = row[ENGAGED] == 0;
            let moves = graph.visit(model, question, &row, &mut range);
            let meeting = moves.iter().copied().find(|one| range.fates[*one] == Fate::Met);
            graph.meetings.extend(meeting.map(|one| (state, one)));
            if meeting.is_some() && extent == Extent::First {
                break;
            }
            let chosen = stubborn.as_mut().filter(|_| is_free).and_then(|set| set.choose(&row, &range, meeting));
            for one in chosen.unwrap_or(moves).into_iter().filter(|one| !is_free || range.goes(*one)) {
                let outcome = model.outcome(one, &row);
                let Some(next) = after(&row, &outcome).filter(|_| is_free || range.fates[one] == Fate::Goes) else {
                    continue;
                };
                let keeps_range = is_free
                    && model.can_reduce()
                    && range.has(place_of(&next))
                    && matches!(&*outcome, Outcome::Went { changes, .. } if changes.iter().all(|(var, _)| !is_barrier[*var]));
                let next = file(&mut graph, next, keeps_range.then(|| range.places[0]), (state as u32, one as u32));
                graph.edges.push(next);
            }
            graph.ends.push(graph.edges.len());
        }
        graph
    }

    /// Gives a fate to each move that can be tried in the next state, and returns them.
    fn visit(&mut self, model: &Model, question: &Question, row: &[u32], range: &mut Range) -> Vec<usize> {
        self.visited[place_of(row)] = true;
        let moves: Vec<usize> = if row[ENGAGED] == 0 {
            range.survey(model, question, row, true);
            range.places.iter().for_each(|place| self.visited[*place] = true);
            range.places.iter().flat_map(|place| model.moves_at(*place)).collect()
        } else {
            model.engaged_moves().for_each(|one| range.fates[one] = question.fate(&model.outcome(one, row)));
            model.engaged_moves().collect()
        };
        if let Some(one) = moves.iter().find(|one| range.fates[**one] == Fate::Doubt) {
            self.doubted.push(self.ends.len());
            if let Outcome::Doubt(doubt) = &*model.outcome(*one, row)
                && self.doubts.len() < 5
                && !self.doubts.contains(doubt)
            {
                self.doubts.push(doubt.clone());
            }
        }
        moves
    }

    /// How many states have been visited.
    pub fn size(&self) -> usize {
        self.ends.len()
    }

    /// Whether every state that was met has been visited.
    pub fn is_finished(&self) -> bool {
        self.ends.len() == self.states.len()
    }

    /// Whether nothing lies beyond what was visited.
    pub fn is_certain(&self) -> bool {
        self.is_finished() && self.doubted.is_empty()
    }

    /// Whether the aim can be met from the start, if that is known.
    pub fn answer(&self) -> Option<bool> {
        let is_met = !self.meetings.is_empty();
        (is_met || self.is_certain()).then_some(is_met)
    }

    /// The nearest state from which the aim is sure to be out of reach.
    pub fn first_stuck(&self) -> Option<usize> {
        let mut firsts = vec![0_u32; self.states.len() + 1];
        self.edges.iter().for_each(|to| firsts[*to as usize] += 1);
        let mut total = 0;
        for first in &mut firsts {
            total += *first;
            *first = total;
        }
        let mut sources = vec![0_u32; self.edges.len()];
        for (from, (start, end)) in [&0].into_iter().chain(&self.ends).zip(&self.ends).enumerate() {
            for to in &self.edges[*start..*end] {
                firsts[*to as usize] -= 1;
                sources[firsts[*to as usize] as usize] = from as u32;
            }
        }
        let hopeful = self.meetings.iter().map(|(state, _)| *state).chain(self.doubted.iter().copied());
        let mut waiting: Vec<usize> = hopeful.chain(self.ends.len()..self.states.len()).collect();
        let mut has_hope = vec![false; self.states.len()];
        waiting.iter().for_each(|state| has_hope[*state] = true);
        while let Some(state) = waiting.pop() {
            let sources = sources[firsts[state] as usize..firsts[state + 1] as usize].iter().map(|from| *from as usize);
            waiting.extend(sources.filter(|from| !std::mem::replace(&mut has_hope[*from], true)));
        }
        has_hope.iter().position(|has_hope| !has_hope)
    }

    /// The moves that lead from the start to a state.
    pub fn way_to(&self, mut state: usize) -> Vec<usize> {
        let mut moves = Vec::new();
        while state != 0 {
            let (parent, one) = self.parents[state];
            moves.push(one as usize);
            state = parent as usize;
        }
        moves.reverse();
        moves
    }

    /// The moves that meet the aim.
    pub fn way_to_aim(&self) -> Option<Vec<usize>> {
        self.meetings.first().map(|(state, one)| [self.way_to(*state), vec![*one]].concat())
    }
}

impl Model {
    /// Whether an aim can be met from a state, if that can be told, and how many states it took.
    pub fn ask(&self, question: &Question, from: &[u32], limits: &Limits) -> (Option<bool>, usize) {
        if question.is_met_in(from) {
            return (Some(true), 0);
        }
        let graph = Graph::explore(self, question, from, Extent::First, limits);
        (graph.answer(), graph.size())
    }

    /// The start and the state after each of some moves, unless one of them cannot be made where it stands. The
    /// last may win only if `may_win`.
    pub fn follow(&self, moves: &[usize], may_win: bool) -> Option<Vec<Row>> {
        let (mut rows, mut range) = (vec![self.start.clone()], Range::new(self));
        for one in moves {
            let row = rows.last()?;
            if self.engaged_moves().contains(one) == (row[ENGAGED] == 0) {
                return None;
            }
            if row[ENGAGED] == 0 {
                range.survey(self, &Question::VICTORY, row, false);
                range.leads_to(self.moves[*one].from).then_some(())?;
            }
            let outcome = self.outcome(*one, row);
            let fate = Question::VICTORY.fate(&outcome);
            (fate != Fate::Barred && (fate != Fate::Met || may_win && rows.len() == moves.len())).then_some(())?;
            rows.push(after(row, &outcome)?);
        }
        Some(rows)
    }
}
