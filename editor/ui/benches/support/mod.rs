//! The whole editor on a screen of 1920×1080, with no window.
#![allow(dead_code, reason = "each benchmark uses a part")]

use std::hint::black_box;
use std::path::Path;

use barrow_bench::spent;
use barrow_ui::{Editor, Host, Settings};
use egui::{Context, Event, PlatformOutput, Pos2, RawInput, Rect, vec2};

/// Lays one frame out at some time on the editor's clock, and tessellates it.
pub fn frame_at(ctx: &Context, editor: &mut Editor, events: Vec<Event>, time: Option<f64>) -> PlatformOutput {
    let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
    let input = RawInput { screen_rect, events, time, max_texture_side: Some(8_192), ..RawInput::default() };
    let mut output = ctx.run_ui(input, |ui| editor.show(ui));
    output.textures_delta.clear();
    black_box(ctx.tessellate(output.shapes, output.pixels_per_point));
    output.platform_output
}

/// The milliseconds for which a frame holds its thread.
pub fn frame(ctx: &Context, editor: &mut Editor, events: Vec<Event>) -> f64 {
    spent(|| frame_at(ctx, editor, events, None)).0.held * 1e3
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
