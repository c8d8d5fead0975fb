//! A room in each partition.

use barrow_engine::jobs::Progress;

use super::prelude::*;
use crate::cells::{CellSet, Noise, Parts, Rule, evolve};
use crate::{RegionKind, Shape};

/// Carves a room in each partition. Rooms have odd sides and lie on odd cells, so that corridors meet
/// them squarely. A room that would touch a prefab is left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct CarveRooms {
    /// The outline of the rooms.
    pub shape: RoomShape,
    /// The shortest side of a room, where its partition has the space.
    #[reflect(@Bounds(1.0, 127.0))]
    pub min_size: i32,
    /// The longest side of a room. It holds even if the shortest is longer.
    #[reflect(@Bounds(1.0, 255.0))]
    pub max_size: i32,
    /// The chance that a partition gets a room. At least one does.
    #[reflect(@Bounds(0.0, 1.0))]
    pub chance: f32,
}

/// The outline of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub enum RoomShape {
    /// Four straight walls.
    Rectangle,
    /// An oval.
    Round,
    /// A rough hollow.
    Cave,
    /// Half are rectangles, and the rest round or caves.
    Mixed,
}

impl Default for CarveRooms {
    fn default() -> Self {
        Self { shape: RoomShape::Rectangle, min_size: 5, max_size: 11, chance: 0.95 }
    }
}

impl Pass for CarveRooms {
    fn name(&self) -> &str {
        "CarveRooms"
    }

    fn reads(&self) -> &[Layer] {
        &[Layer::Partitions]
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Tiles, Layer::Floor, Layer::Rooms]
    }

    fn apply(&self, ctx: &mut GenContext, rng: &mut Rng) {
        let interior = ctx.tiles.floor().interior();
        let spaces = ctx.regions_of(RegionKind::Partition).map(|(_, region)| region.bounds.intersection(interior));
        let spaces: Vec<_> = spaces.filter_map(trim_to_lanes).collect();
        if spaces.is_empty() {
            return ctx.fail("no partition has space for a room");
        }
        let open = ctx.is_hemmed_in().then(|| ctx.open_ground());
        let certain = rng.below(spaces.len());
        for (index, space) in spaces.into_iter().enumerate() {
            // Every partition takes the same draws, so that tuning one thing reshuffles no other.
            let bounds = room_in(space, self.min_size, self.max_size, rng);
            let (wanted, pick, noise) = (rng.chance(self.chance), rng.below(4), Noise::new(rng));
            if ctx.should_stop() {
                return;
            }
            if (wanted || index == certain) && open.as_ref().is_none_or(|open| open.covers(bounds)) {
                let cells = self.shape.cells(bounds, pick, noise, ctx.progress());
                ctx.carve_room(cells);
            }
        }
        if ctx.regions_of(RegionKind::Room).next().is_none() {
            ctx.fail("no room fits within the limit");
        }
    }
}

impl RoomShape {
    /// The cells of a room. `pick`, from 0 to 3, settles what a mixed one is.
    pub(super) fn cells(self, bounds: Rect, pick: usize, noise: Noise, progress: &Progress) -> Shape {
        match (self, pick) {
            (Self::Round, _) | (Self::Mixed, 0) => Shape::of_rects(oval(bounds)),
            (Self::Cave, _) | (Self::Mixed, 1) => hollow(bounds, noise, progress),
            _ => bounds.into(),
        }
    }
}

/// A rectangle with odd sides on odd cells, somewhere in a space that is one too.
pub(super) fn room_in(space: Rect, min_size: i32, max_size: i32, rng: &mut Rng) -> Rect {
    let [(x, w), (y, h)] = [(space.x, space.w), (space.y, space.h)].map(|(start, length)| {
        let most = (max_size.clamp(1, length) - 1) / 2;
        let half = rng.between((min_size / 2).clamp(0, most), most);
        (start + 2 * rng.between(0, length / 2 - half), 2 * half + 1)
    });
    Rect::new(x, y, w, h)
}

/// The largest rectangle inside another whose four sides lie on odd cells.
pub(super) fn trim_to_lanes(rect: Rect) -> Option<Rect> {
    let (x, y) = (rect.x | 1, rect.y | 1);
    let trimmed = Rect::new(x, y, (rect.right() & !1) - x, (rect.bottom() & !1) - y);
    (!trimmed.is_empty()).then_some(trimmed)
}

/// The rows of the oval inside a rectangle with odd sides.
fn oval(bounds: Rect) -> impl Iterator<Item = Rect> {
    let (middle, w, h) = (bounds.centre(), i64::from(bounds.w), i64::from(bounds.h));
    (bounds.y..bounds.bottom()).map(move |y| {
        let across = 2 * i64::from(y - middle.y);
        let reach = ((w * w * (h * h - across * across)).isqrt() / (2 * h)) as i32;
        Rect::new(middle.x - reach, y, 2 * reach + 1, 1)
    })
}

/// Smoothed noise around an open middle, in one piece.
fn hollow(bounds: Rect, noise: Noise, progress: &Progress) -> Shape {
    let mut cells = CellSet::new(bounds.w + 2, bounds.h + 2);
    let inside = cells.interior();
    let middle = inside.grown(-((bounds.w.min(bounds.h) + 2) / 4));
    let open_middle = |cells: &mut CellSet| oval(middle).for_each(|row| cells.fill(row, true));
    noise.sprinkle(&mut cells, inside, 0.45);
    open_middle(&mut cells);
    evolve(&mut cells, Rule::Majority, 2, progress);
    open_middle(&mut cells);
    let parts = Parts::of(&cells, progress);
    let (main, offset) = (parts.largest(), bounds.min() - inside.min());
    Shape::of_rects(parts.runs().filter(|(_, part)| Some(*part) == main).map(|(run, _)| run.moved(offset)))
}
