//! Finding the command that last changed a value.

use barrow_crawl::{Command, Entry, Source};
use barrow_engine::jobs::Progress;

use crate::replay::KEEP_EVERY;
use crate::{Field, Session, Timeline};

/// The moment at which a field got the value that it has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// How many frames had run once it had happened.
    pub frame: u32,
    /// The index in the log of the command, if a command did it.
    pub entry: Option<usize>,
    /// Who did it and how, in words.
    pub by: String,
}

impl Session {
    /// The command at an index of the log, with who issued it, in words.
    pub fn command_in_words(&self, index: usize) -> Option<String> {
        let Entry { source, command, events, .. } = self.game().log().get(index)?;
        let what = match command {
            Command::Apply { consequence, .. } => consequence.to_string(),
            Command::Act(action) => action.to_string(),
            Command::Begin => return Some("the start of play".into()),
            Command::Mark { trigger, .. } => return Some(format!("the trigger {trigger} firing")),
            Command::Journal(_) => "write the journal".into(),
            _ => events.first().map(|event| event.tell(self.game().content())).unwrap_or_default(),
        };
        let who = match source {
            Source::Player => "the player".into(),
            Source::Referee => "the referee".into(),
            Source::Trigger(id) => format!("the trigger {id}"),
            Source::Quest(id) => format!("the quest {id}"),
            Source::Timer(id) => format!("the timer {id}"),
            Source::Plate(id) => format!("the plate {id}"),
            Source::Listener(name) => name.to_string(),
        };
        Some(format!("{who}: {}", what.trim_end_matches('.')))
    }
}

impl Timeline {
    /// The last of a frame's commands before `end` in the log that changed a field.
    fn command_that_changed(&self, field: &Field, frame: u32, end: usize) -> Option<Change> {
        let (mut game, whole) = (self.game_before(frame)?, self.run().session());
        let (first, mut value, mut found) = (game.log().len(), field.in_game(&game), None);
        for (index, entry) in (first..end).zip(whole.game().log().since(first)) {
            game.redo(entry).ok()?;
            let before = std::mem::replace(&mut value, field.in_game(&game));
            found = if before == value { found } else { Some(index) };
        }
        Some(Change { frame, entry: found, by: whole.command_in_words(found?)? })
    }

    /// When a field was last changed before the playhead, unless it has had its value from the start.
    /// At worst it runs all the frames up to there.
    pub fn last_change(&self, field: &Field, progress: &Progress) -> Option<Change> {
        let mut end = self.frame();
        if let Some(entry) = self.entry() {
            let in_this_frame = self.command_that_changed(field, end, entry + 1);
            if in_this_frame.is_some() {
                return in_this_frame;
            }
            end = end.checked_sub(1)?;
        }
        while end > 0 && !progress.is_cancelled() {
            let start = (end - 1) / KEEP_EVERY * KEEP_EVERY;
            let (mut session, mut found) = (self.at(start), None);
            let mut value = field.read(&session);
            while session.frames() < end && self.run().reel().advance(&mut session) {
                if std::mem::replace(&mut value, field.read(&session)) != value {
                    found = Some(session.frames());
                }
            }
            if let Some(frame) = found {
                let session = self.at(frame);
                let turn = session.turns().iter().next_back().filter(|turn| turn.frame == frame);
                let by = turn.map_or("the passing of time".into(), |turn| turn.deed.to_string());
                let by_command = self.command_that_changed(field, frame, session.game().log().len());
                return by_command.or(Some(Change { frame, entry: None, by }));
            }
            end = start;
            progress.report((self.frame() - end) as usize, self.frame() as usize);
        }
        self.command_that_changed(field, 0, self.at(0).game().log().len())
    }
}
