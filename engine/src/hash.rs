//! Hashes that are the same on every platform and in every release.

use postcard::ser_flavors::Flavor;
use serde::Serialize;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

/// The hash of some bytes.
pub fn of_bytes(bytes: &[u8]) -> u64 {
    xxh3_64(bytes)
}

/// The hash of a value's canonical bytes (postcard's). A field that is skipped while it has its
/// default can be added to a type without changing the hashes of older values.
pub fn of<T: Serialize + ?Sized>(value: &T) -> u64 {
    // Postcard refuses only sequences of unknown length, which no hashed type has.
    postcard::serialize_with_flavor(value, Digest(Xxh3Default::new())).unwrap_or_default()
}

struct Digest(Xxh3Default);

impl Flavor for Digest {
    type Output = u64;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0.update(bytes);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<u64> {
        Ok(self.0.digest())
    }
}
