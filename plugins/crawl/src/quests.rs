//! Quests in play: how events advance them, and what the player sees of them.

use std::collections::BTreeSet;

use barrow_engine::Id;
use barrow_triggers::{FlagValue, Happening, Quest};
use serde::Serialize;

use crate::{Command, Consequence, Game, Source, State, Table};

/// A quest as the player sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct QuestView {
    /// Its name.
    pub name: Id,
    /// The text of each objective that the player knows of, and whether it is done.
    pub objectives: Vec<(Id, bool)>,
    /// Whether all are done.
    pub is_done: bool,
}

impl State {
    /// The objectives of a quest that are done, if it has begun.
    fn progress(&self, id: &Id, quest: &Quest) -> Option<&BTreeSet<usize>> {
        static NONE: BTreeSet<usize> = BTreeSet::new();
        self.quests.get(id).or(quest.begins.is_none().then_some(&NONE))
    }
}

impl Table<'_> {
    /// Lets every quest answer one event.
    pub(crate) fn advance_quests(&mut self, happening: &Happening) {
        for (id, quest) in &self.content().quests {
            let steps: Vec<Option<usize>> = match self.state().progress(id, quest) {
                None => quest.begins.iter().filter(|begins| begins.matches(happening)).map(|_| None).collect(),
                Some(done) => (quest.open(done))
                    .filter(|(_, objective)| objective.when.matches(happening))
                    .filter(|(_, objective)| objective.conditions.iter().all(|asked| asked.holds(&self.game().facts())))
                    .map(|(index, _)| Some(index))
                    .collect(),
            };
            // These are refused only where listeners have answered each other too often to go on.
            for objective in &steps {
                let _ = self
                    .issue(Source::Quest(id.clone()), Command::Advance { quest: id.clone(), objective: *objective });
            }
            if let Some(key) = quest.flag.as_ref().filter(|_| !steps.is_empty())
                && self.state().quests.get(id).is_some_and(|done| quest.open(done).next().is_none())
            {
                let done = Consequence::SetFlag { key: key.clone(), value: FlagValue::Bool(true) };
                let _ = self.apply(Source::Quest(id.clone()), &done);
            }
        }
    }
}

impl Game {
    pub(crate) fn quests(&self) -> Vec<QuestView> {
        let view = |(id, quest): (&Id, &Quest)| {
            let done = self.state.progress(id, quest)?;
            let open: BTreeSet<usize> = quest.open(done).map(|(index, _)| index).collect();
            let known = done
                .union(&open)
                .filter_map(|index| Some((quest.objectives.get(*index)?.text.clone(), done.contains(index))));
            let is_done = open.is_empty() && !done.is_empty();
            Some(QuestView { name: self.content.quest_name(id).clone(), objectives: known.collect(), is_done })
        };
        let mut quests: Vec<_> = self.content.quests.iter().filter_map(view).collect();
        quests.sort_by_key(|quest| quest.is_done);
        quests
    }
}
