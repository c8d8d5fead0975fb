//! How much each clip of a blend weighs. Gradient bands serve the line and the plane alike: they need no
//! triangles, change smoothly everywhere, and on a line come to mixing the two neighbours.

/// A place in a blend.
pub(crate) type Point = [f32; 2];

/// One clip's weight before all are brought to a sum of 1.
fn band(own: Point, all: &[Point], at: Point) -> f32 {
    let towards = |other: &Point| {
        let [x, y] = [other[0] - own[0], other[1] - own[1]];
        let far = x * x + y * y;
        // Clips on one spot share it.
        if far > 1e-12 { ((at[0] - own[0]) * x + (at[1] - own[1]) * y) / far } else { 0.0 }
    };
    (1.0 - all.iter().map(towards).fold(0.0, f32::max)).max(0.0)
}

/// The weights of clips at `points`, which sum to 1. The nearest always has a band of a half or more.
pub(crate) fn weights(points: &[Point], at: Point) -> impl Iterator<Item = f32> {
    let bands = points.iter().map(move |own| band(*own, points, at));
    let sum: f32 = bands.clone().sum();
    bands.map(move |band| if sum > 0.0 { band / sum } else { 1.0 / points.len() as f32 })
}

/// The mean of a number for each clip, by their weights.
pub(crate) fn mean(points: &[Point], numbers: &[f32], at: Point) -> f32 {
    let add = |(total, sum), (own, number): (&Point, &f32)| {
        let band = band(*own, points, at);
        (total + band * number, sum + band)
    };
    let (total, sum) = points.iter().zip(numbers).fold((0.0, 0.0), add);
    if sum > 0.0 { total / sum } else { 0.0 }
}
