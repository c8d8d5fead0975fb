//! The commands of the `barrow` program. Each calls the same library code as the editor's button.

mod commands;
mod game;
mod output;
mod reading;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use barrow_engine::text::nearest;
use barrow_interop::game::{Loader, Pack};
use barrow_session::Run;
use clap::{CommandFactory, Parser};
use commands::Command;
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
    /// Tells a player why an exported game has failed, where nobody would see standard error.
    pub alert: fn(&str),
}

impl Windows {
    /// For a program that was built without them.
    pub const NONE: Self = Self {
        are_built: false,
        edit: |_| Err(NOT_BUILT.to_owned()),
        play: |_, _| Err(NOT_BUILT.to_owned()),
        alert: |_| {},
    };
}

const NOT_BUILT: &str = "this barrow was built without the window";

/// A level editor and debugger for dungeon games. With no command, opens the editor.
#[derive(Parser)]
#[command(name = "barrow", bin_name = "barrow", version, override_usage = USAGE, after_help = EXIT_STATUS)]
struct Arguments {
    /// The project to open in the editor.
    project: Option<PathBuf>,
    /// Print one JSON object a line.
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

const USAGE: &str = "barrow [PROJECT]\n       barrow <COMMAND> [--json] ...";
const EXIT_STATUS: &str = "Exit status: 0, all is well; 1, the answer is no (errors, a failed expectation, a divergence); \
                           2, the command could not do its job.";

/// Every command and option, from which the help, the completions and the manual's reference are made.
pub fn grammar() -> clap::Command {
    Arguments::command()
}

/// Adds the commands that still work to the reason why no window opened.
fn no_window(reason: String) -> Stop {
    let program = grammar();
    let names = program.get_subcommands().map(|command| command.get_name());
    let names: Vec<_> = names.map(|name| if name == "play" { "play --script" } else { name }).collect();
    Stop::Failed(format!(
        "cannot open a window: {reason}\nThese commands need none: {}. See `barrow --help`.",
        names.join(", ")
    ))
}

/// What is wrong with a first word that is no command. The grammar takes any for a project, and would blame the next.
fn mistaken(words: &[OsString]) -> Option<String> {
    let program = grammar();
    let is_command = |word: &OsString| word == "help" || program.find_subcommand(word).is_some();
    let mut words = words.iter().skip(1).filter(|word| *word != "--json");
    let first = words.next().filter(|word| !is_command(word) && !word.as_encoded_bytes().starts_with(b"-"))?;
    let shown = first.to_string_lossy();
    if words.next().is_some_and(is_command) {
        return Some(format!("the project ({shown}) goes after the command"));
    }
    let meant = nearest(&shown, program.get_subcommands().map(clap::Command::get_name));
    let help = meant.map_or("See `barrow --help`.".to_owned(), |name| format!("Did you mean `barrow {name}`?"));
    (!Path::new(first).exists()).then(|| format!("{shown} is neither a command nor a project. {help}"))
}

/// Runs the program with its own arguments.
pub fn run(windows: Windows) -> ExitCode {
    if let Some(pack) = Pack::beside_program() {
        return Output::new(false).finish(game::run(&pack, windows));
    }
    let words: Vec<OsString> = std::env::args_os().collect();
    if let Some(mistake) = mistaken(&words) {
        return Output::new(false).finish(Err(Stop::Failed(mistake)));
    }
    let Arguments { project, json, command } = Arguments::parse_from(words);
    let mut out = Output::new(json);
    let result = match command {
        Some(command) => command.run(windows, &mut out),
        None => (windows.edit)(project).map_err(no_window).map(|()| Verdict::Yes),
    };
    out.finish(result)
}
