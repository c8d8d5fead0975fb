//! Whether the state of a save can be played on some content.

use crate::{Content, State};

impl State {
    /// Whether its party, its place and its puzzles are those of this content. Whatever else it names and the
    /// content lacks, the rules pass over.
    pub fn fits(&self, content: &Content) -> bool {
        let on_map = |cell| content.levels.get(&self.level).is_some_and(|floor| floor.terrain.rect().contains(cell));
        let puzzles_fit = self.levels.iter().all(|(level, changed)| {
            changed.puzzles.iter().all(|(id, play)| {
                let entity = content.levels.get(level).and_then(|floor| floor.entities().get(id));
                entity.and_then(|entity| content.puzzle_of(&entity.kind)).is_none_or(|puzzle| {
                    play.places().len() == puzzle.pieces.len()
                        && play.places().iter().all(|place| puzzle.nodes.contains(place))
                })
            })
        });
        self.begun && on_map(self.at) && self.party.len() == content.party.len() && puzzles_fit
    }
}
