//! The one table of actions, which feeds menus, shortcuts, the palette and toolbars.

pub mod global;

use barrow_project::DocKind;
use egui::{Context, Event, Key, KeyboardShortcut, Modifiers, Response, Ui};

use crate::cx::Ask;
use crate::widgets::icon_toggle;
use crate::{Cx, Editor, level, pipeline, tileset, triggers, world};

/// A menu of the menu bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    /// Projects and documents.
    File,
    /// Undo and the clipboard.
    Edit,
    /// Panels, zoom and the theme.
    View,
    /// Named after the active document's kind, and holds only what applies to it.
    Document,
    /// The layers of a level. It is there only while one is in front.
    Layer,
    /// Playing and recording.
    Play,
    /// Help.
    Help,
}

/// Who carries an action out.
#[derive(Clone, Copy, Debug)]
pub enum Does {
    /// The editor: a test of whether it can be done now, and the deed.
    Editor(fn(&Editor) -> bool, fn(&mut Editor)),
    /// The editor, as above, but only while the world view is in front. Its keys may so be those of a document's.
    World(fn(&Editor) -> bool, fn(&mut Editor)),
    /// The panel of the active document, if that is of one of these kinds. It calls [`Cx::take`].
    Panel(&'static [DocKind]),
}

/// Something that the designer can ask for. Declare each as a `static`: its address is its identity.
#[derive(Debug)]
pub struct Action {
    /// Its name in menus, in the palette and for screen readers.
    pub title: &'static str,
    /// Its icon.
    pub icon: &'static str,
    /// Its shortcuts; menus show the first.
    pub keys: &'static [KeyboardShortcut],
    /// Who carries it out.
    pub does: Does,
}

/// Actions that stand together in a menu, between separators.
pub type Group = (Menu, &'static [&'static Action]);

/// A key with no modifier.
pub const fn key(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

/// A key with Shift.
pub const fn shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::SHIFT, key)
}

/// A key with Ctrl, or Cmd on a Mac.
pub const fn ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

/// A key with Ctrl and Shift.
pub const fn ctrl_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

/// Every group, in the order of the menus.
pub fn groups() -> impl Iterator<Item = &'static Group> {
    [
        global::GROUPS,
        level::GROUPS,
        pipeline::GROUPS,
        triggers::GROUPS,
        crate::animation::GROUPS,
        crate::nodes::actions::GROUPS,
        crate::debug::GROUPS,
        crate::prove::GROUPS,
        crate::puzzle::GROUPS,
        tileset::GROUPS,
        world::GROUPS,
    ]
    .into_iter()
    .flatten()
}

/// Every action.
pub fn all() -> impl Iterator<Item = &'static Action> {
    groups().flat_map(|(_, actions)| actions.iter().copied())
}

impl Action {
    /// Its first shortcut as text, or nothing.
    pub fn shortcut(&self, ctx: &Context) -> String {
        self.keys.first().map(|keys| ctx.format_shortcut(keys)).unwrap_or_default()
    }

    /// Whether it can be done now.
    pub fn is_enabled(&self, editor: &Editor) -> bool {
        match self.does {
            Does::Editor(enabled, _) => enabled(editor),
            Does::World(enabled, _) => world::is_in_front(editor) && enabled(editor),
            Does::Panel(kinds) => {
                editor.workspace().and_then(|workspace| workspace.front()).is_some_and(|doc| kinds.contains(&doc.kind))
            }
        }
    }

    /// Its icon as a button that runs it, with its name and shortcut as the tooltip.
    pub fn button(&'static self, ui: &mut Ui, cx: &mut Cx, lit: bool) -> Response {
        self.button_as(ui, &mut cx.out.asks, self.icon, lit)
    }

    /// The same with any icon, for a panel that has no [`Cx`].
    pub(crate) fn button_as(&'static self, ui: &mut Ui, asks: &mut Vec<Ask>, icon: &str, lit: bool) -> Response {
        let response = icon_toggle(ui, icon, self.title, lit).on_hover_ui(|ui| {
            ui.horizontal(|ui| (ui.label(self.title), ui.weak(self.shortcut(ui.ctx()))));
        });
        asks.extend(response.clicked().then_some(Ask::Run(self)));
        response
    }

    /// Whether its keys mean something else in a text field.
    fn yields_to_text(&self, keys: &KeyboardShortcut) -> bool {
        let is_function_key = (Key::F1..=Key::F35).contains(&keys.logical_key);
        !is_function_key && (!keys.modifiers.command || matches!(self.does, Does::Panel(_)))
    }
}

/// Takes the presses of enabled actions' shortcuts out of the input.
pub(crate) fn pressed(ctx: &Context, editor: &Editor) -> Vec<&'static Action> {
    let (typing, mut asked) = (ctx.text_edit_focused(), Vec::new());
    let action_of = |event: &Event| {
        let Event::Key { key, pressed: true, modifiers, .. } = event else { return None };
        let matches = |action: &Action, keys: &KeyboardShortcut| {
            keys.logical_key == *key
                && modifiers.matches_exact(keys.modifiers)
                && !(typing && action.yields_to_text(keys))
        };
        all().find(|action| action.keys.iter().any(|keys| matches(action, keys)) && action.is_enabled(editor))
    };
    ctx.input_mut(|input| input.events.retain(|event| action_of(event).map(|action| asked.push(action)).is_none()));
    asked
}
