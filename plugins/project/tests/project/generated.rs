//! Generated levels in a project: recipes, prefabs, roles, locks, and the sample that has them all.

use std::path::Path;
use std::sync::Arc;

use barrow_crawl::{Action, EntityKind, Member, Status};
use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_engine::meta::Names;
use barrow_engine::rng::Rng;
use barrow_procgen::passes::*;
use barrow_procgen::{Measure, Pipeline, Recipe, recipes};
use barrow_project::{Compiled, DocKind, Document, Folder, Generated, Generator, Level, Name, Project, compile};

use crate::bot::Bot;

const DEPTHS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../projects/depths");

fn depths() -> Project {
    Folder::open(Path::new(DEPTHS)).unwrap().project()
}

fn compiled(project: &Project) -> Arc<Compiled> {
    Arc::new(compile(project, Vec::new(), &Generator::default(), &Default::default()))
}

fn codes(project: &Project) -> Vec<&'static str> {
    compiled(project).findings.iter().map(|finding| finding.code).collect()
}

fn put(project: &mut Project, kind: DocKind, id: &str, source: &str) {
    project.put(&id.into(), kind.read(source).value.unwrap());
}

/// A game of one level, which varies.
fn game_of(recipe: &Recipe) -> Project {
    let mut project = Project::default();
    (project.manifest.start, project.manifest.party) = ("floor".into(), vec![Member::default()]);
    project.create_from_recipe("made", recipe).unwrap();
    let generated = Some(Generated { pipeline: "made".into(), varies: true, ..Default::default() });
    let level = Level { generated, dungeon: Some("below".into()), ..Level::default() };
    project.create("floor", Document::Level(level.into())).unwrap();
    project
}

#[test]
fn every_recipe_brings_what_it_needs_and_can_be_won() {
    for recipe in recipes() {
        let game = compiled(&game_of(&recipe));
        assert_eq!(game.findings, [], "{}", recipe.name);
        assert_eq!(game.generated["floor"].tiles, recipe.run(0).tiles);
        assert_eq!(Bot::new(game.content().unwrap(), 0, true).play(), Status::Victory, "{}", recipe.name);
    }
}

#[test]
fn a_recipe_takes_free_names_and_one_that_cannot_be_made_changes_nothing() {
    let mut project = depths();
    project.duplicate(&DocKind::Level.id("vault"), "more_vault").unwrap();
    project.create_from_recipe("more", &Recipe::named("prefabs").unwrap()).unwrap();
    assert!(project.sources_for(&project.pipelines["more"]).levels.contains_key("more_vault_2"));
    project.manifest.terrain.get_mut(&'~').unwrap().walkable = true;
    let before = project.clone();
    assert!(project.create_from_recipe("sea", &Recipe::named("islands").unwrap()).unwrap_err().contains("`~`"));
    assert_eq!(project, before);
}

#[test]
fn locks_open_in_any_order_of_errands_and_every_key_is_needed() {
    let locks = Recipe::named("locks").unwrap();
    let with = |pipeline: Pipeline| Recipe { pipeline, ..locks.clone() };
    let mut looped = locks.pipeline.clone();
    looped.passes[2] = SpanningTree { loops: 1.0 }.into();
    let mut maze = Pipeline::new(31, 21).then(Maze { loops: 0.6, ..Maze::default() }).then(StartAndGoal {});
    maze.passes.extend(locks.pipeline.passes.iter().filter(|entry| entry.pass.name() == "Locks").cloned());
    for recipe in [with(looped), with(maze), locks.clone()] {
        let (project, mut extra_doors) = (compiled(&game_of(&recipe)), 0);
        for seed in 1..=8 {
            let game = project.for_seed(seed);
            let mut bot = Bot::new(game.content().unwrap(), seed, true);
            bot.whim = Some(Rng::fork(seed, "whim"));
            assert_eq!(bot.play(), Status::Victory, "seed {seed}");
            extra_doors += game.levels["floor"].entities.keys().filter(|id| id.contains("_key_door_")).count();

            let (key, mut robbed) = (&locks.items[seed as usize % 3].0, project.project.clone());
            let mut level = Level { generated: None, ..Level::clone(&game.levels["floor"]) };
            level.entities.remove(key).unwrap();
            robbed.put(&"floor".into(), Document::Level(level.into()));
            assert_eq!(Bot::new(compiled(&robbed).content().unwrap(), seed, true).play(), Status::Playing);
        }
        assert!(extra_doors > 0, "no loop crossed a lock");
    }
}

