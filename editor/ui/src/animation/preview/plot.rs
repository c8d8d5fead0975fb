//! The weight of each clip over the last seconds, with the events and the playhead.

use std::collections::BTreeSet;

use barrow_engine::Id;
use egui::{Align2, Color32, FontId, Mesh, Rect, RichText, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::trail::{SECONDS, Trail};
use crate::theme::colors;
use crate::widgets::name_canvas;

/// Fills under a line whose points go from left to right.
fn under(points: &[egui::Pos2], floor: f32, color: Color32) -> Mesh {
    let mut mesh = Mesh::default();
    for (index, point) in (0..).step_by(2).zip(points) {
        [*point, pos2(point.x, floor)].into_iter().for_each(|at| mesh.colored_vertex(at, color));
        if index > 0 {
            mesh.indices.extend([index - 2, index - 1, index, index - 1, index, index + 1]);
        }
    }
    mesh
}

/// Takes the rest of `ui`. Returns the step that the designer scrubbed to, if it `scrubs`.
pub(super) fn show(ui: &mut Ui, trail: &Trail, scrubs: bool) -> Option<u64> {
    let (now, colors) = (trail.now()?, colors(ui));
    let hues =
        [colors.condition, colors.consequence, colors.area, colors.warning, colors.error, colors.text, colors.accent];
    let poses: Vec<_> = trail.moments.iter().map(|moment| (moment.step, moment.animator.pose())).collect();
    let played: BTreeSet<&Id> = poses.iter().flat_map(|(_, pose)| &pose.samples).map(|sample| &sample.clip).collect();
    // A clip keeps its colour as others come and go.
    let all = now.animator.machine().graph().clips();
    let clips: Vec<_> =
        all.into_iter().zip(hues.into_iter().cycle()).filter(|(clip, _)| played.contains(clip)).collect();
    let pose = now.animator.pose();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        for (clip, color) in &clips {
            let weight = pose.weight(clip);
            let color = if weight > 0.0 { *color } else { color.lerp_to_gamma(colors.panel, 0.4) };
            ui.add(egui::Label::new(RichText::new(format!("{clip} {weight:.2}")).size(12.5).color(color)).extend());
            ui.add_space(4.0);
        }
    });

    let sense = if scrubs { Sense::click_and_drag() } else { Sense::hover() };
    let (frame, response) = ui.allocate_exact_size(ui.available_size().max(vec2(1.0, 1.0)), sense);
    name_canvas(&response, "Weights over time");
    let (painter, rate) = (ui.painter_at(frame), u64::from(trail.steps_per_second.max(1)));
    let (plot, span) = (Rect::from_min_max(frame.min + vec2(6.0, 18.0), frame.max - vec2(6.0, 16.0)), SECONDS * rate);
    let first = poses.last().map_or(0, |(last, _)| last.saturating_sub(span));
    let x = |step: u64| plot.left() + plot.width() * step.saturating_sub(first) as f32 / span as f32;
    painter.rect_filled(frame, 4.0, colors.base);
    for step in (first.next_multiple_of(rate)..first + span).step_by(rate as usize) {
        painter.vline(x(step), plot.y_range(), Stroke::new(1.0, colors.line));
        let text = format!("{} s", step / rate);
        painter.text(
            pos2(x(step), frame.bottom() - 2.0),
            Align2::LEFT_BOTTOM,
            text,
            FontId::proportional(10.5),
            colors.weak,
        );
    }
    [plot.top(), plot.bottom()]
        .into_iter()
        .for_each(|y| _ = painter.hline(plot.x_range(), y, Stroke::new(1.0, colors.line)));
    for (clip, color) in clips {
        let weights: Vec<_> = poses.iter().map(|(step, pose)| (x(*step), pose.weight(clip))).collect();
        // Where a clip has no weight it has no line, so that those on the floor do not hide each other.
        for run in weights.chunk_by(|a, b| a.1 > 0.0 || b.1 > 0.0).filter(|run| run.len() > 1) {
            let points: Vec<_> =
                run.iter().map(|(x, weight)| pos2(*x, plot.bottom() - plot.height() * weight)).collect();
            painter.add(under(&points, plot.bottom(), color.gamma_multiply(0.16)));
            painter.add(Shape::line(points, Stroke::new(1.6, color)));
        }
    }
    let mut written = f32::MIN;
    for moment in trail.moments.iter().filter(|moment| !moment.events.is_empty()) {
        let at = pos2(x(moment.step), plot.top() - 8.0);
        painter.vline(at.x, at.y..=plot.bottom(), Stroke::new(1.0, colors.event));
        painter.circle_filled(at, 3.0, colors.event);
        if at.x > written {
            let name = moment.events[0].as_str();
            written = painter
                .text(at + vec2(6.0, 0.0), Align2::LEFT_CENTER, name, FontId::proportional(11.0), colors.event)
                .right();
        }
    }
    painter.vline(x(now.step), frame.y_range(), Stroke::new(1.5, colors.accent));
    let pointer = response
        .on_hover_cursor(if scrubs { egui::CursorIcon::ResizeColumn } else { egui::CursorIcon::Default })
        .interact_pointer_pos()?;
    Some(first + (((pointer.x - plot.left()) / plot.width().max(1.0)).clamp(0.0, 1.0) * span as f32).round() as u64)
}
