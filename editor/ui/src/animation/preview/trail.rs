//! The last seconds of an animator, to plot and to scrub through.

use std::collections::VecDeque;
use std::sync::Arc;

use barrow_animation::{Animator, Machine};
use barrow_engine::Id;

/// How many seconds are kept.
pub(super) const SECONDS: u64 = barrow_session::Session::LATELY;

/// An animator after one step.
#[derive(Clone)]
pub(super) struct Moment {
    pub step: u64,
    pub animator: Animator,
    /// The events that fired in that step.
    pub events: Vec<Id>,
    /// The parameters that the designer set after it. The animator has them already.
    told: Vec<(Id, f32)>,
}

impl Moment {
    pub fn new(step: u64, animator: Animator, events: Vec<Id>) -> Self {
        Self { step, animator, events, told: Vec::new() }
    }

    fn tell(&mut self, name: &Id, value: f32) {
        self.animator.set(name, value);
        self.told.retain(|(other, _)| other != name);
        self.told.push((name.clone(), value));
    }
}

/// Moments in the order of their steps, and the one that is looked at.
#[derive(Clone, Default)]
pub(super) struct Trail {
    pub moments: VecDeque<Moment>,
    pub steps_per_second: u16,
    cursor: usize,
}

impl Trail {
    /// A trail of one moment, at the machine's entry.
    pub fn new(machine: Arc<Machine>, steps_per_second: u16) -> Self {
        let first = Moment::new(0, Animator::new(machine, steps_per_second), Vec::new());
        Self::of([first].into(), steps_per_second)
    }

    /// A trail that looks at the last of some moments.
    pub fn of(moments: VecDeque<Moment>, steps_per_second: u16) -> Self {
        Self { cursor: moments.len().saturating_sub(1), moments, steps_per_second }
    }

    pub fn now(&self) -> Option<&Moment> {
        self.moments.get(self.cursor)
    }

    /// Looks at the next moment, which is run first if it is new.
    pub fn step(&mut self) {
        if self.cursor + 1 < self.moments.len() {
            self.cursor += 1;
        } else if let Some(now) = self.now() {
            let (mut animator, mut events) = (now.animator.clone(), Vec::new());
            animator.step(|name| events.push(name.clone()));
            self.moments.push_back(Moment::new(now.step + 1, animator, events));
            if self.moments.len() as u64 > SECONDS * u64::from(self.steps_per_second) + 1 {
                self.moments.pop_front();
            }
            self.cursor = self.moments.len() - 1;
        }
    }

    /// Looks at a step, or as near to it as the trail reaches back. Steps ahead are run.
    pub fn seek(&mut self, step: u64) {
        self.cursor = self.moments.partition_point(|moment| moment.step <= step).saturating_sub(1);
        (self.now().map_or(step, |now| now.step)..step).for_each(|_| self.step());
    }

    /// Sets a parameter at the moment that is looked at. What had followed that is forgotten.
    pub fn set(&mut self, name: &Id, value: f32) {
        self.moments.truncate(self.cursor + 1);
        self.moments.back_mut().into_iter().for_each(|now| now.tell(name, value));
    }

    /// The same seconds, with all that the designer set in them, on another graph or other clips.
    /// So a fade can be tuned while the playhead stands in the middle of it.
    pub fn again(&self, machine: Arc<Machine>) -> Self {
        let mut new = Self::new(machine, self.steps_per_second);
        if let Some((old, first)) = self.moments.front().zip(new.moments.front_mut()).filter(|(old, _)| old.step > 0) {
            let values = old
                .animator
                .machine()
                .graph()
                .parameters
                .keys()
                .filter_map(|name| Some((name, old.animator.value(name)?)));
            values.for_each(|(name, value)| _ = first.animator.set(name, value));
            first.animator.settle(old.animator.part());
            first.step = old.step;
        }
        for (index, old) in self.moments.iter().enumerate() {
            if index > 0 {
                new.step();
            }
            old.told.iter().for_each(|(name, value)| new.set(name, *value));
        }
        Self { cursor: self.cursor, ..new }
    }
}
