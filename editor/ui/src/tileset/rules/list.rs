//! The list of groups and rules, each rule with a small picture of its pattern and its tiles.

use std::collections::BTreeSet;

use barrow_engine::Id;
use barrow_project::DocId;
use barrow_tiles::{Rule, RuleGroup, Tileset};
use egui::{
    Align2, FontId, Key, Rect, Response, Sense, Stroke, TextEdit, Ui, UiBuilder, Vec2, WidgetInfo, WidgetType, pos2,
    vec2,
};

use super::super::{
    ADD_GROUP, ADD_RULE, FROM_TEMPLATE, GO_DOWN, GO_LEFT, GO_RIGHT, GO_UP, MOVE_DOWN, MOVE_UP, Open, RENAME_GROUP,
    TOGGLE_RULE,
};
use super::kinds::Kinds;
use super::{Place, edits};
use crate::Cx;
use crate::actions::global::{DELETE, DUPLICATE};
use crate::theme::{colors, icons};
use crate::widgets::{button, counted, enabled, icon_button, named};

const ROW: f32 = 34.0;

#[derive(Default)]
pub(super) struct List {
    /// The names of the groups whose rules show.
    unfolded: BTreeSet<Id>,
    /// The selection that was last brought into view.
    followed: Option<Place>,
    /// The group that is being renamed, and what has been typed.
    renaming: Option<(usize, String)>,
}

/// A button at a given place within a row.
fn button_at(ui: &mut Ui, centre: egui::Pos2, icon: &str, name: &str) -> Response {
    icon_button(
        &mut ui.new_child(UiBuilder::new().id_salt(name).max_rect(Rect::from_center_size(centre, Vec2::splat(22.0)))),
        icon,
        name,
    )
}

/// What sets a rule apart, in few letters.
fn traits(rule: &Rule) -> String {
    let chance = (rule.chance < 1.0).then(|| format!("{:.0}%", rule.chance * 100.0));
    let flags = [
        (rule.flip_x, icons::FLIP_HORIZONTAL),
        (rule.flip_y, icons::FLIP_VERTICAL),
        (rule.stack, icons::STACK_SIMPLE),
        (rule.every.is_some(), icons::DOTS_NINE),
        (rule.noise.is_some(), icons::CLOUD),
    ];
    chance
        .into_iter()
        .chain(flags.into_iter().filter(|(on, _)| *on).map(|(_, icon)| icon.to_owned()))
        .collect::<Vec<_>>()
        .join(" ")
}

fn paint_rule(ui: &Ui, cx: &Cx, open: Open, kinds: &Kinds, rule: &Rule, rect: Rect) {
    let (colors, radius) = (colors(ui), rule.pattern.radius());
    let (side, centre) = (27.0 / (2 * radius + 1).max(3) as f32, rect.left_center() + vec2(36.0, 0.0));
    for at in rule.pattern.rect().cells() {
        let cell =
            Rect::from_center_size(centre + vec2(at.x as f32, at.y as f32) * side, Vec2::splat(side - side / 9.0));
        kinds.paint(ui.painter(), colors, cell, rule.pattern.get(at));
    }
    let font = FontId::proportional(12.0);
    ui.painter().text(centre + vec2(23.0, 0.0), Align2::CENTER_CENTER, icons::CARET_RIGHT, font.clone(), colors.weak);
    let traits = ui.painter().text(
        rect.right_center() - vec2(34.0, 0.0),
        Align2::RIGHT_CENTER,
        traits(rule),
        font.clone(),
        colors.weak,
    );
    let left = centre.x + 32.0;
    let room = ((traits.left() - 4.0 - left) / 26.0).max(1.0) as usize;
    let mut variants: Vec<&[_]> = rule.variants().collect();
    variants.dedup();
    if variants.is_empty() && room > 1 {
        ui.painter().text(pos2(left, centre.y), Align2::LEFT_CENTER, "no tile", font, colors.warning);
    }
    for (index, variant) in variants.into_iter().take(room).enumerate() {
        let slot = Rect::from_min_size(pos2(left + index as f32 * 26.0, centre.y - 12.0), Vec2::splat(24.0));
        ui.painter().rect_filled(slot, 0.0, colors.hover);
        super::variants::paint(ui, cx, open, variant, slot);
    }
}

impl List {
    fn rows(&self, tileset: &Tileset) -> Vec<Place> {
        let rows = tileset.groups.iter().enumerate().flat_map(|(index, group)| {
            let rules = if self.unfolded.contains(&group.name) { group.rules.len() } else { 0 };
            std::iter::once(Place::group(index)).chain((0..rules).map(move |rule| Place::rule(index, rule)))
        });
        rows.collect()
    }

