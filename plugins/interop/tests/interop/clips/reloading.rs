//! Clips follow their sources.

use std::fs;

use barrow_animation::ClipArt;
use barrow_interop::clips::{Models, Reload, files_in, findings};

use super::ase::{BLUE, GREEN, RED};
use super::sprites::strip;
use super::{Desk, png};

const SOURCE: &str = "game/art/hero.aseprite";

impl Desk {
    /// Does what the editor does when a file has changed. Returns how many sets changed, and the warnings.
    fn reload(&mut self) -> (usize, Vec<String>) {
        let root = self.path("game");
        let reload = Reload::find(&self.project, &files_in(&root));
        reload.write_sheets(&root).unwrap();
        let warnings = findings(&self.project, &Models::default(), &reload);
        (reload.apply(&mut self.project).len(), warnings.into_iter().map(|found| found.message).collect())
    }
}

fn hero() -> Desk {
    let mut desk = Desk::new();
    desk.import("hero.aseprite", strip(&[RED], &[("idle", 0, 0, 0)])).unwrap();
    desk
}

#[test]
fn twenty_saves_that_delete_and_recreate_all_reload_and_a_half_written_file_changes_nothing() {
    let mut desk = hero();
    for shade in 1..=20 {
        let (before, color) = (desk.frames("hero", "idle"), [shade, 0, 0, 255]);
        let file = strip(&vec![color; shade.into()], &[("idle", 0, 99, 0)]);
        fs::remove_file(desk.path(SOURCE)).unwrap();
        assert_eq!(desk.reload().0, 0);
        desk.write(SOURCE, &file[..file.len() - 9]);
        let (changed, warnings) = desk.reload();
        assert!(changed == 0 && warnings[0].contains("cut short") && desk.frames("hero", "idle") == before);
        desk.write(SOURCE, file);
        assert_eq!(desk.reload(), (1, vec![]));
        assert_eq!(desk.frames("hero", "idle"), vec![[color]; shade.into()]);
    }
}

#[test]
fn edits_by_hand_stay_until_the_source_changes_and_a_lost_sheet_is_made_again() {
    let mut desk = hero();
    let set = desk.project.clip_sets.get_mut("hero").unwrap();
    set.clips.get_mut("idle").unwrap().frames[0].ms = 500;
    set.art = ClipArt::Sheet { image: "art/hero.sheet.png".into(), mirror: true };
    fs::remove_file(desk.path("game/art/hero.sheet.png")).unwrap();
    assert_eq!(desk.reload(), (0, vec![]));
    assert!(desk.set("hero").clips["idle"].length() == 0.5 && desk.frames("hero", "idle") == [[RED]]);
    desk.write(SOURCE, strip(&[GREEN], &[("idle", 0, 0, 0)]));
    desk.reload();
    assert_eq!(desk.set("hero").clips["idle"].length(), 0.01);
    assert!(matches!(desk.set("hero").art, ClipArt::Sheet { mirror: true, .. }));
}

#[test]
fn a_reload_never_writes_over_a_picture_of_the_designers() {
    let (mut desk, own) = (hero(), png(1, &[BLUE]));
    desk.write("game/art/own.png", &own);
    desk.project.clip_sets.get_mut("hero").unwrap().art = ClipArt::Sheet { image: "art/own.png".into(), mirror: false };
    desk.write(SOURCE, strip(&[GREEN], &[("idle", 0, 0, 0)]));
    desk.reload();
    assert!(desk.frames("hero", "idle") == [[GREEN]] && fs::read(desk.path("game/art/own.png")).unwrap() == own);
}

#[test]
fn a_sheets_json_follows_its_own_picture_even_where_another_had_the_name() {
    let mut desk = Desk::new();
    desk.write("game/art/hero.png", png(1, &[BLUE]));
    desk.write("hero.png", png(1, &[RED]));
    desk.import("hero.json", r#"{"frames": [{"frame": {"w": 1, "h": 1}}], "meta": {"image": "hero.png"}}"#).unwrap();
    assert_eq!(desk.reload(), (0, vec![]));
    desk.write("game/art/hero_2.png", png(1, &[GREEN]));
    assert!(desk.reload().0 == 1 && desk.frames("hero", "hero") == [[GREEN]]);
}

#[test]
fn a_file_under_art_is_used_where_it_is_and_importing_it_again_updates_its_set() {
    let (mut desk, file) = (Desk::new(), "game/art/people/hero.ase");
    for color in [RED, GREEN] {
        desk.import(file, strip(&[color], &[])).unwrap();
        assert!(desk.project.clip_sets.len() == 1 && desk.frames("hero", "hero") == [[color]]);
    }
    assert_eq!(desk.set("hero").source.as_deref(), Some("art/people/hero.ase"));
}
