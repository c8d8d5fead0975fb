//! The world view: every level as a thumbnail, grouped by dungeon, with the stairs between them.

mod arrows;
mod card;
mod export;
mod layout;
mod thumbnails;

use std::sync::Arc;

use barrow_engine::Id;
use barrow_engine::jobs::Job;
use barrow_project::DocKind;
use egui::{Align2, FontId, Key, PointerButton, Rect, RichText, StrokeKind, Ui, vec2};
use layout::World;

use crate::actions::global::{self};
use crate::actions::{Action, Does, Group, Menu, actions, ctrl_shift, key};
use crate::canvas::{Camera, View};
use crate::cx::Ask;
use crate::derived::Checked;
use crate::shell::Dialog;
use crate::theme::{colors, icons};
use crate::widgets::{action_popup, button, counted, empty, fuzzy, list_row, search_list, toolbar};
use crate::{Cx, Editor, Tab};

pub(crate) fn is_in_front(editor: &Editor) -> bool {
    editor.workspace().is_some_and(|workspace| workspace.dock.is_current(&Tab::World))
}

/// The level in front, or the one that is selected in the world.
fn level_meant(editor: &Editor) -> Option<Id> {
    let workspace = editor.workspace()?;
    let doc = if is_in_front(editor) { &workspace.selection().doc } else { workspace.front()? };
    (doc.kind == DocKind::Level).then(|| doc.id.clone())
}

fn has_level(editor: &Editor) -> bool {
    level_meant(editor).is_some()
}

fn with_state(editor: &mut Editor, deed: impl FnOnce(&mut Cx, &mut State)) {
    if let Some(workspace) = &mut editor.workspace {
        workspace.with_cx(&editor.host, |cx, views| deed(cx, &mut views.world));
    }
}

fn on_level(editor: &mut Editor, deed: fn(&mut Cx, &mut State, Id)) {
    level_meant(editor).into_iter().for_each(|level| with_state(editor, |cx, state| deed(cx, state, level)));
}

actions! {
    File {
        EXPORT_PICTURE: "Export the level as a picture", IMAGE, [ctrl_shift(Key::E)], Does::Editor(has_level, |editor| on_level(editor, export::start));
    }
    Edit {
        MAKE_START: "Start the game on the level", FLAG, [], Does::Editor(has_level, |editor| on_level(editor, |cx, _, level| cx.ask(make_start(level))));
        DELETE_LEVEL: "Delete the selected level…", TRASH, [key(Key::Delete), key(Key::Backspace)], Does::World(has_level, |editor| on_level(editor, |cx, _, level| cx.ask(Dialog::delete_document(cx.project, DocKind::Level.id(level)))));
    }
    View {
        OPEN_LEVEL: "Open the selected level", ARROW_SQUARE_OUT, [key(Key::O)], Does::World(has_level, |editor| on_level(editor, |cx, _, level| cx.open(Tab::Document(DocKind::Level.id(level)))));
        FIND_LEVEL: "Find a level in the world…", MAGNIFYING_GLASS, [key(Key::F)], Does::World(|_| true, |editor| with_state(editor, |_, state| state.finding = true));
        FIT_WORLD: "Show the whole world", CORNERS_OUT, [key(Key::Home)], Does::World(|_| true, |editor| with_state(editor, |_, state| state.camera.fit()));
    }
}

/// What the world view remembers.
#[derive(Default)]
pub struct State {
    camera: Camera,
    laying_out: Option<Job<Checked, Arc<World>>>,
    thumbnails: thumbnails::Thumbnails,
    exports: export::Exports,
    /// The search for a level is to open.
    finding: bool,
    /// The level that it found, which gets the keyboard once it shows.
    found: Option<Id>,
}

impl State {
    fn world(&self) -> Option<&Arc<World>> {
        self.laying_out.as_ref()?.last()?.1.as_ref().ok()
    }

    /// How many thumbnails have been drawn so far.
    pub fn thumbnails_made(&self) -> usize {
        self.thumbnails.made
    }

    /// For each flight of stairs of a level: where it stands on screen, and where it leads unless it is broken.
    pub fn stairs_from(&self, level: &str) -> Vec<(egui::Pos2, Option<egui::Pos2>)> {
        let Some((world, view)) = self.world().zip(self.camera.view()) else { return Vec::new() };
        let own = world.stairs.iter().filter(|stairs| world.cards[stairs.from.card].id == level);
        let spot = |end: &layout::End| view.transform * self.thumbnails.spot(&world.cards[end.card], end.at);
        own.map(|stairs| (spot(&stairs.from), stairs.to.as_ref().ok().map(spot))).collect()
    }

    /// The layout of the last check, or the one before while that is being made.
    fn follow(&mut self, cx: &mut Cx) -> Option<Arc<World>> {
        let (job, compiled) =
            (self.laying_out.get_or_insert_with(|| Job::new(cx.host.waker.clone())), cx.compiled.clone());
        job.poll();
        job.ask(Checked(compiled.clone()), move |_| Arc::new(World::of(&compiled)));
        if job.progress().is_some() {
            cx.report_busy();
        }
        self.world().cloned()
    }
}

