//! What each command does. Every rule asks all its questions before it changes anything, so a
//! refusal costs nothing.

mod consequences;
mod doors;
mod fight;
mod travel;

use barrow_engine::Id;
use barrow_triggers::{Condition, FlagValue, Happening};

use crate::{
    Action, Command, Content, Entity, EntityKind, Event, Floor, Refusal, Rejection, Situation, State, Status, sight,
};

type Ruling = Result<(), Refusal>;

/// One command being carried out.
struct Rules<'a> {
    content: &'a Content,
    state: &'a mut State,
    events: Vec<Event>,
}

pub(crate) fn apply(content: &Content, state: &mut State, command: &Command) -> Result<Vec<Event>, Refusal> {
    let mut rules = Rules { content, state, events: Vec::new() };
    match command {
        Command::Begin => rules.begin()?,
        Command::Act(action) => rules.act(*action)?,
        Command::Apply { consequence, member } => rules.consequence(consequence, *member)?,
        Command::Mark { trigger, remark } => {
            rules.state.fired.insert(trigger.clone());
            rules.events.push(Event::Fired { trigger: trigger.clone(), remark: remark.clone() });
        }
        Command::Note(note) => rules.events.push(Event::Noted(note.clone())),
        Command::Journal(line) => {
            rules.state.journal.write(line.clone());
            rules.events.push(Event::Journal(line.clone()));
        }
    }
    if rules
        .events
        .iter()
        .any(|event| matches!(event, Event::Moved { .. } | Event::Arrived { .. } | Event::DoorChanged { .. }))
    {
        rules.look();
    }
    Ok(rules.events)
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
        require(self.state.status == Status::Playing, Rejection::GameOver)?;
        let fighting = self.state.encounter.is_some();
        match action {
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
        match floor.on(self.state.at).find(|(_, entity)| entity.kind.is_usable()) {
            Some((_, Entity { kind: EntityKind::Stairs(stairs), .. })) => self.take_stairs(floor, stairs),
            Some((_, Entity { kind: EntityKind::Lever { flag }, .. })) => {
                let is_on = self.state.flags.get(flag) == Some(&FlagValue::Bool(true));
                self.set_flag(flag, FlagValue::Bool(!is_on));
                Ok(())
            }
            _ => Err(Rejection::NothingHere.into()),
        }
    }

    fn set_flag(&mut self, key: &Id, value: FlagValue) {
        self.state.flags.insert(key.clone(), value.clone());
        self.happened(Happening::FlagSet { key: key.clone(), value });
    }

    fn pass_time(&mut self, rounds: u64) {
        self.state.round = self.state.round.saturating_add(rounds);
        let now = self.state.round;
        for (member, hero) in self.state.party.iter_mut().enumerate() {
            let ended = hero.effects.extract_if(.., |_, until| *until <= now);
            self.events.extend(ended.map(|(kind, _)| Event::EffectEnded { kind, member }));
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
            let holder = self.state.party.iter_mut().enumerate().find(|(_, hero)| hero.items.contains_key(item));
            if let Some((member, hero)) = holder {
                let left = hero.items.remove(item).filter(|held| *held > 1);
                hero.items.extend(left.map(|held| (item.clone(), held - 1)));
                self.events.push(Event::ItemSpent { item: item.clone(), member });
            }
        }
        self.events.extend(success.cloned().map(Event::Said));
    }
}
