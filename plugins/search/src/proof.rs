//! The verdict on an adventure, with its witnesses.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use barrow_crawl::{Content, State, Status};
use barrow_engine::Id;
use barrow_engine::grid::Rect;
use barrow_engine::wording::counted;
use serde::{Deserialize, Serialize};

use crate::explore::{Extent, Graph};
use crate::model::{Model, Row};
use crate::reach::Question;
use crate::rules::Rules;
use crate::things::Thing;
use crate::{Assumption, Barrier, Limits, Line, Spot, explain, line};

/// Shortening a line and drawing what can be reached are worth no more states than this.
const FOR_DETAILS: usize = 20_000;

/// What can be said of an adventure. A state is stuck if the game is not over and nothing wins from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// No state that can be reached is stuck.
    Sound,
    /// It can be won, and some state that can be reached is stuck.
    SoftLock,
    /// The start is stuck.
    Unwinnable,
    /// The budget ran out, or the answer rests on something that is not modelled.
    #[default]
    Unknown,
}

impl Verdict {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Sound, Self::SoftLock, Self::Unwinnable, Self::Unknown];
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Sound => "Sound",
            Self::SoftLock => "Soft-lock",
            Self::Unwinnable => "Unwinnable",
            Self::Unknown => "Unknown",
        })
    }
}

/// A verdict, and all that shows it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Proof {
    /// The verdict.
    pub verdict: Verdict,
    /// The trap or the reason, in the designer's words.
    pub explanation: String,
    /// A line that wins.
    pub win: Option<Line>,
    /// A short line whose last move is the point of no return. It is empty if the start is stuck.
    pub stuck: Option<Line>,
    /// Where that move is made.
    pub trap: Option<Spot>,
    /// What stands between the stuck party and the goal.
    pub barriers: Vec<Barrier>,
    /// The cells that the stuck party can still get to, by level.
    pub reached: BTreeMap<Id, Vec<Rect>>,
    /// What it takes for granted.
    pub assumptions: Vec<Assumption>,
    /// How many states were visited.
    pub states: usize,
    /// Whether a timer or a plate can bring on a fight that changes nothing. Only a session can tell when, so the
    /// witnesses lack the steps that win such fights.
    pub may_be_interrupted: bool,
}

impl Proof {
    /// No verdict, for a reason that follows "Cannot tell:".
    pub fn unknown(why: impl fmt::Display) -> Self {
        Self { explanation: format!("Cannot tell: {why}."), ..Self::default() }
    }

    fn over(status: Status) -> Self {
        let (line, has_won) = (Some(Line::default()), status == Status::Victory);
        let explanation = format!("The game has already been {}.", if has_won { "won" } else { "lost" });
        let (verdict, win, stuck) =
            if has_won { (Verdict::Sound, line, None) } else { (Verdict::Unwinnable, None, line) };
        Self { verdict, explanation, win, stuck, ..Self::default() }
    }
}

/// Whether a game can still be won, if that can be told. It is quicker than [`prove`].
pub fn can_win(content: &Content, state: &State, limits: &Limits) -> Option<bool> {
    if state.status != Status::Playing {
        return Some(state.status == Status::Victory);
    }
    let model = Model::of(content, state, &Rules::of(content, state), &[]).ok()?;
    model.ask(&Question::VICTORY, &model.start, limits).0
}

/// Whether a game can be won from a state, and whether a player can get stuck.
pub fn prove(content: &Arc<Content>, start: &State, limits: &Limits) -> Proof {
    if start.status != Status::Playing {
        return Proof::over(start.status);
    }
    let rules = Rules::of(content, start);
    let model = match Model::of(content, start, &rules, &[]) {
        Ok(model) => model,
        Err(why) => return Proof::unknown(why),
    };
    let graph = Graph::explore(&model, &Question::VICTORY, &model.start, Extent::Enough, limits);
    let (states, assumptions) = (graph.size(), Assumption::used(content, start, &rules, &model.slice));
    let judged = Judge { content, start, model: &model, limits }.judge(graph);
    let astray = || Proof::unknown("a witness went otherwise than the search said, which is a fault in Barrow");
    Proof { states, assumptions, may_be_interrupted: model.slice.may_be_interrupted, ..judged.unwrap_or_else(astray) }
}

struct Judge<'a> {
    content: &'a Arc<Content>,
    start: &'a State,
    model: &'a Model,
    limits: &'a Limits,
}

