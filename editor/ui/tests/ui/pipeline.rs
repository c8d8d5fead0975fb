//! The pipeline editor and its scrubber.

use barrow_procgen::{Measure, Pipeline, Recipe};
use barrow_project::DocKind;
use egui::accesskit::Role;
use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;

use crate::driver::Driver;

fn editing(id: &str) -> Driver {
    let mut driver = Driver::on("keep");
    driver.open(DocKind::Pipeline.id(id));
    driver
}

pub fn pipeline(driver: &Driver) -> &Pipeline {
    &driver.project().pipelines[&driver.workspace().front().unwrap().id]
}

pub fn names(driver: &Driver) -> String {
    pipeline(driver).passes.iter().map(|entry| entry.pass.name()).collect::<Vec<_>>().join(" ")
}

/// The rows on screen, with the number of regions and of edges.
pub fn shown(driver: &Driver) -> (Vec<String>, usize, usize) {
    driver.workspace().views.pipeline.editors[&driver.workspace().front().unwrap().id].shown().unwrap()
}

#[test]
fn a_pipeline_is_built_from_the_keyboard_and_saved() {
    let mut driver = Driver::on("starter");
    driver.palette("new pipeline");
    driver.click("No passes");
    driver.fill("Name", "halls");
    for pass in ["partition", "carve rooms", "connect", "spanning", "corridors", "start and", "doors"] {
        driver.key(Key::A);
        driver.enter(pass);
    }
    let rooms = Recipe::named("rooms").unwrap().pipeline;
    driver.ctrl(Key::S);
    assert_eq!((&*driver.on_disk().pipelines["halls"], shown(&driver).0), (&rooms, rooms.run(0).rows().collect()));
}

#[test]
fn the_scrubber_shows_each_pass_even_those_that_change_only_regions_or_edges() {
    let mut driver = editing("crypt");
    let (_, snapshots) = pipeline(&driver).run_with_snapshots(7);
    driver.click("After pass 1, Partition");
    for snapshot in &snapshots {
        assert_eq!(
            shown(&driver),
            (snapshot.rows().collect(), snapshot.regions.len(), snapshot.edges.len()),
            "{}",
            snapshot.label
        );
        driver.key(Key::ArrowDown);
    }
    driver.drag(driver.rect("After pass 8, Scatter").center(), driver.rect("After pass 3, Connect").center());
    assert_eq!((shown(&driver).2, driver.undo_steps()), (snapshots[2].edges.len(), 0));
}

#[test]
fn the_map_follows_a_drag_which_one_undo_or_escape_takes_back() {
    let mut driver = editing("crypt");
    let (before, map) = (driver.project().clone(), shown(&driver));
    driver.click("2. Carve rooms");
    let slider = driver.harness.get_by_role_and_label(Role::Slider, "Max size").rect();
    let (from, to) = (slider.center(), slider.left_center() + vec2(20.0, 0.0));
    driver.begin_drag(from, to);
    driver.settle();
    assert_ne!(shown(&driver), map, "it changes before the button is released");
    driver.release(to);
    assert_eq!(driver.undo_steps(), 1);
    driver.ctrl(Key::Z);
    assert_eq!((driver.project(), shown(&driver)), (&before, map));

    driver.begin_drag(from, to);
    driver.key(Key::Escape);
    driver.move_to(from);
    driver.release(from);
    assert_eq!((driver.project(), driver.undo_steps()), (&before, 0));
}

#[test]
fn a_second_pass_of_a_kind_above_the_first_leaves_the_first_its_draws() {
    let mut driver = editing("caves");
    let map = shown(&driver);
    driver.click("1. Random fill");
    driver.key(Key::A);
    driver.enter("random fill");
    assert_ne!(shown(&driver), map);
    driver.keys(Modifiers::ALT, Key::ArrowUp);
    assert_eq!(
        (names(&driver), shown(&driver)),
        ("RandomFill RandomFill Cellular KeepLargest StartAndGoal".into(), map)
    );
}

#[test]
fn passes_are_dragged_disabled_rerolled_and_deleted() {
    let mut driver = editing("caves");
    driver.drag(driver.rect("3. Keep largest").center(), driver.rect("2. Cellular").center());
    assert_eq!(names(&driver), "RandomFill KeepLargest Cellular StartAndGoal");
    driver.click("Run 3. Cellular");
    driver.click("1. Random fill");
    let map = shown(&driver);
    driver.click("Reroll the pass");
    assert!(shown(&driver) != map && !pipeline(&driver).passes[2].enabled);
    driver.key(Key::Delete);
    assert_eq!((names(&driver), driver.undo_steps()), ("KeepLargest Cellular StartAndGoal".into(), 4));
}

#[test]
fn an_impossible_pipeline_names_the_pass_and_the_seed_and_still_shows_the_passes_before() {
    let mut driver = editing("caves");
    driver.click("1. Random fill");
    let slider = driver.harness.get_by_role_and_label(Role::Slider, "Wall chance").rect();
    driver.drag(slider.center(), slider.right_center() + vec2(30.0, 0.0));
    assert!(
        driver.sees("Pass 4 (StartAndGoal) failed on seed 0")
            && shown(&driver).0.concat().chars().all(|symbol| symbol == '#')
    );
}

