//! Importing, exporting and drawing beside Tiled, as whole programs on the same maps. It needs Tiled and GNU time.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};

use barrow_bench::{Report, Target, has_program, timed};
use barrow_engine::rng::Rng;
use barrow_tiles::{Art, Picture};

const RUNS: usize = 7;
const BARROW: &str = env!("CARGO_BIN_EXE_barrow");

/// Each layer's name, one cell in how many has a tile, and the rows of the sheet that those are drawn from.
const LAYERS: [(&str, usize, std::ops::Range<usize>); 3] =
    [("ground", 1, 0..6), ("things", 7, 11..13), ("roofs", 3, 6..9)];

/// Writes a map of random tiles, in Tiled's usual encoding.
fn write_map(file: &Path, side: usize, layers: usize) -> std::io::Result<()> {
    let mut rng = Rng::fork(1, "map");
    let mut tmx = format!(
        r#"<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="keep" tilewidth="16" tileheight="16"><image source="keep.png"/></tileset>"#
    );
    for (name, one_in, rows) in &LAYERS[..layers] {
        let gid = |_| if rng.below(*one_in) == 0 { rows.start * 16 + rng.below(rows.len() * 16) + 1 } else { 0 };
        let gids = (0..side * side).map(gid).map(|gid| gid.to_string()).collect::<Vec<_>>().join(",");
        tmx += &format!(
            r#"<layer name="{name}" width="{side}" height="{side}"><data encoding="csv">{gids}</data></layer>"#
        );
    }
    fs::write(file, tmx + "</map>")
}

/// One run's milliseconds, and its peak memory in megabytes. What it writes is removed first.
fn run(home: &Path, program: &str, words: &str) -> Result<[f64; 2], Box<dyn Error>> {
    let written = home.join(words.rsplit(' ').next().unwrap_or_default());
    let _ = fs::remove_dir_all(&written).or_else(|_| fs::remove_file(&written));
    let mut command = Command::new("time");
    command.args(["-f", "%M", program]).args(words.split(' ')).current_dir(home).env("QT_QPA_PLATFORM", "offscreen");
    let (seconds, ran) = timed(|| command.output());
    let ran = ran.map_err(|error| format!("cannot run GNU time: {error}"))?;
    let (ms, said) = (seconds * 1e3, String::from_utf8_lossy(&ran.stderr));
    let kilobytes = said.lines().last().and_then(|line| line.parse::<f64>().ok()).filter(|_| ran.status.success());
    Ok([ms, kilobytes.ok_or_else(|| format!("{program}: {said}"))? * 1024.0 / 1e6])
}

/// Runs both in turn, so that a busy machine slows both alike, and prints the least that each took.
fn compare(
    report: &mut Report,
    home: &Path,
    (title, speed, memory): (&str, f64, Target),
    ours: &str,
    (program, theirs): (&str, &str),
) -> Result<(), Box<dyn Error>> {
    let mut least = [[f64::INFINITY; 2]; 2];
    for _ in 0..RUNS {
        for (least, ran) in least.iter_mut().zip([run(home, BARROW, ours)?, run(home, program, theirs)?]) {
            *least = [least[0].min(ran[0]), least[1].min(ran[1])];
        }
    }
    let [[ms, mb], [their_ms, their_mb]] = least;
    report.figure_with(
        title,
        their_ms / ms,
        "×",
        Target::AtLeast(speed),
        format!("{ms:.0} ms against {their_ms:.0} ms"),
    );
    report.figure_with("  its memory", mb / their_mb, "×", memory, format!("{mb:.0} MB against {their_mb:.0} MB"));
    Ok(())
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut report = Report::new("Beside Tiled");
    if let Some(missing) = ["tiled", "tmxrasterizer", "time"].into_iter().find(|it| !has_program(it, "--version")) {
        report.skip("all", format!("`{missing}` is not installed"));
        return Ok(report.finish());
    }
    let in_less = Target::AtMost(1.0);
    let folder = tempfile::tempdir()?;
    let home = folder.path();
    fs::write(home.join("keep.png"), Art::built_in_files().1)?;
    write_map(&home.join("large.tmx"), 1024, 3)?;
    write_map(&home.join("small.tmx"), 256, 2)?;

    let converting = ("tiled", "--export-map tmx large.tmx converted.tmx");
    compare(&mut report, home, ("import 1024×1024×3", 1.0, Target::None), "import large.tmx --into large", converting)?;
    compare(
        &mut report,
        home,
        ("load it and write TMX", 2.0, in_less),
        "export large --format tiled --out tiled",
        converting,
    )?;
    run(home, BARROW, "import small.tmx --into small")?;
    let drawing = ("tmxrasterizer", "small.tmx theirs.png");
    compare(
        &mut report,
        home,
        ("export 256×256×2 as PNG", 2.0, in_less),
        "export small --format png --out png",
        drawing,
    )?;
    compare(
        &mut report,
        home,
        ("the same by `barrow shot`", 2.0, in_less),
        "shot small --art-only --out shot.png",
        drawing,
    )?;

    let [ours, theirs] = ["png/small.png", "theirs.png"].map(|file| fs::read(home.join(file)));
    let (ours, theirs) = (ours?, theirs?);
    let (picture, reference) = (Picture::decode(&ours)?, Picture::decode(&theirs)?);
    // As they are seen: the colour of a pixel that is all but clear says little.
    let seen = |pixel: &[u8]| [0, 1, 2].map(|at| u16::from(pixel[at]) * u16::from(pixel[3]) / 255);
    let pixels = picture.rgba().chunks_exact(4).zip(reference.rgba().chunks_exact(4));
    let channels = pixels.flat_map(|(ours, theirs)| seen(ours).into_iter().zip(seen(theirs)));
    let difference = channels.map(|(ours, theirs)| ours.abs_diff(theirs)).max();
    let difference = difference.filter(|_| picture.rect() == reference.rect()).ok_or("the pictures differ in size")?;
    let [ours, theirs] = [ours, theirs].map(|png| png.len() as f64 / 1e6);
    report.figure_with("the PNG", ours, "MB", Target::None, format!("against {theirs:.1} MB"));
    report.figure("the most by which a pixel's channel differs on black, of 255", difference.into(), "", Target::None);
    Ok(report.finish())
}
