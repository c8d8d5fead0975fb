//! The level editor's model: sets of cells, stamps, and copies with their links.

use std::collections::BTreeSet;

use barrow_crawl::{Action, EntityKind, FieldValue, Game, Stairs};
use barrow_engine::grid::{Cell, Rect};
use barrow_engine::meta::Names;
use barrow_engine::rng::Rng;
use barrow_engine::{Id, text};
use barrow_project::editing::{Clip, LevelEdit, Mark, Part, Region, Stamp, Target, Things, Turn, neighbours};
use barrow_project::{Generator, IdMaker, Level, Name, Project, compile};
use barrow_tiles::{Axis, Grid, Projection, TileId};

/// A vault in the cells from (1, 1) to (4, 3). Its lever opens its gate through a second flag.
fn project() -> Project {
    let files = [
        (
            "project.ron",
            r#"Project(format: 1, start: "hall", party: [(name: "Ada")], monsters: {"rat": ()},
                flags: {"pulled": false, "armed": false, "visits": 0},
                entity_types: {"sign": (fields: {"about": Entity, "spot": Point})})"#,
        ),
        (
            "triggers/main.triggers.ron",
            r#"Triggers(triggers: [
                (id: "arm", when: FlagSet(key: "pulled"), consequences: [SetFlag(key: "armed", value: true)]),
                (id: "open", when: FlagSet(key: "armed"), consequences: [SetDoorState(level: "vault", door: "gate", open: true)]),
                (id: "count", when: AreaEntered(level: "vault", area: "den"), consequences: [SetFlag(key: "visits", value: 1)]),
                (id: "other", when: LevelEntered(level: "vault"), journal: "Dark."),
            ])"#,
        ),
    ];
    let mut project = Project::from_texts(&files.map(|(file, source)| (file.into(), source.into()))).unwrap();
    let vault = r#"Level(areas: {"den": (rects: [(x: 3, y: 3, w: 2, h: 1)])}, entities: {
        "lever": (at: (1, 1), kind: Lever(flag: "pulled")),
        "gate": (at: (3, 1), kind: Door()),
        "hatch": (at: (4, 1), kind: Door(gate: FlagEquals(key: "pulled", value: true))),
        "stairs": (at: (1, 2), kind: Stairs(level: "vault", to: "sign")),
        "rats": (at: (4, 3), kind: Monsters(monster: "rat", guards: "den")),
        "sign": (at: (2, 2), kind: Custom(of: "sign", fields: {"about": Entity(level: "vault", entity: "gate"), "spot": Point((2, 3))})),
    })"#;
    for (id, source) in [("vault", vault), ("hall", r#"Level(entities: {"start": (at: (6, 5), kind: Start)})"#)] {
        let level = Level { terrain: Level::room(12, 10).terrain, ..text::read(source).value.unwrap() };
        project.levels.insert(id.into(), level.into());
    }
    project
}

/// Copies a rectangle of the vault to (6, 5) of the hall.
fn paste(project: &mut Project, cells: Rect) {
    put(project, &copy(project, cells));
}

fn copy(project: &Project, cells: Rect) -> Clip {
    let (region, vault) = (Region::from(cells), &project.levels["vault"]);
    let part =
        Part { things: Things::within(vault, &region), region, targets: vec![Target::Ground], ..Part::default() };
    Clip::copy(project, &"vault".into(), vault, &part)
}

fn put(project: &mut Project, clip: &Clip) {
    let hall = project.levels["hall"].clone();
    let mut edit = LevelEdit { project, id: &"hall".into(), played: &hall, ids: &mut IdMaker::new(1) };
    let clip = edit.adopt(clip).unwrap();
    edit.put(&clip, Cell::new(6, 5), None, |_| Ok(())).unwrap();
}

fn copy_of<'a>(project: &'a Project, stem: &str) -> (&'a Id, &'a EntityKind) {
    project.levels["hall"].entities.iter().find(|(id, _)| id.starts_with(stem)).map(|(id, it)| (id, &it.kind)).unwrap()
}

#[test]
fn in_play_a_copied_lever_opens_the_copied_gate_and_not_the_original() {
    let mut project = project();
    paste(&mut project, Rect::new(1, 1, 4, 3));
    let compiled = compile(&project, Vec::new(), &Generator::default(), &Default::default());
    let mut game = Game::new(compiled.content().unwrap_or_else(|| panic!("{:?}", compiled.findings)).clone(), 0);
    game.act(Action::Use).unwrap();
    let is_open = |level: &str, id: &str| game.state().door(level, id, &Default::default()).open;
    assert!(is_open("hall", copy_of(&project, "gate").0) && !is_open("vault", "gate"));
    assert_eq!((project.manifest.flags.len(), project.all_triggers().count()), (5, 7), "the counter is shared");
}

