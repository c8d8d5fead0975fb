//! Puts a trap into the designer's words: the move after which all is lost, and what then stands in the way.

use std::collections::{BTreeMap, BTreeSet};

use barrow_crawl::{Content, EntityKind, Event, Situation, Source, State};
use barrow_engine::Id;
use barrow_engine::grid::{Cell, Rect};
use barrow_engine::wording;
use barrow_triggers::Happening;

use crate::explore::Graph;
use crate::line::Played;
use crate::model::Model;
use crate::model::moves::{Deed, Move};

/// No sentence lists more things than this.
const MOST_NAMED: usize = 3;

/// A cell of a level, and the entity on it that is meant.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    /// The level.
    pub level: Id,
    /// The cell.
    pub at: Cell,
    /// The entity, if one is meant.
    pub entity: Option<Id>,
}

/// Something on the way to the goal that the party can never get past.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Barrier {
    /// Where it is.
    pub spot: Spot,
    /// What cannot be done, such as "the door vault cannot be opened".
    pub what: String,
    /// Why not, such as "it is locked". It may be empty.
    pub why: String,
}

/// The cells on which the party has stood.
pub fn reached(model: &Model, graph: &Graph) -> BTreeMap<Id, Vec<Rect>> {
    let sheets = model.places.sheets.iter().enumerate().map(|(index, sheet)| {
        let runs = sheet.patches.within(sheet.rect).map(|(_, run)| run);
        let is_visited = |run: &Rect| model.places.on(index, run.min()).any(|place| graph.visited[place]);
        (sheet.level.clone(), runs.filter(is_visited).collect::<Vec<_>>())
    });
    sheets.filter(|(_, runs)| !runs.is_empty()).collect()
}

/// What lies at the edge of all that a search without a win has visited, on a way to the goal.
pub fn barriers(model: &Model, graph: &Graph, content: &Content, state: &State) -> Vec<Barrier> {
    let moves = &model.moves[..model.engaged_moves().start];
    let mut into = vec![Vec::new(); model.places.all.len()];
    moves.iter().filter_map(|one| Some((one, one.to?))).for_each(|(one, to)| into[to].push(one));
    let mut waiting: Vec<&Move> = moves.iter().filter(|one| one.may_win).collect();
    let (mut is_traced, mut barriers) = (vec![false; into.len()], BTreeMap::new());
    while let Some(one) = waiting.pop() {
        if !graph.visited[one.from] {
            if !std::mem::replace(&mut is_traced[one.from], true) {
                waiting.extend(&into[one.from]);
            }
        } else if one.to.is_some_and(|to| !graph.visited[to])
            && let Some(barrier) = barrier(model, one, Situation { content, state })
        {
            barriers.entry(barrier.what.clone()).or_insert(barrier);
        }
    }
    barriers.into_values().collect()
}

fn barrier(model: &Model, one: &Move, now: Situation) -> Option<Barrier> {
    let level = &model.places.sheets[model.places.all[one.from].sheet].level;
    let floor = model.slice.content.levels.get(level)?;
    let at = if let Deed::Step(dir) = one.deed { one.cell.step(dir) } else { one.cell };
    let spot = |entity: Option<&Id>| Spot { level: level.clone(), at, entity: entity.cloned() };
    let stops = |kind: &EntityKind| match one.deed {
        Deed::Step(_) => matches!(kind, EntityKind::Door(_) | EntityKind::Goal | EntityKind::Monsters { .. }),
        _ => matches!(kind, EntityKind::Stairs(_)),
    };
    let Some((id, entity)) = floor.on(at).find(|(_, entity)| stops(&entity.kind)) else {
        let area = floor.areas_with(at, Some(one.cell)).chain(floor.areas_with(at, None)).next()?;
        return Some(Barrier {
            spot: spot(None),
            what: format!("the area {area} cannot be crossed"),
            why: String::new(),
        });
    };
    let why = match (&entity.kind, entity.kind.gate()) {
        (EntityKind::Door(door), _) if now.state.door(level, id, door).locked => "it is locked".to_owned(),
        _ if now.state.is_hidden(level, id, entity) => "it is hidden".to_owned(),
        (_, Some(gate)) if !gate.holds(&now) => gate.read(&now).found,
        (_, Some(gate)) => format!("its gate asks that {gate}"),
        _ => String::new(),
    };
    let what = match entity.kind {
        EntityKind::Door(_) => format!("the door {id} cannot be opened"),
        EntityKind::Stairs(_) => format!("the stairs {id} cannot be taken"),
        EntityKind::Goal => format!("the goal {id} cannot be reached"),
        _ => format!("the monsters {id} cannot be passed"),
    };
    Some(Barrier { spot: spot(Some(id)), what, why })
}

