//! Maps as small pictures in the colours of their terrain, alone or on a contact sheet.

use barrow_crawl::{EntityKind, TerrainKinds};
use barrow_engine::color::Color;
use barrow_engine::grid::Cell;
use barrow_engine::limits;
use barrow_procgen::{Map, Tiles};
use barrow_tiles::{Picture, PictureError};

const GROUND: Color = Color::hex(0x121118);
const LABEL: Color = Color::hex(0xe4e1ee);
const FAILED: Color = Color::hex(0xff7a7a);
/// The digits, 3 pixels by 5, row by row from the highest bit.
const DIGITS: [u16; 10] = [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];

struct Pixels {
    width: i32,
    height: i32,
    colors: Vec<[u8; 4]>,
}

impl Pixels {
    /// A square of one colour, as far as it is on the picture.
    fn dot(&mut self, at: Cell, side: i32, color: [u8; 4]) {
        for y in at.y.max(0)..(at.y + side).min(self.height) {
            (at.x.max(0)..(at.x + side).min(self.width))
                .for_each(|x| self.colors[y as usize * self.width as usize + x as usize] = color);
        }
    }

    fn finish(self) -> Result<Picture, PictureError> {
        Picture::new(self.width as u32, self.height as u32, self.colors.into_flattened())
    }
}

/// A pixel for each cell, or for every few, and how many that is.
fn sampled(tiles: &Tiles, longest: u32, color: impl Fn(Cell) -> [u8; 4]) -> (Pixels, i32) {
    let rect = tiles.rect();
    let step = (rect.w.max(rect.h) as u32).div_ceil(longest.max(1)).max(1);
    let cells = (0..rect.h)
        .step_by(step as usize)
        .flat_map(|y| (0..rect.w).step_by(step as usize).map(move |x| Cell::new(x, y)));
    let [width, height] = [rect.w, rect.h].map(|side| (side as u32).div_ceil(step) as i32);
    (Pixels { width, height, colors: cells.map(color).collect() }, step as i32)
}

/// A picture of some tiles, with a side of `longest` at most, in the colour that `color` gives each cell.
pub fn tiles_picture(tiles: &Tiles, longest: u32, color: impl Fn(Cell) -> [u8; 4]) -> Option<Picture> {
    sampled(tiles, longest, color).0.finish().ok()
}

/// A map in the colours of its terrain, with its start in green, its goal in gold, and its doors.
pub fn thumbnail(map: &Map, kinds: TerrainKinds, longest: u32) -> Option<Picture> {
    let (mut pixels, step) = sampled(&map.tiles, longest, |cell| kinds.color(map.tiles.symbol(cell)).0);
    for entity in map.entities.values() {
        let (color, side) = match &entity.kind {
            EntityKind::Start => (0x5be07a, 3),
            EntityKind::Goal | EntityKind::Stairs(_) => (0xffc94d, 3),
            EntityKind::Door(door) if door.gate.is_some() || door.locked => (0xff5a5a, 1),
            EntityKind::Door(_) if step == 1 => (0x8a5526, 1),
            _ => continue,
        };
        pixels.dot(Cell::new(entity.at.x / step - side / 2, entity.at.y / step - side / 2), side, Color::hex(color).0);
    }
    pixels.finish().ok()
}

/// Thumbnails of one size in rows, each over its seed, which is red where the pipeline failed.
pub fn contact_sheet(maps: &[(u64, bool, Picture)]) -> Result<Picture, PictureError> {
    const GAP: i32 = 8;
    const LABEL_HEIGHT: i32 = 14;
    let (width, height) =
        maps.first().map_or((1, 1), |(.., picture)| (picture.width() as i32, picture.height() as i32));
    let zoom = (160 / width.max(height)).max(1);
    let digits = maps.iter().map(|(seed, ..)| seed.to_string().len() as i32).max().unwrap_or(1);
    let (across, down) = ((width * zoom).max(digits * 8) + GAP, height * zoom + LABEL_HEIGHT + GAP);
    let columns = (maps.len() as i32 * down * 3 / 2 / across).isqrt().clamp(1, maps.len().max(1) as i32);
    let (width, height) = (columns * across + GAP, (maps.len() as u32).div_ceil(columns as u32) as i32 * down + GAP);
    if width.max(height) as u32 > limits::IMAGE_SIDE {
        return Picture::new(width as u32, height as u32, Vec::new());
    }
    let mut sheet = Pixels { width, height, colors: vec![GROUND.0; width as usize * height as usize] };
    for (index, (seed, failed, picture)) in (0..).zip(maps) {
        let corner = Cell::new(index % columns * across + GAP, index / columns * down + GAP);
        for (at, color) in picture.rect().cells().zip(picture.rgba().as_chunks().0) {
            sheet.dot(corner + Cell::new(at.x * zoom, at.y * zoom), zoom, *color);
        }
        for (place, digit) in (0..).zip(seed.to_string().bytes()) {
            for bit in (0..15).filter(|bit| DIGITS[usize::from(digit - b'0')] >> (14 - bit) & 1 == 1) {
                let at = corner + Cell::new(place * 8 + bit % 3 * 2, down - LABEL_HEIGHT - GAP + 3 + bit / 3 * 2);
                sheet.dot(at, 2, if *failed { FAILED.0 } else { LABEL.0 });
            }
        }
    }
    sheet.finish()
}
