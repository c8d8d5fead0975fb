//! The table of flags: each with its starting value, its value in play, its writers and its readers.

use barrow_engine::Id;
use barrow_project::wiring::{Flag, Site};
use barrow_session::Breakpoint;
use barrow_session::why::Question;
use egui::{Align, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, vec2};

use crate::Cx;
use crate::debug::{breakpoint_button, flag_link, why_button};
use crate::derived::Derived;
use crate::theme::{colors, icons};
use crate::widgets::{colored, counted, empty, filter_field, fuzzy, named, toolbar};

const ROW: f32 = 24.0;
/// Each column's heading, and where it starts as a share of the width.
const COLUMNS: [(&str, f32); 5] =
    [("Flag", 0.0), ("Starts as", 0.19), ("Now", 0.27), ("Written by", 0.335), ("Read by", 0.68)];

#[derive(Default)]
pub(super) struct Table {
    flags: Derived<Vec<(Id, Flag)>>,
    filter: String,
    /// Each row's flag, and which of that flag's rows it is.
    rows: Vec<(usize, usize)>,
}

fn cell(ui: &mut Ui, row: Rect, column: usize) -> Ui {
    let edge = |column: usize| row.left() + 8.0 + (row.width() - 16.0) * COLUMNS.get(column).map_or(1.0, |it| it.1);
    let rect = Rect::from_x_y_ranges(edge(column)..=edge(column + 1) - 6.0, row.y_range());
    ui.new_child(
        UiBuilder::new()
            .id_salt((row.top() as i32, column))
            .max_rect(rect)
            .layout(Layout::left_to_right(Align::Center)),
    )
}

fn site(ui: &mut Ui, cx: &mut Cx, found: Option<(&Site, String)>, lack: Option<&str>) {
    let colors = colors(ui);
    let Some((site, how)) = found else {
        return lack.into_iter().for_each(|lack| _ = ui.colored_label(colors.warning, lack));
    };
    let owner = site.owner.to_string();
    let text = colored(ui, &[(&owner, colors.condition), (&how, colors.weak)]);
    let link = named(ui.add(Label::new(text).truncate().sense(Sense::click())), &format!("{owner} {how}"));
    if link.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
        cx.reveal(site.doc.clone(), site.path.clone());
    }
}

fn head(ui: &mut Ui, cx: &mut Cx, row: Rect, (key, flag): &(Id, Flag)) {
    let (colors, mut first) = (colors(ui), cell(ui, row, 0));
    ui.painter().hline(row.x_range(), row.top(), (1.0, colors.line));
    first.spacing_mut().item_spacing.x = 2.0;
    breakpoint_button(&mut first, cx, Breakpoint::Written(key.clone()));
    why_button(&mut first, cx, Question::Flag(key.clone()));
    flag_link(&mut first, cx, key);
    let now = cx.session.map(|session| session.game().state().flags.get(key));
    for (column, value) in [(1, flag.start.as_ref())].into_iter().chain(now.map(|now| (2, now))) {
        let text = value.map_or(RichText::new("no value").weak(), |value| RichText::new(value.to_string()));
        cell(ui, row, column).add(Label::new(text).truncate());
    }
}

pub(crate) fn show(ui: &mut Ui, cx: &mut Cx, state: &mut super::State) {
    let table = &mut state.table;
    let is_stale = table.flags.follow(cx, cx.compiled, |compiled| compiled.flags().into_iter().collect());
    if table.flags.is_awaited() {
        return empty(ui, icons::HOURGLASS, "Looking for flags…");
    }
    let is_filtered = toolbar(ui, |ui| {
        let field = filter_field(ui, &mut table.filter, "Find a flag", 200.0);
        ui.weak(counted(table.flags.value.len(), "flag"));
        field.changed()
    });
    let Table { flags: Derived { value: flags, .. }, rows, filter, .. } = table;
    if is_stale || is_filtered {
        let rows_of = |index: usize| {
            (0..flags[index].1.writers.len().max(flags[index].1.readers.len()).max(1)).map(move |row| (index, row))
        };
        *rows =
            fuzzy(filter, 0..flags.len(), |index| flags[*index].0.to_string()).into_iter().flat_map(rows_of).collect();
    }
    if flags.is_empty() {
        return empty(ui, icons::FLAG, "Place a lever, or write a flag in a trigger. Every flag is listed here.");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let next_row = |ui: &mut Ui| ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover()).0;
    let headings = next_row(ui);
    COLUMNS.iter().enumerate().for_each(|(column, (heading, _))| _ = cell(ui, headings, column).weak(*heading));
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, rows.len(), |ui, shown| {
        for &(index, nth) in &rows[shown] {
            let (row, flag) = (next_row(ui), &flags[index].1);
            if nth == 0 {
                head(ui, cx, row, &flags[index]);
            }
            let writer = flag.writers.get(nth).map(|(site, how)| (site, how.to_string()));
            site(&mut cell(ui, row, 3), cx, writer, (nth == 0).then_some("Nothing writes it"));
            let reader = flag.readers.get(nth).map(|(site, how)| (site, how.to_string()));
            site(&mut cell(ui, row, 4), cx, reader, (nth == 0).then_some("Nothing reads it"));
        }
    });
}
