//! Grids, random streams, hashes, dice and the clock.

use barrow_engine::clock::{Clock, LONGEST_FRAME};
use barrow_engine::dice::Dice;
use barrow_engine::grid::{Cell, ChunkGrid, Rect, Terrain};
use barrow_engine::hash;
use barrow_engine::rng::Rng;
use barrow_engine::tape::Tape;

#[test]
fn streams_and_hashes_are_pinned() {
    let mut rng = Rng::fork(7, "Cellular#0");
    assert_eq!((rng.next_u32(), rng.below(1_000), rng.between(-5, 5)), (2_582_153_782, 821, -5));
    assert_eq!(hash::of(&("barrow", 1_u32, [true, false])), 5_160_371_901_703_042_570);
}

#[test]
fn a_range_is_covered_and_never_left() {
    let mut rng = Rng::fork(1, "range");
    let drawn: std::collections::BTreeSet<i32> = (0..500).map(|_| rng.between(-2, 3)).collect();
    assert_eq!(Vec::from_iter(drawn), [-2, -1, 0, 1, 2, 3]);
    assert_eq!((rng.between(4, 1), rng.below(0)), (4, 0));
    assert!((0..200).all(|_| rng.chance(1.0) && !rng.chance(0.0)));
}

#[test]
fn a_write_to_a_copy_touches_one_chunk_of_it() {
    let mut grid = ChunkGrid::new(0_u8);
    grid.update(Rect::new(-40, -40, 200, 200), |cell, _| (cell.x + cell.y) as u8);
    let mut copy = grid.clone();
    copy.set(Cell::new(-1, 70), 200);
    copy.set(Cell::new(1_000_000, 1_000_000), 1);
    assert_eq!(copy.changed_keys(&grid).collect::<Vec<_>>(), [Cell::new(-1, 2), Cell::new(31_250, 31_250)]);
    assert_eq!((grid.get(Cell::new(-1, 70)), copy.read(Rect::new(-2, 70, 3, 1))), (69, vec![68, 200, 70]));
}

#[test]
fn painting_a_cell_and_painting_it_back_leaves_an_equal_terrain() {
    let (before, cell) = (Terrain::new(70, 70), Cell::new(69, 69));
    let mut terrain = before.clone();
    terrain.set(cell, '地');
    assert!(terrain != before && terrain.rows().last().unwrap().ends_with("#地"));
    terrain.set(cell, Terrain::WALL);
    assert_eq!(terrain, before);
}

#[test]
fn a_copy_of_a_tape_does_not_see_what_is_added_later() {
    let mut tape = Tape::default();
    (0..700).for_each(|item| tape.push(item));
    let copy = tape.clone();
    tape.push(700);
    assert_eq!((copy.len(), tape.since(699).copied().collect::<Vec<_>>()), (700, vec![699, 700]));
}

#[test]
fn dice_read_as_players_write_them() {
    for (typed, shown) in [("1d4", "1d4"), ("D6", "1d6"), ("2d6 + 1", "2d6+1"), ("3d8-2", "3d8-2"), ("5", "5")] {
        assert_eq!(typed.parse::<Dice>().unwrap().to_string(), shown);
    }
    for bad in ["", "d", "0d6", "1d0", "-1", "two", "1d6+", "101d6", "1d99999999999"] {
        assert!(bad.parse::<Dice>().is_err(), "{bad}");
    }
    let (mut rng, dice) = (Rng::fork(1, "dice"), "1d2-5".parse::<Dice>().unwrap());
    assert_eq!(dice.roll(&mut rng), 0);
}

#[test]
fn a_second_is_sixty_steps_however_it_is_cut_into_frames() {
    for ticks in [1, 40, 100, 250, 1_500] {
        let mut clock = Clock::new(60);
        assert_eq!((0..6_000 / ticks).map(|_| clock.advance(ticks)).sum::<u32>(), 60);
    }
    assert_eq!(Clock::new(60).advance(u16::MAX), Clock::new(60).advance(LONGEST_FRAME), "a stall is not caught up on");
}

#[test]
fn a_shifted_grid_has_each_value_where_it_lands_and_none_outside_what_is_kept() {
    let (mut grid, mut rng) = (ChunkGrid::new(0), Rng::fork(1, "grid"));
    grid.update(Rect::new(-40, -5, 90, 70), |_, _| rng.below(3));
    for (by, keep) in [((0, 0), (-99, -99, 300, 300)), ((-33, 7), (-50, 3, 61, 40)), ((64, -1), (0, 0, 9, 9))] {
        let (by, keep) = (Cell::from(by), Rect::new(keep.0, keep.1, keep.2, keep.3));
        let shifted = grid.shifted(by, keep);
        let read = shifted.reader();
        for cell in Rect::new(-100, -20, 240, 110).cells() {
            assert_eq!(read(cell), if keep.contains(cell) { grid.get(cell - by) } else { 0 }, "{cell} by {by}");
        }
    }
}
