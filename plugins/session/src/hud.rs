//! What the player reads on the screen, as plain data.

use barrow_crawl::{Event, PlayerView, Rejection, Status};
use serde::Serialize;

use crate::controls::key_of;
use crate::{BoardView, Deed, Session, Turn};

/// How many lines of what just happened are shown.
const MESSAGES: usize = 7;

/// The heads-up display. It is made from the player's view alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Hud {
    /// The party, the inventory, the journal and the seen map.
    pub view: PlayerView,
    /// What the last action brought, or why it was refused.
    pub messages: Vec<String>,
    /// The keys that are of use just now.
    pub prompt: Option<String>,
    /// The end of the game, in a word.
    pub banner: Option<&'static str>,
    /// The open puzzle, or the one that has just been solved.
    pub board: Option<BoardView>,
}

impl Session {
    /// The heads-up display. It changes only when [`Self::turns`] grows, or the player points in a puzzle.
    pub fn hud(&self) -> Hud {
        let (game, mut messages) = (self.game(), Vec::new());
        match self.turns().iter().next_back().map(|turn| (&turn.deed, &turn.result)) {
            Some((_, Ok(chain))) => {
                let told = game.events(chain.clone()).filter(|event| event.is_for_player());
                messages.extend(told.rev().take(MESSAGES).map(|event: &Event| event.tell(game.content())));
                messages.reverse();
            }
            Some((Deed::Act(_), Err(refusal))) if refusal.rejection != Rejection::Blocked => {
                messages.push(refusal.text().to_owned())
            }
            _ => {}
        }
        let banner = match game.state().status {
            Status::Playing => None,
            Status::Victory => Some("Victory"),
            Status::Defeat => Some("Defeat"),
        };
        let view = game.view();
        let is_stuck = matches!(self.turns().iter().next_back(), Some(Turn { result: Err(refusal), .. }) if refusal.rejection == Rejection::Stuck);
        let board = self.board();
        let prompt = match view.usable {
            _ if banner.is_some() => None,
            _ if view.foes.is_some() => Some(format!("{}: attack     {}: flee", key_of("attack"), key_of("flee"))),
            _ if board.as_ref().is_some_and(|board| board.solved) => Some("Walk on.".to_owned()),
            _ if board.is_some() => Some(format!(
                "Make every arrow meet one that points back.\nDrag a piece, or use the arrows and {}.     {}: leave",
                key_of("use"),
                key_of("leave a puzzle")
            )),
            _ if is_stuck => Some(format!("{}: force the door", key_of("force"))),
            usable => usable.map(|deed| format!("{}: {deed}", key_of("use"))),
        };
        Hud { view, messages, prompt, banner, board }
    }
}
