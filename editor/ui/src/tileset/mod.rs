//! The tileset editor: importing pictures, the sheet with what is known of each tile, and the auto-tiling rules.

mod animation;
mod board;
mod details;
mod import;
mod importer;
mod rules;
mod sheet;
mod tiles;
mod usage;

use std::collections::BTreeMap;

use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_engine::shared::Shared;
use barrow_project::{DocId, DocKind};
use barrow_tiles::{TileId, Tileset};
use egui::{Button, Key, Rect, Ui};
pub(crate) use import::choose_files;
pub(crate) use importer::{dropped, poll};

use crate::Cx;
use crate::actions::global;
use crate::actions::{Action, Does, Group, Menu, actions, alt, key, shift};
use crate::canvas::View;
use crate::theme::icons;
use crate::widgets::{named, toolbar};

const HERE: Does = Does::Panel(&[DocKind::Tileset]);

actions! {
    Document {
        SHOW_TILES: "Edit the tiles", SQUARES_FOUR, [key(Key::Num1)], HERE;
        SHOW_RULES: "Edit the auto-tiling rules", MAGIC_WAND, [key(Key::Num2)], HERE;
        IMPORT: "Import a picture…", IMAGE, [key(Key::I)], HERE;
        USE_FOR_LEVELS: "Use for a level…", MAP_TRIFOLD, [key(Key::U)], HERE;
    }
    Document {
        NAME_SPRITE: "Name as a sprite…", TAG, [key(Key::N)], HERE;
        ANIMATE: "Animate the selected tiles", FILM_STRIP, [], HERE;
        PLAY_ANIMATION: "Play or stop the animation", PLAY, [key(Key::P)], HERE;
    }
    Document {
        ADD_RULE: "Add a rule", PLUS, [key(Key::A)], HERE;
        ADD_GROUP: "Add a group of rules", FOLDER_PLUS, [shift(Key::A)], HERE;
        FROM_TEMPLATE: "Rules from a template…", MAGIC_WAND, [key(Key::T)], HERE;
        RENAME_GROUP: "Rename the group", PENCIL_SIMPLE, [key(Key::R)], HERE;
        TOGGLE_RULE: "Enable or disable the rule", EYE_SLASH, [key(Key::M)], HERE;
        MOVE_UP: "Move the rule up", ARROW_UP, [alt(Key::ArrowUp)], HERE;
        MOVE_DOWN: "Move the rule down", ARROW_DOWN, [alt(Key::ArrowDown)], HERE;
    }
    Document {
        GO_UP: "Select the tile or rule above", CARET_UP, [key(Key::ArrowUp)], HERE;
        GO_DOWN: "Select the tile or rule below", CARET_DOWN, [key(Key::ArrowDown)], HERE;
        GO_LEFT: "Select to the left, or fold the group", CARET_LEFT, [key(Key::ArrowLeft)], HERE;
        GO_RIGHT: "Select to the right, or unfold the group", CARET_RIGHT, [key(Key::ArrowRight)], HERE;
    }
}

/// Which half of a tileset is being edited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Page {
    /// The sheet, and what is known of each tile.
    #[default]
    Tiles,
    /// The auto-tiling rules.
    Rules,
}

/// One tileset's view.
#[derive(Default)]
pub struct Editor {
    /// The page that shows.
    pub page: Page,
    tiles: tiles::Tiles,
    rules: rules::Rules,
}

impl Editor {
    /// The selected tiles, in the order in which they were picked.
    pub fn selected(&self) -> &[TileId] {
        &self.tiles.selected
    }

    /// How the sheet's pixels lie on screen.
    pub fn sheet_view(&self) -> Option<View> {
        if self.page == Page::Tiles { &self.tiles.sheet } else { &self.rules.sheet }.camera.view()
    }

    /// How the pixels of the previewed level lie on screen.
    pub fn preview_view(&self) -> Option<View> {
        self.rules.preview.camera.view()
    }

    /// The cells of the previewed level that are lit, because the selected rule or group applies in them.
    pub fn lit_cells(&self) -> &[Cell] {
        self.rules.preview.lit()
    }
}

