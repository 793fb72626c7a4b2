//! Shallow searches that decide how much of a deep one a node needs.

use super::path::Node;
use super::table::{Bound, Entry, MoveHint};
use super::units::{Depth, PROVEN, Value, is_proven};
use super::worker::{SCOUT, Worker};
use super::{node::reduction, tuning};
use crate::cpu::Isa;

impl Worker<'_> {
    /// A bound for a scout's node, if its evaluation is far from `beta` and a shallow search agrees.
    ///
    /// This stands in for a null move. Passing is no test in checkers, where having to move often
    /// loses.
    #[inline(always)]
    pub(super) fn foregone_value<I: Isa>(
        &mut self,
        isa: I,
        node: &Node,
        depth: Depth,
        beta: Value,
    ) -> Option<Value> {
        if depth < tuning::VERIFIED_DEPTH || beta.abs() >= PROVEN / 2 {
            return None;
        }
        let margin = tuning::VERIFIED_MARGIN + tuning::VERIFIED_MARGIN_A_PLY * depth.0;
        let lead = self.evaluate(isa, node) - beta;
        if (-margin..margin / tuning::VERIFIED_LEAD_DIVISOR).contains(&lead) {
            return None;
        }
        let shift = margin * lead.signum();
        let (bar, shallow) = (beta + shift, Depth(depth.0 * tuning::VERIFIED_DEPTH_PERCENT / 100));
        let value = self.search::<I, SCOUT>(isa, node, shallow, bar - 1, bar);
        let agrees = (value >= bar) == (lead > 0);
        agrees.then_some(if is_proven(value) { value } else { value - shift })
    }

    /// Whether the table's step is far better than any other, so that all hangs on it.
    #[inline(always)]
    pub(super) fn is_singular<I: Isa>(
        &mut self,
        isa: I,
        node: &Node,
        depth: Depth,
        entry: Entry,
    ) -> bool {
        let is_promising = depth >= tuning::SINGULAR_DEPTH
            && entry.bound != Bound::AtMost
            && entry.best != MoveHint::NONE
            && entry.depth >= depth - tuning::SINGULAR_SLACK
            && entry.value.abs() < tuning::SINGULAR_VALUE
            && node.ply.0 < tuning::SINGULAR_REACH * self.iteration.0 as usize;
        if !is_promising {
            return false;
        }
        let (bar, shallow) = (entry.value - tuning::SINGULAR_MARGIN, Depth((depth.0 - 1) / 2));
        let (list, mut is_alone) = (self.push_moves(node, shallow), true);
        for (tried, place) in list.clone().enumerate() {
            let (priority, mv) = self.ordering.pick(place..list.end, MoveHint::NONE);
            if MoveHint::of(mv) == entry.best {
                continue;
            }
            let (child, less) =
                (self.play(node, mv), reduction::<SCOUT>(shallow, tried, priority, 0));
            if self.scout(isa, &child, shallow - Depth::ONE, less, bar) > bar {
                is_alone = false;
                break;
            }
        }
        self.ordering.pop_moves(list);
        is_alone
    }
}
