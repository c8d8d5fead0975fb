//! What pops up over the canvas: the search for a new state, for a transition's end or its condition, and the menu.

use barrow_animation::{BlendPoint, Graph, Parameter, Plays, Repeat, State, Stop, Test, Transition, signals};
use barrow_engine::{Id, path};
use egui::{Pos2, Ui, vec2};

use super::Panel;
use super::nodes::on_grid;
use crate::actions::global::{COPY, CUT, DELETE, DUPLICATE, RENAME};
use crate::animation::{ADD_CONDITION, ADD_TRANSITION, MAKE_ENTRY, free_name};
use crate::nodes::actions::{ADD_COMMENT, EDIT_NODE};
use crate::nodes::arranging::comment_form;
use crate::nodes::{HEADER, Pin, popup};
use crate::theme::{colors, icons};
use crate::widgets::{fuzzy, list_row, search_list};

/// The crossfade of a new transition, in milliseconds.
const USUAL_FADE: u32 = 120;

/// What a popup is for.
pub(super) enum Wanted {
    /// A new state, on the end of the wire from a pin if there is one, and where the popup is or else in free room.
    State { pin: Option<Pin>, is_placed: bool },
    /// A state for this node to lead to.
    Target(usize),
    /// The first condition of a new transition, from a state or from any, to another.
    Transition(Option<Id>, Id),
    /// One more for the transition with this index.
    Condition(usize),
    /// Something to do with the selection.
    Menu,
    /// A comment's title and colour, and whether the title is yet to get the keyboard.
    Comment(usize, bool),
}

pub(super) type Offer = popup::Offer<Wanted>;

impl Offer {
    pub(super) fn outlives_edits(&self) -> bool {
        matches!(self.wanted, Wanted::Comment(..) | Wanted::Transition(..))
    }

    pub(super) fn waiting_wire(&self) -> Option<(Pin, Pos2)> {
        if let Wanted::State { pin, .. } = self.wanted { pin.zip(Some(self.at)) } else { None }
    }
}

/// A row of the list of conditions. With no test, it is the clip's end.
struct Condition {
    test: Option<Test>,
    /// The parameter that it would declare.
    declares: Option<Parameter>,
    aside: &'static str,
}

fn tests_of(name: &Id, kind: &Parameter) -> Vec<Test> {
    let (parameter, value) = (name.clone(), 0.5);
    match kind {
        Parameter::Trigger => vec![Test::Is(parameter)],
        Parameter::Bool { .. } => vec![Test::Is(name.clone()), Test::Not(parameter)],
        Parameter::Number { .. } => {
            vec![Test::Above { parameter: name.clone(), value }, Test::Below { parameter, value }]
        }
    }
}

/// The clip's end, tests of the graph's parameters and of those that the game sets, and of a new one as it is typed.
fn conditions(graph: &Graph, query: &str) -> Vec<Condition> {
    let rows = |name: &Id, kind: &Parameter, aside: &'static str| {
        let declares = (!graph.parameters.contains_key(name)).then(|| kind.clone());
        tests_of(name, kind).into_iter().map(move |test| Condition {
            test: Some(test),
            declares: declares.clone(),
            aside,
        })
    };
    let own = graph.parameters.iter().flat_map(|(name, kind)| rows(name, kind, kind.noun()));
    let unused = signals::ALL.iter().filter(|signal| !graph.parameters.contains_key(signal.name));
    let games = unused.flat_map(|signal| rows(&signal.name.into(), &signal.kind, "set by the game"));
    let end = Condition { test: None, declares: None, aside: "exit time" };
    let mut found = fuzzy(query, std::iter::once(end).chain(own).chain(games), Condition::title);
    let typed = Id::from(query.trim());
    let is_known =
        |row: &Condition| row.title() == typed || row.test.as_ref().is_some_and(|test| *test.parameter() == typed);
    if !typed.is_empty() && !found.iter().any(is_known) {
        let kinds =
            [(Parameter::BOOL, "new switch"), (Parameter::Trigger, "new trigger"), (Parameter::NUMBER, "new number")];
        found.extend(kinds.iter().filter_map(|(kind, aside)| rows(&typed, kind, aside).next()));
    }
    found
}

