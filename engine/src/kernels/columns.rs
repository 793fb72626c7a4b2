//! A batch in memory: one array for each field, so that a load fills a vector.

#![allow(unsafe_code, reason = "one bounds check serves every column")]

use crate::cpu::{Lanes, MAX_WIDTH};
use std::{iter::StepBy, ops::Range};

/// This many entries past the last row are always allocated.
const SLACK: usize = MAX_WIDTH;

/// Rows of `N` fields.
#[derive(Clone)]
pub(crate) struct Columns<const N: usize> {
    columns: [Vec<u32>; N],
    len: usize,
}

impl<const N: usize> Default for Columns<N> {
    fn default() -> Self {
        Self::zeroed(0)
    }
}

impl<const N: usize> Columns<N> {
    /// Rows of zeros. Once cleared, it takes as many rows again without growing.
    pub(crate) fn zeroed(len: usize) -> Self {
        Self { columns: [(); N].map(|()| vec![0; len + 2 * SLACK]), len }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub(crate) fn drop_last(&mut self, rows: usize) {
        self.len = self.len.saturating_sub(rows);
    }

    /// Appends the selected lanes.
    #[inline(always)]
    pub(crate) fn push<L: Lanes>(&mut self, fields: [L; N], selection: u32) {
        const { assert!(L::WIDTH <= SLACK) };
        let len = self.len;
        if len + 2 * SLACK > self.columns[0].len() {
            self.grow();
        }
        for (column, field) in self.columns.iter_mut().zip(fields) {
            // SAFETY: the columns are equally long, and the check above leaves room for a vector.
            field.store_selected(selection, unsafe {
                column.get_unchecked_mut(len..len + L::WIDTH)
            });
        }
        self.len = len + (selection & L::EVERY).count_ones() as usize;
    }

    #[inline(always)]
    pub(crate) fn push_row(&mut self, row: [u32; N]) {
        self.push(row, 1);
    }

    /// Empties the lanes past the last row, so that a last, partial vector can be read whole.
    #[inline(always)]
    pub(crate) fn pad<L: Lanes>(&mut self) {
        for column in &mut self.columns {
            L::zero().store(&mut column[self.len..]);
        }
    }

    /// Pads the columns, and returns the first row of each vector.
    #[inline(always)]
    pub(crate) fn vectors<L: Lanes>(&mut self) -> StepBy<Range<usize>> {
        self.pad::<L>();
        (0..self.len).step_by(L::WIDTH)
    }

    /// The lanes of the last vector that lie past the last row. Once padded, they have no move.
    #[inline(always)]
    pub(crate) fn unused_lanes<L: Lanes>(&self) -> usize {
        self.len.next_multiple_of(L::WIDTH) - self.len
    }

    /// The vectors that begin at a row.
    #[inline(always)]
    pub(crate) fn load<L: Lanes>(&self, row: usize) -> [L; N] {
        const { assert!(L::WIDTH <= SLACK) };
        assert!(row < self.len);
        let mut fields = [L::zero(); N];
        for (field, column) in fields.iter_mut().zip(&self.columns) {
            // SAFETY: every column is at least `SLACK` longer than `len`, and no vector is wider.
            *field = L::load(unsafe { column.get_unchecked(row..row + L::WIDTH) });
        }
        fields
    }

    /// Overwrites the vectors that begin at a row.
    #[inline(always)]
    pub(crate) fn store<L: Lanes>(&mut self, row: usize, fields: [L; N]) {
        const { assert!(L::WIDTH <= SLACK) };
        assert!(row < self.len);
        for (field, column) in fields.into_iter().zip(&mut self.columns) {
            // SAFETY: as in `load`.
            field.store(unsafe { column.get_unchecked_mut(row..row + L::WIDTH) });
        }
    }

    /// Removes a row, and puts the last one in its place.
    #[inline(always)]
    pub(crate) fn swap_remove(&mut self, row: usize) {
        self.store::<u32>(row, self.load(self.len - 1));
        self.len -= 1;
    }

    #[inline(always)]
    pub(crate) fn rows(&self) -> impl DoubleEndedIterator<Item = [u32; N]> {
        (0..self.len).map(|row| self.load(row))
    }

    #[cold]
    fn grow(&mut self) {
        for column in &mut self.columns {
            column.resize(2 * column.len(), 0);
        }
    }
}
