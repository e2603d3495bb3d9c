//! [`ReaderIndex`], which finds the formulas that read a given cell without looking at any others.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{Address, Area};

/// A run of rows or columns whose length is a power of two, and whose start is a multiple of that
/// length. Any range is a few such blocks, and a row lies in only one block of each length.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Block {
    length: u32,
    start: u32,
}

/// Formulas, each given by a number, filed under the cells that they read. Each range is split into
/// rectangles, whose rows are one [`Block`] and whose columns are another.
#[derive(Default)]
pub(super) struct ReaderIndex {
    /// The readers of each rectangle, keyed by its sheet, its rows and its columns.
    readers: FxHashMap<(usize, Block, Block), Vec<usize>>,
    /// The height and width of the blocks in the keys of `readers`. A cell lies in only one block
    /// of each size, so a lookup tries one key for each size.
    sizes: BTreeSet<(u32, u32)>,
}

impl ReaderIndex {
    pub fn add(&mut self, formula: usize, sheet: usize, Area { first, last }: Area) {
        for rows in blocks(first.row, last.row) {
            for columns in blocks(first.column.into(), last.column.into()) {
                self.sizes.insert((rows.length, columns.length));
                self.readers
                    .entry((sheet, rows, columns))
                    .or_default()
                    .push(formula);
            }
        }
    }

    /// Removes and returns the numbers of the formulas that read a rectangle containing `cell`.
    /// Removing them means that a long range is visited once, and not once for each of its cells.
    pub fn take_readers(&mut self, sheet: usize, cell: Address) -> Vec<usize> {
        let around = |line: u32, length: u32| Block {
            length,
            start: line - line % length,
        };
        let mut found: Vec<usize> = Vec::new();
        for &(height, width) in &self.sizes {
            let key = (
                sheet,
                around(cell.row, height),
                around(cell.column.into(), width),
            );
            found.extend(self.readers.remove(&key).into_iter().flatten());
        }
        found
    }
}

/// Splits the rows or columns from `first` to `last` into the fewest blocks.
fn blocks(first: u32, last: u32) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut start = first;
    while start <= last {
        let length = 1 << start.trailing_zeros().min((last - start + 1).ilog2());
        blocks.push(Block { length, start });
        start += length;
    }
    blocks
}
