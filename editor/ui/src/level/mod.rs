//! The level editor: the canvas with its tools, the Layers panel and the Palette panel.
//!
//! A tool turns the pointer into a [`deed::Deed`]. The canvas shows the level as it would be after
//! that deed, and the deed is done when the button comes up. Only brush strokes edit as they go.

mod actions;
mod arrows;
mod brush;
mod canvas;
mod commands;
mod deed;
mod drag;
mod generated;
mod hand_edits;
mod heavy;
mod index;
mod layers;
mod menu;
mod minimap;
mod overlay;
mod palette;
mod press;
mod resize;
mod selection;
mod shapes;
mod silhouette;
mod stage;
mod things;
mod toolbar;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use actions::GROUPS;
use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_engine::meta::Names;
use barrow_engine::shared::Shared;
use barrow_project::editing::Clip;
use barrow_project::{DocId, DocKind, Level, Name};
use barrow_tiles::{Layer, LayerKind, tree};
pub use brush::Tool;
use egui::{Pos2, Ui};
pub(crate) use hand_edits::generated_thing;
pub(crate) use layers::show as layers;
pub(crate) use palette::show as palette;

use crate::Cx;
use crate::canvas::{Camera, ScenePainter};

/// What the level editor's panels remember.
#[derive(Default)]
pub struct State {
    /// Each level's view, by its id.
    pub editors: BTreeMap<Id, Editor>,
    tools: Tools,
}

/// What all levels share.
struct Tools {
    tool: Tool,
    brush: brush::Brush,
    shows: Shows,
    sheet: palette::Sheet,
    kept: palette::Kept,
    /// Selecting cells takes every layer, with the entities and areas on them.
    all_layers: bool,
    clipboard: Option<Shared<Clip>>,
    /// Shapes that were copied after that.
    copied_shapes: Option<shapes::Copied>,
    /// The clip that follows the pointer until a click puts it down.
    pasting: Option<Shared<Clip>>,
}

impl Default for Tools {
    fn default() -> Self {
        let (tool, brush, shows, sheet, kept) = Default::default();
        Self { tool, brush, shows, sheet, kept, all_layers: true, clipboard: None, copied_shapes: None, pasting: None }
    }
}

/// What the canvas shows besides the level.
struct Shows {
    grid: bool,
    links: bool,
    minimap: bool,
    animation: bool,
    parallax: bool,
}

impl Default for Shows {
    fn default() -> Self {
        Self { grid: true, links: true, minimap: true, animation: false, parallax: false }
    }
}

/// One level's view.
#[derive(Default)]
pub struct Editor {
    /// Where it looks.
    pub camera: Camera,
    /// The layer that tools work on.
    pub layer: Id,
    /// The only layer or group that is shown, if any.
    solo: Option<Id>,
    scene: ScenePainter,
    minimap: ScenePainter,
    index: index::Index,
    marked: Option<selection::Marked>,
    afloat: Option<selection::Afloat>,
    resizing: Option<resize::Resizing>,
    /// The point of the level that the context menu is about.
    menu_at: Pos2,
    /// The groups whose layers the Layers panel leaves out.
    folded: BTreeSet<Id>,
    /// The layer whose name is being typed, and the text once the field is up.
    renaming: Option<(Id, Option<String>)>,
    /// What "fit" keeps in view.
    content: Option<egui::Rect>,
    drag: Option<drag::Drag>,
    pen: Option<shapes::Pen>,
    preview: deed::Preview,
    /// The point of the level that the pointer was last over.
    pointer: Option<Pos2>,
    /// The cells of the hand edit that the pointer is over in their list.
    pointed_at: Option<barrow_engine::grid::Rect>,
    /// No field, menu or dialog had the keyboard in the last frame.
    had_keys: bool,
    page: palette::Page,
    /// What the palette's list of shapes is narrowed to.
    shapes_filter: String,
    /// The layer that the palette last turned its page for.
    paged: Option<Id>,
    /// A layer that has been asked for, to work on once it is there.
    coming: Option<Id>,
}

impl State {
    /// The tool in hand.
    pub fn tool(&self) -> Tool {
        self.tools.tool
    }

    /// The palette's tile sheet as it was last shown.
    pub fn sheet(&self) -> Option<crate::canvas::View> {
        self.tools.sheet.camera.view()
    }

    /// Whether the dialog that resizes a level is open.
    pub(crate) fn is_resizing(&self, level: &Id) -> bool {
        self.editors.get(level).is_some_and(|editor| editor.resizing.is_some())
    }

    /// Has what the brush and the clipboard hold follow a rename.
    pub(crate) fn rename_in_tools(&mut self, old: &Name, new: &Id) {
        let brush = &mut self.tools.brush;
        old.replace_in_entity(&mut brush.entity, new);
        self.tools.copied_shapes.iter_mut().for_each(|copied| copied.rename(old, new));
        self.tools.clipboard.iter_mut().chain(&mut self.tools.pasting).for_each(|clip| clip.rename(old, new));
        if old.kind == Names::Tileset {
            brush.tiles.iter_mut().for_each(|stamp| stamp.rename_tileset(&old.id, new));
        }
    }

    /// A level's view, with a layer to work on.
    fn of(&mut self, id: &Id, level: &Level) -> (&mut Editor, &mut Tools) {
        let editor = self.editors.entry(id.clone()).or_default();
        if let Some(layer) = editor.coming.take_if(|id| tree::find(&level.layers, id).is_some()) {
            editor.layer = layer;
        }
        if tree::find(&level.layers, &editor.layer).is_none() {
            let all = || tree::walk(&level.layers).map(|(_, layer)| layer);
            let first = all().find(|layer| matches!(layer.kind, LayerKind::Terrain(_))).or_else(|| all().last());
            editor.layer = first.map(|layer| layer.id.clone()).unwrap_or_default();
        }
        editor.solo.take_if(|solo| tree::find(&level.layers, solo).is_none());
        (editor, &mut self.tools)
    }
}

impl Editor {
    /// Where on screen the middle of a cell of the active layer was last shown.
    pub fn on_screen(&self, cell: Cell) -> Option<Pos2> {
        let lattice = stage::Lattice::of(self.scene.list(), self.scene.list().layer(&self.layer));
        Some(self.camera.view()?.transform * lattice.centre(cell))
    }

    /// Makes the topmost layer that passes a test the active one, unless the active one does.
    /// Returns whether there is one.
    fn work_on(&mut self, level: &Level, fits: impl Fn(&Layer) -> bool) -> bool {
        let all = tree::walk(&level.layers).map(|(_, layer)| layer).filter(|layer| fits(layer));
        let best = all.max_by_key(|layer| (layer.id == self.layer, !layer.hidden && !layer.locked));
        best.map(|layer| self.layer = layer.id.clone()).is_some()
    }
}

/// The level that the side panels are about.
fn active<'a>(cx: &Cx<'a>) -> Option<(&'a DocId, &'a Level)> {
    let doc = cx.active.filter(|doc| doc.kind == DocKind::Level)?;
    Some((doc, cx.project.levels.get(&doc.id)?))
}

/// A level's tab.
pub(crate) fn show(ui: &mut Ui, cx: &mut Cx, doc: &DocId, state: &mut State) {
    let Some(played) = cx.played_level(&doc.id) else { return };
    state.editors.retain(|id, _| cx.project.levels.contains_key(id));
    let (editor, tools) = state.of(&doc.id, &played);
    layers::run(cx, doc, &played, editor);
    toolbar::show(ui, cx, &played, editor, tools);
    generated::bar(ui, cx, doc, &played, editor);
    canvas::show(ui, cx, doc, played, editor, tools);
}
