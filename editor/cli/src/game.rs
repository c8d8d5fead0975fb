//! The program as an exported game, which it is when a pack lies beside it. It then has no commands.

use std::path::{Path, PathBuf};

use barrow_engine::jobs::Progress;
use barrow_interop::game::Loader;
use clap::Parser;

use crate::Windows;
use crate::output::{Stop, Verdict, write_run};

/// A game made with Barrow.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The seed of the dice and of maps that vary. Without it, a new one.
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the recording of the run to this file when the window closes.
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub fn run(pack: &Path, windows: Windows) -> Result<Verdict, Stop> {
    play(pack, windows).inspect_err(|stop| {
        if let Stop::Failed(why) = stop {
            (windows.alert)(why);
        }
    })
}

fn play(pack: &Path, windows: Windows) -> Result<Verdict, Stop> {
    let Arguments { seed, record } = Arguments::parse();
    let mut loader = Loader::new(pack);
    loader.load(&Progress::default())?.playable()?;
    let run = (windows.play)(loader, seed).map_err(|why| Stop::Failed(format!("the game cannot start: {why}")))?;
    run.zip(record).map(|(run, path)| write_run(&run, &path)).transpose()?;
    Ok(Verdict::Yes)
}
