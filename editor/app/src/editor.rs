//! The editor in a Bevy window. It draws only when something has happened.

use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use barrow_bevy::figures::StudioSystems;
use barrow_bevy::{BarrowSystems, Watch, system_font};
use barrow_engine::jobs::Waker;
use barrow_ui::{Editor, Settings, theme};
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::window::{FileDragAndDrop, RequestRedraw, WindowCloseRequested, WindowFocused};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};
use bevy_egui::{
    EguiContexts, EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass,
    PrimaryEguiContext, egui,
};

use crate::{blending, figures, frame, host, input, reader, settings, viewport, window};

/// The editor, and what the host keeps beside it.
pub struct Hosted {
    pub editor: Editor,
    pub waker: Waker,
    watch: Watch,
    /// The settings as they were last sent to be written.
    written: Settings,
    writer: Sender<Settings>,
}

fn set_up(mut commands: Commands, mut egui_settings: ResMut<EguiGlobalSettings>) {
    egui_settings.auto_create_primary_context = false;
    commands.spawn((PrimaryEguiContext, Camera2d, RenderLayers::none(), Msaa::Off, blending::SPACE));
}

/// Finding the font means searching the disk, so the first frames do without it.
fn find_system_font(mut contexts: EguiContexts, hosted: NonSend<Hosted>) -> Result {
    let (ctx, waker) = (contexts.ctx_mut()?.clone(), hosted.waker.clone());
    std::thread::spawn(move || {
        system_font().into_iter().for_each(|font| theme::add_fallback_font(&ctx, "system", &font.bytes, font.index));
        waker();
    });
    Ok(())
}

fn hear_the_system(
    mut hosted: NonSendMut<Hosted>,
    mut closes: MessageReader<WindowCloseRequested>,
    mut drops: MessageReader<FileDragAndDrop>,
    mut focus: MessageReader<WindowFocused>,
) {
    let Hosted { editor, watch, waker, .. } = &mut *hosted;
    closes.read().for_each(|_| editor.request_quit());
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            editor.dropped(path_buf);
        }
    }
    // Not every file system tells of changes, so coming back to the window looks too.
    let came_back = focus.read().any(|focus| focus.focused);
    if watch.follow(editor.workspace().map(|workspace| workspace.folder().root()), waker) || came_back {
        editor.files_changed();
    }
}

fn show(
    mut contexts: EguiContexts,
    mut hosted: NonSendMut<Hosted>,
    mut redraw: MessageWriter<RequestRedraw>,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    let root = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(ctx.viewport_rect());
    hosted.editor.show(&mut egui::Ui::new(ctx.clone(), "editor".into(), root));
    // The first frames have nothing to draw, and bevy_egui asks for another only after one that has.
    if ctx.cumulative_frame_nr() < 8 {
        redraw.write(RequestRedraw);
    }
    if !ctx.input(|input| input.pointer.any_down()) && hosted.written != *hosted.editor.settings() {
        hosted.written = hosted.editor.settings().clone();
        let _ = hosted.writer.send(hosted.written.clone());
    }
    Ok(())
}

/// Runs the editor until it quits, on a project or on its start page.
pub fn edit(project: Option<PathBuf>) -> Result<(), String> {
    let began = std::time::Instant::now();
    let (written, (writer, writing)) = (settings::load(), settings::writer());
    let outcome = window::run(frame::window(written.window), true, |app| {
        let proxy = Mutex::new((**app.world().resource::<EventLoopProxyWrapper>()).clone());
        let waker: Waker = Arc::new(move || {
            _ = proxy.lock().unwrap_or_else(PoisonError::into_inner).send_event(WinitUserEvent::WakeUp)
        });
        let mut editor = Editor::new(host::host(waker.clone()), written.clone());
        project.into_iter().for_each(|project| editor.open(&project));

        crate::timings::add(app, began);
        let asleep = UpdateMode::reactive_low_power(Duration::from_secs(3_600));
        app.insert_non_send(Hosted { editor, waker, watch: Watch::default(), written, writer })
            .insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep })
            .insert_resource(ClearColor(window::NIGHT))
            .init_resource::<figures::Studios>()
            .add_plugins((EguiPlugin::default(), blending::plugin, frame::plugin, reader::plugin))
            .configure_sets(PostUpdate, StudioSystems.before(EguiPostUpdateSet::EndPass))
            .add_systems(Startup, (set_up, input::take_over, viewport::set_up))
            .add_systems(
                PreUpdate,
                input::translate.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
            )
            .add_systems(Update, (hear_the_system, viewport::mirror.before(BarrowSystems::Draw)))
            .add_systems(
                EguiPrimaryContextPass,
                ((figures::show, show, figures::ask).chain(), find_system_font.run_if(run_once)),
            );
    });
    let _ = writing.join();
    outcome
}
