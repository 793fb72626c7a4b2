//! The walk over the tree: breadth-first within a chunk of positions, depth-first over chunks.

use super::{leaves::LeafCounter, routes::Routes};
use crate::batch::{Black, Boards, Columns, Expander, Side, White};
use crate::cpu::{Cpu, Isa, Kernel, Lanes, MAX_WIDTH};
use crate::{Color, Position};
use std::ops::Range;

/// Parents expanded at a time. With their children they fit the first-level cache, and memory
/// grows with the depth only.
const CHUNK: usize = 32 * MAX_WIDTH;

/// One thread's working memory.
pub(super) struct Walk {
    cpu: Cpu,
    scratch: Scratch,
    /// The positions in hand at each ply.
    plies: Vec<Columns<3>>,
}

struct Scratch {
    routes: Routes,
    expander: Expander,
    forking: Columns<3>,
    /// The parents of a chunk whose routes cannot merge.
    plain: Columns<3>,
}

impl Walk {
    pub(super) fn new(cpu: Cpu, routes: Routes) -> Self {
        let (expander, forking, plain) = Default::default();
        Self { cpu, scratch: Scratch { routes, expander, forking, plain }, plies: Vec::new() }
    }

    pub(super) fn routes(&self) -> Routes {
        self.scratch.routes
    }

    /// The leaves `depth` plies below a position. Centuries would pass before they overflowed.
    pub(super) fn count(&mut self, position: Position, depth: u32) -> u64 {
        match depth {
            0 => return 1,
            1 => return self.routes().moves(position).count() as u64,
            _ => {}
        }
        let stored = depth as usize - 1;
        if self.plies.len() < stored {
            self.plies.resize_with(stored, Columns::default);
        }
        self.plies[0].clear();
        self.plies[0].push_row(Boards::of(position).fields());
        descend(self.cpu, &mut self.scratch, &mut self.plies[..stored], position.turn)
    }
}

/// Counts the leaves below the positions of the first ply. The last ply is two above the leaves.
fn descend(cpu: Cpu, scratch: &mut Scratch, plies: &mut [Columns<3>], turn: Color) -> u64 {
    let [parents, deeper @ ..] = plies else { return 0 };
    let mut leaves = 0;
    for start in (0..parents.len()).step_by(CHUNK) {
        let rows = start..parents.len().min(start + CHUNK);
        leaves += cpu.run(Chunk { scratch, parents, rows, turn, children: deeper.first_mut() });
        leaves += descend(cpu, scratch, deeper, !turn);
    }
    leaves
}

/// Stores the children of some parents or, with nowhere to store them, counts their moves.
struct Chunk<'a> {
    scratch: &'a mut Scratch,
    parents: &'a mut Columns<3>,
    rows: Range<usize>,
    turn: Color,
    children: Option<&'a mut Columns<3>>,
}

impl Kernel for Chunk<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> u64 {
        match self.turn {
            Color::Black => self.run_for::<I, Black>(isa),
            Color::White => self.run_for::<I, White>(isa),
        }
    }
}

impl Chunk<'_> {
    #[inline(always)]
    fn run_for<I: Isa, S: Side>(self, isa: I) -> u64 {
        let Self { scratch, mut parents, mut rows, mut children, .. } = self;
        let Scratch { routes, expander, forking, plain } = scratch;
        forking.clear();
        children.as_deref_mut().map(Columns::clear);
        parents.pad::<I::Lanes>();
        if *routes == Routes::Merged {
            let merged = children.as_deref_mut().unwrap_or(forking);
            merge_routes::<I::Lanes, S>(parents, rows, plain, merged);
            (rows, parents) = (0..plain.len(), plain);
        }
        if let Some(children) = children {
            expander.expand::<I::Lanes, S>(parents, rows, children);
            return 0;
        }
        let counted = isa.call(
            #[inline(always)]
            || {
                let mut counter = LeafCounter { counts: I::Lanes::zero(), forking };
                expander.expand::<I::Lanes, S>(parents, rows, &mut counter);
                counter.counts.sum()
            },
        );
        let count = |row| routes.moves(Boards::new(row).position::<S::Opponent>()).count() as u64;
        counted + forking.rows().map(count).sum::<u64>()
    }
}

/// Makes, one by one, the children of the parents in which a king has a second hop. The other
/// parents have no routes to merge, and are copied to `plain`.
#[inline(always)]
fn merge_routes<L: Lanes, S: Side>(
    parents: &Columns<3>,
    rows: Range<usize>,
    plain: &mut Columns<3>,
    children: &mut Columns<3>,
) {
    plain.clear();
    for row in rows.step_by(L::WIDTH) {
        let boards = Boards::<L>::new(parents.load(row));
        let mut long = boards.king_goes_on(boards.jumps::<S, true>(boards.own)).nonzero();
        plain.push(boards.fields(), long ^ L::EVERY);
        while long != 0 {
            let lane = long.trailing_zeros() as usize;
            long &= long - 1;
            let parent = Boards::new(parents.load(row + lane)).position::<S>();
            for mv in Routes::Merged.moves(parent) {
                children.push_row(Boards::of(parent.after(mv)).fields());
            }
        }
    }
    plain.pad::<L>();
}
