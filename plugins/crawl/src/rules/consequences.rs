//! Every consequence, one entry each: its fields, its sentence, the events that it can bring about, and its rule.

use barrow_engine::Id;
use barrow_engine::dice::Dice;
use barrow_engine::meta::{Bounds, Initial, Names, Prose, is_default};
use barrow_triggers::{Ending, FlagValue, Happening, Pattern};

use super::{Ruling, require};
use crate::catalog::one;
use crate::consequence::consequences;
use crate::{
    DoorState, EntityKind, Event, Member, MonsterKind, ROUNDS_PER_TURN, Rejection, Selector, Status, TURNS_PER_DAY,
    Upshot, Written,
};

consequences! {
    /// Writes a flag.
    SetFlag {
        /// The flag to write.
        #[reflect(@Names::Flag)]
        key: Id,
        /// Its new value.
        value: FlagValue,
    } => {
        says: format!("set {key} to {value}"),
        causes: [Upshot::Writes(key, Written::Value(value.clone()))],
        does: |rules, _| {
            rules.set_flag(key, value.clone());
            Ok(())
        },
    }

    /// Adds to a flag that holds a whole number. One that was never written counts as 0.
    AddToFlag {
        /// The flag to add to.
        #[reflect(@Names::Flag)]
        key: Id,
        /// How much to add; it may be negative.
        #[reflect(@Initial(1.0))]
        amount: i64,
    } => {
        says: format!("add {amount} to {key}"),
        causes: [Upshot::Writes(key, Written::Added(*amount))],
        does: |rules, _| {
            let FlagValue::Int(held) = rules.state.flags.get(key).unwrap_or(&FlagValue::Int(0)) else {
                return Err(Rejection::NotAnInteger.into());
            };
            rules.set_flag(key, FlagValue::Int(held.saturating_add(*amount)));
            Ok(())
        },
    }

    /// Opens, closes, locks or reveals a door, whatever its gate and lock. What is not given stays.
    SetDoorState {
        /// The level that has the door.
        #[reflect(@Names::Level)]
        level: Id,
        /// The door to change.
        #[reflect(@Names::Door)]
        door: Id,
        /// Whether it stands open.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[reflect(@Initial(1.0))]
        open: Option<bool>,
        /// Whether it is locked.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        locked: Option<bool>,
        /// Whether it must be forced.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        stuck: Option<bool>,
        /// Whether the party knows that it is there.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        discovered: Option<bool>,
    } => {
        says: {
            let verbs = [
                (open, "open", "close"),
                (locked, "lock", "unlock"),
                (stuck, "jam", "free"),
                (discovered, "reveal", "hide"),
            ];
            let verbs = verbs.map(|(state, yes, no)| state.map(|on| if on { yes } else { no }));
            let verbs = verbs.into_iter().flatten().collect::<Vec<_>>().join(" and ");
            format!("{} {door} in {level}", if verbs.is_empty() { "leave alone" } else { &verbs })
        },
        causes: (*open == Some(true))
            .then(|| Upshot::Event(Pattern::DoorOpened { level: level.clone(), door: door.clone() })),
        does: |rules, _| {
            let floor = rules.content.levels.get(level).ok_or(Rejection::UnknownLocation)?;
            let Some(EntityKind::Door(authored)) = floor.entities().get(door).map(|entity| &entity.kind) else {
                return Err(Rejection::NoDoor.into());
            };
            let was = rules.state.door(level, door, authored);
            let state = DoorState {
                open: open.unwrap_or(was.open),
                locked: locked.unwrap_or(was.locked),
                stuck: stuck.unwrap_or(was.stuck),
                discovered: discovered.unwrap_or(was.discovered),
            };
            rules.set_door(level, door, was, state);
            Ok(())
        },
    }

    /// Gives an item.
    GrantItem {
        /// Who gets it.
        #[serde(default)]
        to: Selector,
        /// The item to give.
        #[reflect(@Names::Item)]
        item: Id,
        /// How many.
        #[serde(default = "one")]
        #[reflect(@Bounds(1.0, u32::MAX as f64))]
        quantity: u32,
    } => {
        says: format!("give {quantity} {item} to {to}"),
        causes: [Upshot::Event(Pattern::ItemAcquired { item: item.clone() })],
        does: |rules, member| {
            let member = member?;
            require(rules.content.items.contains_key(item), Rejection::UnknownItem)?;
            rules.give(member, item, *quantity);
            Ok(())
        },
    }

    /// Gives coins.
    GrantCoins {
        /// Who gets them.
        #[serde(default)]
        to: Selector,
        /// How many.
        #[reflect(@Initial(10.0))]
        amount: u32,
    } => {
        says: format!("give {amount} coins to {to}"),
        does: |rules, member| {
            let member = member?;
            rules.state.party[member].coins = rules.state.party[member].coins.saturating_add((*amount).into());
            rules.events.push(Event::CoinsGained { amount: *amount, member });
            Ok(())
        },
    }

    /// Gives experience points.
    AwardXp {
        /// Who gets them.
        #[serde(default)]
        to: Selector,
        /// How many.
        #[reflect(@Initial(10.0))]
        amount: u32,
    } => {
        says: format!("award {amount} XP to {to}"),
        does: |rules, member| {
            rules.award_xp(member?, *amount);
            Ok(())
        },
    }

    /// Opens an encounter with monsters. Only in a dungeon, and not during another encounter.
    SpawnMonsters {
        /// The kind of monster.
        #[reflect(@Names::Monster)]
        monster: Id,
        /// How many: a number, or dice such as 1d4. At least one comes.
        #[serde(default)]
        count: Dice,
    } => {
        says: format!("spawn {count} {monster}"),
        causes: [Upshot::Begins(Some(monster))],
        does: |rules, _| {
            let kind = rules.may_spawn(rules.content.monsters.get(monster))?;
            let count = count.roll(&mut rules.state.rng);
            rules.open_encounter(rules.content.monster_name(monster), kind, count, Some(monster), None);
            Ok(())
        },
    }

    /// Opens an encounter with rival adventurers. Only in a dungeon, and not during another encounter.
    SpawnNpcParty {
        /// What the player calls each of them; "Adventurer" if empty.
        #[serde(default, skip_serializing_if = "is_default")]
        name: Id,
        /// How many: a number, or dice such as 1d4. At least one comes.
        #[serde(default)]
        count: Dice,
    } => {
        says: format!("spawn a rival party of {count}"),
        causes: [Upshot::Begins(None)],
        does: |rules, _| {
            let usual = Member::default();
            let kind = MonsterKind { hp: usual.hp, damage: usual.damage, ..MonsterKind::default() };
            let kind = rules.may_spawn(Some(kind))?;
            let count = count.roll(&mut rules.state.rng);
            rules.open_encounter(if name.is_empty() { &usual.name } else { name }, &kind, count, None, None);
            Ok(())
        },
    }

    /// Moves the party to an entity of any level. That enters the dungeon or town, but no area.
    PlaceParty {
        /// The level to go to.
        #[reflect(@Names::Level)]
        level: Id,
        /// The entity to stand on.
        #[reflect(@Names::Entity)]
        to: Id,
    } => {
        says: format!("move the party to {to} in {level}"),
        causes: [Upshot::Arrives(level)],
        does: |rules, _| rules.place_party(level, to),
    }

    /// Lets time pass, so that timed effects run out.
    AdvanceTime {
        /// Rounds; one action takes one.
        #[serde(default, skip_serializing_if = "is_default")]
        rounds: u32,
        /// Turns, of 60 rounds each.
        #[serde(default, skip_serializing_if = "is_default")]
        #[reflect(@Initial(1.0))]
        turns: u32,
        /// Days, of 144 turns each.
        #[serde(default, skip_serializing_if = "is_default")]
        days: u32,
    } => {
        says: format!("let {days} days, {turns} turns and {rounds} rounds pass"),
        causes: [Upshot::TimePasses],
        does: |rules, _| {
            let turns = u64::from(*turns) + u64::from(*days) * TURNS_PER_DAY;
            let rounds = u64::from(*rounds) + turns * ROUNDS_PER_TURN;
            rules.events.push(Event::TimePassed { rounds });
            rules.pass_time(rounds);
            Ok(())
        },
    }

    /// Takes an item from those who carry it, in marching order. Takes nothing unless there are enough.
    TakeItem {
        /// The item to take.
        #[reflect(@Names::Item)]
        item: Id,
        /// How many.
        #[serde(default = "one")]
        #[reflect(@Bounds(1.0, u32::MAX as f64))]
        quantity: u32,
    } => {
        says: format!("take {quantity} {item}"),
        does: |rules, _| {
            require(rules.content.items.contains_key(item), Rejection::UnknownItem)?;
            require(rules.state.count_of(item) >= (*quantity).into(), Rejection::NotCarried)?;
            rules.take_item(item, (*quantity).into());
            Ok(())
        },
    }

    /// Takes coins from the members, in marching order. Takes nothing unless there are enough.
    TakeCoins {
        /// How many.
        #[reflect(@Initial(10.0))]
        amount: u32,
    } => {
        says: format!("take {amount} coins"),
        does: |rules, _| {
            require(rules.state.coins() >= (*amount).into(), Rejection::NotEnoughCoins)?;
            rules.take_coins((*amount).into());
            Ok(())
        },
    }

    /// Takes hit points. If the last member falls, the game is lost.
    Hurt {
        /// Who is hurt.
        #[serde(default)]
        to: Selector,
        /// How many hit points: a number, or dice such as 1d4.
        #[serde(default)]
        amount: Dice,
    } => {
        says: format!("hurt {to} by {amount}"),
        causes: [Upshot::Ends(Ending::Lost), Upshot::Event(Pattern::MemberFell)],
        does: |rules, member| {
            rules.still_playing()?;
            let (member, amount) = (member?, amount.roll(&mut rules.state.rng));
            rules.events.push(Event::Hurt { amount, member });
            rules.wound(member, amount);
            Ok(())
        },
    }

    /// Gives the living hit points back, up to those that they began with.
    Heal {
        /// Who is healed.
        #[serde(default)]
        to: Selector,
        /// How many hit points: a number, or dice such as 1d4.
        #[serde(default)]
        amount: Dice,
    } => {
        says: format!("heal {to} by {amount}"),
        does: |rules, member| {
            let (member, amount) = (member?, amount.roll(&mut rules.state.rng));
            rules.heal(member, amount);
            Ok(())
        },
    }

    /// Starts a timed effect, or starts it anew.
    ApplyEffect {
        /// Who comes under it.
        #[serde(default)]
        to: Selector,
        /// Its name, as conditions ask for it.
        #[reflect(@Names::Effect)]
        kind: Id,
        /// How long it lasts. One action takes one round.
        #[reflect(@Initial(60.0), @Bounds(1.0, u32::MAX as f64))]
        rounds: u32,
    } => {
        says: format!("put {to} under {kind} for {rounds} rounds"),
        does: |rules, member| {
            let (member, until) = (member?, rules.state.round.saturating_add((*rounds).into()));
            rules.state.party[member].effects.insert(kind.clone(), until);
            rules.events.push(Event::EffectBegan { kind: kind.clone(), member });
            Ok(())
        },
    }

    /// Brings a hidden entity into play.
    ShowEntity {
        /// The level that has the entity.
        #[reflect(@Names::Level)]
        level: Id,
        /// The entity to show.
        #[reflect(@Names::Entity)]
        entity: Id,
    } => {
        says: format!("show {entity} in {level}"),
        does: |rules, _| rules.set_hidden(level, entity, false),
    }

    /// Takes an entity out of play: it is not seen, met or used, and it does not block.
    HideEntity {
        /// The level that has the entity.
        #[reflect(@Names::Level)]
        level: Id,
        /// The entity to hide.
        #[reflect(@Names::Entity)]
        entity: Id,
    } => {
        says: format!("hide {entity} in {level}"),
        does: |rules, _| rules.set_hidden(level, entity, true),
    }

    /// Changes the ground of an area, as when a wall opens or a bridge drops.
    SetTerrain {
        /// The level that has the area.
        #[reflect(@Names::Level)]
        level: Id,
        /// The area whose cells change.
        #[reflect(@Names::Area)]
        area: Id,
        /// The symbol of their new kind of terrain.
        terrain: char,
    } => {
        says: format!("turn {area} in {level} into '{terrain}'"),
        does: |rules, _| {
            let floor = rules.content.levels.get(level);
            require(floor.is_some_and(|floor| floor.areas.contains_key(area)), Rejection::UnknownLocation)?;
            require(rules.content.terrain_kinds().get(*terrain).is_some(), Rejection::UnknownTerrain)?;
            let changes = &mut rules.state.level_mut(level).terrain;
            changes.retain(|(changed, _)| changed != area);
            changes.push((area.clone(), *terrain));
            rules.events.push(Event::TerrainChanged { level: level.clone(), area: area.clone(), terrain: *terrain });
            Ok(())
        },
    }

    /// Shows the player a message, which the journal does not keep.
    ShowMessage {
        /// What the player reads.
        #[reflect(@Prose)]
        text: Id,
    } => {
        says: format!("say \"{text}\""),
        does: |rules, _| {
            rules.events.push(Event::Said(text.clone()));
            Ok(())
        },
    }

    /// Starts a timer, or starts it anew. What is to happen later goes in a trigger that waits for its end.
    StartTimer {
        /// Its name.
        #[reflect(@Names::Timer)]
        timer: Id,
        /// How long it runs, in seconds of play, whatever the party does.
        #[serde(default, skip_serializing_if = "is_default")]
        #[reflect(@Initial(3.0))]
        seconds: u32,
        /// Milliseconds besides.
        #[serde(default, skip_serializing_if = "is_default")]
        ms: u32,
    } => {
        says: format!("start the timer {timer} for {} s", f64::from(*seconds) + f64::from(*ms) / 1_000.0),
        causes: [Upshot::Event(Pattern::TimerEnded { timer: timer.clone() })],
        does: |rules, _| {
            rules.still_playing()?;
            rules.state.timers.insert(timer.clone());
            let millis = u64::from(*seconds) * 1_000 + u64::from(*ms);
            rules.events.push(Event::TimerStarted { timer: timer.clone(), millis });
            Ok(())
        },
    }

    /// Stops a timer, so that what waits for its end does not happen. It need not be running.
    CancelTimer {
        /// The timer to stop.
        #[reflect(@Names::Timer)]
        timer: Id,
    } => {
        says: format!("cancel the timer {timer}"),
        does: |rules, _| {
            let was_running = rules.state.timers.remove(timer);
            rules.events.extend(was_running.then(|| Event::TimerCancelled(timer.clone())));
            Ok(())
        },
    }

    /// Ends a running timer now, as if it had run out.
    EndTimer {
        /// The timer to end.
        #[reflect(@Names::Timer)]
        timer: Id,
    } => {
        says: format!("end the timer {timer}"),
        causes: [Upshot::Event(Pattern::TimerEnded { timer: timer.clone() })],
        does: |rules, _| {
            require(rules.state.timers.remove(timer), Rejection::TimerNotRunning)?;
            rules.happened(Happening::TimerEnded { timer: timer.clone() });
            Ok(())
        },
    }

    /// Shakes the camera. Nothing else changes.
    ShakeCamera {
        /// How far at first, in pixels of the art.
        #[reflect(@Initial(3.0), @Bounds(1.0, 64.0))]
        pixels: u32,
        /// For how many milliseconds.
        #[reflect(@Initial(500.0), @Bounds(1.0, 60_000.0))]
        ms: u32,
    } => {
        says: "shake the camera",
        does: |rules, _| {
            rules.events.push(Event::Shaken { pixels: *pixels, millis: *ms });
            Ok(())
        },
    }

    /// Calls off the encounter. The foes who still stand leave for good, and are not defeated.
    EndEncounter => {
        says: "end the encounter",
        causes: [Upshot::Ends(Ending::CalledOff)],
        does: |rules, _| {
            require(rules.state.encounter.is_some(), Rejection::NoEncounter)?;
            rules.end_encounter(Ending::CalledOff);
            Ok(())
        },
    }

    /// Fells every foe, so that the encounter is won.
    WinEncounter => {
        says: "win the encounter",
        causes: [Upshot::Ends(Ending::Won)],
        does: |rules, _| {
            let encounter = rules.state.encounter.as_mut().ok_or(Rejection::NoEncounter)?;
            encounter.foes.iter_mut().for_each(|foe| foe.hp = 0);
            rules.end_encounter(Ending::Won);
            Ok(())
        },
    }

    /// Makes the party flee from the encounter, without the foes' parting blows.
    FleeEncounter => {
        says: "flee from the encounter",
        causes: [Upshot::Ends(Ending::Fled)],
        does: |rules, _| {
            rules.still_playing()?;
            require(rules.state.encounter.is_some(), Rejection::NoEncounter)?;
            rules.fall_back(rules.floor()?);
            Ok(())
        },
    }

    /// Wins the game.
    Win => {
        says: "win the game",
        causes: [Upshot::Ends(Ending::CalledOff)],
        does: |rules, _| {
            rules.still_playing()?;
            rules.end_encounter(Ending::CalledOff);
            rules.win();
            Ok(())
        },
    }

    /// Loses the game.
    Lose => {
        says: "lose the game",
        causes: [Upshot::Ends(Ending::Lost)],
        does: |rules, _| {
            rules.still_playing()?;
            rules.lose();
            Ok(())
        },
    }
}

impl super::Rules<'_> {
    fn set_hidden(&mut self, level: &Id, id: &Id, hidden: bool) -> Ruling {
        let entity = self.content.levels.get(level).and_then(|floor| floor.entities().get(id));
        let began_hidden = entity.ok_or(Rejection::UnknownLocation)?.hidden;
        let toggled = &mut self.state.level_mut(level).toggled;
        _ = if hidden == began_hidden { toggled.remove(id) } else { toggled.insert(id.clone()) };
        self.events.push(Event::EntityChanged { level: level.clone(), entity: id.clone(), hidden });
        Ok(())
    }

    pub(super) fn still_playing(&self) -> Ruling {
        require(self.state.status == Status::Playing, Rejection::GameOver)
    }

    fn may_spawn<K>(&self, kind: Option<K>) -> Result<K, crate::Refusal> {
        self.still_playing()?;
        let kind = kind.ok_or(Rejection::UnknownMonster)?;
        require(self.state.encounter.is_none(), Rejection::EncounterInProgress)?;
        require(self.floor()?.dungeon.is_some(), Rejection::NotInDungeon)?;
        Ok(kind)
    }
}
