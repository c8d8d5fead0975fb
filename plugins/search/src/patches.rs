//! Cuts a level into patches: sets of cells between which walking changes nothing.

use std::collections::BTreeMap;

use barrow_crawl::TerrainKinds;
use barrow_engine::grid::{Cell, Dir, Rect, Terrain};
use petgraph::unionfind::UnionFind;

const WALL: u32 = 0;
const FLOOR: u32 = 1;
const SINGLE: u32 = u32::MAX;

/// Where a level is cut. A later field overrules an earlier one.
#[derive(Default)]
pub struct Cuts {
    /// Cells that count as floor, whatever is painted there.
    pub floors: Vec<Rect>,
    /// Cells that count as wall.
    pub walls: Vec<Cell>,
    /// No patch lies partly inside one of these and partly outside.
    pub areas: Vec<Vec<Rect>>,
    /// Cells of floor that are each a patch.
    pub singles: Vec<Rect>,
}

#[derive(Clone, Copy)]
enum Cut {
    Floor,
    Wall,
    Area(usize),
    Single,
}

/// The cells from `left` up to `right` in one row.
#[derive(Clone, Copy)]
struct Run {
    left: i32,
    right: i32,
    /// Its class while the rows are read, and then its patch.
    label: u32,
}

/// The patches of one level, as runs of cells.
pub struct Patches {
    runs: Vec<Run>,
    /// Where each row's runs begin, and where the last row's end.
    rows: Vec<usize>,
    /// The first cell of each patch.
    pub firsts: Vec<Cell>,
    /// One step for each pair of patches that touch and each direction in which they do.
    pub borders: Vec<(Cell, Dir)>,
}

impl Cuts {
    fn by_row(&self, bounds: Rect) -> Vec<Vec<(Rect, Cut)>> {
        let areas = self.areas.iter().enumerate();
        let cuts = (self.floors.iter().map(|rect| (*rect, Cut::Floor)))
            .chain(self.walls.iter().map(|cell| (Rect::spanning(*cell, *cell), Cut::Wall)))
            .chain(areas.flat_map(|(index, rects)| rects.iter().map(move |rect| (*rect, Cut::Area(index)))))
            .chain(self.singles.iter().map(|rect| (*rect, Cut::Single)));
        let mut rows = vec![Vec::new(); bounds.h as usize];
        for (rect, cut) in cuts.map(|(rect, cut)| (rect.intersection(bounds), cut)).filter(|(rect, _)| !rect.is_empty())
        {
            (rect.y..rect.bottom()).for_each(|y| rows[y as usize].push((rect, cut)));
        }
        rows
    }
}

impl Patches {
    /// `None` if there would be more than `most` single cells.
    pub fn new(terrain: &Terrain, kinds: TerrainKinds, cuts: &Cuts, most: usize) -> Option<Self> {
        let (bounds, mut singles) = (terrain.rect(), 0);
        let (mut runs, mut rows) = (Vec::<Run>::new(), vec![0]);
        // A class is a set of areas. Each remembers the last area that it took in.
        let (mut classes, mut last_area) = (BTreeMap::new(), vec![usize::MAX; 2]);
        let (mut row, mut known) = (Vec::new(), (Terrain::WALL, kinds.walkable(Some(Terrain::WALL))));
        for (y, cuts) in (0..).zip(cuts.by_row(bounds)) {
            row.clear();
            row.extend(terrain.symbols().read(Rect::new(0, y, bounds.w, 1)).into_iter().map(|symbol| {
                if symbol != known.0 {
                    known = (symbol, kinds.walkable(Some(symbol)));
                }
                if known.1 { FLOOR } else { WALL }
            }));
            for (rect, cut) in cuts {
                for class in &mut row[rect.x as usize..rect.right() as usize] {
                    *class = match cut {
                        Cut::Floor => FLOOR,
                        Cut::Wall => WALL,
                        _ if *class == WALL => WALL,
                        Cut::Single => SINGLE,
                        Cut::Area(area) if last_area[*class as usize] == area => *class,
                        Cut::Area(area) => *classes.entry((*class, area)).or_insert_with(|| {
                            last_area.push(area);
                            last_area.len() as u32 - 1
                        }),
                    };
                }
            }
            let mut left = 0;
            for alike in row.chunk_by(|a, b| a == b && *a != SINGLE) {
                let (label, right) = (alike[0], left + alike.len() as i32);
                runs.extend((label != WALL).then_some(Run { left, right, label }));
                (left, singles) = (right, singles + usize::from(label == SINGLE));
            }
            rows.push(runs.len());
            if singles > most {
                return None;
            }
        }
        let mut patches = Self { runs, rows, firsts: Vec::new(), borders: Vec::new() };
        patches.join();
        Some(patches)
    }

