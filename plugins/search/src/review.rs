//! What else the search can tell: what can never happen, which gates can be walked around, and the order of things.
//!
//! Each is a question of its own, on a slice of its own. Only what is shown is reported.

use std::collections::BTreeMap;
use std::sync::Arc;

use barrow_crawl::{Content, Door, Entity, EntityKind, Floor, Stairs, State, Status};
use barrow_engine::Id;
use barrow_engine::grid::{Cell, Rect};
use barrow_triggers::{Condition, Ending, Pattern};

use crate::explore::{Extent, Graph};
use crate::model::Model;
use crate::order::{Order, order};
use crate::reach::{Aim, Mark, Question};
use crate::rules::Rules;
use crate::things::Thing;
use crate::{Limits, line};

/// No one question may take more than this share of the budget.
const SHARE: usize = 50;
/// Nor more states than this if it must follow the rounds, which only a small map can finish.
const MOST_TIMED: usize = 1_000;

/// What a finding or a milestone is about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Subject {
    /// A trigger.
    Trigger(Id),
    /// A flag.
    Flag(Id),
    /// A kind of item.
    Item(Id),
    /// An area of a level.
    Area { level: Id, id: Id },
    /// An entity of a level.
    Entity { level: Id, id: Id },
}

/// Something that is true on every way through the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// `never_fires`, `never_reached`, `never_taken`, `never_opened` or `bypassed`.
    pub code: &'static str,
    /// What it is about.
    pub subject: Subject,
    /// The finding as a sentence.
    pub text: String,
}

/// All that is reported beside the verdict.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Review {
    /// The findings.
    pub findings: Vec<Finding>,
    /// What must be done to win. It is empty if no win was found.
    pub order: Order,
    /// How many questions were left open.
    pub undecided: usize,
}

/// Asks questions out of one budget.
pub struct Asker<'a> {
    limits: &'a Limits,
    left: usize,
    undecided: usize,
}

impl Asker<'_> {
    fn share(&self) -> Limits {
        self.limits.at_most(self.left.min(self.limits.budget.0.div_ceil(SHARE)))
    }

    pub fn ask(&mut self, model: &Model, question: &Question) -> Option<bool> {
        let most = if model.is_timed { MOST_TIMED } else { usize::MAX };
        let (answer, states) = model.ask(question, &model.start, &self.share().at_most(most));
        self.left = self.left.saturating_sub(states + 1 + model.moves.len() / 16);
        self.undecided += usize::from(answer.is_none());
        answer
    }
}

struct Reviewer<'a> {
    content: &'a Arc<Content>,
    start: &'a State,
    rules: &'a Rules<'a>,
    asker: Asker<'a>,
    /// What one slice costs, in states.
    price: usize,
    /// The model of the win, and the places of it that are known to be reached.
    main: &'a Model,
    visited: Vec<bool>,
    findings: Vec<Finding>,
}

/// Looks at every trigger, area, item and door on the levels that the party might get to.
pub fn review(content: &Arc<Content>, start: &State, limits: &Limits) -> Review {
    let rules = Rules::of(content, start);
    let Some(main) = Model::of(content, start, &rules, &[]).ok().filter(|_| start.status == Status::Playing) else {
        return Review { undecided: 1, ..Review::default() };
    };
    let asker = Asker { limits, left: limits.budget.0, undecided: 0 };
    let win = Graph::explore(&main, &Question::VICTORY, &main.start, Extent::First, limits).way_to_aim();
    let visited =
        Graph::explore(&main, &Question::VICTORY, &main.start, Extent::All, &asker.share().at_most(2_000)).visited;
    let size = |floor: &Floor| floor.entities().len() + (floor.terrain.rect().w * floor.terrain.rect().h) as usize / 64;
    let price = (content.levels.values().map(size).sum::<usize>() + rules.all.len()) / 2;
    let mut reviewer =
        Reviewer { content, start, rules: &rules, asker, price, main: &main, visited, findings: Vec::new() };
    let order = win.as_ref().map(|win| order(&main, content, win, &mut reviewer.asker)).unwrap_or_default();
    let played = win.and_then(|win| line::play(&main, content, start, &win));
    reviewer.triggers(played.as_ref().map_or(start, |played| played.game.state()));
    for (level, floor) in content.levels.iter().filter(|(level, _)| main.slice.levels.contains(*level)) {
        reviewer.areas(level, floor);
        floor.entities().iter().for_each(|(id, entity)| reviewer.entity(level, floor, id, entity));
    }
    Review { findings: reviewer.findings, order, undecided: reviewer.asker.undecided }
}

