//! The ruler over the tracks: frames from near, and the time from afar.

use barrow_engine::clock::TICKS_PER_SECOND;
use egui::{Align2, FontId, Rect, Response, Sense, Ui, WidgetInfo, pos2};

use super::Scale;
use crate::play::Take;
use crate::theme::colors;

/// The least room between two labels.
const ROOM: f64 = 64.0;
const FRAMES: [u32; 6] = [1, 2, 5, 10, 20, 30];
const SECONDS: [u64; 13] = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1_800, 3_600, 7_200];

/// A time as `m:ss`, with hours if it has any, and with hundredths if asked.
pub(in crate::debug) fn clock(seconds: f64, is_fine: bool) -> String {
    let (whole, hundredths) = (seconds as u64, (seconds.fract() * 100.0) as u32);
    let fine = if is_fine { format!(".{hundredths:02}") } else { String::new() };
    match (whole / 3_600, whole / 60 % 60, whole % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}{fine}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}{fine}"),
    }
}

/// The frames that are labelled, between two.
fn labels(take: &Take, zoom: f64, first: u32, last: u32) -> Vec<(u32, String)> {
    let timeline = &take.timeline;
    if let Some(step) = FRAMES.into_iter().find(|step| f64::from(*step) * zoom >= ROOM) {
        return (first / step * step..=last).step_by(step as usize).map(|frame| (frame, frame.to_string())).collect();
    }
    let (from, until) = (timeline.seconds_at(first), timeline.seconds_at(last));
    let to_a_second = f64::from(last.saturating_sub(first)) * zoom / (until - from).max(1e-3);
    let step = SECONDS.into_iter().find(|step| *step as f64 * to_a_second >= ROOM).unwrap_or(14_400);
    let times = (from as u64 / step * step..=until as u64).step_by(step as usize);
    times.map(|time| (timeline.frame_at(time * u64::from(TICKS_PER_SECOND)), clock(time as f64, false))).collect()
}

pub(super) fn show(ui: &Ui, rect: Rect, scale: Scale, take: &Take) -> Response {
    let (painter, colors) = (ui.painter_at(rect), colors(ui));
    let response = ui.interact(rect, ui.id().with("ruler"), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::slider(true, take.timeline.frame().into(), "Frame"));
    painter.rect_filled(rect, 0.0, colors.panel.lerp_to_gamma(colors.raised, 0.4));
    let [first, last] = [rect.left(), rect.right()].map(|x| scale.frame(x).min(take.timeline.frames()));
    let mut free_from = f32::MIN;
    for (frame, text) in labels(take, scale.zoom, first, last) {
        let x = scale.x(frame);
        let galley = painter.layout_no_wrap(text, FontId::proportional(11.0), colors.weak);
        painter.vline(x, rect.bottom() - 6.0..=rect.bottom(), (1.0, colors.weak));
        let place = Align2::CENTER_TOP.anchor_size(pos2(x, rect.top() + 1.0), galley.size());
        let shift = (rect.left() + 2.0 - place.left()).max(0.0) + (rect.right() - 2.0 - place.right()).min(0.0);
        // Slow frames crowd the seconds together.
        if rect.x_range().contains(x) && place.left() + shift > free_from {
            free_from = place.right() + shift + 8.0;
            painter.galley(place.min + egui::vec2(shift, 0.0), galley, colors.weak);
        }
    }
    for frame in (first..=last).take_while(|_| scale.zoom >= 6.0) {
        painter.vline(scale.x(frame), rect.bottom() - 3.0..=rect.bottom(), (1.0, colors.weak.gamma_multiply(0.5)));
    }
    response
}
