//! Opening a hex puzzle, its moves, and leaving it.

use barrow_engine::Id;
use barrow_hexweb::{Budget, Hint, Node, Play, Problem, Puzzle, Verdict};
use barrow_triggers::{FlagValue, Happening};

use super::{Rules, Ruling, require};
use crate::{Action, EntityKind, Event, Rejection, Situation, Status};

/// The moves by which the hints solve a puzzle from how it lies. There are none if it has no solution, and the result
/// is `None` if that cannot be told.
pub fn solving_moves(puzzle: &Puzzle, play: &Play) -> Option<Vec<Action>> {
    let (problem, mut play, mut moves) = (Problem::new(puzzle).ok()?, play.clone(), Vec::new());
    let solution = match problem.verdict(Budget::CHECK) {
        Verdict::Unsolvable(_) => return Some(moves),
        verdict => *verdict.solution()?,
    };
    while let Some(Hint { from, to, .. }) = problem.hint(&solution, &problem.layout(puzzle, play.places()))
        && play.make_move(puzzle, from, to).is_ok()
    {
        moves.push(Action::MovePiece(from, to));
    }
    play.is_won().then_some(moves)
}

impl<'a> Situation<'a> {
    /// The entity whose puzzle is open, with the puzzle and how far it is.
    pub fn open_puzzle(&self) -> Option<(&'a Id, &'a Puzzle, &'a Play)> {
        self.puzzle_of(self.state.puzzle.as_ref()?)
    }

    /// An entity of the party's level, with its puzzle and how far that is, once it has been opened.
    pub fn puzzle_of(&self, entity: &str) -> Option<(&'a Id, &'a Puzzle, &'a Play)> {
        let (id, play) = self.state.levels.get(&self.state.level)?.puzzles.get_key_value(entity)?;
        let kind = &self.content.levels.get(&self.state.level)?.entities().get(entity)?.kind;
        Some((id, self.content.puzzle_of(kind)?, play))
    }
}

impl Rules<'_> {
    /// The pieces lie as the party last left them.
    pub(super) fn open_puzzle(&mut self, id: &Id, kind: &EntityKind) {
        let play = self.facts().puzzle_of(id).map(|(.., play)| play.clone());
        let Some(play) = play.or_else(|| self.content.puzzle_of(kind).map(Play::new)) else { return };
        self.state.puzzle = Some(id.clone());
        self.events.push(Event::PuzzleOpened(id.clone()));
        self.keep(id, play);
    }

    pub(super) fn move_piece(&mut self, from: Node, to: Node) -> Ruling {
        let (id, puzzle, play) = self.facts().open_puzzle().ok_or(Rejection::NoPuzzle)?;
        let (id, mut play) = (id.clone(), play.clone());
        play.make_move(puzzle, from, to).map_err(|refusal| match refusal {
            barrow_hexweb::Refusal::Pinned => Rejection::Pinned,
            barrow_hexweb::Refusal::NoPiece => Rejection::NoPiece,
            _ => Rejection::BadNode,
        })?;
        self.events.push(Event::PieceMoved { from, to });
        self.keep(&id, play);
        Ok(())
    }

    pub(super) fn leave_puzzle(&mut self) -> Ruling {
        require(self.state.puzzle.is_some(), Rejection::NoPuzzle)?;
        self.close_puzzle();
        Ok(())
    }

    fn close_puzzle(&mut self) {
        self.events.extend(self.state.puzzle.take().map(Event::PuzzleLeft));
    }

    /// A fight, a teleport or the end of the game takes the party away from an open puzzle.
    pub(super) fn close_puzzle_if_disturbed(&mut self) {
        let Some(open) = &self.state.puzzle else { return };
        let is_calm = self.state.status == Status::Playing && self.state.encounter.is_none();
        let has_arrived = self.events.iter().any(|event| matches!(event, Event::Arrived { .. }));
        if !is_calm || has_arrived || self.facts().usable().is_none_or(|(id, _)| id != open) {
            self.close_puzzle();
        }
    }

    /// Stores a puzzle's pieces. If they solve it, that closes it and writes its flag.
    fn keep(&mut self, id: &Id, play: Play) {
        let won = play.is_won();
        self.state.here_mut().puzzles.insert(id.clone(), play);
        let entity = self.floor().ok().and_then(|floor| floor.entities().get(id)).filter(|_| won);
        if let Some(EntityKind::Puzzle { flag, .. }) = entity.map(|entity| &entity.kind) {
            self.state.puzzle = None;
            self.happened(Happening::PuzzleSolved { level: self.state.level.clone(), entity: id.clone() });
            self.set_flag(flag, FlagValue::Bool(true));
        }
    }
}
