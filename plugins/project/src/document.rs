//! Documents of every kind, and where each one's file is.

use std::fmt;

use barrow_animation::{ClipSet, Graph};
use barrow_engine::disk::composed;
use barrow_engine::meta::Names;
use barrow_engine::path::{Path, Step};
use barrow_engine::shared::Shared;
use barrow_engine::text::{self, Reading};
use barrow_engine::{Id, path};
use barrow_hexweb::Puzzle;
use barrow_procgen::Pipeline;
use barrow_tiles::Tileset;
use bevy_reflect::PartialReflect;
use serde::{Deserialize, Serialize};

use crate::{Level, Manifest, Project, Scenario, TriggerFile};

macro_rules! documents {
    ($($(#[$doc:meta])* $kind:ident($type:ty) in $field:ident, $folder:literal, $ending:literal, $noun:literal;)*) => {
        /// A kind of document.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum DocKind {
            /// The one `project.ron`.
            Manifest,
            $($(#[$doc])* $kind,)*
        }

        /// A document of any kind.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Document {
            /// The one `project.ron`.
            Manifest(Shared<Manifest>),
            $($(#[$doc])* $kind(Shared<$type>),)*
        }

        impl DocKind {
            /// The kinds of which a project has any number.
            pub const MANY: &[Self] = &[$(Self::$kind),*];

            /// The folder that its files are in.
            pub fn folder(self) -> &'static str {
                match self { Self::Manifest => "", $(Self::$kind => $folder,)* }
            }

            /// How its files' names end.
            pub fn ending(self) -> &'static str {
                match self { Self::Manifest => ".ron", $(Self::$kind => $ending,)* }
            }

            /// The designer's word for it.
            pub fn noun(self) -> &'static str {
                match self { Self::Manifest => "project settings", $(Self::$kind => $noun,)* }
            }

            /// Reads a document of this kind.
            pub fn read(self, source: &str) -> Reading<Document> {
                match self {
                    Self::Manifest => text::read(source).map(Document::Manifest),
                    $(Self::$kind => text::read(source).map(Document::$kind),)*
                }
            }
        }

        impl Document {
            /// Its kind.
            pub fn kind(&self) -> DocKind {
                match self { Self::Manifest(_) => DocKind::Manifest, $(Self::$kind(_) => DocKind::$kind,)* }
            }
        }

        impl Serialize for Document {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self { Self::Manifest(doc) => doc.serialize(serializer), $(Self::$kind(doc) => doc.serialize(serializer),)* }
            }
        }

        impl Project {
            /// A document.
            pub fn get(&self, doc: &DocId) -> Option<Document> {
                match doc.kind {
                    DocKind::Manifest => Some(Document::Manifest(self.manifest.clone())),
                    $(DocKind::$kind => self.$field.get(&doc.id).cloned().map(Document::$kind),)*
                }
            }

            /// Adds a document under an id, or replaces the one of its kind that has it.
            pub fn put(&mut self, id: &Id, document: Document) {
                match document {
                    Document::Manifest(doc) => self.manifest = doc,
                    $(Document::$kind(doc) => drop(self.$field.insert(id.clone(), doc)),)*
                }
            }

            /// Takes a document out. The manifest stays.
            pub fn remove(&mut self, doc: &DocId) -> Option<Document> {
                match doc.kind {
                    DocKind::Manifest => None,
                    $(DocKind::$kind => self.$field.remove(&doc.id).map(Document::$kind),)*
                }
            }

            /// Every document, by kind and then by id.
            pub fn documents(&self) -> impl Iterator<Item = (DocId, Document)> + '_ {
                std::iter::once((DocId::manifest(), Document::Manifest(self.manifest.clone())))
                    $(.chain(self.$field.iter().map(|(id, doc)| (DocKind::$kind.id(id.clone()), Document::$kind(doc.clone())))))*
            }
        }
    };
}

documents! {
    /// A level.
    Level(Level) in levels, "levels", ".level.ron", "level";
    /// A pipeline.
    Pipeline(Pipeline) in pipelines, "pipelines", ".pipeline.ron", "pipeline";
    /// A file of triggers.
    Triggers(TriggerFile) in triggers, "triggers", ".triggers.ron", "trigger graph";
    /// A hex puzzle.
    Puzzle(Puzzle) in puzzles, "puzzles", ".puzzle.ron", "puzzle";
    /// A tileset.
    Tileset(Tileset) in tilesets, "tilesets", ".tileset.ron", "tileset";
    /// An animation graph.
    Animation(Graph) in animations, "animations", ".animation.ron", "animation graph";
    /// The clips of a sprite or a model.
    Clips(ClipSet) in clip_sets, "animations", ".clips.ron", "clip set";
    /// A scenario.
    Scenario(Scenario) in scenarios, "tests", ".scenario.ron", "scenario";
}

