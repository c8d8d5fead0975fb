//! The recording's file.

use barrow_engine::recording::{Error, Frames, Recording};

type Sample = Recording<String, u8>;

fn sample(count: u32) -> Sample {
    let mut frames = Frames::default();
    frames.hashes.push((0, 99));
    for frame in 1..=count {
        frames.push(90 + (frame % 20) as u16, (0..frame % 3).map(|input| input as u8));
        frames.hashes.extend((frame % 60 == 0 || frame == count).then_some((frame, frame.into())));
    }
    Recording { header: "content ".repeat(50), frames, cut_short: false }
}

#[test]
fn a_recording_reads_back_whole_at_any_length() {
    for count in [0, 1, 59, 60, 61, 120, 200] {
        assert_eq!(Sample::from_bytes(&sample(count).to_bytes().unwrap()), Ok(sample(count)));
    }
}

#[test]
fn a_file_cut_or_damaged_anywhere_is_good_up_to_a_whole_block_and_says_so() {
    let (whole, mut lengths) = (sample(200), std::collections::BTreeSet::new());
    let bytes = whole.to_bytes().unwrap();
    for at in 10..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[at] ^= 0x55;
        for read in [Sample::from_bytes(&bytes[..at]), Sample::from_bytes(&damaged)].into_iter().flatten() {
            assert!(
                read.cut_short
                    && whole.frames.ticks.starts_with(&read.frames.ticks)
                    && whole.frames.inputs.starts_with(&read.frames.inputs),
                "{at}"
            );
            lengths.insert(read.frames.count());
        }
    }
    assert_eq!(Vec::from_iter(lengths), [0, 60, 120, 180, 200]);
}

#[test]
fn another_kind_of_file_and_a_newer_version_are_refused() {
    let mut bytes = sample(1).to_bytes().unwrap();
    bytes[9] = 2;
    assert_eq!(
        (Sample::from_bytes(&bytes), Sample::from_bytes(b"Level()")),
        (Err(Error::Newer(2)), Err(Error::NotARecording))
    );
}
