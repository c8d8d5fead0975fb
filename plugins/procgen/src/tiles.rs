//! The ground of a map in the making: wall and floor, and the kinds of terrain painted on them.

use std::sync::Arc;

use barrow_engine::grid::{Cell, Rect, Terrain};

use crate::cells::CellSet;

/// Wall and floor, with what is painted on them. Copies share their cells until one is written.
#[derive(Clone, Debug, Default)]
pub struct Tiles {
    floor: Arc<CellSet>,
    coats: Vec<Coat>,
    /// A walk that a pass has measured on this floor, which saves a survey a second search.
    walk: Option<(Cell, Cell, u32)>,
}

/// Where one symbol is painted. It shows only where the cell is as walkable as the symbol, so a
/// tunnel through water is floor.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Coat {
    symbol: char,
    walkable: bool,
    cells: Arc<CellSet>,
}

impl PartialEq for Tiles {
    fn eq(&self, other: &Self) -> bool {
        (&self.floor, &self.coats) == (&other.floor, &other.coats)
    }
}

impl Eq for Tiles {}

impl Tiles {
    pub(crate) fn new(width: i32, height: i32) -> Self {
        Self { floor: Arc::new(CellSet::new(width, height)), coats: Vec::new(), walk: None }
    }

    /// All the cells.
    pub fn rect(&self) -> Rect {
        self.floor.rect()
    }

    /// The cells that can be walked on, whatever is painted on them.
    pub fn floor(&self) -> &CellSet {
        &self.floor
    }

    /// The floor, to change it.
    pub fn floor_mut(&mut self) -> &mut CellSet {
        self.walk = None;
        Arc::make_mut(&mut self.floor)
    }

    /// The symbol of a cell.
    pub fn symbol(&self, cell: Cell) -> char {
        let walkable = self.floor.contains(cell);
        let coat = self.coats.iter().find(|coat| coat.walkable == walkable && coat.cells.contains(cell));
        coat.map_or(plain(walkable), |coat| coat.symbol)
    }

    /// The cells that show a symbol.
    pub fn cells_of(&self, symbol: char) -> CellSet {
        let coat = self.coats.iter().find(|coat| coat.symbol == symbol);
        let walkable = coat.map_or(symbol == Terrain::FLOOR, |coat| coat.walkable);
        let mut cells = if walkable { self.floor().clone() } else { self.floor.inverted() };
        match coat {
            Some(coat) => cells.intersect(&coat.cells),
            None if symbol != plain(walkable) => return cells.emptied(),
            None => {
                self.coats.iter().filter(|coat| coat.walkable == walkable).for_each(|coat| cells.subtract(&coat.cells))
            }
        }
        cells
    }

    /// Gives a cell a symbol, which makes it floor if that is walkable, and else wall.
    pub fn set(&mut self, cell: Cell, symbol: char, walkable: bool) {
        self.write(symbol, walkable, |set, member| set.set(cell, member));
    }

    /// [`Self::set`] for many cells at once.
    pub fn paint(&mut self, cells: &CellSet, symbol: char, walkable: bool) {
        self.write(symbol, walkable, |set, member| if member { set.unite(cells) } else { set.subtract(cells) });
    }

    fn write(&mut self, symbol: char, walkable: bool, put: impl Fn(&mut CellSet, bool)) {
        put(self.floor_mut(), walkable);
        if symbol != plain(walkable) && self.coats.iter().all(|coat| coat.symbol != symbol) {
            self.coats.push(Coat { symbol, walkable, cells: Arc::new(self.floor.emptied()) });
        }
        for coat in self.coats.iter_mut().filter(|coat| coat.walkable == walkable) {
            put(Arc::make_mut(&mut coat.cells), coat.symbol == symbol);
        }
    }

    /// Changes the floor and everything painted in the same way.
    pub(crate) fn rearrange(&mut self, change: impl Fn(&mut CellSet)) {
        change(self.floor_mut());
        self.coats.iter_mut().for_each(|coat| change(Arc::make_mut(&mut coat.cells)));
    }

    /// Takes back what was written outside a mask since the tiles were `before`.
    pub(crate) fn restore_outside(&mut self, mask: &CellSet, before: &Self) {
        if self != before {
            self.floor_mut().restore_outside(mask, &before.floor);
            let none = mask.emptied();
            for (index, coat) in self.coats.iter_mut().enumerate() {
                let old = before.coats.get(index).map_or(&none, |old| &old.cells);
                Arc::make_mut(&mut coat.cells).restore_outside(mask, old);
            }
        }
    }

    pub(crate) fn note_walk(&mut self, from: Cell, to: Cell, steps: u32) {
        self.walk = Some((from, to, steps));
    }

    pub(crate) fn known_walk(&self, from: Cell, to: Cell) -> Option<u32> {
        self.walk.filter(|walk| (walk.0, walk.1) == (from, to)).map(|walk| walk.2)
    }

    /// The tiles as a level's terrain.
    pub fn terrain(&self) -> Terrain {
        Terrain::from_fn(self.rect().w, self.rect().h, |cell| self.symbol(cell))
    }

    /// The rows as text.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = String> + '_ {
        (0..self.rect().h).map(|y| (0..self.rect().w).map(|x| self.symbol(Cell::new(x, y))).collect())
    }
}

fn plain(walkable: bool) -> char {
    if walkable { Terrain::FLOOR } else { Terrain::WALL }
}