impl DocKind {
    /// The document of this kind with an id.
    pub fn id(self, id: impl Into<Id>) -> DocId {
        DocId { kind: self, id: id.into() }
    }

    /// The kind of name by which other documents refer to it, if they do.
    pub fn names(self) -> Option<Names> {
        match self {
            Self::Level => Some(Names::Level),
            Self::Pipeline => Some(Names::Pipeline),
            Self::Puzzle => Some(Names::Puzzle),
            Self::Tileset => Some(Names::Tileset),
            Self::Animation => Some(Names::Animation),
            Self::Clips => Some(Names::Clips),
            Self::Manifest | Self::Triggers | Self::Scenario => None,
        }
    }
}

/// Which document of a project.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct DocId {
    /// Its kind.
    pub kind: DocKind,
    /// Its file's name up to the first dot.
    pub id: Id,
}

impl DocId {
    /// The one `project.ron`.
    pub fn manifest() -> Self {
        DocKind::Manifest.id("project")
    }

    /// Its id, if the areas, entities or states that it names are its own.
    pub fn as_owner(&self) -> Option<&Id> {
        self.kind.names().is_some_and(Names::is_owner).then_some(&self.id)
    }

    /// Its file, from the project's folder.
    pub fn file(&self) -> String {
        let folder = self.kind.folder();
        format!("{folder}{}{}{}", if folder.is_empty() { "" } else { "/" }, self.id, self.kind.ending())
    }

    /// The document that a file of the project is, if it is one.
    pub fn of_file(file: &str) -> Option<Self> {
        let Some((folder, name)) = file.split_once('/') else {
            return Some(Self::manifest()).filter(|manifest| manifest.file() == file);
        };
        let kind = DocKind::MANY.iter().find(|kind| kind.folder() == folder && name.ends_with(kind.ending()))?;
        name.split('.').next().filter(|id| !id.is_empty() && !name.contains('/')).map(|id| kind.id(composed(id)))
    }
}

impl fmt::Display for DocId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            DocKind::Manifest => f.write_str("the project settings"),
            kind => write!(f, "the {} {}", kind.noun(), self.id),
        }
    }
}

impl Document {
    /// The parts of it that reflection can see, each with its path.
    pub fn parts(&self) -> Vec<(Path, &dyn PartialReflect)> {
        let whole: &dyn PartialReflect = match self {
            Self::Manifest(doc) => doc,
            Self::Level(doc) => doc,
            Self::Triggers(doc) => doc,
            Self::Puzzle(doc) => doc,
            Self::Tileset(doc) => doc,
            Self::Animation(doc) => doc,
            Self::Clips(doc) => doc,
            Self::Scenario(doc) => doc,
            Self::Pipeline(doc) => {
                let passes = doc.passes.iter().map(|entry| entry.pass.as_reflect().as_partial_reflect());
                return passes.enumerate().map(|(index, pass)| (path!["passes", index, "pass"], pass)).collect();
            }
        };
        vec![(Path::new(), whole)]
    }

    /// The value at a path.
    pub fn value(&self, steps: &[Step]) -> Option<&dyn PartialReflect> {
        let (rest, part) =
            self.parts().into_iter().find_map(|(start, part)| Some((steps.strip_prefix(&start[..])?, part)))?;
        rest.iter().try_fold(part, path::child)
    }

    /// The value at a path, to change.
    pub fn value_mut(&mut self, steps: &[Step]) -> Option<&mut dyn PartialReflect> {
        let (rest, part): (_, &mut dyn PartialReflect) = match (self, steps) {
            (Self::Manifest(doc), _) => (steps, doc),
            (Self::Level(doc), _) => (steps, doc),
            (Self::Triggers(doc), _) => (steps, doc),
            (Self::Puzzle(doc), _) => (steps, doc),
            (Self::Tileset(doc), _) => (steps, doc),
            (Self::Animation(doc), _) => (steps, doc),
            (Self::Clips(doc), _) => (steps, doc),
            (Self::Scenario(doc), _) => (steps, doc),
            (Self::Pipeline(doc), [_, Step::Index(index), _, rest @ ..]) => {
                (rest, doc.passes.get_mut(*index)?.pass.as_reflect_mut().as_partial_reflect_mut())
            }
            (Self::Pipeline(_), _) => return None,
        };
        rest.iter().try_fold(part, path::child_mut)
    }
}
