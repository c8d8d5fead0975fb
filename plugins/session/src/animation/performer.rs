//! An animator that sleeps through the steps in which nothing would happen to it.

use std::collections::VecDeque;
use std::sync::Arc;

use barrow_animation::{Animated, Animator, signals};
use barrow_crawl::{Content, State};
use barrow_engine::Id;
use barrow_engine::grid::Dir;
use barrow_triggers::FlagValue;
use serde::Serialize;

/// A figure waits this many seconds for a blow to begin, and no blow may take longer than the other.
const PATIENCE: f32 = 1.0;
const LONGEST_BLOW: f32 = 60.0;

/// How many of its last changes a performer remembers at most.
const MOST_REMEMBERED: usize = 48;

/// The time as performers know it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Beat {
    /// The last step that has been run.
    pub now: u64,
    pub steps_per_second: u16,
}

impl Beat {
    /// The first step that those who watch can still ask about.
    pub fn lately(self) -> u64 {
        self.now.saturating_sub(crate::Session::LATELY * u64::from(self.steps_per_second))
    }

    pub fn after(self, seconds: f32) -> u64 {
        self.now + (seconds * f32::from(self.steps_per_second)).ceil() as u64
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Performer {
    #[serde(skip)]
    pub animated: Animated,
    animator: Animator,
    /// The step that the animator has been brought to.
    at: u64,
    /// The next step in which it has something to do.
    #[serde(skip)]
    pub wake: u64,
    /// The animator before each of its last changes, with its step, for those who watch. It slept in between.
    #[serde(skip)]
    past: VecDeque<Arc<(u64, Animator)>>,
}

impl Performer {
    /// There is none if the graph or the clips are missing, which the checks have reported.
    pub fn new(content: &Content, animated: &Animated, beat: Beat) -> Option<Self> {
        let animator = Animator::new(content.animations.machines.get(animated)?.clone(), beat.steps_per_second);
        Some(Self { animated: animated.clone(), animator, at: beat.now, wake: beat.now + 1, past: VecDeque::new() })
    }

    /// Makes it be as if it had long had the parameters that it has.
    pub fn settle(&mut self, part: f32) {
        self.animator.settle(part);
    }

    /// Brings the animator up to a step, at which it is about to change.
    fn catch_up(&mut self, beat: Beat, step: u64) {
        if self.at < beat.now {
            while self.past.len() >= MOST_REMEMBERED || self.past.get(1).is_some_and(|next| next.0 <= beat.lately()) {
                self.past.pop_front();
            }
            self.past.push_back(Arc::new((self.at, self.animator.clone())));
        }
        self.animator.skip(step - self.at);
    }

    pub fn set(&mut self, beat: Beat, parameter: &str, value: impl Into<f32>) {
        let value = value.into();
        if self.animator.value(parameter).is_some_and(|old| old != value) {
            self.catch_up(beat, beat.now);
            self.animator.set(parameter, value);
            (self.at, self.wake) = (beat.now, beat.now + 1);
        }
    }

    pub fn set_motion(&mut self, beat: Beat, moving: bool, facing: Dir) {
        self.set(beat, signals::MOVING, moving);
        self.set(beat, signals::SPEED, moving);
        self.set(beat, signals::FACING, facing as u8);
        self.set(beat, signals::FACING_X, facing.offset().x as f32);
        self.set(beat, signals::FACING_Y, facing.offset().y as f32);
    }

    /// Sets the parameters that follow a flag.
    pub fn follow_flags(&mut self, beat: Beat, state: &State) {
        let graph = self.animator.machine().graph().clone();
        for (name, parameter) in &graph.parameters {
            let value = match parameter.flag().map(|flag| state.flags.get(flag)) {
                None => continue,
                Some(Some(FlagValue::Bool(is_on))) => f32::from(*is_on),
                Some(Some(FlagValue::Int(number))) => *number as f32,
                Some(_) => parameter.start(),
            };
            self.set(beat, name, value);
        }
    }

    /// Runs the step that has just begun, if it has anything to do in it.
    pub fn step(&mut self, beat: Beat, hear: impl FnMut(&Id)) {
        if self.wake <= beat.now {
            self.catch_up(beat, beat.now - 1);
            self.animator.step(hear);
            (self.at, self.wake) = (beat.now, self.animator.rest().saturating_add(beat.now + 1));
        }
    }

    /// Fires `attack`. If the graph can strike, the result is the step by which its `hit` must have come.
    pub fn strike(&mut self, beat: Beat) -> Option<u64> {
        self.set(beat, signals::ATTACK, true);
        let machine = self.animator.machine();
        let seconds =
            machine.parameter(signals::ATTACK).and(machine.longest_pass_with(barrow_animation::Event::HIT))?;
        Some(beat.after(PATIENCE + seconds.min(LONGEST_BLOW)))
    }

    /// The state that it is in, which sleep does not change.
    pub fn state(&self) -> &Id {
        self.animator.state()
    }

    /// The animator as it was after a step, if that is remembered.
    pub fn after(&self, step: u64) -> Option<Animator> {
        let known = self.past.iter().map(|past| (past.0, &past.1)).chain([(self.at, &self.animator)]);
        let (at, mut animator) = known.rev().find(|(at, _)| *at <= step).map(|(at, it)| (at, it.clone()))?;
        animator.skip(step - at);
        Some(animator)
    }

    /// The animator as it is now.
    pub fn awake(&self, beat: Beat) -> Animator {
        let mut animator = self.animator.clone();
        animator.skip(beat.now - self.at);
        animator
    }
}
