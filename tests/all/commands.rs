//! The command line: its output, its JSON and its exit status.

use std::process::Stdio;

use serde_json::json;

use crate::support::{Copy, Ran, barrow, program};

const STORY: &str = "tests/story.scenario.ron";

#[test]
fn a_new_project_is_clean_and_playable_at_once() {
    let home = tempfile::tempdir().unwrap();
    let root = home.path().join("new").to_str().unwrap().to_owned();
    assert_eq!(barrow(&["new", &root, "--json"]).json(), [json!({ "project": root, "template": "starter" })]);
    assert_eq!(
        (barrow(&["check", &root]).out, barrow(&["test", &root]).status),
        ("0 errors, 0 warnings\n".to_owned(), 0)
    );
    assert_eq!([barrow(&["new", &root]).status, barrow(&["new", &root, "--template", "none"]).status], [2, 2]);
}

#[test]
fn check_gives_the_file_the_line_and_a_fix_and_play_then_refuses() {
    let copy = Copy::of("keep");
    copy.replace("triggers/keep.triggers.ron", "door: \"portcullis\"", "door: \"portculis\"");
    let checked = barrow(&["check", &copy.path(""), "--json"]);
    let finding = json!({
        "severity": "error", "code": "unknown_door", "file": "triggers/keep.triggers.ron", "line": 11, "column": 67,
        "message": "there is no door named portculis in the level gatehouse", "help": "did you mean portcullis?",
        "fixes": ["Change portculis to portcullis"],
    });
    let findings = checked.json();
    assert_eq!((checked.status, findings.len(), &findings[0]), (1, 2, &finding));
    assert_eq!(findings[1]["code"], "item_never_placed", "with no trigger to raise it, the portcullis needs its crank");
    assert!(barrow(&["check", &copy.path("")]).out.contains("triggers/keep.triggers.ron:11:67"));
    let played = barrow(&["play", &copy.path(""), "--script", &copy.path(STORY), "--json"]);
    assert!(
        played.status == 2 && played.out.is_empty() && played.messages.contains("portculis"),
        "{}",
        played.messages
    );
}

#[test]
fn a_played_script_and_its_replay_agree_with_or_without_the_project() {
    let copy = Copy::of("keep");
    let file = copy.path("tests/run.rec");
    let played =
        barrow(&["play", &copy.path(""), "--script", &copy.path(STORY), "--record", &file, "--json"]).json().remove(0);
    assert_eq!(
        (&played["status"], &played["dropped"][0]["code"], &played["runaway"]),
        (&json!("victory"), &json!("encounter_in_progress"), &json!(false))
    );
    assert_eq!(
        barrow(&["test", &copy.path(""), "--json"]).json().iter().map(|line| &line["passed"]).collect::<Vec<_>>(),
        [true, true, true]
    );

    copy.replace("levels/gatehouse.level.ron", "\"lever\": (at: (3, 10)", "\"lever\": (at: (2, 10)");
    let own = barrow(&["replay", &file, "--json"]);
    assert_eq!((own.status, &own.json()[0]["diverged_at"]), (0, &json!(null)));
    ["status", "level", "at", "flags", "fired", "suppressed", "dropped", "journal", "frames"]
        .iter()
        .for_each(|key| assert_eq!(own.json()[0][key], played[key]));
    let changed = barrow(&["replay", &file, "--project", &copy.path(""), "--json"]);
    assert_eq!((changed.status, &changed.json()[0]["diverged_at"]), (1, &json!(240)));
    let first = changed.json().remove(0)["first_difference"].take();
    assert_eq!((&first["frame"], &first["documents"]), (&json!(193), &json!(["levels/gatehouse.level.ron"])));
    assert!(
        first["fields"]
            .as_array()
            .unwrap()
            .contains(&json!({"field": "Flag lever_pulled", "was": "true", "now": "false"}))
    );
    let tested = barrow(&["test", &copy.path("")]);
    assert!(
        tested.status == 1
            && tested.out.contains("expected the trigger raise_portcullis to have fired, but it has not fired")
            && tested.out.ends_with("1 passed, 2 failed\n"),
        "{}",
        tested.out
    );
}

