//! What a graph does: on a rehearsal of its own with no need to play, or on anyone in the game or the replay.

mod choosing;
mod parameters;
mod plot;
mod trail;

use std::sync::Arc;

use barrow_animation::{Animator, Machine};
use barrow_engine::Id;
use barrow_engine::clock::Clock;
use barrow_engine::grid::Dir;
use barrow_project::DocId;
use barrow_session::{Session, Who};
use egui::{Label, Rect, RichText, Ui, UiBuilder, vec2};
use trail::{Moment, Trail};

use super::picture::{self, Figure};
use super::{NEXT_EVENT, RESTART, RUN, STEP_BACK, STEP_ON, elapsed, pace, run_button};
use crate::actions::global::{PAUSE, STEP};
use crate::theme::{colors, icons};
use crate::widgets::{empty, icon_button};
use crate::{Cx, debug};

/// The seconds for which a rehearsal runs by itself after a parameter is set. Then the editor can sleep.
const ANSWER: u64 = 2;
/// How many seconds ahead the next event is looked for.
const FARTHEST_EVENT: u64 = 30;

#[derive(Clone, Copy, Default, PartialEq)]
enum Motion {
    /// It stands, and runs for a while when a parameter is set.
    #[default]
    Ready,
    /// It runs until this step.
    Answering(u64),
    Running,
    /// The designer has stopped it, and only the designer moves it on.
    Paused,
}

/// Someone of the game who is followed.
struct Watched {
    who: Who,
    clips: Id,
    facing: Dir,
    trail: Trail,
}

#[derive(Default)]
pub(super) struct Preview {
    rehearsal: Trail,
    watched: Option<Watched>,
    /// The designer wants the rehearsal though a game runs.
    rehearses: bool,
    /// The clip set that the designer chose, and the one that is shown.
    chosen: Option<Id>,
    clips: Option<Id>,
    /// The revision that the rehearsal's machine was last compared with.
    revision: Option<u64>,
    motion: Motion,
    slowed: u8,
    /// The part of a step that has passed.
    owed: f32,
    /// Quarter turns from facing east.
    turns: usize,
}

impl Preview {
    fn trail(&self) -> &Trail {
        self.watched.as_ref().map_or(&self.rehearsal, |watched| &watched.trail)
    }

    pub fn animator(&self) -> Option<&Animator> {
        self.trail().now().map(|now| &now.animator)
    }

    pub fn clip_set(&self) -> Option<&Id> {
        self.watched.as_ref().map(|watched| &watched.clips).or(self.clips.as_ref())
    }

    fn step(&self) -> u64 {
        self.trail().now().map_or(0, |now| now.step)
    }

    fn is_running(&self) -> bool {
        matches!(self.motion, Motion::Running | Motion::Answering(_))
    }

    /// Keeps the rehearsal on the graph and the clips as they now are.
    fn follow_project(&mut self, cx: &Cx, doc: &DocId) {
        let Some(graph) = cx.project.animations.get(&doc.id).filter(|_| self.revision != Some(cx.revision)) else {
            return;
        };
        self.revision = Some(cx.revision);
        self.chosen.take_if(|chosen| !cx.project.clip_sets.contains_key(chosen));
        self.clips = self.chosen.clone().or_else(|| choosing::usual_clips(cx.project, &doc.id));
        let clips = self.clips.as_ref().and_then(|id| cx.project.clip_sets.get(id)).cloned().unwrap_or_default();
        let machine = || Arc::new(Machine::new(graph.clone(), clips.clone()));
        match self.rehearsal.now().map(|now| now.animator.machine()) {
            None => self.rehearsal = Trail::new(machine(), Clock::DEFAULT_RATE),
            Some(old) if old.graph().is_same(graph) && *old.clips() == clips => {}
            Some(_) => self.rehearsal = self.rehearsal.again(machine()),
        }
    }

