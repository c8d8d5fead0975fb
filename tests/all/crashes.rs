//! The real program is killed, or the disk fails it, in the middle of a save. `BARROW_KILLS` sets how often it is
//! killed at random.

use std::process::{Command, Stdio};
use std::time::Duration;

use barrow_engine::rng::Rng;
use barrow_project::{DocKind, Project};

use crate::support::{Copy, Ran, barrow, program};

/// A project, as it is and as it is to be once its level `hub` is renamed, which changes every level.
fn hub(spokes: usize) -> (Copy, Project, Project) {
    let copy = Copy::of("starter");
    copy.write("levels/hub.level.ron", r#"Level(terrain: ["."], entities: {"in": (at: (0, 0), kind: Marker)})"#);
    for number in 0..spokes {
        let level = r#"Level(terrain: ["."], entities: {"up": (at: (0, 0), kind: Stairs(level: "hub", to: "in"))})"#;
        copy.write(&format!("levels/spoke{number}.level.ron"), level);
    }
    let old = copy.open().project();
    let mut new = old.clone();
    new.rename_document(&DocKind::Level.id("hub"), "centre").unwrap();
    (copy, old, new)
}

fn renaming(copy: &Copy) -> [String; 5] {
    ["rename", &copy.path(""), "level", "hub", "centre"].map(String::from)
}

/// Whether it is now the new project. It must be that or the old one, and is then made the old one again.
#[track_caller]
fn is_new(copy: &Copy, old: &Project, new: &Project, when: &str) -> bool {
    let mut folder = copy.open();
    let found = folder.project();
    assert!(found == *old || found == *new, "{when}, the project is neither: {:?}", found.levels.keys());
    folder.save(old).unwrap();
    found == *new
}

#[test]
fn killed_at_any_moment_of_a_save_the_project_is_wholly_old_or_wholly_new() {
    let ((copy, old, new), mut rng) = (hub(120), Rng::fork(1, "kills"));
    let kills = std::env::var("BARROW_KILLS").map_or(8, |kills| kills.parse().unwrap());
    let (mut killed, mut as_new) = (0, 0);
    for round in 0..kills {
        // One sign of a save under way comes before the moment at which it counts, and one after.
        let sign = copy.path(["levels/.centre.level.ron.new", ".barrow-save"][round % 2]);
        let _ = std::fs::remove_file(&sign);
        let mut saver = program().args(renaming(&copy)).stdout(Stdio::null()).spawn().unwrap();
        while !std::fs::exists(&sign).unwrap() && saver.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(100));
        }
        std::thread::sleep(Duration::from_micros(rng.below(3_000) as u64));
        saver.kill().unwrap();
        killed += usize::from(saver.wait().unwrap().code().is_none());
        as_new += usize::from(is_new(&copy, &old, &new, &format!("in round {round}")));
    }
    println!("{killed} kills; {as_new} of {kills} saves counted");
    assert!(as_new >= kills / 2, "a save whose list was written must count");
}

#[test]
#[ignore = "needs strace"]
fn a_kill_a_full_disk_or_a_refusal_at_each_system_call_in_turn_leaves_it_wholly_old_or_wholly_new() {
    let ((copy, old, new), log) = (hub(2), tempfile::NamedTempFile::new().unwrap());
    for fault in ["signal=KILL", "error=ENOSPC", "error=EROFS"] {
        let mut outcomes = [0, 0];
        for calls in ["/^open", "write", "fchmod", "fsync", "/^mkdir", "/^rename", "/^unlink"] {
            for turn in 1.. {
                let mut strace = Command::new("strace");
                strace.arg("-o").arg(log.path()).arg(format!("--trace={calls}"));
                strace.arg(format!("--inject={calls}:{fault}:when={turn}")).arg(program().get_program());
                let ran = Ran::from(
                    strace.args(renaming(&copy)).env_remove("LD_LIBRARY_PATH").output().expect("strace is installed"),
                );
                let (traced, when) =
                    (std::fs::read_to_string(log.path()).unwrap(), format!("with {fault} at {calls} {turn}"));
                let is_new = is_new(&copy, &old, &new, &when);
                assert!(is_new || ran.status != 0, "{when}, it told of a save that it did not make");
                assert!(!ran.messages.contains("panicked"), "{when}: {}", ran.messages);
                if !is_new && ran.status == 2 && calls != "/^open" {
                    assert!(
                        ran.messages.contains(copy.root().to_str().unwrap()),
                        "{when}, no file is named: {}",
                        ran.messages
                    );
                }
                if !traced.contains("INJECTED") && !traced.contains("killed by SIGKILL") {
                    break;
                }
                outcomes[usize::from(is_new)] += 1;
            }
        }
        println!("{fault}: {} times wholly old, {} wholly new", outcomes[0], outcomes[1]);
        assert!(outcomes[0] > 10 && outcomes[1] > 5, "{outcomes:?}");
    }
}

#[test]
fn a_command_that_is_given_one_file_reads_it_as_a_killed_save_has_it() {
    let copy = Copy::of("keep");
    let change =
        |path: &str, text: Option<&str>| barrow_engine::disk::Change { path: path.into(), bytes: text.map(Into::into) };
    let changes = [
        change("pipelines/new.pipeline.ron", Some("Pipeline(size: (3, 2), passes: [])")),
        change("pipelines/caves.pipeline.ron", None),
    ];
    barrow_engine::disk::hold(&copy.root()).unwrap().prepare(&changes).unwrap();
    let ran = barrow(&["generate", &copy.path("pipelines/new.pipeline.ron"), "--json"]);
    assert_eq!(ran.json()[0]["terrain"].as_array().unwrap().len(), 2, "{}", ran.messages);
}
