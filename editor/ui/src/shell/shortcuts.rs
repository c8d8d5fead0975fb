//! The list of shortcuts, in which they are searched and changed.

use barrow_project::{Bindings, Control, Device};
use egui::{Button, Context, Event, Key, KeyboardShortcut, Modifiers, RichText, ScrollArea, Sides, Ui};

use super::text_field;
use crate::Editor;
use crate::actions::{self, Action, Does, Keymap, is_fixed, shortcut_of};
use crate::theme::{colors, icons};
use crate::widgets::{colored, icon_button, named, primary_button};

const ROW: f32 = 24.0;

/// The keys that belong to controls and to the pointer, and not to actions.
const FIXED: [(&str, &str); 8] = [
    ("Cancel a drag, the typing, or a dialog", "Escape"),
    ("Go to the next control, or the previous", "Tab, Shift+Tab"),
    ("Press the control that has the keyboard", "Enter, Space"),
    ("Pan a canvas", "Space and a drag"),
    ("On the timeline: a frame, or an event, back and on", "Arrows, Shift+arrows"),
    ("On the timeline: pause, zoom in, zoom out", "Space, +, −"),
    ("On a puzzle's board: move the cursor", "Arrows"),
    ("On a figure: turn and zoom", "Arrows, PageUp, PageDown"),
];

/// A shortcut that is being chosen.
#[derive(Clone, Copy)]
struct Choosing {
    action: &'static Action,
    instead_of: Option<KeyboardShortcut>,
    /// Keys that were pressed, and cannot simply be taken.
    refused: Option<KeyboardShortcut>,
}

/// What the list remembers while it is open.
#[derive(Default)]
pub(crate) struct Shortcuts {
    query: String,
    only_changed: bool,
    choosing: Option<Choosing>,
    is_resetting: bool,
}

