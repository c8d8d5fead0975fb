//! The page of auto-tiling rules: their list, the selected rule's pattern and tiles, and a level as they draw it.

mod edits;
mod kinds;
mod list;
mod pattern;
mod preview;
mod template;
mod variants;

use barrow_engine::path;
use barrow_engine::path::{Path, Step};
use barrow_tiles::{Rule, Tileset};
use egui::{Panel, Ui};

use super::sheet::SheetView;
use super::{FROM_TEMPLATE, Open};
use crate::Cx;
use crate::theme::icons;
use crate::widgets::{Pane, empty, scrolling};

/// A group of rules, or a rule in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    group: usize,
    rule: Option<usize>,
}

impl Place {
    fn group(group: usize) -> Self {
        Self { group, rule: None }
    }

    fn rule(group: usize, rule: usize) -> Self {
        Self { group, rule: Some(rule) }
    }

    /// The group or the rule that a path leads to or into, if it is there.
    pub fn of(path: &[Step], tileset: &Tileset) -> Option<Self> {
        let [Step::Name(list), Step::Index(group), rest @ ..] = path else { return None };
        let rules = &tileset.groups.get(*group).filter(|_| list == "groups")?.rules;
        let rule = if let [_, Step::Index(rule), ..] = rest { Some(*rule) } else { None };
        Some(Self { group: *group, rule: rule.filter(|rule| *rule < rules.len()) })
    }

    pub fn path(self) -> Path {
        self.rule.map_or(path!["groups", self.group], |rule| path!["groups", self.group, "rules", rule])
    }

    fn rule_in(self, tileset: &Tileset) -> Option<&Rule> {
        tileset.groups.get(self.group)?.rules.get(self.rule?)
    }

    /// What the designer calls it: "walls", or "Rule 3 of walls".
    fn title(self, tileset: &Tileset) -> String {
        let name = tileset.groups.get(self.group).map(|group| group.name.as_str()).filter(|name| !name.is_empty());
        let name = name.unwrap_or("unnamed");
        self.rule.map_or_else(|| name.to_owned(), |rule| format!("Rule {} of {name}", rule + 1))
    }

    fn select(self, cx: &mut Cx, open: Open) {
        cx.select(open.doc, vec![self.path()]);
    }

    fn edit_rule(self, cx: &mut Cx, open: Open, label: &str, change: impl FnOnce(&mut Rule) + 'static) {
        open.edit(cx, label, move |tileset| {
            tileset
                .groups
                .get_mut(self.group)
                .zip(self.rule)
                .and_then(|(group, rule)| group.rules.get_mut(rule))
                .map(change);
        });
    }
}

#[derive(Default)]
pub(super) struct Rules {
    pub sheet: SheetView,
    pub preview: preview::Preview,
    list: list::List,
    brush: pattern::Brush,
    /// A drag on the sheet makes one stamp, not a variant of each tile.
    stamps: bool,
    /// The template that is being placed on the sheet.
    draft: Option<template::Draft>,
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, open: Open, page: &mut Rules) {
    let selected = cx.selected(open.doc).first().and_then(|path| Place::of(path, open.tileset));
    let subject = page.preview.subject(cx, open, selected.filter(|_| page.draft.is_none()));
    let kinds = kinds::Kinds::new(cx.project, &subject.layer, open.tileset);
    page.brush.symbol = page.brush.symbol.filter(|symbol| kinds.has(*symbol));
    let symbol = page.brush.symbol.unwrap_or_else(|| kinds.first());
    if cx.take(open.doc, &FROM_TEMPLATE) {
        page.draft = Some(template::Draft::new(symbol));
    }
    edits::take_actions(cx, open, selected, symbol);

    Pane::new(ui, Panel::left, "the list of rules", 224.0, 180.0..=400.0).bare(ui).show(ui, |ui| {
        page.list.show(ui, cx, open, &kinds, selected);
    });
    let rule = selected.and_then(|place| Some((place, place.rule_in(open.tileset)?)));
    let height = ui.available_height();
    Pane::new(ui, Panel::top, "the rule", height * 0.6, 60.0..=height - 60.0).bare(ui).show(ui, |ui| {
        Pane::new(ui, Panel::left, "the pattern", 290.0, 200.0..=460.0).bare(ui).show(ui, |ui| {
            match (&mut page.draft, rule) {
                (Some(draft), _) => {
                    if draft.controls(ui, cx, open, &kinds, selected) {
                        page.draft = None;
                    }
                }
                (None, Some((place, rule))) => scrolling(ui, |ui| page.brush.show(ui, cx, open, &kinds, place, rule)),
                (None, None) if open.tileset.groups.is_empty() => {
                    let hint = "Rules choose tiles from the terrain around each cell. Start from a template if the sheet \
                                has a block of 16 or 47 tiles, or add a rule of your own.";
                    empty(ui, icons::MAGIC_WAND, hint);
                }
                (None, None) => {
                    empty(ui, icons::CURSOR_CLICK, "Select a rule in the list, or click a cell below to find the rule that drew it.");
                }
            }
        });
        match (&mut page.draft, rule) {
            (Some(draft), _) => draft.place(ui, cx, open, &mut page.sheet),
            (None, Some((place, rule))) => variants::show(ui, cx, open, (place, rule), &mut page.sheet, &mut page.stamps),
            (None, None) => variants::of_group(ui, cx, open, selected, &mut page.sheet),
        }
    });
    let art = page.draft.as_mut().map(|draft| draft.art(cx.art, open, selected));
    ui.push_id("preview", |ui| page.preview.show(ui, cx, open, &kinds, subject, art));
}
