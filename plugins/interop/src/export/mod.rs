//! An export: a project, written to a folder in one format.

pub(crate) mod facts;
mod folder;
mod json;
mod levels;
mod png;

use std::ops::Range;
use std::path::PathBuf;

use barrow_engine::Id;
use barrow_engine::jobs::Progress;
use barrow_project::{Folder, Project};
pub use folder::OutFolder;
pub(crate) use levels::{Exporting, Played, layer_images};
use serde::Serialize;

use crate::clips::{Reload, files_in};
use crate::error::go_on;
use crate::{Error, Notes, Result};

/// What a project can be exported as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A game to give away.
    Game,
    /// A Tiled map for each level.
    Tiled,
    /// One LDtk project.
    Ldtk,
    /// A picture of each level.
    Png,
    /// Everything as JSON, with its schema.
    Json,
}

impl Format {
    /// All of them, in the order in which they are offered.
    pub const ALL: &[Self] = &[Self::Game, Self::Tiled, Self::Ldtk, Self::Png, Self::Json];

    /// Its name on the command line, its name for people, and what it writes.
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Game => ["game", "Game", "A program and the packed project, which play wherever their folder is."],
            Self::Tiled => ["tiled", "Tiled", "A .tmx map for each level, with its tilesets and the art."],
            Self::Ldtk => ["ldtk", "LDtk", "One LDtk 1.5.3 project with live rules, and the art."],
            Self::Png => ["png", "PNG", "A picture of each level."],
            Self::Json => ["json", "JSON", "Everything in one file with its schema, and the art, for any engine."],
        }
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    /// Its name for people.
    pub fn label(self) -> &'static str {
        self.words()[1]
    }

    /// What it writes, as a sentence.
    pub fn about(self) -> &'static str {
        self.words()[2]
    }

    /// The format with a name on the command line.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.name() == name)
    }
}

/// What to export, and where to.
#[derive(Clone, Debug, PartialEq)]
pub struct Export {
    /// The format.
    pub format: Format,
    /// The folder to write.
    pub out: PathBuf,
    /// The levels to write; all of them if it is empty.
    pub levels: Vec<Id>,
    /// Writes each generated level once for each of these seeds, and not with its own.
    pub seeds: Option<Range<u64>>,
    /// The program of a game, in place of the running one.
    pub player: Option<PathBuf>,
}

/// What an export wrote.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Exported {
    /// Its files, by their paths from its folder.
    pub files: Vec<String>,
    /// Warnings, and all that the format cannot hold.
    pub skipped: Notes,
}

impl Export {
    /// An export of the whole project.
    pub fn new(format: Format, out: impl Into<PathBuf>) -> Self {
        Self { format, out: out.into(), levels: Vec::new(), seeds: None, player: None }
    }

    /// Exports a project as it is in memory. Its art is read from `folder`.
    pub fn run(&self, folder: &Folder, project: &Project, progress: &Progress) -> Result<Exported> {
        match self.format {
            Format::Game if !self.levels.is_empty() || self.seeds.is_some() => {
                return Err(Error::new("a game has every level, each with its own seed"));
            }
            Format::Game => {}
            _ if self.player.is_some() => return Err(Error::new("only a game has a player")),
            _ => {}
        }
        let (mut out, mut skipped) = (OutFolder::open(&self.out, self.format)?, Notes::default());
        let (mut project, on_disk) = (project.clone(), files_in(folder.root()));
        let reload = Reload::find(&project, &on_disk);
        reload.apply(&mut project);
        let (project, files) = (&project, &reload.over(&on_disk));
        let mut data = |write: fn(&mut Exporting) -> Result<()>| {
            write(&mut Exporting::new(self, (folder, project, files), &mut out, &mut skipped, progress)?)
        };
        match self.format {
            Format::Game => crate::game::export(
                (folder, project, files),
                self.player.as_deref(),
                (&mut out, &mut skipped),
                progress,
            )?,
            Format::Tiled => data(crate::tiled::export)?,
            Format::Ldtk => data(crate::ldtk::export)?,
            Format::Png => data(png::export)?,
            Format::Json => data(json::export)?,
        }
        go_on(progress)?;
        let is_part = !self.levels.is_empty() || folder.broken().next().is_some();
        Ok(Exported { files: out.finish(is_part)?, skipped })
    }
}
