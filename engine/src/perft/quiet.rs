//! The last two plies below a quiet position of men, counted without making a move.
//!
//! A step changes the replies only beside its own two squares. So all the steps of one direction
//! are taken at once, as a mask, and their replies are added up by population counts.
//!
//! ```text
//! d       b       c      A man steps from f to t. That lets the opponent jump
//!     a       t          - head on, from c to f;
//!         f       e      - across, from b to e, if e is empty;
//!                        - over an uncovered man, from d to f, if that stands on a.
//! ```
//!
//! A step that allows none of these is *calm*. The opponent then has the steps that it had
//! before, less any from b to t, and plus any from a to f.

use crate::cpu::Lanes;
use crate::kernels::Columns;
use crate::movegen::{Boards, Side};
use crownhead_tables::{OPPOSITES, jump_origins, step_origins, stepped};

/// Counts the leaves two plies below positions in which the mover has no capture. The positions
/// that it cannot count are put in `rest`.
#[inline(always)]
pub(super) fn count<L: Lanes, S: Side>(positions: &mut Columns<3>, rest: &mut Columns<3>) -> u64 {
    let mut sum = L::zero();
    rest.clear();
    for row in positions.vectors::<L>() {
        let boards = Boards::<L>::new(positions.load(row));
        let (leaves, doubt) = two_plies::<L, S>(boards);
        sum = sum.plus(leaves.where_zero(doubt));
        rest.push(boards.fields(), doubt.nonzero());
    }
    sum.sum()
}

/// The leaves, which are right only in the lanes where the second value is zero: there is no king,
/// the opponent threatens no capture yet, and no capture that a step allows can fork.
#[inline(always)]
fn two_plies<L: Lanes, S: Side>(boards: Boards<L>) -> (L, L) {
    let Boards { own, other, kings } = boards;
    let (left, right) = (Steps::new(boards, S::FORWARD), Steps::new(boards, S::FORWARD + 1));

    let opposed = step_origins(other);
    let (from_left, from_right) = (opposed[S::FORWARD], opposed[S::FORWARD + 1]);
    let replies = L::count_ones([from_left & boards.empty(), from_right & boards.empty()]);
    // Sets that cannot meet share a count. A step to the left that can be jumped across has nothing
    // behind it on the left, so no step to the right ends there; a man with a piece ahead of it on
    // the right cannot step that way. The same holds the other way round.
    let further = L::count_ones([
        left.head_on | left.blocking_none | right.across,
        right.head_on | right.blocking_none | left.across,
        left.uncovering | left.freeing | right.uncovering | right.freeing,
    ]);
    let calm = L::count_ones([left.calm, right.calm]);
    let leaves = calm.times(replies.minus(L::splat(1))).plus(further);

    // A capture that a step allows first lands on the row that the step left, so its later hops
    // are on rows that the step has not changed.
    let turned = Boards { own: other, other: own, kings };
    let threats = L::union(turned.jumps::<false>(S::Opponent::COLOR, other));
    let second = left.landings | right.landings;
    let third = turned.landings_of_men::<S::Opponent>(second);
    (leaves, kings | threats | (second | third) & turned.forks_of_men::<S::Opponent>())
}

/// The steps of one direction, sorted by what they do to the replies.
struct Steps<L> {
    /// These four are sets of the squares stepped to.
    head_on: L,
    across: L,
    calm: L,
    /// The calm steps that take no step away from the opponent.
    blocking_none: L,
    /// These two are sets of the squares stepped from.
    uncovering: L,
    /// The calm steps that give the opponent a step.
    freeing: L,
    /// Where the jumps land that any of the steps allow.
    landings: L,
}

impl<L: Lanes> Steps<L> {
    #[inline(always)]
    fn new(boards: Boards<L>, way: usize) -> Self {
        let (aside, back, back_aside) = (way ^ 1, OPPOSITES[way], OPPOSITES[way ^ 1]);
        // The opponent's men come the other way, so one that is ahead of a square can move to it.
        let (opposed, open) = (step_origins(boards.other), step_origins(boards.empty()));
        let from = boards.own & open[way];
        let to = stepped(from)[way];

        let (head_on, across) = (to & opposed[way], to & opposed[aside] & open[back_aside]);
        let uncovering = from & jump_origins(boards.own, boards.other)[aside];
        let calm = to.without(head_on | across | stepped(uncovering)[way]);
        Self {
            head_on,
            across,
            calm,
            blocking_none: calm.without(opposed[aside]),
            uncovering,
            freeing: stepped(calm)[back] & opposed[aside],
            landings: stepped(head_on)[back] | stepped(across)[back_aside] | uncovering,
        }
    }
}
