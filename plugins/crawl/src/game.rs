//! A game: its content, its state, and the log of how it came to be so.

use std::ops::Range;
use std::sync::Arc;

use barrow_engine::tape::Tape;
use serde::Serialize;

use crate::{
    Action, Command, Consequence, Content, Event, Floor, Listener, Refusal, Situation, Source, State, Table, Triggers,
    rules,
};

/// Where the log has an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Cause {
    /// The index of its entry.
    pub entry: usize,
    /// Its index among that entry's events.
    pub event: usize,
}

/// An accepted command, with what it caused directly.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Entry {
    /// Who issued it.
    pub source: Source,
    /// The depth of its events: 0 for an outside command, else one more than the event that it answers.
    pub depth: u32,
    /// The event that it answers, unless it came from outside.
    pub cause: Option<Cause>,
    /// What was asked.
    pub command: Command,
    /// What happened.
    pub events: Vec<Event>,
}

/// A game under way. A clone is a snapshot.
#[derive(Clone)]
pub struct Game {
    pub(crate) content: Arc<Content>,
    pub(crate) state: State,
    pub(crate) log: Tape<Entry>,
    pub(crate) listeners: Arc<[Arc<dyn Listener>]>,
    is_trial: bool,
}

impl Game {
    /// Begins a game with the trigger interpreter as its one listener.
    pub fn new(content: Arc<Content>, seed: u64) -> Self {
        Self::with_listeners(content, seed, vec![Arc::new(Triggers)])
    }

    /// Begins a game with these listeners, which hear each event in this order. Include
    /// [`Triggers`] to have the project's triggers run.
    pub fn with_listeners(content: Arc<Content>, seed: u64, listeners: Vec<Arc<dyn Listener>>) -> Self {
        let mut game = Self::resume(State::new(&content, seed), content, listeners);
        // Only content without its starting level refuses this, and then every action says so.
        let _ = game.issue(Source::Referee, Command::Begin);
        game
    }

    /// Goes on from any state, to try what would happen. The rules and the triggers are the same, but the log starts
    /// empty, the party sees nothing new and the journal is not written.
    pub fn trial(content: Arc<Content>, state: State) -> Self {
        Self { is_trial: true, ..Self::resume(state, content, vec![Arc::new(Triggers)]) }
    }

    fn resume(state: State, content: Arc<Content>, listeners: Vec<Arc<dyn Listener>>) -> Self {
        Self { content, state, log: Tape::default(), listeners: listeners.into(), is_trial: false }
    }

    /// Runs a log's commands again with no listeners. The result has the same log and state as the
    /// game that the log came from; a refusal means that the content or the seed is another.
    pub fn replay<'a>(
        content: Arc<Content>,
        seed: u64,
        log: impl IntoIterator<Item = &'a Entry>,
    ) -> Result<Self, Refusal> {
        let mut game = Self::resume(State::new(&content, seed), content, Vec::new());
        log.into_iter().try_for_each(|entry| game.redo(entry))?;
        Ok(game)
    }

    /// Runs one command of a log again, with no listener hearing it.
    pub fn redo(&mut self, entry: &Entry) -> Result<(), Refusal> {
        self.accept(entry.source.clone(), entry.depth, entry.cause, entry.command.clone())
    }

    pub(crate) fn accept(
        &mut self,
        source: Source,
        depth: u32,
        cause: Option<Cause>,
        command: Command,
    ) -> Result<(), Refusal> {
        let events = rules::apply(&self.content, &mut self.state, &command, self.is_trial)?;
        self.log.push(Entry { source, depth, cause, command, events });
        Ok(())
    }

    fn at_table(&mut self, issue: impl FnOnce(&mut Table) -> Result<(), Refusal>) -> Result<Range<usize>, Refusal> {
        let (start, content, listeners) = (self.log.len(), self.content.clone(), self.listeners.clone());
        issue(&mut Table::new(self, &content, &listeners))?;
        Ok(start..self.log.len())
    }

    /// Issues a command from outside. The result is its whole chain, as indices of the log.
    pub fn issue(&mut self, source: Source, command: Command) -> Result<Range<usize>, Refusal> {
        self.at_table(|table| table.issue(source, command))
    }

    /// Issues an action of the player.
    pub fn act(&mut self, action: Action) -> Result<Range<usize>, Refusal> {
        self.issue(Source::Player, Command::Act(action))
    }

    /// Issues a consequence from outside.
    pub fn referee(&mut self, consequence: &Consequence) -> Result<Range<usize>, Refusal> {
        self.at_table(|table| table.apply(Source::Referee, consequence))
    }

    /// What it is played on.
    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// Its state, as the referee sees it.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// What conditions ask, as it is now.
    pub fn facts(&self) -> Situation<'_> {
        Situation { content: &self.content, state: &self.state }
    }

    /// The event at a place in the log.
    pub fn event(&self, at: Cause) -> Option<&Event> {
        self.log.get(at.entry)?.events.get(at.event)
    }

    /// The level that the party is on.
    pub fn floor(&self) -> Option<&Floor> {
        self.content.levels.get(&self.state.level)
    }

    /// Every accepted command so far.
    pub fn log(&self) -> &Tape<Entry> {
        &self.log
    }

    /// The events of a part of the log, in log order.
    pub fn events(&self, entries: Range<usize>) -> impl DoubleEndedIterator<Item = &Event> {
        self.log.since(entries.start).take(entries.len()).flat_map(|entry| &entry.events)
    }
}
