//! Sharp text on a zoomed layer. egui draws glyphs at one size and stretches them, which at half
//! size drops whole strokes.

use egui::emath::TSTransform;
use egui::epaint::TextShape;
use egui::layers::ShapeIdx;
use egui::{Context, LayerId, Shape, Vec2};

/// The same text with glyphs of the size that they will have on screen, unless it would wrap differently.
fn at_zoom(ctx: &Context, text: &TextShape, zoom: f32) -> Option<Shape> {
    let mut job = (*text.galley.job).clone();
    job.wrap.max_width *= zoom;
    job.first_row_min_height *= zoom;
    for section in &mut job.sections {
        section.leading_space *= zoom;
        section.format.font_id.size *= zoom;
        section.format.line_height = section.format.line_height.map(|height| height * zoom);
    }
    let galley = ctx.fonts_mut(|fonts| fonts.layout_job(job));
    let is_alike = galley.rows.len() == text.galley.rows.len() && galley.elided == text.galley.elided;
    let mut shape = Shape::Text(TextShape { galley, pos: egui::Pos2::ZERO, ..text.clone() });
    shape.transform(TSTransform::new(text.pos.to_vec2(), 1.0 / zoom));
    is_alike.then_some(shape)
}

/// Replaces the texts that have been painted on a layer.
pub(super) fn sharpen(ctx: &Context, layer: LayerId, zoom: f32) {
    // The field with the keyboard keeps its own, which holds its selection and matches its cursor.
    let focused = ctx.memory(|memory| memory.focused()).and_then(|id| ctx.read_response(id));
    let focused = focused.filter(|field| field.layer_id == layer).map(|field| field.rect);
    let texts: Vec<_> = ctx.graphics(|layers| {
        let shapes = layers.get(layer).into_iter().flat_map(|list| list.all_entries()).enumerate();
        let text = |shape: &Shape| if let Shape::Text(text) = shape { Some(text.clone()) } else { None };
        shapes.filter_map(|(index, clipped)| Some((index, text(&clipped.shape)?))).collect()
    });
    let is_plain = |text: &TextShape| focused.is_none_or(|field| !field.contains(text.pos + Vec2::splat(1.0)));
    let sharp = texts.iter().filter(|(_, text)| is_plain(text));
    let sharp: Vec<_> = sharp.filter_map(|(index, text)| Some((*index, at_zoom(ctx, text, zoom)?))).collect();
    ctx.graphics_mut(|layers| {
        let list = layers.entry(layer);
        sharp.into_iter().for_each(|(index, shape)| list.mutate_shape(ShapeIdx(index), |old| old.shape = shape));
    });
}
