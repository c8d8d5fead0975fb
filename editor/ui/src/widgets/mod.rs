//! Small pieces that many panels share.

mod first_page;
mod naming;
mod room;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

pub use barrow_engine::wording::counted;
use egui::text::LayoutJob;
use egui::{
    Align, Align2, Button, Color32, ComboBox, Frame, Layout, Response, RichText, TextEdit, TextFormat, TextStyle, Ui,
    vec2,
};
pub use first_page::{card, first_page};
pub use naming::{name_canvas, named, named_parts};
use nucleo_matcher::pattern::{CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};
pub use room::{Pane, enabled, labelled, together, toolbar};

use crate::theme::{colors, icons};
use crate::{Host, Pick};

/// A button that is only an icon. Its name is its tooltip.
pub fn icon_button(ui: &mut Ui, icon: &str, name: &str) -> Response {
    icon_toggle(ui, icon, name, false).on_hover_text(name)
}

/// An icon that can be lit. It has no tooltip of its own.
pub fn icon_toggle(ui: &mut Ui, icon: &str, name: &str, lit: bool) -> Response {
    // A scope for the padding would keep it from wrapping in a toolbar.
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding, vec2(3.0, 2.0));
    let response = ui.add(Button::selectable(lit, RichText::new(icon).size(16.0)).min_size(vec2(22.0, 22.0)));
    ui.spacing_mut().button_padding = padding;
    named_button(response, name, lit)
}

/// One that is not lit is no switch to a screen reader: most never are.
fn named_button(response: Response, name: &str, lit: bool) -> Response {
    if !lit {
        response.ctx.accesskit_node_builder(response.id, |node| node.clear_toggled());
    }
    named(response, name)
}

/// A drop-down list, with the same arrow as the lists of names have.
pub fn combo_box(salt: impl egui::AsIdSalt) -> ComboBox {
    ComboBox::from_id_salt(salt).icon(|ui, rect, _, _| {
        let font = TextStyle::Button.resolve(ui.style());
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, icons::CARET_DOWN, font, colors(ui).weak);
    })
}

/// A field whose text narrows a list. It shows its name while it is empty.
pub fn filter_field(ui: &mut Ui, text: &mut String, name: &str, width: f32) -> Response {
    let field = TextEdit::singleline(text).hint_text(format!("{}  {name}", icons::FUNNEL));
    named(ui.add(field.desired_width(width).margin(vec2(5.0, 3.0))), name)
}

/// A button with an icon and a text.
pub fn button(ui: &mut Ui, icon: &str, text: &str) -> Response {
    named(ui.button(format!("{icon}  {text}")), text)
}

/// The button that a dialog or a page most expects to be pressed.
pub fn primary_button(ui: &mut Ui, text: &str) -> Response {
    ui.add(Button::new(RichText::new(text).color(colors(ui).panel)).fill(colors(ui).accent).min_size(vec2(72.0, 24.0)))
}

/// Text in several colours. A weak part after the first is an aside, and smaller.
pub fn colored(ui: &Ui, parts: &[(&str, Color32)]) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (index, (text, color)) in parts.iter().filter(|(text, _)| !text.is_empty()).enumerate() {
        let mut format = TextFormat::simple(TextStyle::Body.resolve(ui.style()), *color);
        let is_aside = index > 0 && *color == colors(ui).weak && parts.iter().any(|(_, other)| other != color);
        if is_aside {
            format.font_id.size -= 1.5;
        }
        job.append(text, [0.0, if is_aside { 8.0 } else { 6.0 }][index.min(1)], format);
    }
    job
}

/// A row of a list, as wide as the list. `name` is what screen readers and tests call it.
pub fn list_row(ui: &mut Ui, selected: bool, name: &str, parts: &[(&str, Color32)]) -> Response {
    let row = Button::selectable(selected, colored(ui, parts))
        .right_text("")
        .truncate()
        .min_size(vec2(ui.available_width(), 22.0));
    named_button(ui.add(row), name, selected)
}

