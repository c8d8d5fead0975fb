//! Hand edits on generated levels.

use barrow_crawl::{Entity, EntityKind};
use barrow_engine::grid::{Cell, Rect, Terrain};
use barrow_engine::jobs::Progress;
use barrow_procgen::{Distances, RegionKind};
use barrow_project::hand::{Base, Laid};
use barrow_project::{Generator, Level, Project};

use crate::support::{Copy, compiled};

/// The sample's crypt.
#[derive(Clone)]
struct Crypt(Project);

impl Crypt {
    fn new() -> Self {
        Self(Copy::of("keep").open().project())
    }

    fn base(&self) -> Base {
        Generator::default().base(&self.0, &"crypt".into(), &Progress::default()).unwrap()
    }

    fn written(&mut self) -> &mut Level {
        self.0.levels.get_mut("crypt").unwrap()
    }

    fn played(&self) -> Laid {
        self.0.levels["crypt"].laid_on(&self.base(), self.0.manifest.terrain_kinds())
    }

    fn edit(&mut self, change: impl FnOnce(&mut Level)) {
        let base = self.base();
        let change =
            |project: &mut Project| project.levels.get_mut("crypt").map(|level| change(level)).ok_or_else(String::new);
        self.0.edit_as_played(&"crypt".into(), Some(&base), change).unwrap();
    }

    fn on_seed(&self, seed: u64) -> Self {
        let mut other = self.clone();
        other.written().generated.as_mut().unwrap().seed = seed;
        other
    }

    fn goal_room(&self) -> Rect {
        let base = self.base();
        let holds_goal = |region: &&barrow_procgen::Region| {
            region.kind == RegionKind::Room && region.cells.contains(base.entities["goal"].at)
        };
        base.map.regions.iter().find(holds_goal).unwrap().bounds
    }

    /// A wall cell just above the goal's room, with floor under it.
    fn alcove(&self) -> Cell {
        let (room, terrain) = (self.goal_room(), self.base().terrain);
        let is_wall_over_floor = |cell: &Cell| {
            terrain.get(*cell) == Some(Terrain::WALL) && terrain.get(*cell + Cell::new(0, 1)) == Some(Terrain::FLOOR)
        };
        (room.centre().x..room.right()).map(|x| Cell::new(x, room.y - 1)).find(is_wall_over_floor).unwrap()
    }
}

fn can_be_walked(level: &Level, from: Cell, to: Cell) -> bool {
    let mut floor = barrow_procgen::cells::CellSet::new(level.terrain.rect().w, level.terrain.rect().h);
    level.terrain.rect().cells().for_each(|cell| floor.set(cell, level.terrain.get(cell) == Some(Terrain::FLOOR)));
    Distances::from(&floor, from, &Progress::default()).get(to).is_some()
}

#[test]
fn an_alcove_goes_with_its_room_on_every_seed_or_is_a_conflict() {
    let mut crypt = Crypt::new();
    let alcove = crypt.alcove();
    crypt.edit(|level| level.terrain.set(alcove, Terrain::FLOOR));
    assert!(crypt.written().terrain.rect().is_empty(), "the map is not written into the level");
    assert_eq!(crypt.played().patches, [Some(Rect::spanning(alcove, alcove))]);
    let mut kept = 0;
    for other in (0..60).map(|seed| crypt.on_seed(seed)) {
        let laid = other.played();
        let warned = compiled(&other.0).findings.iter().any(|finding| finding.code == "hand_edit_conflict");
        assert_eq!(laid.patches[0].is_none(), warned);
        if let Some(cell) = laid.patches[0].map(|cells| cells.min()) {
            assert!(
                cell.y == other.goal_room().y - 1 && can_be_walked(&laid.level, laid.level.entities["start"].at, cell)
            );
            kept += 1;
        }
    }
    assert!(kept > 30, "{kept}");
}

#[test]
fn walls_painted_on_one_map_never_cut_another_apart() {
    let mut crypt = Crypt::new();
    crypt.edit(|level| level.terrain.update(Rect::new(20, 2, 2, 26), |_, _| Terrain::WALL));
    let conflicts = (0..40).filter(|seed| *seed != 7).filter(|seed| {
        let Laid { level, conflicts, .. } = crypt.on_seed(*seed).played();
        assert!(
            level.entities.values().all(|entity| can_be_walked(&level, level.entities["start"].at, entity.at)),
            "{seed}"
        );
        !conflicts.is_empty()
    });
    assert!(conflicts.count() > 0);
    assert!(crypt.played().conflicts.is_empty(), "on its own map it is what the designer meant");
}

