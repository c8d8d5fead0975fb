//! What each pattern, condition, consequence and entity can touch. Each `match` ends in an arm for the kinds that are
//! not listed, which says that nothing is known of them.

use barrow_crawl::{Consequence, Content, Entity, EntityKind};
use barrow_engine::Id;
use barrow_triggers::{Condition, Pattern};

/// A part of the game's state, or an event. Where there are two ids, the first is a level's.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Thing {
    /// Where the party is, and whether the game goes on.
    Play,
    Flag(Id),
    Item(Id),
    Coins,
    Effect(Id),
    Health,
    Clock,
    /// Whether a timer runs, and its end.
    Timer(Id),
    Door(Id, Id),
    /// An entity as a whole, and whether it is gone.
    Entity(Id, Id),
    Shown(Id, Id),
    Used(Id, Id),
    Solved(Id, Id),
    Enters(Id, Id),
    Leaves(Id, Id),
    Within(Id, Id),
    Terrain(Id, Id),
    Arrival(Id),
    /// The start of a fight with a kind of monster. Every fight also has the one with none.
    Begins(Option<Id>),
    Ends(Option<Id>),
    Defeat(Id),
    /// Whichever encounter is open.
    Encounter,
    Fired(Id),
    Quest(Id),
}

impl Thing {
    /// The level that it lies on, if it lies on one.
    pub fn level(&self) -> Option<&Id> {
        use Thing::{Door, Enters, Entity, Leaves, Shown, Solved, Terrain, Used, Within};
        match self {
            Door(on, _) | Entity(on, _) | Shown(on, _) | Used(on, _) | Solved(on, _) => Some(on),
            Enters(on, _) | Leaves(on, _) | Within(on, _) | Terrain(on, _) => Some(on),
            _ => None,
        }
    }
}

/// All that a consequence or an entity can do.
#[derive(Clone, Debug, Default)]
pub struct Touch {
    pub reads: Vec<Thing>,
    /// What it can change or bring about, now or later.
    pub writes: Vec<Thing>,
    /// The events that it can emit at once.
    pub emits: Vec<Thing>,
    /// It can shut a way that was open.
    pub closes: bool,
    /// It can open an encounter.
    pub fights: bool,
    /// It can take the party elsewhere.
    pub carries: bool,
    /// Why its effect cannot be followed, if it cannot.
    pub doubt: Option<String>,
}

impl Touch {
    fn writing(things: impl IntoIterator<Item = Thing>) -> Self {
        Self { writes: things.into_iter().collect(), ..Self::default() }
    }

    fn emitting(thing: Thing) -> Self {
        Self { emits: vec![thing.clone()], ..Self::writing([thing]) }
    }

    fn for_members(self) -> Self {
        Self { reads: vec![Thing::Health], ..self }
    }

    fn unknown(what: String) -> Self {
        Self { doubt: Some(format!("the search does not model {what}")), ..Self::writing([Thing::Play]) }
    }

    fn giving(item: &Id, content: &Content) -> Self {
        let mut touch = Self::emitting(Thing::Item(item.clone())).for_members();
        let effect = content.items.get(item).and_then(|kind| kind.effect.as_ref());
        touch.writes.extend(effect.map(|effect| Thing::Effect(effect.kind.clone())));
        touch
    }

    fn fight(monster: Option<&Id>) -> Self {
        let kinds = || [None].into_iter().chain(monster.cloned().map(Some));
        let later = kinds().map(Thing::Ends).chain(monster.cloned().map(Thing::Defeat));
        let emits: Vec<_> = kinds().map(Thing::Begins).collect();
        Self { writes: emits.iter().cloned().chain(later).collect(), emits, fights: true, ..Self::default() }
    }

