//! Carries out a move in a game, by the real rules. The search does so on the slice, and a witness on the whole.

use barrow_crawl::{Action, Consequence, DoorState, Game, Refusal, Rejection};
use barrow_engine::Id;
use barrow_engine::grid::Dir;

use super::moves::Deed;
use crate::Step;

/// Why a move was not made.
pub enum Balk {
    Refused(Rejection),
    /// Nobody knows whether the open puzzle has a solution.
    TooHard,
}

impl From<Refusal> for Balk {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal.rejection)
    }
}

/// A game, and the steps that have been taken in it.
pub struct Player {
    pub game: Game,
    pub steps: Vec<Step>,
}

impl Player {
    fn act(&mut self, action: Action) -> Result<(), Balk> {
        self.game.act(action)?;
        self.steps.push(Step::Act(action));
        Ok(())
    }

    fn assume(&mut self, consequence: Consequence) -> Result<(), Balk> {
        self.game.referee(&consequence)?;
        self.steps.push(Step::Referee(consequence));
        Ok(())
    }

    /// The door next to the party, unless it is out of play.
    pub fn door(&self, dir: Dir) -> Option<(Id, DoorState)> {
        let state = self.game.state();
        let (id, door) = state.door_on(self.game.floor()?, state.at.step(dir))?;
        Some((id.clone(), state.door(&state.level, id, door)))
    }

    fn set_door(&mut self, door: Id, stuck: Option<bool>, discovered: Option<bool>) -> Result<(), Balk> {
        let level = self.game.state().level.clone();
        self.assume(Consequence::SetDoorState { level, door, open: None, locked: None, stuck, discovered })
    }

    /// After a balk the game is good for nothing.
    pub fn perform(&mut self, deed: Deed) -> Result<(), Balk> {
        let is_fighting = self.game.state().encounter.is_some();
        match deed {
            Deed::Step(dir) => self.act(Action::Move(dir)),
            Deed::Open(dir) => {
                if let Some((door, _)) = self.door(dir).filter(|(_, door)| door.stuck) {
                    self.set_door(door, Some(false), None)?;
                }
                self.act(Action::Open(dir))
            }
            Deed::Find(dir) => {
                let secret = self.door(dir).filter(|(_, door)| !door.discovered);
                self.set_door(secret.ok_or(Balk::Refused(Rejection::NoDoor))?.0, None, Some(true))
            }
            Deed::Use => {
                self.act(Action::Use)?;
                if self.game.state().puzzle.is_some() { self.act(Action::LeavePuzzle) } else { Ok(()) }
            }
            Deed::Solve => self.act(Action::Use).and_then(|()| self.perform(Deed::FinishPuzzle)),
            Deed::Wait => self.act(Action::Wait),
            Deed::WinFight => self.assume(Consequence::WinEncounter),
            Deed::Flee => self.assume(Consequence::FleeEncounter),
            Deed::Linger if is_fighting => self.assume(Consequence::AdvanceTime { rounds: 1, turns: 0, days: 0 }),
            Deed::Linger => Err(Balk::Refused(Rejection::NoEncounter)),
            Deed::FinishPuzzle => {
                let (_, puzzle, play) = self.game.facts().open_puzzle().ok_or(Balk::Refused(Rejection::NoPuzzle))?;
                let moves = barrow_crawl::solving_moves(puzzle, play).ok_or(Balk::TooHard)?;
                if moves.is_empty() {
                    return Err(Balk::Refused(Rejection::NoPiece));
                }
                moves.into_iter().try_for_each(|action| self.game.act(action).map(drop))?;
                self.steps.push(Step::SolvePuzzle);
                Ok(())
            }
            Deed::LeavePuzzle => self.act(Action::LeavePuzzle),
        }
    }
}
