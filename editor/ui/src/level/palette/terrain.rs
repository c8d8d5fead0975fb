//! The palette's page of terrain: the project's kinds, or those of a layer with cells of its own.

use barrow_crawl::TerrainKind;
use barrow_engine::color::Color;
use barrow_engine::grid::Cell;
use barrow_engine::{Id, path};
use barrow_project::DocId;
use barrow_project::editing::{Mark, Stamp, Target};
use barrow_tiles::TerrainLayer;
use egui::{Align, Layout, Rect, Ui, Vec2, vec2};

use super::{Page, Panel, mix};
use crate::Cx;
use crate::theme::{color32, colors, icons};
use crate::widgets::{button, icon_button, list_row};

/// The symbol, the name and the colour of each kind that the active layer can be painted with.
pub(super) fn kinds(cx: &Cx, panel: &Panel) -> Vec<(char, String, Color)> {
    let target = Target::of(panel.level, &panel.editor.layer);
    let has_cells = matches!(target, Some(Target::Cells(_)));
    let holds = |(id, layer): &(&Id, &TerrainLayer)| match &target {
        Some(Target::Cells(active)) => *id == active,
        // An imported level names the kinds of its terrain on one of the layers that draw it.
        _ => layer.cells.is_none() && !layer.kinds.is_empty(),
    };
    let own = panel.level.terrain_layers().find(holds).map_or(&[][..], |(_, layer)| &layer.kinds);
    let named = |symbol: char, name: &str, color| {
        (symbol, if name.is_empty() { format!("Terrain {symbol}") } else { name.to_owned() }, color)
    };
    let is_offered = |symbol: &char| own.is_empty() || (!has_cells && own.iter().all(|kind| kind.symbol != *symbol));
    let declared = cx.project.manifest.terrain_kinds().all().filter(|(symbol, _)| is_offered(symbol));
    let own = own.iter().map(|kind| named(kind.symbol, &kind.name, kind.color));
    own.chain(declared.map(|(symbol, kind)| named(symbol, &kind.name, kind.color))).collect()
}

/// Shows a kind in the inspector, which needs it written out if it is a built-in one.
fn inspect(cx: &mut Cx, label: &str, symbol: char, kind: TerrainKind) {
    cx.edit(label, move |project| {
        project.manifest.terrain.entry(symbol).or_insert(kind);
        Ok(())
    });
    cx.select(&DocId::manifest(), vec![path!["terrain", &Id::from_iter([symbol])]]);
}

fn add(cx: &mut Cx, panel: &mut Panel) {
    const COLORS: [u32; 6] = [0x5c8a45, 0x3f6fa8, 0xa8845a, 0xa14f3f, 0x7a5ca8, 0x4a9a94];
    let kinds = cx.project.manifest.terrain_kinds();
    let mut free = ('a'..='z').chain('A'..='Z').chain('0'..='9').chain('À'..='ɏ');
    let Some(symbol) = free.find(|symbol| kinds.get(*symbol).is_none()) else {
        return cx.notify(Err("no letter is left for another kind of terrain".into()));
    };
    let count = kinds.all().count();
    let (name, color) = (format!("Terrain {}", count + 1).into(), Color::hex(COLORS[count % COLORS.len()]));
    inspect(cx, "Add a kind of terrain", symbol, TerrainKind { name, color, ..TerrainKind::default() });
    panel.tools.brush.terrain = Mark::Symbol(symbol).into();
    panel.ready(cx, Page::Terrain);
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, panel: &mut Panel) {
    let (colors, declared) = (colors(ui), cx.project.manifest.terrain_kinds());
    let is_own = matches!(Target::of(panel.level, &panel.editor.layer), Some(Target::Cells(_)));
    ui.spacing_mut().item_spacing.y = 1.0;
    for (symbol, name, color) in kinds(cx, panel) {
        let (mark, kind) = (Mark::Symbol(symbol), declared.get(symbol).filter(|_| !is_own));
        let stamp = &panel.tools.brush.terrain;
        let lit = stamp.marks().contains(&mark) && (panel.tools.brush.random || stamp.size() == Cell::new(1, 1));
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 22.0), Layout::right_to_left(Align::Center), |ui| {
            if let Some(kind) = kind
                && icon_button(ui, icons::SLIDERS_HORIZONTAL, &format!("Edit {name}")).clicked()
            {
                inspect(cx, "Make a kind of terrain the project's own", symbol, kind.clone());
            }
            let note = kind.map_or("", |kind| match (kind.walkable, kind.blocks_sight) {
                (true, false) => "",
                (true, true) => "blocks sight",
                (false, false) => "impassable",
                (false, true) => "solid",
            });
            let parts = [("     ", colors.text), (name.as_str(), colors.text), (note, colors.weak)];
            let row = ui.with_layout(Layout::left_to_right(Align::Center), |ui| list_row(ui, lit, &name, &parts)).inner;
            let chip = Rect::from_center_size(row.rect.left_center() + vec2(13.0, 0.0), Vec2::splat(16.0));
            ui.painter().rect(
                chip,
                3.0,
                color32(color),
                (1.0, colors.weak.gamma_multiply(0.5)),
                egui::StrokeKind::Inside,
            );
            if row.on_hover_text("Shift-click mixes several kinds at random").clicked() {
                mix::choose(ui, &mut panel.tools.brush, Stamp::from(mark));
                panel.ready(cx, Page::Terrain);
            }
        });
    }
    ui.add_space(5.0);
    if is_own {
        ui.weak("This layer's kinds are edited in the inspector.");
    } else if button(ui, icons::PLUS, "Add a kind of terrain").clicked() {
        add(cx, panel);
    }
}
