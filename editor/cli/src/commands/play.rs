//! `barrow play`.

use std::path::{Path, PathBuf};

use barrow_crawl::Status;
use barrow_interop::game::Loader;
use barrow_project::{DocKind, Scenario};
use barrow_session::{Failure, Outcome, Run, run_scenario};
use serde::Serialize;

use crate::output::{Output, Stop, Verdict, report, write_run};
use crate::reading::{Alone, load, unplayable};
use crate::{Windows, no_window};

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's folder.
    project: PathBuf,
    /// A .scenario.ron file to run with no window.
    #[arg(long, value_name = "SCENARIO")]
    script: Option<PathBuf>,
    /// Write the recording of the run to this file.
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// The seed of the dice and of maps that vary. Without it, the script's, or in a window a new one.
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Serialize)]
struct Played<'a> {
    #[serde(flatten)]
    outcome: &'a Outcome,
    frames: u32,
    failures: &'a [Failure],
}

/// Prints an outcome for people.
pub(super) fn describe(outcome: &Outcome, out: &mut Output) -> Result<(), Stop> {
    let status = match outcome.status {
        Status::Playing => "Playing",
        Status::Victory => "Victory",
        Status::Defeat => "Defeat",
    };
    out.line(format_args!("{status}, at {} in {}.", outcome.at, outcome.level))?;
    let flags: Vec<_> = outcome.flags.iter().map(|(key, value)| format!("{key} = {value}")).collect();
    let dropped: Vec<_> = outcome
        .dropped
        .iter()
        .map(|drop| format!("{} at {} ({}: {})", drop.trigger, drop.position, drop.kind, drop.code))
        .collect();
    let lists = [
        ("Flags", flags.join(", ")),
        ("Fired", outcome.fired.join(", ")),
        ("Suppressed", outcome.suppressed.join(", ")),
        ("Dropped", dropped.join(", ")),
    ];
    lists
        .iter()
        .filter(|(_, list)| !list.is_empty())
        .try_for_each(|(title, list)| out.line(format_args!("{title}: {list}")))?;
    outcome.journal.iter().try_for_each(|line| out.line(format_args!("Journal: {line}")))?;
    if outcome.runaway { out.line("A runaway cascade of triggers was stopped.") } else { Ok(()) }
}

/// Plays a scenario's file on the run that `begin` makes of its seed, and shows the expectations that failed.
pub(super) fn run_script(
    script: &Path,
    begin: impl FnOnce(u64) -> Result<Run, Stop>,
) -> Result<(Run, Vec<Failure>), Stop> {
    let (file, scenario) = Alone::read::<Scenario>(DocKind::Scenario, script)?;
    let mut run = begin(scenario.seed)?;
    let failures = run_scenario(&scenario, &mut run);
    let findings: Vec<_> = failures.iter().map(|failure| failure.finding(&file.file)).collect();
    report(&file.locate(&findings));
    Ok((run, failures))
}

pub fn run(
    Arguments { project, script, record, seed }: Arguments,
    windows: Windows,
    out: &mut Output,
) -> Result<Verdict, Stop> {
    let (folder, compiled) = load(&project)?;
    let begin =
        |usual: u64| Run::new(&compiled, seed.unwrap_or(usual)).map_err(|checked| unplayable(&folder, &checked));
    let Some(script) = script else {
        begin(0)?;
        let run = (windows.play)(Loader::new(folder.root()), seed).map_err(no_window)?;
        run.zip(record).map(|(run, path)| write_run(&run, &path)).transpose()?;
        return Ok(Verdict::Yes);
    };
    let (run, failures) = run_script(&script, begin)?;
    record.map(|path| write_run(&run, &path)).transpose()?;
    let outcome = Outcome::of(run.session().game());
    out.object(&Played { outcome: &outcome, frames: run.session().frames(), failures: &failures })?;
    describe(&outcome, out)?;
    Ok(failures.is_empty().into())
}
