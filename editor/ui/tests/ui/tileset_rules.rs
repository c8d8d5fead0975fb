//! Auto-tiling rules, edited by clicking, with their preview.

use barrow_engine::grid::{Cell, Terrain};
use barrow_engine::path;
use barrow_project::{DocKind, ShotSize};
use barrow_tiles::{LayerKind, Rule, Template, TileId, tree};
use egui::{Key, Modifiers, PointerButton, Pos2};

use crate::driver::Driver;

fn on_keep_rules() -> Driver {
    let mut driver = Driver::on("keep");
    driver.open(DocKind::Tileset.id("keep"));
    driver.click("Edit the auto-tiling rules");
    driver
}

fn first_rule(driver: &Driver) -> &Rule {
    &driver.tileset().groups[0].rules[0]
}

fn pattern_cell(driver: &Driver, x: i32, y: i32) -> Pos2 {
    driver.rect(&format!("Pattern cell {}", Cell::new(x, y))).center()
}

fn in_preview(driver: &Driver, level: &str, cell: Cell) -> Pos2 {
    let centre = driver.project().levels[level].grid.cell_rect(cell).centre();
    driver.tileset_view().preview_view().unwrap().transform * Pos2::from(centre)
}

fn cells_where(terrain: &Terrain, test: impl Fn(Cell) -> bool) -> Vec<Cell> {
    terrain.rect().cells().filter(|cell| test(*cell)).collect()
}

#[test]
fn a_template_on_an_imported_sheet_makes_a_level_tile_itself() {
    for (template, choice) in
        [(Template::Sides16, "16 tiles (4×4, sides)"), (Template::Blob47, "47 tiles (12×4, sides and corners)")]
    {
        let mut driver = Driver::on_sheet_of_its_own();
        let (before, steps) = (driver.project().clone(), driver.undo_steps());
        driver.key(Key::T);
        driver.click(choice);
        driver.click("Draws Wall");
        driver.drag(driver.on_sheet(1, 1), driver.on_sheet(3, 2));
        assert_eq!(*driver.project(), before, "placing the block changes nothing yet");
        driver.click("Add the rules");
        assert_eq!((driver.undo_steps(), driver.tileset().groups[0].name.as_str()), (steps + 1, "wall"));
        assert!(driver.sees("Draws 1 of 1 level"));

        let level = &driver.project().levels["cellar"];
        let picture =
            driver.project().shot(level, driver.workspace().art(), ShotSize::Scale(1.0), false).unwrap().picture;
        let (terrain, map) = (&level.terrain, level.terrain.rect());
        let is_wall =
            |at: Cell| terrain.get(Cell::new(at.x.clamp(0, map.w - 1), at.y.clamp(0, map.h - 1))) == Some('#');
        let walls = cells_where(terrain, is_wall);
        assert_eq!(driver.tileset_view().lit_cells(), walls);
        for cell in walls {
            let pixels =
                [0, 15].map(|inset| picture.pixel(cell.x as u32 * 16 + inset, cell.y as u32 * 16 + inset).unwrap().0);
            let [x, y, 7, 255] = pixels[0] else { panic!("{cell} is not from a tile of the sheet: {pixels:?}") };
            let (_, mask) =
                template.masks().find(|(tile, _)| *tile == TileId::new(u16::from(x) - 2, u16::from(y) - 1)).unwrap();
            let sides = [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|side| is_wall(cell + side.into()));
            assert_eq!(([0, 2, 4, 6].map(|bit| mask >> bit & 1 == 1), pixels[1]), (sides, pixels[0]), "at {cell}");
        }
        driver.assert_saves();
        driver.ctrl(Key::Z);
        assert_eq!(*driver.project(), before);
    }
}

