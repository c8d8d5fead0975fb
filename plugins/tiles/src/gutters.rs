//! Tells how a sheet is cut from the lines of one colour between its tiles.

use crate::{Picture, Tileset};

/// The size of square tiles, the margin and the spacing, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gutters {
    size: u32,
    margin: u32,
    spacing: u32,
}

impl Gutters {
    /// The finest way to cut a sheet so that it has nothing left over, and one colour between all its tiles.
    pub fn find(sheet: &Picture) -> Option<Self> {
        // Sprites with clear edges look spaced too, but their sheets have round sizes.
        if sheet.width().is_multiple_of(16) && sheet.height().is_multiple_of(16) {
            return None;
        }
        let with_size =
            |size| (1..=4).flat_map(move |spacing| (0..=4).map(move |margin| Self { size, margin, spacing }));
        (8..=128).step_by(4).flat_map(with_size).find(|gutters| gutters.fit(sheet))
    }

    /// The columns or the rows of pixels between tiles, if whole tiles fill a side.
    fn lines(self, side: u32) -> Option<impl Iterator<Item = u32>> {
        let pitch = self.size + self.spacing;
        let room = (side + self.spacing).checked_sub(self.margin)?;
        // After the last tile comes the margin again, a last gap, or nothing.
        let is_whole = room / pitch >= 2 && [self.margin, self.spacing, 0].contains(&(room % pitch));
        is_whole.then(|| {
            (0..room - room % pitch - self.spacing)
                .filter(move |at| at % pitch >= self.size)
                .map(move |at| at + self.margin)
        })
    }

    fn fit(self, sheet: &Picture) -> bool {
        let (Some(columns), Some(rows)) = (self.lines(sheet.width()), self.lines(sheet.height())) else { return false };
        let color_at = |x, y| sheet.pixel(x, y).map(|color| if color.0[3] == 0 { [0; 4] } else { color.0 });
        let (first, margin) = (color_at(self.margin + self.size, self.margin + self.size), self.margin);
        let down = columns.flat_map(|x| (margin..sheet.height() - margin).map(move |y| (x, y)));
        let across = rows.flat_map(|y| (margin..sheet.width() - margin).map(move |x| (x, y)));
        down.chain(across).all(|(x, y)| color_at(x, y) == first)
    }

    /// Cuts a tileset's sheet this way.
    pub fn cut(self, tileset: &mut Tileset) {
        (tileset.tile_size, tileset.margin, tileset.spacing) = ((self.size, self.size), self.margin, self.spacing);
    }
}