impl Judge<'_> {
    /// `None` if a witness does not replay.
    fn judge(&self, graph: Graph) -> Option<Proof> {
        let win = match graph.way_to_aim() {
            Some(moves) => Some(self.play(&moves, Status::Victory)?.line),
            None if graph.is_certain() => return Some(self.unwinnable(&graph)),
            None => None,
        };
        let stuck = graph.first_stuck().filter(|_| win.is_some()).map(|state| graph.way_to(state));
        let mut reasons = graph.doubts.clone();
        if !graph.is_finished() {
            reasons.insert(0, format!("the budget ran out after {}", counted(graph.size(), "state")));
        }
        drop(graph);
        let proof = match stuck {
            Some(moves) => self.soft_lock(moves)?,
            None if reasons.is_empty() => {
                let explanation = "It can be won, and no player can get stuck.".to_owned();
                Proof { verdict: Verdict::Sound, explanation, ..Proof::default() }
            }
            None => Proof::unknown(reasons.join("; ")),
        };
        Some(Proof { win, ..proof })
    }

    fn play(&self, moves: &[usize], ends_in: Status) -> Option<line::Played> {
        line::play(self.model, self.content, self.start, moves).filter(|played| played.game.state().status == ends_in)
    }

    fn soft_lock(&self, moves: Vec<usize>) -> Option<Proof> {
        let moves = self.shorten(moves);
        let (row, played) = (self.model.follow(&moves, false)?.pop()?, self.play(&moves, Status::Playing)?);
        let beyond = Graph::explore(self.model, &Question::VICTORY, &row, Extent::Enough, self.limits);
        let barriers = explain::barriers(self.model, &beyond, self.content, played.game.state());
        let (cause, trap) = explain::fatal_move(&played, self.model.moves[*moves.last()?].deed, self.model);
        Some(Proof {
            verdict: Verdict::SoftLock,
            explanation: format!("After {cause}, {}.", explain::outlook(&barriers, self.model)),
            reached: self.reached(played.game.state()).unwrap_or_else(|| explain::reached(self.model, &beyond)),
            stuck: Some(played.line),
            trap: Some(trap),
            barriers,
            ..Proof::default()
        })
    }

    fn unwinnable(&self, graph: &Graph) -> Proof {
        let barriers = explain::barriers(self.model, graph, self.content, self.start);
        let from = if self.start.round == 0 { "the start" } else { "here" };
        Proof {
            verdict: Verdict::Unwinnable,
            explanation: format!("From {from}, {}.", explain::outlook(&barriers, self.model)),
            stuck: Some(Line::default()),
            reached: self.reached(self.start).unwrap_or_else(|| explain::reached(self.model, graph)),
            barriers,
            ..Proof::default()
        }
    }

    /// All that can be reached, with the rooms that do not bear on winning, unless that takes too long.
    fn reached(&self, from: &State) -> Option<BTreeMap<Id, Vec<Rect>>> {
        let door = |(level, cell): &(Id, _)| {
            Some(Thing::Door(level.clone(), self.content.levels.get(level)?.door_on(*cell)?.0.clone()))
        };
        let doors: Vec<_> = self.model.slice.walls.iter().filter_map(door).collect();
        let model = Model::of(self.content, from, &Rules::of(self.content, from), &doors).ok()?;
        let graph = Graph::explore(
            &model,
            &Question::VICTORY,
            &model.start,
            Extent::All,
            &self.limits.at_most(FOR_DETAILS / 10),
        );
        graph.is_certain().then(|| explain::reached(&model, &graph))
    }

    /// Leaves out each move without which the party is stuck all the same.
    fn shorten(&self, mut moves: Vec<usize>) -> Vec<usize> {
        let (mut left, mut skipped) = (FOR_DETAILS, moves.len());
        while skipped > 0 && left > 0 {
            skipped -= 1;
            let fewer = [&moves[..skipped], &moves[skipped + 1..]].concat();
            let row = self.model.follow(&fewer, false).and_then(|mut rows| rows.pop());
            let ask = |row: Row| self.model.ask(&Question::VICTORY, &row, &self.limits.at_most(left));
            let (can_win, states) = row.map_or((None, 0), ask);
            left = left.saturating_sub(states + moves.len());
            if can_win == Some(false) {
                // The party may now be stuck sooner, so the end is tried again.
                (skipped, moves) = (fewer.len(), fewer);
            }
        }
        moves
    }
}
