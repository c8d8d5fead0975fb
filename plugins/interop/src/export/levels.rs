//! What the data formats write: each level as it is played, for each seed, with its art.

use std::collections::{BTreeMap, BTreeSet};

use barrow_crawl::Trigger;
use barrow_engine::jobs::Progress;
use barrow_engine::wording::counted;
use barrow_engine::{Id, limits};
use barrow_project::{Folder, Generator, Level, Pictures, Project};
use barrow_tiles::{Art, DrawList, LayerKind, Paint, Scene, tree};
use barrow_triggers::FlagValue;

use super::{Export, OutFolder};
use crate::clips::{ReadFile, whole_model};
use crate::error::go_on;
use crate::naming::Namer;
use crate::{Error, Notes, Result};

/// Where an export has the built-in tileset's sheet.
const BUILT_IN_SHEET: &str = "barrow/keep.png";

/// A level as it is played.
pub struct Played {
    /// What its file is called: its id, and its seed where there are several.
    pub name: Id,
    /// Its id in the project.
    pub id: Id,
    /// It, with its map if it is generated.
    pub level: Level,
    /// The triggers that its pipeline stamped.
    pub triggers: Vec<Trigger>,
    /// The starting values of the flags that its pipeline stamped.
    pub flags: BTreeMap<Id, FlagValue>,
}

/// An export of data under way.
pub struct Exporting<'a> {
    /// The project.
    pub project: &'a Project,
    /// Its art.
    pub art: Art,
    /// The folder that is written.
    pub out: &'a mut OutFolder,
    /// What the format cannot hold.
    pub notes: &'a mut Notes,
    files: ReadFile<'a>,
    progress: &'a Progress,
    /// The name, the id and the seed of each level that is still to come, the next one last.
    left: Vec<(Id, Id, Option<u64>)>,
    count: usize,
    copied: BTreeSet<String>,
}

fn plan(export: &Export, project: &Project) -> Result<Vec<(Id, Id, Option<u64>)>> {
    if let Some(id) = export.levels.iter().find(|id| !project.levels.contains_key(*id)) {
        return Err(Error(format!("there is no level named {id}")));
    } else if export.seeds.as_ref().is_some_and(|seeds| seeds.is_empty()) {
        return Err(Error::new("the range of seeds is empty"));
    }
    let (mut plan, mut names) = (Vec::new(), Namer::without(project.levels.keys()));
    for (id, level) in project.levels.iter().filter(|(id, _)| export.levels.is_empty() || export.levels.contains(id)) {
        match export.seeds.clone().filter(|_| level.generated.is_some()) {
            Some(seeds) if seeds.end - seeds.start > 1 => {
                let seeds = seeds.take((limits::LEVELS + 1).saturating_sub(plan.len()));
                plan.extend(seeds.map(|seed| (names.fresh(&format!("{id}_seed{seed}")), id.clone(), Some(seed))));
            }
            seeds => plan.push((id.clone(), id.clone(), seeds.map(|seeds| seeds.start))),
        }
    }
    if plan.len() > limits::LEVELS {
        return Err(Error(format!("so many seeds are past the limit of {} levels in one export", limits::LEVELS)));
    }
    plan.reverse();
    Ok(plan)
}

/// The paths of the pictures that a level's layers show.
pub fn layer_images(level: &Level) -> impl Iterator<Item = &str> {
    tree::walk(&level.layers).filter_map(|(_, layer)| match &layer.kind {
        LayerKind::Image(image) => image.image.as_deref(),
        _ => None,
    })
}

impl<'a> Exporting<'a> {
    pub(super) fn new(
        export: &Export,
        (folder, project, files): (&Folder, &'a Project, ReadFile<'a>),
        out: &'a mut OutFolder,
        notes: &'a mut Notes,
        progress: &'a Progress,
    ) -> Result<Self> {
        let left = plan(export, project)?;
        for doc in folder.broken().filter(|doc| project.get(doc).is_none()) {
            notes.add(format!("{} cannot be read, so it is left out.", doc.file()));
        }
        if export.seeds.is_some() && left.iter().all(|(.., seed)| seed.is_none()) {
            notes.add("No level is generated, so the seeds change nothing.");
        }
        let of_levels = project.levels.values().flat_map(|level| layer_images(level));
        let wanted = project.tilesets.values().flat_map(|tileset| tileset.images()).chain(of_levels).map(Id::from);
        let art = project.art(&Pictures::default().read_again(folder.root(), &wanted.collect()));
        Ok(Self { project, art, out, notes, files, progress, count: left.len(), left, copied: BTreeSet::new() })
    }

