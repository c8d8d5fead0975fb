//! A pose on screen, for the graph's preview and the clip editor alike.

use barrow_animation::{ClipArt, ClipSet, Pose, Still};
use barrow_engine::color::Color;
use barrow_engine::grid::Dir;
use barrow_engine::shared::Shared;
use barrow_project::still_quad;
use barrow_tiles::Paint;
use egui::emath::TSTransform;
use egui::{Rect, Sense, Ui, UiBuilder, WidgetInfo, WidgetType, pos2, vec2};

use crate::Cx;
use crate::theme::{colors, icons};
use crate::widgets::empty;

/// What to show.
pub(super) struct Figure<'a> {
    pub clips: &'a Shared<ClipSet>,
    pub pose: &'a Pose,
    /// The way that it faces. With none, the clips are shown just as they are named.
    pub facing: Option<Dir>,
    /// A sprite's onion skin: frames that show through behind it, each in a tint.
    pub ghosts: &'a [(Still, egui::Color32)],
}

/// Fills a rectangle with a figure.
pub(super) fn show(ui: &mut Ui, cx: &mut Cx, rect: Rect, figure: &Figure) {
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect));
    ui.shrink_clip_rect(rect);
    ui.painter().rect_filled(rect, 4.0, colors(ui).base);
    match &figure.clips.art {
        ClipArt::Sheet { image, .. } => match cx.art.image(image) {
            Some(sheet) => sprite(ui, cx, rect, sheet, figure),
            None => empty(ui, icons::IMAGE_BROKEN, "The sheet's picture is missing."),
        },
        ClipArt::Model { .. } => crate::figure::show(ui, cx, rect, figure.clips, figure.pose),
    }
}

fn sprite(ui: &mut Ui, cx: &Cx, rect: Rect, sheet: Paint, figure: &Figure) {
    // One scale for all the set's frames, so that the figure does not swell and shrink as it moves.
    let frames = figure.clips.clips.values().flat_map(|clip| &clip.frames);
    let places = frames.map(|frame| Still { frame: *frame, mirrored: false, opacity: 1.0 }.place());
    let reach = places.fold(Rect::from_min_max(pos2(-4.0, -8.0), pos2(4.0, 0.0)), |all, [x, y, w, h]| {
        let wide = x.abs().max(x + w);
        all.union(Rect::from_min_max(pos2(-wide, y), pos2(wide, y + h)))
    });
    let fit = ((rect.size() - vec2(8.0, 16.0)) / reach.size()).min_elem().max(0.01);
    let scale = if fit >= 1.0 { fit.floor().min(10.0) } else { fit };
    let feet = (rect.center() - reach.center().to_vec2() * scale).round();
    // The art's dark outlines need a ground that is lighter than the dark theme's.
    ui.painter().rect_filled(rect, 4.0, GROUND);
    ui.painter().rect_filled(
        rect.with_min_y(feet.y - 3.0 * scale),
        egui::CornerRadius { nw: 0, ne: 0, sw: 4, se: 4 },
        FLOOR,
    );
    let ghosts = figure.ghosts.iter().map(|(still, tint)| {
        let mut quad = still_quad(sheet, still, feet.into(), scale);
        quad.tint = Color([tint.r(), tint.g(), tint.b(), quad.tint.0[3]]);
        quad
    });
    let stills = figure.clips.stills(figure.pose, figure.facing);
    let quads: Vec<_> = ghosts.chain(stills.iter().map(|still| still_quad(sheet, still, feet.into(), scale))).collect();
    cx.textures.paint(ui.painter(), cx.art, &quads, TSTransform::IDENTITY);
    let name = format!("Figure, of {}", crate::widgets::counted(quads.len(), "frame"));
    ui.interact(rect, ui.id().with("figure"), Sense::hover())
        .widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, &name));
}

/// Behind art, in both themes.
pub(super) const GROUND: egui::Color32 = egui::Color32::from_rgb(0x55, 0x52, 0x68);
const FLOOR: egui::Color32 = egui::Color32::from_rgb(0x65, 0x61, 0x7a);