/// The edit that begins the game on a level.
pub(crate) fn make_start(level: Id) -> Ask {
    let label = format!("Start on {level}");
    let begin = move |project: &mut barrow_project::Project| {
        project.manifest.start = level;
        Ok(())
    };
    Ask::Edit(label, Box::new(begin))
}

/// Collects finished exports. It is called on every frame, whichever tabs show.
pub(crate) fn poll(cx: &mut Cx, state: &mut State) {
    state.exports.poll(cx);
}

fn tools(ui: &mut Ui, cx: &mut Cx, world: &World, state: &mut State) {
    let colors = colors(ui);
    if button(ui, icons::PLUS, global::NEW_LEVEL.title).clicked() {
        cx.run(&global::NEW_LEVEL);
    }
    let opener = FIND_LEVEL.explained_as(button(ui, FIND_LEVEL.icon, "Find a level…"), "Goes to a level by its name");
    let found = action_popup(&opener, std::mem::take(&mut state.finding), |ui| {
        ui.set_width(280.0);
        let row = |ui: &mut Ui, card: &&layout::Card, lit| {
            list_row(
                ui,
                lit,
                &format!("Go to {}", card.id),
                &[(&card.id, colors.text), (&card.level.name, colors.weak)],
            )
        };
        let matches = |query: &str| fuzzy(query, &world.cards, |card| format!("{} {}", card.id, card.level.name));
        search_list(ui, "Name of the level", matches, row).inspect(|_| ui.close())
    });
    if let Some(card) = found.flatten() {
        state.camera.look_at(card.rect.center(), Some(1.0));
        cx.select(&DocKind::Level.id(card.id.clone()), Vec::new());
        state.found = Some(card.id.clone());
    }
    FIT_WORLD.button(ui, cx, false);
    ui.separator();
    let broken: Vec<_> = world.stairs.iter().filter(|stairs| stairs.to.is_err()).collect();
    ui.weak(format!("{}, {} of stairs", counted(world.cards.len(), "level"), counted(world.stairs.len(), "flight")));
    if let Some(first) = broken.first() {
        let text = format!("{} broken", broken.len());
        let link = ui.button(RichText::new(format!("{}  {text}", icons::X_CIRCLE)).color(colors.error));
        if crate::widgets::named(link, &text).on_hover_text("Goes to the first").clicked() {
            state.camera.look_at(world.cards[first.from.card].rect.center(), Some(1.0));
        }
    }
}

fn dungeons(ui: &Ui, world: &World, view: &View) {
    let (colors, painter) = (colors(ui), ui.painter_at(view.rect));
    for dungeon in world.dungeons.iter().filter(|dungeon| dungeon.rect.intersects(view.visible())) {
        let rect = view.transform * dungeon.rect;
        painter.rect(rect, 8.0 * view.zoom().min(1.0), colors.panel, (1.0, colors.line), StrokeKind::Inside);
        let (icon, name) = dungeon.name.as_ref().map_or((icons::HOUSE, "Town"), |name| (icons::CASTLE_TURRET, name));
        let head = layout::DUNGEON_HEAD * view.zoom();
        if head >= 11.0 {
            let at = rect.min + vec2((layout::DUNGEON_MARGIN * view.zoom()).min(40.0), head / 2.0);
            let font = FontId::proportional(if head >= 24.0 { 16.0 } else { 11.0 });
            painter.with_clip_rect(Rect::intersect(rect, view.rect)).text(
                at,
                Align2::LEFT_CENTER,
                format!("{icon}  {name}"),
                font,
                colors.weak,
            );
        }
    }
}

pub(crate) fn show(ui: &mut Ui, cx: &mut Cx, state: &mut State) {
    let Some(world) = state.follow(cx) else { return };
    toolbar(ui, |ui| tools(ui, cx, &world, state));
    if world.cards.is_empty() {
        return empty(ui, icons::GLOBE_HEMISPHERE_WEST, "There is no level yet. Make one with the button above.");
    }
    let (response, view) = state.camera.show(ui, "World map", world.extent, 1.75);
    // Nothing here is dragged, so the left button pans too.
    if response.dragged_by(PointerButton::Primary) && !Camera::is_panning(ui, &response) {
        state.camera.look_at(view.to_world(view.rect.center() - response.drag_delta()), None);
        ui.ctx().request_repaint();
    }
    let mut canvas = ui.new_child(egui::UiBuilder::new().max_rect(view.rect));
    canvas.shrink_clip_rect(view.rect);
    dungeons(&canvas, &world, &view);
    let shown: Vec<_> = world.cards.iter().filter(|card| card.rect.intersects(view.visible())).collect();
    state.thumbnails.follow(ui.ctx(), cx, &shown, view.zoom() * ui.pixels_per_point());
    let hovered = shown.iter().filter(|card| card::show(&canvas, cx, &view, card, state)).last();
    let selected = Some(&cx.selection.doc).filter(|doc| doc.kind == DocKind::Level).map(|doc| &doc.id);
    arrows::show(&canvas, cx, &view, &world, &state.thumbnails, hovered.map(|card| &card.id).or(selected));
    for card in &shown {
        card::title(&canvas, cx, &view, card, hovered.is_some_and(|hovered| hovered.id == card.id));
    }
}
