//! A histogram of one measure, and a plot of two.

use std::collections::BTreeMap;

use barrow_procgen::Measure;
use barrow_project::survey::Spread;
use egui::{Color32, Ui};
use egui_plot::{AxisHints, Bar, BarChart, Plot, PlotPoint, PlotResponse, PlotUi, Points};

use super::{Choice, Explorer, Sweep, in_words, measure_items, spread_of};
use crate::theme::colors;
use crate::widgets::{combo_box, name_canvas, named_parts};

const BARS: u32 = 24;
/// The plot has at most one point in each square of a grid with this many a side.
const GRAIN: f64 = 90.0;

/// One setting's samples, as they are drawn.
#[derive(Default)]
struct Series {
    spread: Spread,
    /// Each with its seed, and whether the filters admit that.
    points: Vec<([f64; 2], u64, bool)>,
}

/// The series, with what they were made of.
#[derive(Default)]
pub(super) struct Plotted(Option<(Vec<u64>, [Measure; 2], Choice)>, Vec<Series>);

fn series(sweep: &Sweep, axes: [Measure; 2], choice: &Choice) -> Series {
    let [spread, other] = axes.map(|measure| spread_of(&sweep.samples, measure));
    let [across, up] = [&spread, &other]
        .map(|spread| spread.ends().map_or(1.0, |[(least, _), (most, _)]| ((most - least) / GRAIN).max(1e-9)));
    let mut points = BTreeMap::new();
    for (sample, [x, y]) in
        sweep.samples.iter().filter_map(|sample| Some((sample, [sample.get(axes[0])?, sample.get(axes[1])?])))
    {
        let admitted = choice.admits(sample);
        points.entry(((x / across) as i64, (y / up) as i64, admitted)).or_insert(([x, y], sample.seed, admitted));
    }
    Series { spread, points: points.into_values().collect() }
}

fn plot(name: &str, grid: Color32) -> Plot<'_> {
    Plot::new(name)
        .custom_x_axes(vec![AxisHints::new_x().label_spacing(30.0..=34.0)])
        .grid_color(grid)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_x(false)
        .show_y(false)
        .show_crosshair(false)
        .grid_fade(0.9)
}

/// Shows a plot, and names it and its axes.
fn named<'a>(ui: &mut Ui, name: &'a str, add: impl FnOnce(&mut PlotUi<'a>) + 'a) -> Option<PlotResponse<()>> {
    let mut shown = None;
    named_parts(ui, name, |ui| {
        let response = shown.insert(plot(name, colors(ui).hover).show(ui, add)).response.clone();
        name_canvas(&response, name);
        response
    });
    shown
}

fn axis(ui: &mut Ui, label: &str, measure: &mut Measure) {
    let label = ui.weak(label);
    let combo = combo_box(label.id).selected_text(measure.title()).show_ui(ui, |ui| measure_items(ui, Some(*measure)));
    combo.response.labelled_by(label.id);
    *measure = combo.inner.flatten().unwrap_or(*measure);
}

