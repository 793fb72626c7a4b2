//! Evaluations already made. A search meets most positions more than once.

/// Small enough to stay in the second-level cache beside the weights.
const ENTRIES: usize = 1 << 15;

/// One thread's cache. An entry is the high 48 bits of a hash and a 16-bit value; the low bits of
/// the hash are its place.
pub(crate) struct Cache(Box<[u64; ENTRIES]>);

impl Cache {
    pub(crate) fn new() -> Self {
        Self(vec![0; ENTRIES].try_into().expect("the length is right"))
    }

    #[inline(always)]
    pub(crate) fn get(&self, hash: u64) -> Option<i32> {
        let entry = self.0[hash as usize % ENTRIES];
        ((entry ^ hash) >> 16 == 0).then_some((entry as i16).into())
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, hash: u64, value: i32) {
        self.0[hash as usize % ENTRIES] = hash & !0xffff | u64::from(value as u16);
    }
}
