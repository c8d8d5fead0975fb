//! The selected cells, and copying, pasting, moving and turning whatever is selected.

use barrow_engine::Id;
use barrow_engine::grid::{Cell, Rect};
use barrow_engine::shared::Shared;
use barrow_project::editing::{Clip, LevelEdit, Part, Region, Target, Things, Turn};
use barrow_project::{KeptStamp, Level};
use barrow_tiles::{DrawLayer, LayerKind};
use egui::Pos2;

use super::deed::{self, Deed};
use super::heavy::{self, Bench};
use super::silhouette::Silhouette;
use super::stage::{Lattice, Stage};
use super::{Editor, Tool, Tools, actions, commands, shapes};
use crate::Cx;
use crate::actions::global;
use crate::workspace::replacing;

/// The selected cells.
pub(super) struct Marked {
    pub region: Region,
    pub lattice: Lattice,
    pub shape: Silhouette,
}

impl Marked {
    pub fn new(region: Region, lattice: Lattice) -> Option<Self> {
        (!region.is_empty()).then(|| Self { shape: Silhouette::of(&region, &lattice), region, lattice })
    }
}

/// A clip to put down, and where.
#[derive(Clone, PartialEq)]
pub(super) struct Placing {
    pub clip: Shared<Clip>,
    pub at: Cell,
    /// The level without the clip, if that is already this level's and is only being moved.
    pub under: Option<Shared<Level>>,
    /// The layer that it goes to if it fits there.
    pub onto: Option<Id>,
    pub lattice: Lattice,
}

/// What was last put down, and the level that this made. While the level is still that one, moving
/// the selection again uncovers what it was put on.
pub(super) struct Afloat {
    pub placing: Placing,
    pub level: Shared<Level>,
}

/// The cells that selecting works on, and whether it takes every layer.
pub(super) fn scope(stage: &Stage, tools: &Tools) -> (Lattice, bool) {
    let is_aligned = stage.target().is_none() || stage.lattice() == stage.ground();
    if tools.all_layers && is_aligned { (stage.ground(), true) } else { (stage.lattice(), false) }
}

/// What is selected: cells with all that is on them, or else things. With `to_change`, only as much
/// of it as may be changed.
pub(super) fn part(cx: &Cx, stage: &Stage, editor: &Editor, tools: &Tools, to_change: bool) -> Option<Part> {
    let mut part = Part { grid: stage.level.grid, things: Things::at(cx.selected(stage.doc)), ..Part::default() };
    if let Some(marked) = &editor.marked {
        let takes_all = scope(stage, tools).1 && marked.lattice == stage.ground();
        let layers = stage.list.layers().iter().filter(|drawn| takes_all || drawn.layer.id == stage.layer);
        let open = layers.filter(|drawn| !(drawn.hidden || (to_change && drawn.locked)));
        let has_shapes = |drawn: &&DrawLayer| {
            matches!(drawn.layer.kind, LayerKind::Shapes(_)) && marked.lattice.grid == stage.level.grid
        };
        part.shapes = open.clone().filter(has_shapes).map(|drawn| drawn.layer.id.clone()).collect();
        part.targets = open.filter_map(|drawn| Target::of(&stage.level, &drawn.layer.id)).collect();
        part.targets.sort();
        part.targets.dedup();
        part.targets.retain(|target| !to_change || stage.check_target(target).is_ok());
        let takes_things = takes_all || stage.target().is_none();
        part.things = if takes_things { Things::within(&stage.level, &marked.region) } else { Things::default() };
        editor.index.keep_open(&stage.level, &stage.list, &mut part.things);
        (part.region, part.grid) = (marked.region.clone(), marked.lattice.grid);
    }
    // A role goes with its room, and not with some cells.
    let is_role = |id: &Id| stage.base.is_some_and(|base| base.areas.contains_key(id));
    part.things.areas.retain(|id| !(to_change && editor.marked.is_some() && is_role(id)));
    (!part.targets.is_empty() || !part.things.is_empty() || !part.shapes.is_empty()).then_some(part)
}

