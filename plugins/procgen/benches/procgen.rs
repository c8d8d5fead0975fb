//! Generation beside mapgen 0.6 on one thread, and how each pass grows with its cells.
//!
//! Where the program has been built beside it, it also times `barrow survey`.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

use barrow_bench::{Report, Target, least_on};
use barrow_engine::jobs::Progress;
use barrow_engine::rng::Rng;
use barrow_procgen::passes::*;
use barrow_procgen::{AnyPass, Entry, GenContext, Measure, Pipeline, Recipe, Sources, catalogue, recipes};
use mapgen::filter as peer;
use mapgen::{MapBuilder, MapFilter};
use rand::SeedableRng;
use rand::rngs::StdRng;

const SEEDS: u64 = 8;
const FRAME_MS: f64 = 16.0;
/// How many times dearer a cell may be on the largest map, which no cache holds.
const MOST_GROWTH: f64 = 4.0;

/// The least time, in microseconds, that `work` takes on what `prepare` gives.
fn least<T, R>(prepare: impl FnMut() -> T, work: impl FnMut(T) -> R) -> f64 {
    least_on(prepare, work) * 1e6
}

/// Compares the means over the seeds of each side's least time.
fn race(report: &mut Report, name: &str, ours: &Pipeline, filters: Vec<Box<dyn MapFilter>>, target: f64) {
    let (width, height) = ours.size;
    let mut theirs = MapBuilder::new(width as usize, height as usize);
    filters.into_iter().for_each(|filter| _ = theirs.with(filter));
    let (mut our_time, mut their_time) = (0.0, 0.0);
    // Ours is measured too, as in a survey.
    let surveyed = |seed| {
        let (map, progress) = (ours.run(seed), Progress::default());
        [Measure::FloorCells, Measure::RouteLength].map(|measure| measure.of(&map, &progress))
    };
    for seed in 0..SEEDS {
        assert_eq!(ours.run(seed).failure, None);
        our_time += least(|| seed, surveyed) / SEEDS as f64;
        their_time += least(|| StdRng::seed_from_u64(seed), |mut rng| theirs.build_with_rng(&mut rng)) / SEEDS as f64;
    }
    let by_command = barrow_bench::program().and_then(|program| survey_time(&program, ours));
    for (name, time) in [(format!("{name}, {width}×{height}"), Some(our_time)), ("  barrow survey".into(), by_command)]
    {
        match time.map(|time| (their_time / time, format!("{time:.1} µs against {their_time:.0} µs"))) {
            Some((ratio, times)) => report.figure_with(name, ratio, "×", Target::AtLeast(target), times),
            None => report.skip(name, barrow_bench::NO_PROGRAM),
        }
    }
}

/// The time a seed of the whole command on one thread, its start and its JSON included.
fn survey_time(program: &Path, pipeline: &Pipeline) -> Option<f64> {
    let (file, seeds) = (
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("race.pipeline.ron"),
        80_000_000 / (pipeline.size.0 * pipeline.size.1),
    );
    std::fs::write(&file, barrow_engine::text::write_line(pipeline).ok()?).ok()?;
    let mut command = Command::new(program);
    command
        .arg("survey")
        .arg(file)
        .args(["--json", "--jobs", "1", "--seeds", &format!("0..{seeds}")])
        .stdout(Stdio::null());
    Some(least(|| (), |()| assert!(command.status().is_ok_and(|status| status.success()))) / f64::from(seeds))
}

fn caves(width: u32, height: u32) -> Pipeline {
    Pipeline::new(width, height)
        .then(RandomFill::default())
        .then(Cellular::default())
        .then(KeepLargest {})
        .then(StartAndGoal {})
}

fn rooms(width: u32, height: u32) -> Pipeline {
    (Pipeline::new(width, height).then(Partition::default()).then(CarveRooms::default()).then(Connect::default()))
        .then(SpanningTree::default())
        .then(CarveCorridors::default())
        .then(StartAndGoal {})
}

fn races(report: &mut Report) {
    let start = || peer::AreaStartingPosition::new(peer::XStart::CENTER, peer::YStart::CENTER);
    for (width, height) in [(80, 50), (256, 256)] {
        let (noise, automaton) = (peer::NoiseGenerator::uniform(), peer::CellularAutomata::new());
        let (cull, exit) = (peer::CullUnreachable::new(), peer::DistantExit::new);
        race(report, "caves", &caves(width, height), vec![noise, automaton, start(), cull, exit()], 50.0);
        // `BspInterior` fills the map with rooms and joins them, as ours does.
        race(report, "rooms, BspInterior", &rooms(width, height), vec![peer::BspInterior::new(), start(), exit()], 2.0);
        // `BspRooms` stops after 240 tries at any size, so on a large map it makes far fewer rooms.
        let sparse: Vec<Box<dyn MapFilter>> =
            vec![peer::BspRooms::new(), peer::NearestCorridors::new(), start(), exit()];
        race(report, "rooms, BspRooms", &rooms(width, height), sparse, 2.0);
    }
}

