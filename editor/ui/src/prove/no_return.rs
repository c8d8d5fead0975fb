//! During play, marks the move on the timeline after which the game can no longer be won.

use barrow_engine::jobs::{Job, Progress};
use barrow_prove::{Budget, Limits, can_win, point_of_no_return};

use crate::play::Marker;
use crate::{Cx, Host};

/// It is asked after every move, so it must be quick.
const BUDGET: Budget = Budget(20_000);

/// A run, and how many turns it has had.
type Moment = (u64, usize);

pub(super) struct Watch {
    /// Whether the game can still be won at the end of the run.
    outlook: Job<Moment, Option<bool>>,
    /// Going back through the run costs more, and is done only once it cannot.
    point: Job<Moment, Option<Marker>>,
    /// The run whose point has been asked for.
    traced: Option<u64>,
}

fn limits(progress: &Progress) -> Limits {
    Limits { budget: BUDGET, progress: progress.clone() }
}

impl Watch {
    pub fn new(host: &Host) -> Self {
        Self { outlook: Job::new(host.waker.clone()), point: Job::new(host.waker.clone()), traced: None }
    }

    pub fn follow(&mut self, cx: &mut Cx) {
        let Some((run, timeline)) = cx.timeline() else { return };
        let session = timeline.run().session();
        let now = (run, session.turns().len());
        self.outlook.poll();
        // An answer that takes longer than a move is let finish, or there would never be one.
        if self.outlook.progress().is_none() {
            match self.outlook.last().filter(|((of, _), _)| *of == run).map(|(_, answer)| answer) {
                Some(Ok(Some(false))) if self.traced.replace(run) != Some(run) => {
                    let played = timeline.run().clone();
                    self.point.ask(now, move |progress| {
                        point_of_no_return(&played, &limits(progress)).map(|(frame, text)| Marker { frame, text })
                    });
                }
                Some(Ok(Some(true))) if self.traced.take() == Some(run) => {
                    self.point.cancel();
                    cx.mark_timeline(run, "proof", Vec::new());
                }
                _ => {}
            }
            if self.outlook.answer_to(&now).is_none() {
                let game = session.game().clone();
                self.outlook.ask(now, move |progress| can_win(game.content(), game.state(), &limits(progress)));
            }
        }
        if self.point.poll()
            && let Some(((run, _), Ok(marker))) = self.point.take()
        {
            cx.mark_timeline(run, "proof", Vec::from_iter(marker));
        }
        if self.outlook.progress().or(self.point.progress()).is_some() {
            cx.report_busy();
        }
    }
}
