//! The Palette panel: what there is to paint and to place. Choosing something takes a fitting layer and tool.

mod entities;
mod mix;
mod shapes;
mod terrain;
mod tiles;

use barrow_project::editing::{Things, over_ground};
use barrow_project::{DocId, Level};
use barrow_tiles::{Layer, LayerKind, TerrainLayer, TileLayer, tree};
use egui::{Button, Rect, Response, RichText, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2};
pub(super) use mix::Kept;
pub(super) use tiles::Sheet;

use super::{Editor, State, Tool, Tools};
use crate::Cx;
use crate::theme::{colors, icons};
use crate::widgets::{empty, list_row, named, scrolling, toolbar};

/// A page of the palette, and the kind of layer that goes with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Page {
    #[default]
    Terrain,
    Tiles,
    Entities,
    Areas,
    Shapes,
}

impl Page {
    const ALL: [(Self, &str); 5] = [
        (Self::Terrain, "Terrain"),
        (Self::Tiles, "Tiles"),
        (Self::Entities, "Entities"),
        (Self::Areas, "Areas"),
        (Self::Shapes, "Shapes"),
    ];

    fn of(layer: &Layer) -> Option<Self> {
        match layer.kind {
            LayerKind::Terrain(_) => Some(Self::Terrain),
            LayerKind::Tiles(_) => Some(Self::Tiles),
            LayerKind::Entities => Some(Self::Entities),
            LayerKind::Areas => Some(Self::Areas),
            LayerKind::Shapes(_) => Some(Self::Shapes),
            _ => None,
        }
    }

    fn new_layer(self) -> (&'static str, LayerKind) {
        match self {
            Self::Terrain => ("terrain", LayerKind::Terrain(TerrainLayer::default())),
            Self::Tiles => ("tiles", LayerKind::Tiles(TileLayer::default())),
            Self::Entities => ("entities", LayerKind::Entities),
            Self::Areas => ("areas", LayerKind::Areas),
            Self::Shapes => ("shapes", LayerKind::Shapes(Default::default())),
        }
    }
}

/// What the palette's pages work with.
struct Panel<'a> {
    doc: &'a DocId,
    level: &'a Level,
    editor: &'a mut Editor,
    tools: &'a mut Tools,
}

impl Panel<'_> {
    /// Makes ready to use what was chosen on a page: takes a layer for it, made if need be, and a tool that paints.
    fn ready(&mut self, cx: &mut Cx, page: Page) {
        if !self.editor.work_on(self.level, |layer| Page::of(layer) == Some(page)) {
            let ((name, kind), layers) = (page.new_layer(), &self.level.layers);
            let place = match page {
                Page::Terrain => tree::Place::default(),
                Page::Tiles | Page::Areas => over_ground(layers),
                Page::Entities | Page::Shapes => tree::Place::TOP,
            };
            super::layers::add(cx, self.doc, self.editor, Layer::new(tree::fresh_id(layers, name), kind), place);
        }
        (self.tools.pasting, self.editor.page) = (None, page);
        if !self.tools.tool.paints() || !matches!(page, Page::Terrain | Page::Tiles) {
            self.tools.tool = Tool::Brush;
        }
    }
}

/// A square button that `paint` fills, with its name as the tooltip.
fn swatch(ui: &mut Ui, name: &str, lit: bool, paint: impl FnOnce(&Ui, Rect)) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(36.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, lit, name));
    if ui.is_rect_visible(rect) {
        let colors = colors(ui);
        let is_near = response.hovered() || response.has_focus();
        let fill = if lit {
            colors.selected
        } else if is_near {
            colors.hover
        } else {
            colors.raised
        };
        let stroke = if lit { Stroke::new(1.5, colors.accent) } else { Stroke::NONE };
        ui.painter().rect(rect, 4.0, fill, stroke, StrokeKind::Inside);
        paint(ui, rect.shrink(2.0));
    }
    response.on_hover_text(name)
}

fn areas(ui: &mut Ui, cx: &mut Cx, panel: &mut Panel) {
    if crate::widgets::button(ui, icons::PLUS, "Draw an area").clicked() {
        panel.ready(cx, Page::Areas);
    }
    ui.weak("Drag on the level with the brush. Shift adds to the selected area, and the eraser cuts into it.");
    let (selected, colors) = (Things::at(cx.selected(panel.doc)).areas, colors(ui));
    for id in panel.level.areas.keys() {
        let parts = [(icons::SELECTION, colors.area), (id.as_str(), colors.text)];
        if list_row(ui, selected.contains(id), &format!("The area {id}"), &parts).clicked() {
            cx.reveal(panel.doc.clone(), barrow_engine::path!["areas", id]);
        }
    }
}

/// The Palette panel.
pub(crate) fn show(ui: &mut Ui, cx: &mut Cx, state: &mut State) {
    let Some((doc, level)) = super::active(cx) else {
        return empty(ui, icons::PALETTE, "Open a level to paint it.");
    };
    let (editor, tools) = state.of(&doc.id, level);
    if editor.paged.replace(editor.layer.clone()).as_ref() != Some(&editor.layer) {
        editor.page = tree::find(&level.layers, &editor.layer).and_then(Page::of).unwrap_or(editor.page);
    }
    toolbar(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        // Most levels have no shapes, and a narrow palette has no room for a fifth name.
        let has_shapes = tree::walk(&level.layers).any(|(_, layer)| Page::of(layer) == Some(Page::Shapes));
        for (page, title) in Page::ALL.into_iter().filter(|(page, _)| has_shapes || *page != Page::Shapes) {
            let tab = ui.add(Button::selectable(editor.page == page, RichText::new(title).size(13.0)));
            if named(tab, &format!("{title} palette")).clicked() {
                editor.page = page;
                editor.work_on(level, |layer| Page::of(layer) == Some(page));
            }
        }
    });
    let panel = &mut Panel { doc, level, editor, tools };
    let page = panel.editor.page;
    if matches!(page, Page::Terrain | Page::Tiles) {
        mix::show(ui, cx, panel, page);
    }
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    match page {
        Page::Terrain => scrolling(ui, |ui| terrain::show(ui, cx, panel)),
        Page::Tiles => tiles::show(ui, cx, panel),
        Page::Entities => scrolling(ui, |ui| entities::show(ui, cx, panel)),
        Page::Areas => scrolling(ui, |ui| areas(ui, cx, panel)),
        Page::Shapes => shapes::show(ui, cx, panel),
    }
}