/// What the recipes bring, and a sub-pipeline.
fn sources() -> Sources {
    let mut all = Sources::default();
    for Recipe { sources, .. } in recipes() {
        all.levels.extend(BTreeMap::clone(&sources.levels));
        all.terrain.extend(BTreeMap::clone(&sources.terrain));
    }
    all.pipelines.insert("smooth".into(), Pipeline::default().then(Smooth::default()).into());
    all
}

/// Prints the time a cell of each pass, on the map that the passes before it leave. `timed` holds what has been printed.
fn growth(report: &mut Report, pipeline: &Pipeline, timed: &mut Vec<AnyPass>) {
    let (sources, progress) = (sources(), Progress::default());
    let mut maps =
        [(80, 50), (256, 256), (1024, 1024)].map(|(w, h)| GenContext::new(w, h, &progress).with(&sources, &progress));
    for Entry { pass, .. } in &pipeline.passes {
        let apply = |mut ctx: GenContext| {
            pass.apply(&mut ctx, &mut Rng::fork(1, pass.name()));
            ctx
        };
        if !timed.contains(pass) {
            let cells = |ctx: &GenContext| f64::from(ctx.tiles.rect().w * ctx.tiles.rect().h);
            let [small, middle, large] = maps.each_ref().map(|ctx| least(|| ctx.clone(), apply) * 1e3 / cells(ctx));
            let cells = format!("{small:.2}, {middle:.2} and {large:.2} ns a cell");
            report.figure_with(pass.name(), large / small.max(middle), "×", Target::AtMost(MOST_GROWTH), cells);
            timed.push(pass.clone());
        }
        maps = maps.map(apply);
        assert!(!maps.iter().any(GenContext::should_stop), "{} failed", pass.name());
    }
}

fn growths(report: &mut Report) {
    report.section("how much dearer a cell is at 1024×1024 than at 80×50 or 256×256");
    let (blank, recipe) =
        (Pipeline::default, |name| Recipe::named(name).map(|recipe| recipe.pipeline).unwrap_or_default());
    let stamp = Stamp { prefabs: vec![Prefab { level: "vault".into(), weight: 1 }], count: 4, ..Default::default() };
    let pipelines = [
        recipe("caves").then(Border::default()).then(Scatter::default()).then(Paint::default()).then(Mirror::default()),
        caves(1, 1).then(Grow::default()).then(Shrink::default()).then(SubPipeline { pipeline: "smooth".into() }),
        recipe("rooms").then(GiveRole::default()).then(Locks::default()).then(Stairs::default()),
        recipe("rooms").then(PuzzleLocks::default()).then(Require::default()).then(Limit::default()),
        recipe("rooms").then(RequireSound::default()),
        recipe("maze").then(TrimDeadEnds::default()),
        blank().then(CoherentNoise::default()),
        blank().then(DrunkardsWalk::default()),
        blank().then(Voronoi::default()),
        blank().then(WaveCollapse { sample: "sample".into(), ..Default::default() }),
        (blank().then(stamp).then(ScatterRooms { shape: RoomShape::Mixed, ..Default::default() }))
            .then(Connect { method: ConnectMethod::Nearest, ..Default::default() })
            .then(CarveCorridors { route: Route::Search, ..Default::default() }),
    ];
    let mut timed = Vec::new();
    pipelines.iter().for_each(|pipeline| growth(report, pipeline, &mut timed));
    for kind in catalogue() {
        assert!(timed.iter().any(|pass| pass.name() == kind.name), "{} is not timed", kind.name);
    }
}

fn frames(report: &mut Report) {
    report.section("the slowest seed of each recipe at 128×128");
    for mut recipe in recipes() {
        recipe.pipeline.size = (128, 128);
        let time = |seed| least(|| seed, |seed| assert_eq!(recipe.run(seed).failure, None));
        report.figure(recipe.name, (0..SEEDS).map(time).fold(0.0, f64::max) / 1e3, "ms", Target::AtMost(FRAME_MS));
    }
}

fn main() -> ExitCode {
    let mut report = Report::new("Generation, beside mapgen");
    [races, growths, frames].into_iter().for_each(|part| part(&mut report));
    report.finish()
}
