//! The move of a played game after which it can no longer be won.

use barrow_crawl::Status;
use barrow_search::{Limits, can_win, prove};
use barrow_session::{Run, Timeline};

/// How many frames of a run had passed when it became sure that it cannot be won, and a sentence that says why. There
/// is none if it still can, or if it could until the move that lost the game.
pub fn point_of_no_return(run: &Run, limits: &Limits) -> Option<(u32, String)> {
    let timeline = Timeline::of_run(run, &limits.progress);
    let turns: Vec<_> = run.session().turns().iter().filter(|turn| turn.result.is_ok()).collect();
    let has_hope = |frame| {
        let session = timeline.at(frame);
        can_win(session.game().content(), session.game().state(), limits) != Some(false)
    };
    let turn = turns.get(turns.partition_point(|turn| has_hope(turn.frame)))?;
    let session = timeline.at(turn.frame);
    let game = Some(session.game()).filter(|game| game.state().status == Status::Playing)?;
    let why = prove(game.content(), game.state(), limits).explanation;
    Some((turn.frame, format!("The game can no longer be won. {why}")))
}
