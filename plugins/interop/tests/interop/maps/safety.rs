//! Files from strangers, and files that are damaged.

use std::io::Write;

use barrow_engine::jobs::Progress;
use barrow_engine::rng::Rng;
use barrow_interop::{Export, Format, Import};
use barrow_project::Project;
use base64::Engine;

use super::{Desk, csv, files, ldtk, map, sheet};

#[test]
fn a_fault_is_named_with_its_place_and_nothing_is_written() {
    let desk = Desk::new();
    let faults = [
        (map((2, 1), "", &csv("a", "1")), "the layer \"a\": its data has fewer than the 2×1 cells"),
        (map((1, 1), "", &csv("a", "1,2")), "its data has more than"),
        (map((1, 1), "", &csv("a", "-1")), "\"-1\" in its data is not the number of a tile"),
        (map((1, 1), "", &csv("a", "4294967296")), "is not the number of a tile"),
        (
            map((1, 1), r#"orientation="round""#, ""),
            "`orientation` of <map> is \"round\", but must be one of orthogonal",
        ),
        (
            map((1, 1), "", r#"<layer><data encoding="base64" compression="lzma">AAAA</data></layer>"#),
            "one of zlib, gzip, zstd",
        ),
        (
            map((1, 1), "", r#"<objectgroup name="o"><object id="4" x="NaN"/></objectgroup>"#),
            "the object 4: `x` of <object>",
        ),
        (map((1, 1), "", "\n\n<layer>"), "line 3: this is not sound XML"),
        (map((1, 1), "", "").replace("</map>", ""), "cut short"),
        ("{\n\"layers\": [".into(), "not sound JSON"),
        (" ".into(), "the file is empty"),
    ];
    for (text, wanted) in faults {
        let refusal = desk.refusal(&text);
        assert!(refusal.contains(wanted), "{refusal}");
    }
    assert!(!desk.path("project1").exists());
}

#[test]
fn a_size_past_a_limit_is_refused_by_its_name() {
    let desk = Desk::new();
    let layer = |part: &str| format!(r#"<layer><data encoding="csv"><chunk {part}>1</chunk></data></layer>"#);
    let scattered = (0..100_000).map(|at| format!(r#"<chunk x="{}" y="0" width="1" height="1">1</chunk>"#, at * 32));
    let limits = [
        (map((8193, 1), "", ""), "limit of 8192 cells a side"),
        (map((1, 1), "", &layer(r#"width="2000000000" height="2000000000""#)), "limit of 8192 cells a side"),
        (map((1, 1), "", &layer(r#"x="2147483647" width="1" height="1""#)), "cells from the origin"),
        (map((1, 1), "", &"<layer/>".repeat(257)), "256 layers"),
        (map((1, 1), "", &("<group>".repeat(30) + &"</group>".repeat(30))), "groups are limited"),
        (map((1, 1), "", &"<a>".repeat(100_000)), "128 levels of nesting"),
        (
            format!(r#"{{"type": "map", "a": {}1{}}}"#, r#"{"a": "#.repeat(5000), "}".repeat(5000)),
            "128 levels of nesting",
        ),
        (
            map(
                (1, 1),
                r#"infinite="1""#,
                &format!(r#"<layer><data encoding="csv">{}</data></layer>"#, scattered.collect::<String>()),
            ),
            "limit of 1 GiB",
        ),
    ];
    for (text, wanted) in limits {
        let refusal = desk.refusal(&text);
        assert!(refusal.contains(wanted), "{refusal}");
    }
}

#[test]
fn compressed_data_is_unpacked_no_further_than_its_layer() {
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    zlib.write_all(&vec![0; 1 << 24]).unwrap();
    let mut bomb = zlib.finish().unwrap();
    // Whoever unpacked all of it would meet this damage, and say so.
    *bomb.last_mut().unwrap() ^= 1;
    let data = format!(
        r#"<layer><data encoding="base64" compression="zlib">{}</data></layer>"#,
        base64::engine::general_purpose::STANDARD.encode(bomb)
    );
    assert!(Desk::new().refusal(map((2, 2), "", &data)).contains("more than the 2×2 cells"));
}

#[test]
fn no_name_leads_out_of_the_project_or_replaces_a_file() {
    let desk = Desk::new();
    desk.put("in/CON.png", sheet(4, 4));
    desk.put("in/other/con.PNG", sheet(8, 8));
    let tileset = |first: u32, name: &str, image: &str| {
        format!(
            r#"<tileset firstgid="{first}" name="{name}" tilewidth="4" tileheight="4"><image source="{image}"/></tileset>"#
        )
    };
    let text =
        [tileset(1, "../../evil", "CON.png"), tileset(9, "/abs", "other/con.PNG"), tileset(19, "..", "other")].concat();
    desk.put("in/a.b.tmx", format!(r#"<map width="1" height="1" tilewidth="4" tileheight="4">{text}</map>"#));
    let before = files(desk.0.path());
    let made = desk.import("in/a.b.tmx");
    assert_eq!(
        (&made.report.levels[..], &made.report.tilesets[..]),
        (&["a_b".into()][..], &["evil", "abs", "tileset"].map(Into::into)[..])
    );
    assert!(made.skips("is not a file") && files(&made.folder.root().join("art")).len() == 2);
    let mut after = files(desk.0.path());
    after.retain(|path, _| !path.starts_with("project1"));
    assert_eq!(after, before);
}

#[cfg(unix)]
#[test]
fn an_import_that_cannot_be_saved_changes_nothing() {
    let desk = Desk::new();
    let (file, mut keep) = (desk.put("m.tmx", map((1, 1), "", &csv("a", "1"))), desk.sample("keep"));
    let import = Import::read(&file, keep.folder.root(), &keep.project, &Progress::default()).unwrap();
    std::fs::write(keep.folder.root().join("levels/m.level.ron"), "Level()").unwrap();
    let before = files(keep.folder.root());
    assert!(import.save(&mut keep.folder).is_err());
    assert_eq!(files(keep.folder.root()), before);

    std::fs::create_dir_all(desk.path("linked")).and(std::fs::create_dir(desk.path("outside"))).unwrap();
    std::os::unix::fs::symlink(desk.path("outside"), desk.path("linked/art")).unwrap();
    let import = Import::read(&file, &desk.path("linked"), &Project::default(), &Progress::default()).unwrap();
    assert!(import.create(&desk.path("linked")).is_err() && files(&desk.path("outside")).is_empty());
}

#[test]
fn a_cancelled_import_stops() {
    let (desk, progress) = (Desk::new(), Progress::default());
    progress.cancel();
    let file = desk.put("m.tmx", map((1, 1), "", &csv("a", "1")));
    assert!(Import::read(&file, &desk.path("p"), &Project::default(), &progress).unwrap_err().0.contains("cancelled"));
}

#[test]
fn any_number_in_any_place_is_taken_or_refused_without_a_panic() {
    const NUMBERS: &[&str] =
        &["0", "-1", "1", "3", "65536", "2147483647", "-2147483648", "4294967295", "1e30", "0.5", "999999"];
    let (desk, mut rng) = (Desk::new(), Rng::fork(1, "numbers"));
    let objects = r#"<objectgroup name="wall" offsetx="1"><object id="1" name="start" x="1" y="1" width="4" height="4" rotation="1"/><object id="2" gid="3" x="1" y="1"/></objectgroup>"#;
    let chunk =
        r#"<layer name="b"><data encoding="csv"><chunk x="16" y="16" width="1" height="1">2</chunk></data></layer>"#;
    let texts = [
        map((2, 1), r#"orientation="oblique" skewx="1" skewy="1""#, &(csv("a", "1,2") + objects)),
        map((2, 1), r#"infinite="1""#, &format!("{chunk}{objects}")),
        ldtk::project().to_string(),
    ];
    for round in 0..360 {
        let mut text = texts[round % 3].clone();
        for _ in 0..2 {
            let starts: Vec<_> = text
                .match_indices(|symbol: char| symbol.is_ascii_digit())
                .map(|(at, _)| at)
                .filter(|at| text[..*at].ends_with(['"', ':', ',', '[', '>']))
                .collect();
            let start = starts[rng.below(starts.len())];
            let length = text[start..].find(|symbol: char| !symbol.is_ascii_digit()).unwrap();
            text.replace_range(start..start + length, NUMBERS[rng.below(NUMBERS.len())]);
        }
        let (file, root) = (desk.put("fuzz", &text), desk.path(&format!("p{round}")));
        let Ok(import) = Import::read(&file, &root, &Project::default(), &Progress::default()) else { continue };
        import.create(&root).unwrap();
        let folder = barrow_project::Folder::open(&root).unwrap();
        assert_eq!(folder.broken().count(), 0, "{text}");
        for format in [Format::Tiled, Format::Ldtk] {
            let _ = Export::new(format, root.join("out")).run(&folder, &import.project, &Progress::default());
        }
    }
}
