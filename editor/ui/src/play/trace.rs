//! What has become of each trigger so far, kept up with the game so that the graph can show it.

use std::collections::BTreeMap;

use barrow_crawl::Event;
use barrow_engine::Id;
use barrow_session::Session;
use barrow_triggers::Note;

/// One trigger's record.
#[derive(Default)]
pub(crate) struct Record {
    pub firings: usize,
    /// The frame of the last.
    pub frame: u32,
    /// The consequences that the last firing dropped, by position, each with why.
    pub dropped: BTreeMap<usize, String>,
    /// It has been cut off since it last fired.
    pub was_suppressed: bool,
}

impl Record {
    /// How brightly the trigger is lit, from 1 as it fires down to 0.
    pub fn glow(&self, session: &Session) -> f32 {
        const FRAMES_LIT: f32 = 120.0;
        let since = session.frames().saturating_sub(self.frame) as f32;
        if self.firings == 0 { 0.0 } else { (1.0 - since / FRAMES_LIT).max(0.0) }
    }
}

#[derive(Default)]
pub(crate) struct Trace {
    pub triggers: BTreeMap<Id, Record>,
    /// The trigger that fired last, with the frame.
    pub latest: Option<(Id, u32)>,
    /// How many turns have been read.
    turns: usize,
}

impl Trace {
    /// Follows the same game to a later or an earlier frame.
    pub fn follow(&mut self, session: &Session) {
        if session.turns().len() < self.turns {
            *self = Self::default();
        }
        for turn in session.turns().since(self.turns) {
            for event in session.game().events(turn.result.clone().unwrap_or_default()) {
                match event {
                    Event::Fired { trigger, .. } => {
                        let record = self.triggers.entry(trigger.clone()).or_default();
                        *record = Record { firings: record.firings + 1, frame: turn.frame, ..Record::default() };
                        self.latest = Some((trigger.clone(), turn.frame));
                    }
                    Event::Noted(Note::Dropped { trigger, position, code, .. }) => {
                        let why = barrow_crawl::Rejection::of_code(code).map_or(*code, barrow_crawl::Rejection::text);
                        self.triggers.entry(trigger.clone()).or_default().dropped.insert(*position, why.to_owned());
                    }
                    Event::Noted(Note::Suppressed { trigger }) => {
                        self.triggers.entry(trigger.clone()).or_default().was_suppressed = true
                    }
                    _ => {}
                }
            }
        }
        self.turns = session.turns().len();
    }
}
