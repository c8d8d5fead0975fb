//! The Manual panel, and the ways that lead into it.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use barrow_project::DocKind;
use barrow_ui::manual::{Book, CONTENTS, finding_link, pass_link};
use barrow_ui::{Settings, Tab};
use egui::accesskit::Role;
use egui::{Key, Modifiers};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::driver::{Driver, manual};

#[track_caller]
fn assert_is_at(driver: &Driver, link: &str) {
    let manual = driver.editor().manual();
    assert_eq!(Some(manual.place()), manual.book().resolve(CONTENTS, link).as_ref(), "{link}");
}

/// The codes that the sources in a folder give to findings.
fn codes_in(folder: &Path, codes: &mut BTreeSet<String>) {
    const CALLS: [&str; 8] =
        ["error(", "warning(", "warn(", "Lint::new(", "lint(", "of_flag(", "finding(", "Error::new("];
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            codes_in(&path, codes);
            continue;
        }
        let source = fs::read_to_string(path).unwrap();
        let calls = CALLS.into_iter().flat_map(|call| source.split(call).skip(1));
        let first = calls.filter_map(|rest| Some(rest.trim_start().strip_prefix('"')?.split_once("\",")?.0));
        let tables = source.split("fn code(").skip(1).filter_map(|rest| rest.split("\n    }\n").next());
        let arms = tables.flat_map(|table| table.split("=> \"").skip(1)).filter_map(|rest| rest.split('"').next());
        codes.extend(
            first
                .chain(arms)
                .filter(|code| code.chars().all(|it| it.is_ascii_lowercase() || it == '_'))
                .map(String::from),
        );
    }
}

#[test]
fn every_panel_pass_finding_and_link_leads_to_a_page_and_a_heading_that_exist() {
    let (book, root) = (Book::new(manual()), Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    let documents = DocKind::MANY.iter().chain([&DocKind::Manifest]).map(|kind| Tab::Document(kind.id("any")));
    let panels = Tab::PANELS.iter().cloned().chain(documents).map(|tab| tab.page().to_owned());
    let passes = barrow_procgen::catalogue().iter().map(|kind| pass_link(kind.name));
    let mut codes = BTreeSet::new();
    for folder in ["plugins/project/src", "plugins/hexweb/src", "plugins/procgen/src", "engine/src/text"] {
        codes_in(&root.join(folder), &mut codes);
    }
    // These kinds of name are checked elsewhere, under other codes.
    codes.retain(|code| !["unknown_sprite", "unknown_image", "unknown_choice"].contains(&code.as_str()));
    assert!(codes.len() > 50, "{codes:?}");
    let links = panels.chain(passes).chain(codes.iter().map(|code| finding_link(code)));
    let lost = links.filter(|link| book.resolve(CONTENTS, link).is_none()).chain(book.broken_links());
    assert_eq!(Vec::from_iter(lost), [""; 0]);
}

#[test]
fn the_key_for_help_opens_the_page_of_the_panel_that_was_last_used_beside_it() {
    let mut driver = Driver::on("keep");
    driver.keys(Modifiers::SHIFT, Key::F1);
    assert_is_at(&driver, "levels.md");
    driver.click("Layers tab");
    driver.keys(Modifiers::SHIFT, Key::F1);
    assert_is_at(&driver, "levels.md#layers");
    driver.click("Open the pipeline crypt");
    assert!(driver.workspace().shows(&Tab::Manual), "it stays open in another layout");
    driver.keys(Modifiers::SHIFT, Key::F1);
    assert_is_at(&driver, "pipelines.md");
    assert_eq!(driver.workspace().front(), Some(&DocKind::Pipeline.id("crypt")));
}

#[test]
fn a_problem_and_a_pass_lead_to_their_entries() {
    let mut driver = Driver::on("keep");
    driver.arrange(|project| _ = project.manifest.monsters.remove("skeleton"));
    driver.click("Explain: There is no monster named skeleton");
    assert_is_at(&driver, "lints.md#unknown_monster");
    assert!(driver.sees("unknown_monster") && !driver.sees("flag_never_written"), "the page has scrolled to it");
    driver.click("There is no monster named skeleton");
    driver.click("Read about this pass");
    assert_is_at(&driver, "passes.md#scatter");
    let labels = driver.harness.query_all_by(|node| node.role() == Role::Label).count();
    assert!(driver.sees("Scatter(") && labels < 150, "only what is in view of the longest page is made: {labels}");
}

#[test]
fn the_start_page_leads_to_the_tutorial_which_stays_open_in_the_project() {
    let mut driver = Driver::with_settings(Settings::default(), 1.0);
    driver.click("Tutorial");
    assert_is_at(&driver, "tutorial.md");
    driver.click("Open the sample: The Keep");
    assert!(driver.workspace().shows(&Tab::Manual));
    driver.click("Help");
    driver.click("About Barrow");
    assert!(driver.sees(env!("CARGO_PKG_VERSION")));
}

#[test]
fn links_headings_and_the_search_are_followed_and_gone_back_from() {
    let mut driver = Driver::with_settings(Settings::default(), 1.0);
    driver.palette("manual");
    driver.click("The editor");
    assert_is_at(&driver, "editor.md");
    driver.click("Headings of this page");
    driver.click("Go to Undo");
    assert_is_at(&driver, "editor.md#undo");
    driver.click("Search the manual");
    driver.type_text("qqq");
    assert!(driver.sees("No section has all these words"));
    driver.fill("Search the manual", "SEED explorer");
    assert_is_at(&driver, "pipelines.md#the-seed-explorer");
    (0..2).for_each(|_| driver.click("Back in the manual"));
    assert_is_at(&driver, "editor.md");
    driver.click("Forward in the manual");
    assert_is_at(&driver, "editor.md#undo");
}

#[test]
fn every_control_of_the_shell_has_a_name() {
    let mut driver = Driver::with_settings(Settings::default(), 1.0);
    let check = |driver: &Driver| {
        let is_in_a_panel = |node: &egui_kittest::kittest::AccessKitNode| {
            std::iter::successors(node.parent(), |node| node.parent()).any(|node| node.role() == Role::TabPanel)
        };
        let nameless = driver.harness.query_all_by(|node| {
            let is_control =
                node.data().supports_action(egui::accesskit::Action::Focus) && node.role() != Role::ScrollBar;
            is_control && !is_in_a_panel(node) && !node.label().unwrap_or_default().contains(char::is_alphanumeric)
        });
        assert_eq!(
            Vec::from_iter(nameless.map(|node| format!("{:?} {:?}", node.accesskit_node().role(), node.rect()))),
            [""; 0]
        );
    };
    check(&driver);
    driver.click("Open the sample: The Keep");
    for dialog in ["keyboard shortcuts", "new project", "new level", "save as", "about barrow"] {
        driver.palette(dialog);
        check(&driver);
        driver.key(Key::Escape);
    }
    driver.click("View");
    check(&driver);
}
