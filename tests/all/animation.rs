//! Animators in the running game, and animation documents in a project.

use std::sync::Arc;

use barrow_crawl::{Action, Status};
use barrow_engine::grid::Dir;
use barrow_engine::jobs::Progress;
use barrow_engine::meta::Names;
use barrow_engine::text;
use barrow_project::{DocKind, Name, Project};
use barrow_session::{Deed, Input, Replay, Run, Session, Stage, Who};

use crate::support::*;

const FIGURE: &str = include_str!("../../projects/keep/animations/figure.animation.ron");
const DOOR: &str = include_str!("../../projects/keep/animations/door.animation.ron");
const MANIFEST: &str = r#"Project(format: 1, start: "a", party: [(name: "Ada", hp: 500, damage: 1)], flags: {"lit": false},
    animations: (party: (graph: "figure", clips: "knight"), doors: (graph: "door", clips: "door")),
    monsters: {"goblin": (hp: 3, damage: 1, animation: (graph: "figure", clips: "goblin"))})"#;
const THINGS: &str = r#""door": (at: (5, 1), kind: Door()), "ajar": (at: (6, 1), kind: Door(open: true)),
    "guards": (at: (2, 1), kind: Monsters(monster: "goblin", count: 2)), "goal": (at: (7, 1), kind: Goal)"#;
/// The steps from the press to the knight's `hit`: one to enter the state, and 45% of 400 ms.
const WIND_UP: u64 = 12;

fn animated(figure: &str) -> Project {
    project(&[
        ("project.ron", MANIFEST),
        ("levels/a.level.ron", &corridor(THINGS, "")),
        ("animations/figure.animation.ron", figure),
        ("animations/door.animation.ron", DOOR),
        ("animations/knight.clips.ron", include_str!("../../projects/keep/animations/knight.clips.ron")),
        ("animations/goblin.clips.ron", include_str!("../../projects/keep/animations/goblin.clips.ron")),
        ("animations/door.clips.ron", include_str!("../../projects/keep/animations/door.clips.ron")),
    ])
}

fn wait(run: &mut Run, steps: u32) {
    (0..steps).for_each(|_| run.step(Vec::new()));
}

fn in_a_fight(project: &Project) -> Run {
    let mut run = Run::new(&compiled(project), 1).unwrap();
    run.step(vec![Input::Walk(Dir::East)]);
    wait(&mut run, 40);
    assert!(run.session().game().state().encounter.is_some());
    run
}

fn blows(session: &Session) -> usize {
    session.turns().iter().filter(|turn| turn.deed == Deed::Act(Action::Attack)).count()
}

/// Presses Attack, and counts the steps until the rules have it.
fn strike(run: &mut Run) -> u64 {
    let (start, before) = (run.session().steps(), blows(run.session()));
    run.step(vec![Input::Press(Action::Attack)]);
    while blows(run.session()) == before {
        assert!(!run.session().is_ready() && run.session().steps() < start + 1_000, "the blow never landed");
        run.step(Vec::new());
    }
    run.session().steps() - start
}

fn state(run: &Run, who: Who) -> String {
    run.session().performance(&who).map(|it| it.animator.state().to_string()).unwrap_or_default()
}

fn entity(id: &str) -> Who {
    Who::Entity(id.into())
}

#[test]
fn the_party_s_blow_reaches_the_rules_on_its_hit_as_a_logged_command() {
    let mut run = in_a_fight(&animated(FIGURE));
    let logged = run.session().game().log().len();
    assert_eq!(strike(&mut run), WIND_UP);
    let session = run.session();
    let hit = session.cues().next_back().unwrap();
    assert_eq!((hit.step, &hit.who, hit.name.as_str()), (session.steps(), &Who::Party, "hit"));
    assert_eq!(session.game().log().len(), logged + 1);
    let party = Stage::new(run.compiled().clone(), session).actors.pop().unwrap();
    assert_eq!(party.clips.stills(&party.pose, party.facing)[0].frame, party.clips.clips["attack"].frames[2]);
}

