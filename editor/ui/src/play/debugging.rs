//! What a debugger asks of the game, and does to it as the referee.

use std::sync::Arc;

use barrow_crawl::Consequence;
use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_project::Compiled;
use barrow_session::{Breakpoint, Deed, Input, Record, Session, Turn};

use super::{Marker, Play};

fn outcome(turn: &Turn) -> Result<(), String> {
    let told = turn.deed.to_string();
    let told = told.trim_start_matches("referee: ");
    turn.result.as_ref().map(|_| ()).map_err(|refusal| format!("cannot {told}. {}", refusal.text()))
}

impl Play {
    /// The game at the end of the playhead's frame, even after it has been stopped, with the project that it is played on.
    pub(crate) fn latest(&self) -> Option<(&Arc<Compiled>, &Session)> {
        self.timeline().map(|timeline| (timeline.compiled(), timeline.whole()))
    }

    /// What has become of a trigger by the playhead, and how brightly it is lit: from 1 as it fires down to 0.
    pub(crate) fn record(&self, trigger: &str) -> Option<(&Record, f32)> {
        const FRAMES_LIT: f32 = 120.0;
        let timeline = &self.shown()?.timeline;
        let record = timeline.tracks().record(trigger, timeline.session())?;
        let since = timeline.frame().saturating_sub(record.frame) as f32;
        Some((record, if record.firings == 0 { 0.0 } else { (1.0 - since / FRAMES_LIT).max(0.0) }))
    }

    /// The last firing before the playhead: its index in the log, and the trigger.
    pub(crate) fn last_firing(&self) -> Option<&(usize, Id)> {
        self.shown().and_then(|take| take.timeline.tracks().last_firing(take.timeline.session()))
    }

    pub(crate) fn toggle_breakpoint(&mut self, breakpoint: Breakpoint) {
        match self.breakpoints.binary_search(&breakpoint) {
            Ok(index) => _ = self.breakpoints.remove(index),
            Err(index) => self.breakpoints.insert(index, breakpoint),
        }
    }

    pub(crate) fn set_markers(&mut self, game: u64, giver: &'static str, markers: Vec<Marker>) {
        if let Some(take) = self.takes.iter_mut().find(|take| take.id == game) {
            take.markers.insert(giver, markers);
        }
    }

    pub(crate) fn switch_view(&mut self) {
        self.is_referees_view ^= true;
        self.follow();
    }

    fn may_step_in(&self) -> Result<(), String> {
        let may = self.is_live() && !self.reload.holds_the_game();
        may.then_some(()).ok_or_else(|| "the past cannot be changed: take over from here first".into())
    }

    /// Issues a consequence, as a recorded input. It runs the steps that this takes, so it works while paused too.
    pub(crate) fn referee(&mut self, consequence: Consequence) -> Result<(), String> {
        /// More than a full queue of presses takes.
        const MOST_STEPS: usize = 2_048;
        self.may_step_in()?;
        let mut inputs = vec![Input::Referee(consequence)];
        let turn = (0..MOST_STEPS).find_map(|_| {
            self.play(|run| {
                let before = run.session().turns().len();
                run.step(std::mem::take(&mut inputs));
                run.session().turns().since(before).find(|turn| matches!(turn.deed, Deed::Referee(_))).map(outcome)
            })?
        });
        turn.ok_or("too many presses are waiting: try again")?
    }

    /// Moves the party to any cell, which is recorded too.
    pub(crate) fn teleport(&mut self, level: Id, at: Cell) -> Result<(), String> {
        self.may_step_in()?;
        let turn = self.play(|run| {
            run.teleport(level, at);
            run.session().turns().iter().rfind(|turn| matches!(turn.deed, Deed::Teleport(..))).map(outcome)
        });
        turn.flatten().unwrap_or(Ok(()))
    }
}
