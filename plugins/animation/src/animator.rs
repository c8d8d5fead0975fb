//! One figure's way through a graph, in fixed steps.

use std::sync::Arc;

use barrow_engine::Id;
use serde::Serialize;
use smallvec::SmallVec;

use crate::blend::{self, Point};
use crate::machine::{Node, Way, tame};
use crate::playhead::PASS;
use crate::{Machine, Pose, Repeat, Sample};

/// A state that has faded to less than this is let go.
const FAINTEST: f32 = 1e-5;

/// A state as it plays.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Playing {
    pub state: u32,
    /// Units since it began.
    pub time: u64,
    /// Units that it goes in a step.
    pub pace: u64,
    /// Where it stands in its blend.
    point: Point,
    /// Its part of all that is fading out.
    share: f32,
}

/// A crossfade under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Fade {
    /// The index of the transition that began it.
    pub transition: usize,
    /// The steps that have passed.
    pub done: u32,
    /// The steps that it takes.
    pub steps: u32,
}

impl Fade {
    /// How far it has come, from 0 to 1, which is the weight of the new state.
    pub fn progress(self) -> f32 {
        self.done as f32 / self.steps.max(1) as f32
    }
}

/// A graph as it runs for one figure. A clone is a snapshot, and serde gives all that later steps depend on.
#[derive(Clone, Debug, Serialize)]
pub struct Animator {
    #[serde(skip)]
    machine: Arc<Machine>,
    pub(crate) now: Playing,
    fade: Option<Fade>,
    /// The last transition that was taken.
    taken: Option<u32>,
    steps_per_second: u16,
    /// Whether the events at the very start of the entry state are still to fire.
    is_new: bool,
    pub(crate) values: SmallVec<[f32; 12]>,
    fading: SmallVec<[Playing; 8]>,
}

impl Node {
    fn point_for(&self, values: &[f32]) -> Point {
        [0, 1].map(|axis| {
            let [least, most] = self.reach[axis];
            self.axes[axis].and_then(|parameter| values.get(parameter)).unwrap_or(&0.0).clamp(least, most)
        })
    }

    /// A pass takes the mean of the clips' lengths, or one step if that is nothing.
    fn pace_at(&self, point: Point, steps_per_second: u16) -> u64 {
        let seconds = match self.lengths[..] {
            [only] => only,
            _ => blend::mean(&self.points, &self.lengths, point),
        };
        // An f32 may put 0.3 s a hair over 18 steps, and the clip would then end a step late.
        let steps = if seconds > 0.0 { f64::from(seconds.max(1e-3)) * f64::from(steps_per_second) } else { 1.0 };
        (PASS as f64 * f64::from(self.speed) / steps * (1.0 + 2e-7)).ceil() as u64
    }

    fn start(&self, state: usize, values: &[f32], steps_per_second: u16) -> Playing {
        let point = self.point_for(values);
        Playing { state: state as u32, time: 0, pace: self.pace_at(point, steps_per_second), point, share: 0.0 }
    }

    /// Fires the events after one time, or from the very start, up to another.
    fn fire(&self, after: Option<u64>, until: u64, hear: &mut impl FnMut(&Id)) {
        for pass in self.course.pass_at(after.unwrap_or(0))..=self.course.pass_at(until) {
            let times = self.course.times(pass, &self.events);
            times.filter(|(at, _)| Some(*at) > after && *at <= until).for_each(|(_, name)| hear(name));
        }
    }
}

impl Animator {
    /// Starts in the entry state, for a game of this many steps a second.
    pub fn new(machine: Arc<Machine>, steps_per_second: u16) -> Self {
        let values: SmallVec<_> = machine.graph().parameters.values().map(|it| tame(it.start())).collect();
        let steps_per_second = steps_per_second.max(1);
        let now = machine.nodes[machine.entry].start(machine.entry, &values, steps_per_second);
        Self { machine, now, fade: None, taken: None, steps_per_second, is_new: true, values, fading: SmallVec::new() }
    }

    /// What it runs.
    pub fn machine(&self) -> &Arc<Machine> {
        &self.machine
    }

    pub(crate) fn node(&self) -> &Node {
        &self.machine.nodes[self.now.state as usize]
    }

    /// Gives a parameter a value, if the graph has it: on is 1 and off is 0. Returns whether that changed it.
    pub fn set(&mut self, parameter: &str, value: impl Into<f32>) -> bool {
        self.machine.parameter(parameter).is_some_and(|number| self.set_numbered(number, value.into()))
    }

    /// [`Self::set`], by a number from [`Machine::parameter`].
    pub fn set_numbered(&mut self, parameter: usize, value: f32) -> bool {
        let value = tame(value);
        self.values.get_mut(parameter).is_some_and(|old| std::mem::replace(old, value) != value)
    }

