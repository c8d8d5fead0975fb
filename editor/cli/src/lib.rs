//! The commands of the `barrow` program. Each calls the same library code as the editor's button.

mod commands;
mod game;
mod output;

use std::path::PathBuf;
use std::process::ExitCode;

use barrow_interop::game::{Loader, Pack};
use barrow_session::Run;
use clap::{CommandFactory, Parser, Subcommand};
use output::{Output, Stop, Verdict};

/// What needs a window. The program's `main` provides these, so that this crate needs no renderer.
/// An error says why no window can be had.
#[derive(Clone, Copy)]
pub struct Windows {
    /// Whether the program has them at all.
    pub are_built: bool,
    /// Opens the editor, on a project or on its start page.
    pub edit: fn(Option<PathBuf>) -> Result<(), String>,
    /// Plays a project or a pack on a seed, or on a new one, and returns the run as it stood when the window closed.
    pub play: fn(Loader, Option<u64>) -> Result<Option<Run>, String>,
}

impl Windows {
    /// For a program that was built without them.
    pub const NONE: Self =
        Self { are_built: false, edit: |_| Err(NOT_BUILT.to_owned()), play: |_, _| Err(NOT_BUILT.to_owned()) };
}

const NOT_BUILT: &str = "this barrow was built without the window";

/// A level editor and debugger for dungeon games. With no command, opens the editor.
#[derive(Parser)]
#[command(name = "barrow", version, after_help = EXIT_STATUS)]
struct Arguments {
    /// The project to open in the editor.
    project: Option<PathBuf>,
    /// Print one JSON object a line.
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

const EXIT_STATUS: &str = "Exit status: 0, all is well; 1, the answer is no (errors, a failed expectation, a divergence); \
                           2, the command could not do its job.";

#[derive(Subcommand)]
enum Command {
    /// Make a project that is playable at once.
    New(commands::new::Arguments),
    /// List a project's errors and lints, with file, line and a suggested fix.
    Check(commands::check::Arguments),
    /// List a project's documents, its flags with their writers and readers, its passes, and what refers to what.
    Describe(commands::describe::Arguments),
    /// Rename a flag, an item, a level or anything else, and every use of it.
    Rename(commands::rename::Arguments),
    /// Join both sides of each file that git has left with conflict markers.
    Merge(commands::merge::Arguments),
    /// Print the map that a pipeline makes of a seed.
    Generate(commands::generate::Arguments),
    /// Generate many seeds of a pipeline, and measure each map.
    Survey(commands::survey::Arguments),
    /// Count the solutions of hex puzzles, or generate some.
    Hex(commands::hex::Arguments),
    /// Run a scenario with no window; with no script, play in a window.
    Play(commands::play::Arguments),
    /// Replay and verify a recording, with no window.
    Replay(commands::replay::Arguments),
    /// Run every scenario and recording in a project's tests/.
    Test(commands::test::Arguments),
    /// Bring in maps from Tiled or LDtk, or clips from Aseprite or glTF.
    Import(commands::import::Arguments),
    /// Write a project as a game, for Tiled or LDtk, as pictures, or as JSON.
    Export(commands::export::Arguments),
    /// Tell whether a game can be won, and whether a player can get stuck, on one seed or on many.
    Prove(commands::prove::Arguments),
    /// Draw a level to a PNG file, with no window.
    Shot(commands::shot::Arguments),
    /// Say why a trigger fired or did not, why a door is shut, or why a flag has its value.
    Why(commands::why::Arguments),
    /// Print the script that completes these commands in a shell.
    Completions {
        /// The shell.
        shell: clap_complete::Shell,
    },
}

/// Adds the commands that still work to the reason why no window opened.
fn no_window(reason: String) -> Stop {
    let program = Arguments::command();
    let names = program.get_subcommands().map(|command| command.get_name());
    let names: Vec<_> = names.map(|name| if name == "play" { "play --script" } else { name }).collect();
    Stop::Failed(format!(
        "cannot open a window: {reason}\nThese commands need none: {}. See `barrow --help`.",
        names.join(", ")
    ))
}

fn dispatch(arguments: Arguments, windows: Windows, out: &mut Output) -> Result<Verdict, Stop> {
    match (arguments.command, arguments.project) {
        (None, project) => {
            // A mistyped command would otherwise be taken for a project, and open an empty editor.
            if let Some(path) = project.as_ref().filter(|path| !path.exists()) {
                return Err(Stop::Failed(format!(
                    "{} is neither a command nor a project. See `barrow --help`.",
                    path.display()
                )));
            }
            (windows.edit)(project).map_err(no_window).map(|()| Verdict::Yes)
        }
        (Some(_), Some(project)) => {
            Err(Stop::Failed(format!("the project ({}) goes after the command", project.display())))
        }
        (Some(Command::New(arguments)), None) => commands::new::run(arguments, out),
        (Some(Command::Check(arguments)), None) => commands::check::run(arguments, out),
        (Some(Command::Describe(arguments)), None) => commands::describe::run(arguments, out),
        (Some(Command::Why(arguments)), None) => commands::why::run(arguments, out),
        (Some(Command::Rename(arguments)), None) => commands::rename::run(arguments, out),
        (Some(Command::Merge(arguments)), None) => commands::merge::run(arguments, out),
        (Some(Command::Generate(arguments)), None) => commands::generate::run(arguments, out),
        (Some(Command::Survey(arguments)), None) => commands::survey::run(arguments, out),
        (Some(Command::Hex(arguments)), None) => commands::hex::run(arguments, out),
        (Some(Command::Play(arguments)), None) => commands::play::run(arguments, windows, out),
        (Some(Command::Replay(arguments)), None) => commands::replay::run(arguments, out),
        (Some(Command::Test(arguments)), None) => commands::test::run(arguments, out),
        (Some(Command::Import(arguments)), None) => commands::import::run(arguments, out),
        (Some(Command::Export(arguments)), None) => commands::export::run(arguments, windows, out),
        (Some(Command::Prove(arguments)), None) => commands::prove::run(arguments, out),
        (Some(Command::Completions { shell }), None) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "barrow", &mut script);
            let script = String::from_utf8_lossy(&script);
            out.object(&serde_json::json!({ "script": script }))?;
            out.line(script).map(|()| Verdict::Yes)
        }
        (Some(Command::Shot(arguments)), None) => commands::shot::run(arguments, out),
    }
}

/// Runs the program with its own arguments.
pub fn run(windows: Windows) -> ExitCode {
    if let Some(pack) = Pack::beside_program() {
        return Output::new(false).finish(game::run(&pack, windows));
    }
    let arguments = Arguments::parse();
    let mut out = Output::new(arguments.json);
    let result = dispatch(arguments, windows, &mut out);
    out.finish(result)
}
