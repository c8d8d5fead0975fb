//! A pass of your own: registered, read from RON, and listed as the inspector lists it.
//!
//! `cargo run -p barrow-procgen --example own_pass`

use std::error::Error;

use barrow_engine::grid::Rect;
use barrow_engine::meta::Bounds;
use barrow_engine::rng::Rng;
use barrow_engine::text;
use barrow_procgen::{Category, GenContext, Kind, Layer, Pass, Pipeline, register};
use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

/// Cuts a chasm from the top of the map to the bottom.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
struct Chasm {
    /// How many cells wide it is.
    #[reflect(@Bounds(1.0, 9.0))]
    width: i32,
    /// The chance that it shifts sideways in each row.
    #[reflect(@Bounds(0.0, 1.0))]
    wander: f32,
}

impl Default for Chasm {
    fn default() -> Self {
        Self { width: 3, wander: 0.6 }
    }
}

impl Pass for Chasm {
    fn name(&self) -> &str {
        "Chasm"
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Tiles, Layer::Floor]
    }

    fn apply(&self, ctx: &mut GenContext, rng: &mut Rng) {
        let inside = ctx.tiles.floor().interior();
        if inside.w < self.width {
            return ctx.fail("the map is narrower than the chasm");
        }
        let mut x = inside.centre().x;
        for y in inside.y..inside.bottom() {
            x += if rng.chance(self.wander) { rng.between(-1, 1) } else { 0 };
            ctx.tiles.floor_mut().fill(Rect::new(x, y, self.width, 1).intersection(inside), true);
        }
    }
}

const PIPELINE: &str = "Pipeline(
    size: (48, 16),
    passes: [(pass: CoherentNoise(floor_share: 0.3)), (pass: Chasm(width: 4)), (pass: JoinCaves), (pass: StartAndGoal)],
)";

fn main() -> Result<(), Box<dyn Error>> {
    register::<Chasm>(Category::Shape)?;

    // The inspector makes a row of each field: its doc comment is the tooltip, and its bounds the slider.
    let kind = Kind::named("Chasm").ok_or("it is not registered")?;
    println!("{}: {}", kind.title, kind.doc);
    for field in kind.info.as_struct()?.iter() {
        let Bounds(least, most) = field.get_attribute().ok_or("a field has no bounds")?;
        println!("  {}, {least} to {most}:{}", field.name(), field.docs().unwrap_or_default());
    }

    let pipeline: Pipeline = text::read(PIPELINE).value.map_err(|error| error.message)?;
    let mut map = pipeline.run(7);
    map.failure.take().map_or(Ok(()), Err)?;
    map.rows().for_each(|row| println!("{row}"));
    Ok(())
}
