//! Copies of shapes, and the numbers by which properties refer to them.

use std::collections::{BTreeMap, BTreeSet};

use barrow_tiles::{LayerKind, Property, Shape, tree};

use crate::Level;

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
    pub fn renumber(&self, shapes: &mut [Shape], from_here: bool) {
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
