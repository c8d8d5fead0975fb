//! Two runs side by side at the playhead, with where they part and how they differ.

use barrow_crawl::Event;
use barrow_engine::grid::Cell;
use barrow_session::{Difference, Field, Session, Timeline, differences};
use egui::{Color32, RichText, Shape, Stroke, Ui, UiBuilder};

use super::map::GameMap;
use super::{Request, state};
use crate::play::Take;
use crate::theme::{OVER_ART, colors, document_look, icons};
use crate::widgets::{button, counted, empty, toolbar};
use crate::{Cx, Tab};

/// The trail behind the party is of this many entries of the log at most.
const TRAIL: usize = 150;

#[derive(Default)]
pub(super) struct State {
    maps: [GameMap; 2],
    /// The run, both frames, the place within the first, and the other run that the differences are of.
    of: Option<(u64, [u32; 2], Option<usize>, String)>,
    differences: Vec<Difference>,
}

/// The cells that the party has last walked over on this level, the latest first.
fn trail(session: &Session) -> Vec<Cell> {
    let (game, end) = (session.game(), session.game().log().len());
    let events = game.events(end.saturating_sub(TRAIL)..end).rev();
    let since_arrival = events.take_while(|event| !matches!(event, Event::Arrived { .. }));
    let steps =
        since_arrival.filter_map(|event| if let Event::Moved { from, .. } = event { Some(*from) } else { None });
    [game.state().at].into_iter().chain(steps).collect()
}

fn side(
    ui: &mut Ui,
    cx: &mut Cx,
    map: &mut GameMap,
    (title, color): (&str, Color32),
    timeline: &Timeline,
    differences: &[Difference],
) {
    let (session, state) = (timeline.session(), timeline.session().game().state());
    toolbar(ui, |ui| {
        ui.label(RichText::new(title).color(color));
        let is_over = timeline.is_at_end() && cx.play.timeline().is_some_and(|shown| shown.frame() > timeline.frame());
        ui.weak(format!("{}{}", state.level, if is_over { ", where it ended" } else { "" }));
    });
    let Some(drawn) = map.show(ui, cx, &format!("Map: {title}"), (timeline.compiled(), &state.level), Some(session))
    else {
        return;
    };
    let points = trail(session).into_iter().map(|cell| drawn.rect(cell).center()).collect();
    drawn.painter.add(Shape::line(points, Stroke::new(2.0, color.gamma_multiply(0.6))));
    for difference in differences {
        if let Field::Door(level, id) | Field::Entity(level, id) = &difference.field
            && let Some(entity) =
                session.game().floor().filter(|_| *level == state.level).and_then(|it| it.entities().get(id))
        {
            drawn.ring(entity.at, OVER_ART.error);
        }
    }
    drawn.ring(state.at, color);
}

fn offer(ui: &mut Ui, cx: &mut Cx, take: &Take) {
    for other in cx.play.takes().iter().filter(|other| other.id != take.id) {
        if button(ui, icons::GIT_DIFF, &format!("Compare with {}", other.name)).clicked() {
            cx.request(Request::CompareWith(other.id));
        }
    }
}

fn heading(ui: &mut Ui, cx: &mut Cx, take: &Take) {
    let Some(divergence) = take.divergence() else {
        ui.colored_label(colors(ui).consequence, "The two runs are the same, as far as both go.");
        return;
    };
    let text = RichText::new(format!("They part at frame {}.", divergence.frame)).color(colors(ui).error);
    if ui.link(text).on_hover_text("Go there").clicked() {
        cx.request(Request::Moment(divergence.frame, None));
    }
    if !divergence.documents.is_empty() {
        ui.weak("Changed:");
    }
    for doc in divergence.documents.iter().take(8) {
        let name = if *doc == barrow_project::DocId::manifest() { "project settings" } else { &doc.id };
        let text = format!("{} {name}", document_look(doc.kind, colors(ui)).0);
        let link = ui.add_enabled(cx.project.get(doc).is_some(), egui::Link::new(text));
        if crate::widgets::named(link, &format!("Changed: {doc}")).clicked() {
            cx.open(Tab::Document(doc.clone()));
        }
    }
    if divergence.documents.len() > 8 {
        ui.weak(format!("and {} more", divergence.documents.len() - 8));
    }
}

pub(crate) fn show(ui: &mut Ui, cx: &mut Cx, all: &mut super::State) {
    let (state, take) = (&mut all.compare, cx.play.take());
    let Some((take, other)) = take.and_then(|take| Some((take, take.comparison.as_ref()?))) else {
        let hint = "Rewind a run and edit the project, or replay a recording on the project as it is now. \
                    Where the run then differs, both are shown here.";
        empty(ui, icons::GIT_DIFF, hint);
        ui.add_space(8.0);
        return take.into_iter().for_each(|take| _ = ui.vertical_centered(|ui| offer(ui, cx, take)));
    };
    let of = Some((
        take.id,
        [&take.timeline, &other.timeline].map(Timeline::frame),
        take.timeline.entry(),
        other.title.clone(),
    ));
    if state.of != of {
        (state.of, state.differences) = (of, differences(other.timeline.session(), take.timeline.session()));
    }
    toolbar(ui, |ui| {
        heading(ui, cx, take);
        if cx.play.takes().len() > 1 {
            ui.menu_button("Another run…", |ui| offer(ui, cx, take));
        }
    });
    let width = (ui.available_width() * 0.27).clamp(120.0, 280.0);
    egui::Panel::right("differences").frame(egui::Frame::NONE).resizable(false).exact_size(width).show(ui, |ui| {
        let count = counted(state.differences.len(), "difference");
        toolbar(ui, |ui| ui.weak(format!("{count} at frame {}", take.timeline.frame())));
        state::differences_list(ui, &Vec::from_iter(&state.differences), false);
    });
    let (whole, colors) = (ui.available_rect_before_wrap(), colors(ui));
    let (first, second) = if whole.aspect_ratio() < 0.9 {
        whole.split_top_bottom_at_fraction(0.5)
    } else {
        whole.split_left_right_at_fraction(0.5)
    };
    let sides = [
        (first, (other.title.as_str(), colors.condition), &other.timeline),
        (second, ("Now", colors.accent), &take.timeline),
    ];
    for (index, (rect, title, timeline)) in sides.into_iter().enumerate() {
        let ui = &mut ui.new_child(UiBuilder::new().id_salt(index).max_rect(rect.shrink(1.0)));
        side(ui, cx, &mut state.maps[index], title, timeline, &state.differences);
        // The two pan and zoom as one.
        if ui.rect_contains_pointer(rect) {
            state.maps[1 - index].camera = state.maps[index].camera;
        }
    }
}