    fn take_actions(&mut self, cx: &mut Cx, open: Open, selected: Option<Place>) {
        let rows = self.rows(open.tileset);
        let index = rows.iter().position(|row| Some(*row) == selected);
        for (action, by) in [(&GO_UP, -1), (&GO_DOWN, 1)] {
            if cx.take(open.doc, action) {
                rows.get(index.map_or(0, |index| index.saturating_add_signed(by)))
                    .into_iter()
                    .for_each(|row| row.select(cx, open));
            }
        }
        let Some((place, group)) = selected.and_then(|place| Some((place, open.tileset.groups.get(place.group)?)))
        else {
            return;
        };
        if cx.take(open.doc, &GO_LEFT) {
            self.unfolded.remove(&group.name);
            Place::group(place.group).select(cx, open);
        } else if cx.take(open.doc, &GO_RIGHT) {
            self.unfolded.insert(group.name.clone());
        } else if cx.take(open.doc, &RENAME_GROUP) {
            self.renaming = Some((place.group, group.name.to_string()));
        }
    }

    fn name_field(&mut self, ui: &mut Ui, cx: &mut Cx, open: Open, group: &RuleGroup, rect: Rect) {
        let Some((index, text)) = &mut self.renaming else { return };
        let mut ui = ui.new_child(UiBuilder::new().max_rect(rect));
        let mut output =
            TextEdit::singleline(text).id(egui::Id::new("group name")).desired_width(rect.width()).show(&mut ui);
        let field = output.response.response;
        field.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, "Name of the group"));
        if field.lost_focus() || ui.input(|input| input.key_pressed(Key::Escape)) {
            if !ui.input(|input| input.key_pressed(Key::Escape)) && text.trim() != group.name {
                let (id, main, index, new) =
                    (open.doc.id.clone(), cx.art.main_tileset().clone(), *index, text.trim().to_owned());
                if self.unfolded.contains(&group.name) {
                    self.unfolded.insert(new.as_str().into());
                }
                cx.edit("Rename a group", move |project| project.rename_rule_group(&id, index, &new, &main));
            }
            self.renaming = None;
        } else if !field.has_focus() {
            field.request_focus();
            output.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&output.galley)));
            output.state.store(ui.ctx(), field.id);
        }
    }

    fn group_row(&mut self, ui: &mut Ui, cx: &mut Cx, open: Open, place: Place, row: &Response) {
        let (Some(group), colors, rect) = (open.tileset.groups.get(place.group), colors(ui), row.rect) else { return };
        let (title, is_unfolded) = (place.title(open.tileset), self.unfolded.contains(&group.name));
        let (caret, verb) = if is_unfolded { (icons::CARET_DOWN, "Fold") } else { (icons::CARET_RIGHT, "Unfold") };
        if button_at(ui, rect.left_center() + vec2(12.0, 0.0), caret, &format!("{verb} {title}")).clicked()
            && !self.unfolded.remove(&group.name)
        {
            self.unfolded.insert(group.name.clone());
        }
        if row.double_clicked() {
            self.renaming = Some((place.group, group.name.to_string()));
        } else if row.clicked() {
            self.unfolded.insert(group.name.clone());
        }
        let room = Rect::from_min_max(rect.min + vec2(26.0, 6.0), rect.max - vec2(34.0, 6.0));
        if self.renaming.as_ref().is_some_and(|(index, _)| *index == place.group) {
            return self.name_field(ui, cx, open, group, room);
        }
        let notes = [&*counted(group.rules.len(), "rule"), &group.set, if group.optional { "optional" } else { "" }]
            .map(str::to_owned);
        let parts: Vec<_> =
            std::iter::once((&*title, colors.text)).chain(notes.iter().map(|note| (&**note, colors.weak))).collect();
        let mut text = crate::widgets::colored(ui, &parts);
        text.wrap = egui::text::TextWrapping::truncate_at_width(room.width());
        let galley = ui.painter().layout_job(text);
        ui.painter().galley(room.left_center() - vec2(0.0, galley.size().y / 2.0), galley, colors.text);
    }

    fn row(&mut self, ui: &mut Ui, cx: &mut Cx, open: Open, kinds: &Kinds, place: Place, is_selected: bool) {
        let (colors, title) = (colors(ui), place.title(open.tileset));
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
        let row = ui.interact(rect, egui::Id::new((open.doc, place.group, place.rule)), Sense::click_and_drag());
        let row = named(row, &if place.rule.is_some() { title.clone() } else { format!("Group {title}") });
        match (is_selected, row.hovered() || row.has_focus(), place.rule) {
            (true, ..) => _ = ui.painter().rect_filled(rect.shrink(1.0), 4.0, colors.selected),
            (_, true, _) => _ = ui.painter().rect_filled(rect.shrink(1.0), 4.0, colors.hover),
            (.., None) => {
                _ = ui.painter().rect_filled(rect.shrink(1.0), 4.0, colors.panel.lerp_to_gamma(colors.raised, 0.6))
            }
            _ => {}
        }
        let is_off = edits::is_disabled(open.tileset, place);
        match place.rule_in(open.tileset) {
            Some(rule) => paint_rule(ui, cx, open, kinds, rule, rect),
            None => self.group_row(ui, cx, open, place, &row),
        }
        if is_off || edits::is_disabled(open.tileset, Place::group(place.group)) {
            ui.painter().rect_filled(rect, 0.0, colors.panel.gamma_multiply(0.6));
        }
        let (eye, verb) = if is_off { (icons::EYE_SLASH, "Enable") } else { (icons::EYE, "Disable") };
        if button_at(ui, rect.right_center() - vec2(20.0, 0.0), eye, &format!("{verb} {title}")).clicked() {
            edits::toggle(cx, open, place);
        }
        if row.clicked() || row.secondary_clicked() {
            place.select(cx, open);
        }
        row.context_menu(|ui| {
            for action in [&ADD_RULE, &RENAME_GROUP, &DUPLICATE, &TOGGLE_RULE, &MOVE_UP, &MOVE_DOWN, &DELETE] {
                if button(ui, action.icon, action.title).clicked() {
                    cx.run(action);
                }
            }
        });
        row.dnd_set_drag_payload((open.doc.clone(), place));
        let from = row.dnd_hover_payload::<(DocId, Place)>().filter(|from| from.0 == *open.doc);
        if let Some(from) = from.map(|from| from.1).filter(|from| *from != place) {
            let is_below = match from.rule {
                Some(_) => place.rule.is_none() || (from.group == place.group && from.rule < place.rule),
                None => from.group < place.group,
            };
            ui.painter().hline(
                rect.x_range(),
                if is_below { rect.bottom() } else { rect.top() },
                Stroke::new(2.0, colors.accent),
            );
            row.dnd_release_payload::<(DocId, Place)>()
                .into_iter()
                .for_each(|_| edits::relocate(cx, open, from, place));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, open: Open, kinds: &Kinds, selected: Option<Place>) {
        self.take_actions(cx, open, selected);
        egui::Frame::new().inner_margin(6).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for (action, text) in [(&ADD_RULE, "Rule"), (&FROM_TEMPLATE, "Template…")] {
                    let pressed = named(button(ui, action.icon, text), action.title);
                    if pressed.on_hover_text(format!("{}  {}", action.title, action.shortcut(ui.ctx()))).clicked() {
                        cx.run(action);
                    }
                }
                ADD_GROUP.button(ui, cx, false);
            });
            enabled(ui, selected.is_some(), |ui| {
                ui.horizontal_wrapped(|ui| {
                    [&MOVE_UP, &MOVE_DOWN, &RENAME_GROUP, &DUPLICATE, &DELETE]
                        .map(|action| action.button(ui, cx, false))
                });
            });
            ui.label(egui::RichText::new("Tried from the top down").small().weak());
        });
        let newly = selected.filter(|_| std::mem::replace(&mut self.followed, selected) != selected);
        self.followed = selected;
        let group = newly.filter(|place| place.rule.is_some()).and_then(|place| open.tileset.groups.get(place.group));
        self.unfolded.extend(group.map(|group| group.name.clone()));
        let rows = self.rows(open.tileset);
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, rows.len(), |ui, shown| {
            if let Some(index) = rows.iter().position(|row| Some(*row) == newly) {
                let top = ui.cursor().min + vec2(0.0, (index as f32 - shown.start as f32) * ROW);
                ui.scroll_to_rect_animation(
                    Rect::from_min_size(top, vec2(1.0, ROW)),
                    None,
                    egui::style::ScrollAnimation::none(),
                );
            }
            rows[shown].iter().for_each(|place| self.row(ui, cx, open, kinds, *place, selected == Some(*place)));
        });
    }
}
