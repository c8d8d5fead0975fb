//! Aseprite files and sheet JSON as clip sets.

use serde_json::json;

use super::ase::*;
use super::{Desk, lengths, png};

/// A frame of one pixel for each colour, lasting 10, 20, 30… milliseconds.
pub fn strip(colors: &[[u8; 4]], tagged: &[(&str, u16, u16, u8)]) -> Vec<u8> {
    let mut frames: Vec<_> =
        (1..).zip(colors).map(|(number, color)| (10 * number, vec![on(0).row(&[*color])])).collect();
    frames[0].1.extend([LAYER.chunk(), tags(tagged)]);
    Canvas { size: [1, 1], ..CANVAS }.file(&frames)
}

#[test]
fn each_tag_is_a_clip_with_its_frames_durations_and_direction() {
    let (mut desk, tagged) =
        (Desk::new(), [("walk", 0, 2, 0), ("back", 1, 2, 1), ("sway", 0, 2, 2), ("yaws", 0, 2, 3)]);
    let report = desk.import("英雄.ase", strip(&[RED, GREEN, BLUE], &tagged)).unwrap();
    assert_eq!(lengths(&report), [("walk", 0.06), ("back", 0.05), ("sway", 0.06), ("yaws", 0.06)]);
    assert!(report.skipped.is_empty(), "{:?}", report.skipped);
    assert_eq!(desk.frames("英雄", "back"), [[BLUE], [GREEN]]);
    assert_eq!(desk.frames("英雄", "sway"), [[RED], [GREEN], [BLUE], [GREEN]]);
    assert_eq!(desk.frames("英雄", "yaws"), [[BLUE], [GREEN], [RED], [GREEN]]);
}

#[test]
fn a_file_with_no_tags_is_one_clip_and_a_frame_that_repeats_is_in_the_sheet_once() {
    let mut desk = Desk::new();
    assert_eq!(lengths(&desk.import("flame.aseprite", strip(&[RED, GREEN, RED], &[])).unwrap()), [("flame", 0.06)]);
    let frames = &desk.set("flame").clips["flame"].frames;
    assert!(frames[0].rect == frames[2].rect && frames[0].rect != frames[1].rect);
}

#[test]
fn odd_tags_are_mended_or_left_and_each_is_listed() {
    let tagged = [("hit", 0, 0, 0), ("hit", 2, 9, 0), ("", 0, 0, 0), ("gone", 7, 9, 0)];
    let report = Desk::new().import("a.aseprite", strip(&[RED, GREEN, BLUE], &tagged)).unwrap();
    assert_eq!(lengths(&report), [("hit", 0.01), ("hit_2", 0.03), ("clip", 0.01)]);
    for word in ["hit_2", "gone", "1 frame in no tag"] {
        assert!(report.skipped.iter().any(|note| note.contains(word)), "{word} in {:?}", report.skipped);
    }
}

fn sheet_json(frames: &str) -> String {
    let tags = r#"[{"name": "run", "from": 0, "to": 1, "direction": "reverse"}]"#;
    format!(r#"{{"frames": {frames}, "meta": {{"image": "sheets/hero.png", "frameTags": {tags}}}}}"#)
}

fn entry(x: i32, ms: u32) -> serde_json::Value {
    json!({"frame": {"x": x, "y": 0, "w": 1, "h": 1}, "duration": ms})
}

#[test]
fn a_sheets_frames_keep_the_order_of_the_text_as_a_hash_and_as_an_array() {
    let (first, second) = (entry(1, 250), entry(0, 40));
    for frames in [format!(r#"{{"hero 2": {first}, "hero 10": {second}}}"#), format!("[{first}, {second}]")] {
        let mut desk = Desk::new();
        desk.write("sheets/hero.png", png(2, &[RED, GREEN]));
        assert_eq!(lengths(&desk.import("hero.json", sheet_json(&frames)).unwrap()), [("run", 0.29)]);
        assert_eq!(desk.frames("hero", "run"), [[RED], [GREEN]]);
    }
}

#[test]
fn trimmed_and_rotated_frames_are_put_back_on_their_canvas() {
    let (mut desk, canvas) = (Desk::new(), json!({"w": 3, "h": 1}));
    desk.write("sheets/hero.png", png(2, &[RED, GREEN, CLEAR, BLUE]));
    let trimmed =
        json!({"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "spriteSourceSize": {"x": 2}, "sourceSize": canvas});
    let rotated = json!({"frame": {"x": 1, "y": 0, "w": 2, "h": 1}, "rotated": true, "sourceSize": canvas});
    desk.import("hero.json", sheet_json(&format!("[{trimmed}, {rotated}]"))).unwrap();
    assert_eq!(desk.frames("hero", "run"), [[GREEN, BLUE, CLEAR], [CLEAR, CLEAR, RED]]);
}

#[test]
fn a_sheet_with_no_picture_or_a_frame_outside_it_is_refused_and_nothing_is_written() {
    let (mut desk, text) = (Desk::new(), sheet_json(&format!("[{}, {}]", entry(0, 1), entry(2, 1))));
    assert!(desk.import("hero.json", &text).unwrap_err().0.contains("hero.png"));
    desk.write("sheets/hero.png", png(2, &[RED, GREEN]));
    assert!(desk.import("hero.json", &text).unwrap_err().0.contains("frame 2: it lies outside the picture"));
    assert!(!desk.path("game").exists() && desk.project.clip_sets.is_empty());
}
