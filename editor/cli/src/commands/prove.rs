//! `barrow prove`.

use std::ops::{ControlFlow, Range};
use std::path::PathBuf;

use barrow_engine::{disk, text};
use barrow_project::survey::parse_seeds;
use barrow_project::{DocKind, Scenario};
use barrow_prove::{Answer, Budget, Ending, Limits, Question, Review, Row, Stored, Sweep, Tally, scenario_of};
use serde::Serialize;
use serde_json::{Value, json};

use super::Jobs;
use crate::output::{Output, Stop, Verdict, counted, message, write_file};
use crate::reading::{Alone, load, unplayable};

/// People are shown no more seeds than this in one list.
const SEEDS_SHOWN: usize = 8;

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's folder.
    project: PathBuf,
    /// Sweep the play seeds from A up to B, which is left out.
    #[arg(long, value_name = "A..B", value_parser = parse_seeds)]
    seeds: Option<Range<u64>>,
    /// One play seed, with the full report. Without it, the script's, or 0.
    #[arg(long, value_name = "N", conflicts_with_all = ["seeds", "against"])]
    seed: Option<u64>,
    /// Ask about the state after this .scenario.ron file.
    #[arg(long, value_name = "SCENARIO")]
    from: Option<PathBuf>,
    /// How many states to visit for each seed before the verdict is `unknown`.
    #[arg(long, value_name = "STATES", default_value_t = Budget::default().0 as u32)]
    budget: u32,
    #[command(flatten)]
    jobs: Jobs,
    /// Say what has changed since the sweep whose --json lines this file holds. Without --seeds, sweeps its seeds.
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// Write the line that gets stuck, or else the one that wins, as a .scenario.ron file.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seeds", "against"])]
    witness: Option<PathBuf>,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    row: &'a Row,
    barriers: Vec<Value>,
    findings: Vec<Value>,
    order: Vec<Value>,
    undecided: usize,
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Verdict, Stop> {
    let Arguments { project, seeds, seed, from, budget, jobs, against, witness } = arguments;
    let (folder, compiled) = load(&project)?;
    if compiled.content().is_none() {
        return Err(unplayable(&folder, &compiled));
    }
    let from =
        from.map(|path| Alone::read::<Scenario>(DocKind::Scenario, &path)).transpose()?.map(|(_, script)| script);
    let seed = seed.or(from.as_ref().map(|script| script.seed)).unwrap_or(0);
    let question = Question { seed, from, limits: Limits { budget: Budget(budget as usize), ..Limits::default() } };
    let read = |path: PathBuf| {
        Stored::read(&disk::read_text(&path)?).map_err(|why| Stop::Failed(format!("{}: {why}", path.display())))
    };
    let earlier = against.map(read).transpose()?;
    if seeds.is_some() || earlier.is_some() {
        let sweep = Sweep { compiled, question, pipeline: None };
        return sweep_seeds(&sweep, seeds, earlier.as_ref(), jobs.threads(), out);
    }

    let answer = question.ask(&compiled).map_err(|checked| unplayable(&folder, &checked))?;
    if let Some(path) = witness {
        let stuck = answer.proof.stuck.as_ref().map(|line| (line, Ending::Stuck));
        let (line, ending) = (stuck.or(answer.proof.win.as_ref().map(|line| (line, Ending::Win))))
            .ok_or_else(|| Stop::Failed(format!("there is no witness to write. {}", answer.proof.explanation)))?;
        let mut scenario = scenario_of(line, ending, seed);
        scenario.steps.splice(0..0, question.from.iter().flat_map(|script| script.steps.clone()));
        write_file(&path, text::write(&scenario)?.as_bytes())?;
    }
    report(&answer, &answer.review(&question.limits), seed, out)?;
    Ok((answer.proof.verdict == barrow_prove::Verdict::Sound).into())
}

