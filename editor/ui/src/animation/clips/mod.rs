//! The clip editor: a set's clips, the sheet that they are cut from, and one clip on its timeline.

mod events;
mod list;
mod sheet;
mod start;
mod timeline;

use barrow_animation::{Clip, ClipSet, Direction, Frame, Pose, Sample, Still};
use barrow_engine::path::Step;
use barrow_engine::shared::Shared;
use barrow_engine::{Id, path};
use barrow_project::DocId;
use bevy_reflect::enums::Enum;
use egui::{DragValue, Ui};

use super::picture::{self, Figure};
use super::{
    ADD_EVENT, FRAME_EARLIER, FRAME_LATER, ONION_SKIN, RUN, STEP_BACK, STEP_ON, State, edit_clips, elapsed, pace,
    run_button,
};
use crate::Cx;
use crate::actions::global::{DELETE, DUPLICATE};
use crate::theme::{OVER_ART, icons};
use crate::widgets::{Pane, combo_box, empty, named, together, words};

/// The longest that the editor makes a frame, in milliseconds.
const LONGEST_FRAME: u32 = 60_000;

/// One clip set's view.
#[derive(Default)]
pub(crate) struct View {
    clip: Option<Id>,
    /// The playhead, as a part of the clip.
    part: f32,
    /// The current frame, by its place in a pass.
    place: usize,
    is_running: bool,
    slowed: u8,
    has_onion_skin: bool,
    slicer: sheet::Slicer,
    /// The points on screen to a millisecond, which stay as they are during a drag.
    held_scale: Option<f32>,
    lanes: events::Lanes,
    start: start::Start,
}

/// A view at work on one frame.
struct Panel<'a, 'cx> {
    cx: &'a mut Cx<'cx>,
    doc: &'a DocId,
    set: &'cx Shared<ClipSet>,
    view: &'a mut View,
}

/// The part of a clip at which each frame of a pass begins.
fn starts(clip: &Clip) -> Vec<f32> {
    let (mut end, whole) = (0.0, clip.length().max(1e-6) * 1_000.0);
    let start = |(_, frame): (usize, &Frame)| {
        end += frame.ms as f32;
        (end - frame.ms as f32) / whole
    };
    clip.shown().map(start).collect()
}