#[test]
fn a_previewed_seed_is_given_to_the_level_with_one_click() {
    let mut driver = editing("crypt");
    driver.key(Key::R);
    driver.click("Use in crypt");
    assert_eq!(driver.workspace().compiled().levels["crypt"].terrain.rows().collect::<Vec<_>>(), shown(&driver).0);
    assert_eq!(driver.undo_steps(), 1);
}

fn editor(driver: &Driver) -> &barrow_ui::pipeline::Editor {
    &driver.workspace().views.pipeline.editors[&driver.workspace().front().unwrap().id]
}

#[test]
fn changing_a_pass_reruns_only_from_there() {
    let mut driver = editing("crypt");
    driver.click("6. Doors");
    driver.click("Reroll the pass");
    assert_eq!((editor(&driver).reused(), shown(&driver).0), (5, pipeline(&driver).run(7).rows().collect()));
}

#[test]
fn a_click_on_a_cell_lands_on_the_pass_that_made_it() {
    let mut driver = editing("crypt");
    let (_, snapshots) = pipeline(&driver).run_with_snapshots(7);
    let [before, after] = [3, 4].map(|index| snapshots[index].tiles.floor());
    let dug = after
        .iter()
        .find(|cell| !before.contains(*cell) && snapshots[7].entities.values().all(|entity| entity.at != *cell))
        .unwrap();
    driver.click_at(
        editor(&driver).view().unwrap().transform * (egui::pos2(dug.x as f32 + 0.5, dug.y as f32 + 0.5) * 16.0),
    );
    assert!(driver.sees(&format!("CELL {dug}")));
    driver.key(Key::M);
    assert!(!pipeline(&driver).passes[4].enabled, "the corridors' pass was selected");
}

#[test]
fn playing_goes_through_every_pass_and_ends_on_the_finished_map() {
    let mut driver = editing("caves");
    driver.harness.key_press(Key::P);
    let mut seen: Vec<_> = (0..400).map(|_| (driver.harness.step(), editor(&driver).scrubbed).1).collect();
    seen.dedup();
    assert!(seen.ends_with(&[Some(0), Some(1), Some(2), Some(3), None]), "{seen:?}");
}

#[test]
fn forty_eight_seeds_are_sorted_by_route_length_and_three_are_pinned_and_saved() {
    let mut driver = editing("crypt");
    driver.key(Key::E);
    driver.fill("Count", "48");
    driver.click("Sort by");
    driver.click("Route length");
    let route = |seed: &u64| Measure::RouteLength.of(&pipeline(&driver).run(*seed), &Default::default());
    let seeds = editor(&driver).explorer.seeds().to_vec();
    assert!(seeds.len() == 48 && seeds.iter().map(route).is_sorted_by(|a, b| a >= b));
    seeds[..3].iter().for_each(|seed| driver.click(&format!("Pin seed {seed}")));
    driver.ctrl(Key::S);
    assert_eq!(driver.on_disk().pipelines["crypt"].pinned, seeds[..3].iter().copied().collect());
    driver.click(&format!("Open seed {}", seeds[3]));
    assert_eq!(shown(&driver).0, pipeline(&driver).run(seeds[3]).rows().collect::<Vec<_>>());
}

#[test]
fn a_bar_of_the_histogram_filters_and_a_point_of_the_plot_opens_its_seed() {
    let mut driver = editing("crypt");
    driver.key(Key::E);
    driver.fill("Count", "200");
    driver.click("Histogram");
    assert!((1..100).contains(&editor(&driver).explorer.seeds().len()));
    driver.click("Remove the filter on route length");
    assert_eq!(editor(&driver).explorer.seeds().len(), 200);
    driver.click("Plot of two measures");
    assert!(editor(&driver).seed != 7 && driver.sees("floor cells"));
}

#[test]
fn two_settings_stand_side_by_side() {
    let mut driver = editing("crypt");
    let alone = editor(&driver).view().unwrap().zoom();
    driver.key(Key::C);
    assert!(editor(&driver).view().unwrap().zoom() < alone * 0.6, "the view holds two maps");
    driver.click("2. Carve rooms");
    driver.click("Reroll the pass");
    driver.key(Key::E);
    driver.fill("Count", "30");
    assert_eq!(driver.harness.query_all_by_label_contains("median").count(), 2);
}

#[test]
fn the_pass_that_cuts_the_start_from_the_goal_is_named_and_terrain_is_picked_by_name() {
    let mut driver = editing("crypt");
    let passes = "[(pass: Limit(to: Corridors)), (pass: Paint(terrain: '.', share: 1.0, keep_ways: false))]";
    let passes: Vec<_> = barrow_engine::text::read(passes).value.unwrap();
    driver.arrange(|project| project.pipelines.get_mut("crypt").unwrap().passes.extend(passes));
    assert!(!driver.sees("no way leads"));
    driver.click("11. Paint");
    driver.click("Terrain");
    driver.click("Wall (#)");
    assert!(driver.sees("After pass 11 (Paint), no way leads from the start to the goal."));
}
