//! Seeing what plays, and why.

use barrow_animation::{Clip, ClipArt, ClipSet};
use egui::{Key, vec2};

use super::*;

fn run(driver: &mut Driver, frames: usize) {
    (0..frames).for_each(|_| driver.harness.step());
}

#[test]
fn a_trigger_plays_by_itself_and_then_the_editor_rests() {
    let mut driver = on_figure();
    driver.click("Fire attack");
    run(&mut driver, 8);
    assert_eq!(animator(&driver, "figure").state(), "attack");
    run(&mut driver, 180);
    let passes = animator(&driver, "figure").passes();
    run(&mut driver, 10);
    assert_eq!((animator(&driver, "figure").state().as_str(), animator(&driver, "figure").passes()), ("idle", passes));
    assert!(!driver.harness.ctx.has_requested_repaint() && driver.undo_steps() == 0);
}

#[test]
fn stepping_shows_the_crossfade_the_hit_and_what_holds_a_transition_back() {
    let mut driver = on_figure();
    driver.click("Step the preview on");
    driver.move_to(driver.rect(TO_ATTACK).center());
    run(&mut driver, 40);
    assert!(driver.sees("Held back: attack has not been fired."));
    driver.click("Fire attack");
    (0..2).for_each(|_| driver.key(Key::Period));
    assert!(
        driver.sees("attack 0.33")
            && driver.sees("idle 0.67")
            && driver.sees("33% faded in")
            && driver.sees("Figure, of 2 frames")
    );
    driver.click("Step to the next event");
    assert!(driver.sees("attack at 46%: hit") && driver.sees("attack 1.00"));
    driver.move_to(driver.rect("transition attack to idle: at the end").center());
    run(&mut driver, 40);
    assert!(driver.sees("Held back: the clip is at 46%, and its exit time is at 100%."));
}

#[test]
fn the_plot_scrubs_and_an_edit_shows_at_the_playhead() {
    let mut driver = on_figure();
    driver.click("Step the preview on");
    driver.click("Set moving");
    let plot = driver.rect("Weights over time").shrink(6.0);
    let at_step = |step: f32| plot.left_center() + vec2(plot.width() * step / 240.0, 0.0);
    driver.click_at(at_step(120.0));
    assert!(driver.sees("walk 1.00"));
    driver.drag(at_step(100.0), at_step(17.0));
    driver.arrange(|project| project.animations.get_mut("figure").unwrap().transitions[3].fade_ms = 500);
    assert!(driver.sees("walk 0.50") && driver.sees("idle 0.50"));
    driver.click("Restart the preview");
    assert_eq!((animator(&driver, "figure").passes(), animator(&driver, "figure").value("moving")), (0.0, Some(0.0)));
}

#[test]
fn the_preview_slows_down() {
    let mut driver = on_figure();
    driver.click("Speed of the preview");
    driver.click("¼×");
    driver.key(Key::P);
    let before = animator(&driver, "figure").passes();
    run(&mut driver, 60);
    assert!((animator(&driver, "figure").passes() - before - 0.25).abs() < 0.02);
}

#[test]
fn a_model_is_given_the_clips_that_the_graph_names() {
    let mut driver = on_figure();
    let clips = [("Run".into(), Clip { seconds: 2.0, ..Clip::default() })].into();
    let fox = ClipSet { art: ClipArt::Model { path: "art/fox.glb".into(), height: 1.0 }, clips, ..ClipSet::default() };
    driver.arrange(|project| _ = project.clip_sets.insert("fox".into(), fox.into()));
    driver.click("Clips of the preview");
    driver.click("Preview on fox");
    driver.click("Clips of the preview");
    driver.click("Use for idle ⏵");
    driver.click("Run");
    assert_eq!(driver.project().clip_sets["fox"].original_name(&"idle".into()), "Run");
    (0..30).for_each(|_| driver.key(Key::Period));
    assert!((animator(&driver, "figure").pose().samples[0].playhead - 0.5).abs() < 1e-3);
}

#[test]
fn the_same_view_follows_anyone_in_the_game() {
    let mut driver = on_figure();
    driver.arrange(|project| {
        let door = barrow_engine::text::read("(at: (1, 1), kind: Door(open: true))").value.unwrap();
        project.levels.get_mut("town").unwrap().entities.insert("wicket".into(), door);
    });
    driver.key(Key::F4);
    driver.key(Key::ArrowDown);
    assert_eq!(animator(&driver, "figure").state(), "walk");
    driver.key(Key::F6);
    let games =
        |driver: &Driver| driver.workspace().play.session().unwrap().performance(&barrow_session::Who::Party).unwrap();
    driver.key(Key::F7);
    assert_eq!(animator(&driver, "figure").pose(), games(&driver).animator.pose());
    driver.click("Whom to follow");
    driver.enter("wicket");
    assert_eq!(animator(&driver, "door").state(), "open");
    driver.click("Whom to follow");
    driver.click("Preview");
    assert_eq!(animator(&driver, "door").state(), "closed");
}
