//! The list of commands, each of which has a module.

mod check;
mod completions;
mod describe;
mod export;
mod generate;
mod hex;
mod import;
mod merge;
mod new;
mod play;
mod prove;
mod rename;
mod replay;
mod shot;
mod survey;
mod test;
mod why;

use crate::Windows;
use crate::output::{Output, Stop, Verdict};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a project that is playable at once.
    New(new::Arguments),
    /// List a project's errors and lints, with file, line and a suggested fix.
    Check(check::Arguments),
    /// List a project's documents, its flags with their writers and readers, its passes, and what refers to what.
    Describe(describe::Arguments),
    /// Rename a flag, an item, a level or anything else, and every use of it.
    Rename(rename::Arguments),
    /// Join both sides of each file that git has left with conflict markers.
    Merge(merge::Arguments),
    /// Print the map that a pipeline makes of a seed.
    Generate(generate::Arguments),
    /// Generate many seeds of a pipeline, and measure each map.
    Survey(survey::Arguments),
    /// Count the solutions of hex puzzles, or generate some.
    Hex(hex::Arguments),
    /// Run a scenario with no window; with no script, play in a window.
    Play(play::Arguments),
    /// Replay and verify a recording, with no window.
    Replay(replay::Arguments),
    /// Run every scenario and recording in a project's tests/.
    Test(test::Arguments),
    /// Say why a trigger fired or did not, why a door is shut, or why a flag has its value.
    Why(why::Arguments),
    /// Tell whether a game can be won, and whether a player can get stuck, on one seed or on many.
    Prove(prove::Arguments),
    /// Bring in maps from Tiled or LDtk, or clips from Aseprite or glTF.
    Import(import::Arguments),
    /// Write a project as a game, for Tiled or LDtk, as pictures, or as JSON.
    Export(export::Arguments),
    /// Draw a level to a PNG file, with no window.
    Shot(shot::Arguments),
    /// Print the script that completes these commands in a shell.
    Completions(completions::Arguments),
}

impl Command {
    pub fn run(self, windows: Windows, out: &mut Output) -> Result<Verdict, Stop> {
        match self {
            Self::New(arguments) => new::run(arguments, out),
            Self::Check(arguments) => check::run(arguments, out),
            Self::Describe(arguments) => describe::run(arguments, out),
            Self::Rename(arguments) => rename::run(arguments, out),
            Self::Merge(arguments) => merge::run(arguments, out),
            Self::Generate(arguments) => generate::run(arguments, out),
            Self::Survey(arguments) => survey::run(arguments, out),
            Self::Hex(arguments) => hex::run(arguments, out),
            Self::Play(arguments) => play::run(arguments, windows, out),
            Self::Replay(arguments) => replay::run(arguments, out),
            Self::Test(arguments) => test::run(arguments, out),
            Self::Why(arguments) => why::run(arguments, out),
            Self::Prove(arguments) => prove::run(arguments, out),
            Self::Import(arguments) => import::run(arguments, out),
            Self::Export(arguments) => export::run(arguments, windows, out),
            Self::Shot(arguments) => shot::run(arguments, out),
            Self::Completions(arguments) => completions::run(arguments, out),
        }
    }
}

// A doc comment here would become the description of each command that has this option.
#[derive(clap::Args)]
struct Jobs {
    /// How many threads to use for many seeds; by default one for each core. The results are the same on any number.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1_024))]
    jobs: Option<u16>,
}

impl Jobs {
    /// 0 is one for each core.
    fn threads(&self) -> usize {
        self.jobs.map_or(0, usize::from)
    }
}

/// A path within a document, for programs: `triggers.2.when`.
fn dotted(path: &[barrow_engine::path::Step]) -> String {
    path.iter().map(ToString::to_string).collect::<Vec<_>>().join(".")
}
