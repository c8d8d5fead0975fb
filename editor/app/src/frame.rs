//! The editor's window as the desktop sees it: its title, its size and the system's theme.

use barrow_ui::WindowSize;
use bevy::prelude::*;
use bevy::window::{Monitor, RequestRedraw, WindowResized, WindowTheme, WindowThemeChanged};
use bevy::winit::WINIT_WINDOWS;
use bevy_egui::{EguiInput, EguiPostUpdateSet, EguiPreUpdateSet, egui};

use crate::editor::Hosted;

/// The window as it was left. A size that no one could work in is not taken over.
pub fn window(size: WindowSize) -> Window {
    let resolution = (size.width.clamp(640, 8_192), size.height.clamp(400, 8_192)).into();
    let mut window = Window { title: "Barrow".to_owned(), resolution, ..default() };
    if size.maximized {
        window.set_maximized(true);
    }
    window
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        tell_the_theme.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    )
    .add_systems(
        Update,
        (
            fit_the_screen.run_if(any_with_component::<Monitor>.and_then(run_once)),
            remember_the_size,
            draw_at_the_new_size,
        ),
    )
    .add_systems(PostUpdate, follow_the_editor.after(EguiPostUpdateSet::ProcessOutput));
}

/// A window that no screen can hold would have its right and its bottom out of reach.
fn fit_the_screen(mut window: Single<&mut Window>, monitors: Query<&Monitor>) {
    let size = window.size();
    if !monitors.iter().any(|it| (it.physical_size().as_vec2() / it.scale_factor as f32).cmpge(size).all()) {
        window.set_maximized(true);
    }
}

/// egui learns a new size from its camera, a frame late, and what it then lays out is shown later still.
fn draw_at_the_new_size(
    mut resizes: MessageReader<WindowResized>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut owed: Local<u8>,
) {
    *owed = if resizes.read().count() > 0 { 4 } else { owed.saturating_sub(1) };
    if *owed > 0 {
        redraw.write(RequestRedraw);
    }
}

fn remember_the_size(mut hosted: NonSendMut<Hosted>, mut resizes: MessageReader<WindowResized>) {
    let Some(resized) = resizes.read().last().filter(|it| it.width >= 1.0 && it.height >= 1.0) else { return };
    let maximized =
        WINIT_WINDOWS.with_borrow(|windows| windows.get_window(resized.window).is_some_and(|it| it.is_maximized()));
    let size = match maximized {
        true => WindowSize { maximized, ..hosted.editor.settings().window },
        false => WindowSize { width: resized.width as u32, height: resized.height as u32, maximized },
    };
    hosted.editor.remember_window(size);
}

fn tell_the_theme(
    (window, mut input): (Single<&Window>, Single<&mut EguiInput>),
    mut changes: MessageReader<WindowThemeChanged>,
    mut changed: Local<Option<WindowTheme>>,
) {
    *changed = changes.read().last().map(|change| change.theme).or(*changed);
    input.0.system_theme = changed.or(window.window_theme).map(|theme| match theme {
        WindowTheme::Light => egui::Theme::Light,
        WindowTheme::Dark => egui::Theme::Dark,
    });
}

fn follow_the_editor(hosted: NonSend<Hosted>, mut window: Single<&mut Window>, mut exit: MessageWriter<AppExit>) {
    let title = hosted.editor.title();
    if window.title != title {
        window.title = title;
    }
    if hosted.editor.has_quit() {
        exit.write(AppExit::Success);
    }
}
