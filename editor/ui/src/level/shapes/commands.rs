//! The level editor's actions, where they are about shapes.

use barrow_engine::Id;
use barrow_engine::meta::Names;
use barrow_project::Name;
use barrow_project::editing::{LevelEdit, Turn};
use barrow_tiles::{Layer, LayerKind, ShapeLayer, tree};
use egui::{Pos2, Rect, Vec2};

use super::{Places, active, changing, deleting, frames, moving, remove, select, selected, shapes_of};
use crate::Cx;
use crate::actions::global;
use crate::level::deed::{self, Deed};
use crate::level::selection::{asked_step, asked_turn};
use crate::level::stage::Stage;
use crate::level::{Editor, Tool, Tools, actions};

/// Some shapes with their tilesets, and the level that they are from.
pub(in crate::level) struct Copied(ShapeLayer, Id);

impl Copied {
    fn of(stage: &Stage, layer: &ShapeLayer, places: &Places) -> Self {
        let shapes = Vec::from_iter(places.iter().filter_map(|place| layer.shapes.get(*place)).cloned());
        Self(ShapeLayer { shapes: shapes.into(), ..layer.clone() }, stage.doc.id.clone())
    }

    /// Adds them, moved by a step in their own coordinates, and selects them.
    fn adding(&self, stage: &Stage, label: &'static str, by: Vec2) -> Option<Deed> {
        let mut copies = self.0.clone();
        stage.level.renumber(copies.shapes.iter_mut(), self.1 == stage.doc.id);
        copies.shapes.iter_mut().for_each(|copy| copy.shift(by.into()));
        changing(stage, label, |layer| {
            let first = layer.shapes.len();
            layer.append(&copies);
            Some(first..layer.shapes.len())
        })
    }

    fn pasting(&self, stage: &Stage, pointer: Pos2) -> Option<Deed> {
        let to = Pos2::from(stage.level.grid.unproject((pointer - stage.lattice().offset).into()));
        self.adding(stage, "Paste", (to - Pos2::from(self.0.shapes.first()?.at)).round())
    }

    pub fn rename(&mut self, old: &Name, new: &Id) {
        old.replace_in(&mut self.0, new);
        if *old == Name::new(Names::Level, None, self.1.clone()) {
            self.1 = new.clone();
        }
    }
}

/// Flips or turns shapes about the middle of them all.
fn turning(stage: &Stage, places: &Places, how: Turn) -> Option<Deed> {
    let grid = &stage.level.grid;
    let turned = frames(stage, &stage.layer).filter(|(place, _)| places.contains(place));
    let middle = turned.map(|(_, frame)| frame.bounds()).reduce(Rect::union)?.center();
    let middle = grid.unproject((middle - stage.lattice().offset).into());
    changing(stage, "Flip or rotate", |layer| {
        let shapes = layer.shapes.iter_mut().enumerate().filter(|(place, _)| places.contains(place));
        shapes.for_each(|(_, shape)| how.shape(shape, grid, [middle; 2]));
        None
    })
}

/// Puts shapes over or under all the others, which are drawn as before, and from now on in the order of the list.
fn restacking(stage: &Stage, places: &Places, to_front: bool) -> Option<Deed> {
    changing(stage, if to_front { "Bring to the front" } else { "Send to the back" }, |layer| {
        let mut order = layer.drawing_order();
        order.sort_by_key(|place| places.contains(place) == to_front);
        layer.shapes = Vec::from_iter(order.iter().map(|place| layer.shapes[*place].clone())).into();
        layer.in_order = true;
        Some(if to_front { order.len() - places.len()..order.len() } else { 0..places.len() })
    })
}

/// The open layers of shapes besides the active one, the topmost first.
pub(in crate::level) fn other_layers<'a>(stage: &'a Stage) -> impl Iterator<Item = &'a Layer> {
    let open = stage.list.layers().iter().rev().filter(|drawn| !drawn.locked && !drawn.hidden);
    open.map(|drawn| &drawn.layer).filter(|layer| layer.id != stage.layer && shapes_of(layer).is_some())
}