#[test]
fn each_stamp_has_its_own_lever_gate_and_trigger() {
    let mut project = depths();
    let stamp = project.pipelines.get_mut("tombs").unwrap().passes.first_mut().unwrap();
    *stamp = Stamp { prefabs: vec![Prefab { level: "vault".into(), weight: 1 }], count: 2, ..Stamp::default() }.into();
    let project = compiled(&project);
    assert_eq!(project.findings, []);
    let gates = [("cellars", "vault"), ("tombs", "vault"), ("tombs", "vault_2")];
    for (level, stamp) in gates {
        let mut game = barrow_crawl::Game::new(project.content().unwrap().clone(), 0);
        let to = format!("{stamp}_lever").into();
        game.referee(&barrow_crawl::Consequence::PlaceParty { level: level.into(), to }).unwrap();
        assert_eq!(
            game.state().flags[&*format!("{level}_{stamp}_vault_lever")],
            barrow_triggers::FlagValue::Bool(false)
        );
        game.act(Action::Use).unwrap();
        let is_open = |(level, stamp): &(&str, &str)| {
            let gate = game.state().levels.get(*level).and_then(|state| state.doors.get(&*format!("{stamp}_gate")));
            gate.is_some_and(|gate| gate.open)
        };
        assert_eq!(Vec::from_iter(gates.into_iter().filter(is_open)), [(level, stamp)]);
    }
}

#[test]
fn a_prefabs_trigger_fires_once_for_each_stamp_and_for_the_prefab_only_where_that_is_played() {
    let mut project = game_of(&recipes()[0]);
    let stamp = Stamp { prefabs: vec![Prefab { level: "cell".into(), weight: 1 }], count: 2, ..Stamp::default() };
    project.pipelines.insert("made".into(), Pipeline::new(40, 40).then(stamp).then(StartAndGoal {}).into());
    let cell = r####"Level(terrain: ["#.#", "#.#", "#.#", "###"], entities: {"here": (at: (1, 1), kind: Start), "torch": (at: (1, 2), kind: Marker)})"####;
    put(&mut project, DocKind::Level, "cell", cell);
    let triggers = r#"Triggers(triggers: [(id: "dusk", when: TimePassed(rounds: 1),
        consequences: [HideEntity(level: "cell", entity: "torch"), GrantCoins(amount: 1)])])"#;
    put(&mut project, DocKind::Triggers, "main", triggers);
    let coins = |project: &Project| {
        let mut game = barrow_crawl::Game::new(compiled(project).content().unwrap().clone(), 0);
        game.act(Action::Wait).unwrap();
        game.state().coins()
    };
    assert_eq!(coins(&project), 2);
    let proving = Pipeline::clone(&project.pipelines["made"]).then(RequireSound::default());
    assert_eq!(project.sources_for(&proving).story.triggers, []);

    let mut with_stairs = project.clone();
    let stairs = Stairs { level: "cell".into(), to: "here".into(), ..Stairs::default() };
    with_stairs.pipelines.get_mut("made").unwrap().insert(2, stairs);
    project.manifest.start = "cell".into();
    assert_eq!([coins(&with_stairs), coins(&project)], [3, 3]);
}

#[test]
fn an_animation_graph_past_a_limit_is_an_error_and_is_not_looked_into() {
    let mut project = game_of(&recipes()[0]);
    let ways = r#"(to: "a"),"#.repeat(101);
    let graph =
        format!(r#"Animation(entry: "a", states: {{"a": (plays: Clip("a")), "b": ()}}, transitions: [{ways}])"#);
    put(&mut project, DocKind::Animation, "vast", &graph);
    let compiled = compiled(&project);
    let found = compiled.findings.iter().filter(|found| found.file.contains("vast")).map(|found| &found.message);
    assert_eq!(Vec::from_iter(found), ["101 are past the limit of 100 transitions out of a state"]);
    assert!(compiled.content().is_none());
}

#[test]
fn a_flag_is_a_prefabs_own_only_on_a_way_from_it_back_to_it() {
    let mut project = depths();
    let triggers = r#"Triggers(triggers: [
        (id: "a", when: FlagSet(key: "vault_lever"), consequences: [SetFlag(key: "relay", value: true), AddToFlag(key: "pulls", amount: 1)]),
        (id: "b", when: FlagSet(key: "relay"), conditions: [FlagAtLeast(key: "relics", value: 0)], consequences: [SetDoorState(level: "vault", door: "gate", open: true)]),
        (id: "c", when: FlagSet(key: "pulls")),
    ])"#;
    put(&mut project, DocKind::Triggers, "prefabs", triggers);
    let sources = project.sources_for(&project.pipelines["cellars"]);
    let wiring = &sources.levels["vault"].wiring;
    assert_eq!(Vec::from_iter(wiring.flags.keys()), ["relay", "vault_lever"]);
    assert_eq!(Vec::from_iter(wiring.triggers.iter().map(|trigger| &trigger.id)), ["a", "b"]);
}