impl<'cx> Panel<'_, 'cx> {
    fn clip(&self) -> Option<(&'cx Id, &'cx Clip)> {
        self.set.clips.get_key_value(self.view.clip.as_ref()?)
    }

    /// The index of the current frame.
    fn frame(&self) -> Option<usize> {
        self.clip()?.1.shown().nth(self.view.place).map(|(index, _)| index)
    }

    fn choose(&mut self, clip: &Id) {
        (self.view.clip, self.view.part, self.view.place) = (Some(clip.clone()), 0.0, 0);
        self.cx.select(self.doc, Vec::new());
    }

    fn edit_clip(&mut self, label: &str, change: impl FnOnce(&mut Clip) + 'static) {
        let Some(name) = self.view.clip.clone() else { return };
        edit_clips(self.cx, label, &self.doc.id, move |set| _ = set.clips.get_mut(&name).map(change));
    }

    fn scrub(&mut self, part: f32) {
        let starts = self.clip().map(|(_, clip)| starts(clip)).unwrap_or_default();
        (self.view.part, self.view.place) =
            (part, starts.partition_point(|start| *start <= part + 1e-5).saturating_sub(1));
    }

    /// Stops on a frame, by its place in a pass, and shows it in the inspector.
    fn stop_on(&mut self, place: usize) {
        let Some((name, clip)) = self.clip() else { return };
        (self.view.place, self.view.is_running) = (place, false);
        self.view.part = starts(clip).get(place).copied().unwrap_or(0.0);
        self.cx.select(self.doc, Vec::from_iter(self.frame().map(|index| path!["clips", name, "frames", index])));
    }

    /// Puts a frame where another is, by their indices.
    fn move_frame(&mut self, from: usize, to: usize) {
        let Some((_, clip)) = self.clip().filter(|(_, clip)| from != to && from.max(to) < clip.frames.len()) else {
            return;
        };
        self.edit_clip("Move a frame", move |clip| {
            let frame = (from.max(to) < clip.frames.len()).then(|| clip.frames.remove(from));
            frame.into_iter().for_each(|frame| clip.frames.insert(to, frame));
        });
        self.stop_on(clip.shown().position(|(index, _)| index == to).unwrap_or(0));
    }

    fn take_commands(&mut self, ui: &Ui) {
        let (doc, Some((_, clip))) = (self.doc, self.clip()) else { return };
        let count = clip.shown().count();
        self.view.is_running ^= self.cx.take(doc, &RUN);
        self.view.has_onion_skin ^= self.cx.take(doc, &ONION_SKIN);
        for (action, by) in [(&STEP_BACK, -1), (&STEP_ON, 1)] {
            match self.cx.take(doc, action) {
                true if count > 0 => self.stop_on((self.view.place as isize + by).rem_euclid(count as isize) as usize),
                true => {
                    let step = by as f32 / 60.0 / clip.length().max(1e-3);
                    (self.view.part, self.view.is_running) = ((self.view.part + step).clamp(0.0, 1.0), false)
                }
                false => {}
            }
        }
        self.view.is_running &= clip.length() > 0.0;
        if self.view.is_running {
            self.scrub((self.view.part + elapsed(ui, self.view.slowed) / clip.length()).fract());
        } else if count > 0 {
            // An edit may have moved the current frame from under the playhead.
            let (starts, place) = (starts(clip), self.view.place.min(count - 1));
            let is_within =
                (starts[place]..=starts.get(place + 1).copied().unwrap_or(1.0) - 1e-5).contains(&self.view.part);
            (self.view.place, self.view.part) =
                (place, if is_within || self.view.part == 1.0 { self.view.part } else { starts[place] });
        }
        let Some(index) = self.frame() else { return };
        let forward: isize =
            if matches!(clip.direction, Direction::Reverse | Direction::PingPongReverse) { -1 } else { 1 };
        if self.cx.take(doc, &DELETE) {
            self.edit_clip("Delete a frame", move |clip| {
                _ = (index < clip.frames.len()).then(|| clip.frames.remove(index))
            });
            self.cx.select(doc, Vec::new());
        } else if self.cx.take(doc, &DUPLICATE) {
            let frame = clip.frames[index];
            self.edit_clip("Duplicate a frame", move |clip| clip.frames.insert(index.min(clip.frames.len()), frame));
        } else if self.cx.take(doc, &FRAME_EARLIER) {
            self.move_frame(index, index.saturating_add_signed(-forward));
        } else if self.cx.take(doc, &FRAME_LATER) {
            self.move_frame(index, index.saturating_add_signed(forward));
        }
    }

    fn frame_tools(&mut self, ui: &mut Ui, clip: &Clip, index: usize) {
        ONION_SKIN.button(ui, self.cx, self.view.has_onion_skin);
        ui.separator();
        ui.label(format!("Frame {} of {}", index + 1, clip.frames.len()));
        let mut ms = clip.frames[index].ms;
        let field = DragValue::new(&mut ms).range(1..=LONGEST_FRAME).clamp_existing_to_range(false).suffix(" ms");
        if named(ui.add(field), "Duration of the frame").changed() {
            self.edit_clip("Set a frame's duration", move |clip| {
                clip.frames.get_mut(index).into_iter().for_each(|frame| frame.ms = ms)
            });
        }
        if named(ui.button("All"), "Give all frames this duration")
            .on_hover_text("Give all frames this duration")
            .clicked()
        {
            self.edit_clip("Set the frames' duration", move |clip| {
                clip.frames.iter_mut().for_each(|frame| frame.ms = ms)
            });
        }
        [&FRAME_EARLIER, &FRAME_LATER, &DUPLICATE, &DELETE]
            .into_iter()
            .for_each(|action| _ = action.button(ui, self.cx, false));
        ui.separator();
        let (mut direction, title) = (clip.direction, |direction: Direction| words(direction.variant_name()));
        let mut list = |ui: &mut Ui| {
            combo_box("direction").selected_text(title(direction)).show_ui(ui, |ui| {
                for each in [Direction::Forward, Direction::Reverse, Direction::PingPong, Direction::PingPongReverse] {
                    ui.selectable_value(&mut direction, each, title(each));
                }
            })
        };
        named(together(ui, |ui| list(ui).response).inner, "Direction")
            .on_hover_text("The order in which the frames are shown");
        if direction != clip.direction {
            self.edit_clip("Set the direction", move |clip| clip.direction = direction);
        }
    }

    fn clip_pane(&mut self, ui: &mut Ui) {
        let Some((_, clip)) = self.clip() else {
            let hint = if self.set.image().is_some() {
                &format!(
                    "Drag over some cells of the sheet, and press {} to make a clip of them.",
                    super::NEW_CLIP.hint(ui)
                )
            } else {
                "This model has no animation."
            };
            return empty(ui, icons::FILM_STRIP, hint);
        };
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| {
            STEP_BACK.button(ui, self.cx, false);
            run_button(ui, self.cx, &RUN, self.view.is_running);
            STEP_ON.button(ui, self.cx, false);
            pace(ui, &mut self.view.slowed);
            self.frame().into_iter().for_each(|index| self.frame_tools(ui, clip, index));
            ADD_EVENT.button(ui, self.cx, false);
            ui.weak(format!("{:.2} of {:.2} s", self.view.part * clip.length(), clip.length()));
        });
        self.timeline(ui, clip);
    }

    fn figure(&mut self, ui: &mut Ui) {
        let (rect, part) = (ui.available_rect_before_wrap().shrink(6.0), self.view.part);
        ui.take_available_space();
        let sample = |(name, clip): (&Id, &Clip)| Sample {
            clip: name.clone(),
            playhead: part * clip.length(),
            part,
            weight: 1.0,
        };
        let pose = Pose { samples: self.clip().map(sample).into_iter().collect() };
        let shown: Vec<&Frame> =
            self.clip().iter().flat_map(|(_, clip)| clip.shown()).map(|(_, frame)| frame).collect();
        let ghost = |(by, tint): (usize, _)| {
            let frame = *shown[(self.view.place + by) % shown.len()];
            (Still { frame, mirrored: false, opacity: 0.6 }, tint)
        };
        let neighbours = [(shown.len().saturating_sub(1), OVER_ART.error), (1, OVER_ART.condition)];
        let ghosts: Vec<_> =
            neighbours.into_iter().filter(|_| self.view.has_onion_skin && shown.len() > 1).map(ghost).collect();
        picture::show(ui, self.cx, rect, &Figure { clips: self.set, pose: &pose, facing: None, ghosts: &ghosts });
    }
}

