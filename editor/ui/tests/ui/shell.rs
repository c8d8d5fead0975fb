//! The start page, the palette, menus, the dock, the project tree and the problems list.

use std::collections::BTreeSet;

use barrow_engine::path;
use barrow_project::{DocId, DocKind};
use barrow_ui::actions::{self, Does};
use barrow_ui::{Settings, Tab};
use egui::{Key, vec2};

use crate::driver::Driver;

#[test]
fn one_click_on_the_start_page_opens_a_sample_and_it_is_then_a_recent_project() {
    let mut driver = Driver::with_settings(Settings::default(), 1.0);
    driver.click("Open the sample: The Keep");
    assert_eq!(
        (driver.editor().title(), driver.workspace().front()),
        ("The Keep - Barrow".into(), Some(&DocKind::Level.id("town")))
    );
    driver.palette("close project");
    assert!(driver.editor().workspace().is_none());
    driver.click("keep");
    assert_eq!(driver.workspace().folder().root(), driver.home.path().join("keep"));
}

#[test]
fn a_project_is_made_in_a_typed_folder_and_a_bad_folder_is_explained() {
    let mut driver = Driver::with_settings(Settings::default(), 1.0);
    driver.click("Open project…");
    driver.enter("nowhere");
    assert!(driver.editor().news().unwrap().as_ref().unwrap_err().contains("has no project.ron"));
    driver.click("New project…");
    driver.enter("Crypte é 地下");
    assert!(driver.home.path().join("Crypte é 地下/project.ron").exists() && driver.sees("0 errors"));
    assert_eq!(driver.project().manifest.name, "Crypte é 地下");
}

#[test]
fn documents_are_created_duplicated_renamed_and_deleted_from_the_tree_and_each_is_one_step() {
    let mut driver = Driver::on("keep");
    let (before, ids) = (driver.project().clone(), |driver: &Driver| driver.project().ids(DocKind::Level).join(" "));
    driver.click("New level");
    driver.enter("Town");
    assert!(driver.sees("only in case"), "the dialog stays, with the reason");
    driver.fill("Name", "vault");
    assert_eq!(driver.workspace().front(), Some(&DocKind::Level.id("vault")));
    for (level, deed, name) in [("vault", "Duplicate document…", "annex"), ("crypt", "Rename document…", "tomb")] {
        driver.right_click(&format!("Open the level {level}"));
        driver.click(deed);
        driver.enter(name);
    }
    assert!(
        ids(&driver) == "annex barrow gatehouse tomb town vault" && driver.sees("0 errors"),
        "the stairs follow the level"
    );
    driver.right_click("Open the level tomb");
    driver.click("Delete document…");
    assert!(driver.sees("gatehouse › crypt_stairs › level"), "a delete lists the uses first");
    driver.key(Key::Enter);
    driver.ctrl(Key::S);
    assert_eq!(
        (ids(&driver), driver.on_disk()),
        ("annex barrow gatehouse town vault".into(), driver.project().clone())
    );
    (0..4).for_each(|_| driver.ctrl(Key::Z));
    driver.ctrl(Key::S);
    assert_eq!((driver.undo_steps(), driver.on_disk()), (0, before));
}

#[test]
fn the_palette_finds_documents_and_actions_and_menus_run_the_same() {
    let mut driver = Driver::on("keep");
    driver.palette("crypt pipe");
    assert_eq!(driver.workspace().front(), Some(&DocKind::Pipeline.id("crypt")));
    driver.palette("dark light");
    assert!(driver.editor().settings().light && !driver.harness.ctx.global_style().visuals.dark_mode);
    driver.click("View");
    driver.click("Switch between the dark and the light theme");
    assert!(!driver.editor().settings().light);
}

#[test]
fn no_two_actions_that_apply_at_once_share_a_title_or_a_shortcut() {
    // With no document in front, the world may be.
    for kind in DocKind::MANY.iter().map(Some).chain([None]) {
        let (mut titles, mut keys) = (BTreeSet::new(), BTreeSet::new());
        for action in actions::all().filter(|action| match action.does {
            Does::Editor(..) => true,
            Does::World(..) => kind.is_none(),
            Does::Panel(kinds) => kind.is_some_and(|kind| kinds.contains(kind)),
        }) {
            assert!(
                titles.insert(action.title) && action.keys.iter().all(|shortcut| keys.insert(format!("{shortcut:?}"))),
                "{} in a {}",
                action.title,
                kind.map_or("world", |kind| kind.noun())
            );
        }
    }
}

