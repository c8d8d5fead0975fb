//! Fixes for findings, as data that a project applies in one edit.

use std::collections::BTreeMap;

use barrow_crawl::Trigger;
use barrow_engine::Id;
use barrow_engine::diagnostic::{Diagnostic, Place};
use barrow_engine::meta::Names;
use barrow_engine::path::{self, Path, Step};
use barrow_triggers::FlagValue;
use bevy_reflect::std_traits::ReflectDefault;
use bevy_reflect::{PartialReflect, Reflect};
use serde::{Deserialize, Serialize};

use crate::wiring::Subject;
use crate::{Compiled, DocId, Document, Project, Use};

/// A designer's word that what one lint found is meant.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Reflect)]
#[reflect(Default, Clone)]
pub struct Meant {
    /// The lint's code.
    pub lint: Id,
    /// What it is about.
    #[serde(default)]
    pub about: Subject,
}

/// What a fix does to its document.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// Makes each of these fields name something else.
    Name(Vec<Use>, Id),
    /// Puts a flag's value at a path.
    Value(Path, FlagValue),
    /// Turns a switch off.
    TurnOff(Path),
    /// Puts a trigger in the place of the one at a path.
    Trigger(Path, Box<Trigger>),
    /// Removes an item of a list.
    Remove(Path),
    /// Gives a flag a starting value.
    Start(Id, FlagValue),
    /// Puts this in the place of the whole document.
    Document(Document),
    /// Records that the finding is meant.
    Accept(Meant),
}

/// One way to be rid of a finding.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    /// What it does, for a button and for the undo history.
    pub title: String,
    /// The document that it changes.
    pub doc: DocId,
    /// The change.
    pub change: Change,
    /// The document as it was checked. In any other, a path may lead to something else.
    basis: Document,
}

/// The fixes of each finding, by its code, file and path.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fixes(BTreeMap<(&'static str, String, Path), Vec<Fix>>);

fn key(finding: &Diagnostic) -> Option<(&'static str, String, Path)> {
    let Place::Value(path) = &finding.place else { return None };
    Some((finding.code, finding.file.clone(), path.clone()))
}

impl Fixes {
    /// Adds a fix, unless its place is one that a pipeline makes and no document has.
    pub(crate) fn add(&mut self, project: &Project, finding: &Diagnostic, title: String, doc: DocId, change: Change) {
        let Some((key, basis)) = key(finding).zip(project.get(&doc)) else { return };
        let has_its_place = match &change {
            Change::Name(uses, _) => uses.iter().all(|used| basis.value(&used.path).is_some()),
            Change::Value(path, _) | Change::TurnOff(path) | Change::Remove(path) => basis.value(path).is_some(),
            Change::Trigger(path, _) => basis.value(path).is_some_and(|value| value.represents::<Trigger>()),
            Change::Start(..) | Change::Document(_) | Change::Accept(_) => true,
        };
        if has_its_place {
            self.0.entry(key).or_default().push(Fix { title, doc, change, basis });
        }
    }
}

impl Compiled {
    /// The fixes for one of its findings, the likeliest first.
    pub fn fixes(&self, finding: &Diagnostic) -> &[Fix] {
        key(finding).and_then(|key| self.fixes.0.get(&key)).map_or(&[], Vec::as_slice)
    }
}

fn put<T: PartialReflect>(document: &mut Document, path: &[Step], value: T) -> Option<()> {
    *document.value_mut(path).and_then(path::without_option)?.try_downcast_mut()? = value;
    Some(())
}

/// Lets the trigger at or above a path be laid out anew, since its nodes' places count on the nodes that it had.
fn forget_places(document: &mut Document, path: &[Step]) {
    if let (Document::Triggers(file), [Step::Name(list), Step::Index(index), ..]) = (document, path)
        && let Some(id) = file.triggers.get(*index).filter(|_| list == "triggers").map(|trigger| trigger.id.clone())
    {
        file.canvas.remove(&id);
    }
}

impl Change {
    fn apply(&self, document: &mut Document) -> Option<()> {
        match (self, document) {
            (Self::Name(uses, id), document) => uses.iter().for_each(|used| used.rewrite(document, id)),
            (Self::Value(path, value), document) => put(document, path, value.clone())?,
            (Self::TurnOff(path), document) => put(document, path, false)?,
            (Self::Trigger(path, trigger), document) => {
                put(document, path, Trigger::clone(trigger))?;
                forget_places(document, path);
            }
            (Self::Document(new), document) => *document = new.clone(),
            (Self::Remove(path), document) => {
                let (&Step::Index(index), list) = path.split_last()? else { return None };
                let list = document.value_mut(list)?.reflect_mut().as_list().ok()?;
                (index < list.len()).then(|| list.remove(index))?;
                forget_places(document, &path[..path.len() - 1]);
            }
            (Self::Start(key, value), Document::Manifest(manifest)) => {
                _ = manifest.flags.insert(key.clone(), value.clone())
            }
            (Self::Accept(meant), Document::Manifest(manifest)) => {
                manifest.meant.retain(|other| other != meant);
                let place = manifest.meant.partition_point(|other| other < meant);
                manifest.meant.insert(place, meant.clone());
            }
            _ => return None,
        }
        Some(())
    }
}

impl Project {
    /// Applies a fix. If its document has changed since the check, that is an error, and nothing changes.
    pub fn apply(&mut self, fix: &Fix) -> Result<(), String> {
        let needs_no_path = matches!(fix.change, Change::Start(..) | Change::Accept(_));
        let document = self.get(&fix.doc).filter(|document| needs_no_path || *document == fix.basis);
        let fixed = document.and_then(|mut document| fix.change.apply(&mut document).map(|()| document));
        self.put(&fix.doc.id, fixed.ok_or_else(|| format!("{} has changed since it was checked", fix.doc))?);
        // Choosing a misspelt flag gave it a starting value, and with that it would stay in every list.
        if let Change::Name(uses, _) = &fix.change {
            for used in uses.iter().filter(|used| used.name.kind == Names::Flag) {
                if self.manifest.flags.contains_key(&used.name.id) && self.uses_of(&used.name).is_empty() {
                    self.manifest.flags.remove(&used.name.id);
                }
            }
        }
        Ok(())
    }
}