#[test]
fn a_click_cycles_a_cell_of_the_pattern_and_a_drag_paints_in_one_step() {
    let mut driver = Driver::on_sheet_of_its_own();
    driver.key(Key::A);
    for wanted in ["? # ? / ? # ? / ? ? ?", "? !# ? / ? # ? / ? ? ?", "? ? ? / ? # ? / ? ? ?"] {
        driver.click_at(pattern_cell(&driver, 0, -1));
        assert_eq!(first_rule(&driver).pattern.to_string(), wanted);
    }
    driver.click("Paint with Floor");
    let steps = driver.undo_steps();
    driver.drag(pattern_cell(&driver, -1, 1), pattern_cell(&driver, 1, 1));
    assert_eq!(
        (first_rule(&driver).pattern.to_string().as_str(), driver.undo_steps()),
        ("? ? ? / ? # ? / . . .", steps + 1)
    );
    driver.click_with(PointerButton::Secondary, pattern_cell(&driver, 1, 0));
    driver.click_with(PointerButton::Secondary, pattern_cell(&driver, -1, 1));
    driver.holding(Modifiers::SHIFT, |driver| driver.click_at(pattern_cell(driver, 0, 0)));
    assert_eq!(first_rule(&driver).pattern.to_string(), "? ? ? / ? #. !. / ? . .");

    let before = driver.project().clone();
    driver.begin_drag(pattern_cell(&driver, -1, -1), pattern_cell(&driver, 1, -1));
    driver.key(Key::Escape);
    driver.release(pattern_cell(&driver, 1, -1));
    assert_eq!(*driver.project(), before, "Escape takes the drag back");
    driver.click("Size of the pattern");
    driver.click("5 × 5");
    driver.click_at(pattern_cell(&driver, 2, 2));
    assert_eq!(first_rule(&driver).pattern.to_string(), "? ? ? ? ? / ? ? ? ? ? / ? ? #. !. ? / ? ? . . ? / ? ? ? ? .");
    driver.assert_saves();
}

#[test]
fn variants_and_stamps_are_picked_on_the_sheet_and_options_are_set() {
    let mut driver = Driver::on_sheet_of_its_own();
    driver.key(Key::A);
    driver.drag(driver.on_sheet(0, 0), driver.on_sheet(2, 0));
    driver.click_at(driver.on_sheet(1, 0));
    driver.click_at(driver.on_sheet(5, 5));
    driver.click("Remove variant 1");
    driver.click("Pick stamps");
    driver.drag(driver.on_sheet(7, 2), driver.on_sheet(6, 1));
    driver.click("Mirror left to right");
    driver.click("Stack on later rules");
    driver.fill("Chance in percent", "25");
    driver.click("Every");
    let rule = first_rule(&driver);
    assert_eq!(rule.tiles, [(2, 0), (5, 5)].map(TileId::from));
    assert_eq!(rule.stamps, [[(6, 1), (7, 1), (6, 2), (7, 2)].map(TileId::from)]);
    assert!(rule.flip_x && !rule.flip_y && rule.stack && rule.chance == 0.25 && rule.every.is_some());
    driver.assert_saves();
}

#[test]
fn the_cells_of_the_selected_rule_are_lit_as_its_pattern_changes() {
    let mut driver = Driver::on_sheet_of_its_own();
    let terrain = driver.project().levels["cellar"].terrain.clone();
    driver.key(Key::A);
    driver.click("Paint with Floor");
    driver.click_at(pattern_cell(&driver, 0, 1));
    let faces = cells_where(&terrain, |cell| {
        terrain.get(cell) == Some('#') && terrain.get(cell + Cell::new(0, 1)) == Some('.')
    });
    assert!(!faces.is_empty() && driver.tileset_view().lit_cells() == faces);
    driver.key(Key::M);
    assert!(first_rule(&driver).disabled && driver.tileset_view().lit_cells().is_empty());
}

