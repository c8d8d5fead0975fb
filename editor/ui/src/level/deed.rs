//! What a tool is about to do, as a value that can be tried for a preview and then done.

use std::collections::BTreeMap;
use std::ops::Range;

use barrow_crawl::{Entity, EntityKind};
use barrow_engine::Id;
use barrow_engine::grid::{Cell, Rect};
use barrow_engine::path::Path;
use barrow_engine::shared::Shared;
use barrow_project::editing::{Ink, LevelEdit, Region, Target, Things};
use barrow_project::{IdMaker, Level, Project};
use barrow_tiles::{Layer, tree};

use super::heavy::{self, Bench};
use super::selection::{Afloat, Marked, Placing};
use super::stage::Stage;
use super::{Editor, Tools, shapes};
use crate::Cx;
use crate::workspace::replacing;

#[derive(Clone, PartialEq)]
pub(super) enum Deed {
    /// With the name of the undo step.
    Paint(&'static str, Target, Region, Ink),
    Place(Entity),
    Shift(Things, Cell),
    /// From a lever to a door.
    Link(Id, Id),
    /// From stairs to an entity.
    Lead(Id, Id),
    /// Gives an area, or a new one, its rectangles.
    Area(Option<Id>, Vec<Rect>),
    /// Pastes a clip, or moves one.
    Put(&'static str, Placing),
    /// Replaces the layer of the same id, and selects some of its shapes if they are given.
    Layer(&'static str, Box<Layer>, Option<Range<usize>>),
}

type Refusals = BTreeMap<Target, String>;

/// What follows from a deed, besides the change to the project.
#[derive(Default)]
pub(super) struct Done {
    pub select: Option<Vec<Path>>,
    /// With the cells that it covers.
    pub afloat: Option<(Afloat, Option<Marked>)>,
    pub news: Option<String>,
}

impl Done {
    fn selecting(things: Things) -> Self {
        Self { select: Some(things.paths()), ..Self::default() }
    }

    fn follow(self, cx: &mut Cx, stage: &Stage, editor: &mut Editor) {
        self.news.into_iter().for_each(|news| cx.notify(Ok(news)));
        if let Some(paths) = self.select {
            cx.select(stage.doc, paths);
            editor.marked = None;
        }
        if let Some((afloat, marked)) = self.afloat {
            editor.mark(cx, stage, marked);
            editor.afloat = Some(afloat);
        }
    }
}

impl Deed {
    fn label(&self) -> &'static str {
        match self {
            Self::Paint(label, ..) | Self::Put(label, _) | Self::Layer(label, ..) => label,
            Self::Place(_) => "Place an entity",
            Self::Shift(..) => "Move",
            Self::Link(..) => "Link a lever to a door",
            Self::Lead(..) => "Lead stairs",
            Self::Area(None, _) => "Add an area",
            Self::Area(..) => "Reshape an area",
        }
    }

    fn apply(&self, edit: &mut LevelEdit, refusals: &Refusals) -> Result<Done, String> {
        Ok(match self {
            Self::Put(_, placing) => put(edit, placing, refusals)?,
            Self::Layer(_, layer, select) => {
                let level = edit.level()?;
                *tree::find_mut(&mut level.layers, &layer.id).ok_or_else(crate::cx::gone)? = (**layer).clone();
                Done { select: select.clone().map(|places| shapes::paths(level, &layer.id, places)), ..Done::default() }
            }
            Self::Paint(_, target, region, ink) => {
                target.paint(edit.level()?, region, ink);
                Done::default()
            }
            Self::Place(entity) => {
                let id = edit.place(entity.clone())?;
                let walkable = edit.project.manifest.terrain_kinds().walkable(edit.played.terrain.get(entity.at));
                let news = match &entity.kind {
                    EntityKind::Door(_) => None,
                    kind if kind.needs_floor() && !walkable => {
                        Some(format!("{id} stands where the party cannot walk."))
                    }
                    EntityKind::Stairs(_) => Some("Choose where the stairs lead in the inspector.".into()),
                    _ => None,
                };
                Done { news, ..Done::selecting(Things::entity(&id)) }
            }
            Self::Shift(things, by) => edit.shift(things, *by).map(|()| Done::default())?,
            Self::Link(lever, door) => {
                let trigger = edit.link(lever, door)?;
                Done { news: Some(format!("Linked {lever} to {door} by the trigger {trigger}.")), ..Done::default() }
            }
            Self::Lead(stairs, to) => edit.lead(stairs, to).map(|()| Done::default())?,
            Self::Area(id, rects) => Done::selecting(Things::area(&edit.shape_area(id.as_ref(), rects.clone())?)),
        })
    }

    /// Why some layers cannot take what it puts down.
    fn refusals(&self, stage: &Stage) -> Refusals {
        let layers = stage.list.layers().iter().take_while(|_| matches!(self, Self::Put(..)));
        let targets = layers.filter_map(|drawn| Target::of(&stage.level, &drawn.layer.id)).chain([Target::Ground]);
        targets.filter_map(|target| Some((target.clone(), stage.check_target(&target).err()?))).collect()
    }

    /// Whether it takes too long to do in a frame, or to show beforehand.
    pub fn is_heavy(&self) -> bool {
        match self {
            Self::Paint(_, _, region, _) => heavy::is_wide(region.bounds()),
            Self::Put(_, Placing { clip, .. }) => heavy::is_much(clip.region(), clip.entity_count()),
            _ => false,
        }
    }

    /// The project as it would be after it, with what else would follow.
    pub fn tried(&self, Bench { stage, project, ids }: Bench) -> Result<(Project, Done), String> {
        let mut after = project.clone();
        let done = change(stage, |edit| self.apply(edit, &self.refusals(stage)))(&mut after, ids)?;
        Ok((after, done))
    }

    /// Does it as one undo step, or tells the designer why not. Returns whether it was done, or is being.
    pub fn commit(self, cx: &mut Cx, stage: &Stage, editor: &mut Editor) -> bool {
        if self.is_heavy() {
            self.commit_later(cx, stage, |_| {});
            return true;
        }
        let refusals = self.refusals(stage);
        let done = attempt(cx, stage, self.label(), move |edit| self.apply(edit, &refusals));
        done.map(|done| done.follow(cx, stage, editor)).is_some()
    }

    /// The same in a job. `then` follows only if it was done.
    pub fn commit_later(self, cx: &mut Cx, stage: &Stage, then: impl FnOnce(&mut Tools) + Send + 'static) {
        let (label, before) = (self.label(), cx.project.clone());
        let work = move |bench: Bench| {
            let stage = bench.stage;
            let (after, done) = self.tried(bench)?;
            // Laid here, the hand edits are remembered for the frame that shows them.
            let level = after.levels.get(&stage.doc.id).zip(stage.base);
            level.into_iter().for_each(|(level, base)| _ = level.laid_on(base, after.manifest.terrain_kinds()));
            Ok((after, done))
        };
        heavy::later(cx, stage, work, move |made, cx, stage, editor, tools| match made {
            Ok((after, done)) => {
                cx.edit(label, replacing(before, after));
                done.follow(cx, stage, editor);
                then(tools);
            }
            Err(why) => cx.notify(Err(why)),
        });
    }

    /// Does a deed, or tells the designer why there is none.
    pub fn commit_or_tell(deed: Result<Self, String>, cx: &mut Cx, stage: &Stage, editor: &mut Editor) {
        match deed {
            Ok(deed) => _ = deed.commit(cx, stage, editor),
            Err(why) => cx.notify(Err(why)),
        }
    }
}

fn put(edit: &mut LevelEdit, placing: &Placing, refusals: &Refusals) -> Result<Done, String> {
    let mut placing = placing.clone();
    match &placing.under {
        Some(under) => *edit.level()? = (**under).clone(),
        None => {
            placing.clip = edit.adopt(&placing.clip)?.into();
            placing.under = Some(edit.level()?.clone().into());
        }
    }
    let check = |target: &Target| refusals.get(target).cloned().map_or(Ok(()), Err);
    edit.put(&placing.clip, placing.at, placing.onto.as_ref(), check)?;
    if placing.clip.region().is_empty() {
        return Ok(Done::selecting(placing.clip.things()));
    }
    let marked = Marked::new(placing.clip.region().moved(placing.at), placing.lattice);
    Ok(Done { afloat: Some((Afloat { placing, level: edit.level()?.clone().into() }, marked)), ..Done::default() })
}

/// An edit of a level, as a change to a whole project.
pub(super) fn change<R, F: Fn(&mut LevelEdit) -> Result<R, String>>(
    stage: &Stage,
    edit: F,
) -> impl Fn(&mut Project, &mut IdMaker) -> Result<R, String> + use<R, F> {
    let (id, played, base) = (stage.doc.id.clone(), stage.level.clone(), stage.base.cloned());
    move |project, ids| {
        project.edit_as_played(&id, base.as_ref(), |project| {
            edit(&mut LevelEdit { project, id: &id, played: &played, ids })
        })
    }
}

/// Asks for an edit, which is made after this frame's others.
pub(super) fn ask(
    cx: &mut Cx,
    stage: &Stage,
    label: &str,
    edit: impl Fn(&mut LevelEdit) -> Result<(), String> + 'static,
) {
    let (change, mut ids) = (change(stage, edit), cx.ids.clone());
    cx.edit(label, move |project| change(project, &mut ids));
}

/// Asks for an edit and returns its result at once, or else tells the designer why it cannot be made.
pub(super) fn attempt<R: 'static>(
    cx: &mut Cx,
    stage: &Stage,
    label: &str,
    edit: impl Fn(&mut LevelEdit) -> Result<R, String> + 'static,
) -> Option<R> {
    let (change, before, mut ids) = (change(stage, edit), cx.project.clone(), cx.ids.clone());
    let mut after = before.clone();
    let result = change(&mut after, cx.ids).map_err(|why| cx.notify(Err(why))).ok()?;
    cx.edit(label, move |project| {
        // Another panel may have asked for an edit in the same frame.
        if *project == before {
            *project = after;
            return Ok(());
        }
        change(project, &mut ids).map(|_| ())
    });
    Some(result)
}

/// The last deed that was tried, with the revision that it was tried on and what came of it.
#[derive(Default)]
pub(super) struct Preview(Option<(u64, Deed, Result<Shared<Level>, String>)>);

impl Preview {
    /// The level as it would be played after a deed, or why that would be refused. Of a heavy deed only the outline
    /// is shown, on the level as it is.
    pub fn of(&mut self, cx: &Cx, stage: &Stage, deed: &Deed) -> Result<Shared<Level>, String> {
        if deed.is_heavy() {
            return Ok(stage.level.clone());
        }
        self.0.take_if(|(revision, tried, _)| *revision != cx.revision || tried != deed);
        let trying = || {
            let (project, _) = deed.tried(Bench { stage, project: cx.project, ids: &mut cx.ids.clone() })?;
            Ok(cx.as_played(&stage.doc.id, project.levels.get(&stage.doc.id).ok_or_else(crate::cx::gone)?))
        };
        self.0.get_or_insert_with(|| (cx.revision, deed.clone(), trying())).2.clone()
    }
}
