//! Hashes that are the same on every platform and in every release.

use postcard::ser_flavors::Flavor;
use serde::Serialize;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

/// The hash of some bytes.
pub fn of_bytes(bytes: &[u8]) -> u64 {
    xxh3_64(bytes)
}

/// The same as [`of_bytes`] gives for some pieces joined.
pub fn of_pieces(pieces: &[impl AsRef<[u8]>]) -> u64 {
    let mut hasher = Xxh3Default::new();
    pieces.iter().for_each(|piece| hasher.update(piece.as_ref()));
    hasher.digest()
}

/// The hash of a value's canonical bytes (postcard's). A field that is skipped while it has its
/// default can be added to a type without changing the hashes of older values.
pub fn of<T: Serialize + ?Sized>(value: &T) -> u64 {
    // Postcard refuses only sequences of unknown length, which no hashed type has.
    postcard::serialize_with_flavor(value, Digest { waiting: [0; ROOM], length: 0, earlier: None }).unwrap_or_default()
}

const ROOM: usize = 2_048;

/// Gathers bytes, because postcard gives a few at a time and the hasher is slow to take so few.
struct Digest {
    waiting: [u8; ROOM],
    length: usize,
    /// Has taken all that did not fit.
    earlier: Option<Box<Xxh3Default>>,
}

impl Digest {
    #[cold]
    fn spill(&mut self, more: &[u8]) {
        let hasher = self.earlier.get_or_insert_default();
        hasher.update(&self.waiting[..std::mem::take(&mut self.length)]);
        hasher.update(more);
    }
}

impl Flavor for Digest {
    type Output = u64;

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        match (self.waiting.get_mut(self.length..self.length + bytes.len()), bytes) {
            (Some([room]), [byte]) => (*room, self.length) = (*byte, self.length + 1),
            (Some(room), _) => {
                room.copy_from_slice(bytes);
                self.length += bytes.len();
            }
            (None, _) => self.spill(bytes),
        }
        Ok(())
    }

    fn finalize(mut self) -> postcard::Result<u64> {
        let rest = &self.waiting[..self.length];
        let Some(hasher) = &mut self.earlier else { return Ok(xxh3_64(rest)) };
        hasher.update(rest);
        Ok(hasher.digest())
    }
}