enum Row {
    Heading(&'static str),
    Action(&'static Action),
    Fixed(&'static str, String),
}

/// The other actions, each with where it applies.
fn in_words(rivals: &[&Action]) -> String {
    let each = rivals.iter().map(|rival| format!("“{}” ({})", rival.name(), rival.scope()));
    each.collect::<Vec<_>>().join(" and ")
}

impl Shortcuts {
    fn rows(&self, ctx: &Context, keymap: &Keymap, game: &Bindings) -> Vec<Row> {
        let query = self.query.to_lowercase();
        let matches = |parts: [&str; 3]| {
            let text = parts.join(" ").to_lowercase();
            query.split_whitespace().all(|word| text.contains(word))
        };
        let mut sections: Vec<(&str, Vec<Row>)> = Vec::new();
        for (subject, groups) in actions::SUBJECTS {
            let is_wanted = |action: &&Action| {
                let keys = keymap.keys(action);
                let shown = Vec::from_iter(keys.iter().map(|keys| actions::shown(ctx, keys))).join(" ");
                matches([action.title, &shown, subject]) && !(self.only_changed && keys == action.keys)
            };
            let own = groups.iter().flat_map(|(_, actions)| actions.iter().copied());
            sections.push((subject, own.filter(is_wanted).map(Row::Action).collect()));
        }
        let in_game = Control::ALL.iter().map(|control| {
            let keys = game.keys(*control).iter().filter(|key| key.device() != Device::Gamepad);
            (control.title(), keys.map(ToString::to_string).collect::<Vec<_>>().join(", "))
        });
        let fixed = FIXED.map(|(deed, keys)| (deed, keys.to_owned())).to_vec();
        for (title, rows) in
            [("In the game: changed in the project settings", in_game.collect()), ("Fixed keys", fixed)]
        {
            let rows = rows.into_iter().filter(|(deed, keys)| !self.only_changed && matches([deed, keys, title]));
            sections.push((title, rows.map(|(deed, keys)| Row::Fixed(deed, keys)).collect()));
        }
        let sections = sections.into_iter().filter(|(_, rows)| !rows.is_empty());
        sections.flat_map(|(title, rows)| [Row::Heading(title)].into_iter().chain(rows)).collect()
    }

    /// While a shortcut is chosen, every key is meant for that.
    fn listen(&mut self, ctx: &Context, keymap: &mut Keymap) {
        let Some(choosing) = self.choosing else { return };
        let pressed = ctx.input_mut(|input| {
            let pressed = input.events.iter().find_map(shortcut_of);
            let is_typed = |event: &Event| {
                matches!(event, Event::Key { .. } | Event::Text(_) | Event::Copy | Event::Cut | Event::Paste(_))
            };
            input.events.retain(|event| !is_typed(event));
            pressed
        });
        let Some(keys) = pressed else { return };
        ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        let is = |key| keys == KeyboardShortcut::new(Modifiers::NONE, key);
        match choosing.refused.filter(|refused| !is_fixed(refused)) {
            _ if is(Key::Escape) => self.choosing = None,
            Some(refused) if is(Key::Enter) => self.bind(keymap, refused),
            _ if is_fixed(&keys) || !keymap.rivals(choosing.action, keys).is_empty() => {
                self.choosing = Some(Choosing { refused: Some(keys), ..choosing });
            }
            _ => self.bind(keymap, keys),
        }
    }

    fn bind(&mut self, keymap: &mut Keymap, keys: KeyboardShortcut) {
        self.choosing.take().into_iter().for_each(|choosing| keymap.bind(choosing.action, keys, choosing.instead_of));
    }

    /// The button that stands for one shortcut, or for one more.
    fn chip(&mut self, ui: &mut Ui, action: &'static Action, keys: Option<KeyboardShortcut>, warning: Option<String>) {
        let is_chosen = self.choosing.is_some_and(|it| std::ptr::eq(it.action, action) && it.instead_of == keys);
        let shown = keys.map(|keys| actions::shown(ui.ctx(), &keys));
        let name = shown.as_ref().map_or_else(
            || format!("Add a shortcut to {}", action.name()),
            |shown| format!("Change {shown} of {}", action.name()),
        );
        let button = match (shown, &warning) {
            _ if is_chosen => Button::new("Press the keys…").selected(true),
            (Some(shown), Some(_)) => {
                Button::new(RichText::new(format!("{}  {shown}", icons::WARNING)).color(colors(ui).warning))
            }
            (Some(shown), None) => Button::new(shown),
            (None, _) => Button::selectable(false, RichText::new(icons::PLUS).weak()),
        };
        let button = named(ui.add(button.min_size(egui::vec2(24.0, 0.0))), &name);
        if button.on_hover_text(warning.unwrap_or(name)).clicked() {
            self.choosing = (!is_chosen).then_some(Choosing { action, instead_of: keys, refused: None });
        }
    }

    fn row(&mut self, ui: &mut Ui, action: &'static Action, keymap: &mut Keymap, game: &Bindings) {
        let (keys, colors) = (keymap.keys(action), colors(ui));
        let is_changed = keys != action.keys;
        let title = [(action.icon, colors.weak), (action.name(), if is_changed { colors.accent } else { colors.text })];
        let title = |ui: &mut Ui| ui.label(colored(ui, &title)).on_hover_text(format!("Applies {}.", action.scope()));
        Sides::new().height(ROW).shrink_left().truncate().show(ui, title, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let name = format!("Reset the shortcuts of {}", action.name());
            if !is_changed {
                ui.add_space(24.0);
            } else if icon_button(ui, icons::ARROW_COUNTER_CLOCKWISE, &name).clicked() {
                keymap.set(action, action.keys);
            }
            self.chip(ui, action, None, None);
            for keys in keys.into_iter().rev() {
                let rivals = keymap.rivals(action, keys);
                let clash = (!rivals.is_empty()).then(|| format!("It is also the shortcut of {}.", in_words(&rivals)));
                self.chip(ui, action, Some(keys), clash.or_else(|| taken_by_the_game(action, keys, game)));
            }
        });
    }

    /// Says what a key will do now, with the buttons that go with that. Returns whether the list is to close.
    fn foot(&mut self, ui: &mut Ui, keymap: &mut Keymap) -> bool {
        let (shown, colors) = (|keys| actions::shown(ui.ctx(), &keys), colors(ui));
        let refused = self.choosing.and_then(|choosing| choosing.refused);
        let (said, color) = match (self.choosing, refused) {
            (_, Some(keys)) if is_fixed(&keys) => {
                (format!("Every control needs {}. Press other keys.", shown(keys)), colors.warning)
            }
            (Some(Choosing { action, .. }), Some(keys)) => (
                format!("{} is the shortcut of {}.", shown(keys), in_words(&keymap.rivals(action, keys))),
                colors.warning,
            ),
            (Some(Choosing { action, .. }), None) => (format!("Press the keys for “{}”.", action.name()), colors.text),
            _ if self.is_resetting => ("Give every action its usual keys again?".to_owned(), colors.text),
            _ => ("Click a shortcut to change or remove it.".to_owned(), colors.weak),
        };
        let buttons = |ui: &mut Ui| {
            if let Some(choosing) = self.choosing {
                let keys = refused.filter(|keys| !is_fixed(keys) && primary_button(ui, "Take it over").clicked());
                keys.into_iter().for_each(|keys| self.bind(keymap, keys));
                self.choosing.take_if(|_| ui.button("Cancel").clicked());
                if let Some(old) = choosing.instead_of.filter(|_| refused.is_none() && ui.button("Remove").clicked()) {
                    keymap.remove(choosing.action, old);
                    self.choosing = None;
                }
            } else if self.is_resetting {
                if primary_button(ui, "Reset them").clicked() {
                    (*keymap, self.is_resetting) = (Keymap::default(), false);
                }
                self.is_resetting &= !ui.button("Cancel").clicked();
            } else {
                let is_done = primary_button(ui, "Close").clicked();
                self.is_resetting = ui.add_enabled(!keymap.is_usual(), Button::new("Reset all…")).clicked();
                return is_done;
            }
            false
        };
        Sides::new().height(36.0).shrink_left().wrap().show(ui, |ui| ui.colored_label(color, said), buttons).1
    }

    /// Returns whether the dialog is done.
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> bool {
        let controls = editor.workspace().map(|workspace| &workspace.project().manifest.controls);
        let game = controls.into_iter().fold(Bindings::default(), |keys, own| keys.with(own));
        let keymap = &mut editor.settings.shortcuts;
        self.listen(ui.ctx(), keymap);
        let only_changed = |ui: &mut Ui| ui.checkbox(&mut self.only_changed, "Only the changed ones").changed();
        let is_narrowed = Sides::new().show(ui, |ui| ui.heading("Keyboard shortcuts"), only_changed).1;
        let is_searched = text_field(ui, "Find an action or a key", &mut self.query).changed();
        let rows = self.rows(ui.ctx(), keymap, &game);
        let height = (ui.ctx().content_rect().height() * 0.84 - 190.0).clamp(60.0, 640.0);
        let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(height).max_height(height);
        let list = if is_narrowed || is_searched { list.vertical_scroll_offset(0.0) } else { list };
        ui.add_space(4.0);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            list.show_rows(ui, ROW, rows.len(), |ui, range| {
                ui.set_max_width(ui.available_width() - 10.0);
                if rows.is_empty() {
                    ui.weak("Nothing matches.");
                }
                for (index, row) in rows.iter().enumerate().take(range.end).skip(range.start) {
                    let sides = Sides::new().height(ROW);
                    ui.scope_builder(egui::UiBuilder::new().id(egui::Id::new(("shortcut", index))), |ui| match row {
                        Row::Heading(title) => _ = sides.show(ui, |ui| crate::widgets::section(ui, title), |_| {}),
                        Row::Action(action) => self.row(ui, action, keymap, &game),
                        Row::Fixed(deed, keys) => _ = sides.show(ui, |ui| ui.label(*deed), |ui| ui.weak(keys)),
                    });
                }
            });
        });
        ui.separator();
        self.foot(ui, keymap)
    }
}

/// The warning for a shortcut that the game in the viewport takes first.
fn taken_by_the_game(action: &Action, keys: KeyboardShortcut, game: &Bindings) -> Option<String> {
    if !matches!(action.does, Does::Editor(..)) || crate::play::is_the_editors(keys.modifiers, keys.logical_key) {
        return None;
    }
    let name = format!("{:?}", keys.logical_key);
    let control = Control::ALL.iter().find(|control| game.keys(**control).iter().any(|key| key.name() == name))?;
    Some(format!("While a game is played, it takes this key for “{}”.", control.title()))
}
