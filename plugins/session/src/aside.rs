//! What reaches a session between its frames, besides the player's input.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use barrow_crawl::{Content, Game, Refusal, Rejection, Renames, Used};
use barrow_engine::Id;
use barrow_engine::grid::Cell;
use serde::{Deserialize, Serialize};

use crate::loose::Loose;
use crate::timers::Timers;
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
    used: [Arc<Used>; 2],
}

impl Edited {
    fn apply(&self, game: &mut Game) -> Result<Renames, String> {
        game.refit(self.contents[1].clone(), self.used.each_ref().map(AsRef::as_ref))
    }

    /// Does it again, to a game that is run again. It adds nothing to the log.
    pub(crate) fn issue(&self, game: &mut Game) -> Result<Range<usize>, Refusal> {
        self.apply(game).map(|_| game.log().len()..game.log().len()).map_err(|_| Rejection::UnknownLocation.into())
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
            Edited { what, contents: [from, to].map(|it| it.content().clone()), used: [from, to].map(Edition::used) };
        let renames = edited.apply(&mut self.game)?;
        self.refit_timers_and_props(&renames);
        self.rebuild_animators(true);
        let end = self.game.log().len();
        self.log(Turn { frame: self.frames() + 1, deed: Deed::Edit(Arc::new(edited)), result: Ok(end..end) });
        Ok(())
    }

    /// Makes them anew on the game's content, as loading a save does.
    fn refit_timers_and_props(&mut self, renames: &Renames) {
        let (mut timers, (mut yards, plates), rate) =
            (Vec::from_iter(self.timers()), self.loose.to_save(), self.clock().rate());
        timers.iter_mut().for_each(|(timer, _)| renames.timers.id(timer));
        // Through milliseconds a timer could lose a step, so it is left alone unless it must not be.
        if !timers.iter().cloned().eq(self.timers()) {
            self.timers = Timers::restored(&timers, self.game.state(), rate);
        }
        let entity = |level: &Id, id: &mut Id| renames.entities.get(level).into_iter().for_each(|it| it.id(id));
        yards.iter_mut().for_each(|(level, yard)| yard.rename(|id| entity(level, id)));
        renames.levels.keys(&mut yards);
        let plate = |(mut level, mut id)| {
            entity(&level, &mut id);
            renames.levels.id(&mut level);
            (level, id)
        };
        self.loose = Loose::restored(&yards, &plates.into_iter().map(plate).collect(), &self.game, rate);
    }

    /// Moves the party at the start of the next frame.
    pub(crate) fn teleport(&mut self, level: &Id, at: Cell) {
        let deed = Deed::Teleport(level.clone(), at);
        let result = deed.issue(&mut self.game);
        self.log(Turn { frame: self.frames() + 1, deed, result });
    }
}
