//! The game in time: inputs wait their turn, and each action takes some fixed steps.

use std::collections::VecDeque;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use barrow_crawl::{Action, Consequence, Content, Event, Game, Listener, Refusal};
use barrow_engine::clock::Clock;
use barrow_engine::grid::{Cell, Dir};
use barrow_engine::hash;
use barrow_engine::tape::Tape;
use serde::Serialize;

use crate::Input;
use crate::animation::{Bearing, Troupe};
use crate::puzzle::Hand;

/// Steps that a move takes, and any other action outside a fight.
const ACTION_STEPS: u32 = 8;
/// Steps that a round of a fight takes.
const FIGHT_STEPS: u32 = 16;
/// A direction must have been held for this many steps to walk on, so that a tap is one move.
const REPEAT_AFTER: u32 = 10;
/// Presses beyond this many that are waiting are let go.
const MOST_WAITING: usize = 64;

/// What was asked of the game from outside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Deed {
    /// The start of play.
    Begin,
    /// An action of the party.
    Act(Action),
    /// A consequence from the referee.
    Referee(Consequence),
    /// The referee moved the party to a cell of a level.
    Teleport(barrow_engine::Id, Cell),
    /// The project was edited, and the game went on with that.
    Edit(Arc<crate::Edited>),
}

impl fmt::Display for Deed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Begin => f.write_str("play begins"),
            Self::Act(action) => write!(f, "{action}"),
            Self::Referee(consequence) => write!(f, "referee: {consequence}"),
            Self::Teleport(level, at) => write!(f, "referee: move the party to {at} in {level}"),
            Self::Edit(edited) => write!(f, "{edited}"),
        }
    }
}

/// One outside command and what came of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// How many frames had run once it had happened.
    pub frame: u32,
    /// What was asked.
    pub deed: Deed,
    /// Its whole chain, as indices of the game's log, or why it was refused.
    pub result: Result<Range<usize>, Refusal>,
}

/// The party's body: what it is doing between the moments at which the rules run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
struct Motion {
    waiting: VecDeque<Input>,
    held: Option<Dir>,
    /// Steps for which it has been held, not counting the frame of the press.
    held_for: u32,
    /// Steps until the next input is taken.
    busy: u32,
    /// The cell that a move under way began on.
    from: Option<Cell>,
    facing: Dir,
    #[serde(skip_serializing_if = "barrow_engine::meta::is_default")]
    hand: Hand,
}

/// The running game. A clone is a snapshot.
#[derive(Clone)]
pub struct Session {
    pub(crate) game: Game,
    seed: u64,
    clock: Clock,
    motion: Motion,
    frames: u32,
    steps: u64,
    pub(crate) turns: Tape<Turn>,
    pub(crate) troupe: Option<Troupe>,
}

impl Session {
    /// Begins play, at this many steps a second.
    pub fn new(content: Arc<Content>, seed: u64, steps_per_second: u16) -> Self {
        let game = Game::new(content, seed);
        let mut turns = Tape::default();
        turns.push(Turn { frame: 0, deed: Deed::Begin, result: Ok(0..game.log().len()) });
        let (clock, motion) = (Clock::new(steps_per_second), Motion::default());
        let mut session = Self { game, seed, clock, motion, frames: 0, steps: 0, turns, troupe: None };
        session.rebuild_animators(false);
        session
    }

