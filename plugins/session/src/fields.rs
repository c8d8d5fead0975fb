//! The state of a game as named fields in words, for looking at it and for comparing two.

use std::collections::BTreeSet;

use barrow_crawl::{Content, Entity, EntityKind, Game, State, Status};
use barrow_engine::meta::Names;
use barrow_engine::wording::counted;
use barrow_engine::{Id, hash};
use barrow_project::Name;
use serde::Serialize;

use crate::{Performance, Session, Who};

/// One value of the state. They sort in the order in which they are shown.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Field {
    /// Whether the game goes on.
    Status,
    /// The party's level.
    Level,
    /// The party's cell.
    Cell,
    /// The way that it faces.
    Facing,
    /// The rounds that have passed.
    Round,
    /// The fight under way.
    Fight,
    /// The open puzzle.
    Puzzle,
    /// The journal's last line.
    Journal,
    /// The state of the random generator.
    Dice,
    /// A flag.
    Flag(Id),
    /// Something of a member, by place in the marching order.
    Member(usize, Trait),
    /// The time that a timer has left.
    Timer(Id),
    /// A quest.
    Quest(Id),
    /// A door, by level and id.
    Door(Id, Id),
    /// Any other entity, by level and id.
    Entity(Id, Id),
    /// The state of an animator.
    Animator(Who),
    /// Whether a trigger has fired.
    Trigger(Id),
    /// The changed terrain of an area, by level and id.
    Terrain(Id, Id),
    /// How much of a level has been seen.
    Seen(Id),
}

/// What a member has.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Trait {
    /// Hit points.
    Hp,
    /// Experience.
    Xp,
    /// Coins.
    Coins,
    /// Some of an item.
    Item(Id),
    /// A timed effect.
    Effect(Id),
}

fn door_in_words(state: &State, level: &Id, id: &Id, entity: &Entity) -> Option<String> {
    let EntityKind::Door(door) = &entity.kind else { return None };
    let hidden = if state.is_hidden(level, id, entity) { ", hidden" } else { "" };
    Some(format!("{}{hidden}", state.door(level, id, door)))
}

fn entity_in_words(state: &State, level: &Id, id: &Id, entity: &Entity) -> String {
    let (changes, at) = (state.levels.get(level), entity.at);
    let is_gone = changes.is_some_and(|changes| changes.gone.contains(id));
    let how = match &entity.kind {
        EntityKind::Item { .. } if is_gone => return "picked up".into(),
        _ if is_gone => return "beaten".into(),
        _ if state.is_hidden(level, id, entity) => "hidden".into(),
        EntityKind::Lever { flag } | EntityKind::Plate { flag, .. } if state.is_on(flag) => "on".into(),
        EntityKind::Lever { .. } | EntityKind::Plate { .. } => "off".into(),
        EntityKind::Puzzle { .. } => match changes.and_then(|changes| changes.puzzles.get(id)) {
            Some(play) if play.is_won() => "solved".into(),
            Some(play) => format!("{} made", counted(play.moves() as usize, "move")),
            None => "untried".into(),
        },
        _ => match changes.and_then(|changes| changes.survivors.get(id)) {
            Some(left) => format!("{left} left"),
            None => return format!("at {at}"),
        },
    };
    format!("{how}, at {at}")
}

impl Field {
    /// The field of an entity.
    pub fn of_entity(level: &Id, id: &Id, entity: &Entity) -> Self {
        let make = if matches!(entity.kind, EntityKind::Door(_)) { Self::Door } else { Self::Entity };
        make(level.clone(), id.clone())
    }

    /// Those that a session has, with the entities of the levels that `has_level` picks.
    pub fn all(session: &Session, has_level: impl Fn(&Id) -> bool) -> BTreeSet<Self> {
        use Field::*;
        let (state, content) = (session.game().state(), session.game().content());
        let mut all = vec![Status, Level, Cell, Facing, Round, Fight, Journal, Dice];
        all.extend(state.puzzle.is_some().then_some(Puzzle));
        for (member, hero) in state.party.iter().enumerate() {
            let (items, effects) = (hero.items.keys().cloned(), hero.effects.keys().cloned());
            let traits = [Trait::Hp, Trait::Xp, Trait::Coins].into_iter();
            all.extend(
                traits.chain(items.map(Trait::Item)).chain(effects.map(Trait::Effect)).map(|it| Member(member, it)),
            );
        }
        all.extend(state.flags.keys().cloned().map(Flag));
        all.extend(content.quests.keys().cloned().map(Quest));
        all.extend(Self::moving(session));
        all.extend(state.fired.iter().cloned().map(Trigger));
        for (level, floor) in content.levels.iter().filter(|(level, _)| has_level(level)) {
            all.extend(floor.entities().iter().map(|(id, entity)| Self::of_entity(level, id, entity)));
            let changed = state.levels.get(level).into_iter().flat_map(|changes| &changes.terrain);
            all.extend(changed.map(|(area, _)| Terrain(level.clone(), area.clone())));
            all.extend(floor.dungeon.is_some().then(|| Seen(level.clone())));
        }
        all.into_iter().collect()
    }