#[test]
fn a_copy_made_before_some_renames_pastes_as_one_made_after_them() {
    let (mut project, cells, vault) = (project(), Rect::new(1, 1, 4, 3), Some(&Id::from("vault")));
    let mut clip = copy(&project, cells);
    let renames = [
        (Name::new(Names::Flag, None, "pulled"), "tugged"),
        (Name::new(Names::Flag, None, "visits"), "calls"),
        (Name::new(Names::Entity, vault, "gate"), "grate"),
        (Name::new(Names::Area, vault, "den"), "nest"),
        (Name::field(&"sign".into(), &"about".into()), "of"),
    ];
    for (old, new) in renames {
        project.rename(&old, new).unwrap();
        clip.rename(&old, &new.into());
    }
    let (mut fresh, level) = (project.clone(), Name::new(Names::Level, None, "vault"));
    paste(&mut fresh, cells);
    [&mut project, &mut fresh].into_iter().for_each(|project| _ = project.rename(&level, "cellar").unwrap());
    clip.rename(&level, &"cellar".into());
    put(&mut project, &clip);
    assert_eq!(project, fresh);
}

#[test]
fn every_link_inside_a_copy_points_into_the_copy() {
    let mut project = project();
    paste(&mut project, Rect::new(1, 1, 4, 3));
    let [lever, gate, hatch, stairs, rats, sign] =
        ["lever", "gate", "hatch", "stairs", "rats", "sign"].map(|it| copy_of(&project, it));
    let EntityKind::Lever { flag } = lever.1 else { panic!("no lever") };
    assert!(flag != "pulled" && hatch.1.gate().unwrap().to_string().contains(flag.as_str()));
    assert_eq!(*stairs.1, EntityKind::Stairs(Stairs { level: "hall".into(), to: sign.0.clone(), ..Stairs::default() }));
    assert!(
        matches!(rats.1, EntityKind::Monsters { guards: Some(area), .. } if project.levels["hall"].areas.contains_key(area))
    );
    let EntityKind::Custom { fields, .. } = sign.1 else { panic!("no sign") };
    assert_eq!(fields["about"], FieldValue::Entity { level: "hall".into(), entity: gate.0.clone() });
    assert_eq!(fields["spot"], FieldValue::Point(Cell::new(7, 7)));
}

#[test]
fn a_lever_that_is_copied_without_its_gate_works_the_same_gate() {
    let mut project = project();
    paste(&mut project, Rect::new(1, 1, 1, 1));
    assert_eq!(*copy_of(&project, "lever").1, EntityKind::Lever { flag: "pulled".into() });
    assert_eq!((project.manifest.flags.len(), project.all_triggers().count()), (3, 4));
}

#[test]
fn a_region_is_the_set_of_its_cells_and_a_fill_reaches_what_a_plain_search_does() {
    let mut rng = Rng::fork(1, "regions");
    let grids = [Projection::Orthogonal, Projection::Hexagonal { axis: Axis::Y, even: false, side: 8 }];
    for round in 0..40 {
        let mut rect = || Rect::new(rng.between(-40, 30), rng.between(-40, 30), rng.between(1, 40), rng.between(1, 9));
        let [added, cut] = [(); 2].map(|()| Vec::from_iter((0..14).map(|_| rect())));
        let region = Region::from_iter(added.clone()).without(&Region::from_iter(cut.clone()));
        let cells =
            added.iter().flat_map(|rect| rect.cells()).filter(|cell| !cut.iter().any(|rect| rect.contains(*cell)));
        let cells = BTreeSet::from_iter(cells);
        assert_eq!(
            (BTreeSet::from_iter(region.cells()), Region::from_iter(region.rects())),
            (cells.clone(), region.clone())
        );

        let (grid, start) = (Grid { projection: grids[round % 2], ..Grid::default() }, *cells.first().unwrap());
        let (mut reached, mut open) = (BTreeSet::from([start]), vec![start]);
        while let Some(cell) = open.pop() {
            open.extend(
                neighbours(&grid, cell).into_iter().filter(|next| cells.contains(next) && reached.insert(*next)),
            );
        }
        assert_eq!(BTreeSet::from_iter(region.connected(&grid, start).cells()), reached);
    }
}

#[test]
fn turns_and_flips_of_a_stamp_compose_as_those_of_a_picture_do() {
    let stamp = Stamp::rows(3, (0..6).map(|x| Mark::tile(&"set".into(), TileId::new(x, 0))).collect());
    let after = |turns: &[Turn]| turns.iter().fold(stamp.clone(), |stamp, turn| stamp.turned(*turn));
    assert_eq!((after(&[Turn::Right; 4]), after(&[Turn::Right, Turn::Left])), (stamp.clone(), stamp.clone()));
    assert_eq!(after(&[Turn::Right; 2]), after(&[Turn::MirrorX, Turn::MirrorY]));
    assert_eq!(after(&[Turn::MirrorX, Turn::Right]), after(&[Turn::Right, Turn::MirrorY]));
    assert_eq!(after(&[Turn::Right]).size(), Cell::new(2, 3));
}

#[test]
fn a_moved_region_has_each_of_its_cells_moved() {
    let region = Region::ellipse(Rect::new(-20, -9, 75, 50), Rect::new(-99, -99, 300, 300));
    for by in [(0, 0), (1, -1), (-33, 64), (31, 17)].map(Cell::from) {
        let cells = region.cells().map(|cell| Rect::spanning(cell + by, cell + by));
        assert_eq!(region.moved(by), cells.collect());
    }
}