/// Lifts the selection off the level, so that it can be put down elsewhere. `change` makes something of that for `then`.
pub(super) fn lift<T: Send + 'static>(
    (cx, stage, editor, tools): (&mut Cx, &Stage, &mut Editor, &mut Tools),
    change: impl FnOnce(Placing) -> T + Send + 'static,
    then: impl FnOnce(T, &mut Cx, &Stage, &mut Editor) + Send + 'static,
) {
    let own = Level { generated: None, ..Level::clone(&stage.level) };
    let afloat = editor.afloat.as_ref().filter(|afloat| *afloat.level == own && editor.marked.is_some());
    let (afloat, part) = (afloat.map(|afloat| afloat.placing.clone()), part(cx, stage, editor, tools, true));
    let is_heavy = part.as_ref().is_some_and(|part| heavy::is_hard_to_copy(cx, part));
    let lattice = editor.marked.as_ref().map_or(stage.ground(), |marked| marked.lattice);
    let work = move |Bench { stage, project, ids }: Bench| {
        let cut_out = || {
            let nothing =
                || stage.paintable().err().unwrap_or_else(|| "nothing that is selected can be changed".into());
            let part = part.ok_or_else(nothing)?;
            let cut = |edit: &mut LevelEdit| Ok((edit.cut(&part)?, Shared::new(edit.level()?.clone())));
            let (clip, under) = deed::change(stage, cut)(&mut project.clone(), &mut ids.clone())?;
            Ok(Placing {
                clip: clip.into(),
                at: part.frame(&stage.level).min(),
                under: Some(under),
                onto: None,
                lattice,
            })
        };
        afloat.map_or_else(cut_out, Ok).map(change)
    };
    heavy::now_or_later((cx, stage, editor, tools), is_heavy, work, |made, cx, stage, editor, _| match made {
        Ok(made) => then(made, cx, stage, editor),
        Err(why) => cx.notify(Err(why)),
    });
}

fn commit(deed: Deed, cx: &mut Cx, stage: &Stage, editor: &mut Editor) {
    deed.commit(cx, stage, editor);
}

/// A clip from the clipboard with its middle at a point.
pub(super) fn pasting(stage: &Stage, clip: &Shared<Clip>, point: Pos2) -> Placing {
    let lattice =
        if stage.target().is_some_and(|target| clip.fits(&target)) { stage.lattice() } else { stage.ground() };
    let (size, map) = (clip.size(), stage.level.terrain.rect());
    let mut at = lattice.cell_at(point) - Cell::new((size.x - 1) / 2, (size.y - 1) / 2);
    // Entities cannot hang over the edge, so a clip that has some stops there.
    if !clip.things().entities.is_empty() && size.x <= map.w && size.y <= map.h {
        at = Cell::new(at.x.clamp(0, map.w - size.x), at.y.clamp(0, map.h - size.y));
    }
    Placing { clip: clip.clone(), at, under: None, onto: Some(stage.layer.clone()), lattice }
}

/// Flips or turns what is being pasted, or else the selection, or else the brush.
fn turn(cx: &mut Cx, stage: &Stage, editor: &mut Editor, tools: &mut Tools, turn: Turn) {
    let has_selection = editor.marked.is_some() || !Things::at(cx.selected(stage.doc)).is_empty();
    if let Some(clip) = tools.pasting.clone() {
        let is_heavy = heavy::is_much(clip.region(), 0);
        let work = move |_: Bench| clip.turned(turn).into();
        heavy::now_or_later((cx, stage, editor, tools), is_heavy, work, |clip, _, _, _, tools| {
            tools.pasting = Some(clip)
        });
    } else if has_selection && !tools.tool.paints() {
        let turned = move |placing: Placing| {
            let (clip, size) = (placing.clip.turned(turn), placing.clip.size());
            let room = size - clip.size();
            Deed::Put(
                "Flip or rotate",
                Placing { at: placing.at + Cell::new(room.x / 2, room.y / 2), clip: clip.into(), ..placing },
            )
        };
        lift((cx, stage, editor, tools), turned, commit);
    } else if let Some(stamp) = stage.target().and_then(|target| tools.brush.stamp(target.is_terrain())) {
        tools.brush.take_up(stamp.turned(turn));
    }
}