/// A small heading within a panel.
pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title.to_uppercase()).small().extra_letter_spacing(0.8).color(colors(ui).weak));
}

/// Contents that scroll, with the usual margin.
pub fn scrolling<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| Frame::new().inner_margin(8).show(ui, add).inner)
        .inner
}

/// What an empty panel shows: what to do next.
pub fn empty(ui: &mut Ui, icon: &str, hint: &str) {
    ui.with_layout(Layout::top_down(Align::Center), |ui| {
        // Longer lines are hard to read.
        let side = ((ui.available_width() - 440.0) / 2.0).max(14.0);
        let (font, width) = (TextStyle::Body.resolve(ui.style()), (ui.available_width() - 2.0 * side).max(1.0));
        let lines = ui.painter().layout(hint.to_owned(), font, colors(ui).weak, width).size().y;
        let has_icon = ui.available_height() > lines + 44.0;
        ui.add_space(((ui.available_height() - lines - if has_icon { 34.0 } else { 0.0 }) * 0.38).clamp(2.0, 240.0));
        if has_icon {
            ui.label(RichText::new(icon).size(26.0).color(colors(ui).weak.gamma_multiply(0.6)));
        }
        ui.allocate_ui(vec2(width, lines), |ui| ui.weak(hint));
    });
}

/// A name from code as words: `SetDoorState` gives "Set door state", and `wall_chance` "Wall chance".
pub fn words(name: &str) -> String {
    let mut spaced = String::new();
    for symbol in name.chars() {
        spaced.extend((symbol == '_' || (symbol.is_uppercase() && !spaced.is_empty())).then_some(' '));
        spaced.extend(symbol.to_lowercase().filter(|symbol| *symbol != '_'));
    }
    let words: Vec<_> = spaced
        .split(' ')
        .map(|word| if matches!(word, "hp" | "xp" | "npc") { word.to_uppercase() } else { word.to_owned() })
        .collect();
    capitalized(&words.join(" ").replace("2 d", " 2D"))
}

/// A text with its first letter in upper case.
pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The items whose texts fuzzily match a query, the best first. With no query, all in their order.
pub fn fuzzy<T>(query: &str, items: impl IntoIterator<Item = T>, text: impl Fn(&T) -> String) -> Vec<T> {
    if query.trim().is_empty() {
        return items.into_iter().collect();
    }
    let (pattern, mut matcher, mut buffer) =
        (Pattern::parse(query, CaseMatching::Ignore, Normalization::Smart), Matcher::new(Config::DEFAULT), Vec::new());
    let mut score = |text: String| {
        Some((std::cmp::Reverse(pattern.score(Utf32Str::new(&text, &mut buffer), &mut matcher)?), text.len()))
    };
    let mut scored: Vec<_> = items.into_iter().filter_map(|item| Some((score(text(&item))?, item))).collect();
    scored.sort_by_key(|(score, _)| *score);
    scored.into_iter().map(|(_, item)| item).collect()
}

/// Only takes the room of the next row of a long list, if that is far out of view. Returns whether it did.
pub(crate) fn skips_row(ui: &mut Ui, height: f32) -> bool {
    let is_far = !ui.clip_rect().expand(40.0 * height).y_range().contains(ui.cursor().top());
    if is_far {
        ui.add_space(height);
    }
    is_far
}