    /// Joins the runs of one class that touch, and notes where others do.
    fn join(&mut self) {
        let (runs, rows) = (&mut self.runs, &self.rows);
        let (mut sets, mut touching) = (UnionFind::<usize>::new(runs.len()), Vec::new());
        for y in 0..rows.len() - 1 {
            let mut above = rows[y.saturating_sub(1)];
            for index in rows[y]..rows[y + 1] {
                let run = runs[index];
                if index > rows[y] && runs[index - 1].right == run.left {
                    touching.push((index, index - 1, Dir::West, Cell::new(run.left, y as i32)));
                }
                while above < rows[y] && runs[above].right <= run.left {
                    above += 1;
                }
                for other in (above..rows[y]).take_while(|other| runs[*other].left < run.right) {
                    if runs[other].label == run.label && run.label != SINGLE {
                        sets.union(index, other);
                    } else {
                        touching.push((index, other, Dir::North, Cell::new(run.left.max(runs[other].left), y as i32)));
                    }
                }
            }
        }
        let mut patch_of = vec![u32::MAX; runs.len()];
        for (y, row) in (0..).zip(rows.windows(2)) {
            for (index, run) in runs.iter_mut().enumerate().take(row[1]).skip(row[0]) {
                let patch = &mut patch_of[sets.find_mut(index)];
                if *patch == u32::MAX {
                    *patch = self.firsts.len() as u32;
                    self.firsts.push(Cell::new(run.left, y));
                }
                run.label = *patch;
            }
        }
        let mut borders = BTreeMap::new();
        for (from, to, dir, cell) in touching {
            let back = if dir == Dir::West { Dir::East } else { Dir::South };
            borders.entry((runs[from].label, runs[to].label, dir)).or_insert((cell, dir));
            borders.entry((runs[to].label, runs[from].label, back)).or_insert((cell.step(dir), back));
        }
        self.borders = borders.into_values().collect();
    }

    fn row(&self, y: i32) -> &[Run] {
        let ends = usize::try_from(y).ok().and_then(|y| self.rows.get(y..y + 2));
        ends.map_or(&[], |ends| &self.runs[ends[0]..ends[1]])
    }

    /// The patch that has a cell, unless it is wall.
    pub fn at(&self, cell: Cell) -> Option<usize> {
        let row = self.row(cell.y);
        let run = row.get(row.partition_point(|run| run.right <= cell.x))?;
        (run.left <= cell.x).then_some(run.label as usize)
    }

    /// The parts of patches that lie in a rectangle, each one row high.
    pub fn within(&self, rect: Rect) -> impl Iterator<Item = (usize, Rect)> {
        (rect.y.max(0)..rect.bottom().min(self.rows.len() as i32)).flat_map(move |y| {
            let row = self.row(y);
            let runs = row[row.partition_point(|run| run.right <= rect.x)..].iter();
            runs.take_while(move |run| run.left < rect.right()).map(move |run| {
                (run.label as usize, Rect::new(run.left, y, run.right - run.left, 1).intersection(rect))
            })
        })
    }
}
