//! Quick hashes, for places in tables and for dice.

use crate::Position;

/// Spreads a hash evenly over `len` places.
#[inline(always)]
pub(crate) fn place(hash: u64, len: usize) -> usize {
    ((u128::from(hash) * len as u128) >> 64) as usize
}

/// A one-to-one scramble of 64 bits: the finaliser of SplitMix64.
#[inline(always)]
pub(crate) const fn scramble(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

impl Position {
    /// A hash for tables in memory. Unlike `key` it needs no loop, and it may change.
    #[inline(always)]
    pub(crate) fn quick_hash(self) -> u64 {
        let pieces = u64::from(self.own) << 32 | u64::from(self.other);
        scramble(pieces ^ scramble(u64::from(self.kings) << 1 | self.turn() as u64))
    }
}

/// A map for keys that nobody chose, which therefore need no costly hash.
#[cfg(feature = "endgames")]
pub(crate) type QuickMap<K, V> =
    std::collections::HashMap<K, V, core::hash::BuildHasherDefault<QuickHasher>>;

#[cfg(feature = "endgames")]
#[derive(Default)]
pub(crate) struct QuickHasher(u64);

#[cfg(feature = "endgames")]
impl core::hash::Hasher for QuickHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let word = bytes.iter().rfold(0u64, |word, &byte| word.rotate_left(8) ^ u64::from(byte));
        self.write_u64(word);
    }

    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        self.0 = scramble(self.0 ^ word);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
