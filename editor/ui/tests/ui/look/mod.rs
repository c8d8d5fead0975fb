//! Every panel on a small screen, empty and full: each control has a name and can be reached, and text can be read.

mod faults;

use std::collections::BTreeSet;

use barrow_engine::path;
use barrow_engine::path::Path;
use barrow_project::{DocId, DocKind};
use barrow_ui::Tab;
use barrow_ui::actions::{self, Does};
use barrow_ui::theme::{DARK, LIGHT};
use egui::{Color32, Key, PointerButton, vec2};

use crate::driver::Driver;

const PANELS: [Tab; 21] = [
    Tab::Project,
    Tab::Inspector,
    Tab::Layers,
    Tab::Palette,
    Tab::Problems,
    Tab::Uses,
    Tab::History,
    Tab::Events,
    Tab::Why,
    Tab::Referee,
    Tab::Timeline,
    Tab::State,
    Tab::Tests,
    Tab::Manual,
    Tab::World,
    Tab::Wiring,
    Tab::Proof,
    Tab::Flags,
    Tab::Compare,
    Tab::PlayTests,
    Tab::Play,
];

/// An editor at 1280 × 720, and the faults seen so far.
struct Tour {
    driver: Driver,
    faults: BTreeSet<String>,
}

impl Tour {
    fn of(template: &str) -> Self {
        let mut driver = Driver::on(template);
        driver.harness.set_size(vec2(1280.0, 720.0));
        driver.settle();
        Self { driver, faults: BTreeSet::new() }
    }

    /// Does not wait for jobs, since a panel must be whole meanwhile too.
    fn look(&mut self, place: &str) {
        (0..4).for_each(|_| self.driver.harness.step());
        assert_eq!(self.driver.editor().faults(), [""; 0]);
        for fault in faults::on_screen(&self.driver) {
            // At once, so that it is told even if the tour stops short.
            self.faults.insert(fault.clone()).then(|| println!("{place}: {fault}"));
        }
    }

    fn open(&mut self, tab: Tab) {
        self.driver.harness.state_mut().workspace_mut().unwrap().open(tab.clone());
        self.driver.settle();
        self.look(&format!("{tab:?}"));
    }

    fn panels(&mut self) {
        PANELS.into_iter().for_each(|tab| self.open(tab));
    }

    fn run(&mut self, title: &str) {
        let can = |action: &&actions::Action| action.title == title && action.is_enabled(self.driver.editor());
        let action = actions::all().find(can).unwrap_or_else(|| panic!("{title} cannot be done"));
        self.driver.harness.state_mut().run(action);
        self.look(title);
    }

    fn visit(&mut self, titles: &[&str]) {
        for title in titles {
            self.run(title);
            self.driver.settle();
            self.look(title);
        }
    }

    fn click(&mut self, names: &[&str]) {
        for name in names {
            self.driver.click(name);
            self.look(name);
        }
    }

    /// Opens and leaves every dialog and popup that can be had just now: the editor's own, or else the panel's.
    fn dialogs(&mut self, of_the_editor: bool) {
        let is_ours = |action: &&actions::Action| matches!(action.does, Does::Editor(..)) == of_the_editor;
        for action in actions::all().filter(is_ours).filter(|action| action.title.ends_with('…')) {
            if action.is_enabled(self.driver.editor()) {
                self.run(action.title);
                self.driver.key(Key::Escape);
            }
        }
    }

    fn document(&mut self, doc: DocId) {
        self.open(Tab::Document(doc));
        self.dialogs(false);
    }

    fn select(&mut self, doc: &DocId, paths: impl IntoIterator<Item = Path>) {
        for path in paths {
            self.driver.harness.state_mut().workspace_mut().unwrap().reveal(doc.clone(), path.clone());
            self.look(&format!("{doc} {path:?}"));
        }
    }

    fn context_menu(&mut self, name: &str) {
        self.driver.click_with(PointerButton::Secondary, self.driver.rect(name).center());
        self.look(&format!("the menu of {name}"));
        self.driver.key(Key::Escape);
    }

    fn first(&self, kind: DocKind) -> DocId {
        self.driver.project().documents().map(|(doc, _)| doc).find(|doc| doc.kind == kind).unwrap()
    }

    fn end(self) {
        assert_eq!(self.faults.len(), 0, "the faults are listed above");
    }
}

#[test]
fn a_new_projects_panels_documents_and_dialogs_have_every_control_named_and_in_reach() {
    let mut tour = Tour::of("starter");
    tour.dialogs(true);
    for dialog in ["Keyboard shortcuts", "About Barrow"] {
        tour.run(dialog);
        tour.driver.key(Key::Escape);
    }
    tour.panels();
    for kind in ["level", "pipeline", "trigger graph", "puzzle", "tileset", "animation graph", "clip set", "scenario"] {
        tour.run(&format!("New {kind}…"));
        tour.driver.enter("fresh");
        assert_eq!(tour.driver.workspace().front().map(|doc| doc.id.as_str()), Some("fresh"));
        tour.look(&format!("a new {kind}"));
        tour.dialogs(false);
    }
    tour.open(Tab::Problems);
    tour.open(Tab::History);
    tour.run("Import…");
    tour.driver.type_text(&crate::exchange::yard(&tour.driver).display().to_string());
    tour.look("an import's review");
    tour.driver.key(Key::Escape);
    tour.run("Close project");
    tour.driver.key(Key::Escape);
    tour.visit(&["Save", "Close project"]);
    tour.end();
}

