//! A job whose results come a batch at a time.

use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, channel};

use barrow_engine::jobs::{Job, Progress};

use crate::Host;

/// Takes a batch, and says whether more are wanted.
pub type Sink<'a, T> = &'a mut dyn FnMut(Vec<T>) -> ControlFlow<()>;

/// The results of the latest question `Q`.
pub struct Stream<Q, T> {
    job: Job<u64, ()>,
    asked: u64,
    open: Option<(Q, Receiver<Vec<T>>)>,
}

impl<Q, T: Send + 'static> Stream<Q, T> {
    pub fn new(host: &Host) -> Self {
        Self { job: Job::new(host.waker.clone()), asked: 0, open: None }
    }

    /// The question whose results are coming, or have come.
    pub fn question(&self) -> Option<&Q> {
        self.open.as_ref().map(|(asked, _)| asked)
    }

    /// Drops the earlier question and its results.
    pub fn start(&mut self, host: &Host, question: Q, work: impl FnOnce(&Progress, Sink<T>) + Send + 'static) {
        let ((sender, receiver), waker) = (channel(), host.waker.clone());
        (self.asked, self.open) = (self.asked + 1, Some((question, receiver)));
        let mut each =
            move |batch| sender.send(batch).inspect(|()| waker()).map_or(ControlFlow::Break(()), ControlFlow::Continue);
        self.job.ask(self.asked, move |progress| work(progress, &mut each));
    }

    /// The results that have come since it was last asked.
    pub fn take(&mut self) -> impl Iterator<Item = T> {
        self.job.poll();
        self.open.iter().flat_map(|(_, results)| results.try_iter()).flatten()
    }

    pub fn is_running(&self) -> bool {
        self.job.progress().is_some()
    }

    /// Stops the work. What has come can still be taken.
    pub fn stop(&mut self) {
        self.job.cancel();
    }

    /// Whether the work was stopped before its end.
    pub fn was_stopped(&self) -> bool {
        self.job.answer_to(&self.asked).is_some_and(Result::is_err)
    }

    /// Takes no more results.
    pub fn forget(&mut self) {
        self.open = None;
    }
}
