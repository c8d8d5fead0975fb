//! Every command of the program, from its start to its end, on a small project and a large one.

mod large;

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

use barrow_bench::{Report, Target, chosen, least_of, timed};
use barrow_project::{DocKind, Document, Folder};
use large::{Outcome, RECORDING, largest};

const BARROW: &str = env!("CARGO_BIN_EXE_barrow");

/// Each command line, on the project `p`. What one writes is under `out`, which is emptied before each run.
fn lines(root: &Path) -> Outcome<Vec<String>> {
    let folder = Folder::open(root)?;
    let project = folder.project();
    let file = |kind| largest(&folder, kind, |_| true).map(|doc| format!("p/{}", doc.file()));
    let (pipeline, puzzle, scenario) = (file(DocKind::Pipeline)?, file(DocKind::Puzzle)?, file(DocKind::Scenario)?);
    let level = largest(&folder, DocKind::Level, |it| matches!(it, Document::Level(it) if it.generated.is_none()))?.id;
    let (_, _, trigger) = project.all_triggers().next().ok_or("there is no trigger")?;
    // A picture of every level of the large project would be 600 million pixels.
    let scale = 2_048.0 / (project.levels[&level].terrain.rect().w * 16).max(2_048) as f32;
    let small =
        project.levels.iter().find(|(_, it)| (1..=64).contains(&it.terrain.rect().w)).ok_or("no small level")?.0;
    Ok(vec![
        "--version".into(),
        "completions bash".into(),
        "new out/new --template keep".into(),
        "check p".into(),
        "describe p".into(),
        "merge p".into(),
        format!("rename p level {level} renamed"),
        format!("generate {pipeline}"),
        format!("survey {pipeline} --seeds 0..16"),
        format!("hex count {puzzle}"),
        "hex generate --nodes 37 --pieces 28".into(),
        format!("play p --script {scenario}"),
        format!("replay p/{RECORDING}"),
        "test p".into(),
        format!("why p --recording p/{RECORDING} --trigger {}", trigger.id),
        "prove p --budget 50000".into(),
        format!("shot p --level {level} --scale {scale} --out out/shot.png"),
        format!("export p --format png --level {small} --out out/png"),
        "export p --format json --out out/json".into(),
        "export p --format game --player player --out out/game".into(),
        format!("export p --format ldtk --level {small} --out ldtk"),
        "import ldtk/*.ldtk --into out/from_ldtk".into(),
        "export p --format tiled --out tiled".into(),
        format!("import tiled/{level}.tmx --into out/from_tiled"),
    ])
}

/// A word, or for `folder/*.ending` the first such file.
fn expanded(home: &Path, word: &str) -> String {
    let found = word.split_once("/*").and_then(|(folder, ending)| {
        let mut names =
            fs::read_dir(home.join(folder)).ok()?.flatten().filter_map(|it| it.file_name().into_string().ok());
        Some(format!("{folder}/{}", names.find(|name| name.ends_with(ending))?))
    });
    found.unwrap_or_else(|| word.to_owned())
}

/// The seconds of one run. An answer of no, such as a warning's, is an answer.
fn run(home: &Path, line: &str) -> Outcome<f64> {
    let _ = fs::remove_dir_all(home.join("out"));
    fs::create_dir(home.join("out"))?;
    let mut command = Command::new(BARROW);
    command.args(line.split(' ').map(|word| expanded(home, word))).current_dir(home).stdout(Stdio::null());
    let (seconds, ran) = timed(|| command.output());
    let ran = ran?;
    let said = || String::from_utf8_lossy(&ran.stderr).lines().last().unwrap_or_default().into();
    matches!(ran.status.code(), Some(0 | 1)).then_some(seconds).ok_or_else(said)
}

/// The least of up to five runs that fit in half a second.
fn measure(home: &Path, line: &str) -> Outcome<f64> {
    let mut times = Vec::new();
    while times.len() < 5 && times.iter().sum::<f64>() < 0.5 {
        // An export leaves alone what is there already.
        line.split_once("--out ").into_iter().for_each(|(_, out)| _ = fs::remove_dir_all(home.join(out)));
        times.push(run(home, line)?);
        if let ["rename", project, kind, old, new] = line.split(' ').collect::<Vec<_>>()[..] {
            run(home, &format!("rename {project} {kind} {new} {old}"))?;
        }
    }
    Ok(least_of(times))
}

/// The commands that `--help` lists and no line runs.
fn untimed(lines: &[String]) -> Outcome<Vec<String>> {
    let help = String::from_utf8(Command::new(BARROW).arg("--help").output()?.stdout)?;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    let is_timed = |name: &str| name == "help" || lines.iter().any(|line| line.split(' ').next() == Some(name));
    Ok(names.filter(|name| !is_timed(name)).map(str::to_owned).collect())
}

fn main() -> Outcome<ExitCode> {
    let mut report = Report::new("Commands, from start to end");
    for (name, make) in chosen(large::PROJECTS) {
        let home = tempfile::tempdir()?;
        make(&home.path().join("p"))?;
        fs::copy(BARROW, home.path().join("player"))?;
        report.section(format!("the {name} project"));
        let lines = lines(&home.path().join("p"))?;
        for line in &lines {
            let name = line.split(" --out").next().and_then(|line| line.split(" --into").next()).unwrap_or(line);
            match measure(home.path(), line) {
                Ok(seconds) => report.figure(name, seconds * 1e3, "ms", Target::None),
                Err(why) => report.fail(name, why),
            }
        }
        untimed(&lines)?.into_iter().for_each(|command| report.fail(command, "this benchmark has no line for it"));
    }
    Ok(report.finish())
}
