//! Listeners, and the table at which they hear events and issue commands.

use std::sync::Arc;

use barrow_engine::Id;
use barrow_triggers::{Cascade, Facts, Note, Stage, Verdict};

use crate::{Cause, Command, Consequence, Content, Event, Game, Refusal, Rejection, Selector, Source, State, Trigger};

/// Listeners that keep answering each other are refused at this depth. Triggers stop far sooner.
const DEEPEST: u32 = 64;

/// Something that hears every event exactly once, after its command has wholly finished.
///
/// A command that it issues is handled completely, by every listener and by this one too, before
/// [`Table::issue`] returns. What it must remember belongs in the game's state, or a replay will differ.
pub trait Listener: Send + Sync {
    /// Hears one event.
    fn hear(&self, event: &Event, table: &mut Table);
}

/// The game during one outside command, as listeners have it.
pub struct Table<'a> {
    game: &'a mut Game,
    content: &'a Content,
    listeners: &'a [Arc<dyn Listener>],
    /// The depth of the events of a command that is issued now.
    depth: u32,
    cause: Option<Cause>,
    cascade: Cascade,
}

impl<'a> Table<'a> {
    pub(crate) fn new(game: &'a mut Game, content: &'a Content, listeners: &'a [Arc<dyn Listener>]) -> Self {
        Self { game, content, listeners, depth: 0, cause: None, cascade: Cascade::default() }
    }

    /// What the game is played on.
    pub fn content(&self) -> &'a Content {
        self.content
    }

    /// The state now, after whatever earlier listeners have changed.
    pub fn state(&self) -> &State {
        &self.game.state
    }

    /// The game now, with its log so far.
    pub fn game(&self) -> &Game {
        self.game
    }

    /// The event that is being heard.
    pub fn cause(&self) -> Option<Cause> {
        self.cause
    }

    /// Issues a command, and lets every listener hear its events.
    pub fn issue(&mut self, source: Source, command: Command) -> Result<(), Refusal> {
        if self.depth >= DEEPEST {
            return Err(Rejection::TooDeep.into());
        }
        let (entry, cause) = (self.game.log.len(), self.cause);
        self.game.accept(source, self.depth, cause, command)?;
        self.depth += 1;
        for index in 0.. {
            let Some(event) = self.game.log.get(entry).and_then(|entry| entry.events.get(index)).cloned() else {
                break;
            };
            self.cause = Some(Cause { entry, event: index });
            self.listeners.iter().for_each(|listener| listener.hear(&event, self));
        }
        self.depth -= 1;
        self.cause = cause;
        Ok(())
    }

    /// Issues a consequence: one command, or with `Party` one for each living member.
    pub fn apply(&mut self, source: Source, consequence: &Consequence) -> Result<(), Refusal> {
        let command = |member| Command::Apply { consequence: consequence.clone(), member };
        match consequence.selector() {
            None => self.issue(source, command(None)),
            Some(Selector::First) => {
                let first = self.state().living().next();
                self.issue(source, command(first))
            }
            Some(Selector::Party) => {
                let living: Vec<usize> = self.state().living().collect();
                for member in living {
                    // What an earlier member's share set off may have felled this one.
                    if self.state().living().any(|alive| alive == member) {
                        self.issue(source.clone(), command(Some(member)))?;
                    }
                }
                Ok(())
            }
        }
    }

    /// Does what [`Triggers`] does with an event, and tells `observe` of each verdict on a trigger.
    pub fn answer(&mut self, event: &Event, observe: impl FnMut(&Trigger, Verdict, &Self)) {
        if let Event::Happened(happening) = event {
            self.advance_quests(happening);
            self.content.triggers.hear(happening, self, observe);
        }
    }

    /// Marks, notes and journal lines are refused only past [`DEEPEST`], where no trigger fires.
    fn record(&mut self, trigger: &Id, command: Command) {
        let _ = self.issue(Source::Trigger(trigger.clone()), command);
    }
}

/// The listener that runs the project's quests and triggers.
pub struct Triggers;

impl Listener for Triggers {
    fn hear(&self, event: &Event, table: &mut Table) {
        table.answer(event, |_, _, _| {});
    }
}

impl Stage for Table<'_> {
    type Consequence = Consequence;

    fn facts(&self) -> impl Facts {
        self.game.facts()
    }

    fn depth(&self) -> u32 {
        self.depth.saturating_sub(1)
    }

    fn cascade(&mut self) -> &mut Cascade {
        &mut self.cascade
    }

    fn has_fired(&self, trigger: &str) -> bool {
        self.state().fired.contains(trigger)
    }

    fn mark(&mut self, trigger: &Trigger) {
        self.record(&trigger.id, Command::Mark { trigger: trigger.id.clone(), remark: trigger.fired.clone() });
    }

    fn issue(&mut self, trigger: &Id, consequence: &Consequence) -> Result<(), &'static str> {
        self.apply(Source::Trigger(trigger.clone()), consequence).map_err(|refusal| refusal.rejection.code())
    }

    fn journal(&mut self, trigger: &Id, text: &Id) {
        self.record(trigger, Command::Journal(text.clone()));
    }

    fn note(&mut self, trigger: &Id, note: Note) {
        self.record(trigger, Command::Note(note));
    }
}