/// Puts a copy of the selection beside it, or where there is no room hands it to the pointer.
fn duplicate(cx: &mut Cx, stage: &Stage, editor: &mut Editor, tools: &mut Tools, part: Part) {
    let is_heavy = heavy::is_hard_to_copy(cx, &part);
    let lattice = editor.marked.as_ref().map_or(stage.ground(), |marked| marked.lattice);
    let work = move |Bench { stage, project, ids }: Bench| {
        let (clip, frame) =
            (Shared::new(Clip::copy(project, &stage.doc.id, &stage.level, &part)), part.frame(&stage.level));
        let room = part.targets.first().filter(|_| lattice != stage.ground()).map(|target| target.room(&stage.level));
        let room = room.unwrap_or(stage.level.terrain.rect());
        let beside = [(frame.w, 0), (0, frame.h), (-frame.w, 0), (0, -frame.h)].map(|by| frame.moved(by.into()));
        let mut deeds = beside.into_iter().filter(|rect| room.intersection(*rect) == *rect).map(|rect| {
            Deed::Put("Duplicate", Placing { clip: clip.clone(), at: rect.min(), under: None, onto: None, lattice })
        });
        deeds.find(|deed| deed.tried(Bench { stage, project, ids: &mut ids.clone() }).is_ok()).ok_or(clip.clone())
    };
    heavy::now_or_later((cx, stage, editor, tools), is_heavy, work, |made, cx, stage, editor, tools| match made {
        Ok(deed) => commit(deed, cx, stage, editor),
        Err(clip) => tools.pasting = Some(clip),
    });
}

/// Takes a part out of the level and onto the clipboard.
fn cut_out(cx: &mut Cx, stage: &Stage, editor: &mut Editor, tools: &mut Tools, part: Part) {
    let (is_heavy, before) = (heavy::is_hard_to_copy(cx, &part), cx.project.clone());
    let work = move |Bench { stage, project, ids }: Bench| {
        let mut after = project.clone();
        deed::change(stage, |edit| edit.cut(&part))(&mut after, ids).map(|clip| (clip, after))
    };
    heavy::now_or_later((cx, stage, editor, tools), is_heavy, work, |made, cx, _, editor, tools| match made {
        Ok((clip, after)) => {
            cx.edit("Cut", replacing(before, after));
            (tools.clipboard, tools.copied_shapes, editor.marked) = (Some(clip.into()), None, None);
        }
        Err(why) => cx.notify(Err(why)),
    });
}

/// Takes up the active layer's selected cells as the brush, and keeps the brush in the palette.
fn keep_stamp(cx: &mut Cx, stage: &Stage, editor: &mut Editor, tools: &mut Tools) {
    let stamp = stage.target().and_then(|target| match &editor.marked {
        Some(marked) => Some(target.copy(&stage.level, &marked.region, marked.region.bounds())),
        None => tools.brush.stamp(target.is_terrain()).cloned(),
    });
    let Some(stamp) = stamp.filter(|stamp| !stamp.marks().is_empty()) else {
        return cx.notify(Err("a stamp is made of terrain or tiles: select some on the active layer".into()));
    };
    let kept = KeptStamp::of(&stamp);
    cx.edit("Keep a stamp", move |project| {
        let kept = kept?;
        if !project.manifest.stamps.contains(&kept) {
            project.manifest.stamps.push(kept);
        }
        Ok(())
    });
    tools.brush.take_up(stamp);
    (tools.tool, tools.brush.random, editor.marked) = (Tool::Brush, false, None);
}

fn clipboard(cx: &mut Cx, stage: &Stage, editor: &mut Editor, tools: &mut Tools) {
    let asked = [&global::COPY, &global::CUT, &global::DUPLICATE, &global::DELETE].map(|it| cx.take(stage.doc, it));
    let [copy, cut, twice, delete] = asked;
    match asked.contains(&true).then(|| part(cx, stage, editor, tools, cut || delete)) {
        None => {}
        Some(None) if editor.marked.is_some() => cx.notify(stage.paintable().map(|_| "Nothing is there.".into())),
        Some(None) => {}
        Some(Some(part)) if copy => {
            let is_heavy = heavy::is_hard_to_copy(cx, &part);
            let work = move |it: Bench| Clip::copy(it.project, &it.stage.doc.id, &it.stage.level, &part).into();
            heavy::now_or_later((cx, stage, editor, tools), is_heavy, work, |clip, _, _, _, tools| {
                (tools.clipboard, tools.copied_shapes) = (Some(clip), None)
            });
        }
        Some(Some(part)) if twice => duplicate(cx, stage, editor, tools, part),
        Some(Some(part)) if delete => commands::delete_part(cx, stage, part),
        Some(Some(part)) => cut_out(cx, stage, editor, tools, part),
    }
    if cx.take(stage.doc, &global::PASTE) {
        tools.pasting = tools.clipboard.clone().filter(|clip| !clip.is_empty());
        if tools.pasting.is_none() {
            cx.notify(Err("there is nothing to paste: select something and copy it first".into()));
        }
    }
}

