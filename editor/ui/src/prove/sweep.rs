//! The page of sweeps: verdicts on many play seeds, their failures by cause, and what an edit did to them.

use barrow_engine::disk;
use barrow_project::check_id;
use barrow_prove::{Budget, Cause, Change, Limits, Question, Row, Stored, Sweep, Tally, Verdict};
use egui::{DragValue, Frame, Label, Rect, RichText, Sense, TextEdit, Ui, vec2};

use super::{SWEEP, look};
use crate::Cx;
use crate::derived::Checked;
use crate::stream::Stream;
use crate::theme::{colors, icons};
use crate::widgets::{button, combo_box, counted, empty, labelled, named, primary_button, scrolling, section, toolbar};

const MOST_SEEDS: u64 = 1_000_000;
/// No more causes than this are listed, and no more seeds in one list.
const MOST_CAUSES: usize = 50;
const MOST_LINKS: usize = 16;
const FOLDER: &str = "sweeps";
const ENDING: &str = ".jsonl";
const PREVIOUS: &str = "The sweep before";

/// A seed to look at, and whether to watch its witness.
type Pick = (u64, bool);

pub(super) struct State {
    /// A sweep is to begin, once the project has been checked.
    pub is_wanted: bool,
    first: u64,
    count: u64,
    /// With the check that is swept, and how many seeds were asked for.
    rows: Option<Stream<(Checked, u64), Row>>,
    tally: Tally,
    now: Stored,
    previous: Stored,
    /// The stored sweep to compare with, and its name. Without one, the sweep before.
    against: Option<(String, Stored)>,
    /// It is worked out when it is missing.
    change: Option<Change>,
    name: String,
}

impl Default for State {
    fn default() -> Self {
        let (is_wanted, first, rows, tally, now, previous, against, change) = Default::default();
        Self { is_wanted, first, count: 1_000, rows, tally, now, previous, against, change, name: "baseline".into() }
    }
}

impl State {
    pub fn follow(&mut self, cx: &mut Cx, budget: Budget) {
        if self.is_wanted && cx.compiled.project == *cx.project {
            self.is_wanted = false;
            self.begin(cx, budget);
        }
        let Some(rows) = &mut self.rows else { return };
        for row in rows.take() {
            self.tally.add(&row);
            self.now.add(&row);
            self.change = None;
        }
        if rows.is_running() || self.is_wanted {
            cx.report_busy();
        }
    }

    fn begin(&mut self, cx: &mut Cx, budget: Budget) {
        if cx.compiled.content().is_none() {
            return cx.notify(Err("The project has errors. Mend them, and sweep again.".to_owned()));
        }
        let (compiled, seeds) = (cx.compiled.clone(), self.first..self.first + self.count);
        let rows = self.rows.get_or_insert_with(|| Stream::new(cx.host));
        rows.start(cx.host, (Checked::of(cx), self.count), move |progress, each| {
            let question = Question { limits: Limits { budget, progress: progress.clone() }, ..Question::default() };
            // With no threads to be had, the page says that the sweep stopped at none.
            _ = Sweep { compiled, question, pipeline: None }.run(seeds, 0, each);
        });
        if self.tally.total() > 0 {
            self.previous = std::mem::take(&mut self.now);
        }
        (self.tally, self.change) = (Tally::default(), None);
    }

    fn is_running(&self) -> bool {
        self.rows.as_ref().is_some_and(Stream::is_running)
    }
}

fn file(name: &str) -> String {
    format!("{FOLDER}/{name}{ENDING}")
}

fn stored_names(cx: &Cx) -> Vec<String> {
    let files = std::fs::read_dir(cx.folder.root().join(FOLDER)).into_iter().flatten().flatten();
    let mut names: Vec<_> =
        files.filter_map(|it| Some(it.file_name().to_str()?.strip_suffix(ENDING)?.to_owned())).collect();
    names.sort();
    names
}

fn compare_with(cx: &mut Cx, state: &mut State, name: String, stored: Result<Stored, String>) {
    match stored {
        Ok(stored) => (state.against, state.change) = (Some((name, stored)), None),
        Err(why) => cx.notify(Err(why)),
    }
}

