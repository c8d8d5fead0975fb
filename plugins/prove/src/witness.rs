//! Witnesses as scenarios.

use barrow_project::{Expectation, Scenario, ScenarioStep};
use barrow_search::{Line, Step};

/// What a witness shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// That the game can be won.
    Win,
    /// That a player can get stuck.
    Stuck,
}

/// A witness as the steps of a scenario.
pub fn steps_of(line: &Line) -> Vec<ScenarioStep> {
    let step = |step: &Step| match step {
        Step::Act(action) => ScenarioStep::of(*action),
        Step::Referee(consequence) => ScenarioStep::Referee(consequence.clone()),
        Step::SolvePuzzle => ScenarioStep::SolvePuzzle,
    };
    line.steps.iter().map(step).collect()
}

/// A witness as a test. One that wins expects the victory. One that gets stuck expects that the game can still be won,
/// so it fails until the trap is mended.
pub fn scenario_of(line: &Line, ending: Ending, seed: u64) -> Scenario {
    let expected = if ending == Ending::Win { Expectation::Victory } else { Expectation::Winnable };
    Scenario { seed, steps: steps_of(line).into_iter().chain([ScenarioStep::Expect(expected)]).collect() }
}
