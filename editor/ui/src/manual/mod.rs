//! The manual, within the editor: its pages, their search, and the ways to the right one.

mod book;
mod page;
mod pictures;
mod reading;
mod setting;

use barrow_engine::jobs::Waker;
use barrow_engine::path::Step;
use barrow_project::{DocId, DocKind, Project};
pub use book::{Book, CONTENTS, Files, Place};
use egui::{Key, Popup, ScrollArea, Sense, TextEdit, Ui, UiBuilder, WidgetInfo, WidgetType};
use page::Kind;
use pictures::Pictures;
use reading::Reading;

use crate::actions::{Action, Does, Group, Menu, actions, always, key, shift};
use crate::shell::Dialog;
use crate::theme::{colors, icons};
use crate::widgets::{empty, icon_button, named, scrolling, toolbar};
use crate::{Editor, Tab};

actions! {
    Help {
        HELP_HERE: "Help for this panel", QUESTION, [shift(Key::F1)], Does::Editor(always, |editor| editor.read(&page_in_front(editor)));
        MANUAL: "Manual", BOOK_OPEN, [], Does::Editor(always, |editor| editor.read(CONTENTS));
        TUTORIAL: "Tutorial", GRADUATION_CAP, [], Does::Editor(always, |editor| editor.read("tutorial.md"));
        SHORTCUTS: "Keyboard shortcuts", KEYBOARD, [key(Key::F1)], Does::Editor(always, |editor| editor.dialog = Some(Dialog::Shortcuts(Default::default())));
    }
    Help {
        ABOUT: "About Barrow", INFO, [], Does::Editor(always, |editor| editor.dialog = Some(Dialog::About));
    }
}

/// The link to the entry of a kind of pass, by its name in files.
pub fn pass_link(name: &str) -> String {
    format!("passes.md#{}", page::anchor(name))
}

/// The link to the entry of a finding.
pub fn finding_link(code: &str) -> String {
    format!("lints.md#{code}")
}

/// The link to the entry of the pass that a path leads to or into.
pub(crate) fn link_of_pass(project: &Project, doc: &DocId, path: &[Step]) -> Option<String> {
    let (DocKind::Pipeline, [_, Step::Index(index), ..]) = (doc.kind, path) else { return None };
    Some(pass_link(project.pipelines.get(&doc.id)?.passes.get(*index)?.pass.kind()?.name))
}

fn page_in_front(editor: &Editor) -> String {
    let Some(workspace) = editor.workspace() else { return "editor.md".to_owned() };
    let (tab, selection) = (workspace.dock.in_use(), workspace.selection());
    let path = selection.paths.first().filter(|_| *tab == Tab::Inspector);
    let of_pass = path.and_then(|path| link_of_pass(workspace.project(), &selection.doc, path));
    of_pass.unwrap_or_else(|| tab.page().to_owned())
}

/// The Manual panel.
pub struct Manual {
    book: Book,
    pictures: Pictures,
    /// The pages that were visited, and which of them is shown.
    visits: Vec<Reading>,
    now: usize,
    query: String,
    /// What the query found. While there is one, this is shown instead of the page.
    hits: Vec<book::Hit>,
    /// Whether it stands beside the start page, which has no dock.
    pub(crate) is_on_start_page: bool,
}

impl Manual {
    pub(crate) fn new(files: Files, waker: Waker) -> Self {
        let contents = Reading::at(Place { page: CONTENTS.to_owned(), block: 0 }, Vec::new());
        Self {
            book: Book::new(files),
            pictures: Pictures::new(waker),
            visits: vec![contents],
            now: 0,
            query: String::new(),
            hits: Vec::new(),
            is_on_start_page: false,
        }
    }

    /// Where the last link has led.
    pub fn place(&self) -> &Place {
        &self.visits[self.now].place
    }

    /// Its pages.
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// Follows a link. One to a heading that is not there leads to its page. Returns whether there is that page.
    pub(crate) fn follow(&mut self, link: &str) -> bool {
        let page = link.split('#').next().unwrap_or_default();
        let place = [link, page].into_iter().find_map(|link| self.book.resolve(&self.place().page, link));
        place.map(|place| self.visit(place, Vec::new())).is_some()
    }

