//! Randomness that is looked up by place instead of drawn in order.

use barrow_engine::grid::{Cell, Rect};
use barrow_engine::rng::Rng;

use super::CellSet;

/// A random value for every cell. A cell keeps its value when a parameter or the map's size
/// changes, so the map follows a drag instead of jumping.
#[derive(Clone, Copy, Debug)]
pub struct Noise(u64);

impl Noise {
    /// A field, for one draw from the stream.
    pub fn new(rng: &mut Rng) -> Self {
        Self(rng.next_u64())
    }

    /// 64 random bits for a cell. Each `plane` gives others.
    #[inline]
    pub fn bits(self, cell: Cell, plane: u8) -> u64 {
        // SplitMix64, at a place in its sequence that the cell and the plane choose.
        let place = u64::from(cell.y as u32) << 36 | u64::from(cell.x as u32) << 8 | u64::from(plane);
        let mut bits = self.0.wrapping_add(place.wrapping_mul(0x9E37_79B9_7F4A_7C15));
        bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        bits ^ bits >> 31
    }

    /// Leaves each cell of a rectangle out of the set with this chance, and else puts it in.
    pub fn sprinkle(self, set: &mut CellSet, rect: Rect, chance_out: f32) {
        let Ok(threshold) = u32::try_from((f64::from(chance_out) * 4_294_967_296.0) as u64) else {
            return set.fill(rect, false);
        };
        // Each cell has a 32-bit number whose digits lie in 32 planes. Comparing 64 of them with the
        // threshold from the top digit down settles half of the open ones at each digit.
        set.fill_with(rect, |first| {
            let (mut below, mut open, mut rest, mut plane) = (0, !0_u64, threshold, 0);
            while rest != 0 && open != 0 {
                let digits = self.bits(first, plane);
                let wanted = if rest >> 31 == 1 { !0 } else { 0 };
                below |= open & wanted & !digits;
                open &= !(digits ^ wanted);
                (rest, plane) = (rest << 1, plane + 1);
            }
            !below
        });
    }
}