    /// Takes the game's last seconds of whoever is followed and plays this graph.
    fn follow_game(&mut self, session: &Session, graph: &Id, followed: Option<&Who>) -> Option<()> {
        let own = || session.performers().filter(|(_, animated)| animated.graph == *graph).map(|(who, _)| who);
        let now = session.performance(&own().find(|who| Some(who) == followed).or_else(|| own().next())?)?;
        let moments = session.lately(&now.who);
        let cues: Vec<_> = session.cues().filter(|cue| cue.who == now.who).collect();
        let events = |step| cues.iter().filter(|cue| cue.step == step).map(|cue| cue.name.clone()).collect();
        let trail = Trail::of(
            moments.into_iter().map(|(step, it)| Moment::new(step, it, events(step))).collect(),
            session.clock().rate(),
        );
        self.watched = Some(Watched { who: now.who, clips: now.animated.clips, facing: now.facing, trail });
        Some(())
    }

    fn take_commands(&mut self, cx: &mut Cx, doc: &DocId) {
        let (step, before) = (self.step(), self.motion);
        self.motion = Motion::Paused;
        if cx.take(doc, &RUN) {
            self.motion =
                if matches!(before, Motion::Running | Motion::Answering(_)) { Motion::Paused } else { Motion::Running };
        } else if cx.take(doc, &STEP_BACK) {
            self.rehearsal.seek(step.saturating_sub(1));
        } else if cx.take(doc, &STEP_ON) {
            self.rehearsal.step();
        } else if cx.take(doc, &NEXT_EVENT) {
            self.step_to_event(cx);
        } else if cx.take(doc, &RESTART) {
            (self.rehearsal, self.revision) = (Trail::default(), None);
            self.motion = if before == Motion::Running { before } else { Motion::Ready };
        } else {
            self.motion = before;
        }
    }

    fn step_to_event(&mut self, cx: &mut Cx) {
        let mut ahead = self.rehearsal.clone();
        let found = (0..FARTHEST_EVENT * u64::from(ahead.steps_per_second)).any(|_| {
            ahead.step();
            ahead.now().is_some_and(|now| !now.events.is_empty())
        });
        // That of a trigger which was fired a moment ago has mostly gone by.
        let mut past = self.rehearsal.moments.iter().rev().filter(|moment| moment.step < self.step());
        match past.find(|moment| !moment.events.is_empty()).map(|moment| moment.step) {
            _ if found => self.rehearsal = ahead,
            Some(step) => self.rehearsal.seek(step),
            None => cx.notify(Err("no event lies ahead: set a parameter that leads to a state with one".to_owned())),
        }
    }

