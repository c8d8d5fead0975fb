//! Play-test maps: the routes, the time spent and the defeats of many recordings, over a level.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use barrow_crawl::Status;
use barrow_engine::Id;
use barrow_engine::jobs::{Job, Progress};
use barrow_project::Compiled;
use barrow_session::{Heat, HeatMap, PlayTest, recent_runs};
use egui::{Align2, Color32, FontId, Rect, Stroke, Ui, vec2};

use super::map::{Drawn, GameMap, choose_level};
use super::timeline::clock;
use crate::Cx;
use crate::cx::Ask;
use crate::derived::Checked;
use crate::play::Source;
use crate::theme::{OVER_ART, colors, icons};
use crate::widgets::{counted, empty, icon_button, toolbar};

#[derive(Clone, Copy, Default, PartialEq)]
enum Measure {
    #[default]
    Routes,
    Time,
    Defeats,
}

/// Each recording, with the time of its file, and its sum or why it has none.
type Read = BTreeMap<PathBuf, (Option<SystemTime>, Result<Arc<PlayTest>, String>)>;

#[derive(Default)]
pub(super) struct State {
    map: GameMap,
    level: Id,
    measure: Measure,
    has_recent_runs: bool,
    left_out: BTreeSet<PathBuf>,
    /// The question is the folder's epoch, and whether recent runs count.
    job: Option<Job<(u64, bool), Read>>,
    /// The play seed whose maps are shown, and the project with those.
    seed: u64,
    seeded: Option<Job<(Checked, u64), Arc<Compiled>>>,
    /// The sum of the level, until anything that it rests on changes.
    sum: Option<HeatMap>,
}

fn read(paths: Vec<PathBuf>, mut known: Read, progress: &Progress) -> Read {
    let count = paths.len();
    let one = |(index, path): (usize, PathBuf)| {
        progress.report(index, count);
        let time = std::fs::metadata(&path).and_then(|about| about.modified()).ok();
        let fresh = || PlayTest::read(&path, &Progress::default()).map(Arc::new).map_err(|error| error.to_string());
        let test = known.remove(&path).filter(|(then, _)| *then == time).map_or_else(fresh, |(_, test)| test);
        (path, (time, test))
    };
    paths.into_iter().enumerate().take_while(|_| !progress.is_cancelled()).map(one).collect()
}

/// From cold to hot, for a share from 0 to 1.
fn heat_color(share: f32) -> Color32 {
    let (low, high, along) = match share < 0.5 {
        true => (OVER_ART.condition, OVER_ART.warning, share * 2.0),
        false => (OVER_ART.warning, OVER_ART.error, share * 2.0 - 1.0),
    };
    low.lerp_to_gamma(high, along.clamp(0.0, 1.0))
}

fn legend(drawn: &Drawn, low: &str, high: &str) {
    let bar = Align2::LEFT_BOTTOM.align_size_within_rect(vec2(160.0, 8.0), drawn.view.rect.shrink(16.0));
    drawn.painter.rect_filled(bar.expand(8.0).with_min_y(bar.top() - 24.0), 4, OVER_ART.base.gamma_multiply(0.92));
    for step in 0..32 {
        let part = Rect::from_min_size(bar.min + vec2(step as f32 * 5.0, 0.0), vec2(5.0, 8.0));
        drawn.painter.rect_filled(part, 0, heat_color(step as f32 / 31.0));
    }
    for (at, align, text) in [(bar.left_top(), Align2::LEFT_BOTTOM, low), (bar.right_top(), Align2::RIGHT_BOTTOM, high)]
    {
        drawn.painter.text(at - vec2(0.0, 3.0), align, text, FontId::proportional(12.0), OVER_ART.text);
    }
}