/// The views of all tilesets.
#[derive(Default)]
pub struct State {
    /// Each by its tileset's id.
    pub editors: BTreeMap<Id, Editor>,
    importer: importer::Importer,
}

/// The tileset that is being shown.
#[derive(Clone, Copy)]
struct Open<'a> {
    doc: &'a DocId,
    tileset: &'a Shared<Tileset>,
}

impl Open<'_> {
    fn edit(self, cx: &mut Cx, label: impl Into<String>, change: impl FnOnce(&mut Tileset) + 'static) {
        let id = self.doc.id.clone();
        cx.edit(label, move |project| {
            project.tilesets.get_mut(&id).map(|tileset| change(tileset)).ok_or_else(crate::cx::gone)
        });
    }

    /// Paints one of its tiles, or the placeholder, as large as fits.
    fn paint_tile(self, ui: &Ui, cx: &Cx, tile: TileId, rect: Rect) {
        let paint = cx.art.still_tile(&self.doc.id, tile).unwrap_or_else(|| cx.art.placeholder());
        cx.textures.paint_in(ui, cx.art, paint, rect);
    }

    fn is_blank(self) -> bool {
        self.tileset.images().next().is_none()
    }
}

/// Turns to the page that an action or a link from elsewhere needs.
fn turn_page(cx: &mut Cx, open: Open, editor: &mut Editor) {
    let asked = |cx: &Cx, actions: &[&'static Action]| actions.iter().any(|action| cx.is_asked(open.doc, action));
    if cx.take(open.doc, &SHOW_RULES) || asked(cx, &[&ADD_RULE, &ADD_GROUP, &FROM_TEMPLATE]) {
        editor.page = Page::Rules;
    } else if cx.take(open.doc, &SHOW_TILES) {
        editor.page = Page::Tiles;
        cx.select(open.doc, Vec::new());
    }
    if let Some(path) = cx.take_reveal(open.doc) {
        let place = rules::Place::of(&path, open.tileset);
        editor.page = if place.is_some() { Page::Rules } else { Page::Tiles };
        cx.select(open.doc, Vec::from_iter(place.map(rules::Place::path)));
    }
}

fn page_buttons(ui: &mut Ui, cx: &mut Cx, page: Page) {
    for (action, title, own) in [(&SHOW_TILES, "Tiles", Page::Tiles), (&SHOW_RULES, "Rules", Page::Rules)] {
        let button = named(ui.add(Button::selectable(page == own, format!("{}  {title}", action.icon))), action.title);
        if button.on_hover_text(format!("{}  {}", action.title, action.shortcut(ui.ctx()))).clicked() {
            cx.run(action);
        }
    }
    ui.separator();
}

pub(crate) fn show(ui: &mut Ui, cx: &mut Cx, doc: &DocId, state: &mut State) {
    let project = cx.project;
    let Some(tileset) = project.tilesets.get(&doc.id) else { return };
    let (open, importer) = (Open { doc, tileset }, &mut state.importer);
    state.editors.retain(|id, _| project.tilesets.contains_key(id));
    let editor = state.editors.entry(doc.id.clone()).or_default();
    turn_page(cx, open, editor);
    if open.is_blank() {
        return import::first_steps(ui, cx, open, importer);
    }
    if cx.take(doc, &global::ZOOM_TO_FIT) {
        for camera in [&mut editor.tiles.sheet.camera, &mut editor.rules.sheet.camera, &mut editor.rules.preview.camera]
        {
            camera.fit();
        }
    }
    toolbar(ui, |ui| {
        page_buttons(ui, cx, editor.page);
        if editor.page == Page::Tiles && tileset.image.is_some() {
            tiles::cutting(ui, cx, open);
        }
        import::menu(ui, cx, open, importer);
        usage::menu(ui, cx, open);
        global::ZOOM_TO_FIT.button(ui, cx, false);
    });
    import::relinking(ui, cx, open, importer);
    match editor.page {
        Page::Tiles => tiles::show(ui, cx, open, &mut editor.tiles),
        Page::Rules => rules::show(ui, cx, open, &mut editor.rules),
    }
}
