//! Puzzles with exactly one solution: lay out a solved figure, repair it until it has no rival, and scramble it.

use barrow_engine::jobs::Progress;
use barrow_engine::limits::PUZZLE_NODES;
use barrow_engine::rng::Rng;

use crate::board::{MOST, bits, pick};
use crate::solve::SCANNED;
use crate::{Board, Budget, Difficulty, Dir, Fault, Layout, Means, Node, Piece, Problem, Puzzle, shapes};

/// The board to generate on.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A new symmetric board of this many nodes.
    Symmetric(usize),
    /// Just these nodes.
    Given(Vec<Node>),
}

/// What to generate.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    /// The board.
    pub shape: Shape,
    /// How many pieces.
    pub pieces: usize,
    /// The fewest and the most arrows of a piece. Repair may add more.
    pub arrows: (usize, usize),
    /// What it must take to solve, if that matters.
    pub difficulty: Option<Difficulty>,
    /// Whether repair pins pieces, in place of adding arrows.
    pub pins: bool,
}

/// Why there is no puzzle.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum GenerateError {
    /// The board or the number of pieces is not that of a puzzle.
    #[error("{0}: {help}", help = .0.help())]
    Board(Fault),
    /// The range of arrows is not one.
    #[error("a piece has 1 to 6 arrows, the fewest first, so {0} to {1} cannot be")]
    Arrows(usize, usize),
    /// No figure was found in which each piece has enough neighbours.
    #[error("found no way for {0} pieces to have {1} arrows each on this board: use more pieces or fewer arrows")]
    NoFigure(usize, usize),
    /// Every attempt stayed ambiguous.
    #[error("found no puzzle with exactly one solution: allow pins, or use more pieces")]
    Ambiguous,
    /// Every unique puzzle was too small to scramble.
    #[error("found no puzzle that starts more than one move from solved: use more pieces")]
    Trivial,
    /// Every unique puzzle had another difficulty.
    #[error("found no {} puzzle of this size: larger boards are harder, and pins make them easier", .0.name())]
    Difficulty(Difficulty),
    /// The job was cancelled.
    #[error("it was cancelled")]
    Cancelled,
}

/// The most steps for a whole puzzle, and for one of its searches.
const STEPS: u64 = 300_000_000;
const TRIAL: u64 = 100_000;
const ATTEMPTS: usize = 20_000;
/// Attempts on one symmetric board before another is drawn.
const PER_BOARD: usize = 6;

impl Recipe {
    /// The usual fewest and most arrows of a piece.
    pub const ARROWS: (usize, usize) = (2, 4);

    /// Pieces with 2 to 4 arrows on a symmetric board, with no pins and of any difficulty.
    pub fn new(nodes: usize, pieces: usize) -> Self {
        Self { shape: Shape::Symmetric(nodes), pieces, arrows: Self::ARROWS, difficulty: None, pins: false }
    }

    /// Why it can never make a puzzle, if that is plain.
    pub fn check(&self) -> Result<(), GenerateError> {
        let (nodes, repeated) = match &self.shape {
            Shape::Symmetric(nodes) => (*nodes, None),
            Shape::Given(nodes) => {
                let faults = Puzzle { nodes: nodes.clone(), pieces: Vec::new() }.faults();
                (nodes.len(), faults.into_iter().find(|fault| *fault != Fault::NoPieces))
            }
        };
        let (fewest, most) = self.arrows;
        Err(match repeated {
            Some(fault) => GenerateError::Board(fault),
            _ if nodes > PUZZLE_NODES => GenerateError::Board(Fault::TooManyNodes(nodes)),
            _ if self.pieces == 0 => GenerateError::Board(Fault::NoPieces),
            _ if self.pieces >= nodes => GenerateError::Board(Fault::NoFreeNode),
            _ if fewest == 0 || fewest > most || most > 6 => GenerateError::Arrows(fewest, most),
            // Some piece of a figure is at a corner, where it has at most three neighbours.
            _ if self.pieces <= fewest || fewest > 3 => GenerateError::NoFigure(self.pieces, fewest),
            _ => return Ok(()),
        })
    }

