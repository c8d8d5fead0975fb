//! A whole project as one plain value.

use std::collections::{BTreeMap, BTreeSet};

use barrow_animation::{ClipSet, Graph};
use barrow_crawl::Trigger;
use barrow_engine::shared::Shared;
use barrow_engine::wording::free_name;
use barrow_engine::{Id, disk, text};
use barrow_hexweb::Puzzle;
use barrow_procgen::Pipeline;
use barrow_tiles::Tileset;

use crate::{DocId, DocKind, Document, Level, Manifest, Scenario, TriggerFile, check_id};

/// The documents of one kind, by id.
pub type Documents<T> = Shared<BTreeMap<Id, Shared<T>>>;

/// Every document of a project. A clone shares them all, and an edit copies only what it touches.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Project {
    /// `project.ron`.
    pub manifest: Shared<Manifest>,
    /// The levels.
    pub levels: Documents<Level>,
    /// The pipelines.
    pub pipelines: Documents<Pipeline>,
    /// The files of triggers.
    pub triggers: Documents<TriggerFile>,
    /// The hex puzzles.
    pub puzzles: Documents<Puzzle>,
    /// The tilesets.
    pub tilesets: Documents<Tileset>,
    /// The animation graphs.
    pub animations: Documents<Graph>,
    /// The clip sets.
    pub clip_sets: Documents<ClipSet>,
    /// The scenarios.
    pub scenarios: Documents<Scenario>,
}

impl Project {
    /// One with nothing in it, and the name of its folder.
    pub fn named_after(root: &std::path::Path) -> Self {
        let name = root.file_name().unwrap_or_default().to_string_lossy().into();
        Self { manifest: Manifest { name, ..Manifest::default() }.into(), ..Self::default() }
    }

    /// Puts documents in, and takes out those that are `None`.
    pub fn replace(&mut self, documents: impl IntoIterator<Item = (DocId, Option<Document>)>) {
        for (doc, document) in documents {
            match document {
                Some(document) => self.put(&doc.id, document),
                None => drop(self.remove(&doc)),
            }
        }
    }

    /// Every trigger in document order, each with its file's id and its index there.
    pub fn all_triggers(&self) -> impl Iterator<Item = (&Id, usize, &Trigger)> {
        self.triggers
            .iter()
            .flat_map(|(file, doc)| doc.triggers.iter().enumerate().map(move |(index, trigger)| (file, index, trigger)))
    }

    /// The ids of the documents of one kind.
    pub fn ids(&self, kind: DocKind) -> Vec<Id> {
        self.documents().filter(|(doc, _)| doc.kind == kind).map(|(doc, _)| doc.id).collect()
    }

    /// Changes a document, if it is there.
    pub fn change<R>(&mut self, doc: &DocId, change: impl FnOnce(&mut Document) -> R) -> Option<R> {
        let mut document = self.get(doc)?;
        let result = change(&mut document);
        self.put(&doc.id, document);
        Some(result)
    }

    /// Why a new document cannot have this id, if it cannot.
    pub fn check_new_id(&self, kind: DocKind, id: &str) -> Result<(), String> {
        check_id(id)?;
        match self.ids(kind).into_iter().find(|other| disk::folded(other) == disk::folded(id)) {
            Some(other) if other == id => Err(format!("there is already a {} named {id}", kind.noun())),
            Some(other) => {
                Err(format!("{id} differs from {other} only in case, and many systems would keep the two in one file"))
            }
            None if kind == DocKind::Level && self.levels.len() >= barrow_engine::limits::LEVELS => {
                Err(format!("the project is at its limit of {} levels", barrow_engine::limits::LEVELS))
            }
            None => Ok(()),
        }
    }

    /// An id for a new document that is neither another's nor among some more: `stem`, or that with a number.
    pub fn free_id(&self, kind: DocKind, stem: &str, more: impl IntoIterator<Item = Id>) -> Id {
        let taken: BTreeSet<String> = self.ids(kind).into_iter().chain(more).map(|id| disk::folded(&id)).collect();
        free_name(stem, |id| !taken.contains(&disk::folded(id))).into()
    }

    /// Adds a new document, unless its id is taken or unfit for a file.
    pub fn create(&mut self, id: &str, document: Document) -> Result<(), String> {
        self.check_new_id(document.kind(), id)?;
        self.put(&disk::composed(id).into(), document);
        Ok(())
    }

    /// Copies a document under a new id. What the copy says of itself points into the copy, and
    /// copied triggers get ids of their own.
    pub fn duplicate(&mut self, doc: &DocId, id: &str) -> Result<(), String> {
        let mut copy =
            self.get(doc).filter(|_| doc.kind != DocKind::Manifest).ok_or_else(|| format!("{doc} cannot be copied"))?;
        for used in crate::names::uses_in(doc, &copy) {
            if Some(used.name.kind) == doc.kind.names() && used.name.id == doc.id {
                used.rewrite(&mut copy, &id.into());
            }
        }
        if let Document::Level(level) = &mut copy {
            level.generated.iter_mut().for_each(|from| from.stream = None);
            level.leave_world();
        }
        if let Document::Triggers(file) = &mut copy {
            let file: &mut TriggerFile = file;
            for trigger in &mut file.triggers {
                let new = Id::from(format!("{}_{id}", trigger.id));
                let places = file.canvas.remove(&std::mem::replace(&mut trigger.id, new.clone()));
                file.canvas.extend(places.map(|places| (new, places)));
            }
        }
        self.create(id, copy)
    }

    /// The file name and the text of every document that play rests on.
    pub fn to_texts(&self) -> Result<Vec<(String, String)>, text::Error> {
        let played = self.documents().filter(|(doc, _)| doc.kind != DocKind::Scenario);
        played.map(|(doc, document)| Ok((doc.file(), text::write(&document)?))).collect()
    }

    /// The project that [`Self::to_texts`] gave these for. An error names the file.
    pub fn from_texts(texts: &[(String, String)]) -> Result<Self, String> {
        let (mut project, tally) = (Self::default(), barrow_engine::limits::Tally::default());
        for (doc, source) in texts.iter().filter_map(|(file, source)| Some((DocId::of_file(file)?, source))) {
            project.put(
                &doc.id,
                tally.during(|| doc.kind.read(source)).0.value.map_err(|error| format!("{}: {error}", doc.file()))?,
            );
        }
        Ok(project)
    }
}
