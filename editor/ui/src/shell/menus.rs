//! The menu bar, made from the table of actions.

use egui::{Button, Frame, Margin, Panel, RichText, Ui};

use crate::Editor;
use crate::actions::{self, Action, Does, Menu, global};
use crate::theme::{colors, icons};
use crate::widgets::{capitalized, named};

/// An action's title as it stands now: Undo and Redo say of what, and a held layout is offered to be let go.
pub(super) fn title_of(action: &'static Action, editor: &Editor) -> String {
    if std::ptr::eq(action, &super::work::HOLD_LAYOUT) && editor.settings.layout_is_held {
        return "Let the layout follow the document".to_owned();
    }
    let history = editor.workspace().map(|workspace| workspace.history());
    let undone =
        history.filter(|_| std::ptr::eq(action, &global::UNDO)).and_then(|history| history.undo_labels().next());
    let redone =
        history.filter(|_| std::ptr::eq(action, &global::REDO)).and_then(|history| history.redo_labels().next());
    undone.or(redone).map_or(action.title.to_owned(), |step| format!("{}: {step}", action.title))
}

/// The rows of some actions.
pub(super) fn items(ui: &mut Ui, actions: impl IntoIterator<Item = &'static Action>, editor: &mut Editor) {
    for action in actions {
        if action.menu_row(ui, &title_of(action, editor), action.is_enabled(editor)).clicked() {
            editor.run(action);
        }
    }
}

fn contents(ui: &mut Ui, menu: Menu, title: &str, editor: &mut Editor) {
    // egui leaves the popup's own ground without a name.
    ui.ctx().accesskit_node_builder(ui.layer_id().id.with("move"), |node| {
        node.set_role(egui::accesskit::Role::Menu);
        node.set_label(format!("{title} menu"));
    });
    let applies = |action: &&'static Action| {
        !matches!(menu, Menu::Document | Menu::View)
            || matches!(action.does, Does::Editor(..))
            || action.is_enabled(editor)
    };
    let groups = actions::groups()
        .filter(|(of, _)| *of == menu)
        .map(|(_, actions)| actions.iter().copied().filter(applies).collect::<Vec<_>>());
    let mut groups: Vec<_> = groups.filter(|group| !group.is_empty()).collect();
    groups.sort_by_key(|group| group.iter().any(|action| std::ptr::eq(*action, &global::QUIT)));
    egui::ScrollArea::vertical().min_scrolled_height(ui.ctx().content_rect().height() - 60.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        if menu == Menu::View {
            for (within, icon, title) in
                [(Menu::Layout, icons::LAYOUT, "Layout"), (Menu::Panels, icons::SIDEBAR, "Panels")]
            {
                named(
                    ui.menu_button(format!("{icon}   {title}"), |ui| contents(ui, within, title, editor)).response,
                    title,
                );
            }
            ui.separator();
        }
        for (index, group) in groups.into_iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            items(ui, group, editor);
        }
    });
}

pub(crate) fn menu_bar(ui: &mut Ui, editor: &mut Editor) {
    let frame = Frame::new().fill(colors(ui).base).inner_margin(Margin::symmetric(8, 4));
    Panel::top("menus").frame(frame).show_separator_line(false).show(ui, |ui| {
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 12.0;
            let kind = editor.workspace().and_then(|workspace| workspace.front()).map(|doc| doc.kind);
            let has_own = |(menu, actions): &&actions::Group| {
                *menu == Menu::Document && actions.iter().any(|action| action.is_enabled(editor))
            };
            let own = kind
                .filter(|_| actions::groups().any(|group| has_own(&group)))
                .map(|kind| (Menu::Document, capitalized(kind.noun())));
            let menus = [
                (Menu::File, "File"),
                (Menu::Edit, "Edit"),
                (Menu::View, "View"),
                (Menu::Play, "Game"),
                (Menu::Help, "Help"),
            ];
            let mut menus: Vec<_> = menus.map(|(menu, title)| (menu, title.to_owned())).into();
            let layer = (kind == Some(barrow_project::DocKind::Level)).then(|| (Menu::Layer, "Layer".to_owned()));
            menus.splice(3..3, own.into_iter().chain(layer));
            for (menu, title) in menus {
                ui.menu_button(&title, |ui| contents(ui, menu, &title, editor));
            }
            let Some(is_on) = editor.workspace().map(|workspace| workspace.play.is_on()) else { return };
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                ui.spacing_mut().button_padding = egui::vec2(10.0, 2.0);
                let (icon, text, color) = if is_on {
                    (icons::STOP, "Stop", colors(ui).error)
                } else {
                    (icons::PLAY, "Play", colors(ui).consequence)
                };
                let button = Button::new(RichText::new(format!("{icon}  {text}")).color(color))
                    .shortcut_text(global::PLAY.shortcut(ui.ctx()))
                    .min_size(egui::vec2(96.0, 0.0))
                    .fill(colors(ui).raised);
                if named(ui.add(button), global::PLAY.title).clicked() {
                    editor.run(&global::PLAY);
                }
                super::work::switch(ui, editor);
            });
        });
    });
}