/// A click on a bar, or a drag over some, keeps only their seeds in the gallery.
fn histogram(ui: &mut Ui, all: &[Series], tints: [Color32; 2], measure: Measure, choice: &mut Choice) {
    let width = all.iter().map(|series| series.spread.bar_width(BARS)).fold(0.0, f64::max);
    // A bar of whole numbers stands over them, and not beside.
    let last = if measure == Measure::FloorShare { width } else { width - 1.0 };
    let range = choice.ranges.get(&measure).copied().unwrap_or((f64::MIN, f64::MAX));
    let shown = named(ui, "Histogram", |plot| {
        // Two settings share the width of a bar.
        let own = width * 0.9 / all.len() as f64;
        for (index, (series, tint)) in all.iter().zip(tints).enumerate() {
            let aside = own * (index as f64 + 0.5) - width * 0.45;
            let bar = |(number, count): (i64, u64)| {
                let middle = number as f64 * width + last / 2.0;
                let color = tint.gamma_multiply(if (range.0..=range.1).contains(&middle) { 0.7 } else { 0.15 });
                Bar::new(middle + aside, count as f64).width(own).fill(color).stroke(egui::Stroke::NONE)
            };
            plot.bar_chart(
                BarChart::new("", series.spread.bars(width).into_iter().map(bar).collect()).allow_hover(false),
            );
        }
    });
    let Some(PlotResponse { response, transform, .. }) = shown else { return };
    let start_at = |at| ((transform.value_from_position(at).x + (width - last) / 2.0) / width).floor() * width;
    let origin = ui.input(|input| input.pointer.press_origin());
    if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked() || response.dragged()) {
        let (a, b) = (start_at(origin.unwrap_or(at)), start_at(at));
        choice.ranges.insert(measure, (a.min(b), a.max(b) + last));
    }
    response.on_hover_text("Click a bar, or drag over some, to see only their seeds.");
}

fn scatter(ui: &mut Ui, all: &[Series], tints: [Color32; 2], axes: [Measure; 2]) -> Option<u64> {
    let shown = named(ui, "Plot of two measures", |plot| {
        for ((series, tint), admitted) in all.iter().zip(tints).flat_map(|series| [(series, false), (series, true)]) {
            let points: Vec<[f64; 2]> =
                series.points.iter().filter(|point| point.2 == admitted).map(|point| point.0).collect();
            plot.points(
                Points::new("", points)
                    .radius(1.8)
                    .color(tint.gamma_multiply(if admitted { 0.8 } else { 0.15 }))
                    .allow_hover(false),
            );
        }
    });
    let PlotResponse { response, transform, .. } = shown?;
    let (pointer, on_screen) =
        (response.hover_pos()?, |[x, y]: [f64; 2]| transform.position_from_point(&PlotPoint::new(x, y)));
    let points =
        all.iter().flat_map(|series| &series.points).map(|point| (on_screen(point.0).distance(pointer), point));
    let (_, (at, seed, _)) = points.min_by(|a, b| a.0.total_cmp(&b.0))?;
    ui.painter().circle_stroke(on_screen(*at), 5.0, egui::Stroke::new(1.5, colors(ui).text));
    let [x, y] = [0, 1].map(|axis| format!("{} {}", axes[axis].title(), in_words(axes[axis], Some(at[axis]))));
    response.on_hover_text_at_pointer(format!("Seed {seed}\n{x}\n{y}")).clicked().then_some(*seed)
}

/// Returns the seed that was clicked.
pub(super) fn show(ui: &mut Ui, explorer: &mut Explorer, sweep: &Sweep, other: Option<&Sweep>) -> Option<u64> {
    let Explorer { axes, choice, plotted, .. } = explorer;
    let sweeps = || [sweep].into_iter().chain(other);
    let key = Some((sweeps().map(|sweep| sweep.version).collect(), *axes, choice.clone()));
    if plotted.0 != key {
        *plotted = Plotted(key, sweeps().map(|sweep| series(sweep, *axes, choice)).collect());
    }
    let (all, tints, drawn) = (&plotted.1, [colors(ui).accent, colors(ui).condition], *axes);
    ui.add_space(4.0);
    if ui.available_width() < 80.0 {
        return None;
    }
    ui.columns_const(|[left, right]| {
        left.horizontal(|ui| {
            axis(ui, "Across", &mut axes[0]);
            for (series, tint) in all.iter().zip(tints) {
                ui.add(
                    egui::Label::new(
                        egui::RichText::new(format!("median {}", in_words(drawn[0], series.spread.median())))
                            .color(tint),
                    )
                    .truncate(),
                );
            }
        });
        histogram(left, all, tints, drawn[0], choice);
        right.horizontal(|ui| axis(ui, "Up", &mut axes[1]));
        scatter(right, all, tints, drawn)
    })
}
