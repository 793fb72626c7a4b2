//! The moves that capture nothing.

use super::Rules;
use super::lines::{each_way, next, reach, trace_back};
use crate::cpu::Lanes;
use crate::kernels::{Boards, Side};
use crownhead_tables::step_origins;

/// The legal steps in each lane.
pub(crate) struct Steps<L> {
    /// For each direction, the squares that a step ends on. Two pieces never reach one square in the
    /// same direction, so each bit is one move.
    pub(crate) ends: [L; 4],
    /// Not zero where the mover has a capture, and so no legal step.
    pub(crate) must_capture: L,
}

impl<L: Lanes> Steps<L> {
    #[inline(always)]
    pub(crate) fn of<S: Side>(rules: &Rules, boards: Boards<L>) -> Self {
        let (Boards { own, other, kings }, empty) = (boards, boards.empty());
        let (men, open) = (own.without(kings), step_origins(empty));
        let (left, right) = (S::FORWARD, S::FORWARD + 1);

        let mut reached = [L::zero(); 4];
        reached[left] = next(men, left);
        reached[right] = next(men, right);
        let mut jumpable = reached[left] & open[left] | reached[right] & open[right];
        if rules.men_capture_backwards {
            let (left, right) = (S::BACKWARD, S::BACKWARD + 1);
            jumpable = jumpable | next(men, left) & open[left] | next(men, right) & open[right];
        }
        jumpable = jumpable.without(kings.within(rules.safe_from_men));

        if boards.mover_has_a_king() {
            let by_kings = each_way!(way => reach(rules, own & kings, empty, way));
            jumpable = jumpable | L::union(each_way!(way => by_kings[way] & open[way]));
            reached = each_way!(way => reached[way] | by_kings[way]);
        }
        let must_capture = jumpable & other;
        let allowed = empty.where_zero(must_capture);
        Self { ends: each_way!(way => reached[way] & allowed), must_capture }
    }

    /// The position after the step that is `chosen`: at most one bit of `ends` in each lane.
    #[inline(always)]
    pub(crate) fn after<S: Side>(boards: Boards<L>, chosen: [L; 4]) -> Boards<L> {
        let (from, _) = trace_back(boards, chosen);
        let to = L::union(chosen);
        boards.moved::<true>(from, to, L::zero()).handed_over::<S>(to)
    }
}
