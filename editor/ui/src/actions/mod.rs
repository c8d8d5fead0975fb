//! The one table of actions, which feeds menus, shortcuts, the palette and toolbars.

pub mod global;
mod keymap;

use barrow_project::DocKind;
use egui::{Button, Context, Key, KeyboardShortcut, Modifiers, Response, Ui};
pub use keymap::Keymap;
pub(crate) use keymap::{is_fixed, pressed, shortcut_of, shown};

use crate::cx::Ask;
use crate::widgets::{icon_toggle, named};
use crate::{Cx, Editor, Tab, Workspace, world};

/// Declares actions as statics, and `GROUPS`, which lists them as they stand in the menus.
macro_rules! actions {
    ($($menu:ident { $($name:ident: $title:literal, $icon:ident, [$($keys:expr),*], $does:expr;)* })*) => {
        $($(
            #[doc = $title]
            pub static $name: Action = Action {
                path: concat!(module_path!(), "::", stringify!($name)),
                title: $title,
                icon: icons::$icon,
                keys: &[$($keys),*],
                does: $does,
            };
        )*)*

        pub(crate) static GROUPS: &[Group] = &[$((Menu::$menu, &[$(&$name),*])),*];
    };
}
pub(crate) use actions;

/// A menu of the menu bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    /// Projects and documents.
    File,
    /// Undo and the clipboard.
    Edit,
    /// Zoom and the theme.
    View,
    /// Within that, the layouts.
    Layout,
    /// Within that too, the panels.
    Panels,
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
    /// Where it is declared.
    pub(crate) path: &'static str,
    /// Its name in menus, in the palette and for screen readers.
    pub title: &'static str,
    /// Its icon.
    pub icon: &'static str,
    /// Its usual shortcuts. A [`Keymap`] has those in force, and menus show the first.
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
pub(crate) const fn ctrl_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

/// A key with Alt, or Option on a Mac.
pub const fn alt(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::ALT, key)
}

/// The groups of each subject, under its heading in the list of shortcuts.
pub(crate) static SUBJECTS: [(&str, &[Group]); 13] = [
    ("General", global::GROUPS),
    ("Layouts", crate::shell::work::GROUPS),
    ("Help", crate::manual::GROUPS),
    ("Levels", crate::level::GROUPS),
    ("Pipelines", crate::pipeline::GROUPS),
    ("Trigger graphs", crate::triggers::GROUPS),
    ("Animation", crate::animation::GROUPS),
    ("Nodes of any graph", crate::nodes::actions::GROUPS),
    ("Debugging", crate::debug::GROUPS),
    ("Proving", crate::prove::GROUPS),
    ("Puzzles", crate::puzzle::GROUPS),
    ("Tilesets", crate::tileset::GROUPS),
    ("The world", world::GROUPS),
];

/// Every group, in the order of the menus.
pub fn groups() -> impl Iterator<Item = &'static Group> {
    SUBJECTS.iter().flat_map(|(_, groups)| *groups)
}

/// Every action.
pub fn all() -> impl Iterator<Item = &'static Action> {
    groups().flat_map(|(_, actions)| actions.iter().copied())
}

pub(crate) fn always(_: &Editor) -> bool {
    true
}

pub(crate) fn in_project(editor: &Editor) -> bool {
    editor.workspace().is_some()
}

pub(crate) fn with(editor: &mut Editor, deed: impl FnOnce(&mut Workspace)) {
    editor.workspace_mut().map(deed);
}

pub(crate) fn open(editor: &mut Editor, tab: Tab) {
    with(editor, |workspace| workspace.open(tab));
}

/// What the system calls the keys that are Ctrl and Alt in the manual.
pub(crate) fn modifier_names(ctx: &Context) -> [String; 2] {
    [Modifiers::COMMAND, Modifiers::ALT].map(|modifier| ctx.format_modifiers(modifier))
}

impl Action {
    /// What the settings know it by: its subject's module and its static, as in `level.brush`.
    pub fn id(&self) -> String {
        let (subject, name) = (self.path.split("::").nth(1), self.path.rsplit("::").next());
        let subject = subject.filter(|subject| !matches!(*subject, "actions" | "shell")).unwrap_or("editor");
        format!("{subject}.{}", name.unwrap_or_default().to_lowercase())
    }

    /// Its title, for use within a sentence.
    pub(crate) fn name(&self) -> &'static str {
        self.title.trim_end_matches('…')
    }

    /// Where it applies, in words.
    pub(crate) fn scope(&self) -> String {
        match self.does {
            Does::Editor(..) => "everywhere".to_owned(),
            Does::World(..) => "in the world".to_owned(),
            Does::Panel(kinds) => {
                format!("in any {}", Vec::from_iter(kinds.iter().map(|kind| kind.noun())).join(" or "))
            }
        }
    }

    /// Its first shortcut in force as text, or nothing.
    pub fn shortcut(&self, ctx: &Context) -> String {
        Keymap::in_force(ctx).keys(self).first().map(|keys| shown(ctx, keys)).unwrap_or_default()
    }

    /// What a hint tells the designer to press: its shortcut, or its name in the menus if it has none.
    pub fn hint(&self, ui: &Ui) -> String {
        Some(self.shortcut(ui.ctx())).filter(|keys| !keys.is_empty()).unwrap_or_else(|| format!("“{}”", self.name()))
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
        let response = self.explained(icon_toggle(ui, icon, self.title, lit));
        asks.extend(response.clicked().then_some(Ask::Run(self)));
        response
    }

    /// Gives a button that runs it its name and shortcut as the tooltip.
    pub(crate) fn explained(&self, button: Response) -> Response {
        self.explained_as(button, self.title)
    }

    /// The same with other words.
    pub(crate) fn explained_as(&self, button: Response, text: &str) -> Response {
        button.on_hover_ui(|ui| _ = ui.horizontal(|ui| (ui.label(text), ui.weak(self.shortcut(ui.ctx())))))
    }

    /// Its row in a menu, under any title.
    pub(crate) fn menu_row(&self, ui: &mut Ui, title: &str, is_enabled: bool) -> Response {
        let row = Button::new(format!("{}   {title}", self.icon)).shortcut_text(self.shortcut(ui.ctx()));
        named(ui.add_enabled(is_enabled, row), self.title)
    }
}
