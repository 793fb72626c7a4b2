//! The walk over the tree: breadth-first within a chunk of positions, depth-first over chunks.

use super::{leaves::LeafCounter, routes::RoutePolicy};
use crate::batch::{Black, Boards, Columns, Expander, Side, White};
use crate::cpu::{Cpu, Isa, Kernel, Lanes, MAX_WIDTH};
use crate::{Color, Position};
use std::ops::Range;

/// Parents expanded at a time. With their children they fit the first-level cache.
const CHUNK: usize = 32 * MAX_WIDTH;
/// Nearly all the work is in this many last plies. Those above take one vector at a time, which
/// keeps memory small at any depth.
const BUSY_PLIES: usize = 5;

/// One thread's working memory.
pub(super) struct Walk {
    stages: Stages,
    /// The positions in hand at each ply.
    plies: Vec<Columns<3>>,
}

struct Stages {
    cpu: Cpu,
    scratch: Scratch,
    /// Positions of the last ply whose routes have to be followed to be counted, and their children.
    forking: Columns<3>,
    forked: Columns<3>,
}

struct Scratch {
    routes: RoutePolicy,
    expander: Expander,
    /// The parents of a chunk whose routes cannot merge.
    plain: Columns<3>,
}

impl Walk {
    pub(super) fn new(cpu: Cpu, routes: RoutePolicy) -> Self {
        let (expander, plain, forking, forked) = Default::default();
        let scratch = Scratch { routes, expander, plain };
        Self { stages: Stages { cpu, scratch, forking, forked }, plies: Vec::new() }
    }

    pub(super) fn routes(&self) -> RoutePolicy {
        self.stages.scratch.routes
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
        let last_turn = if depth % 2 == 1 { position.turn } else { !position.turn };
        self.stages.descend(&mut self.plies[..stored], position.turn)
            + self.stages.follow_forks(last_turn)
    }
}

impl Stages {
    /// Counts the leaves below the positions of the first ply, but for those left in `forking`.
    /// The last ply is two above the leaves.
    fn descend(&mut self, plies: &mut [Columns<3>], turn: Color) -> u64 {
        let [parents, deeper @ ..] = plies else { return 0 };
        let mut leaves = 0;
        let chunk = if deeper.len() < BUSY_PLIES { CHUNK } else { MAX_WIDTH };
        for start in (0..parents.len()).step_by(chunk) {
            let (rows, scratch) = (start..parents.len().min(start + chunk), &mut self.scratch);
            if let Some(children) = deeper.first_mut() {
                children.clear();
                self.cpu.run(Chunk { scratch, parents, rows, turn, children, count: false });
                leaves += self.descend(deeper, !turn);
            } else {
                let children = &mut self.forking;
                leaves +=
                    self.cpu.run(Chunk { scratch, parents, rows, turn, children, count: true });
                if self.forking.len() >= CHUNK / 2 {
                    leaves += self.follow_forks(!turn);
                }
            }
        }
        leaves
    }

    /// Counts the moves of the forking positions by making them.
    fn follow_forks(&mut self, turn: Color) -> u64 {
        let Self { cpu, scratch, forking: parents, forked: children } = self;
        children.clear();
        if !parents.is_empty() {
            cpu.run(Chunk {
                scratch,
                rows: 0..parents.len(),
                parents,
                turn,
                children,
                count: false,
            });
            parents.clear();
        }
        children.len() as u64
    }
}

/// Makes the children of some parents.
struct Chunk<'a> {
    scratch: &'a mut Scratch,
    parents: &'a mut Columns<3>,
    rows: Range<usize>,
    turn: Color,
    /// Where the children are added, except those that are counted.
    children: &'a mut Columns<3>,
    /// Whether to count the moves of the children where that is easy, and return the sum.
    count: bool,
}

impl Kernel for Chunk<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<I: Isa>(self, _: I) -> u64 {
        match self.turn {
            Color::Black => self.run_for::<I, Black>(),
            Color::White => self.run_for::<I, White>(),
        }
    }
}

impl Chunk<'_> {
    #[inline(always)]
    fn run_for<I: Isa, S: Side>(self) -> u64 {
        let Self { scratch, mut parents, mut rows, children, count, .. } = self;
        let Scratch { routes, expander, plain } = scratch;
        parents.pad::<I::Lanes>();
        if *routes == RoutePolicy::Merged {
            merge_routes::<I::Lanes, S>(parents, rows, plain, children);
            (rows, parents) = (0..plain.len(), plain);
        }
        if !count {
            expander.expand::<I::Lanes, S>(parents, rows, children);
            return 0;
        }
        let mut counter = LeafCounter { counts: I::Lanes::zero(), forking: children };
        expander.expand::<I::Lanes, S>(parents, rows, &mut counter);
        counter.counts.sum()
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
            for mv in RoutePolicy::Merged.moves(parent) {
                children.push_row(Boards::of(parent.after(mv)).fields());
            }
        }
    }
    plain.pad::<L>();
}