    /// The puzzle of a seed. It has exactly one solution, and starts more than one move from it.
    pub fn generate(&self, seed: u64, progress: &Progress) -> Result<Puzzle, GenerateError> {
        self.check()?;
        let (mut rng, mut budget) = (Rng::fork(seed, "puzzle"), Budget::of(STEPS).until(progress));
        // The error to give is that of the attempt which came furthest.
        let mut furthest = Stage::Figure;
        for _ in 0..ATTEMPTS / PER_BOARD {
            let blank = Problem::on(Board::new(match &self.shape {
                Shape::Symmetric(nodes) => shapes::symmetric(*nodes, &mut rng),
                Shape::Given(nodes) => nodes.clone(),
            }));
            for _ in 0..PER_BOARD {
                match self.attempt(&blank, &mut rng, &mut budget) {
                    Ok(puzzle) => return Ok(puzzle),
                    Err(stage) => furthest = furthest.max(stage),
                }
            }
            if !budget.spend(0) {
                break;
            }
        }
        Err(match furthest {
            _ if progress.is_cancelled() => GenerateError::Cancelled,
            Stage::Figure => GenerateError::NoFigure(self.pieces, self.arrows.0),
            Stage::Repair => GenerateError::Ambiguous,
            Stage::Scramble => GenerateError::Trivial,
            Stage::Rate(wanted) => GenerateError::Difficulty(wanted),
        })
    }

    fn attempt(&self, blank: &Problem, rng: &mut Rng, budget: &mut Budget) -> Result<Puzzle, Stage> {
        let figure = self.figure(&blank.board, rng).ok_or(Stage::Figure)?;
        let mut problem = blank.clone();
        problem.restock(figure);
        let means = if self.pins { Means::Pins } else { Means::Arrows };
        // On a large board, a repair that fails has cost dozens of long searches.
        let is_hopeless = !self.pins && problem.board.len() > SCANNED && !problem.has_hope(budget);
        if is_hopeless || !problem.tighten(means, TRIAL, rng, budget, |_| ()) {
            return Err(Stage::Repair);
        }
        let (board, solution) = (&problem.board, &problem.guess);
        // There is one solution, and a move changes two nodes.
        let is_far = |start: &Layout| board.differing(start, solution).count_ones() > 2;
        let goes = problem.shuffle(solution, rng, is_far).ok_or(Stage::Scramble)?;
        if let Some(wanted) = self.difficulty.filter(|wanted| problem.reason(solution).difficulty() != *wanted) {
            return Err(Stage::Rate(wanted));
        }
        let mut pieces = Vec::with_capacity(self.pieces);
        pieces.extend((0..board.len()).filter(|node| !solution[*node].is_empty()).map(|node| Piece {
            at: board.nodes()[usize::from(goes[node])],
            arrows: solution[node],
            pinned: problem.pinned >> node & 1 == 1,
            home: Some(board.nodes()[node]),
        }));
        // In the order of the solution, the list would give it away.
        pieces.sort_unstable_by_key(|piece| piece.at);
        Ok(Puzzle { nodes: board.nodes().to_vec(), pieces })
    }

    /// A solved layout.
    fn figure(&self, board: &Board, rng: &mut Rng) -> Option<Layout> {
        let (fewest, most) = self.arrows;
        let taken = self.seats(board, rng)?;
        let mut layout = Layout::FREE;
        // Everyone gets the fewest before anyone gets more, so that nobody's neighbours are full too soon.
        for round in 0..2 {
            for node in bits(taken) {
                let wanted = if round == 0 { fewest } else { fewest + rng.below(most - fewest + 1) };
                while layout[node].len() < wanted {
                    let open = board.neighbours(node).filter(|(dir, other)| {
                        taken >> other & 1 == 1 && !layout[node].has(*dir) && layout[*other].len() < most
                    });
                    match pick(open.fold(0, |dirs, (dir, _)| dirs | 1 << dir as u8), rng) {
                        Some(dir) => board.join(&mut layout, node, Dir::ALL[dir]),
                        None if round == 0 => return None,
                        None => break,
                    }
                }
            }
        }
        Some(layout)
    }

    /// The nodes that hold pieces: free ones are taken away for as long as each piece keeps enough neighbours.
    fn seats(&self, board: &Board, rng: &mut Rng) -> Option<u64> {
        let mut around = [0_u64; MOST];
        for (node, around) in around.iter_mut().enumerate().take(board.len()) {
            *around = board.neighbours(node).fold(0, |mask, (_, other)| mask | 1 << other);
        }
        let without_lonely = |mut taken: u64, mut suspects: u64| {
            while let Some(node) = bits(suspects & taken).next() {
                suspects &= !(1 << node);
                if ((around[node] & taken).count_ones() as usize) < self.arrows.0 {
                    (taken, suspects) = (taken & !(1 << node), suspects | around[node]);
                }
            }
            taken
        };
        let mut taken = without_lonely(board.all(), board.all());
        let mut untried = taken;
        while taken.count_ones() as usize != self.pieces {
            let node = pick(untried & taken, rng)?;
            untried &= !(1 << node);
            let fewer = without_lonely(taken & !(1 << node), around[node]);
            if fewer.count_ones() as usize >= self.pieces {
                taken = fewer;
            }
        }
        Some(taken)
    }
}

/// Where an attempt failed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Figure,
    Repair,
    Scramble,
    Rate(Difficulty),
}