#[test]
fn a_click_on_a_cell_of_the_chosen_level_goes_to_the_rule_that_drew_it() {
    let mut driver = on_keep_rules();
    driver.click("Level of the preview");
    driver.enter("town");
    let terrain = driver.project().levels["town"].terrain.clone();
    let road = cells_where(&terrain, |cell| terrain.get(cell) == Some(':'))[9];
    // A cell may have a stack of rules, which further clicks go through.
    let roads = driver.tileset().groups.iter().position(|group| group.name == "roads").unwrap();
    let reached = (0..4).any(|_| {
        driver.click_at(in_preview(&driver, "town", road));
        assert!(driver.tileset_view().lit_cells().contains(&road));
        driver.workspace().selection().paths == [path!["groups", roads, "rules", 0]]
    });
    assert!(reached && driver.controls("Rule 1 of roads").len() == 1, "its row is brought into view");
}

#[test]
fn rules_and_groups_are_duplicated_moved_disabled_and_deleted_each_in_one_step() {
    let mut driver = on_keep_rules();
    let (before, groups) = (driver.project().clone(), driver.tileset().groups.clone());
    driver.click("Group wall dressing");
    driver.drag(driver.rect("Rule 1 of wall dressing").center(), driver.rect("Rule 3 of wall dressing").center());
    assert_eq!(driver.tileset().groups[1].rules[..3], [1, 2, 0].map(|index| groups[1].rules[index].clone()));
    driver.keys(Modifiers::ALT, Key::ArrowUp);
    driver.ctrl(Key::D);
    assert_eq!(driver.tileset().groups[1].rules[..4], [1, 0, 0, 2].map(|index| groups[1].rules[index].clone()));
    driver.drag(driver.rect("Rule 3 of wall dressing").center(), driver.rect("Group trees").center());
    assert_eq!(*first_rule(&driver), groups[1].rules[0]);
    driver.key(Key::Delete);
    assert_eq!(driver.tileset().groups[0], groups[0]);
    driver.click("Disable trees");
    driver.right_click("Group trees");
    driver.click("Move the rule down");
    assert!(driver.tileset().groups[1].disabled && driver.tileset().groups[1].name == "trees");
    driver.assert_saves();
    assert_eq!(driver.undo_steps(), 7);
    (0..7).for_each(|_| driver.ctrl(Key::Z));
    assert_eq!(*driver.project(), before);
}

#[test]
fn a_renamed_group_stays_among_the_options_of_the_layers_that_list_it() {
    let mut driver = on_keep_rules();
    driver.arrange(|project| {
        let layer = tree::find_mut(&mut project.levels.get_mut("town").unwrap().layers, "terrain").unwrap();
        let LayerKind::Terrain(layer) = &mut layer.kind else { panic!("no terrain") };
        layer.options.push("trees".into());
    });
    driver.click("Group trees");
    driver.key(Key::R);
    driver.enter("walls");
    assert!(driver.editor().news().unwrap().as_ref().unwrap_err().contains("already named walls"));
    driver.key(Key::R);
    driver.enter("森");
    assert_eq!(driver.tileset().groups[0].name, "森");
    assert_eq!(driver.project().levels["town"].terrain_layers().next().unwrap().1.options, ["森"]);
}

#[test]
fn one_click_makes_a_tileset_draw_a_level_that_another_drew() {
    let mut driver = Driver::on("keep");
    driver.arrange(|project| project.duplicate(&DocKind::Tileset.id("keep"), "winter").unwrap());
    driver.open(DocKind::Tileset.id("winter"));
    driver.key(Key::Num2);
    assert!(driver.sees("Draws no level") && driver.sees("drawn by keep"));
    driver.click("Use this tileset for it");
    let drawn = |driver: &Driver| {
        let levels = driver.project().levels.values();
        levels.filter(|level| level.terrain_tilesets(driver.workspace().art()).eq(["winter"])).count()
    };
    assert_eq!(drawn(&driver), 1);
    driver.click("Draws 1 of 4 levels");
    driver.click("Use for every level");
    assert_eq!(drawn(&driver), 4);
    driver.assert_saves();
}
