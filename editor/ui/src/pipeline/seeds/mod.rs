//! The seed explorer: a gallery of many seeds' maps, sorted and filtered by their measures.

mod gallery;
mod plots;
mod sweep;
mod verdicts;

use std::collections::BTreeMap;

use barrow_procgen::Measure;
use barrow_project::DocId;
use barrow_project::survey::{Sample, Spread, Survey};
use egui::{DragValue, Panel, Ui};
pub(super) use sweep::Sweep;
use verdicts::{Filter, Verdicts};

use super::Editor;
use crate::Cx;
use crate::theme::{colors, icons};
use crate::widgets::{Pane, combo_box, counted, icon_button, icon_toggle, labelled, named, together, toolbar};

const MOST_SEEDS: u64 = 100_000;

/// Which seeds are shown, and in what order.
#[derive(Clone, Debug, Default, PartialEq)]
struct Choice {
    /// Without one, by seed.
    sort: Option<Measure>,
    most_first: bool,
    /// The least and the greatest value that a seed may have.
    ranges: BTreeMap<Measure, (f64, f64)>,
    only_failed: bool,
    verdict: Filter,
}

impl Choice {
    fn admits(&self, sample: &Sample) -> bool {
        let is_within = |(measure, (least, most)): (&Measure, &(f64, f64))| {
            sample.get(*measure).is_some_and(|value| (*least..=*most).contains(&value))
        };
        (!self.only_failed || sample.failure.is_some()) && self.ranges.iter().all(is_within)
    }

    fn order(&self, samples: &[Sample], verdicts: &Verdicts) -> Vec<u64> {
        // Seeds that lack the measure come last either way.
        let key = |sample: &Sample| {
            self.sort
                .map_or(Some(sample.seed as f64), |measure| sample.get(measure))
                .map_or(f64::MAX, |value| if self.most_first { -value } else { value })
        };
        let verdict = |sample: &Sample| verdicts.of.get(&sample.seed).map(|(verdict, _)| *verdict);
        let admitted = samples.iter().filter(|sample| self.admits(sample) && self.verdict.admits(verdict(sample)));
        let mut keyed: Vec<_> = admitted.map(|sample| (key(sample), sample.seed)).collect();
        keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
        keyed.into_iter().map(|(_, seed)| seed).collect()
    }
}

/// The explorer's view.
pub struct Explorer {
    first: u64,
    count: u64,
    choice: Choice,
    /// The measures across and up the plots.
    axes: [Measure; 2],
    /// The seeds in the gallery and how many failed, with the version of the samples and the choice that gave them.
    order: (Option<(u64, Choice)>, Vec<u64>, usize),
    plotted: plots::Plotted,
    verdicts: Verdicts,
}

impl Default for Explorer {
    fn default() -> Self {
        Self {
            first: 0,
            count: 1_000,
            choice: Choice::default(),
            axes: [Measure::RouteLength, Measure::FloorShare],
            order: Default::default(),
            plotted: Default::default(),
            verdicts: Verdicts::default(),
        }
    }
}

impl Explorer {
    /// The seeds of the gallery in its order, without the pinned ones before them.
    pub fn seeds(&self) -> &[u64] {
        &self.order.1
    }
}

fn spread_of(samples: &[Sample], measure: Measure) -> Spread {
    let mut spread = Spread::default();
    samples.iter().for_each(|sample| sample.get(measure).into_iter().for_each(|value| spread.add(value, sample.seed)));
    spread
}

/// A measure's value for people.
fn in_words(measure: Measure, value: Option<f64>) -> String {
    match value {
        Some(share) if measure == Measure::FloorShare => format!("{:.1}%", share * 100.0),
        Some(count) => format!("{count:.0}"),
        None => "none".to_owned(),
    }
}

/// Returns the measure that was clicked, if one was.
fn measure_items(ui: &mut Ui, current: Option<Measure>) -> Option<Measure> {
    Measure::ALL
        .into_iter()
        .filter(|measure| {
            ui.selectable_label(current == Some(*measure), measure.title()).on_hover_text(measure.doc()).clicked()
        })
        .last()
}

