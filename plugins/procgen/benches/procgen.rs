//! Generation beside mapgen 0.6 on one thread, and how each pass grows with its cells.
//!
//! With `BARROW` set to a release build of the program, it also times `barrow survey`.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::hint::black_box;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

use std::time::{Duration, Instant};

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
#[expect(clippy::disallowed_methods, reason = "a benchmark measures time")]
fn least<T, R>(mut prepare: impl FnMut() -> T, mut work: impl FnMut(T) -> R) -> f64 {
    let (began, mut best, mut runs) = (Instant::now(), Duration::MAX, 0);
    while runs < 5 || began.elapsed() < Duration::from_millis(100) {
        let input = prepare();
        let start = Instant::now();
        black_box(work(input));
        (best, runs) = (best.min(start.elapsed()), runs + 1);
    }
    best.as_secs_f64() * 1e6
}

/// Prints the mean over the seeds of each side's least time, and returns whether the target is met.
fn race(name: &str, ours: &Pipeline, filters: Vec<Box<dyn MapFilter>>, target: f64) -> bool {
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
    let (ratio, size) = (their_time / our_time, format!("{width}x{height}"));
    println!("{name:<28}{size:>8}{our_time:>10.1} µs{their_time:>10.1} µs{ratio:>8.1}x   target {target}x");
    let by_command = std::env::var_os("BARROW").and_then(|program| survey_time(&program, ours));
    by_command
        .into_iter()
        .for_each(|time| println!("{:<36}{time:>10.1} µs{:>21.1}x", "  barrow survey", their_time / time));
    ratio >= target && by_command.is_none_or(|time| their_time / time >= target)
}

/// The time a seed of the whole command on one thread, its start and its JSON included.
fn survey_time(program: &OsStr, pipeline: &Pipeline) -> Option<f64> {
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

fn races() -> bool {
    println!("{:<28}{:>8}{:>13}{:>13}", "", "size", "Barrow", "mapgen");
    let start = || peer::AreaStartingPosition::new(peer::XStart::CENTER, peer::YStart::CENTER);
    let mut met = true;
    for (width, height) in [(80, 50), (256, 256)] {
        let (noise, automaton) = (peer::NoiseGenerator::uniform(), peer::CellularAutomata::new());
        let (cull, exit) = (peer::CullUnreachable::new(), peer::DistantExit::new);
        met &= race("caves", &caves(width, height), vec![noise, automaton, start(), cull, exit()], 50.0);
        // `BspInterior` fills the map with rooms and joins them, as ours does.
        met &= race("rooms, BspInterior", &rooms(width, height), vec![peer::BspInterior::new(), start(), exit()], 2.0);
        // `BspRooms` stops after 240 tries at any size, so on a large map it makes far fewer rooms.
        let sparse: Vec<Box<dyn MapFilter>> =
            vec![peer::BspRooms::new(), peer::NearestCorridors::new(), start(), exit()];
        met &= race("rooms, BspRooms", &rooms(width, height), sparse, 2.0);
    }
    met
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

/// Prints the time a cell of each pass, on the map that the passes before it leave, and returns
/// whether each stays in step with its cells. `timed` holds what has been printed.
fn growth(pipeline: &Pipeline, timed: &mut Vec<AnyPass>) -> bool {
    let (sources, progress, mut met) = (sources(), Progress::default(), true);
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
            let in_step = large <= MOST_GROWTH * small.max(middle);
            println!(
                "{:<28}{small:>12.2}{middle:>12.2}{large:>12.2}{}",
                pass.name(),
                if in_step { "" } else { "   too steep" }
            );
            met &= in_step;
            timed.push(pass.clone());
        }
        maps = maps.map(apply);
        assert!(!maps.iter().any(GenContext::should_stop), "{} failed", pass.name());
    }
    met
}

fn growths() -> bool {
    println!("\n{:<28}{:>12}{:>12}{:>12}", "ns a cell", "80x50", "256x256", "1024x1024");
    let (blank, recipe) =
        (Pipeline::default, |name| Recipe::named(name).map(|recipe| recipe.pipeline).unwrap_or_default());
    let stamp = Stamp { prefabs: vec![Prefab { level: "vault".into(), weight: 1 }], count: 4, ..Default::default() };
    let pipelines = [
        recipe("caves").then(Border::default()).then(Scatter::default()).then(Paint::default()).then(Mirror::default()),
        caves(1, 1).then(Grow::default()).then(Shrink::default()).then(SubPipeline { pipeline: "smooth".into() }),
        recipe("rooms").then(GiveRole::default()).then(Locks::default()).then(Stairs::default()),
        recipe("rooms").then(PuzzleLocks::default()).then(Require::default()).then(Limit::default()),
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
    let met = pipelines.map(|pipeline| growth(&pipeline, &mut timed));
    for kind in catalogue() {
        assert!(timed.iter().any(|pass| pass.name() == kind.name), "{} is not timed", kind.name);
    }
    !met.contains(&false)
}

/// Prints each recipe's time on its slowest seed, and returns whether all fit in a frame.
fn frames() -> bool {
    println!("\n{:<28}{:>12}", "128x128", "slowest seed");
    let fits = |mut recipe: Recipe| {
        recipe.pipeline.size = (128, 128);
        let time = |seed| least(|| seed, |seed| assert_eq!(recipe.run(seed).failure, None));
        let slowest = (0..SEEDS).map(time).fold(0.0, f64::max) / 1e3;
        println!("{:<28}{slowest:>9.2} ms   target {FRAME_MS} ms", recipe.name);
        slowest <= FRAME_MS
    };
    !Vec::from_iter(recipes().into_iter().map(fits)).contains(&false)
}

fn main() -> ExitCode {
    if races() & growths() & frames() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