/// A search field over a list, for the keyboard and the mouse. `rows` gives the matches of a
/// query, and `show` draws one, lit or not. Returns the one that was chosen.
pub fn search_list<T>(
    ui: &mut Ui,
    hint: &str,
    rows: impl FnOnce(&str) -> Vec<T>,
    mut show: impl FnMut(&mut Ui, &T, bool) -> Response,
) -> Option<T> {
    const MOST_ROWS: usize = 200;
    const ROW: f32 = 23.0;
    let (id, pass) = (ui.id().with("search"), ui.ctx().cumulative_pass_nr());
    // A search that was not on screen a moment ago starts empty.
    let kept = ui.data(|data| data.get_temp::<(String, usize, u64)>(id)).filter(|(_, _, seen)| pass <= seen + 1);
    let (mut query, mut lit, _) = kept.unwrap_or_default();
    let [down, up, enter] = [egui::Key::ArrowDown, egui::Key::ArrowUp, egui::Key::Enter]
        .map(|key| ui.input_mut(|input| input.count_and_consume_key(egui::Modifiers::NONE, key)));
    let field = ui.add(
        TextEdit::singleline(&mut query).id(id).hint_text(hint).desired_width(f32::INFINITY).margin(vec2(6.0, 5.0)),
    );
    let field = named(field, hint);
    if !field.has_focus() {
        field.request_focus();
    }
    let mut rows = rows(&query);
    let more = rows.split_off(rows.len().min(MOST_ROWS)).len();
    lit = (if field.changed() { 0 } else { lit } + down).saturating_sub(up).min(rows.len().saturating_sub(1));
    let mut chosen = (enter > 0 && !rows.is_empty()).then_some(lit);
    let height = (rows.len().max(1) as f32 * ROW).min(345.0);
    egui::ScrollArea::vertical().min_scrolled_height(height).max_height(345.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (index, row) in rows.iter().enumerate() {
            if index != lit && skips_row(ui, ROW) {
                continue;
            }
            let response = show(ui, row, index == lit);
            if index == lit && (down + up > 0 || field.changed()) {
                response.scroll_to_me(None);
            }
            chosen = chosen.or(response.clicked().then_some(index));
        }
        if more > 0 {
            ui.weak(format!("and {more} more: type to narrow the list"));
        } else if rows.is_empty() {
            ui.weak("Nothing matches.");
        }
    });
    ui.data_mut(|data| data.insert_temp(id, (query, lit, if chosen.is_some() { 0 } else { pass })));
    // What was chosen is an undo step of its own, which a later Escape must not take back.
    chosen.inspect(|_| field.surrender_focus()).map(|index| rows.swap_remove(index))
}

/// A popup under a button, which opens on a click or when its action was `asked` for, and stays
/// open while it is clicked in.
pub fn action_popup<R>(button: &Response, asked: bool, add: impl FnOnce(&mut Ui) -> R) -> Option<R> {
    let open = if asked {
        Some(egui::SetOpenCommand::Bool(true))
    } else {
        button.clicked().then_some(egui::SetOpenCommand::Toggle)
    };
    let popup =
        egui::Popup::menu(button).open_memory(open).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    popup.layout(Layout::top_down(Align::Min)).show(add).map(|popup| popup.inner)
}

/// A path as it was typed or pasted: it may be in quotes, start with `~/`, or be relative to `base`.
pub fn typed_path(typed: &str, base: &std::path::Path) -> PathBuf {
    let typed = typed.trim().trim_matches('"');
    let in_home = typed.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| base.join(typed))
}

/// A button that opens the system's file dialog without holding up a frame. Returns what was
/// chosen, on the frame when that comes. Not every desktop has a dialog, so offer a typed path too.
pub fn browse(ui: &mut Ui, host: &Host, pick: Pick) -> Vec<PathBuf> {
    type Slot = Arc<Mutex<Option<Vec<PathBuf>>>>;
    let id = ui.id().with("browse");
    let waiting = ui.data(|data| data.get_temp::<Slot>(id));
    if enabled(ui, waiting.is_none(), |ui| button(ui, icons::FOLDER_OPEN, "Browse…")).inner.clicked() {
        let (slot, host) = (Slot::default(), host.clone());
        ui.data_mut(|data| data.insert_temp(id, slot.clone()));
        std::thread::spawn(move || {
            let picked = (host.pick)(pick);
            *slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(picked);
            (host.waker)();
        });
    }
    let picked = waiting.and_then(|slot| slot.lock().unwrap_or_else(PoisonError::into_inner).take());
    picked.inspect(|_| ui.data_mut(|data| data.remove::<Slot>(id))).unwrap_or_default()
}
