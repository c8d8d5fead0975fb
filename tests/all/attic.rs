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