impl Reviewer<'_> {
    fn model(&mut self, content: &Content, wanted: &[Thing]) -> Option<Model> {
        let can_pay = self.asker.left > 0 && !self.asker.limits.progress.is_cancelled();
        self.asker.left = self.asker.left.saturating_sub(self.price);
        let model = can_pay.then(|| Model::of(content, self.start, self.rules, wanted).ok()).flatten();
        self.asker.undecided += usize::from(model.is_none());
        model
    }

    /// Whether it is sure that a thing never gets a mark.
    fn never(&mut self, thing: Thing, mark: fn(usize) -> Mark) -> bool {
        let Some(model) = self.model(self.content, std::slice::from_ref(&thing)) else { return false };
        // What has no number is out of play for good.
        let Some(var) = model.vars.of_thing(&thing).first() else { return true };
        self.asker.ask(&model, &Question { aim: Aim::Mark(mark(*var)), ban: None }) == Some(false)
    }

    fn is_known_to_reach(&self, level: &Id, rects: &[Rect]) -> bool {
        let places = &self.main.places;
        places.sheet_of(level).is_some_and(|sheet| {
            let mut runs = rects.iter().flat_map(|rect| places.sheets[sheet].patches.within(*rect));
            runs.any(|(_, run)| places.on(sheet, run.min()).any(|place| self.visited[place]))
        })
    }

    fn report(&mut self, code: &'static str, subject: Subject, text: String) {
        self.findings.push(Finding { code, subject, text });
    }

    fn triggers(&mut self, after_a_win: &State) {
        for rule in self.rules.all.iter().filter(|rule| rule.trigger.is_some() && !after_a_win.fired.contains(rule.id))
        {
            if !self.is_a_prefabs(rule.id) && !self.may_follow_a_loss(rule.id) && self.never(rule.mark(), Mark::Some) {
                let text = format!("The trigger {} can never fire.", rule.id);
                self.report("never_fires", Subject::Trigger(rule.id.clone()), text);
            }
        }
    }

    /// Whether a trigger names a level to which nothing leads. Such a level is a prefab, and only its copies count.
    fn is_a_prefabs(&self, id: &Id) -> bool {
        let rules = self.rules.all.iter().filter(|rule| rule.id == id);
        let mut things =
            rules.flat_map(|rule| rule.listens.iter().chain(rule.deeds.iter().flat_map(|(_, it)| &it.writes)));
        things.any(|thing| thing.level().is_some_and(|level| !self.main.slice.levels.contains(level)))
    }

    /// Whether a trigger might fire because a fight goes badly, which the search takes not to happen.
    fn may_follow_a_loss(&self, id: &Id) -> bool {
        let hears_of_it = |pattern: &&Pattern| {
            matches!(pattern, Pattern::MemberFell | Pattern::EncounterEnded { ending: Some(Ending::Lost), .. })
        };
        let losing = || self.rules.all.iter().filter(|rule| rule.patterns.iter().any(hears_of_it));
        let follows = self.rules.cascade(losing().flat_map(|rule| &rule.deeds).flat_map(|(_, it)| &it.writes), true);
        losing().chain(follows.iter().map(|rule| &self.rules.all[*rule])).any(|rule| rule.id == id)
    }

    fn areas(&mut self, level: &Id, floor: &Floor) {
        let walkable = |cell| self.content.terrain_kinds().walkable(floor.terrain.get(cell));
        // An area of wall or water is there to be changed, or to be seen.
        let has_floor =
            |rects: &[Rect]| rects.iter().any(|it| it.intersection(floor.terrain.rect()).cells().any(walkable));
        let open: Vec<_> = floor.areas.iter().filter(|(_, area)| has_floor(&area.rects)).collect();
        for (id, area) in open {
            if !self.is_known_to_reach(level, &area.rects)
                && let Some(model) = self.model(self.content, &[Thing::Within(level.clone(), id.clone())])
                && self.asker.ask(&model, &stand(&model, level, &area.rects, None)) == Some(false)
            {
                let subject = Subject::Area { level: level.clone(), id: id.clone() };
                self.report("never_reached", subject, format!("The area {id} in {level} can never be reached."));
            }
        }
    }

    fn entity(&mut self, level: &Id, floor: &Floor, id: &Id, entity: &Entity) {
        let subject = Subject::Entity { level: level.clone(), id: id.clone() };
        let named = |of: fn(Id, Id) -> Thing| of(level.clone(), id.clone());
        // What the win does not depend on lies on ordinary floor, so a party that passes by can have it.
        let is_plain_and_near = !entity.hidden
            && !self.main.slice.matters(&named(Thing::Entity))
            && self.is_known_to_reach(level, &[Rect::spanning(entity.at, entity.at)]);
        let is_gone = self.start.levels.get(level).is_some_and(|changed| changed.gone.contains(id));
        match &entity.kind {
            _ if is_plain_and_near && entity.kind.gate().is_none() => {}
            EntityKind::Item { item, .. } if !is_gone && self.never(named(Thing::Entity), Mark::Some) => {
                let text = format!("The {} ({id}) in {level} can never be picked up.", self.content.item_name(item));
                self.report("never_taken", subject, text);
            }
            EntityKind::Door(door) if !self.start.door(level, id, door).open => {
                if self.never(named(Thing::Door), Mark::Open) {
                    self.report(
                        "never_opened",
                        subject.clone(),
                        format!("The door {id} in {level} can never be opened."),
                    );
                }
                if (door.gate.is_some() || door.locked) && self.can_go_around(level, floor, id, entity) {
                    let text = format!(
                        "The door {id} in {level} can be bypassed: both its sides can be reached while it is shut."
                    );
                    self.report("bypassed", subject, text);
                }
            }
            EntityKind::Stairs(stairs) if stairs.gate.is_some() && self.can_skip(level, floor, id, stairs) => {
                let text =
                    format!("The gate of the stairs {id} in {level} can be bypassed: another way leads where they do.");
                self.report("bypassed", subject, text);
            }
            _ => {}
        }
    }

    /// The content in which the gates of some entities of a level never let the party pass.
    fn with_gates_shut(&self, level: &Id, floor: &Floor, is_meant: impl Fn(&Id, &Entity) -> bool) -> Content {
        let (mut content, mut entities) = (Content::clone(self.content), floor.entities().clone());
        for (_, entity) in entities.iter_mut().filter(|(id, entity)| is_meant(id, entity)) {
            if let EntityKind::Door(Door { gate, .. }) | EntityKind::Stairs(Stairs { gate, .. }) = &mut entity.kind {
                *gate = Some(Condition::Any(Vec::new()));
            }
        }
        let (name, dungeon, terrain) = (floor.name.clone(), floor.dungeon.clone(), floor.terrain.clone());
        content.levels.insert(level.clone(), Floor::new(name, dungeon, terrain, floor.areas.clone(), entities));
        content
    }

    /// Another door with the same gate is no way around: a room can have two doors for one key.
    fn can_go_around(&mut self, level: &Id, floor: &Floor, id: &Id, entity: &Entity) -> bool {
        let (door, gate) = (Thing::Door(level.clone(), id.clone()), entity.kind.gate());
        let walkable = |cell: &Cell| self.content.terrain_kinds().walkable(floor.terrain.get(*cell));
        let sides: Vec<Cell> = entity.at.neighbours().into_iter().filter(walkable).collect();
        let shut = self.with_gates_shut(level, floor, |_, other| gate.is_some() && other.kind.gate() == gate);
        let Some(model) = self.model(&shut, std::slice::from_ref(&door)).filter(|_| sides.len() > 1) else {
            return false;
        };
        let ban = model.vars.of_thing(&door).first().map(|var| Mark::Open(*var));
        let question = |side: &Cell| stand(&model, level, &[Rect::spanning(*side, *side)], ban);
        sides.iter().all(|side| self.asker.ask(&model, &question(side)) == Some(true))
    }

    /// Whether the party can get to where some stairs lead, if their gate never lets it pass. Stairs that lead back
    /// the way it came are not meant to keep it from there.
    fn can_skip(&mut self, level: &Id, floor: &Floor, id: &Id, stairs: &Stairs) -> bool {
        let (onto, depths) = (&stairs.level, self.depths());
        let to = self.content.levels.get(onto).and_then(|floor| floor.entities().get(&stairs.to)).map(|to| to.at);
        let Some(to) = to.filter(|_| depths.get(onto) >= depths.get(level)) else { return false };
        let shut = self.with_gates_shut(level, floor, |other, _| other == id);
        let Some(model) = self.model(&shut, &[]) else { return false };
        self.asker.ask(&model, &stand(&model, onto, &[Rect::spanning(to, to)], None)) == Some(true)
    }

    /// How many stairs lie between the start and each level.
    fn depths(&self) -> BTreeMap<Id, usize> {
        let (mut depths, mut waiting) = (BTreeMap::new(), std::collections::VecDeque::from([(&self.start.level, 0)]));
        while let Some((level, depth)) = waiting.pop_front() {
            if !depths.contains_key(level) {
                depths.insert(level.clone(), depth);
                for entity in self.content.levels.get(level).into_iter().flat_map(|floor| floor.entities().values()) {
                    if let EntityKind::Stairs(stairs) = &entity.kind {
                        waiting.push_back((&stairs.level, depth + 1));
                    }
                }
            }
        }
        depths
    }
}

fn stand(model: &Model, level: &Id, rects: &[Rect], ban: Option<Mark>) -> Question {
    Question { aim: Aim::Stand(model.places.over(level, rects)), ban }
}