fn choose_earlier(ui: &mut Ui, cx: &mut Cx, state: &mut State) {
    let chosen = state.against.as_ref().map(|(name, _)| name.clone());
    let mut list = |ui: &mut Ui| {
        combo_box("against").selected_text(chosen.as_deref().unwrap_or(PREVIOUS)).show_ui(ui, |ui| {
            if ui.selectable_label(chosen.is_none(), PREVIOUS).clicked() {
                (state.against, state.change) = (None, None);
            }
            for name in stored_names(cx) {
                if ui.selectable_label(chosen.as_ref() == Some(&name), &name).clicked() {
                    let (root, file) = (cx.folder.root().to_owned(), file(&name));
                    let read = move || {
                        let text = disk::under(&root, &file).and_then(|path| disk::read_text(&path));
                        Stored::read(&text.map_err(|error| error.to_string())?).map_err(|why| format!("{file}: {why}"))
                    };
                    cx.later(read, |stored, cx, views| compare_with(cx, &mut views.prove.sweep, name, stored));
                }
            }
        })
    };
    labelled(ui, "Compare with", |ui| list(ui).response);
}

fn store(ui: &mut Ui, cx: &mut Cx, state: &mut State) {
    ui.horizontal(|ui| {
        labelled(ui, "Store as", |ui| ui.add(TextEdit::singleline(&mut state.name).desired_width(140.0)));
        let (name, root) = (state.name.trim().to_owned(), cx.folder.root().to_owned());
        let title = if root.join(file(&name)).exists() { format!("Replace {name}") } else { "Store".to_owned() };
        if button(ui, icons::ARCHIVE, &title).on_hover_text("Later sweeps can be compared with it").clicked() {
            let (now, checked, file) = (state.now.clone(), check_id(&name), file(&name));
            let news = format!("Stored the sweep as {file}.");
            let write = move || {
                checked?;
                disk::write_inside(&root, &file, now.write().as_bytes()).map(|_| now).map_err(|error| error.to_string())
            };
            cx.later(write, move |stored, cx, views| {
                stored.iter().for_each(|_| cx.notify(Ok(news.clone())));
                compare_with(cx, &mut views.prove.sweep, name, stored);
            });
        }
    });
}

fn tools(ui: &mut Ui, cx: &mut Cx, state: &mut State) {
    let fields = [("From", &mut state.first, 0..=u64::from(u32::MAX)), ("Count", &mut state.count, 1..=MOST_SEEDS)];
    for (label, number, range) in fields {
        labelled(ui, label, |ui| ui.add(DragValue::new(number).range(range).update_while_editing(false)));
    }
    if state.is_running() {
        if ui.button("Stop").clicked() {
            state.rows.iter_mut().for_each(Stream::stop);
        }
    } else if primary_button(ui, SWEEP.title).on_hover_text(SWEEP.shortcut(ui.ctx())).clicked() {
        cx.run(&SWEEP);
    }
    ui.separator();
    choose_earlier(ui, cx, state);
}

/// The shares of the verdicts among the seeds that were asked for. What is left of it is still to come.
fn bar(ui: &mut Ui, tally: &Tally, asked: u64) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 12.0), Sense::hover());
    ui.painter().rect_filled(rect, 2.0, colors(ui).base);
    let mut left = rect.left();
    for verdict in Verdict::ALL.into_iter().filter(|verdict| tally.count(*verdict) > 0) {
        let right = left + rect.width() * tally.count(verdict) as f32 / asked as f32;
        // Even one failure in a million must show.
        let part = Rect::from_x_y_ranges(left.min(right - 3.0).max(rect.left())..=right, rect.y_range());
        ui.painter().rect_filled(part, 0.0, look(verdict, colors(ui)).1);
        left = right;
    }
}

