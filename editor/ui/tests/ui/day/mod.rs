//! A designer's day, from the start page to an exported game: one project, and only the mouse and the keyboard.

mod animating;
mod debugging;
mod generating;
mod painting;
mod shipping;

use std::path::PathBuf;

use barrow_crawl::Trigger;
use barrow_ui::Settings;
use egui::{Key, Modifiers};

use crate::debug::{press, state};
use crate::driver::Driver;

const FOLDER: &str = "Crypte é 地下";
/// Cells of the vault.
const LEVER: (i32, i32) = (5, 6);
const GATE: (i32, i32) = (8, 7);
const CRANK: (i32, i32) = (5, 7);

impl Driver {
    fn folder(&self) -> PathBuf {
        self.workspace().folder().root().to_owned()
    }

    /// Makes a document by the keyboard, from the starting point that is so many below the first.
    fn create(&mut self, kind: &str, name: &str, below: usize) {
        self.palette(&format!("new {kind}"));
        (0..below).for_each(|_| self.key(Key::ArrowDown));
        self.enter(name);
    }

    fn import(&mut self, file: &std::path::Path) {
        self.ctrl(Key::I);
        self.type_text(&file.display().to_string());
    }

    /// Chooses a name in one of the inspector's lists.
    fn choose(&mut self, field: &str, name: &str) {
        self.click(field);
        self.enter(name);
    }

    fn walk(&mut self, keys: &[Key]) {
        keys.iter().for_each(|key| press(self, *key));
    }

    /// Plays from the cell west of a lever.
    fn play_beside(&mut self, (x, y): (i32, i32), carrying: &[&str]) {
        self.move_to(self.cell((x - 1, y)));
        self.keys(Modifiers::SHIFT, Key::F5);
        carrying.iter().for_each(|item| self.click(item));
        self.click("Play from here");
    }

    /// The trigger that linking the vault's lever made.
    fn link(&self) -> Trigger {
        let links =
            self.project().all_triggers().map(|(.., trigger)| trigger).filter(|it| it.id.starts_with("open_gate"));
        { links }.next().unwrap().clone()
    }
}

#[test]
fn a_whole_day_goes_from_the_start_page_to_an_exported_game() {
    let mut driver = Driver::with_settings(Settings::default(), 1.0);
    let before_the_crash = [
        painting::play_a_sample,
        painting::make_a_project,
        painting::import_a_sheet_and_an_ldtk_project,
        painting::paint_a_vault_that_tiles_itself,
        painting::place_and_link,
        painting::copy_the_vault,
        generating::build_a_pipeline,
        generating::scrub,
        generating::drag_the_room_size,
        generating::insert_a_twin_above,
        generating::find_the_maker_of_a_cell,
        generating::sort_and_pin,
        generating::carve_and_regenerate,
        debugging::wire_the_crank_and_the_ambush,
        debugging::misspell_a_flag,
        debugging::play_from_the_cursor,
        debugging::ask_why_the_gate_is_shut,
        debugging::ask_why_no_ambush_came,
        debugging::rewind_mend_and_play_on,
        debugging::sweep,
        debugging::watch_mend_and_sweep_again,
        animating::build_a_graph_for_a_sprite_and_a_figure,
        animating::step_to_the_hit,
        animating::repair_a_puzzle_and_lock_a_door,
        shipping::keep_a_run_and_move_the_key,
        shipping::rename_the_key,
        shipping::take_changes_from_disk,
    ];
    before_the_crash.into_iter().for_each(|step: fn(&mut Driver)| step(&mut driver));
    let mut driver = shipping::crash(driver);
    shipping::save_twice(&mut driver);
    shipping::export(&mut driver);
}