    /// A parameter's value. A trigger's is 1 from its firing until it is used up.
    pub fn value(&self, parameter: &str) -> Option<f32> {
        self.values.get(self.machine.parameter(parameter)?).copied()
    }

    /// Runs one step: the playheads and the crossfade move on, `hear` gets each event that the current
    /// state comes to, and then at most one transition is taken. So no graph can make a step go round for ever.
    pub fn step(&mut self, mut hear: impl FnMut(&Id)) {
        self.advance(&mut hear);
        if let Some(way) = self.chosen() {
            self.take(way, true);
            self.node().fire(None, 0, &mut hear);
        }
    }

    #[inline]
    pub(crate) fn advance(&mut self, hear: &mut impl FnMut(&Id)) {
        let (node, now) = (&self.machine.nodes[self.now.state as usize], &mut self.now);
        if node.axes != [None; 2] {
            let (wanted, before) = (node.point_for(&self.values), now.point);
            let steps = (node.ease_ms as f32 * f32::from(self.steps_per_second) / 1_000.0).max(1.0);
            for ((at, wanted), [least, most]) in now.point.iter_mut().zip(wanted).zip(node.reach) {
                let stride = (most - least) / steps;
                *at = wanted.clamp(*at - stride, *at + stride);
            }
            if now.point != before {
                now.pace = node.pace_at(now.point, self.steps_per_second);
            }
        }
        let before = Some(now.time).filter(|_| !std::mem::take(&mut self.is_new));
        if !node.events.is_empty() {
            node.fire(before, now.time.saturating_add(now.pace), hear);
        }
        self.skip(1);
    }

    /// The place among the current state's ways of the first that nothing holds back.
    #[inline]
    pub(crate) fn chosen(&self) -> Option<usize> {
        self.node().ways.iter().position(|way| self.failing(way).next().is_none() && self.is_due(way))
    }

    /// The places of a way's tests that do not hold.
    #[inline]
    pub(crate) fn failing<'a>(&'a self, way: &'a Way) -> impl Iterator<Item = usize> + 'a {
        let values = self.values.as_slice();
        let fails = move |(parameter, test, _): &(usize, crate::Test, bool)| !test.holds(values[*parameter]);
        way.tests.iter().enumerate().filter(move |(_, test)| fails(test)).map(|(place, _)| place)
    }

    /// Whether a way's exit time lets it be taken at the end of the step that has just moved the playhead.
    #[inline]
    pub(crate) fn is_due(&self, way: &Way) -> bool {
        let Playing { time, pace, .. } = self.now;
        let before = time.saturating_sub(pace);
        way.exit.is_none_or(|exit| (exit == 0 && before == 0) || self.node().course.next_exit(exit, before) <= time)
    }

    fn take(&mut self, place: usize, fades: bool) {
        let way = &self.machine.nodes[self.now.state as usize].ways[place];
        way.tests.iter().filter(|(.., uses_up)| *uses_up).for_each(|(trigger, ..)| self.values[*trigger] = 0.0);
        let next = self.machine.nodes[way.to].start(way.to, &self.values, self.steps_per_second);
        let steps = (u64::from(way.fade_ms) * u64::from(self.steps_per_second) + 500) / 1_000;
        let (left, weight) = (std::mem::replace(&mut self.now, next), self.fade.map_or(1.0, Fade::progress));
        self.taken = Some(way.index as u32);
        self.fade = (fades && steps > 0).then(|| Fade {
            transition: way.index,
            done: 0,
            steps: u32::try_from(steps).unwrap_or(u32::MAX),
        });
        if self.fade.is_none() {
            return self.fading.clear();
        }
        // All that showed fades out together from the weights that it had, so nothing jumps.
        self.fading.retain(|old| {
            old.share *= 1.0 - weight;
            old.share >= FAINTEST
        });
        if weight > 0.0 {
            self.fading.push(Playing { share: weight, ..left });
        }
        let sum: f32 = self.fading.iter().map(|old| old.share).sum();
        self.fading.iter_mut().for_each(|old| old.share /= sum);
    }

    /// How many of the coming steps would do nothing but pass time, unless a parameter is set.
    pub fn rest(&self) -> u64 {
        let (node, Playing { time, pace, point, .. }) = (self.node(), self.now);
        if self.is_new || node.point_for(&self.values) != point {
            return 0;
        }
        let open = node.ways.iter().filter(|way| self.failing(way).next().is_none());
        let exits =
            open.map(|way| way.exit.filter(|exit| *exit > 0).map_or(time, |it| node.course.next_exit(it, time)));
        match exits.chain(node.course.next(time, &node.events)).min() {
            Some(next) if next <= time => 0,
            Some(next) if pace > 0 => (next - time - 1) / pace,
            _ => u64::MAX,
        }
    }