    /// Runs one frame of `ticks`, in which `inputs` came. It may run no step or several, and each
    /// press is taken by exactly one step, of this frame or a later one.
    pub fn frame<'a>(&mut self, ticks: u16, inputs: impl IntoIterator<Item = &'a Input>) {
        self.frames += 1;
        let mut newly_held = false;
        for input in inputs {
            match input {
                Input::Hold(dir) => {
                    // Turning a corner with a key still down does not wait again.
                    newly_held |= self.motion.held.is_none();
                    self.motion.held_for *= u32::from(!newly_held && dir.is_some());
                    self.motion.held = *dir;
                }
                _ if self.motion.waiting.len() < MOST_WAITING => self.motion.waiting.push_back(input.clone()),
                _ => {}
            }
        }
        for _ in 0..self.clock.advance(ticks) {
            self.motion.held_for =
                (self.motion.held_for + u32::from(!newly_held && self.motion.held.is_some())).min(REPEAT_AFTER);
            self.step();
        }
    }

    fn step(&mut self) {
        self.steps += 1;
        if !self.is_striking() {
            self.take_input();
        }
        self.animate();
    }

    fn take_input(&mut self) {
        let motion = &mut self.motion;
        motion.busy = motion.busy.saturating_sub(1);
        if motion.busy > 0 {
            return;
        }
        motion.from = None;
        let repeated = motion.held.filter(|_| motion.held_for >= REPEAT_AFTER).map(Input::Walk);
        let is_repeat = motion.waiting.is_empty();
        let puzzle = self.game.facts().open_puzzle();
        if puzzle.is_none() {
            motion.hand = Hand::default();
        }
        // The pointer can cross several nodes in one step.
        while let Some((aim, (_, puzzle, play))) =
            motion.waiting.pop_front_if(|input| matches!(input, Input::Aim(_))).zip(puzzle)
        {
            motion.hand.take(&aim, puzzle, play);
        }
        let input = motion.waiting.pop_front().or(repeated);
        if let (Some(input @ (Input::Walk(_) | Input::Press(_) | Input::Drop | Input::Back)), Some((_, puzzle, play))) =
            (&input, puzzle)
        {
            motion.busy = if matches!(input, Input::Walk(_)) { ACTION_STEPS } else { 0 };
            return motion.hand.take(input, puzzle, play).into_iter().for_each(|action| self.act(action, false));
        }
        let action = match input {
            None | Some(Input::Hold(_) | Input::Aim(_) | Input::Drop | Input::Back) => return,
            Some(Input::Referee(consequence)) => {
                let result = self.game.referee(&consequence);
                return self.turns.push(Turn { frame: self.frames, deed: Deed::Referee(consequence), result });
            }
            Some(Input::Press(action)) => action,
            Some(Input::ForceAhead) => Action::Force(motion.facing),
            Some(Input::Walk(dir)) => self.walking(dir),
        };
        if !self.winds_up(action) {
            self.act(action, is_repeat);
        }
    }

    /// The party's blow lands, some steps after it began. Those count as part of its round.
    pub(crate) fn land_blow(&mut self, steps: u64) {
        self.act(Action::Attack, false);
        self.motion.busy = u64::from(self.motion.busy).saturating_sub(steps).max(1) as u32;
    }

    pub(crate) fn bearing(&self) -> Bearing {
        Bearing { is_moving: self.motion.from.is_some(), facing: self.motion.facing }
    }

    /// Walking into a closed door opens it. A secret one must seem to be wall.
    fn walking(&self, dir: Dir) -> Action {
        let state = self.game.state();
        let door = self.game.floor().and_then(|floor| state.door_on(floor, state.at.step(dir)));
        match door.map(|(id, door)| state.door(&state.level, id, door)) {
            Some(door) if door.discovered && !door.open => Action::Open(dir),
            _ => Action::Move(dir),
        }
    }

    fn act(&mut self, action: Action, is_repeat: bool) {
        if let Action::Move(dir) | Action::Open(dir) | Action::Force(dir) = action {
            self.motion.facing = dir;
        }
        let fighting = self.game.state().encounter.is_some();
        let result = self.game.act(action);
        self.motion.busy = if fighting && result.is_ok() { FIGHT_STEPS } else { ACTION_STEPS };
        let mut events = self.game.events(result.clone().unwrap_or_default());
        let last_move = events.rfind(|event| matches!(event, Event::Moved { .. } | Event::Arrived { .. }));
        drop(events);
        if let Some(Event::Moved { from, .. }) = last_move {
            self.motion.from = Some(*from);
        }
        let turn = Turn { frame: self.frames, deed: Deed::Act(action), result };
        // A key held against a wall would fill the log with the same refusal.
        let is_news = !is_repeat
            || turn.result.is_ok()
            || self.turns.iter().next_back().is_none_or(|last| last.result != turn.result);
        if is_news {
            self.turns.push(turn);
        }
    }

    /// Runs every accepted outside command again, from the start, with one listener.
    pub(crate) fn run_again(&self, listener: Arc<dyn Listener>) {
        let mut game = Game::with_listeners(self.first_content().clone(), self.seed, vec![listener]);
        for turn in self.turns.iter().filter(|turn| turn.result.is_ok()) {
            // The rules are deterministic, so what they accepted once they accept again.
            let _ = match &turn.deed {
                Deed::Begin => continue,
                Deed::Act(action) => game.act(*action),
                Deed::Referee(consequence) => game.referee(consequence),
                Deed::Teleport(level, at) => crate::aside::place(&mut game, level, *at),
                Deed::Edit(edited) => edited.issue(&mut game),
            };
        }
    }

    /// The turn whose chain holds an entry of the log.
    pub fn turn_of(&self, entry: usize) -> Option<&Turn> {
        self.turns.iter().rfind(|turn| turn.result.as_ref().is_ok_and(|chain| chain.contains(&entry)))
    }

    pub(crate) fn stand_still(&mut self) {
        self.motion.from = None;
    }

    pub(crate) fn hand(&self) -> Hand {
        self.motion.hand
    }

    /// The rules' game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Every outside command so far, refused ones too.
    pub fn turns(&self) -> &Tape<Turn> {
        &self.turns
    }

    /// How many frames have run.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// How many fixed steps have run.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// How long its steps have lasted, in milliseconds.
    pub fn millis(&self) -> u64 {
        self.steps * 1_000 / u64::from(self.clock.rate())
    }

    /// The clock.
    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// Whether the next step would take a press at once.
    pub fn is_ready(&self) -> bool {
        self.motion.busy <= 1 && self.motion.waiting.is_empty() && !self.is_striking()
    }

    /// The way that the party last went, or tried to.
    pub fn facing(&self) -> Dir {
        self.motion.facing
    }

    /// Where to draw the party, in cells: between two while a move is under way.
    pub fn position(&self) -> [f32; 2] {
        let at = self.game.state().at;
        let from = self.motion.from.unwrap_or(at);
        let left = ((self.motion.busy as f32 - self.clock.between()) / ACTION_STEPS as f32).clamp(0.0, 1.0);
        [(at.x, from.x), (at.y, from.y)].map(|(to, from)| to as f32 + (from - to) as f32 * left)
    }

    /// The hash of all that later frames depend on, the dice included.
    pub fn hash(&self) -> u64 {
        let rest = hash::of(&(self.game.state(), &self.clock, &self.motion, self.steps));
        self.troupe.as_ref().map_or(rest, |troupe| hash::of(&(rest, troupe)))
    }
}