#[test]
fn a_click_on_a_problem_goes_to_its_cause() {
    let mut driver = Driver::on("keep");
    driver.arrange(|project| _ = project.manifest.monsters.remove("skeleton"));
    driver.click("There is no monster named skeleton");
    let (doc, selection) = (DocKind::Pipeline.id("crypt"), driver.workspace().selection());
    assert_eq!(
        (driver.workspace().front(), &selection.doc, &selection.paths[..]),
        (Some(&doc), &doc, &[path!["passes", 7, "pass"]][..])
    );
}

#[test]
fn the_layout_is_remembered_and_can_be_reset() {
    let mut driver = Driver::on("keep");
    driver.open(DocId::manifest());
    let (usual, tree) = (driver.rect("Open the world"), driver.rect("Open the world").right_center());
    driver.drag(tree + vec2(5.5, 0.0), tree + vec2(120.0, 0.0));
    let widened = driver.rect("Open the world").width();
    assert!(widened > usual.width() + 100.0);

    let mut again = Driver::with_settings(Settings::from_text(&driver.editor().settings().to_text()), 1.0);
    again.click("project");
    assert_eq!((again.rect("Open the world").width(), again.workspace().front()), (widened, Some(&DocId::manifest())));
    again.palette("reset layout");
    assert_eq!((again.rect("Open the world"), again.workspace().front()), (usual, Some(&DocId::manifest())));
}

#[test]
fn a_bad_layout_resets_and_a_window_of_any_size_survives() {
    let deep = (0..40).fold("Tabs(tabs: [Play], front: 0)".to_owned(), |inner, _| {
        format!("Split(stacked: true, share: 9.0, first: {inner}, second: Tabs(tabs: [], front: 7))")
    });
    for layout in ["Tabs(tabs: [Inspector], front: 9)", "Splat(", &deep] {
        let mut driver = Driver::with_settings(
            Settings::from_text(&format!("Settings(layouts: Layouts(work: Levels, kept: [(Levels, {layout})]))")),
            1.0,
        );
        driver.click("Open the sample: The Keep");
        assert!(driver.workspace().shows(&Tab::Project), "{layout}");
    }
    let mut driver = Driver::on("keep");
    for (doc, _) in driver.project().clone().documents() {
        driver.open(doc);
        for size in [vec2(1.0, 1.0), vec2(170.0, 190.0), vec2(420.0, 260.0), vec2(1500.0, 920.0)] {
            driver.harness.set_size(size);
            driver.settle();
        }
    }
    assert_eq!(driver.undo_steps(), 0, "looking changes nothing");
}

#[test]
fn the_history_panel_goes_back_and_forward() {
    let mut driver = Driver::on("starter");
    ["a", "b"].into_iter().for_each(|name| driver.arrange(|project| project.manifest.name = name.into()));
    driver.palette("show the history");
    driver.click("The beginning");
    assert_eq!(driver.undo_steps(), 0);
    driver.click("Arrange");
    assert_eq!(driver.project().manifest.name, "a");
}

#[test]
fn the_tab_in_front_is_in_view_however_many_are_open() {
    let mut driver = Driver::on("keep");
    let all = Vec::from_iter(driver.project().documents().map(|(doc, _)| doc));
    for doc in all.iter().chain(&all[..3]) {
        driver.open(doc.clone());
        let name = Tab::Document(doc.clone()).title().to_owned();
        let (title, panel) = (driver.rect(&format!("{name} tab")), driver.rect(&format!("{name} panel")));
        let is_alone = all.iter().filter(|other| other.id == doc.id).count() == 1;
        assert!(!is_alone || panel.expand(4.0).x_range().contains(title.center().x), "{doc}: {title} {panel}");
    }
}

#[test]
fn a_shortcut_closes_an_open_menu() {
    let mut driver = Driver::on("keep");
    driver.click("File");
    assert!(driver.sees("Close project"));
    driver.key(Key::F5);
    assert!(driver.workspace().play.is_on() && !driver.sees("Close project"));
}
