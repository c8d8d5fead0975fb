//! Searching the timeline. While a game goes on, only what is new is looked through.

use std::collections::{BTreeMap, BTreeSet};

use barrow_engine::Id;
use barrow_session::{Mark, Track};

use super::rows::Lane;
use crate::play::Take;

#[derive(Default)]
pub(super) struct Found {
    /// In the order of their frames.
    pub marks: Vec<Mark>,
    /// The words and the hidden tracks that it is for.
    asked: (String, BTreeSet<Lane>),
    /// For each label, whether it has all the words.
    matches: Vec<bool>,
    /// How many marks of each track have been looked through.
    read: [usize; Track::ALL.len()],
    /// The same for each lane, and whether any matched.
    lanes: BTreeMap<Track, BTreeMap<Id, (usize, bool)>>,
}

impl Found {
    pub fn follow(&mut self, take: &Take, query: &str, hidden: &BTreeSet<Lane>) {
        let query = query.trim().to_lowercase();
        if self.asked.0 != query || self.asked.1 != *hidden {
            *self = Self { asked: (query.clone(), hidden.clone()), ..Self::default() };
        }
        if query.is_empty() {
            return;
        }
        let (tracks, known) = (take.timeline.tracks(), self.marks.len());
        let has_words = |text: String| query.split_whitespace().all(|word| text.contains(word));
        let new = tracks.labels().iter().skip(self.matches.len());
        self.matches.extend(new.map(|label| has_words(label.text.to_lowercase())));
        let is_match = |mark: &&Mark| self.matches.get(mark.label as usize) == Some(&true);
        for (track, read) in Track::ALL.into_iter().zip(&mut self.read) {
            let lanes = tracks.of(track);
            if hidden.contains(&Lane::Track(track)) || *read == lanes.all.len() {
                continue;
            }
            self.marks.extend(lanes.all.iter().skip(std::mem::replace(read, lanes.all.len())).filter(is_match));
            for (name, marks) in &lanes.each {
                let (read, has_any) = self.lanes.entry(track).or_default().entry(name.clone()).or_default();
                *has_any =
                    *has_any || marks.iter().skip(std::mem::replace(read, marks.len())).any(|mark| is_match(&mark));
            }
        }
        self.marks[known..].sort_by_key(|mark| mark.frame);
    }

    /// Whether a lane has a match.
    pub fn has(&self, track: Track, name: &Id) -> bool {
        self.lanes.get(&track).and_then(|lanes| lanes.get(name)).is_some_and(|(_, has_any)| *has_any)
    }
}
