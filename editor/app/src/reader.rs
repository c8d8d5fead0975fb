//! The bridge to screen readers: egui describes its controls only while one listens, and hears what that asks for.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use barrow_engine::jobs::Waker;
use bevy::a11y::{AccessibilityRequested, AccessibilitySystems, ActionRequest, ManageAccessibilityUpdates};
use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy::winit::accessibility::{ACCESS_KIT_ADAPTERS, WinitActionRequestHandlers};
use bevy_egui::egui::{self, accesskit};
use bevy_egui::{EguiContext, EguiInput, EguiOutput, EguiPostUpdateSet, EguiPreUpdateSet};

use crate::editor::Hosted;

/// How often the watcher looks for a reader, and how often for a request while there is one.
const PAUSES: [Duration; 2] = [Duration::from_millis(500), Duration::from_millis(25)];

/// Whether the last frame's controls went to a reader.
#[derive(Resource, Clone, Default)]
struct Listening(Arc<AtomicBool>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Listening>()
        .add_systems(PreUpdate, listen.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass))
        .add_systems(Update, watch.run_if(has_a_window.and_then(run_once)))
        .add_systems(
            PostUpdate,
            follow.after(EguiPostUpdateSet::PostProcessOutput).after(AccessibilitySystems::Update),
        );
}

fn has_a_window(handlers: Res<WinitActionRequestHandlers>) -> bool {
    !handlers.is_empty()
}

/// Bevy notes a reader's arrival and its requests without waking the window, so a thread looks for both.
fn watch(
    (requested, listening): (Res<AccessibilityRequested>, Res<Listening>),
    handlers: Res<WinitActionRequestHandlers>,
    hosted: NonSend<Hosted>,
) {
    let (requested, listening, waker): (_, _, Waker) = (requested.clone(), listening.clone(), hosted.waker.clone());
    let queues: Vec<_> = handlers.values().cloned().collect();
    std::thread::spawn(move || {
        loop {
            let is_listening = listening.0.load(Ordering::Relaxed);
            let is_asked = queues.iter().any(|queue| queue.lock().is_ok_and(|queue| !queue.is_empty()));
            if is_asked || (requested.get() && !is_listening) {
                waker();
            }
            std::thread::sleep(PAUSES[usize::from(is_listening)]);
        }
    });
}

/// bevy_egui would describe every frame, and passes no request on.
fn listen(
    context: Single<(&mut EguiContext, &mut EguiInput)>,
    requested: Res<AccessibilityRequested>,
    mut requests: MessageReader<ActionRequest>,
) {
    let (mut context, mut input) = context.into_inner();
    if requested.get() {
        context.get_mut().enable_accesskit()
    } else {
        context.get_mut().disable_accesskit()
    }
    input.0.events.extend(requests.read().map(|request| egui::Event::AccessKitActionRequest(request.0.clone())));
}

/// Asks for the frame that a request needs, and notices when the reader has gone, which Bevy does not.
fn follow(
    (requested, listening): (Res<AccessibilityRequested>, Res<Listening>),
    (output, mut bevy_describes): (Single<&EguiOutput>, ResMut<ManageAccessibilityUpdates>),
    (mut requests, mut redraw): (MessageReader<ActionRequest>, MessageWriter<RequestRedraw>),
    _on_the_main_thread: NonSendMarker,
) {
    if requests.read().count() > 0 {
        redraw.write(RequestRedraw);
    }
    bevy_describes.set(false);
    let Some(described) = &output.platform_output.accesskit_update else { return };
    // The reader that this frame was described for may have left, and another may come at any moment and say so.
    let was_sent = requested.swap(false, Ordering::SeqCst);
    let mut is_there = false;
    ACCESS_KIT_ADAPTERS.with_borrow_mut(|adapters| {
        for adapter in adapters.values_mut().filter(|_| was_sent) {
            adapter.update_if_active(|| {
                is_there = true;
                accesskit::TreeUpdate {
                    nodes: Vec::new(),
                    tree: None,
                    tree_id: described.tree_id,
                    focus: described.focus,
                }
            });
        }
    });
    requested.fetch_or(is_there, Ordering::SeqCst);
    listening.0.store(is_there, Ordering::Relaxed);
}
