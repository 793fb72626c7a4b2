//! What a quiet position is worth to the side to move, where a man is 100.

use crate::{Color, Position};

const MAN: i32 = 100;
const KING: i32 = 135;
const HOME_GUARD: i32 = 8;
const STEP: i32 = 3;

/// Material, men that guard the home row, and room to move.
#[inline(always)]
pub(crate) fn evaluate(position: Position) -> i32 {
    let passed = position.passed();
    let lead = worth(position) - worth(passed);
    // The side that is ahead gains by trading pieces.
    let pieces = (position.own | position.other).count_ones() as i32;
    lead + lead * (24 - pieces) / 48
}

#[inline(always)]
fn worth(position: Position) -> i32 {
    let count = |pieces: u32| pieces.count_ones() as i32;
    let (men, kings) = (position.own & !position.kings, position.own & position.kings);
    let home = Color::crowning_row(!position.turn);
    MAN * count(men)
        + KING * count(kings)
        + HOME_GUARD * count(men & home)
        + STEP * position.step_count() as i32
}
