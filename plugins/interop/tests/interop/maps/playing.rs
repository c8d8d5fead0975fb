//! Walls and the start, so that an import can be played at once.

use barrow_crawl::EntityKind;
use barrow_engine::grid::Cell;
use barrow_engine::jobs::Progress;
use barrow_interop::{Choices, Import};

use super::{Desk, csv, map};

fn yard(desk: &Desk) {
    let marked = r#"<tileset firstgid="17" name="more" tilewidth="4" tileheight="4"><image source="sheet.png"/>
        <tile id="0"><properties><property name="deep" type="bool" value="true"/></properties></tile></tileset>"#;
    let objects = r#"<objectgroup name="things"><object id="1" name="Player" x="1" y="1"><point/></object>
        <object id="2" type="exit" x="8" y="4" width="8" height="4"/></objectgroup>"#;
    desk.put(
        "yard.tmx",
        map(
            (4, 2),
            "",
            &format!("{marked}{}{}{objects}", csv("Ground", "1,1,1,1,17,1,1,1"), csv("Walls", "2,2,0,0,0,0,0,0")),
        ),
    );
}

#[test]
fn walls_and_the_start_are_guessed_from_names_and_the_project_plays() {
    let desk = Desk::new();
    yard(&desk);
    let made = desk.import("yard.tmx");
    assert_eq!(made.rows(), ["##..", "...."]);
    assert_eq!(made.report.start, Some(("yard".into(), Cell::new(0, 1))), "the nearest cell that is no wall");
    assert_eq!(made.level().entities.values().filter(|entity| entity.kind == EntityKind::Start).count(), 1);
    assert_eq!(made.errors(), Vec::<String>::new());
}

#[test]
fn the_designers_word_counts_and_a_wrong_name_lists_the_right_ones() {
    let desk = Desk::new();
    yard(&desk);
    let choose = |walls: &[&str], start: &str| {
        let choices = Choices {
            walls: Some(walls.iter().map(ToString::to_string).collect()),
            start: Some(start.into()),
            begin_here: false,
        };
        desk.try_import("yard.tmx", &choices)
    };
    assert_eq!(choose(&["property/deep", "THINGS"], "").unwrap().rows(), ["....", "#.##"]);
    assert_eq!(choose(&[], "exit").unwrap().report.start, Some(("yard".into(), Cell::new(3, 1))));
    assert!(choose(&["lava"], "").err().unwrap().0.contains("layer/Ground, layer/Walls"));
}

#[test]
fn an_import_into_a_project_takes_free_names_and_leaves_its_start_unless_asked() {
    let desk = Desk::new();
    yard(&desk);
    let mut keep = desk.sample("keep");
    let before = keep.project.clone();
    for (begin_here, id, new_tilesets) in [(false, "yard", 2), (true, "yard_2", 0)] {
        let choices = Choices { begin_here, ..Choices::default() };
        let import = Import::read_with(
            &desk.path("yard.tmx"),
            keep.folder.root(),
            &keep.project,
            &choices,
            &Progress::default(),
        )
        .unwrap();
        import.save(&mut keep.folder).unwrap();
        keep.project = keep.folder.project();
        assert_eq!((&*import.report.levels[0], import.report.tilesets.len()), (id, new_tilesets));
        assert_eq!(keep.project.manifest.start, if begin_here { id } else { &before.manifest.start });
    }
    assert_eq!(keep.errors(), Vec::<String>::new());
    assert!(before.levels.iter().all(|(id, level)| keep.project.levels[id] == *level));
    assert!(!keep.folder.root().join("art/sheet_2.png").exists(), "the same picture is copied once");
}
