//! Lining nodes up, and spacing them evenly.

use egui::{Rect, Vec2};

use super::actions::{ALIGN_BOTTOM, ALIGN_LEFT, ALIGN_RIGHT, ALIGN_TOP, SPREAD_ACROSS, SPREAD_DOWN};
use crate::actions::Action;

/// Distributed nodes stand at least this far apart.
const LEAST_GAP: f32 = 16.0;

/// A way to arrange nodes along an axis, which is 0 across and 1 down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    /// All start where the first does.
    Starts(usize),
    /// All end where the last does.
    Ends(usize),
    /// The gaps between them are equal.
    Evenly(usize),
}

impl Arrangement {
    /// Each with its action.
    pub const ALL: [(Self, &'static Action); 6] = [
        (Self::Starts(0), &ALIGN_LEFT),
        (Self::Ends(0), &ALIGN_RIGHT),
        (Self::Starts(1), &ALIGN_TOP),
        (Self::Ends(1), &ALIGN_BOTTOM),
        (Self::Evenly(0), &SPREAD_ACROSS),
        (Self::Evenly(1), &SPREAD_DOWN),
    ];

    /// The fewest nodes that it makes sense of.
    pub fn fewest(self) -> usize {
        if matches!(self, Self::Evenly(_)) { 3 } else { 2 }
    }

    /// How far each of some nodes has to move.
    pub fn moves(self, rects: &[Rect]) -> Vec<Vec2> {
        let (Self::Starts(axis) | Self::Ends(axis) | Self::Evenly(axis)) = self;
        let all = rects.iter().copied().fold(Rect::NOTHING, Rect::union);
        let mut order: Vec<usize> = (0..rects.len()).collect();
        order.sort_by(|a, b| rects[*a].min[axis].total_cmp(&rects[*b].min[axis]));
        let free = all.size()[axis] - rects.iter().map(|rect| rect.size()[axis]).sum::<f32>();
        let gap = (free / (rects.len().max(2) - 1) as f32).max(LEAST_GAP);
        let (mut moves, mut next) = (vec![Vec2::ZERO; rects.len()], all.min[axis]);
        for (index, rect) in order.into_iter().map(|index| (index, rects[index])) {
            moves[index][axis] = match self {
                Self::Starts(_) => all.min[axis] - rect.min[axis],
                Self::Ends(_) => all.max[axis] - rect.max[axis],
                Self::Evenly(_) => (next - rect.min[axis]).round(),
            };
            next += rect.size()[axis] + gap;
        }
        moves
    }
}