    fn visit(&mut self, place: Place, words: Vec<String>) {
        self.visits.truncate(self.now + usize::from(place != *self.place()));
        self.visits.push(Reading::at(place, words));
        self.now = self.visits.len() - 1;
        self.query.clear();
    }

    fn words(&self) -> Vec<String> {
        self.query.split_whitespace().map(str::to_lowercase).collect()
    }

    /// The headings of the page, as a menu.
    fn headings(&mut self, ui: &mut Ui) {
        let (page, mut chosen) = (self.place().page.clone(), None);
        ScrollArea::vertical().max_height(ui.ctx().content_rect().height() * 0.7).show(ui, |ui| {
            for (index, block) in self.book.page(&page).iter().flat_map(|page| &page.blocks).enumerate() {
                let Kind::Heading(level, _) = block.kind else { continue };
                let row = ui.button(format!("{}{}", "    ".repeat(level.saturating_sub(2)), block.text()));
                chosen = chosen.or(named(row, &format!("Go to {}", block.text())).clicked().then_some(index));
            }
        });
        chosen.into_iter().for_each(|block| self.visit(Place { page: page.clone(), block }, Vec::new()));
    }

    fn tools(&mut self, ui: &mut Ui) {
        let button = |ui: &mut Ui, can, icon, name| ui.add_enabled_ui(can, |ui| icon_button(ui, icon, name)).inner;
        let is_searching = !self.query.is_empty();
        if button(ui, self.now > 0 || is_searching, icons::ARROW_LEFT, "Back in the manual").clicked() {
            self.now -= usize::from(!is_searching);
            self.query.clear();
        }
        if button(ui, self.now + 1 < self.visits.len(), icons::ARROW_RIGHT, "Forward in the manual").clicked() {
            self.now += 1;
            self.query.clear();
        }
        if button(ui, true, icons::HOUSE, "Contents of the manual").clicked() {
            self.follow(CONTENTS);
        }
        Popup::menu(&button(ui, !is_searching, icons::LIST_BULLETS, "Headings of this page"))
            .show(|ui| self.headings(ui));
        if self.is_on_start_page && button(ui, true, icons::X, "Close the manual").clicked() {
            self.is_on_start_page = false;
        }
        let hint = format!("{}  Search the manual", icons::MAGNIFYING_GLASS);
        let width = (ui.available_size_before_wrap().x - 10.0).max(40.0);
        let field = ui.add(TextEdit::singleline(&mut self.query).hint_text(hint).desired_width(width));
        field.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, "Search the manual"));
        if field.changed() {
            self.hits = self.book.search(&self.words());
        }
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if let Some(best) = self.hits.first().filter(|_| is_entered && !self.words().is_empty()) {
            self.visit(best.place.clone(), self.words());
        }
    }

    fn results(&mut self, ui: &mut Ui) {
        if self.hits.is_empty() {
            return empty(ui, icons::MAGNIFYING_GLASS, "No section has all these words. Try fewer, or others.");
        }
        let (words, colors) = (self.words(), colors(ui));
        let row = |ui: &mut Ui, hit: &book::Hit| {
            let row = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
                let is_lit = ui.response().hovered() || ui.response().has_focus();
                let frame = egui::Frame::new().fill(if is_lit { colors.raised } else { colors.panel });
                frame.corner_radius(5).inner_margin(7).show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    for (text, face) in [(&hit.title, (15.0, colors.condition)), (&hit.excerpt, (13.5, colors.weak))] {
                        ui.label(setting::galley(ui, &setting::plain(text), face, ui.available_width(), &words));
                    }
                });
            });
            named(row.response, &hit.title).on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
        };
        let chosen =
            scrolling(ui, |ui| self.hits.iter().filter(|hit| row(ui, hit)).last().map(|hit| hit.place.clone()));
        chosen.into_iter().for_each(|place| self.visit(place, words.clone()));
    }

    pub(crate) fn show(&mut self, ui: &mut Ui) {
        toolbar(ui, |ui| self.tools(ui));
        if !self.words().is_empty() {
            return self.results(ui);
        }
        let clicked = self.visits[self.now].show(ui, &self.book, &mut self.pictures);
        if let Some(elsewhere) = clicked.filter(|link| !self.follow(link)) {
            ui.ctx().copy_text(elsewhere);
        }
    }
}