fn paint(drawn: &Drawn, sum: &HeatMap, measure: Measure) {
    drawn.painter.rect_filled(drawn.whole, 0, OVER_ART.base.gamma_multiply(0.4));
    let value = |heat: &Heat| if measure == Measure::Time { heat.seconds as f32 } else { heat.defeats as f32 };
    let most_steps = sum.steps.values().copied().max().unwrap_or(0);
    let most =
        if measure == Measure::Routes { most_steps as f32 } else { sum.cells.values().map(value).fold(0.0, f32::max) };
    // By the root, or the one cell where somebody left the keyboard would leave all others cold.
    let share = |value: f32| (value / most.max(f32::EPSILON)).sqrt();
    let mut steps: Vec<_> = sum.steps.iter().take_while(|_| measure == Measure::Routes).collect();
    steps.sort_by_key(|(_, count)| **count);
    for ((from, to), count) in steps {
        let (from, to) = (drawn.rect(*from), drawn.rect(*to));
        let share = if most_steps > 1 { (*count - 1) as f32 / (most - 1.0) } else { 0.0 }.sqrt();
        let stroke = Stroke::new((from.width() * (0.14 + 0.3 * share)).max(1.5), heat_color(share));
        if drawn.view.rect.intersects(from.union(to)) {
            drawn.painter.line_segment([from.center(), to.center()], stroke);
            // On a thin line the joints would not be seen.
            [from, to]
                .into_iter()
                .filter(|_| stroke.width > 2.0)
                .for_each(|end| _ = drawn.painter.circle_filled(end.center(), stroke.width / 2.0, stroke.color));
        }
    }
    for (cell, heat) in sum.cells.iter().filter(|(cell, _)| drawn.view.rect.intersects(drawn.rect(**cell))) {
        let (rect, color) = (drawn.rect(*cell), heat_color(share(value(heat))));
        match measure {
            Measure::Time => {
                _ = drawn.painter.rect_filled(rect, 0, color.gamma_multiply(0.45 + 0.4 * share(value(heat))))
            }
            Measure::Defeats if heat.defeats > 0 => {
                let radius = (rect.width() * (0.35 + 0.3 * share(value(heat)))).max(9.0);
                drawn.painter.circle(rect.center(), radius, color, (1.5, OVER_ART.base));
                drawn.painter.text(
                    rect.center(),
                    Align2::CENTER_CENTER,
                    heat.defeats,
                    FontId::proportional(13.0),
                    OVER_ART.base,
                );
            }
            _ => {}
        }
    }
    match measure {
        Measure::Routes if most_steps > 1 => legend(drawn, "Walked once", &counted(most_steps as usize, "time")),
        Measure::Time => legend(drawn, "0 s", &format!("{most:.1} s")),
        _ => {}
    }
    if let Some((cell, heat)) = drawn.hovered().and_then(|cell| sum.cells.get_key_value(&cell)) {
        drawn.ring(*cell, OVER_ART.text);
        let (visits, defeats) = (counted(heat.visits as usize, "visit"), counted(heat.defeats as usize, "defeat"));
        let text = format!("{cell}: {} of {} runs\n{visits}, {:.1} s, {defeats}", heat.runs, sum.runs, heat.seconds);
        drawn.response.clone().on_hover_text_at_pointer(text);
    }
}

/// Returns whether the choice has changed.
fn recordings(ui: &mut Ui, cx: &mut Cx, all: &Read, left_out: &mut BTreeSet<PathBuf>) -> bool {
    let (colors, mut is_changed) = (colors(ui), false);
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, 22.0, all.len(), |ui, shown| {
        for (path, (_, test)) in all.iter().rev().skip(shown.start).take(shown.len()) {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                if icon_button(ui, icons::PLAY, &format!("Watch {name}")).clicked() {
                    cx.ask(Ask::Watch(Source::Recording(path.clone(), false)));
                }
                let (icon, color, told) = match test.as_ref().map(|test| (test.status, clock(test.seconds, false))) {
                    Ok((Status::Victory, time)) => (icons::TROPHY, colors.consequence, format!("Won, in {time}")),
                    Ok((Status::Defeat, time)) => (icons::SKULL, colors.error, format!("Lost, in {time}")),
                    Ok((Status::Playing, time)) => (icons::HOURGLASS, colors.weak, format!("Left after {time}")),
                    Err(why) => (icons::WARNING, colors.warning, crate::widgets::capitalized(why)),
                };
                ui.add_sized([16.0, 22.0], egui::Label::new(egui::RichText::new(icon).color(color)))
                    .on_hover_text(told);
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Min), |ui| {
                    if ui.checkbox(&mut !left_out.contains(path), egui::RichText::new(name).size(12.5)).changed() {
                        is_changed = left_out.remove(path) || left_out.insert(path.clone());
                    }
                });
            });
        }
    });
    is_changed
}