    /// Moves on by one frame of the editor.
    pub fn advance(&mut self, ui: &Ui, cx: &mut Cx, doc: &DocId, followed: Option<&Who>) {
        self.rehearses &= cx.session.is_some();
        let session = cx.session.filter(|_| !self.rehearses);
        if session.and_then(|session| self.follow_game(session, &doc.id, followed)).is_some() {
            let own = [(&RUN, &PAUSE), (&STEP_ON, &STEP), (&STEP_BACK, &debug::STEP_BACK)];
            return own
                .into_iter()
                .filter(|(own, _)| cx.is_asked(doc, own))
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|(_, games)| cx.run(games));
        }
        self.watched = None;
        self.take_commands(cx, doc);
        self.follow_project(cx, doc);
        if !self.is_running() {
            return self.owed = 0.0;
        }
        self.owed += elapsed(ui, self.slowed) * f32::from(self.rehearsal.steps_per_second);
        while self.owed >= 1.0 {
            self.owed -= 1.0;
            self.rehearsal.step();
        }
        if matches!(self.motion, Motion::Answering(until) if self.step() >= until) {
            self.motion = Motion::Ready;
        }
    }

    fn set(&mut self, ui: &Ui, name: &Id, value: f32) {
        self.rehearsal.set(name, value);
        if matches!(self.motion, Motion::Ready | Motion::Answering(_)) {
            self.motion = Motion::Answering(self.step() + ANSWER * u64::from(self.rehearsal.steps_per_second));
        }
        ui.ctx().request_repaint();
    }

    fn figure(&mut self, ui: &mut Ui, cx: &mut Cx, doc: &DocId) {
        let rect = ui.max_rect();
        let Some(animator) = self.animator().filter(|_| self.clip_set().is_some()) else {
            return empty(ui, icons::FILM_STRIP, "Make or import a clip set to see this graph play.");
        };
        let facing = self.watched.as_ref().map_or(Dir::ALL[(1 + self.turns) % 4], |watched| watched.facing);
        let (clips, pose) = (animator.machine().clips().clone(), animator.pose_between(self.owed));
        picture::show(
            ui,
            cx,
            rect.with_max_y(rect.bottom() - 26.0),
            &Figure { clips: &clips, pose: &pose, facing: Some(facing), ghosts: &[] },
        );
        let under = UiBuilder::new().max_rect(rect.with_min_y(rect.bottom() - 22.0));
        let ui = &mut ui.new_child(under.layout(egui::Layout::right_to_left(egui::Align::Center)));
        if self.watched.is_none() && clips.image().is_some() {
            let arrow = [icons::ARROW_UP, icons::ARROW_RIGHT, icons::ARROW_DOWN, icons::ARROW_LEFT][facing as usize];
            self.turns += usize::from(icon_button(ui, arrow, &format!("It faces {facing}: turn it")).clicked());
        }
        self.clips_menu(ui, cx, doc);
    }

    fn transport(&mut self, ui: &mut Ui, cx: &mut Cx) {
        ui.spacing_mut().item_spacing.x = 3.0;
        if self.watched.is_some() {
            debug::STEP_BACK.button(ui, cx, false);
            run_button(ui, cx, &PAUSE, !cx.play.is_paused());
            STEP.button(ui, cx, false);
        } else {
            RESTART.button(ui, cx, false);
            STEP_BACK.button(ui, cx, false);
            run_button(ui, cx, &RUN, self.is_running());
            STEP_ON.button(ui, cx, false);
            NEXT_EVENT.button(ui, cx, false);
            pace(ui, &mut self.slowed);
        }
        let Some(Moment { animator, events, .. }) = self.trail().now() else { return };
        let fade =
            animator.fade().map(|fade| format!(", {:.0}% faded in", fade.progress() * 100.0)).unwrap_or_default();
        let fired = if events.is_empty() { String::new() } else { format!(": {}", events.join(", ")) };
        let said = format!("{} at {:.0}%{fade}{fired}", animator.state(), animator.part() * 100.0);
        ui.add_space(6.0);
        let color = if events.is_empty() { colors(ui).text } else { colors(ui).event };
        ui.add_visible(!animator.state().is_empty(), Label::new(RichText::new(said).color(color)).truncate());
    }

    /// The figure, the parameters, and the weights over time.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, doc: &DocId) {
        let all = ui.available_rect_before_wrap().shrink2(vec2(0.0, 5.0));
        ui.take_available_space();
        let (upper, weights) = match all.width() > 3.0 * all.height() {
            true => all.split_left_right_at_fraction(0.5),
            false => all.split_top_bottom_at_fraction(0.48),
        };
        let (picture, list) =
            upper.split_left_right_at_x(upper.left() + (upper.width() * 0.46).min(upper.height() * 1.4));
        let mut part = |name: &str, rect: Rect| {
            let rect = Rect::from_min_size(rect.min, rect.size().max(vec2(1.0, 1.0)));
            let mut part = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect));
            part.shrink_clip_rect(rect.expand(2.0));
            part
        };
        let gap = if weights.left() > all.left() { vec2(12.0, 0.0) } else { vec2(0.0, 6.0) };
        self.figure(&mut part("figure", picture), cx, doc);
        let ui = &mut part("parameters", list.with_min_x(list.left() + 12.0));
        let told = parameters::show(ui, cx, doc, self.animator(), self.watched.is_none());
        told.into_iter().for_each(|(name, value)| self.set(ui, &name, value));
        let ui = &mut part("weights", Rect::from_min_max(weights.min + gap, weights.max));
        ui.horizontal(|ui| self.transport(ui, cx));
        if let Some(step) = plot::show(ui, self.trail(), self.watched.is_none()) {
            self.rehearsal.seek(step);
            self.motion = Motion::Paused;
            ui.ctx().request_repaint();
        }
    }
}
