//! The models that a project's clip sets name, ready to draw.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use barrow_animation::{ClipArt, ClipSet};
use barrow_engine::diagnostic::Diagnostic;
use barrow_engine::{Id, hash, path};
use barrow_project::{DocKind, Project};

use super::gltf::Model;
use super::{ReadFile, whole_model};

#[derive(Clone, Debug, Default)]
struct Loaded {
    /// The last good model, and the hash of the bytes that it was read from.
    model: Option<(Arc<Model>, u64)>,
    fault: Option<String>,
}

/// The models of a project, by their paths in it. A clone shares them.
#[derive(Clone, Debug, Default)]
pub struct Models(Arc<BTreeMap<Id, Loaded>>);

fn path_of(set: &ClipSet) -> Option<&Id> {
    if let ClipArt::Model { path, .. } = &set.art { Some(path) } else { None }
}

impl Models {
    /// The paths of the models that a project names.
    pub fn wanted(project: &Project) -> BTreeSet<Id> {
        project.clip_sets.values().filter_map(|set| path_of(set)).cloned().collect()
    }

    /// Reads a project's models. One that is as it was stays the same `Arc`, and so does one whose
    /// file has gone bad.
    pub fn read_again(&self, project: &Project, read: ReadFile) -> Self {
        let load = |path: Id| {
            let before = self.0.get(&path).and_then(|loaded| loaded.model.clone());
            let now = whole_model(&path, read).and_then(|glb| match (&before, hash::of_bytes(&glb)) {
                (Some((model, old)), hash) if *old == hash => Ok((model.clone(), hash)),
                (_, hash) => Ok((Arc::new(Model::read(&glb)?), hash)),
            });
            (path, Loaded { fault: now.as_ref().err().map(ToString::to_string), model: now.ok().or(before) })
        };
        Self(Arc::new(Self::wanted(project).into_iter().map(load).collect()))
    }

    /// Whether both hold the very same models.
    pub fn is_same(&self, other: &Self) -> bool {
        let held = |loaded: &Loaded| loaded.model.as_ref().map(|(model, _)| Arc::as_ptr(model));
        self.0.values().map(held).eq(other.0.values().map(held))
    }

    /// The model of a clip set, unless that is a sprite's or the model has never been read.
    pub fn of(&self, set: &ClipSet) -> Option<&Arc<Model>> {
        Some(&self.0.get(path_of(set)?)?.model.as_ref()?.0)
    }

    /// Whether the model of a clip set was among those last read, for good or ill.
    pub fn has_tried(&self, set: &ClipSet) -> bool {
        path_of(set).is_some_and(|path| self.0.contains_key(path))
    }

    /// A warning for each clip set whose model cannot be read.
    pub(super) fn findings(&self, project: &Project) -> Vec<Diagnostic> {
        let finding = |id: &Id, set: &ClipSet| {
            let (path, file) = (path_of(set)?, DocKind::Clips.id(id.clone()).file());
            let message = format!("the model {path} cannot be used: {}", self.0.get(path)?.fault.as_ref()?);
            let found = Diagnostic::warning("missing_model", file, path!["art", "path"], message);
            Some(found.help("put the file back, or import another; the clips keep their lengths meanwhile"))
        };
        project.clip_sets.iter().filter_map(|(id, set)| finding(id, set)).collect()
    }
}