#[test]
fn test_writes_junit_in_which_any_text_stays_text_and_names_the_triggers_that_no_test_fires() {
    let copy = Copy::of("keep");
    copy.write("tests/a&b.scenario.ron", r#"Scenario(steps: [Expect(Journal("<地下>"))])"#);
    let tested = barrow(&["test", &copy.path(""), "--junit", &copy.path("out/results.xml")]);
    assert!(
        tested.status == 1
            && tested.out.lines().any(|line| line.starts_with("No test fires: ") && line.contains("find_treasury"))
    );
    let xml = copy.read("out/results.xml");
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let all = |tag, key| {
        Vec::from_iter(xml.descendants().filter(|it| it.has_tag_name(tag)).filter_map(|it| it.attribute(key)))
    };
    assert_eq!((all("testsuite", "failures"), all("testcase", "name")[0]), (vec!["1"], "tests/a&b.scenario.ron"));
    assert_eq!(
        all("failure", "message"),
        [r#"line 1: expected "<地下>" in the journal, but the journal has no such line"#]
    );
    assert!(all("testcase", "name").contains(&STORY));
}

#[test]
fn a_recording_that_is_cut_short_plays_as_far_as_it_goes() {
    let copy = Copy::of("keep");
    let file = copy.path("run.rec");
    barrow(&["play", &copy.path(""), "--script", &copy.path(STORY), "--record", &file]);
    let bytes = std::fs::read(&file).unwrap();
    std::fs::write(&file, &bytes[..bytes.len() - 500]).unwrap();
    let replayed = barrow(&["replay", &file, "--json"]);
    assert!(
        replayed.status == 0 && replayed.messages.contains("cut short") && replayed.json()[0]["status"] == "playing"
    );
    assert_eq!(barrow(&["replay", &copy.path("project.ron")]).status, 2);
}

#[test]
fn generate_works_outside_a_project_and_names_the_pass_that_fails() {
    let copy = Copy::of("starter");
    let run = |passes: &str, more: &[&str]| {
        copy.write("alone.ron", &format!("Pipeline(size: (30, 20), passes: [{passes}])"));
        barrow(&[&["generate", &copy.path("alone.ron"), "--seed", "3"], more].concat())
    };
    let cave =
        "(pass: RandomFill(wall_chance: 0.4)), (pass: Cellular(steps: 2), enabled: false), (pass: StartAndGoal())";
    let (plain, with_snapshots) =
        (run(cave, &["--json"]).json().remove(0), run(cave, &["--json", "--snapshots"]).json().remove(0));
    let labels: Vec<_> =
        with_snapshots["snapshots"].as_array().unwrap().iter().map(|snapshot| &snapshot["label"]).collect();
    assert_eq!(
        (labels, &with_snapshots["terrain"], &plain["seed"]),
        (vec![&json!("RandomFill"), &json!("Cellular"), &json!("StartAndGoal")], &plain["terrain"], &json!(3))
    );
    assert_eq!(
        run(cave, &[]).out.replace(['S', 'G'], ".").lines().collect::<Vec<_>>(),
        plain["terrain"].as_array().unwrap().clone()
    );
    let failed = run(&cave.replace("0.4", "1.0"), &[]);
    assert!(
        failed.status == 2 && failed.messages.contains("StartAndGoal") && failed.messages.contains("seed 3"),
        "{}",
        failed.messages
    );
}

#[test]
fn rename_changes_every_file_that_uses_the_name_and_keeps_their_comments() {
    let copy = Copy::of("keep");
    let renamed = barrow(&["rename", &copy.path(""), "door", "portcullis", "grille", "--json"]).json().remove(0);
    assert_eq!(
        renamed["files"],
        json!(["project.ron", "levels/gatehouse.level.ron", "triggers/keep.triggers.ron", STORY])
    );
    assert!(barrow(&["test", &copy.path("")]).status == 0 && copy.read(STORY).contains("// One pull of the lever"));
    assert_eq!(barrow(&["rename", &copy.path(""), "item", "crank", "torch"]).status, 2);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let copy = Copy::of("starter");
    copy.write("big.ron", "Pipeline(size: (1000, 1000), passes: [])");
    let mut child = program()
        .args(["generate", &copy.path("big.ron")])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert_eq!((ran.status, &*ran.messages), (0, ""));
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_a_plain_message_names_the_commands_that_still_work() {
    let copy = Copy::of("starter");
    for ran in [barrow(&[]), barrow(&["play", &copy.path("")])] {
        let reason = if cfg!(feature = "window") { "there is no display" } else { "built without the window" };
        assert!(
            ran.status == 2
                && ran.messages.lines().count() == 2
                && ran.messages.contains(reason)
                && ran.messages.contains("new, check,"),
            "{}",
            ran.messages
        );
    }
}

#[test]
fn a_path_that_is_no_project_is_said_to_be_none() {
    let ran = barrow(&["check", "no/such/folder"]);
    assert!(ran.status == 2 && ran.messages.contains("has no project.ron"), "{}", ran.messages);
    let copy = Copy::of("starter");
    assert!(barrow(&["check", &copy.path("levels")]).messages.contains("The project around it is"));
}

#[test]
fn a_mistaken_first_word_is_blamed_and_not_the_next() {
    for (words, said) in [
        (&["chekc"][..], "neither a command nor a project. Did you mean `barrow check`?"),
        (&["--json", "chekc", "."], "Did you mean `barrow check`?"),
        (&[".", "check"], "the project (.) goes after the command"),
    ] {
        let ran = barrow(words);
        assert!(ran.status == 2 && ran.messages.contains(said), "{}", ran.messages);
    }
}

#[test]
fn rename_refuses_to_narrow_a_name_that_is_the_whole_projects() {
    let copy = Copy::of("starter");
    copy.write("levels/spare.level.ron", r#"Level(terrain: ["."])"#);
    let ran = barrow(&["rename", &copy.path(""), "level", "spare", "other", "--level", "spare"]);
    assert!(ran.status == 2 && ran.messages.contains("--level is for an area or an entity"), "{}", ran.messages);
    assert!(copy.open().project().levels.contains_key("spare"));
}

#[test]
fn a_count_that_runs_out_of_budget_says_so_and_the_next_puzzle_is_counted() {
    let copy = Copy::of("starter");
    let nodes: Vec<_> = (0..60).map(|index| format!("({}, {})", index % 8, index / 8)).collect();
    let arrows = ["Up", "Down", "RightUp", "LeftDown", "RightDown", "LeftUp"].iter().cycle();
    let pieces: Vec<_> =
        nodes.iter().zip(arrows).take(36).map(|(at, arrow)| format!("(at: {at}, arrows: [{arrow}])")).collect();
    copy.write("vast.ron", &format!("Puzzle(nodes: [{}], pieces: [{}])", nodes.join(", "), pieces.join(", ")));
    copy.write("small.ron", &barrow(&["hex", "generate", "--nodes", "7", "--pieces", "5"]).out);
    let ran = barrow(&["hex", "count", &copy.path("vast.ron"), &copy.path("small.ron"), "--budget", "1", "--json"]);
    assert!(ran.status == 2 && ran.messages.contains("within 1 million steps"), "{}", ran.messages);
    assert_eq!(ran.json(), [json!({"file": copy.path("small.ron"), "solutions": 1})]);
}

#[cfg(unix)]
#[test]
fn a_link_that_is_named_as_an_output_is_written_through_and_stays() {
    let copy = Copy::of("starter");
    std::os::unix::fs::symlink("results.xml", copy.path("link")).unwrap();
    barrow(&["test", &copy.path(""), "--junit", &copy.path("link")]);
    assert!(copy.root().join("link").is_symlink() && copy.read("results.xml").contains("<testsuites"));
}

#[test]
fn the_completions_have_every_command() {
    let script = barrow(&["completions", "fish"]).out;
    for command in barrow_cli::grammar().get_subcommands() {
        assert!(script.contains(&format!("-a \"{}\"", command.get_name())), "{command}");
    }
}