fn listed(parts: impl IntoIterator<Item = String>) -> String {
    let mut seen = BTreeSet::new();
    let parts: Vec<_> = parts.into_iter().filter(|part| seen.insert(part.clone())).collect();
    if parts.len() > MOST_NAMED { wording::first_of(&parts, MOST_NAMED) } else { wording::listed(&parts) }
}

/// What a stuck party cannot do, as a clause.
pub fn outlook(barriers: &[Barrier], model: &Model) -> String {
    match barriers {
        [Barrier { what, why, .. }] if !why.is_empty() => format!("{what}: {why}"),
        [] if model.moves.iter().any(|one| one.may_win) => "no way leads to the goal".to_owned(),
        [] => "no goal can be reached, and nothing else wins the game".to_owned(),
        barriers => listed(barriers.iter().map(|barrier| barrier.what.clone())),
    }
}

/// The last move of a line as a clause, with what it set off, and where it was made.
pub fn fatal_move(Played { game, last: (chain, before), .. }: &Played, deed: Deed, model: &Model) -> (String, Spot) {
    let (content, level) = (game.content(), &before.level);
    let entries = || game.log().since(chain.start).take(chain.len());
    let own = || entries().filter(|entry| entry.depth == 0).flat_map(|entry| &entry.events);
    let happenings = || own().filter_map(|event| if let Event::Happened(it) = event { Some(it) } else { None });
    let at =
        if let Deed::Step(dir) | Deed::Open(dir) | Deed::Find(dir) = deed { before.at.step(dir) } else { before.at };
    let floor = content.levels.get(level);
    let entity = match deed {
        Deed::Open(_) | Deed::Find(_) => floor.and_then(|floor| floor.door_on(at)).map(|(id, _)| id),
        Deed::Use | Deed::Solve | Deed::FinishPuzzle => Situation { content, state: before }.usable().map(|(id, _)| id),
        _ => None,
    };
    let named = match entity.and_then(|id| Some((id, &floor?.entities().get(id)?.kind))) {
        Some((id, EntityKind::Door(_))) => format!("the door {id}"),
        Some((id, EntityKind::Stairs(_))) => format!("the stairs {id}"),
        Some((id, EntityKind::Lever { .. })) => format!("the lever {id}"),
        Some((id, _)) => id.to_string(),
        None => "the cell".to_owned(),
    };
    let spent = own().find_map(|event| if let Event::ItemSpent { item, .. } = event { Some(item) } else { None });
    let foe = before.encounter.as_ref().map_or("", |fight| &fight.name);
    let step = || {
        let told = happenings().filter_map(|happening| match happening {
            Happening::ItemAcquired { item, .. } => Some(format!("picks up the {}", content.item_name(item))),
            Happening::AreaEntered { level, area } if model.slice.has_area(level, area) => {
                Some(format!("enters {area}"))
            }
            Happening::AreaLeft { level, area } if model.slice.has_area(level, area) => Some(format!("leaves {area}")),
            Happening::EncounterBegan { foe, .. } => Some(format!("meets {foe}")),
            _ => None,
        });
        Some(listed(told)).filter(|told| !told.is_empty()).unwrap_or_else(|| format!("steps to {at} in {level}"))
    };
    let clause = match (deed, spent) {
        (_, Some(item)) => format!("the {} is spent on {named}", content.item_name(item)),
        (Deed::Step(_), _) => format!("the party {}", step()),
        (Deed::Open(_), _) => format!("the party opens {named}"),
        (Deed::Find(_), _) => format!("the party finds {named}"),
        (Deed::Use, _) if named.starts_with("the stairs") => format!("the party takes {named}"),
        (Deed::Use, _) => format!("the party uses {named}"),
        (Deed::Solve | Deed::FinishPuzzle, _) => format!("the party solves {named}"),
        (Deed::WinFight, _) => format!("the party beats {foe}"),
        (Deed::Flee, _) => format!("the party flees from {foe}"),
        (Deed::Wait | Deed::Linger | Deed::LeavePuzzle, _) => format!("round {} passes", game.state().round),
    };
    let set_off = entries().filter_map(|entry| match (&entry.source, &entry.command) {
        (Source::Trigger(id), barrow_crawl::Command::Mark { .. }) => {
            model.slice.has_trigger(id).then(|| id.to_string())
        }
        _ => None,
    });
    let set_off = Some(listed(set_off)).filter(|ids| !ids.is_empty());
    let ran_out = own().filter_map(|event| match event {
        Event::EffectEnded { kind, .. } => Some(format!(" and {kind} runs out")),
        _ => None,
    });
    let more = ran_out.take(1).chain(set_off.map(|ids| format!(", which sets off {ids}")));
    (clause + &more.collect::<String>(), Spot { level: level.clone(), at, entity: entity.cloned() })
}