#[test]
fn a_levels_panels_and_the_settings_have_every_control_named_and_in_reach() {
    let mut tour = Tour::of("keep");
    let doc = DocKind::Level.id("gatehouse");
    tour.document(doc.clone());
    tour.context_menu("Level canvas");
    let level = tour.driver.project().levels["gatehouse"].clone();
    tour.select(&doc, level.entities.keys().map(|id| path!["entities", id]));
    tour.select(&doc, level.areas.keys().map(|id| path!["areas", id]));
    tour.visit(&["Find uses", "Show the palette"]);
    tour.click(&["Tiles palette", "Entities palette", "Areas palette", "Terrain palette"]);
    for layer in ["Add a tile layer", "Add an image layer", "Add a shapes layer", "Add a group of layers"] {
        tour.visit(&[layer, "Layer settings"]);
    }
    tour.visit(&["Random brush"]);
    tour.document(DocKind::Level.id("crypt"));
    tour.open(Tab::World);
    tour.dialogs(false);
    tour.open(Tab::Document(DocId::manifest()));
    for page in ["flags", "items", "monsters", "animations", "quests", "entity_types", "terrain", "controls", "meant"] {
        tour.select(&DocId::manifest(), [path![page]]);
    }
    tour.end();
}

#[test]
fn every_other_editor_has_every_control_named_and_in_reach() {
    let mut tour = Tour::of("keep");
    let doc = tour.first(DocKind::Triggers);
    tour.document(doc.clone());
    tour.select(&doc, (0..tour.driver.project().triggers[&doc.id].triggers.len()).map(|at| path!["triggers", at]));
    tour.dialogs(false);
    tour.context_menu("Trigger graph");
    tour.visit(&["List the triggers in order", "Show what it touches on the map", "Frame with a comment"]);
    tour.driver.key(Key::Escape);

    tour.document(tour.first(DocKind::Puzzle));
    tour.visit(&["Edit the start", "Try the puzzle", "Generate puzzles"]);

    tour.document(tour.first(DocKind::Tileset));
    tour.driver.click_at(tour.driver.rect("Sheet").center());
    tour.look("a tile");
    tour.visit(&["Edit the auto-tiling rules", "Add a rule", "Rename the group"]);
    tour.driver.key(Key::Escape);
    tour.visit(&["Rules from a template…"]);

    tour.document(DocKind::Animation.id("figure"));
    tour.visit(&["Next state", "Next transition"]);
    tour.dialogs(false);
    tour.document(tour.first(DocKind::Clips));
    tour.visit(&["Add an event at the playhead"]);
    tour.driver.key(Key::Escape);
    tour.document(tour.first(DocKind::Scenario));
    tour.end();
}

#[test]
fn the_pipeline_editor_has_every_control_named_and_in_reach() {
    let mut tour = Tour::of("depths");
    for (id, pipeline) in tour.driver.project().pipelines.clone().iter() {
        let doc = DocKind::Pipeline.id(id.clone());
        tour.select(&doc, (0..pipeline.passes.len()).map(|at| path!["passes", at]));
    }
    tour.document(tour.first(DocKind::Pipeline));
    tour.visit(&["Compare with the setting as it is now, or stop"]);
    tour.run("Explore seeds, or go back to the map");
    tour.end();
}

#[test]
fn the_proof_and_the_debugger_have_every_control_named_and_in_reach() {
    let mut tour = Tour::of("trap");
    tour.visit(&["Show the proof", "Show what must be done to win", "Show the proof", "Watch the witness"]);
    tour.panels();
    tour.visit(&["Play or stop", "Play or stop"]);
    [Key::ArrowRight, Key::ArrowDown, Key::E].into_iter().for_each(|key| tour.driver.key(key));
    tour.visit(&["Pause or resume", "Save the recording"]);
    tour.panels();
    tour.driver.palette("Why: ");
    tour.look("an answer");
    tour.visit(&["Compare with this frame", "Step back", "Bookmark this frame…"]);
    tour.driver.key(Key::Escape);
    tour.visit(&["Show both runs side by side"]);
    tour.run("Sweep seeds");
    tour.end();
}

/// WCAG's ratio.
fn contrast(one: Color32, other: Color32) -> f32 {
    let [a, b] =
        [one, other].map(egui::Rgba::from).map(|it| 0.2126 * it.r() + 0.7152 * it.g() + 0.0722 * it.b() + 0.05);
    a.max(b) / a.min(b)
}

#[test]
fn every_colour_of_text_can_be_read_on_every_ground_in_both_themes() {
    assert_eq!(contrast(Color32::BLACK, Color32::WHITE).round(), 21.0);
    for it in [DARK, LIGHT] {
        for ink in [it.text, it.weak, it.accent, it.error, it.warning, it.event, it.condition, it.consequence, it.area]
        {
            for ground in [it.base, it.panel, it.raised, it.hover, it.selected] {
                assert!(contrast(ink, ground) >= 4.5, "{ink:?} on {ground:?} has {}", contrast(ink, ground));
            }
        }
    }
}
