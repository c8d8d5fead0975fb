//! What reaches a session between its frames, besides the player's input.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use barrow_crawl::{Content, Game, Refusal, Rejection};
use barrow_engine::Id;
use barrow_engine::grid::Cell;
use serde::{Deserialize, Serialize};

use crate::{Deed, Edition, Session, Splice, Turn, changed_documents};

/// A side channel of a recording. Recordings number the kinds, so new ones go at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aside {
    /// The project was edited.
    Edit(Vec<Splice>),
    /// An asset that was not there when play began became ready. It goes by its path in the project.
    AssetReady(Id),
    /// The referee moved the party to a cell of a level.
    Teleport(Id, Cell),
}

/// An edit, as a turn of the game has it.
pub struct Edited {
    what: String,
    /// Before and after.
    contents: [Arc<Content>; 2],
    flags: [BTreeSet<Id>; 2],
}

impl Edited {
    fn apply(&self, game: &mut Game) -> Result<(), String> {
        game.refit(self.contents[1].clone(), self.flags.each_ref())
    }

    /// Does it again, to a game that is run again. It adds nothing to the log.
    pub(crate) fn issue(&self, game: &mut Game) -> Result<Range<usize>, Refusal> {
        self.apply(game).map(|()| game.log().len()..game.log().len()).map_err(|_| Rejection::UnknownLocation.into())
    }
}

impl fmt::Display for Edited {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an edit of {}", self.what)
    }
}

impl fmt::Debug for Edited {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl PartialEq for Edited {
    fn eq(&self, other: &Self) -> bool {
        self.what == other.what
    }
}

impl Eq for Edited {}

impl Session {
    /// The content that it began on.
    pub(crate) fn first_content(&self) -> &Arc<Content> {
        match self.turns.iter().map(|turn| &turn.deed).find(|deed| matches!(deed, Deed::Edit(_))) {
            Some(Deed::Edit(edited)) => &edited.contents[0],
            _ => self.game.content(),
        }
    }

    /// Goes on with edited content from the next frame, unless the state cannot stand on that.
    pub(crate) fn refit(&mut self, from: &Edition, to: &Edition) -> Result<(), String> {
        let what = match &changed_documents(&from.source().project, &to.source().project)[..] {
            [] => "the project".to_owned(),
            [only] => only.to_string(),
            many => format!("{} documents", many.len()),
        };
        let edited =
            Edited { what, contents: [from, to].map(|it| it.content().clone()), flags: [from, to].map(Edition::flags) };
        edited.apply(&mut self.game)?;
        self.rebuild_animators(true);
        let end = self.game.log().len();
        self.log(Turn { frame: self.frames() + 1, deed: Deed::Edit(Arc::new(edited)), result: Ok(end..end) });
        Ok(())
    }

    /// Moves the party at the start of the next frame.
    pub(crate) fn teleport(&mut self, level: &Id, at: Cell) {
        let deed = Deed::Teleport(level.clone(), at);
        let result = deed.issue(&mut self.game);
        self.log(Turn { frame: self.frames() + 1, deed, result });
    }
}
