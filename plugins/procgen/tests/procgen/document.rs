//! A pipeline as a file and as a value in the editor.

use barrow_engine::meta::Bounds;
use barrow_engine::rng::Rng;
use barrow_engine::text;
use barrow_procgen::passes::*;
use barrow_procgen::{AnyPass, Category, GenContext, Layer, Pass, Pipeline, catalogue, register};
use bevy_reflect::{GetPath, Reflect};
use serde::{Deserialize, Serialize};

use crate::support::*;

fn read(source: &str) -> Pipeline {
    let reading = text::read(source);
    assert_eq!(reading.unknown, []);
    reading.value.unwrap()
}

fn one_pass(pass: &str) -> String {
    format!("Pipeline(size: (9, 9), passes: [(pass: RandomFill), (pass: {pass})])")
}

#[test]
fn a_pipeline_is_written_one_pass_a_line() {
    let source = r#"Pipeline(
    size: (80, 50),
    passes: [
        (pass: RandomFill(wall_chance: 0.5)),
        (pass: Cellular(steps: 15), stream: "smoothing"),
        (pass: KeepLargest()),
        (pass: StartAndGoal(), enabled: false),
    ],
)
"#;
    let mut expected = four_pass_cave();
    expected.passes[1].stream = Some("smoothing".into());
    expected.passes[3].enabled = false;
    assert_eq!(read(source), expected);
    assert_eq!(text::write(&expected).unwrap(), source);
}

#[test]
fn every_kind_reads_bare_and_comes_back_as_it_was_written() {
    for kind in catalogue() {
        let pipeline = read(&one_pass(kind.name));
        assert_eq!(pipeline.passes[1].pass, kind.create());
        assert_eq!(read(&text::write(&pipeline).unwrap()), pipeline);
        let bytes = postcard::to_stdvec(&kind.create()).unwrap();
        assert_eq!(postcard::from_bytes::<AnyPass>(&bytes).unwrap(), kind.create());
    }
}

#[test]
fn a_misspelling_is_reported_at_its_place_with_the_nearest_name() {
    let (kind, shape, field) =
        (one_pass("Celular()"), one_pass("CarveRooms(shape: Rund)"), one_pass("Cellular(step: 1)"));
    let help = |error: text::Error| error.help.unwrap();
    assert_eq!(help(text::read::<Pipeline>(&kind).value.unwrap_err()), "did you mean `Cellular`?");
    assert_eq!(help(text::read::<Pipeline>(&field).unknown.remove(0)), "did you mean `steps`?");
    let error = text::read::<Pipeline>(&shape).value.unwrap_err();
    assert_eq!((&shape[error.span.clone().unwrap()], help(error).as_str()), ("Rund", "did you mean `Round`?"));
}

#[test]
fn a_value_out_of_bounds_is_a_fault_that_names_its_field() {
    let faults = |pass| {
        Vec::from_iter(read(&one_pass(pass)).check().into_iter().map(|fault| (fault.entry, fault.field, fault.message)))
    };
    let expected = |field, message: &str| [(Some(1), Some(field), message.to_owned())];
    assert_eq!(
        faults("RandomFill(wall_chance: 1.5)"),
        expected("wall_chance", "`wall_chance` is 1.5, but must be from 0 to 1")
    );
    assert_eq!(
        faults(r#"Scatter(table: [(thing: Item(item: "coin", quantity: 0))])"#),
        expected("table", "`quantity` is 0, but must be from 1 to 1000000")
    );
    assert_eq!(faults("RandomFill(wall_chance: 1)"), []);
    assert_eq!(
        Pipeline::default().then(RandomFill { wall_chance: f32::NAN }).run(0).failure.unwrap().code,
        "out_of_bounds"
    );
}

#[test]
fn a_pipeline_past_a_limit_is_refused_before_its_map_is_made() {
    for (width, height) in [(8193, 1), (u32::MAX, u32::MAX), (0, 5)] {
        let map = Pipeline::new(width, height).run(0);
        assert_eq!((map.rows().count(), map.failure.unwrap().code), (0, "bad_size"));
    }
    assert_eq!(Pipeline::new(8192, 8192).check(), []);
    let long = |count| (0..count).fold(Pipeline::new(1, 1), |pipeline, _| pipeline.then(KeepLargest {})).check();
    assert_eq!((long(256).len(), long(257)[0].code), (0, "too_many_passes"));
}

#[test]
fn the_widest_map_works() {
    let wide = Pipeline::new(8192, 3).then(RandomFill { wall_chance: 0.0 }).then(KeepLargest {}).then(StartAndGoal {});
    assert_eq!(finished(&wide, 0).entities["goal"].at, (1, 1).into());
}

#[test]
fn editing_a_copy_through_reflection_leaves_the_original() {
    let original = four_pass_cave();
    let mut copy = original.clone();
    *copy.passes[1].pass.as_reflect_mut().path_mut::<u32>("steps").unwrap() = 2;
    assert_eq!(copy.passes[1].pass.downcast_ref(), Some(&Cellular { steps: 2 }));
    assert_ne!(copy, original);
    assert_eq!(original, four_pass_cave());
}

#[test]
fn terrain_rows_and_json_tell_the_same_map() {
    let map = finished(&recipe("rooms"), 1);
    assert!(map.terrain().rows().eq(map.rows()));
    assert_eq!(map.rows().map(|row| row.matches('.').count()).sum::<usize>(), map.tiles.floor().len());
    let (region, edge) = (serde_json::json!(map.regions[0]), serde_json::json!(map.edges[0]));
    assert_eq!((&region["kind"], &region["rects"][0]), (&"partition".into(), &region["bounds"]));
    assert_eq!(edge, serde_json::json!({"from": map.edges[0].from, "to": map.edges[0].to}));
}

/// Leaves a number for later passes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
struct OwnPass {
    /// The number.
    #[reflect(@Bounds(0.0, 9.0))]
    depth: u32,
}

impl Pass for OwnPass {
    fn name(&self) -> &str {
        "OwnPass"
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Slot("depth")]
    }

    fn apply(&self, ctx: &mut GenContext, _: &mut Rng) {
        ctx.blackboard.insert("depth", self.depth);
    }
}

#[test]
fn a_registered_pass_loads_is_checked_and_runs() {
    assert!(text::write(&Pipeline::default().then(OwnPass::default())).unwrap_err().message.contains("not registered"));
    register::<OwnPass>(Category::Play).unwrap();
    register::<OwnPass>(Category::Play).unwrap();
    let pipeline = read(&one_pass("OwnPass(depth: 3)"));
    assert_eq!(pipeline.passes[1].pass.title(), "Own pass");
    assert_eq!(pipeline.run_with_snapshots(0).1[1].blackboard.get("depth"), Some(&3_u32));
    assert_eq!(read(&one_pass("OwnPass(depth: 10)")).check()[0].code, "out_of_bounds");
}
