//! Every reader, on seeded changes to sound files. `BARROW_FUZZ=FIRST..END` runs those cases of each kind of file
//! instead of the usual few, and `BARROW_FUZZ_FILES=DIR` adds the files under a folder, which it changes as it goes.

mod mutate;
mod readers;

use std::collections::BTreeMap;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use barrow_engine::jobs::Progress;
use barrow_engine::rng::Rng;
use barrow_interop::game::Pack;
use barrow_interop::{Export, Format};
use barrow_project::{DocId, Folder, Generator, Template};
use barrow_session::Replay;
use readers::Sample;

const KINDS: [&[&str]; 9] = [
    &["ron"],
    &["rec"],
    &["save"],
    &["barrow"],
    &["tmx", "tsx"],
    &["tmj", "tsj", "world", "json"],
    &["ldtk"],
    &["aseprite"],
    &["glb"],
];

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// Fills a folder with the keep, and with a file of every other kind.
fn make_files(home: &Path) -> Sample {
    Template::named("keep").unwrap().create(&home.join("keep")).unwrap();
    let folder = Folder::open(&home.join("keep")).unwrap();
    let sample = Sample { project: folder.project(), generator: Generator::default() };
    for format in [Format::Tiled, Format::Ldtk] {
        let export = Export { levels: vec!["gatehouse".into()], ..Export::new(format, home.join(format.name())) };
        export.run(&folder, &sample.project, &Progress::default()).unwrap();
    }
    let run = sample.played(&sample.project).unwrap();
    run.write(&home.join("story.rec")).unwrap();
    let (mut replay, mut turns) = (Replay::new(run.recording().unwrap().into(), run.compiled()).unwrap(), 0);
    while replay.advance() {
        if std::mem::replace(&mut turns, replay.session().turns().len()) != turns && turns % 9 == 0 {
            fs::write(home.join(format!("{turns}.save")), replay.session().save().to_text().unwrap()).unwrap();
        }
    }
    let mut pack = Pack::default();
    sample.project.to_texts().unwrap().into_iter().for_each(|(path, text)| pack.add(&path, text.into()).unwrap());
    let map = r#"{"type": "map", "orientation": "hexagonal", "hexsidelength": 8, "staggeraxis": "x", "staggerindex": "odd",
        "width": 2, "height": 2, "tilewidth": 16, "tileheight": 16, "infinite": true,
        "tilesets": [{"firstgid": 1, "name": "a", "image": "keep/art/keep.png", "tilewidth": 16, "tileheight": 16, "columns": 8,
            "tilecount": 16, "margin": 0, "spacing": 0, "tiles": [{"id": 1, "animation": [{"tileid": 2, "duration": 100}]}]}],
        "layers": [{"type": "tilelayer", "name": "t", "chunks": [{"x": -2, "y": 0, "width": 2, "height": 1, "data": [1, 2]}]},
            {"type": "objectgroup", "name": "o", "offsetx": 3, "objects": [{"id": 1, "x": 4, "y": 4, "width": 9, "height": 9,
                "gid": 2, "rotation": 45, "properties": [{"name": "n", "type": "int", "value": 3}]}]}]}"#;
    let sprite = crate::clips::sprites::strip(&[[9; 4], [200; 4]], &[("walk", 0, 1, 2)]);
    for (file, bytes) in [("game.barrow", pack.to_bytes().unwrap()), ("map.tmj", map.into()), ("hero.aseprite", sprite)]
    {
        fs::write(home.join(file), bytes).unwrap();
    }
    sample
}

fn read(sample: &Sample, home: &Path, file: &Path, sound: &[u8], bytes: &[u8]) -> bool {
    match file.extension().unwrap().to_str().unwrap() {
        "ron" => {
            let doc =
                DocId::of_file(&file.strip_prefix(home.join("keep")).unwrap().to_str().unwrap().replace('\\', "/"));
            sample.document(&doc.unwrap(), str::from_utf8(sound).unwrap(), bytes)
        }
        "rec" => sample.recording(bytes),
        "save" => sample.save(bytes),
        "barrow" => sample.pack(file),
        _ => sample.import(file, &home.join("nowhere")),
    }
}

#[test]
fn no_change_to_a_file_makes_its_reader_panic() {
    let home = tempfile::tempdir().unwrap();
    let (home, sample) = (home.path(), make_files(home.path()));
    let more = std::env::var_os("BARROW_FUZZ_FILES").map(|folder| files_under(folder.as_ref()));
    let mut files = [files_under(home), more.unwrap_or_default()].concat();
    files.retain(|file| {
        file.metadata().unwrap().len() < 400_000 && !file.file_name().unwrap().to_string_lossy().starts_with('.')
    });
    let cases = std::env::var("BARROW_FUZZ").unwrap_or("0..60".to_owned());
    let cases = cases.split_once("..").map(|(first, end)| first.parse::<u64>().unwrap()..end.parse().unwrap()).unwrap();

    let mut faults: BTreeMap<String, PathBuf> = BTreeMap::new();
    for endings in KINDS {
        let files = Vec::from_iter(
            files.iter().filter(|file| file.extension().is_some_and(|it| endings.iter().any(|ending| it == *ending))),
        );
        let mut accepted = 0;
        for case in cases.clone() {
            let mut rng = Rng::fork(case, endings[0]);
            let file = rng.pick(&files).unwrap();
            let sound = fs::read(file).unwrap();
            let bytes = mutate::mutated(&sound, &mut rng);
            fs::write(file, &bytes).unwrap();
            match catch_unwind(AssertUnwindSafe(|| read(&sample, home, file, &sound, &bytes))) {
                Ok(was_read) => accepted += usize::from(was_read),
                Err(panic) => {
                    let said = panic
                        .downcast_ref::<String>()
                        .cloned()
                        .or(panic.downcast_ref::<&str>().map(|it| it.to_string()));
                    let kept = Path::new(env!("CARGO_TARGET_TMPDIR"))
                        .join(format!("{case}-{}", file.file_name().unwrap().display()));
                    fs::write(&kept, &bytes).unwrap();
                    println!("case {case} of {}", file.display());
                    faults.entry(said.unwrap_or_default()).or_insert(kept);
                }
            }
            fs::write(file, sound).unwrap();
        }
        println!("{}: {accepted} of {} changed files were read", endings[0], cases.end - cases.start);
    }
    assert!(faults.is_empty(), "each fault, with a file that has it: {faults:#?}");
}
