//! Work on so much of a level that it is done off the editor's thread.

use barrow_engine::Id;
use barrow_engine::grid::Rect;
use barrow_engine::shared::Shared;
use barrow_project::editing::{Part, Region};
use barrow_project::hand::Base;
use barrow_project::{DocId, IdMaker, Level, Project};
use barrow_tiles::DrawList;

use super::stage::Stage;
use super::{Editor, Tools};
use crate::Cx;
use crate::canvas::View;
use crate::workspace::is_large;

/// Painting or searching more cells than this takes much of a frame.
const MOST_CELLS: i64 = 200_000;

/// What work on a level may use, whichever thread it is on.
pub(super) struct Bench<'a> {
    pub stage: &'a Stage<'a>,
    pub project: &'a Project,
    pub ids: &'a mut IdMaker,
}

/// Whether painting or searching the cells of a rectangle is heavy.
pub(super) fn is_wide(cells: Rect) -> bool {
    i64::from(cells.w) * i64::from(cells.h) > MOST_CELLS
}

/// Whether copying or putting down some cells of every layer and some entities is heavy.
pub(super) fn is_much(region: &Region, entities: usize) -> bool {
    let cells = region.bounds();
    8 * i64::from(cells.w) * i64::from(cells.h) + 100 * entities as i64 > MOST_CELLS
}

/// Whether copying a part is heavy. Finding the links of its things means going through the project.
pub(super) fn is_hard_to_copy(cx: &Cx, part: &Part) -> bool {
    is_much(&part.region, part.things.entities.len()) || (!part.things.is_empty() && is_large(cx.project))
}

/// A stage that borrows nothing.
struct Kept {
    doc: DocId,
    base: Option<Base>,
    level: Shared<Level>,
    list: DrawList,
    view: View,
    layer: Id,
}

impl Kept {
    fn stage(&self) -> Stage<'_> {
        let Self { doc, base, level, list, view, layer } = self;
        Stage { doc, base: base.as_ref(), level: level.clone(), list: list.clone(), view: *view, layer: layer.clone() }
    }
}

/// Does `work` in a job, and `then` with its result before any more input is taken.
pub(super) fn later<T: Send + 'static>(
    cx: &mut Cx,
    stage: &Stage,
    work: impl FnOnce(Bench) -> T + Send + 'static,
    then: impl FnOnce(T, &mut Cx, &Stage, &mut Editor, &mut Tools) + Send + 'static,
) {
    let Stage { doc, base, level, list, view, layer } = stage.clone();
    let (doc, base, project, mut ids) = (doc.clone(), base.cloned(), cx.project.clone(), cx.ids.clone());
    let kept = Kept { doc, base, level, list, view, layer };
    let work = move || (work(Bench { stage: &kept.stage(), project: &project, ids: &mut ids }), kept, ids);
    cx.later(work, |(made, kept, ids), cx, views| {
        *cx.ids = ids;
        let super::State { editors, tools } = &mut views.level;
        if let Some(editor) = editors.get_mut(&kept.doc.id) {
            then(made, cx, &kept.stage(), editor, tools);
        }
    });
}

/// The same, but at once unless it `is_heavy`.
pub(super) fn now_or_later<T: Send + 'static>(
    (cx, stage, editor, tools): (&mut Cx, &Stage, &mut Editor, &mut Tools),
    is_heavy: bool,
    work: impl FnOnce(Bench) -> T + Send + 'static,
    then: impl FnOnce(T, &mut Cx, &Stage, &mut Editor, &mut Tools) + Send + 'static,
) {
    if is_heavy {
        return later(cx, stage, work, then);
    }
    let made = work(Bench { stage, project: cx.project, ids: cx.ids });
    then(made, cx, stage, editor, tools);
}
