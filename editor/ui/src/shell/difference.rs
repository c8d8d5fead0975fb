//! The lines in which two versions of a file differ.

use barrow_project::{Difference, Mark};
use egui::{Frame, Label, RichText, ScrollArea, Ui};

use crate::theme::colors;

/// Longer lines are cut, so that a row of a large level is quick to lay out.
const LONGEST: usize = 400;

/// `sides` say whose the removed lines are, and whose the added ones.
pub(super) fn show(ui: &mut Ui, difference: &Difference, sides: [&str; 2], height: f32) {
    let colors = colors(ui);
    ui.horizontal(|ui| {
        ui.colored_label(colors.error, format!("- {}", sides[0]));
        ui.add_space(10.0);
        ui.colored_label(colors.consequence, format!("+ {}", sides[1]));
    });
    Frame::new().fill(colors.base).corner_radius(4).inner_margin(6).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let row = ui.fonts_mut(|fonts| fonts.row_height(&egui::FontId::monospace(12.0)));
        let area = ScrollArea::both().auto_shrink(false).min_scrolled_height(height).max_height(height);
        area.id_salt("difference").show_rows(ui, row, difference.0.len(), |ui, rows| {
            for (mark, line) in &difference.0[rows] {
                let (sign, color) = match mark {
                    Mark::Removed => ("-", colors.error),
                    Mark::Added => ("+", colors.consequence),
                    Mark::Same => (" ", colors.weak),
                    Mark::Gap => ("…", colors.weak),
                };
                let line = format!("{sign} {}", &line[..line.floor_char_boundary(LONGEST)]);
                ui.add(Label::new(RichText::new(line).font(egui::FontId::monospace(12.0)).color(color)).extend());
            }
        });
    });
}
