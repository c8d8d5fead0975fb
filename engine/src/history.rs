//! The one undo history: copy, change, and swap on success.

use std::collections::VecDeque;

/// How many steps can be undone.
pub const STEPS: usize = 1_000;

struct Step<T> {
    label: String,
    /// The revision that it first made.
    number: u64,
    /// The value on the far side of this step.
    other: T,
}

/// A value with its past and its undone future. `T` must be cheap to clone and to compare.
pub struct History<T> {
    present: T,
    past: VecDeque<Step<T>>,
    future: Vec<Step<T>>,
    /// The gesture whose edits still join the last step, and the future that cancelling it restores.
    open: Option<(u64, Vec<Step<T>>)>,
    revision: u64,
}

impl<T: Clone + PartialEq> History<T> {
    /// A history with nothing to undo.
    pub fn new(present: T) -> Self {
        Self { present, past: VecDeque::new(), future: Vec::new(), open: None, revision: 0 }
    }

    /// The value as it is now.
    pub fn present(&self) -> &T {
        &self.present
    }

    /// A number that changes whenever the value does, and never comes back.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Changes a copy, and keeps it as one step if that succeeded and changed something. Returns
    /// whether it did. Edits in a row with the same `gesture`, such as those of a drag, are one step.
    pub fn edit<E>(
        &mut self,
        label: &str,
        gesture: Option<u64>,
        change: impl FnOnce(&mut T) -> Result<(), E>,
    ) -> Result<bool, E> {
        let mut copy = self.present.clone();
        change(&mut copy)?;
        if copy == self.present {
            return Ok(false);
        }
        if gesture.is_none() || gesture != self.gesture() {
            self.seal();
        }
        let before = std::mem::replace(&mut self.present, copy);
        self.revision += 1;
        if self.open.is_none() {
            self.past.push_back(Step { label: label.to_owned(), number: self.revision, other: before });
            let future = std::mem::take(&mut self.future);
            self.open = gesture.map(|gesture| (gesture, future));
            if self.past.len() > STEPS {
                self.past.pop_front();
            }
        }
        Ok(true)
    }

    /// The gesture that is under way.
    pub fn gesture(&self) -> Option<u64> {
        self.open.as_ref().map(|(gesture, _)| *gesture)
    }

    /// Ends the gesture. One that came back to where it began leaves no step.
    pub fn seal(&mut self) {
        if self.open.is_some() && self.past.back().is_some_and(|step| step.other == self.present) {
            self.cancel();
        }
        self.open = None;
    }

    /// Takes back the gesture as if it had never begun.
    pub fn cancel(&mut self) {
        if let Some((_, future)) = self.open.take()
            && let Some(step) = self.past.pop_back()
        {
            (self.present, self.future) = (step.other, future);
            self.revision += 1;
        }
    }

    /// Goes one step back. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.seal();
        let step = self.past.pop_back().map(|step| self.swap(step));
        step.map(|step| self.future.push(step)).is_some()
    }

    /// Goes one step forward again. Returns whether there was one.
    pub fn redo(&mut self) -> bool {
        self.seal();
        let step = self.future.pop().map(|step| self.swap(step));
        step.map(|step| self.past.push_back(step)).is_some()
    }

    fn swap(&mut self, mut step: Step<T>) -> Step<T> {
        std::mem::swap(&mut self.present, &mut step.other);
        self.revision += 1;
        step
    }

    /// The numbers of the steps that would be undone and redone next. A step keeps its number, and a later one has a higher.
    pub fn next_steps(&self) -> [Option<u64>; 2] {
        [self.past.back(), self.future.last()].map(|step| step.map(|step| step.number))
    }

    /// The labels of the steps that can be undone, the latest first.
    pub fn undo_labels(&self) -> impl ExactSizeIterator<Item = &str> {
        self.past.iter().rev().map(|step| step.label.as_str())
    }

    /// The labels of the steps that can be redone, the next first.
    pub fn redo_labels(&self) -> impl ExactSizeIterator<Item = &str> {
        self.future.iter().rev().map(|step| step.label.as_str())
    }
}
