//! A simple player that knows the map and acts only through the rules.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use barrow_crawl::{Action, Content, Entity, EntityKind, Game, Situation, Status};
use barrow_engine::Id;
use barrow_engine::grid::{Cell, Dir};
use barrow_engine::rng::Rng;
use barrow_hexweb::{Budget, Problem};

pub struct Bot {
    pub game: Game,
    pub actions: Vec<Action>,
    /// Whether it wants every item, or only keys.
    pub greedy: bool,
    /// Makes it take its errands in a random order, and not the nearest first.
    pub whim: Option<Rng>,
    pulled: BTreeSet<(Id, Id)>,
}

impl Bot {
    pub fn new(content: &Arc<Content>, seed: u64, greedy: bool) -> Self {
        let game = Game::new(content.clone(), seed);
        Self { game, actions: Vec::new(), greedy, whim: None, pulled: BTreeSet::new() }
    }

    /// Plays until the game is over or nothing is left to do.
    pub fn play(&mut self) -> Status {
        while self.game.state().status == Status::Playing && self.run_errand().is_some() {}
        self.game.state().status
    }

    fn act(&mut self, action: Action) {
        if self.game.state().status == Status::Playing {
            self.game.act(action).unwrap();
            self.actions.push(action);
        }
        if self.game.state().encounter.is_some() && self.game.state().status == Status::Playing {
            self.act(Action::Attack);
        }
    }

    /// The cells that can be reached, nearest first, and the step into each.
    fn explore(&self) -> (Vec<Cell>, BTreeMap<Cell, Dir>) {
        let (floor, state) = (self.game.floor().unwrap(), self.game.state());
        let (mut order, mut came, mut waiting) = (Vec::new(), BTreeMap::new(), VecDeque::from([state.at]));
        let opens = |cell| {
            let (id, door) = floor.door_on(cell).unwrap();
            !state.door(&state.level, id, door).locked
                && door.gate.as_ref().is_none_or(|gate| gate.holds(&Situation { content: self.game.content(), state }))
        };
        while let Some(here) = waiting.pop_front() {
            order.push(here);
            // Stepping on a goal ends the game, so no way leads through one.
            for dir in Dir::ALL.into_iter().filter(|_| floor.on(here).all(|(_, it)| it.kind != EntityKind::Goal)) {
                let next = here.step(dir);
                let is_new = next != state.at && !came.contains_key(&next);
                let walkable = self.game.content().terrain_kinds().walkable(floor.terrain.get(next));
                if is_new && walkable && (!state.is_shut(floor, next) || opens(next)) {
                    came.insert(next, dir);
                    waiting.push_back(next);
                }
            }
        }
        (order, came)
    }

    fn run_errand(&mut self) -> Option<()> {
        let ((order, came), floor, state) = (self.explore(), self.game.floor()?, self.game.state());
        let things: Vec<_> = order.iter().flat_map(|cell| floor.on(*cell)).collect();
        let is_chore = |(id, entity): &&(&Id, &Entity)| match &entity.kind {
            EntityKind::Item { item, .. } => state.is_in_play(id, entity) && (self.greedy || item.ends_with("key")),
            EntityKind::Lever { .. } => self.greedy && !self.pulled.contains(&(state.level.clone(), (*id).clone())),
            EntityKind::Puzzle { .. } => !self.pulled.contains(&(state.level.clone(), (*id).clone())),
            _ => false,
        };
        let chores: Vec<_> = things.iter().filter(is_chore).collect();
        let chore = chores.get(self.whim.as_mut().map_or(0, |rng| rng.below(chores.len()))).copied();
        let exit = things.iter().find(|(id, entity)| *id == "stairs_down" || entity.kind == EntityKind::Goal);
        let (id, entity) = chore.or(exit).map(|(id, entity)| ((*id).clone(), (*entity).clone()))?;
        let back = |cell: &Cell| Some(*cell - came.get(cell)?.offset());
        let way: Vec<_> = std::iter::successors(Some(entity.at), back).filter_map(|cell| came.get(&cell)).collect();
        if matches!(entity.kind, EntityKind::Lever { .. } | EntityKind::Puzzle { .. }) {
            self.pulled.insert((state.level.clone(), id));
        }
        for dir in way.into_iter().rev() {
            if self.game.state().is_shut(self.game.floor()?, self.game.state().at.step(*dir)) {
                self.act(Action::Open(*dir));
            }
            self.act(Action::Move(*dir));
        }
        if entity.kind.is_usable() {
            self.act(Action::Use);
            self.solve_puzzle();
        }
        Some(())
    }

    fn next_move(&self) -> Option<Action> {
        let (_, puzzle, play) = self.game.facts().open_puzzle()?;
        let problem = Problem::new(puzzle).unwrap();
        let solution = *problem.verdict(Budget::CHECK).solution().unwrap();
        let hint = problem.hint(&solution, &problem.layout(puzzle, play.places()))?;
        Some(Action::MovePiece(hint.from, hint.to))
    }

    fn solve_puzzle(&mut self) {
        while let Some(action) = self.next_move() {
            self.act(action);
        }
    }
}
