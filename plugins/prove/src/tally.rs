//! What a sweep comes to: its failures by cause, and what has changed since an earlier one.

use std::collections::BTreeMap;
use std::fmt;

use barrow_engine::wording::counted;
use barrow_search::Verdict;
use serde::{Deserialize, Serialize};

use crate::Row;

/// The seeds that fail in one way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    /// Their verdict.
    pub verdict: Verdict,
    /// The explanation of the example.
    pub explanation: String,
    /// The seeds, in order.
    pub seeds: Vec<u64>,
    /// The seed with the shortest line to a stuck state, or else the first.
    pub example: u64,
    /// The steps of that line.
    pub steps: usize,
}

/// The verdicts of a sweep so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    counts: BTreeMap<Verdict, usize>,
    causes: BTreeMap<(Verdict, String), Cause>,
}

impl Tally {
    /// Counts one more seed.
    pub fn add(&mut self, row: &Row) {
        *self.counts.entry(row.verdict).or_default() += 1;
        if row.verdict == Verdict::Sound {
            return;
        }
        // Passes number what they place, and `door_3` of one seed is `door_7` of the next.
        let kind = row.explanation.chars().filter(|letter| !letter.is_ascii_digit()).collect();
        let (verdict, example, steps) = (row.verdict, row.seed, row.stuck.as_ref().map_or(0, Vec::len));
        let new = || Cause { verdict, explanation: row.explanation.clone(), seeds: Vec::new(), example, steps };
        let cause = self.causes.entry((verdict, kind)).or_insert_with(new);
        if steps < cause.steps {
            *cause = Cause { seeds: std::mem::take(&mut cause.seeds), ..new() };
        }
        cause.seeds.push(row.seed);
    }

    /// How many seeds have a verdict.
    pub fn count(&self, verdict: Verdict) -> usize {
        self.counts.get(&verdict).copied().unwrap_or(0)
    }

    /// How many seeds there are.
    pub fn total(&self) -> usize {
        self.counts.values().sum()
    }

    /// The causes, the commonest first.
    pub fn causes(&self) -> Vec<&Cause> {
        let mut causes: Vec<_> = self.causes.values().collect();
        causes.sort_by_key(|cause| std::cmp::Reverse(cause.seeds.len()));
        causes
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "A sample of {}", counted(self.total(), "seed"))?;
        for (index, (verdict, count)) in self.counts.iter().enumerate() {
            let word = if *verdict == Verdict::SoftLock { "with a soft-lock".into() } else { verdict.to_string() };
            write!(f, "{} {count} {}", if index == 0 { ":" } else { "," }, word.to_lowercase())?;
        }
        f.write_str(".")
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Kept {
    seed: u64,
    verdict: Verdict,
    maps: String,
}

/// A sweep to compare a later one with: each seed's verdict, and the hash of its maps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stored(BTreeMap<u64, Kept>);

impl Stored {
    /// Reads lines of JSON, as `barrow prove --json` prints them. An error names the line.
    pub fn read(text: &str) -> Result<Self, String> {
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines()).filter(|(_, line)| !line.trim().is_empty());
        let read = |(number, line): (usize, &str)| {
            let kept: Kept = serde_json::from_str(line)
                .map_err(|error| format!("line {number} is not a seed's verdict, from column {}", error.column()))?;
            Ok((kept.seed, kept))
        };
        lines.map(read).collect::<Result<_, _>>().map(Self)
    }

    /// Lines that [`Self::read`] reads.
    pub fn write(&self) -> String {
        self.0.values().filter_map(|kept| serde_json::to_string(kept).ok()).map(|line| line + "\n").collect()
    }

    /// Keeps one more seed.
    pub fn add(&mut self, row: &Row) {
        self.0.insert(row.seed, Kept { seed: row.seed, verdict: row.verdict, maps: row.maps.clone() });
    }

    /// Its seeds, in order.
    pub fn seeds(&self) -> impl ExactSizeIterator<Item = u64> + '_ {
        self.0.keys().copied()
    }

    /// A seed's verdict.
    pub fn verdict(&self, seed: u64) -> Option<Verdict> {
        self.0.get(&seed).map(|kept| kept.verdict)
    }

    /// What has changed from an earlier sweep to this one.
    pub fn since(&self, earlier: &Self) -> Change {
        let mut change = Change::default();
        for (now, then) in self.0.values().filter_map(|now| Some((now, earlier.0.get(&now.seed)?))) {
            change.compared += 1;
            change.maps += usize::from(now.maps != then.maps);
            match [then, now].map(|kept| kept.verdict == Verdict::Sound) {
                [true, false] => change.broke.push(now.seed),
                [false, true] => change.mended.push(now.seed),
                _ => {}
            }
        }
        change
    }
}

/// What an edit did to the seeds that two sweeps share.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Change {
    /// How many they share.
    pub compared: usize,
    /// How many of those have other maps.
    pub maps: usize,
    /// The seeds that were sound, and are not.
    pub broke: Vec<u64>,
    /// The seeds that were not sound, and are.
    pub mended: Vec<u64>,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.compared == 0 {
            return f.write_str("The two sweeps have no seed in common.");
        }
        let (maps, broke, mended) = (counted(self.maps, "map"), self.broke.len(), self.mended.len());
        write!(f, "Of {}, {maps} changed, {broke} broke and {mended} mended.", counted(self.compared, "seed"))
    }
}
