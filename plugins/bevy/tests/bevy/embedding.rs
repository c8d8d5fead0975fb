//! The plugin in someone else's game, with no drawing and no input.

use std::time::Duration;

use barrow_bevy::crawl::Event;
use barrow_bevy::engine::grid::{Cell, Dir};
use barrow_bevy::project::Template;
use barrow_bevy::session::Input;
use barrow_bevy::{
    BarrowCommand, BarrowEvent, BarrowLevel, BarrowPlugin, BarrowProject, LevelEntity, LevelError, LevelMap, Playing,
    Reloaded,
};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;

struct Game {
    app: App,
    folder: tempfile::TempDir,
}

impl Game {
    fn on_the_keep() -> Self {
        let (mut app, folder) = (App::new(), tempfile::tempdir().unwrap());
        Template::named("keep").unwrap().create(folder.path()).unwrap();
        app.add_plugins((MinimalPlugins, BarrowPlugin { drawing: false, input: false, ..default() }))
            .insert_resource(BarrowProject::open(folder.path()).unwrap())
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)));
        Self { app, folder }
    }

    fn spawn(&mut self, level: BarrowLevel) -> Entity {
        let root = self.app.world_mut().spawn(level).id();
        self.app.update();
        root
    }

    fn play(&mut self) {
        let playing = Playing::new(self.app.world().resource(), Some(1)).unwrap();
        self.app.insert_resource(playing).update();
    }

    fn map(&self, root: Entity) -> &LevelMap {
        self.app.world().get(root).unwrap()
    }

    fn find(&mut self, id: &str) -> Option<(Entity, Vec2)> {
        let mut all = self.app.world_mut().query::<(Entity, &LevelEntity, &Transform)>();
        let found = all.iter(self.app.world()).find(|(_, entity, _)| entity.id == id);
        found.map(|(entity, _, place)| (entity, place.translation.xy()))
    }

    fn heard<M: Message>(&mut self) -> Vec<M> {
        self.app.world_mut().resource_mut::<Messages<M>>().drain().collect()
    }

    /// Gives some commands, and returns the events of the next hundred frames.
    fn command(&mut self, inputs: impl IntoIterator<Item = Input>) -> Vec<BarrowEvent> {
        self.heard::<BarrowEvent>();
        self.app.world_mut().write_message_batch(inputs.into_iter().map(BarrowCommand));
        let frame = |_| {
            self.app.update();
            self.heard()
        };
        (0..100).flat_map(frame).collect()
    }

    /// Edits a file, and runs frames until the plugin has noticed.
    fn edit(&mut self, file: &str, old: &str, new: &str) -> Reloaded {
        let file = self.folder.path().join(file);
        let text = std::fs::read_to_string(&file).unwrap();
        assert!(text.contains(old));
        std::fs::write(file, text.replace(old, new)).unwrap();
        let frame = |_| {
            std::thread::sleep(Duration::from_millis(10));
            self.app.update();
            self.heard().pop()
        };
        (0..6_000).find_map(frame).unwrap()
    }
}

const TOWN: &str = "levels/town.level.ron";

#[test]
fn a_spawned_level_has_its_map_and_a_child_on_the_cell_of_each_entity() {
    let mut game = Game::on_the_keep();
    let root = game.spawn(BarrowLevel::new("town"));
    let ((_, well), map) = (game.find("well").unwrap(), game.map(root));
    assert_eq!((well, map.cell_at(well)), (Vec2::new(14.5, -9.5) * 16.0, Cell::new(14, 9)));
    assert!(
        map.is_walkable(Cell::new(16, 9)) && !map.is_walkable(Cell::new(0, 0)) && !map.is_walkable(Cell::new(-1, 0))
    );
    assert_eq!(map.terrain_at(Cell::new(0, 0)).unwrap().name, "Tree");
    assert_eq!(game.app.world().get::<Children>(root).unwrap().len(), map.entities.len());
    game.app.world_mut().despawn(root);
    assert_eq!(game.find("well"), None);
}

#[test]
fn another_seed_generates_another_map_and_a_level_that_is_not_there_says_so() {
    let mut game = Game::on_the_keep();
    let [root, twin] = [(); 2].map(|()| game.spawn(BarrowLevel::new("crypt").with_seed(1)));
    assert_eq!(game.map(root).terrain, game.map(twin).terrain);
    game.app.world_mut().get_mut::<BarrowLevel>(root).unwrap().seed = Some(2);
    game.app.update();
    assert_ne!(game.map(root).terrain, game.map(twin).terrain);
    let lost = game.spawn(BarrowLevel::new("attic"));
    assert_eq!(game.app.world().get::<LevelError>(lost).unwrap().0, "there is no level attic");
}

#[test]
fn a_reload_respawns_only_what_the_designer_changed_and_a_broken_file_changes_nothing() {
    let mut game = Game::on_the_keep();
    game.spawn(BarrowLevel::new("town"));
    let (barrel, torch) = (game.find("barrel"), game.find("torch").unwrap().0);
    game.app.world_mut().despawn(torch);
    assert_eq!(game.edit(TOWN, "\"well\": (at: (14, 9)", "\"well\": (at: (15, 9)"), Reloaded(Ok(())));
    let well = game.find("well");
    assert_eq!((well.unwrap().1.x, game.find("barrel"), game.find("torch")), (15.5 * 16.0, barrel, None));
    assert!(game.edit(TOWN, "entities: {", "<<<<<<< ours").0.unwrap_err().contains(TOWN));
    assert_eq!(game.find("well"), well);
}

#[test]
fn commands_go_in_and_each_event_and_refusal_comes_out_once_at_any_frame_rate() {
    for millis in [4, 17, 90] {
        let mut game = Game::on_the_keep();
        game.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(millis)));
        game.play();
        let events = game.command([Input::Walk(Dir::North), Input::Press(barrow_bevy::crawl::Action::Flee)]);
        let moved = Event::Moved { from: Cell::new(16, 9), to: Cell::new(16, 8) };
        assert!(
            matches!(&events[..], [BarrowEvent::Happened(first), BarrowEvent::Refused(..)] if *first == moved),
            "{events:?}"
        );
    }
}

#[test]
fn an_edit_reaches_the_running_game_which_keeps_its_place() {
    let mut game = Game::on_the_keep();
    game.play();
    game.command([Input::Walk(Dir::North)]);
    assert_eq!(game.edit(TOWN, "T,,,:::::==:;;;;;;;H", "T,,,:::::==:;;;;T;;H"), Reloaded(Ok(())));
    assert!(matches!(game.command([Input::Walk(Dir::North)])[..], [BarrowEvent::Refused(..)]));
    assert_eq!(game.app.world().resource::<Playing>().run().session().game().state().at, Cell::new(16, 8));
}
