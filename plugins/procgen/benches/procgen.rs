//! Generation beside mapgen 0.6 on one thread, and how each pass grows with its cells.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use barrow_engine::jobs::Progress;
use barrow_engine::rng::Rng;
use barrow_procgen::passes::*;
use barrow_procgen::{AnyPass, GenContext, Pipeline, recipes};
use mapgen::filter as peer;
use mapgen::{MapBuilder, MapFilter};
use rand::SeedableRng;
use rand::rngs::StdRng;

const SEEDS: u64 = 8;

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
    for seed in 0..SEEDS {
        assert_eq!(ours.run(seed).failure, None);
        our_time += least(|| seed, |seed| ours.run(seed)) / SEEDS as f64;
        their_time += least(|| StdRng::seed_from_u64(seed), |mut rng| theirs.build_with_rng(&mut rng)) / SEEDS as f64;
    }
    let (ratio, size) = (their_time / our_time, format!("{width}x{height}"));
    println!("{name:<28}{size:>8}{our_time:>10.1} µs{their_time:>10.1} µs{ratio:>8.1}x   target {target}x");
    ratio >= target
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

/// Prints the time a cell of each pass, on the map that the passes before it leave.
fn growth(passes: &[AnyPass]) {
    let mut maps = [(80, 50), (256, 256), (1024, 1024)].map(|(w, h)| GenContext::new(w, h, &Progress::default()));
    for pass in passes {
        print!("{:<28}", pass.name());
        for ctx in &mut maps {
            let apply = |mut ctx: GenContext| {
                pass.apply(&mut ctx, &mut Rng::fork(1, pass.name()));
                ctx
            };
            print!("{:>12.2}", least(|| ctx.clone(), apply) * 1e3 / f64::from(ctx.tiles.rect().w * ctx.tiles.rect().h));
            *ctx = apply(ctx.clone());
        }
        println!();
    }
    println!();
}

fn main() -> ExitCode {
    let met = races();
    println!("\n{:<28}{:>12}{:>12}{:>12}", "ns a cell", "80x50", "256x256", "1024x1024");
    let searched = (Pipeline::default().then(Partition::default()))
        .then(CarveRooms { shape: RoomShape::Mixed, ..Default::default() })
        .then(Connect { method: ConnectMethod::Nearest, ..Default::default() })
        .then(CarveCorridors { route: Route::Search, ..Default::default() });
    let joined = (Pipeline::default().then(RandomFill { wall_chance: 0.57 }).then(Cellular::default()))
        .then(Border::default())
        .then(JoinCaves::default())
        .then(TrimDeadEnds::default())
        .then(Scatter::default());
    for pipeline in recipes().into_iter().map(|recipe| recipe.pipeline).chain([searched, joined]) {
        growth(&Vec::from_iter(pipeline.passes.into_iter().map(|entry| entry.pass)));
    }
    if met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
