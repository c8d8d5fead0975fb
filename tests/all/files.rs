//! What saving and reloading promise.

use std::fs;

use barrow_engine::grid::{Cell, Terrain};
use barrow_project::{DocKind, Folder, OpenError, Project, SaveError, Template};

use crate::support::Copy;

const GATEHOUSE: &str = "levels/gatehouse.level.ron";
const TRIGGERS: &str = "triggers/keep.triggers.ron";

fn carve(project: &mut Project) {
    project.levels.get_mut("gatehouse").unwrap().terrain.set(Cell::new(1, 1), Terrain::FLOOR);
}

fn changed_lines(before: &str, after: &str) -> usize {
    assert_eq!(before.lines().count(), after.lines().count(), "{after}");
    before.lines().zip(after.lines()).filter(|(old, new)| old != new).count()
}

#[test]
fn an_idle_save_writes_nothing_and_one_edit_is_one_line_of_one_file() {
    let copy = Copy::of("keep");
    let (mut folder, level, triggers) = (copy.open(), copy.read(GATEHOUSE), copy.read(TRIGGERS));
    let (mut project, written) = (folder.project(), || fs::metadata(copy.path(TRIGGERS)).unwrap().modified().unwrap());
    let untouched = written();
    assert_eq!(folder.save(&project).unwrap(), 0);
    carve(&mut project);
    assert_eq!(
        (folder.save(&project).unwrap(), changed_lines(&level, &copy.read(GATEHOUSE)), written()),
        (1, 1, untouched)
    );
    project.triggers.get_mut("keep").unwrap().triggers[2].journal = Some("Ambush!".into());
    assert_eq!((folder.save(&project).unwrap(), changed_lines(&triggers, &copy.read(TRIGGERS))), (1, 1));
    assert_eq!((folder.save(&project).unwrap(), copy.open().project()), (0, project));
}

#[test]
fn an_unknown_field_is_reported_and_survives_a_save() {
    let copy = Copy::of("keep");
    copy.replace(GATEHOUSE, "Door(stuck: true)", "Door(stuck: true, lockd: true)");
    let mut folder = copy.open();
    let mut project = folder.project();
    project.levels.get_mut("gatehouse").unwrap().entities.get_mut("store_door").unwrap().at.y = 9;
    folder.save(&project).unwrap();
    assert!(copy.read(GATEHOUSE).contains("(at: (14, 9), kind: Door(stuck: true, lockd: true))"));
    assert_eq!(folder.findings()[0].help.as_deref(), Some("did you mean `locked`?"));
}

#[test]
fn a_renamed_document_takes_its_comments_along_and_its_old_file_goes() {
    let copy = Copy::of("keep");
    let (mut folder, before) = (copy.open(), copy.read("levels/crypt.level.ron"));
    let mut project = folder.project();
    project.rename_document(&DocKind::Level.id("crypt"), "tomb").unwrap();
    folder.save(&project).unwrap();
    assert_eq!(
        (copy.read("levels/tomb.level.ron"), fs::exists(copy.path("levels/crypt.level.ron")).unwrap()),
        (before, false)
    );
    assert_eq!(copy.open().project(), project);
}

#[test]
fn a_broken_file_is_named_the_rest_opens_and_it_is_never_overwritten() {
    let copy = Copy::of("keep");
    let whole = copy.open().project();
    copy.replace(GATEHOUSE, "    areas: {", "<<<<<<< HEAD\n    areas: {");
    let (mut folder, broken) = (copy.open(), copy.read(GATEHOUSE));
    let findings = folder.findings();
    let located = &folder.locate(&findings)[0];
    assert_eq!(
        (located.file.as_str(), located.line_and_column().0, located.finding.code),
        (GATEHOUSE, 21, "merge_conflict")
    );
    assert_eq!(folder.project().levels.len(), 3);
    assert_eq!(folder.save(&folder.project()).unwrap(), 0);
    assert!(matches!(folder.save(&whole), Err(SaveError::Broken(_))));
    assert_eq!(copy.read(GATEHOUSE), broken);
}

#[test]
fn a_save_never_overwrites_what_was_just_pulled() {
    let copy = Copy::of("keep");
    let mut folder = copy.open();
    let mut project = folder.project();
    carve(&mut project);
    project.manifest.name = "Mine".into();
    copy.replace(GATEHOUSE, "The Gatehouse", "Pulled");
    assert!(matches!(folder.save(&project), Err(SaveError::Changed(file)) if file == GATEHOUSE));
    assert!(
        copy.read(GATEHOUSE).contains("Pulled") && !copy.read("project.ron").contains("Mine"),
        "a save is all or nothing"
    );
}

#[test]
fn clean_files_reload_and_one_changed_on_both_sides_is_a_conflict() {
    let copy = Copy::of("keep");
    let mut folder = copy.open();
    let mut project = folder.project();
    carve(&mut project);
    copy.replace(GATEHOUSE, "The Gatehouse", "Pulled");
    copy.replace("levels/town.level.ron", "Barrowfield", "Newtown");
    copy.write("levels/new.level.ron", "Level()");
    copy.write(TRIGGERS, "Triggers(triggers: [(id: ");
    fs::remove_file(copy.path("pipelines/caves.pipeline.ron")).unwrap();
    let reloaded = folder.reload(&folder.read_again().unwrap(), &project);
    reloaded.apply(&mut project);
    assert_eq!(reloaded.conflicts, [DocKind::Level.id("gatehouse")]);
    assert!(
        project.levels["town"].name == "Newtown"
            && project.levels.contains_key("new")
            && !project.pipelines.contains_key("caves")
    );
    assert_eq!(
        (project.triggers["keep"].triggers.len(), folder.broken().count()),
        (4, 1),
        "a half-written file leaves the last good one"
    );
    assert_eq!(folder.unsaved(&project), reloaded.conflicts);
}

