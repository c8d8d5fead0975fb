//! Each stated limit, tried on the real program under a cap on its memory and its time.

use std::process::Command;

use barrow_engine::limits::{self, Tally};
use barrow_project::DocKind;

use crate::support::{Copy, Ran, program};

/// Runs the program with 400 MB of memory and 30 seconds of a processor.
pub fn capped(words: &[&str]) -> Ran {
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"ulimit -d 400000 && ulimit -t 30 && exec "$@""#, "sh"]).arg(program().get_program());
    shell.args(words).env("RAYON_NUM_THREADS", "2").output().unwrap().into()
}

fn many(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| item(number) + ",").collect()
}

#[track_caller]
fn refused(copy: &Copy, limit: &str) {
    let ran = capped(&["check", &copy.path("")]);
    let said = ran.out + &ran.messages;
    let start = &said[..said.floor_char_boundary(2_000)];
    assert!([1, 2].contains(&ran.status) && said.contains(limit), "{limit} is not in: {start}");
    assert!(said.len() < 100_000, "the refusal of {limit} is {} bytes long", said.len());
}

#[test]
fn a_document_past_a_limit_is_refused_by_the_limits_name() {
    let (level, pipeline) = ("levels/big.level.ron", "pipelines/big.pipeline.ron");
    for (file, text, limit) in [
        (level, format!("Level(terrain: [\"{}\"])", ".".repeat(8_193)), "8192 cells a side"),
        (level, format!("Level(terrain: [{}])", many(8_193, |_| "\".\"".into())), "8192 cells a side"),
        (
            level,
            format!(
                r#"Level(terrain: ["."], layers: [{}])"#,
                many(257, |at| format!("(id: \"l{at}\", kind: Entities)"))
            ),
            "256 layers",
        ),
        (
            level,
            format!("Level(entities: {{{}}})", many(100_001, |at| format!("\"e{at}\": (at: (0, 0), kind: Marker)"))),
            "100000 entities",
        ),
        (level, format!("Level(more: [{}])", "0,".repeat(limits::VALUES)), "4000000 values"),
        (level, format!("Level(more: {})", "[".repeat(1_000_000)), "128 deep"),
        (pipeline, "Pipeline(size: (2000000000, 2000000000), passes: [])".into(), "8192 cells a side"),
        (
            pipeline,
            format!("Pipeline(size: (9, 9), passes: [{}])", many(257, |_| "(pass: Border)".into())),
            "limit of 256",
        ),
        (
            "triggers/big.triggers.ron",
            format!("Triggers(triggers: [{}])", many(20_001, |at| format!("(id: \"t{at}\", when: TownEntered)"))),
            "20000 triggers",
        ),
        (
            "puzzles/big.puzzle.ron",
            format!("Puzzle(nodes: [{}], pieces: [])", many(65, |at| format!("({at}, 0)"))),
            "64",
        ),
    ] {
        let copy = Copy::of("starter");
        copy.write(file, &text);
        refused(&copy, limit);
        assert!(copy.read(file) == text, "the file is untouched");
    }
}

#[test]
fn a_project_past_a_limit_is_refused_before_its_levels_are_read_or_generated() {
    let copy = Copy::of("starter");
    copy.write("pipelines/vast.pipeline.ron", "Pipeline(size: (8192, 8192), passes: [(pass: RandomFill)])");
    let add = |count: usize| {
        for number in 0..count {
            std::fs::write(
                copy.path(&format!("levels/l{number}.level.ron")),
                r#"Level(generated: (pipeline: "vast"))"#,
            )
            .unwrap();
        }
    };
    add(5);
    refused(&copy, "limit of 268435456");
    add(limits::LEVELS);
    refused(&copy, "5000 levels");
}

#[test]
fn a_file_that_is_too_long_or_never_ends_is_not_read() {
    let copy = Copy::of("starter");
    let file = copy.path("levels/big.level.ron");
    std::fs::File::create(&file).unwrap().set_len(limits::FILE_BYTES + 1).unwrap();
    refused(&copy, "512 MB");
    std::fs::remove_file(&file).unwrap();
    std::os::unix::fs::symlink("/dev/zero", &file).unwrap();
    refused(&copy, "a pipe or a device");
}

#[test]
fn the_tiles_that_files_claim_count_towards_one_limit() {
    let level = r#"Level(terrain: ["."], layers: [(id: "t", kind: Tiles(rows: ["0: 0,0*64"]))])"#;
    let tally = Tally::default();
    tally.add(limits::PROJECT_CELLS - 3 * 1_024).unwrap();
    let (first, cells) = tally.during(|| DocKind::Level.read(level).value);
    assert_eq!((first.map(drop), cells), (Ok(()), 2 * 1_024));
    let refusal = tally.during(|| DocKind::Level.read(level).value).0.unwrap_err();
    assert!(refusal.message.contains("268435456 cells of tiles"), "{refusal}");
}

#[test]
fn a_save_that_could_not_be_opened_again_is_refused() {
    let copy = Copy::of("starter");
    let mut folder = copy.open();
    let (old, mut project) = (folder.project(), folder.project());
    let triggers = &mut project.triggers.get_mut("main").unwrap().triggers;
    triggers.resize(limits::TRIGGERS + 1, Default::default());
    assert!(folder.save(&project).unwrap_err().to_string().contains("20000 triggers"));
    assert_eq!(copy.open().project(), old);
}

/// A PNG file of one pixel whose header claims a size.
fn claiming(side: u32) -> Vec<u8> {
    let mut png = barrow_tiles::Picture::new(1, 1, vec![0; 4]).unwrap().to_png().unwrap();
    png[16..24].copy_from_slice(&[side.to_be_bytes(); 2].concat());
    let step = |crc: u32, _| if crc & 1 == 1 { crc >> 1 ^ 0xedb8_8320 } else { crc >> 1 };
    let crc = !png[12..29].iter().fold(!0, |crc, byte| (0..8).fold(crc ^ u32::from(*byte), step));
    png[29..33].copy_from_slice(&crc.to_be_bytes());
    png
}

#[test]
fn images_are_not_decoded_if_one_or_all_of_them_claim_too_much() {
    for (count, side, limit) in [(1, 16_385, "16384 pixels a side"), (3, 16_384, "536870912 in all")] {
        let copy = Copy::of("keep");
        for number in 0..count {
            std::fs::write(copy.path(&format!("art/{number}.png")), claiming(side)).unwrap();
            let tileset = copy.read("tilesets/keep.tileset.ron").replace("art/keep.png", &format!("art/{number}.png"));
            copy.write(&format!("tilesets/t{number}.tileset.ron"), &tileset);
        }
        let ran = capped(&["check", &copy.path("")]);
        assert!(ran.status == 0 && ran.out.contains(limit), "a picture that cannot be used is a warning: {}", ran.out);
    }
}

#[test]
fn playing_a_strangers_project_writes_no_recording_through_its_links() {
    let (copy, outside) = (Copy::of("keep"), tempfile::tempdir().unwrap());
    for link in ["recordings", ".barrow"] {
        std::os::unix::fs::symlink(outside.path(), copy.path(link)).unwrap();
    }
    let mut run = barrow_session::Run::new(&crate::support::compiled(&copy.open().project()), 0).unwrap();
    run.stream_under(&copy.root());
    run.step(Vec::new());
    assert!(barrow_session::save_recording(&run, &copy.root()).unwrap_err().to_string().contains("leads out"));
    run.end_stream();
    drop(run);
    assert_eq!(std::fs::read_dir(outside.path()).unwrap().count(), 0);
}
