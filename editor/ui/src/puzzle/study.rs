//! All that is known about one version of a puzzle. An edit makes a new study and drops the old one with its jobs, so
//! no answer can outlive its question.

use barrow_engine::jobs::Job;
use barrow_engine::shared::Shared;
use barrow_hexweb::{Budget, Fault, Layout, Means, Nearness, Problem, Proposal, Puzzle, Reasoning, Verdict, View};

use super::trial::Trial;
use crate::Host;

/// How long the editor searches before it says that it cannot tell.
const PATIENCE: Budget = Budget::of(3_000_000_000);

/// The repairs that were found, by each means.
pub(super) type Proposals = Vec<(Means, Proposal)>;

pub(super) struct Study {
    pub puzzle: Shared<Puzzle>,
    /// The same with a solved layout, where the document has none.
    laid_out: Puzzle,
    /// The verdict, or why the document is not a puzzle.
    pub verdict: Result<Verdict, Fault>,
    pub problem: Option<Problem>,
    /// A solution, with its problem.
    pub solved: Option<(Problem, Layout)>,
    pub count: Option<u128>,
    pub reasoning: Option<Reasoning>,
    pub start: Nearness,
    pub trial: Trial,
    /// Which of the proposals the board shows.
    pub previewed: usize,
    searching: Job<(), Verdict>,
    counting: Job<(), Option<u128>>,
    repairing: Job<(), Proposals>,
}

impl Study {
    pub fn new(puzzle: &Shared<Puzzle>, host: &Host) -> Self {
        let problem = Problem::new(puzzle);
        let start = |problem: &Problem| problem.nearness(&problem.layout(puzzle, &puzzle.starts()));
        let mut study = Self {
            puzzle: puzzle.clone(),
            laid_out: Puzzle::default(),
            verdict: problem.as_ref().map(|problem| problem.verdict(Budget::FRAME)).map_err(Fault::clone),
            start: problem.as_ref().map_or(Nearness::Far, start),
            problem: problem.ok(),
            solved: None,
            count: None,
            reasoning: None,
            trial: Trial::new(puzzle),
            previewed: 0,
            searching: Job::new(host.waker.clone()),
            counting: Job::new(host.waker.clone()),
            repairing: Job::new(host.waker.clone()),
        };
        study.follow_verdict();
        if let (Ok(Verdict::Unknown(_)), Some(problem)) = (&study.verdict, study.problem.clone()) {
            study.searching.ask((), move |progress| problem.verdict(PATIENCE.until(progress)));
        }
        study
    }

    fn follow_verdict(&mut self) {
        let solution = self.verdict.as_ref().ok().and_then(Verdict::solution);
        self.solved = self.problem.clone().zip(solution.copied());
        self.laid_out = Puzzle::clone(&self.puzzle);
        if self.puzzle.homes().is_none() {
            let found = self.solved.as_ref().map(|(problem, solution)| problem.places(&self.puzzle, solution));
            self.laid_out.set_homes(&found.unwrap_or_else(|| self.puzzle.starts()));
        }
        match (&self.verdict, self.problem.clone()) {
            (Ok(Verdict::Unique(solution)), Some(problem)) => self.reasoning = Some(problem.reason(solution)),
            (Ok(Verdict::Ambiguous(..)), Some(problem)) => {
                self.count = problem.count(Budget::FRAME);
                if self.count.is_none() {
                    self.counting.ask((), move |progress| problem.count(Budget::of(400_000_000).until(progress)));
                }
            }
            _ => {}
        }
    }

    /// Collects what the jobs have found. Returns whether any is still at work.
    pub fn poll(&mut self) -> bool {
        let _ = (self.searching.poll(), self.counting.poll(), self.repairing.poll());
        if let Some(((), Ok(verdict))) = self.searching.take() {
            self.verdict = Ok(verdict);
            self.follow_verdict();
        }
        if let Some(((), Ok(count))) = self.counting.take() {
            self.count = count;
        }
        self.is_searching() || self.is_repairing()
    }

    pub fn is_searching(&self) -> bool {
        self.searching.progress().or(self.counting.progress()).is_some()
    }

    pub fn is_repairing(&self) -> bool {
        self.repairing.progress().is_some()
    }

    /// The puzzle to show and to edit in a view.
    pub fn shown(&self, view: View) -> &Puzzle {
        if view == View::Solved { &self.laid_out } else { &self.puzzle }
    }

    /// Starts the search for repairs.
    pub fn propose(&mut self) -> Result<(), &'static str> {
        let (problem, solution) =
            self.solved.clone().ok_or("the puzzle needs a solution before it can have only one")?;
        if matches!(self.verdict, Ok(Verdict::Unique(_))) {
            return Err("the puzzle has only one solution already");
        }
        let puzzle = self.puzzle.clone();
        self.repairing.ask((), move |progress| {
            let budget = Budget::of(200_000_000).until(progress);
            let propose = |means| Some((means, problem.make_unique(&puzzle, &solution, means, budget)?));
            [Means::Arrows, Means::Pins].into_iter().filter_map(propose).collect()
        });
        Ok(())
    }

    /// The repairs, once they have been asked for and the search has ended.
    pub fn proposals(&self) -> Option<&Proposals> {
        self.repairing.answer_to(&())?.as_ref().ok()
    }
}
