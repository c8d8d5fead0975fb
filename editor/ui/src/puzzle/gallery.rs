//! The generator's settings, and a gallery of its puzzles to choose from.

use barrow_engine::jobs::{Job, Progress};
use barrow_engine::limits::PUZZLE_NODES;
use barrow_hexweb::{Difficulty, GenerateError, Problem, Puzzle, Recipe, Shape, View, shapes};
use egui::{DragValue, Grid, Sense, Ui, vec2};

use super::paint;
use crate::theme::{colors, icons};
use crate::widgets::{button, capitalized, combo_box, counted, empty, named, scrolling, section};
use crate::{Cx, Host};

const CARDS: u64 = 12;

#[derive(Clone, Copy, PartialEq)]
enum Board {
    Symmetric,
    Hexagon(u8),
    Current,
}

impl Board {
    fn title(self) -> String {
        match self {
            Self::Symmetric => "Symmetric".to_owned(),
            Self::Hexagon(radius) => format!("Hexagon of {}", shapes::hexagon(radius).len()),
            Self::Current => "This puzzle's board".to_owned(),
        }
    }
}

struct Card {
    seed: u64,
    puzzle: Puzzle,
    difficulty: Difficulty,
}

pub(super) struct Gallery {
    board: Board,
    nodes: usize,
    recipe: Recipe,
    seed: u64,
    job: Job<(Recipe, u64), Result<Vec<Card>, GenerateError>>,
}

/// The puzzles of consecutive seeds, up to the first that fails.
fn deal(recipe: &Recipe, first: u64, progress: &Progress) -> Result<Vec<Card>, GenerateError> {
    let mut cards = Vec::new();
    for seed in (0..CARDS).map(|index| first.wrapping_add(index)) {
        progress.report(cards.len(), CARDS as usize);
        let puzzle = match recipe.generate(seed, progress) {
            Err(_) if !cards.is_empty() => break,
            made => made?,
        };
        let problem = Problem::new(&puzzle).map_err(GenerateError::Board)?;
        let difficulty = problem.reason(&problem.layout(&puzzle, &puzzle.places(View::Solved))).difficulty();
        cards.push(Card { seed, puzzle, difficulty });
    }
    Ok(cards)
}

fn row(ui: &mut Ui, title: &str, tip: &str, add: impl FnOnce(&mut Ui) -> egui::Response) {
    ui.weak(title).on_hover_text(tip);
    named(add(ui), title);
    ui.end_row();
}

impl Gallery {
    pub fn new(host: &Host) -> Self {
        Self {
            board: Board::Symmetric,
            nodes: 12,
            recipe: Recipe::new(12, 9),
            seed: 1,
            job: Job::new(host.waker.clone()),
        }
    }

