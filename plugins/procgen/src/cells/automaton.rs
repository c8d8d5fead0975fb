//! The cave automaton, which counts the neighbours of 64 cells at once.

use barrow_engine::jobs::Progress;

use super::CellSet;

/// What makes a cell wall at the next step. Otherwise it is floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// 5 or more of its 8 neighbours are wall, or none is. That breaks up wide halls with pillars.
    Pillars,
    /// 5 or more of the 9 cells around it, itself included, are wall. That rounds everything off.
    Majority,
}

/// Runs the automaton on the cells off the border. It stops early when cancelled.
pub fn evolve(floor: &mut CellSet, rule: Rule, steps: u32, progress: &Progress) {
    if floor.interior().is_empty() {
        return;
    }
    let mut automaton = Automaton::new(floor);
    let (mut left, mut taken) = (steps, 0_u32);
    let (mut earlier, mut earlier_at) = (Vec::new(), 0);
    while left > 0 && !progress.is_cancelled() {
        match rule {
            Rule::Pillars => automaton.step(&mut floor.words, |_, [_, _, four, _]| four),
            Rule::Majority => {
                automaton.step(&mut floor.words, |own, [one, two, four, eight]| eight | four & (two | one | own))
            }
        }
        (left, taken) = (left - 1, taken + 1);
        // The map soon falls into a cycle, whose whole turns can be skipped (Brent's method).
        if earlier == floor.words {
            left %= taken - earlier_at;
        } else if taken >= 32 && taken.is_power_of_two() {
            (earlier, earlier_at) = (floor.words.clone(), taken);
        }
    }
}

struct Automaton {
    stride: usize,
    interior: Vec<u64>,
    /// The low and the high digit of how much floor a cell and the two beside it are.
    low: Vec<u64>,
    high: Vec<u64>,
}

impl Automaton {
    fn new(floor: &CellSet) -> Self {
        let mut interior = floor.emptied();
        interior.fill(floor.interior(), true);
        let count = floor.words.len();
        Self { stride: floor.stride, interior: interior.words, low: vec![0; count], high: vec![0; count] }
    }

    /// `is_floor` gets the cells, and the binary digits of how many of their neighbours are floor.
    // The rows are read as one line of bits, which lets the compiler use vector instructions. What
    // spills from one row into the next lands in the border, and that is never written.
    fn step(&mut self, words: &mut [u64], is_floor: impl Fn(u64, [u64; 4]) -> u64) {
        let count = words.len();
        let sum = |before: u64, word: u64, after: u64| add(word << 1 | before >> 63, word, word >> 1 | after << 63);
        (self.low[0], self.high[0]) = sum(0, words[0], words[1]);
        (self.low[count - 1], self.high[count - 1]) = sum(words[count - 2], words[count - 1], 0);
        for ((three, low), high) in words.windows(3).zip(&mut self.low[1..]).zip(&mut self.high[1..]) {
            (*low, *high) = sum(three[0], three[1], three[2]);
        }

        let (stride, count) = (self.stride, count - 2 * self.stride);
        let (above_low, above_high) = (&self.low[..count], &self.high[..count]);
        let (level_low, level_high) = (&self.low[stride..][..count], &self.high[stride..][..count]);
        let (below_low, below_high) = (&self.low[2 * stride..][..count], &self.high[2 * stride..][..count]);
        let (words, interior) = (&mut words[stride..][..count], &self.interior[stride..][..count]);
        for i in 0..count {
            // A cell is not its own neighbour.
            let beside_low = level_low[i] ^ words[i];
            let beside_high = level_high[i] & !(words[i] & beside_low);
            let (ones, carry) = add(above_low[i], beside_low, below_low[i]);
            let (twos, fours) = add(above_high[i], beside_high, below_high[i]);
            let floor = is_floor(words[i], [ones, twos ^ carry, fours ^ (twos & carry), fours & twos & carry]);
            words[i] ^= (words[i] ^ floor) & interior[i];
        }
    }
}

/// The low and the high digit of the sum of three bits, in each of 64 lanes.
#[inline]
fn add(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}
