//! An import: a file is read into a copy of the project, and nothing changes until that is committed.

mod art;
mod budget;
mod images;
mod kind;
pub(crate) mod play;
mod preview;
mod report;
mod save;
pub(crate) mod walls;

use std::collections::BTreeMap;
use std::path::Path;

pub use art::NewArt;
pub(crate) use art::decode as decode_image;
use barrow_engine::jobs::Progress;
use barrow_engine::{Id, limits};
use barrow_project::{DocKind, Level, Project, safe_name};
use barrow_tiles::{Tileset, tree};
pub(crate) use budget::Budget;
pub(crate) use images::{Change, Image};
pub use kind::FileKind;
pub use play::{Choices, Offer};
pub use preview::Preview;
pub use report::{ClipReport, Notes, Report};

use crate::error::go_on;
use crate::naming::Namer;
use crate::{Error, Result, source};

/// A file, read into a copy of a project.
#[derive(Clone, Debug)]
pub struct Import {
    /// What the file is.
    pub kind: FileKind,
    /// The project as it will be.
    pub project: Project,
    /// The files that will be copied into it.
    pub art: NewArt,
    /// What came, and what did not.
    pub report: Report,
    pub(crate) choices: Choices,
    pub(crate) budget: Budget,
    pub(crate) progress: Progress,
    before: Project,
    ids: BTreeMap<DocKind, Namer>,
    images: images::Seen,
}

impl Import {
    /// Reads a file for the project whose folder is `root`, and guesses its walls and its start.
    /// That folder need not exist, and is not written to.
    pub fn read(file: &Path, root: &Path, project: &Project, progress: &Progress) -> Result<Self> {
        Self::read_with(file, root, project, &Choices::default(), progress)
    }

    /// [`Self::read`], with the designer's word on walls and start.
    pub fn read_with(
        file: &Path,
        root: &Path,
        project: &Project,
        choices: &Choices,
        progress: &Progress,
    ) -> Result<Self> {
        let bytes = source::read(file)?;
        let mut import = Self {
            kind: FileKind::of(&bytes).map_err(|error| error.in_file(file))?,
            project: project.clone(),
            art: NewArt::new(root),
            report: Report::default(),
            choices: choices.clone(),
            budget: Budget::default(),
            progress: progress.clone(),
            before: project.clone(),
            ids: BTreeMap::new(),
            images: images::Seen::default(),
        };
        let read = match import.kind {
            FileKind::TiledMap => crate::tiled::import_map(&mut import, file, &bytes),
            FileKind::TiledTileset => crate::tiled::import_tileset(&mut import, file, &bytes),
            FileKind::TiledWorld => crate::tiled::import_world(&mut import, file, &bytes),
            FileKind::Ldtk => crate::ldtk::import(&mut import, file, &bytes),
            FileKind::Aseprite | FileKind::SheetJson | FileKind::Gltf => {
                crate::clips::import(&mut import, file, &bytes)
            }
        };
        read.and_then(|()| import.place_start()).map_err(|error| error.in_file(file))?;
        import.project.keep_main_tileset(project.main_tileset());
        go_on(progress).map(|()| import)
    }

    /// Lists something as not carried over.
    pub fn skip(&mut self, what: impl Into<String>) {
        self.report.skipped.add(what);
    }

    /// Takes an id for a new document, as near to `wanted` as is allowed and free.
    pub fn fresh_id(&mut self, kind: DocKind, wanted: &str) -> Id {
        let stem = if wanted.chars().any(char::is_alphanumeric) { safe_name(wanted) } else { kind.noun().into() };
        let ids = self.ids.entry(kind).or_insert_with(|| Namer::without(self.before.ids(kind)));
        // A file that cannot be read is not in the project, but its id is not free.
        let is_free = |id: &Id| self.art.root().join(kind.id(id.clone()).file()).symlink_metadata().is_err();
        std::iter::repeat_with(|| ids.fresh(&stem)).find(is_free).unwrap_or_default()
    }

    /// Adds a tileset and returns its id. Where the project has the very same one, that is used.
    pub fn add_tileset(&mut self, name: &str, tileset: Tileset) -> Id {
        if let Some((id, _)) = self.before.tilesets.iter().find(|(_, other)| ***other == tileset) {
            return id.clone();
        }
        let id = self.fresh_id(DocKind::Tileset, name);
        self.project.tilesets.insert(id.clone(), tileset.into());
        self.report.tilesets.push(id.clone());
        id
    }

    /// Adds a level under an id from [`Self::fresh_id`], unless it is past a limit.
    pub(crate) fn add_level(&mut self, id: Id, level: Level) -> Result<()> {
        if self.project.levels.len() >= limits::LEVELS {
            return Err(Error(format!("the project would be past the limit of {} levels", limits::LEVELS)));
        } else if level.entities.len() >= limits::ENTITIES {
            return Err(Error(format!("it is past the limit of {} entities in a level", limits::ENTITIES)));
        } else if let Some(problem) = tree::problems(&level.layers).pop() {
            return Err(Error(problem));
        }
        self.project.levels.insert(id.clone(), level.into());
        self.report.levels.push(id);
        go_on(&self.progress)
    }
}
