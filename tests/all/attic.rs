//! The budget of earlier versions.

use barrow_project::DocKind;
use barrow_project::attic::{Attic, BUDGET, Kept};

#[test]
fn only_the_latest_versions_are_kept_even_if_the_clock_goes_back_and_unsaved_work_always() {
    let data = tempfile::tempdir().unwrap();
    let attic = Attic::of(data.path(), data.path());
    let doc = DocKind::Level.id("a");
    attic.draft(0).hold([(doc.clone(), None)].into()).unwrap();
    for number in 0..BUDGET.0 + 2 {
        let text = format!("Level(name: \"{number}\")");
        attic.keep(Kept::Replaced, 1_000 - number as u64, &vec![(doc.clone(), Some(text.into()))]).unwrap();
    }
    let versions = attic.versions();
    let oldest = attic.going_back(versions.last().unwrap()).remove(0).1;
    assert_eq!((versions.len(), attic.left_behind().len()), (BUDGET.0, 1));
    assert_eq!(oldest, Ok(DocKind::Level.read("Level(name: \"2\")").value.ok()));
}

#[test]
fn a_draft_tells_a_renamed_document_from_its_old_name_in_any_case_and_lists_each_once() {
    let data = tempfile::tempdir().unwrap();
    let attic = Attic::of(data.path(), data.path());
    let [old, new, graph] = [DocKind::Level.id("cave"), DocKind::Level.id("Cave"), DocKind::Animation.id("walk")];
    let [level, walk] =
        [DocKind::Level.read("Level()"), DocKind::Animation.read("Animation()")].map(|it| it.value.ok());
    let mut draft = attic.draft(0);
    draft.hold([(old.clone(), level.clone())].into()).unwrap();
    let unsaved = [(new, level), (old, None), (graph, walk)];
    draft.hold(unsaved.clone().into()).unwrap();
    drop(draft);
    let left = &attic.left_behind()[0];
    assert_eq!((left.docs().len(), attic.going_back(left)), (3, unsaved.map(|(doc, it)| (doc, Ok(it))).into()));
    let names = std::fs::read_dir(left.folder().join("levels")).unwrap();
    let folded = names.map(|entry| entry.unwrap().file_name().to_ascii_lowercase());
    assert_eq!(folded.collect::<std::collections::BTreeSet<_>>().len(), 2);
}
