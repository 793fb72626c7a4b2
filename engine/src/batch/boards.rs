//! A vector of positions, and what its pieces can do.

use crate::cpu::Lanes;
use crate::{Color, Position};
use crownhead_tables::{jump_origins, jumped, step_origins};

/// The side to move, known when a kernel is compiled.
pub(crate) trait Side {
    const COLOR: Color;
    /// The first of the two directions that men go in, and the first of the other two.
    const FORWARD: usize = 2 * Self::COLOR as usize;
    const BACKWARD: usize = 2 - Self::FORWARD;
    type Opponent: Side;
}

pub(crate) struct Black;
pub(crate) struct White;

impl Side for Black {
    const COLOR: Color = Color::Black;
    type Opponent = White;
}

impl Side for White {
    const COLOR: Color = Color::White;
    type Opponent = Black;
}

/// A lane whose mover has no pieces has no moves, which is how a lane is left unused.
#[derive(Clone, Copy)]
pub(crate) struct Boards<L> {
    pub(crate) own: L,
    pub(crate) other: L,
    pub(crate) kings: L,
}

impl Boards<u32> {
    #[inline(always)]
    pub(crate) fn of(Position { own, other, kings, .. }: Position) -> Self {
        Self { own, other, kings }
    }

    #[inline(always)]
    pub(crate) fn position<S: Side>(self) -> Position {
        Position { own: self.own, other: self.other, kings: self.kings, turn: S::COLOR }
    }
}

impl<L: Lanes> Boards<L> {
    #[inline(always)]
    pub(crate) fn new([own, other, kings]: [L; 3]) -> Self {
        Self { own, other, kings }
    }

    #[inline(always)]
    pub(crate) fn fields(self) -> [L; 3] {
        [self.own, self.other, self.kings]
    }

    #[inline(always)]
    pub(crate) fn mover_has_a_king(self) -> bool {
        (self.own & self.kings).any()
    }

    #[inline(always)]
    fn empty(self) -> L {
        L::splat(u32::MAX).without(self.own | self.other)
    }

    /// For each direction, the mover's pieces that can step that way.
    ///
    /// Here and below, `KINGS` may be false only if the mover has no king in any lane.
    #[inline(always)]
    pub(crate) fn steps<S: Side, const KINGS: bool>(self) -> [L; 4] {
        able::<L, S, KINGS>(step_origins(self.empty()), self.own, self.own & self.kings)
    }

    /// For each direction, those of `pieces` that can jump that way.
    #[inline(always)]
    pub(crate) fn jumps<S: Side, const KINGS: bool>(self, pieces: L) -> [L; 4] {
        able::<L, S, KINGS>(jump_origins(self.other, self.empty()), pieces, pieces & self.kings)
    }

    /// For each direction, the pieces that may begin a move that way, given their `jumps`.
    #[inline(always)]
    pub(crate) fn first_hops<S: Side, const KINGS: bool>(self, jumps: [L; 4]) -> [L; 4] {
        let (mut legal, jumpers) = (self.steps::<S, KINGS>(), L::union(jumps));
        for way in 0..4 {
            legal[way] = legal[way].where_zero(jumpers) | jumps[way];
        }
        legal
    }

    /// Zero in the lanes where each of the `jumps` is sure to begin exactly one route.
    ///
    /// A man has at most three hops and never meets its own trail, so its forks can be found
    /// exactly. A king is in doubt as soon as it has a second hop.
    #[inline(always)]
    pub(crate) fn may_fork<S: Side, const KINGS: bool>(self, jumps: [L; 4]) -> L {
        let origins = jump_origins(self.other, self.empty());
        let second = forward_landings::<L, S>(jumps);
        let third = forward_landings::<L, S>(able::<L, S, false>(origins, second, L::zero()));
        let forks = (second | third) & origins[S::FORWARD] & origins[S::FORWARD + 1];
        if KINGS { forks | self.king_goes_on(jumps) } else { forks }
    }

    /// Zero in the lanes where none of the `jumps` has a second hop.
    #[inline(always)]
    pub(crate) fn may_go_on<S: Side, const KINGS: bool>(self, jumps: [L; 4]) -> L {
        let [a, b, c, d] = jumps;
        let landings = jumped(a)[0] | jumped(b)[1] | jumped(c)[2] | jumped(d)[3];
        // Taking every jumper for a king, if one of them is, can only raise a false alarm.
        let kings = landings.where_nonzero(L::union(jumps) & self.kings);
        L::union(able::<L, S, KINGS>(jump_origins(self.other, self.empty()), landings, kings))
    }

    /// Not zero in the lanes where a king has a second hop after one of the `jumps`.
    #[inline(always)]
    pub(crate) fn king_goes_on(self, [a, b, c, d]: [L; 4]) -> L {
        let kings = self.kings;
        let landings = jumped(a & kings)[0]
            | jumped(b & kings)[1]
            | jumped(c & kings)[2]
            | jumped(d & kings)[3];
        landings & L::union(jump_origins(self.other, self.empty()))
    }

    /// The mover's piece taken from one square to another, over any `captured` piece.
    #[inline(always)]
    pub(crate) fn moved(self, from: L, to: L, captured: L) -> Self {
        let king = to.where_nonzero(self.kings & from);
        Self {
            own: self.own ^ from ^ to,
            other: self.other ^ captured,
            kings: self.kings.without(from | captured) | king,
        }
    }

    /// The position for the opponent, once the mover's piece has come to rest on `to`.
    #[inline(always)]
    pub(crate) fn handed_over<S: Side>(self, to: L) -> Self {
        let kings = self.kings | to.within(S::COLOR.crowning_row());
        Self { own: self.other, other: self.own, kings }
    }
}

#[inline(always)]
fn able<L: Lanes, S: Side, const KINGS: bool>(mut origins: [L; 4], pieces: L, kings: L) -> [L; 4] {
    for side in 0..2 {
        origins[S::FORWARD + side] = origins[S::FORWARD + side] & pieces;
        origins[S::BACKWARD + side] =
            if KINGS { origins[S::BACKWARD + side] & kings } else { L::zero() };
    }
    origins
}

#[inline(always)]
fn forward_landings<L: Lanes, S: Side>(jumps: [L; 4]) -> L {
    jumped(jumps[S::FORWARD])[S::FORWARD] | jumped(jumps[S::FORWARD + 1])[S::FORWARD + 1]
}
