//! Whole captures, hop by hop from the per-square tables.

use crate::{Move, Position, Square};
use crownhead_tables::{JUMPS, Jump};

/// A depth-first walk over every route of a set of pieces. It holds only the route in hand, so
/// there is no list whose capacity a position could exceed.
#[derive(Clone, Debug)]
pub(crate) struct Captures {
    position: Position,
    /// The pieces whose routes are not begun.
    jumpers: u32,
    route: Move,
    /// The directions passed over at each hop of `route`: four bits a hop, the last hop lowest.
    /// A capture has at most nine hops.
    untried: u64,
}

impl Captures {
    /// Each of `jumpers` must have a capture.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn new(position: Position, jumpers: u32) -> Self {
        Self { position, jumpers, route: Move::standing(Square::lowest(1)), untried: 0 }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn is_done(&self) -> bool {
        self.untried | u64::from(self.jumpers) == 0
    }

    /// Goes back to the last fork of the route in hand, and returns the directions left there.
    #[cfg_attr(optimized, inline(always))]
    fn back_to_fork(&mut self) -> u32 {
        loop {
            self.route.retract();
            let directions = (self.untried & 0b1111) as u32;
            self.untried >>= 4;
            if directions != 0 {
                return directions;
            }
        }
    }
}

impl Iterator for Captures {
    type Item = Move;

    #[cfg_attr(optimized, inline(always))]
    fn next(&mut self) -> Option<Move> {
        let mut directions = if self.untried != 0 {
            self.back_to_fork()
        } else if self.jumpers != 0 {
            self.route = Move::standing(Square::lowest(self.jumpers));
            self.jumpers &= self.jumpers - 1;
            self.position.open_jumps(self.route)
        } else {
            return None;
        };
        while directions != 0 {
            let direction = directions.trailing_zeros() as usize % 4;
            self.untried = self.untried << 4 | u64::from(directions & (directions - 1));
            self.route.hop(direction, self.position.next_jumps(self.route)[direction]);
            directions = self.position.open_jumps(self.route);
        }
        Some(self.route)
    }
}

impl Position {
    /// The jumps on from the end of a route. A man has none from its crowning row, which is how
    /// being crowned ends a move.
    #[cfg_attr(optimized, inline(always))]
    fn next_jumps(self, route: Move) -> &'static [Jump; 4] {
        &JUMPS[route.to.index()][self.piece_index(route.from)]
    }

    /// The directions in which a route can go on, one bit each.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn open_jumps(self, route: Move) -> u32 {
        // A captured piece cannot be jumped again, and the square that the piece left is free.
        let (prey, empty) = (self.other & !route.captured, self.empty() | route.from.mask());
        let open =
            |jump: Jump| u32::from(jump.over & prey != 0) & u32::from(jump.landing & empty != 0);
        let [a, b, c, d] = *self.next_jumps(route);
        open(a) | open(b) << 1 | open(c) << 2 | open(d) << 3
    }
}