/// Takes the selected shapes to another layer, which becomes the active one. They stay where they are seen.
pub(in crate::level) fn move_to(cx: &mut Cx, stage: &Stage, editor: &mut Editor, to: &Id) {
    let (Some(layer), places) = (active(stage), selected(cx, stage)) else { return };
    let (Copied(mut moved, _), there) =
        (Copied::of(stage, layer, &places), Stage { layer: to.clone(), ..stage.clone() });
    let by = stage.level.grid.unproject((stage.lattice().offset - there.lattice().offset).into());
    moved.shapes.iter_mut().for_each(|shape| shape.shift(by));
    let (ids, is_open) = ([stage.layer.clone(), to.clone()], stage.check_open());
    let landed = deed::attempt(cx, stage, "Move to a layer", move |edit| {
        fn layer<'a>(edit: &'a mut LevelEdit, id: &Id) -> Result<&'a mut ShapeLayer, String> {
            match tree::find_mut(&mut edit.level()?.layers, id).map(|layer| &mut layer.kind) {
                Some(LayerKind::Shapes(layer)) => Ok(layer),
                _ => Err(crate::cx::gone()),
            }
        }
        is_open.clone()?;
        remove(layer(edit, &ids[0])?, &places);
        let to = layer(edit, &ids[1])?;
        to.append(&moved);
        Ok(to.shapes.len() - moved.shapes.len()..to.shapes.len())
    });
    if let Some(places) = landed {
        editor.layer = to.clone();
        select(cx, &there, places);
    }
}

/// Takes an action that is about the selected shapes.
fn asked(cx: &mut Cx, stage: &Stage, tools: &mut Tools) -> Option<Deed> {
    let (layer, places) = (active(stage)?, Some(selected(cx, stage)).filter(|places| !places.is_empty())?);
    let asked = [&global::COPY, &global::CUT, &global::DUPLICATE, &global::DELETE].map(|it| cx.take(stage.doc, it));
    let [copy, cut, twice, delete] = asked;
    if copy || cut {
        (tools.copied_shapes, tools.clipboard) = (Some(Copied::of(stage, layer, &places)), None);
    }
    if cut || delete {
        deleting(stage, if cut { "Cut" } else { "Delete the selection" }, &places)
    } else if twice {
        Copied::of(stage, layer, &places).adding(stage, "Duplicate", Vec2::from(stage.level.grid.cell_size()) / 2.0)
    } else if cx.take(stage.doc, &actions::TO_FRONT) {
        restacking(stage, &places, true)
    } else if cx.take(stage.doc, &actions::TO_BACK) {
        restacking(stage, &places, false)
    } else if let Some(by) = asked_step(cx, stage) {
        moving(stage, &places, Vec2::new(by.x as f32, by.y as f32))
    } else {
        turning(stage, &places, asked_turn(cx, stage)?)
    }
}

/// Carries out the actions that are about shapes, and leaves the others.
pub(in crate::level) fn run(cx: &mut Cx, stage: &Stage, editor: &mut Editor, tools: &mut Tools) {
    if let Some(pen) = editor.pen.take_if(|pen| pen.is_left(stage, tools)) {
        pen.finish(cx, stage, editor);
    }
    while let Some(pen) = editor.pen.take_if(|_| cx.take(stage.doc, &global::DELETE)) {
        editor.pen = pen.taken_back();
    }
    if let Some(deed) = asked(cx, stage, tools) {
        // A drag holds shapes by their places, which may be others' now.
        editor.drag = None;
        Deed::commit_or_tell(stage.check_open().map(|()| deed), cx, stage, editor);
    }
    if let Some(copies) = tools.copied_shapes.as_ref().filter(|_| cx.take(stage.doc, &global::PASTE)) {
        let pointer = editor.pointer.filter(|pointer| stage.view.visible().contains(*pointer));
        let deed = copies.pasting(stage, pointer.unwrap_or(stage.view.visible().center()));
        let deed = deed.ok_or_else(|| "shapes go on a layer of shapes: choose or add one in the Layers panel".into());
        Deed::commit_or_tell(stage.check_open().and(deed), cx, stage, editor);
        tools.tool = Tool::Select;
    }
    if active(stage).is_some() && cx.take(stage.doc, &global::SELECT_ALL) {
        select(cx, stage, frames(stage, &stage.layer).map(|(place, _)| place));
        (editor.marked, tools.tool) = (None, Tool::Select);
    }
}
