//! The sheet under a grid, whose cells are picked and made into clips.

use barrow_animation::{Clip, Frame};
use barrow_engine::grid::{Cell, Rect as Pixels};
use barrow_engine::{Id, limits};
use barrow_tiles::{Paint, Picture, Quad};
use egui::{Align2, DragValue, FontId, PointerButton, Pos2, Rect, Stroke, StrokeKind, Ui, pos2, vec2};

use super::Panel;
use crate::actions::global::ZOOM_TO_FIT;
use crate::animation::picture::GROUND;
use crate::animation::{ADD_FRAMES, NEW_CLIP, RENAME_CLIP, SLICE_ROWS, edit_clips, free_name};
use crate::canvas::{Camera, View, to_pixels};
use crate::theme::{OVER_ART, icons};
use crate::widgets::{button, empty, enabled, labelled, named, toolbar};

/// The duration of a new frame, in milliseconds.
const USUAL_MS: u32 = 100;
/// No more frames than this are made at once.
const MOST_FRAMES: usize = 4_096;

/// How the sheet is cut, and which of its cells are picked.
#[derive(Default)]
pub(super) struct Slicer {
    camera: Camera,
    /// A cell's size, until it is first shown.
    size: Option<[i32; 2]>,
    margin: i32,
    spacing: i32,
    /// In the order in which they become frames.
    picked: Vec<Cell>,
    /// Where the drag under way began, in the sheet's pixels.
    anchor: Option<Pos2>,
}

fn to_rect(pixels: Pixels) -> Rect {
    Rect::from_min_size(pos2(pixels.x as f32, pixels.y as f32), vec2(pixels.w as f32, pixels.h as f32))
}

fn is_blank(picture: &Picture, part: Pixels) -> bool {
    part.cells().all(|at| picture.pixel(at.x as u32, at.y as u32).is_none_or(|color| color.0[3] == 0))
}

/// The smallest cell whose grid cuts through nothing that is drawn, and leaves no column or row of cells blank.
fn likely_cell(picture: &Picture) -> [i32; 2] {
    let sides = [picture.width(), picture.height()];
    [0, 1].map(|axis| {
        let (side, across) = (sides[axis], 0..sides[1 - axis]);
        let is_drawn = |along: u32, across: u32| {
            let (x, y) = if axis == 0 { (along, across) } else { (across, along) };
            picture.pixel(x, y).is_some_and(|color| color.0[3] > 0)
        };
        let cuts = |at: u32| across.clone().any(|line| is_drawn(at - 1, line) && is_drawn(at, line));
        let has_any = |from: u32, to: u32| (from..to).rev().any(|at| across.clone().any(|line| is_drawn(at, line)));
        let fits = |size: &u32| {
            let starts = (0..side).step_by(*size as usize);
            side.is_multiple_of(*size) && !starts.clone().skip(1).any(cuts) && { starts }
                .all(|at| has_any(at, at + size))
        };
        (8..=side.min(512)).find(fits).unwrap_or(16) as i32
    })
}

impl Slicer {
    fn pitch(&self) -> [i32; 2] {
        self.size.unwrap_or([16; 2]).map(|side| side + self.spacing)
    }

    /// The sheet's whole cells.
    fn cells(&self, picture: &Picture) -> Pixels {
        let count = |side: u32, pitch: i32| ((side as i32 - self.margin + self.spacing) / pitch).max(0);
        Pixels::new(0, 0, count(picture.width(), self.pitch()[0]), count(picture.height(), self.pitch()[1]))
    }

    fn pixels(&self, cell: Cell) -> Pixels {
        let [w, h] = self.pitch();
        Pixels::new(self.margin + cell.x * w, self.margin + cell.y * h, w - self.spacing, h - self.spacing)
    }

    /// The cells between two points, in row order.
    fn between(&self, picture: &Picture, ends: [Pos2; 2]) -> Vec<Cell> {
        let index =
            |at: f32, pitch: i32| ((at - self.margin as f32) / pitch as f32).floor().clamp(-1.0, 65_536.0) as i32;
        let [from, to] = ends.map(|at| Cell::new(index(at.x, self.pitch()[0]), index(at.y, self.pitch()[1])));
        Pixels::spanning(from, to).intersection(self.cells(picture)).cells().take(MOST_FRAMES).collect()
    }

