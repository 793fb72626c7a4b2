//! The directions of a capture's hops, packed into an integer.

/// Two bits a hop, the last hop lowest, under a leading one that marks the length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Route(u32);

impl Route {
    /// No hop yet.
    pub(crate) const EMPTY: Self = Self(1);

    #[inline(always)]
    pub(crate) const fn len(self) -> u32 {
        self.0.ilog2() / 2
    }

    #[inline(always)]
    pub(crate) const fn push(&mut self, direction: usize) {
        self.0 = self.0 << 2 | direction as u32;
    }

    /// Removes the last hop, of which there must be one, and returns its direction.
    #[inline(always)]
    pub(crate) const fn pop(&mut self) -> usize {
        let direction = self.0 & 3;
        self.0 >>= 2;
        direction as usize
    }

    /// The directions, first hop first.
    pub(crate) fn directions(self) -> impl Iterator<Item = usize> + Clone {
        (0..self.len()).rev().map(move |hop| (self.0 >> (2 * hop) & 3) as usize)
    }
}
