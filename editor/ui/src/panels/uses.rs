//! Every use of one name. A click on one goes there.

use barrow_project::Name;
use egui::Ui;

use super::{name_menu, place_in_words, rows};
use crate::Cx;
use crate::theme::{colors, document_look, icons};
use crate::widgets::{counted, empty, list_row, toolbar, words};

pub fn show(ui: &mut Ui, cx: &mut Cx, name: Option<&Name>) {
    let Some(name) = name else {
        return empty(
            ui,
            icons::MAGNIFYING_GLASS,
            &format!("Select something and press {} to see what uses it.", crate::actions::global::FIND_USES.hint(ui)),
        );
    };
    let (compiled, colors) = (cx.compiled, colors(ui));
    let uses: Vec<_> = compiled.uses.iter().filter(|used| used.name == *name).collect();
    toolbar(ui, |ui| {
        ui.weak(format!("{} of the {}", counted(uses.len(), "use"), name.kind.noun()));
        ui.menu_button(name.id.as_str(), |ui| name_menu(ui, cx, name));
    });
    rows(ui, uses.len(), |ui, index| {
        let (used, project) = (uses[index], &compiled.project);
        let (place, what) = (place_in_words(project, &used.doc, &used.path), words(used.owner));
        let writes = if used.writes_flag() { "writes it" } else { "" };
        if list_row(
            ui,
            false,
            &place,
            &[
                document_look(used.doc.kind, colors),
                (&place, colors.text),
                (&what, colors.weak),
                (writes, colors.consequence),
            ],
        )
        .clicked()
        {
            cx.reveal(used.doc.clone(), used.path.clone());
        }
    });
}