    pub fn of_consequence(consequence: &Consequence, content: &Content) -> Self {
        use Consequence as C;
        match consequence {
            C::SetFlag { key, value: _ } | C::AddToFlag { key, amount: _ } => Self::emitting(Thing::Flag(key.clone())),
            C::SetDoorState { level, door, open, locked: _, stuck: _, discovered: _ } => {
                let door = Thing::Door(level.clone(), door.clone());
                let touch = if *open == Some(true) { Self::emitting(door) } else { Self::writing([door]) };
                Self { closes: *open == Some(false), ..touch }
            }
            C::GrantItem { to: _, item, quantity: _ } => Self::giving(item, content),
            C::TakeItem { item, quantity: _ } => Self::writing([Thing::Item(item.clone())]),
            C::GrantCoins { to: _, amount: _ } | C::TakeCoins { amount: _ } => {
                Self::writing([Thing::Coins]).for_members()
            }
            C::SpawnMonsters { monster, count: _ } => Self::fight(Some(monster)),
            C::SpawnNpcParty { name: _, count: _ } => Self::fight(None),
            C::EndEncounter | C::WinEncounter => Self::emitting(Thing::Encounter),
            C::PlaceParty { level, to: _ } => {
                Self { emits: vec![Thing::Arrival(level.clone())], carries: true, ..Self::writing([Thing::Play]) }
            }
            C::AdvanceTime { rounds: _, turns: _, days: _ } => Self::emitting(Thing::Clock),
            C::Hurt { to: _, amount } | C::Heal { to: _, amount } => {
                let hurts = matches!(consequence, C::Hurt { .. });
                Self {
                    emits: if hurts { vec![Thing::Health, Thing::Encounter] } else { Vec::new() },
                    doubt: (amount.least() < amount.most()).then(|| "who lives depends on the dice".to_owned()),
                    ..Self::writing([Thing::Health])
                }
            }
            C::ApplyEffect { to: _, kind, rounds: _ } => Self::writing([Thing::Effect(kind.clone())]).for_members(),
            C::ShowEntity { level, entity } | C::HideEntity { level, entity } => Self {
                closes: matches!(consequence, C::ShowEntity { .. }),
                ..Self::writing([Thing::Shown(level.clone(), entity.clone())])
            },
            C::SetTerrain { level, area, terrain } => Self {
                closes: !content.terrain_kinds().walkable(Some(*terrain)),
                ..Self::writing([Thing::Terrain(level.clone(), area.clone())])
            },
            C::Win | C::Lose => Self { emits: vec![Thing::Encounter], ..Self::writing([Thing::Play]) },
            C::StartTimer { timer, seconds: _, ms: _ } => {
                Self { doubt: Some(timer_doubt(timer)), ..Self::writing([Thing::Timer(timer.clone())]) }
            }
            C::CancelTimer { timer } => Self::writing([Thing::Timer(timer.clone())]),
            C::EndTimer { timer } => Self::emitting(Thing::Timer(timer.clone())),
            C::AwardXp { to: _, amount: _ } | C::ShowMessage { text: _ } | C::ShakeCamera { pixels: _, ms: _ } => {
                Self::default()
            }
            other => Self::unknown(format!("the consequence {}", other.kind())),
        }
    }

    /// Leaves out what is true of every entity: that it can be hidden, and that it can be used.
    #[allow(unreachable_patterns, reason = "a kind that is added later must fall on the safe side")]
    pub fn of_entity(level: &Id, id: &Id, entity: &Entity, content: &Content) -> Self {
        let mut touch = match &entity.kind {
            EntityKind::Marker | EntityKind::Start | EntityKind::Custom { of: _, fields: _ } => Self::default(),
            EntityKind::Goal => Self::writing([Thing::Play]),
            // It blocks nothing, and reaches the rules only through plates.
            EntityKind::Prop(_) => Self::default(),
            EntityKind::Plate { flag, stays_down: _ } => Self {
                doubt: Some(format!("the search does not model the pressure plate {id} in {level}")),
                ..Self::emitting(Thing::Flag(flag.clone()))
            },
            EntityKind::Door(_) => Self::emitting(Thing::Door(level.clone(), id.clone())),
            EntityKind::Lever { flag } => Self::emitting(Thing::Flag(flag.clone())),
            EntityKind::Puzzle { puzzle: _, flag, board: _ } => {
                let things = [Thing::Flag(flag.clone()), Thing::Solved(level.clone(), id.clone())];
                Self { emits: things.to_vec(), ..Self::writing(things) }
            }
            EntityKind::Stairs(stairs) => {
                Self { emits: vec![Thing::Arrival(stairs.level.clone())], ..Self::writing([Thing::Play]) }
            }
            EntityKind::Item { item, quantity: _ } => Self::giving(item, content),
            EntityKind::Monsters { monster, count: _, guards: _ } => Self::fight(Some(monster)),
            _ => Self::unknown(format!("the kind of the entity {id} in {level}")),
        };
        if let Some(gate) = entity.kind.gate() {
            if !read_by(gate, &mut touch.reads) {
                touch.doubt = Some(format!("the search does not model the gate of {id} in {level}"));
            }
            each_leaf(gate, &mut |leaf| {
                if let Condition::HasItem { item, consumes: true } = leaf {
                    touch.writes.push(Thing::Item(item.clone()));
                }
            });
        }
        touch
    }
}