#[test]
fn painting_back_what_was_generated_leaves_no_edit() {
    let mut crypt = Crypt::new();
    let (before, alcove) = (crypt.0.clone(), crypt.alcove());
    crypt.edit(|level| level.terrain.set(alcove, Terrain::FLOOR));
    crypt.edit(|level| level.terrain.set(alcove + Cell::new(1, 0), Terrain::FLOOR));
    assert_eq!(crypt.played().patches.len(), 1, "strokes that touch are one patch");
    let terrain = crypt.base().terrain;
    crypt.edit(|level| level.terrain = terrain);
    assert_eq!(crypt.0, before);
}

#[test]
fn a_locked_region_is_the_same_on_every_seed_and_the_goal_can_still_be_reached() {
    let mut crypt = Crypt::new();
    let (base, manifest, cells) = (crypt.base(), crypt.0.manifest.clone(), Rect::new(14, 8, 16, 12));
    crypt.written().lock(&base, manifest.terrain_kinds(), cells);
    for seed in 0..60 {
        let Laid { level, conflicts, .. } = crypt.on_seed(seed).played();
        assert_eq!(level.terrain.symbols().read(cells), base.terrain.symbols().read(cells));
        let reaches_goal = can_be_walked(&level, level.entities["start"].at, level.entities["goal"].at);
        assert!(reaches_goal || !conflicts.is_empty(), "{seed}");
    }
}

#[test]
fn entities_follow_their_rooms_and_deleted_ones_stay_away() {
    let mut crypt = Crypt::new();
    let (at, door) =
        (crypt.goal_room().centre(), crypt.base().entities.keys().find(|id| id.starts_with("door")).unwrap().clone());
    crypt.edit(|level| {
        level.entities.insert("altar".into(), Entity::new(at, EntityKind::Marker).into());
        level.entities.remove(&door);
    });
    for other in (0..20).map(|seed| crypt.on_seed(seed)) {
        let level = other.played().level;
        assert!(other.goal_room().contains(level.entities["altar"].at) && !level.entities.contains_key(&door));
    }
    crypt.written().discard_entity(&door);
    assert!(crypt.played().level.entities.contains_key(&door));
}

#[test]
fn hand_edits_are_saved_and_baking_keeps_the_level_as_it_is_played() {
    let copy = Copy::of("keep");
    let (mut folder, mut crypt) = (copy.open(), Crypt(copy.open().project()));
    let alcove = crypt.alcove();
    crypt.edit(|level| level.terrain.set(alcove, Terrain::FLOOR));
    folder.save(&crypt.0).unwrap();
    assert_eq!(copy.open().project(), crypt.0);
    assert!(copy.read("levels/crypt.level.ron").starts_with("// The map"));

    let (base, manifest, played) = (crypt.base(), crypt.0.manifest.clone(), crypt.played().level);
    crypt.written().bake(&base, manifest.terrain_kinds());
    assert_eq!(*compiled(&crypt.0).levels["crypt"], Level { generated: None, ..played });
}

#[test]
fn neither_a_tunnel_nor_a_locked_region_from_another_map_leads_around_a_locked_door() {
    let copy = Copy::of("keep");
    copy.replace(
        "pipelines/crypt.pipeline.ron",
        "(pass: StartAndGoal()),",
        r#"(pass: StartAndGoal()), (pass: Locks(locks: [(key: "crank")])),"#,
    );
    let (mut tunnelled, mut locked) = (Crypt(copy.open().project()), Crypt(copy.open().project()));
    tunnelled.edit(|level| level.terrain.update(Rect::new(1, 14, 45, 1), |_, _| Terrain::FLOOR));
    let (base, manifest) = (locked.base(), locked.0.manifest.clone());
    locked.written().lock(&base, manifest.terrain_kinds(), Rect::new(10, 8, 26, 14));
    for crypt in [tunnelled, locked] {
        let mut ways_around = 0;
        for seed in 10..50 {
            let Laid { mut level, conflicts, .. } = crypt.on_seed(seed).played();
            ways_around += conflicts.iter().filter(|conflict| conflict.message.contains("a way around")).count();
            let doors = level.entities.values().filter(|entity| entity.kind.gate().is_some());
            doors
                .map(|door| door.at)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|at| level.terrain.set(at, Terrain::WALL));
            assert!(!can_be_walked(&level, level.entities["start"].at, level.entities["goal"].at), "{seed}");
        }
        assert!(ways_around > 0);
    }
}
