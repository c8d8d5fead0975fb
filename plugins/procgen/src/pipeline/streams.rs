//! The key of each pass's random stream, and edits to the list that leave every pass its draws.

use barrow_engine::Id;

use super::{Entry, Pipeline};

impl Pipeline {
    /// The key of each entry's stream: its `stream`, or else `name#occurrence`.
    pub fn stream_keys(&self) -> Vec<Id> {
        let key = |(index, entry): (usize, &Entry)| entry.stream.clone().unwrap_or_else(|| self.usual_key(index));
        self.passes.iter().enumerate().map(key).collect()
    }

    fn usual_key(&self, index: usize) -> Id {
        let name = self.passes[index].pass.name();
        numbered(name, '#', self.passes[..index].iter().filter(|entry| entry.pass.name() == name).count())
    }

    /// Puts a pass or an entry at `index`, or at the end if that is past it. The others keep their
    /// draws, and the new one gets a stream that none of them has.
    pub fn insert(&mut self, index: usize, entry: impl Into<Entry>) {
        let (index, mut keys) = (index.min(self.passes.len()), self.stream_keys());
        self.passes.insert(index, entry.into());
        let entry = &self.passes[index];
        let wanted = entry.stream.clone().unwrap_or_else(|| self.usual_key(index));
        let key = if keys.contains(&wanted) { unused(entry.pass.name(), '#', 0, &keys) } else { wanted };
        keys.insert(index, key);
        self.pin(keys);
    }

    /// Takes out the entry at `index`, if there is one. The others keep their draws.
    pub fn remove(&mut self, index: usize) -> Option<Entry> {
        self.passes.get(index)?;
        let mut keys = self.stream_keys();
        keys.remove(index);
        let entry = self.passes.remove(index);
        self.pin(keys);
        Some(entry)
    }

    /// Moves the entry at `from` so that it ends up at `to`, or last. Every pass keeps its draws.
    pub fn move_pass(&mut self, from: usize, to: usize) {
        if from < self.passes.len() {
            let (to, mut keys) = (to.min(self.passes.len() - 1), self.stream_keys());
            let (entry, key) = (self.passes.remove(from), keys.remove(from));
            self.passes.insert(to, entry);
            keys.insert(to, key);
            self.pin(keys);
        }
    }

    /// Gives the entry at `index` other draws, and changes nothing else.
    pub fn reroll(&mut self, index: usize) {
        let keys = self.stream_keys();
        let Some((entry, key)) = self.passes.get_mut(index).zip(keys.get(index)) else { return };
        let rerolled = key.rsplit_once('~').and_then(|(stem, roll)| Some((stem, roll.parse::<u16>().ok()?)));
        let (stem, roll) = rerolled.unwrap_or((key, 0));
        entry.stream = Some(unused(stem, '~', usize::from(roll) + 1, &keys));
    }

    /// Gives each entry its key, writing a `stream` only where the usual key is another.
    fn pin(&mut self, keys: Vec<Id>) {
        for (index, key) in keys.into_iter().enumerate() {
            self.passes[index].stream = (key != self.usual_key(index)).then_some(key);
        }
    }
}

fn numbered(stem: &str, mark: char, number: usize) -> Id {
    smol_str::format_smolstr!("{stem}{mark}{number}")
}

fn unused(stem: &str, mark: char, first: usize, taken: &[Id]) -> Id {
    (first..).map(|number| numbered(stem, mark, number)).find(|key| !taken.contains(key)).unwrap_or_default()
}