    fn frames(&self, cells: impl IntoIterator<Item = Cell>, ms: u32) -> Vec<Frame> {
        cells.into_iter().map(|cell| Frame { rect: self.pixels(cell), ms, offset: (0, 0) }).collect()
    }

    fn grid(&self, painter: &egui::Painter, view: View, picture: &Picture) {
        let seen = view.visible();
        if self.pitch().iter().all(|side| *side as f32 * view.zoom() >= 6.0) {
            for cell in self.between(picture, [seen.min, seen.max]) {
                let stroke = Stroke::new(0.5, OVER_ART.base.gamma_multiply(0.7));
                painter.rect_stroke(view.transform * to_rect(self.pixels(cell)), 0.0, stroke, StrokeKind::Inside);
            }
        }
    }
}

/// Outlines some frames, with their numbers where there is room.
fn mark(
    painter: &egui::Painter,
    view: View,
    frames: impl Iterator<Item = Pixels>,
    color: egui::Color32,
    corner: Align2,
) {
    let mut numbered = Vec::new();
    for (number, pixels) in (1..).zip(frames) {
        let rect = view.transform * to_rect(pixels);
        if rect.intersects(view.rect) && !numbered.contains(&pixels) {
            numbered.push(pixels);
            painter.rect(rect, 0.0, color.gamma_multiply(0.1), Stroke::new(1.5, color), StrokeKind::Inside);
            if rect.size().min_elem() >= 24.0 {
                painter.text(corner.pos_in_rect(&rect.shrink(3.0)), corner, number, FontId::proportional(11.0), color);
            }
        }
    }
}

impl Panel<'_, '_> {
    fn slicing_tools(&mut self, ui: &mut Ui, picture: &Picture) {
        let first = self.set.clips.values().flat_map(|clip| &clip.frames).next();
        let slicer = &mut self.view.slicer;
        let (most, before) = (limits::IMAGE_SIDE as i32, (slicer.size, slicer.margin, slicer.spacing));
        let [w, h] = slicer.size.get_or_insert_with(|| {
            first.map_or_else(|| likely_cell(picture), |it| [it.rect.w, it.rect.h].map(|side| side.clamp(1, most)))
        });
        let fields = [
            ("Cell", "Cell width", w, 1),
            ("×", "Cell height", h, 1),
            ("Margin", "Margin", &mut slicer.margin, 0),
            ("Gap", "Gap", &mut slicer.spacing, 0),
        ];
        for (label, name, value, least) in fields {
            named(labelled(ui, label, |ui| ui.add(DragValue::new(value).range(least..=most).speed(0.1))), name);
        }
        if before != (slicer.size, slicer.margin, slicer.spacing) {
            slicer.picked.clear();
        }
        ui.separator();
        let has_picked = !slicer.picked.is_empty();
        let new = enabled(ui, has_picked, |ui| button(ui, NEW_CLIP.icon, "New clip")).inner;
        if NEW_CLIP
            .explained_as(new, "Of the picked cells")
            .on_disabled_hover_text("Drag over some cells first")
            .clicked()
        {
            self.cx.run(&NEW_CLIP);
        }
        enabled(ui, has_picked && self.clip().is_some(), |ui| ADD_FRAMES.button(ui, self.cx, false));
        SLICE_ROWS.button(ui, self.cx, false);
    }

    fn add_clips(&mut self, label: &str, stem: &str, clips: Vec<Vec<Frame>>) {
        let mut named: Vec<(Id, Clip)> = Vec::new();
        for frames in clips {
            let is_taken =
                |name: &Id| self.set.clips.contains_key(name) || named.iter().any(|(other, _)| other == name);
            named.push((free_name(stem, is_taken), Clip { frames, ..Clip::default() }));
        }
        named.first().into_iter().for_each(|(name, _)| self.choose(name));
        edit_clips(self.cx, label, &self.doc.id, |set| set.clips.extend(named));
        self.view.slicer.picked.clear();
    }