/// Takes an action that flips or turns.
pub(super) fn asked_turn(cx: &mut Cx, stage: &Stage) -> Option<Turn> {
    let turns = [
        (&actions::FLIP_X, Turn::MirrorX),
        (&actions::FLIP_Y, Turn::MirrorY),
        (&actions::TURN_RIGHT, Turn::Right),
        (&actions::TURN_LEFT, Turn::Left),
    ];
    turns.into_iter().find(|(action, _)| cx.take(stage.doc, action)).map(|(_, how)| how)
}

/// Takes an action that moves by a step.
pub(super) fn asked_step(cx: &mut Cx, stage: &Stage) -> Option<Cell> {
    let steps =
        [(&actions::LEFT, (-1, 0)), (&actions::RIGHT, (1, 0)), (&actions::UP, (0, -1)), (&actions::DOWN, (0, 1))];
    steps.into_iter().find(|(action, _)| cx.take(stage.doc, action)).map(|(_, by)| by.into())
}

/// Carries out the actions that are about the selection.
pub(super) fn run(cx: &mut Cx, stage: &Stage, editor: &mut Editor, tools: &mut Tools) {
    clipboard(cx, stage, editor, tools);
    if let Some(how) = asked_turn(cx, stage) {
        turn(cx, stage, editor, tools, how);
    }
    if let Some(by) = asked_step(cx, stage) {
        let things = Things::at(cx.selected(stage.doc));
        if editor.marked.is_some() {
            let moved = move |it: Placing| Deed::Put("Move", Placing { at: it.at + by, ..it });
            lift((cx, stage, editor, tools), moved, commit);
        } else if !things.is_empty() {
            Deed::Shift(things, by).commit(cx, stage, editor);
        }
    }
    if cx.take(stage.doc, &global::SELECT_ALL) {
        if tools.tool == Tool::Select {
            cx.select(stage.doc, editor.index.things_in(&stage.list, egui::Rect::EVERYTHING).paths());
            editor.marked = None;
        } else {
            let (lattice, takes_all) = scope(stage, tools);
            let own = stage.target().filter(|_| !takes_all).map(|target| target.reach(&stage.level, Cell::default()));
            let near = Rect::default().grown(barrow_engine::limits::SIDE);
            editor.mark(
                cx,
                stage,
                Marked::new(own.unwrap_or_else(|| stage.list.cells()).intersection(near).into(), lattice),
            );
        }
    }
    if cx.take(stage.doc, &actions::KEEP_STAMP) {
        keep_stamp(cx, stage, editor, tools);
    }
    if cx.take(stage.doc, &actions::MAKE_AREA) {
        let marked = editor.marked.as_ref().filter(|marked| marked.lattice.grid == stage.level.grid);
        let area = marked.map(|marked| Deed::Area(None, marked.region.rects()));
        Deed::commit_or_tell(area.ok_or_else(|| "select some of the level's cells first".into()), cx, stage, editor);
    }
}

impl Editor {
    /// Selects cells, in place of whatever was selected.
    pub(super) fn mark(&mut self, cx: &mut Cx, stage: &Stage, marked: Option<Marked>) {
        (self.marked, self.afloat) = (marked, None);
        if !Things::at(cx.selected(stage.doc)).is_empty() || !shapes::selected(cx, stage).is_empty() {
            cx.select(stage.doc, Vec::new());
        }
    }

    /// The selected cells.
    pub fn selected_cells(&self) -> Option<&Region> {
        self.marked.as_ref().map(|marked| &marked.region)
    }
}
