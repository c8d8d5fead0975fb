//! The game in time: inputs wait their turn, and each action takes some fixed steps.

use std::collections::VecDeque;
use std::sync::Arc;

use barrow_crawl::{Action, Content, Event, Game, Listener, Status};
use barrow_engine::clock::Clock;
use barrow_engine::grid::{Cell, Dir};
use barrow_engine::hash;
use barrow_engine::tape::Tape;
use serde::Serialize;

use crate::animation::{Bearing, Troupe};
use crate::effects::Effects;
use crate::loose::Loose;
use crate::puzzle::Hand;
use crate::systems::STEP_SYSTEMS;
use crate::timers::Timers;
use crate::{Deed, Input, Save, Turn};

/// Steps that a move takes, and any other action outside a fight.
const ACTION_STEPS: u32 = 8;
/// Steps that a round of a fight takes.
const FIGHT_STEPS: u32 = 16;
/// A direction must have been held for this many steps to walk on, so that a tap is one move.
const REPEAT_AFTER: u32 = 10;
/// Presses beyond this many that are waiting are let go.
const MOST_WAITING: usize = 64;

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
    pub(crate) timers: Timers,
    pub(crate) loose: Loose,
    pub(crate) effects: Effects,
    /// The steps that had been played when the loaded save was made, and [`Self::steps`] when it was loaded.
    pub(crate) resumed: (u64, u64),
}

impl Session {
    /// Begins play, at this many steps a second.
    pub fn new(content: Arc<Content>, seed: u64, steps_per_second: u16) -> Self {
        let game = Game::new(content, seed);
        let begin = Turn { frame: 0, deed: Deed::Begin, result: Ok(0..game.log().len()) };
        let mut session = Self {
            game,
            seed,
            clock: Clock::new(steps_per_second),
            motion: Motion::default(),
            frames: 0,
            steps: 0,
            turns: Tape::default(),
            troupe: None,
            timers: Timers::default(),
            loose: Loose::default(),
            effects: Effects::default(),
            resumed: (0, 0),
        };
        session.log(begin);
        session.weigh_plates();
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
                Input::Load(save) => self.load(save),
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
        for system in STEP_SYSTEMS {
            if (system.runs)(self) {
                (system.run)(self);
            }
        }
    }

    /// Goes on from a save. One that does not fit the content is refused, and changes nothing.
    fn load(&mut self, save: &Save) {
        let deed = Deed::Load(save.state.clone());
        let result = deed.issue(&mut self.game);
        if result.is_ok() {
            self.motion = Motion { held: self.motion.held, facing: save.facing, ..Motion::default() };
            self.take_values_of(save);
            self.rebuild_animators(false);
        }
        self.log(Turn { frame: self.frames, deed, result });
    }

    /// Issues an outside command, and logs it with what came of it.
    pub(crate) fn issue(&mut self, deed: Deed) {
        let result = deed.issue(&mut self.game);
        self.log(Turn { frame: self.frames, deed, result });
    }

    /// Every turn passes through here once, and so does each of its events.
    pub(crate) fn log(&mut self, turn: Turn) {
        let (chain, rate) = (turn.result.clone().unwrap_or_default(), self.clock.rate());
        if let Some(standing) = self.troupe.as_ref().and_then(Troupe::standing_foes) {
            self.effects.face(standing);
        }
        for event in self.game.events(chain.clone()) {
            self.timers.hear(event, rate);
            self.effects.hear(event, self.game.content(), self.steps, rate);
            if matches!(event, Event::Arrived { .. }) {
                self.motion.from = None;
            }
        }
        // A group with no animation stays on its cell, which the rules forget with the blow that ends the fight.
        if let Some(encounter) = &self.game.state().encounter {
            let group = encounter.group.as_ref().and_then(|id| self.game.floor()?.entities().get(id));
            let spawned = self.plain_foes().into_iter().map(|foe| foe.at);
            self.effects.face(group.map(|group| group.at).into_iter().chain(spawned));
        }
        self.loose.follow(&self.game, chain, rate);
        self.turns.push(turn);
    }

    /// Whether the game has been neither won nor lost.
    pub(crate) fn goes_on(&self) -> bool {
        self.game.state().status == Status::Playing
    }

    pub(crate) fn take_input(&mut self) {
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
        let input = match motion.waiting.pop_front().or(repeated) {
            Some(Input::Click(control)) => {
                Input::of(control).filter(|_| self.buttons().iter().any(|button| button.control == control))
            }
            input => input,
        };
        let motion = &mut self.motion;
        if let (Some(input @ (Input::Walk(_) | Input::Press(_) | Input::Drop | Input::Back)), Some((_, puzzle, play))) =
            (&input, puzzle)
        {
            motion.busy = if matches!(input, Input::Walk(_)) { ACTION_STEPS } else { 0 };
            return motion.hand.take(input, puzzle, play).into_iter().for_each(|action| self.act(action, false));
        }
        let action = match input {
            None
            | Some(Input::Hold(_) | Input::Aim(_) | Input::Drop | Input::Back | Input::Click(_) | Input::Load(_)) => {
                return;
            }
            Some(Input::Referee(consequence)) => return self.issue(Deed::Referee(consequence)),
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
        let is_news =
            !is_repeat || turn.result.is_ok() || self.last_asked().is_none_or(|last| last.result != turn.result);
        if is_news {
            self.log(turn);
        }
    }

    /// Runs every accepted outside command again, from the start, with one listener.
    pub(crate) fn run_again(&self, listener: Arc<dyn Listener>) {
        let mut game = Game::with_listeners(self.first_content().clone(), self.seed, vec![listener]);
        for turn in self.turns.iter().filter(|turn| turn.result.is_ok()) {
            // The rules are deterministic, so what they accepted once they accept again.
            let _ = turn.deed.issue(&mut game);
        }
    }

    /// The turn whose chain holds an entry of the log.
    pub fn turn_of(&self, entry: usize) -> Option<&Turn> {
        self.turns.iter().rfind(|turn| turn.result.as_ref().is_ok_and(|chain| chain.contains(&entry)))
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

    /// The last turn that a player or a referee asked for. Those of timers and plates may have followed it.
    pub fn last_asked(&self) -> Option<&Turn> {
        self.turns.iter().rfind(|turn| turn.deed.is_asked())
    }

    /// The seed of the dice, and of the maps that vary.
    pub fn seed(&self) -> u64 {
        self.seed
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
        let rest = hash::of(&(self.game.state(), &self.clock, &self.motion, self.steps, &self.timers, &self.loose));
        self.troupe.as_ref().map_or(rest, |troupe| hash::of(&(rest, troupe)))
    }
}
