//! What each command does. Every rule asks all its questions before it changes anything, so a
//! refusal costs nothing.

mod consequences;
mod doors;
mod fight;
mod party;
mod puzzles;
mod travel;

use barrow_engine::Id;
use barrow_triggers::{Condition, FlagValue, Happening};
pub use consequences::Consequence;
pub use puzzles::solving_moves;

use crate::{Action, Command, Content, EntityKind, Event, Floor, Refusal, Rejection, Situation, State, sight};

type Ruling = Result<(), Refusal>;

/// One command being carried out.
struct Rules<'a> {
    content: &'a Content,
    state: &'a mut State,
    events: Vec<Event>,
}

/// In a trial the party sees nothing and writes no journal, neither of which any rule reads.
pub(crate) fn apply(
    content: &Content,
    state: &mut State,
    command: &Command,
    is_trial: bool,
) -> Result<Vec<Event>, Refusal> {
    // Most commands have one event, and the log keeps this list.
    let mut rules = Rules { content, state, events: Vec::with_capacity(1) };
    match command {
        Command::Begin => rules.begin()?,
        Command::Act(action) => rules.act(*action)?,
        Command::Apply { consequence, member } => consequence.carry_out(&mut rules, *member)?,
        Command::Place { level, at } => rules.place_party_on(level, *at)?,
        Command::Mark { trigger, remark } => {
            rules.state.fired.insert(trigger.clone());
            rules.events.push(Event::Fired { trigger: trigger.clone(), remark: remark.clone() });
        }
        Command::Note(note) => rules.events.push(Event::Noted(note.clone())),
        Command::Journal(_) if is_trial => {}
        Command::Journal(line) => {
            rules.state.journal.write(line.clone());
            rules.events.push(Event::Journal(line.clone()));
        }
        Command::Advance { quest, objective } => rules.advance(quest, *objective),
        Command::Restore(saved) => {
            require(saved.fits(content), Rejection::OtherGame)?;
            rules.state.clone_from(saved);
            rules.events.push(Event::Restored);
        }
    }
    if !is_trial
        && rules.events.iter().any(|event| {
            matches!(
                event,
                Event::Moved { .. }
                    | Event::Arrived { .. }
                    | Event::DoorChanged { .. }
                    | Event::EntityChanged { .. }
                    | Event::TerrainChanged { .. }
            )
        })
    {
        rules.look();
    }
    rules.close_puzzle_if_disturbed();
    Ok(rules.events)
}

/// Adds what the party sees from where it stands to what it has seen.
pub(crate) fn look_around(content: &Content, state: &mut State) {
    Rules { content, state, events: Vec::new() }.look();
}

