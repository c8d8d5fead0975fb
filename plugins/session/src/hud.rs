//! What the player reads on the screen, and can click, as plain data.

use barrow_crawl::{PlayerView, Rejection, Status};
use barrow_project::Control;
use serde::Serialize;

use crate::{BoardView, Deed, Session, Turn};

/// How many lines of what just happened are shown.
const MESSAGES: usize = 7;
/// Messages are looked for in no more turns than this, however many a ticking timer has made.
const TURNS_TOLD: usize = 256;

/// A button of the HUD. [`crate::Input::Click`] presses it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct HudButton {
    /// The control that it stands for.
    pub control: Control,
    /// What it does just now.
    pub label: String,
}

/// The heads-up display. It is made from the player's view alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Hud {
    /// The party, the inventory, the journal and the seen map.
    pub view: PlayerView,
    /// What the last action brought, or why it was refused, and what timers and plates have brought since.
    pub messages: Vec<String>,
    /// What to do, where the buttons do not say it.
    pub prompt: Option<String>,
    /// What the party can do just now, besides walking.
    pub buttons: Vec<HudButton>,
    /// The end of the game, in a word.
    pub banner: Option<&'static str>,
    /// The open puzzle, or the one that has just been solved.
    pub board: Option<BoardView>,
}

impl Session {
    /// The buttons of the HUD.
    pub fn buttons(&self) -> Vec<HudButton> {
        let (game, state) = (self.game(), self.game().state());
        let is_stuck = matches!(self.last_asked(), Some(Turn { result: Err(refusal), .. }) if refusal.rejection == Rejection::Stuck);
        let in_dungeon = game.floor().is_some_and(|floor| floor.dungeon.is_some());
        let offered = match state.status {
            Status::Victory | Status::Defeat => vec![],
            _ if state.encounter.is_some() => vec![(Control::Attack, Some("Attack")), (Control::Flee, Some("Flee"))],
            _ if state.puzzle.is_some() => vec![(Control::Back, Some("Leave the puzzle"))],
            _ => vec![
                (Control::Use, game.use_in_words()),
                (Control::Force, is_stuck.then_some("Force the door")),
                (Control::Search, in_dungeon.then_some("Search")),
                (Control::Wait, Some("Wait")),
            ],
        };
        offered.into_iter().filter_map(|(control, label)| Some(HudButton { control, label: label?.into() })).collect()
    }

    fn messages(&self) -> Vec<String> {
        let (game, mut messages) = (self.game(), Vec::new());
        for turn in self.turns().iter().rev().take(TURNS_TOLD) {
            match (&turn.deed, &turn.result) {
                (_, Ok(chain)) => {
                    let told = game.events(chain.clone()).filter(|event| event.is_for_player()).rev();
                    messages.extend(told.take(MESSAGES - messages.len()).map(|event| event.tell(game.content())));
                }
                (Deed::Act(_) | Deed::Load(_), Err(refusal)) if refusal.rejection != Rejection::Blocked => {
                    messages.push(refusal.text().to_owned())
                }
                _ => {}
            }
            if turn.deed.is_asked() || messages.len() == MESSAGES {
                break;
            }
        }
        messages.reverse();
        messages
    }

    /// The heads-up display. It changes only when [`Self::turns`] grows, or the player points in a puzzle.
    pub fn hud(&self) -> Hud {
        let banner = match self.game().state().status {
            Status::Playing => None,
            Status::Victory => Some("Victory"),
            Status::Defeat => Some("Defeat"),
        };
        let board = self.board();
        let prompt = board.as_ref().filter(|_| banner.is_none()).map(|board| match board.solved {
            true => "Walk on.".to_owned(),
            false => "Drag the pieces until every arrow meets one that points back.".to_owned(),
        });
        Hud { view: self.game().view(), messages: self.messages(), prompt, buttons: self.buttons(), banner, board }
    }
}