    pub fn form(&mut self, ui: &mut Ui, cx: &mut Cx) {
        section(ui, "Generate");
        let (recipe, before) = (&mut self.recipe, self.board);
        let number = |ui: &mut Ui, value: &mut usize, range| ui.add(DragValue::new(value).range(range).speed(0.1));
        Grid::new("recipe").num_columns(2).spacing([12.0, 6.0]).show(ui, |ui| {
            row(ui, "Shape", "The board", |ui| {
                let boards = [Board::Symmetric].into_iter().chain((1..=4).map(Board::Hexagon)).chain([Board::Current]);
                let combo = combo_box("shape").width(150.0).selected_text(self.board.title());
                combo
                    .show_ui(ui, |ui| {
                        boards.for_each(|board| _ = ui.selectable_value(&mut self.board, board, board.title()))
                    })
                    .response
            });
            if self.board == Board::Symmetric {
                row(ui, "Nodes", "The size of the board", |ui| number(ui, &mut self.nodes, 4..=PUZZLE_NODES));
            }
            row(ui, "Pieces", "Fewer than nodes", |ui| number(ui, &mut recipe.pieces, 2..=PUZZLE_NODES - 1));
            row(ui, "Fewest arrows", "On one piece", |ui| number(ui, &mut recipe.arrows.0, 1..=3));
            row(ui, "Most arrows", "On one piece, before repair adds any", |ui| {
                number(ui, &mut recipe.arrows.1, recipe.arrows.0..=6)
            });
            row(ui, "Difficulty", "Easy is all forced, medium needs looking ahead, and hard needs a guess", |ui| {
                let title = |difficulty: Option<Difficulty>| capitalized(difficulty.map_or("any", Difficulty::name));
                let all = [None].into_iter().chain(Difficulty::ALL.map(Some));
                let combo = combo_box("difficulty").width(150.0).selected_text(title(recipe.difficulty));
                combo
                    .show_ui(ui, |ui| {
                        all.for_each(|one| _ = ui.selectable_value(&mut recipe.difficulty, one, title(one)))
                    })
                    .response
            });
            row(ui, "Pins", "Sparse and very large boards need them", |ui| ui.checkbox(&mut recipe.pins, ""));
            row(ui, "Seed", "That of the first puzzle; each further one has the next", |ui| {
                ui.add(DragValue::new(&mut self.seed).speed(0.1))
            });
        });
        if let (Board::Hexagon(radius), true) = (self.board, self.board != before) {
            let nodes = shapes::hexagon(radius).len();
            (recipe.pieces, recipe.pins) = (nodes * 4 / 5, recipe.pins || radius == 4);
        }
        ui.add_space(4.0);
        if button(ui, icons::DICE_FIVE, "Other seeds").clicked() {
            self.seed = cx.ids.seed();
        }
        ui.add_space(4.0);
        ui.weak("Each has exactly one solution, and is shown solved. Click one to put it in place of this puzzle.");
    }

    /// Returns the puzzle that was chosen.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, current: &Puzzle) -> Option<Puzzle> {
        self.recipe.shape = match self.board {
            Board::Symmetric => Shape::Symmetric(self.nodes),
            Board::Hexagon(radius) => Shape::Given(shapes::hexagon(radius)),
            Board::Current => Shape::Given(current.nodes.clone()),
        };
        let (question, (recipe, seed)) = ((self.recipe.clone(), self.seed), (self.recipe.clone(), self.seed));
        self.job.ask(question.clone(), move |progress| deal(&recipe, seed, progress));
        self.job.poll();
        let problem = match self.job.answer_to(&question) {
            Some(Ok(Ok(cards))) => return scrolling(ui, |ui| choose(ui, cards)),
            Some(Ok(Err(error))) => error.to_string(),
            Some(Err(why)) => why.clone(),
            None => {
                cx.report_busy();
                empty(ui, icons::HOURGLASS, "Generating…");
                return None;
            }
        };
        empty(ui, icons::WARNING, &capitalized(&format!("{problem}.")));
        None
    }
}

fn choose(ui: &mut Ui, cards: &[Card]) -> Option<Puzzle> {
    let (mut chosen, across) = (None, ((ui.available_width() / 170.0) as usize).clamp(1, 6));
    for row in cards.chunks(across) {
        ui.columns(across, |columns| {
            for (ui, Card { seed, puzzle, difficulty }) in columns.iter_mut().zip(row) {
                let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 150.0), Sense::click());
                paint::card(
                    ui,
                    rect,
                    puzzle,
                    &puzzle.places(View::Solved),
                    &[],
                    response.hovered() || response.has_focus(),
                );
                let pins = puzzle.pieces.iter().filter(|piece| piece.pinned).count();
                let pins = if pins > 0 { format!(", {}", counted(pins, "pin")) } else { String::new() };
                let (rating, seed_text) =
                    (capitalized(&format!("{}{pins}", difficulty.name())), format!("seed {seed}"));
                let caption = crate::widgets::colored(ui, &[(&rating, colors(ui).text), (&seed_text, colors(ui).weak)]);
                ui.add(egui::Label::new(caption).halign(egui::Align::LEFT).truncate());
                if named(response, &format!("Use the puzzle of seed {seed}")).clicked() {
                    chosen = Some(puzzle.clone());
                }
            }
        });
        ui.add_space(6.0);
    }
    chosen
}