fn require(holds: bool, otherwise: Rejection) -> Ruling {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

impl<'a> Rules<'a> {
    fn floor(&self) -> Result<&'a Floor, Rejection> {
        self.content.levels.get(&self.state.level).ok_or(Rejection::UnknownLocation)
    }

    fn facts(&self) -> Situation<'_> {
        Situation { content: self.content, state: self.state }
    }

    /// Runs a consequence's rule, for the member who is meant if that one lives.
    fn for_member(
        &mut self,
        member: Option<usize>,
        rule: impl FnOnce(&mut Self, Result<usize, Rejection>) -> Ruling,
    ) -> Ruling {
        let member = member.filter(|member| self.state.party.get(*member).is_some_and(|hero| hero.hp > 0));
        rule(self, member.ok_or(Rejection::NoLivingMember))
    }

    fn happened(&mut self, happening: Happening) {
        self.events.push(Event::Happened(happening));
    }

    fn look(&mut self) {
        let Some(floor) = self.floor().ok().filter(|floor| floor.dungeon.is_some()) else { return };
        let visible = sight::in_sight(self.content, floor, self.state);
        // Looking first keeps the level's state shared with snapshots when nothing is new.
        if !self.state.levels.get(&self.state.level).is_some_and(|level| level.seen.covers(&visible)) {
            self.state.here_mut().seen.add(&visible);
        }
    }

    fn act(&mut self, action: Action) -> Ruling {
        self.still_playing()?;
        let fighting = self.state.encounter.is_some();
        match action {
            Action::MovePiece(..) | Action::LeavePuzzle => {}
            _ if self.state.puzzle.is_some() => return Err(Rejection::PuzzleOpen.into()),
            Action::Attack | Action::Flee => require(fighting, Rejection::NoEncounter)?,
            Action::Wait => {}
            _ => require(!fighting, Rejection::EncounterInProgress)?,
        }
        let floor = self.floor()?;
        match action {
            Action::Move(dir) => self.walk(floor, dir)?,
            Action::Open(dir) => self.open(floor, dir)?,
            Action::Force(dir) => self.force(floor, dir)?,
            Action::Use => self.use_what_is_here(floor)?,
            // A puzzle has no timer, so these take no round.
            Action::MovePiece(from, to) => return self.move_piece(from, to),
            Action::LeavePuzzle => return self.leave_puzzle(),
            Action::Search => self.search(floor),
            Action::Attack => self.attack(),
            Action::Flee => self.flee(floor),
            Action::Wait => {
                self.events.push(Event::TimePassed { rounds: 1 });
                self.foes_strike();
            }
        }
        self.pass_time(1);
        Ok(())
    }

    fn use_what_is_here(&mut self, floor: &'a Floor) -> Ruling {
        let (id, entity) = self
            .facts()
            .usable()
            .map(|(id, _)| id)
            .and_then(|id| floor.entities().get_key_value(id))
            .ok_or(Rejection::NothingHere)?;
        require(!self.state.is_solved(id), Rejection::AlreadySolved)?;
        self.happened(Happening::EntityUsed { level: self.state.level.clone(), entity: id.clone() });
        match &entity.kind {
            EntityKind::Stairs(stairs) => self.take_stairs(floor, stairs)?,
            kind @ EntityKind::Puzzle { .. } => self.open_puzzle(id, kind),
            EntityKind::Lever { flag } => self.set_flag(flag, FlagValue::Bool(!self.state.is_on(flag))),
            _ => {}
        }
        Ok(())
    }

    fn set_flag(&mut self, key: &Id, value: FlagValue) {
        self.state.flags.insert(key.clone(), value.clone());
        self.happened(Happening::FlagSet { key: key.clone(), value });
    }

    fn pass_time(&mut self, rounds: u64) {
        let (from, now) = (self.state.round, self.state.round.saturating_add(rounds));
        self.state.round = now;
        for (member, hero) in self.state.party.iter_mut().enumerate() {
            let ended = hero.effects.extract_if(.., |_, until| *until <= now);
            self.events.extend(ended.map(|(kind, _)| Event::EffectEnded { kind, member }));
        }
        // Every action takes time, and saying so each time would bury the log.
        let passed = Happening::TimePassed { from, to: now };
        if self.content.awaits(&passed) {
            self.happened(passed);
        }
    }

    fn advance(&mut self, quest: &Id, objective: Option<usize>) {
        let done = self.state.quests.entry(quest.clone()).or_default();
        let Some(objective) = objective else { return self.events.push(Event::QuestBegan(quest.clone())) };
        done.insert(objective);
        self.events.push(Event::ObjectiveDone { quest: quest.clone(), objective });
        if self.content.quests.get(quest).is_some_and(|quest| quest.open(done).next().is_none()) {
            self.events.push(Event::QuestDone(quest.clone()));
        }
    }

    /// Gives an item to a member who is known to exist.
    fn give(&mut self, member: usize, item: &Id, quantity: u32) {
        let Some(hero) = self.state.party.get_mut(member) else { return };
        let effect = hero.take(item, quantity, self.content, self.state.round);
        self.happened(Happening::ItemAcquired { item: item.clone(), quantity, member });
        self.events.extend(effect.map(|kind| Event::EffectBegan { kind: kind.clone(), member }));
    }

    fn ask_gate(&self, gate: Option<&Condition>, refusal: Option<&Id>) -> Ruling {
        match gate {
            Some(gate) if !gate.holds(&self.facts()) => {
                Err(Refusal { rejection: Rejection::GateRefused, authored: refusal.cloned() })
            }
            _ => Ok(()),
        }
    }

    /// Takes a gate's toll, each unit from the first holder in marching order, and says its success text.
    fn pass_gate(&mut self, gate: Option<&Condition>, success: Option<&Id>) {
        for item in gate.map(|gate| gate.toll(&self.facts())).unwrap_or_default() {
            self.take_item(item, 1);
        }
        self.events.extend(success.cloned().map(Event::Said));
    }
}