#[test]
fn a_newer_format_is_not_opened() {
    let copy = Copy::of("starter");
    copy.write("project.ron", "Project(format: 2, party: \"now a text\")");
    assert!(matches!(Folder::open(&copy.root()), Err(OpenError::Newer { format: 2, .. })));
}

#[test]
fn an_id_is_a_file_s_name_up_to_the_first_dot() {
    let copy = Copy::of("starter");
    copy.write("levels/attic.v2.level.ron", "Level()");
    copy.write("levels/cellar.old.level.ron", "Level()");
    copy.write("levels/shed.ron", "Level()");
    let mut folder = copy.open();
    let mut project = folder.project();
    assert_eq!(
        folder.findings().iter().map(|finding| (finding.code, &*finding.file)).collect::<Vec<_>>(),
        [("duplicate_id", "levels/cellar.old.level.ron"), ("stray_file", "levels/shed.ron")]
    );
    project.levels.get_mut("attic").unwrap().name = "Attic".into();
    folder.save(&project).unwrap();
    assert!(copy.read("levels/attic.v2.level.ron").contains("Attic") && project.levels["cellar"].name == "The Cellar");
}

#[test]
fn names_that_some_system_cannot_keep_are_refused_with_the_reason() {
    let project = Copy::of("starter").open().project();
    for (id, reason) in [
        ("a/b", "`/`"),
        ("..", "dot"),
        ("con", "device"),
        ("LPT1", "device"),
        ("Cellar", "case"),
        ("cellar", "already"),
        (" ", "empty"),
        ("a\\b", "`\\`"),
    ] {
        let why = project.check_new_id(DocKind::Level, id).unwrap_err();
        assert!(why.contains(reason), "{id}: {why}");
    }
    assert_eq!(project.check_new_id(DocKind::Level, "Crypte é 地下"), Ok(()));
}

#[test]
fn a_new_project_is_named_after_its_folder_and_never_goes_over_other_files() {
    let copy = Copy::of("starter");
    assert_eq!(copy.open().project().manifest.name, "Crypte é 地下");
    assert!(Template::named("keep").unwrap().create(&copy.root()).unwrap_err().to_string().contains("not empty"));
}

#[test]
fn a_project_of_the_first_format_opens_whole_and_passes_its_test() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1");
    let folder = Folder::open(root.as_ref()).unwrap();
    assert_eq!(folder.findings(), [], "no file is unread, and no field unknown");
    let project = folder.project();
    for kind in DocKind::MANY {
        let is_its = |entry: &fs::DirEntry| entry.file_name().to_string_lossy().ends_with(kind.ending());
        let files = fs::read_dir(folder.root().join(kind.folder())).into_iter().flatten().flatten().filter(is_its);
        assert_eq!(project.ids(*kind).len(), files.count());
    }
    let tested = crate::support::barrow(&["test", root]);
    assert!(tested.status == 0 && tested.out.contains("story"), "{}{}", tested.out, tested.messages);
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_with_its_accents_apart_is_the_same_name_and_one_that_other_systems_refuse_is_found() {
    let copy = Copy::of("empty");
    for id in ["cafe\u{301}", "aux", "cave", "Cave"] {
        copy.write(&format!("levels/{id}.level.ron"), "Level()");
    }
    let folder = copy.open();
    assert!(folder.project().levels.contains_key("café"));
    let found = Vec::from_iter(folder.findings().into_iter().map(|finding| (finding.code, finding.file)));
    assert_eq!(found, ["aux", "cave"].map(|id| ("unportable_name", format!("levels/{id}.level.ron"))));
}

#[cfg(unix)]
#[test]
fn save_as_takes_every_file_that_it_can_and_names_the_rest() {
    let (copy, deep) = (Copy::of("empty"), "a/b/c/d/e/f/g/h/i/j/notes.txt");
    [deep, ".gitattributes", ".git/HEAD"].iter().for_each(|file| copy.write(file, "text"));
    std::os::unix::fs::symlink("nowhere", copy.path("lost.png")).unwrap();
    let (folder, new) = (copy.open(), copy.root().join("within"));
    let (saved, left_out) = folder.save_as(&folder.project(), &new).unwrap();
    assert_eq!(saved.read_again().unwrap().project(), folder.project());
    assert_eq!(
        [deep, ".gitattributes", ".git", "within"].map(|file| new.join(file).exists()),
        [true, true, false, false]
    );
    assert!(left_out.len() == 1 && left_out[0].contains("lost.png"), "{left_out:?}");
}

#[cfg(unix)]
#[test]
fn save_as_keeps_a_link_that_leads_out_as_a_link_and_copies_one_that_does_not() {
    let (copy, outside) = (Copy::of("empty"), tempfile::tempdir().unwrap());
    std::fs::write(outside.path().join("secret"), "text").unwrap();
    ["notes.txt", ".git/config"].iter().for_each(|file| copy.write(file, "text"));
    let links = [
        ("shared", outside.path().to_owned()),
        ("key", outside.path().join("secret")),
        ("config", ".git/config".into()),
        ("twin", "notes.txt".into()),
    ];
    links.iter().for_each(|(link, target)| std::os::unix::fs::symlink(target, copy.path(link)).unwrap());
    let (folder, new) = (copy.open(), copy.root().join("within"));
    assert_eq!(folder.save_as(&folder.project(), &new).unwrap().1, [""; 0]);
    assert_eq!(links.map(|(link, _)| new.join(link).is_symlink()), [true, true, true, false]);
    assert!(["shared/secret", "key", "config", "twin"].iter().all(|file| new.join(file).is_file()));
}