fn seed_links(ui: &mut Ui, title: &str, seeds: &[u64]) -> Option<Pick> {
    let links = |ui: &mut Ui| {
        ui.weak(title);
        let link = |seed: &&u64| named(ui.link(seed.to_string()), &format!("Show seed {seed}")).clicked();
        let clicked = seeds.iter().take(MOST_LINKS).filter(link).last().map(|seed| (*seed, false));
        if seeds.len() > MOST_LINKS {
            ui.weak(format!("and {} more", seeds.len() - MOST_LINKS));
        }
        clicked
    };
    ui.horizontal_wrapped(links).inner
}

fn card(ui: &mut Ui, cause: &Cause) -> Option<Pick> {
    let (icon, color) = look(cause.verdict, colors(ui));
    let contents = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        ui.label(
            RichText::new(format!("{icon}  {} on {}", cause.verdict, counted(cause.seeds.len(), "seed"))).color(color),
        );
        ui.add(Label::new(&cause.explanation).wrap());
        let linked = seed_links(ui, "Seeds", &cause.seeds);
        let buttons = |ui: &mut Ui| {
            let watches = cause.steps > 0 && button(ui, icons::MONITOR_PLAY, "Watch the shortest").clicked();
            let shows = button(ui, icons::MAP_TRIFOLD, "Show on the map").clicked();
            let steps = if cause.steps > 0 { format!(", {}", counted(cause.steps, "step")) } else { String::new() };
            ui.weak(format!("Seed {}{steps}", cause.example));
            (watches || shows).then_some((cause.example, watches))
        };
        ui.horizontal(buttons).inner.or(linked)
    };
    Frame::new().fill(colors(ui).base).corner_radius(6).inner_margin(10).show(ui, contents).inner
}

fn results(ui: &mut Ui, cx: &mut Cx, state: &mut State, (check, asked): (Checked, u64)) -> Option<Pick> {
    let (done, is_running) = (state.tally.total(), state.is_running());
    ui.label(RichText::new(state.tally.to_string()).size(17.0));
    bar(ui, &state.tally, asked);
    ui.weak(match done as u64 {
        _ if is_running => format!("Sweeping: {done} of {asked}…"),
        done if done < asked => format!("It was stopped at {done} of {asked}."),
        _ if !check.0.varies() => "No level varies with the play seed, so every seed has the same maps.".to_owned(),
        _ => "A sample is no proof: it says nothing of other seeds.".to_owned(),
    });
    if check.0.project != *cx.project {
        ui.colored_label(colors(ui).warning, "The project has changed since. Sweep again to see what that did.");
    }
    let (earlier, mut picked) = (state.against.as_ref().map_or(&state.previous, |(_, stored)| stored), None);
    if earlier.seeds().len() > 0 {
        let change = state.change.get_or_insert_with(|| state.now.since(earlier));
        section(ui, &format!("Since {}", state.against.as_ref().map_or(PREVIOUS, |(name, _)| name)));
        ui.label(change.to_string());
        for (title, seeds) in [("Broke", &change.broke), ("Mended", &change.mended)] {
            picked = (!seeds.is_empty()).then(|| seed_links(ui, title, seeds)).flatten().or(picked);
        }
    }
    let causes = state.tally.causes();
    causes.first().into_iter().for_each(|_| section(ui, "Failures by cause"));
    for (index, cause) in causes.iter().take(MOST_CAUSES).enumerate() {
        picked = ui.push_id(index, |ui| card(ui, cause)).inner.or(picked);
    }
    if causes.len() > MOST_CAUSES {
        ui.weak(format!("and {} rarer ones", causes.len() - MOST_CAUSES));
    }
    if !is_running && done > 0 {
        ui.add_space(8.0);
        store(ui, cx, state);
    }
    picked
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, state: &mut State) -> Option<Pick> {
    ui.push_id("sweep", |ui| {
        toolbar(ui, |ui| tools(ui, cx, state));
        let Some(swept) = state.rows.as_ref().and_then(Stream::question).cloned() else {
            empty(ui, SWEEP.icon, "Sweep seeds to get a verdict on the maps of each, on every core.");
            return None;
        };
        scrolling(ui, |ui| results(ui, cx, state, swept))
    })
    .inner
}