impl Condition {
    fn add_to(self, graph: &mut Graph, way: usize) {
        let Some(transition) = graph.transitions.get_mut(way) else { return };
        let Some(test) = self.test else { return transition.exit_time = Some(1.0) };
        graph.parameters.extend(self.declares.map(|kind| (test.parameter().clone(), kind)));
        transition.when.push(test);
    }

    fn title(&self) -> String {
        self.test.as_ref().map_or("at the end".to_owned(), Test::to_string)
    }
}

/// The first numbers of a graph for a blend to go by, which are declared if it has too few.
fn axes(graph: &mut Graph, usual: &[&str]) -> Vec<Id> {
    let numbers = graph.parameters.iter().filter(|(_, kind)| matches!(kind, Parameter::Number { .. }));
    let own: Vec<Id> = numbers.map(|(name, _)| name.clone()).take(usual.len()).collect();
    let axes = if own.len() == usual.len() { own } else { usual.iter().copied().map(Id::from).collect() };
    axes.iter().for_each(|axis| _ = graph.parameters.entry(axis.clone()).or_insert(Parameter::NUMBER));
    axes
}

/// What a new state plays.
enum New {
    Clip(Id),
    Line,
    Plane,
}

impl New {
    fn title(&self) -> &str {
        match self {
            Self::Clip(clip) => clip,
            Self::Line => "Blend along a number",
            Self::Plane => "Blend over two numbers",
        }
    }

    /// A blend starts with some of `clips`.
    fn state(self, graph: &mut Graph, clips: &[Id]) -> State {
        let clips = clips.iter().cloned().cycle();
        let plays = match self {
            Self::Clip(clip) => Plays::Clip(clip),
            Self::Line => {
                let stops = clips.zip([0.0, 1.0]).map(|(clip, at)| Stop { clip, at });
                Plays::blend(axes(graph, &[signals::SPEED]).remove(0), stops.collect())
            }
            Self::Plane => {
                let points = clips.zip([(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)]);
                let axes = axes(graph, &[signals::FACING_X, signals::FACING_Y]);
                Plays::blend_2d(
                    axes[0].clone(),
                    axes[1].clone(),
                    points.map(|(clip, at)| BlendPoint { clip, at }).collect(),
                )
            }
        };
        State { plays, ..State::playing("", Repeat::Loop) }
    }
}

impl Panel<'_, '_> {
    /// Opens a popup at a point of the canvas.
    pub(super) fn offer(&mut self, ui: &Ui, at: Pos2, wanted: Wanted) {
        self.editor.offer = Some(Offer::open(ui, at, wanted));
    }

    fn add_state(&mut self, ui: &mut Ui, at: Option<Pos2>, pin: Option<Pin>) -> Option<(Id, Pos2)> {
        let (graph, colors) = (self.editor.graph.clone(), colors(ui));
        let set = self.editor.preview.clip_set().and_then(|set| self.cx.project.clip_sets.get(set));
        let (played, mut clips) =
            (graph.clips(), set.iter().flat_map(|set| set.plain_clips()).cloned().collect::<Vec<_>>());
        clips.sort_by_key(|clip| played.contains(clip));
        let rows = |query: &str| {
            let all = clips.iter().cloned().map(New::Clip).chain([New::Line, New::Plane]);
            let (mut found, typed) = (fuzzy(query, all, |new| new.title().to_owned()), Id::from(query.trim()));
            found.extend((!typed.is_empty() && !clips.contains(&typed)).then_some(New::Clip(typed)));
            found
        };
        let new = search_list(ui, "Find or name a clip", rows, |ui, new, lit| {
            let (icon, aside) = match new {
                New::Clip(clip) if !clips.contains(clip) => (icons::FILM_STRIP, "a clip yet to be made"),
                New::Clip(clip) => (icons::FILM_STRIP, if played.contains(clip) { "in use" } else { "" }),
                New::Line | New::Plane => (icons::INTERSECT, ""),
            };
            list_row(ui, lit, new.title(), &[(icon, colors.area), (new.title(), colors.text), (aside, colors.weak)])
        })?;
        let stem = if let New::Clip(clip) = &new { clip.as_str() } else { "blend" };
        let name = free_name(stem, |name| graph.states.contains_key(name));
        let left = if matches!(pin, Some(Pin::In(_))) { 168.0 } else { 0.0 };
        let (key, corner) = (name.clone(), at.map_or(self.free_place(), |at| at - vec2(left, HEADER / 2.0)));
        let leads_to =
            pin.filter(|pin| matches!(pin, Pin::In(_))).and_then(|pin| self.editor.nodes.state(pin.node())).cloned();
        let preview = self.editor.preview.clip_set().cloned();
        self.edit("Add a state", move |graph| {
            let state = new.state(graph, &clips);
            if graph.states.is_empty() {
                (graph.entry, graph.preview) = (key.clone(), graph.preview.take().or(preview));
            }
            let way = |to| Transition {
                from: Some(key.clone()),
                to,
                exit_time: Some(1.0),
                fade_ms: USUAL_FADE,
                ..Transition::default()
            };
            graph.transitions.extend(leads_to.map(way));
            graph.canvas.insert(key.clone(), on_grid(corner));
            graph.states.insert(key, state);
        });
        self.select_paths(vec![path!["states", &name]]);
        Some((name, corner))
    }

