//! How the threads of a search divide its work.
//!
//! All of them walk the same tree at the same depth. A thread that comes to a move which another
//! is searching leaves it for last, and by then its value is usually in the table. Whichever
//! thread finishes an iteration first finishes it for all. This is Weill's ABDADA, with the claims
//! in a small table of their own.

use super::{tuning::SHARED_DEPTH, units::Depth};
use crate::{hashing, memory::AtomicU64};
use alloc::vec::Vec;
use core::sync::atomic::Ordering::Relaxed;

/// Several times the claims that a thread holds at once, so that few collide.
const CLAIMS_A_THREAD: usize = 128;
const UNCLAIMED: u64 = 0;

pub(crate) struct Team {
    /// The hashes of the positions being searched. A claim that is lost costs only time.
    claims: Vec<AtomicU64>,
}

impl Team {
    pub(crate) fn new(threads: usize) -> Self {
        let claims = (0..threads * CLAIMS_A_THREAD).map(|_| AtomicU64::new(UNCLAIMED)).collect();
        Self { claims }
    }

    #[cfg(feature = "solver")]
    pub(crate) fn is_claimed(&self, hash: u64) -> bool {
        self.claims[hashing::place(hash, self.claims.len())].load(Relaxed) == hash
    }

    /// Marks a position as being searched, unless it already is.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn claim(&self, hash: u64) -> Option<Claim<'_>> {
        let slot = &self.claims[hashing::place(hash, self.claims.len())];
        (slot.load(Relaxed) != hash).then(|| {
            slot.store(hash, Relaxed);
            Claim(slot)
        })
    }
}

/// Keeps other threads off a position until it is dropped.
pub(crate) struct Claim<'a>(&'a AtomicU64);

impl Drop for Claim<'_> {
    #[cfg_attr(optimized, inline(always))]
    fn drop(&mut self) {
        self.0.store(UNCLAIMED, Relaxed);
    }
}

/// The order in which one thread takes a node's moves: by rank, and then those that it put off.
pub(super) struct Turns<'a> {
    /// `None` if the node is not worth sharing.
    team: Option<&'a Team>,
    ranks: core::ops::Range<usize>,
    /// A bit for each rank.
    put_off: u64,
    claim: Option<Claim<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) rank: usize,
    /// False for a move that was put off.
    pub(super) is_first: bool,
}

impl<'a> Turns<'a> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new(team: Option<&'a Team>, moves: usize, depth: Depth) -> Self {
        Self {
            team: team.filter(|_| depth >= SHARED_DEPTH),
            ranks: 0..moves,
            put_off: 0,
            claim: None,
        }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn next(&mut self) -> Option<Turn> {
        self.claim = None;
        if let Some(rank) = self.ranks.next() {
            return Some(Turn { rank, is_first: true });
        }
        (self.put_off != 0).then(|| {
            let rank = self.put_off.trailing_zeros() as usize;
            self.put_off &= self.put_off - 1;
            Turn { rank, is_first: false }
        })
    }

    /// Whether to search now the move that leads to `hash`. If not, its turn will come again.
    ///
    /// All threads search the best-ranked move, since it often makes the others needless.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn take(&mut self, turn: Turn, hash: u64) -> bool {
        if let Some(team) = self.team
            && turn.is_first
            && (1..u64::BITS as usize).contains(&turn.rank)
        {
            self.claim = team.claim(hash);
            self.put_off |= u64::from(self.claim.is_none()) << turn.rank;
            return self.claim.is_some();
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ranks in the order that a thread would search them. Move n leads to `hash(n)`.
    fn searched(mut turns: Turns) -> Vec<usize> {
        let mut ranks = Vec::new();
        while let Some(turn) = turns.next() {
            if turns.take(turn, hash(turn.rank)) {
                ranks.push(turn.rank);
            }
        }
        ranks
    }

    fn hash(rank: usize) -> u64 {
        (rank as u64 + 1) << 56
    }

    #[test]
    fn a_claimed_move_is_searched_last_unless_it_ranks_first() {
        let team = Team::new(2);
        let claims = [0, 1, 3].map(|rank| team.claim(hash(rank)));
        assert_eq!(searched(Turns::new(Some(&team), 5, SHARED_DEPTH)), [0, 2, 4, 1, 3]);
        assert_eq!(
            searched(Turns::new(Some(&team), 5, SHARED_DEPTH - Depth::ONE)),
            [0, 1, 2, 3, 4]
        );
        drop(claims);
        assert_eq!(searched(Turns::new(Some(&team), 5, SHARED_DEPTH)), [0, 1, 2, 3, 4]);
    }

    #[test]
    fn no_move_of_a_long_list_is_lost() {
        let team = Team::new(2);
        let _claims = [63, 64, 65].map(|rank| team.claim(hash(rank)));
        let expected: Vec<_> = (0..63).chain(64..70).chain([63]).collect();
        assert_eq!(searched(Turns::new(Some(&team), 70, SHARED_DEPTH)), expected);
    }
}