pub fn timer_doubt(timer: &Id) -> String {
    format!("the search does not model when the timer {timer} runs out")
}

/// Calls `visit` with each condition that has no parts, or whose way of joining them is not known.
pub fn each_leaf<'a>(condition: &'a Condition, visit: &mut impl FnMut(&'a Condition)) {
    match condition {
        Condition::Not(_) | Condition::All(_) | Condition::Any(_) => {
            condition.parts().iter().for_each(|part| each_leaf(part, visit));
        }
        leaf => visit(leaf),
    }
}

/// Adds what a condition reads, and returns whether that is known.
pub fn read_by(condition: &Condition, reads: &mut Vec<Thing>) -> bool {
    let mut is_known = true;
    each_leaf(condition, &mut |leaf| match leaf {
        Condition::HasItem { item, consumes: _ } => reads.push(Thing::Item(item.clone())),
        Condition::FlagEquals { key, value: _ } | Condition::FlagAtLeast { key, value: _ } => {
            reads.push(Thing::Flag(key.clone()));
        }
        Condition::EffectActive { kind } => reads.extend([Thing::Effect(kind.clone()), Thing::Clock]),
        Condition::DoorIs { level, door, state: _ } => reads.push(Thing::Door(level.clone(), door.clone())),
        Condition::CoinsAtLeast { amount: _ } => reads.push(Thing::Coins),
        Condition::TimerRunning { timer } => reads.push(Thing::Timer(timer.clone())),
        Condition::OnLevel { level: _ } => {}
        Condition::InArea { level, area } => reads.push(Thing::Within(level.clone(), area.clone())),
        _ => is_known = false,
    });
    is_known
}

/// The events that a pattern can match, if that is known.
#[allow(unreachable_patterns, reason = "a kind that is added later must fall on the safe side")]
pub fn listened(pattern: &Pattern, content: &Content) -> Option<Vec<Thing>> {
    let arrivals = |dungeon: Option<&Id>| {
        let levels = content.levels.iter().filter(|(_, floor)| floor.dungeon.as_ref() == dungeon);
        levels.map(|(level, _)| Thing::Arrival(level.clone())).collect()
    };
    Some(match pattern {
        Pattern::FlagSet { key, value: _ } => vec![Thing::Flag(key.clone())],
        Pattern::AreaEntered { level, area } => vec![Thing::Enters(level.clone(), area.clone())],
        Pattern::AreaLeft { level, area } => vec![Thing::Leaves(level.clone(), area.clone())],
        Pattern::LevelEntered { level } => vec![Thing::Arrival(level.clone())],
        Pattern::DungeonEntered { dungeon } => arrivals(Some(dungeon)),
        Pattern::TownEntered => arrivals(None),
        Pattern::ItemAcquired { item } => vec![Thing::Item(item.clone())],
        Pattern::MonsterDefeated { monster } => vec![Thing::Defeat(monster.clone()), Thing::Encounter],
        Pattern::EntityUsed { level, entity } => vec![Thing::Used(level.clone(), entity.clone())],
        Pattern::PuzzleSolved { level, entity } => vec![Thing::Solved(level.clone(), entity.clone())],
        Pattern::DoorOpened { level, door } => vec![Thing::Door(level.clone(), door.clone())],
        Pattern::EncounterBegan { monster } => vec![Thing::Begins(monster.clone())],
        Pattern::EncounterEnded { monster, ending: _ } => vec![Thing::Ends(monster.clone()), Thing::Encounter],
        Pattern::TimerEnded { timer } => vec![Thing::Timer(timer.clone())],
        Pattern::MemberFell => vec![Thing::Health],
        Pattern::TimePassed { rounds: _ } => vec![Thing::Clock],
        _ => return None,
    })
}
