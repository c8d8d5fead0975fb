//! Turning and copying shapes, and the numbers by which properties refer to them.

use std::collections::{BTreeMap, BTreeSet};

use barrow_tiles::{Figure, Flip, Grid, Layer, LayerKind, Point, Property, Shape, tree};

use super::{Region, Turn};
use crate::Level;

impl Turn {
    fn step(self, [x, y]: Point) -> Point {
        match self {
            Self::MirrorX => [-x, y],
            Self::MirrorY => [x, -y],
            Self::Right => [-y, x],
            Self::Left => [y, -x],
        }
    }

    /// Flips or turns a shape about a point of its own coordinates, which goes to another.
    pub fn shape(self, shape: &mut Shape, grid: &Grid, [from, to]: [Point; 2]) {
        let middle = |shape: &Shape| grid.unproject(shape.middle(grid));
        let ([x, y], is_upright) = (middle(shape), matches!(shape.figure, Figure::Tile { .. } | Figure::Text { .. }));
        match self {
            Self::MirrorX | Self::MirrorY => shape.rotation = (360.0 - shape.rotation).rem_euclid(360.0),
            Self::Right if is_upright => shape.rotation = (shape.rotation + 90.0).rem_euclid(360.0),
            Self::Left if is_upright => shape.rotation = (shape.rotation + 270.0).rem_euclid(360.0),
            Self::Right | Self::Left => shape.size = (shape.size.1, shape.size.0),
        }
        if let Figure::Tile { flip, .. } = &mut shape.figure {
            *flip = *flip ^ Flip::X.when(self == Self::MirrorX) ^ Flip::Y.when(self == Self::MirrorY);
        }
        let points = shape.figure.points_mut().into_iter().flatten();
        points.for_each(|point| *point = Shape::tidy(self.step((*point).into())));
        let (wanted, now) = (self.step([x - from[0], y - from[1]]), middle(shape));
        shape.shift([0, 1].map(|axis| to[axis] + wanted[axis] - now[axis]));
    }
}

/// Leaves a layer only those of its shapes that lie wholly in some of its level's cells, or only the others.
pub(super) fn keep_shapes(layer: &mut Layer, grid: &Grid, region: &Region, within: bool) {
    let (offset, LayerKind::Shapes(shapes)) = (<[f32; 2]>::from(layer.offset), &mut layer.kind) else { return };
    let is_within = |shape: &Shape| {
        let middle = shape.middle(grid);
        // A side on the line between two cells is of the inner one.
        let inward = |point: Point| {
            [0, 1].map(|axis| offset[axis] + point[axis] + (middle[axis] - point[axis]).clamp(-0.5, 0.5))
        };
        let outline = if shape.figure == Figure::Point { Vec::new() } else { shape.outline(grid) };
        outline.into_iter().chain([middle]).all(|point| region.contains(grid.cell_at(inward(point))))
    };
    if shapes.shapes.iter().any(|shape| is_within(shape) != within) {
        shapes.shapes.retain(|shape| is_within(shape) == within);
    }
}

impl Level {
    fn shapes(&self) -> impl Iterator<Item = &Shape> {
        tree::walk(&self.layers).flat_map(|(_, layer)| match &layer.kind {
            LayerKind::Shapes(layer) => layer.shapes.as_slice(),
            _ => &[],
        })
    }

    /// The highest number that a shape has or a property refers to. A higher one is no deleted shape's either.
    pub fn highest_shape_number(&self) -> u32 {
        let of_layers = tree::walk(&self.layers).map(|(_, layer)| &layer.properties);
        let all = [&self.properties].into_iter().chain(of_layers).chain(self.shapes().map(|shape| &shape.properties));
        let meant = all.flat_map(|properties| properties.values()).map(Property::highest_shape);
        self.shapes().map(|shape| shape.number).chain(meant).max().unwrap_or(0)
    }

    /// Numbers shapes that are about to be added. Those that were cut from this level keep theirs. What they say of
    /// each other follows, and what they say of other shapes holds only if they are `from_here`.
    pub fn renumber<'a>(&self, shapes: impl IntoIterator<Item = &'a mut Shape>, from_here: bool) {
        let mut shapes = Vec::from_iter(shapes);
        let taken: BTreeSet<u32> = self.shapes().map(|shape| shape.number).collect();
        let highest = shapes.iter().map(|shape| shape.number).fold(self.highest_shape_number(), u32::max);
        let (mut fresh, mut numbers) = ((highest..u32::MAX).map(|number| number + 1), BTreeMap::new());
        for shape in shapes.iter_mut().filter(|it| it.number > 0 && (!from_here || taken.contains(&it.number))) {
            let new = fresh.next().unwrap_or(0);
            numbers.insert(std::mem::replace(&mut shape.number, new), new);
        }
        for property in shapes.iter_mut().flat_map(|shape| shape.properties.values_mut()) {
            property.for_each_mut(&mut |property| {
                if let Property::Shape(number) = property {
                    *number = numbers.get(number).copied().unwrap_or(if from_here { *number } else { 0 });
                }
            });
        }
    }
}
