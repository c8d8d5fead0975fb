//! Runs that write themselves to disk as they go.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use barrow_crawl::Status;
use barrow_session::{KEPT_BYTES, KEPT_RUNS, read_recording, recent_runs, runs_folder, save_recording};
use tempfile::TempDir;

use super::*;

fn streamed(root: &Path, steps: &str) -> Run {
    let mut run = played(&hall(), "Move(East)");
    run.stream_under(root);
    play(&mut run, steps);
    run
}

#[test]
fn a_run_that_ends_leaves_the_recording_that_saving_it_would_have() {
    let root = TempDir::new().unwrap();
    let mut run = streamed(root.path(), r#"Idle(100), Teleport(level: "hall", at: (7, 1)), Move(East)"#);
    run.set_bookmarks([(3, "here".into())].into());
    let saved = run.recording().unwrap();
    drop(run);
    Run::new(&hall(), 0).unwrap().stream_under(root.path());
    let files = recent_runs(root.path());
    assert!(files.len() == 1 && read_recording(&files[0]).unwrap() == saved, "one with no input is not kept");
}

/// The program that the next two tests end. It is this test program, with `BARROW_TEST_ROOT` set.
#[test]
#[ignore = "it is run by other tests"]
fn a_game_that_ends_badly() {
    let Some(root) = std::env::var_os("BARROW_TEST_ROOT") else { return };
    // As a host that never drops its game would.
    std::mem::forget(streamed(Path::new(&root), "Walk(East, 2), Use, Walk(East, 4)"));
    println!("\nplayed");
    let line = std::io::stdin().lines().next();
    assert!(line.is_some(), "a fault in the game");
}

fn child(root: &Path) -> std::process::Child {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["a_game_that_ends_badly", "--ignored", "--nocapture"]).env("BARROW_TEST_ROOT", root);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn status_of(file: &Path) -> Option<(Status, bool)> {
    let replay = replayed(Arc::new(read_recording(file).ok()?));
    assert_eq!(replay.diverged_at(), None);
    Some((replay.session().game().state().status, replay.recording().cut_short))
}

#[test]
fn a_killed_game_has_written_what_it_played_though_no_frame_followed() {
    let root = TempDir::new().unwrap();
    let mut game = child(root.path());
    let mut lines = BufReader::new(game.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap() == "played"));
    let on_disk = || recent_runs(root.path()).first().and_then(|file| status_of(file));
    for _ in (0..600).take_while(|_| on_disk() != Some((Status::Victory, true))) {
        std::thread::sleep(Duration::from_millis(50));
    }
    game.kill().unwrap();
    game.wait().unwrap();
    assert_eq!(on_disk(), Some((Status::Victory, true)));
}

#[test]
fn a_panic_leaves_the_whole_recording_where_it_is_not_pruned() {
    let root = TempDir::new().unwrap();
    let output = child(root.path()).wait_with_output().unwrap();
    let files: Vec<_> =
        fs::read_dir(root.path().join("recordings")).unwrap().map(|file| file.unwrap().path()).collect();
    assert_eq!((files.len(), status_of(&files[0])), (1, Some((Status::Victory, false))));
    assert!(String::from_utf8(output.stderr).unwrap().contains(files[0].to_str().unwrap()));
}

#[test]
fn old_runs_are_pruned_by_count_and_by_size_and_saved_ones_never() {
    let root = TempDir::new().unwrap();
    let saved = save_recording(&played(&hall(), "Use"), root.path()).unwrap();
    let old = |number: u64, bytes| {
        let file = fs::File::create(runs_folder(root.path()).join(format!("old_{number}.rec"))).unwrap();
        file.set_len(bytes)
            .and_then(|()| file.set_modified(std::time::UNIX_EPOCH + Duration::from_secs(number)))
            .unwrap();
    };
    let names_after_a_run = || -> Vec<String> {
        drop(streamed(root.path(), "Use"));
        recent_runs(root.path()).iter().map(|file| file.file_stem().unwrap().to_string_lossy().into()).collect()
    };
    fs::create_dir_all(runs_folder(root.path())).unwrap();
    (1..=30).for_each(|number| old(number, 10));
    let names = names_after_a_run();
    assert_eq!((names.len(), &names[1][..], &names[KEPT_RUNS - 1][..]), (KEPT_RUNS, "old_30", "old_12"));
    old(28, KEPT_BYTES);
    assert!(names_after_a_run()[2..] == ["old_30", "old_29"] && saved.exists());
}

#[test]
fn a_run_that_cannot_be_written_says_so_once_and_plays_on() {
    let root = TempDir::new().unwrap();
    fs::write(root.path().join(".barrow"), "not a folder").unwrap();
    let mut run = streamed(root.path(), "Use");
    let wait = |_| run.take_stream_fault().or_else(|| (std::thread::sleep(Duration::from_millis(20)), None).1);
    assert!((0..1_500).find_map(wait).unwrap().starts_with("cannot create the folder"));
    play(&mut run, "Walk(East, 2), Use, Walk(East, 4), Expect(Victory)");
    assert_eq!(run.take_stream_fault(), None);
}
