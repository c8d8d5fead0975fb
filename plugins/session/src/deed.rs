//! What comes to the rules from outside, and what came of it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use barrow_crawl::{Action, Command, Consequence, Game, Refusal, Source, State};
use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_engine::shared::Shared;
use barrow_triggers::FlagValue;

use crate::Edited;

/// What was asked of the game from outside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Deed {
    /// The start of play.
    Begin,
    /// An action of the party.
    Act(Action),
    /// A consequence from the referee.
    Referee(Consequence),
    /// The referee moved the party to a cell of a level.
    Teleport(Id, Cell),
    /// The project was edited, and the game went on with that.
    Edit(Arc<Edited>),
    /// This timer ran out.
    Timer(Id),
    /// A pressure plate went down or came up, and wrote its flag.
    Plate {
        /// The plate.
        plate: Id,
        /// Its flag.
        flag: Id,
        /// Whether it went down.
        down: bool,
    },
    /// A save with this state was loaded.
    Load(Shared<State>),
}

impl Deed {
    /// Whether a player or a referee asked it of the rules, as they do not for timers, plates and edits.
    pub fn is_asked(&self) -> bool {
        !matches!(self, Self::Timer(_) | Self::Plate { .. } | Self::Edit(_))
    }

    /// Gives it to the rules, as one logged command. A game has begun by the time that it exists.
    pub fn issue(&self, game: &mut Game) -> Result<Range<usize>, Refusal> {
        let apply = |consequence| Command::Apply { consequence, member: None };
        match self {
            Self::Begin => Ok(0..game.log().len()),
            Self::Act(action) => game.act(*action),
            Self::Referee(consequence) => game.referee(consequence),
            Self::Teleport(level, at) => game.issue(Source::Referee, Command::Place { level: level.clone(), at: *at }),
            Self::Edit(edited) => edited.issue(game),
            Self::Timer(timer) => {
                game.issue(Source::Timer(timer.clone()), apply(Consequence::EndTimer { timer: timer.clone() }))
            }
            Self::Plate { plate, flag, down } => game.issue(
                Source::Plate(plate.clone()),
                apply(Consequence::SetFlag { key: flag.clone(), value: FlagValue::Bool(*down) }),
            ),
            Self::Load(state) => game.issue(Source::Player, Command::Restore(state.clone())),
        }
    }
}

impl fmt::Display for Deed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Begin => f.write_str("play begins"),
            Self::Act(action) => write!(f, "{action}"),
            Self::Referee(consequence) => write!(f, "referee: {consequence}"),
            Self::Teleport(level, at) => write!(f, "referee: move the party to {at} in {level}"),
            Self::Edit(edited) => write!(f, "{edited}"),
            Self::Timer(timer) => write!(f, "the timer {timer} runs out"),
            Self::Plate { plate, down: true, .. } => write!(f, "{plate} goes down"),
            Self::Plate { plate, .. } => write!(f, "{plate} comes up"),
            Self::Load(_) => f.write_str("a saved game is loaded"),
        }
    }
}

/// One outside command and what came of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// How many frames had run once it had happened.
    pub frame: u32,
    /// What was asked.
    pub deed: Deed,
    /// Its whole chain, as indices of the game's log, or why it was refused.
    pub result: Result<Range<usize>, Refusal>,
}
