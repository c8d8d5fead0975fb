//! Seeded random streams. Ranges, chances and shuffles are ours, so that a seed outlives upgrades.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng as _;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128_with_seed;

/// One stream of random numbers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rng(Pcg32);

impl Rng {
    /// The stream that `key` names under `seed`. Streams of different keys are independent.
    pub fn fork(seed: u64, key: &str) -> Self {
        let hash = xxh3_128_with_seed(key.as_bytes(), seed);
        Self(Pcg32::new(hash as u64, (hash >> 64) as u64))
    }

    /// 32 random bits.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        u64::from(self.next_u32()) << 32 | u64::from(self.next_u32())
    }

    /// A number in `0..count`, or 0 if that is empty. Always one draw of 64 bits.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.next_u64()) * count as u128) >> 64) as usize
    }

    /// A number from `low` to `high`, both included; `low` if `high` is below it.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        let count = (i64::from(high) - i64::from(low)).max(0) as u128 + 1;
        (i64::from(low) + ((u128::from(self.next_u64()) * count) >> 64) as i64) as i32
    }

    /// True with this probability: never at 0, always at 1.
    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        f64::from(self.next_u32()) < f64::from(probability) * 4_294_967_296.0
    }

    /// One of the items, unless there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
