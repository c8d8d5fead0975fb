//! All the documents of a project.
//!
//! A [`Folder`] reads them from disk into a [`Project`], which is one plain value that is cheap to
//! copy, and saves what has changed. [`compile`] checks a project and makes playable content of it.

mod add_picture;
mod animation;
mod art;
mod art_folder;
pub mod attic;
mod check;
mod compile;
mod controls;
mod difference;
mod docs;
mod document;
pub mod editing;
mod fields;
mod fix;
mod folder;
pub mod graph;
pub mod hand;
mod ids;
pub mod kept;
mod kept_names;
mod looks;
mod names;
mod new_level;
mod play_from;
mod play_seed;
mod prefabs;
mod project;
mod recipes;
mod rename;
mod roles;
mod shot;
mod sources;
mod stamped;
pub mod survey;
mod templates;
mod tiling;
pub mod wiring;

pub use add_picture::{add_picture, path_in_art, safe_name, store_picture};
pub use animation::starting_graphs;
pub use art::{Pictures, first_sprite, still_quad};
pub use art_folder::ArtFolder;
pub use check::pipeline_findings;
pub use check::puzzles::puzzle_faults;
pub use compile::{Compiled, Generator, compile};
pub use controls::{Bindings, Control, Device, Key};
pub use difference::{Difference, Mark};
pub use docs::{
    Comment, Expectation, FORMAT, Generated, Hue, KeptStamp, Level, Loose, Manifest, Scenario, ScenarioStep,
    TriggerFile,
};
pub use document::{DocId, DocKind, Document};
pub use fix::{Change, Fix, Meant};
pub use folder::{BothSides, Folder, Located, OpenError, Reloaded, SaveError, findings_of, read_alone};
pub use ids::{IdMaker, check_id};
pub use looks::{Looks, still_on_cell};
pub use names::{Name, Use, Uses};
pub use play_from::PlayFrom;
pub use project::{Documents, Project};
pub use rename::rekey;
pub use shot::{Shot, ShotError, ShotSize};
pub use templates::{Template, gitignore, templates};
