//! Every child of every position in a batch, or only their number.

use super::{Captures, Rules, Steps, list_children};
use crate::cpu::{Isa, Lanes, stage};
use crate::kernels::{Black, Boards, Columns, Side, White};
use std::ops::Range;

/// The working memory of an expansion. It parts the positions by the code that they need, so that
/// no lane waits for another kind.
#[derive(Default)]
pub(crate) struct Expander {
    quiet: Columns<3>,
    capturing: Columns<3>,
    /// The positions whose captures the masks cannot follow.
    doubtful: Columns<3>,
    listed: Vec<[u32; 3]>,
}

impl Expander {
    /// Appends the children of some rows, which are a whole number of vectors or end with the last.
    #[inline(always)]
    pub(crate) fn expand<I: Isa>(
        &mut self,
        isa: I,
        rules: &Rules,
        parents: &mut Columns<3>,
        rows: Range<usize>,
        children: &mut Columns<3>,
    ) {
        stage!(isa, self.take::<I::Lanes>(*rules, parents, rows));
        stage!(isa, self.step::<I::Lanes>(*rules, children));
        stage!(isa, self.capture::<I::Lanes>(*rules, children));
        self.list_the_rest(rules, children);
    }

    /// The number of moves of all the positions together.
    #[inline(always)]
    pub(crate) fn count<I: Isa>(
        &mut self,
        isa: I,
        rules: &Rules,
        positions: &mut Columns<3>,
    ) -> u64 {
        stage!(isa, self.count_steps::<I::Lanes>(*rules, positions))
            + stage!(isa, self.count_captures::<I::Lanes>(*rules))
            + self.count_the_rest(rules)
    }

    #[inline(always)]
    fn take<L: Lanes>(&mut self, rules: Rules, parents: &mut Columns<3>, rows: Range<usize>) {
        parents.pad::<L>();
        self.quiet.clear();
        self.capturing.clear();
        let mut quiet = self.quiet.append(rows.len());
        let mut capturing = self.capturing.append(rows.len());
        for fields in parents.read::<L>(rows) {
            let boards = Boards::new(fields).turned();
            let must_capture = Steps::of::<White>(&rules, boards).must_capture.nonzero();
            quiet.push(boards.fields(), must_capture ^ L::EVERY);
            capturing.push(boards.fields(), must_capture);
        }
    }

    #[inline(always)]
    fn step<L: Lanes>(&mut self, rules: Rules, children: &mut Columns<3>) {
        for fields in self.quiet.read_all::<L>() {
            let boards = Boards::new(fields);
            let ends = Steps::of::<White>(&rules, boards).ends;
            step_pair(boards, ends, White::FORWARD, children);
            step_pair(boards, ends, White::BACKWARD, children);
        }
    }

    #[inline(always)]
    fn capture<L: Lanes>(&mut self, rules: Rules, children: &mut Columns<3>) {
        self.doubtful.clear();
        let mut doubtful = self.doubtful.append(self.capturing.len());
        for fields in self.capturing.read_all::<L>() {
            let boards = Boards::new(fields);
            let captures = Captures::of::<White>(&rules, boards);
            doubtful.push(fields, captures.doubt.nonzero());
            let mut ends = captures.ends;
            let mut children = children.append(L::WIDTH * 32 * ends.len());
            while let Some((chosen, lanes)) = peel(&mut ends) {
                children.push(captures.after::<White>(boards, chosen).fields(), lanes);
            }
        }
    }

    #[inline(never)]
    fn list_the_rest(&mut self, rules: &Rules, children: &mut Columns<3>) {
        for fields in self.doubtful.rows() {
            list_children(rules.variant, Boards::new(fields), &mut self.listed);
            self.listed.iter().for_each(|&child| children.push_row(child));
        }
    }

    #[inline(always)]
    fn count_steps<L: Lanes>(&mut self, rules: Rules, positions: &mut Columns<3>) -> u64 {
        self.capturing.clear();
        let mut capturing = self.capturing.append(positions.len());
        let mut moves = L::zero();
        for fields in positions.read_all::<L>() {
            let boards = Boards::new(fields);
            let Steps { ends, must_capture } = Steps::of::<Black>(&rules, boards);
            moves = moves.plus(match boards.mover_has_a_king() {
                true => L::count_ones(ends),
                false => L::count_ones([ends[Black::FORWARD], ends[Black::FORWARD + 1]]),
            });
            capturing.push(fields, must_capture.nonzero());
        }
        moves.sum()
    }

    #[inline(always)]
    fn count_captures<L: Lanes>(&mut self, rules: Rules) -> u64 {
        self.doubtful.clear();
        let mut doubtful = self.doubtful.append(self.capturing.len());
        let mut moves = L::zero();
        for fields in self.capturing.read_all::<L>() {
            let Captures { ends, doubt, .. } = Captures::of::<Black>(&rules, Boards::new(fields));
            moves = moves.plus(L::count_ones(ends));
            doubtful.push(fields, doubt.nonzero());
        }
        moves.sum()
    }

    #[inline(never)]
    fn count_the_rest(&self, rules: &Rules) -> u64 {
        let position = |fields| Boards::new(fields).position::<Black>().with_variant(rules.variant);
        self.doubtful.rows().map(|fields| position(fields).legal_moves().len() as u64).sum()
    }
}

/// Appends the children by the steps in a direction and in the one after it.
#[inline(always)]
fn step_pair<L: Lanes>(boards: Boards<L>, ends: [L; 4], way: usize, children: &mut Columns<3>) {
    let mut pair = [ends[way], ends[way + 1]];
    let mut children = children.append(L::WIDTH * 32 * pair.len());
    while let Some(([left, right], lanes)) = peel(&mut pair) {
        let mut chosen = [L::zero(); 4];
        chosen[way] = left;
        chosen[way + 1] = right;
        children.push(Steps::after::<White>(boards, chosen).fields(), lanes);
    }
}

/// Takes the first bit off each lane's words, unless none has any. Returns those bits, each in its
/// own word, and the selection of the lanes that had one.
#[inline(always)]
fn peel<L: Lanes, const N: usize>(words: &mut [L; N]) -> Option<([L; N], u32)> {
    let mut chosen = [L::zero(); N];
    let mut earlier = L::zero();
    for (word, bit) in words.iter_mut().zip(&mut chosen) {
        *bit = word.lowest().where_zero(earlier);
        earlier = earlier | *word;
        *word = *word ^ *bit;
    }
    let lanes = earlier.nonzero();
    if lanes == 0 { None } else { Some((chosen, lanes)) }
}
