//! What rests on names and places follows an edit, and goes back with its undo: tabs, views, the brush, breakpoints and
//! the selection.

use std::collections::BTreeMap;

use barrow_engine::Id;
use barrow_engine::history::STEPS;
use barrow_engine::path::{Path, Step};
use barrow_project::{DocId, DocKind, Document, Name, Project, rekey};

use super::Workspace;
use crate::Selection;

/// Something that has been renamed, as it was before.
#[derive(Clone)]
pub(crate) enum Renamed {
    Document(DocId),
    Name(Name),
}

impl Renamed {
    /// The rename that takes this one back.
    fn undone(&self, new: &Id) -> (Self, Id) {
        match self {
            Self::Document(doc) => (Self::Document(doc.kind.id(new.clone())), doc.id.clone()),
            Self::Name(name) => (Self::Name(Name { id: new.clone(), ..name.clone() }), name.id.clone()),
        }
    }
}

#[derive(Clone)]
struct Trace {
    /// Before the step, and after it.
    selections: [Selection; 2],
    /// A clip has a name in each graph that plays it, so one step may rename several.
    renames: Vec<(Renamed, Id)>,
}

/// What went with each step of the history, by its number.
pub(super) struct Traces {
    steps: BTreeMap<u64, Trace>,
    /// The selection and the revision when the last frame ended.
    last: (Selection, u64),
}

impl Traces {
    pub fn new(selection: &Selection) -> Self {
        Self { steps: BTreeMap::new(), last: (selection.clone(), 0) }
    }
}

impl Workspace {
    /// The trace of the step that was just made.
    fn trace(&mut self) -> Option<&mut Trace> {
        let ([step, _], Traces { steps, last }) = (self.history.next_steps(), &mut self.traces);
        if steps.len() > 2 * STEPS {
            steps.pop_first();
        }
        Some(
            steps
                .entry(step?)
                .or_insert_with(|| Trace { selections: [last.0.clone(), last.0.clone()], renames: Vec::new() }),
        )
    }

    /// Notes what a frame's edit has done to the selection.
    pub(super) fn note_selection(&mut self) {
        let (selection, revision) = (self.selection.clone(), self.history.revision());
        if self.traces.last.1 != revision {
            self.trace().into_iter().for_each(|trace| trace.selections[1] = selection.clone());
        }
        self.traces.last = (selection, revision);
    }

    /// Takes back the last step.
    pub fn undo(&mut self) {
        self.history.seal();
        let ([step, _], before) = (self.history.next_steps(), self.project().clone());
        self.history.undo();
        self.retrace(step, &before, true);
    }

    pub(crate) fn redo(&mut self) {
        self.history.seal();
        let ([_, step], before) = (self.history.next_steps(), self.project().clone());
        self.history.redo();
        self.retrace(step, &before, false);
    }

    /// Lets go of the selected items of any list whose length has changed, since their places may be others' now.
    pub(super) fn forget_shifted(&mut self, before: &Project) {
        let documents = [before, self.project()].map(|project| project.get(&self.selection.doc));
        let length = |document: &Option<Document>, list: &[Step]| {
            Some(document.as_ref()?.value(list)?.reflect_ref().as_list().ok()?.len())
        };
        let is_shifted = |list: &[Step]| length(&documents[0], list) != length(&documents[1], list);
        self.selection
            .paths
            .retain(|path| !(0..path.len()).any(|end| matches!(path[end], Step::Index(_)) && is_shifted(&path[..end])));
    }

    fn retrace(&mut self, step: Option<u64>, before: &Project, is_undone: bool) {
        self.out.cancelled = self.gesture.is_dragging();
        self.traces.last.1 = self.history.revision();
        let Some(Trace { mut selections, renames }) = step.and_then(|step| self.traces.steps.get(&step)).cloned()
        else {
            return self.forget_shifted(before);
        };
        if is_undone {
            selections.reverse();
        }
        // A list's item is selected by its place, which would now be another's.
        let [from, to] = selections;
        if self.selection == from && from.doc == to.doc {
            self.selection = to;
        } else {
            self.forget_shifted(before);
        }
        for (old, new) in renames.into_iter().map(|(old, new)| if is_undone { old.undone(&new) } else { (old, new) }) {
            self.follow_rename(&old, &new);
        }
    }

    /// Says that the step which was just made is a rename.
    pub(crate) fn renamed(&mut self, old: Renamed, new: Id) {
        self.follow_rename(&old, &new);
        self.trace().into_iter().for_each(|trace| trace.renames.push((old.clone(), new.clone())));
    }

    fn follow_rename(&mut self, old: &Renamed, id: &Id) {
        let old = match old {
            Renamed::Name(name) => name.clone(),
            Renamed::Document(doc) => {
                self.follow_document(doc, id);
                let Some(kind) = doc.kind.names() else { return };
                Name::new(kind, None, doc.id.clone())
            }
        };
        let new = Name { id: id.clone(), ..old.clone() };
        if let Some((doc, path)) = self.project().definition(&new).filter(|(doc, _)| *doc == self.selection.doc) {
            let document = self.project().get(&doc);
            let is_gone = |path: &&mut Path| document.as_ref().is_some_and(|document| document.value(path).is_none());
            self.selection.paths.iter_mut().filter(is_gone).for_each(|gone| *gone = path.clone());
        }
        self.rename_in_breakpoints(&old, id);
        self.views.level.rename_in_tools(&old, id);
        self.views.triggers.clipboard.iter_mut().for_each(|copied| copied.rename(&old, id));
        self.views.animation.clipboard.iter_mut().for_each(|copied| copied.rename(&old, id));
        self.views.uses.iter_mut().filter(|name| **name == old).for_each(|name| *name = new.clone());
    }

    fn follow_document(&mut self, doc: &DocId, new: &Id) {
        let (views, old) = (&mut self.views, &doc.id);
        match doc.kind {
            DocKind::Level => rekey(&mut views.level.editors, old, new),
            DocKind::Pipeline => rekey(&mut views.pipeline.editors, old, new),
            DocKind::Triggers => rekey(&mut views.triggers.editors, old, new),
            DocKind::Puzzle => rekey(&mut views.puzzle.editors, old, new),
            DocKind::Tileset => rekey(&mut views.tileset.editors, old, new),
            DocKind::Animation => rekey(&mut views.animation.graphs, old, new),
            DocKind::Clips => rekey(&mut views.animation.clips, old, new),
            DocKind::Manifest | DocKind::Scenario => {}
        }
        self.dock.rename(doc, &doc.kind.id(new.clone()));
        if self.selection.doc == *doc {
            self.selection.doc.id = new.clone();
        }
    }
}
