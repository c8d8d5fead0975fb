//! Listeners, and the table at which they hear events and issue commands.

use std::sync::Arc;

use barrow_engine::Id;
use barrow_triggers::{Cascade, Consequence, Facts, FlagValue, Note, Selector, Stage, Trigger};

use crate::{Command, Content, Event, Game, Refusal, Rejection, Source, State};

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
    cascade: Cascade,
}

impl<'a> Table<'a> {
    pub(crate) fn new(game: &'a mut Game, content: &'a Content, listeners: &'a [Arc<dyn Listener>]) -> Self {
        Self { game, content, listeners, depth: 0, cascade: Cascade::default() }
    }

    /// What the game is played on.
    pub fn content(&self) -> &'a Content {
        self.content
    }

    /// The state now, after whatever earlier listeners have changed.
    pub fn state(&self) -> &State {
        &self.game.state
    }

    /// Issues a command, and lets every listener hear its events.
    pub fn issue(&mut self, source: Source, command: Command) -> Result<(), Refusal> {
        if self.depth >= DEEPEST {
            return Err(Rejection::TooDeep.into());
        }
        let entry = self.game.log.len();
        self.game.accept(source, self.depth, command)?;
        self.depth += 1;
        for index in 0.. {
            let Some(event) = self.game.log.get(entry).and_then(|entry| entry.events.get(index)).cloned() else {
                break;
            };
            self.listeners.iter().for_each(|listener| listener.hear(&event, self));
        }
        self.depth -= 1;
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
                living.into_iter().try_for_each(|member| self.issue(source.clone(), command(Some(member))))
            }
        }
    }

    /// Marks, notes and journal lines are refused only past [`DEEPEST`], where no trigger fires.
    fn record(&mut self, trigger: &Id, command: Command) {
        let _ = self.issue(Source::Trigger(trigger.clone()), command);
    }
}

/// The listener that runs the project's triggers.
pub struct Triggers;

impl Listener for Triggers {
    fn hear(&self, event: &Event, table: &mut Table) {
        if let Event::Happened(happening) = event {
            table.content().triggers.hear(happening, table);
        }
    }
}

impl Facts for Table<'_> {
    fn flag(&self, key: &str) -> Option<&FlagValue> {
        self.state().flag(key)
    }

    fn has_item(&self, item: &str) -> bool {
        self.state().has_item(item)
    }

    fn effect_active(&self, kind: &str) -> bool {
        self.state().effect_active(kind)
    }
}

impl Stage for Table<'_> {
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
