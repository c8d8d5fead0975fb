//! `barrow export`.

use std::ops::Range;
use std::path::PathBuf;

use barrow_interop::{Export, Format};
use barrow_project::survey::parse_seeds;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::output::{Output, Stop, Verdict, counted, message, with_progress};
use crate::reading;
use crate::{NOT_BUILT, Windows};

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's folder. To export its data, it need not be playable.
    project: PathBuf,
    /// What to write.
    #[arg(long, value_parser = formats())]
    format: Format,
    /// The folder to write. Only files that an earlier export wrote there are replaced.
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Write only this level. It may be given several times.
    #[arg(long = "level", value_name = "ID")]
    levels: Vec<String>,
    /// Generate the generated levels with this seed, in place of their own.
    #[arg(long, value_name = "N", conflicts_with = "seeds", value_parser = clap::value_parser!(u64).range(..u64::MAX))]
    seed: Option<u64>,
    /// Write each generated level once for each seed from A up to B, which is left out.
    #[arg(long, value_name = "A..B", value_parser = parse_seeds)]
    seeds: Option<Range<u64>>,
    /// For a game: the program to ship in place of this one, such as a slim build or another platform's.
    #[arg(long, value_name = "FILE")]
    player: Option<PathBuf>,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| PossibleValue::new(format.name()).help(format.about())))
        .try_map(|name| Format::named(&name).ok_or("there is no such format"))
}

pub fn run(arguments: Arguments, windows: Windows, out: &mut Output) -> Result<Verdict, Stop> {
    if arguments.format == Format::Game && arguments.player.is_none() && !windows.are_built {
        return Err(Stop::Failed(format!("{NOT_BUILT}, so it cannot be a game's program: give one with --player")));
    }
    let folder = reading::open(&arguments.project)?;
    let export = Export {
        levels: arguments.levels.into_iter().map(Into::into).collect(),
        seeds: arguments.seeds.or(arguments.seed.map(|seed| seed..seed + 1)),
        player: arguments.player,
        ..Export::new(arguments.format, arguments.out)
    };
    let exported = with_progress(|progress| export.run(&folder, &folder.project(), progress))?;
    out.object(&exported)?;
    if !out.json {
        let kind = if export.format == Format::Game { "warning" } else { "note" };
        exported.skipped.iter().for_each(|note| message(format_args!("{kind}: {note}")));
    }
    out.line(format_args!("Wrote {} to {}.", counted(exported.files.len(), "file"), export.out.display()))?;
    Ok(Verdict::Yes)
}
