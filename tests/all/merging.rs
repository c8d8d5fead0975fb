//! Two branches of a project in the real git.

use std::process::Command;

use barrow_crawl::{Entity, Trigger};
use barrow_engine::grid::{Cell, Terrain};
use barrow_project::{DocKind, Document, IdMaker, Project};

use crate::support::{Copy, Ran, barrow};

fn git(copy: &Copy, words: &str) -> Ran {
    let mut git = Command::new("git");
    git.current_dir(copy.root()).env("GIT_CONFIG_GLOBAL", "").env("GIT_CONFIG_NOSYSTEM", "1");
    git.args("-c user.name=test -c user.email=test@example.invalid".split(' ')).args(words.split(' '));
    git.output().expect("git is installed").into()
}

/// Makes an edit on each of two branches, and merges them. Returns whether git managed that alone.
fn merge(copy: &Copy, edit: impl Fn(&mut Project, u64)) -> bool {
    for words in ["init -b base", "add -A", "commit -m base"] {
        assert_eq!(git(copy, words).status, 0);
    }
    for branch in [1, 2] {
        git(copy, &format!("checkout -b b{branch} base"));
        let mut folder = copy.open();
        let mut project = folder.project();
        edit(&mut project, branch);
        folder.save(&project).unwrap();
        ["add -A", "commit -m edit"].iter().for_each(|words| assert_eq!(git(copy, words).status, 0));
    }
    git(copy, "merge b1").status == 0
}

#[test]
fn two_branches_that_each_add_levels_entities_and_triggers_merge_and_load() {
    let copy = Copy::of("keep");
    let (before, text) = (copy.open().project(), copy.read("triggers/keep.triggers.ron"));
    let by_git = merge(&copy, |project, branch| {
        let mut ids = IdMaker::new(branch);
        project.duplicate(&DocKind::Level.id("crypt"), &ids.make("crypt", |_| false)).unwrap();
        let town = project.levels.get_mut("town").unwrap();
        town.terrain.set(Cell::new(2 + branch as i32, 0), Terrain::FLOOR);
        let marker: Entity = barrow_engine::text::read("(at: (3, 3), kind: Marker)").value.unwrap();
        town.entities.insert(ids.make("marker", |_| false), marker.into());
        let trigger = Trigger { id: ids.make("home", |_| false), journal: Some("Home.".into()), ..Trigger::default() };
        project.triggers.get_mut("keep").unwrap().triggers.push(trigger);
    });
    assert!(!by_git, "both add at the end of one list, which no merge by lines can order");
    let checked = barrow(&["check", &copy.path("")]);
    assert!(checked.status == 1 && checked.out.contains("barrow merge"), "{}", checked.out);

    let merged = barrow(&["merge", &copy.path("")]);
    assert_eq!(merged.status, 0, "{}", merged.out);
    assert_eq!(barrow(&["check", &copy.path("")]).status, 0);
    let after = copy.open().project();
    let counts = |it: &Project| [it.levels.len(), it.levels["town"].entities.len(), it.all_triggers().count()];
    assert_eq!(counts(&after), counts(&before).map(|count| count + 2));
    assert_eq!([3, 4].map(|x| after.levels["town"].terrain.get(Cell::new(x, 0))), [Some(Terrain::FLOOR); 2]);
    let merged = copy.read("triggers/keep.triggers.ron");
    assert!(text.lines().all(|line| merged.lines().any(|kept| kept == line)), "every old line stays:\n{merged}");
}

#[test]
fn a_value_that_both_branches_changed_is_named_and_its_file_is_left_alone() {
    let copy = Copy::of("keep");
    merge(&copy, |project, branch| project.levels.get_mut("town").unwrap().name = format!("Town {branch}").into());
    let marked = copy.read("levels/town.level.ron");
    let merged = barrow(&["merge", &copy.path("")]);
    assert!(merged.status == 1 && merged.out.contains("town.level.ron was not merged: both sides changed name"));
    assert_eq!(copy.read("levels/town.level.ron"), marked);
}

/// What Merge both makes of a level that is edited here, and written there several times.
fn both(base: &str, ours: &str, on_disk: &[&str]) -> Result<Document, String> {
    let (copy, doc) = (Copy::of("empty"), DocKind::Level.id("a"));
    copy.write(&doc.file(), base);
    let mut folder = copy.open();
    let mut project = folder.project();
    project.put(&doc.id, doc.kind.read(ours).value.unwrap());
    let mut fresh = folder.clone();
    for text in on_disk {
        copy.write(&doc.file(), text);
        fresh = folder.read_again().unwrap();
        folder.reload(&fresh, &project);
    }
    folder.both_sides(&fresh, &doc, project.get(&doc).as_ref()).merged
}

#[test]
fn a_slip_that_was_mended_on_disk_is_not_taken_for_the_common_version() {
    let with = |name: &str, kind: &str| format!(r#"Level(name: "{name}", entities: {{{kind}}})"#);
    let [slip, goal] = ["Goall", "Goal"].map(|kind| format!(r#""x": (at: (1, 1), kind: {kind})"#));
    let merged = both(&with("old", ""), &with("mine", ""), &[&with("old", &slip), &with("old", &goal)]);
    assert_eq!(merged, Ok(DocKind::Level.read(&with("mine", &goal)).value.unwrap()));
}

#[test]
fn what_would_land_on_other_cells_or_other_tiles_is_not_merged() {
    let level = |rows: &str, more: &str| format!("Level(terrain: [{rows}], {more})");
    let (rows, marker) = (r##""#.", "..""##, r#"entities: {"x": (at: (1, 1), kind: Marker)}"#);
    let (base, placed) = (level(rows, ""), level(rows, marker));
    let higher = both(&base, &placed, &[&level(&format!(r#""~~", {rows}"#), "")]);
    assert_eq!(higher, Err("one side resized the level, and the other changed what is on it".into()));
    assert!(both(&base, &placed, &[&level(&format!(r#"{rows}, "~~""#), "")]).is_ok());

    let tiles = |sets: &str, row: &str| {
        level(rows, &format!(r#"layers: [(id: "t", kind: Tiles(tilesets: ["a"{sets}], rows: ["0: 0,0"{row}]))]"#))
    };
    let merged = both(&tiles("", ""), &tiles(r#", "b""#, r#", "1: 1:0,0""#), &[&tiles(r#", "c""#, r#", "2: 1:0,0""#)]);
    assert_eq!(merged, Err("each side began to use another tileset on the layer t".into()));
}