fn tools(ui: &mut Ui, cx: &Cx, doc: &DocId, explorer: &mut Explorer, sweep: &mut Sweep) {
    for (label, number, range) in
        [("From", &mut explorer.first, 0..=u64::from(u32::MAX)), ("Count", &mut explorer.count, 1..=MOST_SEEDS)]
    {
        labelled(ui, label, |ui| ui.add(DragValue::new(number).range(range).update_while_editing(false)));
    }
    let (choice, mut chosen) = (&mut explorer.choice, None);
    labelled(ui, "Sort by", |ui| {
        let list = combo_box("sort").selected_text(choice.sort.map_or("Seed", Measure::title));
        let items = |ui: &mut Ui| {
            ui.selectable_value(&mut choice.sort, None, "Seed");
            chosen = measure_items(ui, choice.sort);
        };
        list.show_ui(ui, items).response
    });
    if let Some(measure) = chosen {
        (choice.sort, choice.most_first) = (Some(measure), true);
    }
    choice.most_first ^= icon_button(
        ui,
        if choice.most_first { icons::SORT_ASCENDING } else { icons::SORT_DESCENDING },
        "Reverse the order",
    )
    .clicked();
    if let Some(measure) = ui.menu_button("Filter", |ui| measure_items(ui, None)).inner.flatten() {
        choice
            .ranges
            .extend(spread_of(&sweep.samples, measure).ends().map(|[(least, _), (most, _)]| (measure, (least, most))));
    }
    choice.ranges.retain(|measure, (least, most)| {
        let (speed, decimals) = if *measure == Measure::FloorShare { (0.001, 3) } else { (0.2, 0) };
        together(ui, |ui| {
            ui.colored_label(colors(ui).accent, measure.title());
            for (end, name) in [(least, "Least"), (most, "Most")] {
                let field = ui.add(DragValue::new(end).speed(speed).max_decimals(decimals));
                named(field, &format!("{name} {}", measure.title().to_lowercase()));
            }
        });
        !icon_button(ui, icons::X, &format!("Remove the filter on {}", measure.title().to_lowercase())).clicked()
    });
    choice.verdict.choose(ui, cx, &doc.id);
    let failed = explorer.order.2;
    if failed > 0 || choice.only_failed {
        choice.only_failed ^= icon_toggle(
            ui,
            &format!("{} {failed}", icons::X_CIRCLE),
            "Show only the seeds that failed",
            choice.only_failed,
        )
        .on_hover_text("Show only the seeds that failed")
        .clicked();
    }
    let (shown, measured) = (explorer.order.1.len(), sweep.samples.len());
    if (sweep.is_measuring() || explorer.verdicts.is_running()) && ui.button("Stop").clicked() {
        sweep.stop();
        explorer.verdicts.stop();
    } else if (sweep.was_stopped() || explorer.verdicts.was_stopped()) && ui.button("Begin again").clicked() {
        sweep.begin_again();
        explorer.verdicts.begin_again();
    }
    // On a line of its own it would move the cards from under the pointer.
    let some = if shown < measured { format!("{shown} of ") } else { String::new() };
    ui.add(egui::Label::new(egui::RichText::new(some + &counted(measured, "seed")).weak()).truncate());
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, doc: &DocId, subject: &Survey, editor: &mut Editor) {
    let Editor { explorer, side, compared, .. } = editor;
    let seeds = explorer.first..explorer.first + explorer.count;
    side.sweep.follow(cx.host, subject, seeds.clone());
    compared.iter_mut().for_each(|other| other.side.sweep.follow(cx.host, &other.subject, seeds.clone()));
    explorer.verdicts.follow(cx, &doc.id, seeds, explorer.choice.verdict);
    let key = Some((side.sweep.version + explorer.verdicts.version, explorer.choice.clone()));
    if explorer.order.0 != key {
        let samples = &side.sweep.samples;
        explorer.order = (
            key,
            explorer.choice.order(samples, &explorer.verdicts),
            samples.iter().filter(|sample| sample.failure.is_some()).count(),
        );
    }
    toolbar(ui, |ui| tools(ui, cx, doc, explorer, &mut side.sweep));
    let other = compared.as_ref().map(|other| &other.side.sweep);
    let plots = Pane::new(ui, Panel::bottom, "the plots", 180.0, 90.0..=420.0);
    let from_plot = plots.show(ui, |ui| plots::show(ui, explorer, &side.sweep, other));
    if let Some(seed) = gallery::show(ui, cx, doc, subject, editor).or(from_plot) {
        (editor.seed, editor.exploring) = (seed, false);
    }
    if editor.side.sweep.is_busy() || editor.compared.as_ref().is_some_and(|other| other.side.sweep.is_busy()) {
        cx.report_busy();
    }
}
