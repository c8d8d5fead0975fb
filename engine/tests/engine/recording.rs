//! The recording's file.

use barrow_engine::recording::{Error, Frames, Recording, Writer};

type Sample = Recording<String, u8, char>;

fn sample(count: u32) -> Sample {
    let mut frames = Frames::default();
    frames.hashes.push((0, 99));
    for frame in 1..=count {
        frames.asides.extend((frame % 50 == 0).then_some((frames.count(), 'é')));
        frames.push(90 + (frame % 20) as u16, (0..frame % 3).map(|input| input as u8));
        frames.hashes.extend((frame % 60 == 0 || frame == count).then_some((frame, frame.into())));
    }
    Recording { header: "content ".repeat(50), frames, bookmarks: [(0, "here".into())].into(), cut_short: false }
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

#[test]
fn a_file_written_in_parts_reads_as_one() {
    let (whole, mut first, mut second) = (sample(100), sample(100).frames, Frames::default());
    first.truncate(37);
    for frame in 37..100 {
        let of = |at: &u32| *at == frame;
        second.asides.extend(whole.frames.asides.iter().filter(|(at, _)| of(at)).map(|(_, it)| (frame - 37, *it)));
        let inputs = whole.frames.inputs.iter().filter(|(at, _)| of(at)).map(|(_, input)| *input);
        second.push(whole.frames.ticks[frame as usize], inputs);
        second.hashes.extend(whole.frames.hash_after(frame + 1).map(|hash| (frame + 1 - 37, hash)));
    }
    let mut writer = Writer::new(&whole.header).unwrap();
    writer.frames(&first).unwrap();
    writer.bookmarks(&[(5, "taken back".into())].into()).unwrap();
    let mut bytes = writer.take();
    let so_far = Sample::from_bytes(&bytes).unwrap();
    assert_eq!((so_far.cut_short, so_far.frames), (true, first));
    writer.frames(&second).unwrap();
    writer.bookmarks(&whole.bookmarks).unwrap();
    writer.end();
    bytes.extend(writer.take());
    assert_eq!(Sample::from_bytes(&bytes), Ok(whole));
}

#[test]
fn what_is_past_a_limit_is_refused_by_its_claim_alone() {
    let block = |bytes: &[u8]| {
        let checksum = barrow_engine::hash::of_bytes(bytes) as u32;
        [&(bytes.len() as u32).to_le_bytes(), &checksum.to_le_bytes(), bytes].concat()
    };
    let huge_header = [&b"BARROWREC\x01"[..], &block(&[0xff, 0xff, 0xff, 0x7f, 0])].concat();
    assert_eq!(Sample::from_bytes(&huge_header), Err(Error::TooLarge("1 GiB once decompressed")));
    let many_inputs = [Writer::new(&"").unwrap().take(), block(&[0, 0, 1, 100, 0xff, 0xff, 0xff, 0x7f])].concat();
    assert_eq!(Sample::from_bytes(&many_inputs), Err(Error::TooLarge("4 million inputs")));

    let mut long = sample(0);
    while !long.frames.is_full() {
        long.frames.push(1_499, []);
    }
    assert!(Sample::from_bytes(&long.to_bytes().unwrap()).is_ok_and(|read| read == long));
    long.frames.push(1, []);
    assert_eq!(Sample::from_bytes(&long.to_bytes().unwrap()).err(), Some(Error::TooLarge("8 hours")));
}

#[test]
fn a_hash_is_that_of_the_bytes_however_many_they_are() {
    use barrow_engine::hash;
    for length in [0, 100, 2_046, 2_047, 5_000] {
        let (bytes, text) = (vec![7_u8; length], "\u{7}".repeat(length));
        let encoded = postcard::to_stdvec(&bytes).unwrap();
        assert_eq!([hash::of(&bytes), hash::of(&text)], [hash::of_bytes(&encoded); 2], "{length}");
    }
}
