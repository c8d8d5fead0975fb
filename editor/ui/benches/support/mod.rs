//! The whole editor on a screen of 1920×1080, with no window.

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use barrow_ui::{Editor, Host, Settings};
use egui::{Context, Event, Pos2, RawInput, Rect, vec2};

/// Lays one frame out and tessellates it, and returns the milliseconds that this took.
pub fn frame(ctx: &Context, editor: &mut Editor, events: Vec<Event>) -> f64 {
    let input = RawInput {
        screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))),
        events,
        ..RawInput::default()
    };
    let start = Instant::now();
    let mut output = ctx.run_ui(input, |ui| editor.show(ui));
    output.textures_delta.clear();
    black_box(ctx.tessellate(output.shapes, output.pixels_per_point));
    start.elapsed().as_secs_f64() * 1e3
}

/// An editor that has opened a project.
pub fn open(root: &Path) -> (Context, Editor) {
    let host = Host::within(root);
    let (ctx, mut editor) = (Context::default(), Editor::new(host, Settings::default()));
    editor.open(root);
    while editor.is_busy() {
        frame(&ctx, &mut editor, Vec::new());
    }
    (ctx, editor)
}
