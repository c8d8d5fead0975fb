//! Saving several files as one.

use std::fs;
use std::path::Path;

use barrow_engine::disk::{self, Change};
use tempfile::TempDir;

fn change(path: &str, text: Option<&str>) -> Change {
    Change { path: path.to_owned(), bytes: text.map(|text| text.as_bytes().to_vec()) }
}

fn old_folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    disk::commit(
        folder.path(),
        &[change("a", Some("old a")), change("sub/b", Some("old b")), change("c", Some("old c"))],
    )
    .unwrap();
    folder
}

fn changes() -> [Change; 4] {
    [change("a", Some("new a")), change("sub/b", Some("new b")), change("c", None), change("sub/d", Some("new d"))]
}

/// Every file with its text, hidden ones too.
fn contents(root: &Path) -> Vec<String> {
    let files = ["", "sub"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(root.join(folder)).unwrap())
        .map(|entry| entry.unwrap().path());
    let mut texts: Vec<_> = files.filter(|path| path.is_file()).map(|path| fs::read_to_string(path).unwrap()).collect();
    texts.sort();
    texts
}

#[test]
fn a_save_that_was_killed_after_it_counted_is_finished_by_the_next_reader() {
    for moved in [&[][..], &[(".a.new", "a")], &[(".a.new", "a"), ("sub/.b.new", "sub/b")]] {
        let folder = old_folder();
        disk::hold(folder.path()).unwrap().prepare(&changes()).unwrap();
        moved.iter().for_each(|(from, to)| fs::rename(folder.path().join(from), folder.path().join(to)).unwrap());
        disk::hold(folder.path()).unwrap();
        assert_eq!(contents(folder.path()), ["new a", "new b", "new d"]);
    }
}

#[test]
fn a_save_that_was_killed_before_it_counted_changes_nothing() {
    let folder = old_folder();
    fs::write(folder.path().join(".a.new"), "half").unwrap();
    disk::hold(folder.path()).unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("a")).unwrap(), "old a");
}

#[test]
fn one_file_that_cannot_be_written_leaves_all_as_they_were_and_is_named() {
    let folder = old_folder();
    fs::create_dir(folder.path().join("sub/d")).unwrap();
    let error = disk::commit(folder.path(), &changes()).unwrap_err();
    assert!(error.path.ends_with("sub/d"), "{error}");
    assert_eq!(contents(folder.path()), ["old a", "old b", "old c"]);
}

#[test]
fn no_path_leads_outside_the_folder() {
    let outer = old_folder();
    let inner = outer.path().join("sub");
    assert!(disk::commit(&inner, &[change("../a", Some("escaped"))]).is_err());
    fs::write(inner.join(".barrow-save"), "-../c\n").unwrap();
    assert!(disk::hold(&inner).is_err());
    assert!(contents(outer.path()).ends_with(&["old a".into(), "old b".into(), "old c".into()]));
}

#[cfg(unix)]
#[test]
fn a_strangers_links_and_lists_reach_neither_outside_nor_into_gits_folder() {
    let outer = old_folder();
    let inner = outer.path().join("project");
    fs::create_dir_all(inner.join(".git")).unwrap();
    fs::write(inner.join(".git/HEAD"), "mine").unwrap();
    std::os::unix::fs::symlink("../sub", inner.join("levels")).unwrap();
    std::os::unix::fs::symlink("../a", inner.join("a")).unwrap();
    for path in ["levels/b", "levels/deeper/e", ".git/HEAD"] {
        assert!(disk::commit(&inner, &[change(path, Some("escaped"))]).is_err(), "{path}");
        assert!(disk::write_inside(&inner, path, b"escaped").is_err(), "{path}");
        fs::write(inner.join(".barrow-save"), format!("-{path}\n")).unwrap();
        assert!(disk::hold(&inner).is_err(), "{path}");
        fs::remove_file(inner.join(".barrow-save")).unwrap();
    }
    disk::commit(&inner, &[change("a", Some("replaces the link"))]).unwrap();
    assert_eq!(contents(outer.path()), ["old a", "old b", "old c"]);
    assert!(inner.join(".git/HEAD").exists() && !outer.path().join("sub/deeper").exists());
}

#[test]
fn a_reader_never_sees_half_of_a_save_nor_do_two_savers_mix() {
    let folder = old_folder();
    let (root, files) = (folder.path(), ["a", "sub/b", "c"]);
    let save = |text: &str| disk::commit(root, &files.map(|file| change(file, Some(text)))).unwrap();
    save("first");
    std::thread::scope(|scope| {
        let savers = ["one", "two"].map(|text| scope.spawn(move || (0..20).for_each(|_| save(text))));
        while !savers.iter().all(|saver| saver.is_finished()) {
            let held = disk::hold(root).unwrap();
            let [a, b, c] = files.map(|file| fs::read_to_string(root.join(file)).unwrap());
            assert!(a == b && b == c, "{a} {b} {c}");
            drop(held);
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
    });
}

#[test]
fn a_file_that_changes_only_its_spelling_is_there_once_however_far_a_killed_save_had_come() {
    let respelt = [change("A", Some("new a")), change("a", None)];
    for steps in 0..3 {
        let folder = old_folder();
        let root = folder.path();
        disk::hold(root).unwrap().prepare(&respelt).unwrap();
        (steps > 0).then(|| fs::remove_file(root.join("a")).unwrap());
        (steps > 1).then(|| fs::rename(root.join(".A.new"), root.join("A")).unwrap());
        disk::hold(root).unwrap();
        assert_eq!(contents(root), ["new a", "old b", "old c"]);
        assert!(fs::read_dir(root).unwrap().any(|entry| entry.unwrap().file_name() == "A"));
    }
}

#[test]
fn a_read_only_file_is_replaced_and_stays_read_only() {
    let folder = old_folder();
    let permissions = || fs::metadata(folder.path().join("a")).unwrap().permissions();
    let mut read_only = permissions();
    read_only.set_readonly(true);
    fs::set_permissions(folder.path().join("a"), read_only).unwrap();
    disk::commit(folder.path(), &changes()).unwrap();
    assert!(contents(folder.path()) == ["new a", "new b", "new d"] && permissions().readonly());
}

#[test]
fn names_that_differ_in_case_or_in_how_an_accent_is_written_fold_to_one() {
    assert_eq!(disk::folded("Cafe\u{301}"), disk::folded("caf\u{e9}"));
    assert_ne!(disk::folded("cafe"), disk::folded("caf\u{e9}"));
}
