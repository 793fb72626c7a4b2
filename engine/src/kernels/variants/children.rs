//! Every child of every position in a batch, or only their number.

use super::{Captures, Rules, ShortMoves, list_children};
use crate::cpu::{Isa, Lanes, stage};
use crate::kernels::{Black, Boards, Columns, Side, White};
use std::ops::Range;

/// The working memory of an expansion. It parts the positions by the code that they need, so that
/// no lane waits for another kind.
#[derive(Default)]
pub(crate) struct Expander {
    quiet: Columns<3>,
    /// The positions in which only men capture, those that need the code for kings, and those whose
    /// captures the masks cannot follow. Each pass adds what it cannot do to the next list.
    by_men: Columns<3>,
    by_kings: Columns<3>,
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
        let Self { quiet, by_men, by_kings, doubtful, .. } = self;
        stage!(isa, step::<I::Lanes>(*rules, quiet, children));
        stage!(isa, capture::<I::Lanes, false>(*rules, by_men, by_kings, children));
        stage!(isa, capture::<I::Lanes, true>(*rules, by_kings, doubtful, children));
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
        let short = stage!(isa, self.count_short_moves::<I::Lanes>(*rules, positions));
        let Self { by_men, by_kings, doubtful, .. } = self;
        short
            + stage!(isa, count_captures::<I::Lanes, false>(*rules, by_men, by_kings))
            + stage!(isa, count_captures::<I::Lanes, true>(*rules, by_kings, doubtful))
            + self.count_the_rest(rules)
    }

    #[inline(always)]
    fn take<L: Lanes>(&mut self, rules: Rules, parents: &mut Columns<3>, rows: Range<usize>) {
        parents.pad::<L>();
        let mut quiet = self.quiet.append(rows.len());
        let mut by_men = self.by_men.append(rows.len());
        let mut by_kings = self.by_kings.append(rows.len());
        for fields in parents.read::<L>(rows) {
            let boards = Boards::new(fields).turned();
            let moves = ShortMoves::of::<White>(&rules, boards);
            quiet.push(boards.fields(), (moves.by_men | moves.by_kings).nonzero() ^ L::EVERY);
            by_men.push(boards.fields(), moves.by_men.nonzero());
            by_kings.push(boards.fields(), moves.by_kings.nonzero());
        }
    }

    #[inline(never)]
    fn list_the_rest(&mut self, rules: &Rules, children: &mut Columns<3>) {
        for fields in self.doubtful.rows() {
            list_children(rules.variant, Boards::new(fields), &mut self.listed);
            self.listed.iter().for_each(|&child| children.push_row(child));
        }
        self.doubtful.clear();
    }

    #[inline(always)]
    fn count_short_moves<L: Lanes>(&mut self, rules: Rules, positions: &mut Columns<3>) -> u64 {
        let mut by_men = self.by_men.append(positions.len());
        let mut by_kings = self.by_kings.append(positions.len());
        let mut sum = L::zero();
        for fields in positions.read_all::<L>() {
            let boards = Boards::new(fields);
            let moves = ShortMoves::of::<Black>(&rules, boards);
            sum = sum.plus(L::count_ones(moves.ends));
            by_men.push(fields, moves.long_by_men.nonzero());
            if boards.mover_has_a_king() {
                by_kings.push(fields, moves.by_kings.nonzero());
            }
        }
        sum.sum()
    }

    #[inline(never)]
    fn count_the_rest(&mut self, rules: &Rules) -> u64 {
        let position = |fields| Boards::new(fields).position::<Black>().with_variant(rules.variant);
        let sum = self.doubtful.rows().map(|row| position(row).legal_moves().len() as u64).sum();
        self.doubtful.clear();
        sum
    }
}

/// Replaces some positions without a capture with their children.
#[inline(always)]
fn step<L: Lanes>(rules: Rules, parents: &mut Columns<3>, children: &mut Columns<3>) {
    for fields in parents.read_all::<L>() {
        let boards = Boards::new(fields);
        let steps = ShortMoves::of::<White>(&rules, boards).steps;
        step_pair(boards, steps, White::FORWARD, children);
        step_pair(boards, steps, White::BACKWARD, children);
    }
    parents.clear();
}

/// Replaces some positions with a capture with their children, or moves them to `rest`.
#[inline(always)]
fn capture<L: Lanes, const KINGS: bool>(
    rules: Rules,
    parents: &mut Columns<3>,
    rest: &mut Columns<3>,
    children: &mut Columns<3>,
) {
    let mut rest = rest.append(parents.len());
    for fields in parents.read_all::<L>() {
        let boards = Boards::new(fields);
        let captures = Captures::<L, KINGS>::of::<White>(&rules, boards);
        rest.push(fields, captures.doubt.nonzero());
        let mut ends = captures.ends;
        let mut children = children.append(L::WIDTH * 32 * ends.len());
        while let Some((chosen, lanes)) = peel(&mut ends) {
            children.push(captures.after::<White>(&rules, boards, chosen).fields(), lanes);
        }
    }
    parents.clear();
}

/// Counts the moves of some positions with a capture, or moves them to `rest`. It leaves none.
#[inline(always)]
fn count_captures<L: Lanes, const KINGS: bool>(
    rules: Rules,
    positions: &mut Columns<3>,
    rest: &mut Columns<3>,
) -> u64 {
    let mut rest = rest.append(positions.len());
    let mut sum = L::zero();
    for fields in positions.read_all::<L>() {
        let captures = Captures::<L, KINGS>::of::<Black>(&rules, Boards::new(fields));
        sum = sum.plus(L::count_ones(captures.ends));
        rest.push(fields, captures.doubt.nonzero());
    }
    positions.clear();
    sum.sum()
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
        children.push(ShortMoves::after::<White>(boards, chosen).fields(), lanes);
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
