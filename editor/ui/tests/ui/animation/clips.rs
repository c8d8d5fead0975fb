//! Slicing a sheet, and the timeline.

use barrow_animation::{Clip, Direction};
use barrow_project::DocKind;
use egui::{Key, Pos2, vec2};

use super::*;

fn on_attack() -> Driver {
    let mut driver = Driver::on("keep");
    driver.open(DocKind::Clips.id("knight"));
    driver.click("clip attack");
    driver
}

fn attack(driver: &Driver) -> Clip {
    driver.project().clip_sets["knight"].clips["attack"].clone()
}

fn columns(clip: &Clip) -> Vec<i32> {
    clip.frames.iter().map(|frame| frame.rect.x / frame.rect.w).collect()
}

/// The middle of a cell of the goblin's sheet, which has five columns and five rows of 32 × 24.
pub fn cell(driver: &Driver, column: f32, row: f32) -> Pos2 {
    let canvas = driver.rect("Sheet");
    let zoom = ((canvas.size() - vec2(32.0, 32.0)) / vec2(160.0, 120.0)).min_elem().min(6.0);
    canvas.center() + vec2((column - 2.0) * 32.0, (row - 2.0) * 24.0) * zoom
}

#[test]
fn a_sheet_is_cut_into_clips_by_dragging_and_by_rows() {
    let mut driver = Driver::on("keep");
    driver.palette("new clip set");
    driver.key(Key::Enter);
    driver.click("art/goblin.png");
    driver.drag(cell(&driver, 1.0, 2.0), cell(&driver, 3.0, 2.0));
    driver.click("New clip");
    driver.enter("swing");
    driver.click_at(cell(&driver, 0.0, 0.0));
    driver.key(Key::A);
    driver.key(Key::R);
    driver.ctrl(Key::S);
    let set = &driver.on_disk().clip_sets["clips"];
    assert_eq!((columns(&set.clips["swing"]), set.clips["swing"].frames[0].rect.y), (vec![1, 2, 3, 0], 48));
    let rows = ["row", "row_2", "row_3", "row_4", "row_5"].map(|row| set.clips[row].frames.len());
    assert_eq!(rows, [4, 4, 5, 3, 5], "blank cells are left out");
}

#[test]
fn a_picture_from_outside_is_copied_in_and_one_that_is_none_is_refused() {
    let mut driver = Driver::on("starter");
    let (good, bad) = (driver.home.path().join("hero.png"), driver.home.path().join("notes.png"));
    std::fs::write(&good, barrow_tiles::Art::built_in_files().1).unwrap();
    std::fs::write(&bad, "no picture").unwrap();
    driver.palette("new clip set");
    driver.key(Key::Enter);
    for (file, image) in [(bad, ""), (good, "art/hero.png")] {
        driver.fill("Path of a PNG sheet", file.to_str().unwrap());
        assert_eq!(driver.project().clip_sets["clips"].image().unwrap(), image);
    }
    assert!(driver.sees("Cell width"));
}

#[test]
fn frames_are_timed_moved_copied_and_deleted_on_the_timeline() {
    let mut driver = on_attack();
    let (edge, first) = (driver.rect("End of frame 1").center(), driver.rect("frame 1"));
    driver.drag(edge, edge + vec2(first.width(), 0.0));
    assert_eq!((attack(&driver).frames[0].ms, driver.undo_steps()), (140, 1));
    driver.drag(driver.rect("frame 1").center(), driver.rect("frame 3").center());
    assert_eq!(columns(&attack(&driver)), [1, 2, 0, 3, 4]);
    driver.fill("Duration of the frame", "55");
    driver.click("frame 3");
    driver.ctrl(Key::D);
    driver.click("frame 1");
    driver.key(Key::Delete);
    assert_eq!((columns(&attack(&driver)), attack(&driver).frames[2].ms), (vec![2, 0, 0, 3, 4], 55));
    driver.click("Give all frames this duration");
    driver.click("Direction");
    driver.click("Ping pong");
    assert_eq!((attack(&driver).direction, attack(&driver).length()), (Direction::PingPong, 0.56));
}

#[test]
fn the_onion_skin_shows_the_frames_before_and_after() {
    let mut driver = on_attack();
    assert!(driver.sees("Figure, of 1 frame"));
    driver.click("Onion skin");
    driver.key(Key::Period);
    assert!(driver.sees("Figure, of 3 frames") && driver.sees("Frame 2 of 5"));
}

#[test]
fn events_are_dragged_onto_frames_added_named_and_deleted_in_the_state_that_plays_the_clip() {
    let mut driver = on_attack();
    let events = |driver: &Driver| {
        figure(driver).states["attack"].events.iter().map(|it| format!("{} {}", it.name, it.at)).collect::<Vec<_>>()
    };
    let hit = driver.rect("event hit of attack in figure").center();
    driver.drag(hit, egui::pos2(driver.rect("frame 4").left() + 3.0, hit.y));
    assert_eq!((events(&driver), driver.undo_steps()), (vec!["hit 0.625".to_owned()], 1));
    driver.click("frame 2");
    driver.key(Key::V);
    driver.click("event hit_2 of attack in figure");
    driver.fill("Name", "swish");
    assert_eq!(events(&driver), ["hit 0.625", "swish 0.175"]);
    driver.click("Delete the event");
    assert_eq!(events(&driver), ["hit 0.625"]);
}

#[test]
fn a_renamed_clip_takes_its_graph_along_and_one_in_use_is_not_deleted_unasked() {
    let mut driver = on_attack();
    driver.key(Key::E);
    driver.enter("walk");
    assert!(driver.sees("has a clip named walk already"));
    driver.ctrl(Key::A);
    driver.enter("swing");
    assert!(
        figure(&driver).clips().contains(&barrow_engine::Id::from("swing"))
            && driver.project().clip_sets["rat"].clips.contains_key("swing")
    );
    driver.click("Delete the clip");
    assert!(driver.sees("Delete the clip swing") && driver.project().clip_sets["knight"].clips.contains_key("swing"));
}

#[test]
fn a_copied_state_follows_the_rename_of_its_clip_and_the_undo_of_that() {
    for (is_undone, clip) in [(false, "swing"), (true, "attack")] {
        let mut driver = on_figure();
        driver.click("state attack");
        driver.ctrl(Key::C);
        driver.open(DocKind::Clips.id("knight"));
        driver.click("clip attack");
        driver.key(Key::E);
        driver.enter("swing");
        if is_undone {
            driver.ctrl(Key::Z);
        }
        driver.open(DocKind::Animation.id("figure"));
        driver.ctrl(Key::V);
        assert_eq!(figure(&driver).states["attack_2"].plays, barrow_animation::Plays::Clip(clip.into()));
    }
}
