//! What painting, drawing and saving cost at 1024×1024 with four layers, beside 128×128.

use std::error::Error;
use std::hint::black_box;

use barrow_bench::{Report, Target, least_of, timed};
use barrow_engine::grid::{Cell, Rect, Terrain};
use barrow_engine::rng::Rng;
use barrow_engine::text;
use barrow_tiles::{Art, DrawCache, Layer, LayerKind, PixelRect, Placed, Scene, TileId, TileLayer, tree};

const VIEW: PixelRect = PixelRect::new(0.0, 0.0, 1920.0, 1080.0);

fn level(side: i32) -> Scene {
    let mut rng = Rng::fork(1, "bench");
    let symbols = ['#', '#', '.', '.', ',', '~', 'T', ':'];
    let patches = Terrain::from_fn(side / 4, side / 4, |_| symbols[rng.below(symbols.len())]);
    let terrain = Terrain::from_fn(side, side, |cell| patches.get(Cell::new(cell.x / 4, cell.y / 4)).unwrap_or('#'));
    let mut layers = tree::stack(&[]).to_vec();
    for (id, share) in [("full", 1.0), ("half", 0.5), ("few", 0.05)] {
        let mut layer = TileLayer { tilesets: vec![Art::BUILT_IN.into()], ..TileLayer::default() };
        layer.rows.update(terrain.rect(), |_, _| {
            Some(rng.chance(share).then(|| Placed::new(TileId::new(rng.below(16) as u16, 4))))
        });
        layers.push(Layer::new(id, LayerKind::Tiles(layer)));
    }
    Scene { terrain, layers, ..Scene::default() }
}

/// The least of some runs, in milliseconds.
fn best<T>(runs: i32, mut run: impl FnMut(i32) -> T) -> f64 {
    least_of((0..runs).map(|index| timed(|| run(index)).0)) * 1e3
}

/// One frame of a renderer that keeps a mesh for each version.
fn frame(cache: &mut DrawCache, scene: &Scene, newest: &mut u64) {
    cache.update(scene.clone());
    let seen = *newest;
    for layer in 0..cache.list().layers().len() {
        for key in cache.list().keys(layer, VIEW) {
            let chunk = cache.chunk(layer, key, 0);
            if chunk.version > seen {
                *newest = chunk.version.max(*newest);
                black_box(chunk.meshes(&scene.art));
            }
        }
    }
}

fn measure(side: i32) -> Result<Vec<(&'static str, f64)>, Box<dyn Error>> {
    let (mut scene, mut cache, mut newest) = (level(side), DrawCache::default(), 0);
    frame(&mut cache, &scene, &mut newest);
    let idle = best(20, |_| frame(&mut cache, &scene, &mut newest));
    let stroke = best(20, |index| {
        scene.terrain.update(Rect::new(40, 40, 3, 3), |_, _| if index % 2 == 0 { '~' } else { '#' });
        frame(&mut cache, &scene, &mut newest);
    });
    let (list, all) = (cache.list(), 0..scene.layers.len());
    let saved = text::write(&scene.layers[3])?;
    text::read::<Layer>(&saved).value?;
    Ok(vec![
        ("idle frame", idle),
        ("frame with a stroke", stroke),
        ("chunk picture at 1/16", best(20, |_| list.chunk_picture(all.clone(), Cell::new(1, 1), 1.0 / 16.0))),
        ("whole level at 1/16", best(2, |_| list.render(list.frame(), 1.0 / 16.0, 0, |_| Vec::new()))),
        ("2048×2048 pixels to PNG", {
            let area = PixelRect::new(0.0, 0.0, 2048.0, 2048.0);
            best(2, |_| list.render(area, 1.0, 0, |_| Vec::new()).and_then(|picture| picture.to_png()))
        }),
        ("write a full layer", best(3, |_| text::write(&scene.layers[3]))),
        ("read a full layer", best(3, |_| text::read::<Layer>(&saved))),
    ])
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut report = Report::new("Tiles, on 1024×1024 cells with four layers");
    for ((name, small), (_, large)) in measure(128)?.into_iter().zip(measure(1024)?) {
        report.figure_with(name, large, "ms", Target::None, format!("{:.1} times that on 128×128", large / small));
    }
    Ok(())
}