    /// Those that can come and go between the moments at which the rules run.
    pub fn moving(session: &Session) -> impl Iterator<Item = Self> {
        let timers = session.game().state().timers.iter().cloned().map(Self::Timer);
        session.performers().map(|(who, _)| Self::Animator(who)).chain(timers)
    }

    /// The heading that it stands under.
    pub fn group(&self, content: &Content) -> String {
        match self {
            Self::Member(member, _) => content.member_name(*member).to_owned(),
            Self::Flag(_) => "Flags".into(),
            Self::Timer(_) => "Timers".into(),
            Self::Quest(_) => "Quests".into(),
            Self::Door(level, _) => format!("Doors in {level}"),
            Self::Entity(level, _) => format!("Entities in {level}"),
            Self::Animator(_) => "Animators".into(),
            Self::Trigger(_) => "Triggers".into(),
            Self::Terrain(..) | Self::Seen(_) => "Maps".into(),
            _ => "Game".into(),
        }
    }

    /// Its name under that heading.
    pub fn name(&self, content: &Content) -> String {
        match self {
            Self::Status => "Status",
            Self::Level => "Level",
            Self::Cell => "Cell",
            Self::Facing => "Facing",
            Self::Round => "Round",
            Self::Fight => "Fight",
            Self::Puzzle => "Open puzzle",
            Self::Journal => "Journal",
            Self::Dice => "Dice",
            Self::Member(_, Trait::Hp) => "HP",
            Self::Member(_, Trait::Xp) => "XP",
            Self::Member(_, Trait::Coins) => "Coins",
            Self::Member(_, Trait::Item(item)) => content.item_name(item),
            Self::Quest(quest) => content.quest_name(quest),
            Self::Member(_, Trait::Effect(id)) | Self::Flag(id) | Self::Timer(id) | Self::Trigger(id) => id,
            Self::Door(_, id) | Self::Entity(_, id) => id,
            Self::Animator(who) => return who.to_string(),
            Self::Terrain(level, area) => return format!("{area} in {level}"),
            Self::Seen(level) => return format!("Seen of {level}"),
        }
        .to_owned()
    }

    /// Its name where it stands alone.
    pub fn title(&self, content: &Content) -> String {
        let name = self.name(content);
        match self {
            Self::Member(..) => format!("{}: {name}", self.group(content)),
            Self::Flag(_) => format!("Flag {name}"),
            Self::Animator(_) => format!("Animator of {name}"),
            Self::Timer(_) => format!("Timer {name}"),
            Self::Quest(_) => format!("Quest {name}"),
            Self::Trigger(_) => format!("Trigger {name}"),
            Self::Door(level, _) => format!("Door {name} in {level}"),
            Self::Entity(level, _) => format!("Entity {name} in {level}"),
            _ => name,
        }
    }

    /// The thing in the project that it is about, if that has a name.
    pub fn subject(&self) -> Option<Name> {
        Some(match self {
            Self::Member(_, Trait::Item(item)) => Name::new(Names::Item, None, item.clone()),
            Self::Flag(key) => Name::new(Names::Flag, None, key.clone()),
            Self::Timer(id) => Name::new(Names::Timer, None, id.clone()),
            Self::Trigger(id) => Name::new(Names::Trigger, None, id.clone()),
            Self::Door(level, id) | Self::Entity(level, id) => Name::new(Names::Entity, Some(level), id.clone()),
            Self::Terrain(level, area) => Name::new(Names::Area, Some(level), area.clone()),
            _ => return None,
        })
    }

