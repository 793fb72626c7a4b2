//! The generated move generators of the variants other than American, behind the engine's types.
//!
//! Nothing here is inlined into its caller, so American's code pays only for the test that leads here.

use crate::board::{Hops, by_variant};
use crate::{Move, Position, Variant};

/// The engine's form of a move that a generated module gave in a position.
macro_rules! converted {
    ($module:ident, $position:expr, $mv:expr) => {{
        let (position, mv): (Position, _) = ($position, $mv);
        let crowns_on_the_way = mv.captured() != 0 && {
            let kings = $module::Position::from_fields(position.fields()).after(mv).kings();
            kings & mv.to() & !position.turn().crowning_row() != 0
                && position.kings & mv.from() == 0
        };
        let merged = Move::merged(
            position.variant(),
            [mv.from(), mv.to(), mv.captured()],
            crowns_on_the_way,
        );
        // With fewer than three hops, only one route joins the two ends.
        let beyond_two = (0..2).fold(mv.captured(), |taken, _| taken & taken.wrapping_sub(1));
        match beyond_two {
            0 => merged,
            _ => merged
                .by_hops(Hops::of(mv.hops().map(|hop| (hop.over, hop.landing))))
                .unwrap_or(merged),
        }
    }};
}

macro_rules! variant_moves {
    ($($name:ident $module:ident),*) => {
        /// A generated iterator over legal moves.
        #[derive(Clone)]
        pub(super) enum VariantMoves {
            $($name(crownhead_tables::$module::Moves)),*
        }

        impl VariantMoves {
            /// The moves of a position, unless it is American.
            #[inline(never)]
            pub(super) fn of(position: Position) -> Option<Self> {
                match position.variant() {
                    Variant::American => None,
                    $(Variant::$name => {
                        let generated = crownhead_tables::$module::Position::from_fields(position.fields());
                        Some(Self::$name(generated.legal_moves()))
                    })*
                }
            }

            /// The next move of the position that these are the moves of.
            #[inline(never)]
            pub(super) fn next(&mut self, position: Position) -> Option<Move> {
                match self {
                    $(Self::$name(moves) => {
                        use crownhead_tables::$module;
                        Some(converted!($module, position, moves.next()?))
                    })*
                }
            }
        }
    };
}

variant_moves!(
    Italian italian, Russian russian, Brazilian brazilian, Pool pool,
    Spanish spanish, Portuguese spanish, Czech czech, Thai thai
);

#[inline(never)]
pub(super) fn count_moves(position: Position) -> usize {
    by_variant!(position.variant(), module => module::Position::from_fields(position.fields()).count_moves())
}

#[inline(never)]
pub(super) fn jumpers(position: Position) -> u32 {
    by_variant!(position.variant(), module => module::Position::from_fields(position.fields()).jumpers())
}

/// The pieces that have an open step, and the number of those steps.
#[inline(never)]
pub(super) fn steps(position: Position) -> (u32, usize) {
    by_variant!(position.variant(), module => {
        let steps = module::Position::from_fields(position.fields()).steps();
        steps.fold((0, 0), |(movers, count), step| (movers | step.from(), count + 1))
    })
}

#[inline(never)]
pub(super) fn is_legal(position: Position, mv: Move) -> bool {
    position.legal_moves().iter().any(|legal| legal == mv)
}

#[inline(never)]
pub(super) fn successors(position: Position, buffer: &mut [Position]) -> usize {
    let moves = position.legal_moves();
    buffer.iter_mut().zip(moves).for_each(|(child, mv)| *child = position.after(mv));
    moves.len()
}

/// One of the routes of all captures, whether or not it has priority or repeats another's move.
pub(super) fn route(position: Position, index: usize) -> Option<Move> {
    by_variant!(position.variant(), module => {
        let route = module::Position::from_fields(position.fields()).routes().nth(index)?;
        Some(converted!(module, position, route))
    })
}
