//! The events under a clip's frames. They belong to the states that play the clip, so each state has a lane.

use barrow_animation::{Clip, Event, State};
use barrow_engine::{Id, path};
use barrow_project::DocKind;
use egui::{Align2, CursorIcon, FontId, Rangef, Rect, Sense, Stroke, Ui, pos2, vec2};

use super::{Panel, starts};
use crate::animation::{ADD_EVENT, edit_graph, free_name};
use crate::inspector::{Form, Layout};
use crate::theme::{colors, icons};
use crate::widgets::{action_popup, button, named};

const LANE: f32 = 24.0;
/// An event that is dragged this near to a frame's start comes to rest on it.
const PULL: f32 = 8.0;

/// The graphs that play a clip set, and the revision at which they were looked for.
#[derive(Default)]
pub(super) struct Lanes(Vec<Id>, Option<u64>);

/// A graph and one of its states.
type Owner<'a> = (&'a Id, &'a Id);

/// A part of a clip with few digits. It rounds up, so that what is put on a frame's start is in that frame.
fn tidy(part: f32) -> f32 {
    ((part * 10_000.0 - 0.01).ceil() / 10_000.0).clamp(0.0, 1.0) + 0.0
}

impl Panel<'_, '_> {
    fn edit_events(&mut self, label: &str, (graph, state): Owner, change: impl FnOnce(&mut Vec<Event>) + 'static) {
        let state = state.clone();
        edit_graph(self.cx, label, graph, move |graph| {
            _ = graph.states.get_mut(&state).map(|state| change(&mut state.events))
        });
    }

    fn add_event(&mut self, owner: Owner, at: f32) {
        self.edit_events("Add an event", owner, move |events| {
            let name = free_name(Event::HIT, |name| events.iter().any(|event| event.name == *name));
            events.push(Event { name, at: tidy(at) });
        });
    }

    fn lane(&mut self, ui: &mut Ui, rect: Rect, owner: Owner, state: &State, clip: &Clip) {
        let (colors, title) = (colors(ui), format!("{} in {}", owner.1, owner.0));
        let part_at = |x: f32| {
            let part = ((x - rect.left()) / rect.width().max(1.0)).clamp(0.0, 1.0);
            starts(clip).into_iter().find(|start| (start - part).abs() * rect.width() <= PULL).unwrap_or(part)
        };
        let lane = named(ui.interact(rect, ui.id().with(owner), Sense::click()), &format!("Events of {title}"));
        ui.painter().rect_filled(rect, 4.0, colors.base);
        if let Some(at) = lane.interact_pointer_pos().filter(|_| lane.double_clicked()) {
            self.add_event(owner, part_at(at.x));
        }
        lane.on_hover_text(format!("The events of the state {title}. Double-click to add one."));
        let (font, mut taken) = (FontId::proportional(12.0), Vec::<Rect>::new());
        for (index, event) in state.events.iter().enumerate() {
            let at = pos2(rect.left() + rect.width() * event.at.clamp(0.0, 1.0), rect.center().y);
            let grip = Rect::from_center_size(at, vec2(14.0, LANE));
            let marker = named(
                ui.interact(grip, ui.id().with((owner, index)), Sense::click_and_drag()),
                &format!("event {} of {title}", event.name),
            );
            let corners = [vec2(0.0, -7.0), vec2(6.0, 0.0), vec2(0.0, 7.0), vec2(-6.0, 0.0)].map(|corner| at + corner);
            ui.painter().add(egui::Shape::convex_polygon(corners.into(), colors.event, Stroke::NONE));
            let label = ui.painter().layout_no_wrap(event.name.to_string(), font.clone(), colors.event);
            let room = Align2::LEFT_CENTER.anchor_size(at + vec2(10.0, 0.0), label.size());
            if taken.iter().all(|other| !other.intersects(room)) {
                ui.painter().galley(room.min, label, colors.event);
            }
            taken.push(room.union(grip));
            if let Some(at) = marker.interact_pointer_pos().filter(|_| marker.dragged()).map(|at| tidy(part_at(at.x))) {
                self.scrub(at);
                self.edit_events("Move an event", owner, move |events| {
                    events.get_mut(index).into_iter().for_each(|event| event.at = at)
                });
            }
            action_popup(&marker, marker.secondary_clicked(), |ui| {
                ui.set_width(240.0);
                let (doc, paths) =
                    (DocKind::Animation.id(owner.0.clone()), [path!["states", owner.1, "events", index]]);
                Form::new(self.cx, &doc, &paths, Layout::Node).show(ui);
                if button(ui, icons::TRASH, "Delete the event").clicked() {
                    self.edit_events("Delete an event", owner, move |events| {
                        _ = (index < events.len()).then(|| events.remove(index))
                    });
                    ui.close();
                }
            });
            marker.on_hover_cursor(CursorIcon::Grab);
        }
        // The lane's name stands wherever no event does.
        let label = ui.painter().layout_no_wrap(title, font, colors.weak);
        let ends = [Align2::LEFT_CENTER, Align2::RIGHT_CENTER]
            .map(|end| end.align_size_within_rect(label.size(), rect.shrink(6.0)));
        let free = ends
            .into_iter()
            .find(|room| rect.contains_rect(*room) && taken.iter().all(|other| !other.intersects(*room)));
        free.into_iter().for_each(|room| ui.painter().galley(room.min, label.clone(), colors.weak));
    }

    /// Draws the lanes across a span of the screen. Returns where they end, if there are any.
    pub(super) fn lanes(&mut self, ui: &mut Ui, span: Rangef, clip: &Clip) -> Option<f32> {
        let (project, (name, _)) = (self.cx.project, self.clip()?);
        if self.view.lanes.1 != Some(self.cx.revision) {
            let graphs = project.pairings().into_iter().filter(|pair| pair.clips == self.doc.id).map(|pair| pair.graph);
            self.view.lanes = Lanes(graphs.collect(), Some(self.cx.revision));
        }
        let graphs = self.view.lanes.0.iter().filter_map(|id| project.animations.get_key_value(id));
        let states = graphs.flat_map(|(id, graph)| graph.states.iter().map(move |(name, state)| ((id, name), state)));
        let playing: Vec<_> =
            states.filter(|(_, state)| state.plays.clips().iter().any(|(clip, _)| *clip == name)).collect();
        match (self.cx.take(self.doc, &ADD_EVENT), playing.first()) {
            (true, Some((owner, _))) => self.add_event(*owner, self.view.part),
            (true, None) => self.cx.notify(Err(format!("events belong to states, and no state plays {name} yet"))),
            (false, None) => {
                _ = ui.weak("No state of a graph plays this clip yet. Once one does, its events show here.")
            }
            (false, Some(_)) => {}
        }
        playing.into_iter().fold(None, |_, (owner, state)| {
            let (row, _) = ui.allocate_exact_size(vec2(span.span(), LANE), Sense::hover());
            self.lane(ui, Rect::from_x_y_ranges(span, row.y_range()), owner, state, clip);
            Some(row.bottom())
        })
    }
}