    /// Passes some steps at once. For no more than [`Self::rest`], that is just what stepping does.
    #[inline]
    pub fn skip(&mut self, steps: u64) {
        let pass =
            |playing: &mut Playing| playing.time = playing.time.saturating_add(playing.pace.saturating_mul(steps));
        pass(&mut self.now);
        let Some(fade) = &mut self.fade else { return };
        fade.done = fade.done.saturating_add(u32::try_from(steps).unwrap_or(u32::MAX));
        if fade.done < fade.steps {
            self.fading.iter_mut().for_each(pass);
        } else {
            self.fade = None;
            self.fading.clear();
        }
    }

    /// Goes at once to where its parameters would bring it to rest, with no event and no fade: a door
    /// that is found open does not swing. A state that repeats then stands at `part` of its clip.
    pub fn settle(&mut self, part: f32) {
        for _ in 0..self.machine.nodes.len() {
            let node = self.node();
            let is_passing = node.course.repeat == Repeat::Once;
            let is_open = |way: &Way| self.failing(way).next().is_none() && (is_passing || way.exit.is_none());
            let Some(way) = node.ways.iter().position(is_open) else { break };
            self.take(way, false);
        }
        let (state, part) =
            (self.now.state as usize, if self.node().course.repeat == Repeat::Once { 1.0 } else { part });
        let time = if self.now.pace > 0 { crate::playhead::units(tame(part)) } else { 0 };
        self.now = Playing { time, ..self.node().start(state, &self.values, self.steps_per_second) };
        (self.is_new, self.taken) = (false, None);
    }

    /// The name of the current state.
    pub fn state(&self) -> &Id {
        &self.node().name
    }

    /// The part of its clip that the current state shows, from 0 to 1.
    pub fn part(&self) -> f32 {
        self.node().course.part(self.now.time)
    }

    /// How many passes the current state has played. It goes on counting while a last frame is held.
    pub fn passes(&self) -> f32 {
        (self.now.time as f64 / PASS as f64) as f32
    }

    /// The crossfade under way.
    pub fn fade(&self) -> Option<Fade> {
        self.fade
    }

    /// The index of the transition that led to the current state.
    pub fn taken(&self) -> Option<usize> {
        self.taken.map(|index| index as usize)
    }

    /// Whether the pose stays as it is for good, unless a parameter is set.
    pub fn is_still(&self) -> bool {
        let is_held = self.now.pace == 0 || (self.node().course.repeat == Repeat::Once && self.now.time >= PASS);
        is_held && self.fade.is_none() && self.rest() == u64::MAX
    }

    /// Where the current state stands in its blend.
    pub fn blend_point(&self) -> [f32; 2] {
        self.now.point
    }

    fn layers(&self, between: f32) -> impl Iterator<Item = (&Playing, f32)> {
        let weight = self.fade.map_or(1.0, |fade| ((fade.done as f32 + between) / fade.steps as f32).min(1.0));
        std::iter::once((&self.now, weight)).chain(self.fading.iter().map(move |old| (old, old.share * (1.0 - weight))))
    }

    /// The weight of a state: that of the current one grows during a crossfade, and those before it shrink.
    pub fn weight_of(&self, state: &str) -> f32 {
        let own = self.layers(0.0).filter(|(playing, _)| self.machine.nodes[playing.state as usize].name == state);
        own.fold(0.0, |sum, (_, weight)| sum + weight)
    }

    /// Each clip's playhead and weight.
    pub fn pose(&self) -> Pose {
        self.pose_between(0.0)
    }

    /// The pose a part of the way to the next step, from 0 to 1, for drawing between steps.
    pub fn pose_between(&self, between: f32) -> Pose {
        let (mut pose, between) = (Pose::default(), tame(between).clamp(0.0, 1.0));
        for (playing, share) in self.layers(between) {
            let node = &self.machine.nodes[playing.state as usize];
            let ahead = (playing.pace as f64 * f64::from(between)) as u64;
            let part = node.course.part(playing.time.saturating_add(ahead));
            let clips = node.clips.iter().zip(&node.lengths).zip(blend::weights(&node.points, playing.point));
            let samples = clips.map(|((clip, length), weight)| Sample {
                clip: clip.clone(),
                playhead: part * length,
                part,
                weight: weight * share,
            });
            pose.samples.extend(samples.filter(|sample| sample.weight > 0.0));
        }
        pose
    }
}
