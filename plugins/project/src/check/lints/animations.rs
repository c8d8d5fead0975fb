//! Animation graphs that cannot do what they seem to, and clips that they lack.

use barrow_animation::{Event, Flaw, Graph, Parameter, Plays, Test, Transition, signals};
use barrow_engine::meta::Names;
use barrow_engine::path::Path;
use barrow_engine::text::nearest;
use barrow_engine::{Id, path};

use super::Lint;
use crate::wiring::{Site, Subject};
use crate::{Change, Compiled, DocKind, Document, Use};

struct Linter<'a> {
    compiled: &'a Compiled,
    id: &'a Id,
    graph: &'a Graph,
}

impl Linter<'_> {
    fn site(&self, path: Path, state: Option<&Id>) -> Site {
        let owner = Subject::Animation { graph: self.id.clone(), state: state.cloned() };
        Site { doc: DocKind::Animation.id(self.id.clone()), path, owner }
    }

    fn changed(&self, change: impl FnOnce(&mut Graph)) -> Change {
        let mut graph = self.graph.clone();
        change(&mut graph);
        Change::Document(Document::Animation(graph.into()))
    }

    fn uses(&self, kind: Names) -> impl Iterator<Item = &Use> {
        let is_own = move |used: &&Use| used.doc.kind == DocKind::Animation && used.doc.id == *self.id;
        self.compiled.uses.iter().filter(move |used| used.wants == kind).filter(is_own)
    }

    fn faults(&self) -> impl Iterator<Item = Lint> {
        self.graph.faults().into_iter().map(|fault| {
            let lint = |code, state, help| Lint::new(code, self.site(fault.path.clone(), state), &fault.message, help);
            match &fault.flaw {
                Flaw::Unreachable(state) => lint("unreachable_state", Some(state), "draw a transition to it")
                    .fix(format!("Delete the state {state}"), self.changed(|graph| graph.remove_state(state))),
                Flaw::DeadEnd(state) => {
                    let (from, to) = (Some(state.clone()), self.graph.entry.clone());
                    let back = Transition { from, to, exit_time: Some(1.0), fade_ms: 100, ..Transition::default() };
                    let lint = lint("dead_end", Some(state), "draw a transition out of it");
                    match back.to == *state {
                        true => lint,
                        false => lint.fix(
                            format!("Go back to {} at the clip's end", back.to),
                            self.changed(|graph| graph.transitions.push(back)),
                        ),
                    }
                }
                Flaw::NeverTaken(index) => {
                    let to = self.graph.transitions.get(*index).map(|way| &way.to);
                    lint("never_taken", to, "change its tests, its exit time or its priority")
                        .fix("Delete the transition", Change::Remove(fault.path.clone()))
                }
                Flaw::InstantCycle(state) => lint("instant_cycle", Some(state), "give one a test or an exit time"),
                Flaw::EmptyBlend(state) => lint("empty_blend", Some(state), "add a clip to it"),
            }
        })
    }

    fn missing_clips(&self) -> Vec<Lint> {
        let sets = self.compiled.project.clip_sets_of(self.id);
        let lint = |used: &Use| {
            // A state's one clip is no first of several.
            let place = used.path.strip_suffix(&[0.into()]).unwrap_or(&used.path);
            let (clip, site) = (&used.name.id, self.site(place.to_vec(), None));
            if clip.is_empty() {
                return Some(Lint::new("missing_clip", site, "no clip is chosen", "choose one"));
            }
            let lacking: Vec<_> = sets.iter().filter(|(_, set)| !set.clips.contains_key(clip)).collect();
            let near = nearest(clip, lacking.first()?.1.clips.keys().map(Id::as_str));
            let names: Vec<&str> = lacking.iter().map(|(id, _)| id.as_str()).collect();
            let (noun, verb) = if names.len() == 1 { ("set", "has") } else { ("sets", "have") };
            let message = format!("the clip {noun} {} {verb} no clip named {clip}", names.join(", "));
            let help =
                near.map_or("add the clip there, or choose another".to_owned(), |near| format!("did you mean {near}?"));
            let lint = Lint::new("missing_clip", site, message, help);
            // Where another set has the clip, changing the graph would only move the fault there.
            Some(match near.filter(|_| lacking.len() == sets.len()) {
                Some(near) => {
                    lint.fix(format!("Change {clip} to {near}"), Change::Name(vec![used.clone()], near.into()))
                }
                None => lint,
            })
        };
        self.uses(Names::Clip).filter_map(lint).collect()
    }

    /// The kind that a parameter would have to be, by its name or by how the graph asks about it.
    fn likely_kind(&self, name: &Id) -> Parameter {
        let blends = self.graph.states.values().any(|state| Plays::axes(&state.plays).contains(&Some(name)));
        let compares = |test: &Test| test.parameter() == name && test.threshold().is_some();
        match signals::ALL.iter().find(|signal| signal.name == name) {
            Some(signal) => signal.kind.clone(),
            None if blends || self.graph.transitions.iter().flat_map(|way| &way.when).any(compares) => {
                Parameter::NUMBER
            }
            None => Parameter::BOOL,
        }
    }

    fn missing_parameters(&self) -> impl Iterator<Item = Lint> {
        self.uses(Names::Parameter).filter(|used| !self.graph.parameters.contains_key(&used.name.id)).map(|used| {
            let (name, site) = (&used.name.id, self.site(used.path.clone(), None));
            if name.is_empty() {
                return Lint::new("missing_parameter", site, "no parameter is chosen", "choose one");
            }
            let near = nearest(name, self.graph.parameters.keys().map(Id::as_str));
            let help =
                near.map_or("add it to the graph's parameters".to_owned(), |near| format!("did you mean {near}?"));
            let mut lint = Lint::new("missing_parameter", site, format!("there is no parameter named {name}"), help);
            if let Some(near) = near {
                lint = lint.fix(format!("Change {name} to {near}"), Change::Name(vec![used.clone()], near.into()));
            }
            let kind = self.likely_kind(name);
            lint.fix(
                format!("Add the {} {name}", kind.noun()),
                self.changed(|it| _ = it.parameters.insert(name.clone(), kind)),
            )
        })
    }

    /// What only matters once the game runs the graph.
    fn in_play(&self) -> Vec<Lint> {
        let mut lints = Vec::new();
        for (name, parameter) in self.graph.parameters.iter().filter(|(_, parameter)| parameter.flag().is_none()) {
            let site = self.site(path!["parameters", name], None);
            match signals::ALL.iter().find(|signal| signal.name == name) {
                None => lints.push(Lint::new(
                    "unset_parameter",
                    site,
                    format!("nothing in the game sets the parameter {name}"),
                    "give it a name that the game sets, or a flag to follow",
                )),
                Some(signal) if (signal.kind == Parameter::Trigger) != (*parameter == Parameter::Trigger) => {
                    let (own, wanted) = (parameter.noun(), signal.kind.noun());
                    let message = format!("{name} is a {own} here, but the game sets it as a {wanted}");
                    let change = self.changed(|graph| _ = graph.parameters.insert(name.clone(), signal.kind.clone()));
                    let lint = Lint::new("parameter_kind", site, message, format!("make it a {wanted}"));
                    lints.push(lint.fix(format!("Make {name} a {wanted}"), change));
                }
                Some(_) => {}
            }
        }
        let is_partys = self.compiled.project.manifest.animations.party.as_ref().is_some_and(|it| it.graph == *self.id);
        let has_hit = self.graph.states.values().flat_map(|state| &state.events).any(|event| event.name == Event::HIT);
        let mut blows =
            self.graph.transitions.iter().filter(|way| way.when.contains(&Test::Is(signals::ATTACK.into())));
        if let Some(state) = blows.next().map(|way| &way.to).filter(|_| is_partys && !has_hit) {
            let message = format!("the state {state} has no hit event, so the party's blow lands before it is seen");
            let add = |graph: &mut Graph| {
                graph.states.get_mut(state).into_iter().for_each(|it| it.events.push(Event::default()))
            };
            let lint = Lint::new("no_hit", self.site(path!["states", state], Some(state)), message, "add one");
            lints.push(lint.fix("Add a hit halfway through", self.changed(add)));
        }
        lints
    }
}

pub(super) fn check(compiled: &Compiled) -> Vec<Lint> {
    let (project, mut lints) = (&compiled.project, Vec::new());
    let played = if project.animations.is_empty() { Default::default() } else { project.animated() };
    for (id, graph) in project.animations.iter().filter(|(_, graph)| graph.past_limit().is_none()) {
        let linter = Linter { compiled, id, graph };
        lints.extend(linter.faults().chain(linter.missing_parameters()).chain(linter.missing_clips()));
        if played.iter().any(|pair| pair.graph == *id) {
            lints.extend(linter.in_play());
        }
    }
    lints
}
