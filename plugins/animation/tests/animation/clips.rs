//! Which frames a pose shows.

use barrow_animation::{ClipSet, Direction, Pose, Sample};
use barrow_engine::grid::Dir;

use crate::support::*;

fn frames(columns: std::ops::Range<i32>) -> String {
    let frame = |x| format!("(rect: (x: {x}, y: 0, w: 16, h: 16), ms: {})", 100 * (1 + x % 2));
    format!("(frames: [{}])", columns.map(frame).collect::<Vec<_>>().join(", "))
}

fn sheet() -> ClipSet {
    let (walk, north, idle) = (frames(0..4), frames(4..6), frames(6..7));
    read(&format!(
        r#"Clips(art: Sheet(image: "a.png", mirror: true), clips: {{"walk": {walk}, "walk_north": {north}, "idle": {idle}}})"#
    ))
}

fn pose(samples: &[(&str, f32, f32)]) -> Pose {
    let sample = |&(clip, part, weight): &(&str, f32, f32)| Sample { clip: clip.into(), playhead: 0.0, part, weight };
    Pose { samples: samples.iter().map(sample).collect() }
}

#[test]
fn each_direction_has_its_order_and_its_length() {
    let mut clip = sheet().clips["walk"].clone();
    for (direction, order, length) in [
        (Direction::Forward, &[0, 1, 2, 3][..], 0.6),
        (Direction::Reverse, &[3, 2, 1, 0], 0.6),
        (Direction::PingPong, &[0, 1, 2, 3, 2, 1], 0.9),
        (Direction::PingPongReverse, &[3, 2, 1, 0, 1, 2], 0.9),
    ] {
        clip.direction = direction;
        assert_eq!((clip.shown().map(|(index, _)| index).collect::<Vec<_>>(), clip.length()), (order.to_vec(), length));
    }
}

#[test]
fn a_frame_shows_from_its_start_for_its_own_time() {
    let set = sheet();
    let shown = [0.0, 0.16, 1.0 / 6.0, 0.49, 0.5, 0.99, 1.0].map(|part| set.clips["walk"].frame_at(part).unwrap().0);
    assert_eq!(shown, [0, 0, 1, 1, 2, 3, 3]);
}

#[test]
fn a_figure_shows_the_variant_for_its_facing_or_else_is_mirrored_to_the_west() {
    let set = sheet();
    let shown = Dir::ALL.map(|facing| set.stills(&pose(&[("walk", 0.9, 1.0)]), facing)[0]);
    assert_eq!(
        shown.map(|still| (still.frame.rect.x, still.mirrored)),
        [(5, false), (3, false), (3, false), (3, true)]
    );
    assert_eq!(set.plain_clips().collect::<Vec<_>>(), ["idle", "walk"]);
}

#[test]
fn a_crossfade_shows_both_frames_and_keeps_the_figure_nearly_solid() {
    for new in (1..20).map(|step| step as f32 / 20.0) {
        let stills = sheet().stills(&pose(&[("walk", 0.0, new), ("idle", 0.0, 1.0 - new)]), Dir::East);
        let [behind, before] = stills[..] else { panic!("{stills:?}") };
        assert!(before.frame.rect.x == 0 && is_near(before.opacity, new));
        assert!((1.0 - behind.opacity) * (1.0 - before.opacity) <= 0.126);
    }
}

#[test]
fn a_model_s_clip_keeps_its_link_through_renames_and_a_new_reading() {
    let mut set: ClipSet = read(r#"Clips(art: Model(path: "a.glb"), clips: {"Run": (seconds: 1), "Sit": ()})"#);
    let [run, walk, go, sit] = ["Run", "walk", "go", "Sit"].map(Into::into);
    assert!(set.rename(&run, &walk) && set.rename(&walk, &go) && !set.rename(&go, &sit));
    assert_eq!(set.original_name(&go), "Run");
    assert_eq!(set.in_model(&pose(&[("go", 0.0, 1.0)])), pose(&[("Run", 0.0, 1.0)]));
    let read_again = set.renewed(&[(run.clone(), read("(seconds: 3)")), ("Jump".into(), read("(seconds: 2)"))]);
    let lengths: Vec<_> =
        read_again.iter().map(|(name, clip)| (name.as_str(), clip.length(), clip.original.as_deref())).collect();
    assert_eq!(lengths, [("Jump", 2.0, None), ("go", 3.0, Some("Run"))]);
    assert!(set.rename(&go, &run) && set.clips[&run].original.is_none());
}
