//! `barrow survey`.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::path::PathBuf;

use barrow_engine::jobs::Progress;
use barrow_procgen::{Map, Measure};
use barrow_project::survey::{Sample, Spread, Survey, contact_sheet, parse_seeds, thumbnail};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Jobs;
use crate::output::{Output, Stop, Verdict, counted, write_file};
use crate::reading::load_pipeline;

const MOST_ON_A_SHEET: u64 = 2_500;
/// What every line of JSON has. The others cost about as much again, so they are asked for.
const ALWAYS: [Measure; 2] = [Measure::FloorCells, Measure::RouteLength];

#[derive(clap::Args)]
pub struct Arguments {
    /// A .pipeline.ron file.
    pipeline: PathBuf,
    /// The seeds from A up to B, which is left out.
    #[arg(long, value_name = "A..B", value_parser = parse_seeds)]
    seeds: Range<u64>,
    #[command(flatten)]
    jobs: Jobs,
    /// With --json: further measures for each line, with commas between. The summary has them all.
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = measure_names())]
    measures: Vec<Option<Measure>>,
    /// Also write a contact sheet of the maps.
    #[arg(long, value_name = "FILE.png")]
    sheet: Option<PathBuf>,
}

/// Reads a measure's name, or `all` as `None`.
fn measure_names() -> impl TypedValueParser<Value = Option<Measure>> {
    let names = Measure::ALL.map(|measure| PossibleValue::new(measure.name()).help(measure.doc()));
    PossibleValuesParser::new(names.into_iter().chain(["all".into()])).map(|name| Measure::named(&name))
}

struct Line<'a>(&'a Sample, &'a [Measure]);

impl Serialize for Line<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Self(sample, measures), mut line) = (self, serializer.serialize_map(None)?);
        line.serialize_entry("seed", &sample.seed)?;
        for measure in *measures {
            match sample.get(*measure) {
                Some(count) if *measure != Measure::FloorShare => {
                    line.serialize_entry(measure.name(), &(count as u64))?
                }
                value => line.serialize_entry(measure.name(), &value)?,
            }
        }
        line.serialize_entry("failure", &sample.failure.as_ref().map(ToString::to_string))?;
        line.end()
    }
}

#[derive(Default)]
struct Summary {
    spreads: BTreeMap<Measure, Spread>,
    /// By the pass that failed: how many seeds, and the first one's message.
    failures: BTreeMap<Option<usize>, (usize, String)>,
}

impl Summary {
    fn add(&mut self, sample: &Sample) {
        match &sample.failure {
            Some(failure) => self.failures.entry(failure.entry).or_insert_with(|| (0, failure.to_string())).0 += 1,
            None => {
                for (measure, value) in
                    Measure::ALL.into_iter().filter_map(|measure| Some((measure, sample.get(measure)?)))
                {
                    self.spreads.entry(measure).or_default().add(value, sample.seed);
                }
            }
        }
    }

    fn print(&self, seeds: &Range<u64>, out: &mut Output) -> Result<(), Stop> {
        let failed: usize = self.failures.values().map(|(count, _)| count).sum();
        let count = seeds.end - seeds.start;
        out.line(format_args!("{}, of which {failed} failed.", counted(count as usize, "seed")))?;
        if !self.spreads.is_empty() {
            out.line(format_args!(
                "\n{:<14}{:>9}{:>9}{:>9}{:>9}   seeds of the least and the most",
                "", "least", "median", "mean", "most"
            ))?;
        }
        for (measure, spread) in &self.spreads {
            let Some([(least, least_seed), (most, most_seed)]) = spread.ends() else { continue };
            let digits = if *measure == Measure::FloorShare { 3 } else { 0 };
            let (median, mean) = (spread.median().unwrap_or_default(), spread.mean().unwrap_or_default());
            let lacking = count - failed as u64 - spread.count();
            let lacking = if lacking > 0 { format!("; {lacking} have none") } else { String::new() };
            let numbers =
                format!("{least:>9.digits$}{median:>9.digits$}{mean:>9.more$}{most:>9.digits$}", more = digits.max(1));
            out.line(format_args!("{:<14}{numbers}   {least_seed}, {most_seed}{lacking}", measure.title()))?;
        }
        self.failures
            .values()
            .try_for_each(|(count, first)| out.line(format_args!("\n{} like this: {first}", counted(*count, "seed"))))
    }
}

pub fn run(Arguments { pipeline, seeds, jobs, measures, sheet }: Arguments, out: &mut Output) -> Result<Verdict, Stop> {
    if sheet.is_some() && !(1..=MOST_ON_A_SHEET).contains(&(seeds.end - seeds.start)) {
        return Err(Stop::Failed(format!("a contact sheet holds from 1 to {MOST_ON_A_SHEET} seeds")));
    }
    let (pipeline, sources) = load_pipeline(&pipeline)?;
    let is_wanted = |measure: &Measure| {
        !out.json || ALWAYS.contains(measure) || measures.contains(&None) || measures.contains(&Some(*measure))
    };
    let (measures, progress): (Vec<_>, _) = (Measure::ALL.into_iter().filter(is_wanted).collect(), Progress::default());
    let look = |map: &Map| {
        (
            Sample::of(map, &measures, &progress),
            sheet.as_ref().and_then(|_| thumbnail(map, sources.terrain_kinds(), 160)),
        )
    };

    let bar = out.progress_bar(seeds.end - seeds.start);
    let (mut summary, mut pictures, mut written) = (Summary::default(), Vec::new(), Ok(()));
    Survey { pipeline, sources: sources.clone() }.run(seeds.clone(), jobs.threads(), &progress, look, |batch| {
        bar.inc(batch.len() as u64);
        written = batch.into_iter().try_for_each(|(sample, picture)| {
            pictures.extend(picture.map(|picture| (sample.seed, sample.failure.is_some(), picture)));
            if !out.json {
                summary.add(&sample);
            }
            out.object(&Line(&sample, &measures))
        });
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    bar.finish_and_clear();
    written?;
    if let Some(file) = sheet {
        write_file(&file, &contact_sheet(&pictures)?.to_png()?)?;
    }
    summary.print(&seeds, out)?;
    Ok(Verdict::Yes)
}
