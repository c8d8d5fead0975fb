//! The start page, the palette, the project tree, saving and reloading.

use barrow_project::DocKind;
use egui::Key;

use crate::driver::Driver;

#[test]
fn a_document_is_created_renamed_and_saved_from_the_tree() {
    let mut driver = Driver::on("keep");
    driver.click("New level");
    driver.enter("vault");
    assert_eq!(driver.workspace().front(), Some(&DocKind::Level.id("vault")));
    driver.right_click("Open the level crypt");
    driver.click("Rename document…");
    driver.enter("tomb");
    assert!(driver.project().levels.contains_key("tomb") && !driver.project().levels.contains_key("crypt"));
    assert!(driver.sees("0 errors"), "the stairs follow the level");
    driver.ctrl(Key::S);
    assert_eq!(driver.on_disk(), *driver.project());
}