#[test]
fn damage_floats_over_the_foe_that_was_struck_and_harm_over_the_party() {
    let mut plain = animated(FIGURE);
    (plain.animations, plain.clip_sets) = Default::default();
    for (project, is_animated) in [(animated(FIGURE), true), (plain, false)] {
        let (mut run, mut seen) = (in_a_fight(&project), [0, 0]);
        while run.session().game().state().encounter.is_some() {
            let actors = Stage::new(run.compiled().clone(), run.session()).actors;
            let first =
                run.session().game().state().encounter.iter().flat_map(|it| &it.foes).position(|foe| foe.hp > 0);
            let struck = actors.iter().find(|actor| Some(&actor.who) == first.map(Who::Foe).as_ref());
            let place = if is_animated { struck.unwrap().position } else { [2.0, 1.0] };
            strike(&mut run);
            for _ in 0..150 {
                for popup in run.session().flourish().popups {
                    let is_harm = popup.text.starts_with('-');
                    assert_eq!(popup.foe, (!is_harm).then_some(place), "{}", popup.text);
                    seen[usize::from(is_harm)] += 1;
                }
                wait(&mut run, 1);
            }
        }
        assert!(seen[0] > 0 && seen[1] > 0, "{seen:?}");
    }
}

#[test]
fn an_animated_entity_is_drawn_at_rest_as_play_begins_with_it() {
    let project = animated(FIGURE);
    let sheet = barrow_tiles::Picture::decode(include_bytes!("../../projects/keep/art/door.png")).unwrap();
    let art = barrow_tiles::Art::new([], [("art/door.png".to_owned(), sheet)]);
    let (level, run) = (&project.levels["a"], Run::new(&compiled(&project), 1).unwrap());
    let (list, looks) = (barrow_tiles::DrawList::new(project.scene(level, &art)), project.looks());
    let paint =
        |id: &str| looks.quad(&list, &level.entities[id], list.grid().cell_rect(level.entities[id].at), 0).paint;
    for id in ["door", "ajar"] {
        let pose = run.session().performance(&entity(id)).unwrap().animator.pose();
        let frame = project.clip_sets["door"].stills(&pose, Dir::South)[0].frame;
        assert!(matches!(paint(id), barrow_tiles::Paint::Image { source, .. } if source == frame.rect), "{id}");
    }
    assert_ne!(paint("door"), paint("ajar"));
    let plain = list.sprite(&project.sprite_of(&level.entities["guards"], &art), Default::default());
    assert_eq!(paint("guards"), plain.paint, "its sheet is missing");
}