#[test]
fn a_map_is_made_again_only_when_something_that_it_reads_has_changed() {
    let (mut project, generator) = (depths(), Generator::default());
    let map = |project: &Project| generator.base(project, &"cellars".into(), &Default::default()).unwrap().map;
    let first = map(&project);
    project.levels.get_mut("shrine").unwrap().terrain.set(Cell::new(2, 1), '#');
    project.pipelines.get_mut("tombs").unwrap().reroll(0);
    assert!(Arc::ptr_eq(&first, &map(&project)));
    project.levels.get_mut("vault").unwrap().terrain.set(Cell::new(1, 4), '#');
    let second = map(&project);
    project.pipelines.get_mut("loot").unwrap().reroll(1);
    assert!(first.tiles != second.tiles && second.entities != map(&project).entities);
}

#[test]
fn pickers_offer_what_every_seed_has_and_a_lucky_name_is_a_warning() {
    let mut project = depths();
    let (built, level) = (compiled(&project), Id::from("cellars"));
    assert_eq!(project.known(Names::Area, Some(&level), None), ["larder", "vault"]);
    assert_eq!(project.known(Names::Door, Some(&level), Some(&built)), ["brass_key_door", "vault_gate"]);
    let lucky = built.levels["cellars"].entities.keys().find(|id| id.starts_with("door_")).unwrap();
    for (door, expected) in
        [("brass_key_door", &[][..]), (lucky, &["only_on_this_seed"]), ("door_0_0", &["unknown_door"])]
    {
        let opens = format!(r#"SetDoorState(level: "cellars", door: "{door}", open: true)"#);
        put(
            &mut project,
            DocKind::Triggers,
            "extra",
            &format!(r#"Triggers(triggers: [(id: "x", when: TownEntered, consequences: [{opens}])])"#),
        );
        assert_eq!(codes(&project), expected);
    }
}

#[test]
fn a_promised_entity_that_a_later_pass_walls_in_is_an_error() {
    let mut project = depths();
    project.pipelines.get_mut("tombs").unwrap().insert(99, Border { thickness: 64 });
    let built = compiled(&project);
    assert!(
        built
            .blockers()
            .any(|finding| finding.code == "unknown_entity" && finding.message.contains("removed afterwards"))
    );
}

#[test]
fn a_role_is_defined_in_its_pipeline_and_a_rename_takes_every_use_along() {
    let (mut project, level) = (depths(), Id::from("cellars"));
    let teleport = r#"Triggers(triggers: [(id: "x", when: TownEntered, consequences: [PlaceParty(level: "cellars", to: "vault_lever")])])"#;
    put(&mut project, DocKind::Triggers, "extra", teleport);
    project.scenarios.clear();
    let role = |id| Name::new(Names::Area, Some(&level), id);
    assert_eq!(project.definition(&role("larder")).unwrap().0, DocKind::Pipeline.id("cellars"));
    assert!(project.rename(&role("larder"), "brass_key").is_err());
    assert_eq!((project.rename(&role("larder"), "pantry"), project.rename(&role("vault"), "safe")), (Ok(1), Ok(1)));
    assert_eq!(project.known(Names::Area, Some(&level), None), ["pantry", "safe"]);
    assert_eq!(codes(&project), [""; 0]);
}

#[test]
fn a_pipeline_that_runs_itself_is_an_error_and_a_missing_one_is_reported_once() {
    let mut project = depths();
    project.pipelines.get_mut("loot").unwrap().insert(0, SubPipeline { pipeline: "nowhere".into() });
    assert_eq!(codes(&project).iter().filter(|code| code.contains("pipeline") || code.contains("source")).count(), 1);
    project.pipelines.get_mut("loot").unwrap().passes[0] = SubPipeline { pipeline: "tombs".into() }.into();
    assert!(compiled(&project).blockers().any(|finding| finding.code == "pipeline_cycle"));
}

#[test]
fn the_depths_differ_for_each_play_seed_and_are_won_on_all() {
    let (project, mut maps) = (compiled(&depths()), Vec::new());
    for seed in 0..40 {
        let game = project.for_seed(seed);
        // A game on a seed has no lints, so those are asked of a project that has its maps.
        let mut fixed = project.project.clone();
        for (id, level) in fixed.levels.iter_mut() {
            level.generated.iter_mut().for_each(|from| from.seed = from.seed_in(id, seed));
        }
        assert_eq!(compiled(&fixed).findings, [], "seed {seed}");
        let greedy = seed % 2 == 0;
        let mut bot = Bot::new(game.content().unwrap(), seed, greedy);
        assert_eq!(bot.play(), Status::Victory, "seed {seed}");
        let state = bot.game.state();
        assert!(state.fired.contains(if greedy { "appease_king" } else { "king_falls" }), "seed {seed}");
        for (id, map) in &game.generated {
            assert!(Measure::Rooms.of(map, &Default::default()) >= Some(5.0), "{id} on seed {seed}");
            assert!(map.entities.values().any(|entity| matches!(entity.kind, EntityKind::Monsters { .. })));
            assert!(!maps.contains(&map.tiles));
            maps.push(map.tiles.clone());
        }
    }
}
