//! The built-in game: a top-down dungeon crawl on square cells.
//!
//! A [`Game`] is immutable [`Content`] and one plain [`State`], which changes only through commands.
//! A [`Command`] is either refused, with a code and no change at all, or accepted, logged, and
//! answered with [`Event`]s, which [`Listener`]s hear.

mod catalog;
mod command;
mod consequence;
mod content;
mod custom;
mod entity;
mod event;
mod facts;
mod game;
mod loose;
mod quests;
mod refit;
mod rules;
mod save;
mod sight;
mod state;
mod table;
mod tell;
mod upshot;
mod view;

pub use catalog::{Carried, Effect, ItemKind, Member, MonsterKind, TerrainKind, TerrainKinds};
pub use command::{Action, Command, Refusal, Rejection, Source};
pub use consequence::{Interpreter, ROUNDS_PER_TURN, Selector, TURNS_PER_DAY, Trigger};
pub use content::{Content, Floor};
pub use custom::{EntityType, FieldKind, FieldValue};
pub use entity::{Area, Areas, Door, Entities, Entity, EntityKind, Stairs};
pub use event::Event;
pub use facts::Situation;
pub use game::{Cause, Entry, Game};
pub use loose::Prop;
pub use quests::QuestView;
pub use refit::{Renamed, Renames, Used};
pub use rules::{Consequence, solving_moves};
pub use sight::{SIGHT, Seen};
pub use state::{DoorState, Encounter, Foe, Hero, Journal, LevelState, State, Status};
pub use table::{Listener, Table, Triggers};
pub use upshot::{Upshot, Written};
pub use view::{HeroView, PlayerView, Thing};
