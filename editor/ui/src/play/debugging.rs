//! What a debugger does to the game: stop at breakpoints, look back, and step in as the referee.

use std::sync::Arc;

use barrow_crawl::Consequence;
use barrow_project::Compiled;
use barrow_session::{Breakpoint, Deed, Input, Replay, Session};

use super::{Play, Showing};

impl Play {
    /// Whether a game is being played, and not watched.
    pub fn is_live(&self) -> bool {
        self.source.as_ref().is_some_and(super::Source::is_live) && self.set_aside.is_none()
    }

    /// The game that is shown, or else the last run, with the project that it is played on.
    pub(crate) fn latest(&self) -> Option<(&Arc<Compiled>, &Session)> {
        let shown = self.showing.as_ref().map(|(showing, stage)| (&stage.compiled, showing.session()));
        shown.or(self.stopped.as_ref().filter(|_| !self.is_on()).map(|run| (run.compiled(), run.session())))
    }

    /// Pauses if a breakpoint was hit since this was last asked.
    fn look_for_hit(&mut self) {
        let Some((showing, _)) = &self.showing else { return };
        let session = showing.session();
        let turns = std::mem::replace(&mut self.watched, session.turns().len())..self.watched;
        let Some(hit) = session.first_hit(&self.breakpoints, turns) else { return };
        (self.hit, self.paused, self.owed) = (Some(hit), true, 0.0);
    }

    /// Brings all that mirrors the game up to it.
    pub(super) fn follow(&mut self) {
        self.look_for_hit();
        let Some((showing, stage)) = &mut self.showing else { return };
        stage.follow(showing.session());
        stage.see_as_referee(self.is_referees_view, showing.session());
        self.trace.follow(showing.session());
    }

    pub(crate) fn toggle_breakpoint(&mut self, breakpoint: Breakpoint) {
        match self.breakpoints.binary_search(&breakpoint) {
            Ok(index) => _ = self.breakpoints.remove(index),
            Err(index) => self.breakpoints.insert(index, breakpoint),
        }
    }

    pub(crate) fn switch_view(&mut self) {
        self.is_referees_view ^= true;
        self.follow();
    }

    /// Issues a consequence, as a recorded input. It runs the steps that this takes, so it works while paused too.
    pub(crate) fn referee(&mut self, consequence: Consequence) -> Result<(), String> {
        /// More than a full queue of presses takes.
        const MOST_STEPS: usize = 2_048;
        let Some((Showing::Live(run), _)) = &mut self.showing else { return Err("no game is being played".into()) };
        let (before, told) = (run.session().turns().len(), consequence.to_string());
        let mut inputs = vec![Input::Referee(consequence)];
        let turn = (0..MOST_STEPS).find_map(|_| {
            run.step(std::mem::take(&mut inputs));
            run.session().turns().since(before).find(|turn| matches!(turn.deed, Deed::Referee(_))).cloned()
        });
        self.follow();
        let turn = turn.ok_or("too many presses are waiting: try again")?;
        turn.result.map(|_| ()).map_err(|refusal| format!("cannot {told}. {}", refusal.text()))
    }

    /// Pauses at a frame. A game is set aside for a replay of itself, until [`Self::back_to_the_game`].
    pub(crate) fn go_to(&mut self, frame: u32) -> Result<(), String> {
        let (showing, _) =
            self.showing.as_mut().ok_or("that run is over: save its recording with F8, and open that")?;
        if let Showing::Live(run) = showing {
            let recording = Arc::new(run.recording().map_err(|error| error.to_string())?);
            let replay = Replay::new(recording, run.compiled()).map_err(|_| "this run cannot be replayed")?;
            self.set_aside = Some(std::mem::replace(showing, Showing::Replay(Box::new(replay))));
        }
        self.paused = true;
        self.seek(frame);
        Ok(())
    }

    pub(super) fn back_to_the_game(&mut self) {
        if let Some(((showing, _), game)) = self.showing.as_mut().zip(self.set_aside.take()) {
            (self.watched, self.hit) = (game.session().turns().len(), None);
            (*showing, self.paused, self.has_keyboard) = (game, false, true);
            self.follow();
        }
    }
}
