//! The table of limits in `docs/files.md`, made from the constants.

use barrow_engine::limits::*;

use super::{hold_to, root};

fn with_commas(number: u64) -> String {
    if number < 1_000 { number.to_string() } else { format!("{},{:03}", with_commas(number / 1_000), number % 1_000) }
}

macro_rules! rows {
    ($($of:literal: $($limit:ident $(/ $unit:literal)? $what:literal),+;)*) => {
        [$(($of, vec![$((stringify!($limit), $limit as u64 $(/ $unit)?, $what)),+])),*]
    };
}

#[test]
#[allow(clippy::unnecessary_cast, reason = "the limits are of several types")]
fn the_manual_gives_every_limit_as_it_is_declared() {
    let rows = rows! {
        "A level or a pipeline": SIDE "cells a side", LAYERS "layers", ENTITIES "entities", PASSES "passes";
        "A puzzle": PUZZLE_NODES "nodes";
        "An animation graph": GRAPH_STATES "states, and as many parameters", GRAPH_TRANSITIONS "transitions",
            STATE_PARTS "clips, events or transitions out of one state, and tests of one transition";
        "A project": LEVELS "levels", TRIGGERS "triggers", IMAGE_SIDE "pixels along a side of an image";
        "A project, in all": PROJECT_CELLS "cells of painted tiles, counted in chunks of 32×32, and as many of generated levels",
            PROJECT_PIXELS "pixels of images";
        "Dice": DICE "dice", DIE_SIDES "for their sides and for a number";
        "A recording": RECORDING_HOURS "hours";
        "A file": FILE_BYTES / 1_000_000 "MB", UNPACKED_BYTES / 0x4000_0000 "GiB once decompressed", VALUES "values",
            NESTING "brackets within each other";
    };
    let source = std::fs::read_to_string(root().join("engine/src/limits.rs")).unwrap();
    for name in source.lines().filter_map(|line| line.strip_prefix("pub const ")?.split(':').next()) {
        assert!(rows.iter().flat_map(|row| &row.1).any(|limit| limit.0 == name), "the table lacks {name}");
    }
    let row = |(of, limits): &(&str, Vec<(&str, u64, &str)>)| {
        let limits: Vec<_> = limits.iter().map(|(_, most, what)| format!("{} {what}", with_commas(*most))).collect();
        format!("| {of} | {} |\n", limits.join("; "))
    };
    hold_to("docs/files.md", &format!("\n| Of | Limit |\n|---|---|\n{}", rows.iter().map(row).collect::<String>()));
}