#[test]
fn a_graph_that_never_comes_to_a_hit_does_not_hold_the_game_up() {
    let no_event = FIGURE.replace(r#", events: [(name: "hit", at: 0.45)]"#, "");
    let no_way_in = FIGURE.replace(r#"[Is("attack")]"#, r#"[Is("attack"), Is("dead")]"#);
    let frozen = FIGURE.replace("repeat: Once, events", "speed: 0, events");
    assert_eq!(
        [no_event, no_way_in, frozen].map(|figure| strike(&mut in_a_fight(&animated(&figure)))),
        [1, 60 + 24, 1]
    );
}

#[test]
fn animation_changes_when_things_happen_and_never_what() {
    let mut plain = animated(FIGURE);
    (plain.animations, plain.clip_sets) = Default::default();
    let logs = [animated(FIGURE), plain].map(|project| {
        let mut run = in_a_fight(&project);
        run.step([vec![Input::Press(Action::Attack); 20], vec![Input::Walk(Dir::East); 7]].concat());
        wait(&mut run, 1_500);
        assert_eq!((blows(run.session()), run.session().game().state().status), (20, Status::Victory));
        run.session().game().log().clone()
    });
    assert_eq!(logs[0], logs[1]);
}

#[test]
fn each_event_is_seen_once_whether_a_frame_runs_no_step_or_one_or_five() {
    let heard = [50, 100, 500].map(|ticks| {
        let (mut run, mut heard) = (in_a_fight(&animated(FIGURE)), Vec::new());
        let mut inputs = vec![Input::Press(Action::Attack); 3];
        while run.session().steps() < 300 {
            let seen = run.session().steps();
            run.frame(ticks, std::mem::take(&mut inputs));
            heard.extend(run.session().cues().filter(|cue| cue.step > seen).cloned());
        }
        assert_eq!(blows(run.session()), 3);
        heard
    });
    assert_eq!(heard[0].iter().filter(|cue| cue.who == Who::Party).count(), 3);
    assert!(heard[0] == heard[1] && heard[1] == heard[2], "{heard:?}");
}

#[test]
fn a_clip_that_passes_its_event_many_times_a_step_does_not_fill_the_memory() {
    let mut project = animated(FIGURE);
    for graph in project.animations.values_mut() {
        let entry = graph.entry.clone();
        let state = graph.states.get_mut(&entry).unwrap();
        (state.speed, state.events) = (100.0, vec![Default::default(); 2]);
    }
    let mut run = in_a_fight(&project);
    wait(&mut run, 1_000);
    let kept = run.session().cues().filter(|cue| cue.who == Who::Party).count() as u64;
    assert!((1..=Session::LATELY * 60 + 1).contains(&kept), "{kept}");
}

#[test]
fn a_snapshot_in_mid_crossfade_resumes_bit_for_bit_and_the_hash_covers_the_animators() {
    let mut run = in_a_fight(&animated(FIGURE));
    run.step(vec![Input::Press(Action::Attack)]);
    wait(&mut run, 1);
    assert!(run.session().performance(&Who::Party).unwrap().animator.fade().is_some());
    let mut snapshot = run.session().clone();
    let poses = |session: &Session| session.performances().map(|it| it.animator.pose()).collect::<Vec<_>>();
    let trace: Vec<_> = (0..120).map(|_| (wait(&mut run, 1), run.session().hash(), poses(run.session()))).collect();
    for ((), hash, pose) in trace {
        snapshot.frame(100, []);
        assert_eq!((snapshot.hash(), poses(&snapshot)), (hash, pose));
    }
    let recording = Arc::new(run.recording().unwrap());
    let diverged =
        [FIGURE.to_owned(), FIGURE.replace(r#"Clip("idle"))"#, r#"Clip("idle"), speed: 2)"#)].map(|figure| {
            let mut replay = Replay::new(recording.clone(), &compiled(&animated(&figure))).unwrap();
            replay.finish(&Progress::default());
            replay.diverged_at()
        });
    assert_eq!(diverged, [None, Some(0)]);
}

#[test]
fn a_fight_is_seen_on_the_map_from_the_first_step_to_the_last_fall() {
    let mut run = in_a_fight(&animated(FIGURE));
    let stage = Stage::new(run.compiled().clone(), run.session());
    let foes = stage.actors.iter().filter(|actor| matches!(actor.who, Who::Foe(_)));
    assert_eq!(
        foes.map(|foe| (foe.position, foe.facing)).collect::<Vec<_>>(),
        [([3.0, 1.0], Dir::West), ([4.0, 1.0], Dir::West)]
    );
    assert!(stage.group_in_fight.is_some() && stage.actors.iter().all(|actor| actor.who != entity("guards")));
    let mut seen = std::collections::BTreeSet::new();
    while run.session().game().state().encounter.is_some() {
        strike(&mut run);
        for _ in 0..60 {
            wait(&mut run, 1);
            seen.extend(
                [Who::Party, Who::Foe(0), Who::Foe(1)].map(|who| format!("{who} {}", state(&run, who.clone()))),
            );
        }
    }
    for wanted in [
        "the party attack",
        "the party flinch",
        "foe 1 flinch",
        "foe 1 attack",
        "foe 1 fall",
        "foe 2 attack",
        "foe 2 fall",
    ] {
        assert!(seen.contains(wanted), "{wanted} is not among {seen:?}");
    }
    wait(&mut run, 60);
    assert_eq!(
        run.session().performers().map(|(who, _)| who).collect::<Vec<_>>(),
        [Who::Party, entity("ajar"), entity("door")]
    );
}

#[test]
fn the_party_walks_without_a_break_while_a_key_is_held_and_falls_when_the_game_is_lost() {
    let mut project = animated(FIGURE);
    project.levels.get_mut("a").unwrap().entities.remove("guards");
    let mut run = Run::new(&compiled(&project), 1).unwrap();
    run.step(vec![Input::Walk(Dir::East); 3]);
    assert!((0..23).all(|_| (wait(&mut run, 1), state(&run, Who::Party)).1 == "walk"));
    run.step(vec![Input::Referee(text::read("Lose").value.unwrap())]);
    wait(&mut run, 60);
    assert_eq!(state(&run, Who::Party), "fall");
}

#[test]
fn a_door_swings_when_it_is_opened_but_not_when_it_is_found_open() {
    let mut run = Run::new(&compiled(&animated(FIGURE)), 1).unwrap();
    assert_eq!(["door", "ajar"].map(|id| state(&run, entity(id))), ["closed", "open"]);
    let set = |door, open| {
        Input::Referee(text::read(&format!(r#"SetDoorState(level: "a", door: "{door}", open: {open})"#)).value.unwrap())
    };
    run.step(vec![set("door", true), set("ajar", false)]);
    wait(&mut run, 2);
    assert_eq!(["door", "ajar"].map(|id| state(&run, entity(id))), ["opening", "closing"]);
    wait(&mut run, 20);
    assert_eq!(["door", "ajar"].map(|id| state(&run, entity(id))), ["open", "closed"]);
}

#[test]
fn the_last_seconds_are_known_step_by_step_however_long_the_frames_were() {
    let [mut stepped, mut hurried] = [(); 2].map(|()| in_a_fight(&animated(FIGURE)));
    let attacks = || vec![Input::Press(Action::Attack); 3];
    let mut seen = Vec::new();
    for step in 0..150 {
        stepped.step(if step == 0 { attacks() } else { Vec::new() });
        seen.push(stepped.session().performance(&Who::Party).unwrap().animator.pose());
    }
    (0..10).for_each(|frame| hurried.frame(1_500, if frame == 0 { attacks() } else { Vec::new() }));
    let lately = hurried.session().lately(&Who::Party);
    assert_eq!(lately[lately.len() - 150..].iter().map(|(_, animator)| animator.pose()).collect::<Vec<_>>(), seen);
}

#[test]
fn a_parameter_follows_its_flag() {
    let mut project = animated(&FIGURE.replace(r#""dead": Bool,"#, r#""dead": Bool, "glow": Bool(flag: "lit"),"#));
    assert_eq!(project.rename(&Name::new(Names::Flag, None, "lit"), "lamp"), Ok(1));
    let mut run = Run::new(&compiled(&project), 1).unwrap();
    run.step(vec![Input::Referee(text::read(r#"SetFlag(key: "lamp", value: true)"#).value.unwrap())]);
    let glow = |who| run.session().performance(&who).unwrap().animator.value("glow");
    assert_eq!([Who::Party, entity("guards")].map(glow), [Some(1.0); 2]);
    assert_eq!(compiled(&project).flags()["lamp"].readers.len(), 1);
}

#[test]
fn each_lint_has_its_place_and_its_first_fix_mends_it() {
    assert_eq!(compiled(&animated(FIGURE)).findings, []);
    for (old, new, code, place) in [
        (r#""walk": (plays"#, r#""sit": (plays: Clip("idle")), "walk": (plays"#, "unreachable_state", "states.sit"),
        (r#"(from: "attack", to: "idle", exit_time: 1.0, fade_ms: 150),"#, "", "dead_end", "states.attack"),
        (
            "transitions: [",
            r#"transitions: [(from: "walk", to: "idle", when: [Is("dead")]),"#,
            "never_taken",
            "transitions.0",
        ),
        (r#"Clip("walk")"#, r#"Clip("wlak")"#, "missing_clip", "states.walk.plays"),
        (r#"[Is("moving")]"#, r#"[Is("movign")]"#, "missing_parameter", "transitions.3.when.0.0"),
        (r#""attack": Trigger,"#, "", "missing_parameter", "transitions.2.when.0.0"),
        (r#""hurt": Trigger"#, r#""hurt": Bool"#, "parameter_kind", "parameters.hurt"),
        (r#""dead": Bool,"#, r#""dead": Bool, "odd": Bool,"#, "unset_parameter", "parameters.odd"),
        (r#"name: "hit""#, r#"name: "swish""#, "no_hit", "states.attack"),
        (r#"entry: "idle""#, r#"entry: "idel""#, "unknown_state", "entry"),
        (r#"preview: "knight""#, r#"preview: "night""#, "unknown_clips", "preview"),
    ] {
        assert!(FIGURE.contains(old), "{old}");
        let mut project = animated(&FIGURE.replace(old, new));
        let checked = compiled(&project);
        let [finding] = &checked.findings[..] else { panic!("{code}: {:#?}", checked.findings) };
        let barrow_engine::diagnostic::Place::Value(path) = &finding.place else { panic!() };
        let path = path.iter().map(ToString::to_string).collect::<Vec<_>>().join(".");
        assert_eq!((finding.code, path.as_str(), finding.is_error()), (code, place, false));
        project.apply(&checked.fixes(finding)[0]).unwrap();
        assert_eq!(compiled(&project).findings, [], "{code}");
    }
}

#[test]
fn states_parameters_clips_and_both_documents_are_renamed_with_all_their_uses() {
    let mut project = animated(FIGURE);
    let name = |kind, id| Name::new(kind, Some(&"figure".into()), id);
    assert_eq!(project.rename(&name(Names::State, "idle"), "stand"), Ok(6));
    assert_eq!(project.rename(&name(Names::Clip, "walk"), "march"), Ok(1));
    assert_eq!(project.rename(&name(Names::Parameter, "moving"), "speed"), Ok(2));
    assert_eq!(project.rename_document(&DocKind::Clips.id("knight"), "hero"), Ok(2));
    assert_eq!(project.rename_document(&DocKind::Animation.id("figure"), "body"), Ok(2));
    assert_eq!(compiled(&project).findings, []);
    assert!(
        project.animations["body"].canvas.contains_key("stand")
            && project.clip_sets["goblin"].clips.contains_key("march")
    );
    assert!(project.clip_sets["hero"].clips.contains_key("march_north"));
    let before = project.clone();
    assert!(project.rename_clip(&"hero".into(), &"march".into(), "fall").is_err() && project == before);
    // The door's clips are no graph's of the figures, so its names are its own.
    assert_eq!(project.rename_clip(&"door".into(), &"open".into(), "fall"), Ok(1));
    assert_eq!(project.animations["body"], before.animations["body"]);
}

#[test]
fn the_commands_rename_and_describe_animations() {
    let copy = Copy::of("keep");
    let root = copy.path("");
    assert!(barrow(&["rename", &root, "clip", "walk", "march"]).messages.contains("say which with --in"));
    assert_eq!(barrow(&["rename", &root, "clip", "walk", "march", "--in", "rat"]).status, 0);
    assert_eq!(barrow(&["rename", &root, "state", "flinch", "reel"]).status, 0);
    assert!(copy.read("animations/figure.animation.ron").starts_with("// The party and every monster"));
    let described = barrow(&["describe", &root]).out;
    assert!(
        described.contains("any state to reel: hurt, not dead") && described.contains("march 0.28 s"),
        "{described}"
    );
    assert_eq!(barrow(&["check", &root]).status, 0);
}

#[test]
fn spawned_foes_with_no_animation_stand_before_the_party_as_plain_sprites() {
    let spawned = |project: &Project| {
        let mut run = Run::new(&compiled(project), 1).unwrap();
        run.step(vec![Input::Referee(text::read(r#"SpawnMonsters(monster: "goblin", count: 2)"#).value.unwrap())]);
        Stage::new(run.compiled().clone(), run.session()).plain_foes
    };
    let mut project = animated(FIGURE);
    assert_eq!(spawned(&project), []);
    project.manifest.monsters.get_mut("goblin").unwrap().animation = None;
    let foes = Vec::from_iter(spawned(&project).into_iter().map(|foe| (foe.at.x, foe.sprites[0].to_string())));
    assert_eq!(foes, [(2, "goblin".into()), (3, "goblin".into())]);
}
