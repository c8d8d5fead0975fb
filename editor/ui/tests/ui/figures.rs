//! Figures in the preview, and clips that follow their files.

use barrow_project::DocKind;
use egui::{Key, vec2};

use crate::driver::Driver;

const WARDEN: &str = "art/warden.glb";

#[test]
fn the_preview_asks_the_host_for_the_figure_and_dragging_orbits_it() {
    let mut driver = Driver::on("keep");
    driver.open(DocKind::Clips.id("warden"));
    let (rect, wanted) = (driver.rect("Figure"), |driver: &Driver| driver.workspace().wanted_figures()[0].clone());
    let before = wanted(&driver);
    assert!(
        before.model.skins == [16] && before.pose.samples.len() == 1 && before.size[0] == rect.width().round() as u32
    );
    driver.drag(rect.center(), rect.center() + vec2(50.0, 30.0));
    assert!(wanted(&driver).orbit.yaw > before.orbit.yaw && wanted(&driver).orbit.pitch > before.orbit.pitch);
    driver.click("Reset the camera");
    assert_eq!(wanted(&driver).orbit, before.orbit);
    driver.open(DocKind::Level.id("town"));
    assert!(driver.workspace().wanted_figures().is_empty(), "a figure that is out of sight is not drawn");
}

#[test]
fn a_changed_source_reloads_as_one_undo_step_and_a_half_written_one_is_a_warning() {
    let mut driver = Driver::on("keep");
    let (file, names) =
        (driver.root().join(WARDEN), |driver: &Driver| driver.project().clip_sets["warden"].clips.clone());
    let (good, before) = (std::fs::read(&file).unwrap(), names(&driver));
    assert_eq!(driver.undo_steps(), 0, "the sample's clip set is up to date with its model");
    let save = |driver: &mut Driver, bytes: &[u8]| {
        std::fs::remove_file(&file).and_then(|()| std::fs::write(&file, bytes)).unwrap();
        driver.harness.state_mut().files_changed();
        driver.settle();
    };
    save(&mut driver, &good[..900]);
    assert!(driver.sees("The model art/warden.glb cannot be used") && names(&driver) == before);
    assert!(driver.workspace().models().of(&driver.project().clip_sets["warden"]).is_some());

    let mut renamed = good.clone();
    let at = good.windows(6).position(|bytes| bytes == b"\"walk\"").unwrap();
    renamed[at + 1..at + 5].copy_from_slice(b"trot");
    save(&mut driver, &renamed);
    assert!(names(&driver).contains_key("trot") && driver.undo_steps() == 1 && !driver.sees("cannot be used"));
    driver.ctrl(Key::Z);
    save(&mut driver, &renamed);
    assert_eq!(names(&driver), before, "it stays undone until the file is another");
}
