//! A witness drawn on the map, with the trap, what is in the way and what is left in reach.

use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_project::Level;
use barrow_prove::{Ending, Line, Spot};
use egui::{Color32, Painter, Pos2, Rect, Sense, Stroke, Ui, Vec2, WidgetInfo, WidgetType};

use super::judge::Judged;
use crate::Cx;
use crate::canvas::{LevelMap, View, arrow, light, to_rect};
use crate::theme::{Colors, OVER_ART, icons};
use crate::widgets::{empty, named, toolbar};

/// A line is drawn as arrows of at most this many steps.
const ARROW_STEPS: usize = 12;
/// There is a button for no more levels than this.
const MOST_LEVELS: usize = 24;

#[derive(Default)]
pub(super) struct State {
    /// The level that was chosen. Without one, the one on which the witness matters most is shown.
    pub level: Option<Id>,
    map: LevelMap,
}

pub(super) fn color_of(ending: Ending, colors: Colors) -> Color32 {
    if ending == Ending::Win { colors.consequence } else { colors.accent }
}

struct Sheet<'a> {
    painter: Painter,
    view: View,
    level: &'a Level,
}

impl Sheet<'_> {
    fn cell(&self, cell: Cell) -> Rect {
        self.view.transform * to_rect(self.level.grid.cell_rect(cell))
    }

    /// It keeps to the right, so that a way there and the way back lie side by side.
    fn walk(&self, cells: &[Cell], color: Color32) {
        let Some(first) = cells.first().map(|cell| self.cell(*cell)) else { return };
        let (aside, width) = (first.width() * 0.18, (first.width() * 0.12).clamp(1.5, 4.0));
        let centres: Vec<Pos2> = cells.iter().map(|cell| self.cell(*cell).center()).collect();
        let right =
            |from: usize| centres.get(from..from + 2).map(|step| -(step[1] - step[0]).normalized().rot90() * aside);
        let mut points = Vec::new();
        for (index, centre) in centres.iter().enumerate() {
            let (before, after) = (index.checked_sub(1).and_then(right), right(index));
            let (before, after) = (before.or(after).unwrap_or_default(), after.or(before).unwrap_or_default());
            match before.dot(after) / (aside * aside) {
                ..-0.5 => points.extend([*centre + before, *centre + after]),
                ..0.5 => points.push(*centre + before + after),
                _ => points.push(*centre + before),
            }
        }
        for start in (0..points.len().saturating_sub(1)).step_by(ARROW_STEPS).rev() {
            let part = &points[start..points.len().min(start + ARROW_STEPS + 1)];
            if Rect::from_points(part).expand(8.0).intersects(self.view.rect) {
                arrow(&self.painter, part.to_vec(), color, width);
            }
        }
        self.painter.circle(first.center(), width * 2.0, color, Stroke::new(1.5, OVER_ART.base));
    }

    fn mark(&self, ui: &Ui, spot: &Spot, color: Color32, title: &str) {
        let cell = self.cell(spot.at);
        let rect = Rect::from_center_size(cell.center(), cell.size().max(Vec2::splat(9.0)));
        light(&self.painter, &[rect], color, Some(title));
        let name = format!("{title}, on the map");
        let response = ui.interact(rect, ui.id().with((&name, spot.at)), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, &name));
    }
}

/// The levels that there is something to show on, in the order in which the party meets them.
fn levels<'a>(judged: &'a Judged, line: Option<&'a Line>, ending: Ending) -> Vec<&'a Id> {
    let (proof, mut levels) = (&judged.proof, Vec::new());
    let stuck = proof.reached.keys().chain(proof.barriers.iter().map(|it| &it.spot.level));
    let walked = line.into_iter().flat_map(|line| &line.trail).map(|(level, _)| level);
    let first = [&judged.played.project.manifest.start].into_iter();
    for level in first.chain(walked).chain(stuck.filter(|_| ending == Ending::Stuck)) {
        if !levels.contains(&level) && judged.played.levels.contains_key(level) {
            levels.push(level);
        }
    }
    levels
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, state: &mut State, judged: &Judged, ending: Ending) {
    let (proof, is_stuck) = (&judged.proof, ending == Ending::Stuck);
    let line = if is_stuck { proof.stuck.as_ref() } else { proof.win.as_ref() };
    let levels = levels(judged, line, ending);
    let telling = proof.trap.as_ref().or(proof.barriers.first().map(|it| &it.spot)).filter(|_| is_stuck);
    let chosen = state.level.as_ref().filter(|level| levels.contains(level));
    let Some(id) = chosen.or(telling.map(|spot| &spot.level)).or(levels.first().copied()).cloned() else {
        return empty(ui, icons::MAP_TRIFOLD, "Choose the starting level in the project settings.");
    };
    toolbar(ui, |ui| {
        for level in levels.iter().take(MOST_LEVELS) {
            let button = ui.selectable_label(**level == id, format!("{}  {level}", icons::MAP_TRIFOLD));
            if named(button, &format!("Show {level}")).clicked() {
                state.level = Some((*level).clone());
            }
        }
        if is_stuck && !proof.reached.is_empty() {
            ui.weak("Blue is what the stuck party can still reach.");
        }
    });
    let Some(level) = judged.played.levels.get(&id) else { return };
    let (_, view) = state.map.backdrop(ui, cx, &id, level);
    let sheet = Sheet { painter: ui.painter_at(view.rect), view, level };
    for cells in proof.reached.get(&id).filter(|_| is_stuck).into_iter().flatten() {
        let rect = view.transform * to_rect(level.grid.bounds(*cells));
        if rect.intersects(view.rect) {
            // A mesh has no feathered edge, which would show as a seam between rows.
            let mut mesh = egui::Mesh::default();
            mesh.add_colored_rect(rect, OVER_ART.condition.gamma_multiply(0.38));
            sheet.painter.add(mesh);
        }
    }
    let stretches = line.into_iter().flat_map(|line| &line.trail).filter(|(on, _)| *on == id);
    stretches.for_each(|(_, cells)| sheet.walk(cells, color_of(ending, OVER_ART)));
    if is_stuck {
        for spot in proof.barriers.iter().map(|it| &it.spot).filter(|spot| spot.level == id) {
            if proof.trap.as_ref().is_none_or(|trap| trap.at != spot.at || trap.level != id) {
                sheet.mark(ui, spot, OVER_ART.error, spot.entity.as_deref().unwrap_or("In the way"));
            }
        }
        let trap = proof.trap.iter().filter(|trap| trap.level == id);
        trap.for_each(|trap| sheet.mark(ui, trap, OVER_ART.warning, "Point of no return"));
    }
}
