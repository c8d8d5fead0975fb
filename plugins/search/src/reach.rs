//! What a question makes of each move, and where the party can go and come back from without changing anything.

use barrow_crawl::Status;

use crate::model::moves::Temper;
use crate::model::vars::{OPEN, VarId};
use crate::model::{Model, Outcome, Row, place_of};

/// Something that a number can say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Is(VarId, u32),
    /// A count is not 0, or something has been done.
    Some(VarId),
    /// A door stands open.
    Open(VarId),
}

impl Mark {
    pub fn var(self) -> VarId {
        let (Self::Is(var, _) | Self::Some(var) | Self::Open(var)) = self;
        var
    }

    pub fn holds(self, number: u32) -> bool {
        match self {
            Self::Is(_, wanted) => number == wanted,
            Self::Some(_) => number != 0,
            Self::Open(_) => number & OPEN != 0,
        }
    }

    fn comes_with(self, changes: &[(VarId, u32)]) -> bool {
        changes.iter().any(|(var, number)| *var == self.var() && self.holds(*number))
    }
}

/// What a search looks for.
#[derive(Clone, Debug)]
pub enum Aim {
    Victory,
    Mark(Mark),
    /// The party stands on one of the places for which this is true.
    Stand(Vec<bool>),
}

#[derive(Clone, Debug)]
pub struct Question {
    pub aim: Aim,
    /// What must not come about on the way.
    pub ban: Option<Mark>,
}

/// What a move comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It is refused or banned, or ends the game short of the aim.
    Barred,
    /// It changes no number, and leaves the party at this place.
    Silent(usize),
    Goes,
    Met,
    Doubt,
}

impl Question {
    pub const VICTORY: Self = Self { aim: Aim::Victory, ban: None };

    pub fn is_met_in(&self, row: &[u32]) -> bool {
        match &self.aim {
            Aim::Victory => false,
            Aim::Mark(mark) => mark.holds(row[mark.var()]),
            Aim::Stand(places) => places[place_of(row)],
        }
    }

    /// Whether a move that is not wild might meet the aim.
    pub fn may_be_met_by(&self, model: &Model, index: usize) -> bool {
        let one = &model.moves[index];
        match &self.aim {
            Aim::Victory => one.may_win,
            Aim::Mark(mark) => one.writes.contains(&mark.var()),
            Aim::Stand(places) => one.to.is_some_and(|to| places[to]),
        }
    }

    pub fn fate(&self, outcome: &Outcome) -> Fate {
        let Outcome::Went { changes, place, status, .. } = outcome else {
            return if matches!(outcome, Outcome::Doubt(_)) { Fate::Doubt } else { Fate::Barred };
        };
        let is_met = match &self.aim {
            Aim::Victory => *status == Status::Victory,
            Aim::Mark(mark) => mark.comes_with(changes),
            Aim::Stand(places) => places[*place],
        };
        match *status {
            _ if self.ban.is_some_and(|ban| ban.comes_with(changes)) => Fate::Barred,
            _ if is_met => Fate::Met,
            Status::Playing if changes.is_empty() => Fate::Silent(*place),
            Status::Playing => Fate::Goes,
            _ => Fate::Barred,
        }
    }
}

/// The state after a move that was made.
pub fn after(row: &[u32], outcome: &Outcome) -> Option<Row> {
    let Outcome::Went { changes, place, .. } = outcome else { return None };
    let mut next: Row = row.into();
    changes.iter().for_each(|(var, number)| next[*var] = *number);
    next[row.len() - 1] = *place as u32;
    Some(next)
}

/// The party's range: the places that silent moves join with its own both ways. All are one state.
pub struct Range {
    /// Which survey this is, so that nothing need be cleared between them.
    stamp: u64,
    seen: Vec<u64>,
    inside: Vec<u64>,
    /// The silent moves into each seen place, as a linked list of the places that they come from.
    heads: Vec<usize>,
    links: Vec<(usize, usize)>,
    pub places: Vec<usize>,
    /// Those of the moves at its places.
    pub fates: Vec<Fate>,
}

const END: usize = usize::MAX;

impl Range {
    pub fn new(model: &Model) -> Self {
        let (count, fates) = (model.places.all.len(), vec![Fate::Barred; model.moves.len()]);
        let (seen, inside, heads) = (vec![0; count], vec![0; count], vec![END; count]);
        Self { stamp: 0, seen, inside, heads, links: Vec::new(), places: Vec::new(), fates }
    }

    pub fn has(&self, place: usize) -> bool {
        self.inside[place] == self.stamp
    }

    /// Whether silent moves lead to a place, with a way back or without.
    pub fn leads_to(&self, place: usize) -> bool {
        self.seen[place] == self.stamp
    }

    /// Finds the range of a state. Without `all_moves`, only moves that can take the party elsewhere get a fate.
    pub fn survey(&mut self, model: &Model, question: &Question, row: &[u32], all_moves: bool) {
        let origin = place_of(row);
        self.stamp += 1;
        self.links.clear();
        self.places.clear();
        self.places.push(origin);
        (self.seen[origin], self.heads[origin]) = (self.stamp, END);
        while let Some(place) = self.places.pop() {
            for index in model.moves_at(place).filter(|_| all_moves || !model.is_timed) {
                let one = &model.moves[index];
                if !all_moves && one.to.is_none() && one.temper != Temper::Wild {
                    continue;
                }
                self.fates[index] = question.fate(&model.outcome(index, row));
                let Fate::Silent(to) = self.fates[index] else { continue };
                // Where rounds are counted nothing is remembered, so a range would cost more than its states.
                if model.is_timed {
                    continue;
                }
                if self.seen[to] != self.stamp {
                    (self.seen[to], self.heads[to]) = (self.stamp, END);
                    self.places.push(to);
                }
                let older = std::mem::replace(&mut self.heads[to], self.links.len());
                self.links.push((place, older));
            }
        }
        self.places.push(origin);
        self.inside[origin] = self.stamp;
        for next in 0.. {
            let Some(mut link) = self.places.get(next).map(|place| self.heads[*place]) else { break };
            while let Some((from, older)) = self.links.get(link).copied() {
                if std::mem::replace(&mut self.inside[from], self.stamp) != self.stamp {
                    self.places.push(from);
                }
                link = older;
            }
        }
        self.places.sort_unstable();
    }

    /// Whether a move at one of its places leads to another state.
    pub fn goes(&self, index: usize) -> bool {
        match self.fates[index] {
            Fate::Silent(to) => !self.has(to),
            fate => fate == Fate::Goes,
        }
    }
}