pub(crate) fn show(ui: &mut Ui, cx: &mut Cx, all: &mut super::State) {
    let (state, check) = (&mut all.heat, Checked::of(cx));
    let job = state.job.get_or_insert_with(|| Job::new(cx.host.waker.clone()));
    let seeded = state.seeded.get_or_insert_with(|| Job::new(cx.host.waker.clone()));
    let mut is_stale = job.poll() | seeded.poll();
    if job.progress().is_none() && job.answer_to(&(cx.epoch, state.has_recent_runs)).is_none() {
        let (folder, has_recent_runs) = (cx.folder.clone(), state.has_recent_runs);
        let known = job.last().and_then(|(_, known)| known.clone().ok()).unwrap_or_default();
        job.ask((cx.epoch, has_recent_runs), move |progress| {
            let saved = folder.recordings().into_iter().filter(|file| !file.starts_with("tests/"));
            let recent = if has_recent_runs { recent_runs(folder.root()) } else { Vec::new() };
            read(saved.map(|file| folder.root().join(file)).chain(recent).collect(), known, progress)
        });
    }
    let (compiled, seed) = (cx.compiled.clone(), state.seed);
    seeded.ask((check, seed), move |_| compiled.for_seed(seed));
    let progress = job.progress().or(seeded.progress());
    progress.into_iter().for_each(|_| cx.report_busy());
    let (Some((_, Ok(read))), Some((_, Ok(played)))) = (job.last(), seeded.last()) else {
        return empty(ui, icons::FIRE, "Replaying the recordings…");
    };
    if !played.levels.contains_key(&state.level) {
        let in_front = cx.active.filter(|doc| doc.kind == barrow_project::DocKind::Level).map(|doc| &doc.id);
        (state.level, is_stale) = (in_front.unwrap_or(&cx.project.manifest.start).clone(), true);
    }
    let chosen = |left_out: &BTreeSet<PathBuf>| -> Vec<&Arc<PlayTest>> {
        read.iter().filter(|(path, _)| !left_out.contains(*path)).flat_map(|(_, (_, test))| test).collect()
    };
    let tests = chosen(&state.left_out);
    let elsewhere = tests.iter().filter(|test| test.came_to(&state.level) && test.on(&state.level, played).is_none());
    let seeds: BTreeSet<u64> = elsewhere.clone().map(|test| test.seed).chain([0, played.play_seed]).collect();
    let (elsewhere, counts) = (elsewhere.count(), |status| tests.iter().filter(|test| test.status == status).count());
    toolbar(ui, |ui| {
        is_stale |= choose_level(ui, played, &mut state.level);
        let measures = [(Measure::Routes, "Routes"), (Measure::Time, "Time spent"), (Measure::Defeats, "Defeats")];
        measures.into_iter().for_each(|(measure, name)| _ = ui.selectable_value(&mut state.measure, measure, name));
        ui.separator();
        if seeds.len() > 1 {
            ui.menu_button(format!("Map of play seed {}", played.play_seed), |ui| {
                let list = |ui: &mut Ui| {
                    seeds.iter().for_each(|it| _ = ui.selectable_value(&mut state.seed, *it, format!("Play seed {it}")))
                };
                egui::ScrollArea::vertical().max_height(300.0).show(ui, list);
            });
        }
        let here = counted(state.sum.as_ref().map_or(0, |sum| sum.runs as usize), "run");
        let others = if elsewhere > 0 { format!(", and {elsewhere} on other maps of it") } else { String::new() };
        ui.weak(progress.map_or(format!("{here} came here{others}"), |_| "Replaying…".into()));
    });
    egui::Panel::right("recordings").resizable(false).exact_size((ui.available_width() * 0.3).min(230.0)).show(
        ui,
        |ui| {
            ui.add_space(6.0);
            ui.label(format!(
                "{}: {} won, {} lost",
                counted(tests.len(), "recording"),
                counts(Status::Victory),
                counts(Status::Defeat)
            ));
            ui.checkbox(&mut state.has_recent_runs, "Unsaved runs too");
            ui.separator();
            is_stale |= recordings(ui, cx, read, &mut state.left_out);
        },
    );
    if read.is_empty() {
        return empty(
            ui,
            icons::FIRE,
            &format!(
                "Press {} during play, or put your testers' .rec files in the project's recordings folder.",
                crate::actions::global::SAVE_RECORDING.hint(ui)
            ),
        );
    } else if is_stale || state.sum.is_none() {
        let mut sum = HeatMap::default();
        chosen(&state.left_out)
            .into_iter()
            .filter_map(|test| test.on(&state.level, played))
            .for_each(|map| sum.add(map));
        state.sum = Some(sum);
        ui.ctx().request_repaint();
    }
    let drawn = state.map.show(ui, cx, "Play-test map", (played, &state.level), None);
    drawn.zip(state.sum.as_ref()).into_iter().for_each(|(drawn, sum)| paint(&drawn, sum, state.measure));
}