    fn take_slicing(&mut self, picture: &Picture) {
        let (slicer, doc) = (&self.view.slicer, self.doc);
        let (adds, is_new) = (self.cx.take(doc, &ADD_FRAMES), self.cx.take(doc, &NEW_CLIP));
        if (adds || is_new) && slicer.picked.is_empty() {
            self.cx.notify(Err("drag over some cells of the sheet first".to_owned()));
        } else if let Some((_, clip)) = self.clip().filter(|_| adds) {
            let frames = slicer.frames(slicer.picked.clone(), clip.frames.last().map_or(USUAL_MS, |last| last.ms));
            self.edit_clip("Add frames", |clip| clip.frames.extend(frames));
            self.view.slicer.picked.clear();
        } else if adds || is_new {
            self.add_clips("Make a clip", "clip", vec![slicer.frames(slicer.picked.clone(), USUAL_MS)]);
            self.cx.run(&RENAME_CLIP);
        } else if self.cx.take(doc, &SLICE_ROWS) {
            let cells = slicer.cells(picture);
            if i64::from(cells.w) * i64::from(cells.h) > MOST_FRAMES as i64 {
                return self.cx.notify(Err(format!(
                    "the sheet has more than {MOST_FRAMES} cells of this size: set the size first"
                )));
            }
            let row =
                |y| (0..cells.w).map(move |x| Cell::new(x, y)).filter(|cell| !is_blank(picture, slicer.pixels(*cell)));
            let rows = (0..cells.h).map(|y| slicer.frames(row(y), USUAL_MS)).filter(|frames| !frames.is_empty());
            self.add_clips("Make a clip of each row", "row", rows.collect());
        }
    }

    fn pick(&mut self, ui: &Ui, response: &egui::Response, view: View, picture: &Picture) -> Vec<Cell> {
        let slicer = &mut self.view.slicer;
        let is_own = !Camera::is_panning(ui, response) && !self.cx.drag_is_cancelled();
        if response.drag_started_by(PointerButton::Primary) {
            slicer.anchor = ui.input(|input| input.pointer.press_origin()).map(|at| view.to_world(at));
        }
        slicer.anchor.take_if(|_| !is_own || !(response.dragged() || response.drag_stopped()));
        let pointer = response.interact_pointer_pos().map(|at| view.to_world(at));
        let Some((from, to)) = slicer.anchor.or(pointer.filter(|_| response.clicked() && is_own)).zip(pointer) else {
            return slicer.picked.clone();
        };
        let adds = ui.input(|input| input.modifiers.shift || input.modifiers.command);
        let mut picked = if adds { slicer.picked.clone() } else { Vec::new() };
        picked.extend(slicer.between(picture, [from, to]));
        if !response.dragged() {
            slicer.picked = picked.clone();
            ui.ctx().request_repaint();
        }
        picked
    }

    pub(super) fn sheet(&mut self, ui: &mut Ui) {
        let (art, path) = (self.cx.art, self.set.image().map_or("", Id::as_str));
        let found = art.image(path).and_then(|paint| match paint {
            Paint::Image { image, .. } => Some((paint, art.picture(image)?)),
            _ => None,
        });
        let Some((paint, picture)) = found else {
            return empty(
                ui,
                icons::IMAGE_BROKEN,
                &format!("{path} is not there. Put it back, or choose another in the inspector."),
            );
        };
        toolbar(ui, |ui| self.slicing_tools(ui, picture));
        if self.cx.take(self.doc, &ZOOM_TO_FIT) {
            self.view.slicer.camera.fit();
        }
        let whole = to_rect(picture.rect());
        let (response, view) = self.view.slicer.camera.show(ui, "Sheet", whole, 6.0);
        let painter = ui.painter_at(view.rect);
        painter.rect_filled(view.transform * whole, 0.0, GROUND);
        self.cx.textures.paint(&painter, art, &[Quad::new(paint, to_pixels(whole))], view.transform);
        self.view.slicer.grid(&painter, view, picture);
        let own = self.clip().into_iter().flat_map(|(_, clip)| &clip.frames).map(|frame| frame.rect);
        mark(&painter, view, own, OVER_ART.condition, Align2::LEFT_TOP);
        let picked = self.pick(ui, &response, view, picture);
        mark(
            &painter,
            view,
            picked.into_iter().map(|cell| self.view.slicer.pixels(cell)),
            OVER_ART.accent,
            Align2::RIGHT_TOP,
        );
        if response.hovered() {
            self.cx.status(match &self.set.source {
                Some(source) => format!("These clips are read again from {source} when that changes."),
                None => format!(
                    "Drag over cells to pick them; Shift adds more. {} makes a clip of them, and {} adds them to this one.",
                    crate::animation::NEW_CLIP.hint(ui),
                    crate::animation::ADD_FRAMES.hint(ui)
                ),
            });
        }
        self.take_slicing(picture);
    }
}
