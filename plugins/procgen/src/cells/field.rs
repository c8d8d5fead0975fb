//! Gradient noise in layers. It is our own, and uses only exact arithmetic, so that a seed outlives upgrades.

use barrow_engine::grid::Cell;
use barrow_engine::jobs::Progress;

use super::{CellSet, Noise};

/// How finely heights are told apart.
const LEVELS: usize = 8_192;

/// A rolling landscape.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// Its randomness.
    pub noise: Noise,
    /// About how many cells lie between one hill and the next.
    pub scale: f32,
    /// How many layers it has, each twice as fine and half as high as the one before.
    pub detail: u8,
    /// How much it sinks towards the edge of the map, from 0 to 1.
    pub falloff: f32,
}

impl Field {
    /// The highest share of some cells.
    pub fn highest(&self, among: &CellSet, share: f32, progress: &Progress) -> CellSet {
        if share >= 1.0 {
            return among.clone();
        }
        let (mut levels, mut counts) = (Vec::with_capacity(among.len()), vec![0; LEVELS]);
        let (mut row, mut row_y) = (vec![0.0; among.rect().w as usize], None);
        for cell in among.iter() {
            if row_y.replace(cell.y) != Some(cell.y) {
                if progress.is_cancelled() {
                    return among.emptied();
                }
                self.heights(cell.y, among.rect().h, &mut row);
            }
            let level = (((row[cell.x as usize] + 5.0) * (LEVELS / 8) as f32) as usize).min(LEVELS - 1);
            counts[level] += 1;
            levels.push(level as u16);
        }
        let (wanted, mut above) = ((levels.len() as f64 * f64::from(share)).round() as usize, 0);
        let short = counts.iter().rev().take_while(|count| {
            let is_short = above < wanted;
            above += **count;
            is_short
        });
        let (least, mut chosen) = (LEVELS - short.count(), among.emptied());
        among.iter().zip(levels).for_each(|(cell, level)| chosen.set(cell, usize::from(level) >= least));
        chosen
    }

    fn heights(&self, y: i32, height: i32, row: &mut [f32]) {
        let off_centre = |place: f32, side: f32| {
            let away = (2.0 * place + 1.0) / side - 1.0;
            away * away * away * away
        };
        let (down, width) = (off_centre(y as f32, height as f32), row.len() as f32);
        for (x, value) in row.iter_mut().enumerate() {
            *value = -1.5 * self.falloff * (off_centre(x as f32, width) + down);
        }
        let (mut pitch, mut strength) = (1.0 / self.scale, 1.0);
        for layer in 0..self.detail {
            // Each layer's lattice is shifted, or all would be flat at the same cells.
            let shift = 0.37 * f32::from(layer + 1);
            let v = y as f32 * pitch + shift;
            let (top, v) = (v as i32, v - (v as i32) as f32);
            let (mut left, mut slopes) = (-1, [(0.0, 0.0); 4]);
            for (x, value) in row.iter_mut().enumerate() {
                let u = x as f32 * pitch + shift;
                if std::mem::replace(&mut left, u as i32) != left {
                    slopes =
                        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| self.slope(Cell::new(left + x, top + y), layer));
                }
                let (u, [a, b, c, d]) = (u - left as f32, slopes);
                let upper = blend(a.0 * u + a.1 * v, b.0 * (u - 1.0) + b.1 * v, u);
                let lower = blend(c.0 * u + c.1 * (v - 1.0), d.0 * (u - 1.0) + d.1 * (v - 1.0), u);
                *value += strength * blend(upper, lower, v);
            }
            (pitch, strength) = (pitch * 2.0, strength * 0.5);
        }
    }

    fn slope(&self, corner: Cell, layer: u8) -> (f32, f32) {
        let bits = self.noise.bits(corner, layer);
        (f32::from(bits as i8) / 128.0, f32::from((bits >> 8) as i8) / 128.0)
    }
}

fn blend(from: f32, to: f32, along: f32) -> f32 {
    from + (to - from) * along * along * (3.0 - 2.0 * along)
}
