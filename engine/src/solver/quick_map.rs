//! A map for keys that nobody chose, which therefore need no costly hash.

use crate::hashing::scramble;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

pub(super) type QuickMap<K, V> = HashMap<K, V, BuildHasherDefault<QuickHasher>>;

#[derive(Default)]
pub(super) struct QuickHasher(u64);

impl Hasher for QuickHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let word = bytes.iter().rfold(0u64, |word, &byte| word.rotate_left(8) ^ u64::from(byte));
        self.0 = scramble(self.0 ^ word);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