    /// Its value in words.
    pub fn read(&self, session: &Session) -> String {
        let own = match self {
            Self::Facing => Some(session.facing().to_string()),
            Self::Animator(who) => session.performance(who).map(|Performance { animator, .. }| match animator.fade() {
                Some(fade) => format!("{}, {:.0}% faded in", animator.state(), fade.progress() * 100.0),
                None => animator.state().to_string(),
            }),
            Self::Timer(id) => (session.timers().find(|(timer, _)| timer == id))
                .map(|(_, left)| format!("{:.2} s left", left as f64 / 1_000.0)),
            Self::Entity(level, id) if let Some(cell) = session.moved_prop(level, id) => {
                Some(format!("moved to {cell}"))
            }
            _ => self.in_game(session.game()),
        };
        own.unwrap_or_else(|| self.nothing().to_owned())
    }

    fn nothing(&self) -> &'static str {
        match self {
            Self::Flag(_) => "no value",
            Self::Trigger(_) => "not fired",
            Self::Timer(_) => "not running",
            Self::Quest(_) => "not begun",
            Self::Terrain(..) => "as painted",
            Self::Door(..) | Self::Entity(..) => "not there",
            _ => "none",
        }
    }

    /// Its value, if the rules hold it and it has one.
    pub(crate) fn in_game(&self, game: &Game) -> Option<String> {
        let (state, content) = (game.state(), game.content());
        let entity = |level, id| content.levels.get::<Id>(level)?.entities().get::<Id>(id);
        Some(match self {
            Self::Status => match state.status {
                Status::Playing => "playing".into(),
                Status::Victory => "victory".into(),
                Status::Defeat => "defeat".into(),
            },
            Self::Level => state.level.to_string(),
            Self::Cell => state.at.to_string(),
            Self::Facing | Self::Animator(_) => return None,
            Self::Timer(id) => state.timers.contains(id).then(|| "running".to_owned())?,
            Self::Round => state.round.to_string(),
            Self::Fight => {
                let fight = state.encounter.as_ref()?;
                let left: Vec<_> = fight.foes.iter().take(20).map(|foe| foe.hp.to_string()).collect();
                format!("{}: {} HP", fight.name, left.join(", "))
            }
            Self::Puzzle => state.puzzle.as_ref()?.to_string(),
            Self::Journal => {
                let lines = state.journal.lines();
                format!("{}. {}", lines.len(), lines.iter().next_back()?)
            }
            Self::Dice => format!("state {:05}", hash::of(&state.rng) % 100_000),
            Self::Member(member, what) => {
                let hero = state.party.get(*member)?;
                match what {
                    Trait::Hp => format!("{} of {}", hero.hp, content.party.get(*member)?.hp),
                    Trait::Xp => hero.xp.to_string(),
                    Trait::Coins => hero.coins.to_string(),
                    Trait::Item(item) => hero.items.get(item)?.to_string(),
                    Trait::Effect(kind) => format!("until round {}", hero.effects.get(kind)?),
                }
            }
            Self::Flag(key) => state.flags.get(key)?.to_string(),
            Self::Quest(id) => {
                format!("{} of {} done", state.quests.get(id)?.len(), content.quests.get(id)?.objectives.len())
            }
            Self::Door(level, id) => door_in_words(state, level, id, entity(level, id)?)?,
            Self::Entity(level, id) => entity_in_words(state, level, id, entity(level, id)?),
            Self::Trigger(id) => state.fired.contains(id).then_some("fired")?.into(),
            Self::Terrain(level, area) => {
                let (_, symbol) = state.levels.get(level)?.terrain.iter().find(|(changed, _)| changed == area)?;
                content.terrain_kinds().get(*symbol).map_or(symbol.to_string(), |kind| kind.name.to_string())
            }
            Self::Seen(level) => counted(state.levels.get(level)?.seen.count(), "cell"),
        })
    }
}

/// A field that two games do not agree on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Difference {
    /// The field.
    #[serde(skip)]
    pub field: Field,
    /// Its title.
    #[serde(rename = "field")]
    pub title: String,
    /// Its value in the first game.
    pub was: String,
    /// Its value in the second.
    pub now: String,
}

/// Every field in which two games differ.
pub fn differences(first: &Session, second: &Session) -> Vec<Difference> {
    let (a, b) = (first.game(), second.game());
    let may_differ = |level: &Id| {
        let [was, is] = [a, b].map(|game| game.content().levels.get(level).map(|floor| floor.entities()));
        was != is || a.state().levels.get(level) != b.state().levels.get(level) || *level == b.state().level
    };
    let mut fields = Field::all(first, may_differ);
    fields.append(&mut Field::all(second, may_differ));
    let difference = |field: Field| {
        let (was, now) = (field.read(first), field.read(second));
        (was != now).then(|| Difference { title: field.title(b.content()), field, was, now })
    };
    fields.into_iter().filter_map(difference).collect()
}