    fn target(&self, ui: &mut Ui) -> Option<Id> {
        let (rows, colors) =
            (|query: &str| fuzzy(query, self.editor.graph.states.keys(), ToString::to_string), colors(ui));
        let row = |ui: &mut Ui, name: &&Id, lit| {
            list_row(ui, lit, name, &[(icons::ARROW_RIGHT, colors.area), (name, colors.text)])
        };
        search_list(ui, "Find the state that it leads to", rows, row).cloned()
    }

    fn condition(&self, ui: &mut Ui) -> Option<Condition> {
        let (graph, colors) = (&self.editor.graph, colors(ui));
        search_list(
            ui,
            "When is it taken?",
            |query| conditions(graph, query),
            |ui, row, lit| {
                let name =
                    if row.aside.starts_with("new") { format!("{}: {}", row.aside, row.title()) } else { row.title() };
                list_row(ui, lit, &name, &[(&row.title(), colors.condition), (row.aside, colors.weak)])
            },
        )
    }

    fn add_transition(&mut self, from: Option<Id>, to: Id, first: Condition) {
        let way = self.editor.graph.transitions.len();
        self.edit("Add a transition", move |graph| {
            graph.transitions.push(Transition { from, to, fade_ms: USUAL_FADE, ..Transition::default() });
            first.add_to(graph, way);
        });
        self.select_paths(vec![super::way_path(way)]);
    }

    fn menu(&mut self, ui: &mut Ui) -> Option<()> {
        let groups = [
            &[&ADD_TRANSITION, &ADD_CONDITION, &MAKE_ENTRY][..],
            &[&EDIT_NODE, &ADD_COMMENT, &RENAME],
            &[&CUT, &COPY, &DUPLICATE, &DELETE],
        ];
        let groups = groups.map(|group| group.iter().map(|action| (*action, self.can(action))).collect());
        let fixes = self.fixes();
        popup::menu(ui, self.cx, &fixes, &groups)
    }

    /// Draws the popup that is open, if any, and carries out what is chosen in it.
    pub(super) fn show_offer(&mut self, ui: &Ui) {
        let offer = self.editor.offer.take().zip(self.editor.canvas.view());
        // A new transition opens a popup of its own, so it is made once this one has closed.
        let mut wire = None;
        self.editor.offer = Offer::show(offer, ui, 280.0, |ui, at, wanted| match wanted {
            Wanted::State { pin, is_placed } => {
                self.add_state(ui, is_placed.then_some(at), *pin).map(|(name, corner)| {
                    self.editor.canvas.bring_into_view(egui::Rect::from_min_size(corner, vec2(168.0, 60.0)));
                    wire = if let Some(Pin::Out(port)) = pin { Some((*port, name)) } else { None };
                })
            }
            Wanted::Target(node) => self.target(ui).map(|to| wire = Some(((*node, 0), to))),
            Wanted::Transition(from, to) => {
                self.condition(ui).map(|first| self.add_transition(from.clone(), to.clone(), first))
            }
            &mut Wanted::Condition(way) => {
                self.condition(ui).map(|it| self.edit("Add a condition", move |graph| it.add_to(graph, way)))
            }
            Wanted::Menu => self.menu(ui),
            Wanted::Comment(frame, prompts) => comment_form(ui, self.cx, self.doc, *frame, prompts),
        });

        wire.into_iter().for_each(|(from, to)| self.connect(ui, from, to));
    }
}
