//! `barrow survey`.

use barrow_tiles::Picture;

use crate::support::{Copy, barrow};

#[test]
fn the_lines_are_the_same_on_any_number_of_threads_and_agree_with_the_library() {
    let copy = Copy::of("keep");
    let (file, pipeline) =
        (copy.path("pipelines/crypt.pipeline.ron"), copy.open().project().pipelines["crypt"].clone());
    let on = |jobs| barrow(&["survey", &file, "--seeds", "5..305", "--json", "--measures", "all", "--jobs", jobs]);
    let one = on("1");
    assert_eq!((one.status, &one.out, &one.out), (0, &on("2").out, &on("7").out));
    let lines = one.json();
    assert_eq!(lines.len(), 300);
    for (line, seed) in lines.iter().zip(5u64..).step_by(37) {
        let floor = pipeline.run(seed).rows().map(|row| row.matches('.').count()).sum::<usize>();
        assert_eq!((line["seed"].as_u64(), line["floor_cells"].as_u64()), (Some(seed), Some(floor as u64)));
    }
}

#[test]
fn the_summary_counts_the_seeds_that_fail_and_names_the_pass() {
    let copy = Copy::of("keep");
    let file = copy.path("solid.pipeline.ron");
    copy.write(
        "solid.pipeline.ron",
        "Pipeline(size: (9, 9), passes: [(pass: RandomFill(wall_chance: 1.0)), (pass: StartAndGoal())])",
    );
    let ran = barrow(&["survey", &file, "--seeds", "3..13"]);
    assert!(
        ran.out.contains("10 seeds, of which 10 failed") && ran.out.contains("(StartAndGoal) failed on seed 3"),
        "{}",
        ran.out
    );
    let sound = barrow(&["survey", &copy.path("pipelines/caves.pipeline.ron"), "--seeds", "0..20"]);
    assert!(sound.out.contains("of which 0 failed") && sound.out.contains("Route length"), "{}", sound.out);
}

#[test]
fn a_contact_sheet_grows_with_its_seeds_and_is_refused_past_its_limit() {
    let copy = Copy::of("keep");
    let (file, sheet) = (copy.path("pipelines/crypt.pipeline.ron"), copy.path("sheet.png"));
    let pixels = |seeds| {
        assert_eq!(barrow(&["survey", &file, "--seeds", seeds, "--sheet", &sheet]).status, 0);
        let picture = Picture::decode(&std::fs::read(&sheet).unwrap()).unwrap();
        picture.width() * picture.height()
    };
    assert!(pixels("0..16") > 3 * pixels("0..4"));
    let refused = barrow(&["survey", &file, "--seeds", "0..1000000", "--sheet", &sheet]);
    assert!(refused.status == 2 && refused.messages.contains("2500"), "{}", refused.messages);
}

#[test]
fn seeds_that_are_no_range_are_refused() {
    let copy = Copy::of("keep");
    for seeds in ["9..3", "many", "1..", "0..99999999999999999999"] {
        let ran = barrow(&["survey", &copy.path("pipelines/crypt.pipeline.ron"), "--seeds", seeds]);
        assert_eq!((ran.status, ran.out.as_str()), (2, ""), "{seeds}");
    }
}
