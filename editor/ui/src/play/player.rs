//! Gives egui's events to the game's console, which has the keys, the HUD's buttons and the menus.

use std::path::PathBuf;
use std::sync::Arc;

use barrow_session::{Console, Overlay, Request, Run, Session};
use egui::{Context, Event, Id, Key, PointerButton, Rect, Sense, Ui, WidgetInfo, WidgetType};

use crate::canvas::to_rect;

/// The player's side of the viewport.
#[derive(Default)]
pub struct Player {
    /// The keys, the menus and the saves.
    pub console: Console,
    /// The file that the host is to save the picture in.
    pub screenshot: Option<PathBuf>,
    /// A new game has been chosen, or a save that needs one with this seed.
    pub(crate) wants_game: Option<Option<u64>>,
    pointer_down: bool,
}

/// Whether a press is left to the editor's shortcuts, even where the game has the key.
pub(crate) fn is_the_editors(modifiers: egui::Modifiers, key: Key) -> bool {
    modifiers.command || modifiers.ctrl || modifiers.alt || (modifiers.shift && key >= Key::F1)
}

impl Player {
    /// Takes the game's keys out of the input.
    fn take_keys(&mut self, ctx: &Context, session: &Session) {
        // A widget with the focus would take the arrows and Space for itself.
        ctx.memory_mut(|memory| memory.focused().into_iter().for_each(|id| memory.surrender_focus(id)));
        ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        let mut is_control = |event: &Event| match event {
            Event::Key { key, pressed, repeat: false, modifiers, .. } => {
                !(*pressed && is_the_editors(*modifiers, *key))
                    && self.console.key(&format!("{key:?}"), *pressed, session)
            }
            _ => false,
        };
        ctx.input_mut(|input| input.events.retain(|event| !is_control(event)));
    }

    /// Gives the pointer's events over the picture to the game, in their order, and names its buttons.
    pub(super) fn point(&mut self, ui: &Ui, picture: Rect, session: &Session) {
        let (size, is_over) = (picture.size().into(), ui.rect_contains_pointer(picture));
        let before = self.console.overlay().clone();
        for event in ui.input(|input| input.events.clone()) {
            let at = match event {
                Event::PointerMoved(at) => at,
                Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                    self.pointer_down = pressed && is_over;
                    pos
                }
                Event::PointerButton { button, pressed, .. } if is_over || !pressed => {
                    self.console.key(mouse_key(button), pressed, session);
                    continue;
                }
                Event::MouseWheel { delta, unit, .. } if is_over => {
                    self.console.wheel(delta.y, unit == egui::MouseWheelUnit::Point, session);
                    continue;
                }
                _ => continue,
            };
            let at = if is_over { (at - picture.min).into() } else { [f32::MIN; 2] };
            self.console.pointer(size, at, self.pointer_down, session);
        }
        let overlay = self.console.overlay();
        if !Arc::ptr_eq(&before, overlay) {
            ui.ctx().request_repaint();
        }
        name_buttons(ui, picture, overlay);
    }

    /// Keeps up with the game, takes its keys, and hands on what only the editor or its host can do. Returns whether
    /// the game's time is to pass.
    pub(super) fn frame(&mut self, ctx: &Context, has_keys: bool, run: &Run) -> bool {
        self.console.follow(run.compiled(), run.session());
        if has_keys {
            self.take_keys(ctx, run.session());
        }
        for request in self.console.take_requests() {
            match request {
                Request::Begin(seed) => self.wants_game = Some(seed),
                Request::Screenshot(file) => self.screenshot = Some(file),
                Request::Quit => {}
            }
            ctx.request_repaint();
        }
        self.console.is_running() && self.wants_game.is_none()
    }
}

/// The name of a mouse button among the game's keys.
fn mouse_key(button: PointerButton) -> &'static str {
    match button {
        PointerButton::Primary => "MouseLeft",
        PointerButton::Secondary => "MouseRight",
        PointerButton::Middle => "MouseMiddle",
        PointerButton::Extra1 => "MouseBack",
        PointerButton::Extra2 => "MouseForward",
    }
}

/// The host draws the buttons. These stand over them for screen readers, and keep a click from the map beneath.
fn name_buttons(ui: &Ui, picture: Rect, overlay: &Overlay) {
    if let Some(screen) = &overlay.screen {
        let said = [&screen.title, &screen.subtitle].into_iter().chain(overlay.notice.as_ref().map(|(text, _)| text));
        let said = said.map(String::as_str).collect::<Vec<_>>().join("\n");
        let page = ui.interact(picture, Id::new("game's screen"), Sense::CLICK);
        page.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, &said));
    }
    for (index, (button, rect)) in overlay.buttons.iter().zip(overlay.layout(picture.size().into()).buttons).enumerate()
    {
        let rect = to_rect(rect).translate(picture.min.to_vec2());
        let response = ui.interact(rect, Id::new(("game's button", index)), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, button.choice.is_some(), &button.label));
    }
}
