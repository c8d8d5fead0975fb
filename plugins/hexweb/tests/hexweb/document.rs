//! The file, its faults, and the lattice.

use barrow_engine::text;
use barrow_hexweb::{Node, Problem, Puzzle, shapes};

use crate::support::*;

#[test]
fn a_puzzle_is_written_as_it_is_read() {
    let line = "Puzzle(nodes: [(0, 0), (0, 1), (1, 0)], pieces: [(at: (1, 0), arrows: [Up, Down], pinned: true)])";
    assert_eq!(text::write_line(&text::read::<Puzzle>(line).value.unwrap()).unwrap(), line);
    let twice = text::read::<Puzzle>(&line.replace("Down", "Up")).value.unwrap_err();
    assert!(twice.message.contains("the arrow Up stands twice"), "{twice}");
}

#[test]
fn each_fault_has_a_message_of_its_own() {
    let nodes = "(0, 0), (0, 1), (1, 0)";
    let many: Vec<_> = (0..65).map(|r| format!("(0, {r})")).collect();
    for (puzzle, message) in [
        (read(&format!("{nodes}, (0, 1)"), PAIR), "the node (0, 1) is repeated"),
        (read(nodes, &PAIR.replace("(1, 0)", "(4, 4)")), "the piece at (4, 4) is off the board"),
        (read(nodes, &PAIR.replace("(1, 0)", "(0, 0)")), "two pieces are on the node (0, 0)"),
        (read(nodes, &PAIR.replace("Down", "")), "the piece at (1, 0) has no arrows"),
        (read("(0, 0), (1, 0)", PAIR), "the board has no free node"),
        (read(&many.join(", "), PAIR), "the board has 65 nodes, past the limit of 64"),
        (read("", ""), "the puzzle has no pieces"),
    ] {
        assert_eq!(puzzle.faults().iter().map(ToString::to_string).collect::<Vec<_>>(), [message]);
        assert!(Problem::new(&puzzle).is_err());
    }
}

#[test]
fn a_point_is_in_the_hexagon_with_the_nearest_centre() {
    for node in shapes::hexagon(4) {
        let [x, y] = node.centre();
        for (dx, dy) in [(0.0, 0.0), (0.95, 0.0), (-0.95, 0.0), (0.45, 0.84), (-0.45, -0.84)] {
            assert_eq!(Node::under([x + dx, y + dy]), node);
        }
    }
}

#[test]
fn arrow_keys_keep_a_cursor_in_its_row_and_its_column() {
    let walk = |from: Node, way| std::iter::successors(Some(from), move |at| at.towards(way, shapes::hexagon(2)));
    let row = [(-2, 1), (-1, 1), (0, 0), (1, 0), (2, -1)].map(Node::from);
    assert!(walk(row[0], (1, 0)).eq(row));
    assert!(walk(row[4], (-1, 0)).eq(row.into_iter().rev()));
    assert!(walk(Node::new(0, -2), (0, 1)).eq((-2..=2).map(|r| Node::new(0, r))));
}
