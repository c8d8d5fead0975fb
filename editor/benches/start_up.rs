//! The real window: the time from starting the program to its first frame and to the project, and from F5 to the game.
//!
//! It uses the screen that there is, or else a virtual one. `BARROW` names another build of the program to time.

mod large;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, ExitCode, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use barrow_bench::{Report, Target, chosen, has_program, least_of};
use large::Outcome;

const RUNS: usize = 3;

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

/// A virtual screen, and its name.
fn virtual_screen() -> Outcome<(Running, String)> {
    let mut command = Command::new("Xvfb");
    command.args(["-displayfd", "1", "-noreset", "-screen", "0", "1600x1000x24"]);
    let mut server = Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
    let number = BufReader::new(server.0.stdout.take().ok_or("no pipe")?).lines().next().ok_or("Xvfb has ended")??;
    Ok((server, format!(":{number}")))
}

/// Waits until the editor says that it has drawn something. Returns when it did, and the seconds that it counted.
fn drawn(lines: &Receiver<(Instant, String)>, what: &str) -> Outcome<(Instant, f64)> {
    let mut last = String::new();
    while let Ok((at, line)) = lines.recv_timeout(Duration::from_secs(60)) {
        match line.strip_prefix(&format!("drawn: {what} after ")) {
            Some(rest) => return Ok((at, rest.trim_end_matches(" ms").parse::<f64>()? / 1e3)),
            None if line.starts_with("error") => last = line,
            None => {}
        }
    }
    Err(format!("the {what} was not drawn. {last}").into())
}

/// Seconds to the first frame, to the project, and from F5 to the game if keys can be sent.
fn run(program: &Path, root: &Path, display: Option<&str>) -> Outcome<[f64; 3]> {
    // The designer's own settings and unsaved work stay out of it.
    let home = tempfile::tempdir()?;
    let surroundings = ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "APPDATA"].map(|name| (name, home.path()));
    let screen = display.map(|display| ("DISPLAY", display));
    let mut command = Command::new(program);
    command.arg(root).env("BARROW_TIMINGS", "1").envs(surroundings).envs(screen).stderr(Stdio::piped());
    // The drivers' compiled shaders are kept between runs, as they are for a designer.
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    let ((sender, lines), start) = (channel(), Instant::now());
    let mut editor = Running(command.spawn()?);
    let said = BufReader::new(editor.0.stderr.take().ok_or("no pipe")?).lines().map_while(Result::ok);
    std::thread::spawn(move || said.for_each(|line| _ = sender.send((Instant::now(), line))));
    let [window, project] =
        [drawn(&lines, "window")?, drawn(&lines, "project")?].map(|(at, _)| (at - start).as_secs_f64());
    // Only the screen that this has made itself is sent keys.
    if display.is_none() || !has_program("xdotool", "version") {
        return Ok([window, project, f64::INFINITY]);
    }
    std::thread::sleep(Duration::from_secs(2));
    let keys = "search --onlyvisible --name Barrow windowfocus --sync key F5";
    Command::new("xdotool").args(keys.split(' ')).envs(screen).status()?;
    Ok([window, project, drawn(&lines, "game")?.1])
}

fn main() -> Outcome<ExitCode> {
    let mut report = Report::new("The real window");
    let program = barrow_bench::program().filter(|_| cfg!(feature = "window") || std::env::var_os("BARROW").is_some());
    let has_screen =
        !cfg!(target_os = "linux") || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|it| std::env::var_os(it).is_some());
    let Some(program) = program.filter(|_| has_screen || has_program("Xvfb", "-help")) else {
        report.skip("all", "it needs a build with the window, and a screen or Xvfb");
        return Ok(report.finish());
    };
    let screen = (!has_screen).then(virtual_screen).transpose()?;
    let display = screen.as_ref().map(|(_, display)| display.as_str());
    // The targets are for a graphics card, which a virtual screen has not.
    let drawing = if has_screen { "" } else { "drawn in software" };
    for (name, make) in chosen(large::PROJECTS) {
        let folder = tempfile::tempdir()?;
        make(&folder.path().join("project"))?;
        report.section(format!("the {name} project"));
        let runs = (0..RUNS).map(|_| run(&program, &folder.path().join("project"), display));
        let runs = runs.collect::<Outcome<Vec<_>>>()?;
        let measures = [
            ("start to the first frame", Target::AtMost(1000.0)),
            ("start to the open project", Target::None),
            ("F5 to the first frame of the game", Target::AtMost(100.0)),
        ];
        for (index, (name, target)) in measures.into_iter().enumerate() {
            match least_of(runs.iter().map(|run| run[index])) {
                f64::INFINITY => report.skip(name, "keys are sent only to a virtual screen, by xdotool"),
                seconds => report.figure_with(name, seconds * 1e3, "ms", target, drawing),
            }
        }
    }
    Ok(report.finish())
}
