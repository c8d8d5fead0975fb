//! Small changes to a sound file, most of which leave it nearly sound.

use std::ops::Range;

use barrow_engine::hash;
use barrow_engine::rng::Rng;

const NUMBERS: [&str; 16] = [
    "0",
    "1",
    "-1",
    "2",
    "33",
    "0.0",
    "1e30",
    "-1e-30",
    "8193",
    "65536",
    "2147483647",
    "-2147483648",
    "4294967295",
    "9223372036854775807",
    "18446744073709551615",
    "NaN",
];
const SCRAPS: [&str; 14] =
    ["", "\"", "(", ")", "[]", "{}", ",", "地", "\\", "null", "None", "/* a, */", " // b)\n", "\r\n"];

/// The runs of bytes of one class.
fn runs(bytes: &[u8], is_in: impl Fn(u8) -> bool) -> Vec<Range<usize>> {
    let mut at = 0;
    let chunks = bytes.chunk_by(|a, b| is_in(*a) == is_in(*b)).map(|chunk| {
        at += chunk.len();
        (at - chunk.len()..at, is_in(chunk[0]))
    });
    chunks.filter(|(_, is_in)| *is_in).map(|(run, _)| run).collect()
}

fn text(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let kind = rng.below(10);
    let places = match kind {
        // Only numbers that stand by themselves, or nearly all would be among a map's cells.
        0..4 => runs(bytes, |byte| byte.is_ascii_digit())
            .into_iter()
            .filter(|run| {
                kind == 0 || bytes[..run.start].trim_ascii_end().last().is_some_and(|it| b":\"([".contains(it))
            })
            .collect(),
        4..7 => runs(bytes, |byte| byte.is_ascii_alphabetic() || byte == b'_'),
        7 => runs(bytes, |byte| b"()[]{},:<> ".contains(&byte)),
        _ => runs(bytes, |byte| byte != b'\n'),
    };
    let Some((place, other)) = rng.pick(&places).cloned().zip(rng.pick(&places).cloned()) else { return };
    let (old, other) = (bytes[place.clone()].to_vec(), bytes[other].to_vec());
    let new = match kind {
        0..4 => rng.pick(&NUMBERS).unwrap().as_bytes().to_vec(),
        4 | 5 => other,
        6 => rng.pick(&SCRAPS).unwrap().as_bytes().to_vec(),
        7 => [old, rng.pick(&SCRAPS).unwrap().as_bytes().to_vec()].concat(),
        8 => Vec::new(),
        _ => [old, b"\n".to_vec(), other].concat(),
    };
    bytes.splice(place, new);
}

fn binary(bytes: &mut Vec<u8>, rng: &mut Rng) {
    // Most sizes are in a header at the start, and a recording has its frames at the end.
    let (length, near) = (bytes.len(), bytes.len().min(400));
    let span = rng.pick(&[0..near, length - near..length, 0..length]).unwrap().clone();
    let at = (span.start + rng.below(span.len().max(1))).min(length);
    let word = rng.pick(&[0_u32, 1, 0x7f, 0xff, 0x7fff, 0xffff, 0x7fff_ffff, u32::MAX]).unwrap().to_le_bytes();
    let new = match rng.below(12) {
        0 => return bytes.truncate(at),
        1..5 => vec![rng.below(256) as u8],
        _ => word[..*rng.pick(&[1, 2, 4]).unwrap()].to_vec(),
    };
    bytes[at..].iter_mut().zip(new).for_each(|(byte, new)| *byte = new);
}

/// Makes the checksums of a recording or a pack true again, so that its reader goes on past them.
fn seal(bytes: &mut [u8]) {
    if bytes.starts_with(b"BARROWPACK") && bytes.len() > 19 {
        let sum = hash::of_bytes(&bytes[19..]);
        bytes[11..19].copy_from_slice(&sum.to_le_bytes());
    }
    let mut at = if bytes.starts_with(b"BARROWREC") { 10 } else { bytes.len() };
    while let Some(length) = bytes.get(at..at + 8).map(|head| u32::from_le_bytes(head[..4].try_into().unwrap())) {
        let Some(block) = bytes.get(at + 8..at + 8 + length as usize) else { break };
        let sum = hash::of_bytes(block) as u32;
        bytes[at + 4..at + 8].copy_from_slice(&sum.to_le_bytes());
        at += 8 + length as usize;
    }
}

/// A file with one to three changes.
pub fn mutated(sound: &[u8], rng: &mut Rng) -> Vec<u8> {
    let (mut bytes, is_text) = (sound.to_vec(), str::from_utf8(sound).is_ok());
    // A GLB file has its JSON in one chunk, after that chunk's length.
    let json =
        sound.starts_with(b"glTF").then(|| 20..20 + u32::from_le_bytes(sound[12..16].try_into().unwrap()) as usize);
    if let Some(json) = json.filter(|_| rng.below(4) > 0) {
        let mut chunk = mutated(&sound[json.clone()], rng);
        chunk.resize(chunk.len().next_multiple_of(4), b' ');
        let [chunk_length, length] =
            [chunk.len(), sound.len() + chunk.len() - json.len()].map(|it| (it as u32).to_le_bytes());
        return [&sound[..8], &length, &chunk_length, &sound[16..20], &chunk, &sound[json.end..]].concat();
    }
    for _ in 0..*rng.pick(&[1, 1, 2, 3]).unwrap() {
        if is_text && rng.below(30) > 0 { text(&mut bytes, rng) } else { binary(&mut bytes, rng) }
    }
    seal(&mut bytes);
    bytes
}