fn report(Answer { run, proof }: &Answer, review: &Review, seed: u64, out: &mut Output) -> Result<(), Stop> {
    let row = Row::new(seed, run.compiled(), proof);
    let barrier = |it: &barrow_prove::Barrier| json!({"level": it.spot.level, "at": it.spot.at, "entity": it.spot.entity, "what": it.what, "why": it.why});
    out.object(&Report {
        row: &row,
        barriers: proof.barriers.iter().map(barrier).collect(),
        findings: review.findings.iter().map(|it| json!({"code": it.code, "message": it.text})).collect(),
        order: review.order.iter().map(|it| json!({"text": it.text, "after": it.after})).collect(),
        undecided: review.undecided,
    })?;

    out.line(format_args!("{}. {}", proof.verdict, proof.explanation))?;
    let mut section = |title: &str, lines: Vec<String>| {
        let title = lines.first().map(|_| format!("\n{title}:"));
        title.into_iter().chain(lines.iter().map(|line| format!("  {line}"))).try_for_each(|line| out.line(line))
    };
    let cells = |rects: &[barrow_engine::grid::Rect]| rects.iter().map(|rect| (rect.w * rect.h) as usize).sum();
    let reached = proof.reached.iter().map(|(level, rects)| format!("{} of {level}", counted(cells(rects), "cell")));
    section("Still in reach", reached.collect())?;
    let barriers = proof.barriers.iter().map(|it| {
        let why = if it.why.is_empty() { String::new() } else { format!(": {}", it.why) };
        format!("at {} in {}, {}{why}", it.spot.at, it.spot.level, it.what)
    });
    section("In the way", barriers.collect())?;
    for (title, steps) in [("A line that gets stuck", &row.stuck), ("A line that wins", &row.win)] {
        let steps = steps.as_deref().unwrap_or_default();
        section(&format!("{title}, in {}", counted(steps.len(), "step")), folded(steps))?;
    }
    let order = (1..).zip(&review.order).filter(|_| review.order.len() > 1).map(|(number, milestone)| {
        let after: Vec<_> = milestone.after.iter().map(|index| (index + 1).to_string()).collect();
        let after = if after.is_empty() { String::new() } else { format!(", after {}", after.join(" and ")) };
        format!("{number}. {}{after}", milestone.text)
    });
    section("What must be done", order.collect())?;
    let open =
        (review.undecided > 0).then(|| format!("{} could not be decided.", counted(review.undecided, "question")));
    section("Also", review.findings.iter().map(|finding| finding.text.clone()).chain(open).collect())?;
    section("Assumed", row.assumptions.clone())?;
    out.line(format_args!("\nSeed {seed}, {}.", counted(proof.states, "state")))
}

/// Steps as lines of text, with a count for each that is repeated.
fn folded(steps: &[String]) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for same in steps.chunk_by(|a, b| a == b) {
        let step = if same.len() == 1 { same[0].clone() } else { format!("{} ×{}", same[0], same.len()) };
        match lines.last_mut().filter(|line| line.len() + step.len() < 100) {
            Some(line) => *line += &format!(", {step}"),
            None => lines.push(step),
        }
    }
    lines
}

fn some_of(seeds: &[u64]) -> String {
    let shown: Vec<_> = seeds.iter().take(SEEDS_SHOWN).map(u64::to_string).collect();
    shown.join(", ") + if seeds.len() > SEEDS_SHOWN { ", …" } else { "" }
}

fn sweep_seeds(
    sweep: &Sweep,
    seeds: Option<Range<u64>>,
    earlier: Option<&Stored>,
    threads: usize,
    out: &mut Output,
) -> Result<Verdict, Stop> {
    let stored: Vec<u64> = earlier.filter(|_| seeds.is_none()).into_iter().flat_map(Stored::seeds).collect();
    let seeds = seeds.unwrap_or_default();
    if seeds.is_empty() && stored.is_empty() {
        message("warning: there is no seed to prove; A..B leaves out B");
    }
    let bar = out.progress_bar((seeds.end - seeds.start).saturating_add(stored.len() as u64));
    let (mut tally, mut now, mut written) = (Tally::default(), Stored::default(), Ok(()));
    sweep.run(seeds.chain(stored), threads, |rows| {
        bar.inc(rows.len() as u64);
        written = rows.iter().try_for_each(|row| {
            tally.add(row);
            earlier.iter().for_each(|_| now.add(row));
            out.object(row)
        });
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    bar.finish_and_clear();
    written?;

    out.line(format_args!("{tally} A sample says nothing of other seeds."))?;
    for cause in tally.causes() {
        let (count, seeds) = (counted(cause.seeds.len(), "seed"), some_of(&cause.seeds));
        out.line(format_args!("\n{}, on {count} ({seeds}):\n  {}", cause.verdict, cause.explanation))?;
        let steps = if cause.steps > 0 { format!(", in {}", counted(cause.steps, "step")) } else { String::new() };
        out.line(format_args!("  See it with --seed {}{steps}.", cause.example))?;
    }
    if let Some(change) = earlier.map(|earlier| now.since(earlier)) {
        let broke =
            if change.broke.is_empty() { String::new() } else { format!(" Broke: {}.", some_of(&change.broke)) };
        // The lines of JSON stay those of a plain sweep, so that they can be stored in turn.
        if out.json { message(format_args!("{change}{broke}")) } else { out.line(format_args!("\n{change}{broke}"))? }
    }
    Ok(tally.causes().is_empty().into())
}
