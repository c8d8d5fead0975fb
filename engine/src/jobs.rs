//! Slow work off the caller's thread: cancellable, with progress, and tagged with the question that
//! it answers, so that a stale answer is never taken for the current one.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

/// The line between a job and whoever waits for it. A default one is never cancelled.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<(AtomicBool, AtomicU32)>);

impl Progress {
    /// Asks the work to stop at its next look.
    pub fn cancel(&self) {
        self.0.0.store(true, Ordering::Relaxed);
    }

    /// Whether the answer is no longer wanted.
    pub fn is_cancelled(&self) -> bool {
        self.0.0.load(Ordering::Relaxed)
    }

    /// Says how much is done.
    pub fn report(&self, done: usize, of: usize) {
        self.0.1.store((done as f32 / of.max(1) as f32).to_bits(), Ordering::Relaxed);
    }

    /// How much is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.0.1.load(Ordering::Relaxed))
    }
}

/// Called from a job's thread when it ends, to wake a sleeping window.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// What a job gives: its result, or why it has none.
pub type Answer<T> = Result<T, String>;

const CANCELLED: &str = "it was cancelled";

/// Frees a large value on another thread.
pub fn discard(value: impl Send + 'static) {
    // If no thread can be had, it is freed on this one.
    let _ = std::thread::Builder::new().name("discard".into()).stack_size(16 << 20).spawn(move || drop(value));
}

type Work<T> = Box<dyn FnOnce(&Progress) -> T + Send>;

struct Running<Q, T> {
    question: Q,
    progress: Progress,
    result: Receiver<Answer<T>>,
}

/// The latest answer to a question `Q` that keeps changing, such as a revision or a set of
/// parameters. One thread runs at a time: a new question cancels the running work and waits its
/// turn, and replaces any other that was waiting.
pub struct Job<Q, T> {
    waker: Waker,
    answered: Option<(Q, Answer<T>)>,
    running: Option<Running<Q, T>>,
    waiting: Option<(Q, Work<T>)>,
}

impl<Q: PartialEq, T: Send + 'static> Job<Q, T> {
    /// A job that has not been asked anything.
    pub fn new(waker: Waker) -> Self {
        Self { waker, answered: None, running: None, waiting: None }
    }

    /// Makes `question` the one to answer. Asking the same one again does nothing.
    pub fn ask(&mut self, question: Q, work: impl FnOnce(&Progress) -> T + Send + 'static) {
        if self.asked() == Some(&question) {
            return;
        }
        if let Some(running) = &self.running {
            running.progress.cancel();
        }
        self.waiting = Some((question, Box::new(work)));
        self.start_waiting();
    }

    fn asked(&self) -> Option<&Q> {
        let waiting = self.waiting.as_ref().map(|(question, _)| question);
        let running = self.running.as_ref().map(|running| &running.question);
        waiting.or(running).or(self.answered.as_ref().map(|(question, _)| question))
    }

    fn start_waiting(&mut self) {
        if self.running.is_some() {
            return;
        }
        let Some((question, work)) = self.waiting.take() else { return };
        let (sender, result) = channel();
        let (progress, waker) = (Progress::default(), self.waker.clone());
        self.running = Some(Running { question, progress: progress.clone(), result });
        // If no thread can be had, the sender is dropped and `poll` reports that.
        let _ = std::thread::Builder::new().name("job".into()).stack_size(16 << 20).spawn(move || {
            let answer = catch_unwind(AssertUnwindSafe(|| work(&progress)));
            let answer = answer.map_err(|_| "it stopped on a fault in Barrow");
            // What nobody wants is freed here, and not on the thread that polls.
            let answer = answer.and_then(|made| (!progress.is_cancelled()).then_some(made).ok_or(CANCELLED));
            let _ = sender.send(answer.map_err(str::to_owned));
            waker();
        });
    }

    /// Collects finished work. Returns whether a new answer came.
    pub fn poll(&mut self) -> bool {
        let answer = match self.running.as_ref().map(|running| running.result.try_recv()) {
            None | Some(Err(TryRecvError::Empty)) => return false,
            Some(Err(TryRecvError::Disconnected)) => Err("the system gave it no thread to run on".to_owned()),
            Some(Ok(answer)) => answer,
        };
        // Cancelled work may have stopped half way, so its result is worth nothing.
        let finished = self.running.take().filter(|running| !running.progress.is_cancelled());
        let fresh = finished.is_some();
        if let Some(running) = finished {
            self.answered = Some((running.question, answer));
        }
        self.start_waiting();
        fresh
    }

    /// Stops the work, which then answers its question with an error.
    pub fn cancel(&mut self) {
        let running = self.running.take().map(|running| {
            running.progress.cancel();
            running.question
        });
        if let Some(question) = self.waiting.take().map(|(question, _)| question).or(running) {
            self.answered = Some((question, Err(CANCELLED.to_owned())));
        }
    }

    /// How far the work is, or `None` when none is under way.
    pub fn progress(&self) -> Option<f32> {
        self.running.as_ref().map(|running| running.progress.fraction())
    }

    /// The answer to exactly this question.
    pub fn answer_to(&self, question: &Q) -> Option<&Answer<T>> {
        self.last().filter(|(answered, _)| *answered == question).map(|(_, answer)| answer)
    }

    /// The last answer with its question, which may be an older one.
    pub fn last(&self) -> Option<(&Q, &Answer<T>)> {
        self.answered.as_ref().map(|(question, answer)| (question, answer))
    }

    /// Hands over the last answer, for work that is done once.
    pub fn take(&mut self) -> Option<(Q, Answer<T>)> {
        self.answered.take()
    }
}

impl<Q, T> Drop for Job<Q, T> {
    fn drop(&mut self) {
        if let Some(running) = &self.running {
            running.progress.cancel();
        }
    }
}