    /// Stops an export that was cancelled.
    pub fn go_on(&self) -> Result<()> {
        go_on(self.progress)
    }

    /// The next level to write, generated if need be.
    pub fn next_level(&mut self) -> Result<Option<Played>> {
        self.go_on()?;
        self.progress.report(self.count - self.left.len(), self.count);
        let Some((name, id, seed)) = self.left.pop() else { return Ok(None) };
        let mut project = self.project.clone();
        let level = project.levels.get_mut(&id).ok_or_else(|| Error(format!("there is no level named {id}")))?;
        if let Some((from, seed)) = level.generated.as_mut().zip(seed) {
            from.seed = seed;
        }
        let mut played = Played { name, id, level: Level::clone(level), triggers: Vec::new(), flags: BTreeMap::new() };
        let Some(from) = played.level.generated.clone() else { return Ok(Some(played)) };
        // A run reports its own steps, which would make the bar jump.
        let Some(base) = Generator::default().base(&project, &played.id, &Progress::default()) else {
            self.notes
                .add(format!("{} is written without its map: there is no pipeline {}.", played.id, from.pipeline));
            return Ok(Some(played));
        };
        if let Some(failure) = &base.map.failure {
            self.notes.add(format!("The map of {} is unfinished: {failure}", played.name));
        }
        let laid = played.level.laid_on(&base, project.manifest.terrain_kinds());
        if !laid.conflicts.is_empty() {
            let edits = counted(laid.conflicts.len(), "hand edit");
            self.notes.add(format!("{edits} did not fit the map of {}.", played.name));
        }
        let flags = base.map.wiring.starting_flags();
        (played.level, played.triggers, played.flags) = (laid.level, base.map.wiring.triggers.clone(), flags.collect());
        Ok(Some(played))
    }

    /// What each layer of a level draws, the hidden ones too.
    pub fn drawn(&self, level: &Level) -> DrawList {
        let mut scene: Scene = self.project.scene(level, &self.art);
        tree::for_each_mut(&mut scene.layers, &mut |layer| layer.hidden = false);
        DrawList::new(scene)
    }

    /// Copies a file of the project to the same path in the export. One that is missing is listed.
    pub fn copy(&mut self, path: &str) -> Result<()> {
        self.copy_with(path, |read| read(path))
    }

    /// Copies a model as one file, with all the files that it names in it.
    pub fn copy_model(&mut self, path: &str) -> Result<()> {
        self.copy_with(path, |read| whole_model(path, read))
    }

    fn copy_with(&mut self, path: &str, bytes: impl FnOnce(ReadFile) -> Result<Vec<u8>>) -> Result<()> {
        if self.copied.insert(path.to_owned()) {
            match bytes(self.files) {
                Ok(bytes) => self.out.add(path, &bytes)?,
                Err(_) => self.notes.add(format!("{path} cannot be read, so the export names it but lacks it.")),
            }
        }
        Ok(())
    }

    /// Copies a tileset's sheet, and returns its path in the export.
    pub fn copy_sheet(&mut self, tileset: &str) -> Result<Option<String>> {
        if tileset == Art::BUILT_IN {
            return self.out.add(BUILT_IN_SHEET, Art::built_in_files().1).map(|()| Some(BUILT_IN_SHEET.to_owned()));
        }
        let path = self.art.tileset(tileset).and_then(|tileset| tileset.image.clone());
        path.map(|path| self.copy(&path).map(|()| path)).transpose()
    }

    /// The width and height of a picture of the project, if it could be read.
    pub fn image_size(&self, path: &str) -> Option<(i32, i32)> {
        match self.art.image(path)? {
            Paint::Image { source, .. } => Some((source.w, source.h)),
            Paint::Color => None,
        }
    }

    /// Says that the game's logic stays behind, if it has any.
    pub fn note_logic(&mut self, format: &str) {
        if self.project.all_triggers().next().is_some() || !self.project.puzzles.is_empty() {
            self.notes.add(format!("{format} has no place for triggers and puzzles; the JSON export has them."));
        }
    }
}
