//! How the values of one measure are spread over many seeds.

use std::collections::BTreeMap;

/// Values with how often each came, and the first seed that had it. It grows with the number of
/// different values, not of seeds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spread(BTreeMap<u64, (u64, u64)>);

impl Spread {
    /// Adds a seed's value. No measure is negative, so their bits sort as they do.
    pub fn add(&mut self, value: f64, seed: u64) {
        self.0.entry(value.abs().to_bits()).or_insert((0, seed)).0 += 1;
    }

    fn values(&self) -> impl DoubleEndedIterator<Item = (f64, u64, u64)> {
        self.0.iter().map(|(bits, (count, seed))| (f64::from_bits(*bits), *count, *seed))
    }

    /// How many values it has.
    pub fn count(&self) -> u64 {
        self.values().map(|(_, count, _)| count).sum()
    }

    /// The least and the greatest value, each with a seed that has it.
    pub fn ends(&self) -> Option<[(f64, u64); 2]> {
        Some([self.values().next()?, self.values().next_back()?].map(|(value, _, seed)| (value, seed)))
    }

    /// The middle value, or the lower of two.
    pub fn median(&self) -> Option<f64> {
        let mut left = self.count().div_ceil(2);
        let is_middle = |(_, count, _): &(f64, u64, u64)| {
            left = left.saturating_sub(*count);
            left == 0
        };
        self.values().find(is_middle).map(|(value, ..)| value)
    }

    /// The mean.
    pub fn mean(&self) -> Option<f64> {
        (!self.0.is_empty())
            .then(|| self.values().map(|(value, count, _)| value * count as f64).sum::<f64>() / self.count() as f64)
    }

    /// The width of the bars of a histogram that has at most about `bars` of them. Whole numbers get a whole width.
    pub fn bar_width(&self, bars: u32) -> f64 {
        let Some([(least, _), (most, _)]) = self.ends() else { return 1.0 };
        let width = (most - least) / f64::from(bars);
        if self.values().all(|(value, ..)| value.fract() == 0.0) { width.ceil().max(1.0) } else { width.max(1e-6) }
    }

    /// How many values lie in each bar of this width, by the number of the bar, counted from 0.
    pub fn bars(&self, width: f64) -> BTreeMap<i64, u64> {
        let mut bars = BTreeMap::new();
        self.values().for_each(|(value, count, _)| *bars.entry((value / width).floor() as i64).or_default() += count);
        bars
    }
}