pub(crate) fn show(ui: &mut Ui, cx: &mut Cx, doc: &DocId, state: &mut State) {
    let project = cx.project;
    let Some(set) = project.clip_sets.get(&doc.id) else { return };
    state.clips.retain(|id, _| project.clip_sets.contains_key(id));
    let view = state.clips.entry(doc.id.clone()).or_default();
    if set.image().is_some_and(|image| image.is_empty()) {
        return view.start.show(ui, cx, doc);
    }
    view.clip =
        view.clip.take().filter(|clip| set.clips.contains_key(clip)).or_else(|| set.clips.keys().next().cloned());
    let mut panel = Panel { cx, doc, set, view };
    if let Some([_, Step::Name(clip), ..]) = panel.cx.take_reveal(doc).as_deref() {
        panel.choose(clip);
    }
    panel.take_commands(ui);
    let room = ui.available_size();
    Pane::new(ui, egui::Panel::bottom, "the frames", 196.0, 90.0..=room.y * 0.6).show(ui, |ui| {
        ui.take_available_space();
        panel.clip_pane(ui)
    });
    Pane::new(ui, egui::Panel::left, "the clips", 170.0, 90.0..=room.x * 0.3).show(ui, |ui| panel.list(ui));
    if set.image().is_none() {
        return panel.figure(ui);
    }
    Pane::new(ui, egui::Panel::right, "the figure", (room.x * 0.22).min(260.0), 60.0..=room.x * 0.4)
        .bare(ui)
        .show(ui, |ui| panel.figure(ui));
    panel.sheet(ui);
}
