//! A grid of global ids as a layer's `data`, in CSV.

use barrow_engine::grid::{CHUNK, Cell, ChunkGrid, Rect};
use rayon::prelude::*;

use crate::tiled::element::Element;
use crate::tiled::words;

/// The rows of a rectangle, each on a new line, with a comma after every number.
fn rows<T: Copy + PartialEq>(grid: &ChunkGrid<T>, rect: Rect, gid: &impl Fn(T) -> u32) -> String {
    let (cells, mut digits) = (grid.read(rect), itoa::Buffer::new());
    let mut text = String::with_capacity(cells.len() * 3);
    for row in cells.chunks(rect.w.max(1) as usize) {
        text.push('\n');
        for cell in row {
            text.push_str(digits.format(gid(*cell)));
            text.push(',');
        }
    }
    text
}

fn ended(mut text: String) -> String {
    text.pop();
    text + "\n"
}

/// The cells of a map of fixed size, or else the chunks of an infinite one whose first cell is at `origin`.
pub fn data<T: Copy + PartialEq + Send + Sync>(
    grid: &ChunkGrid<T>,
    fixed: Option<Rect>,
    origin: Cell,
    gid: impl Fn(T) -> u32 + Sync,
) -> Element {
    let data = Element::new("data").with("encoding", "csv");
    if let Some(map) = fixed {
        let bands: Vec<_> =
            (0..map.h).step_by(CHUNK as usize).map(|y| Rect::new(0, y, map.w, CHUNK).intersection(map)).collect();
        let mut text = String::with_capacity(map.w.max(0) as usize * map.h.max(0) as usize * 4);
        // A few at a time, or the layer's text would be held twice.
        for some in bands.chunks(2 * rayon::current_num_threads()) {
            text.extend(some.par_iter().map(|band| rows(grid, *band, &gid)).collect::<Vec<_>>());
        }
        return Element { text: ended(text), ..data };
    }
    let mut parts: Vec<_> = (grid.chunks())
        .flat_map(|(key, _)| {
            let corner = ChunkGrid::<T>::rect_of(key).min();
            let steps = Rect::new(0, 0, CHUNK / words::CHUNK, CHUNK / words::CHUNK).cells();
            steps.map(move |step| corner + Cell::new(step.x * words::CHUNK, step.y * words::CHUNK))
        })
        .collect();
    parts.sort_unstable();
    data.holding(parts.into_iter().filter_map(|corner| {
        let text = rows(grid, Rect::new(corner.x, corner.y, words::CHUNK, words::CHUNK), &gid);
        let at = corner + origin;
        let chunk = Element::new("chunk")
            .with("x", at.x)
            .with("y", at.y)
            .with("width", words::CHUNK)
            .with("height", words::CHUNK);
        text.bytes().any(|byte| matches!(byte, b'1'..=b'9')).then(|| Element { text: ended(text), ..chunk })
    }))
}
